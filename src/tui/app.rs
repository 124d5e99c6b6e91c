//! Which screens are open, and the way from an event to the one on top.
//!
//! Like the screens, the app knows no terminal, file, thread or clock. It is told the time, and
//! leaves effects and a job for the event loop.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::drawing::{Surface, theme};
use super::input::{
    Action, Clicks, Context, Debounce, Decoder, Hotspots, Input, MoveEntry, Scroll, Typed,
    Viewport, keymap,
};
use super::model::{Answer, Effect, Job, SCORED, Session};
use super::screens::{Screen, Transition};
use super::widgets::{BottomLine, Footer, TooSmall};
use super::{Route, Speed, Startup, screens};
use crate::game::Position;
use crate::history::SavedGame;
use crate::net;
use crate::signals::INTERRUPTED;
use crate::tui::drawing::theme::Appearance;
use crate::tui::screens::board_pane::{SMALLEST, needed};

const WHEEL_LINES: isize = 2;
const LONGEST_PASTE: usize = 400;

struct Layer {
    screen: Box<dyn Screen>,
    /// Whether the screen under this one goes on running.
    runs_below: bool,
}

pub struct App {
    /// The last is on top.
    layers: Vec<Layer>,
    pub session: Session,
    /// An open question, and what a yes leads to.
    question: Option<(String, Transition)>,
    decoder: Decoder,
    entry: MoveEntry,
    clicks: Clicks,
    /// From the last frame.
    hotspots: Hotspots,
}

impl App {
    pub fn new(startup: Startup, route: Route) -> Self {
        let mut session = Session::new(startup);
        let screen = screens::open(route, &mut session);
        Self {
            layers: vec![Layer { screen, runs_below: false }],
            session,
            question: None,
            decoder: Decoder::default(),
            entry: MoveEntry::Idle,
            clicks: Clicks::default(),
            hotspots: Hotspots::default(),
        }
    }

