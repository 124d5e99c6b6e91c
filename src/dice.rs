//! Provides seeded randomness. A game's dice depend only on the seed and the game's number, which
//! is why the screen, the simulator and any number of threads all play the same games.

use rand::{Rng, SeedableRng};
use rand_mt::Mt;
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::game::{Cell, Cells};

/// Returns a random seed that is short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// Every id of a game is less than this, because JSON readers keep only 53 bits of a number.
pub const ID_LIMIT: u64 = 1 << 53;

/// Returns a random id for a game.
pub fn fresh_id() -> u64 {
    rand::random_range(0..ID_LIMIT)
}

/// Gives the random rolls of one game.
///
/// The first roll is for the coin toss. After it each move has one roll, whether or not its player
/// uses it. So neither a person's move nor an undo shifts a later roll.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Returns the dice for the game with this number, in the series that has this seed.
    #[inline]
    pub fn new(seed: u64, game_number: u64) -> Self {
        // Without the scrambling, seed 2 would replay the games of seed 1, shifted by one place.
        let scrambled_seed = SplitMix64::seed_from_u64(seed).next_u64();
        let game_seed = scrambled_seed.wrapping_add(game_number);
        Self(Xoshiro256PlusPlus::seed_from_u64(game_seed))
    }

    pub fn roll(&mut self) -> Roll {
        Roll(self.0.next_u64())
    }

    /// Puts the items in a random order, by the Fisher-Yates method. The `rand` crate's shuffle is
    /// not used, because its results may change between versions.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            let other_index = self.roll().below(index + 1);
            items.swap(index, other_index);
        }
    }
}

/// A roll is 64 random bits, which can be turned into one random choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll(u64);

impl Roll {
    /// Returns all 64 bits of the roll.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Returns a number that is less than `count`. Each is equally likely, to within `count` parts
    /// in 2^64.
    ///
    /// The `rand` crate's range sampling is not used, because its results may change between
    /// versions, and because it may take more than one roll.
    pub const fn below(self, count: usize) -> usize {
        // The roll is read as a fraction of 2^64, and the result is that fraction of `count`.
        let product = self.0 as u128 * count as u128;
        (product >> 64) as usize
    }

    /// Picks one of the cells, each being equally likely. A higher roll picks a cell with a higher
    /// number. It panics if the set is empty.
    pub fn pick(self, cells: Cells) -> Cell {
        let index = self.below(cells.len());
        cells.iter().nth(index).expect("there is a cell to pick")
    }
}

/// Gives the same random numbers as CPython's `random` module does after `random.seed(n)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonDice(Mt);

impl PythonDice {
    pub fn new(seed: u64) -> Self {
        // CPython splits the seed into as few 32-bit words as will hold it, lowest first.
        let low_word = seed as u32;
        let high_word = (seed >> 32) as u32;
        if high_word == 0 {
            Self(Mt::new_with_key([low_word]))
        } else {
            Self(Mt::new_with_key([low_word, high_word]))
        }
    }

    /// Returns what Python's `random.randrange(count)` would. Python draws a number with as many
    /// bits as `count` has, and draws again until the number is less than `count`.
    pub fn randrange(&mut self, count: usize) -> usize {
        let unwanted_bits = (count as u32).leading_zeros();
        loop {
            let value = (self.0.next_u32() >> unwanted_bits) as usize;
            if value < count {
                return value;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_reaches_both_ends_of_its_range_and_no_further() {
        assert_eq!(Roll(0).below(9), 0);
        assert_eq!(Roll(1 << 63).below(9), 4);
        assert_eq!(Roll(u64::MAX).below(9), 8);
    }

    #[test]
    fn neighbouring_seeds_share_no_games() {
        for game_of_seed_1 in 1..100 {
            for game_of_seed_2 in 1..100 {
                let roll_of_seed_1 = Dice::new(1, game_of_seed_1).roll();
                let roll_of_seed_2 = Dice::new(2, game_of_seed_2).roll();
                assert_ne!(roll_of_seed_1, roll_of_seed_2);
            }
        }
    }

    /// Returns the first ten results of `randrange(9)` for a seed.
    fn first_ten_python_numbers(seed: u64) -> Vec<usize> {
        let mut dice = PythonDice::new(seed);
        (0..10).map(|_| dice.randrange(9)).collect()
    }

    #[test]
    fn python_dice_give_what_cpython_gives() {
        assert_eq!(first_ten_python_numbers(0), [6, 6, 0, 4, 8, 7, 6, 4, 7, 5]);
        assert_eq!(first_ten_python_numbers(1), [2, 1, 4, 1, 7, 7, 7, 6, 3, 1]);
        assert_eq!(first_ten_python_numbers(1 << 32), [1, 5, 6, 0, 0, 5, 8, 7, 0, 2]);
        assert_eq!(first_ten_python_numbers(u64::MAX), [0, 3, 5, 3, 7, 1, 5, 0, 3, 8]);
    }
}
