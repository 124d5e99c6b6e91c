//! The engine for misère: rules of thumb, since no threat forces a move and a search is of no use.

use std::cmp::Reverse;

use super::{Budget, Cancel, DECISIVE, Engine, Level, Limit, Prover, Rated, Value};
use crate::game::{Cell, Cells, Position, Rules};

pub struct Misere;

impl Engine for Misere {
    fn prover<'a>(&self, position: &Position, _: &'a Cancel) -> Box<dyn Prover + 'a> {
        Box::new(LineLoses(*position))
    }

    fn rate(&self, position: &Position, allowed: Cells, count: usize, _: Budget) -> Rated {
        let score = |cell| if position.after(cell).outcome().is_some() { -2 * DECISIVE } else { 0 };
        let best = least_harmful(position, allowed).iter().take(count);
        best.map(|cell| (cell, score(cell))).collect()
    }

    fn casual_moves(&self, level: Level, position: &Position, _: &Cancel) -> Cells {
        match level {
            Level::Hard => least_harmful(position, position.legal_moves()),
            _ => position.near_the_marks(safe(position)),
        }
    }

    fn searched_moves(&mut self, position: &Position, _: Limit) -> Cells {
        least_harmful(position, position.legal_moves())
    }

    fn style(&self, level: Level, _: Rules) -> &'static str {
        match level {
            Level::Easy | Level::Medium => "Avoids completing a line while it can",
            _ => "Keeps out of its own lines",
        }
    }
}

/// All that it proves is that completing a line loses.
struct LineLoses(Position);

impl Prover for LineLoses {
    fn value(&mut self, _: u64) -> Value {
        let is_forced = self.0.completing(self.0.turn()) == self.0.free();
        if is_forced { Value::Loss(1) } else { Value::Unknown }
    }

    fn value_of_move(&mut self, cell: Cell, _: u64) -> Value {
        if self.0.makes_line(self.0.turn(), cell) { Value::Loss(1) } else { Value::Unknown }
    }
}

/// The cells that complete no line, while there are any.
fn safe(position: &Position) -> Cells {
    (position.legal_moves() - position.completing(position.turn()))
        .or_else(|| position.legal_moves())
}

/// The cells that keep out of the mover's own lines, and leave the other side's in its way.
fn least_harmful(position: &Position, allowed: Cells) -> Cells {
    let mut harm = vec![0; position.rules().cell_count()];
    for (mark, weight) in [(position.turn(), 2), (position.turn().other(), 1)] {
        for line in position.open_lines(mark) {
            let marks = (line.cells & position.marks(mark)).len();
            line.cells.iter().for_each(|cell| harm[cell.index()] += weight * (marks + 1).pow(2));
        }
    }
    (safe(position) & allowed).or_else(|| allowed).best_by(|cell| Reverse(harm[cell.index()]))
}
