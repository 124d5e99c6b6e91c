//! The running score of a series. Its size is bounded however many games are played.

use std::hint::select_unpredictable;

use super::tally::Tally;
use crate::game::{BySide, Mark, Outcome};

/// How many of the latest results are kept.
const LATEST_RESULTS: usize = 64;
/// How many bits one result takes in [`RunningScore::latest_results`].
const BITS_PER_RESULT: usize = 2;
const RESULT_MASK: u128 = (1 << BITS_PER_RESULT) - 1;
/// The gap between two samples of the trend is the number of games so far, divided by this.
const TREND_GAP_DIVISOR: u64 = 24;

/// The score of a series so far, with its streaks, its latest results and its trend.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunningScore {
    games: u64,
    /// The tally of the games that each side started.
    by_starter: BySide<Tally>,
    /// The latest results, packed with the newest in the lowest bits.
    latest_results: u128,
    /// How many times in a row the last result has come.
    streak: u64,
    /// The longest streak of each outcome, in the order of [`Outcome::ALL`].
    longest_streaks: [u64; 3],
    /// Samples of the tally as it has grown, oldest first.
    trend: Vec<Tally>,
    /// The number of games at which the trend takes its next sample.
    next_sample_at: u64,
}

impl RunningScore {
    /// Adds the result of a game that `first` started.
    pub fn record(&mut self, first: Mark, outcome: Outcome) {
        self.games += 1;
        self.by_starter[first].record(outcome);

        // Autoplay records millions of random results, and an `if` here would often be
        // mispredicted.
        let repeats_last_result = self.latest_results & RESULT_MASK == outcome as u128;
        self.streak = select_unpredictable(repeats_last_result, self.streak + 1, 1);
        let longest_streak = &mut self.longest_streaks[outcome as usize];
        *longest_streak = self.streak.max(*longest_streak);

        self.latest_results = (self.latest_results << BITS_PER_RESULT) | outcome as u128;

        if self.games >= self.next_sample_at {
            self.trend.push(self.tally());
            self.next_sample_at = self.games + 1 + self.games / TREND_GAP_DIVISOR;
        }
    }

    pub const fn games(&self) -> u64 {
        self.games
    }

    /// Returns the tally of all the games.
    pub fn tally(&self) -> Tally {
        self.by_starter[Mark::X] + self.by_starter[Mark::O]
    }

    /// Returns the tally of the games that one side started.
    pub fn started_by(&self, mark: Mark) -> Tally {
        self.by_starter[mark]
    }

    /// Returns the latest results, newest first. There are 64 at most.
    pub fn latest(&self) -> impl DoubleEndedIterator<Item = Outcome> + ExactSizeIterator {
        let kept = self.games.min(LATEST_RESULTS as u64) as usize;
        (0..kept).map(|games_ago| self.result(games_ago))
    }

    /// Unpacks one of the latest results. The newest was 0 games ago.
    const fn result(&self, games_ago: usize) -> Outcome {
        let bits = (self.latest_results >> (BITS_PER_RESULT * games_ago)) & RESULT_MASK;
        Outcome::ALL[bits as usize]
    }

    /// Returns the last result, and how many times in a row it has come.
    pub fn streak(&self) -> Option<(Outcome, u64)> {
        let last_result = self.latest().next()?;
        Some((last_result, self.streak))
    }

    /// Returns the most times in a row that this outcome has come.
    pub const fn longest_streak(&self, outcome: Outcome) -> u64 {
        self.longest_streaks[outcome as usize]
    }

    /// Returns the tally as it stood after each early game, then at ever longer gaps, and lastly as
    /// it stands now.
    pub fn trend(&self) -> impl Iterator<Item = Tally> {
        let mut samples = self.trend.clone();
        if self.games > 0 {
            samples.push(self.tally());
        }
        samples.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Outcome::{Draw, OWins, XWins};

    #[test]
    fn it_keeps_streaks_starters_and_the_latest_results() {
        let results = [XWins, XWins, XWins, Draw, OWins, XWins, OWins, OWins];
        let mut score = RunningScore::default();
        let mut first = Mark::X;
        for outcome in results {
            score.record(first, outcome);
            first = first.other();
        }

        let oldest_first: Vec<Outcome> = score.latest().rev().collect();
        assert_eq!(oldest_first, results);
        assert_eq!(score.streak(), Some((OWins, 2)));
        assert_eq!(Outcome::ALL.map(|outcome| score.longest_streak(outcome)), [3, 2, 1]);
        assert_eq!(Outcome::ALL.map(|outcome| score.started_by(Mark::O)[outcome]), [2, 1, 1]);
    }

    #[test]
    fn a_million_games_leave_a_short_trend_that_ends_at_the_present() {
        let mut score = RunningScore::default();
        for _ in 0..1_000_000 {
            score.record(Mark::X, Draw);
        }
        assert!(score.trend().count() < 400);
        assert_eq!(score.trend().last(), Some(score.tally()));
        assert_eq!(score.latest().count(), LATEST_RESULTS);
    }
}
