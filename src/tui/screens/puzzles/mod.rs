//! The puzzle screen. It sets one puzzle after another, and records how each first try went.

mod view;

use std::time::Duration;

use ratatui::layout::Rect;

use super::exercise::{Exercise, Help};
use super::{Screen, Transition};
use crate::coach::{Attempt, Puzzle, PuzzleCourse, PuzzleSource};
use crate::game::{Mark, Position, Rules};
use crate::history::Progress;
use crate::play::Setup;
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Debounce, Hint, keymap};
use crate::tui::model::{Answer, Job, Session};

pub struct PuzzleScreen {
    rules: Rules,
    seed: u64,
    /// The course knows which puzzles the person has tried, and picks the next. The worker reads it
    /// from the history when the screen opens.
    course: Option<PuzzleCourse>,
    state: PuzzleState,
}

enum PuzzleState {
    /// The worker is reading the course, or looking for the next puzzle.
    Finding,
    Solving(Box<CurrentPuzzle>),
    /// The worker has found no new puzzle on this board.
    NoneLeft,
}

/// The puzzle that is on the board.
struct CurrentPuzzle {
    exercise: Exercise,
    source: PuzzleSource,
    /// Whether the first try has been recorded. A puzzle counts once: at its first wrong move, when its
    /// answer is shown, or when it is solved.
    is_recorded: bool,
    /// Whether a second hint has marked the right cell. That counts as seeing the answer.
    was_shown_the_cell: bool,
}

impl PuzzleScreen {
    pub const fn new(setup: &Setup) -> Self {
        Self { rules: setup.rules, seed: setup.seed, course: None, state: PuzzleState::Finding }
    }

    fn exercise(&self) -> Option<&Exercise> {
        match &self.state {
            PuzzleState::Solving(current) => Some(&current.exercise),
            PuzzleState::Finding | PuzzleState::NoneLeft => None,
        }
    }

    /// Returns the position that is shown while there is no puzzle.
    fn empty_board(&self) -> Position {
        Position::new(self.rules, Mark::X)
    }

    fn start_puzzle(&mut self, puzzle: Puzzle, source: PuzzleSource) {
        let current = CurrentPuzzle {
            exercise: Exercise::new(puzzle),
            source,
            is_recorded: false,
            was_shown_the_cell: false,
        };
        self.state = PuzzleState::Solving(Box::new(current));
    }

    /// Saves the first try at the current puzzle, if it has just been decided.
    fn record_first_try(&mut self, session: &mut Session) {
        let PuzzleState::Solving(current) = &mut self.state else { return };
        let Some(course) = &mut self.course else { return };
        let exercise = &current.exercise;
        let is_decided = exercise.is_over() || exercise.is_wrong();
        if !is_decided || current.is_recorded {
            return;
        }

        let solved = exercise.is_solved() && !current.was_shown_the_cell;
        let attempt = Attempt { position: exercise.original.position, solved };
        course.record(attempt);
        session.save_progress(Progress::Attempted(attempt));
        current.is_recorded = true;
    }
}

impl Screen for PuzzleScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        if action == Action::Back {
            return Transition::Close;
        }
        let PuzzleState::Solving(current) = &mut self.state else { return Transition::Stay };
        let exercise = &mut current.exercise;

        match action {
            Action::Confirm | Action::Yes if exercise.is_over() => {
                session.debounce = Debounce::answered(action, session.now);
                self.state = PuzzleState::Finding;
            }
            // No skips the puzzle, which counts as giving up.
            Action::No => {
                exercise.reveal();
                self.record_first_try(session);
                self.state = PuzzleState::Finding;
            }
            _ => {
                exercise.update(action, session);
                current.was_shown_the_cell |= exercise.help == Help::RightCells;
                self.record_first_try(session);
            }
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let heading = self.heading(session);
        match &self.state {
            PuzzleState::Finding => self.draw_finding(heading, surface, area),
            PuzzleState::Solving(current) => self.draw_puzzle(current, heading, surface, area),
            PuzzleState::NoneLeft => self.draw_none_left(heading, surface, area),
        }
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        let mut hints = match self.exercise() {
            None => Vec::new(),
            Some(exercise) if exercise.is_over() => vec![(keymap::ENTER, "next")],
            Some(exercise) if exercise.is_wrong() => {
                vec![(keymap::ENTER, "try again"), (keymap::REVEAL, "answer"), (keymap::NO, "skip")]
            }
            Some(_) => vec![
                (keymap::ENTER, "place"),
                (keymap::TIPS, "hint"),
                (keymap::REVEAL, "answer"),
                (keymap::NO, "skip"),
            ],
        };
        hints.push((keymap::BACK, "menu"));
        hints
    }

    fn context(&self, _: &Session) -> Context {
        match self.exercise() {
            Some(exercise) if !exercise.is_over() => Context::Puzzle,
            _ => Context::Solved,
        }
    }

    fn board(&self, _: &Session) -> Option<Position> {
        match self.exercise() {
            Some(exercise) => Some(exercise.remaining_puzzle.position),
            None => Some(self.empty_board()),
        }
    }

    fn job(&self, session: &Session) -> Option<Job> {
        let Some(course) = &self.course else {
            return Some(Job::Course {
                person: session.person().clone(),
                rules: self.rules,
                seed: self.seed,
            });
        };
        match &self.state {
            PuzzleState::Finding => Some(Job::Puzzle(course.clone())),
            PuzzleState::Solving(current) => current.exercise.job(),
            PuzzleState::NoneLeft => None,
        }
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        match answer {
            Answer::Course(course) => self.course = Some(course),
            Answer::Puzzle { course, found } => {
                self.course = Some(course);
                match found {
                    Some((puzzle, source)) => self.start_puzzle(puzzle, source),
                    None => self.state = PuzzleState::NoneLeft,
                }
            }
            Answer::Judgement(judgement) => {
                let PuzzleState::Solving(current) = &mut self.state else { return };
                current.exercise.on_judgement(judgement, session);
                self.record_first_try(session);
            }
            _ => {}
        }
    }

    fn deadline(&self, _: &Session) -> Option<Duration> {
        self.exercise()?.deadline()
    }

    fn wake(&mut self, session: &mut Session) {
        if let PuzzleState::Solving(current) = &mut self.state {
            current.exercise.wake(session.now);
        }
    }

    fn leave(&mut self, session: &mut Session) {
        if let PuzzleState::Solving(current) = &mut self.state {
            current.exercise.settle_before_leaving(session);
        }
        self.record_first_try(session);
    }
}
