//! The event loop, which is the only code that waits.
//!
//! Keys, signals, the worker's answers and the link's events all arrive on one channel. The loop sleeps
//! on that channel until the app's next deadline, handles all that has come, and draws once. There is no
//! tick, so an idle game never wakes.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{self, Receiver, Sender};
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
use crate::tui::input::is_worth_waking_for;
use crate::tui::model::{Answer, Effect, FinalScores, Job, Startup};
use crate::tui::screens::Route;
use crate::{net, signals};

/// Something that has happened on another thread.
enum LoopEvent {
    Terminal(io::Result<Event>),
    Signal(Signal),
    Answer { job: Box<Job>, answer: Box<Answer> },
    Link { link_number: u64, event: net::LinkEvent },
}

/// Says whether the loop goes on, or ends with an exit code. An error means that the terminal failed.
type NextStep = io::Result<ControlFlow<u8>>;

/// What is left to say once the terminal has been given back.
pub struct ExitReport {
    pub exit_code: io::Result<u8>,
    /// The final scores, and the seed that gave their games.
    pub final_scores: Option<(Tally, u64)>,
    /// Whether a game was in play, and waits to be resumed.
    pub left_a_game: bool,
    pub save_error: Option<io::Error>,
    /// Why the game could not do what the command line asked.
    pub failure: Option<String>,
}

/// Takes over the terminal, and runs the full-screen game until the person quits.
pub fn run(
    startup: Startup,
    route: Route,
    appearance: Appearance,
    mouse: bool,
    history: Option<History>,
) -> io::Result<ExitReport> {
    let (sender, events) = mpsc::channel();
    // Signals are watched before the terminal changes, so that none can find it changed and unwatched.
    forward_signals(sender.clone())?;
    let terminal = Terminal::open(mouse)?;
    signals::watch_for_hang_up();
    forward_terminal_events(sender.clone());

    let mut event_loop = EventLoop {
        terminal,
        appearance,
        worker: start_worker(history.clone(), sender.clone()),
        link: link_owner(sender),
        storage: Storage::new(history),
        failure: None,
        started: Instant::now(),
        frame_due: Some(Duration::ZERO),
        earliest_unasked_frame: Duration::ZERO,
    };
    let mut app = App::new(startup, route);
    let exit_code = event_loop.run(&mut app, &events);

    let left_a_game = app.finish();
    // The terminal may be gone by now, and that must not stop the last saves.
    event_loop.carry_out_effects(&mut app).ok();
    let final_scores = app.session.scored.final_scores();
    Ok(ExitReport {
        exit_code,
        final_scores: final_scores.map(|FinalScores { tally, seed }| (tally, seed)),
        left_a_game,
        save_error: event_loop.storage.finish().err(),
        failure: event_loop.failure,
    })
}

// A send fails only once the loop has ended, so the functions below ignore that failure.

fn forward_signals(sender: Sender<LoopEvent>) -> io::Result<()> {
    signals::watch(move |signal| {
        sender.send(LoopEvent::Signal(signal)).ok();
    })
}

/// Reads the terminal on a thread of its own, because reading blocks. The thread is never joined.
fn forward_terminal_events(sender: Sender<LoopEvent>) {
    thread::spawn(move || {
        loop {
            match event::read() {
                Ok(event) if is_worth_waking_for(&event) => {
                    sender.send(LoopEvent::Terminal(Ok(event))).ok();
                }
                Ok(_) => {}
                Err(error) => {
                    sender.send(LoopEvent::Terminal(Err(error))).ok();
                    return;
                }
            }
        }
    });
}

fn start_worker(history: Option<History>, sender: Sender<LoopEvent>) -> Worker {
    Worker::start(history, move |job, answer| {
        sender.send(LoopEvent::Answer { job: Box::new(job), answer: Box::new(answer) }).ok();
    })
}

fn link_owner(sender: Sender<LoopEvent>) -> LinkOwner {
    LinkOwner::new(move |link_number, event| {
        sender.send(LoopEvent::Link { link_number, event }).ok();
    })
}

struct EventLoop {
    terminal: Terminal,
    appearance: Appearance,
    worker: Worker,
    storage: Storage,
    link: LinkOwner,
    failure: Option<String>,
    started: Instant,
    /// When the next frame is due, if anything has changed since the last one.
    frame_due: Option<Duration>,
    /// The earliest time for a frame that no key asked for.
    earliest_unasked_frame: Duration,
}

