//! This module collects the results of a match, and works out each entrant's standing from them.
//!
//! An entrant is known by its index, which is its place on the command line counted from 0.
//!
//! These words are used here:
//!
//! - A *standing* is one entrant's row in the table of results.
//! - The *crosstable* holds each entrant's results against each other entrant.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.

use std::time::Duration;

use serde::Serialize;

use crate::cli::options::Entrant;
use crate::game::Mark;
use crate::players::BotFault;
use crate::tournament::{Crosstable, EntrantTally, Estimate, MatchGame, Openings};

/// `MatchResults` hold all that is known about the games of a match so far.
pub struct MatchResults {
    pub entrants: Vec<Entrant>,
    pub crosstable: Crosstable,
    pub forfeits: Vec<ForfeitGroup>,
    /// This holds each entrant's longest time for a move, leaving out its first move in each game.
    pub slowest_moves: Vec<Duration>,
    /// If the games turn out to be repeats, this option is suggested. There is none if the match has
    /// openings or random moves already.
    pub option_to_vary_games: Option<&'static str>,
}

/// A `ForfeitGroup` stands for all the games that one entrant forfeited for one kind of cause.
pub struct ForfeitGroup {
    pub entrant_index: usize,
    pub count: u64,
    pub first_game_number: u64,
    pub first_fault: BotFault,
}

/// A `Standing` is one entrant's row of the table. JSON and CSV give its fields under these names.
#[derive(Serialize)]
pub struct Standing {
    #[serde(skip)]
    pub entrant_index: usize,
    pub player: String,
    pub games: u64,
    #[serde(flatten)]
    pub tally: EntrantTally,
    /// This is the entrant's share of the points. `low` and `high` are the ends of its 95% interval.
    pub score: f64,
    pub low: f64,
    pub high: f64,
    /// This is the entrant's place on the command line, from 1. It tells two copies of a player apart.
    pub entry: usize,
    /// In a match of two, this is the Elo difference from the other, unless one took every point.
    pub elo: Option<i64>,
    pub rating: i64,
    /// Only a bot has a time for its slowest move.
    pub slowest_ms: Option<u64>,
    pub against: Vec<HeadToHead>,
}

/// A `HeadToHead` holds an entrant's results against one opponent.
#[derive(Serialize)]
pub struct HeadToHead {
    /// This is the opponent's place on the command line, from 1.
    entry: usize,
    wins: u64,
    draws: u64,
    losses: u64,
}

impl MatchResults {
    pub fn new(entrants: Vec<Entrant>, openings: &Openings) -> Self {
        Self {
            crosstable: Crosstable::new(entrants.len()),
            forfeits: Vec::new(),
            slowest_moves: vec![Duration::ZERO; entrants.len()],
            option_to_vary_games: option_to_vary_games(openings),
            entrants,
        }
    }

    /// Counts a finished game, which messages will call by `game_number`.
    pub fn record(&mut self, match_game: &MatchGame, game_number: u64) {
        self.crosstable.record(match_game);

        for mark in Mark::BOTH {
            let entrant_index = match_game.entrant_indices[mark];

            let slowest_so_far = self.slowest_moves[entrant_index];
            self.slowest_moves[entrant_index] = slowest_so_far.max(match_game.slowest_moves[mark]);

            if let Some(fault) = &match_game.faults[mark] {
                self.record_forfeit(entrant_index, fault, game_number);
            }
        }
    }

    fn record_forfeit(&mut self, entrant_index: usize, fault: &BotFault, game_number: u64) {
        for group in &mut self.forfeits {
            if group.entrant_index == entrant_index && group.first_fault.is_same_kind_as(fault) {
                group.count += 1;
                return;
            }
        }

        self.forfeits.push(ForfeitGroup {
            entrant_index,
            count: 1,
            first_game_number: game_number,
            first_fault: fault.clone(),
        });
    }

    /// Returns the entrant's name. If another entrant has the same name, its place on the command line
    /// is added, as in `easy (2)`.
    pub fn unique_name(&self, entrant_index: usize) -> String {
        let name = &self.entrants[entrant_index].name;
        let uses_of_name = self.entrants.iter().filter(|entrant| entrant.name == *name).count();
        if uses_of_name > 1 { format!("{name} ({})", entrant_index + 1) } else { name.clone() }
    }

    /// Returns every entrant's standing, with the highest score first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings = Vec::new();
        for (entrant_index, rating) in self.crosstable.ratings().into_iter().enumerate() {
            standings.push(self.standing(entrant_index, rating));
        }
        standings.sort_by(|left, right| right.score.total_cmp(&left.score));
        standings
    }

    fn standing(&self, entrant_index: usize, rating: f64) -> Standing {
        let entrant = &self.entrants[entrant_index];
        let tally = self.crosstable.total(entrant_index);
        let Estimate { value: score, low, high } = tally.score();

        let elo_difference = tally.elo().value;
        let has_elo = self.entrants.len() == 2 && elo_difference.is_finite();
        let elo = if has_elo { Some(elo_difference.round() as i64) } else { None };

        let slowest_move = self.slowest_moves[entrant_index];
        let slowest_ms =
            if entrant.player.is_bot() { Some(slowest_move.as_millis() as u64) } else { None };

        Standing {
            entrant_index,
            player: entrant.name.clone(),
            games: tally.games(),
            tally,
            score,
            low,
            high,
            entry: entrant_index + 1,
            elo,
            rating: rating.round() as i64,
            slowest_ms,
            against: self.head_to_heads(entrant_index),
        }
    }

    /// Returns the entrant's results against each of the others.
    fn head_to_heads(&self, entrant_index: usize) -> Vec<HeadToHead> {
        let mut head_to_heads = Vec::new();
        for opponent_index in 0..self.entrants.len() {
            if opponent_index == entrant_index {
                continue;
            }
            let tally = self.crosstable.against(entrant_index, opponent_index);
            head_to_heads.push(HeadToHead {
                entry: opponent_index + 1,
                wins: tally.wins,
                draws: tally.draws,
                losses: tally.losses,
            });
        }
        head_to_heads
    }
}

/// Returns an option that would make the games differ, and that this match would accept.
fn option_to_vary_games(openings: &Openings) -> Option<&'static str> {
    let has_given_moves = openings.given.iter().any(|game| !game.moves().is_empty());
    if has_given_moves || openings.random_moves > 0 {
        return None;
    }

    let rules = openings.given[0].rules();
    // CodinGame's protocol, which bots speak in ultimate, can be given only one opening move.
    if rules.is_ultimate() {
        Some("--random-moves 1, if each bot reads the list of legal moves")
    } else {
        Some("--random-moves 2")
    }
}
