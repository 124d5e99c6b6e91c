//! `expert` on boards small enough to walk whole: the best value first, and among equal moves the
//! best chance of beating an opponent who plays at random.

use rustc_hash::FxHashMap;

use super::Value;
use crate::game::{Cell, Cells, Mark, Position};

/// Chances are counted out of n! for n free cells, so that equal chances are exactly equal.
#[derive(Clone, Copy)]
struct Node {
    value: Value,
    choices: u16,
    /// That the side to move wins, as the expert.
    chance_moving: u32,
    /// That the other side wins, as the expert, when the side to move plays at random.
    chance_waiting: u32,
}

#[derive(Default)]
pub struct WholeTree {
    nodes: FxHashMap<u32, Node>,
}

impl WholeTree {
    /// Every position that it is asked about must have the same rules.
    pub fn choices(&mut self, position: &Position) -> Cells {
        Cells::from_bits(self.node(position).choices.into())
    }

    fn node(&mut self, position: &Position) -> Node {
        let mover = position.turn();
        if let Some(outcome) = position.outcome() {
            let certain = (1..=position.free_count() as u32).product();
            let chance = |mark: Mark| if outcome.winner() == Some(mark) { certain } else { 0 };
            return Node {
                value: Value::of_outcome(outcome, mover),
                choices: 0,
                chance_moving: chance(mover),
                chance_waiting: chance(mover.other()),
            };
        }
        if let Some(&node) = self.nodes.get(&position.pack()) {
            return node;
        }
        let (mut best, mut chance_waiting) = ((Value::Loss(0), 0), 0);
        let choices = position.free().best_by(|cell: Cell| {
            let next = self.node(&position.after(cell));
            let merit = (next.value.for_last_move(), next.chance_waiting);
            best = best.max(merit);
            chance_waiting += next.chance_moving;
            merit
        });
        let node = Node {
            value: best.0,
            choices: choices.bits() as u16,
            chance_moving: best.1 * position.free_count() as u32,
            chance_waiting,
        };
        self.nodes.insert(position.pack(), node);
        node
    }
}
