//! ratatui widgets, each built from the few values that it shows. None sees the app.

mod board;
mod buttons;
mod chances;
mod chart;
mod footer;
mod move_log;
mod notices;
pub mod offer;
mod results;
mod scoreboard;
mod scrolling;

pub use board::{Board, Grid, Notes, Piece, tips_legend, tips_notes};
pub use buttons::Buttons;
pub use chances::draw_chances;
pub use chart::TrendChart;
pub use footer::Footer;
pub use move_log::MoveLog;
pub use notices::{BottomLine, TooSmall};
pub use results::{counts, results_table};
pub use scoreboard::scoreboard;
pub use scrolling::Scrolled;

/// A widget's rows in a bare buffer.
#[cfg(test)]
fn drawn(
    width: u16,
    height: u16,
    draw: impl FnOnce(ratatui::layout::Rect, &mut ratatui::buffer::Buffer),
) -> Vec<String> {
    let mut buffer =
        ratatui::buffer::Buffer::empty(ratatui::layout::Rect::new(0, 0, width, height));
    draw(buffer.area, &mut buffer);
    let rows = buffer.content.chunks(width.into());
    rows.map(|row| String::from_iter(row.iter().map(|cell| cell.symbol())).trim_end().into())
        .collect()
}
