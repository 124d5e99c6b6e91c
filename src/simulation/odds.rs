//! The true chance of each result between two levels, from the whole game tree.

use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::engine::{Cancel, Computer, Level};
use crate::game::{BySide, Mark, Outcome, Position};
use crate::play::{First, Numbers, Setup};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds([f64; 3]);

impl Odds {
    /// For a game drawn at random from a run, if the board is small enough and no bot plays.
    pub fn of(setup: &Setup, numbers: Numbers) -> Option<Self> {
        Self::by_starter(setup).map(|by_starter| Self::mix(&by_starter, setup.first, numbers))
    }

    /// For a game that X starts, and for one that O starts.
    pub fn by_starter(setup: &Setup) -> Option<BySide<Self>> {
        let mut computer = Computer::default();
        let levels = setup.levels().filter(|_| setup.rules.is_tiny())?;
        Some(BySide::from_fn(|first| {
            Self::walk(setup.start(first).position(), levels, &mut computer)
        }))
    }

    pub fn mix(by_starter: &BySide<Self>, first: First, numbers: Numbers) -> Self {
        let x_starts = match first {
            First::X | First::O => f64::from(first == First::X),
            First::Alternate if numbers.count() > 0 => {
                let odd = numbers.count() / 2 + (numbers.count() & numbers.start() & 1);
                odd as f64 / numbers.count() as f64
            }
            First::Toss | First::Alternate => 0.5,
        };
        let (x, o) = (by_starter[Mark::X], by_starter[Mark::O]);
        Self(Outcome::ALL.map(|outcome| x_starts * x[outcome] + (1.0 - x_starts) * o[outcome]))
    }

    /// Works out the chance of reaching each position, a ply at a time.
    fn walk(start: &Position, levels: BySide<Level>, computer: &mut Computer) -> Self {
        let (mut odds, mut turn, cancel) = (Self::default(), start.turn(), Cancel::default());
        let mut reached = FxHashMap::from_iter([(start.pack(), 1.0)]);
        while !reached.is_empty() {
            for (packed, chance) in std::mem::take(&mut reached) {
                let position = Position::unpack(start.rules(), packed, turn);
                let choices = computer.choices(levels[turn], &position, &cancel);
                let share = chance / choices.len() as f64;
                for next in choices.iter().map(|cell| position.after(cell)) {
                    match next.outcome() {
                        Some(outcome) => odds.0[outcome as usize] += share,
                        None => *reached.entry(next.pack()).or_default() += share,
                    }
                }
            }
            turn = turn.other();
        }
        odds
    }
}

impl Index<Outcome> for Odds {
    type Output = f64;

    fn index(&self, outcome: Outcome) -> &f64 {
        &self.0[outcome as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Cancel;
    use crate::engine::Level::*;
    use crate::game::Rules;
    use crate::game::testing::{misere, rules};
    use crate::play::{First, Numbers, Setup, Tally};
    use crate::simulation::Playout;

    fn assert_near(odds: Odds, expected: [f64; 3], within: f64) {
        let near = odds.0.iter().zip(expected).all(|(a, b)| (a - b).abs() < within);
        assert!(near, "{odds:?} is not {expected:?}");
    }

    #[test]
    fn the_levels_have_their_known_odds() {
        for (starter, other, expected) in [
            (Random, Random, [737.0 / 1260.0, 121.0 / 420.0, 8.0 / 63.0]),
            (Easy, Random, [659.0 / 810.0, 341.0 / 2835.0, 25.0 / 378.0]),
            (Medium, Medium, [1177.0 / 3780.0, 73.0 / 420.0, 139.0 / 270.0]),
            (Expert, Random, [191.0 / 192.0, 0.0, 1.0 / 192.0]),
            (Random, Expert, [0.0, 866.0 / 945.0, 79.0 / 945.0]),
            (Expert, Expert, [0.0, 0.0, 1.0]),
        ] {
            let odds = Odds::by_starter(&Setup::between(Rules::CLASSIC, starter, other)).unwrap();
            assert_near(odds[Mark::X], expected, 1e-12);
        }
    }

    #[test]
    fn alternating_starts_are_weighed_by_the_games_in_the_run() {
        let by_starter = BySide::new(Odds([1.0, 0.0, 0.0]), Odds([0.0, 1.0, 0.0]));
        for (start, count, x) in [(1, 1, 1.0), (2, 1, 0.0), (1, 5, 0.6), (2, 4, 0.5), (1, 0, 0.5)] {
            let odds = Odds::mix(&by_starter, First::Alternate, Numbers::new(start, count));
            assert_near(odds, [x, 1.0 - x, 0.0], 1e-12);
        }
    }

    #[test]
    fn samples_settle_on_the_odds() {
        let numbers = Numbers::new(1, 40_000);
        for (rules, x) in
            [(Rules::CLASSIC, Random), (rules(4, 3, 3), Medium), (misere(3, 3, 3), Expert)]
        {
            let (setup, mut tally) = (Setup::between(rules, x, Random), Tally::default());
            let mut playout = Playout::new(setup.clone());
            playout.play(numbers, &Cancel::default(), |played| tally.record(played.outcome));
            let sample = Outcome::ALL.map(|outcome| tally.percent(outcome) / 100.0);
            assert_near(Odds::of(&setup, numbers).unwrap(), sample, 0.01);
        }
    }

    #[test]
    fn hard_can_be_beaten_but_less_than_half_as_often_as_medium() {
        let losses = |level| {
            Odds::of(&Setup::between(Rules::CLASSIC, level, Expert), Numbers::new(1, 1)).unwrap()
                [Outcome::OWins]
        };
        assert!(
            losses(Hard) > 0.0 && losses(Hard) < losses(Medium) / 2.0,
            "{} {}",
            losses(Hard),
            losses(Medium)
        );
    }
}
