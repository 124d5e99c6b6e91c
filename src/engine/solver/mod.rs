//! The solver finds exact values, plies included, for positions with few free cells.
//!
//! It asks one yes-or-no question, over and over: can this side, the *attacker*, force a win within
//! so many plies? The fewest plies for which the answer is yes give the value. It saves work by
//! stopping where the attacker's lines can all be blocked (`potential`), by skipping moves that are
//! no better than another, and by remembering its answers (`table`) for all mirror images at once
//! (`symmetry`).
//!
//! These words are used here:
//!
//! - A *ply* is one move by one side.
//! - The *mover* is the side whose turn it is.
//! - The *root* is the position that the solver was asked about.
//! - A *node* is a position that a search visits.
//! - A *slot* is a cell that is free at the root. The slots are numbered from 0, so that a set of
//!   them fits in one word.
//! - An *open line* is one that a side could still complete, because the other side has no mark in
//!   it.
//! - In *misère*, the side that completes a line loses.
//! - A *mirror image* of a position is the same position rotated or reflected.

mod lines;
#[cfg(test)]
pub mod negamax;
mod potential;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod whole_tree;

pub use whole_tree::WholeTree;

use std::ops::Range;

use super::{Budget, Value};
use crate::game::{BySide, Cell, Cells, Mark, Position, Rules};
use lines::{MAX_SLOTS, OpenLine, Slots, completing_slots, slot_of, slots_of};
use potential::Potential;
use symmetry::MirrorImages;
use table::SolverTable;

/// On boards of up to this many cells the solver always finishes within seconds, outside misère. On
/// a few more cells it may not.
const CELLS_ALWAYS_SOLVED: usize = 25;

/// A solver answers questions about one unfinished position, its root. Once its budget is spent,
/// every value is unknown.
pub struct Solver<'a> {
    position: Position,
    root: SolverNode,
    /// This stack holds the open lines of each node from the root to the one being searched. A node
    /// pushes its own lines above its parent's.
    line_stack: Vec<OpenLine>,
    /// For each slot, this holds the mirror images of a single mark there.
    slot_images: Vec<MirrorImages>,
    table: SolverTable,
    budget: Budget<'a>,
}

/// A solver node is a position as the solver sees it.
#[derive(Clone)]
struct SolverNode {
    turn: Mark,
    free: Slots,
    images: MirrorImages,
    /// These ranges say where each side's open lines lie in [`Solver::line_stack`].
    open_lines: BySide<Range<usize>>,
}

/// This is what follows from the lines that lack only one mark.
enum ImmediateThreats {
    /// The threats decide the game in favour of this side.
    Decided { winner: Mark },
    /// The game goes on, and any move but these loses at once.
    Undecided { playable_moves: Slots },
}

impl<'a> Solver<'a> {
    /// The solver takes a position with this many free cells on any board, and in misère. It takes
    /// no more there, because a large board has far more lines through each cell, and misère allows
    /// far less pruning.
    pub const FREE_CELLS_UNDER_ANY_RULES: usize = 16;

    /// Passing this as `max_table_bytes` lets the table be as large as the solver likes.
    pub const ANY_TABLE_SIZE: usize = usize::MAX;

    /// Returns whether the solver solves every position under `rules` within seconds.
    pub const fn always_finishes(rules: Rules) -> bool {
        Self::accepts_every_position(rules) && rules.cell_count() <= CELLS_ALWAYS_SOLVED
    }

    /// Returns whether even the empty board is small enough for the solver to start on.
    pub const fn accepts_every_position(rules: Rules) -> bool {
        let max_cells =
            if rules.is_misere() { Self::FREE_CELLS_UNDER_ANY_RULES } else { MAX_SLOTS };
        rules.cell_count() <= max_cells
    }

    /// Returns a solver for an unfinished position, or `None` if the position is too large or the
    /// game is ultimate.
    pub fn new(position: &Position, budget: Budget<'a>, max_table_bytes: usize) -> Option<Self> {
        let rules = position.rules();
        // All of the solver's pruning assumes that any free cell can be played.
        if rules.is_ultimate() {
            return None;
        }
        let has_few_free_cells = position.free_count() <= Self::FREE_CELLS_UNDER_ANY_RULES;
        if !has_few_free_cells && !Self::accepts_every_position(rules) {
            return None;
        }

        let free = position.free();
        let mut line_stack = Vec::new();
        let open_lines = BySide::from_fn(|side| push_root_lines(&mut line_stack, position, side));
        let root = SolverNode {
            turn: position.turn(),
            free: slots_of(free, free),
            images: MirrorImages::EMPTY,
            open_lines,
        };

        Some(Self {
            position: *position,
            root,
            line_stack,
            slot_images: MirrorImages::of_each_slot(position),
            table: SolverTable::new(position.free_count() as u32, max_table_bytes),
            budget,
        })
    }

