//! The thread that does the app's jobs, one at a time. A new job cancels the one before it.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::job_runner::JobRunner;
use crate::engine::Cancel;
use crate::history::History;
use crate::tui::model::{Answer, Job};

/// The time between two frames, for whatever comes faster than the eye can follow.
pub const FRAME: Duration = Duration::from_millis(33);

pub struct Worker {
    queue: Sender<Assignment>,
    current: Option<Assignment>,
}

/// A job, and the flag that stops it.
#[derive(Clone)]
struct Assignment {
    job: Job,
    cancel: Cancel,
}

impl Worker {
    /// Starts the thread, which calls `send` with each answer. The thread is never joined, so quitting
    /// never waits for a search.
    pub fn start(history: Option<History>, send: impl Fn(Job, Answer) + Send + 'static) -> Self {
        let (queue, assignments) = mpsc::channel();
        thread::spawn(move || {
            let mut runner = JobRunner::new(history);
            for Assignment { job, cancel } in assignments {
                if cancel.is_cancelled() {
                    continue;
                }
                runner.run(&job, &cancel, |answer| {
                    if !cancel.is_cancelled() {
                        send(job.clone(), answer);
                    }
                });
            }
        });
        Self { queue, current: None }
    }

    /// Makes this the job that is being done, and cancels any other.
    pub fn assign(&mut self, job: Option<Job>) {
        if self.current_job() == job.as_ref() {
            return;
        }
        if let Some(previous) = self.current.take() {
            previous.cancel.cancel();
        }
        if let Some(job) = job {
            let assignment = Assignment { job, cancel: Cancel::default() };
            self.queue.send(assignment.clone()).ok();
            self.current = Some(assignment);
        }
    }

    /// Forgets a job whose answer has arrived, so that assigning it again runs it again.
    pub fn mark_finished(&mut self, job: &Job) {
        if self.current_job() == Some(job) {
            self.assign(None);
        }
    }

    fn current_job(&self) -> Option<&Job> {
        self.current.as_ref().map(|assignment| &assignment.job)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Level, Value};
    use crate::game::testing::{position_after, rules};
    use crate::game::{BySide, Mark, Position};
    use crate::play::{Series, Setup};
    use crate::players::Player;

    #[test]
    fn a_new_job_stops_the_one_before_it_and_its_answer_never_comes() {
        let (sender, answers) = mpsc::channel();
        let mut worker = Worker::start(None, move |job, _| drop(sender.send(job)));
        // This one takes a whole game of 400 searches before its first answer.
        let players = BySide::from_fn(|_| Player::Computer(Level::Expert));
        let series = Series::new(Setup::new(rules(20, 20, 20), players, 1));
        worker.assign(Some(Job::Games(series.next_batch(u64::MAX))));
        let cancel = worker.current.clone().unwrap().cancel;
        let quick = Job::Tips(Position::new(rules(3, 3, 3), Mark::X));
        worker.assign(Some(quick.clone()));
        assert!(cancel.is_cancelled());
        assert_eq!(answers.recv().unwrap(), quick);
    }

    #[test]
    fn a_cancelled_job_stops_working() {
        let cancel = Cancel::default();
        let mut answers = Vec::new();
        cancel.cancel();
        JobRunner::new(None).run(
            &Job::Tips(position_after(rules(5, 5, 4), &[0, 7])),
            &cancel,
            |answer| answers.push(answer),
        );
        let Some(Answer::Tips(_, tips)) = answers.pop() else { panic!("it gave no tips") };
        assert!(tips.moves.iter().all(|&(_, value)| value != Value::Draw));
    }
}
