//! The board as `classic` prints it, with rows from 1 at the top and columns from 1 at the left.

use std::io::{self, Write};

use itertools::Itertools;

use crate::game::small_boards::members;
use crate::game::{Mark, Position, Spot, board_name};

pub fn write(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let (rules, block) = (position.rules(), position.rules().block());
    // A row's number, or the space that it takes. 3x3 is small enough to go without.
    let margin = |label: &str| if rules.is_3x3() { String::new() } else { format!("{label:>2} ") };
    let blank = margin("");
    writeln!(out, "The board currently is:")?;
    if !rules.is_3x3() {
        // A cell is one character wide, so a column's number is written downward.
        for place in [10, 1].into_iter().filter(|&place| rules.width() >= place) {
            let digit = |column: usize| match column / place {
                0 => "  ".into(),
                digits => format!(" {}", digits % 10),
            };
            writeln!(out, "{blank}{}", String::from_iter((1..=rules.width()).map(digit)))?;
        }
    }
    // Lines run between the blocks. Within one, a free cell needs a dot to be seen.
    let free = if block > 1 { "." } else { " " };
    let symbol = |cell| position.mark_at(cell).as_ref().map_or(free.into(), Mark::to_string);
    let rows = (1..).zip(rules.rows()).map(|(number, row)| {
        let blocks =
            row.map(symbol).collect_vec().chunks(block).map(|cells| cells.join(" ")).join("|");
        format!("{}|{blocks}|\n", margin(&format!("{number}")))
    });
    let edge = "-".repeat(2 * rules.width() - 1);
    let rows =
        rows.collect_vec().chunks(block).map(<[_]>::concat).join(&format!("{blank}-{edge}-\n"));
    writeln!(out, "{blank}/{edge}\\\n{rows}{blank}\\{edge}/")?;
    write_small_boards(out, position)
}

/// In ultimate: who has won which board, and where to play.
fn write_small_boards(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let Some(boards) = position.small_boards() else { return Ok(()) };
    for mark in Mark::BOTH.into_iter().filter(|&mark| boards.won(mark) != 0) {
        writeln!(out, "{mark} has won {}.", members(boards.won(mark)).map(board_name).join(", "))?;
    }
    let extent = position.target().map_or(String::new(), |board| {
        let (column, row) = position.rules().place_from_top(Spot { board, place: 4 }.cell());
        format!(" (board {board}): rows {row} to {}, cols {column} to {}", row + 2, column + 2)
    });
    position.where_to_play().map_or(Ok(()), |_| writeln!(out, "{}{extent}.", position.whose_move()))
}
