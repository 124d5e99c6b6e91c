//! The evaluation: a network with one hidden layer, whose sums are updated move by move. It works in
//! whole numbers, so that every machine agrees. `tools/tune` writes its weights.
//!
//! Each unit looks at the position in all eight of its mirror images, with the same weights. So mirror
//! images score the same, and there are few weights to learn.

use std::sync::LazyLock;

use super::Node;
use crate::engine::search::weight_file::parse_rows;
use crate::engine::value::{DECISIVE, SCALE};
use crate::game::small_boards::{ALL_NINE, has_line};
use crate::game::{Cell, Mark, Rules, SmallBoards, set_bits};

pub const UNITS: usize = 24;
pub const IMAGES: usize = 8;
/// What stands for a weight of 1 in the file, and for a sum of 1, beyond which a unit is saturated.
pub const WEIGHT_ONE: i32 = 4096;
const SUM_ONE: i32 = 255;
const OUTPUT_STEP: i32 = 16;

/// The features of a small board, for one side: nine marks, nine free places that would win it, having
/// won it, and being unable to. The side to move has the first set, and the other side the second.
const SIDE_FEATURES: usize = 20;
const WON: usize = 18;
const HOPELESS: usize = 19;
const BOARD_FEATURES: usize = 2 * SIDE_FEATURES;
/// After the rows of the boards come nine for the board to play in and one for a free move. Then come
/// the biases and the output's weights, each without and with the rule of most boards.
const TARGETS: usize = 9 * BOARD_FEATURES;
const BIASES: usize = TARGETS + 10;
pub const OUTPUTS: usize = BIASES + 2;
pub const ROWS: usize = OUTPUTS + 2;

pub static WEIGHTS: LazyLock<Vec<[i32; UNITS]>> =
    LazyLock::new(|| parse_rows(include_str!("network.txt")));
pub static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::new(&WEIGHTS));

/// For each set of the other side's marks, whether every line is blocked.
static IS_BLOCKED: LazyLock<[bool; 512]> =
    LazyLock::new(|| std::array::from_fn(|set| !has_line(!(set as u16))));

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Sums([[i16; UNITS]; IMAGES]);

pub struct Network {
    rows: Vec<Sums>,
    /// Coarser than in the file, and the units are halved, so that both fit the 16 bits that one instruction multiplies and adds.
    outputs: [[i16; UNITS]; 2],
}

/// The features of one small board as bits, when `mover` is to move.
#[inline]
fn features(boards: &SmallBoards, board: usize, mover: Mark) -> u64 {
    let of_side = |mark: Mark| {
        if boards.open() >> board & 1 == 0 {
            return 1 << if boards.won(mark) >> board & 1 == 1 { WON } else { HOPELESS };
        }
        let is_blocked = IS_BLOCKED[usize::from(boards.marks(mark.other(), board) & ALL_NINE)];
        u64::from(boards.marks(mark, board))
            | u64::from(boards.winning_places(mark, board)) << 9
            | u64::from(is_blocked) << HOPELESS
    };
    of_side(mover) | of_side(mover.other()) << SIDE_FEATURES
}

/// The rows that depend on the marks, and the biases.
fn lasting_rows(node: &Node, mover: Mark) -> impl Iterator<Item = usize> {
    let of_board = move |board| {
        set_bits(features(&node.boards, board, mover))
            .map(move |bit| board * BOARD_FEATURES + bit as usize)
    };
    (0..9).flat_map(of_board).chain([BIASES + usize::from(node.most_boards)])
}

fn target_row(node: &Node) -> usize {
    TARGETS + node.boards.target().unwrap_or(9)
}

/// Every row that counts in a position, for the tuner.
pub fn active_rows(node: &Node) -> impl Iterator<Item = usize> {
    lasting_rows(node, node.turn).chain([target_row(node)])
}

