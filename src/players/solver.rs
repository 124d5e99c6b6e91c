//! Exact values, plies included, for positions with few free cells.
//!
//! The solver asks one yes-or-no question: can this side force a win within so many plies? It sees
//! a position as the lines still open to each side, each as the free cells that it lacks.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Cancel, Value};
use crate::game::{BySide, Cell, Cells, Mark, Position};

const MOST_CELLS: usize = 25;
/// Misère allows far less pruning, and a large board has far more lines through each cell.
const MOST_CELLS_UNDER_ANY_RULES: usize = 16;

/// A line's weight halves with each cell that it lacks; this is the weight of a whole one.
const WHOLE: u32 = 1 << 20;

/// Bit `n` stands for the `n`th cell that was free at the root.
type Slots = u32;

#[derive(Clone, Copy)]
struct Line {
    lacks: Slots,
    weight: u32,
}

#[derive(Clone)]
struct Node {
    turn: Mark,
    free: Slots,
    x_marks: Slots,
    /// Where each side's open lines lie in [`Solver::lines`].
    open: BySide<Range<usize>>,
}

/// The fewest plies known to be enough for a win, and the most known to be too few.
#[derive(Clone, Copy)]
struct Bounds {
    enough: u8,
    too_few: u8,
}

pub struct Solver<'a> {
    position: Position,
    root: Node,
    /// A stack: each node pushes its own lines above its parent's.
    lines: Vec<Line>,
    known: FxHashMap<u64, Bounds>,
    cancel: &'a Cancel,
}

impl<'a> Solver<'a> {
    /// A solver for an unfinished position, if it is small enough.
    pub fn new(position: &Position, cancel: &'a Cancel) -> Option<Self> {
        let rules = position.rules();
        let small_board = rules.cell_count() <= MOST_CELLS && !rules.misere();
        if !small_board && position.free_count() > MOST_CELLS_UNDER_ANY_RULES {
            return None;
        }
        let (free, all_lines) = (position.free(), Vec::from_iter(rules.lines()));
        let mut lines = Vec::new();
        let open = BySide::from_fn(|mark| {
            let (start, blockers) = (lines.len(), position.marks(mark.other()));
            for line in all_lines.iter().filter(|&&line| (line & blockers).is_empty()) {
                let lacks = slots(free, *line);
                lines.push(Line { lacks, weight: WHOLE >> lacks.count_ones() });
            }
            start..lines.len()
        });
        let root = Node { turn: position.turn(), free: slots(free, free), x_marks: 0, open };
        Some(Self { position: *position, root, lines, known: FxHashMap::default(), cancel })
    }

    pub fn value(&mut self) -> Value {
        self.value_of(&self.root.clone())
    }

    pub fn value_of_move(&mut self, cell: Cell) -> Value {
        let next = self.position.after(cell);
        let value = match next.outcome() {
            Some(outcome) => Value::of_outcome(outcome, next.turn()),
            None => {
                let slot = slots(self.position.free(), cell.into());
                self.after(&self.root.clone(), slot, Self::value_of)
            }
        };
        value.for_last_move()
    }

    fn value_of(&mut self, node: &Node) -> Value {
        let most = node.free.count_ones();
        for winner in [node.turn, node.turn.other()] {
            if self.forces(node, winner, most) {
                let plies = (1..most).find(|&plies| self.forces(node, winner, plies));
                let plies = plies.unwrap_or(most) as u16;
                return if winner == node.turn { Value::Win(plies) } else { Value::Loss(plies) };
            }
        }
        Value::Draw
    }

    /// Whether `hunter` wins within `plies` whatever the other side does.
    fn forces(&mut self, node: &Node, hunter: Mark, plies: u32) -> bool {
        let (mover, misere) = (node.turn, self.position.rules().misere());
        // The side whose line would end the game in the hunter's favour, and its marks to come.
        let builder = if misere { hunter.other() } else { hunter };
        let marks_left = (plies + u32::from(mover == builder)) / 2;
        if marks_left == 0 || self.cancel.is_cancelled() {
            return false;
        }
        let completing = self.completing(node, mover);
        let mut moves = node.free & !completing;
        if misere {
            if moves == 0 {
                return mover != hunter;
            }
        } else if completing != 0 {
            return mover == hunter;
        } else {
            match self.completing(node, mover.other()) {
                0 => {}
                threat if threat.is_power_of_two() => moves = threat,
                _ => return mover != hunter,
            }
        }

        let (potential, gain) = self.weigh(node, builder, WHOLE >> marks_left);
        // Erdős and Selfridge: while the open lines weigh less than a whole one, a defender who
        // always takes the heaviest cell blocks them all.
        let head_start = if mover == hunter { gain.into_iter().max().unwrap_or(0) } else { 0 };
        if potential == 0 || (!misere && potential + head_start < WHOLE) {
            return false;
        }

        let key = u64::from(node.free) << 32 | u64::from(node.x_marks) << 1 | hunter as u64;
        let mut bounds = *self.known.get(&key).unwrap_or(&Bounds { enough: u8::MAX, too_few: 0 });
        if plies >= bounds.enough.into() || plies <= bounds.too_few.into() {
            return plies >= bounds.enough.into();
        }
        let (ordered, count) = self.order(node, builder, moves, &gain);
        let mut follow = |&(_, slot): &(_, Slots)| {
            self.after(node, slot, |solver, next| solver.forces(next, hunter, plies - 1))
        };
        let mut ordered = ordered[..count].iter();
        let wins = if mover == hunter { ordered.any(&mut follow) } else { ordered.all(follow) };
        *(if wins { &mut bounds.enough } else { &mut bounds.too_few }) = plies as u8;
        self.known.insert(key, bounds);
        wins
    }