    pub fn handle(&mut self, event: &Event, now: Duration) {
        self.wake_input(now);
        let is_text = self.context() == Context::Typing;
        if let Some(pasted) = event.as_paste_event().filter(|_| is_text) {
            pasted
                .chars()
                .take(LONGEST_PASTE)
                .for_each(|character| self.act(Action::Type(character)));
        }
        for input in self.decoder.decode(event, is_text, now).into_iter().flatten() {
            self.input(input);
        }
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Key(key) => self.key(key),
            Input::Wheel(notches) => self.act(Action::Scroll(Scroll::Lines(notches * WHEEL_LINES))),
            Input::Click(position) => {
                if let Some(action) = self.hotspots.at(position)
                    && !self.clicks.swallows(position, action, self.session.now)
                {
                    self.entry = MoveEntry::Idle;
                    self.act(action);
                }
            }
            Input::Repaint => self.session.effects.push(Effect::Repaint),
            Input::Suspend => self.session.effects.push(Effect::Suspend),
            Input::Interrupt => self.session.effects.push(Effect::Quit(INTERRUPTED)),
        }
    }

    fn key(&mut self, key: KeyCode) {
        if self.session.debounce.swallows(key, self.session.now) {
            self.entry = MoveEntry::Idle;
            return;
        }
        if !MoveEntry::continues(key) {
            self.end_wait();
        }
        self.session.notice = None;
        let context = self.context();
        let board = self.board().filter(|_| context.reads_cells() && self.fits());
        match self.entry.key(key, context, board.as_ref(), self.session.now) {
            Typed::Command => self.command(key),
            Typed::Action(action) => self.act(action),
            Typed::Refused(why) if context.takes_moves() => self.session.refuse(why),
            Typed::Refused(_) | Typed::Nothing => {}
        }
    }

    fn end_wait(&mut self) {
        if let Some(key) = self.entry.end_wait() {
            self.command(key);
        }
    }

    fn command(&mut self, key: KeyCode) {
        // Nothing can be typed into a window that is too small, so there q is always the command.
        let context = if self.fits() { self.context() } else { Context::Help };
        match keymap::action(context, key) {
            Some(action) => self.act(action),
            // A digit may be a move that came too late, and a letter part of a typed "yes".
            None if key.as_char().is_none_or(|c| c.is_ascii_digit()) => {}
            None if self.session.debounce.is_spelling() => {}
            None => self.session.warn("That key does nothing here. Press ? for the keys."),
        }
    }

    fn act(&mut self, action: Action) {
        // Nothing is played on a board that cannot be seen.
        if !self.fits() && !matches!(action, Action::Quit | Action::Back) {
            return;
        }
        self.session.notice = None;
        let top = self.layers.len() - 1;
        let transition = match action {
            Action::Quit => return self.follow(Transition::Quit),
            _ if self.question.is_some() => return self.answer_question(action),
            Action::Help if self.context() != Context::Help => {
                let rules =
                    self.board().map_or(self.session.settings.setup.rules, |board| board.rules());
                Transition::Open(Route::Help(self.context(), rules))
            }
            Action::Faster => self.set_speed(self.session.settings.speed.faster()),
            Action::Slower => self.set_speed(self.session.settings.speed.slower()),
            _ => self.layers[top].screen.update(action, &mut self.session),
        };
        let leaves = matches!(transition, Transition::Replace(_) | Transition::Quit);
        match self.layers[0].screen.question_before_leaving(&self.session).filter(|_| leaves) {
            Some(question) => self.question = Some((question, transition)),
            None => self.follow(transition),
        }
    }

    fn answer_question(&mut self, action: Action) {
        let is_answer = matches!(action, Action::Yes | Action::No | Action::Back);
        let Some((_, on_yes)) = self.question.take_if(|_| is_answer) else { return };
        if let Some(top) = self.layers.last_mut() {
            top.screen.uncover(&self.session);
        }
        if action == Action::Yes {
            self.follow(on_yes);
        }
        if action != Action::Back {
            self.session.debounce = Debounce::answered(action, self.session.now);
        }
    }

    fn set_speed(&mut self, speed: Speed) -> Transition {
        self.session.settings.speed = speed;
        self.session.notice = Some(format!("Speed: {}", speed.into_str()).into());
        Transition::Stay
    }

    fn follow(&mut self, transition: Transition) {
        if !matches!(transition, Transition::Stay) {
            self.session.viewport = Viewport::default();
        }
        match transition {
            Transition::Stay => {}
            Transition::Open(route) => self.open(route, false),
            Transition::OpenAndRun(route) => self.open(route, true),
            Transition::Close if self.layers.len() > 1 => {
                self.leave_down_to(self.layers.len() - 1);
                let top = self.layers.len() - 1;
                self.layers[top].screen.uncover(&self.session);
            }
            Transition::Close => self.follow(Transition::Replace(Route::Welcome(None))),
            Transition::Replace(route) => {
                self.leave_down_to(0);
                self.open(route, false);
            }
            Transition::Ask(question, on_yes) => self.question = Some((question, *on_yes)),
            Transition::Act(action) => self.act(action),
            Transition::Quit => self.session.effects.push(Effect::Quit(0)),
        }
    }

    fn open(&mut self, route: Route, runs_below: bool) {
        let screen = screens::open(route, &mut self.session);
        self.layers.push(Layer { screen, runs_below });
    }

    /// Every screen is closed here, so a game always gets to save itself.
    fn leave_down_to(&mut self, depth: usize) {
        for mut layer in self.layers.drain(depth..).rev() {
            layer.screen.leave(&mut self.session);
        }
    }

    /// Leaves every screen, as the program ends. Says whether that left a game to resume.
    pub fn finish(&mut self) -> bool {
        let waiting = self.session.saves.unfinished.len();
        self.leave_down_to(0);
        self.session.saves.unfinished.len() > waiting
    }

    pub fn unsaved_game(&self) -> Option<SavedGame> {
        self.layers.iter().find_map(|layer| layer.screen.unsaved_game(&self.session))
    }

    pub fn sitting(&self) -> Option<net::RemoteMatch> {
        self.layers.first()?.screen.sitting(&self.session)
    }

    pub fn context(&self) -> Context {
        if self.question.is_some() { Context::Question } else { self.top().context(&self.session) }
    }

    pub fn board(&self) -> Option<Position> {
        self.top().board(&self.session)
    }

    fn top(&self) -> &dyn Screen {
        &*self.layers[self.layers.len() - 1].screen
    }

    /// The places of the screens that are running, the top one first. A question stops them all.
    fn running(&self) -> impl Iterator<Item = usize> + use<> {
        let lowest = self.layers.iter().rposition(|layer| !layer.runs_below).unwrap_or(0);
        (if self.question.is_some() { self.layers.len() } else { lowest }..self.layers.len()).rev()
    }

    fn screen_job(&self) -> Option<(usize, Job)> {
        self.running().find_map(|at| Some((at, self.layers[at].screen.job(&self.session)?)))
    }

    /// The most pressing job, if there is one.
    pub fn job(&self) -> Option<Job> {
        self.session.series.job().or_else(|| Some(self.screen_job()?.1))
    }

    pub fn answer(&mut self, job: &Job, answer: Answer, now: Duration) {
        self.session.now = now;
        match (answer, self.screen_job()) {
            _ if self.job().as_ref() != Some(job) => {}
            (Answer::Odds(odds), _) => self.session.series.odds_by_starter = Some(odds),
            (Answer::Passed(passed), _) => self.session.learning.passed.0.extend(passed.0),
            (Answer::Achievements(read), _) => {
                self.session.learning.achievements = Some((job.clone(), read))
            }
            (answer, Some((at, _))) => {
                self.let_run(at, |screen, session| screen.answer(answer, session))
            }
            (_, None) => {}
        }
    }

    /// News from another machine. It goes to the lowest screen, which goes on whatever lies over it.
    pub fn hear(&mut self, event: net::Event, now: Duration) {
        self.session.now = now;
        let games = self.session.series[SCORED].score.games();
        let transition = self.layers[0].screen.hear(event, &mut self.session);
        // The answer would be about a game that has ended meanwhile.
        self.question.take_if(|_| self.session.series[SCORED].score.games() != games);
        self.follow(transition);
    }

    /// When [`Self::wake`] next has something to do. An idle game has no deadline.
    pub fn deadline(&self) -> Option<Duration> {
        let screens = self.running().map(|at| self.layers[at].screen.deadline(&self.session));
        screens.chain([self.decoder.deadline(), self.entry.deadline()]).flatten().min()
    }

    pub fn wake(&mut self, now: Duration) {
        self.wake_input(now);
        for at in self.running() {
            if self.layers[at].screen.deadline(&self.session).is_some_and(|due| due <= now) {
                self.let_run(at, Screen::wake);
            }
        }
    }

    /// Lets a screen change without a key. If it goes on to something else, such as the end of the game,
    /// the notice no longer holds.
    fn let_run(&mut self, at: usize, change: impl FnOnce(&mut dyn Screen, &mut Session)) {
        let before = self.context();
        change(&mut *self.layers[at].screen, &mut self.session);
        if self.context() != before {
            self.session.notice = None;
        }
    }

    fn wake_input(&mut self, now: Duration) {
        self.session.now = now;
        if self.decoder.deadline().is_some_and(|deadline| deadline <= now)
            && let Some(esc) = self.decoder.release_esc()
        {
            self.input(esc);
        }
        if self.entry.deadline().is_some_and(|deadline| deadline <= now) {
            self.end_wait();
        }
    }

    fn needed(&self) -> Size {
        self.board().map_or(SMALLEST, |board| needed(board.rules()))
    }

    fn fits(&self) -> bool {
        let (window, needed) = (self.session.window, self.needed());
        window.width >= needed.width && window.height >= needed.height
    }

    /// The buffer must have the size of the session's window.
    pub fn draw(&self, buffer: &mut Buffer, look: Appearance) -> Hotspots {
        let (window, body) = (self.session.window, self.session.body());
        let mut hotspots = Hotspots::default();
        hotspots.viewport = self.session.viewport;
        let typing = self.entry.echo(self.context()).map(|text| Line::styled(text, theme::STRONG));
        let news = || {
            self.layers[0]
                .screen
                .news_for_the_screens_above(&self.session)
                .filter(|_| self.layers.len() > 1)
        };
        let question = self
            .question
            .as_ref()
            .map(|(text, _)| Line::styled(format!("{text}  y yes  n no"), theme::WARNING));
        let message = question.or(typing).or_else(|| self.session.notice.clone()).or_else(news);
        let mut surface = Surface {
            buffer,
            hotspots: &mut hotspots,
            ascii: look.ascii,
            message,
            picked_board: self.entry.picked_board(),
        };
        if self.fits() {
            self.top().draw(&mut surface, body, &self.session);
            if let Some(message) = surface.message.take() {
                surface.render(BottomLine(message), body);
            }
            let footer = Rect { y: body.bottom(), height: 1, ..body };
            let hints = match self.question {
                Some(_) => vec![(keymap::YES, "yes"), (keymap::NO, "no")],
                None => self.top().hints(&self.session),
            };
            surface.render_clickable(Footer(hints, self.context()), footer);
            if self.question.is_some() || surface.hotspots.selection.is_none() {
                surface.hotspots.selection = Some(footer.as_position());
            }
        } else {
            let has_board = self.board().is_some();
            surface.render(TooSmall { needed: self.needed(), has_board }, window);
        }
        look.restrict(buffer);
        hotspots
    }

    /// Takes note of the frame that the person now sees.
    pub fn shown(&mut self, hotspots: Hotspots) {
        self.session.viewport = hotspots.viewport;
        self.hotspots = hotspots;
    }
}

#[cfg(test)]
impl App {
    /// The open screens, the top one first.
    pub fn screens(&self) -> impl Iterator<Item = &dyn std::any::Any> {
        self.layers.iter().rev().map(|layer| &*layer.screen as _)
    }

    pub const fn hotspots(&self) -> &Hotspots {
        &self.hotspots
    }
}
