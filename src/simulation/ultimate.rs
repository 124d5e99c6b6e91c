//! Random games of ultimate. Each board's free places are kept as a list, copied from a table of every
//! such list, so that a roll picks one at once.

use crate::dice::{Dice, Roll};
use crate::game::small_boards::{ALL_NINE, final_outcome, has_line, members};
use crate::game::{BySide, Cell, Mark, Outcome, Rules, Spot};

const SETS: usize = 512;
/// A one in each byte, so that multiplying by it adds each byte to all those above.
const ONES: u64 = u64::MAX / 255;

/// A set of places.
#[derive(Clone, Copy)]
struct Places {
    bits: u16,
    in_order: [u8; 9],
    count: u8,
    /// How many are in each row of the board, a byte each.
    by_row: u32,
}

#[derive(Default)]
struct Side {
    marks: [u16; 9],
    won: u16,
}

pub struct UltimateGames {
    most_boards: bool,
    places: [Places; SETS],
    /// For each set of marks: all nine bits if it holds a line, and none otherwise.
    won_masks: [u16; SETS],
    /// By board and place.
    cells: [[Cell; 9]; 9],
    /// By row and column.
    spots: [[Spot; 9]; 9],
    moves: [Cell; 81],
}

impl UltimateGames {
    pub fn new(rules: Rules) -> Self {
        let list = |bits: u16| {
            let mut places = members(bits);
            Places {
                bits,
                in_order: std::array::from_fn(|_| places.next().unwrap_or(0) as u8),
                count: bits.count_ones() as u8,
                by_row: members(bits).map(|place| 1 << (place / 3 * 8)).sum(),
            }
        };
        let cells_of = |board| std::array::from_fn(|place| Spot { board, place }.cell());
        let spots_of = |row| std::array::from_fn(|column| Spot::of(Cell::new(9 * row + column)));
        Self {
            most_boards: rules.most_boards(),
            places: std::array::from_fn(|bits| list(bits as u16)),
            won_masks: std::array::from_fn(
                |marks| if has_line(marks as u16) { ALL_NINE } else { 0 },
            ),
            cells: std::array::from_fn(cells_of),
            spots: std::array::from_fn(spots_of),
            moves: [Cell::default(); 81],
        }
    }

    pub fn play(&mut self, first: Mark, mut dice: Dice) -> (&[Cell], Outcome) {
        let (mut starter, mut second) = (Side::default(), Side::default());
        let (mut mover, mut other) = (&mut starter, &mut second);
        // A won board has no free places.
        let mut free = [*self.listed(ALL_NINE); 9];
        let (mut next, mut length) = (self.pick_anywhere(&free, dice.roll()), 0);
        while let Some(Spot { board, place }) = next {
            self.moves[length] = self.cells[board][place];
            length += 1;
            mover.marks[board] |= 1 << place;
            let won_mask = self.won_masks[usize::from(mover.marks[board]) % SETS];
            free[board] = *self.listed(free[board].bits & !(mover.marks[board] | won_mask));
            mover.won |= won_mask & 1 << board;
            if has_line(mover.won) {
                break;
            }
            let (target, roll) = (&free[place], dice.roll());
            next = match usize::from(target.count) {
                0 => self.pick_anywhere(&free, roll),
                count => {
                    Some(Spot { board: place, place: target.in_order[roll.below(count)].into() })
                }
            };
            (mover, other) = (other, mover);
        }
        let won = BySide::from_fn(|mark| if mark == first { starter.won } else { second.won });
        (&self.moves[..length], final_outcome(won, self.most_boards))
    }

    fn listed(&self, bits: u16) -> &Places {
        &self.places[usize::from(bits) % SETS]
    }

    /// The cells are in the order of their numbers, so this finds the row of the 9x9 board and then the
    /// column. It does so by arithmetic, since a processor cannot predict the branches of a random game.
    #[inline]
    fn pick_anywhere(&self, free: &[Places; 9], roll: Roll) -> Option<Spot> {
        let [bottom, middle, top] = [0, 3, 6].map(|left| {
            u64::from(free[left].by_row + free[left + 1].by_row + free[left + 2].by_row)
        });
        // Byte `n` counts the free cells in rows 0 to `n`. The top row has no byte.
        let up_to = (bottom | middle << 24 | top << 48).wrapping_mul(ONES);
        let count = (up_to >> 56) + (top >> 16);
        if count == 0 {
            return None;
        }
        let index = roll.below(count as usize);
        // Byte `n` keeps its top bit if the cell lies in row `n` or below.
        let is_reached = (up_to + (0x7f - index as u64) * ONES) & (0x80 * ONES);
        let row = is_reached.trailing_zeros() as usize / 8;
        let in_lower_rows = usize::from((u128::from(up_to) << 8).to_le_bytes()[row]);
        let Spot { board, place } = self.spots[row][0];
        let in_row = (0..3).map(|next| (free[board + next].bits >> place & 7) << (3 * next)).sum();
        let column = self.listed(in_row).in_order[index - in_lower_rows];
        Some(self.spots[row][usize::from(column)])
    }
}
