//! The score of a series of games, as lines of text.

use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::coach::Perspective;
use crate::game::{Mark, Outcome};
use crate::play::{RunningScore, Series, Tally};
use crate::tui::drawing::{Sides, cut_or_padded, first_that_fits, short_count, theme};

const MIN_GAMES_FOR_PERCENTAGES: u64 = 10;
/// The columns that a percentage takes, with the spaces around it.
const PERCENTAGE_WIDTH: usize = " 100.0% ".len();
/// A narrower scoreboard than this shortens large counts and leaves out the latest results.
const MIN_FULL_WIDTH: usize = 24;
const MAX_LATEST_RESULTS: usize = 5;

/// Returns the lines of the scoreboard, none of which is wider than `width`.
///
/// Each side's wins and the draws have a line. In a short series the latest results follow. Once
/// there are enough games, each count has its percentage and a bar instead. If autoplay has played
/// some of the games, the people's own results are on a line of their own.
pub fn scoreboard_lines(series: &Series, sides: &Sides, width: u16) -> Vec<Line<'static>> {
    let scoreboard = Scoreboard { tally: series.score.tally(), width: usize::from(width) };

    let mut lines = scoreboard.outcome_lines(sides);

    // The two lines of a mixed score take the place of the usual one, so that a small window holds them.
    if let Some(own_results) = own_results_line(series, width) {
        lines.push(scoreboard.autoplay_line(series.autoplayed_games()));
        lines.push(own_results);
        return lines;
    }

    if scoreboard.shows_percentages() {
        lines.push(scoreboard.total_line());
    } else if !scoreboard.is_narrow() {
        lines.push(latest_results_that_fit(&series.score, &sides.perspective(), scoreboard.width));
    }
    if series.autoplayed_games() > 0 {
        lines.push(scoreboard.autoplay_line(series.autoplayed_games()));
    }
    lines
}

/// Returns a line such as `By hand: you 2, easy 1, draws 0`, for the games that autoplay had no part in.
/// There is one only if the score has games of both kinds, and a side has a title.
fn own_results_line(series: &Series, width: u16) -> Option<Line<'static>> {
    let tally = series.without_autoplay;
    let sides = Sides::of_setup(&series.setup);
    let has_a_title = Mark::BOTH.into_iter().any(|side| sides.title(side).is_some());
    let is_mixed = tally.games() > 0 && series.autoplayed_games() > 0;
    if !is_mixed || !has_a_title {
        return None;
    }

    let [x, o] = Mark::BOTH.map(|side| sides.title(side).unwrap_or(side.to_string()));
    let [x_wins, o_wins, draws] = Outcome::ALL.map(|outcome| tally[outcome]);
    let spellings = [
        format!("By hand: {x} {x_wins}, {o} {o_wins}, draws {draws}"),
        format!("By hand: {x} {x_wins}, {o} {o_wins}"),
        format!("By hand: X {x_wins}, O {o_wins}"),
        format!("Own X {x_wins}, O {o_wins}"),
    ];
    Some(Line::from(first_that_fits(spellings, width)))
}

/// The counts to show, and the number of columns to show them in.
struct Scoreboard {
    tally: Tally,
    width: usize,
}

impl Scoreboard {
    fn is_narrow(&self) -> bool {
        self.width < MIN_FULL_WIDTH
    }

    fn shows_percentages(&self) -> bool {
        self.tally.games() >= MIN_GAMES_FOR_PERCENTAGES
    }

    fn format_count(&self, count: u64) -> String {
        if self.is_narrow() { short_count(count) } else { count.to_string() }
    }

    /// Returns the width of the column of counts.
    fn count_width(&self) -> usize {
        let min_width = if self.is_narrow() { 1 } else { 2 };
        self.format_count(self.tally.games()).len().max(min_width)
    }

    /// Returns the width of the column of titles, which are cut if the numbers need the room.
    fn title_width(&self, titles: &[String]) -> usize {
        let mut numbers_width = " ".len() + self.count_width();
        if self.shows_percentages() {
            numbers_width += PERCENTAGE_WIDTH;
        }
        let available_width = self.width.saturating_sub(numbers_width);
        let widest_title = titles.iter().map(|title| title.width()).max().unwrap_or(0);
        widest_title.min(available_width)
    }

