//! This is the engine for misère, in which the side that completes a line loses. It plays by rules
//! of thumb, since no threat forces a move and so a search is of no use.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - An *open line* is one that a side could still complete, because the other side has no mark in
//!   it.
//! - A *prover* looks for forced wins where the solver cannot. What it finds is certain, but it
//!   often finds nothing.

use std::cmp::Reverse;

use super::{
    Budget, Cancel, CasualLevel, DECISIVE_SCORE, Engine, Level, Prover, ScoredMove, SearchLimit,
    Value,
};
use crate::game::{Cell, Cells, Position, Rules};

/// A move that ends the game gets this score. Every other move scores 0.
const LOSING_SCORE: i32 = -2 * DECISIVE_SCORE;

/// A mark in one of the mover's own lines brings that line nearer, and does this much harm.
const HARM_IN_OWN_LINE: usize = 2;

/// A mark in one of the opponent's lines takes that line out of their way, and does this much harm.
const HARM_IN_OPPONENTS_LINE: usize = 1;

pub struct MisereEngine;

impl Engine for MisereEngine {
    fn prover<'a>(&self, position: &Position, _cancel: &'a Cancel) -> Box<dyn Prover + 'a> {
        Box::new(MisereProver { position: *position })
    }

    fn best_scored_moves(
        &self,
        position: &Position,
        allowed: Cells,
        count: usize,
        _budget: Budget,
    ) -> Vec<ScoredMove> {
        let mut best_moves = Vec::new();
        for cell in least_harmful_moves(position, allowed).iter().take(count) {
            let ends_the_game = position.after(cell).outcome().is_some();
            let score = if ends_the_game { LOSING_SCORE } else { 0 };
            best_moves.push(ScoredMove { cell, score });
        }
        best_moves
    }

    fn casual_moves(&self, level: CasualLevel, position: &Position, _cancel: &Cancel) -> Cells {
        match level {
            CasualLevel::Easy | CasualLevel::Medium => {
                position.near_the_marks(safe_moves(position))
            }
            CasualLevel::Hard => least_harmful_moves(position, position.legal_moves()),
        }
    }

    fn searched_moves(&mut self, position: &Position, _limit: SearchLimit) -> Cells {
        least_harmful_moves(position, position.legal_moves())
    }

    fn describe_level(&self, level: Level, _rules: Rules) -> &'static str {
        match level {
            Level::Easy | Level::Medium => "Avoids completing a line while it can",
            _ => "Keeps out of its own lines",
        }
    }
}

/// This prover proves only that completing a line loses.
struct MisereProver {
    position: Position,
}

impl Prover for MisereProver {
    fn value(&mut self, _nodes: u64) -> Value {
        let losing_cells = self.position.completing_cells(self.position.turn());
        let every_move_loses = losing_cells == self.position.free();
        if every_move_loses { Value::Loss(1) } else { Value::Unknown }
    }

    fn value_of_move(&mut self, cell: Cell, _nodes: u64) -> Value {
        let completes_a_line = self.position.makes_line(self.position.turn(), cell);
        if completes_a_line { Value::Loss(1) } else { Value::Unknown }
    }
}

/// Returns the moves that complete no line, or every move if they all do.
fn safe_moves(position: &Position) -> Cells {
    let legal_moves = position.legal_moves();
    let safe = legal_moves - position.completing_cells(position.turn());
    if safe.is_empty() { legal_moves } else { safe }
}

/// Returns those of the `allowed` moves that best keep out of the mover's own lines, and leave the
/// opponent's lines in the opponent's way.
fn least_harmful_moves(position: &Position, allowed: Cells) -> Cells {
    let harm = harm_by_cell(position);
    let safe = safe_moves(position) & allowed;
    let candidates = if safe.is_empty() { allowed } else { safe };
    candidates.best_by(|cell| Reverse(harm[cell.index()]))
}

/// Returns the harm that a mark on each cell would do the mover. It is a sum over the open lines
/// through the cell, in which a fuller line counts for more.
fn harm_by_cell(position: &Position) -> Vec<usize> {
    let mover = position.turn();
    let mut harm = vec![0; position.rules().cell_count()];

    for (side, weight) in [(mover, HARM_IN_OWN_LINE), (mover.other(), HARM_IN_OPPONENTS_LINE)] {
        for line in position.open_lines(side) {
            let marks_in_line = (line.cells & position.marks(side)).len();
            // The square makes one nearly full line count for more than several nearly empty ones.
            let harm_in_line = weight * (marks_in_line + 1).pow(2);
            for cell in line.cells {
                harm[cell.index()] += harm_in_line;
            }
        }
    }
    harm
}
