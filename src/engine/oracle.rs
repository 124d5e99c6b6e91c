//! What is certain about a position: from the solver where it is small enough, and otherwise from
//! the threat search.

use super::solver::{Solver, solves_every_position, takes_every_position};
use super::{Budget, Cancel, Value};
use crate::engine::gomoku::threats::Prover;
use crate::game::{Cell, Cells, Position};

/// The threat search's budgets: for a position that matters, and for each of many.
pub const DEEP_PROOF: u64 = 60_000;
pub const SHORT_PROOF: u64 = 2_000;

/// The solver's, on the boards where it may not finish: about a second, and about ten.
const QUICK_SOLVE: u64 = 2_000_000;
const PATIENT_SOLVE: u64 = 30_000_000;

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

impl<'a> Method<'a> {
    fn inexact(position: &Position, cancel: &'a Cancel) -> Self {
        if position.rules().misere() {
            Self::Glance
        } else {
            Self::Prover(Prover::new(position, cancel).into())
        }
    }
}

impl<'a> Oracle<'a> {
    pub fn new(position: &Position, cancel: &'a Cancel) -> Self {
        Self::with_budget(position, QUICK_SOLVE, cancel)
    }

    /// For someone who is waiting for the value of every move.
    pub fn patient(position: &Position, cancel: &'a Cancel) -> Self {
        Self::with_budget(position, PATIENT_SOLVE, cancel)
    }

    fn with_budget(position: &Position, nodes: u64, cancel: &'a Cancel) -> Self {
        let is_sure =
            solves_every_position(position.rules()) || !takes_every_position(position.rules());
        let solver =
            Solver::new(position, Budget::new(if is_sure { u64::MAX } else { nodes }, cancel));
        let method = solver.map_or_else(
            || Method::inexact(position, cancel),
            |solver| Method::Solver(solver.into()),
        );
        Self { position: *position, method, cancel }
    }

    /// Whether every value so far was known, and every count of plies the true one.
    pub const fn is_exact(&self) -> bool {
        matches!(self.method, Method::Solver(_))
    }

    /// The solver's answer. If it runs out of budget, the threat search takes over for good.
    fn solve<T>(&mut self, ask: impl FnOnce(&mut Solver) -> Option<T>) -> Option<T> {
        let Method::Solver(solver) = &mut self.method else { return None };
        let answer = ask(solver);
        if answer.is_none() {
            self.method = Method::inexact(&self.position, self.cancel);
        }
        answer
    }

    /// The moves of the best value, if every move's is known.
    pub fn best_moves(&mut self) -> Option<Cells> {
        self.solve(|solver| solver.best_moves())
    }

    pub fn value(&mut self, nodes: u64) -> Value {
        self.solve(|solver| solver.value().known()).unwrap_or_else(|| match &mut self.method {
            Method::Prover(prover) => prover.value(nodes),
            _ if self.position.completing(self.position.turn()) == self.position.free() => {
                Value::Loss(1)
            }
            _ => Value::Unknown,
        })
    }

    pub fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value {
        self.solve(|solver| solver.value_of_move(cell).known()).unwrap_or_else(|| {
            match &mut self.method {
                Method::Prover(prover) => prover.value_of_move(cell, nodes),
                _ if self.position.makes_line(self.position.turn(), cell) => Value::Loss(1),
                _ => Value::Unknown,
            }
        })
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
    pub fn forced_line(mut self, nodes: u64) -> Vec<Cell> {
        let value = self.value(nodes);
        if value.plies().is_none() {
            return Vec::new();
        }
        if let Method::Prover(prover) = &mut self.method {
            return prover.line(nodes, value.is_win()).unwrap_or_default();
        }
        // A block is the defence that a reader expects to see, even where it changes nothing.
        let blocks = self.position.completing(self.position.turn().other());
        let mut moves = Vec::from_iter(self.position.legal_moves().iter());
        moves.sort_by_key(|&cell| (!blocks.contains(cell), self.position.rules().off_centre(cell)));
        let best = moves.into_iter().find(|&cell| self.value_of_move(cell, nodes) == value);
        // The next move gets a solver of its own, so this one's table can go.
        drop(self.method);
        best.map_or(Vec::new(), |cell| line_from(&self.position, cell, self.cancel))
    }
}

/// A move whose result is proven, and the forced line that follows it.
pub fn line_from(position: &Position, first: Cell, cancel: &Cancel) -> Vec<Cell> {
    let next = position.after(first);
    let rest = next.outcome().is_none().then(|| Oracle::new(&next, cancel).forced_line(DEEP_PROOF));
    [first].into_iter().chain(rest.into_iter().flatten()).collect()
}
