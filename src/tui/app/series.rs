//! The games played under one setup: the one on the board, the log of earlier ones, the score.

use std::collections::VecDeque;

use super::round::Round;
use crate::game::Game;
use crate::history::SavedGame;
use crate::series::{First, Score, Setup, Tally};

/// How many earlier games the log keeps.
pub const LOGGED_GAMES: usize = 100;

pub struct Series {
    pub setup: Setup,
    pub round: Round,
    pub score: Score,
    pub log: VecDeque<Round>,
    /// The lines that have left the log, so that a scrolled view can keep its place.
    pub dropped_lines: usize,
    /// Whether the exact odds describe every scored game: no person moved, and one rule set the
    /// starts.
    follows_odds: bool,
    /// The final scores of the series that this one replaced.
    earlier: Option<(Tally, u64)>,
}

impl Series {
    pub fn new(setup: Setup) -> Self {
        let (round, score) = (Round::new(&setup, 1), Score::default());
        Self {
            setup,
            round,
            score,
            log: VecDeque::new(),
            dropped_lines: 0,
            follows_odds: true,
            earlier: None,
        }
    }

    pub fn restore(saved: &SavedGame, first: First) -> Self {
        let setup =
            Setup { rules: saved.game.rules(), players: saved.players, first, seed: saved.seed };
        Self { round: Round::restore(saved), ..Self::new(setup) }
    }

    /// Starts a game under `setup`. Other players or rules start a new score.
    pub fn start(&mut self, setup: Setup) {
        let continues = Setup { first: self.setup.first, ..setup } == self.setup;
        if continues && self.score.games() > 0 {
            self.follows_odds &= setup.first == self.setup.first;
            self.setup = setup;
            self.replace_round(Round::new(&setup, self.next_number()));
        } else {
            *self = Self { earlier: self.final_scores(), ..Self::new(setup) };
        }
    }

    /// Whether there is a score, and it is a sample of the setup's exact odds.
    pub const fn samples_odds(&self) -> bool {
        self.follows_odds && self.score.games() > 0
    }

    /// The tally and the seed of the latest series in which a game was finished.
    pub fn final_scores(&self) -> Option<(Tally, u64)> {
        (self.score.games() > 0).then(|| (self.score.tally(), self.setup.seed)).or(self.earlier)
    }

    /// An abandoned game is not scored, and gives up its number.
    pub fn next_number(&self) -> u64 {
        let counted = self.round.practice || self.round.game.outcome().is_some();
        self.round.number.saturating_add(counted.into())
    }

    /// Scores the game on the board if it has just finished for the first time, and says if so.
    pub fn count(&mut self) -> bool {
        let Round { game, practice, person_moved, .. } = &self.round;
        let Some(outcome) = game.outcome().filter(|_| !practice) else { return false };
        self.score.record(game.first(), outcome);
        self.follows_odds &= !person_moved;
        true
    }

    /// A scored game stays in the log as it was, and the board goes on with a copy.
    pub fn undo_to(&mut self, ply: usize) {
        if self.round.game.outcome().is_some() && !self.round.practice {
            self.replace_round(Round { practice: true, ..self.round.clone() });
        }
        self.round.game.undo_to(ply);
        self.round.assisted = true;
        self.round.review = None;
    }

    /// Takes over the score, and the last of the games, from a run that was played elsewhere.
    pub fn absorb(&mut self, score: Score, latest: Vec<(u64, Game)>) {
        self.score = score;
        for (number, game) in latest {
            self.replace_round(Round { game, ..Round::new(&self.setup, number) });
        }
    }

    fn replace_round(&mut self, round: Round) {
        let old = std::mem::replace(&mut self.round, round);
        if old.game.outcome().is_some() {
            self.log.push_back(old);
        }
        if self.log.len() > LOGGED_GAMES {
            self.dropped_lines += self.log.pop_front().map_or(0, |round| round.log_lines());
        }
    }
}
