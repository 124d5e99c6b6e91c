//! Draws what stands around the board in a lesson or in the test, so that both look alike.

use ratatui::prelude::*;

use super::list;
use crate::coach::{LEARNER, Unit};
use crate::tui::drawing::{theme, wrap_lines};
use crate::tui::input::Action;
use crate::tui::model::Session;
use crate::tui::screens::board_pane::{BoardPaneView, StrikeAnimation};
use crate::tui::widgets::{Buttons, Tick};

/// What the Learn screen knows that a run does not.
pub struct Page<'a> {
    pub unit: Unit,
    pub session: &'a Session,
    /// The animation of the tick, once the unit has been passed.
    pub tick: Option<StrikeAnimation>,
}

/// The words under the board.
pub struct Words {
    pub headline: Line<'static>,
    pub detail: String,
    /// What Enter does, such as "goes on", if it does something other than place a mark.
    pub enter_effect: Option<&'static str>,
}

impl Words {
    pub fn your_move(detail: impl Into<String>) -> Self {
        let headline = Line::from(vec![
            Span::styled("Your move", theme::STRONG),
            Span::raw(", as "),
            theme::mark_span(LEARNER),
        ]);
        Self { headline, detail: detail.into(), enter_effect: None }
    }

    /// Returns the words for something that went well, after which Enter goes on.
    pub fn praise(headline: &'static str, detail: impl Into<String>) -> Self {
        let headline = Line::styled(headline, theme::GOOD);
        Self { headline, detail: detail.into(), enter_effect: Some("goes on") }
    }
}

impl Page<'_> {
    /// Draws the unit's title and `how_far` beside the board, and the words under it. Once the unit is
    /// passed, a large tick fills the rest of the side.
    pub fn draw(
        &self,
        mut view: BoardPaneView,
        how_far: Vec<Line<'static>>,
        words: Words,
        ascii: bool,
    ) {
        let title = Line::styled(self.session.title_with_person(self.unit.title()), theme::STRONG);
        let mut heading = vec![title];
        heading.extend(how_far);
        if view.layout.is_framed() && self.tick.is_none() {
            heading.push(Line::default());
            heading.extend(list::lines_beside_board(self.unit, &self.session.learning.passed));
        }
        view.draw_heading(wrap_lines(&heading, view.heading_width()));

        let button = match words.enter_effect {
            Some(effect) => {
                Buttons::default().button(theme::key_hint("Enter", effect), Action::Confirm)
            }
            None => Buttons::default(),
        };
        view.draw_status(words.headline, button, vec![Line::from(words.detail)]);

        if let Some(animation) = self.tick {
            let rest_of_side = view.take_side_rows(u16::MAX);
            view.render(Tick { share: animation.progress(), ascii }, rest_of_side);
        }
    }
}
