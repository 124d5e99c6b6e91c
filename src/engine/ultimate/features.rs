//! A feature is one fact about a position that the network can see, such as "the mover has the
//! centre of board 3". Each feature has a row of weights. This module says which features a
//! position has, and which row belongs to each.
//!
//! The rows come in this order:
//!
//! | Rows | What they stand for |
//! | --- | --- |
//! | 40 for each board | The mover's 20 features in that board, and then the opponent's 20 |
//! | 9 | The board to play in |
//! | 1 | A free move |
//! | 2 | The units' biases, without and with the rule of most boards |
//! | 2 | The units' weights in the output, without and with that rule |
//!
//! A side's 20 features in a board are its 9 possible marks, the 9 free places that could win it
//! the board, having won the board, and being unable to win it.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *board* is one of the nine small boards, and a *place* is a cell within one.
//! - The place of a move *sends* the opponent to the board of the same number. If that board is won
//!   or full, the opponent has a *free move* and may play in any open board.
//! - Under the rule of *most boards*, a game of ultimate with no line goes to the side that won
//!   more small boards.
//! - The *network* is the small neural network that scores a position. Each of its *units* adds up
//!   a weight for everything that it sees on the board.
//! - A *mirror image* of a position is the same position rotated or reflected.

use std::sync::LazyLock;

use super::node::{BOARD_COUNT, UltimateNode};
use crate::game::small_boards::{ALL_NINE, contains, has_line};
use crate::game::{Cell, Mark, Rules, SmallBoards, set_bits};

const PLACE_COUNT: usize = 9;

const FIRST_WINNING_PLACE_FEATURE: usize = PLACE_COUNT;
const HAS_WON_FEATURE: usize = 2 * PLACE_COUNT;
const CANNOT_WIN_FEATURE: usize = HAS_WON_FEATURE + 1;
const FEATURES_PER_SIDE: usize = CANNOT_WIN_FEATURE + 1;
pub const FEATURES_PER_BOARD: usize = 2 * FEATURES_PER_SIDE;

const FIRST_TARGET_ROW: usize = BOARD_COUNT * FEATURES_PER_BOARD;
const FREE_MOVE_ROW: usize = FIRST_TARGET_ROW + BOARD_COUNT;
const FIRST_BIAS_ROW: usize = FREE_MOVE_ROW + 1;
pub const FIRST_OUTPUT_ROW: usize = FIRST_BIAS_ROW + 2;
pub const ROW_COUNT: usize = FIRST_OUTPUT_ROW + 2;

/// For each set of places that one side holds, this says whether they block every line of the
/// other.
static BLOCKS_EVERY_LINE: LazyLock<[bool; 1 << PLACE_COUNT]> = LazyLock::new(|| {
    std::array::from_fn(|held_places| {
        let other_places = !(held_places as u16);
        !has_line(other_places)
    })
});

/// A feature change is what one move did to the features of its board. It has a bit for each
/// feature.
#[derive(Clone, Copy)]
pub struct FeatureChange {
    pub board: usize,
    pub added: u64,
    pub removed: u64,
}

impl FeatureChange {
    /// Compares one `board` before and after a move. Both are seen as if `mover` were to move.
    #[inline]
    pub fn between(before: &SmallBoards, after: &SmallBoards, board: usize, mover: Mark) -> Self {
        let old_features = board_features(before, board, mover);
        let new_features = board_features(after, board, mover);
        Self { board, added: new_features & !old_features, removed: old_features & !new_features }
    }
}

/// Returns a bit for each feature that one `board` has when `mover` is to move.
#[inline]
fn board_features(boards: &SmallBoards, board: usize, mover: Mark) -> u64 {
    let movers_features = side_features(boards, board, mover);
    let opponents_features = side_features(boards, board, mover.other());
    movers_features | (opponents_features << FEATURES_PER_SIDE)
}

/// Returns a bit for each feature that `side` has in one `board`.
#[inline]
fn side_features(boards: &SmallBoards, board: usize, side: Mark) -> u64 {
    if !contains(boards.open_boards(), board) {
        let has_won = contains(boards.won_boards(side), board);
        let only_feature = if has_won { HAS_WON_FEATURE } else { CANNOT_WIN_FEATURE };
        return 1 << only_feature;
    }

    let other_sides_marks = boards.marks(side.other(), board) & ALL_NINE;
    let cannot_win = u64::from(BLOCKS_EVERY_LINE[usize::from(other_sides_marks)]);
    let marks = u64::from(boards.marks(side, board));
    let winning_places = u64::from(boards.winning_places(side, board));
    marks | (winning_places << FIRST_WINNING_PLACE_FEATURE) | (cannot_win << CANNOT_WIN_FEATURE)
}

/// Returns the rows of every board's features when `mover` is to move, and the row of biases. These
/// are all the rows that count but the one for where to play, which changes with every move.
pub fn board_and_bias_rows(node: &UltimateNode, mover: Mark) -> impl Iterator<Item = usize> {
    let rows_of_board = move |board| {
        let first_row = board * FEATURES_PER_BOARD;
        let features = board_features(&node.boards, board, mover);
        set_bits(features).map(move |feature| first_row + feature as usize)
    };
    let bias_row = FIRST_BIAS_ROW + rule_index(node);
    (0..BOARD_COUNT).flat_map(rows_of_board).chain([bias_row])
}

/// Returns the row that says where the mover must play.
#[inline]
pub fn target_row(node: &UltimateNode) -> usize {
    match node.boards.target_board() {
        Some(board) => FIRST_TARGET_ROW + board,
        None => FREE_MOVE_ROW,
    }
}

/// Returns which of the two rows of biases, and of the two rows of output weights, counts for
/// `node`.
#[inline]
pub const fn rule_index(node: &UltimateNode) -> usize {
    if node.most_boards { 1 } else { 0 }
}

/// Returns every row that feeds the units in a position. The tuner adjusts these.
pub fn active_rows(node: &UltimateNode) -> impl Iterator<Item = usize> {
    board_and_bias_rows(node, node.turn).chain([target_row(node)])
}

/// Returns the row that stands for `row` in one mirror `image` of the position.
pub fn mirrored_row(row: usize, image: usize) -> usize {
    if row >= FREE_MOVE_ROW {
        return row;
    }
    if row >= FIRST_TARGET_ROW {
        let target_board = row - FIRST_TARGET_ROW;
        return FIRST_TARGET_ROW + mirrored_on_3x3(target_board, image);
    }

    let board = row / FEATURES_PER_BOARD;
    let side_index = row % FEATURES_PER_BOARD / FEATURES_PER_SIDE;
    let feature = row % FEATURES_PER_SIDE;
    mirrored_on_3x3(board, image) * FEATURES_PER_BOARD
        + side_index * FEATURES_PER_SIDE
        + mirrored_feature(feature, image)
}

/// Returns the feature of a side that stands for `feature` in one mirror `image`.
fn mirrored_feature(feature: usize, image: usize) -> usize {
    let is_about_a_place = feature < HAS_WON_FEATURE;
    if !is_about_a_place {
        return feature;
    }

    let place = feature % PLACE_COUNT;
    let first_of_its_kind = feature - place;
    first_of_its_kind + mirrored_on_3x3(place, image)
}

/// Returns where a board, or a place within a board, lies in one mirror `image`.
fn mirrored_on_3x3(number: usize, image: usize) -> usize {
    Rules::CLASSIC.apply_symmetry(Cell::new(number), image).index()
}
