//! What a position is worth, and which move to make.
//!
//! Callers use [`Oracle`] for what is proven, [`rate`] for estimates, [`analyze`] for both, and
//! [`Computer`] for a level's move. Behind them the `solver` answers where it can, and otherwise the
//! [`Engine`] that [`engine_for`] picks for the rules.

mod analysis;
mod cancel;
mod computer;
pub mod gomoku;
mod limits;
mod misere;
mod oracle;
mod search;
mod solver;
pub mod ultimate;
mod value;

use std::time::Duration;

use crate::game::GameKind;

use crate::game::{Cell, Cells, Position, Rules};

pub use analysis::{Analysis, analyze};
pub use cancel::Cancel;
pub use computer::{Computer, Level};
pub use limits::Budget;
pub use oracle::{DEEP_PROOF, Oracle, SHORT_PROOF, is_quick_to_prove, line_from};
pub use search::transpositions::Transpositions;
pub use value::{DECISIVE, Rated, SCALE, Value, chance};

/// How to play one kind of game where the solver cannot. Every position is unfinished.
trait Engine {
    fn prover<'a>(&self, position: &Position, cancel: &'a Cancel) -> Box<dyn Prover + 'a>;

    /// Up to `count` of the `allowed` moves.
    fn rate(&self, position: &Position, allowed: Cells, count: usize, budget: Budget) -> Rated;

    /// The moves of `easy`, `medium` or `hard`.
    fn casual_moves(&self, level: Level, position: &Position, cancel: &Cancel) -> Cells;

    /// The best moves, if a proof decides them. Otherwise none.
    fn certain_moves(&self, _: &Position, _: &mut Oracle) -> Cells {
        Cells::NONE
    }

    /// The moves of `expert`, when none is certain.
    fn searched_moves(&mut self, position: &Position, limit: Limit) -> Cells;

    /// A few words on how one of those four levels plays.
    fn style(&self, level: Level, rules: Rules) -> &'static str;
}

/// Proofs about one position. Each question brings its budget of positions to visit.
trait Prover {
    fn value(&mut self, nodes: u64) -> Value;

    fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value;

    /// It can prove no win or draw that begins outside these cells.
    fn candidates(&self) -> Cells {
        Cells::ALL
    }

    /// The cells among which to look for every proven win.
    fn winning_candidates(&mut self) -> Cells {
        self.candidates()
    }

    /// The moves to the end of a proven win or loss, if it has a faster way to them than valuing each.
    fn forced_line(&mut self, _value: Value, _nodes: u64) -> Option<Vec<Cell>> {
        None
    }
}

#[derive(Clone, Copy)]
enum Limit<'a> {
    /// The engine's own number of positions, so that a seed gives the same game on any machine.
    Fixed(&'a Cancel),
    /// With the most bytes for its table, which it may keep for the next move.
    Clock(Duration, usize),
}

/// The only place that chooses an engine.
fn engine_for(rules: Rules) -> Box<dyn Engine> {
    match rules.kind() {
        GameKind::InARow { misere: false, .. } => Box::<gomoku::Gomoku>::default(),
        GameKind::InARow { misere: true, .. } => Box::new(misere::Misere),
        GameKind::Ultimate { .. } => Box::<ultimate::Ultimate>::default(),
    }
}

/// Up to `count` of the `allowed` moves.
pub fn rate(position: &Position, allowed: Cells, count: usize, budget: Budget) -> Rated {
    engine_for(position.rules()).rate(position, allowed, count, budget)
}

#[cfg(test)]
pub use solver::negamax;
