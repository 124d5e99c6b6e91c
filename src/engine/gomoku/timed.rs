//! `expert` against the clock, for tournaments. It thinks longer when it is given more, and keeps
//! its transposition table from move to move.

use std::time::{Duration, Instant};

use super::expert;
use super::search::Transpositions;
use crate::engine::budget::Budget;
use crate::engine::cancel::Cancel;
use crate::engine::solver::solves_every_position;
use crate::game::{Cells, Position, Rules};

/// The table is worth having room for this many positions for each millisecond of a move.
const POSITIONS_PER_MS: usize = 4_000;
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct TimedExpert {
    /// With the rules and the size that it was made for.
    table: Option<(Rules, usize, Transpositions)>,
}

impl TimedExpert {
    /// The table takes no more than `bytes`.
    pub fn choices(&mut self, position: &Position, time: Duration, bytes: usize) -> Cells {
        let (started, rules) = (Instant::now(), position.rules());
        let for_proofs = if solves_every_position(rules) { time * 3 / 4 } else { time / 8 };
        expert::certain(position, &Cancel::after(for_proofs)).or_else(|| {
            let most = bytes.min(MOST_BYTES) / Transpositions::BYTES_EACH;
            self.table.take_if(|&mut (old_rules, size, _)| old_rules != rules || size > most);
            let size = most.min(POSITIONS_PER_MS.saturating_mul(1 + time.as_millis() as usize));
            let (.., table) =
                self.table.get_or_insert_with(|| (rules, size, Transpositions::new(size)));
            let cancel = Cancel::after(time.saturating_sub(started.elapsed()));
            expert::searched(position, table, Budget::new(u64::MAX, &cancel))
        })
    }
}
