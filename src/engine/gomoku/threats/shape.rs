//! A shape is what one mark on a free cell would make along one lane.
//!
//! These words are used here:
//!
//! - A *lane* is a whole row, column or diagonal.
//! - The *reach* is how far along a lane a mark can be from a cell and still matter to it.
//! - A *block* is a mark of the other side, or the edge of the board.
//! - A *four* lacks one mark of a line, whatever the line length, so it must be blocked at once.
//! - An *open four* can be completed on either of two cells.
//! - A *three* lacks two marks of a line, and is *open* if one more mark would leave two ways to
//!   complete it.

use super::lane::LaneView;
use crate::game::{Rules, set_bits};

/// A mark has room if at least this many lines along the lane could still hold it.
const LINES_FOR_ROOM: usize = 3;

/// With a longer reach than this, a table of every shape would be too large.
const MAX_CACHED_REACH: u32 = 8;

/// A lane shape is what a mark would make along one lane. The shapes are listed from weakest to
/// strongest.
///
/// The names are those of five in a row, whatever the line length: a "four" lacks one mark, a
/// "three" lacks two, and a "two" lacks three. A mark that is alone in its lines is a "one". The
/// ones and the twos differ in how many lines could still hold them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum LaneShape {
    /// No line through the cell can be completed.
    Dead,
    /// The mark is alone, and one or two lines could hold it.
    ClosedOne,
    /// The mark is alone, and three or four lines could hold it.
    OpenOne,
    /// The mark is alone, and five lines could hold it.
    FreeOne,
    /// One line holds the two, and the mark has little room.
    ClosedTwo,
    /// One line holds the two, and the mark has room for other lines.
    LooseTwo,
    /// Two lines hold the two.
    BrokenTwo,
    /// Three lines hold the two.
    OpenTwo,
    /// Four or more lines hold the two.
    FreeTwo,
    /// The three cannot become an open four, and the mark has little room.
    ClosedThree,
    /// The three cannot become an open four, but the mark has room for other lines.
    LooseThree,
    /// One more mark, on one particular cell, would make an open four.
    OpenThree,
    /// One more mark, on any of several cells, would make an open four.
    FreeThree,
    /// One cell would complete a line.
    Four,
    /// Two different cells would each complete a line.
    OpenFour,
    /// The mark completes a line.
    Five,
}

/// A shape cache works shapes out from the rules, and remembers them.
pub struct ShapeCache {
    rules: Rules,
    reach: u32,
    /// The index is [`Self::key`]. The table is empty if lines are so long that it would not fit.
    known_shapes: Vec<Option<LaneShape>>,
}

impl ShapeCache {
    pub fn new(rules: Rules) -> Self {
        // Where a run can be too long, the cell just past the end of a line matters too.
        let long_lines_count = rules.is_line(rules.line_length() + 1);
        let line_length = rules.line_length() as u32;
        let reach = if long_lines_count { line_length - 1 } else { line_length };

        // A key has a half for each side of the cell, with a bit for each cell in reach and one for
        // the block.
        let key_bits = 2 * (reach + 1);
        let table_size = if reach <= MAX_CACHED_REACH { 1 << key_bits } else { 0 };
        Self { rules, reach, known_shapes: vec![None; table_size] }
    }

    /// Returns how far from a cell a mark can be and still change that cell's shape.
    pub const fn reach(&self) -> u32 {
        self.reach
    }

    /// Returns the shape that a mark on `bit` would make. `bit` must be greater than the reach.
    #[inline]
    pub fn shape_at(&mut self, lane: LaneView, bit: u32) -> LaneShape {
        let key = self.key(lane, bit);
        match self.known_shapes.get_mut(key) {
            Some(Some(shape)) => *shape,
            Some(empty_entry) => *empty_entry.insert(classify(self.rules, lane, bit)),
            None => classify(self.rules, lane, bit),
        }
    }

    /// Packs all that decides the shape at `bit` into a small number.
    ///
    /// Nothing beyond the nearest block matters, and the first cell out of reach counts as a block.
    /// So the key has a half for each side of `bit`, which holds the own marks up to the nearest
    /// block, and then one set bit for the block itself.
    #[inline]
    fn key(&self, lane: LaneView, bit: u32) -> usize {
        let half_width = self.reach + 1;

        let upper_start = bit + 1;
        let blocks_above = (lane.blocked >> upper_start) | (1 << self.reach);
        let nearest_above: u64 = 1 << blocks_above.trailing_zeros();
        let marks_above = (lane.own >> upper_start) & (nearest_above - 1);
        let upper_half = marks_above | nearest_above;

        let lower_start = bit - half_width;
        let half_mask: u64 = (2 << self.reach) - 1;
        let blocks_below = ((lane.blocked >> lower_start) & half_mask) | 1;
        let nearest_below: u64 = 1 << blocks_below.ilog2();
        let from_nearest_upward = nearest_below.wrapping_neg();
        let marks_below = (lane.own >> lower_start) & half_mask & from_nearest_upward;
        let lower_half = marks_below | nearest_below;

        ((upper_half << half_width) | lower_half) as usize
    }
}

