//! This module draws a board in plain text. A small board has a numbered box for each cell, and a large
//! one has letters and row numbers along its edges.

use crate::game::{Cell, Labels, Position, Rules};

/// Returns a drawing of the position, which ends with a newline.
pub fn draw(position: &Position) -> String {
    draw_with_notes(position, |_cell| String::new())
}

/// Returns a drawing of the position in which each free cell shows the text that `note_for` gives it.
pub fn draw_with_notes(position: &Position, note_for: impl Fn(Cell) -> String) -> String {
    let rules = position.rules();

    let mut cell_texts = Vec::new();
    for cell in rules.cells().iter() {
        let text = match position.mark_at(cell) {
            Some(mark) => mark.to_string(),
            None => note_for(cell),
        };
        cell_texts.push(text);
    }

    let longest_text = cell_texts.iter().map(String::len).max().unwrap_or(0);
    let text_width = longest_text.max(1);
    if rules.labels() == Labels::Numbers {
        draw_numbered_boxes(rules, &cell_texts, text_width)
    } else {
        draw_with_coordinates(rules, &cell_texts, text_width)
    }
}

/// Draws each cell as a box that holds its number and its text, such as `| 4 X |`.
fn draw_numbered_boxes(rules: Rules, cell_texts: &[String], text_width: usize) -> String {
    /// A box has a space before its number, one after it, and one after its text.
    const SPACES_IN_BOX: usize = 3;

    let highest_number = rules.cell_count() - 1;
    let number_width = highest_number.to_string().len();
    let box_top = "-".repeat(number_width + text_width + SPACES_IN_BOX);
    let border = format!("+{box_top}").repeat(rules.width()) + "+\n";

    let mut drawing = border.clone();
    for row in rules.rows() {
        for cell in row {
            let text = &cell_texts[cell.index()];
            drawing += &format!("| {cell:number_width$} {text:^text_width$} ");
        }
        drawing += "|\n";
        drawing += &border;
    }
    drawing
}

/// Draws the cells without boxes, with the rows' numbers at the left and the columns' letters below.
/// A cell that has no text is a dot. In ultimate, lines set the small boards apart.
fn draw_with_coordinates(rules: Rules, cell_texts: &[String], text_width: usize) -> String {
    let column_width = text_width + 1;
    let dashes = vec!["-".repeat(column_width); rules.width()];
    let divider = join_columns(rules, &dashes, column_width, "-+");

    let mut drawing = String::new();
    for (rows_above, row) in rules.rows().enumerate() {
        if begins_another_small_board(rules, rows_above) {
            drawing += &format!("  {divider}\n");
        }
        let texts: Vec<String> = row.map(|cell| text_or_dot(&cell_texts[cell.index()])).collect();
        let columns = join_columns(rules, &texts, column_width, " |");
        let row_number = rules.height() - rows_above;
        drawing += &format!("{row_number:2}{columns}\n");
    }

    let letters: Vec<String> =
        (0..rules.width()).map(|column| Rules::column_letter(column).to_string()).collect();
    let columns = join_columns(rules, &letters, column_width, "  ");
    drawing += &format!("  {columns}\n");
    drawing
}

fn text_or_dot(text: &str) -> String {
    if text.is_empty() { ".".to_string() } else { text.to_string() }
}

/// Returns one line that has each text at the right of its column, and `separator` between small boards.
fn join_columns(rules: Rules, texts: &[String], column_width: usize, separator: &str) -> String {
    let mut line = String::new();
    for (column, text) in texts.iter().enumerate() {
        if begins_another_small_board(rules, column) {
            line += separator;
        }
        line += &format!("{text:>column_width$}");
    }
    line
}

/// Returns whether one of ultimate's small boards ends just before the row or column with this index.
fn begins_another_small_board(rules: Rules, index: usize) -> bool {
    let has_small_boards = rules.block_size() > 1;
    has_small_boards && index > 0 && index.is_multiple_of(rules.block_size())
}
