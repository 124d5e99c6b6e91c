//! The graph of who was ahead during a game.

use ratatui::prelude::*;

use crate::game::Mark;
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::Action;

const TITLE: &str = "Who was ahead, move by move";
const TITLE_WITH_TURNING_POINT: &str = "Who was ahead; ! turning point";
const TURNING_POINT_SIGN: char = '!';

/// The columns at the left that hold the labels `X` and `O`.
const LABEL_WIDTH: u16 = 2;
const MAX_COLUMNS_PER_MOVE: usize = 4;

/// The chance at which neither side is ahead.
const EVEN_CHANCE: f64 = 0.5;

/// Bars are measured in eighths of a row, which is the finest that block characters can show.
const EIGHTHS_PER_ROW: usize = 8;
/// The characters that are filled from the bottom, indexed by how many eighths are filled.
const LOWER_BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A bar graph of each position in a game. X's lead rises above a middle line, and O's lead hangs
/// below it. A click on a bar goes to its position.
pub struct ChancesGraph<'a> {
    /// X's chances from 0 to 1, before the first move and after each move.
    pub chances: &'a [f64],
    /// How many moves are on the board. That position is marked on the middle line.
    pub shown_ply: usize,
    /// How many moves came before the game's turning point, which is marked on the middle line too.
    pub turning_point_ply: Option<usize>,
}

impl ChancesGraph<'_> {
    /// Draws the graph. The area's height must be even: the title and the middle line take one row
    /// each, and the two sides share the rest.
    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let below_title = Rect { y: area.y + 1, height: area.height - 1, ..area };

        let title = if self.turning_point_ply.is_some() { TITLE_WITH_TURNING_POINT } else { TITLE };
        surface.render(Line::styled(title, theme::FAINT), area);
        draw_side_labels(surface, below_title);
        self.draw_columns(surface, below_title);
    }

    fn draw_columns(&self, surface: &mut Surface, area: Rect) {
        let position_count = self.chances.len();
        let available_columns = usize::from(area.width - LABEL_WIDTH);
        let column_count = available_columns.min(MAX_COLUMNS_PER_MOVE * position_count);
        let marked_column = rescale_index(self.shown_ply, position_count, column_count);

        let turning_point_column =
            self.turning_point_ply.map(|ply| rescale_index(ply, position_count, column_count));

        for column in 0..column_count {
            let x = area.x + LABEL_WIDTH + column as u16;
            let column_area = Rect { x, width: 1, ..area };
            let is_marked = column == marked_column;
            let is_turning_point = Some(column) == turning_point_column;
            // In a long game a column covers several positions, and the marked ones must show.
            let ply = if is_turning_point && let Some(ply) = self.turning_point_ply {
                ply
            } else if is_marked {
                self.shown_ply
            } else {
                rescale_index(column, column_count, position_count)
            };

            draw_bar(surface, column_area, self.chances[ply]);

            let on_middle_line = &mut surface.buffer[(x, middle_row(area))];
            if is_turning_point {
                let style = if is_marked { theme::WARNING.reversed() } else { theme::WARNING };
                on_middle_line.set_char(TURNING_POINT_SIGN).set_style(style.bold());
            } else if is_marked {
                on_middle_line.set_char('●').set_style(theme::STRONG);
            } else {
                on_middle_line.set_char('─').set_style(theme::FAINT);
            }
            surface.hotspots.add(column_area, Action::GoTo(ply));
        }
    }
}

/// Takes a span that is cut into `from_count` equal parts and also into `to_count` equal parts.
/// Returns which of the latter holds the middle of part `index` of the former.
fn rescale_index(index: usize, from_count: usize, to_count: usize) -> usize {
    (2 * index + 1) * to_count / (2 * from_count)
}

fn middle_row(area: Rect) -> u16 {
    area.y + area.height / 2
}

fn draw_side_labels(surface: &mut Surface, area: Rect) {
    let top_row = Rect { height: 1, ..area };
    let bottom_row = Rect { y: area.bottom() - 1, ..top_row };
    surface.render(theme::mark_span(Mark::X), top_row);
    surface.render(theme::mark_span(Mark::O), bottom_row);
}

/// Draws the leader's bar in one column, from the middle line outwards.
fn draw_bar(surface: &mut Surface, column: Rect, chance_of_x: f64) {
    let leader = if chance_of_x > EVEN_CHANCE { Mark::X } else { Mark::O };
    // The lead runs from 0 for an even game to 1 for a certain win.
    let lead = (chance_of_x - EVEN_CHANCE).abs() / EVEN_CHANCE;
    let rows_per_side = column.height / 2;
    let longest_bar = usize::from(rows_per_side) * EIGHTHS_PER_ROW;
    let mut eighths_left = (lead * longest_bar as f64).round() as usize;

    for distance in 1..=rows_per_side {
        if eighths_left == 0 {
            break;
        }
        let eighths = eighths_left.min(EIGHTHS_PER_ROW);
        eighths_left -= eighths;

        let y = match leader {
            Mark::X => middle_row(column) - distance,
            Mark::O => middle_row(column) + distance,
        };
        let (symbol, style) = if surface.ascii {
            (ascii_bar_symbol(eighths), theme::mark_style(leader))
        } else {
            bar_symbol_and_style(leader, eighths)
        };
        surface.buffer[(column.x, y)].set_char(symbol).set_style(style);
    }
}

/// Returns how to draw one row of a bar that fills so many eighths of that row.
fn bar_symbol_and_style(leader: Mark, eighths: usize) -> (char, Style) {
    let style = theme::mark_style(leader);
    let hangs_from_top = leader == Mark::O && eighths < EIGHTHS_PER_ROW;
    if hangs_from_top {
        // No block hangs from the top of a character, so the empty part is drawn in reverse.
        (LOWER_BLOCKS[EIGHTHS_PER_ROW - eighths], style.reversed())
    } else {
        (LOWER_BLOCKS[eighths], style)
    }
}

fn ascii_bar_symbol(eighths: usize) -> char {
    if eighths > EIGHTHS_PER_ROW / 2 { '#' } else { ':' }
}
