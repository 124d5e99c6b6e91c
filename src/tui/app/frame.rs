//! Draws the whole window: the screen on top, one message, and the footer.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Line;

use super::App;
use crate::tui::drawing::theme::Appearance;
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::{Hotspots, keymap};
use crate::tui::screens::board_pane::{MIN_WINDOW_SIZE, min_window_size};
use crate::tui::screens::friend_status;
use crate::tui::widgets::{BottomMessage, Footer, WindowTooSmall};

impl App {
    /// Draws a frame into a buffer that has the size of the session's window, and remembers where things
    /// can be clicked. Returns where the terminal's own cursor should go.
    pub fn draw(&mut self, buffer: &mut Buffer, appearance: Appearance) -> Option<Position> {
        let mut hotspots = Hotspots::default();
        hotspots.viewport = self.session.viewport;
        let mut surface = Surface {
            buffer,
            hotspots: &mut hotspots,
            ascii: appearance.ascii,
            message: self.message(),
            picked_board: self.move_entry.picked_board(),
        };
        if self.fits_window() {
            self.draw_top_screen(&mut surface);
            self.draw_footer(&mut surface);
        } else {
            let notice =
                WindowTooSmall { needed: self.needed_size(), has_board: self.board().is_some() };
            surface.render(notice, self.session.window);
        }
        appearance.restrict(buffer);

        self.session.viewport = hotspots.viewport;
        self.hotspots = hotspots;
        self.hotspots.selection
    }

    /// Says whether the last frame showed something that the person may want to select and copy.
    pub const fn shows_text_to_copy(&self) -> bool {
        self.hotspots.has_text_to_copy
    }

    /// Says whether the window is large enough for the screen on top.
    pub fn fits_window(&self) -> bool {
        let window = self.session.window;
        let needed = self.needed_size();
        window.width >= needed.width && window.height >= needed.height
    }

    fn needed_size(&self) -> Size {
        match self.board() {
            Some(board) => min_window_size(board.rules()),
            None => MIN_WINDOW_SIZE,
        }
    }

    /// Returns the message that no screen owns, if there is one.
    fn message(&self) -> Option<Line<'static>> {
        let answer_to_key = self.answer_to_last_key();
        let Some(friend) = self.session.friend() else { return answer_to_key };
        let series = &self.session.scored.series;
        match answer_to_key {
            // A message takes the place of the game's status, and must not hide that the friend is away.
            Some(message) => Some(friend_status::keep_absence_in_view(message, friend, series)),
            None if self.context().shows_remote_game() => None,
            // A game with a friend goes on while another screen covers it.
            None => friend_status::one_line(friend, series),
        }
    }

    /// Returns the open question, the half-typed move or the notice, whichever is the most pressing.
    fn answer_to_last_key(&self) -> Option<Line<'static>> {
        if let Some(question) = &self.question {
            return Some(Line::styled(format!("{}  y yes  n no", question.text), theme::WARNING));
        }
        if let Some(half_typed_move) = self.move_entry.status_text(self.context()) {
            return Some(Line::styled(half_typed_move, theme::STRONG));
        }
        self.session.notice.clone()
    }

    fn draw_top_screen(&self, surface: &mut Surface) {
        let body = self.session.body();
        self.top().draw(surface, body, &self.session);
        // A screen that has a better place for the message has taken it.
        if let Some(message) = surface.message.take() {
            surface.render(BottomMessage(message), body);
        }
    }

    fn draw_footer(&self, surface: &mut Surface) {
        let body = self.session.body();
        let footer = Rect { y: body.bottom(), height: 1, ..body };
        let hints = match self.question {
            Some(_) => vec![(keymap::YES, "yes"), (keymap::NO, "no")],
            None => self.top().hints(&self.session),
        };
        surface.render_clickable(Footer(hints, self.context()), footer);
        if self.question.is_some() || surface.hotspots.selection.is_none() {
            surface.hotspots.selection = Some(footer.as_position());
        }
    }
}
