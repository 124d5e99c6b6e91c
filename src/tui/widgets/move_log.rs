//! The list of moves beside the board.

use ratatui::prelude::*;

use super::ScrollPosition;
use crate::coach::{Grade, Mistake};
use crate::game::{Ending, Game, Outcome};
use crate::play::Round;
use crate::tui::drawing::{Surface, first_that_fits, theme};
use crate::tui::input::Action;

const SCROLLBAR_WIDTH: u16 = 1;

/// A scrolling list of games. Each game has a heading, a line for each move with any mistake in it,
/// and a line for its result once it has one.
///
/// A click on a line of the last game shows the board as it was at that line.
pub struct MoveLog<'a> {
    /// The games, oldest first. The last is the one on the board.
    pub rounds: Vec<&'a Round>,
    /// How many moves of the last game the board shows.
    pub shown_ply: usize,
}

impl MoveLog<'_> {
    pub fn draw(&self, surface: &mut Surface, area: Rect, scrolled: ScrollPosition) {
        let mut heading_indices = Vec::with_capacity(self.rounds.len());
        let mut line_count = 0;
        for round in &self.rounds {
            heading_indices.push(line_count);
            line_count += line_count_of(&round.game);
        }
        let last_heading = heading_indices.last().copied().unwrap_or(0);
        let shown_line = last_heading + self.shown_ply;
        let text_width = area.width.saturating_sub(SCROLLBAR_WIDTH);

        // A long series has many lines, so only those in view are built.
        let line_at = |index: usize| {
            let round_index = heading_indices.partition_point(|&heading| heading <= index) - 1;
            let index_in_round = index - heading_indices[round_index];
            let is_shown = index == shown_line;
            round_line(self.rounds[round_index], index_in_round, is_shown, text_width)
        };
        let visible_rows = scrolled.draw_list(surface, area, line_count, shown_line, line_at);

        for (index, row) in visible_rows {
            if index >= last_heading {
                surface.hotspots.add(row, Action::GoTo(index - last_heading));
            }
        }
    }
}

/// Returns how many lines a game takes in the log.
fn line_count_of(game: &Game) -> usize {
    let heading_lines = 1;
    let result_lines = if game.outcome().is_some() { 1 } else { 0 };
    heading_lines + game.moves().len() + result_lines
}

/// Returns one of a game's lines, counting from its heading. `is_shown` says whether the board is at
/// that line.
fn round_line(round: &Round, index: usize, is_shown: bool, width: u16) -> Line<'static> {
    if index == 0 {
        return heading_line(round, width);
    }
    let ply = index - 1;
    let is_after_last_move = ply == round.game.moves().len();
    if is_after_last_move && let Some(outcome) = round.game.outcome() {
        return result_line(&round.game, outcome, width);
    }
    move_line(round, ply, is_shown, width)
}

fn heading_line(round: &Round, width: u16) -> Line<'static> {
    let title =
        if round.is_practice { "Practice".to_owned() } else { format!("Game {}", round.number) };
    let first = round.game.first_mover();
    let why_first = if round.starter_was_tossed { "won the toss" } else { "starts" };

    let spellings =
        [format!("{title}: {first} {why_first}"), format!("{title}: {first} first"), title];
    Line::styled(first_that_fits(spellings, width), theme::STRONG)
}

fn result_line(game: &Game, outcome: Outcome, width: u16) -> Line<'static> {
    let how = game.ending().map_or("", Ending::outcome_suffix);
    let spellings = [format!("     {outcome}{how}"), format!("     {outcome}")];
    Line::styled(first_that_fits(spellings, width), theme::outcome_style(outcome).bold())
}

/// Returns a line such as `▸ 3. X 4   loses`. The pointer marks the last move on the board.
fn move_line(round: &Round, ply: usize, is_shown: bool, width: u16) -> Line<'static> {
    let game = &round.game;
    let pointer = if is_shown { '▸' } else { ' ' };
    let number = ply + 1;
    let number_width = if game.rules().cell_count() < 100 { 2 } else { 3 };
    let number_style = if is_shown { theme::STRONG } else { theme::FAINT };
    let cell_label = game.rules().screen_labels().label(game.moves()[ply]);

    let mut line = Line::from(vec![
        Span::styled(format!("{pointer}{number:number_width$}. "), number_style),
        theme::mark_span(game.mover_at(ply)),
        Span::raw(format!(" {cell_label:4}")),
    ]);

    let mistake = round.review.as_ref().and_then(|review| review.remark_at(ply));
    if let Some(mistake) = mistake {
        let remaining_width = width.saturating_sub(line.width() as u16);
        let comment = first_that_fits(mistake_spellings(mistake, game), remaining_width);
        line.push_span(Span::styled(comment, theme::WARNING.not_bold()));
    } else if ply < game.opening_length() {
        line.push_span(Span::styled("given", theme::FAINT));
    }
    line
}

/// Returns three ways to comment on a mistake, from the longest to the shortest.
fn mistake_spellings(mistake: &Mistake, game: &Game) -> [String; 3] {
    let mover_lost = game.outcome() == Some(Outcome::win_for(mistake.mover.other()));
    let spellings = match mistake.grade {
        Grade::Proven | Grade::Estimated if mistake.reason.loses && mover_lost => {
            ["loses the game", "loses", "bad"]
        }
        Grade::Proven | Grade::Estimated if mistake.reason.loses => {
            ["could have lost", "risky", "bad"]
        }
        Grade::Proven if mistake.value_before.is_win() => ["threw away a win", "mistake", "bad"],
        Grade::Proven => ["threw away a draw", "mistake", "bad"],
        Grade::Estimated if mistake.value_before.is_win() => ["missed a win", "mistake", "bad"],
        Grade::Estimated => ["looks like a mistake", "looks weak", "weak"],
        Grade::Oversight => ["missed a danger", "careless", "slip"],
    };
    spellings.map(String::from)
}