    /// Returns the lines for X's wins, O's wins and the draws.
    fn outcome_lines(&self, sides: &Sides) -> Vec<Line<'static>> {
        let titles = Outcome::ALL.map(|outcome| outcome_title(outcome, sides));
        let title_width = self.title_width(&titles);
        let count_width = self.count_width();

        let mut lines = Vec::new();
        for (outcome, title) in Outcome::ALL.into_iter().zip(&titles) {
            let count = self.format_count(self.tally[outcome]);
            let mut line = Line::from(vec![
                Span::styled(
                    cut_or_padded(title, title_width),
                    theme::outcome_style(outcome).bold(),
                ),
                Span::raw(format!(" {count:>count_width$}")),
            ]);
            if self.shows_percentages() {
                self.append_percentage_and_bar(&mut line, outcome);
            }
            lines.push(line);
        }
        lines
    }

    /// Appends an outcome's percentage to its line, and fills the rest of the line with a bar.
    fn append_percentage_and_bar(&self, line: &mut Line<'static>, outcome: Outcome) {
        let percent = self.tally.percent(outcome);
        line.push_span(format!(" {percent:5.1}% "));

        let bar_width = self.width.saturating_sub(line.width());
        let filled = filled_columns(percent, bar_width);
        // The block is short of a whole row, so that the three bars stay apart.
        line.push_span(Span::styled("▆".repeat(filled), theme::outcome_style(outcome)));
        line.push_span(Span::styled("·".repeat(bar_width - filled), theme::FAINT));
    }

    fn total_line(&self) -> Line<'static> {
        let games = self.format_count(self.tally.games());
        Line::from(format!("Games {games}"))
    }

    /// Returns the line that says in how many of the games autoplay moved for a person.
    fn autoplay_line(&self, autoplayed: u64) -> Line<'static> {
        let autoplayed = self.format_count(autoplayed);
        let games = self.format_count(self.tally.games());
        let spellings =
            [format!("{autoplayed} of {games} by autoplay"), format!("{autoplayed} by autoplay")];
        Line::styled(first_that_fits(spellings, self.width as u16), theme::FAINT)
    }
}

/// Returns a title such as `X Ann`, `O wins` or `Draws`.
fn outcome_title(outcome: Outcome, sides: &Sides) -> String {
    let Some(winner) = outcome.winner() else {
        return "Draws".to_owned();
    };
    match sides.title(winner) {
        Some(title) => format!("{winner} {title}"),
        None => format!("{winner} wins"),
    }
}

/// Returns how many columns of a bar are filled. Any percentage above zero fills at least one.
fn filled_columns(percent: f64, bar_width: usize) -> usize {
    let rounded = (percent / 100.0 * bar_width as f64).round() as usize;
    let min_filled = if percent > 0.0 { 1 } else { 0 };
    rounded.max(min_filled).min(bar_width)
}

/// Returns a line with as many of the latest results as fit, which is empty if none does.
fn latest_results_that_fit(
    score: &RunningScore,
    perspective: &Perspective,
    width: usize,
) -> Line<'static> {
    let max_count = score.latest().len().min(MAX_LATEST_RESULTS);
    for count in (1..=max_count).rev() {
        let line = latest_results(score, count, perspective);
        if line.width() <= width {
            return line;
        }
    }
    Line::default()
}

/// Returns a line such as `Last 3: won, draw, lost`, in the order in which the games were played.
fn latest_results(score: &RunningScore, count: usize, perspective: &Perspective) -> Line<'static> {
    let label = if count == 1 { "Last game: ".to_owned() } else { format!("Last {count}: ") };
    let mut line = Line::from(Span::styled(label, theme::FAINT));

    let oldest_first = score.latest().take(count).rev();
    for (index, outcome) in oldest_first.enumerate() {
        if index > 0 {
            line.push_span(", ");
        }
        line.push_span(Span::styled(
            result_word(outcome, perspective),
            theme::outcome_style(outcome),
        ));
    }
    line
}

fn result_word(outcome: Outcome, perspective: &Perspective) -> String {
    let Some(winner) = outcome.winner() else {
        return "draw".to_owned();
    };
    if perspective.is_you(winner) {
        "won".to_owned()
    } else if perspective.is_you(winner.other()) {
        "lost".to_owned()
    } else {
        format!("{} won", perspective.name_of(winner))
    }
}
