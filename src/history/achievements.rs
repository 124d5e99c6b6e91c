//! What a person has done so far, from which the screens say what is next for them.

use super::{History, HistorySummary};
use crate::coach::Lesson;
use crate::engine::{Cancel, Level};
use crate::game::{Outcome, Rules};
use crate::players::Player;

#[derive(Clone, Debug, Default)]
pub struct Achievements {
    /// On one board and unaided, weakest first.
    pub levels_beaten: Vec<Level>,
    /// They are counted only on a tiny board, where that takes no time.
    pub mistakes_to_practise: usize,
    /// The lesson for their commonest kind of mistake on 3x3.
    pub most_needed: Option<&'static Lesson>,
}

impl Achievements {
    pub fn read(history: &History, rules: Rules, cancel: &Cancel) -> Self {
        let archive = HistorySummary::read(history, cancel);
        let unaided = archive
            .all_time
            .iter()
            .filter(|(pairing, _)| pairing.rules == rules && !pairing.assisted);
        let mut levels_beaten =
            Vec::from_iter(unaided.filter_map(|(pairing, tally)| match (pairing.x, pairing.o) {
                (Player::Human, other) if tally[Outcome::XWins] > 0 => other.level(),
                (other, Player::Human) if tally[Outcome::OWins] > 0 => other.level(),
                _ => None,
            }));
        levels_beaten.sort();
        levels_beaten.dedup();
        // Between two people at one keyboard, nobody knows whose a mistake was.
        let own = archive
            .games
            .iter()
            .filter_map(|entry| Some((&entry.saved.game, entry.saved.players.own_side()?)));
        let to_practise = || history.course(&archive, rules, 0).mistakes_to_practise(cancel);
        Self {
            levels_beaten,
            mistakes_to_practise: if rules.is_tiny() { to_practise() } else { 0 },
            most_needed: Lesson::most_needed(own, cancel),
        }
    }

    /// The one above the strongest that they have beaten.
    pub fn next_level(&self) -> Option<Level> {
        self.levels_beaten.last()?.stronger()
    }
}
