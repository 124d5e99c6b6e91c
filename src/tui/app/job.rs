//! Work that is too slow for the event loop. The app only says which job it wants done now; a job
//! is its own ticket, so an answer is dropped if the app has since come to want another.

use std::time::Duration;

use super::App;
use super::overlay::Overlay;
use crate::dice::Roll;
use crate::game::{BySide, Cell, Game, Position};
use crate::history::Archive;
use crate::players::{Analysis, Level, Review};
use crate::series::{Numbers, Odds, Score, Setup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    Move {
        position: Position,
        level: Level,
        roll: Roll,
    },
    /// As many of these games as fit in one frame.
    Games {
        setup: Setup,
        numbers: Numbers,
        score: Score,
    },
    Tips(Position),
    Review(Game),
    Odds(Setup),
    Archive,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Move(Cell),
    Games { score: Score, latest: Vec<(u64, Game)> },
    Tips(Position, Analysis),
    Review(Review),
    Odds(Setup, Option<BySide<Odds>>),
    Archive(Archive),
}

impl Answer {
    /// Tips come in parts, as they are found.
    pub fn is_whole(&self) -> bool {
        !matches!(self, Self::Tips(_, analysis) if analysis.best.is_empty())
    }
}

/// The answers that are kept.
#[derive(Default)]
pub struct Findings {
    tips: Option<(Position, Analysis)>,
    odds: Option<(Setup, Option<BySide<Odds>>)>,
    pub archive: Option<Archive>,
}

impl App {
    /// The most pressing job, if there is one.
    pub fn job(&self) -> Option<Job> {
        let (setup, score) = (self.series.setup, &self.series.score);
        if self.shows_archive() && self.findings.archive.is_none() {
            return Some(Job::Archive);
        }
        let knows_odds = self.findings.odds.is_some_and(|(known, _)| known == setup);
        if self.series.samples_odds() && !knows_odds {
            return Some(Job::Odds(setup));
        }
        if self.wants_batch() {
            let numbers = Numbers::new(self.series.next_number(), self.run.left());
            return Some(Job::Games { setup, numbers, score: score.clone() });
        }
        let round = &self.series.round;
        if self.is_thinking() {
            let (position, roll) =
                (*round.game.position(), setup.roll(round.number, round.game.moves().len()));
            return Some(Job::Move { position, level: setup.level(position.turn()), roll });
        }
        let shown = self.shown().filter(|_| !self.is_flat_out())?;
        if self.awaits_tips() {
            return Some(Job::Tips(shown.position));
        }
        let unreviewed = shown.round.game.outcome().is_some() && shown.round.review.is_none();
        unreviewed.then(|| Job::Review(shown.round.game.clone()))
    }

    pub fn answer(&mut self, job: &Job, answer: Answer, now: Duration) {
        if self.job().as_ref() != Some(job) {
            return;
        }
        self.now = now;
        match answer {
            Answer::Move(cell) => {
                if let Some(wait) = self.wait_mut() {
                    wait.choice = Some(cell);
                }
            }
            Answer::Games { score, latest } => {
                self.run.count(score.games() - self.series.score.games());
                self.series.absorb(score, latest);
                self.proceed(true);
            }
            Answer::Tips(position, analysis) => self.findings.tips = Some((position, analysis)),
            Answer::Review(review) => {
                let replay = self.overlays.iter_mut().find_map(|overlay| match overlay {
                    Overlay::Replay(replay) => Some(&mut replay.round),
                    _ => None,
                });
                replay.unwrap_or(&mut self.series.round).review = Some(review);
            }
            Answer::Odds(setup, odds) => self.findings.odds = Some((setup, odds)),
            Answer::Archive(archive) => self.findings.archive = Some(archive),
        }
    }

    /// Whether a computer has yet to choose the move that is due from it.
    pub fn is_thinking(&self) -> bool {
        let unfinished = self.series.round.game.outcome().is_none();
        unfinished && self.wait().is_some_and(|wait| wait.choice.is_none())
    }

    pub fn awaits_tips(&self) -> bool {
        let wanted =
            self.tips && self.shown().is_some_and(|shown| shown.position.outcome().is_none());
        wanted && self.shown_tips().is_none_or(|tips| tips.best.is_empty())
    }

    /// The tips found so far for the position on the board, if they are on.
    pub fn shown_tips(&self) -> Option<&Analysis> {
        let (position, analysis) = self.findings.tips.as_ref().filter(|_| self.tips)?;
        (*position == self.shown()?.position).then_some(analysis)
    }

    /// The exact odds, if they are known and describe the games in the score.
    pub fn odds(&self) -> Option<Odds> {
        let (setup, by_starter) = self.findings.odds?;
        let (series, numbers) = (&self.series, Numbers::new(1, self.series.score.games()));
        let applies = series.samples_odds() && setup == series.setup;
        by_starter.filter(|_| applies).map(|odds| Odds::mix(&odds, setup.first, numbers))
    }
}
