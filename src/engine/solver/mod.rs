//! Exact values, plies included, for positions with few free cells.
//!
//! The solver asks one yes-or-no question: can this side force a win within so many plies?

mod lines;
#[cfg(test)]
pub mod negamax;
mod table;
mod whole_tree;

pub use whole_tree::WholeTree;

use std::ops::Range;

use super::{Budget, Value};
use crate::game::{BySide, Cell, Cells, Mark, Position, Rules};
use lines::{MOST_SLOTS, OpenLine, Potential, Slots, WHOLE, completing, slot, slots};
use table::SolvedTable;

/// Misère allows far less pruning, and a large board has far more lines through each cell.
const FREE_CELLS_UNDER_ANY_RULES: usize = 16;

/// Up to here the solver always finishes within seconds. On a few more cells it may not.
const CELLS_ALWAYS_SOLVED: usize = 25;

/// One number for each symmetry of the root, with two bits for each slot's mark.
type Images = [u64; 8];

#[derive(Clone)]
struct Node {
    turn: Mark,
    free: Slots,
    images: Images,
    /// Where each side's open lines lie in [`Solver::lines`].
    open: BySide<Range<usize>>,
}

pub struct Solver<'a> {
    position: Position,
    root: Node,
    /// A stack: each node pushes its own lines above its parent's.
    lines: Vec<OpenLine>,
    /// What X's mark on each slot adds to a node's images. O's adds twice that.
    images: Vec<Images>,
    transpositions: SolvedTable,
    budget: Budget<'a>,
}

impl<'a> Solver<'a> {
    /// Whether it solves every position of a board within seconds.
    pub const fn always_finishes(rules: Rules) -> bool {
        Self::may_try(rules) && rules.cell_count() <= CELLS_ALWAYS_SOLVED
    }

    /// Whether every position of a board is small enough for it to start on.
    pub const fn may_try(rules: Rules) -> bool {
        rules.cell_count() <= if rules.misere() { FREE_CELLS_UNDER_ANY_RULES } else { MOST_SLOTS }
    }
    /// A solver for an unfinished position, if it is small enough. Once the budget is spent, every
    /// value is unknown.
    pub fn new(position: &Position, budget: Budget<'a>) -> Option<Self> {
        let rules = position.rules();
        // All its pruning assumes that any free cell can be played.
        let is_small = Self::may_try(rules) || position.free_count() <= FREE_CELLS_UNDER_ANY_RULES;
        if !is_small || rules.is_ultimate() {
            return None;
        }
        let free = position.free();
        let mut lines = Vec::new();
        let open = BySide::from_fn(|mark| {
            let start = lines.len();
            for line in position.open_lines(mark) {
                let [lacks, spoilers] = [line.cells, line.spoilers].map(|cells| slots(free, cells));
                lines.push(OpenLine { lacks, spoilers, weight: WHOLE >> lacks.count_ones() });
            }
            start..lines.len()
        });
        let root = Node { turn: position.turn(), free: slots(free, free), images: [0; 8], open };
        Some(Self {
            position: *position,
            root,
            lines,
            images: images(position),
            transpositions: SolvedTable::new(position.free_count() as u32, budget.bytes),
            budget,
        })
    }

    pub fn value(&mut self) -> Value {
        self.value_of(&self.root.clone())
    }

    pub fn value_of_move(&mut self, cell: Cell) -> Value {
        let next = self.position.after(cell);
        let value = match next.outcome() {
            Some(outcome) => Value::of_outcome(outcome, next.turn()),
            None => {
                let slot = slot(self.position.free(), cell);
                self.after(&self.root.clone(), slot, Self::value_of)
            }
        };
        value.for_last_move()
    }

