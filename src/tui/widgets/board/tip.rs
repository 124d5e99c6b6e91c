//! A tip in a cell, spelled as fully as the cell allows, and the legend for that spelling.

use ratatui::buffer::Buffer;
use ratatui::text::Text;

use super::grid::{Density, Grid};
use super::piece::Piece;
use crate::game::{Cell, Mark};
use crate::players::{Analysis, Value};
use crate::tui::theme;
use crate::tui::widgets::fitting;

#[derive(Clone, Copy)]
enum Spelling {
    Words,
    Letters,
    Signs,
}

fn spelling(grid: &Grid) -> Spelling {
    match grid.density {
        Density::Dots => Spelling::Signs,
        _ if grid.cell(Cell::new(0)).height >= Piece::LEAST_ROWS => Spelling::Words,
        _ => Spelling::Letters,
    }
}

fn are_all_equal(tips: &Analysis) -> bool {
    tips.best.len() == tips.moves.len() && tips.moves.len() > 1
}

/// Says whether there was a tip to draw.
pub fn draw(buffer: &mut Buffer, grid: &Grid, cell: Cell, tips: &Analysis) -> bool {
    let best = tips.best.contains(cell) && !are_all_equal(tips);
    let Some(value) = tips.value_of(cell).filter(|&value| best || value != Value::Unknown) else {
        return false;
    };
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
        buffer.set_string(
            area.x + area.width.saturating_sub(text.len() as u16) / 2,
            y,
            &text,
            style,
        );
    }
    true
}

pub fn legend(grid: &Grid, mover: Mark, tips: Option<&Analysis>, width: u16) -> Text<'static> {
    let Some((tips, value)) =
        tips.filter(|tips| !tips.best.is_empty()).and_then(|tips| Some((tips, tips.value()?)))
    else {
        return Text::styled("Working out the tips...", theme::FAINT);
    };
    let key = match spelling(grid) {
        Spelling::Words => "numbers count both sides' moves",
        Spelling::Letters => "W win, L loss, = draw",
        Spelling::Signs => "+ win, - loss, = draw",
    };
    let best = match value {
        Value::Unknown => "* suggested; the rest unproven".into(),
        _ if are_all_equal(tips) => format!("All equal: {value}"),
        _ => format!("* best: {value}"),
    };
    // A narrow window has two rows for it, which break best between the key and the star.
    let first = format!("Tips for {mover}: {key}.");
    let first = fitting([first, format!("Tips for {mover}.")], width);
    let gap = if first.len() + 2 + best.len() <= width.into() { "  " } else { "\n" };
    Text::styled(format!("{first}{gap}{best}"), theme::FAINT)
}
