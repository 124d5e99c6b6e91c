//! The event loop, which is the only code that waits. Keys, signals, answers and another machine's news
//! arrive on one channel; the loop sleeps on it
//! until the app's next deadline, handles all that has come, and draws once. There is no tick.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event::{self, Event};

use super::link_owner::LinkOwner;
use super::storage::Storage;
use super::terminal::Terminal;
use super::worker::{FRAME, Worker};
use crate::history::History;
use crate::play::Tally;
use crate::signals::Signal;
use crate::tui::app::App;
use crate::tui::drawing::theme::Appearance;
use crate::tui::input::matters;
use crate::tui::model::{Answer, Effect, Job, Startup};
use crate::tui::screens::Route;
use crate::{net, signals};

enum Message {
    Event(io::Result<Event>),
    Signal(Signal),
    Answer(Box<(Job, Answer)>),
    Link(u64, net::Event),
}

/// What is left to say once the terminal has been given back.
pub struct ExitReport {
    pub exit_code: io::Result<u8>,
    /// With their seed.
    pub final_scores: Option<(Tally, u64)>,
    /// Whether a game was in play, and waits to be resumed.
    pub left_a_game: bool,
    pub save_error: Option<io::Error>,
    /// Why it could not do what the command line asked.
    pub failure: Option<String>,
}

pub fn run(
    startup: Startup,
    route: Route,
    look: Appearance,
    mouse: bool,
    history: Option<History>,
) -> io::Result<ExitReport> {
    let (sender, messages) = mpsc::channel();
    let send = move |message| drop(sender.send(message));
    let (on_signal, on_answer, on_news) = (send.clone(), send.clone(), send.clone());
    // Before the terminal changes, so that no signal can find it changed and unwatched.
    signals::watch(move |signal| on_signal(Message::Signal(signal)))?;
    let terminal = Terminal::open(mouse)?;
    signals::watch_for_hang_up();
    // Reading blocks, so it has a thread of its own, which is never joined.
    thread::spawn(move || {
        loop {
            match event::read() {
                Ok(event) if !matters(&event) => {}
                Ok(event) => send(Message::Event(Ok(event))),
                Err(error) => return send(Message::Event(Err(error))),
            }
        }
    });
    let mut event_loop = EventLoop {
        terminal,
        look,
        worker: Worker::start(history.clone(), move |job, answer| {
            on_answer(Message::Answer((job, answer).into()))
        }),
        storage: Storage::new(history),
        link: LinkOwner::new(move |number, event| on_news(Message::Link(number, event))),
        failure: None,
        started: Instant::now(),
        due: Some(Duration::ZERO),
        next_unasked: Duration::ZERO,
    };
    let mut app = App::new(startup, route);
    let exit_code = event_loop.run(&mut app, &messages);
    let left_a_game = app.finish();
    event_loop.carry_out_effects(&mut app).ok();
    let save_error = event_loop.storage.finish();
    let final_scores = app.session.series.final_scores();
    Ok(ExitReport { exit_code, final_scores, left_a_game, save_error, failure: event_loop.failure })
}

struct EventLoop {
    terminal: Terminal,
    look: Appearance,
    worker: Worker,
    storage: Storage,
    link: LinkOwner,
    failure: Option<String>,
    started: Instant,
    /// When the next frame is due, if anything has changed.
    due: Option<Duration>,
    /// The earliest time for a frame that no key asked for.
    next_unasked: Duration,
}

impl EventLoop {
    fn run(&mut self, app: &mut App, messages: &Receiver<Message>) -> io::Result<u8> {
        loop {
            if app.deadline().is_some_and(|deadline| deadline <= self.now()) {
                app.wake(self.now());
                self.changed_by_itself();
            }
            // A move is on disk before it is shown, and is shown before the reply is sought.
            if let Break(code) = self.carry_out_effects(app)? {
                return Ok(code);
            }
            self.storage.hold_game(app);
            if self.due.is_some_and(|due| due <= self.now()) {
                self.draw(app)?;
            }
            self.worker.assign(app.job());

            let first = match app.deadline().into_iter().chain(self.due).min() {
                Some(until) => messages.recv_timeout(until.saturating_sub(self.now())).ok(),
                None => messages.recv().ok(),
            };
            for message in first.into_iter().chain(messages.try_iter()) {
                if let Break(code) = self.handle(app, message)? {
                    return Ok(code);
                }
            }
        }
    }

    fn handle(&mut self, app: &mut App, message: Message) -> io::Result<ControlFlow<u8>> {
        match message {
            Message::Signal(Signal::End(code)) => return Ok(Break(code)),
            Message::Signal(Signal::Stop) => self.terminal.stop()?,
            Message::Signal(Signal::Continued) => self.terminal.take_over()?,
            // crossterm misses a resize that follows a sequence which it cannot parse.
            Message::Signal(Signal::Resized) => app.session.effects.push(Effect::Repaint),
            Message::Event(event) => {
                let event = event?;
                // What a click means depends on the frame, so that must be current.
                if event.is_mouse() && self.due.is_some() {
                    self.draw(app)?;
                }
                app.session.window = self.terminal.area();
                app.handle(&event, self.now());
            }
            Message::Link(number, event) if self.link.is_open(number) => {
                app.hear(event, self.now())
            }
            Message::Link(..) => {}
            Message::Answer(answered) => {
                let (job, answer) = *answered;
                if answer.is_whole() {
                    self.worker.finished(&job);
                }
                app.answer(&job, answer, self.now());
                self.changed_by_itself();
                return Ok(Continue(()));
            }
        }
        self.due = Some(Duration::ZERO);
        self.carry_out_effects(app)
    }

    /// Changes that come faster than the eye can follow share a frame.
    fn changed_by_itself(&mut self) {
        if self.due.is_none() {
            let due = self.next_unasked.max(self.now());
            self.due = Some(due);
            self.next_unasked = due + FRAME;
        }
    }

    /// A save that follows a quit is still carried out.
    fn carry_out_effects(&mut self, app: &mut App) -> io::Result<ControlFlow<u8>> {
        self.storage.hold_sitting(app);
        let session = &mut app.session;
        while !session.effects.is_empty() {
            match session.effects.remove(0) {
                Effect::Save(saved) => {
                    self.storage
                        .write(session, "The game was not saved", |keeper| keeper.save(*saved))
                }
                Effect::SaveProgress(progress) => {
                    self.storage.write(session, "Your progress was not saved", |keeper| {
                        keeper.save_progress(*progress)
                    })
                }
                Effect::Link(effect) => self.link.carry_out(effect),
                Effect::Bell => self.terminal.ring()?,
                Effect::Fail(why) => {
                    self.failure = Some(why);
                    session.effects.push(Effect::Quit(1));
                }
                Effect::Repaint => self.terminal.fit()?,
                Effect::Suspend => self.terminal.suspend()?,
                Effect::Quit(code) => {
                    let is_save = |effect: &Effect| {
                        matches!(effect, Effect::Save(_) | Effect::SaveProgress(_))
                    };
                    session.effects.retain(is_save);
                    if code == signals::INTERRUPTED {
                        self.terminal.interrupt()?;
                    }
                    return Ok(Break(code));
                }
            }
        }
        Ok(Continue(()))
    }

    fn draw(&mut self, app: &mut App) -> io::Result<()> {
        self.due = None;
        app.session.window = self.terminal.area();
        self.terminal.draw(|buffer| {
            let hotspots = app.draw(buffer, self.look);
            let selection = hotspots.selection;
            app.shown(hotspots);
            selection
        })
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}
