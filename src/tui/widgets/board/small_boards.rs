//! Drawing what ultimate adds to a board: a large mark on each small board that is won, frames that
//! show where to play, and a title for each small board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{BorderType, Clear, Widget};

use super::{Board, Piece, centred_text_start, character_at, draw_frame_around, is_line_character};
use crate::game::small_boards::{ALL_NINE, set_members};
use crate::game::{Cell, Mark, SmallBoards, Spot};
use crate::tui::drawing::theme;

/// The columns of a small board's upper edge that its title leaves uncovered.
const TITLE_MARGINS: u16 = 2;

impl Board {
    /// Covers the small boards that are closed, and frames those that matter for this move and the
    /// next. It does nothing in a game other than ultimate.
    pub(super) fn draw_small_boards(&self, buffer: &mut Buffer) {
        let Some(boards) = self.position.small_boards() else {
            return;
        };
        self.draw_closed_boards(boards, buffer);
        self.frame_next_board(buffer);
        self.frame_boards_to_play_in(boards, buffer);
    }

    /// Replaces each small board that is won by its winner's mark, and dims each that is drawn.
    fn draw_closed_boards(&self, boards: &SmallBoards, buffer: &mut Buffer) {
        let closed_boards = ALL_NINE & !boards.open_boards();
        for board in set_members(closed_boards) {
            if let Some(winner) = boards.winner_of(board) {
                self.draw_won_board(board, winner, buffer);
            } else {
                buffer.set_style(self.small_board_area(board), theme::overriding(theme::FAINT));
            }
        }
    }

    fn draw_won_board(&self, board: usize, winner: Mark, buffer: &mut Buffer) {
        let area = self.small_board_area(board);
        Clear.render(area, buffer);
        Piece { mark: winner, ascii: self.ascii }.render(area, buffer);

        let holds_last_move =
            self.last_move.is_some_and(|cell| Spot::from_cell(cell).board == board);
        let game_goes_on = self.position.outcome().is_none();
        if holds_last_move && game_goes_on {
            buffer.set_string(area.right() - 1, area.y, "●", theme::mark_style(winner));
        }
    }

    /// Draws a double frame around the board to which the cursor's cell would send the other side.
    fn frame_next_board(&self, buffer: &mut Buffer) {
        if let Some(board) = self.next_board() {
            let style = theme::mark_style(self.position.turn().other()).not_dim();
            draw_frame_around(self.small_board_area(board), BorderType::Double, style, buffer);
        }
    }

    /// Returns the small board in which the other side would have to play after a move on the
    /// cursor's cell. Returns `None` if that move cannot be made, or would give a free move.
    fn next_board(&self) -> Option<usize> {
        let cell = self.cursor_cell()?;
        let can_play_cell = self.is_choosing_move && self.position.check_move(cell).is_ok();
        if !can_play_cell {
            return None;
        }
        self.position.after(cell).target_board()
    }

    fn frame_boards_to_play_in(&self, boards: &SmallBoards, buffer: &mut Buffer) {
        let style = theme::mark_style(self.position.turn()).not_dim();
        for board in set_members(self.boards_to_play_in(boards)) {
            draw_frame_around(self.small_board_area(board), BorderType::Thick, style, buffer);
        }
    }

    /// Returns the small boards in which this move can be made, as a bit for each. Once a digit has
    /// picked a board, it is only that one.
    fn boards_to_play_in(&self, boards: &SmallBoards) -> u16 {
        if self.position.outcome().is_some() {
            return 0;
        }
        match self.picked_board {
            Some(board) => 1 << board,
            None => boards.playable_boards(),
        }
    }

    /// Writes each small board's number on its upper edge, over any frame. It does nothing in a game
    /// other than ultimate.
    pub(super) fn draw_small_board_titles(&self, buffer: &mut Buffer) {
        let Some(boards) = self.position.small_boards() else {
            return;
        };
        let boards_to_play_in = self.boards_to_play_in(boards);

        for board in set_members(ALL_NINE) {
            let area = self.small_board_area(board);
            let style = if let Some(side) = self.side_that_needs_board(board) {
                theme::mark_style(side).bold().reversed()
            } else if contains(boards_to_play_in, board) {
                theme::STRONG
            } else {
                theme::FAINT
            };
            draw_title(&possible_titles(boards, board), area, theme::overriding(style), buffer);
        }
    }

    /// Returns the digit that plays a cell if it is typed now. Only the cells of one small board have
    /// one: the board that must be played in, or the one that a first digit has picked.
    pub(super) fn digit_that_plays(&self, cell: Cell) -> Option<usize> {
        if !self.is_choosing_move {
            return None;
        }
        let active_board = self.position.target_board().or(self.picked_board)?;
        let spot = Spot::from_cell(cell);
        if spot.board == active_board { Some(spot.place) } else { None }
    }

    fn small_board_area(&self, board: usize) -> Rect {
        let first_cell = Spot { board, place: 0 }.cell();
        self.grid.block_area(first_cell)
    }
}

/// Returns the titles that a small board can have, the longest first.
fn possible_titles(boards: &SmallBoards, board: usize) -> Vec<String> {
    let is_closed = !contains(boards.open_boards(), board);
    let is_draw = is_closed && boards.winner_of(board).is_none();
    if is_draw {
        return vec![" draw ".to_owned()];
    }
    vec![format!(" board {board} "), format!(" {board} ")]
}

/// Writes a title on the upper edge of the small board in `area`. It is the first that fits in the
/// middle without covering an arrow or a stroke. If none does, the last goes at the left.
fn draw_title(titles: &[String], area: Rect, style: Style, buffer: &mut Buffer) {
    let y = area.y - 1;
    for title in titles {
        let width = title.len() as u16;
        let left = centred_text_start(area, title.len());
        let fits = width + TITLE_MARGINS <= area.width;
        let is_on_plain_edge = |x| is_line_character(character_at(Position::new(x, y), buffer));
        if fits && (left..left + width).all(is_on_plain_edge) {
            buffer.set_string(left, y, title, style);
            return;
        }
    }

    if let Some(shortest) = titles.last() {
        buffer.set_string(area.x, y, shortest, style);
    }
}

/// Returns whether a set of small boards, which has a bit for each, holds this one.
const fn contains(set: u16, board: usize) -> bool {
    set & (1 << board) != 0
}
