//! The three percentages as the games mount, over the exact odds where those apply.

use ratatui::layout::{Constraint, Rect};

use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use super::sheet::{Sheet, brief};
use super::theme;
use crate::game::Outcome;
use crate::series::Tally;
use crate::tui::app::App;

/// Past this many games the axis is logarithmic, or the early swings would be squeezed out.
const LINEAR_UP_TO: u64 = 100;

pub fn draw(sheet: &mut Sheet, area: Rect, app: &App) {
    let (score, odds) = (&app.series.score, app.odds());
    let games = score.games();
    // Without colour, only their letters can tell the curves apart.
    let lettered = sheet.look.ascii || !sheet.look.colour;
    let marker = |letter| if lettered { Marker::Custom(letter) } else { Marker::Braille };
    let mut key = Line::from_iter(Outcome::ALL.map(|outcome| {
        let sign = match outcome.winner() {
            Some(winner) => winner.to_string(),
            None => if lettered { "draws (=)" } else { "draws" }.into(),
        };
        Span::styled(format!(" {sign} "), theme::outcome(outcome).not_dim())
    }));
    key.extend(odds.map(|_| Span::raw(if lettered { " --- exact " } else { " ⠒⠒⠒ exact " })));
    let inner = sheet.frame(theme::panel("Share of games").title_bottom(key.right_aligned()), area);
    if games < 2 {
        let row = inner.centered_vertically(Constraint::Length(1));
        return sheet.render(
            Line::styled("The chart starts after two games", theme::FAINT).centered(),
            row,
        );
    }

    let linear = games <= LINEAR_UP_TO;
    let scale = |games: u64| if linear { games as f64 } else { (games as f64).ln() };
    let (left, right) = (scale(1), scale(games));
    let point = |tally: Tally, outcome| (scale(tally.games()), tally.percent(outcome));
    let curves = Outcome::ALL
        .map(|outcome| Vec::from_iter(score.trend().map(|tally| point(tally, outcome))));
    let levels = odds
        .map(|odds| Outcome::ALL.map(|outcome| [left, right].map(|x| (x, 100.0 * odds[outcome]))));

    let exact = levels.iter().flatten().map(|level| line(level, marker('-')));
    let measured = Outcome::ALL.into_iter().zip(&curves).map(|(outcome, curve)| {
        line(curve, marker(theme::sign(outcome).to_ascii_lowercase()))
            .style(theme::outcome(outcome))
    });
    let middle = if linear { String::new() } else { "log scale".into() };
    let chart = Chart::new(exact.chain(measured).collect())
        .x_axis(axis([left, right], ["1".into(), middle, brief(games)]))
        .y_axis(axis([0.0, 100.0], ["0%", "50%", "100%"].map(String::from)));
    sheet.render(chart, inner);
}

fn line(points: &[(f64, f64)], marker: Marker) -> Dataset<'_> {
    Dataset::default().graph_type(GraphType::Line).marker(marker).data(points)
}

fn axis(bounds: [f64; 2], labels: [String; 3]) -> Axis<'static> {
    Axis::default()
        .bounds(bounds)
        .style(theme::FAINT)
        .labels(labels.map(|label| Span::styled(label, theme::FAINT)))
}
