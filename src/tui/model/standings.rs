//! The games played under one setup: their score, and the log of the latest.

use std::collections::VecDeque;

use super::job::{GamesToPlay, Job, LOGGED_GAMES};
use crate::game::{BySide, Game, Outcome};
use crate::play::Round;
use crate::play::{Numbers, PythonGames, RunningScore, Setup, Tally};
use crate::simulation::Odds;

pub struct Standings {
    pub setup: Setup,
    pub score: RunningScore,
    /// In how many of the scored games autoplay moved for a person.
    pub autoplayed: u64,
    /// The finished games before the one on the board, oldest first.
    pub log: VecDeque<Round>,
    /// An abandoned game is not scored, and gives up its number.
    next_number: u64,
    /// With Python's generator: its stream, as it stands before the next game.
    python: Option<PythonGames>,
    /// Whether the exact odds describe every scored game: no person moved, and one rule set the
    /// starts.
    follows_odds: bool,
    /// The outer `None` is for odds that have not been worked out yet.
    pub odds_by_starter: Option<Option<BySide<Odds>>>,
    /// The final scores under the setup before this one.
    earlier: Option<(Tally, u64)>,
}

impl Standings {
    pub fn new(setup: Setup) -> Self {
        Self {
            python: PythonGames::of(&setup),
            setup,
            score: RunningScore::default(),
            log: VecDeque::new(),
            autoplayed: 0,
            next_number: 1,
            follows_odds: true,
            odds_by_starter: None,
            earlier: None,
        }
    }

    /// Other players, rules or dice start a new score.
    pub fn adopt(&mut self, setup: &Setup) {
        let same = Setup { first: self.setup.first, ..setup.clone() } == self.setup;
        if same && self.score.games() > 0 {
            self.follows_odds &= setup.first == self.setup.first;
            self.setup.first = setup.first;
        } else {
            *self = Self { earlier: self.final_scores(), ..Self::new(setup.clone()) };
        }
    }

    pub fn next_round(&self) -> Round {
        let script = self.python.clone().map(|mut games| games.next(&self.setup, self.next_number));
        Round::new(&self.setup, self.next_number, script)
    }

    pub fn record(&mut self, round: &Round) {
        let Some(outcome) = round.game.outcome() else { return };
        self.score.record(round.game.first(), outcome);
        self.autoplayed += u64::from(round.autoplayed);
        self.follows_odds &= !round.has_move_by_hand();
        self.next_number = self.next_number.max(round.number.saturating_add(1));
        if let Some(games) = &mut self.python {
            games.next(&self.setup, round.number);
        }
    }

    /// Scores those of these results, from game 1 on, that it does not have yet.
    pub fn catch_up(&mut self, results: &[Outcome]) {
        for (number, &outcome) in (1..).zip(results).skip(self.score.games() as usize) {
            self.score.record(self.setup.deal(number).0, outcome);
            self.follows_odds = false;
        }
    }

    /// Takes a game that is leaving the board. Only a finished one is kept.
    pub fn add_to_log(&mut self, round: Round) {
        self.log.extend(round.game.outcome().map(|_| round));
        self.log.drain(..self.log.len().saturating_sub(LOGGED_GAMES));
    }

    /// The next games, up to `count` of them, to be played many at a time.
    pub fn batch(&self, count: u64) -> GamesToPlay {
        GamesToPlay {
            setup: self.setup.clone(),
            numbers: Numbers::new(self.next_number, count),
            score: self.score.clone(),
            python: self.python.clone(),
        }
    }

    /// Goes on from where a batch ended, and gives its latest games as rounds.
    pub fn absorb(&mut self, batch: GamesToPlay, latest: Vec<(u64, Game)>) -> Vec<Round> {
        self.next_number = batch.numbers.start();
        if self.setup.people() > 0 {
            self.autoplayed += batch.score.games() - self.score.games();
        }
        self.score = batch.score;
        self.python = batch.python;
        latest.into_iter().map(|(number, game)| Round::of(&self.setup, number, game)).collect()
    }

    /// Whether there is a score, and it is a sample of the setup's exact odds.
    pub const fn samples_odds(&self) -> bool {
        self.follows_odds && self.score.games() > 0
    }

    pub fn job(&self) -> Option<Job> {
        (self.samples_odds() && self.odds_by_starter.is_none())
            .then(|| Job::Odds(self.setup.clone()))
    }

    pub fn odds(&self) -> Option<Odds> {
        let by_starter = self.odds_by_starter?.filter(|_| self.samples_odds())?;
        Some(Odds::mix(&by_starter, self.setup.first, Numbers::new(1, self.score.games())))
    }

    /// The tally and the seed of the latest setup under which a game was finished.
    pub fn final_scores(&self) -> Option<(Tally, u64)> {
        (self.score.games() > 0).then(|| (self.score.tally(), self.setup.seed)).or(self.earlier)
    }
}
