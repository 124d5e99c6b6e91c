//! The three percentages as the games mount, over the exact odds where those apply.

use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::game::Outcome;
use crate::play::{RunningScore, Tally};
use crate::simulation::Odds;
use crate::tui::drawing::{brief, theme};

/// Past this many games the axis is logarithmic, or the early swings would be squeezed out.
const LINEAR_UP_TO: u64 = 100;
/// The columns between the letters that name a curve, so that it does not rest on colour.
const LETTER_PITCH: u16 = 12;

type Point = (f64, f64);

pub struct TrendChart<'a> {
    pub score: &'a RunningScore,
    pub odds: Option<Odds>,
    pub ascii: bool,
}

impl TrendChart<'_> {
    pub const fn has_curves(score: &RunningScore) -> bool {
        score.games() >= 10
    }
}

impl Widget for TrendChart<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let marker = |ascii| if self.ascii { Marker::Custom(ascii) } else { Marker::Braille };
        let key = |outcome: Outcome| {
            let name = outcome.winner().map_or("= draws".into(), |winner| winner.to_string());
            Span::styled(format!(" {name} "), theme::outcome(outcome).not_dim())
        };
        let mut keys = Line::from_iter(Outcome::ALL.map(key));
        let exact = if self.ascii { " --- exact " } else { " ⠒⠒⠒ exact " };
        keys.extend(self.odds.map(|_| Span::raw(exact)));
        let panel = theme::panel("Share of games").title_bottom(keys.right_aligned());

        let games = self.score.games();
        let linear = games <= LINEAR_UP_TO;
        let scale = |games: u64| if linear { games as f64 } else { (games as f64).ln() };
        let ends = [scale(1), scale(games)];
        let point = |tally: Tally, outcome| (scale(tally.games()), tally.percent(outcome));
        let curves = Outcome::ALL
            .map(|outcome| Vec::from_iter(self.score.trend().map(|tally| point(tally, outcome))));
        let letters = Outcome::ALL.map(|outcome| {
            letter_points(&curves[outcome as usize], ends, area.width, outcome as usize)
        });
        let level = |odds: Odds, outcome| ends.map(|x| (x, 100.0 * odds[outcome]));
        let levels = self.odds.map(|odds| Outcome::ALL.map(|outcome| level(odds, outcome)));

        let dataset =
            |points, marker, kind| Dataset::default().data(points).marker(marker).graph_type(kind);
        let exact =
            levels.iter().flatten().map(|level| dataset(level, marker('-'), GraphType::Line));
        let mut datasets = Vec::from_iter(exact.map(|level| level.style(theme::FAINT)));
        for (outcome, curve) in Outcome::ALL.into_iter().zip(&curves) {
            let marker = marker(theme::sign(outcome).to_ascii_lowercase());
            datasets.push(dataset(curve, marker, GraphType::Line).style(theme::outcome(outcome)));
        }
        for (outcome, points) in Outcome::ALL.into_iter().zip(&letters) {
            let marker = Marker::Custom(theme::sign(outcome));
            datasets
                .push(dataset(points, marker, GraphType::Scatter).style(theme::outcome(outcome)));
        }
        let middle = if linear { String::new() } else { "log scale".into() };
        Chart::new(datasets)
            .block(panel)
            .x_axis(axis(ends, ["1".into(), middle, brief(games)]))
            .y_axis(axis([0.0, 100.0], ["0%", "50%", "100%"].map(String::from)))
            .render(area, buffer);
    }
}

/// Evenly spaced points on a curve, from its right end. Each curve's are shifted by its own
/// `rank`, so that curves which run together do not hide each other's letters.
fn letter_points(curve: &[Point], [left, right]: [f64; 2], width: u16, rank: usize) -> Vec<Point> {
    let pitch = (right - left) / f64::from((width / LETTER_PITCH).max(1));
    let xs = (0..).map(|step| right - pitch * (f64::from(step) + rank as f64 / 4.0));
    let on_curve = |x: f64| {
        let pair = curve.windows(2).find(|pair| pair[0].0 < pair[1].0 && x <= pair[1].0)?;
        let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
        Some((x, y0 + (y1 - y0) * (x - x0) / (x1 - x0)))
    };
    xs.take_while(|&x| x > left).filter_map(on_curve).collect()
}

fn axis(bounds: [f64; 2], labels: [String; 3]) -> Axis<'static> {
    Axis::default()
        .bounds(bounds)
        .style(theme::FAINT)
        .labels(labels.map(|label| Span::styled(label, theme::FAINT)))
}
