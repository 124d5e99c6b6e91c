//! What is certain about a position: from the solver where it is small enough, and otherwise from
//! the threat search.

use super::search::Prover;
use super::solver::Solver;
use super::{Cancel, Value};
use crate::game::{Cell, Cells, Position};

/// The threat search's budgets: for a position that matters, and for each of many.
pub const DEEP_PROOF: u64 = 60_000;
pub const SHORT_PROOF: u64 = 2_000;

/// For an unfinished position.
pub struct Oracle<'a> {
    position: Position,
    method: Method<'a>,
    cancel: &'a Cancel,
}

enum Method<'a> {
    Solver(Box<Solver<'a>>),
    Prover(Box<Prover<'a>>),
    /// In misère nothing forces a move, so all that is certain is that a line loses.
    Glance,
}

impl<'a> Oracle<'a> {
    pub fn new(position: &Position, cancel: &'a Cancel) -> Self {
        let method = match Solver::new(position, cancel) {
            Some(solver) => Method::Solver(solver.into()),
            None if position.rules().misere() => Method::Glance,
            None => Method::Prover(Prover::new(position, cancel).into()),
        };
        Self { position: *position, method, cancel }
    }

    /// Whether every value is known, and every count of plies the true one.
    pub const fn is_exact(&self) -> bool {
        matches!(self.method, Method::Solver(_))
    }

    /// The moves of the best value, if every move's is known.
    pub fn best_moves(&mut self) -> Option<Cells> {
        let Method::Solver(solver) = &mut self.method else { return None };
        let best = self.position.legal_moves().best_by(|cell| solver.value_of_move(cell));
        (!self.cancel.is_cancelled()).then_some(best)
    }

    pub fn value(&mut self, nodes: u64) -> Value {
        match &mut self.method {
            Method::Solver(solver) => solver.value(),
            Method::Prover(prover) => prover.value(nodes),
            Method::Glance => {
                let moves = self.position.legal_moves().iter();
                moves.map(|cell| self.value_of_move(cell, nodes)).max().unwrap_or(Value::Unknown)
            }
        }
    }

    pub fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value {
        match &mut self.method {
            Method::Solver(solver) => solver.value_of_move(cell),
            Method::Prover(prover) => prover.value_of_move(cell, nodes),
            Method::Glance if self.position.after(cell).outcome().is_some() => Value::Loss(1),
            Method::Glance => Value::Unknown,
        }
    }

    /// Whether a move is proven to keep the win or the draw that the position is worth.
    pub fn keeps(&mut self, cell: Cell, value: Value) -> bool {
        // Only a threat can begin a proof, and trying the rest would only find how they lose.
        let is_idle =
            matches!(&self.method, Method::Prover(prover) if !prover.threats().contains(cell));
        !is_idle && self.value_of_move(cell, SHORT_PROOF / 2).same_result(value)
    }

    /// Every move that is proven to win, with its value. `analyze`, `expert` and the puzzles all
    /// ask this first, so they agree on the fastest win.
    pub fn wins(&mut self) -> Vec<(Cell, Value)> {
        let moves = match &mut self.method {
            // With a line or a fork at hand, even an idle move may keep the win.
            Method::Prover(prover) if prover.has_win_at_hand() => self.position.legal_moves(),
            Method::Prover(prover) => {
                prover.win(DEEP_PROOF).map_or(Cells::NONE, |_| prover.threats())
            }
            _ => self.position.legal_moves(),
        };
        let valued = moves.iter().map(|cell| (cell, self.value_of_move(cell, 2 * SHORT_PROOF)));
        valued.filter(|(_, value)| value.is_win()).collect()
    }

    /// The moves to the end of the game, if a win for either side is proven. The winner hurries and
    /// the loser delays.
    pub fn forced_line(&mut self, nodes: u64) -> Vec<Cell> {
        let value = self.value(nodes);
        if value.plies().is_none() {
            return Vec::new();
        }
        if let Method::Prover(prover) = &mut self.method {
            return prover.line(nodes, value.is_win()).unwrap_or_default();
        }
        // A block is the defence that a reader expects to see, even where it changes nothing.
        let blocks = self.position.completing(self.position.turn().other());
        let mut moves = blocks.iter().chain((self.position.legal_moves() - blocks).iter());
        let best = moves.find(|&cell| self.value_of_move(cell, nodes) == value);
        best.map_or(Vec::new(), |cell| line_from(&self.position, cell, self.cancel))
    }
}

/// A move whose result is proven, and the forced line that follows it.
pub fn line_from(position: &Position, first: Cell, cancel: &Cancel) -> Vec<Cell> {
    let next = position.after(first);
    let rest = next.outcome().is_none().then(|| Oracle::new(&next, cancel).forced_line(DEEP_PROOF));
    [first].into_iter().chain(rest.into_iter().flatten()).collect()
}
