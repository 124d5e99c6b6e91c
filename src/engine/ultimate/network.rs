//! The evaluation of ultimate is a neural network with one hidden layer. Each *unit* of that layer
//! adds up a weight for every feature of the position, and the score is a weighted sum of the
//! units. A move changes only a few features, so the search updates the units' sums move by move.
//!
//! Each unit looks at the position in all eight of its mirror images, with the same weights. So
//! mirror images score the same, and there are few weights to learn.
//!
//! The network works in whole numbers, so that every machine agrees. `tools/tune` writes its
//! weights.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *feature* is one fact about a position that the network sees, such as "the mover has the
//!   centre of board 3". Each has a row of weights.
//! - A *mirror image* of a position is the same position rotated or reflected.
//! - Under the rule of *most boards*, a game of ultimate with no line goes to the side that won
//!   more small boards.

use std::sync::LazyLock;

use super::UltimateNode;
use super::features::{
    FEATURES_PER_BOARD, FIRST_OUTPUT_ROW, FREE_MOVE, FeatureChange, TARGET_FACT_COUNT, Target,
    board_and_bias_rows, mirrored_row, rule_index, safe_place_rows, target_rows,
};
use crate::engine::search::parse_weight_rows;
use crate::engine::{DECISIVE_SCORE, SCORE_SCALE};
use crate::game::small_boards::ALL_NINE;
use crate::game::{Mark, set_bits};

/// The hidden layer has this many units.
pub const UNITS: usize = 24;

/// A position has this many mirror images, counting itself.
pub const IMAGES: usize = 8;

/// In the file, this number stands for a weight of 1.
pub const WEIGHT_ONE: i32 = 4096;

/// In a unit's sum, this number stands for 1. The unit clamps its sum between 0 and this.
const SUM_ONE: i32 = 255;

/// The output weights are divided by this, and the units by [`UNIT_DIVISOR`]. Then both fit the
/// signed 16 bits that one processor instruction multiplies and adds.
const OUTPUT_WEIGHT_DIVISOR: i32 = 16;
const UNIT_DIVISOR: u16 = 2;

/// Dividing the network's output by this turns it into a score.
///
/// A unit's value is a square, so it carries [`SUM_ONE`] twice, and its weight carries
/// [`WEIGHT_ONE`].
const OUTPUT_PER_POINT: i32 =
    SUM_ONE * SUM_ONE * WEIGHT_ONE / SCORE_SCALE / OUTPUT_WEIGHT_DIVISOR / UNIT_DIVISOR as i32;

/// The network's score stays within this, so that it is never mistaken for a win or a loss.
const MAX_SCORE: i32 = DECISIVE_SCORE / 2;

/// These are the weights as the file has them. The module `features` says what each row stands for.
pub static WEIGHT_ROWS: LazyLock<Vec<[i32; UNITS]>> =
    LazyLock::new(|| parse_weight_rows(include_str!("network.txt")));

/// This is the network with the weights of the file.
pub static NETWORK: LazyLock<UltimateNetwork> =
    LazyLock::new(|| UltimateNetwork::new(&WEIGHT_ROWS));

/// Unit sums hold a number for each unit in each mirror image.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct UnitSums([[i16; UNITS]; IMAGES]);

/// This network scores positions of ultimate. It holds its weights in the form that is quickest to
/// use.
pub struct UltimateNetwork {
    /// For each row before the output weights, this holds what the row adds to the sums.
    rows: Vec<UnitSums>,
    /// For each board to play in, and then each set of facts about it, this holds the sum of their
    /// rows.
    targets: Vec<Vec<UnitSums>>,
    /// For each set of places with a safe move, this holds the sum of their rows.
    safe_places: Vec<UnitSums>,
    /// These are the units' weights in the output, without and with the rule of most boards.
    output_weights: [[i16; UNITS]; 2],
}

impl UltimateNetwork {
    pub fn new(weight_rows: &[[i32; UNITS]]) -> Self {
        let row_in_every_image = |row| {
            let in_image = |image| weight_rows[mirrored_row(row, image)].map(to_sum_scale);
            UnitSums(std::array::from_fn(in_image))
        };
        let output_row =
            |row: usize| weight_rows[row].map(|weight| (weight / OUTPUT_WEIGHT_DIVISOR) as i16);

        let rows: Vec<UnitSums> = (0..FIRST_OUTPUT_ROW).map(row_in_every_image).collect();

        let mut targets = Vec::new();
        for board in 0..=FREE_MOVE {
            let sum_for = |facts| UnitSums::of_rows(&rows, target_rows(board, facts));
            targets.push((0..1 << TARGET_FACT_COUNT).map(sum_for).collect());
        }
        let sum_for = |places| UnitSums::of_rows(&rows, safe_place_rows(places));
        let safe_places = (0..=ALL_NINE).map(sum_for).collect();

        Self {
            rows,
            targets,
            safe_places,
            output_weights: [output_row(FIRST_OUTPUT_ROW), output_row(FIRST_OUTPUT_ROW + 1)],
        }
    }

