//! The page of the running score: its totals, the results by who started, and the streaks.

use ratatui::prelude::*;
use ratatui::widgets::Table;

use crate::game::{Mark, Outcome};
use crate::play::{RunningScore, Series};
use crate::simulation::Odds;
use crate::tui::drawing::{Sides, Surface, theme};
use crate::tui::widgets::{outcome_counts, results_table, scoreboard_lines};

/// The height of the two panels that stand side by side when the page shares the window with others.
pub const PANEL_HEIGHT: u16 = 8;

/// The table of starts and streaks has a header and four rows.
const TABLE_HEIGHT: u16 = 5;
/// The width of the table's three columns of counts, with the gaps before them.
const COUNTS_WIDTH: u16 = 22;
const MAX_STACKED_WIDTH: u16 = 60;
/// From this height on, a blank row parts the totals from the table below them.
const HEIGHT_FOR_SPACING: u16 = 12;

/// Draws the page. `odds` are the exact odds that the score should approach, if they are known.
pub fn draw(surface: &mut Surface, area: Rect, series: &Series, odds: Option<Odds>) {
    if series.score.games() == 0 {
        draw_before_any_game(surface, area, series);
    } else if area.height > PANEL_HEIGHT {
        draw_stacked(surface, area, series);
    } else {
        draw_side_by_side(surface, area, series, odds);
    }
}

fn draw_before_any_game(surface: &mut Surface, area: Rect, series: &Series) {
    let lines = vec![Line::from("No game is finished yet."), Line::from(seed_text(series))];
    let area = area.centered_vertically(Constraint::Length(lines.len() as u16));
    surface.render(Text::from(lines).style(theme::FAINT).centered(), area);
}

/// Draws the totals above the table, without panels.
fn draw_stacked(surface: &mut Surface, area: Rect, series: &Series) {
    let area = area.centered_horizontally(Constraint::Max(MAX_STACKED_WIDTH));
    let totals = total_lines(series, area.width);
    let spacing = if area.height >= HEIGHT_FOR_SPACING { 1 } else { 0 };
    let layout = Layout::vertical([
        Constraint::Length(totals.len() as u16),
        Constraint::Length(TABLE_HEIGHT),
    ]);
    let [totals_area, table_area] = layout.spacing(spacing).areas(area);
    surface.render(Text::from(totals), totals_area);
    surface.render(starts_and_streaks(&series.score), table_area);

    // If there is no row below the table, the seed goes in the corner that its header leaves free.
    let row_below = Rect { y: table_area.bottom(), height: 1, ..area }.intersection(area);
    let seed_area = if row_below.is_empty() {
        Rect { width: area.width - COUNTS_WIDTH, height: 1, ..table_area }
    } else {
        row_below
    };
    surface.render(seed_text(series), seed_area);
}

/// Draws the totals in a panel on the left, and the table in a panel on the right.
fn draw_side_by_side(surface: &mut Surface, area: Rect, series: &Series, odds: Option<Odds>) {
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);

    let panel = theme::with_seed(theme::panel("Score"), series.setup.seed);
    let totals_area = surface.render_block(panel, left);
    let mut totals = total_lines(series, totals_area.width);
    if let Some(odds) = odds {
        totals.push(exact_odds_line(odds));
    }
    surface.render(Text::from(totals), totals_area);

    let table = starts_and_streaks(&series.score).block(theme::panel("Starts and streaks"));
    surface.render(table, right);
}

fn seed_text(series: &Series) -> String {
    format!("Seed {}", series.setup.seed)
}

fn total_lines(series: &Series, width: u16) -> Vec<Line<'static>> {
    scoreboard_lines(series, &Sides::of_score(series), width)
}

fn exact_odds_line(odds: Odds) -> Line<'static> {
    let mut line = Line::from("Odds");
    for outcome in Outcome::ALL {
        let percent = 100.0 * odds[outcome];
        let text = format!("  {} {percent:.1}%", theme::outcome_symbol(outcome));
        line.push_span(Span::styled(text, theme::outcome_style(outcome)));
    }
    line
}

fn starts_and_streaks(score: &RunningScore) -> Table<'static> {
    let rows = [
        ("X started", outcome_counts(score.started_by(Mark::X))),
        ("O started", outcome_counts(score.started_by(Mark::O))),
        ("Best streak", Outcome::ALL.map(|outcome| score.longest_streak(outcome))),
        ("Streak now", Outcome::ALL.map(|outcome| current_streak(score, outcome))),
    ];
    let player_titles = [None, None];
    results_table(player_titles, rows)
}

/// Returns how many of the latest games in a row have had this outcome.
fn current_streak(score: &RunningScore, outcome: Outcome) -> u64 {
    match score.streak() {
        Some((latest, length)) if latest == outcome => length,
        _ => 0,
    }
}
