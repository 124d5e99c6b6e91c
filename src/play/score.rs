//! The running score of a series. Its size is bounded however many games are played.

use super::Tally;
use crate::game::{BySide, Mark, Outcome};

/// How many of the latest results are kept.
const LATEST: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunningScore {
    games: u64,
    by_starter: BySide<Tally>,
    /// Two bits a result, the newest lowest.
    latest: u128,
    streak: u64,
    longest_streaks: [u64; 3],
    trend: Vec<Tally>,
    next_sample: u64,
}

impl RunningScore {
    pub fn record(&mut self, first: Mark, outcome: Outcome) {
        self.games += 1;
        self.by_starter[first].record(outcome);
        self.streak = 1 + self.streak * u64::from(self.latest & 3 == outcome as u128);
        self.latest = self.latest << 2 | outcome as u128;
        let longest = &mut self.longest_streaks[outcome as usize];
        *longest = self.streak.max(*longest);
        if self.games >= self.next_sample {
            self.trend.push(self.tally());
            self.next_sample = self.games + 1 + self.games / 24;
        }
    }

    pub const fn games(&self) -> u64 {
        self.games
    }

    pub fn tally(&self) -> Tally {
        self.by_starter[Mark::X] + self.by_starter[Mark::O]
    }

    /// The games that one side started.
    pub fn started_by(&self, mark: Mark) -> Tally {
        self.by_starter[mark]
    }

    /// The latest results, newest first.
    pub fn latest(&self) -> impl DoubleEndedIterator<Item = Outcome> + ExactSizeIterator {
        let kept = self.games.min(LATEST as u64) as usize;
        (0..kept).map(|age| Outcome::ALL[(self.latest >> (2 * age) & 3) as usize])
    }

    /// The last result, and how many times in a row it has come.
    pub fn streak(&self) -> Option<(Outcome, u64)> {
        self.latest().next().map(|outcome| (outcome, self.streak))
    }

    pub const fn longest_streak(&self, outcome: Outcome) -> u64 {
        self.longest_streaks[outcome as usize]
    }

    /// The tally as it stood after each early game, then ever more sparsely, and as it stands now.
    pub fn trend(&self) -> impl Iterator<Item = Tally> {
        self.trend.iter().copied().chain((self.games > 0).then(|| self.tally()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Outcome::*;

    #[test]
    fn it_keeps_streaks_starters_and_the_latest_results() {
        let mut score = RunningScore::default();
        let results = [XWins, XWins, XWins, Draw, OWins, XWins, OWins, OWins];
        for (outcome, first) in results.into_iter().zip(Mark::BOTH.into_iter().cycle()) {
            score.record(first, outcome);
        }
        assert!(score.latest().rev().eq(results));
        assert_eq!(score.streak(), Some((OWins, 2)));
        assert_eq!(Outcome::ALL.map(|outcome| score.longest_streak(outcome)), [3, 2, 1]);
        assert_eq!(Outcome::ALL.map(|outcome| score.started_by(Mark::O)[outcome]), [2, 1, 1]);
    }

    #[test]
    fn a_million_games_leave_a_short_trend_that_ends_at_the_present() {
        let mut score = RunningScore::default();
        (0..1_000_000).for_each(|_| score.record(Mark::X, Draw));
        assert!(score.trend().count() < 400);
        assert_eq!(score.trend().last(), Some(score.tally()));
        assert_eq!(score.latest().count(), LATEST);
    }
}
