//! What ultimate adds to a board: each small board's number, a large mark on each that is won, and frames
//! around the boards to play in and the one that the cursor's cell would send the other side to.

use ratatui::prelude::*;
use ratatui::widgets::{BorderType, Clear};

use super::{Board, Piece, frame};
use crate::game::small_boards::members;
use crate::game::{Cell, SmallBoards, Spot};
use crate::tui::drawing::{fitting, theme};

impl Board {
    pub(super) fn draw_small_boards(&self, boards: &SmallBoards, buffer: &mut Buffer) {
        let (mover, is_over) = (self.position.turn(), self.position.outcome().is_some());
        for (board, area) in
            members(!boards.open() & 0x1ff).map(|board| (board, self.area_of(board)))
        {
            let Some(mark) = boards.winner_of(board) else {
                buffer.set_style(area, Style::reset().patch(theme::FAINT));
                continue;
            };
            Clear.render(area, buffer);
            Piece { mark, ascii: self.ascii }.render(area, buffer);
            if self.last_move.is_some_and(|cell| Spot::of(cell).board == board) && !is_over {
                buffer.set_string(area.right() - 1, area.y, "●", theme::mark(mark));
            }
        }
        let aimed = self
            .cursor
            .filter(|&(cell, _)| self.shows_next_board && self.position.check(cell).is_ok());
        let next = aimed.and_then(|(cell, _)| self.position.after(cell).target());
        if let Some(next) = next {
            frame(
                self.area_of(next),
                BorderType::Double,
                theme::mark(mover.other()).not_dim(),
                buffer,
            );
        }
        for board in members(self.lit_boards(boards)) {
            frame(self.area_of(board), BorderType::Thick, theme::mark(mover).not_dim(), buffer);
        }
    }

    /// On each one's upper edge, over any frame.
    pub(super) fn number_small_boards(&self, boards: &SmallBoards, buffer: &mut Buffer) {
        for (board, area) in (0..9).map(|board| (board, self.area_of(board))) {
            let is_drawn = boards.open() >> board & 1 == 0 && boards.winner_of(board).is_none();
            let tag = if is_drawn {
                " draw ".into()
            } else {
                fitting([format!(" board {board} "), format!(" {board} ")], area.width - 2)
            };
            let is_lit = self.lit_boards(boards) >> board & 1 == 1;
            let style = Style::reset().patch(if is_lit { theme::STRONG } else { theme::FAINT });
            buffer.set_string(area.x + (area.width - tag.len() as u16) / 2, area.y - 1, tag, style);
        }
    }

    fn lit_boards(&self, boards: &SmallBoards) -> u16 {
        match self.picked_board {
            _ if self.position.outcome().is_some() => 0,
            Some(board) => 1 << board,
            None => boards.playable(),
        }
    }

    fn area_of(&self, board: usize) -> Rect {
        self.grid.block(Spot { board, place: 4 }.cell())
    }

    /// The digit that plays a cell now, if one does.
    pub(super) fn digit_of(&self, cell: Cell) -> Option<usize> {
        let (Spot { board, place }, typed_in) =
            (Spot::of(cell), self.position.target().or(self.picked_board));
        (self.shows_next_board && typed_in == Some(board)).then_some(place)
    }
}
