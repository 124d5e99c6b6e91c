//! What the screens with a board share: the board with its tips, the panel that names the game,
//! the move log, and the status.

use ratatui::prelude::*;

use super::Tips;
use super::layout::BoardLayout;
use crate::game::{Labels, Rules};
use crate::tui::drawing::{Surface, fitting, theme};
use crate::tui::model::Round;
use crate::tui::widgets::{Board, MoveLog, Scrolled, Status, tips_legend, tips_notes};

/// The side column is filled from the top, a panel at a time.
pub struct BoardView<'a, 'b> {
    surface: &'a mut Surface<'b>,
    pub layout: BoardLayout,
    /// What is left of the side column.
    pub side: Rect,
    /// What the tips on the board mean, for the status.
    legend: Text<'static>,
}

impl<'a, 'b> BoardView<'a, 'b> {
    pub fn new(surface: &'a mut Surface<'b>, area: Rect, rules: Rules) -> Self {
        let layout = BoardLayout::new(area, rules);
        Self { surface, side: layout.side, layout, legend: Text::default() }
    }

    pub fn labels(&self) -> Labels {
        self.layout.grid.labels()
    }

    /// `tips` are given while they are on. Once found, they replace the board's notes.
    pub fn board(&mut self, mut board: Board, tips: Option<&Tips>, takes_clicks: bool) {
        if let Some(tips) = tips.filter(|_| board.position.outcome().is_none()) {
            let (grid, found) = (&self.layout.grid, tips.of(&board.position));
            board.notes = found.map_or(board.notes, |found| tips_notes(grid, found));
            self.legend = tips_legend(grid, board.position.turn(), found, self.layout.status.width);
        }
        board.ascii = self.surface.ascii;
        self.surface.render(board, self.surface.buffer.area);
        if takes_clicks {
            self.layout.grid.add_hotspots(self.surface.hotspots);
        }
    }

    /// A notice or a half-typed move takes the place of the detail.
    pub fn status(&mut self, mut status: Status) {
        status.detail.extend(std::mem::take(&mut self.legend));
        if let Some(message) = self.surface.message.take() {
            status.detail = message.into();
        }
        self.surface.render_clickable(status, self.layout.status);
    }

    /// A panel that names the rules and holds these lines. Returns the `more` rows below them.
    pub fn heading(
        &mut self,
        rules: Rules,
        lines: Vec<Line>,
        more: u16,
        seed: Option<u64>,
    ) -> Rect {
        let border = if self.layout.is_framed() { 2 } else { 0 };
        let mut area = self.take(lines.len() as u16 + more + border);
        if self.layout.is_framed() {
            let brief = rules.to_string().replace(" in a row", "");
            let spellings = [format!("Tic-Tac-Toe, {rules}"), rules.to_string(), brief];
            let panel = theme::panel(&fitting(spellings, area.width - 4));
            area = self.surface.frame(theme::with_seed(panel, seed), area);
        }
        let taken = (lines.len() as u16).min(area.height);
        self.surface.render(Text::from(lines), area);
        Rect { y: area.y + taken, height: area.height - taken, ..area }
    }

    /// The next rows of the side column.
    pub fn take(&mut self, rows: u16) -> Rect {
        let area = Rect { height: rows.min(self.side.height), ..self.side };
        self.side = Rect { y: area.bottom(), height: self.side.height - area.height, ..area };
        area
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        self.surface.render(widget, area);
    }

    /// Fills the rest of the side column. The last round is the one on the board.
    pub fn log(&mut self, rounds: Vec<&Round>, ply: usize, scrolled: Scrolled) {
        let mut area = self.side;
        if self.layout.is_framed() {
            area = self.surface.frame(theme::panel("Moves"), area);
        }
        MoveLog { rounds, ply, labels: self.labels() }.draw(self.surface, area, scrolled);
    }
}
