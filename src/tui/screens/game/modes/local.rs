//! Scored games at this keyboard: between two people, a person and a computer, or two computers.

use crate::tui::input::keymap::{BACK, SCORES};
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{AutoplayRun, Session};
use crate::tui::screens::game::status::Status;
use crate::tui::screens::game::{GameScreen, GameState};
use crate::tui::screens::{Route, Transition};

pub fn context(screen: &GameScreen, session: &Session) -> Context {
    if screen.state.is_prompt() {
        return Context::Prompt;
    }
    // On a larger board a typed letter would wait for a cell's number, which no watcher wants to type.
    let setup = &screen.series(session).setup;
    if setup.people_count() == 0 && !setup.rules.is_3x3() {
        Context::Watching
    } else {
        Context::Playing
    }
}

pub fn update(screen: &mut GameScreen, action: Action, session: &mut Session) -> Transition {
    match action {
        Action::Scores => open_scores(screen),
        Action::Back => open_menu(screen, session),
        Action::No => screen.show_final_scores(session),
        _ => screen.on_shared_action(action, session),
    }
}

pub fn hints(screen: &GameScreen, session: &Session) -> Vec<Hint> {
    let mut hints = screen.hints_at_one_keyboard(session);
    hints.push((SCORES, "scores"));
    hints.push((BACK, "menu"));
    hints
}

pub fn status(screen: &GameScreen, session: &Session) -> Status {
    screen.status_at_one_keyboard("Play another game?", session)
}

/// Opens the scores. A run of several games goes on behind them, so that their chart can be watched.
fn open_scores(screen: &GameScreen) -> Transition {
    match screen.state {
        GameState::Autoplay { run, .. } if run != AutoplayRun::ONE => {
            Transition::OpenAndRun(Route::ScoresOverGame)
        }
        _ => Transition::Open(Route::ScoresOverGame),
    }
}

/// Opens the menu over the game. If there is nothing to come back to, the menu replaces the game, and so
/// can offer an older game that waits.
fn open_menu(screen: &GameScreen, session: &Session) -> Transition {
    let round = &screen.series(session).round;
    let is_worth_coming_back_to = match screen.state {
        GameState::Turn { .. } => round.has_act_by_hand() || round.is_autoplayed(),
        GameState::Autoplay { .. } | GameState::Paused { .. } => true,
        GameState::Prompt { .. } => false,
    };
    if is_worth_coming_back_to {
        Transition::Open(Route::Welcome(Some(round.game.clone())))
    } else {
        Transition::Replace(Route::Welcome(None))
    }
}
