//! The thread that does the app's jobs, one at a time. A new job cancels the one before it.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::app::{Answer, Job, LOGGED_GAMES};
use crate::game::Game;
use crate::history::{Archive, History};
use crate::players::{Cancel, Computer, Value, analyze, review};
use crate::series::{Generator, Numbers, Odds, Playout, Score, Setup};

/// Whatever comes faster than the eye can follow is shown this often.
pub const FRAME: Duration = Duration::from_millis(33);

pub struct Worker {
    jobs: Sender<(Job, Cancel)>,
    current: Option<(Job, Cancel)>,
}

impl Worker {
    /// The thread is never joined, so leaving never waits for a search.
    pub fn start(history: Option<History>, send: impl Fn(Job, Answer) + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel::<(Job, Cancel)>();
        thread::spawn(move || {
            let mut bench = Workbench::new(history);
            for (job, cancel) in queue.iter().filter(|(_, cancel)| !cancel.is_cancelled()) {
                bench.work(&job, &cancel, |answer| {
                    if !cancel.is_cancelled() {
                        send(job.clone(), answer);
                    }
                });
            }
        });
        Self { jobs, current: None }
    }

    pub fn assign(&mut self, job: Option<Job>) {
        if self.current.as_ref().map(|(job, _)| job) == job.as_ref() {
            return;
        }
        if let Some((_, cancel)) = self.current.take() {
            cancel.cancel();
        }
        self.current = job.map(|job| (job, Cancel::default()));
        if let Some(current) = &self.current {
            self.jobs.send(current.clone()).ok();
        }
    }

    /// Notes that a job is done, so that it is done again if it is wanted again.
    pub fn finished(&mut self, job: &Job) {
        if self.current.as_ref().is_some_and(|(current, _)| current == job) {
            self.assign(None);
        }
    }
}

/// What is kept from one job to the next.
pub struct Workbench {
    history: Option<History>,
    computer: Computer,
    playout: Option<Playout>,
}

impl Workbench {
    pub fn new(history: Option<History>) -> Self {
        Self { history, computer: Computer::default(), playout: None }
    }

    pub fn work(&mut self, job: &Job, cancel: &Cancel, mut reply: impl FnMut(Answer)) {
        let answer = match job {
            Job::Move { position, level, roll } => {
                Answer::Move(self.computer.choose(*level, position, *roll, cancel))
            }
            Job::Games { setup, numbers, score } => {
                self.play(*setup, *numbers, score.clone(), cancel)
            }
            Job::Tips(position) => {
                let mut shown = Instant::now();
                let analysis = analyze(position, cancel, |so_far| {
                    // Where the value is unknown, the search for a suggestion is still to come.
                    let all_valued = so_far.moves.len() == position.free_count();
                    if shown.elapsed() >= FRAME
                        || all_valued && so_far.value() == Some(Value::Unknown)
                    {
                        shown = Instant::now();
                        reply(Answer::Tips(*position, so_far.clone()));
                    }
                });
                Answer::Tips(*position, analysis)
            }
            Job::Review(game) => Answer::Review(review(game, cancel)),
            Job::Odds(setup) => Answer::Odds(*setup, Odds::by_starter(setup)),
            Job::Archive => Answer::Archive(
                self.history
                    .as_ref()
                    .map(|history| Archive::read(history, cancel))
                    .unwrap_or_default(),
            ),
        };
        reply(answer);
    }

    /// Plays for one frame, and keeps the moves of only as many games as the log holds.
    fn play(
        &mut self,
        setup: Setup,
        numbers: Numbers,
        mut score: Score,
        cancel: &Cancel,
    ) -> Answer {
        self.playout.take_if(|playout| playout.setup() != setup);
        let playout = self.playout.get_or_insert_with(|| Playout::new(setup, Generator::Xoshiro));
        let (started, mut latest) = (Instant::now(), VecDeque::new());
        for chunk in numbers.chunks(setup.games_per_blink()) {
            let keep_from = chunk.start() + chunk.count().saturating_sub(LOGGED_GAMES as u64);
            playout.play(chunk, cancel, |played| {
                score.record(played.first, played.outcome);
                if played.number >= keep_from {
                    latest.push_back((played.number, played.first, played.moves.to_vec()));
                }
            });
            latest.drain(..latest.len().saturating_sub(LOGGED_GAMES));
            if started.elapsed() >= FRAME || cancel.is_cancelled() {
                break;
            }
        }
        let replay = |(number, first, moves): (_, _, Vec<_>)| {
            Some((number, Game::replay(setup.rules, first, &moves).ok()?))
        };
        Answer::Games { score, latest: latest.into_iter().filter_map(replay).collect() }
    }
}