    /// The moves of the best value. One question a move is far less work than valuing each.
    pub fn best_moves(&mut self) -> Option<Cells> {
        let (root, position, value) = (self.root.clone(), self.position, self.value());
        let mover = root.turn;
        let best = position.legal_moves().filter(|cell| {
            if position.after(cell).outcome().is_some() {
                return self.value_of_move(cell) == value;
            }
            self.after(&root, slot(position.free(), cell), |solver, next| match value {
                Value::Win(plies) => solver.forces(next, mover, u32::from(plies) - 1),
                Value::Loss(plies) => {
                    !solver.forces(next, mover.other(), u32::from(plies).saturating_sub(2))
                }
                Value::Draw | Value::Unknown => {
                    !solver.forces(next, mover.other(), next.free.count_ones())
                }
            })
        });
        (!self.budget.is_spent()).then_some(best)
    }

    fn value_of(&mut self, node: &Node) -> Value {
        let most = node.free.count_ones();
        let winner =
            [node.turn, node.turn.other()].into_iter().find(|&side| self.forces(node, side, most));
        let value = winner.map_or(Value::Draw, |winner| {
            let plies =
                (1..most).find(|&plies| self.forces(node, winner, plies)).unwrap_or(most) as u16;
            if winner == node.turn { Value::Win(plies) } else { Value::Loss(plies) }
        });
        if self.budget.is_spent() { Value::Unknown } else { value }
    }

    /// Whether `attacker` wins within `plies` whatever the other side does.
    fn forces(&mut self, node: &Node, attacker: Mark, plies: u32) -> bool {
        let (mover, misere) = (node.turn, self.position.rules().misere());
        // The side whose line would end the game in the attacker's favour, and its marks to come.
        let builder = if misere { attacker.other() } else { attacker };
        let marks_left = |mark| (plies + u32::from(mover == mark)) / 2;
        self.budget.spend();
        if marks_left(builder) == 0 || self.budget.is_spent() {
            return false;
        }
        let open = |mark| &self.lines[node.open[mark].clone()];
        let mut moves = node.free & !completing(open(mover));
        if misere {
            if moves == 0 {
                return mover != attacker;
            }
        } else if moves != node.free {
            return mover == attacker;
        } else {
            match completing(open(mover.other())) {
                0 => {}
                threat if threat.is_power_of_two() => moves = threat,
                _ => return mover != attacker,
            }
        }

        let potential = |mark| Potential::new(open(mark), marks_left(mark));
        let threats = potential(builder);
        if threats.is_empty() || (!misere && threats.is_blockable(mover != attacker)) {
            return false;
        }

        let key = node.images.into_iter().fold(u64::MAX, u64::min) << 1 | attacker as u64;
        let mut bounds = self.transpositions.get(key);
        if plies >= bounds.enough.into() || plies <= bounds.too_few.into() {
            return plies >= bounds.enough.into();
        }
        let mut moves = threats.order(&potential(builder.other()), moves, self.position.rules());
        let follow =
            |slot| self.after(node, slot, |solver, next| solver.forces(next, attacker, plies - 1));
        let wins = if mover == attacker { moves.any(follow) } else { moves.all(follow) };
        *(if wins { &mut bounds.enough } else { &mut bounds.too_few }) = plies as u8;
        self.transpositions.put(key, bounds);
        wins
    }

    /// Runs `visit` on the node that follows a move which completes no line.
    fn after<T>(
        &mut self,
        node: &Node,
        slot: usize,
        visit: impl FnOnce(&mut Self, &Node) -> T,
    ) -> T {
        let (height, played) = (self.lines.len(), 1 << slot);
        let open = BySide::from_fn(|mark| {
            let start = self.lines.len();
            for index in node.open[mark].clone() {
                let line = self.lines[index];
                if mark == node.turn && line.spoilers & played != 0 {
                    continue;
                }
                if line.lacks & played == 0 {
                    self.lines.push(line);
                } else if mark == node.turn {
                    let (lacks, weight) = (line.lacks ^ played, line.weight * 2);
                    self.lines.push(OpenLine { lacks, weight, ..line });
                }
            }
            start..self.lines.len()
        });
        let images =
            std::array::from_fn(|i| node.images[i] | self.images[slot][i] << node.turn as u32);
        let result =
            visit(self, &Node { turn: node.turn.other(), free: node.free ^ played, images, open });
        self.lines.truncate(height);
        result
    }
}

