//! The running score in full: its totals, who started, and the streaks.

use ratatui::prelude::*;
use ratatui::widgets::Table;

use crate::game::{Mark, Outcome};
use crate::play::{RunningScore, Series};
use crate::simulation::Odds;
use crate::tui::drawing::{Sides, Surface, theme};
use crate::tui::widgets::{counts, results_table, scoreboard};

const DETAIL_ROWS: u16 = 5;
/// Of the two panels, side by side.
pub const HEIGHT: u16 = 8;

pub fn draw(surface: &mut Surface, area: Rect, series: &Series, odds: Option<Odds>) {
    let (score, players) = (&series.score, series.scored_players());
    let sides = Sides { players: &players, ..Sides::of(&series.setup) };
    let seed = series.setup.seed;
    if score.games() == 0 {
        let lines = vec!["No game is finished yet.".into(), format!("Seed {seed}").into()];
        let rows = area.centered_vertically(Constraint::Length(2));
        return surface
            .render(Text { lines, style: theme::FAINT, alignment: None }.centered(), rows);
    }
    if area.height > HEIGHT {
        let area = area.centered_horizontally(Constraint::Max(60));
        let lines = scoreboard(series, sides, area.width);
        let rows = [lines.len() as u16, DETAIL_ROWS].map(Constraint::Length);
        let [totals, details] =
            Layout::vertical(rows).spacing(u16::from(area.height > 11)).areas(area);
        surface.render(Text::from(lines), totals);
        surface.render(detail_table(score), details);
        // In the corner that the table's header leaves free, if there is no row below it.
        let below = Rect { y: details.bottom(), height: 1, ..area }.intersection(area);
        let corner = Rect { width: area.width - 22, height: 1, ..details };
        return surface
            .render(format!("Seed {seed}"), if below.is_empty() { corner } else { below });
    }
    let [totals, details] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
    let totals = surface.frame(theme::with_seed(theme::panel("Score"), Some(seed)), totals);
    let mut lines = scoreboard(series, sides, totals.width);
    lines.extend(odds.map(exact_line));
    surface.render(Text::from(lines), totals);
    surface.render(detail_table(score).block(theme::panel("Starts and streaks")), details);
}

fn exact_line(odds: Odds) -> Line<'static> {
    let share = |outcome| {
        let text = format!("  {} {:.1}%", theme::sign(outcome), 100.0 * odds[outcome]);
        Span::styled(text, theme::outcome(outcome))
    };
    ["Exact".into()].into_iter().chain(Outcome::ALL.map(share)).collect()
}

fn detail_table(score: &RunningScore) -> Table<'static> {
    let streak = |outcome| {
        score.streak().filter(|&(last, _)| last == outcome).map_or(0, |(_, length)| length)
    };
    results_table(
        [None, None],
        [
            ("X started", counts(score.started_by(Mark::X))),
            ("O started", counts(score.started_by(Mark::O))),
            ("Best streak", Outcome::ALL.map(|outcome| score.longest_streak(outcome))),
            ("Streak now", Outcome::ALL.map(streak)),
        ],
    )
}
