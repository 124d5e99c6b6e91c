//! `easy`, `medium` and `hard`: they play sensibly, and lose by what they overlook.

use super::expert;
use super::threats::{Situation, ThreatMap};
use crate::engine::cancel::Cancel;
use crate::engine::misere::{least_harmful, safe};
use crate::game::{Cells, Position, Rules};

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

pub fn easy(position: &Position) -> Cells {
    match position.rules() {
        rules if rules.misere() => near_the_marks(position, safe(position)),
        rules if is_roomy(rules) => glance(position, &ThreatMap::new(position), &EASY),
        _ => position.completing(position.turn()).or_else(|| position.legal_moves()),
    }
}

pub fn medium(position: &Position) -> Cells {
    match position.rules() {
        rules if rules.misere() => easy(position),
        rules if is_roomy(rules) => glance(position, &ThreatMap::new(position), &MEDIUM),
        _ => urgent(position).or_else(|| position.legal_moves()),
    }
}

pub fn hard(position: &Position, cancel: &Cancel) -> Cells {
    match position.rules() {
        rules if rules.misere() => least_harmful(position, position.legal_moves()),
        rules if is_roomy(rules) => {
            let map = ThreatMap::new(position);
            // The opening is played at a glance too, so that games differ.
            if position.taken().len() < 3 || is_among(&map, HARD_GLANCES) {
                return glance(position, &map, &HARD);
            }
            let best = expert::rate(position, position.legal_moves(), 1, HARD_NODES, cancel);
            best.into_iter().map(|(cell, _)| cell).collect()
        }
        _ => urgent(position).or_else(|| mind_the_forks(position)),
    }
}

/// Whether a mark placed anywhere at all would look aimless. Up to 5x5, a line of four spans most
/// of the board, so no cell is far from the play.
pub fn is_roomy(rules: Rules) -> bool {
    let snug = rules.width().max(rules.height()) <= 5 && rules.win() == 4;
    rules.cell_count() > 16 && !snug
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
        return near_the_marks(position, position.legal_moves());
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
        _ => near_the_marks(position, position.legal_moves())
            .best_by(|cell| map.appraisal(map.turn(), cell).priority[0]),
    }
}

fn near_the_marks(position: &Position, cells: Cells) -> Cells {
    let rules = position.rules();
    if !is_roomy(rules) {
        return cells;
    }
    let action = position.taken().or_else(|| rules.centre().into());
    (rules.around(action) & cells).or_else(|| cells)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cancel::Cancel;
    use crate::game::testing::{cells, misere, play, random_positions, rules};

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

    #[test]
    fn in_misere_they_complete_a_line_only_when_they_must() {
        for rules in [misere(3, 3, 3), misere(7, 7, 3)] {
            for position in random_positions(rules, 49).take(300) {
                let fatal = position.completing(position.turn());
                for choices in
                    [easy(&position), medium(&position), hard(&position, &Cancel::default())]
                {
                    assert_eq!((choices & fatal).is_empty(), fatal != position.free());
                }
            }
        }
    }
}
