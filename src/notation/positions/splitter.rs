//! Finds where one position ends and the next begins, in text that arrives a line at a time.
//!
//! A position may be one line or many. Each is handed on as soon as it is known to be complete, so
//! that a program which writes one position and then waits for the answer is not kept waiting.
//!
//! A *bar* is a `|` between the cells of a drawn board, and a *divider* is a line such as `---+---`
//! between its rows. A *printed board* is a position of ultimate that is written as nine lines of
//! nine cells.

use super::printed_ultimate::PrintedBoard;
use super::{grid, list, squares};

/// A position is cut off once it is longer than this many bytes. No board needs as many, even as a
/// list with a line for each cell.
const LONGEST_POSITION: usize = 16 * 1024;

/// Holds the lines of one position, and the number of the line on which it begins.
pub struct PositionText {
    pub first_line_number: u64,
    pub text: String,
}

/// Splits a stream of lines into the texts of its positions. Call [`PositionSplitter::push`] with each
/// line, and then [`PositionSplitter::finish`] at the end of the stream.
#[derive(Default)]
pub struct PositionSplitter {
    /// These are the lines so far of a position that may have more to come.
    pending: Option<PositionText>,
    /// This many empty lines have come since the last line that had text.
    empty_lines: usize,
    /// The pending position has this many empty lines between its rows, which is known once it has
    /// a second line. A longer gap ends the position.
    empty_lines_between_rows: Option<usize>,
    /// The user has said that the board is this wide, so a line of so many cells is one of its rows.
    stated_width: Option<usize>,
    /// This is present only in ultimate, where a line of nine cells is one row of a printed board
    /// and not a whole board of 3x3.
    printed_ultimate: Option<PrintedBoard>,
}

impl PositionSplitter {
    /// Returns a splitter for any game but ultimate. It takes a line of nine cells for a board of
    /// 3x3, unless the `stated_width` of the board makes it a row.
    pub fn for_in_a_row(stated_width: Option<usize>) -> Self {
        Self { stated_width, ..Self::default() }
    }

    /// Returns a splitter for ultimate. It takes a line of nine cells for one row of the board.
    pub fn for_ultimate() -> Self {
        Self { printed_ultimate: Some(PrintedBoard::default()), ..Self::default() }
    }

    /// Takes in the next line, and returns the positions that it completes. A line that is a whole
    /// position by itself is returned at once.
    pub fn push(&mut self, line_number: u64, line: &str) -> Vec<PositionText> {
        // A pending divider does not count, since it may be the border above a printed board.
        let has_pending_cells = !grid::looks_like_divider(self.pending_text());
        if has_pending_cells {
            return self.push_ordinary_line(line_number, line);
        }
        let Some(printed) = &mut self.printed_ultimate else {
            return self.push_ordinary_line(line_number, line);
        };

        if printed.try_add_line(line_number, line) {
            self.pending = None;
            if printed.is_complete()
                && let Some(position) = printed.finish()
            {
                return vec![position];
            }
            return Vec::new();
        }

        // The line does not belong to the printed board. So that board is over, if one was begun,
        // and the line may begin the next.
        let Some(position) = printed.finish() else {
            return self.push_ordinary_line(line_number, line);
        };
        let mut completed = vec![position];
        completed.extend(self.push(line_number, line));
        completed
    }

    /// Takes in a line that is not part of a printed board of ultimate.
    fn push_ordinary_line(&mut self, line_number: u64, line: &str) -> Vec<PositionText> {
        if line.trim().is_empty() {
            return self.push_empty_line();
        }

        let was_inside_list = self.is_inside_list();
        let line_stands_alone =
            !was_inside_list && !could_be_divider(line) && self.is_whole_position(line);

        let mut completed = Vec::new();
        if line_stands_alone || self.pending_line_was_whole(line) {
            self.finish_into(&mut completed);
        }

        self.append_to_pending(line_number, line);

        let closes_list = was_inside_list && list::is_closed(self.pending_text());
        let is_too_long = self.pending_text().len() > LONGEST_POSITION;
        if line_stands_alone || closes_list || is_too_long {
            self.finish_into(&mut completed);
        }
        completed
    }

    /// Takes in an empty line. It ends the pending position if it makes a longer gap than there is
    /// between that position's rows.
    fn push_empty_line(&mut self) -> Vec<PositionText> {
        self.empty_lines += 1;

        let mut completed = Vec::new();
        if let Some(usual_gap) = self.empty_lines_between_rows
            && self.empty_lines > usual_gap
            && !self.is_inside_list()
        {
            self.finish_into(&mut completed);
        }
        completed
    }

