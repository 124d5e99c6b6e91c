//! The oracle says what is certain about a position. It asks the solver if the position is small
//! enough, and otherwise the engine's prover.
//!
//! These words are used here:
//!
//! - A *value* is a proven result: a win, a draw or a loss.
//! - The *solver* finds exact values, but only where few cells are free.
//! - A *prover* looks for forced wins where the solver cannot. What it finds is certain, but it
//!   often finds nothing.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.
//! - A *ply* is one move by one side.

use super::solver::Solver;
use super::{Budget, Cancel, Prover, Value, engine_for};
use crate::game::{Cell, Cells, Position};

/// This is the prover's budget of nodes for one position that matters.
pub const DEEP_PROOF_NODES: u64 = 60_000;

/// This is the prover's budget of nodes for each of many positions.
pub const SHORT_PROOF_NODES: u64 = 2_000;

/// The prover gets this smaller budget to confirm that a move keeps a value which is proven
/// already.
const NODES_TO_CONFIRM_A_MOVE: u64 = SHORT_PROOF_NODES / 2;

/// The prover gets this larger budget for each move that might win, since a missed win matters
/// most.
const NODES_FOR_EACH_WINNING_MOVE: u64 = 2 * SHORT_PROOF_NODES;

/// On boards where the solver may not finish, it usually gets this many nodes: about a second.
const QUICK_SOLVER_NODES: u64 = 2_000_000;

/// A patient oracle gives the solver this many nodes instead: about ten seconds.
const PATIENT_SOLVER_NODES: u64 = 30_000_000;

/// An oracle answers questions about one unfinished position, and gives only what is proven.
///
/// The solver answers for as long as its budget lasts. If the position is too large for it, or once
/// it runs out, the prover answers instead. The `nodes` of a question are the prover's budget, and
/// the solver ignores them.
pub struct Oracle<'a> {
    position: Position,
    cancel: &'a Cancel,
    /// The solver is present until it fails to answer.
    solver: Option<Box<Solver<'a>>>,
    /// The prover is made when it is first needed.
    prover: Option<Box<dyn Prover + 'a>>,
}

impl<'a> Oracle<'a> {
    pub fn new(position: &Position, cancel: &'a Cancel) -> Self {
        Self::with_solver_limits(position, QUICK_SOLVER_NODES, Solver::ANY_TABLE_SIZE, cancel)
    }

    /// Returns an oracle whose solver's table takes no more than `max_table_bytes`.
    pub(super) fn with_memory_limit(
        position: &Position,
        max_table_bytes: usize,
        cancel: &'a Cancel,
    ) -> Self {
        Self::with_solver_limits(position, QUICK_SOLVER_NODES, max_table_bytes, cancel)
    }

    /// Returns an oracle whose solver tries for longer, for someone who is waiting for the value of
    /// every move.
    pub fn patient(position: &Position, cancel: &'a Cancel) -> Self {
        Self::with_solver_limits(position, PATIENT_SOLVER_NODES, Solver::ANY_TABLE_SIZE, cancel)
    }

    /// Returns an oracle whose solver is limited to `solver_nodes` on boards where it may not
    /// finish.
    fn with_solver_limits(
        position: &Position,
        solver_nodes: u64,
        max_table_bytes: usize,
        cancel: &'a Cancel,
    ) -> Self {
        let rules = position.rules();
        // The solver needs no limit where it always finishes. Nor does it on a board that is too
        // large for it, where it takes only positions with few free cells.
        let may_not_finish =
            Solver::accepts_every_position(rules) && !Solver::always_finishes(rules);
        let budget = if may_not_finish {
            Budget::new(solver_nodes, cancel)
        } else {
            Budget::unlimited(cancel)
        };

        let solver = Solver::new(position, budget, max_table_bytes).map(Box::new);
        Self { position: *position, cancel, solver, prover: None }
    }

    /// Returns whether the solver has given every answer so far. If so, no value was unknown and
    /// every count of plies was the true one.
    pub const fn is_exact(&self) -> bool {
        self.solver.is_some()
    }

    /// Returns what the position is worth to the side to move.
    pub fn value(&mut self, nodes: u64) -> Value {
        if let Some(solver) = &mut self.solver {
            let value = solver.value();
            if value != Value::Unknown {
                return value;
            }
        }
        self.switch_to_prover().value(nodes)
    }

