//! The widgets that screens are drawn with. Each is built from the few values that it shows, and
//! none of them sees the app.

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

pub use board::{Board, BoardCursor, Grid, Notes, Piece, Tick, tips_legend, tips_notes};
pub use buttons::Buttons;
pub use chances::ChancesGraph;
pub use chart::TrendChart;
pub use footer::Footer;
pub use move_log::MoveLog;
pub use notices::{BottomMessage, WindowTooSmall};
pub use results::{outcome_counts, results_table};
pub use scoreboard::scoreboard_lines;
pub use scrolling::ScrollPosition;

#[cfg(test)]
mod testing {
    use ratatui::buffer::Buffer;

    /// Returns the text of each row of the buffer, without its trailing spaces.
    pub fn rows_of(buffer: &Buffer) -> Vec<String> {
        let mut rows = Vec::new();
        for row in buffer.area.rows() {
            let text: String = row.positions().map(|position| buffer[position].symbol()).collect();
            rows.push(text.trim_end().to_owned());
        }
        rows
    }
}
