//! A lesson or the test, as it is being taken: which position comes next, and when it is passed.

use std::time::Duration;

use crate::coach::{Exam, Judgement, Lesson, Unit};
use crate::dice::Roll;
use crate::tui::screens::exercise::{Exercise, Step};

pub struct LessonRun {
    pub place: Place,
    pub exercise: Exercise,
}

pub enum Place {
    /// With the symmetry by which the step's position is turned.
    Lesson { lesson: &'static Lesson, step: usize, turn: usize },
    /// With its counts and whether it is over, which take too long to work out for each frame. The
    /// last answer `opened` so many more traps than the rules would have.
    Test { exam: Exam, avoided: usize, left: usize, opened: usize, is_passed: bool },
}

impl LessonRun {
    pub fn new(unit: Unit, roll: Roll) -> Self {
        let Unit::Lesson(lesson) = unit else {
            let exam = Exam::default();
            let (first, (avoided, left)) =
                (exam.next(roll).expect("a new test has traps"), exam.traps());
            return Self {
                place: Place::Test { exam, avoided, left, opened: 0, is_passed: false },
                exercise: Exercise::new(first),
            };
        };
        Self::at_step(lesson, 0, roll)
    }

    fn at_step(lesson: &'static Lesson, step: usize, roll: Roll) -> Self {
        let turn = roll.below(8);
        Self {
            place: Place::Lesson { lesson, step, turn },
            exercise: Exercise::new(lesson.steps[step].puzzle(turn)),
        }
    }

    pub const fn unit(&self) -> Unit {
        if let Place::Lesson { lesson, .. } = self.place {
            Unit::Lesson(lesson)
        } else {
            Unit::Test
        }
    }

    pub fn judged(&mut self, judgement: Judgement, now: Duration) {
        if let (Place::Test { exam, avoided, left, opened, is_passed }, &Step::Judging(cell)) =
            (&mut self.place, &self.exercise.step)
        {
            exam.answer(&self.exercise.puzzle.position, cell);
            let before = *avoided + *left;
            ((*avoided, *left), *is_passed) = (exam.traps(), exam.is_passed());
            *opened = (*avoided + *left).saturating_sub(before);
        }
        self.exercise.judged(judgement, now);
    }

    /// In a lesson a wrong answer is tried again. In the test it comes back later.
    pub fn is_ready_to_go_on(&self) -> bool {
        match self.exercise.verdict() {
            Some(false) => self.unit() == Unit::Test && self.exercise.deadline().is_none(),
            verdict => verdict.is_some(),
        }
    }

    pub const fn is_passed(&self) -> bool {
        match self.place {
            Place::Lesson { lesson, step, .. } => {
                step + 1 == lesson.steps.len() && self.exercise.is_over()
            }
            Place::Test { is_passed, .. } => is_passed,
        }
    }

    /// To the next position. It must not be passed yet.
    pub fn go_on(&mut self, roll: Roll) {
        match &self.place {
            &Place::Lesson { lesson, step, .. } => *self = Self::at_step(lesson, step + 1, roll),
            Place::Test { exam, .. } => {
                self.exercise = Exercise::new(exam.next(roll).expect("it is not passed"))
            }
        }
    }

    /// By a pass.
    pub fn what_was_shown(&self) -> String {
        match &self.place {
            Place::Lesson { lesson, .. } => format!("You passed \"{}\".", lesson.title),
            Place::Test { exam, avoided, .. } => {
                let tries = if exam.misses() > 0 { "In the end you" } else { "You" };
                format!(
                    "You passed! {tries} avoided all {avoided} traps for your way of playing. Keep to it, \
                     always win or block when you can, and nobody can beat you on 3x3."
                )
            }
        }
    }
}
