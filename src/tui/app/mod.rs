//! The app keeps the stack of open screens, and brings each action, answer and deadline to the right one.
//!
//! Like the screens, the app knows no terminal, file, thread or clock. It is told the time, and it
//! leaves effects and a job for the event loop. `events` turns the terminal's events into actions, and
//! `frame` draws the window.

mod events;
mod frame;

use std::time::Duration;

use super::input::{
    Action, Context, Debounce, Decoder, DoubleClickFilter, Hotspots, MoveEntry, Viewport,
};
use super::model::{Answer, Effect, Job, LinkNews, Session};
use super::screens::{Screen, Transition, friend_status};
use super::{Route, Speed, Start, Startup, screens};
use crate::game::Position;
use crate::net::{self, RemoteMatch};

pub struct App {
    pub session: Session,
    /// The open screens. There is always at least one, and the last is on top.
    stack: Vec<OpenScreen>,
    question: Option<Question>,
    /// Whether the question about the progress with no name has been put since the program started.
    has_asked_about_progress: bool,
    decoder: Decoder,
    move_entry: MoveEntry,
    clicks: DoubleClickFilter,
    /// Where the last frame drew things that can be clicked.
    hotspots: Hotspots,
}

struct OpenScreen {
    screen: Box<dyn Screen>,
    screen_below: ScreenBelow,
}

/// What the screen below does while another covers it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ScreenBelow {
    Waits,
    Runs,
}

/// A question that stops every screen until it is answered.
struct Question {
    text: String,
    topic: Topic,
}

enum Topic {
    /// A screen asks before it makes this transition.
    Transition(Box<Transition>),
    /// The first person with a name is asked whether the progress with no name is theirs.
    UnnamedProgress,
}

impl App {
    pub fn new(startup: Startup, route: Route) -> Self {
        let mut app = Self {
            session: Session::new(startup),
            stack: Vec::new(),
            question: None,
            has_asked_about_progress: false,
            decoder: Decoder::default(),
            move_entry: MoveEntry::Idle,
            clicks: DoubleClickFilter::default(),
            hotspots: Hotspots::default(),
        };
        let opens_on_progress =
            matches!(route, Route::Welcome(_) | Route::Learn(_) | Route::Puzzles);
        app.open(route, ScreenBelow::Waits);
        if opens_on_progress {
            app.ask_about_unnamed_progress_if_due();
        }
        app
    }

    /// Closes every screen, as the program ends. Returns whether that left a game to resume.
    pub fn finish(&mut self) -> bool {
        let unfinished_before = self.session.saves.unfinished.len();
        self.close_all_screens();
        self.session.saves.unfinished.len() > unfinished_before
    }

    pub fn context(&self) -> Context {
        match self.question {
            Some(_) => Context::Question,
            None => self.top().context(&self.session),
        }
    }

    /// Returns the most pressing job, if there is one.
    pub fn job(&self) -> Option<Job> {
        if let Some(job) = self.session.scored.job() {
            return Some(job);
        }
        let (_, job) = self.first_screen_with_a_job()?;
        Some(job)
    }

    /// Takes the answer to a job. It is dropped if that job is no longer wanted.
    pub fn on_answer(&mut self, job: &Job, answer: Answer, now: Duration) {
        self.session.now = now;
        if self.job().as_ref() != Some(job) {
            return;
        }
        match answer {
            Answer::Odds(odds) => self.session.scored.set_exact_odds(odds),
            Answer::Passed(passed) => self.session.learning.passed.0.extend(passed.0),
            Answer::Achievements(read) => self.session.learning.set_achievements(job, read),
            answer => {
                if let Some((index, _)) = self.first_screen_with_a_job() {
                    self.change_without_key(index, |screen, session| {
                        screen.answer(answer, session)
                    });
                }
            }
        }
    }

    /// Hands an event from another machine to the session, and tells the screens what came of it.
    pub fn on_link_event(&mut self, event: net::LinkEvent, now: Duration) {
        self.session.now = now;
        let games_before = self.session.scored.series.score.games();
        let news = self.session.on_link_event(event);
        self.follow_link_news(news);
        // An open question was about a game that has now ended.
        if self.session.scored.series.score.games() != games_before {
            self.question = None;
        }
    }

    /// Takes the storage's answer to a claim on a remote match.
    pub fn on_claim(&mut self, claimed: Option<RemoteMatch>) {
        let news = self.session.on_claim(claimed);
        self.follow_link_news(news);
    }

