//! A feature is one fact about a position that the network can see, such as "the mover has the
//! centre of board 3". Each feature has a row of weights. This module says which features a
//! position has, and which row belongs to each.
//!
//! The rows come in this order:
//!
//! | Rows | What they stand for |
//! | --- | --- |
//! | 44 for each board | The mover's 22 features in that board, and then the opponent's 22 |
//! | 7 for each board | Having to play in that board, and then the 6 facts of a `Target` there |
//! | 7 | The same for a free move |
//! | 9 | A safe move on each place |
//! | 2 | The units' biases, without and with the rule of most boards |
//! | 2 | The units' weights in the output, without and with that rule |
//!
//! A side's 22 features in a board are its 9 possible marks, the 9 free places that could win it
//! the board, having won the board, being unable to win it, having any place that wins it, and
//! having such a place or marks in two lines that are not blocked.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *board* is one of the nine small boards, and a *place* is a cell within one.
//! - The place of a move *sends* the opponent to the board of the same number. If that board is won
//!   or full, the opponent has a *free move* and may play in any open board.
//! - A move is *safe* if it sends the opponent to an open board that they cannot win at once.
//! - Under the rule of *most boards*, a game of ultimate with no line goes to the side that won
//!   more small boards.
//! - The *network* is the small neural network that scores a position. Each of its *units* adds up
//!   a weight for everything that it sees on the board.
//! - A *mirror image* of a position is the same position rotated or reflected.

use std::sync::LazyLock;

use super::node::{BOARD_COUNT, UltimateNode};
use crate::game::small_boards::{
    ALL_NINE, LINES_OF_THREE, SET_COUNT, SetOfNine, completing_members, contains, has_line,
    set_members,
};
use crate::game::{Cell, Mark, Rules, SmallBoards, set_bits};

const PLACE_COUNT: usize = 9;

const FIRST_WINNING_PLACE_FEATURE: usize = PLACE_COUNT;
const HAS_WON_FEATURE: usize = 2 * PLACE_COUNT;
const CANNOT_WIN_FEATURE: usize = HAS_WON_FEATURE + 1;
const CAN_WIN_AT_ONCE_FEATURE: usize = CANNOT_WIN_FEATURE + 1;
const IS_WELL_PLACED_FEATURE: usize = CAN_WIN_AT_ONCE_FEATURE + 1;
const FEATURES_PER_SIDE: usize = IS_WELL_PLACED_FEATURE + 1;
pub const FEATURES_PER_BOARD: usize = 2 * FEATURES_PER_SIDE;

/// This number stands for a free move, where the numbers below it stand for the board to play in.
pub const FREE_MOVE: usize = BOARD_COUNT;

pub const TARGET_FACT_COUNT: usize = 6;
const ROWS_PER_TARGET: usize = 1 + TARGET_FACT_COUNT;

const FIRST_TARGET_ROW: usize = BOARD_COUNT * FEATURES_PER_BOARD;
const FREE_MOVE_ROW: usize = FIRST_TARGET_ROW + FREE_MOVE * ROWS_PER_TARGET;
const FIRST_SAFE_PLACE_ROW: usize = FREE_MOVE_ROW + ROWS_PER_TARGET;
const FIRST_BIAS_ROW: usize = FIRST_SAFE_PLACE_ROW + PLACE_COUNT;
pub const FIRST_OUTPUT_ROW: usize = FIRST_BIAS_ROW + 2;
pub const ROW_COUNT: usize = FIRST_OUTPUT_ROW + 2;

/// A board can be filled in this many ways, since each place is free or belongs to one of two sides.
const FILLING_COUNT: usize = 3_usize.pow(PLACE_COUNT as u32);

static FEATURE_TABLE: LazyLock<FeatureTable> = LazyLock::new(FeatureTable::new);

/// This table holds the features of every way to fill a board, so that the search only has to look
/// them up.
struct FeatureTable {
    /// For each set of places, this is the number that has the digit 1 for each of them in base 3.
    in_base_three: [u16; SET_COUNT],
    /// The index has the digit 1 for each of the mover's marks, and 2 for each of the opponent's.
    features: Vec<u64>,
}

impl FeatureTable {
    fn new() -> Self {
        let in_base_three = std::array::from_fn(|places| {
            set_members(places as SetOfNine).map(|place| 3_u16.pow(place as u32)).sum()
        });
        let mut table = Self { in_base_three, features: vec![0; FILLING_COUNT] };

        for movers in 0..=ALL_NINE {
            for opponents in (0..=ALL_NINE).filter(|opponents| opponents & movers == 0) {
                let index = table.index_of(movers, opponents);
                let for_opponent = side_features(opponents, movers) << FEATURES_PER_SIDE;
                table.features[index] = side_features(movers, opponents) | for_opponent;
            }
        }
        table
    }

    #[inline]
    fn index_of(&self, movers: SetOfNine, opponents: SetOfNine) -> usize {
        let digits_of = |places| usize::from(self.in_base_three[usize::from(places & ALL_NINE)]);
        digits_of(movers) + 2 * digits_of(opponents)
    }
}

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
    let table = &*FEATURE_TABLE;
    table.features[table.index_of(boards.marks(mover, board), boards.marks(mover.other(), board))]
}

