//! This module is how `easy`, `medium` and `hard` play. They play sensibly, and lose by what they
//! overlook.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *four* lacks one mark of a line, whatever the line length, so it must be blocked at once.
//! - A *three* lacks two marks of a line, and is *open* if one more mark would leave two ways to
//!   complete it.
//! - A *fork* is a move that leaves two ways to complete a line, which one move cannot both block.
//! - A board is *roomy* if it is so large that a cell can be far from all the marks.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.
//! - A move's *priority* is higher the likelier the move is to be the best, and decides which is
//!   tried first.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.

use super::expert;
use super::threats::{LINE_LOSS_PLIES, LINE_WIN_PLIES, Situation, ThreatMap};
use crate::engine::computer::hash_is_in_percentage;
use crate::engine::{Budget, Cancel, CasualLevel};
use crate::game::{Cell, Cells, Position};

/// Attention is how carefully a level plays on a roomy board when it does not search.
struct Attention {
    /// The level notices the opponent's four in this percentage of positions.
    sees_fours_percent: u64,
    /// The level notices an open three, its own or the opponent's, in this percentage of positions.
    sees_threes_percent: u64,
    /// The level picks among this many of the moves with the highest priority.
    move_count: usize,
}

const EASY_ATTENTION: Attention =
    Attention { sees_fours_percent: 90, sees_threes_percent: 70, move_count: 4 };
const MEDIUM_ATTENTION: Attention =
    Attention { sees_fours_percent: 100, sees_threes_percent: 90, move_count: 2 };
const HARD_ATTENTION: Attention =
    Attention { sees_fours_percent: 100, sees_threes_percent: 100, move_count: 2 };

/// When `hard` searches it gets this many nodes, which is enough to look a move or two ahead.
const HARD_NODES: u64 = 40;

/// `hard` does not search in this percentage of positions.
const HARD_SKIPS_SEARCH_PERCENT: u64 = 50;

/// `hard` does not search until the board has this many marks, so that games differ.
const HARD_OPENING_MARKS: usize = 3;

/// Returns the moves among which `level` picks.
pub fn choices(level: CasualLevel, position: &Position, cancel: &Cancel) -> Cells {
    if position.rules().is_roomy() {
        choices_on_roomy_board(level, position, cancel)
    } else {
        choices_on_small_board(level, position)
    }
}

fn choices_on_small_board(level: CasualLevel, position: &Position) -> Cells {
    let wins = position.completing_cells(position.turn());
    if !wins.is_empty() {
        return wins;
    }
    if level == CasualLevel::Easy {
        return position.legal_moves();
    }

    let blocks = position.completing_cells(position.turn().other());
    if !blocks.is_empty() {
        return blocks;
    }
    if level == CasualLevel::Medium {
        return position.legal_moves();
    }

    let is_first_move = position.marks(position.turn()).is_empty();
    if is_first_move { cells_in_most_lines(position) } else { make_or_meet_forks(position) }
}

/// Returns the free cells where the most lines cross.
fn cells_in_most_lines(position: &Position) -> Cells {
    let lines: Vec<_> = position.rules().possible_lines().collect();
    let lines_through = |cell| lines.iter().filter(|line| line.cells.contains(cell)).count();
    position.legal_moves().best_by(lines_through)
}

/// Returns the mover's forks. Failing that, it meets the opponent's fork by taking its cell or by
/// making a threat, without asking where that leads. If neither side has a fork, any move will do.
fn make_or_meet_forks(position: &Position) -> Cells {
    let mover = position.turn();
    let own_forks = position.forks(mover);
    if !own_forks.is_empty() {
        return own_forks;
    }

    let opponents_forks = position.forks(mover.other());
    if opponents_forks.is_empty() {
        return position.legal_moves();
    }

    let makes_a_threat = |cell| !position.after(cell).completing_cells(mover).is_empty();
    opponents_forks | position.legal_moves().filter(makes_a_threat)
}

fn choices_on_roomy_board(level: CasualLevel, position: &Position, cancel: &Cancel) -> Cells {
    let map = ThreatMap::new(position);
    match level {
        CasualLevel::Easy => choices_without_search(position, &map, &EASY_ATTENTION),
        CasualLevel::Medium => choices_without_search(position, &map, &MEDIUM_ATTENTION),
        CasualLevel::Hard => {
            let is_opening = position.taken().len() < HARD_OPENING_MARKS;
            if is_opening || hash_is_in_percentage(map.hash(), HARD_SKIPS_SEARCH_PERCENT) {
                choices_without_search(position, &map, &HARD_ATTENTION)
            } else {
                choices_by_short_search(position, cancel)
            }
        }
    }
}