    /// Takes a fresh list of the remote matches that can be resumed.
    pub fn on_remote_matches(&mut self, remote_matches: Vec<RemoteMatch>) {
        self.session.saves.remote_matches = remote_matches;
        if self.context() == Context::Welcome {
            self.follow(Transition::Replace(Route::Welcome(None)));
        }
    }

    fn follow_link_news(&mut self, news: LinkNews) {
        match news {
            LinkNews::Nothing => {}
            LinkNews::MatchBegan => {
                self.follow(Transition::Replace(Route::Game(Start::RemoteMatch)));
            }
            LinkNews::SeriesChanged(changes) => {
                for change in changes {
                    for open in &mut self.stack {
                        open.screen.on_series_change(change, &mut self.session);
                    }
                }
            }
        }
    }

    /// Returns when [`Self::wake`] next has something to do. An idle game has no deadline.
    pub fn deadline(&self) -> Option<Duration> {
        let mut deadlines = vec![self.decoder.deadline(), self.move_entry.deadline()];
        for index in self.running_screens() {
            deadlines.push(self.stack[index].screen.deadline(&self.session));
        }
        deadlines.into_iter().flatten().min()
    }

    /// Does whatever has come due by now.
    pub fn wake(&mut self, now: Duration) {
        self.session.now = now;
        self.release_held_keys();
        for index in self.running_screens() {
            let deadline = self.stack[index].screen.deadline(&self.session);
            if deadline.is_some_and(|deadline| deadline <= now) {
                self.change_without_key(index, Screen::wake);
            }
        }
    }

    fn act(&mut self, action: Action) {
        // Nothing is played on a board that cannot be seen.
        let is_way_out = matches!(action, Action::Quit | Action::Back);
        if !self.fits_window() && !is_way_out {
            return;
        }
        self.session.notice = None;
        if action == Action::Quit {
            self.follow(Transition::Quit);
            return;
        }
        if self.question.is_some() {
            self.answer_question(action);
            return;
        }
        match action {
            Action::Help if self.context() != Context::Help => self.open_help(),
            Action::Faster => self.set_speed(self.session.settings.speed.faster()),
            Action::Slower => self.set_speed(self.session.settings.speed.slower()),
            _ => self.send_to_top_screen(action),
        }
    }

    fn send_to_top_screen(&mut self, action: Action) {
        let top = self.stack.len() - 1;
        let transition = self.stack[top].screen.update(action, &mut self.session);

        let closes_every_screen = matches!(transition, Transition::Replace(_) | Transition::Quit);
        let friend_is_playing = self.session.friend().is_some_and(|friend| !friend.is_gone());
        if closes_every_screen && friend_is_playing {
            let friend = friend_status::friend_name(&self.session.scored.series.setup);
            let text = format!("{friend} is still in this game. Leave it?");
            self.question = Some(Question { text, topic: Topic::Transition(Box::new(transition)) });
        } else {
            self.follow(transition);
        }
    }

    fn answer_question(&mut self, action: Action) {
        if !matches!(action, Action::Yes | Action::No | Action::Back) {
            return;
        }
        let Some(question) = self.question.take() else { return };
        match question.topic {
            Topic::Transition(on_yes) => {
                self.uncover_top_screen();
                if action == Action::Yes {
                    self.follow(*on_yes);
                }
            }
            Topic::UnnamedProgress => self.settle_unnamed_progress(action),
        }
        if action != Action::Back {
            self.session.debounce = Debounce::answered(action, self.session.now);
        }
    }

    /// Asks whose the progress with no name is, if that is still open.
    fn ask_about_unnamed_progress_if_due(&mut self) {
        if !self.has_asked_about_progress && self.session.must_ask_about_unnamed_progress() {
            let text =
                format!("{}, are the games and lessons so far yours?", self.session.person());
            self.question = Some(Question { text, topic: Topic::UnnamedProgress });
            self.has_asked_about_progress = true;
        }
    }

    /// Takes the answer about the progress with no name. Esc puts the question off until the next start.
    fn settle_unnamed_progress(&mut self, answer: Action) {
        match answer {
            Action::Yes => self.session.claim_unnamed_progress(),
            Action::No => self.session.leave_unnamed_progress(),
            _ => {}
        }
        self.uncover_top_screen();
    }