/// Returns a bit for each feature of the side that has these `marks` in a board.
fn side_features(marks: SetOfNine, other_sides_marks: SetOfNine) -> u64 {
    let free_places = ALL_NINE & !(marks | other_sides_marks);
    if has_line(marks) {
        return 1 << HAS_WON_FEATURE;
    }
    if has_line(other_sides_marks) || free_places == 0 {
        return 1 << CANNOT_WIN_FEATURE;
    }

    let is_begun = |line: &SetOfNine| line & marks != 0 && line & other_sides_marks == 0;
    let begun_line_count = LINES_OF_THREE.into_iter().filter(is_begun).count();
    let winning_places = completing_members(marks) & free_places;

    let cannot_win = !has_line(marks | free_places);
    let can_win_at_once = winning_places != 0;
    let is_well_placed = can_win_at_once || begun_line_count > 1;
    u64::from(marks)
        | (u64::from(winning_places) << FIRST_WINNING_PLACE_FEATURE)
        | (u64::from(cannot_win) << CANNOT_WIN_FEATURE)
        | (u64::from(can_win_at_once) << CAN_WIN_AT_ONCE_FEATURE)
        | (u64::from(is_well_placed) << IS_WELL_PLACED_FEATURE)
}

/// Returns the rows of every board's features when `mover` is to move, and the row of biases. These
/// are all the rows that count but those for the [`Target`], which changes with every move.
pub fn board_and_bias_rows(node: &UltimateNode, mover: Mark) -> impl Iterator<Item = usize> {
    let rows_of_board = move |board| {
        let first_row = board * FEATURES_PER_BOARD;
        let features = board_features(&node.boards, board, mover);
        set_bits(features).map(move |feature| first_row + feature as usize)
    };
    let bias_row = FIRST_BIAS_ROW + rule_index(node);
    (0..BOARD_COUNT).flat_map(rows_of_board).chain([bias_row])
}

/// A target is where the mover must play, with what the moves there would bring.
#[derive(Clone, Copy)]
pub struct Target {
    /// This is the number of the board to play in, or [`FREE_MOVE`].
    pub board: usize,
    /// This has a bit for each of the facts that [`Self::of`] lists.
    pub facts: u8,
    /// These are the places of the safe moves. They are left out for a free move.
    pub safe_places: SetOfNine,
}

impl Target {
    #[inline]
    pub fn of(node: &UltimateNode) -> Self {
        let boards = &node.boards;
        let opponent = node.turn.other();
        let Some(board) = boards.target_board() else {
            let mover_can_win_a_board = node.winnable_boards[node.turn] != 0;
            return Self { board: FREE_MOVE, facts: mover_can_win_a_board.into(), safe_places: 0 };
        };

        // A place has the number of the board to which it sends the opponent.
        let free_places = boards.free_places(board);
        let places_to_open_boards = free_places & boards.open_boards();
        let safe_places = places_to_open_boards & !node.winnable_boards[opponent];
        let winning_places = boards.winning_places(node.turn, board);
        let opponents_last_boards = completing_members(boards.won_boards(opponent));
        let deadly_boards = opponents_last_boards & node.winnable_boards[opponent];

        let mover_can_win_it = winning_places != 0;
        let opponent_can_win_it = contains(node.winnable_boards[opponent], board);
        let completes_opponents_line = contains(opponents_last_boards, board);
        let mover_can_win_it_safely = winning_places & safe_places != 0;
        let no_move_is_safe = safe_places == 0;
        let every_move_is_deadly =
            (deadly_boards != 0) & (places_to_open_boards & !deadly_boards == 0);
        let listed_facts: [bool; TARGET_FACT_COUNT] = [
            mover_can_win_it,
            opponent_can_win_it,
            completes_opponents_line,
            mover_can_win_it_safely,
            no_move_is_safe,
            every_move_is_deadly,
        ];

        let mut facts = 0;
        for (number, holds) in listed_facts.into_iter().enumerate() {
            facts |= u8::from(holds) << number;
        }
        Self { board, facts, safe_places }
    }
}

/// Returns the rows for having to play in `board`, and for the `facts` of a [`Target`] there.
pub fn target_rows(board: usize, facts: u8) -> impl Iterator<Item = usize> {
    let board_row = FIRST_TARGET_ROW + board * ROWS_PER_TARGET;
    let fact_rows = set_bits(facts.into()).map(move |fact| board_row + 1 + fact as usize);
    fact_rows.chain([board_row])
}

/// Returns the rows for having a safe move on each of these `places`.
pub fn safe_place_rows(places: SetOfNine) -> impl Iterator<Item = usize> {
    set_members(places).map(|place| FIRST_SAFE_PLACE_ROW + place)
}

/// Returns which of the two rows of biases, and of the two rows of output weights, counts for
/// `node`.
#[inline]
pub const fn rule_index(node: &UltimateNode) -> usize {
    if node.most_boards { 1 } else { 0 }
}

/// Returns every row that feeds the units in a position. The tuner adjusts these.
pub fn active_rows(node: &UltimateNode) -> impl Iterator<Item = usize> {
    let target = Target::of(node);
    board_and_bias_rows(node, node.turn)
        .chain(target_rows(target.board, target.facts))
        .chain(safe_place_rows(target.safe_places))
}

/// Returns the row that stands for `row` in one mirror `image` of the position.
pub fn mirrored_row(row: usize, image: usize) -> usize {
    if (FIRST_SAFE_PLACE_ROW..FIRST_BIAS_ROW).contains(&row) {
        let place = row - FIRST_SAFE_PLACE_ROW;
        return FIRST_SAFE_PLACE_ROW + mirrored_on_3x3(place, image);
    }
    if row >= FREE_MOVE_ROW {
        return row;
    }
    if row >= FIRST_TARGET_ROW {
        let board = (row - FIRST_TARGET_ROW) / ROWS_PER_TARGET;
        let row_within_target = (row - FIRST_TARGET_ROW) % ROWS_PER_TARGET;
        let mirrored_board = mirrored_on_3x3(board, image);
        return FIRST_TARGET_ROW + mirrored_board * ROWS_PER_TARGET + row_within_target;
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
