//! Tries at a position from a review, against the same opponent. The review lies under this screen.

use crate::tui::input::keymap::BACK;
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::Session;
use crate::tui::screens::Transition;
use crate::tui::screens::game::GameScreen;
use crate::tui::screens::game::status::Status;

pub const fn context(screen: &GameScreen) -> Context {
    if screen.state.is_prompt() { Context::PracticePrompt } else { Context::Practising }
}

pub fn update(screen: &mut GameScreen, action: Action, session: &mut Session) -> Transition {
    match action {
        Action::Back | Action::No => Transition::Close,
        _ => screen.on_shared_action(action, session),
    }
}

pub fn hints(screen: &GameScreen, session: &Session) -> Vec<Hint> {
    let mut hints = screen.hints_at_one_keyboard(session);
    hints.retain(|(binding, _)| binding.works_in(context(screen)));
    hints.push((BACK, "review"));
    hints
}

pub fn status(screen: &GameScreen, session: &Session) -> Status {
    screen.status_at_one_keyboard("Try it again?", session)
}
