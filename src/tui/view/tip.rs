//! A tip in a cell, spelled as fully as the cell allows, and the legend for that spelling.

use super::grid::{Density, Grid};
use super::sheet::{Sheet, fitting};
use super::{piece, theme};
use crate::game::{Cell, Mark};
use crate::players::Value;

#[derive(Clone, Copy)]
enum Spelling {
    Words,
    Letters,
    Signs,
}

fn spelling(grid: &Grid) -> Spelling {
    match grid.density {
        Density::Dots => Spelling::Signs,
        _ if grid.cell(Cell::new(0)).height >= piece::LEAST_ROWS => Spelling::Words,
        _ => Spelling::Letters,
    }
}

pub fn draw(sheet: &mut Sheet, grid: &Grid, cell: Cell, value: Value, best: bool) {
    let mut area = grid.cell(cell);
    let rows = match (spelling(grid), value) {
        (Spelling::Words, Value::Unknown) => vec!["try".into(), "*".into()],
        (Spelling::Words, _) => {
            let words = value.to_string();
            let words = fitting([words.clone(), words.replace(" in ", " ")], area.width - 1);
            [words].into_iter().chain(best.then(|| "* best *".into())).collect()
        }
        (_, Value::Unknown) => vec!["*".into()],
        (Spelling::Letters, _) => {
            if grid.density == Density::Labelled && area.height == 1 {
                // The label has the start of the only row.
                let label = cell.to_string().len() as u16 + 1;
                (area.x, area.width) = (area.x + label, area.width - label);
            }
            let (brief, star) = (value.brief(), if best { "*" } else { "" });
            vec![fitting([format!("{brief}{star}"), format!("{}{star}", &brief[..1])], area.width)]
        }
        (Spelling::Signs, _) if best => vec!["*".into()],
        (Spelling::Signs, Value::Win(_)) => vec!["+".into()],
        (Spelling::Signs, Value::Loss(_)) => vec!["-".into()],
        (Spelling::Signs, Value::Draw) => vec!["=".into()],
    };
    let style = if best { theme::value(value).bold() } else { theme::value(value) };
    // Below the label's row, where there is more than one.
    let top = area.y + (area.height.saturating_sub(1) / 2).max((area.height > 1).into());
    for (y, text) in (top..).zip(rows) {
        sheet.text(area.x + area.width.saturating_sub(text.len() as u16) / 2, y, &text, style);
    }
}

/// `value` is that of the best cells.
pub fn legend(grid: &Grid, mover: Mark, value: Value, width: u16) -> String {
    let key = match spelling(grid) {
        Spelling::Words => "numbers count both sides' moves",
        Spelling::Letters => "W win, L loss, = draw",
        Spelling::Signs => "+ win, - loss, = draw",
    };
    let best = match value {
        Value::Unknown => "* suggested; the rest unproven".into(),
        _ => format!("* best: {value}"),
    };
    // A narrow window has two rows for it, which break best between the key and the star.
    let first = format!("Tips for {mover}: {key}.");
    let first = fitting([first, format!("Tips for {mover}.")], width);
    let gap = if first.len() + 2 + best.len() <= width.into() { "  " } else { "\n" };
    format!("{first}{gap}{best}")
}
