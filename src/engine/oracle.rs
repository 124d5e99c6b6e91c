//! What is certain about a position: from the solver where it is small enough, and otherwise from
//! the engine's prover.

use super::solver::Solver;
use super::{Budget, Cancel, Prover, Value, engine_for};
use crate::game::{Cell, Cells, Position};

/// The prover's budgets: for a position that matters, and for each of many.
pub const DEEP_PROOF: u64 = 60_000;
pub const SHORT_PROOF: u64 = 2_000;

/// The solver's, on the boards where it may not finish: about a second, and about ten.
const QUICK_SOLVE: u64 = 2_000_000;
const PATIENT_SOLVE: u64 = 30_000_000;

/// For an unfinished position.
pub struct Oracle<'a> {
    position: Position,
    method: Method<'a>,
    cancel: &'a Cancel,
}

enum Method<'a> {
    Solver(Box<Solver<'a>>),
    Prover(Box<dyn Prover + 'a>),
}

impl<'a> Oracle<'a> {
    pub fn new(position: &Position, cancel: &'a Cancel) -> Self {
        Self::with_budget(position, QUICK_SOLVE, usize::MAX, cancel)
    }

    pub(super) fn within(position: &Position, bytes: usize, cancel: &'a Cancel) -> Self {
        Self::with_budget(position, QUICK_SOLVE, bytes, cancel)
    }

    /// For someone who is waiting for the value of every move.
    pub fn patient(position: &Position, cancel: &'a Cancel) -> Self {
        Self::with_budget(position, PATIENT_SOLVE, usize::MAX, cancel)
    }

    fn with_budget(position: &Position, nodes: u64, bytes: usize, cancel: &'a Cancel) -> Self {
        let rules = position.rules();
        let may_not_finish = Solver::may_try(rules) && !Solver::always_finishes(rules);
        let mut budget = Budget::new(if may_not_finish { nodes } else { u64::MAX }, cancel);
        budget.bytes = bytes;
        let method = match Solver::new(position, budget) {
            Some(solver) => Method::Solver(solver.into()),
            None => Method::Prover(engine_for(rules).prover(position, cancel)),
        };
        Self { position: *position, method, cancel }
    }

    /// Whether every value so far was known, and every count of plies the true one.
    pub const fn is_exact(&self) -> bool {
        matches!(self.method, Method::Solver(_))
    }

    /// Asks the solver. If there is none, or it runs out of budget, the prover answers from then on.
    fn ask<T>(
        &mut self,
        solve: impl FnOnce(&mut Solver) -> Option<T>,
        prove: impl FnOnce(&mut dyn Prover) -> T,
    ) -> T {
        let mut prover = match &mut self.method {
            Method::Prover(prover) => return prove(&mut **prover),
            Method::Solver(solver) => match solve(solver) {
                Some(answer) => return answer,
                None => engine_for(self.position.rules()).prover(&self.position, self.cancel),
            },
        };
        let answer = prove(&mut *prover);
        self.method = Method::Prover(prover);
        answer
    }

    /// The moves of the best value if the solver knows them, and otherwise none.
    pub(super) fn solved_moves(&mut self) -> Cells {
        self.ask(|solver| solver.best_moves(), |_| Cells::NONE)
    }

    pub fn value(&mut self, nodes: u64) -> Value {
        self.ask(|solver| solver.value().known(), |prover| prover.value(nodes))
    }

    pub fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value {
        let solve = |solver: &mut Solver| solver.value_of_move(cell).known();
        self.ask(solve, |prover| prover.value_of_move(cell, nodes))
    }

    /// Whether a move is proven to keep the win or the draw that the position is worth.
    pub fn keeps(&mut self, cell: Cell, value: Value) -> bool {
        self.ask(|_| Some(true), |prover| prover.candidates().contains(cell))
            && self.value_of_move(cell, SHORT_PROOF / 2).same_result(value)
    }

    /// Every move that is proven to win, with its value. `analyze`, `expert` and the puzzles all
    /// ask this first, so they agree on the fastest win.
    pub fn wins(&mut self) -> Vec<(Cell, Value)> {
        let candidates = self.ask(|_| Some(Cells::ALL), |prover| prover.winning_candidates());
        let moves = candidates & self.position.legal_moves();
        let valued = moves.iter().map(|cell| (cell, self.value_of_move(cell, 2 * SHORT_PROOF)));
        valued.filter(|(_, value)| value.is_win()).collect()
    }

    /// The moves to the end of the game, if a win for either side is proven. The winner hurries and
    /// the loser delays.
    pub fn forced_line(mut self, nodes: u64) -> Vec<Cell> {
        let value = self.value(nodes);
        if value.plies().is_none() {
            return Vec::new();
        }
        if let Some(line) = self.ask(|_| Some(None), |prover| prover.forced_line(value, nodes)) {
            return line;
        }
        // A block is the defence that a reader expects to see, even where it changes nothing.
        let blocks = self.position.completing(self.position.turn().other());
        let mut moves = Vec::from_iter(self.position.legal_moves().iter());
        moves.sort_by_key(|&cell| (!blocks.contains(cell), self.position.rules().off_centre(cell)));
        let best = moves.into_iter().find(|&cell| self.value_of_move(cell, nodes) == value);
        // The next move gets a solver of its own, so this one's table can go.
        drop(self.method);
        best.map_or(Vec::new(), |cell| line_from(&self.position, cell, self.cancel))
    }
}

/// A move whose result is proven, and the forced line that follows it.
pub fn line_from(position: &Position, first: Cell, cancel: &Cancel) -> Vec<Cell> {
    let next = position.after(first);
    let rest = next.outcome().is_none().then(|| Oracle::new(&next, cancel).forced_line(DEEP_PROOF));
    [first].into_iter().chain(rest.into_iter().flatten()).collect()
}

/// Whether a proof takes no time that a person would notice.
pub fn is_quick_to_prove(position: &Position) -> bool {
    let rules = position.rules();
    position.free_count() <= 16 || !(Solver::may_try(rules) && rules.win() > 3 || rules.misere())
}