/// Works out from the rules what shape a mark on `bit` would make. The fullest lines through it
/// decide.
#[cold]
fn classify(rules: Rules, lane: LaneView, bit: u32) -> LaneShape {
    use LaneShape::*;

    let gaps = lane.gaps(rules, bit);
    let Some(marks_lacking) = gaps.clone().map(u64::count_ones).min() else {
        return Dead;
    };
    let smallest_gaps = gaps.clone().filter(|gap| gap.count_ones() == marks_lacking);
    let fullest_line_count = smallest_gaps.clone().count();
    let has_room = gaps.count() >= LINES_FOR_ROOM;
    let is_alone = marks_lacking as usize + 1 == rules.line_length();

    match marks_lacking {
        0 => Five,
        1 if makes_open_four(rules, lane, bit) => OpenFour,
        1 => Four,
        2 => match count_ways_to_open_four(rules, lane, bit, smallest_gaps) {
            0 if has_room => LooseThree,
            0 => ClosedThree,
            1 => OpenThree,
            _ => FreeThree,
        },
        3 | 4 if is_alone => match fullest_line_count {
            1 | 2 => ClosedOne,
            3 | 4 => OpenOne,
            _ => FreeOne,
        },
        3 => match fullest_line_count {
            1 if has_room => LooseTwo,
            1 => ClosedTwo,
            2 => BrokenTwo,
            3 => OpenTwo,
            _ => FreeTwo,
        },
        // Only lines longer than five get here. The three kinds of one then stand for how many
        // marks the line has, so that the search has something to build on.
        4 => FreeOne,
        5.. if is_alone => ClosedOne,
        5.. => OpenOne,
    }
}

/// Returns whether a mark on `bit` would leave more than one way to complete a line through it.
fn makes_open_four(rules: Rules, lane: LaneView, bit: u32) -> bool {
    lane.finishers(rules, bit).count_ones() > 1
}

/// Counts the cells in `gaps` on which one more mark would turn the three at `bit` into an open
/// four.
fn count_ways_to_open_four(
    rules: Rules,
    lane: LaneView,
    bit: u32,
    gaps: impl Iterator<Item = u64>,
) -> usize {
    let cells_in_gaps = gaps.fold(0, |cells, gap| cells | gap);
    let opens = |&next_bit: &u32| makes_open_four(rules, lane.with_own_mark(next_bit), bit);
    set_bits(cells_in_gaps).filter(opens).count()
}

#[cfg(test)]
mod tests {
    use super::LaneShape::*;
    use super::*;
    use crate::game::testing::{no_overline, rules};

    /// The lane starts this far into the word, which leaves room to look off the board.
    const FIRST_BIT: usize = 8;

    /// Returns a bit for each character of `text` that is among `wanted`.
    fn bits_of(text: &str, wanted: &str) -> u64 {
        let mut bits = 0;
        for (index, character) in text.chars().enumerate() {
            if wanted.contains(character) {
                bits |= 1 << (FIRST_BIT + index);
            }
        }
        bits
    }

    /// Returns the shape that X would make on the `*` in `text`. The lane ends where the text does.
    fn shape_of(rules: Rules, text: &str) -> LaneShape {
        let lane = LaneView { own: bits_of(text, "x"), blocked: !bits_of(text, "x.*") };
        let bit = bits_of(text, "*").trailing_zeros();
        ShapeCache::new(rules).shape_at(lane, bit)
    }

    #[test]
    fn lanes_have_the_shapes_that_players_call_them() {
        for (text, with_five_or_more, with_exactly_five) in [
            ("o.x*.o", Dead, Dead),
            ("...x*...", FreeTwo, FreeTwo),
            ("oxx*..", ClosedThree, ClosedThree),
            (".x.x*.", OpenThree, OpenThree),
            ("..xx*..", FreeThree, FreeThree),
            ("oxxx*.", Four, Four),
            ("x.x*x.x", OpenFour, OpenFour),
            ("x.xx*x..", OpenFour, Four),
            ("xxx*xx", Five, Dead),
        ] {
            assert_eq!(shape_of(rules(15, 15, 5), text), with_five_or_more, "{text}");
            assert_eq!(shape_of(no_overline(15, 15, 5), text), with_exactly_five, "{text}");
        }
    }
}
