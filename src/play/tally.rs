//! How many games ended each way, and the final scores as text.

use std::io::{self, Write};
use std::ops::{Add, Index};

use serde::{Serialize, Serializer};

use super::interval;
use crate::game::Outcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([u64; 3]);

impl Tally {
    pub const fn label(outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::XWins => "X wins",
            Outcome::OWins => "O wins",
            Outcome::Draw => "Draws",
        }
    }

    pub const fn record(&mut self, outcome: Outcome) {
        self.0[outcome as usize] += 1;
    }

    pub const fn record_many(&mut self, outcome: Outcome, games: u64) {
        self.0[outcome as usize] += games;
    }

    pub fn games(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Zero while no game has been played.
    pub fn percent(&self, outcome: Outcome) -> f64 {
        100.0 * self[outcome] as f64 / self.games().max(1) as f64
    }

    /// The 95% interval of a result's share.
    pub fn interval(&self, outcome: Outcome) -> (f64, f64) {
        interval(self.percent(outcome) / 100.0, 0.0, self.games())
    }

    /// Each result's line ends with what `more` says of it.
    pub fn write(
        &self,
        out: &mut impl Write,
        seed: u64,
        more: impl Fn(Outcome) -> String,
    ) -> io::Result<()> {
        let width = self.games().to_string().len().max(2);
        writeln!(out, "Games   {:width$}", self.games())?;
        for outcome in Outcome::ALL {
            let (label, percent) = (Self::label(outcome), self.percent(outcome));
            writeln!(out, "{label:8}{:width$} {percent:5.1}%{}", self[outcome], more(outcome))?;
        }
        writeln!(out, "Seed    {seed:width$}")
    }
}

impl Index<Outcome> for Tally {
    type Output = u64;

    fn index(&self, outcome: Outcome) -> &u64 {
        &self.0[outcome as usize]
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [x_wins, o_wins, draws] = self.0;
        let fields =
            [("games", self.games()), ("x_wins", x_wins), ("o_wins", o_wins), ("draws", draws)];
        serializer.collect_map(fields)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(Outcome::ALL.map(|outcome| self[outcome] + other[outcome]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_games_every_percentage_is_zero() {
        assert_eq!(Outcome::ALL.map(|outcome| Tally::default().percent(outcome)), [0.0; 3]);
    }

    #[test]
    fn the_final_scores_line_up() {
        let mut text = Vec::new();
        Tally([4, 6, 2]).write(&mut text, 1, |_| String::new()).unwrap();
        let lines =
            "Games   12\nX wins   4  33.3%\nO wins   6  50.0%\nDraws    2  16.7%\nSeed     1\n";
        assert_eq!(String::from_utf8(text).unwrap(), lines);
    }
}
