//! Drawing one frame of the board pane: the board, the panels of the side column, and the status.

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::Activity;
use super::layout::BoardLayout;
use crate::coach::Review;
use crate::engine::Analysis;
use crate::game::Rules;
use crate::play::Round;
use crate::tui::drawing::theme::{PANEL_FRAME_HEIGHT, PANEL_FRAME_WIDTH};
use crate::tui::drawing::{Surface, first_that_fits, theme, wrap_lines};
use crate::tui::widgets::{
    Board, Buttons, ChancesGraph, MoveLog, ScrollPosition, tips_legend, tips_notes,
};

/// The space between the status's headline and the aside that follows it in the same row.
const ASIDE_GAP: &str = "   ";
/// A longer line of text than this is hard to read.
const MAX_TEXT_WIDTH: u16 = 110;
/// The blank columns at the left and the right of the status together, where the text allows them.
const STATUS_MARGINS: u16 = 2;

/// A game with fewer moves than this is taken in at a glance, and needs no graph of its chances.
const MIN_MOVES_FOR_GRAPH: usize = 17;
const SMALL_GRAPH_HEIGHT: u16 = 4;
const MIN_LOG_HEIGHT_FOR_SMALL_GRAPH: u16 = 7;
const LARGE_GRAPH_HEIGHT: u16 = 6;
const MIN_LOG_HEIGHT_FOR_LARGE_GRAPH: u16 = 16;

/// A frame in which the board has been drawn, and the screen fills in the rest.
///
/// The side column is filled from the top, one panel at a time. A screen calls
/// [`draw_heading`](Self::heading) first, then [`draw_status`](Self::status), and [`draw_log`](Self::log) last.
pub struct BoardPaneView<'a, 'b> {
    surface: &'a mut Surface<'b>,
    pub layout: BoardLayout,
    /// The part of the side column that is still empty.
    free_side: Rect,
    /// The lines that explain the tips on the board. They are drawn with the status.
    tips_legend: Vec<Line<'static>>,
    /// How many of the game's moves are on the board.
    shown_ply: usize,
    log_scroll: ScrollPosition,
}

impl<'a, 'b> BoardPaneView<'a, 'b> {
    pub(super) fn new(
        surface: &'a mut Surface<'b>,
        area: Rect,
        rules: Rules,
        shown_ply: usize,
        log_scroll: ScrollPosition,
    ) -> Self {
        let layout = BoardLayout::new(area, rules);
        let free_side = layout.side;
        Self { surface, layout, free_side, tips_legend: Vec::new(), shown_ply, log_scroll }
    }

    /// Replaces the board's notes by tips once there is an analysis, and keeps their legend for the
    /// status.
    pub(super) fn add_tips(&mut self, board: &mut Board, analysis: Option<&Analysis>) {
        let grid = &self.layout.grid;
        if let Some(analysis) = analysis {
            board.notes = tips_notes(grid, analysis);
        }
        self.tips_legend = tips_legend(grid, &board.position, analysis, self.layout.status.width);
    }

    /// Draws the board, puts the terminal's cursor on the board's, and makes the cells clickable.
    pub(super) fn draw_board(&mut self, mut board: Board, doing: Activity) {
        let grid = self.layout.grid;
        let cursor_area = board.cursor.map(|cursor| grid.cell_area(cursor.cell));
        self.surface.hotspots.selection = cursor_area.map(centre_of);

        board.ascii = self.surface.ascii;
        board.picked_board = self.surface.picked_board;
        self.surface.render(board, self.surface.buffer.area);

        if doing != Activity::Reviewing {
            grid.add_hotspots(self.surface.hotspots);
        }
    }

