//! What ultimate adds to a board: a large mark on each small board that is won, and frames around the
//! board to play in and the board that the cursor's cell would send the other side to.

use ratatui::prelude::*;
use ratatui::widgets::{BorderType, Clear};

use super::{Board, Piece, frame};
use crate::game::{Cell, SmallBoards, Spot};
use crate::tui::drawing::theme;

impl Board {
    pub(super) fn draw_small_boards(&self, boards: &SmallBoards, buffer: &mut Buffer) {
        let area_of = |board| self.grid.block(Spot { board, place: 4 }.cell());
        let (mover, is_free) = (self.position.turn(), self.position.target().is_none());
        for (board, area) in (0..9).map(|board| (board, area_of(board))) {
            let is_open = boards.open() >> board & 1 == 1;
            let tag = match boards.winner_of(board) {
                Some(mark) => {
                    Clear.render(area, buffer);
                    Piece { mark, ascii: self.ascii }.render(area, buffer);
                    let is_last = self.last_move.is_some_and(|cell| Spot::of(cell).board == board);
                    if is_last && self.position.outcome().is_none() {
                        buffer.set_string(area.right() - 1, area.y, "●", theme::mark(mark));
                    }
                    continue;
                }
                None if !is_open => {
                    buffer.set_style(area, Style::reset().patch(theme::FAINT));
                    "draw".into()
                }
                None if is_free && self.cursor.is_some() => format!(" {board} "),
                None => continue,
            };
            buffer.set_string(area.x + 1, area.y - 1, tag, Style::reset());
        }
        let aimed = self
            .cursor
            .filter(|&(cell, _)| self.shows_next_board && self.position.check(cell).is_ok());
        if let Some(next) = aimed.and_then(|(cell, _)| self.position.after(cell).target()) {
            frame(area_of(next), BorderType::Double, theme::mark(mover.other()).not_dim(), buffer);
        }
        if let Some(board) = self.position.target() {
            frame(area_of(board), BorderType::Thick, theme::mark(mover).not_dim(), buffer);
        }
    }

    /// The digit that plays a cell, in the board that the cursor is in.
    pub(super) fn digit_of(&self, cell: Cell) -> Option<usize> {
        let (Spot { board, place }, (cursor, _)) = (Spot::of(cell), self.cursor?);
        (self.position.small_boards().is_some()
            && self.shows_next_board
            && Spot::of(cursor).board == board)
            .then_some(place)
    }
}