fn choices_by_short_search(position: &Position, cancel: &Cancel) -> Cells {
    let budget = Budget::new(HARD_NODES, cancel);
    let best_moves = expert::best_scored_moves(position, position.legal_moves(), 1, budget);
    best_moves.into_iter().map(|best| best.cell).collect()
}

/// Returns the moves that answer the threats which the level notices, or else those that look best.
fn choices_without_search(position: &Position, map: &ThreatMap, attention: &Attention) -> Cells {
    if position.taken().is_empty() {
        return position.near_the_marks(position.legal_moves());
    }

    let sees_fours = hash_is_in_percentage(map.hash(), attention.sees_fours_percent);
    let sees_threes = hash_is_in_percentage(map.hash(), attention.sees_threes_percent);
    let likeliest_of =
        |cells| map.by_priority(cells).into_iter().take(attention.move_count).collect();

    match map.situation() {
        Situation::Wins { cells, plies: LINE_WIN_PLIES } => cells,
        Situation::Lost { cells, plies: LINE_LOSS_PLIES } if sees_fours => cells,
        Situation::MustBlock(cell) if sees_fours => Cells::from(cell),
        Situation::Wins { cells, .. } | Situation::Lost { cells, .. } if sees_threes => cells,
        Situation::MustStopFork { blocks, fours } if sees_threes => {
            let defences = if blocks.is_empty() { fours } else { blocks };
            likeliest_of(defences)
        }
        Situation::Open | Situation::Wins { .. } => likeliest_of(map.candidate_moves()),
        // The level has overlooked the opponent's threat.
        Situation::Lost { .. } | Situation::MustBlock(_) | Situation::MustStopFork { .. } => {
            best_for_own_lines(position, map)
        }
    }
}

/// Returns the moves that do most for the mover's own lines, with no thought for the opponent's.
fn best_for_own_lines(position: &Position, map: &ThreatMap) -> Cells {
    let own_priority = |cell: Cell| map.appraisal(map.turn(), cell).priority_of_making;
    position.near_the_marks(position.legal_moves()).best_by(own_priority)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::testing::{cells, position_after, random_positions, rules};

    fn easy(position: &Position) -> Cells {
        choices(CasualLevel::Easy, position, &Cancel::default())
    }

    fn medium(position: &Position) -> Cells {
        choices(CasualLevel::Medium, position, &Cancel::default())
    }

    #[test]
    fn easy_takes_a_win_but_does_not_block() {
        assert_eq!(easy(&position_after(Rules::CLASSIC, &[0, 3, 1, 4])), cells(&[2]));
        assert_eq!(easy(&position_after(Rules::CLASSIC, &[0, 3, 1])), cells(&[2, 4, 5, 6, 7, 8]));
    }

    #[test]
    fn medium_wins_before_it_blocks() {
        assert_eq!(medium(&position_after(Rules::CLASSIC, &[0, 3, 1, 4])), cells(&[2]));
        assert_eq!(medium(&position_after(Rules::CLASSIC, &[0, 3, 8, 4])), cells(&[5]));
    }

    fn is_in_line_with_a_mark(position: &Position, cell: Cell) -> bool {
        position.taken().iter().any(|marked| position.rules().share_a_line(marked, cell))
    }

    /// Returns whether the mover has a win or else a block to make, and `choices` include none of
    /// them.
    fn overlooks_win_or_block(position: &Position, choices: Cells) -> bool {
        let wins = position.completing_cells(position.turn());
        let blocks = position.completing_cells(position.turn().other());
        let urgent = if wins.is_empty() { blocks } else { wins };
        !urgent.is_empty() && (choices & urgent).is_empty()
    }

    #[test]
    fn on_a_large_board_they_keep_near_the_marks_and_only_easy_overlooks_a_four() {
        let mut easy_has_overlooked = false;
        for position in random_positions(rules(15, 15, 5), 222).take(2000) {
            let easy_choices = easy(&position);
            let medium_choices = medium(&position);

            for cell in easy_choices | medium_choices {
                assert!(is_in_line_with_a_mark(&position, cell), "{position}");
            }
            assert!(!overlooks_win_or_block(&position, medium_choices), "{position}");
            easy_has_overlooked |= overlooks_win_or_block(&position, easy_choices);
        }
        assert!(easy_has_overlooked);
    }
}
