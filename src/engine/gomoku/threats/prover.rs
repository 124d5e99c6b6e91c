//! Threat-space search proves a win by forcing moves. The attacker tries only fours and open
//! threes, but the defender tries every move that could answer them. So a win that is found is
//! certain, though a shorter one may exist.
//!
//! These words are used here:
//!
//! - The *attacker* is the side whose win is being looked for, and the *defender* is the other.
//! - The *mover* is the side whose turn it is.
//! - A *ply* is one move by one side.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.
//! - A *four* lacks one mark of a line, whatever the line length, so it must be blocked at once.
//! - A *three* lacks two marks of a line, and is *open* if one more mark would leave two ways to
//!   complete it.
//! - A *fork* is a move that leaves two ways to complete a line, which one move cannot both block.
//! - A *double threat* is a move that makes an open three together with another, or with a four.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.

use rustc_hash::FxHashMap;

use super::map::ThreatMap;
use super::pattern::Threat;
use super::situation::{
    DOUBLE_THREAT_WIN_PLIES, FORK_LOSS_PLIES, LINE_LOSS_PLIES, LINE_WIN_PLIES, Situation,
};
use crate::engine::{Budget, Cancel, DEEP_PROOF_NODES, Prover, Value};
use crate::game::{Cell, Cells, Position};

/// A four uses up little depth, because it leaves the defender no choice.
const FOUR_DEPTH_COST: u8 = 1;

/// A three uses up more depth, because the defender has several answers to try.
const THREE_DEPTH_COST: u8 = 3;

/// An attack may use up this much depth, which is ten threes or thirty fours.
const MAX_DEPTH: u8 = 30;

/// A threat prover looks for wins by forcing moves in one position, and remembers what it finds.
pub struct ThreatProver<'a> {
    map: ThreatMap,
    /// The key is the hash of a position in which the attacker is to move.
    findings: FxHashMap<u64, AttackFindings>,
    budget: Budget<'a>,
}

/// A proven win begins with `first_move`, and takes at most so many `plies`.
#[derive(Clone, Copy)]
pub struct ProvenWin {
    pub first_move: Cell,
    pub plies: u16,
}

/// A horizon says how far an attack may still go.
#[derive(Clone, Copy, Default)]
struct Horizon {
    /// Each threat that the attacker chooses uses up some of the depth.
    depth: u8,
    /// The win must be complete within this many plies.
    plies: u16,
    /// The next threat must build on the attacker's last two, or be a double threat.
    last_threat: Option<Cell>,
    threat_before_last: Option<Cell>,
}

/// Attack findings are what is known of a position in which the attacker is to move.
#[derive(Clone, Copy, Default)]
struct AttackFindings {
    win: Option<ProvenWin>,
    /// A search with this depth and these plies found no win.
    failed_depth: u8,
    failed_plies: u16,
}

impl Prover for ThreatProver<'_> {
    fn value(&mut self, nodes: u64) -> Value {
        // The loss is tried first, because that fails at once unless a threat stands on the board.
        if let Some(plies) = self.find_loss(nodes) {
            return Value::Loss(plies);
        }
        match self.find_win(nodes) {
            Some(win) => Value::Win(win.plies),
            None => Value::Unknown,
        }
    }

    fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value {
        let completing_cells = self.map.cells_making(self.map.turn(), Threat::Win);
        if completing_cells.contains(cell) {
            return Value::Win(LINE_WIN_PLIES);
        }
        let value = self.after_move(cell, |prover| prover.value(nodes)).for_last_move();

        // A win that was proven earlier may be too deep to find again within this budget.
        match self.findings_here().win {
            Some(win) if win.first_move == cell => value.max(Value::Win(win.plies)),
            _ => value,
        }
    }

    fn provable_moves(&self) -> Cells {
        let mover = self.map.turn();
        let wins = self.map.cells_making(mover, Threat::Win);
        let threats = self.map.cells_making_fours(mover) | self.map.cells_making_threes(mover);
        let blocks = self.map.cells_making(mover.other(), Threat::Win);
        wins | threats | blocks
    }

    fn possibly_winning_moves(&mut self) -> Cells {
        // With a line or a fork at hand, even a move that threatens nothing may keep the win.
        let mover = self.map.turn();
        if self.map.can_make(mover, Threat::Win) || self.map.can_make(mover, Threat::Fork) {
            return self.map.free();
        }

        let has_win = self.find_win(DEEP_PROOF_NODES).is_some();
        if has_win { self.provable_moves() } else { Cells::NONE }
    }

    fn forced_line(&mut self, value: Value, nodes: u64) -> Option<Vec<Cell>> {
        let line = if value.is_win() { self.winning_line(nodes) } else { self.losing_line(nodes) };
        // If the proof cannot be followed to its end, the line is empty. Valuing every move would
        // do no better.
        Some(line.unwrap_or_default())
    }
}

