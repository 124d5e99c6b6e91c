//! Drawing threats. Each is an arrow in its side's colour, through its marks and into the cell that it
//! lacks. If that cell lies between the marks, an arrow comes from each side.
//!
//! A large cell gets a head of pixels, or a bar if the other side has blocked it. A small cell is
//! filled with colour instead, around a one-character arrow or the mark that blocks. A line of
//! ultimate's small boards has its head at the edge of the board that it lacks, whose title is filled.

use ratatui::prelude::*;

use super::arrow::{Arrow, MarkOnArrow};
use super::{Board, Piece, character_at};
use crate::coach::ThreatLine;
use crate::game::{Cell, Cells, Mark, Spot};
use crate::tui::drawing::theme;

/// A sign in the top row of a cell leaves this many columns free for the cell's number.
const ROOM_FOR_NUMBER: u16 = 2;

/// An arrow, with the threat and the cell that it is drawn for.
struct ThreatArrow {
    line: ThreatLine,
    empty_cell: Cell,
    arrow: Arrow,
}

impl Board {
    pub(super) fn draw_threats(&self, buffer: &mut Buffer) {
        let arrows = self.threat_arrows();
        for threat in &arrows {
            if self.holder_of(&threat.line, threat.empty_cell).is_some() {
                self.draw_blocked_arrow(threat, buffer);
            } else if threat.line.is_of_boards {
                draw_arrow_into_small_board(&threat.arrow, buffer);
            } else {
                let is_alone = arrows.iter().filter(|other| other.ends_with(threat)).count() == 1;
                self.draw_open_arrow(threat, is_alone, buffer);
            }
        }
    }

    /// Returns the arrows of every threat in the notes, but none into a cell that the threat's own
    /// side has taken since.
    fn threat_arrows(&self) -> Vec<ThreatArrow> {
        let mut arrows = Vec::new();
        for &line in &self.notes.threats {
            for empty_cell in line.empty_cells {
                if self.holder_of(&line, empty_cell) == Some(line.side) {
                    continue;
                }
                for first_mark in outermost_marks(line.marks, empty_cell) {
                    let arrow = self.arrow(&line, first_mark, empty_cell);
                    arrows.push(ThreatArrow { line, empty_cell, arrow });
                }
            }
        }
        arrows
    }

    fn arrow(&self, line: &ThreatLine, from: Cell, to: Cell) -> Arrow {
        let area_of = |cell| {
            if line.is_of_boards { self.grid.block_area(cell) } else { self.grid.cell_area(cell) }
        };
        let mark_in = |cell| {
            let is_imagined = !line.is_of_boards && self.position.mark_at(cell).is_none();
            MarkOnArrow { area: area_of(cell), is_imagined }
        };

        let rules = self.grid.rules;
        let (from_column, from_row) = rules.column_and_row(from);
        let (to_column, to_row) = rules.column_and_row(to);
        let cells_apart = from_column.abs_diff(to_column).max(from_row.abs_diff(to_row));
        let cells_per_step = if line.is_of_boards { rules.block_size() } else { 1 };

        Arrow {
            from: area_of(from),
            to: area_of(to),
            marks: line.marks.iter().map(mark_in).collect(),
            steps: cells_apart / cells_per_step,
            has_gaps_between_rows: line.is_of_boards || self.grid.has_gaps_between_rows(),
            style: theme::mark_style(line.side).bold(),
            ascii: self.ascii,
        }
    }

    /// Returns the side whose mark, real or imagined, is in a cell of a threat. In a line of boards it
    /// is the side that has won the cell's board.
    fn holder_of(&self, line: &ThreatLine, cell: Cell) -> Option<Mark> {
        if line.is_of_boards {
            return self.position.small_boards()?.winner_of(Spot::from_cell(cell).board);
        }
        self.position.mark_at(cell).or(self.notes.imagined_mark_at(cell))
    }

    fn draw_blocked_arrow(&self, threat: &ThreatArrow, buffer: &mut Buffer) {
        let arrow = &threat.arrow;
        if !Piece::is_letter_in(arrow.to) {
            arrow.draw_with_bar(buffer);
            return;
        }

        arrow.draw_whole_shaft(buffer);
        let middle = Piece::centre_in(arrow.to).character();
        let blocker_style = theme::mark_style(threat.line.side.other());
        draw_badge(arrow.to, character_at(middle, buffer), blocker_style, buffer);
    }

