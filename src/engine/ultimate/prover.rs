//! Exact values near the end of a game. It asks whether a side can force a win within so many plies,
//! for one ply more each time, and tries every move. So a number of plies that it gives is the true one.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Node;
use crate::engine::Prover;
use crate::engine::cancel::Cancel;
use crate::engine::limits::Budget;
use crate::engine::value::Value;
use crate::game::small_boards::{LINES_OF_THREE, has_line, members};
use crate::game::{Cell, Mark, Position, SmallBoards, Spot};

/// It does not try unless a side is within this many marks of a line, or so few cells are left.
const MOST_MARKS_TO_LINE: u16 = 3;
const ENDGAME_CELLS: u16 = 26;
/// Its positions for each unit of a caller's budget, in an endgame and before it.
const ENDGAME_NODES: u64 = 100;
const EARLY_NODES: u64 = 5;
/// The table stops growing here, at some tens of megabytes.
const MOST_KNOWN: usize = 900_000;
const NEVER: u16 = 999;

/// The fewest plies known to be enough for a win, and the most known to be too few.
#[derive(Clone, Copy)]
struct Bounds {
    enough: u16,
    too_few: u16,
}

pub struct EndgameProver<'a> {
    root: Node,
    known: FxHashMap<u64, Bounds>,
    budget: Budget<'a>,
    /// A stack of the moves of each node on the line that is being tried, the most promising first.
    moves: Vec<(Reverse<i32>, u8, u8)>,
}

impl Prover for EndgameProver<'_> {
    fn value(&mut self, nodes: u64) -> Value {
        self.value_of(self.root, nodes)
    }

    fn value_of_move(&mut self, cell: Cell, nodes: u64) -> Value {
        self.value_of(self.root.after(Spot::of(cell)), nodes).for_last_move()
    }
}

impl<'a> EndgameProver<'a> {
    pub fn new(position: &Position, cancel: &'a Cancel) -> Self {
        Self {
            root: Node::of(position),
            known: FxHashMap::default(),
            budget: Budget::new(0, cancel),
            moves: Vec::new(),
        }
    }

    fn value_of(&mut self, node: Node, units: u64) -> Value {
        if let Some(outcome) = node.outcome() {
            return Value::of_outcome(outcome, node.turn);
        }
        let (cells, mut sides) = (cells_left(&node.boards), Mark::BOTH.to_vec());
        let is_near =
            sides.iter().any(|&side| marks_to_line(&node.boards, side) <= MOST_MARKS_TO_LINE);
        self.budget.refill(
            units
                * if cells <= ENDGAME_CELLS {
                    ENDGAME_NODES
                } else {
                    EARLY_NODES * u64::from(is_near)
                },
        );
        if cells <= ENDGAME_CELLS {
            // A side that cannot win at all is not asked about each length.
            let whole = self.budget.left();
            self.budget.refill(whole / 2);
            sides.retain(|&side| self.forces(&node, side, cells) || self.budget.is_spent());
            self.budget.refill(self.budget.left() + whole / 2);
        }
        for (plies, &side) in (1..=cells).cartesian_product(&sides) {
            if self.forces(&node, side, plies) {
                return if side == node.turn { Value::Win(plies) } else { Value::Loss(plies) };
            } else if self.budget.is_spent() {
                return Value::Unknown;
            }
        }
        Value::Draw
    }

    /// Whether `attacker` wins within `plies` whatever the other side does. Once the budget is spent, false
    /// means nothing.
    fn forces(&mut self, node: &Node, attacker: Mark, plies: u16) -> bool {
        if let Some(outcome) = node.outcome() {
            return outcome.winner() == Some(attacker);
        } else if node.boards.winning_move(node.turn).is_some() {
            return node.turn == attacker && plies > 0;
        }
        let marks = (plies + u16::from(node.turn == attacker)) / 2;
        let could_have_most = node.most_boards && node.boards.open().count_ones() <= plies.into();
        self.budget.spend();
        if self.budget.is_spent()
            || plies == 0
            || !could_have_most && marks_to_line(&node.boards, attacker) > marks
        {
            return false;
        }
        let (key, plies) = (node.hash() ^ attacker as u64, plies.min(cells_left(&node.boards)));
        let mut bounds =
            self.known.get(&key).copied().unwrap_or(Bounds { enough: NEVER, too_few: 0 });
        if plies >= bounds.enough || plies <= bounds.too_few {
            return plies >= bounds.enough;
        }
        let start = self.moves.len();
        self.moves.extend(
            node.boards
                .moves()
                .map(|spot| (Reverse(node.merit(spot)), spot.board as u8, spot.place as u8)),
        );
        self.moves[start..].sort_unstable();
        let mut moves = start..self.moves.len();
        let follow = |index: usize| {
            let (_, board, place) = self.moves[index];
            self.forces(
                &node.after(Spot { board: board.into(), place: place.into() }),
                attacker,
                plies - 1,
            )
        };
        let wins = if node.turn == attacker { moves.any(follow) } else { moves.all(follow) };
        self.moves.truncate(start);
        if !self.budget.is_spent() && self.known.len() < MOST_KNOWN {
            *(if wins { &mut bounds.enough } else { &mut bounds.too_few }) = plies;
            self.known.insert(key, bounds);
        }
        wins
    }
}

fn cells_left(boards: &SmallBoards) -> u16 {
    members(boards.open()).map(|board| boards.free(board).count_ones() as u16).sum()
}

/// At least how many more marks a side needs for a line of boards.
fn marks_to_line(boards: &SmallBoards, side: Mark) -> u16 {
    let for_board = |board: usize| match boards.marks(side, board) {
        _ if boards.won(side) >> board & 1 == 1 => 0,
        own if boards.open() >> board & 1 == 0 || !has_line(own | boards.free(board)) => NEVER,
        _ if boards.winning_places(side, board) != 0 => 1,
        0 => 3,
        _ => 2,
    };
    let needs: [u16; 9] = std::array::from_fn(for_board);
    LINES_OF_THREE
        .into_iter()
        .map(|line| members(line).map(|board| needs[board]).sum())
        .min()
        .unwrap_or(NEVER)
}
