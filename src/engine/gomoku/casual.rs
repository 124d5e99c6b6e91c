//! `easy`, `medium` and `hard`: they play sensibly, and lose by what they overlook.

use super::expert;
use super::threats::{Situation, ThreatMap};
use crate::engine::cancel::Cancel;
use crate::engine::computer::Level;
use crate::engine::limits::Budget;
use crate::game::{Cells, Position};

/// How carefully a level plays on a roomy board.
struct Attention {
    /// Of every hundred positions, in how many it sees a four, and an open three.
    fours: u64,
    threes: u64,
    /// It picks among this many of the likeliest cells.
    breadth: usize,
}

const EASY: Attention = Attention { fours: 90, threes: 70, breadth: 4 };
const MEDIUM: Attention = Attention { fours: 100, threes: 90, breadth: 2 };
const HARD: Attention = Attention { fours: 100, threes: 100, breadth: 2 };
/// Enough to look a move or two ahead.
const HARD_NODES: u64 = 40;
/// Of every hundred positions, in how many `hard` does not look ahead, and plays at a glance.
const HARD_GLANCES: u64 = 50;

pub fn choices(level: Level, position: &Position, cancel: &Cancel) -> Cells {
    let moves = position.legal_moves();
    if !position.rules().is_roomy() {
        return match level {
            Level::Easy => position.completing(position.turn()).or_else(|| moves),
            Level::Medium => urgent(position).or_else(|| moves),
            _ => urgent(position).or_else(|| mind_the_forks(position)),
        };
    }
    let map = ThreatMap::new(position);
    match level {
        Level::Easy => glance(position, &map, &EASY),
        Level::Medium => glance(position, &map, &MEDIUM),
        // The opening is played at a glance too, so that games differ.
        _ if position.taken().len() < 3 || is_among(&map, HARD_GLANCES) => {
            glance(position, &map, &HARD)
        }
        _ => {
            let best = expert::rate(position, moves, 1, Budget::new(HARD_NODES, cancel));
            best.into_iter().map(|(cell, _)| cell).collect()
        }
    }
}

/// A win, or else a block.
fn urgent(position: &Position) -> Cells {
    position.completing(position.turn()).or_else(|| position.completing(position.turn().other()))
}

/// Opens where most lines cross, and makes a fork. It meets the threat of one by taking its cell or
/// by a threat of its own, without asking where that leads.
fn mind_the_forks(position: &Position) -> Cells {
    let (mover, moves) = (position.turn(), position.legal_moves());
    if position.marks(mover).is_empty() {
        let lines = Vec::from_iter(position.rules().lines());
        return moves.best_by(|cell| lines.iter().filter(|line| line.cells.contains(cell)).count());
    }
    let forks = position.forks(mover.other());
    let forces = |cell| !forks.is_empty() && !position.after(cell).completing(mover).is_empty();
    position.forks(mover).or_else(|| forks | moves.filter(forces)).or_else(|| moves)
}

/// True of so many positions in a hundred. It depends on the position alone, so the dice still only
/// break ties.
const fn is_among(map: &ThreatMap, percent: u64) -> bool {
    map.hash() % 100 < percent
}

fn glance(position: &Position, map: &ThreatMap, attention: &Attention) -> Cells {
    if position.taken().is_empty() {
        return position.near_the_marks(position.legal_moves());
    }
    let sees = |percent| is_among(map, percent);
    let likeliest = |cells| map.ordered(cells).into_iter().take(attention.breadth).collect();
    match map.situation() {
        Situation::Wins { cells, plies: 1 } => cells,
        Situation::Lost { cells, plies: 2 } if sees(attention.fours) => cells,
        Situation::Block(cell) if sees(attention.fours) => cell.into(),
        Situation::Wins { cells, .. } | Situation::Lost { cells, .. } if sees(attention.threes) => {
            cells
        }
        Situation::Defend { blocks, fours } if sees(attention.threes) => {
            likeliest(blocks.or_else(|| fours))
        }
        Situation::Open | Situation::Wins { .. } => likeliest(map.candidates()),
        // It has missed the threat, and goes on with its own lines.
        _ => position
            .near_the_marks(position.legal_moves())
            .best_by(|cell| map.appraisal(map.turn(), cell).priority[0]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cancel::Cancel;
    use crate::game::Rules;
    use crate::game::testing::{cells, play, random_positions, rules};

    fn easy(position: &Position) -> Cells {
        choices(Level::Easy, position, &Cancel::default())
    }

    fn medium(position: &Position) -> Cells {
        choices(Level::Medium, position, &Cancel::default())
    }

    #[test]
    fn easy_takes_a_win_but_does_not_block() {
        assert_eq!(easy(&play(Rules::CLASSIC, &[0, 3, 1, 4])), cells(&[2]));
        assert_eq!(easy(&play(Rules::CLASSIC, &[0, 3, 1])), cells(&[2, 4, 5, 6, 7, 8]));
    }

    #[test]
    fn medium_wins_before_it_blocks() {
        assert_eq!(medium(&play(Rules::CLASSIC, &[0, 3, 1, 4])), cells(&[2]));
        assert_eq!(medium(&play(Rules::CLASSIC, &[0, 3, 8, 4])), cells(&[5]));
    }

    #[test]
    fn on_a_large_board_they_keep_to_the_play_and_easy_overlooks_most() {
        let mut overlooked = [0; 2];
        for position in random_positions(rules(15, 15, 5), 222).take(2000) {
            let (rules, blocks) = (position.rules(), urgent(&position));
            let in_play = |cell| position.taken().iter().any(|mark| rules.share_a_line(mark, cell));
            for (level, choices) in [easy(&position), medium(&position)].into_iter().enumerate() {
                assert!(choices.iter().all(in_play), "{position}");
                overlooked[level] +=
                    usize::from(!blocks.is_empty() && (choices & blocks).is_empty());
            }
        }
        assert!(overlooked[0] > 0 && overlooked[1] == 0, "{overlooked:?}");
    }
}