    /// Hands an action to the screen below the one on top, which runs from then on.
    fn act_on_screen_below(&mut self, action: Action) {
        if let [.., below, top] = self.stack.as_mut_slice() {
            top.screen_below = ScreenBelow::Runs;
            below.screen.update_while_covered(action, &mut self.session);
        }
    }

    fn open_help(&mut self) {
        let rules = match self.board() {
            Some(board) => board.rules(),
            None => self.session.settings.setup.rules,
        };
        self.follow(Transition::Open(Route::Help { context: self.context(), rules }));
    }

    fn set_speed(&mut self, speed: Speed) {
        self.session.settings.speed = speed;
        self.session.notice = Some(format!("Speed: {}", speed.into_str()).into());
    }

    fn follow(&mut self, transition: Transition) {
        if !matches!(transition, Transition::Stay | Transition::ActBelow(_)) {
            self.session.viewport = Viewport::default();
        }
        match transition {
            Transition::Stay => {}
            Transition::Open(route) => self.open(route, ScreenBelow::Waits),
            Transition::OpenAndRun(route) => self.open(route, ScreenBelow::Runs),
            Transition::Close => self.close_top_screen(),
            Transition::Replace(route) => {
                self.close_all_screens();
                self.open(route, ScreenBelow::Waits);
            }
            Transition::Ask { question, on_yes } => {
                self.question = Some(Question { text: question, topic: Topic::Transition(on_yes) });
            }
            Transition::Act(action) => self.act(action),
            Transition::ActBelow(action) => self.act_on_screen_below(action),
            Transition::Quit => self.session.request(Effect::Quit { exit_code: 0 }),
        }
        // The question never interrupts a game or a lesson.
        if self.context() == Context::Welcome {
            self.ask_about_unnamed_progress_if_due();
        }
    }

    fn open(&mut self, route: Route, screen_below: ScreenBelow) {
        let screen = screens::open(route, &mut self.session);
        self.stack.push(OpenScreen { screen, screen_below });
    }

    /// Closes the screen on top. If it was the only one, the welcome screen takes its place.
    fn close_top_screen(&mut self) {
        self.pop_screen();
        if self.stack.is_empty() {
            self.open(Route::Welcome(None), ScreenBelow::Waits);
        } else {
            self.uncover_top_screen();
        }
    }

    fn close_all_screens(&mut self) {
        while !self.stack.is_empty() {
            self.pop_screen();
        }
    }

    /// Takes the top screen off the stack. Every screen closes here, so a game always gets to save
    /// itself.
    fn pop_screen(&mut self) {
        if let Some(mut top) = self.stack.pop() {
            top.screen.leave(&mut self.session);
        }
    }

    fn uncover_top_screen(&mut self) {
        if let Some(top) = self.stack.last_mut() {
            top.screen.uncover(&self.session);
        }
    }

    fn top(&self) -> &dyn Screen {
        let top = self.stack.last().expect("a screen is always open");
        top.screen.as_ref()
    }

    pub fn board(&self) -> Option<Position> {
        self.top().board(&self.session)
    }

    /// Returns the places in the stack of the screens that are running, the top one first. A question
    /// stops them all.
    fn running_screens(&self) -> Vec<usize> {
        let mut running = Vec::new();
        if self.question.is_some() {
            return running;
        }
        for (index, open) in self.stack.iter().enumerate().rev() {
            running.push(index);
            if open.screen_below == ScreenBelow::Waits {
                break;
            }
        }
        running
    }

    /// Returns the place in the stack of the highest running screen that wants a job, and that job.
    fn first_screen_with_a_job(&self) -> Option<(usize, Job)> {
        for index in self.running_screens() {
            if let Some(job) = self.stack[index].screen.job(&self.session) {
                return Some((index, job));
            }
        }
        None
    }

    /// Lets a screen change without a key. If that leads to another context, such as the end of the
    /// game, the notice no longer holds and is removed.
    fn change_without_key(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut dyn Screen, &mut Session),
    ) {
        let context_before = self.context();
        change(self.stack[index].screen.as_mut(), &mut self.session);
        if self.context() != context_before {
            self.session.notice = None;
        }
    }
}

#[cfg(test)]
impl App {
    /// Returns the open screens, the top one first.
    pub fn screens(&self) -> impl Iterator<Item = &dyn Screen> {
        self.stack.iter().rev().map(|open| open.screen.as_ref())
    }

    pub const fn hotspots(&self) -> &Hotspots {
        &self.hotspots
    }
}
