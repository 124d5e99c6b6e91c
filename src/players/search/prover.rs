//! Proofs of a win by forcing moves. The attacker tries only threats, but the defender tries every
//! move that could answer them, so what is found is certain. A shorter win may exist.

use super::shape::Threat;
use super::{Search, Situation};
use crate::game::{Cell, Cells};
use crate::players::Value;

/// Depth is spent faster on a three than on a four, which leaves the defender no choice.
const FOUR_COST: u8 = 1;
const THREE_COST: u8 = 3;
const DEEPEST: u8 = 30;

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy)]
pub enum Proof {
    Wins(Cell, u16),
    NoneWithin(u8),
}

/// The attacker's last two threats. The next must build on one of them, or be a double threat.
#[derive(Clone, Copy, Default)]
struct LastThreats([Option<Cell>; 2]);

impl Search<'_> {
    /// A winning move for the side to move, and the plies that it takes at most.
    pub fn prove_win(&mut self, budget: u32) -> Option<(Cell, u16)> {
        self.deepen(budget, |search, depth| search.attack(depth, LastThreats::default(), true))
    }

    /// A quick look for a victory by continuous fours (VCF).
    pub(super) fn has_vcf(&mut self) -> bool {
        self.attack(8 * FOUR_COST, LastThreats::default(), false).is_some()
    }

    pub fn value(&mut self, budget: u32) -> Value {
        if let Some((_, plies)) = self.prove_win(budget) {
            return Value::Win(plies);
        }
        let loss =
            self.deepen(budget, |search, depth| search.defend(depth, LastThreats::default(), true));
        loss.map_or(Value::Unknown, Value::Loss)
    }

    pub fn value_of_move(&mut self, cell: Cell, budget: u32) -> Value {
        if self.map.graded(self.map.turn(), Threat::Win).contains(cell) {
            return Value::Win(1);
        }
        // A win that was proven from here may be too deep to find again within this budget.
        if let Some(&Proof::Wins(first, plies)) = self.proofs.get(&self.map.hash())
            && first == cell
        {
            return Value::Win(plies);
        }
        self.after(cell, |search| search.value(budget)).for_last_move()
    }

    /// Short proofs first, all within the one budget.
    fn deepen<T>(
        &mut self,
        budget: u32,
        mut prove: impl FnMut(&mut Self, u8) -> Option<T>,
    ) -> Option<T> {
        self.budget = budget;
        (0..=DEEPEST).step_by(THREE_COST.into()).find_map(|depth| prove(self, depth))
    }

    fn attack(
        &mut self,
        depth: u8,
        last_threats: LastThreats,
        threes: bool,
    ) -> Option<(Cell, u16)> {
        let attacker = self.map.turn();
        let (fours, quiet) = match self.map.situation() {
            Situation::Wins { cells, plies } => return Some((cells.iter().next()?, plies)),
            Situation::Lost { .. } => return None,
            Situation::Block(cell) => {
                let plies =
                    self.after(cell, |search| search.defend(depth, last_threats, threes))?;
                return Some((cell, plies + 1));
            }
            Situation::Defend { blocks, fours } => (fours, blocks),
            Situation::Open => (self.map.fours(attacker), self.map.free()),
        };
        // A search by fours alone says nothing about one with threes, so it has its own key.
        let key = self.map.hash() ^ u64::from(!threes);
        match self.proofs.get(&key) {
            Some(&Proof::Wins(cell, plies)) => return Some((cell, plies)),
            Some(&Proof::NoneWithin(searched)) if searched >= depth => return None,
            _ => {}
        }
        let mut threats = if depth >= FOUR_COST { fours } else { Cells::NONE };
        if threes && depth >= THREE_COST {
            threats = threats | (self.map.graded(attacker, Threat::Three) & quiet);
        }
        for cell in self.ranked(threats.filter(|cell| self.follows(last_threats, cell)), usize::MAX)
        {
            if self.is_out_of_nodes() {
                break;
            }
            let depth = depth - if fours.contains(cell) { FOUR_COST } else { THREE_COST };
            let last_threats = LastThreats([Some(cell), last_threats.0[0]]);
            if let Some(plies) =
                self.after(cell, |search| search.defend(depth, last_threats, threes))
            {
                self.proofs.insert(key, Proof::Wins(cell, plies + 1));
                return Some((cell, plies + 1));
            }
        }
        if !self.is_out_of_nodes() && !threats.is_empty() {
            self.proofs.insert(key, Proof::NoneWithin(depth));
        }
        None
    }

    /// The most plies that the side to move can last, if it is proven to lose.
    fn defend(&mut self, depth: u8, last_threats: LastThreats, threes: bool) -> Option<u16> {
        let (replies, mut longest) = match self.map.situation() {
            Situation::Wins { .. } | Situation::Open => return None,
            Situation::Lost { plies, .. } => return Some(plies),
            Situation::Block(cell) => (cell.into(), 2),
            Situation::Defend { blocks, fours } => (blocks | fours, 4),
        };
        for cell in self.ranked(replies, usize::MAX) {
            if self.is_out_of_nodes() {
                return None;
            }
            let (_, plies) =
                self.after(cell, |search| search.attack(depth, last_threats, threes))?;
            longest = longest.max(plies + 1);
        }
        Some(longest)
    }

    fn follows(&self, last_threats: LastThreats, cell: Cell) -> bool {
        let rules = self.map.rules();
        let (column, row) = rules.column_and_row(cell);
        let in_line = |earlier| {
            let (earlier_column, earlier_row) = rules.column_and_row(earlier);
            let (across, up) = (column.abs_diff(earlier_column), row.abs_diff(earlier_row));
            (across == 0 || up == 0 || across == up) && across.max(up) < rules.win()
        };
        last_threats.0[0].is_none()
            || last_threats.0.into_iter().flatten().any(in_line)
            || self.map.worth(self.map.turn(), cell) >= super::shape::DOUBLE_THREAT
    }
}
