//! From a key, a click or the wheel to an action, given the frame that is on the screen.

use std::time::Duration;

use ratatui::layout::Position;

use super::app::{Action, App, Screen};
use super::hotspots::Hotspots;
use super::input::Input;
use super::keymap;

const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const WHEEL_LINES: isize = 2;

#[derive(Default)]
pub struct Router {
    last_click: Option<(Position, Screen, Duration)>,
}

impl Router {
    /// Whether the input's meaning depends on where things were drawn.
    pub fn needs_frame(input: Input, app: &App, hotspots: &Hotspots) -> bool {
        let Input::Key(key) = input else { return true };
        hotspots.too_small || keymap::may_use_list(key, app)
    }

    pub fn route(
        &mut self,
        input: Input,
        app: &App,
        hotspots: &Hotspots,
        now: Duration,
    ) -> Option<Action> {
        let action = match input {
            Input::Key(key) => keymap::action(key, app, hotspots.list)?,
            Input::Wheel(notches) => hotspots.list?.scroll(notches * WHEEL_LINES),
            Input::Click(position) => {
                // The second half of a double click must not land on the screen that the first
                // opened.
                let last = self.last_click.replace((position, app.screen(), now));
                if last.is_some_and(|(at, on, when)| {
                    at == position && on != app.screen() && now < when + DOUBLE_CLICK
                }) {
                    return None;
                }
                hotspots.at(position)?
            }
            Input::Repaint | Input::Interrupt | Input::Suspend => return None,
        };
        // Nothing is played on a board that cannot be seen.
        (!hotspots.too_small || matches!(action, Action::Quit | Action::Back)).then_some(action)
    }
}
