//! A lesson or the test while it is being taken: which position comes next, and when it is passed.

use std::time::Duration;

use crate::coach::{Exam, Judgement, Lesson, Unit};
use crate::dice::Roll;
use crate::game::{Cell, Position};
use crate::tui::screens::exercise::{Exercise, ExerciseState};

/// The number of ways to rotate and mirror a square board.
const SYMMETRIES: usize = 8;

/// One go at a lesson or at the test.
pub struct LessonRun {
    pub progress: RunProgress,
    /// The position that is being asked about.
    pub exercise: Exercise,
}

/// How far the person has come in a run.
pub enum RunProgress {
    Lesson(LessonProgress),
    Test(TestProgress),
}

pub struct LessonProgress {
    pub lesson: &'static Lesson,
    pub step_index: usize,
    /// Which of the board's symmetries the step's position is shown in.
    pub symmetry: usize,
}

/// The test, with what has been counted in it. The counts take too long to work out for each frame.
///
/// A trap is a position with no win and no block at hand, where some move loses and some move does not.
pub struct TestProgress {
    pub exam: Exam,
    pub traps_avoided: usize,
    pub traps_left: usize,
    /// How many more traps the last answer leads to than the move that the lessons advise.
    pub traps_added: usize,
    is_passed: bool,
}

impl TestProgress {
    fn new(exam: Exam) -> Self {
        let (traps_avoided, traps_left) = exam.trap_counts();
        Self { exam, traps_avoided, traps_left, traps_added: 0, is_passed: false }
    }

    fn total_traps(&self) -> usize {
        self.traps_avoided + self.traps_left
    }

    fn record_answer(&mut self, position: &Position, cell: Cell) {
        let total_before = self.total_traps();
        self.exam.record_answer(position, cell);

        (self.traps_avoided, self.traps_left) = self.exam.trap_counts();
        self.traps_added = self.total_traps().saturating_sub(total_before);
        self.is_passed = self.exam.is_passed();
    }
}

impl LessonRun {
    /// Starts a unit. The roll decides how its first position is rotated or mirrored.
    pub fn new(unit: Unit, roll: Roll) -> Self {
        match unit {
            Unit::Lesson(lesson) => Self::at_step(lesson, 0, roll),
            Unit::Test => Self::at_start_of_test(roll),
        }
    }

    fn at_step(lesson: &'static Lesson, step_index: usize, roll: Roll) -> Self {
        let symmetry = roll.below(SYMMETRIES);
        let puzzle = lesson.steps[step_index].puzzle(symmetry);
        Self {
            progress: RunProgress::Lesson(LessonProgress { lesson, step_index, symmetry }),
            exercise: Exercise::new(puzzle),
        }
    }

    fn at_start_of_test(roll: Roll) -> Self {
        let exam = Exam::default();
        let puzzle = exam.next_question(roll).expect("a new test has traps");
        Self {
            progress: RunProgress::Test(TestProgress::new(exam)),
            exercise: Exercise::new(puzzle),
        }
    }

    pub const fn unit(&self) -> Unit {
        match &self.progress {
            RunProgress::Lesson(progress) => Unit::Lesson(progress.lesson),
            RunProgress::Test(_) => Unit::Test,
        }
    }

    pub const fn is_test(&self) -> bool {
        matches!(self.progress, RunProgress::Test(_))
    }

    /// Takes the worker's judgement of the cell that the person chose.
    pub fn on_judgement(&mut self, judgement: Judgement, now: Duration) {
        if let RunProgress::Test(test) = &mut self.progress
            && let ExerciseState::Judging(cell) = self.exercise.state
        {
            test.record_answer(&self.exercise.remaining.position, cell);
        }
        self.exercise.on_judgement(judgement, now);
    }

    /// Says whether the person is done with this position. In a lesson a wrong answer is tried again at
    /// once. In the test it is played out, and its position comes back later.
    pub fn is_ready_to_go_on(&self) -> bool {
        let exercise = &self.exercise;
        if exercise.is_wrong() {
            return self.is_test() && !exercise.is_playing_out();
        }
        exercise.is_solved()
    }

    pub const fn is_passed(&self) -> bool {
        match &self.progress {
            RunProgress::Lesson(progress) => {
                let is_last_step = progress.step_index + 1 == progress.lesson.steps.len();
                is_last_step && self.exercise.is_over()
            }
            RunProgress::Test(test) => test.is_passed,
        }
    }

    /// Sets the next position. A run that is passed has none, so it must not be passed yet.
    pub fn go_to_next_position(&mut self, roll: Roll) {
        match &self.progress {
            RunProgress::Lesson(progress) => {
                *self = Self::at_step(progress.lesson, progress.step_index + 1, roll);
            }
            RunProgress::Test(test) => {
                let puzzle = test.exam.next_question(roll).expect("the test is not passed");
                self.exercise = Exercise::new(puzzle);
            }
        }
    }
}
