//! A count of how many games ended each way, and how sure the shares that it measures are.

use std::io::{self, Write};
use std::ops::{Add, Index};

use serde::{Serialize, Serializer};

use crate::game::Outcome;

/// The distance from the mean, in standard deviations, that leaves 2.5% of a normal distribution on
/// each side.
const Z_95: f64 = 1.959_964;

/// How many games ended each way. Indexing it with an [`Outcome`] gives that outcome's count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The count of each outcome, in the order of [`Outcome::ALL`].
    counts: [u64; 3],
}

impl Tally {
    /// Returns the heading for an outcome's count in a table.
    pub const fn label(outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::XWins => "X wins",
            Outcome::OWins => "O wins",
            Outcome::Draw => "Draws",
        }
    }

    pub const fn record(&mut self, outcome: Outcome) {
        self.counts[outcome as usize] += 1;
    }

    pub const fn record_many(&mut self, outcome: Outcome, games: u64) {
        self.counts[outcome as usize] += games;
    }

    pub fn games(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Returns the percentage of the games that had this outcome, or zero if there are no games.
    pub fn percent(&self, outcome: Outcome) -> f64 {
        let games = self.games();
        if games == 0 {
            return 0.0;
        }
        100.0 * self[outcome] as f64 / games as f64
    }

    /// Returns the lower and upper ends of the 95% confidence interval for an outcome's share of
    /// the games, each from 0 to 1.
    pub fn confidence_interval(&self, outcome: Outcome) -> (f64, f64) {
        let share = self.percent(outcome) / 100.0;
        // A game either has this outcome or has not, so none counts as half a point.
        let draw_share = 0.0;
        confidence_interval(share, draw_share, self.games())
    }

    /// Writes the final scores as a table, with the seed. Each outcome's line ends with the text
    /// that `line_ending` returns for it.
    pub fn write(
        &self,
        out: &mut impl Write,
        seed: u64,
        line_ending: impl Fn(Outcome) -> String,
    ) -> io::Result<()> {
        let games = self.games();
        let width = games.to_string().len().max(2);

        writeln!(out, "Games   {games:width$}")?;
        for outcome in Outcome::ALL {
            let label = Self::label(outcome);
            let count = self[outcome];
            let percent = self.percent(outcome);
            let ending = line_ending(outcome);
            writeln!(out, "{label:8}{count:width$} {percent:5.1}%{ending}")?;
        }
        writeln!(out, "Seed    {seed:width$}")
    }
}

impl Index<Outcome> for Tally {
    type Output = u64;

    fn index(&self, outcome: Outcome) -> &u64 {
        &self.counts[outcome as usize]
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([
            ("games", self.games()),
            ("x_wins", self[Outcome::XWins]),
            ("o_wins", self[Outcome::OWins]),
            ("draws", self[Outcome::Draw]),
        ])
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { counts: Outcome::ALL.map(|outcome| self[outcome] + other[outcome]) }
    }
}

/// Returns the lower and upper ends of Wilson's 95% confidence interval for a `share` of the points
/// that was measured on a number of `games`. Shares run from 0 to 1.
///
/// `draw_share` is the share of the games that were drawn, for half a point each. A draw varies
/// less than a win or a loss, so with draws the games count for more, by the ratio of the two
/// variances. That ratio is taken with one more win and one more loss, so that a run of nothing but
/// draws still leaves doubt.
pub fn confidence_interval(share: f64, draw_share: f64, games: u64) -> (f64, f64) {
    if games == 0 {
        return (0.0, 1.0);
    }
    let games = games as f64;

    let variance_without_draws = share * (1.0 - share);
    let variance_with_draws = variance_without_draws - draw_share / 4.0;
    // The extra win and the extra loss each add a quarter to a sum of squared deviations.
    let squares_without_draws = games * variance_without_draws + 0.5;
    let squares_with_draws = games * variance_with_draws + 0.5;
    let effective_games = games * squares_without_draws / squares_with_draws;

    let z_squared = Z_95 * Z_95;
    let denominator = effective_games + z_squared;
    let centre = (share * effective_games + z_squared / 2.0) / denominator;
    let spread = (effective_games * variance_without_draws + z_squared / 4.0).sqrt();
    let margin = Z_95 * spread / denominator;
    (round_share(centre - margin), round_share(centre + margin))
}

/// Rounds a share to six decimal places. This also makes an interval end at exactly 0 or 1 when one
/// side has won every game.
fn round_share(share: f64) -> f64 {
    let millionths = (share * 1e6).round();
    // `abs` turns a negative zero into zero.
    millionths.abs() / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_games_every_percentage_is_zero() {
        for outcome in Outcome::ALL {
            assert_eq!(Tally::default().percent(outcome), 0.0);
        }
    }

    #[test]
    fn the_final_scores_line_up() {
        let tally = Tally { counts: [4, 6, 2] };
        let mut text = Vec::new();
        tally.write(&mut text, 1, |_| String::new()).unwrap();

        let expected = concat!(
            "Games   12\n",
            "X wins   4  33.3%\n",
            "O wins   6  50.0%\n",
            "Draws    2  16.7%\n",
            "Seed     1\n",
        );
        assert_eq!(String::from_utf8(text).unwrap(), expected);
    }

    #[test]
    fn it_gives_the_textbook_intervals() {
        assert_eq!(confidence_interval(0.5, 0.0, 100), (0.403832, 0.596168));
        assert_eq!(confidence_interval(0.0, 0.0, 10), (0.0, 0.277533));
        assert_eq!(confidence_interval(1.0, 0.0, 10), (0.722467, 1.0));
    }
}
