//! One position as it is worked through, in a puzzle or a lesson.

mod view;

use std::time::Duration;

use crate::coach::{Judgement, Puzzle, Reason};
use crate::engine::Value;
use crate::game::{Cell, IllegalMove};
use crate::tui::input::Action;
use crate::tui::model::Job;
use crate::tui::screens::board_pane::BoardPane;

/// Between the moves that play a wrong answer out.
const PAUSE: Duration = Duration::from_millis(800);

pub struct Exercise {
    pub start: Puzzle,
    /// Both sides' moves since the start.
    pub moves: Vec<Cell>,

    /// What is left to solve, and the reply that led to it.
    pub puzzle: Puzzle,
    pub reply: Option<Cell>,
    pub step: Step,
    pub table: BoardPane,
    /// In a drill: how many moves of a wrong answer's refutation are on the board, and since when.
    played_out: usize,
    since: Duration,
}

pub enum Step {
    Asking { hint: bool },
    Judging(Cell),
    Wrong { cell: Cell, reply: Option<Cell>, left: Value, refutation: Option<Box<Reason>> },
    Solved { cell: Cell, reply: Option<Cell> },
    Revealed,
}

impl Exercise {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            start: puzzle.clone(),
            moves: Vec::new(),

            table: BoardPane::new(puzzle.position.rules()),
            puzzle,
            reply: None,
            step: Step::Asking { hint: false },
            played_out: 0,
            since: Duration::ZERO,
        }
    }

    pub const fn is_over(&self) -> bool {
        matches!(self.step, Step::Solved { .. } | Step::Revealed)
    }

    pub fn act(&mut self, action: Action) -> Result<(), IllegalMove> {
        match (&self.step, action) {
            (Step::Judging(_) | Step::Solved { .. } | Step::Revealed, _) => {}
            (Step::Wrong { .. }, _) if self.deadline().is_some() => {
                self.played_out = self.moves_to_play_out()
            }
            (_, Action::Reveal) if !self.puzzle.is_drill => self.reveal(),
            (_, Action::Tips | Action::Reveal) => self.step = Step::Asking { hint: true },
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
        Some(Job::Judge { puzzle: self.puzzle.clone(), cell })
    }

    pub fn judged(&mut self, judgement: Judgement, now: Duration) {
        let Step::Judging(cell) = self.step else { return };
        (self.played_out, self.since) = (0, now);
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

    /// Whether it has been solved, once it is solved or missed.
    pub const fn verdict(&self) -> Option<bool> {
        match self.step {
            Step::Asking { .. } | Step::Judging(_) => None,
            Step::Solved { .. } => Some(true),
            Step::Wrong { .. } | Step::Revealed => Some(false),
        }
    }

    fn moves_to_play_out(&self) -> usize {
        match &self.step {
            Step::Wrong { refutation: Some(reason), .. } if self.puzzle.is_drill => {
                reason.line.len()
            }
            _ => 0,
        }
    }

    /// While a wrong answer is being played out: when its next move is due.
    pub fn deadline(&self) -> Option<Duration> {
        (self.played_out < self.moves_to_play_out()).then_some(self.since + PAUSE)
    }

    pub const fn play_out_a_move(&mut self, now: Duration) {
        (self.played_out, self.since) = (self.played_out + 1, now);
    }
}