/// The row that stands for this one in a mirror image.
pub fn mirrored(row: usize, image: usize) -> usize {
    let turned = |place| Rules::CLASSIC.turned(Cell::new(place), image).index();
    match (row.checked_sub(TARGETS), row % SIDE_FEATURES) {
        (Some(board @ 0..9), _) => TARGETS + turned(board),
        (Some(_), _) => row,
        (None, feature) => {
            let of_side = row % BOARD_FEATURES - feature;
            let feature =
                if feature < WON { feature / 9 * 9 + turned(feature % 9) } else { feature };
            turned(row / BOARD_FEATURES) * BOARD_FEATURES + of_side + feature
        }
    }
}

impl Network {
    pub fn new(weights: &[[i32; UNITS]]) -> Self {
        let scaled =
            |weight: i32| (weight * SUM_ONE + WEIGHT_ONE / 2).div_euclid(WEIGHT_ONE) as i16;
        let sums =
            |row| Sums(std::array::from_fn(|image| weights[mirrored(row, image)].map(scaled)));
        Self {
            rows: (0..OUTPUTS).map(sums).collect(),
            outputs: [OUTPUTS, OUTPUTS + 1]
                .map(|row| weights[row].map(|weight| (weight / OUTPUT_STEP) as i16)),
        }
    }

    /// The sums of these marks, as they would be with `mover` to move.
    pub fn sums(&self, node: &Node, mover: Mark) -> Sums {
        let mut sums = Sums::ZERO;
        lasting_rows(node, mover).for_each(|row| sums.change(&self.rows[row], i16::wrapping_add));
        sums
    }

    /// Sets `sums` from the `old` ones, after a move in this `board`.
    #[inline]
    pub fn update(
        &self,
        sums: &mut Sums,
        old: &Sums,
        [before, after]: [&SmallBoards; 2],
        board: usize,
        mover: Mark,
    ) {
        let (before, after) = (features(before, board, mover), features(after, board, mover));
        let rows = &self.rows[board * BOARD_FEATURES..][..BOARD_FEATURES];
        // Most moves add one feature, so that is done along with the copy.
        let mut added = set_bits(after & !before).map(|bit| &rows[bit as usize]);
        sums.set_to_sum(old, added.next().unwrap_or(&Sums::ZERO));
        added.for_each(|row| sums.change(row, i16::wrapping_add));
        set_bits(before & !after)
            .for_each(|bit| sums.change(&rows[bit as usize], i16::wrapping_sub));
    }

    /// The score for the side to move. A unit gives the square of its sum, averaged over the images.
    #[inline]
    pub fn evaluate(&self, node: &Node, sums: &Sums) -> i32 {
        let mut units = [0_u16; UNITS];
        for (sums, target) in sums.0.iter().zip(&self.rows[target_row(node)].0) {
            for unit in 0..UNITS {
                let sum = sums[unit].wrapping_add(target[unit]).clamp(0, SUM_ONE as i16) as u16;
                units[unit] = units[unit].wrapping_add(sum.wrapping_mul(sum) / IMAGES as u16);
            }
        }
        let weights = &self.outputs[usize::from(node.most_boards)];
        let output = weigh(&units.map(|unit| (unit / 2) as i16), weights);
        (output / (SUM_ONE * SUM_ONE * WEIGHT_ONE / SCALE / OUTPUT_STEP / 2))
            .clamp(-DECISIVE / 2, DECISIVE / 2)
    }
}

#[inline(never)]
fn weigh(units: &[i16; UNITS], weights: &[i16; UNITS]) -> i32 {
    units.iter().zip(weights).map(|(&unit, &weight)| i32::from(unit) * i32::from(weight)).sum()
}

impl Sums {
    pub const ZERO: Self = Self([[0; UNITS]; IMAGES]);

    /// Out of line, where the compiler can see that the three do not overlap.
    #[inline(never)]
    fn set_to_sum(&mut self, a: &Self, b: &Self) {
        let terms = a.0.as_flattened().iter().zip(b.0.as_flattened());
        for (sum, (&a, &b)) in self.0.as_flattened_mut().iter_mut().zip(terms) {
            *sum = a.wrapping_add(b);
        }
    }

    #[inline]
    fn change(&mut self, row: &Self, by: impl Fn(i16, i16) -> i16) {
        for (sum, &weight) in self.0.as_flattened_mut().iter_mut().zip(row.0.as_flattened()) {
            *sum = by(*sum, weight);
        }
    }
}