impl<'a> ThreatProver<'a> {
    pub fn new(position: &Position, cancel: &'a Cancel) -> Self {
        Self {
            map: ThreatMap::new(position),
            findings: FxHashMap::default(),
            budget: Budget::new(0, cancel),
        }
    }

    /// Returns the shortest win for the mover that can be proven within so many `nodes`.
    pub fn find_win(&mut self, nodes: u64) -> Option<ProvenWin> {
        self.shortest_proof(nodes, Self::prove_win, |win| win.plies)
    }

    /// Returns the most plies that the mover can last, if its loss can be proven within so many
    /// `nodes`.
    fn find_loss(&mut self, nodes: u64) -> Option<u16> {
        self.shortest_proof(nodes, Self::prove_loss, |plies| plies)
    }

    /// Returns the moves to the end of the mover's proven win, in which the winner hurries and the
    /// loser delays. Each step of the proof gets so many `nodes`.
    pub fn winning_line(&mut self, nodes: u64) -> Option<Vec<Cell>> {
        let mut completing_cells = self.map.cells_making(self.map.turn(), Threat::Win).iter();
        if let Some(cell) = completing_cells.next() {
            return Some(vec![cell]);
        }

        let first_move = self.find_win(nodes)?.first_move;
        let mut line = self.after_move(first_move, |prover| prover.losing_line(nodes))?;
        line.insert(0, first_move);
        Some(line)
    }

    /// Returns the moves to the end of the mover's proven loss, starting with the reply that lasts
    /// longest.
    fn losing_line(&mut self, nodes: u64) -> Option<Vec<Cell>> {
        let replies = self.map.by_priority(self.map.situation().forced_moves()?);

        // `max_by_key` keeps the last of equal replies, so the order is reversed to keep the
        // likeliest.
        let longest_reply = replies.into_iter().rev().max_by_key(|&reply| {
            let attackers_win = self.after_move(reply, |prover| prover.find_win(nodes));
            attackers_win.map(|win| win.plies)
        })?;

        let mut line = self.after_move(longest_reply, |prover| prover.winning_line(nodes))?;
        line.insert(0, longest_reply);
        Some(line)
    }

    /// Calls `prove` with more and more depth until it gives a proof, and then spends the rest of
    /// the `nodes` on finding shorter ones. `plies_of` tells the length of a proof.
    fn shortest_proof<Proof: Copy>(
        &mut self,
        nodes: u64,
        prove: impl Fn(&mut Self, Horizon) -> Option<Proof>,
        plies_of: impl Fn(Proof) -> u16,
    ) -> Option<Proof> {
        self.budget.set_nodes_left(nodes);
        let mut shortest = None;
        let mut horizon = Horizon { plies: u16::MAX, ..Horizon::default() };

        while horizon.depth <= MAX_DEPTH && !self.budget.is_spent() {
            if let Some(proof) = prove(self, horizon) {
                shortest = Some(proof);
                // A shorter proof must save a move by each side.
                horizon.plies = plies_of(proof).saturating_sub(2);
            } else if horizon.has_depth_to_spare() {
                break;
            } else {
                horizon.depth += THREE_DEPTH_COST;
            }
        }
        shortest
    }

    /// Looks for a win within the `horizon` for the mover, who is the attacker.
    fn prove_win(&mut self, horizon: Horizon) -> Option<ProvenWin> {
        if horizon.plies == 0 {
            return None;
        }

        match self.map.situation() {
            Situation::Wins { cells, plies } if plies <= horizon.plies => {
                let first_move = cells.iter().next()?;
                Some(ProvenWin { first_move, plies })
            }
            Situation::Wins { .. } | Situation::Lost { .. } => None,
            Situation::MustBlock(cell) => self.prove_move_wins(cell, horizon.after_one_ply()),
            // Any win that the situation does not show takes at least as long as a double threat.
            Situation::MustStopFork { .. } | Situation::Open
                if horizon.plies < DOUBLE_THREAT_WIN_PLIES =>
            {
                None
            }
            // A three is too slow against a fork, unless it blocks the fork too.
            Situation::MustStopFork { blocks, fours } => self.try_threats(horizon, fours, blocks),
            Situation::Open => {
                let fours = self.map.cells_making_fours(self.map.turn());
                self.try_threats(horizon, fours, self.map.free())
            }
        }
    }

