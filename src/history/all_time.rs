//! The all-time record: a tally of the finished games for each board and pair of players.

use std::collections::BTreeMap;

use super::SavedGame;
use crate::game::{Mark, Outcome, Rules};
use crate::play::Tally;
use crate::players::{Name, Player};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pairing {
    pub rules: Rules,
    pub x: Player,
    pub o: Player,
    pub x_name: Name,
    pub o_name: Name,
    pub assisted: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AllTimeTallies(BTreeMap<Pairing, Tally>);

impl AllTimeTallies {
    pub fn add(&mut self, saved: &SavedGame) {
        if let Some(outcome) = saved.game.outcome() {
            let [x, o] = Mark::BOTH.map(|mark| saved.players[mark].clone());
            let [x_name, o_name] = Mark::BOTH.map(|mark| saved.names[mark].clone());
            let pairing = Pairing {
                rules: saved.game.rules(),
                x,
                o,
                x_name,
                o_name,
                assisted: saved.assisted,
            };
            self.0.entry(pairing).or_default().record(outcome);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The games between these two, whichever side each took, counted as if each had kept its side.
    pub fn between(&self, pairing: Pairing) -> [u64; 3] {
        let Pairing { x, o, x_name, o_name, .. } = pairing.clone();
        let swapped = Pairing { x: o, o: x, x_name: o_name, o_name: x_name, ..pairing.clone() };
        let counts = |pairing| {
            Outcome::ALL.map(|outcome| self.0.get(pairing).map_or(0, |tally| tally[outcome]))
        };
        let ([x, o, draws], [as_o, as_x, more_draws]) = (counts(&pairing), counts(&swapped));
        if swapped == pairing { [x, o, draws] } else { [x + as_x, o + as_o, draws + more_draws] }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pairing, Tally)> {
        self.0.iter().map(|(pairing, &tally)| (pairing.clone(), tally))
    }
}
