//! The thread that does the app's jobs, one at a time. A new job cancels the one before it.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::coach::{Course, Review, review_as_it_goes};
use crate::engine::{Cancel, DEEP_PROOF, Oracle, Value, analyze};
use crate::game::{Mark, Rules};
use crate::history::{Achievements, History, HistorySummary};
use crate::parallel::cores;
use crate::play::{GamesToPlay, LOGGED_GAMES, Numbers};
use crate::players::{Player, Seat};
use crate::simulation::{Odds, Playout};
use crate::tui::model::{Answer, Job};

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
            let mut runner = JobRunner::new(history);
            for (job, cancel) in queue.iter().filter(|(_, cancel)| !cancel.is_cancelled()) {
                runner.run(&job, &cancel, |answer| {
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

type Seated = (Mark, Player, Rules);

/// Does a job on the calling thread, and keeps what speeds up the next.
pub struct JobRunner {
    history: Option<History>,
    /// Each with its side, player and rules. A bot may be in the middle of a game, so its seat is kept
    /// while another player is asked about a different one.
    seats: Vec<(Seated, Box<dyn Seat>)>,
    playout: Option<Playout>,
}

impl JobRunner {
    pub fn new(history: Option<History>) -> Self {
        Self { history, seats: Vec::new(), playout: None }
    }

    pub fn run(&mut self, job: &Job, cancel: &Cancel, mut reply: impl FnMut(Answer)) {
        let answer = match job {
            Job::Move(game, player, roll) => {
                let wanted = (game.position().turn(), player.clone(), game.rules());
                let found = self.seats.iter().position(|(seated, _)| *seated == wanted);
                let index = found.unwrap_or_else(|| {
                    self.seats.retain(|((side, other, _), _)| {
                        *side != wanted.0 || other.is_bot() && !player.is_bot()
                    });
                    self.seats.push((wanted, player.seat(game.rules())));
                    self.seats.len() - 1
                });
                Answer::Move(self.seats[index].1.reply(game, *roll, cancel))
            }
            Job::Games(batch) => self.play(batch.clone(), cancel),
            Job::Tips(position) => {
                let mut shown = Instant::now();
                let analysis = analyze(position, cancel, |so_far| {
                    // Where the value is unknown, the search for a suggestion is still to come.
                    let all_valued = so_far.moves.len() == position.legal_moves().len();
                    if shown.elapsed() >= FRAME
                        || all_valued && so_far.value() == Some(Value::Unknown)
                    {
                        shown = Instant::now();
                        reply(Answer::Tips(*position, so_far.clone()));
                    }
                });
                Answer::Tips(*position, analysis)
            }
            Job::ForcedLine(at) => {
                Answer::ForcedLine(*at, Oracle::new(at, cancel).forced_line(DEEP_PROOF))
            }
            Job::Review(game) => {
                let so_far = |review: &Review| reply(Answer::Review(review.clone()));
                Answer::Review(review_as_it_goes(game, cores(), cancel, so_far))
            }
            Job::Course(rules, seed) => Answer::Course(match &self.history {
                Some(history) => {
                    history.course(&HistorySummary::read(history, cancel), *rules, *seed)
                }
                None => Course::new(*rules, *seed, Vec::new(), Vec::new()),
            }),
            Job::Puzzle(course) => {
                let mut course = course.clone();
                let puzzle = course.next(cancel);
                Answer::Puzzle(course, puzzle)
            }
            Job::Judge(puzzle, cell) => Answer::Judgement(puzzle.judge(*cell, cancel)),
            Job::Odds(setup) => Answer::Odds(Odds::by_starter(setup)),
            Job::Achievements(rules, _) => {
                let read = self.history.as_ref().map(|history| {
                    reply(Answer::Passed(history.passed()));
                    Achievements::read(history, *rules, cancel)
                });
                Answer::Achievements(read.unwrap_or_default())
            }
            Job::HistorySummary(_) => {
                let read =
                    self.history.as_ref().map(|history| HistorySummary::read(history, cancel));
                Answer::HistorySummary(read.unwrap_or_default())
            }
        };
        reply(answer);
    }

    /// Plays for one frame, and keeps the moves of only as many games as the log holds.
    fn play(&mut self, mut batch: GamesToPlay, cancel: &Cancel) -> Answer {
        self.playout.take_if(|playout| *playout.setup() != batch.setup);
        let playout = self.playout.get_or_insert_with(|| Playout::new(batch.setup.clone()));
        if let (Some(games), Some(from)) = (playout.python_games(), batch.python.take()) {
            *games = from;
        }
        let started = Instant::now();
        let mut latest = VecDeque::new();
        for chunk in batch.numbers.chunks(batch.setup.games_per_chunk()) {
            let keep_from = chunk.start() + chunk.count().saturating_sub(LOGGED_GAMES as u64);
            playout.play(chunk, cancel, |played| {
                batch.score.record(played.first, played.outcome);
                if played.number >= keep_from {
                    latest.push_back((played.number, played.to_game(&batch.setup)));
                }
            });
            latest.drain(..latest.len().saturating_sub(LOGGED_GAMES));
            let next = chunk.start().saturating_add(chunk.count());
            batch.numbers = Numbers::new(next, batch.numbers.count() - chunk.count());
            if started.elapsed() >= FRAME || cancel.is_cancelled() {
                break;
            }
        }
        batch.python = playout.python_games().cloned();
        Answer::Games(batch, latest.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::game::testing::{play, rules};
    use crate::game::{BySide, Position};
    use crate::play::{Series, Setup};

    #[test]
    fn a_new_job_stops_the_one_before_it_and_its_answer_never_comes() {
        let (sender, answers) = mpsc::channel();
        let mut worker = Worker::start(None, move |job, _| drop(sender.send(job)));
        // This one takes a whole game of 400 searches before its first answer.
        let players = BySide::from_fn(|_| Player::Computer(Level::Expert));
        let series = Series::new(Setup::new(rules(20, 20, 20), players, 1));
        worker.assign(Some(Job::Games(series.batch(u64::MAX))));
        let (_, cancel) = worker.current.clone().unwrap();
        let quick = Job::Tips(Position::new(rules(3, 3, 3), Mark::X));
        worker.assign(Some(quick.clone()));
        assert!(cancel.is_cancelled());
        assert_eq!(answers.recv().unwrap(), quick);
    }

    #[test]
    fn a_cancelled_job_stops_working() {
        let (cancel, mut answers) = (Cancel::default(), Vec::new());
        cancel.cancel();
        JobRunner::new(None)
            .run(&Job::Tips(play(rules(5, 5, 4), &[0, 7])), &cancel, |answer| answers.push(answer));
        let Some(Answer::Tips(_, tips)) = answers.pop() else { panic!("it gave no tips") };
        assert!(tips.moves.iter().all(|&(_, value)| value != Value::Draw));
    }
}