    /// Returns what the root is worth to the side to move.
    pub fn value(&mut self) -> Value {
        let root = self.root.clone();
        self.value_of_node(&root)
    }

    /// Returns what playing `cell` at the root is worth to the side to move.
    pub fn value_of_move(&mut self, cell: Cell) -> Value {
        let next = self.position.after(cell);
        let value_for_opponent = match next.outcome() {
            Some(outcome) => Value::of_outcome(outcome, next.turn()),
            None => self.visit_child_of_root(cell, Self::value_of_node),
        };
        value_for_opponent.for_last_move()
    }

    /// Returns the moves of the best value, or `None` if the budget ran out.
    pub fn best_moves(&mut self) -> Option<Cells> {
        let best_value = self.value();
        let legal_moves = self.position.legal_moves();
        let best_moves = legal_moves.filter(|cell| self.is_best_move(cell, best_value));

        if self.budget.is_spent() { None } else { Some(best_moves) }
    }

    /// Returns whether playing `cell` achieves `best_value`, which is the root's value. That takes
    /// one question, and so far less work than finding the move's value.
    fn is_best_move(&mut self, cell: Cell, best_value: Value) -> bool {
        let ends_the_game = self.position.after(cell).outcome().is_some();
        if ends_the_game {
            return self.value_of_move(cell) == best_value;
        }

        let mover = self.root.turn;
        let opponent = mover.other();
        self.visit_child_of_root(cell, |solver, child| match best_value {
            Value::Win(plies) => {
                let plies_after_the_move = u32::from(plies) - 1;
                solver.can_force_win(child, mover, plies_after_the_move)
            }
            Value::Loss(plies) => {
                // The move itself is one ply, and the opponent must need all the rest.
                let too_few_plies = u32::from(plies).saturating_sub(2);
                !solver.can_force_win(child, opponent, too_few_plies)
            }
            Value::Draw | Value::Unknown => {
                !solver.can_force_win(child, opponent, child.free_count())
            }
        })
    }

    fn value_of_node(&mut self, node: &SolverNode) -> Value {
        let mover = node.turn;
        let opponent = mover.other();

        let value = if self.can_force_win(node, mover, node.free_count()) {
            Value::Win(self.fewest_plies_to_win(node, mover))
        } else if self.can_force_win(node, opponent, node.free_count()) {
            Value::Loss(self.fewest_plies_to_win(node, opponent))
        } else {
            Value::Draw
        };
        if self.budget.is_spent() { Value::Unknown } else { value }
    }

    /// Returns the length of the fastest win for `winner`, who is known to be able to force one.
    fn fewest_plies_to_win(&mut self, node: &SolverNode, winner: Mark) -> u16 {
        let max_plies = node.free_count();
        for plies in 1..max_plies {
            if self.can_force_win(node, winner, plies) {
                return plies as u16;
            }
        }
        max_plies as u16
    }

    /// Returns whether `attacker` wins within `plies`, whatever the other side does. Once the
    /// budget is spent, the answer means nothing.
    fn can_force_win(&mut self, node: &SolverNode, attacker: Mark, plies: u32) -> bool {
        let rules = self.position.rules();
        let is_attackers_turn = node.turn == attacker;
        // The builder is the side whose line would end the game in the attacker's favour.
        let builder = if rules.is_misere() { attacker.other() } else { attacker };

        self.budget.spend_node();
        if node.marks_within(plies, builder) == 0 || self.budget.is_spent() {
            return false;
        }

        let moves = match self.immediate_threats(node) {
            ImmediateThreats::Decided { winner } => return winner == attacker,
            ImmediateThreats::Undecided { playable_moves } => playable_moves,
        };

        let builders_potential = self.potential(node, builder, plies);
        if builders_potential.is_zero() {
            return false;
        }
        let is_defenders_turn = !is_attackers_turn;
        if !rules.is_misere() && builders_potential.can_be_blocked(is_defenders_turn) {
            return false;
        }

        let key = node.table_key(attacker);
        let mut bounds = self.table.get(key);
        if let Some(wins) = bounds.wins_within(plies) {
            return wins;
        }

        let other_potential = self.potential(node, builder.other(), plies);
        let mut ordered_moves = builders_potential.order_moves(&other_potential, moves, rules);
        let attacker_wins_after = |slot| {
            self.visit_child(node, slot, |solver, child| {
                solver.can_force_win(child, attacker, plies - 1)
            })
        };
        let wins = if is_attackers_turn {
            ordered_moves.any(attacker_wins_after)
        } else {
            ordered_moves.all(attacker_wins_after)
        };

        bounds.record(plies, wins);
        self.table.put(key, bounds);
        wins
    }

