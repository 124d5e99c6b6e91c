//! One frame of a table: the board, the panel that names the game, the move log, and the status.

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::layout::BoardLayout;
use crate::coach::Review;
use crate::engine::Analysis;
use crate::game::Rules;
use crate::play::Round;
use crate::tui::drawing::{Surface, fitting, theme, wrap_lines};
use crate::tui::widgets::{
    Board, Buttons, MoveLog, Scrolled, draw_chances, tips_legend, tips_notes,
};

/// A longer line than this is hard to read.
const WIDEST: u16 = 110;

/// A shorter game is taken in at a glance, and needs no graph.
const MOVES_FOR_GRAPH: usize = 17;

/// The side column is filled from the top, a panel at a time.
pub struct BoardPaneView<'a, 'b> {
    surface: &'a mut Surface<'b>,
    pub layout: BoardLayout,
    /// What is left of the side column.
    pub side: Rect,
    /// What the tips on the board mean, for the status.
    legend: Vec<Line<'static>>,
    /// How many of the game's moves are on the board, and how far the log is scrolled.
    place: (usize, Scrolled),
}

impl<'a, 'b> BoardPaneView<'a, 'b> {
    pub(super) fn new(
        surface: &'a mut Surface<'b>,
        area: Rect,
        rules: Rules,
        place: (usize, Scrolled),
    ) -> Self {
        let layout = BoardLayout::new(area, rules);
        Self { surface, side: layout.side, layout, legend: Vec::new(), place }
    }

    /// Once they are found, they replace the board's notes.
    pub(super) fn add_tips(&mut self, board: &mut Board, found: Option<&Analysis>) {
        let grid = &self.layout.grid;
        if let Some(found) = found {
            board.notes = tips_notes(grid, found);
        }
        self.legend = tips_legend(grid, &board.position, found, self.layout.status.width);
    }

    pub(super) fn board(&mut self, mut board: Board, takes_clicks: bool) {
        board.ascii = self.surface.ascii;
        board.picked_board = self.surface.picked_board;
        let middle = |cell: Rect| Position::new(cell.x + cell.width / 2, cell.y + cell.height / 2);
        self.surface.hotspots.selection =
            board.cursor.map(|(cell, _)| middle(self.layout.grid.cell(cell)));

        self.surface.render(board, self.surface.buffer.area);
        if takes_clicks {
            self.layout.grid.add_hotspots(self.surface.hotspots);
        }
    }

    /// The headline under the board, with the `aside` beside it if there is room, and then the
    /// `detail`. A notice or a half-typed move takes the place of the detail. Call it before the log.
    pub fn status(&mut self, headline: Line, aside: Buttons, mut detail: Vec<Line>) {
        let (headline, mut area) = (Buttons::default().text(headline), self.layout.status);
        let rows = match aside.width() {
            0 => vec![headline],
            width if headline.width() + 3 + width <= area.width => {
                vec![headline.text("   ").then(aside)]
            }
            _ => vec![headline, aside],
        };
        for buttons in rows {
            self.surface.render_clickable(buttons, Rect { height: 1, ..area });
            area = Rect { y: area.y + 1, height: area.height - 1, ..area };
        }
        detail.extend(std::mem::take(&mut self.legend));
        let lines = self.surface.message.take().map_or(detail, |message| vec![message]);
        self.place_whole(lines, area);
    }

    /// No sentence is cut. What does not fit `below` goes to the foot of the side column, and if it does
    /// not fit there either, its last sentences are left out.
    fn place_whole(&mut self, mut lines: Vec<Line>, below: Rect) {
        loop {
            let mut wrapped = [below.width - 2, below.width]
                .into_iter()
                .map(|width| wrap_lines(&lines, width.min(WIDEST)));
            if let Some(rows) = wrapped.find(|rows| rows.len() <= below.height.into()) {
                return self.surface.render(Text::from(rows).centered(), below);
            }
            let rows = wrap_lines(&lines, self.side.width);
            if let Some(above) = self.side.height.checked_sub(rows.len() as u16) {
                let foot = Rect { y: self.side.y + above, height: rows.len() as u16, ..self.side };
                self.side.height = above;
                return self.surface.render(Text::from(rows), foot);
            }
            let Some(last) = lines.pop() else { return };
            match last.to_string().rsplit_once(". ") {
                Some((earlier, _)) => lines.push(Line::styled(format!("{earlier}."), last.style)),
                // Rather the score is covered than the question.
                None if lines.is_empty() && rows.len() <= self.layout.side.height.into() => {
                    self.side.height = 0;
                    self.surface.render(Clear, self.layout.side);
                    return self.surface.render(Text::from(rows), self.layout.side);
                }
                None if lines.is_empty() => {
                    return self.surface.message = Some(Line::styled(last.to_string(), last.style));
                }
                None => {}
            }
        }
    }

    /// A panel that names the rules and holds these lines.
    pub fn heading(&mut self, lines: Vec<Line>, seed: Option<u64>) {
        let (rules, is_framed) = (self.layout.grid.rules, self.layout.is_framed());
        let mut area = self.take(lines.len() as u16 + 2 * u16::from(is_framed));
        if is_framed {
            let brief = rules.to_string().replace(" in a row", "");
            let spellings = [format!("Tic-Tac-Toe, {rules}"), rules.to_string(), brief];
            let panel = theme::panel(&fitting(spellings, area.width - 4));
            area = self.surface.frame(theme::with_seed(panel, seed), area);
        }
        self.surface.render(Text::from(lines), area);
    }

    /// Fills the rest of the side column with a framed text, and says whether there was room for that.
    pub fn panel(&mut self, title: &str, text: String) -> bool {
        let rows = wrap_lines(&[Line::styled(text, theme::STRONG)], self.heading_width());
        let fits = self.layout.is_framed() && rows.len() + 2 <= self.side.height.into();
        if fits {
            let area = self.take(self.side.height);
            let inside = self.surface.frame(theme::panel(title), area);
            self.surface.render(Text::from(rows), inside);
        }
        fits
    }

    /// How wide a line of the heading can be.
    pub fn heading_width(&self) -> u16 {
        self.side.width - 4 * u16::from(self.layout.is_framed())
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

    /// Fills the rest of the side column, with the chances above the moves once they are known.
    /// The last round is the one on the board.
    pub fn log(&mut self, rounds: Vec<&Round>) {
        let (mut area, (ply, scrolled)) = (self.side, self.place);
        if self.layout.is_framed() && area.height > 2 {
            area = self.surface.frame(theme::panel("Moves"), area);
        }
        let review = rounds.last().and_then(|round| round.review.as_ref());
        let is_long = |review: &&Review| review.chances.len() > MOVES_FOR_GRAPH;
        if let Some(review) =
            review.filter(is_long).filter(|_| self.layout.is_framed() && area.height >= 7)
        {
            let height = if area.height >= 16 { 6 } else { 4 };
            draw_chances(self.surface, Rect { height, ..area }, &review.chances, ply);
            area = Rect { y: area.y + height, height: area.height - height, ..area };
        }
        MoveLog { rounds, ply }.draw(self.surface, area, scrolled);
    }
}
