//! Random games of ultimate, on the small boards' bits alone.

use std::sync::LazyLock;

use crate::dice::{Dice, Roll};
use crate::game::small_boards::members;
use crate::game::{Cell, Mark, Outcome, Rules, SmallBoards, Spot};

/// For each set of places, its members in order.
static NTH: LazyLock<[[u8; 9]; 512]> = LazyLock::new(|| {
    std::array::from_fn(|set| {
        let mut places = members(set as u16);
        std::array::from_fn(|_| places.next().unwrap_or(0) as u8)
    })
});

pub fn play(rules: Rules, first: Mark, mut dice: Dice, moves: &mut Vec<Cell>) -> Outcome {
    let (mut boards, mut mover, nth) = (SmallBoards::default(), first, &*NTH);
    moves.clear();
    loop {
        let spot = match boards.target() {
            Some(board) => {
                let free = boards.free(board);
                Spot {
                    board,
                    place: nth[usize::from(free)][dice.roll().below(free.count_ones() as usize)]
                        .into(),
                }
            }
            None => pick_anywhere(&boards, dice.roll()),
        };
        moves.push(spot.cell());
        boards.play(mover, spot);
        if let Some(outcome) = boards.outcome(mover, rules.most_boards()) {
            return outcome;
        }
        mover = mover.other();
    }
}

/// The cells are in the order of their numbers, which runs across the boards.
fn pick_anywhere(boards: &SmallBoards, roll: Roll) -> Spot {
    let mut bands = [0_u32; 3];
    for board in members(boards.open()) {
        let free = u32::from(boards.free(board));
        let rows = free & 0o007 | (free & 0o070) << 6 | (free & 0o700) << 12;
        bands[board / 3] |= rows << (board % 3 * 3);
    }
    let counts = bands.map(|band| band.count_ones() as usize);
    let (mut index, mut band) = (roll.below(counts.iter().sum()), 0);
    while index >= counts[band] {
        (index, band) = (index - counts[band], band + 1);
    }
    let rest = (0..index).fold(bands[band], |bits, _| bits & (bits - 1));
    Spot::of(Cell::new(27 * band + rest.trailing_zeros() as usize))
}