    /// Looks at the lines that lack only one mark, which may decide the game or force the next
    /// move.
    #[inline]
    fn immediate_threats(&self, node: &SolverNode) -> ImmediateThreats {
        let mover = node.turn;
        let opponent = mover.other();
        let movers_threats = completing_slots(self.open_lines(node, mover));

        if self.position.rules().is_misere() {
            let safe_moves = node.free & !movers_threats;
            if safe_moves == 0 {
                return ImmediateThreats::Decided { winner: opponent };
            }
            return ImmediateThreats::Undecided { playable_moves: safe_moves };
        }

        if movers_threats != 0 {
            return ImmediateThreats::Decided { winner: mover };
        }

        let opponents_threats = completing_slots(self.open_lines(node, opponent));
        let is_single_threat = opponents_threats.is_power_of_two();
        if opponents_threats == 0 {
            ImmediateThreats::Undecided { playable_moves: node.free }
        } else if is_single_threat {
            ImmediateThreats::Undecided { playable_moves: opponents_threats }
        } else {
            ImmediateThreats::Decided { winner: opponent }
        }
    }

    #[inline]
    fn open_lines(&self, node: &SolverNode, side: Mark) -> &[OpenLine] {
        &self.line_stack[node.open_lines[side].clone()]
    }

    /// Returns the potential of the lines that `side` could complete within `plies`.
    #[inline]
    fn potential(&self, node: &SolverNode, side: Mark, plies: u32) -> Potential<'_> {
        Potential::new(self.open_lines(node, side), node.marks_within(plies, side))
    }

    /// Calls `visit` on the node that follows from playing `cell` at the root. The move must not
    /// end the game.
    fn visit_child_of_root<T>(
        &mut self,
        cell: Cell,
        visit: impl FnOnce(&mut Self, &SolverNode) -> T,
    ) -> T {
        let root = self.root.clone();
        let slot = slot_of(cell, self.position.free());
        self.visit_child(&root, slot, visit)
    }

    /// Calls `visit` on the node that follows from playing `slot`, and then takes that node's lines
    /// off the stack again. The move must not complete a line.
    fn visit_child<T>(
        &mut self,
        node: &SolverNode,
        slot: usize,
        visit: impl FnOnce(&mut Self, &SolverNode) -> T,
    ) -> T {
        let stack_height = self.line_stack.len();
        let played: Slots = 1 << slot;

        let open_lines = BySide::from_fn(|side| self.push_lines_after_move(node, played, side));
        let child = SolverNode {
            turn: node.turn.other(),
            free: node.free ^ played,
            images: node.images.with_mark(node.turn, &self.slot_images[slot]),
            open_lines,
        };
        let result = visit(self, &child);

        self.line_stack.truncate(stack_height);
        result
    }

    /// Pushes the lines of `side` that are still open after the mover marks the one slot in
    /// `played`. Returns where they lie in the stack.
    #[inline]
    fn push_lines_after_move(
        &mut self,
        node: &SolverNode,
        played: Slots,
        side: Mark,
    ) -> Range<usize> {
        let is_own_mark = side == node.turn;
        let start = self.line_stack.len();

        for index in node.open_lines[side].clone() {
            let line = self.line_stack[index];
            let is_spoiled = is_own_mark && line.spoilers & played != 0;
            if is_spoiled {
                continue;
            }

            // A line in which the other side has just played is blocked, and is left out.
            let is_untouched = line.missing & played == 0;
            if is_untouched {
                self.line_stack.push(line);
            } else if is_own_mark {
                self.line_stack.push(line.after_own_mark(played));
            }
        }
        start..self.line_stack.len()
    }
}

impl SolverNode {
    const fn free_count(&self) -> u32 {
        self.free.count_ones()
    }

    /// Returns how many marks `side` places in the next `plies`.
    fn marks_within(&self, plies: u32, side: Mark) -> u32 {
        let extra_for_moving_first = if side == self.turn { 1 } else { 0 };
        (plies + extra_for_moving_first) / 2
    }

    /// Returns the key under which the table keeps how soon `attacker` wins from this node.
    fn table_key(&self, attacker: Mark) -> u64 {
        // Mirror images share the least of their images. The lowest bit says who attacks.
        (self.images.least() << 1) | attacker as u64
    }
}

/// Pushes the open lines that `side` has at the root, and returns where they lie in the stack.
fn push_root_lines(line_stack: &mut Vec<OpenLine>, root: &Position, side: Mark) -> Range<usize> {
    let free = root.free();
    let start = line_stack.len();
    for line in root.open_lines(side) {
        let missing = slots_of(line.cells, free);
        let spoilers = slots_of(line.spoilers, free);
        line_stack.push(OpenLine::new(missing, spoilers));
    }
    start..line_stack.len()
}