impl EventLoop {
    /// Runs the app, and returns its exit code.
    fn run(&mut self, app: &mut App, events: &Receiver<LoopEvent>) -> io::Result<u8> {
        loop {
            if self.has_come(app.deadline()) {
                app.wake(self.now());
                self.schedule_unasked_frame();
            }
            // A move is on disk before it is shown, and is shown before the reply is sought.
            if let Break(exit_code) = self.carry_out_effects(app)? {
                return Ok(exit_code);
            }
            if self.has_come(self.frame_due) {
                self.draw(app)?;
            }
            self.worker.assign(app.job());

            let mut next = self.wait_for_event(app, events);
            while let Some(event) = next {
                if let Break(exit_code) = self.handle(app, event)? {
                    return Ok(exit_code);
                }
                next = events.try_recv().ok();
            }
        }
    }

    /// Sleeps until an event comes. Returns none if the app's deadline or a frame is due first.
    fn wait_for_event(&self, app: &App, events: &Receiver<LoopEvent>) -> Option<LoopEvent> {
        let wake_at = [app.deadline(), self.frame_due].into_iter().flatten().min();
        match wake_at {
            Some(wake_at) => events.recv_timeout(wake_at.saturating_sub(self.now())).ok(),
            None => events.recv().ok(),
        }
    }

    fn handle(&mut self, app: &mut App, event: LoopEvent) -> NextStep {
        match event {
            LoopEvent::Signal(Signal::End(exit_code)) => return Ok(Break(exit_code)),
            LoopEvent::Signal(Signal::Suspend) => self.terminal.stop()?,
            LoopEvent::Signal(Signal::Continued) => self.terminal.take_over()?,
            // crossterm misses a resize that follows a sequence which it cannot parse.
            LoopEvent::Signal(Signal::Resized) => app.session.request(Effect::Repaint),
            LoopEvent::Terminal(event) => self.on_terminal_event(app, &event?)?,
            LoopEvent::Link { link_number, event } => {
                if self.link.is_open(link_number) {
                    app.on_link_event(event, self.now());
                }
            }
            LoopEvent::Answer { job, answer } => {
                self.on_answer(app, &job, *answer);
                return self.carry_out_effects(app);
            }
        }
        self.frame_due = Some(Duration::ZERO);
        self.carry_out_effects(app)
    }

    fn on_terminal_event(&mut self, app: &mut App, event: &Event) -> io::Result<()> {
        // What a click means depends on the frame, so the frame must be up to date.
        if event.is_mouse() && self.frame_due.is_some() {
            self.draw(app)?;
        }
        app.session.window = self.terminal.area();
        app.on_terminal_event(event, self.now());
        Ok(())
    }

    fn on_answer(&mut self, app: &mut App, job: &Job, answer: Answer) {
        if answer.is_whole() {
            self.worker.mark_finished(job);
        }
        app.on_answer(job, answer, self.now());
        self.schedule_unasked_frame();
    }

    /// Schedules a frame for a change that no key caused. Such changes can come faster than the eye can
    /// follow, and then they share a frame.
    fn schedule_unasked_frame(&mut self) {
        if self.frame_due.is_none() {
            let due = self.earliest_unasked_frame.max(self.now());
            self.frame_due = Some(due);
            self.earliest_unasked_frame = due + FRAME;
        }
    }

    fn carry_out_effects(&mut self, app: &mut App) -> NextStep {
        while !app.session.effects.is_empty() {
            match app.session.effects.remove(0) {
                Effect::Storage(effect) => self.storage.carry_out(effect, app),
                Effect::Link(effect) => self.link.carry_out(effect),
                Effect::Bell => self.terminal.ring_bell()?,
                Effect::Repaint => self.terminal.resize_to_window()?,
                Effect::Suspend => self.terminal.suspend()?,
                Effect::Fail(why) => {
                    self.failure = Some(why);
                    app.session.request(Effect::Quit { exit_code: 1 });
                }
                Effect::Quit { exit_code } => {
                    // Of the effects that follow a quit, only the saves are still carried out.
                    app.session.effects.retain(|effect| matches!(effect, Effect::Storage(_)));
                    if exit_code == signals::INTERRUPTED_EXIT_CODE {
                        self.terminal.interrupt()?;
                    }
                    return Ok(Break(exit_code));
                }
            }
        }
        Ok(Continue(()))
    }

    fn draw(&mut self, app: &mut App) -> io::Result<()> {
        self.frame_due = None;
        app.session.window = self.terminal.area();
        self.terminal.draw(|buffer| app.draw(buffer, self.appearance))?;
        self.terminal.lend_mouse_for_selecting(app.shows_text_to_copy())
    }

    fn has_come(&self, time: Option<Duration>) -> bool {
        time.is_some_and(|time| time <= self.now())
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}
