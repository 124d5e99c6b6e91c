//! When a game at this keyboard goes into the history, and when it is kept as a draft in case of a crash.
//! Practice is never saved, and the session saves the games of a remote match.

use super::{GameScreen, Mode};
use crate::history::SavedGame;
use crate::play::Series;
use crate::tui::model::Session;

impl GameScreen {
    /// Adds a game that has just ended to the history.
    pub(super) fn save_finished_game(&mut self, session: &mut Session) {
        let Series { round, setup, .. } = self.series(session);
        let is_local = matches!(self.mode, Mode::Local { .. });
        if !is_local || round.is_practice || round.game.outcome().is_none() {
            return;
        }
        let saved = SavedGame::of(round, setup);
        let has_act_by_hand = round.has_act_by_hand();
        // The line that a game was resumed from must not be offered again, even if autoplay has since
        // replaced every move that a person made.
        let was_resumed = self.take_resumed().is_some();
        if has_act_by_hand || was_resumed {
            session.save_game(saved);
        }
    }

    /// Keeps the draft of the game in play up to date.
    pub(super) fn update_draft(&self, session: &mut Session) {
        if let Mode::Local { .. } = self.mode {
            session.set_draft(self.unsaved_game(session));
        }
    }

    /// Adds an unfinished game to the history, from where it can be resumed.
    pub(super) fn save_on_leaving(&mut self, session: &mut Session) {
        if let Some(unsaved) = self.unsaved_game(session) {
            session.save_game(unsaved);
        } else if let Some(unchanged) = self.take_resumed() {
            session.saves.remember(*unchanged);
        }
        session.set_draft(None);
    }

    /// Returns the game in play, if a person has a move in it that the history lacks.
    fn unsaved_game(&self, session: &Session) -> Option<SavedGame> {
        let Series { round, setup, .. } = self.series(session);
        let is_in_play = !round.is_practice && round.game.outcome().is_none();
        let is_as_resumed = match &self.mode {
            Mode::Local { resumed: Some(resumed) } => {
                resumed.game.moves() == round.game.moves() && resumed.assisted == round.assisted
            }
            _ => false,
        };
        if is_in_play && round.has_act_by_hand() && !is_as_resumed {
            Some(SavedGame::of(round, setup))
        } else {
            None
        }
    }

    const fn take_resumed(&mut self) -> Option<Box<SavedGame>> {
        match &mut self.mode {
            Mode::Local { resumed } => resumed.take(),
            _ => None,
        }
    }
}