    /// The cells where `mark` would complete a line.
    fn completing(&self, node: &Node, mark: Mark) -> Slots {
        let lines = self.lines[node.open[mark].clone()].iter();
        lines.fold(0, |slots, line| slots | if line.weight == WHOLE / 2 { line.lacks } else { 0 })
    }

    /// The weight of a side's lines of at least `lightest`: in all, and through each cell.
    fn weigh(&self, node: &Node, mark: Mark, lightest: u32) -> (u32, [u32; MOST_CELLS]) {
        let (mut total, mut through) = (0, [0; MOST_CELLS]);
        for line in self.lines[node.open[mark].clone()].iter().filter(|l| l.weight >= lightest) {
            total += line.weight;
            each(line.lacks).for_each(|slot| through[slot] += line.weight);
        }
        (total, through)
    }

    /// The moves worth trying, likeliest first, and how many they are.
    fn order(
        &self,
        node: &Node,
        builder: Mark,
        moves: Slots,
        gain: &[u32; MOST_CELLS],
    ) -> ([(Reverse<i32>, Slots); MOST_CELLS], usize) {
        let misere = self.position.rules().misere();
        let (_, other_gain) = self.weigh(node, builder.other(), 0);
        let (mut ordered, mut count) = ([(Reverse(0), 0); MOST_CELLS], 0);
        let mut has_idle = false;
        for slot in each(moves) {
            let weight = (2 * gain[slot] + other_gain[slot]) as i32;
            // Cells in no line that matters are all alike, and outside misère never the best.
            if weight == 0 && std::mem::replace(&mut has_idle, true) {
                continue;
            }
            ordered[count] = (Reverse(if misere { -weight } else { weight }), 1 << slot);
            count += 1;
        }
        ordered[..count].sort_unstable();
        (ordered, count - usize::from(has_idle && !misere && count > 1))
    }

    /// Runs `visit` on the node that follows a move which completes no line.
    fn after<T>(
        &mut self,
        node: &Node,
        slot: Slots,
        visit: impl FnOnce(&mut Self, &Node) -> T,
    ) -> T {
        let height = self.lines.len();
        let open = BySide::from_fn(|mark| {
            let start = self.lines.len();
            for index in node.open[mark].clone() {
                let line = self.lines[index];
                if line.lacks & slot == 0 {
                    self.lines.push(line);
                } else if mark == node.turn {
                    self.lines.push(Line { lacks: line.lacks ^ slot, weight: line.weight * 2 });
                }
            }
            start..self.lines.len()
        });
        let x_marks = node.x_marks | if node.turn == Mark::X { slot } else { 0 };
        let result =
            visit(self, &Node { turn: node.turn.other(), free: node.free ^ slot, x_marks, open });
        self.lines.truncate(height);
        result
    }
}

/// The slots of those `cells` that are `free`.
fn slots(free: Cells, cells: Cells) -> Slots {
    let members = free.iter().enumerate().filter(|&(_, cell)| cells.contains(cell));
    members.map(|(slot, _)| 1 << slot).sum()
}

fn each(mut slots: Slots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (slots != 0).then(|| slots.trailing_zeros() as usize)?;
        slots &= slots - 1;
        Some(slot)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::testing::{every_position, misere, random_positions, rules};
    use crate::players::negamax::Negamax;

    fn first_moves(rules: Rules) -> Vec<Value> {
        let cancel = Cancel::default();
        let mut solver = Solver::new(&Position::new(rules, Mark::X), &cancel).unwrap();
        rules.cells().iter().map(|cell| solver.value_of_move(cell)).collect()
    }

    fn assert_agrees_with_negamax(positions: impl Iterator<Item = Position>) {
        let (cancel, mut negamax) = (Cancel::default(), Negamax::default());
        for position in positions.filter(|position| position.outcome().is_none()) {
            let mut solver = Solver::new(&position, &cancel).unwrap();
            for (cell, value) in negamax.moves(&position) {
                let rules = position.rules();
                assert_eq!(solver.value_of_move(cell), value, "{rules}: {position}, cell {cell}");
            }
            assert_eq!(solver.value(), negamax.value(&position), "{position}");
        }
    }

    #[test]
    fn it_agrees_with_negamax_on_every_position_of_misere_3x3() {
        assert_agrees_with_negamax(every_position(misere(3, 3, 3)).into_iter());
    }

    #[test]
    fn it_agrees_with_negamax_on_larger_boards() {
        for (width, height, win) in
            [(4, 3, 3), (4, 4, 3), (4, 4, 4), (5, 3, 4), (5, 4, 4), (5, 5, 4), (7, 7, 6)]
        {
            for rules in [rules(width, height, win), misere(width, height, win)] {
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
    }
}
