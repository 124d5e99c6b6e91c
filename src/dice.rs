//! Seeded randomness. A game's dice depend on the seed and the game's number alone, which is
//! what makes the screen, the simulator and any number of threads agree.

use rand::{Rng, SeedableRng};
use rand_mt::Mt;
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::game::{Cell, Cells};

/// A seed short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// How many ids a game can have. JSON readers keep 53 bits of a number.
pub const IDS: u64 = 1 << 53;

pub fn fresh_id() -> u64 {
    rand::random_range(0..IDS)
}

/// The rolls of one game: the first is for the toss, and then each move has one, whether or not
/// its player uses it. So neither a person's move nor an undo shifts a later roll.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    #[inline]
    pub fn new(seed: u64, game: u64) -> Self {
        // Scrambled first, or seed 2 would replay the games of seed 1, one place along.
        let series = SplitMix64::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(series.wrapping_add(game)))
    }

    pub fn roll(&mut self) -> Roll {
        Roll(self.0.next_u64())
    }

    /// Fisher and Yates's shuffle. Unlike rand's, it cannot change between versions.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.roll().below(last + 1)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll(u64);

impl Roll {
    pub const fn number(self) -> u64 {
        self.0
    }
    /// A number below `count`, even to within `count` parts in 2^64. It is not rand's range
    /// sampling, which may change between versions and take more than one roll.
    pub const fn below(self, count: usize) -> usize {
        ((self.0 as u128 * count as u128) >> 64) as usize
    }

    /// One of the cells, evenly and in the order of their numbers. There must be one.
    pub fn pick(self, cells: Cells) -> Cell {
        cells.iter().nth(self.below(cells.len())).expect("there is a cell to pick")
    }
}

/// The stream that CPython's `random.seed(n)` starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonDice(Mt);

impl PythonDice {
    pub fn new(seed: u64) -> Self {
        let words = [seed as u32, (seed >> 32) as u32];
        let used = if words[1] == 0 { 1 } else { 2 };
        Self(Mt::new_with_key(words.into_iter().take(used)))
    }

    /// Takes as many of an output's top bits as `count` has, until they fall below it.
    pub fn randrange(&mut self, count: usize) -> usize {
        loop {
            let value = (self.0.next_u32() >> (count as u32).leading_zeros()) as usize;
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
        assert_eq!([0, 1 << 63, u64::MAX].map(|roll| Roll(roll).below(9)), [0, 4, 8]);
    }

    #[test]
    fn neighbouring_seeds_share_no_games() {
        let first_roll = |seed, game| Dice::new(seed, game).roll();
        assert!((1..100).all(|a| (1..100).all(|b| first_roll(1, a) != first_roll(2, b))));
    }

    #[test]
    fn python_dice_give_what_cpython_gives() {
        let stream = |seed| {
            let mut dice = PythonDice::new(seed);
            [(); 10].map(|()| dice.randrange(9))
        };
        assert_eq!(stream(0), [6, 6, 0, 4, 8, 7, 6, 4, 7, 5]);
        assert_eq!(stream(1), [2, 1, 4, 1, 7, 7, 7, 6, 3, 1]);
        assert_eq!(stream(1 << 32), [1, 5, 6, 0, 0, 5, 8, 7, 0, 2]);
        assert_eq!(stream(u64::MAX), [0, 3, 5, 3, 7, 1, 5, 0, 3, 8]);
    }
}
