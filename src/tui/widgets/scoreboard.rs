//! The score in four rows: the games with the latest results, then a figure and a bar for each
//! result.

use ratatui::prelude::*;

use crate::game::Outcome;
use crate::play::{Score, Tally};
use crate::tui::drawing::{brief, theme};

pub struct Scoreboard<'a>(pub &'a Score);

impl Scoreboard<'_> {
    /// None, until a game has been finished.
    pub const fn height(&self) -> u16 {
        if self.0.games() > 0 { 4 } else { 0 }
    }
}

impl Widget for Scoreboard<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let score = self.0;
        let tally = score.tally();
        let narrow = area.width < 24;
        let count = |count: u64| if narrow { brief(count) } else { count.to_string() };
        let digits = count(tally.games()).len().max(if narrow { 1 } else { 2 });

        let label = if narrow { "Games" } else { "Games " };
        let mut games =
            Line::styled(format!("{label} {:>digits$} ", count(tally.games())), theme::STRONG);
        let room = usize::from(area.width).saturating_sub(games.width()) / 2;
        let result = |outcome| {
            Span::styled(format!(" {}", theme::sign(outcome)), theme::outcome(outcome).not_bold())
        };
        games.extend(score.latest().take(room).rev().map(result));

        let rows = Outcome::ALL.map(|outcome| {
            let label = if narrow {
                theme::sign(outcome).to_string()
            } else {
                format!("{:6}", Tally::label(outcome))
            };
            let percent = tally.percent(outcome);
            let mut line = Line::from(vec![
                Span::styled(label, theme::outcome(outcome).bold()),
                format!(" {:>digits$} {percent:5.1}% ", count(tally[outcome])).into(),
            ]);
            let room = usize::from(area.width).saturating_sub(line.width());
            let (filled, track) = bar(percent, room);
            line.extend([
                Span::styled(filled, theme::outcome(outcome)),
                Span::styled(track, theme::FAINT),
            ]);
            line
        });
        for (line, row) in
            [games].into_iter().chain(rows).take(self.height().into()).zip(area.rows())
        {
            line.render(row, buffer);
        }
    }
}

/// The filled part and the rest. The block is short of a whole row, so that the bars stay apart.
fn bar(percent: f64, width: usize) -> (String, String) {
    let filled = (percent / 100.0 * width as f64).round() as usize;
    let filled = filled.max((percent > 0.0).into()).min(width);
    ("▆".repeat(filled), "·".repeat(width - filled))
}
