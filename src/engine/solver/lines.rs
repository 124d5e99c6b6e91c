//! The solver's picture of a position: the lines still open, each as the free cells that it lacks.

use std::cmp::Reverse;

use crate::game::{Cell, Cells, Rules, set_bits};

pub const MOST_SLOTS: usize = 30;

/// A line's weight halves with each cell that it lacks; this is the weight of a whole one.
pub const WHOLE: u32 = 1 << 20;

/// Bit `n` stands for the `n`th cell that was free at the root.
pub type Slots = u32;

/// The slots of those `cells` that are `free`.
pub fn slots(free: Cells, cells: Cells) -> Slots {
    let members = free.iter().enumerate().filter(|&(_, cell)| cells.contains(cell));
    members.map(|(slot, _)| 1 << slot).sum()
}

pub fn slot(free: Cells, cell: Cell) -> usize {
    (free & Cells::below(cell.index())).len()
}

fn each(slots: Slots) -> impl Iterator<Item = usize> {
    set_bits(slots.into()).map(|slot| slot as usize)
}

#[derive(Clone, Copy)]
pub struct OpenLine {
    pub lacks: Slots,
    /// A mark of the same side on one of these would make it too long to count.
    pub spoilers: Slots,
    pub weight: u32,
}

impl OpenLine {
    const fn is_within(self, marks: u32) -> bool {
        self.weight >= WHOLE >> marks
    }
}

/// The cells that would complete one of these lines.
pub fn completing(lines: &[OpenLine]) -> Slots {
    lines
        .iter()
        .fold(0, |slots, line| slots | if line.weight == WHOLE / 2 { line.lacks } else { 0 })
}

/// The Erdős–Selfridge potential of one side's lines: their weight, in all and through each cell.
pub struct Potential<'a> {
    lines: &'a [OpenLine],
    marks_left: u32,
    weight: u32,
    through: [u32; MOST_SLOTS],
    /// For each cell, the cells that lie in every line that it does.
    companions: [Slots; MOST_SLOTS],
}

impl<'a> Potential<'a> {
    /// Only the lines that so many more marks could complete are counted.
    pub fn new(lines: &'a [OpenLine], marks_left: u32) -> Self {
        let (mut weight, mut through, mut companions) =
            (0, [0; MOST_SLOTS], [Slots::MAX; MOST_SLOTS]);
        for line in lines.iter().filter(|line| line.is_within(marks_left)) {
            weight += line.weight;
            for slot in each(line.lacks) {
                through[slot] += line.weight;
                companions[slot] &= line.lacks;
            }
        }
        Self { lines, marks_left, weight, through, companions }
    }

    pub const fn is_empty(&self) -> bool {
        self.weight == 0
    }

    /// Whether a defender can surely block every line.
    pub fn is_blockable(&self, defender_moves: bool) -> bool {
        let (mut weight, mut through, mut paired) = (self.weight, self.through, 0_u64);
        loop {
            // Erdős and Selfridge: while the lines weigh less than a whole one, a defender who
            // always takes the heaviest cell blocks them all.
            let head_start = if defender_moves { 0 } else { through.into_iter().fold(0, u32::max) };
            if weight + head_start < WHOLE {
                return true;
            }
            // A line with two cells of its own does not count: either is answered by the other.
            let before = paired;
            for (index, line) in (0..u64::BITS).zip(self.lines) {
                let own_cells =
                    || each(line.lacks).filter(|&slot| through[slot] == line.weight).count();
                if paired >> index & 1 == 0 && line.is_within(self.marks_left) && own_cells() >= 2 {
                    paired |= 1 << index;
                    weight -= line.weight;
                    each(line.lacks).for_each(|slot| through[slot] -= line.weight);
                }
            }
            if paired == before {
                return false;
            }
        }
    }

    /// Those of `moves` that are worth trying, likeliest first, given the other side's lines too.
    pub fn order(
        &self,
        other: &Self,
        moves: Slots,
        rules: Rules,
    ) -> impl Iterator<Item = usize> + use<> {
        let misere = rules.misere();
        let companions = |slot: usize| self.companions[slot] & other.companions[slot];
        let (mut ordered, mut count) = ([(Reverse(0), 0); MOST_SLOTS], 0);
        // Where a mark can spoil a line, lying in more lines does not make a cell better.
        let dominated =
            if rules.is_line(rules.win() + 1) { dominated(companions, moves, misere) } else { 0 };
        for slot in each(moves & !dominated) {
            let weight = (4 * self.through[slot] + 3 * other.through[slot]) as i32;
            ordered[count] = (Reverse(if misere { -weight } else { weight }), slot as u8);
            count += 1;
        }
        ordered[..count].sort_unstable();
        ordered.into_iter().take(count).map(|(_, slot)| slot.into())
    }
}

/// The moves that need not be tried. If every line through A also passes through B, then B is at
/// least as good a move as A, and in misère A is at least as good as B.
fn dominated(companions: impl Fn(usize) -> Slots, moves: Slots, misere: bool) -> Slots {
    let mut dominated = 0;
    for lesser in each(moves) {
        for greater in each(companions(lesser) & moves & !(1 << lesser)) {
            let (worse, better) = if misere { (greater, lesser) } else { (lesser, greater) };
            let alike = companions(greater) >> lesser & 1 == 1;
            dominated |= Slots::from(!alike || better < worse) << worse;
        }
    }
    dominated
}