    /// Works out the sums of `node` from scratch, as they would be with `mover` to move. They leave
    /// out where the mover must play, which [`Self::evaluate`] adds.
    pub fn fresh_unit_sums(&self, node: &UltimateNode, mover: Mark) -> UnitSums {
        UnitSums::of_rows(&self.rows, board_and_bias_rows(node, mover))
    }

    /// Sets `new_sums` to what `old_sums` become after a move that made this `change`.
    #[inline]
    pub fn update_unit_sums(
        &self,
        new_sums: &mut UnitSums,
        old_sums: &UnitSums,
        change: FeatureChange,
    ) {
        let first_row = change.board * FEATURES_PER_BOARD;
        let board_rows = &self.rows[first_row..][..FEATURES_PER_BOARD];
        let mut added_rows = set_bits(change.added).map(|feature| &board_rows[feature as usize]);

        // Most moves add just one feature, so the first is added in the same pass as the copy.
        let first_added_row = added_rows.next().unwrap_or(&UnitSums::ZERO);
        new_sums.set_to_sum(old_sums, first_added_row);

        for row in added_rows {
            new_sums.add(row);
        }
        for feature in set_bits(change.removed) {
            new_sums.subtract(&board_rows[feature as usize]);
        }
    }

    /// Returns the mover's score in `node`, whose `sums` must be those for that mover. A unit's
    /// value is the square of its clamped sum, averaged over the mirror images.
    #[inline]
    pub fn evaluate(&self, node: &UltimateNode, sums: &UnitSums) -> i32 {
        let target = Target::of(node);
        let for_target = &self.targets[target.board][usize::from(target.facts)];
        let for_safe_places = &self.safe_places[usize::from(target.safe_places)];

        // Nothing here overflows. The wrapping operations only keep the loop free of checks, so
        // that it uses vector instructions in every build.
        let mut units = [0_u16; UNITS];
        for image in 0..IMAGES {
            for (unit, mean) in units.iter_mut().enumerate() {
                let sum = sums.0[image][unit]
                    .wrapping_add(for_target.0[image][unit])
                    .wrapping_add(for_safe_places.0[image][unit]);
                let clamped = sum.clamp(0, SUM_ONE as i16) as u16;
                let share_of_mean = clamped.wrapping_mul(clamped) / IMAGES as u16;
                *mean = mean.wrapping_add(share_of_mean);
            }
        }

        let weights = &self.output_weights[rule_index(node)];
        let narrowed_units = units.map(|unit| (unit / UNIT_DIVISOR) as i16);
        let score = dot_product(&narrowed_units, weights) / OUTPUT_PER_POINT;
        score.clamp(-MAX_SCORE, MAX_SCORE)
    }
}

/// Converts a weight from the scale of the file to the scale of the sums, rounding to the nearest.
const fn to_sum_scale(weight: i32) -> i16 {
    (weight * SUM_ONE + WEIGHT_ONE / 2).div_euclid(WEIGHT_ONE) as i16
}

/// Returns the sum of each unit times its weight. For speed, this is never inlined, so that the
/// compiler sees a plain loop that suits its multiply-and-add instruction.
#[inline(never)]
fn dot_product(units: &[i16; UNITS], weights: &[i16; UNITS]) -> i32 {
    units.iter().zip(weights).map(|(&unit, &weight)| i32::from(unit) * i32::from(weight)).sum()
}

impl UnitSums {
    pub const ZERO: Self = Self([[0; UNITS]; IMAGES]);

    /// Adds up those of the `rows` that have these `numbers`.
    fn of_rows(rows: &[Self], numbers: impl Iterator<Item = usize>) -> Self {
        let mut sums = Self::ZERO;
        for number in numbers {
            sums.add(&rows[number]);
        }
        sums
    }

    /// Sets these sums to `first` plus `second`.
    ///
    /// For speed, this is never inlined. As a function of its own, the compiler can see that the
    /// three do not overlap, and so uses vector instructions.
    #[inline(never)]
    fn set_to_sum(&mut self, first: &Self, second: &Self) {
        let terms = first.0.as_flattened().iter().zip(second.0.as_flattened());
        for (sum, (&first, &second)) in self.0.as_flattened_mut().iter_mut().zip(terms) {
            *sum = first.wrapping_add(second);
        }
    }

    #[inline]
    fn add(&mut self, row: &Self) {
        for (sum, &weight) in self.0.as_flattened_mut().iter_mut().zip(row.0.as_flattened()) {
            *sum = sum.wrapping_add(weight);
        }
    }

    #[inline]
    fn subtract(&mut self, row: &Self) {
        for (sum, &weight) in self.0.as_flattened_mut().iter_mut().zip(row.0.as_flattened()) {
            *sum = sum.wrapping_sub(weight);
        }
    }
}
