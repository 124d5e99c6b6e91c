//! The keys that work now. One that stands for a single action can be clicked.

use ratatui::prelude::*;

use super::Buttons;
use crate::tui::drawing::theme;
use crate::tui::input::{Action, Context, Hint, Hotspots, keymap};

/// A screen's own keys, most useful first. Help and quit are added, except while text or an answer is awaited.
pub struct Footer(pub Vec<Hint>, pub Context);

impl StatefulWidget for Footer {
    type State = Hotspots;

    fn render(self, area: Rect, buffer: &mut Buffer, hotspots: &mut Hotspots) {
        let is_back = |(key, _): &Hint| key.only_action() == Some(Action::Back);
        let (mut always, optional): (Vec<_>, Vec<_>) = self.0.into_iter().partition(is_back);
        if self.1 == Context::Question {
            always.push((keymap::BACK, "back"));
        } else if self.1 != Context::Typing {
            always.extend([(keymap::HELP, "help"), (keymap::QUIT, "quit")]);
        }
        let width = |(key, word): &Hint| key.label.chars().count() + word.len() + GAP.len() + 1;
        // The last hint needs no gap after it.
        let mut used = always.iter().map(width).sum::<usize>() - GAP.len();
        let fitting = optional.into_iter().take_while(|hint| {
            used += width(hint);
            used <= area.width.into()
        });
        let mut buttons = Buttons::default();
        for (index, (key, word)) in fitting.chain(always).enumerate() {
            let line = theme::key(key.label, word);
            buttons =
                buttons.text(if index > 0 { GAP } else { "" }).button(line, key.only_action());
        }
        buttons.render(area, buffer, hotspots);
    }
}

const GAP: &str = "  ";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::input::{Context, Hotspots, keymap};
    use crate::tui::widgets::drawn;

    #[test]
    fn hints_drop_out_from_the_end_but_never_the_way_back_or_help() {
        let footer = |width| {
            let hints =
                vec![(keymap::TIPS, "tips"), (keymap::UNDO, "undo"), (keymap::BACK, "menu")];
            let draw = |area, buffer: &mut _| {
                Footer(hints, Context::Playing).render(area, buffer, &mut Hotspots::default());
            };
            drawn(width, 1, draw).remove(0)
        };
        assert_eq!(footer(40), "t tips  u undo  Esc menu  ? help  q quit");
        assert_eq!(footer(39).trim(), "t tips  Esc menu  ? help  q quit");
        assert_eq!(footer(24), "Esc menu  ? help  q quit");
    }
}
