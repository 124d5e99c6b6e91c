//! The score: the games with the latest results, then a count for each result. Once there are enough
//! games, each count has its percentage and a bar.

use itertools::Itertools;
use ratatui::prelude::*;

use crate::game::Outcome;
use crate::play::{Series, Tally};
use crate::tui::drawing::{brief, fitting, theme};

const GAMES_FOR_PERCENTAGES: u64 = 10;

/// No line is wider than `width`. A narrow score is one line until it has percentages.
pub fn scoreboard(series: &Series, width: u16) -> Vec<Line<'static>> {
    let (score, tally) = (&series.score, series.score.tally());
    let (narrow, has_shares) = (width < 24, score.games() >= GAMES_FOR_PERCENTAGES);
    let count = |count: u64| if narrow { brief(count) } else { count.to_string() };
    let digits = count(tally.games()).len().max(if narrow { 1 } else { 2 });
    let room = |line: &Line| usize::from(width).saturating_sub(line.width());

    let label = if narrow { "Games" } else { "Games " };
    let mut games =
        Line::styled(format!("{label} {:>digits$} ", count(tally.games())), theme::STRONG);
    let result = |outcome| {
        Span::styled(format!(" {}", theme::sign(outcome)), theme::outcome(outcome).not_bold())
    };
    games.extend(score.latest().take(room(&games) / 2).rev().map(result));

    let rows = Outcome::ALL.map(|outcome| {
        let label = if narrow {
            theme::sign(outcome).into()
        } else {
            format!("{:6}", Tally::label(outcome))
        };
        let (style, percent) = (theme::outcome(outcome), tally.percent(outcome));
        let figure = format!(" {:>digits$} ", count(tally[outcome]));
        let mut line = Line::from(vec![Span::styled(label, style.bold()), figure.into()]);
        if has_shares {
            line.push_span(format!("{percent:5.1}% "));
            let (filled, track) = bar(percent, room(&line));
            line.extend([Span::styled(filled, style), Span::styled(track, theme::FAINT)]);
        }
        line
    });
    let mut lines = if narrow && !has_shares {
        vec![rows.into_iter().flat_map(|row| row.spans.into_iter().chain([" ".into()])).collect()]
    } else {
        [games].into_iter().chain(rows).collect_vec()
    };
    if series.autoplayed > 0 {
        let count = count(series.autoplayed);
        let spellings = [format!("{count} of them by autoplay"), format!("{count} by autoplay")];
        lines.push(Line::styled(fitting(spellings, width), theme::FAINT));
    }
    lines
}

/// The filled part and the rest. The block is short of a whole row, so that the bars stay apart.
fn bar(percent: f64, width: usize) -> (String, String) {
    let filled = (percent / 100.0 * width as f64).round() as usize;
    let filled = filled.max((percent > 0.0).into()).min(width);
    ("▆".repeat(filled), "·".repeat(width - filled))
}