    /// Looks for a win that begins with one of the `fours`, or with an open three on one of the
    /// `cells_for_threes`. It remembers what it finds.
    fn try_threats(
        &mut self,
        horizon: Horizon,
        fours: Cells,
        cells_for_threes: Cells,
    ) -> Option<ProvenWin> {
        let mut findings = self.findings_here();
        if let Some(win) = findings.win
            && win.plies <= horizon.plies
        {
            return Some(win);
        }
        if horizon.depth < FOUR_DEPTH_COST || findings.has_failed_within(horizon) {
            return None;
        }

        let mut threats = fours;
        if horizon.depth >= THREE_DEPTH_COST {
            let threes = self.map.cells_making_threes(self.map.turn());
            threats = threats | (threes & cells_for_threes);
        }
        let threats = threats.filter(|cell| self.continues_the_attack(cell, horizon));

        for cell in self.map.by_priority(threats) {
            if self.budget.is_spent() {
                return None;
            }
            let depth_cost = if fours.contains(cell) { FOUR_DEPTH_COST } else { THREE_DEPTH_COST };
            if let Some(win) = self.prove_move_wins(cell, horizon.after_threat(cell, depth_cost)) {
                findings.win = Some(win);
                self.findings.insert(self.map.hash(), findings);
                return Some(win);
            }
        }

        if !self.budget.is_spent() && !threats.is_empty() {
            findings.failed_depth = horizon.depth;
            findings.failed_plies = horizon.plies;
            self.findings.insert(self.map.hash(), findings);
        }
        None
    }

    /// Plays the attacker's move on `cell`, and returns the win if the defender is then proven to
    /// lose.
    fn prove_move_wins(&mut self, cell: Cell, horizon_after: Horizon) -> Option<ProvenWin> {
        let defenders_plies = self.after_move(cell, |prover| prover.prove_loss(horizon_after))?;
        Some(ProvenWin { first_move: cell, plies: defenders_plies + 1 })
    }

    /// Returns the most plies that the mover, who is the defender, can last. Returns `None` unless
    /// every reply is proven to lose within the `horizon`.
    fn prove_loss(&mut self, horizon: Horizon) -> Option<u16> {
        // Any move that is not among the replies loses in `longest` plies.
        let (replies, mut longest) = match self.map.situation() {
            Situation::Wins { .. } | Situation::Open => return None,
            Situation::Lost { plies, .. } => (Cells::NONE, plies),
            Situation::MustBlock(cell) => (Cells::from(cell), LINE_LOSS_PLIES),
            Situation::MustStopFork { blocks, fours } => (blocks | fours, FORK_LOSS_PLIES),
        };
        if longest > horizon.plies {
            return None;
        }

        let horizon_after = horizon.after_one_ply();
        for reply in self.map.by_priority(replies) {
            if self.budget.is_spent() {
                return None;
            }
            let attackers_win = self.after_move(reply, |prover| prover.prove_win(horizon_after))?;
            longest = longest.max(attackers_win.plies + 1);
        }
        Some(longest)
    }

    /// Returns whether a threat on `cell` is worth trying. It is if it opens the attack, if it is a
    /// double threat, or if it is in line with one of the attacker's last two threats.
    fn continues_the_attack(&self, cell: Cell, horizon: Horizon) -> bool {
        let Some(last_threat) = horizon.last_threat else {
            return true;
        };
        let threat = self.map.appraisal(self.map.turn(), cell).threat;
        if matches!(threat, Threat::DoubleThree | Threat::FourThree) {
            return true;
        }

        let is_in_line = |earlier| self.map.rules().share_a_line(earlier, cell);
        is_in_line(last_threat) || horizon.threat_before_last.is_some_and(is_in_line)
    }

    /// Returns what has been found so far about the position that is now on the map.
    fn findings_here(&self) -> AttackFindings {
        self.findings.get(&self.map.hash()).copied().unwrap_or_default()
    }

    /// Plays `cell`, calls `visit`, and takes the move back.
    fn after_move<T>(&mut self, cell: Cell, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.spend_node();
        self.map.play(cell);
        let result = visit(self);
        self.map.take_back();
        result
    }
}

impl Horizon {
    /// Returns the horizon after a move that uses up no depth: a reply, or a forced block.
    const fn after_one_ply(self) -> Self {
        Self { plies: self.plies - 1, ..self }
    }

    const fn after_threat(self, cell: Cell, depth_cost: u8) -> Self {
        Self {
            depth: self.depth - depth_cost,
            plies: self.plies - 1,
            last_threat: Some(cell),
            threat_before_last: self.last_threat,
        }
    }

    /// Returns whether the depth allows more threes than fit in the plies. If so, more depth would
    /// find nothing new.
    fn has_depth_to_spare(self) -> bool {
        let affordable_threes = u16::from(self.depth / THREE_DEPTH_COST);
        // The attacker makes every second ply.
        affordable_threes > self.plies / 2
    }
}

impl AttackFindings {
    /// Returns whether a search that went at least as far as `horizon` has already found no win.
    const fn has_failed_within(self, horizon: Horizon) -> bool {
        self.failed_depth >= horizon.depth && self.failed_plies >= horizon.plies
    }
}
