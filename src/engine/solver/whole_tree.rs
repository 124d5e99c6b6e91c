//! This is how `expert` plays on boards that are small enough to visit every position. It plays a
//! move of the best value. Among those, it takes the best chance of beating an opponent who plays
//! at random.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *value* is a proven result: a win, a draw or a loss.
//! - A *packed* position is one whose marks are held in a single number.

use rustc_hash::FxHashMap;

use crate::engine::Value;
use crate::game::{Cell, Cells, Mark, Outcome, Position};

/// The whole tree remembers every position that it has solved. All of them must have the same
/// rules.
#[derive(Default)]
pub struct WholeTree {
    /// The key is the packed position.
    nodes: FxHashMap<u32, TreeNode>,
}

/// A tree node holds what is known about one position.
///
/// With n free cells, a chance is a whole number out of n!, so that equal chances are exactly
/// equal.
#[derive(Clone, Copy)]
struct TreeNode {
    value: Value,
    /// Bit `n` is set if cell `n` is among the best moves.
    best_moves: u16,
    /// This is the mover's chance of winning, if the mover is `expert` and the opponent is
    /// `random`.
    mover_win_chance: u32,
    /// This is the opponent's chance of winning, if the opponent is `expert` and the mover is
    /// `random`.
    opponent_win_chance: u32,
}

/// A merit is how good a move is for `expert`. Merits compare by value first, and then by chance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MoveMerit {
    value: Value,
    win_chance: u32,
}

impl WholeTree {
    pub fn best_moves(&mut self, position: &Position) -> Cells {
        let node = self.node_of(position);
        Cells::from_bits(node.best_moves.into())
    }

    fn node_of(&mut self, position: &Position) -> TreeNode {
        if let Some(outcome) = position.outcome() {
            return TreeNode::of_finished_game(position, outcome);
        }
        if let Some(&node) = self.nodes.get(&position.pack()) {
            return node;
        }

        let node = self.solve(position);
        self.nodes.insert(position.pack(), node);
        node
    }

    /// Works out the node of an unfinished position from the nodes that its moves lead to.
    fn solve(&mut self, position: &Position) -> TreeNode {
        // Every real move is better than this.
        let mut best_merit = MoveMerit { value: Value::Loss(0), win_chance: 0 };
        let mut best_moves = 0;
        let mut opponent_win_chance = 0;

        for cell in position.free() {
            // In the next position, the mover and the opponent have changed places.
            let next = self.node_of(&position.after(cell));
            let merit = MoveMerit {
                value: next.value.for_last_move(),
                win_chance: next.opponent_win_chance,
            };

            if merit > best_merit {
                best_merit = merit;
                best_moves = bit_of(cell);
            } else if merit == best_merit {
                best_moves |= bit_of(cell);
            }

            // A random mover takes each of the n moves equally often. The sum of n chances out of
            // (n - 1)! is their mean out of n!.
            opponent_win_chance += next.mover_win_chance;
        }

        // Multiplying by n turns a chance out of (n - 1)! into the same chance out of n!.
        let mover_win_chance = best_merit.win_chance * position.free_count() as u32;
        TreeNode { value: best_merit.value, best_moves, mover_win_chance, opponent_win_chance }
    }
}

impl TreeNode {
    fn of_finished_game(position: &Position, outcome: Outcome) -> Self {
        let mover = position.turn();
        let certainty: u32 = (1..=position.free_count() as u32).product();
        let win_chance = |side: Mark| if outcome.winner() == Some(side) { certainty } else { 0 };

        Self {
            value: Value::of_outcome(outcome, mover),
            best_moves: 0,
            mover_win_chance: win_chance(mover),
            opponent_win_chance: win_chance(mover.other()),
        }
    }
}

const fn bit_of(cell: Cell) -> u16 {
    1 << cell.index()
}
