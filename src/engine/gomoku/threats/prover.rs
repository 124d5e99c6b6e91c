//! Threat-space search: proofs of a win by forcing moves. The attacker tries only threats, but the
//! defender tries every move that could answer them, so what is found is certain. A shorter win
//! may exist.

use rustc_hash::FxHashMap;

use super::map::ThreatMap;
use super::pattern::Threat;
use super::situation::Situation;
use crate::engine::Prover;
use crate::engine::cancel::Cancel;
use crate::engine::limits::Budget;
use crate::engine::oracle::DEEP_PROOF;
use crate::engine::value::Value;
use crate::game::{Cell, Cells, Position};

/// Depth is spent faster on a three than on a four, which leaves the defender no choice.
const FOUR_COST: u8 = 1;
const THREE_COST: u8 = 3;
const DEEPEST: u8 = 30;

/// How far an attack may still go.
#[derive(Clone, Copy, Default)]
struct Horizon {
    depth: u8,
    plies: u16,
    /// The attacker's last two threats. The next must build on one, or be a double threat.
    last_threats: [Option<Cell>; 2],
}

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Known {
    win: Option<(Cell, u16)>,
    /// The depth and the plies of a search that found nothing.
    failed: (u8, u16),
}

pub struct ThreatProver<'a> {
    map: ThreatMap,
    known: FxHashMap<u64, Known>,
    budget: Budget<'a>,
}

impl Prover for ThreatProver<'_> {
    fn value(&mut self, nodes: u64) -> Value {
        // The loss first: it fails at once unless a threat stands on the board.
        let defend = |prover: &mut Self, horizon| Some(((), prover.defend(horizon)?));
        match self.shortest(nodes, defend) {
            Some(((), plies)) => Value::Loss(plies),
            None => self.win(nodes).map_or(Value::Unknown, |(_, plies)| Value::Win(plies)),
        }
    }

    fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value {
        if self.map.cells(self.map.turn(), Threat::Win).contains(cell) {
            return Value::Win(1);
        }
        let value = self.after(cell, |prover| prover.value(nodes)).for_last_move();
        // A win that was proven from here may be too deep to find again within this budget.
        match self.known.get(&self.map.hash()).and_then(|known| known.win) {
            Some((first, plies)) if first == cell => value.max(Value::Win(plies)),
            _ => value,
        }
    }

    fn candidates(&self) -> Cells {
        let mover = self.map.turn();
        let blocks = self.map.cells(mover.other(), Threat::Win);
        self.map.cells(mover, Threat::Win) | self.map.fours(mover) | self.map.threes(mover) | blocks
    }

    fn winning_candidates(&mut self) -> Cells {
        // With a line or a fork at hand, even a move that threatens nothing may keep the win.
        if [Threat::Win, Threat::Fork]
            .into_iter()
            .any(|threat| self.map.has(self.map.turn(), threat))
        {
            return self.map.free();
        }
        self.win(DEEP_PROOF).map_or(Cells::NONE, |_| self.candidates())
    }

    fn forced_line(&mut self, value: Value, nodes: u64) -> Option<Vec<Cell>> {
        Some(self.line(nodes, value.is_win()).unwrap_or_default())
    }
}

impl<'a> ThreatProver<'a> {
    pub fn new(position: &Position, cancel: &'a Cancel) -> Self {
        let budget = Budget::new(0, cancel);
        Self { map: ThreatMap::new(position), known: FxHashMap::default(), budget }
    }

    /// A winning move for the side to move, and the plies that it takes at most.
    pub fn win(&mut self, nodes: u64) -> Option<(Cell, u16)> {
        self.shortest(nodes, Self::attack)
    }

    /// The moves to the end of a proven win, when the winner hurries and the loser delays.
    pub fn line(&mut self, nodes: u64, is_winning: bool) -> Option<Vec<Cell>> {
        let cell = match self.map.situation() {
            Situation::Wins { cells, plies: 1 } => return Some(cells.iter().take(1).collect()),
            _ if is_winning => self.win(nodes)?.0,
            situation => {
                let replies = self.map.ordered(situation.forced_moves()?).into_iter().rev();
                replies.max_by_key(|&cell| {
                    self.after(cell, |prover| prover.win(nodes)).map(|win| win.1)
                })?
            }
        };
        let rest = self.after(cell, |prover| prover.line(nodes, !is_winning))?;
        Some([&[cell], &rest[..]].concat())
    }

