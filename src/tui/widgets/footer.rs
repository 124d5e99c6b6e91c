//! The bottom row of the window, which lists the keys that work now.

use ratatui::prelude::*;

use super::Buttons;
use crate::tui::drawing::theme;
use crate::tui::input::{Action, Context, Hint, Hotspots, keymap};

/// The space between two hints.
const GAP: &str = "  ";

/// A row of key hints, made from a screen's own hints, most useful first, and its context.
///
/// The screen's hints drop out from the end when the row is too narrow, but Esc always stays. Help
/// and quit are added, except while text or an answer is awaited. A hint whose keys all do the same
/// action can be clicked.
pub struct Footer(pub Vec<Hint>, pub Context);

impl StatefulWidget for Footer {
    type State = Hotspots;

    fn render(self, area: Rect, buffer: &mut Buffer, hotspots: &mut Hotspots) {
        let Self(screen_hints, context) = self;

        let (mut required, optional): (Vec<Hint>, Vec<Hint>) =
            screen_hints.into_iter().partition(is_way_back);
        required.extend(standard_hints(context));

        let shown = hints_that_fit(optional, required, area.width);
        to_buttons(shown).render(area, buffer, hotspots);
    }
}

fn is_way_back((binding, _): &Hint) -> bool {
    binding.only_action() == Some(Action::Back)
}

/// Returns the hints that end the footer in this context, whatever the screen is.
fn standard_hints(context: Context) -> Vec<Hint> {
    match context {
        Context::Question => vec![(keymap::BACK, "back")],
        Context::Typing => Vec::new(),
        _ => vec![(keymap::HELP, "help"), (keymap::QUIT, "quit")],
    }
}

/// Returns as many of the first `optional` hints as fit, followed by all the `required` ones.
fn hints_that_fit(optional: Vec<Hint>, required: Vec<Hint>, width: u16) -> Vec<Hint> {
    // Every hint is counted with the gap after it, which the last one does not need.
    let available_width = usize::from(width) + GAP.len();
    let mut used_width: usize = required.iter().map(width_with_gap).sum();

    let mut shown = Vec::new();
    for hint in optional {
        used_width += width_with_gap(&hint);
        if used_width > available_width {
            break;
        }
        shown.push(hint);
    }
    shown.extend(required);
    shown
}

fn width_with_gap((binding, word): &Hint) -> usize {
    binding.label.chars().count() + " ".len() + word.len() + GAP.len()
}

fn to_buttons(hints: Vec<Hint>) -> Buttons<'static> {
    let mut buttons = Buttons::default();
    for (index, (binding, word)) in hints.into_iter().enumerate() {
        if index > 0 {
            buttons = buttons.text(GAP);
        }
        buttons = buttons.button(theme::key_hint(binding.label, word), binding.only_action());
    }
    buttons
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::widgets::testing::rows_of;

    fn footer_text(width: u16) -> String {
        let hints = vec![(keymap::TIPS, "tips"), (keymap::UNDO, "undo"), (keymap::BACK, "menu")];
        let area = Rect::new(0, 0, width, 1);
        let mut buffer = Buffer::empty(area);
        Footer(hints, Context::Playing).render(area, &mut buffer, &mut Hotspots::default());
        rows_of(&buffer).remove(0)
    }

    #[test]
    fn hints_drop_out_from_the_end_but_never_the_way_back_or_help() {
        assert_eq!(footer_text(40), "t tips  u undo  Esc menu  ? help  q quit");
        assert_eq!(footer_text(39).trim(), "t tips  Esc menu  ? help  q quit");
        assert_eq!(footer_text(24), "Esc menu  ? help  q quit");
    }
}
