//! The chart of how the percentages of X's wins, O's wins and draws change over a series of games.

use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Block, Chart, Dataset, GraphType};

use crate::game::Outcome;
use crate::play::RunningScore;
use crate::simulation::Odds;
use crate::tui::drawing::{short_count, theme};

const MIN_GAMES_FOR_CURVES: u64 = 10;

/// Past this many games the x axis is logarithmic, or the early swings would be squeezed out.
const MAX_GAMES_ON_LINEAR_AXIS: u64 = 100;

/// The columns between the letters that name a curve, so that it can be told apart without colour.
const COLUMNS_BETWEEN_LETTERS: u16 = 12;
/// How far each curve's letters are shifted from those of the curve before, as a share of the
/// distance between two letters. Curves that run together then do not hide each other's letters.
const LETTER_SHIFT_PER_CURVE: f64 = 0.25;

/// A point as ratatui's chart takes it: the place on the x axis, and then the percentage.
type Point = (f64, f64);

/// A line chart with a curve for each outcome: its percentage against the number of games played.
pub struct TrendChart<'a> {
    pub score: &'a RunningScore,
    /// The exact odds, if they are known. Each is drawn as a level line behind the curves.
    pub odds: Option<Odds>,
    pub ascii: bool,
}

/// The points that are plotted for one outcome.
struct Curve {
    outcome: Outcome,
    points: Vec<Point>,
    /// Where the outcome's letter is written on the curve.
    letter_points: Vec<Point>,
    /// The two ends of the level line at the outcome's exact odds, if those are known.
    exact_line: Option<[Point; 2]>,
}

impl Widget for TrendChart<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let curves = Outcome::ALL.map(|outcome| self.curve(outcome, area.width));

        Chart::new(self.datasets(&curves))
            .block(self.panel_with_legend())
            .x_axis(self.games_axis())
            .y_axis(percent_axis())
            .render(area, buffer);
    }
}

impl TrendChart<'_> {
    /// Returns whether enough games have been played for the chart to be worth drawing.
    pub const fn has_enough_games(score: &RunningScore) -> bool {
        score.games() >= MIN_GAMES_FOR_CURVES
    }

    fn is_logarithmic(&self) -> bool {
        self.score.games() > MAX_GAMES_ON_LINEAR_AXIS
    }

    /// Returns where a number of games lies on the x axis.
    fn x_of(&self, games: u64) -> f64 {
        if self.is_logarithmic() { (games as f64).ln() } else { games as f64 }
    }

    /// Returns the left and the right end of the x axis.
    fn x_bounds(&self) -> [f64; 2] {
        [self.x_of(1), self.x_of(self.score.games())]
    }

    fn curve(&self, outcome: Outcome, chart_width: u16) -> Curve {
        let mut points = Vec::new();
        for tally in self.score.trend() {
            points.push((self.x_of(tally.games()), tally.percent(outcome)));
        }
        let letter_points = self.letter_points(outcome, &points, chart_width);
        let exact_line = self.exact_line(outcome);
        Curve { outcome, points, letter_points, exact_line }
    }

    /// Returns evenly spaced points on an outcome's curve, starting from its right end.
    fn letter_points(&self, outcome: Outcome, curve: &[Point], chart_width: u16) -> Vec<Point> {
        let [left, right] = self.x_bounds();
        let letter_count = (chart_width / COLUMNS_BETWEEN_LETTERS).max(1);
        let spacing = (right - left) / f64::from(letter_count);
        let shift = f64::from(outcome as u8) * LETTER_SHIFT_PER_CURVE;

        let mut points = Vec::new();
        for letter in 0_u32.. {
            let x = right - spacing * (f64::from(letter) + shift);
            if x <= left {
                break;
            }
            if let Some(y) = interpolate(curve, x) {
                points.push((x, y));
            }
        }
        points
    }

    fn exact_line(&self, outcome: Outcome) -> Option<[Point; 2]> {
        let odds = self.odds?;
        let percent = 100.0 * odds[outcome];
        let [left, right] = self.x_bounds();
        Some([(left, percent), (right, percent)])
    }

    /// Returns what is plotted, from back to front: the exact odds, the curves, and their letters.
    fn datasets<'a>(&self, curves: &'a [Curve]) -> Vec<Dataset<'a>> {
        let mut datasets = Vec::new();
        for curve in curves {
            if let Some(ends) = &curve.exact_line {
                datasets.push(line_dataset(ends, Marker::Custom('─')).style(theme::FAINT));
            }
        }
        for curve in curves {
            let ascii_symbol = theme::outcome_symbol(curve.outcome).to_ascii_lowercase();
            let marker = if self.ascii { Marker::Custom(ascii_symbol) } else { Marker::Quadrant };
            let line = line_dataset(&curve.points, marker);
            datasets.push(line.style(theme::outcome_style(curve.outcome)));
        }
        for curve in curves {
            datasets.push(letters_dataset(curve));
        }
        datasets
    }

    fn panel_with_legend(&self) -> Block<'static> {
        let mut legend = Line::default();
        for outcome in Outcome::ALL {
            let name = match outcome.winner() {
                Some(winner) => format!(" {winner} "),
                None => " = draws ".to_owned(),
            };
            legend.push_span(Span::styled(name, theme::outcome_style(outcome).not_dim()));
        }
        if self.odds.is_some() {
            legend.push_span(" ─── exact ");
        }
        theme::panel("Share of games").title_bottom(legend.right_aligned())
    }

    fn games_axis(&self) -> Axis<'static> {
        // The middle of a logarithmic axis is at the square root of its end.
        let middle_label = if self.is_logarithmic() {
            short_count(self.score.games().isqrt())
        } else {
            String::new()
        };
        let last_label = short_count(self.score.games());
        faint_axis(self.x_bounds(), ["1", &middle_label, &last_label])
    }
}

fn line_dataset(points: &[Point], marker: Marker) -> Dataset<'_> {
    Dataset::default().data(points).marker(marker).graph_type(GraphType::Line)
}

fn letters_dataset(curve: &Curve) -> Dataset<'_> {
    Dataset::default()
        .data(&curve.letter_points)
        .marker(Marker::Custom(theme::outcome_symbol(curve.outcome)))
        .graph_type(GraphType::Scatter)
        .style(theme::outcome_style(curve.outcome))
}

/// Returns the height at `x` of the straight lines that join a curve's points, or `None` if the
/// curve ends before `x`.
fn interpolate(curve: &[Point], x: f64) -> Option<f64> {
    for segment in curve.windows(2) {
        let (left_x, left_y) = segment[0];
        let (right_x, right_y) = segment[1];
        let has_width = left_x < right_x;
        if has_width && x <= right_x {
            return Some(left_y + (right_y - left_y) * (x - left_x) / (right_x - left_x));
        }
    }
    None
}

fn percent_axis() -> Axis<'static> {
    faint_axis([0.0, 100.0], ["0%", "50%", "100%"])
}

fn faint_axis(bounds: [f64; 2], labels: [&str; 3]) -> Axis<'static> {
    let labels = labels.map(|label| Span::styled(label.to_owned(), theme::FAINT));
    Axis::default().bounds(bounds).style(theme::FAINT).labels(labels)
}