    /// Draws an arrow that nothing blocks. `is_alone` says that no other arrow ends in its cell.
    fn draw_open_arrow(&self, threat: &ThreatArrow, is_alone: bool, buffer: &mut Buffer) {
        let arrow = &threat.arrow;
        if !arrow.has_pixel_head() {
            arrow.draw_whole_shaft(buffer);
            draw_badge(arrow.to, self.badge_character(threat, is_alone), arrow.style, buffer);
        } else if is_alone {
            arrow.draw_with_head(buffer);
        } else {
            arrow.draw_with_head_before_middle(buffer);
        }
    }

    /// Returns the character that ends an arrow which has no head of pixels. A sign takes its place
    /// in a cell that has no other room for one.
    fn badge_character(&self, threat: &ThreatArrow, is_alone: bool) -> char {
        if self.area_for_signs(threat.empty_cell).is_none()
            && let Some(sign) = self.notes.short_sign_on(threat.empty_cell)
        {
            return sign;
        }

        if is_alone {
            threat.arrow.head_character()
        } else if self.ascii {
            '+'
        } else {
            '◆'
        }
    }

    /// Returns the part of an empty cell in which signs hide no imagined mark and no arrow. Returns
    /// `None` for a small cell that either of those fills.
    pub(super) fn area_for_signs(&self, cell: Cell) -> Option<Rect> {
        let below_number = self.grid.area_for_notes(cell);
        let has_imagined_mark = self.notes.imagined_mark_at(cell).is_some();
        if !has_imagined_mark && !self.notes.has_threat_on(cell) {
            return Some(below_number);
        }
        let area = self.grid.cell_area(cell);
        if area.height < Piece::MIN_PICTURE_HEIGHT {
            return None;
        }

        let mut arrows = self.threat_arrows();
        arrows.retain(|threat| threat.arrow.to == area);
        let comes_from_below = arrows.iter().any(|threat| threat.arrow.from.y > area.y);
        let comes_from_above = arrows.iter().any(|threat| threat.arrow.from.y < area.y);

        if !comes_from_below {
            Some(Rect { y: area.bottom() - 1, height: 1, ..area })
        } else if comes_from_above {
            Some(below_number)
        } else {
            Some(Rect { height: 1, ..area.inner(Margin::new(ROOM_FOR_NUMBER, 0)) })
        }
    }

    /// Returns the side whose line of boards lacks only this small board, if the notes show such a line.
    pub(super) fn side_that_needs_board(&self, board: usize) -> Option<Mark> {
        let centre = Spot::centre_of(board).cell();
        let mut lines_of_boards = self.notes.threats.iter().filter(|line| line.is_of_boards);
        let line = lines_of_boards.find(|line| line.empty_cells.contains(centre))?;
        if self.holder_of(line, centre).is_none() { Some(line.side) } else { None }
    }
}

impl ThreatArrow {
    /// Returns whether two arrows end in the same cell or small board.
    fn ends_with(&self, other: &Self) -> bool {
        self.arrow.to == other.arrow.to
    }
}

/// Draws an arrow that points into the small board which a line of boards lacks.
fn draw_arrow_into_small_board(arrow: &Arrow, buffer: &mut Buffer) {
    if arrow.has_pixel_head() {
        arrow.draw_with_head_at_edge(buffer);
        return;
    }

    arrow.draw_shaft_to_edge(buffer);
    let badge_area = Rect::from((arrow.crossing_of_edge(), Size::new(1, 1)));
    draw_badge(badge_area, arrow.head_character(), arrow.style, buffer);
}

/// Writes a character in reverse video in the middle of a cell, with a space on each side if the cell
/// has room for them.
fn draw_badge(cell_area: Rect, character: char, style: Style, buffer: &mut Buffer) {
    let middle = Piece::centre_in(cell_area).character();
    let style = theme::overriding(style).reversed();
    if cell_area.width > 1 {
        buffer.set_string(middle.x - 1, middle.y, format!(" {character} "), style);
    } else {
        buffer[middle].set_char(character).set_style(style);
    }
}

/// Returns the mark of a line that is farthest from `empty_cell`, on each side of it that has marks.
fn outermost_marks(marks: Cells, empty_cell: Cell) -> Vec<Cell> {
    // Along any straight line, the cells' numbers only rise or only fall.
    let lowest = marks.iter().find(|&mark| mark < empty_cell);
    let highest = marks.iter().filter(|&mark| mark > empty_cell).last();
    [lowest, highest].into_iter().flatten().collect()
}
