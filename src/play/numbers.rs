//! A range of game numbers, and splitting it into chunks of work.

/// A range of consecutive game numbers. Unlike a `Range`, it can include `u64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameNumbers {
    start: u64,
    count: u64,
}

impl GameNumbers {
    /// Returns `count` numbers from `start` on, or fewer if they would pass `u64::MAX`.
    pub fn new(start: u64, count: u64) -> Self {
        let numbers_left = (u64::MAX - start).saturating_add(1);
        Self { start, count: count.min(numbers_left) }
    }

    pub const fn start(self) -> u64 {
        self.start
    }

    pub const fn count(self) -> u64 {
        self.count
    }

    pub fn iter(self) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |offset| self.start + offset)
    }

    /// Splits the range into chunks of `size` numbers. The last chunk may be shorter.
    pub fn chunks(self, size: u64) -> impl Iterator<Item = Self> {
        let chunk_count = self.count.div_ceil(size);
        (0..chunk_count).map(move |index| self.chunk(index, size))
    }

    /// Returns the chunk that [`GameNumbers::chunks`] gives at this index, counting from 0.
    pub fn chunk(self, index: u64, size: u64) -> Self {
        let offset = index * size;
        let numbers_left = self.count - offset;
        Self { start: self.start + offset, count: size.min(numbers_left) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_cover_the_numbers_up_to_the_very_last() {
        let numbers = GameNumbers::new(u64::MAX - 6, 100);
        let covered: Vec<u64> = numbers.chunks(3).flat_map(GameNumbers::iter).collect();
        let expected: Vec<u64> = (u64::MAX - 6..=u64::MAX).collect();
        assert_eq!(covered, expected);
    }
}
