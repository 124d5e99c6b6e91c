//! The value of every move in a position, for tips and for `analyze`.

use super::oracle::{Oracle, SHORT_PROOF};
use super::{Budget, Cancel, Value, rate};
use crate::game::{Cell, Cells, Position};

const SUGGESTIONS: usize = 3;
/// The search's budget for finding them.
const NODES: u64 = 200_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// In the order of the cells' numbers.
    pub moves: Vec<(Cell, Value)>,
    /// The moves of the best value or, where that is unknown, the first suggestion. Empty until
    /// every move is valued.
    pub best: Cells,
    /// Where the value is unknown: the few moves that the search likes most, in order.
    pub suggested: Vec<Cell>,
}

impl Analysis {
    /// The position's value, unless the game is over.
    pub fn value(&self) -> Option<Value> {
        self.moves.iter().map(|&(_, value)| value).max()
    }

    pub fn cells(&self, is_wanted: impl Fn(Value) -> bool) -> Cells {
        self.moves.iter().filter(|&&(_, value)| is_wanted(value)).map(|&(cell, _)| cell).collect()
    }

    /// If nothing wins and most moves lose, the rest: the cells that stop a threat.
    pub fn defences(&self) -> Cells {
        let holding = self.cells(|value| !value.is_loss());
        let is_threatened =
            2 * holding.len() < self.moves.len() && !self.value().is_some_and(Value::is_win);
        if is_threatened { holding } else { Cells::NONE }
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
    let mut oracle = Oracle::patient(position, cancel);
    let wins = if oracle.is_exact() { Vec::new() } else { oracle.wins() };
    for cell in position.legal_moves() {
        let win = wins.iter().find(|&&(won, _)| won == cell).copied();
        analysis.moves.push(win.unwrap_or_else(|| (cell, oracle.value_of_move(cell, SHORT_PROOF))));
        progress(&analysis);
    }
    analysis.best = position.legal_moves().best_by(|cell| analysis.value_of(cell));
    if analysis.value() == Some(Value::Unknown) {
        let rated = rate(position, analysis.best, SUGGESTIONS, Budget::new(NODES, cancel));
        analysis.suggested = rated.into_iter().map(|(cell, _)| cell).collect();
        analysis.best = analysis.suggested.first().map_or(analysis.best, |&cell| cell.into());
    }
    analysis
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::negamax::Negamax;
    use crate::game::Rules;
    use crate::game::testing::{cells, every_position, play, rules};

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
