//! The engine says what a position is worth, and which move to make.
//!
//! Callers use [`Oracle`] for what is proven, [`best_scored_moves`] for estimates, [`analyze`] for both, and
//! [`Computer`] for a level's move. Behind them the `solver` answers wherever the position is small
//! enough. Elsewhere the [`Engine`] that [`engine_for`] picks for the rules answers.
//!
//! These words are used throughout:
//!
//! - A *ply* is one move by one side.
//! - The *mover* is the side whose turn it is, and the *opponent* is the other side.
//! - A *node* is a position that a search visits, and the *root* is the one that it starts from.
//!   Work is measured in nodes.
//! - A [`Value`] is a proven result. A *score* is an estimate, in points.
//! - The *solver* finds exact values, but only where few cells are free.
//! - A *prover* looks for forced wins where the solver cannot. What it finds is certain, but it
//!   often finds nothing.

mod analysis;
mod computer;
pub mod gomoku;
mod limits;
mod misere;
mod oracle;
mod search;
mod solver;
pub mod ultimate;
mod value;

pub use analysis::{Analysis, analyze};
pub use computer::{Computer, Level};
pub use limits::{Budget, Cancel};
pub use oracle::{
    DEEP_PROOF_NODES, Oracle, SHORT_PROOF_NODES, forced_line_starting_with, is_quick_to_prove,
};
pub use search::TranspositionTable;
#[cfg(test)]
pub use solver::negamax;
pub use value::{DECISIVE_SCORE, SCORE_SCALE, ScoredMove, Value, win_chance};

use crate::game::{Cell, Cells, GameKind, Position, Rules};
use computer::CasualLevel;
use limits::SearchLimit;

/// An engine plays one kind of game where the solver cannot. Every position that it is given must
/// be unfinished.
trait Engine {
    /// Returns a prover for `position`.
    fn prover<'a>(&self, position: &Position, cancel: &'a Cancel) -> Box<dyn Prover + 'a>;

    /// Returns the best `count` of the `allowed` moves with their scores, best first. It may return
    /// fewer.
    fn best_scored_moves(
        &self,
        position: &Position,
        allowed: Cells,
        count: usize,
        budget: Budget,
    ) -> Vec<ScoredMove>;

    /// Returns the moves among which `easy`, `medium` or `hard` picks.
    fn casual_moves(&self, level: CasualLevel, position: &Position, cancel: &Cancel) -> Cells;

    /// Returns the best moves if a proof decides them, and otherwise no cells.
    fn proven_moves(&self, _position: &Position, _oracle: &mut Oracle) -> Cells {
        Cells::NONE
    }

    /// Returns the moves among which `expert` picks when no proof decides them.
    fn searched_moves(&mut self, position: &Position, limit: SearchLimit) -> Cells;

    /// Returns a few words on how a level plays. It is never asked about `random`.
    fn describe_level(&self, level: Level, rules: Rules) -> &'static str;
}

/// A prover looks for proofs about one position that is too large for the solver. What it proves is
/// certain, but it often proves nothing. `nodes` is the budget for one question.
trait Prover {
    /// Returns what the position is proven to be worth to the mover.
    fn value(&mut self, nodes: u64) -> Value;

    /// Returns what playing `cell` is proven to be worth to the mover.
    fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value;

    /// Returns the only moves that this prover could ever show to win or draw.
    fn provable_moves(&self) -> Cells {
        Cells::ALL
    }

    /// Returns the moves to ask about in order to find every win that this prover can show.
    fn possibly_winning_moves(&mut self) -> Cells {
        self.provable_moves()
    }

    /// Returns the moves to the end of the game, given that the position's `value` is a proven win
    /// or loss. Returns `None` if this prover has no faster way to them than valuing every move.
    fn forced_line(&mut self, _value: Value, _nodes: u64) -> Option<Vec<Cell>> {
        None
    }
}

/// Returns the engine for `rules`. This is the only place that chooses one.
fn engine_for(rules: Rules) -> Box<dyn Engine> {
    match rules.kind() {
        GameKind::InARow { misere: false, .. } => Box::new(gomoku::GomokuEngine::default()),
        GameKind::InARow { misere: true, .. } => Box::new(misere::MisereEngine),
        GameKind::Ultimate { .. } => Box::new(ultimate::UltimateEngine::default()),
    }
}

/// Returns the best `count` of the `allowed` moves with their estimated scores, best first. It may
/// return fewer. The position must be unfinished.
pub fn best_scored_moves(
    position: &Position,
    allowed: Cells,
    count: usize,
    budget: Budget,
) -> Vec<ScoredMove> {
    let engine = engine_for(position.rules());
    engine.best_scored_moves(position, allowed, count, budget)
}
