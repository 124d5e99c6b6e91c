//! The Learn screen. It shows the list of units, or the unit that is being taken. A unit is a lesson or
//! the test, and each of its positions is an exercise.

mod feedback;
mod lesson_run;
mod view;

use std::time::Duration;

use ratatui::layout::Rect;

use super::{Screen, Transition};
use crate::coach::{Lesson, Unit};
use crate::dice::Dice;
use crate::game::Position;
use crate::history::Progress;
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Debounce, Hint, keymap};
use crate::tui::model::{Answer, Job, Session};
use lesson_run::LessonRun;

pub struct LearnScreen {
    /// The unit that the person has picked in the list, if they have picked one yet.
    picked: Option<Unit>,
    /// The unit that is being taken. While there is none, the list is shown.
    run: Option<Box<LessonRun>>,
    /// The message under the list about the unit that has just been passed.
    status: Option<String>,
    /// Whether the screen was opened on one lesson, and so closes when that lesson ends.
    closes_after_lesson: bool,
    /// The dice decide how each position is rotated or mirrored.
    dice: Dice,
}

impl LearnScreen {
    /// Opens the screen on a lesson if one is given, and otherwise on the list.
    pub fn new(lesson: Option<&'static Lesson>, session: &Session) -> Self {
        let mut screen = Self {
            picked: None,
            run: None,
            status: None,
            closes_after_lesson: lesson.is_some(),
            dice: Dice::new(session.settings.setup.seed, session.learning.saves),
        };
        if let Some(lesson) = lesson {
            screen.start_unit(Unit::Lesson(lesson));
        }
        screen
    }

    /// Returns the unit that the list points at. Until the person picks one, that is the next for them
    /// to pass.
    fn selected(&self, session: &Session) -> Unit {
        match self.picked {
            Some(unit) => unit,
            None => session.learning.passed.next_needed_unit().unwrap_or(Unit::Test),
        }
    }

    fn pick(&mut self, unit: Unit) {
        self.picked = Some(unit);
        self.status = None;
    }

    fn start_unit(&mut self, unit: Unit) {
        self.pick(unit);
        self.run = Some(Box::new(LessonRun::new(unit, self.dice.roll())));
    }

    /// Leaves the unit that is being taken, for the list or for the screen that opened this one.
    fn leave_unit(&mut self) -> Transition {
        self.run = None;
        if self.closes_after_lesson { Transition::Close } else { Transition::Stay }
    }

    /// Leaves a unit that was passed or skipped, and points the list at the one after it.
    fn move_on_from(&mut self, unit: Unit) -> Transition {
        self.picked = Some(unit.following().unwrap_or(unit));
        self.leave_unit()
    }

    fn update_list(&mut self, action: Action, session: &Session) -> Transition {
        let selected = self.selected(session);
        match action {
            Action::Back => return Transition::Close,
            Action::Move(direction) if direction.is_vertical() => {
                self.pick(direction.cycle(&Unit::all(), &selected));
            }
            Action::Confirm => self.start_unit(selected),
            Action::Pick { index, .. } => self.start_unit(Unit::all()[index]),
            _ => {}
        }
        Transition::Stay
    }
}

impl Screen for LearnScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        let Some(run) = &mut self.run else { return self.update_list(action, session) };
        let unit = run.unit();

        match action {
            Action::Back => return self.leave_unit(),
            // No skips a lesson. The test cannot be skipped.
            Action::No if !run.is_test() => return self.move_on_from(unit),
            Action::Confirm | Action::Yes if run.is_ready_to_go_on() => {
                session.debounce = Debounce::answered(action, session.now);
                if run.is_passed() {
                    self.status = Some(feedback::congratulation(run));
                    return self.move_on_from(unit);
                }
                run.go_to_next_position(self.dice.roll());
            }
            Action::Tips | Action::Reveal if run.is_test() => {
                session.warn("The test has no hints.")
            }
            _ => update_exercise(run, action, session),
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let passed = &session.learning.passed;
        match &self.run {
            Some(run) => view::draw_run(surface, area, run, passed),
            None => {
                let status = self.status.as_deref();
                view::draw_list(surface, area, self.selected(session), status, passed);
            }
        }
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        let mut hints = match &self.run {
            Some(run) => hints_during(run),
            None => vec![(keymap::ENTER, "start"), (keymap::LIST_ROWS, "choose")],
        };
        hints.push((keymap::BACK, "back"));
        hints
    }

    fn context(&self, _: &Session) -> Context {
        match &self.run {
            None => Context::Lessons,
            Some(run) if run.is_ready_to_go_on() => Context::Solved,
            Some(_) => Context::Puzzle,
        }
    }

    fn board(&self, _: &Session) -> Option<Position> {
        let run = self.run.as_ref()?;
        Some(run.exercise.remaining.position)
    }

    fn job(&self, session: &Session) -> Option<Job> {
        match &self.run {
            Some(run) => run.exercise.job(),
            // This job also reads which units have been passed, for the ticks in the list.
            None => session.job_for_achievements(session.settings.setup.rules),
        }
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        let Answer::Judgement(judgement) = answer else { return };
        let Some(run) = &mut self.run else { return };

        run.on_judgement(judgement, session.now);
        session.debounce = Debounce::GameEnded(session.now);
        // A pass is saved at once, so that it counts whatever key comes next.
        if run.is_passed() {
            session.save_progress(Progress::Passed(run.unit()));
        }
    }

    fn deadline(&self, _: &Session) -> Option<Duration> {
        let run = self.run.as_ref()?;
        run.exercise.deadline()
    }

    fn wake(&mut self, session: &mut Session) {
        if let Some(run) = &mut self.run {
            run.exercise.play_out_next_move(session.now);
        }
    }
}

/// Hands an action to the run's exercise, unless the person is done with that position.
fn update_exercise(run: &mut LessonRun, action: Action, session: &mut Session) {
    if run.is_ready_to_go_on() {
        return;
    }
    if let Err(illegal) = run.exercise.update(action) {
        let labels = run.exercise.remaining.position.rules().screen_labels();
        session.refuse_move(labels.explain_illegal_move(illegal));
    }
}

fn hints_during(run: &LessonRun) -> Vec<Hint> {
    if run.is_ready_to_go_on() {
        return vec![(keymap::ENTER, "go on")];
    }
    if run.exercise.is_playing_out() {
        return vec![(keymap::ENTER, "faster")];
    }

    let mut hints = if run.exercise.is_wrong() {
        vec![(keymap::ENTER, "try again")]
    } else {
        vec![(keymap::ENTER, "place"), (keymap::ARROWS, "move")]
    };
    if !run.is_test() {
        hints.push((keymap::TIPS, "hint"));
        hints.push((keymap::NO, "skip lesson"));
    }
    hints
}
