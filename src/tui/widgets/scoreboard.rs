//! The score: each side with its wins, the draws, and the latest results. Once there are enough games,
//! each count has its percentage and a bar.

use itertools::Itertools;
use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::game::Outcome;
use crate::play::{RunningScore, Series};
use crate::tui::drawing::{Sides, brief, fitting, padded, theme};

const GAMES_FOR_PERCENTAGES: u64 = 10;
/// Of a percentage and the spaces around it.
const SHARE_WIDTH: usize = 8;
const MOST_LATEST: usize = 5;

/// No line is wider than `width`.
pub fn scoreboard(series: &Series, sides: Sides, width: u16) -> Vec<Line<'static>> {
    let (score, tally, room) = (&series.score, series.score.tally(), usize::from(width));
    let (narrow, has_shares) = (width < 24, score.games() >= GAMES_FOR_PERCENTAGES);
    let count = |count: u64| if narrow { brief(count) } else { count.to_string() };
    let digits = count(tally.games()).len().max(if narrow { 1 } else { 2 });
    let titles = Outcome::ALL.map(|outcome| match outcome.winner() {
        Some(mark) => format!("{mark} {}", sides.title(mark).unwrap_or("wins".into())),
        None => "Draws".into(),
    });
    let left = room.saturating_sub(1 + digits + SHARE_WIDTH * usize::from(has_shares));
    let title_width = titles.iter().map(|title| title.width()).max().unwrap_or(0).min(left);

    let row = |(outcome, title): (Outcome, &String)| {
        let (style, percent) = (theme::outcome(outcome), tally.percent(outcome));

        let mut line = Line::from(vec![
            Span::styled(padded(title, title_width), style.bold()),
            format!(" {:>digits$}", count(tally[outcome])).into(),
        ]);
        if has_shares {
            line.push_span(format!(" {percent:5.1}% "));
            let (filled, track) = bar(percent, room.saturating_sub(line.width()));
            line.extend([Span::styled(filled, style), Span::styled(track, theme::FAINT)]);
        }
        line
    };
    let mut lines = Outcome::ALL.into_iter().zip(&titles).map(row).collect_vec();
    if has_shares {
        lines.push(format!("Games {}", count(tally.games())).into());
    } else if !narrow {
        lines.push(latest(score, sides, room));
    }
    if series.autoplayed > 0 {
        let (some, all) = (count(series.autoplayed), count(tally.games()));
        let spellings = [format!("{some} of {all} by autoplay"), format!("{some} by autoplay")];
        lines.push(Line::styled(fitting(spellings, width), theme::FAINT));
    }
    lines
}

/// As many as fit, in the order in which they were played.
fn latest(score: &RunningScore, sides: Sides, width: usize) -> Line<'static> {
    let voice = sides.voice();
    let word = |outcome: Outcome| {
        let word = match outcome.winner() {
            None => "draw".into(),
            Some(winner) if voice.is_you(winner) => "won".into(),
            Some(_) if voice.you.is_some() => "lost".into(),
            Some(winner) => format!("{} won", voice.who(winner)),
        };
        Span::styled(word, theme::outcome(outcome))
    };
    let line = |games: usize| {
        let lead = if games == 1 { "Last game: ".into() } else { format!("Last {games}: ") };
        let words = Itertools::intersperse(score.latest().take(games).rev().map(word), ", ".into());
        Line::from_iter([Span::styled(lead, theme::FAINT)].into_iter().chain(words))
    };
    let mut lines = (1..=score.latest().len().min(MOST_LATEST)).rev().map(line);
    lines.find(|line| line.width() <= width).unwrap_or_default()
}

/// The filled part and the rest. The block is short of a whole row, so that the bars stay apart.
fn bar(percent: f64, width: usize) -> (String, String) {
    let filled = (percent / 100.0 * width as f64).round() as usize;
    let filled = filled.max((percent > 0.0).into()).min(width);
    ("▆".repeat(filled), "·".repeat(width - filled))
}