    /// Adds a line to the pending position, or begins a position with it.
    fn append_to_pending(&mut self, line_number: u64, line: &str) {
        let line = format!("{line}\n");
        if let Some(pending) = &mut self.pending {
            pending.text.push_str(&line);
            if self.empty_lines_between_rows.is_none() {
                self.empty_lines_between_rows = Some(self.empty_lines);
            }
        } else {
            self.pending = Some(PositionText { first_line_number: line_number, text: line });
        }
        self.empty_lines = 0;
    }

    /// Returns the text of the pending position, which is empty if there is none.
    fn pending_text(&self) -> &str {
        match &self.pending {
            Some(pending) => &pending.text,
            None => "",
        }
    }

    /// Returns whether the pending position is a list whose last bracket has not come yet.
    fn is_inside_list(&self) -> bool {
        let pending = self.pending_text().trim();
        list::is_list(pending) && !list::is_closed(pending)
    }

    /// Returns whether the pending text is one line that `next_line` shows to be a whole position.
    /// Nine dashes wait for this: they are an empty board only if no row with bars follows them.
    fn pending_line_was_whole(&self, next_line: &str) -> bool {
        let pending = self.pending_text().trim();
        let is_one_line = !pending.contains('\n');
        is_one_line && self.is_whole_position(pending) && !grid::has_bars(next_line)
    }

    /// Returns whether a line is a whole position, or a malformed attempt at one, and is not just one
    /// row of a board.
    fn is_whole_position(&self, line: &str) -> bool {
        match shape_of_line(line) {
            LineShape::Whole => true,
            LineShape::Part => false,
            LineShape::SquareBoardOrRow { cell_count } => self.stated_width != Some(cell_count),
        }
    }

    /// Ends the pending position, if there is one, and adds it to `completed`.
    fn finish_into(&mut self, completed: &mut Vec<PositionText>) {
        if let Some(position) = self.finish() {
            completed.push(position);
        }
    }

    /// Returns the position that is pending, now that nothing more belongs to it, and makes ready
    /// for the next one.
    pub fn finish(&mut self) -> Option<PositionText> {
        self.empty_lines = 0;
        self.empty_lines_between_rows = None;
        let printed_position = self.printed_ultimate.as_mut().and_then(PrintedBoard::finish);

        self.pending.take().or(printed_position)
    }
}

/// Returns whether a line could be a divider of a grid. `---/---/---` is drawn with the same
/// characters, but is certainly an empty board.
fn could_be_divider(line: &str) -> bool {
    grid::looks_like_divider(line) && !line.contains("-/-")
}

/// Says how much of a position one line is, as far as the line alone can show.
enum LineShape {
    /// The line is a whole position, or a malformed attempt at one.
    Whole,
    /// The line is one row of a board, or the beginning of a list.
    Part,
    /// The line has all the cells of a square board, but so does one row of a wider board.
    SquareBoardOrRow { cell_count: usize },
}

fn shape_of_line(line: &str) -> LineShape {
    const BOARD_OF_3X3_OR_ROW: LineShape = LineShape::SquareBoardOrRow { cell_count: 9 };

    let trimmed = line.trim();
    if list::is_list(trimmed) {
        return shape_of_list(trimmed);
    }
    if grid::has_bars(line) {
        return LineShape::Part;
    }

    if line.contains(grid::CSV_SEPARATORS) {
        let fields: Vec<&str> = line.split(grid::CSV_SEPARATORS).collect();
        // No row has fewer than three cells.
        let fields_are_rows = fields.iter().any(|field| field.trim().len() >= 3);
        if fields_are_rows {
            return LineShape::Whole;
        }
        return if fields.len() == 9 { BOARD_OF_3X3_OR_ROW } else { LineShape::Part };
    }

    match squares::row_ignoring_spaces(line) {
        Ok(row) if row.len() == 9 || is_3x3_with_spaces_free(line) => BOARD_OF_3X3_OR_ROW,
        Ok(_) => LineShape::Part,
        // The line has something other than cells, such as the slashes of `..o/.x./...`.
        Err(_) => LineShape::Whole,
    }
}

fn shape_of_list(text: &str) -> LineShape {
    if !list::is_closed(text) {
        return LineShape::Part;
    }
    let Some(cell_count) = list::cell_count_of_flat_list(text) else {
        return LineShape::Whole;
    };
    match list::side_of_square_board(cell_count) {
        Some(_) => LineShape::SquareBoardOrRow { cell_count },
        None => LineShape::Part,
    }
}

/// Returns whether a line is the nine cells of 3x3 with spaces for the free ones, as in
/// `"XO  X  O "`. A row of five cells with a space between each two is also nine characters long.
fn is_3x3_with_spaces_free(line: &str) -> bool {
    let has_spaces_side_by_side = line.contains("  ");
    let has_several_words = line.split_whitespace().count() > 1;
    let could_be_row_of_five = grid::has_space_after_each_cell(line);
    line.len() == 9 && has_spaces_side_by_side && has_several_words && !could_be_row_of_five
}