/// A symmetry that moves any of the root's marks is no use, so the identity stands in for it.
fn images(position: &Position) -> Vec<Images> {
    let (rules, free) = (position.rules(), position.free());
    let mut turns = [0; 8];
    position.symmetries().for_each(|turn| turns[turn] = turn);
    let bit = |image| 1 << (2 * slot(free, image));
    free.iter().map(|cell| turns.map(|turn| bit(rules.turned(cell, turn)))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Cancel;
    use crate::engine::negamax::Negamax;
    use crate::game::testing::{every_position, misere, random_positions, rules};

    fn first_moves(rules: Rules) -> Vec<Value> {
        let cancel = Cancel::default();
        let mut solver =
            Solver::new(&Position::new(rules, Mark::X), Budget::new(u64::MAX, &cancel)).unwrap();
        rules.cells().iter().map(|cell| solver.value_of_move(cell)).collect()
    }

    fn assert_agrees_with_negamax(positions: impl Iterator<Item = Position>) {
        let (cancel, mut negamax) = (Cancel::default(), Negamax::default());
        for position in positions.filter(|position| position.outcome().is_none()) {
            let mut solver = Solver::new(&position, Budget::new(u64::MAX, &cancel)).unwrap();
            for (cell, value) in negamax.moves(&position) {
                let rules = position.rules();
                assert_eq!(solver.value_of_move(cell), value, "{rules}: {position}, cell {cell}");
            }
            assert_eq!(solver.value(), negamax.value(&position), "{position}");
            let best = position.free().best_by(|cell| solver.value_of_move(cell));
            assert_eq!(solver.best_moves(), Some(best), "{position}");
        }
    }

    #[test]
    fn it_agrees_with_negamax_from_the_first_move_where_symmetry_counts() {
        assert_agrees_with_negamax(every_position(misere(3, 3, 3)).into_iter());
        for rules in [rules(4, 3, 3), misere(4, 3, 3), misere(3, 4, 4)] {
            assert_agrees_with_negamax(every_position(rules).into_iter().take(1500));
        }
    }

    #[test]
    fn it_agrees_with_negamax_on_larger_boards() {
        for (width, height, win) in
            [(4, 3, 3), (6, 3, 3), (4, 4, 3), (4, 4, 4), (5, 3, 4), (5, 4, 4), (5, 5, 4), (7, 7, 6)]
        {
            let variants = [rules(width, height, win), misere(width, height, win)];
            for rules in variants.into_iter().flat_map(|rules| [rules, rules.with_overline(false)])
            {
                assert_agrees_with_negamax(random_positions(rules, 10).take(60));
            }
        }
    }

    #[test]
    fn empty_boards_have_their_known_values() {
        let draws = |rules| first_moves(rules).iter().filter(|&&v| v == Value::Draw).count();
        assert_eq!(draws(misere(3, 3, 3)), 1);
        assert_eq!(first_moves(misere(3, 3, 3))[4], Value::Draw);
        assert_eq!([rules(4, 4, 4), rules(5, 4, 4), rules(5, 5, 4)].map(draws), [16, 20, 25]);
        assert_eq!(first_moves(rules(4, 4, 3)).into_iter().max(), Some(Value::Win(5)));
        let wide = first_moves(rules(4, 3, 3));
        assert_eq!([wide[4], wide[7]], [Value::Loss(10); 2]);
        assert_eq!(wide.into_iter().max(), Some(Value::Win(7)));
        let cancel = Cancel::default();
        let six_by_five = Position::new(rules(6, 5, 4), Mark::X);
        let value = |nodes| Solver::new(&six_by_five, Budget::new(nodes, &cancel)).unwrap().value();
        assert_eq!([value(u64::MAX), value(100)], [Value::Win(11), Value::Unknown]);
    }
}
