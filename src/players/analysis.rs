//! The value of every move in a position, for tips and for `analyze`.

use super::search::{self, Search};
use super::solver::Solver;
use super::{Cancel, Value};
use crate::game::{Cell, Cells, Position};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// In the order of the cells' numbers.
    pub moves: Vec<(Cell, Value)>,
    /// The moves of the best value. Where that is unknown, those that `expert` would pick from.
    /// Empty until every move is valued.
    pub best: Cells,
}

impl Analysis {
    /// The position's value, unless the game is over.
    pub fn value(&self) -> Option<Value> {
        self.moves.iter().map(|&(_, value)| value).max()
    }

    pub fn value_of(&self, cell: Cell) -> Option<Value> {
        let index = self.moves.binary_search_by_key(&cell, |&(cell, _)| cell).ok()?;
        Some(self.moves[index].1)
    }
}

/// Values every move, and shows `progress` the analysis so far after each one.
pub fn analyze(
    position: &Position,
    cancel: &Cancel,
    mut progress: impl FnMut(&Analysis),
) -> Analysis {
    let mut analysis = Analysis::default();
    if position.outcome().is_some() {
        return analysis;
    }
    let mut method = Method::new(position, cancel);
    if let Method::Proofs(search) = &mut method {
        // One deep proof first, which the short ones for each cell then find remembered.
        search.prove_win(search::DEEP_PROOF);
    }
    for cell in position.free().iter() {
        let value = match &mut method {
            Method::Exact(solver) => solver.value_of_move(cell),
            Method::Proofs(search) => search.value_of_move(cell, search::SHORT_PROOF),
            Method::Glance if position.makes_line(position.turn(), cell) => Value::Loss(1),
            Method::Glance => Value::Unknown,
        };
        analysis.moves.push((cell, value));
        progress(&analysis);
    }
    analysis.best = position.free().best_by(|cell| analysis.value_of(cell));
    if analysis.value() == Some(Value::Unknown) {
        analysis.best = search::best_of(position, analysis.best, cancel);
    }
    analysis
}

/// A position's value alone, which takes less work than valuing each move.
pub fn value(position: &Position, cancel: &Cancel) -> Value {
    if let Some(outcome) = position.outcome() {
        return Value::of_outcome(outcome, position.turn());
    }
    match Method::new(position, cancel) {
        Method::Exact(mut solver) => solver.value(),
        Method::Proofs(mut search) => search.value(search::REVIEW_PROOF),
        Method::Glance => Value::Unknown,
    }
}

/// The most that can be known of an unfinished position.
enum Method<'a> {
    Exact(Box<Solver<'a>>),
    Proofs(Box<Search<'a>>),
    /// In misère nothing forces a move, so all that is certain is that a line loses.
    Glance,
}

impl<'a> Method<'a> {
    fn new(position: &Position, cancel: &'a Cancel) -> Self {
        match Solver::new(position, cancel) {
            Some(solver) => Self::Exact(solver.into()),
            None if position.rules().misere() => Self::Glance,
            None => Self::Proofs(Search::new(position, cancel).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::testing::{cells, every_position, play, rules};
    use crate::players::negamax::Negamax;

    fn whole(position: &Position) -> Analysis {
        analyze(position, &Cancel::default(), |_| {})
    }

    #[test]
    fn it_agrees_with_negamax_on_every_position_of_3x3() {
        let mut negamax = Negamax::default();
        for position in every_position(Rules::CLASSIC) {
            let finished = position.outcome().is_some();
            let expected = if finished { Vec::new() } else { negamax.moves(&position) };
            assert_eq!(whole(&position).moves, expected, "{position}");
        }
    }

    #[test]
    fn on_a_large_board_it_proves_what_it_can_and_suggests_a_move() {
        let open_three = play(rules(15, 15, 5), &[111, 0, 112, 30, 113]);
        let analysis = whole(&open_three);
        assert_eq!(analysis.value(), Some(Value::Unknown));
        assert_eq!(analysis.value_of(Cell::new(224)), Some(Value::Loss(4)));
        assert!(!analysis.best.is_empty() && (analysis.best - cells(&[110, 114])).is_empty());

        let unanswered = whole(&open_three.after(Cell::new(224)));
        assert_eq!(unanswered.value(), Some(Value::Win(3)));
        assert_eq!(unanswered.best, cells(&[110, 114]));
    }
}
