//! Puzzles, one after another: finding the next, judging each move, and keeping the record.

mod view;

use ratatui::layout::Rect;

use super::exercise::{Exercise, Step};
use super::{Screen, Transition};
use crate::coach::{Attempt, Course, Source};
use crate::game::{Mark, Position, Rules};
use crate::history::Progress;
use crate::play::Setup;
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Debounce, Hint};
use crate::tui::model::{Answer, Job, Session};

pub struct PuzzleScreen {
    rules: Rules,
    seed: u64,
    /// Read from the history as the screen opens.
    course: Option<Course>,
    stage: Stage,
    /// Of the puzzle on the board.
    source: Source,
    /// A puzzle counts once: at its first wrong move, its answer or its solution.
    is_counted: bool,
}

enum Stage {
    Finding,
    Solving(Box<Exercise>),
    NoneLeft,
}

impl PuzzleScreen {
    pub const fn new(setup: &Setup) -> Self {
        Self {
            rules: setup.rules,
            seed: setup.seed,
            course: None,
            stage: Stage::Finding,
            source: Source::Fresh,
            is_counted: false,
        }
    }

    /// Saves an attempt as soon as it is decided.
    fn record(&mut self, session: &mut Session) {
        let (Stage::Solving(exercise), Some(course)) = (&mut self.stage, &mut self.course) else {
            return;
        };
        if let Some(solved) = exercise.verdict().filter(|_| !self.is_counted) {
            let attempt = Attempt { position: exercise.start.position, solved };
            self.is_counted = true;

            course.record(attempt);
            session.save_progress(Progress::Attempted(attempt));
        }
    }
}

impl Screen for PuzzleScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match (&mut self.stage, action) {
            (_, Action::Back) => return Transition::Close,
            (Stage::Solving(exercise), Action::Confirm | Action::Yes) if exercise.is_over() => {
                session.debounce = Debounce::answered(action, session.now);
                self.stage = Stage::Finding;
            }
            (Stage::Solving(exercise), Action::No) => {
                exercise.reveal();
                self.record(session);
                self.stage = Stage::Finding;
            }
            (Stage::Solving(exercise), action) => {
                if let Err(illegal) = exercise.act(action) {
                    session.refuse_move(self.rules.screen_labels().refusal(illegal));
                }
                self.record(session);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, _: &Session) {
        self.view(surface, area);
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        use crate::tui::input::keymap::*;

        let mut hints = match &self.stage {
            Stage::Solving(exercise) if exercise.is_over() => vec![(ENTER, "next")],
            Stage::Solving(exercise) if matches!(exercise.step, Step::Wrong { .. }) => {
                vec![(ENTER, "try again"), (REVEAL, "answer"), (NO, "skip")]
            }
            Stage::Solving(_) => {
                vec![(ENTER, "place"), (TIPS, "hint"), (REVEAL, "answer"), (NO, "skip")]
            }
            Stage::Finding | Stage::NoneLeft => Vec::new(),
        };
        hints.push((BACK, "menu"));
        hints
    }

    fn board(&self, _: &Session) -> Option<Position> {
        match &self.stage {
            Stage::Solving(exercise) => Some(exercise.puzzle.position),
            Stage::Finding | Stage::NoneLeft => Some(Position::new(self.rules, Mark::X)),
        }
    }

    fn context(&self, _: &Session) -> Context {
        let asks = matches!(&self.stage, Stage::Solving(exercise) if !exercise.is_over());
        if asks { Context::Puzzle } else { Context::Solved }
    }

    fn job(&self, _: &Session) -> Option<Job> {
        match (&self.course, &self.stage) {
            (None, _) => Some(Job::Course { rules: self.rules, seed: self.seed }),
            (Some(course), Stage::Finding) => Some(Job::Puzzle(course.clone())),
            (_, Stage::Solving(exercise)) => exercise.job(),
            (_, Stage::NoneLeft) => None,
        }
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        match (answer, &mut self.stage) {
            (Answer::Course(course), _) => self.course = Some(course),
            (Answer::Puzzle { course, found }, stage) => {
                self.course = Some(course);
                *stage = Stage::NoneLeft;
                if let Some((puzzle, source)) = found {
                    *stage = Stage::Solving(Exercise::new(puzzle).into());
                    (self.source, self.is_counted) = (source, false);
                }
            }
            (Answer::Judgement(judgement), Stage::Solving(exercise)) => {
                exercise.judged(judgement, session.now);
                session.debounce = Debounce::Result(session.now);
                self.record(session);
            }
            _ => {}
        }
    }
}