    /// Deepens until there is a proof, and then spends the rest of the budget on shorter ones.
    fn shortest<T: Copy>(
        &mut self,
        nodes: u64,
        prove: impl Fn(&mut Self, Horizon) -> Option<(T, u16)>,
    ) -> Option<(T, u16)> {
        self.budget.refill(nodes);
        let mut best = None;
        let mut horizon = Horizon { plies: u16::MAX, ..Horizon::default() };
        while horizon.depth <= DEEPEST && !self.budget.is_spent() {
            match prove(self, horizon) {
                Some(proof) => (best, horizon.plies) = (Some(proof), proof.1.saturating_sub(2)),
                None if u16::from(horizon.depth / THREE_COST) > horizon.plies / 2 => break,
                None => horizon.depth += THREE_COST,
            }
        }
        best
    }

    fn attack(&mut self, horizon: Horizon) -> Option<(Cell, u16)> {
        let attacker = self.map.turn();
        let is_in_time = |&(_, plies): &(Cell, u16)| plies <= horizon.plies;
        let next = Horizon { plies: horizon.plies.checked_sub(1)?, ..horizon };
        let (fours, quiet) = match self.map.situation() {
            Situation::Wins { cells, plies } => {
                return Some((cells.iter().next()?, plies)).filter(is_in_time);
            }
            Situation::Lost { .. } => return None,
            Situation::Block(cell) => {
                return Some((cell, self.after(cell, |prover| prover.defend(next))? + 1));
            }
            // Any win that is not yet in sight takes five plies.
            _ if horizon.plies < 5 => return None,
            Situation::Defend { blocks, fours } => (fours, blocks),
            Situation::Open => (self.map.fours(attacker), self.map.free()),
        };
        let known = self.known.get(&self.map.hash()).copied().unwrap_or_default();
        if let Some(win) = known.win.filter(is_in_time) {
            return Some(win);
        }
        if horizon.depth < FOUR_COST
            || (known.failed.0 >= horizon.depth && known.failed.1 >= horizon.plies)
        {
            return None;
        }
        let threes = if horizon.depth >= THREE_COST {
            self.map.threes(attacker) & quiet
        } else {
            Cells::NONE
        };
        let threats = (fours | threes).filter(|cell| self.follows(horizon, cell));
        for cell in self.map.ordered(threats) {
            if self.budget.is_spent() {
                return None;
            }
            let depth = horizon.depth - if fours.contains(cell) { FOUR_COST } else { THREE_COST };
            let next =
                Horizon { depth, last_threats: [Some(cell), horizon.last_threats[0]], ..next };
            if let Some(plies) = self.after(cell, |prover| prover.defend(next)) {
                let win = Some((cell, plies + 1));
                self.known.insert(self.map.hash(), Known { win, ..known });
                return win;
            }
        }
        if !self.budget.is_spent() && !threats.is_empty() {
            self.known
                .insert(self.map.hash(), Known { failed: (horizon.depth, horizon.plies), ..known });
        }
        None
    }

    /// The most plies that the side to move can last, if it is proven to lose.
    fn defend(&mut self, horizon: Horizon) -> Option<u16> {
        let (replies, mut longest) = match self.map.situation() {
            Situation::Wins { .. } | Situation::Open => return None,
            Situation::Lost { plies, .. } => (Cells::NONE, plies),
            Situation::Block(cell) => (cell.into(), 2),
            Situation::Defend { blocks, fours } => (blocks | fours, 4),
        };
        if longest > horizon.plies {
            return None;
        }
        let next = Horizon { plies: horizon.plies - 1, ..horizon };
        for cell in self.map.ordered(replies) {
            if self.budget.is_spent() {
                return None;
            }
            longest = longest.max(self.after(cell, |prover| prover.attack(next))?.1 + 1);
        }
        Some(longest)
    }

    fn follows(&self, horizon: Horizon, cell: Cell) -> bool {
        let in_line = |earlier| self.map.rules().share_a_line(earlier, cell);
        let threat = self.map.appraisal(self.map.turn(), cell).threat;
        horizon.last_threats[0].is_none()
            || matches!(threat, Threat::DoubleThree | Threat::FourThree)
            || horizon.last_threats.into_iter().flatten().any(in_line)
    }

    fn after<T>(&mut self, cell: Cell, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.spend();
        self.map.play(cell);
        let result = visit(self);
        self.map.take_back();
        result
    }
}