    /// Draws a widget in an area that came from [`take_side_rows`](Self::take).
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        self.surface.render(widget, area);
    }

    /// Takes the next `rows` rows of the side column, or as many as are left, and returns their area.
    pub fn take_side_rows(&mut self, rows: u16) -> Rect {
        let height = rows.min(self.free_side.height);
        let (taken, rest) = split_top(self.free_side, height);
        self.free_side = rest;
        taken
    }

    /// Returns how wide a line of the [`draw_heading`](Self::heading) can be.
    pub fn heading_width(&self) -> u16 {
        if self.layout.is_framed() {
            self.free_side.width - PANEL_FRAME_WIDTH
        } else {
            self.free_side.width
        }
    }

    /// Draws `lines` next in the side column. If there is room for a panel around them, its title
    /// names the rules.
    pub fn draw_heading(&mut self, lines: Vec<Line>) {
        let line_count = lines.len() as u16;
        let text_area = if self.layout.is_framed() {
            let panel = theme::panel(&self.rules_title());
            let panel_area = self.take_side_rows(line_count + PANEL_FRAME_HEIGHT);
            self.surface.render_block(panel, panel_area)
        } else {
            self.take_side_rows(line_count)
        };
        self.surface.render(Text::from(lines), text_area);
    }

    /// Returns the longest name for the rules that fits on the heading's panel.
    fn rules_title(&self) -> String {
        let rules = self.layout.grid.rules.to_string();
        let with_game_name = format!("Tic-Tac-Toe, {rules}");
        let shortened = rules.replace(" in a row", "");
        first_that_fits([with_game_name, rules, shortened], self.heading_width())
    }

    /// Draws the status below the board: the headline with its aside, and then the detail with the
    /// legend of any tips. A notice or a half-typed move takes the place of the detail and the legend.
    ///
    /// Call this before [`draw_log`](Self::log), because a long detail takes rows from the side column.
    pub fn draw_status(&mut self, headline: Line, aside: Buttons, mut detail: Vec<Line>) {
        let below_headline = self.draw_headline(headline, aside);

        if let Some(message) = self.surface.message.take() {
            detail = vec![message];
        } else {
            detail.extend(std::mem::take(&mut self.tips_legend));
        }
        self.draw_detail(detail, below_headline);
    }

    /// Draws the headline, with the aside beside it if there is room and below it otherwise. Returns
    /// the rows of the status that are left.
    fn draw_headline(&mut self, headline: Line, aside: Buttons) -> Rect {
        let mut free_area = self.layout.status;
        let headline = Buttons::default().text(headline);
        let joined_width = headline.width() + ASIDE_GAP.len() as u16 + aside.width();

        let rows = if aside.width() == 0 {
            vec![headline]
        } else if joined_width <= free_area.width {
            vec![headline.text(ASIDE_GAP).append(aside)]
        } else {
            vec![headline, aside]
        };

        for row in rows {
            let (row_area, rest) = split_top(free_area, 1);
            self.surface.render_clickable(row, row_area);
            free_area = rest;
        }
        free_area
    }

    /// Draws the status's detail without cutting any sentence. It goes in `area` if it fits there,
    /// and otherwise at the foot of the side column. Sentences are left out from its end until it
    /// fits in one of the two.
    fn draw_detail(&mut self, mut lines: Vec<Line>, area: Rect) {
        loop {
            if self.try_to_draw_centred(&lines, area) || self.try_to_draw_at_foot_of_side(&lines) {
                return;
            }

            let Some(last_line) = lines.pop() else {
                return;
            };
            if let Some(shortened) = without_last_sentence(&last_line) {
                lines.push(shortened);
            } else if lines.is_empty() {
                self.draw_over_other_content(last_line);
                return;
            }
        }
    }

    /// Draws the lines centred in `area`, with margins if possible. Returns whether they fitted. If
    /// they did not, nothing is drawn.
    fn try_to_draw_centred(&mut self, lines: &[Line], area: Rect) -> bool {
        for width in [area.width - STATUS_MARGINS, area.width] {
            let rows = wrap_lines(lines, width.min(MAX_TEXT_WIDTH));
            if rows.len() <= usize::from(area.height) {
                self.surface.render(Text::from(rows).centered(), area);
                return true;
            }
        }
        false
    }

    /// Draws the lines in the last free rows of the side column. Returns whether they fitted. If they
    /// did not, nothing is drawn.
    fn try_to_draw_at_foot_of_side(&mut self, lines: &[Line]) -> bool {
        let rows = wrap_lines(lines, self.free_side.width);
        let row_count = rows.len() as u16;
        if row_count > self.free_side.height {
            return false;
        }

        let (above, foot) = split_top(self.free_side, self.free_side.height - row_count);
        self.free_side = above;
        self.surface.render(Text::from(rows), foot);
        true
    }

    /// Shows a sentence that fits in no free place. It may be a question, which matters more than
    /// the score, so it covers the side column. If even that is too small, it becomes the surface's
    /// message, which the app draws over the bottom of the screen.
    fn draw_over_other_content(&mut self, sentence: Line) {
        let side = self.layout.side;
        let rows = wrap_lines(std::slice::from_ref(&sentence), side.width);

        if rows.len() <= usize::from(side.height) {
            self.free_side.height = 0;
            self.surface.render(Clear, side);
            self.surface.render(Text::from(rows), side);
        } else {
            self.surface.message = Some(Line::styled(sentence.to_string(), sentence.style));
        }
    }

    /// Fills the rest of the side column with the move log, in which the last of `rounds` is the game
    /// on the board. Once a long game has been reviewed, a graph of its chances goes above the moves.
    pub fn draw_log(&mut self, rounds: Vec<&Round>) {
        let mut area = self.free_side;

        if self.layout.is_framed() && area.height > PANEL_FRAME_HEIGHT {
            area = self.surface.render_block(theme::panel("Moves"), area);
        }
        if let Some(review) = review_worth_a_graph(&rounds)
            && let Some(graph_height) = self.graph_height(area.height)
        {
            let (graph_area, rest) = split_top(area, graph_height);
            let graph = ChancesGraph {
                chances: &review.chances_of_x,
                shown_ply: self.shown_ply,
                turning_point_ply: review.turning_point().map(|mistake| mistake.ply),
            };
            graph.draw(self.surface, graph_area);
            area = rest;
        }
        MoveLog { rounds, shown_ply: self.shown_ply }.draw(self.surface, area, self.log_scroll);
    }

    /// Returns how many rows of the move log the graph of chances takes, or `None` if the log cannot
    /// spare them.
    fn graph_height(&self, log_height: u16) -> Option<u16> {
        if !self.layout.is_framed() || log_height < MIN_LOG_HEIGHT_FOR_SMALL_GRAPH {
            None
        } else if log_height < MIN_LOG_HEIGHT_FOR_LARGE_GRAPH {
            Some(SMALL_GRAPH_HEIGHT)
        } else {
            Some(LARGE_GRAPH_HEIGHT)
        }
    }
}

/// Returns the review of the last of the games, if it has been reviewed and is long enough.
fn review_worth_a_graph<'a>(rounds: &[&'a Round]) -> Option<&'a Review> {
    let review = rounds.last()?.review.as_ref()?;
    // There is one chance for the empty board, and one more after each move.
    let move_count = review.chances_of_x.len().saturating_sub(1);
    if move_count >= MIN_MOVES_FOR_GRAPH { Some(review) } else { None }
}

/// Returns a line without its last sentence, or `None` if it has only one sentence.
fn without_last_sentence(line: &Line) -> Option<Line<'static>> {
    let text = line.to_string();
    let (earlier_sentences, _) = text.rsplit_once(". ")?;
    Some(Line::styled(format!("{earlier_sentences}."), line.style))
}

/// Splits an area into its top `height` rows and the rest. It must have that many rows.
const fn split_top(area: Rect, height: u16) -> (Rect, Rect) {
    let top = Rect { height, ..area };
    let rest = Rect { y: area.y + height, height: area.height - height, ..area };
    (top, rest)
}

const fn centre_of(area: Rect) -> Position {
    Position::new(area.x + area.width / 2, area.y + area.height / 2)
}
