//! One puzzle as it is worked through.

use crate::coach::{Attempt, Judgement, Puzzle, Reason, Source};
use crate::engine::Value;
use crate::game::{Cell, IllegalMove};
use crate::tui::input::Action;
use crate::tui::model::Job;
use crate::tui::screens::table::Table;

pub struct Exercise {
    pub start: Puzzle,
    /// Both sides' moves since the start.
    pub moves: Vec<Cell>,
    pub source: Source,
    /// What is left to solve, and the reply that led to it.
    pub puzzle: Puzzle,
    pub reply: Option<Cell>,
    pub step: Step,
    pub table: Table,
    /// A puzzle counts once: at its first wrong move, its answer or its solution.
    is_counted: bool,
}

pub enum Step {
    Asking { hint: bool },
    Judging(Cell),
    Wrong { cell: Cell, reply: Option<Cell>, left: Value, refutation: Option<Box<Reason>> },
    Solved { cell: Cell, reply: Option<Cell> },
    Revealed,
}

impl Exercise {
    pub fn new(puzzle: Puzzle, source: Source) -> Self {
        Self {
            start: puzzle.clone(),
            moves: Vec::new(),
            source,
            table: Table::new(puzzle.position.rules()),
            puzzle,
            reply: None,
            step: Step::Asking { hint: false },
            is_counted: false,
        }
    }

    pub const fn is_over(&self) -> bool {
        matches!(self.step, Step::Solved { .. } | Step::Revealed)
    }

    pub fn act(&mut self, action: Action) -> Result<(), IllegalMove> {
        match (&self.step, action) {
            (Step::Judging(_) | Step::Solved { .. } | Step::Revealed, _) => {}
            (_, Action::Reveal) => self.reveal(),
            (_, Action::Tips) => self.step = Step::Asking { hint: true },
            (Step::Wrong { .. }, Action::Confirm | Action::Undo | Action::Move(_)) => {
                self.step = Step::Asking { hint: false };
            }
            _ => {
                if let Some(cell) = self.table.choose(action, &self.puzzle.position) {
                    self.puzzle.position.check(cell)?;
                    self.step = Step::Judging(cell);
                }
            }
        }
        Ok(())
    }

    pub fn reveal(&mut self) {
        self.step = Step::Revealed;
    }

    pub fn job(&self) -> Option<Job> {
        let Step::Judging(cell) = self.step else { return None };
        Some(Job::Judge(self.puzzle.clone(), cell))
    }

    pub fn judged(&mut self, judgement: Judgement) {
        let Step::Judging(cell) = self.step else { return };
        self.step = match judgement {
            Judgement::Right { reply, rest } => {
                self.moves.extend([cell, reply]);
                (self.puzzle, self.reply) = (rest, Some(reply));
                Step::Asking { hint: false }
            }
            Judgement::Solved { reply } => {
                self.moves.extend([cell].into_iter().chain(reply));
                Step::Solved { cell, reply }
            }
            Judgement::Wrong { reply, left, refutation } => {
                Step::Wrong { cell, reply, left, refutation: refutation.map(Box::new) }
            }
        };
    }

    /// The attempt, the first time that it is decided.
    pub fn take_attempt(&mut self) -> Option<Attempt> {
        let solved = match self.step {
            Step::Asking { .. } | Step::Judging(_) => return None,
            Step::Solved { .. } => true,
            Step::Wrong { .. } | Step::Revealed => false,
        };
        let is_first = !std::mem::replace(&mut self.is_counted, true);
        is_first.then_some(Attempt { position: self.start.position, solved })
    }
}
