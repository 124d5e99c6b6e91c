//! What one mark on a free cell would make of the lines through it, and what that is worth.
//!
//! The names are those of five in a row, whatever the line length: a "four" lacks one mark, a
//! "three" two, and a "two" three.

/// The open lines through a free cell in one direction, packed so that one addition updates it:
/// four bits each count the lines that lack 1, 2, 3 and 4 marks, and the low half is their promise.
pub type Ray = u32;

/// What an open line adds to the ray of each of its free cells.
pub fn credit(marks: usize, win: usize) -> Ray {
    let promise = ((marks + 1) * (marks + 1)) as Ray;
    match win - marks {
        0 => 0,
        lacks @ 1..=4 => promise + (1 << (32 - 4 * lacks)),
        _ => promise,
    }
}

/// The most forcing thing that a mark would make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Threat {
    #[default]
    Quiet,
    /// An open three, which threatens a fork.
    Three,
    Four,
    /// Two fours. They may lack the same cell, so a proof must look closer.
    Fork,
    Win,
}

/// One side's view of one free cell.
#[derive(Clone, Copy, Default)]
pub struct CellPatterns {
    pub rays: [Ray; 4],
    pub worth: i16,
    pub grade: Threat,
}

impl CellPatterns {
    pub fn new(rays: [Ray; 4]) -> Self {
        let (worth, grade) = COMBINED[rays.iter().fold(0, |index, &ray| index << 3 | shape(ray))];
        Self { rays, worth, grade }
    }

    /// Grows with every mark in every open line, however long the lines are.
    pub fn promise(&self) -> i32 {
        (self.rays.iter().fold(0, |sum: Ray, ray| sum.wrapping_add(*ray)) & 0xffff) as i32
    }
}

/// Nothing, a two, an open two, a three, an open three, a four, an open four, a win.
const WORTH: [i16; 8] = [0, 1, 4, 4, 12, 12, 40, 40];
const OPEN_THREE: usize = 4;
const FOUR: usize = 5;
const OPEN_FOUR: usize = 6;
const WIN: usize = 7;

/// The worth of a cell that makes two open threes, or a four and an open three.
pub const DOUBLE_THREAT: i32 = COMBINED[OPEN_THREE << 3 | OPEN_THREE].0 as i32;

/// An index into [`WORTH`]. A shape is open when two lines or more would hold it.
fn shape(ray: Ray) -> usize {
    // By the highest bit set: each count's lowest bit means one line, and the others mean more.
    const SHAPES: [u8; 17] = [7, 7, 7, 7, 6, 6, 6, 5, 4, 4, 4, 3, 2, 2, 2, 1, 0];
    SHAPES[(ray | 0x8000).leading_zeros() as usize].into()
}

/// For every four shapes. Shapes that cross are worth more than their sum.
static COMBINED: [(i16, Threat); 4096] = {
    let mut table = [(0, Threat::Quiet); 4096];
    let mut index = 0;
    while index < table.len() {
        let (mut sum, mut crossings, mut counts) = (0, 0, [0; 8]);
        let mut direction = 0;
        while direction < 4 {
            let shape = index >> (3 * direction) & 7;
            crossings += sum * WORTH[shape];
            sum += WORTH[shape];
            counts[shape] += 1;
            direction += 1;
        }
        let grade = if counts[WIN] > 0 {
            Threat::Win
        } else if counts[OPEN_FOUR] > 0 || counts[FOUR] > 1 {
            Threat::Fork
        } else if counts[FOUR] > 0 {
            Threat::Four
        } else if counts[OPEN_THREE] > 0 {
            Threat::Three
        } else {
            Threat::Quiet
        };
        table[index] = (2 * sum + crossings / 2, grade);
        index += 1;
    }
    table
};
