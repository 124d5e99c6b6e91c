//! What stands beside the headline under a game's board.

use ratatui::text::Line;

use crate::engine::Analysis;
use crate::game::{Cell, Labels, Position};
use crate::tui::drawing::theme;
use crate::tui::input::Action;
use crate::tui::widgets::Buttons;

pub fn yes_or_no(question: &'static str) -> Buttons<'static> {
    let buttons = Buttons::default().text(Line::styled(question, theme::STRONG)).text("  ");
    buttons
        .button(theme::key("y", "yes"), Action::Yes)
        .text("  ")
        .button(theme::key("n", "no"), Action::No)
}

/// On a board with letters: the cursor's cell, its tip and, on one's own turn, where it would send the
/// other side.
pub fn cursor_note(
    position: &Position,
    cursor: Cell,
    is_own_turn: bool,
    tips: Option<&Analysis>,
) -> Buttons<'static> {
    let labels @ Labels::Names(_) = position.rules().labels() else { return Buttons::default() };
    let tip = tips
        .and_then(|tips| tips.value_of(cursor)?.known())
        .map_or(String::new(), |value| format!(": {value}"));
    let can_play = is_own_turn && position.check(cursor).is_ok();
    let next = can_play.then(|| position.after(cursor).where_to_play()).flatten();
    let sends = next
        .map_or(String::new(), |place| format!(" sends {} to {place}", position.turn().other()));
    Buttons::default().text(format!("{}{sends}{tip}", labels.of(cursor)))
}
