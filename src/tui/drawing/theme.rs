//! The colours and emphasis that every screen uses.
//!
//! Only the terminal's own palette and background are used, so that the game is readable on dark
//! and light terminals alike. Colour never says anything that the text does not say too.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding};

use crate::coach::Perspective;
use crate::engine::Value;
use crate::game::{Mark, Outcome};

pub use super::appearance::Appearance;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dim();
pub const GOOD: Style = Style::new().green();
pub const WARNING: Style = Style::new().magenta().bold();

/// Returns a style that replaces whatever style is already in the buffer. Ordinarily ratatui
/// combines the two.
pub fn overriding(style: Style) -> Style {
    Style::reset().patch(style)
}

/// Returns the colour of a side.
pub const fn mark_style(mark: Mark) -> Style {
    match mark {
        Mark::X => Style::new().light_red(),
        Mark::O => Style::new().light_blue(),
    }
}

/// Returns the colour of an outcome: the winner's colour, or green for a draw.
pub fn outcome_style(outcome: Outcome) -> Style {
    match outcome.winner() {
        Some(winner) => mark_style(winner),
        None => Style::new().green(),
    }
}

/// Returns the colour of a tip that says what a move leads to.
pub const fn value_style(value: Value) -> Style {
    match value {
        Value::Win(_) => GOOD,
        Value::Loss(_) => Style::new().magenta(),
        Value::Draw | Value::Unknown => Style::new(),
    }
}

/// Returns `X` or `O`, in bold and in that side's colour.
pub fn mark_span(side: Mark) -> Span<'static> {
    Span::styled(side.to_string(), mark_style(side).bold())
}

/// Returns a hint such as `u undo`: a key's label, and then a word for what the key does.
pub fn key_hint(label: &'static str, word: &'static str) -> Line<'static> {
    Line::from(vec![Span::styled(label, STRONG), Span::raw(" "), Span::styled(word, FAINT)])
}

/// Returns the text in reverse video, with a space on each side.
pub fn badge(text: &str) -> Span<'static> {
    Span::styled(format!(" {text} "), STRONG.reversed())
}

/// Returns the one character that stands for an outcome.
pub const fn outcome_symbol(outcome: Outcome) -> char {
    match outcome.winner() {
        Some(Mark::X) => 'X',
        Some(Mark::O) => 'O',
        None => '=',
    }
}

/// The columns that a [`panel`] takes from its contents: a border and a space on each side.
pub const PANEL_FRAME_WIDTH: u16 = 4;
/// The rows that a [`panel`] takes from its contents: its top and bottom borders.
pub const PANEL_FRAME_HEIGHT: u16 = 2;

/// Returns a block with a faint, rounded border and a title.
pub fn panel(title: &str) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(FAINT)
        .padding(Padding::horizontal(1))
        .title(Span::styled(format!(" {title} "), STRONG.not_dim()))
}

/// Writes the random seed on a panel's lower edge.
pub fn with_seed(panel: Block<'static>, seed: u64) -> Block<'static> {
    let title = Line::from(format!(" Seed {seed} "));
    panel.title_bottom(title.right_aligned())
}

/// Returns the announcement of how a game ended, such as `You win!`, in the outcome's colour.
pub fn result_announcement(game_outcome: Outcome, perspective: &Perspective) -> Span<'static> {
    let text = match game_outcome.winner() {
        None => "It's a draw!".to_owned(),
        Some(winner) if perspective.is_you(winner) => "You win!".to_owned(),
        Some(winner) if perspective.is_you(winner.other()) => "You lost.".to_owned(),
        Some(winner) => format!("{} wins!", perspective.name_of(winner)),
    };
    Span::styled(text, outcome_style(game_outcome).bold())
}
