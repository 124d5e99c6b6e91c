//! The one place that waits. Keys, signals and answers arrive on one channel; the loop sleeps on it
//! until the app's next deadline, handles all that has come, and draws once. There is no tick.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::app::{Answer, App, Effect, Job, Launch};
use super::hotspots::Hotspots;
use super::input::{self, Input};
use super::router::Router;
use super::terminal::Terminal;
use super::view::{self, Look};
use super::worker::{FRAME, Worker};
use crate::history::{History, SavedGame};
use crate::series::Tally;
use crate::signals::{self, Signal};

enum Message {
    Input(Input),
    InputFailed(io::Error),
    Signal(Signal),
    Answer(Box<(Job, Answer)>),
}

/// What is left to say once the terminal has been given back.
pub struct Ending {
    pub exit_code: io::Result<u8>,
    /// With their seed.
    pub final_scores: Option<(Tally, u64)>,
    pub save_error: Option<io::Error>,
}

pub fn run(
    launch: Launch,
    look: Look,
    mouse: bool,
    history: Option<History>,
) -> io::Result<Ending> {
    let (sender, messages) = mpsc::channel();
    let send = move |message| drop(sender.send(message));
    let (on_signal, on_answer) = (send.clone(), send.clone());
    // Before the terminal changes, so that no signal can find it changed and unwatched.
    signals::watch(move |signal| on_signal(Message::Signal(signal)))?;
    let terminal = Terminal::open(mouse)?;
    signals::watch_for_hang_up();
    thread::spawn(move || {
        if let Err(error) = input::read(|input| send(Message::Input(input))) {
            send(Message::InputFailed(error));
        }
    });
    let mut event_loop = EventLoop {
        app: App::new(launch),
        terminal,
        look,
        worker: Worker::start(history.clone(), move |job, answer| {
            on_answer(Message::Answer((job, answer).into()))
        }),
        history,
        router: Router::default(),
        hotspots: Hotspots::default(),
        started: Instant::now(),
        drawn: Duration::ZERO,
        due: Some(Duration::ZERO),
        save_error: None,
    };
    let exit_code = event_loop.run(&messages);
    if let Some(saved) = event_loop.app.unfinished() {
        event_loop.save(saved);
    }
    let final_scores = event_loop.app.series.final_scores();
    Ok(Ending { exit_code, final_scores, save_error: event_loop.save_error })
}

struct EventLoop {
    app: App,
    terminal: Terminal,
    look: Look,
    worker: Worker,
    history: Option<History>,
    router: Router,
    hotspots: Hotspots,
    started: Instant,
    /// When the last frame was drawn, and when the next is due, if anything has changed.
    drawn: Duration,
    due: Option<Duration>,
    save_error: Option<io::Error>,
}

impl EventLoop {
    fn run(&mut self, messages: &Receiver<Message>) -> io::Result<u8> {
        loop {
            if self.app.deadline().is_some_and(|deadline| deadline <= self.now()) {
                self.app.wake(self.now());
                self.changed_by_itself();
            }
            // A game is saved before its result is shown, and a mark is shown before the reply is
            // sought.
            if let Break(code) = self.carry_out_effects() {
                return Ok(code);
            }
            if self.due.is_some_and(|due| due <= self.now()) {
                self.draw()?;
            }
            self.worker.assign(self.app.job());

            let first = match self.app.deadline().into_iter().chain(self.due).min() {
                Some(until) => messages.recv_timeout(until.saturating_sub(self.now())).ok(),
                None => messages.recv().ok(),
            };
            for message in first.into_iter().chain(messages.try_iter()) {
                if let Break(code) = self.handle(message)? {
                    return Ok(code);
                }
            }
        }
    }

    fn handle(&mut self, message: Message) -> io::Result<ControlFlow<u8>> {
        match message {
            Message::Input(Input::Interrupt) => return Ok(Break(signals::INTERRUPTED)),
            Message::Signal(Signal::End(code)) => return Ok(Break(code)),
            Message::InputFailed(error) => return Err(error),
            Message::Signal(Signal::Continued) => self.terminal.take_over()?,
            Message::Input(Input::Suspend) => self.terminal.suspend()?,
            Message::Input(Input::Repaint) => self.terminal.fit()?,
            Message::Input(input) => {
                // What a click or a scroll means depends on the frame, so that must be current.
                if self.due.is_some() && Router::needs_frame(input, &self.app, &self.hotspots) {
                    self.draw()?;
                }
                let now = self.now();
                let Some(action) = self.router.route(input, &self.app, &self.hotspots, now) else {
                    return Ok(Continue(()));
                };
                self.app.update(action, now);
            }
            Message::Answer(answered) => {
                let (job, answer) = *answered;
                if answer.is_whole() {
                    self.worker.finished(&job);
                }
                self.app.answer(&job, answer, self.now());
                self.changed_by_itself();
                return Ok(Continue(()));
            }
        }
        self.due = Some(Duration::ZERO);
        Ok(self.carry_out_effects())
    }

    fn changed_by_itself(&mut self) {
        let due = if self.app.is_flat_out() { self.drawn + FRAME } else { Duration::ZERO };
        self.due = Some(self.due.map_or(due, |sooner| sooner.min(due)));
    }

    fn carry_out_effects(&mut self) -> ControlFlow<u8> {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Save(saved) => self.save(*saved),
                Effect::Quit => return Break(0),
            }
        }
        Continue(())
    }

    fn save(&mut self, saved: SavedGame) {
        if let Some(Err(error)) = self.history.as_ref().map(|history| history.append(saved)) {
            self.app.not_saved(error.to_string());
            self.save_error = Some(error);
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        (self.drawn, self.due) = (self.now(), None);
        self.hotspots = self.terminal.draw(|buffer| view::draw(&self.app, self.look, buffer))?;
        Ok(())
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}
