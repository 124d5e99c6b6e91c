//! An analysis values every move in a position, for the tips and for the `analyze` command.
//!
//! These words are used here:
//!
//! - A *value* is a proven result: a win, a draw or a loss.
//! - The *solver* finds exact values, but only where few cells are free.
//! - The *oracle* says what is proven about a position, by asking the solver or a prover.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.

use super::{Budget, Cancel, Oracle, SHORT_PROOF_NODES, Value, best_scored_moves};
use crate::game::{Cell, Cells, Position};

/// An analysis suggests up to this many moves when it cannot prove which are best.
const MAX_SUGGESTIONS: usize = 3;

/// The search may visit this many nodes to find the suggestions.
const SUGGESTION_NODES: u64 = 200_000;

/// An analysis holds what is known about each move in one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// These are the moves that have been valued so far, in the order of their cells' numbers.
    pub moves: Vec<(Cell, Value)>,
    /// These are the moves that have the best value or, if that value is unknown, the first
    /// suggestion. This is empty until every move is valued.
    pub best_moves: Cells,
    /// These are the few moves that the search likes most, best first. This is empty unless the
    /// position's value is unknown.
    pub suggestions: Vec<Cell>,
}

impl Analysis {
    /// Returns the position's value, which is that of its best move, or `None` if the game is over.
    pub fn value(&self) -> Option<Value> {
        self.moves.iter().map(|&(_, value)| value).max()
    }

    /// Returns the moves whose value passes `is_wanted`.
    pub fn moves_with_value(&self, is_wanted: impl Fn(Value) -> bool) -> Cells {
        let mut wanted = Cells::NONE;
        for &(cell, value) in &self.moves {
            if is_wanted(value) {
                wanted.insert(cell);
            }
        }
        wanted
    }

    /// Returns the moves that stop a threat, or no cells if there is no threat. The mover counts as
    /// threatened when no move wins and most moves lose.
    pub fn defences(&self) -> Cells {
        let not_losing = self.moves_with_value(|value| !value.is_loss());
        let most_moves_lose = 2 * not_losing.len() < self.moves.len();
        let can_win = self.value().is_some_and(Value::is_win);

        if most_moves_lose && !can_win { not_losing } else { Cells::NONE }
    }

    /// Returns the value of playing `cell`, or `None` if that move is illegal or not yet valued.
    pub fn value_of_move(&self, cell: Cell) -> Option<Value> {
        let index = self.moves.binary_search_by_key(&cell, |&(cell, _)| cell).ok()?;
        let (_, value) = self.moves[index];
        Some(value)
    }
}

/// Values every move in `position`. After each move, `on_progress` is shown the analysis so far.
pub fn analyze(
    position: &Position,
    cancel: &Cancel,
    mut on_progress: impl FnMut(&Analysis),
) -> Analysis {
    let mut analysis = Analysis::default();
    if position.outcome().is_some() {
        return analysis;
    }

    // Without the solver, wins are looked for first, with a larger budget than each move gets
    // below.
    let mut oracle = Oracle::patient(position, cancel);
    let wins = if oracle.is_exact() { Vec::new() } else { oracle.winning_moves() };

    for cell in position.legal_moves() {
        let win = wins.iter().find(|&&(winning_cell, _)| winning_cell == cell);
        let value = match win {
            Some(&(_, value)) => value,
            None => oracle.value_of_move(cell, SHORT_PROOF_NODES),
        };
        analysis.moves.push((cell, value));
        on_progress(&analysis);
    }

    analysis.best_moves = position.legal_moves().best_by(|cell| analysis.value_of_move(cell));
    if analysis.value() == Some(Value::Unknown) {
        analysis.suggestions = suggest(position, analysis.best_moves, cancel);
        if let Some(&first_suggestion) = analysis.suggestions.first() {
            analysis.best_moves = Cells::from(first_suggestion);
        }
    }
    analysis
}

/// Returns the few of the `allowed` moves that the search likes most, best first.
fn suggest(position: &Position, allowed: Cells, cancel: &Cancel) -> Vec<Cell> {
    let budget = Budget::new(SUGGESTION_NODES, cancel);
    let best_moves = best_scored_moves(position, allowed, MAX_SUGGESTIONS, budget);
    best_moves.into_iter().map(|scored| scored.cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::negamax::Negamax;
    use crate::game::Rules;
    use crate::game::testing::{cells, every_position, position_after, rules};

    fn full_analysis(position: &Position) -> Analysis {
        analyze(position, &Cancel::default(), |_| {})
    }

    #[test]
    fn it_agrees_with_negamax_on_every_position_of_3x3() {
        let mut negamax = Negamax::default();
        for position in every_position(Rules::CLASSIC) {
            let is_finished = position.outcome().is_some();
            let expected = if is_finished { Vec::new() } else { negamax.moves(&position) };
            assert_eq!(full_analysis(&position).moves, expected, "{position}");
        }
    }

    #[test]
    fn on_a_large_board_it_proves_what_it_can_and_suggests_a_move() {
        let open_three = position_after(rules(15, 15, 5), &[111, 0, 112, 30, 113]);
        let ends_of_the_three = cells(&[110, 114]);
        let far_corner = Cell::new(224);

        let analysis = full_analysis(&open_three);
        assert_eq!(analysis.value(), Some(Value::Unknown));
        assert_eq!(analysis.value_of_move(far_corner), Some(Value::Loss(4)));
        assert!(!analysis.best_moves.is_empty());
        assert!((analysis.best_moves - ends_of_the_three).is_empty());

        let unanswered = full_analysis(&open_three.after(far_corner));
        assert_eq!(unanswered.value(), Some(Value::Win(3)));
        assert_eq!(unanswered.best_moves, ends_of_the_three);
    }
}
