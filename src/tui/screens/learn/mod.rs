//! The Learn screen. It shows the `list` of units, or the unit that is being taken. A unit is a lesson,
//! which `lesson_run` takes step by step, or the test, which `test_run` takes game by game. Both draw
//! themselves through `page`.

mod lesson_run;
mod list;
mod page;
mod test_run;
mod wrong_move;

use std::time::Duration;

use ratatui::layout::Rect;

use super::board_pane::StrikeAnimation;
use super::{Screen, Transition};
use crate::coach::{Lesson, Unit};
use crate::dice::Dice;
use crate::game::Position;
use crate::history::Progress;
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Debounce, Hint, keymap};
use crate::tui::model::{Answer, Job, Session};
use lesson_run::LessonRun;
use page::Page;
use test_run::TestRun;

pub struct LearnScreen {
    /// The unit that the person has picked in the list, if they have picked one yet.
    picked: Option<Unit>,
    /// The unit that is being taken. While there is none, the list is shown.
    run: Option<Box<dyn UnitRun>>,
    /// The animation of the tick, once the unit that is being taken has been passed.
    tick: Option<StrikeAnimation>,
    /// The message under the list about the unit that has just been passed.
    status: Option<String>,
    /// Whether the screen was opened on one lesson, and so closes when that lesson ends.
    closes_after_lesson: bool,
    /// The dice decide how each position is rotated or mirrored, and the computer's moves in the test.
    dice: Dice,
}

/// A lesson or the test while it is being taken.
trait UnitRun {
    fn unit(&self) -> Unit;

    /// Returns the position whose cells can be typed.
    fn position(&self) -> Position;

    /// Says whether the run takes no move now, and waits for Enter to go on.
    fn waits_for_enter(&self) -> bool;

    /// Goes on to the next position. It is called only while the run waits for Enter, and is not passed.
    fn go_on(&mut self, session: &Session);

    /// Handles any other key or click.
    fn update(&mut self, action: Action, session: &mut Session);

    fn is_passed(&self) -> bool;

    /// Returns what to tell a person who has just passed.
    fn congratulation(&self) -> String;

    fn draw(&self, page: &Page, surface: &mut Surface, area: Rect);

    /// Returns the footer's word for Enter, while the run waits for it.
    fn enter_hint(&self) -> &'static str {
        "go on"
    }

    /// Returns the keys for the footer, while the run does not wait for Enter.
    fn hints(&self) -> Vec<Hint>;

    fn job(&self) -> Option<Job> {
        None
    }

    fn answer(&mut self, _answer: Answer, _session: &mut Session) {}

    fn deadline(&self) -> Option<Duration>;

    fn wake(&mut self, now: Duration);
}

impl LearnScreen {
    /// Opens the screen on a lesson if one is given, and otherwise on the list.
    pub fn new(lesson: Option<&'static Lesson>, session: &Session) -> Self {
        let mut screen = Self {
            picked: None,
            run: None,
            tick: None,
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
        let dice = Dice::new(self.dice.roll().bits(), 1);
        self.run = Some(match unit {
            Unit::Lesson(lesson) => Box::new(LessonRun::new(lesson, dice)),
            Unit::Test => Box::new(TestRun::new(dice)),
        });
    }

    /// Leaves the unit that is being taken, for the list or for the screen that opened this one.
    fn leave_unit(&mut self) -> Transition {
        self.run = None;
        self.tick = None;
        if self.closes_after_lesson { Transition::Close } else { Transition::Stay }
    }

    /// Leaves a unit that was passed or skipped, and points the list at the one after it.
    fn move_on_from(&mut self, unit: Unit) -> Transition {
        self.picked = Some(unit.following().unwrap_or(unit));
        self.leave_unit()
    }

    /// Saves a pass as soon as it is earned, so that it counts whatever key comes next.
    fn save_a_new_pass(&mut self, session: &mut Session) {
        if let Some(run) = &self.run
            && run.is_passed()
            && self.tick.is_none()
        {
            session.save_progress(Progress::Passed(run.unit()));
            self.tick = Some(StrikeAnimation::starting_at(session.now));
        }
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
            Action::No if unit != Unit::Test => return self.move_on_from(unit),
            Action::Confirm | Action::Yes if run.waits_for_enter() => {
                session.debounce = Debounce::answered(action, session.now);
                if run.is_passed() {
                    self.status = Some(run.congratulation());
                    return self.move_on_from(unit);
                }
                run.go_on(session);
            }
            _ => {
                if !run.waits_for_enter() {
                    run.update(action, session);
                }
            }
        }
        self.save_a_new_pass(session);
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        match &self.run {
            Some(run) => {
                let page = Page { unit: run.unit(), session, tick: self.tick };
                run.draw(&page, surface, area);
            }
            None => {
                let status = self.status.as_deref();
                list::draw(surface, area, self.selected(session), status, session);
            }
        }
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        let mut hints = match &self.run {
            None => vec![(keymap::ENTER, "start"), (keymap::LIST_ROWS, "choose")],
            Some(run) if run.waits_for_enter() => vec![(keymap::ENTER, run.enter_hint())],
            Some(run) => run.hints(),
        };
        hints.push((keymap::BACK, "back"));
        hints
    }

    fn context(&self, _: &Session) -> Context {
        match &self.run {
            None => Context::Lessons,
            Some(run) if run.waits_for_enter() => Context::Solved,
            Some(_) => Context::Puzzle,
        }
    }

    fn board(&self, _: &Session) -> Option<Position> {
        Some(self.run.as_ref()?.position())
    }

    fn job(&self, session: &Session) -> Option<Job> {
        match &self.run {
            Some(run) => run.job(),
            // This job also reads which units have been passed, for the ticks in the list.
            None => session.job_for_achievements(session.settings.setup.rules),
        }
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        if let Some(run) = &mut self.run {
            run.answer(answer, session);
        }
    }

    fn deadline(&self, _: &Session) -> Option<Duration> {
        let deadlines =
            [self.run.as_ref()?.deadline(), self.tick.and_then(StrikeAnimation::deadline)];
        deadlines.into_iter().flatten().min()
    }

    fn wake(&mut self, session: &mut Session) {
        if let Some(run) = &mut self.run {
            run.wake(session.now);
        }
        if let Some(tick) = &mut self.tick {
            tick.advance(session.now);
        }
    }
}
