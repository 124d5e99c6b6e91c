//! What a person has done so far, from which the screens suggest what to do next.

use super::file::History;
use super::summary::{HistorySummary, Pairing};
use crate::coach::Lesson;
use crate::engine::{Cancel, Level};
use crate::game::{Outcome, Rules};
use crate::play::Tally;
use crate::players::Player;

/// What a history says about a person's play on one board.
#[derive(Clone, Debug, Default)]
pub struct Achievements {
    /// The levels that the person has beaten on this board without help, weakest first.
    pub levels_beaten: Vec<Level>,
    /// How many of the person's mistakes on this board are waiting to be practised. They are
    /// counted only on a tiny board, where that takes no time.
    pub mistakes_to_practise: usize,
    /// The lesson for the person's commonest kind of mistake on 3x3.
    pub most_needed_lesson: Option<&'static Lesson>,
}

impl Achievements {
    /// Reads the whole history, and returns the achievements on the board with these rules.
    pub fn read(history: &History, rules: Rules, cancel: &Cancel) -> Self {
        let summary = HistorySummary::read(history, cancel);
        Self {
            levels_beaten: levels_beaten(&summary, rules),
            mistakes_to_practise: count_mistakes_to_practise(history, &summary, rules, cancel),
            most_needed_lesson: most_needed_lesson(&summary, cancel),
        }
    }

    /// Returns the level above the strongest that the person has beaten.
    pub fn next_level(&self) -> Option<Level> {
        let strongest_beaten = self.levels_beaten.last()?;
        strongest_beaten.stronger()
    }
}

/// Returns the levels that a person has beaten under these rules without help, weakest first.
fn levels_beaten(summary: &HistorySummary, rules: Rules) -> Vec<Level> {
    let mut levels = Vec::new();
    for (pairing, tally) in summary.all_time.iter() {
        if pairing.rules != rules || pairing.assisted {
            continue;
        }
        if let Some(level) = level_beaten_in(&pairing, tally) {
            levels.push(level);
        }
    }
    levels.sort();
    levels.dedup();
    levels
}

/// Returns the computer's level, if the pairing is of a person and a computer and the person has
/// won at least once.
fn level_beaten_in(pairing: &Pairing, tally: Tally) -> Option<Level> {
    let person_won_as_x = pairing.x == Player::Human && tally[Outcome::XWins] > 0;
    let person_won_as_o = pairing.o == Player::Human && tally[Outcome::OWins] > 0;
    if person_won_as_x {
        pairing.o.level()
    } else if person_won_as_o {
        pairing.x.level()
    } else {
        None
    }
}

fn count_mistakes_to_practise(
    history: &History,
    summary: &HistorySummary,
    rules: Rules,
    cancel: &Cancel,
) -> usize {
    if !rules.is_tiny() {
        return 0;
    }
    let any_seed = 0;
    history.puzzle_course(summary, rules, any_seed).count_mistakes_to_practise(cancel)
}

fn most_needed_lesson(summary: &HistorySummary, cancel: &Cancel) -> Option<&'static Lesson> {
    let mut own_games = Vec::new();
    for entry in &summary.games {
        // Between two people at one keyboard, nobody knows whose a mistake was.
        if let Some(own_side) = entry.saved.players.own_side() {
            own_games.push((&entry.saved.game, own_side));
        }
    }
    Lesson::most_needed(own_games.into_iter(), cancel)
}
