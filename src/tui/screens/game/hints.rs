//! The parts of the footer that several modes share.

use super::keys::can_resign;
use super::suggestion::Suggestion;
use super::{GameScreen, GameState};
use crate::coach::Review;
use crate::tui::input::keymap::{
    ARROWS, AUTOPLAY, CONTINUOUS, ENTER, EXPLORE, GIVE_UP, Hint, NO, PRACTISE, REDO, SIDEWAYS,
    SPEED, SUGGESTION, TIPS, UNDO, UP_DOWN,
};
use crate::tui::model::{AutoplayRun, Session};
use crate::tui::screens::Screen;

impl GameScreen {
    /// Returns the hints of a game in which both sides are played at this keyboard.
    pub(super) fn hints_at_one_keyboard(&self, session: &Session) -> Vec<Hint> {
        let series = self.series(session);
        let game = &series.round.game;
        let mut hints = match self.state {
            GameState::Turn { .. } if game.moves().len() < 2 => {
                vec![(ENTER, "place"), (ARROWS, "move"), (AUTOPLAY, "auto"), (TIPS, "tips")]
            }
            GameState::Turn { .. } => {
                vec![(ENTER, "place"), (UNDO, "undo"), (TIPS, "tips"), (AUTOPLAY, "autoplay")]
            }
            GameState::Autoplay { run, .. } => vec![
                (AUTOPLAY, if series.setup.people_count() == 0 { "pause" } else { "stop" }),
                (CONTINUOUS, if run == AutoplayRun::ONE { "continuous" } else { "last game" }),
                (SPEED, "speed"),
            ],
            GameState::Paused { .. } => vec![(AUTOPLAY, "go on"), (UNDO, "undo"), (TIPS, "tips")],
            GameState::Prompt { .. } => self.prompt_hints(session),
        };
        if !series.setup.bots_accept_any_position() {
            hints.retain(|(binding, _)| binding.label != UNDO.label);
        }
        if game.can_redo() {
            hints.push((REDO, "redo"));
        }
        self.add_suggestion_and_give_up_hints(&mut hints, session);
        hints
    }

    /// Returns the hints for a finished game.
    pub(super) fn prompt_hints(&self, session: &Session) -> Vec<Hint> {
        let series = self.series(session);
        if !self.pane.replay(&series.round).is_at_end() {
            return vec![
                (SIDEWAYS, "step"),
                (UP_DOWN, "mistakes"),
                (EXPLORE, "explore"),
                (PRACTISE, "practise"),
            ];
        }
        let mut hints = vec![(ENTER, "yes"), (NO, "no")];
        let autoplay_is_on = self.state == GameState::Prompt { autoplay: true };
        let has_mistakes = series.round.review.iter().flat_map(Review::remarks).next().is_some();
        if autoplay_is_on && series.setup.people_count() > 0 {
            hints.push((AUTOPLAY, "autoplay off"));
            hints.push((SIDEWAYS, "review"));
        } else if has_mistakes {
            hints.push((UP_DOWN, "mistakes"));
            hints.push((SIDEWAYS, "review"));
        } else {
            hints.push((SIDEWAYS, "review"));
            if AUTOPLAY.works_in(self.context(session)) {
                hints.push((AUTOPLAY, "autoplay"));
            }
        }
        hints
    }

    /// Adds the two hints that are seldom offered. They go near the front, so that a narrow footer keeps
    /// them.
    pub(super) fn add_suggestion_and_give_up_hints(
        &self,
        hints: &mut Vec<Hint>,
        session: &Session,
    ) {
        let series = self.series(session);
        if self.state.is_prompt()
            && let Some(suggestion) = Suggestion::after(series)
        {
            hints.insert(1, (SUGGESTION, suggestion.footer_word()));
        }
        // A game of 3x3 is soon over by itself.
        let is_long = !series.setup.rules.is_3x3() && series.round.game.moves().len() >= 2;
        let is_turn = matches!(self.state, GameState::Turn { .. });
        if is_long && is_turn && can_resign(series) {
            hints.insert(hints.len().min(2), (GIVE_UP, "give up"));
        }
    }
}
