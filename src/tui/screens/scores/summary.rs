//! The running score in full: its totals, who started, and the streaks.

use ratatui::prelude::*;
use ratatui::widgets::Table;

use crate::game::{Mark, Outcome};
use crate::play::Score;
use crate::simulation::Odds;
use crate::tui::drawing::{Surface, theme};
use crate::tui::model::Standings;
use crate::tui::widgets::{Scoreboard, counts, results_table};

const DETAIL_ROWS: u16 = 5;
/// Of the two panels, side by side.
pub const HEIGHT: u16 = DETAIL_ROWS + 2;

pub fn draw(surface: &mut Surface, area: Rect, standings: &Standings) {
    let score = &standings.score;
    if score.games() == 0 {
        let row = area.centered_vertically(Constraint::Length(1));
        return surface
            .render(Line::styled("No game is finished yet.", theme::FAINT).centered(), row);
    }
    let setup = &standings.setup;
    let seed = (setup.uses_dice() || standings.samples_odds()).then_some(setup.seed);
    let scoreboard = Scoreboard(score);
    if area.height > HEIGHT {
        let rows = [scoreboard.height(), DETAIL_ROWS, 1].map(Constraint::Length);
        let area = area.centered_horizontally(Constraint::Max(60));
        let [totals, details, last] =
            Layout::vertical(rows).spacing(u16::from(area.height > 12)).areas(area);
        surface.render(scoreboard, totals);
        surface.render(detail_table(score), details);
        return surface.render(seed.map(|seed| format!("Seed {seed}")), last);
    }
    let [totals, details] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
    let totals = surface.frame(theme::with_seed(theme::panel("Score"), seed), totals);
    surface.render(scoreboard, totals);
    if let Some((odds, row)) = standings.odds().zip(totals.rows().next_back()) {
        surface.render(exact_line(odds), row);
    }
    surface.render(detail_table(score).block(theme::panel("Starts and streaks")), details);
}

fn exact_line(odds: Odds) -> Line<'static> {
    let share = |outcome| {
        let text = format!("  {} {:.1}%", theme::sign(outcome), 100.0 * odds[outcome]);
        Span::styled(text, theme::outcome(outcome))
    };
    ["Exact".into()].into_iter().chain(Outcome::ALL.map(share)).collect()
}

fn detail_table(score: &Score) -> Table<'static> {
    let streak = |outcome| {
        score.streak().filter(|&(last, _)| last == outcome).map_or(0, |(_, length)| length)
    };
    results_table([
        ("X started", counts(score.started_by(Mark::X))),
        ("O started", counts(score.started_by(Mark::O))),
        ("Best streak", Outcome::ALL.map(|outcome| score.longest_streak(outcome))),
        ("Streak now", Outcome::ALL.map(streak)),
    ])
}
