//! Works out the exact chance of each result between two levels, by walking the whole game tree.
//!
//! These words are used here:
//!
//! - A *level* is one of the built-in computer players, from `random` to `expert`.
//! - A *setup* holds what a series of games is played with: the rules, the players, who starts and
//!   the seed.
//! - A *packed* position is one whose marks are held in a single number.

use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::engine::{Cancel, Computer, Level};
use crate::game::{BySide, Mark, Outcome, Position};
use crate::play::{GameNumbers, Setup, StartRule};

/// Holds the chance, from 0 to 1, of each result of a game. Index it with an [`Outcome`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds([f64; 3]);

impl Odds {
    /// Returns the odds for a game that is drawn at random from those with these numbers. It
    /// returns `None` if the board is too large to walk, or if a bot plays.
    pub fn for_games(setup: &Setup, numbers: GameNumbers) -> Option<Self> {
        let by_starter = Self::by_starter(setup)?;
        Some(Self::weighted_by_starter(&by_starter, setup.first, numbers))
    }

    /// Returns the odds for a game that X starts, and those for a game that O starts. It returns
    /// `None` if the board is too large to walk, or if a bot plays. A person counts as `random`.
    pub fn by_starter(setup: &Setup) -> Option<BySide<Self>> {
        if !setup.rules.is_tiny() {
            return None;
        }
        let levels = setup.levels()?;

        let mut computer = Computer::default();
        Some(BySide::from_fn(|first| {
            let game = setup.new_game(first);
            Self::walk_game_tree(game.position(), levels, &mut computer)
        }))
    }

    /// Averages the odds for each starter, weighted by the share of these games that it starts.
    pub fn weighted_by_starter(
        by_starter: &BySide<Self>,
        first: StartRule,
        numbers: GameNumbers,
    ) -> Self {
        let x_share = share_started_by_x(first, numbers);
        let o_share = 1.0 - x_share;
        Self(Outcome::ALL.map(|outcome| {
            x_share * by_starter[Mark::X][outcome] + o_share * by_starter[Mark::O][outcome]
        }))
    }

    /// Works out the chance of reaching each position from `start`, one move deeper at a time, and
    /// adds up the chances of the finished ones. A level picks evenly among its choices.
    fn walk_game_tree(start: &Position, levels: BySide<Level>, computer: &mut Computer) -> Self {
        let never_cancelled = Cancel::default();
        let mut odds = Self::default();
        let mut turn = start.turn();

        // This maps each unfinished position at the current depth, packed, to its chance.
        let mut chances = FxHashMap::from_iter([(start.pack(), 1.0)]);
        while !chances.is_empty() {
            let mut next_chances = FxHashMap::default();
            for (packed, chance) in chances {
                let position = Position::unpack(start.rules(), packed, turn);
                let choices = computer.best_moves(levels[turn], &position, &never_cancelled);
                let chance_of_each = chance / choices.len() as f64;

                for cell in choices {
                    let next = position.after(cell);
                    match next.outcome() {
                        Some(outcome) => odds.0[outcome as usize] += chance_of_each,
                        None => *next_chances.entry(next.pack()).or_default() += chance_of_each,
                    }
                }
            }
            chances = next_chances;
            turn = turn.other();
        }
        odds
    }
}

/// Returns the share, from 0 to 1, of the games with these numbers that X is expected to start.
fn share_started_by_x(first: StartRule, numbers: GameNumbers) -> f64 {
    match first {
        StartRule::X => 1.0,
        StartRule::O => 0.0,
        StartRule::Toss => 0.5,
        StartRule::Alternate => share_of_odd_numbers(numbers),
    }
}

/// Returns the share of these numbers that are odd, or one half if there are no numbers.
fn share_of_odd_numbers(numbers: GameNumbers) -> f64 {
    let count = numbers.count();
    if count == 0 {
        return 0.5;
    }

    let begins_with_odd_number = numbers.start() % 2 == 1;
    let odd_count = if begins_with_odd_number { count.div_ceil(2) } else { count / 2 };
    odd_count as f64 / count as f64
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
    use crate::engine::Level::{Easy, Expert, Hard, Medium, Random};
    use crate::game::Rules;
    use crate::game::testing::{misere, rules};
    use crate::play::Tally;
    use crate::simulation::Playout;

    /// Checks the odds against the `expected` chances that X wins, that O wins, and of a draw.
    fn assert_near(odds: Odds, expected: [f64; 3], tolerance: f64) {
        for (chance, expected_chance) in odds.0.into_iter().zip(expected) {
            assert!((chance - expected_chance).abs() < tolerance, "{odds:?} is not {expected:?}");
        }
    }

    #[test]
    fn the_levels_have_their_known_odds() {
        for (x_level, o_level, expected) in [
            (Random, Random, [737.0 / 1260.0, 121.0 / 420.0, 8.0 / 63.0]),
            (Easy, Random, [659.0 / 810.0, 341.0 / 2835.0, 25.0 / 378.0]),
            (Medium, Medium, [1177.0 / 3780.0, 73.0 / 420.0, 139.0 / 270.0]),
            (Expert, Random, [191.0 / 192.0, 0.0, 1.0 / 192.0]),
            (Random, Expert, [0.0, 866.0 / 945.0, 79.0 / 945.0]),
            (Expert, Expert, [0.0, 0.0, 1.0]),
        ] {
            let setup = Setup::between(Rules::CLASSIC, x_level, o_level);
            let by_starter = Odds::by_starter(&setup).unwrap();
            assert_near(by_starter[Mark::X], expected, 1e-12);
        }
    }

    #[test]
    fn alternating_starts_are_weighed_by_the_games_in_the_run() {
        let starter_always_wins = BySide::new(Odds([1.0, 0.0, 0.0]), Odds([0.0, 1.0, 0.0]));
        for (numbers, x_share) in [
            (GameNumbers::new(1, 1), 1.0),
            (GameNumbers::new(2, 1), 0.0),
            (GameNumbers::new(1, 5), 0.6),
            (GameNumbers::new(2, 4), 0.5),
            (GameNumbers::new(1, 0), 0.5),
        ] {
            let odds =
                Odds::weighted_by_starter(&starter_always_wins, StartRule::Alternate, numbers);
            assert_near(odds, [x_share, 1.0 - x_share, 0.0], 1e-12);
        }
    }

    #[test]
    fn samples_settle_on_the_odds() {
        let numbers = GameNumbers::new(1, 40_000);
        let cases = [(Rules::CLASSIC, Random), (rules(4, 3, 3), Medium), (misere(3, 3, 3), Expert)];
        for (rules, x_level) in cases {
            let setup = Setup::between(rules, x_level, Random);
            let mut tally = Tally::default();
            let mut playout = Playout::new(setup.clone());
            playout.play(numbers, &Cancel::default(), |played| tally.record(played.outcome));

            let sample = Outcome::ALL.map(|outcome| tally.percent(outcome) / 100.0);
            assert_near(Odds::for_games(&setup, numbers).unwrap(), sample, 0.01);
        }
    }

    fn chance_of_losing_to_expert(level: Level) -> f64 {
        let setup = Setup::between(Rules::CLASSIC, level, Expert);
        let odds = Odds::for_games(&setup, GameNumbers::new(1, 1)).unwrap();
        odds[Outcome::OWins]
    }

    #[test]
    fn hard_can_be_beaten_but_less_than_half_as_often_as_medium() {
        let hard = chance_of_losing_to_expert(Hard);
        let medium = chance_of_losing_to_expert(Medium);
        assert!(hard > 0.0);
        assert!(hard < medium / 2.0, "{hard} {medium}");
    }
}
