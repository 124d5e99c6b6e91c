//! Rules of thumb for misère, where no threat forces a move and the search is of no use.

use std::cmp::Reverse;

use crate::game::{Cells, Position};

/// The cells that complete no line, while there are any.
pub fn safe(position: &Position) -> Cells {
    (position.legal_moves() - position.completing(position.turn()))
        .or_else(|| position.legal_moves())
}

/// The cells that keep out of the mover's own lines, and leave the other side's in its way.
pub fn least_harmful(position: &Position, allowed: Cells) -> Cells {
    let mut harm = vec![0; position.rules().cell_count()];
    for (mark, weight) in [(position.turn(), 2), (position.turn().other(), 1)] {
        for line in position.open_lines(mark) {
            let marks = (line.cells & position.marks(mark)).len();
            line.cells.iter().for_each(|cell| harm[cell.index()] += weight * (marks + 1).pow(2));
        }
    }
    (safe(position) & allowed).or_else(|| allowed).best_by(|cell| Reverse(harm[cell.index()]))
}
