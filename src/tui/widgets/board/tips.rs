//! Tips as notes on the board, and their legend. A small board values every cell. A large one
//! shows only what a player can use: proven wins, the cells that stop a threat, and the best few.

use itertools::Itertools;
use ratatui::text::Line;

use super::grid::Grid;
use super::notes::Notes;
use crate::coach::Advice;

use crate::engine::{Analysis, Value};
use crate::game::{Cell, Position, Spot};
use crate::tui::drawing::{fitting, in_own_moves, theme};

fn values_every_cell(grid: &Grid) -> bool {
    grid.rules.cell_count() <= 30
}

/// Whether a cell holds `loss in 4`, or only `L4`.
fn holds_words(grid: &Grid) -> bool {
    grid.free_area(Cell::new(0)).height > 1
}

fn are_all_equal(tips: &Analysis) -> bool {
    tips.best.len() == tips.moves.len() && tips.moves.len() > 1
}

pub fn notes(grid: &Grid, tips: &Analysis) -> Notes {
    let mut notes = Notes::default();
    // Stars and not numbers, which could be taken for keys.
    for (stars, &cell) in ["***", "**", "*"].into_iter().zip(&tips.suggested) {
        notes.sign(
            cell,
            "*",
            stars,
            if stars.len() == 3 { theme::STRONG.reversed() } else { theme::STRONG },
        );
    }
    let is_whole = !tips.best.is_empty();
    let defences = if is_whole { tips.defences() } else { Default::default() };
    for &(cell, value) in &tips.moves {
        let is_best = tips.best.contains(cell) && !are_all_equal(tips) && value != Value::Unknown;
        let style = if is_best { theme::value(value).bold() } else { theme::value(value) };
        let letter = &value.brief()[..1];
        let short = value.own_moves().map_or(letter.into(), |moves| format!("{letter}{moves}"));
        let star = if is_best { "*" } else { "" };
        let width = grid.free_area(cell).width;
        match value {
            Value::Unknown if defences.contains(cell) => notes.sign(cell, "!", "!", theme::STRONG),
            Value::Unknown => {}
            Value::Loss(_) if !values_every_cell(grid) && !is_best && !grid.rules.misere() => {}
            _ if holds_words(grid) => {
                let words = in_own_moves(value);
                let words = fitting([words.clone(), words.replace(" in ", " "), short], width - 1);
                notes.sign(cell, "", words, style);
                if is_best {
                    notes.sign(cell, "*", "* best *", style);
                }
            }
            _ if width > 1 => {
                notes.sign(cell, format!("{letter}{star}"), format!("{short}{star}"), style)
            }
            _ if is_best => notes.sign(cell, "*", "*", style),
            Value::Win(_) => notes.sign(cell, "+", "+", style),
            Value::Loss(_) => notes.sign(cell, "-", "-", style),
            Value::Draw => notes.sign(cell, "=", "=", style),
        }
    }
    notes
}

pub fn legend(
    grid: &Grid,
    position: &Position,
    tips: Option<&Analysis>,
    width: u16,
) -> Vec<Line<'static>> {
    let Some((tips, value)) =
        tips.filter(|tips| !tips.best.is_empty()).and_then(|tips| Some((tips, tips.value()?)))
    else {
        return vec![Line::styled("Working out the tips...", theme::FAINT)];
    };
    let (labels, defences) = (grid.rules.screen_labels(), tips.defences());
    // Where the board to play in is given, its digit is not typed.
    let typed =
        |cell| position.target().map_or(labels.of(cell), |_| Spot::of(cell).place.to_string());
    let (mover, suggested) =
        (position.turn(), tips.suggested.iter().copied().map(typed).join(", "));
    let key = match value {
        Value::Unknown => format!("the search likes {suggested}"),
        Value::Loss(_) if !values_every_cell(grid) => "every cell loses".into(),
        _ if holds_words(grid) => format!("numbers count {mover}'s own moves"),
        _ if grid.free_area(Cell::new(0)).width > 1 => "W win, L loss, = draw".into(),
        _ if values_every_cell(grid) => "+ win, - loss, = draw".into(),
        _ => "+ win, = draw".into(),
    };
    let best = match value {
        Value::Unknown if defences.is_empty() => "No win is proven.".into(),
        Value::Unknown if defences.len() <= 3 => {
            format!("All but {} loses.", labels.any_of(defences))
        }
        Value::Unknown => "! holds too; all else loses.".into(),
        _ if are_all_equal(tips) => format!("All equal: {}", in_own_moves(value)),
        _ => format!("* best: {}", in_own_moves(value)),
    };
    // A narrow window has two rows for it, which break best between the key and the star.
    let first = fitting([format!("Tips for {mover}: {key}."), format!("Tips for {mover}.")], width);
    let is_one_row = first.len() + 2 + best.len() <= width.into();
    let rows = if is_one_row { vec![format!("{first}  {best}")] } else { vec![first, best] };
    let right = tips.cells(|left| left.same_result(value) && !left.is_loss());
    let rule = Advice::among(position, right).map(|advice| Line::from(advice.words(labels)));
    rule.into_iter().chain(rows.into_iter().map(|row| Line::styled(row, theme::FAINT))).collect()
}