    /// Returns what playing `cell` is worth to the side to move.
    pub fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value {
        if let Some(solver) = &mut self.solver {
            let value = solver.value_of_move(cell);
            if value != Value::Unknown {
                return value;
            }
        }
        self.switch_to_prover().value_of_move(cell, nodes)
    }

    /// Returns the moves of the best value if the solver can find them, and otherwise no cells.
    pub(super) fn solved_moves(&mut self) -> Cells {
        if let Some(solver) = &mut self.solver
            && let Some(best_moves) = solver.best_moves()
        {
            return best_moves;
        }
        self.solver = None;
        Cells::NONE
    }

    /// Returns whether playing `cell` is proven to keep `value`, the win or the draw that the
    /// position is worth.
    pub fn move_keeps_value(&mut self, cell: Cell, value: Value) -> bool {
        if !self.is_exact() {
            let provable_moves = self.switch_to_prover().provable_moves();
            if !provable_moves.contains(cell) {
                return false;
            }
        }
        self.value_of_move(cell, NODES_TO_CONFIRM_A_MOVE).has_same_result(value)
    }

    /// Returns every move that is proven to win, with its value. `analyze`, `expert` and the
    /// puzzles all ask this first, so they agree on the fastest win.
    pub fn winning_moves(&mut self) -> Vec<(Cell, Value)> {
        let mut candidates = self.position.legal_moves();
        if !self.is_exact() {
            candidates = candidates & self.switch_to_prover().possibly_winning_moves();
        }

        let mut wins = Vec::new();
        for cell in candidates {
            let value = self.value_of_move(cell, NODES_FOR_EACH_WINNING_MOVE);
            if value.is_win() {
                wins.push((cell, value));
            }
        }
        wins
    }

    /// Returns the moves to the end of the game, in which the winner hurries and the loser delays.
    /// The line is empty unless a win for one side is proven.
    pub fn forced_line(mut self, nodes: u64) -> Vec<Cell> {
        let value = self.value(nodes);
        let has_winner = value.is_win() || value.is_loss();
        if !has_winner {
            return Vec::new();
        }

        if !self.is_exact()
            && let Some(line) = self.switch_to_prover().forced_line(value, nodes)
        {
            return line;
        }

        let Some(first_move) = self.most_natural_move_worth(value, nodes) else {
            return Vec::new();
        };
        // The next position gets an oracle of its own, so the tables of this one can be freed.
        self.solver = None;
        self.prover = None;
        forced_line_starting_with(&self.position, first_move, self.cancel)
    }

    /// Returns a move that is worth exactly `value`. A block comes first, because it is the defence
    /// that a reader expects to see even where it changes nothing. Then central cells come first.
    fn most_natural_move_worth(&mut self, value: Value, nodes: u64) -> Option<Cell> {
        let rules = self.position.rules();
        let blocks = self.position.completing_cells(self.position.turn().other());

        let mut moves: Vec<Cell> = self.position.legal_moves().iter().collect();
        moves.sort_by_key(|&cell| {
            (!blocks.contains(cell), rules.distance_from_centre_squared(cell))
        });
        moves.into_iter().find(|&cell| self.value_of_move(cell, nodes) == value)
    }

    /// Gives up on the solver, if there is one, and returns the prover that answers from now on.
    fn switch_to_prover(&mut self) -> &mut dyn Prover {
        self.solver = None;
        let make_prover = || engine_for(self.position.rules()).prover(&self.position, self.cancel);
        self.prover.get_or_insert_with(make_prover).as_mut()
    }
}

/// Returns `first_move`, whose result must be proven, and then the forced line that follows it.
pub fn forced_line_starting_with(
    position: &Position,
    first_move: Cell,
    cancel: &Cancel,
) -> Vec<Cell> {
    let mut line = vec![first_move];
    let next = position.after(first_move);
    if next.outcome().is_none() {
        line.extend(Oracle::new(&next, cancel).forced_line(DEEP_PROOF_NODES));
    }
    line
}

/// Returns whether an oracle's answer about `position` takes no time that a person would notice.
pub fn is_quick_to_prove(position: &Position) -> bool {
    if position.free_count() <= Solver::FREE_CELLS_UNDER_ANY_RULES {
        return true;
    }

    let rules = position.rules();
    // With three in a row a win comes within a few moves, so the solver is quick on any board.
    let is_slow_to_solve = Solver::accepts_every_position(rules) && rules.line_length() > 3;
    !is_slow_to_solve && !rules.is_misere()
}
