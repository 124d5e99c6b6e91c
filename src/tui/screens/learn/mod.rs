//! Learn: the path of lessons, and the one that is being taken. Each position is an exercise.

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
use crate::tui::input::{Action, Context, Debounce, Hint};
use crate::tui::model::{Answer, Job, Session};
use lesson_run::LessonRun;

pub struct LearnScreen {
    /// Until the person picks one, it is the next for them.
    picked: Option<Unit>,
    taking: Option<Box<LessonRun>>,
    /// Said on the path, about the unit that has just been passed.
    news: Option<String>,
    /// Whether it was opened on one lesson, and so closes with it.
    is_one_lesson: bool,
    /// They turn the positions.
    dice: Dice,
}

impl LearnScreen {
    pub fn new(lesson: Option<&'static Lesson>, session: &Session) -> Self {
        let dice = Dice::new(session.settings.setup.seed, session.learning.saves);
        let mut screen =
            Self { picked: None, taking: None, news: None, is_one_lesson: lesson.is_some(), dice };
        lesson.into_iter().for_each(|lesson| screen.begin(Unit::Lesson(lesson)));
        screen
    }

    fn selected(&self, session: &Session) -> Unit {
        self.picked.or(session.learning.passed.next()).unwrap_or(Unit::Test)
    }

    fn begin(&mut self, unit: Unit) {
        (self.picked, self.news) = (Some(unit), None);
        self.taking = Some(LessonRun::new(unit, self.dice.roll()).into());
    }

    /// Back to the path, where the next unit is ready.
    fn end(&mut self, unit: Unit) -> Transition {
        (self.taking, self.picked) = (None, unit.following().or(Some(unit)));
        if self.is_one_lesson { Transition::Close } else { Transition::Stay }
    }

    fn press_on_the_path(&mut self, action: Action, session: &Session) -> Transition {
        match action {
            Action::Back => return Transition::Close,
            Action::Move(way) if way.is_vertical() => {
                (self.picked, self.news) =
                    (Some(way.cycle(&Unit::all(), &self.selected(session))), None)
            }
            Action::Confirm => self.begin(self.selected(session)),
            Action::Pick(index, _) => self.begin(Unit::all()[index]),
            _ => {}
        }
        Transition::Stay
    }
}

impl Screen for LearnScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        let Some(taking) = &mut self.taking else { return self.press_on_the_path(action, session) };
        let unit = taking.unit();
        match action {
            Action::Back if self.is_one_lesson => return Transition::Close,
            Action::Back => self.taking = None,
            Action::No if unit != Unit::Test => return self.end(unit),
            Action::Confirm | Action::Yes if taking.is_ready_to_go_on() => {
                session.debounce = Debounce::answered(action, session.now);
                if taking.is_passed() {
                    self.news = Some(taking.what_was_shown());
                    return self.end(unit);
                }
                taking.go_on(self.dice.roll());
            }
            Action::Tips | Action::Reveal if unit == Unit::Test => {
                session.warn("The test has no hints.")
            }
            _ if taking.is_ready_to_go_on() => {}
            _ => {
                if let Err(illegal) = taking.exercise.act(action) {
                    session.refuse_move(
                        taking.exercise.puzzle.position.rules().screen_labels().refusal(illegal),
                    );
                }
            }
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        match &self.taking {
            Some(taking) => view::draw_unit(surface, area, taking, &session.learning.passed),
            None => view::draw_path(
                surface,
                area,
                self.selected(session),
                self.news.as_deref(),
                &session.learning.passed,
            ),
        }
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        use crate::tui::input::keymap::*;

        let mut hints = match &self.taking {
            None => vec![(ENTER, "start"), (LIST_ROWS, "choose")],
            Some(taking) if taking.is_ready_to_go_on() => vec![(ENTER, "go on")],
            Some(taking) if taking.exercise.deadline().is_some() => vec![(ENTER, "faster")],
            Some(taking) if taking.exercise.verdict().is_some() => {
                vec![(ENTER, "try again"), (TIPS, "hint"), (NO, "skip lesson")]
            }
            Some(taking) if taking.unit() == Unit::Test => vec![(ENTER, "place"), (ARROWS, "move")],
            Some(_) => {
                vec![(ENTER, "place"), (ARROWS, "move"), (TIPS, "hint"), (NO, "skip lesson")]
            }
        };
        hints.push((BACK, "back"));
        hints
    }

    fn context(&self, _: &Session) -> Context {
        match &self.taking {
            None => Context::Lessons,
            Some(taking) if taking.is_ready_to_go_on() => Context::Solved,
            Some(_) => Context::Puzzle,
        }
    }

    fn board(&self, _: &Session) -> Option<Position> {
        Some(self.taking.as_ref()?.exercise.puzzle.position)
    }

    fn job(&self, session: &Session) -> Option<Job> {
        match &self.taking {
            Some(taking) => taking.exercise.job(),
            None => session.job_for_achievements(session.settings.setup.rules),
        }
    }

    /// A pass is saved at once, whatever key comes next.
    fn answer(&mut self, answer: Answer, session: &mut Session) {
        let (Answer::Judgement(judgement), Some(taking)) = (answer, &mut self.taking) else {
            return;
        };
        taking.judged(judgement, session.now);
        session.debounce = Debounce::Result(session.now);
        if taking.is_passed() {
            session.save_progress(Progress::Passed(taking.unit()));
        }
    }

    fn deadline(&self, _: &Session) -> Option<Duration> {
        self.taking.as_ref()?.exercise.deadline()
    }

    fn wake(&mut self, session: &mut Session) {
        self.taking.iter_mut().for_each(|taking| taking.exercise.play_out_a_move(session.now));
    }
}
