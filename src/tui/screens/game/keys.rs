//! The actions that mean the same in every mode. The keymap decides which of them a mode is ever sent.

use super::suggestion::Suggestion;
use super::{GameScreen, GameState};
use crate::history::SavedGame;
use crate::play::{Act, Proposal, Series};
use crate::tui::drawing::Sides;
use crate::tui::input::{Action, Debounce};
use crate::tui::model::{AutoplayRun, Session};
use crate::tui::screens::{Route, Transition};

impl GameScreen {
    pub(super) fn on_shared_action(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::OfferToResign => return self.ask_before_resigning(session),
            Action::Resign => self.resign(session),
            Action::Tips => self.toggle_tips(session),
            Action::Undo => self.undo(session),
            Action::Redo => self.redo(session),
            Action::Autoplay => self.toggle_autoplay(session),
            Action::Continuous => self.toggle_continuous_play(session),
            Action::Scroll(distance) => self.pane.scroll_log(distance, session),
            _ => return self.on_board_action(action, session),
        }
        Transition::Stay
    }

    /// Answers no at the prompt.
    pub(super) fn show_final_scores(&self, session: &mut Session) -> Transition {
        session.debounce = Debounce::answered(Action::No, session.now);
        Transition::Open(Route::FinalScores)
    }

    /// Handles the arrows, Enter and the other actions whose meaning depends on the state.
    fn on_board_action(&mut self, action: Action, session: &mut Session) -> Transition {
        let tries_to_move = matches!(action, Action::Confirm | Action::Place(_));
        match self.state {
            GameState::Turn { .. } => self.choose_cell(action, session),
            GameState::Paused { .. } if tries_to_move => {
                session.warn("The game is paused. Press a to go on.")
            }
            GameState::Autoplay { .. } if tries_to_move => {
                session.refuse_move("autoplay is on. Press a to stop it");
            }
            GameState::Paused { .. } | GameState::Autoplay { .. } => {}
            GameState::Prompt { .. } => return self.on_prompt_action(action, session),
        }
        Transition::Stay
    }

    fn choose_cell(&mut self, action: Action, session: &mut Session) {
        let position = *self.mode.shown_series(session).round.game.position();
        if let Some(cell) = self.pane.handle_cursor_action(action, &position) {
            self.submit(Act::Move(cell), session);
        }
    }

    fn on_prompt_action(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::Yes | Action::Confirm => {
                session.debounce = Debounce::answered(action, session.now);
                if self.state == (GameState::Prompt { autoplay: true }) {
                    self.autoplay_next_game(AutoplayRun::ONE, session);
                } else {
                    self.next_game(session);
                }
                Transition::Stay
            }
            Action::TakeSuggestion => self.take_suggestion(session),
            _ => self.review_the_game(action, session),
        }
    }

    fn take_suggestion(&self, session: &mut Session) -> Transition {
        let series = self.series(session);
        match Suggestion::after(series) {
            Some(suggestion) => suggestion.accept(series.setup.clone(), session),
            None => Transition::Stay,
        }
    }

    fn review_the_game(&mut self, action: Action, session: &mut Session) -> Transition {
        let Series { round, setup, .. } = self.series(session);
        let saved = SavedGame::of(round, setup);
        let round = round.clone();
        self.pane.handle_review_action(action, &round, session.now, || session.setup_for(&saved))
    }

    fn toggle_autoplay(&mut self, session: &mut Session) {
        let run = self.state.run();
        let has_a_person = self.series(session).setup.people_count() > 0;
        match self.state {
            GameState::Turn { .. } | GameState::Paused { .. } => self.start_autoplay(run, session),
            GameState::Autoplay { .. } => self.stop_autoplay(run, session),
            GameState::Prompt { autoplay: true } if has_a_person => {
                self.state = GameState::Prompt { autoplay: false };
                session.notice = Some("Autoplay is off. The next game is yours.".into());
            }
            GameState::Prompt { .. } => self.autoplay_next_game(AutoplayRun::ONE, session),
        }
    }

    /// Turns on game after game or, if that is on already, makes the game on the board the last one.
    fn toggle_continuous_play(&mut self, session: &mut Session) {
        let is_over = self.series(session).round.game.outcome().is_some();
        match &mut self.state {
            GameState::Turn { .. } | GameState::Paused { .. } => {
                self.start_autoplay(AutoplayRun::Endless, session);
            }
            GameState::Prompt { .. } => self.autoplay_next_game(AutoplayRun::Endless, session),
            GameState::Autoplay { .. } if is_over => {
                self.start_autoplay(AutoplayRun::Games(0), session)
            }
            GameState::Autoplay { run, .. } => {
                *run =
                    if *run == AutoplayRun::ONE { AutoplayRun::Endless } else { AutoplayRun::ONE };
            }
        }
    }

    fn ask_before_resigning(&self, session: &mut Session) -> Transition {
        let series = self.series(session);
        if !can_resign(series) {
            session.refuse_key();
            return Transition::Stay;
        }
        let question = match series.setup.own_side() {
            Some(_) => "Give up this game?".to_string(),
            None => {
                let mover = series.round.game.position().turn();
                format!(
                    "Does {} give up this game?",
                    Sides::of_setup(&series.setup).perspective().name_of(mover)
                )
            }
        };
        Transition::Ask { question, on_yes: Box::new(Transition::Act(Action::Resign)) }
    }

    fn resign(&mut self, session: &mut Session) {
        self.stop_autoplay(AutoplayRun::ONE, session);
        self.submit(Act::Resign, session);
    }

    fn toggle_tips(&mut self, session: &mut Session) {
        session.settings.tips = !session.settings.tips;
        let tips_are_on = session.settings.tips;
        let round = &mut self.mode.series_mut(session).round;
        // Tips that were left on from the last game, and are put off before any move, were no help.
        let have_helped = tips_are_on || !round.game.moves().is_empty();
        if have_helped && round.game.outcome().is_none() {
            round.assisted = true;
        }
        self.update_draft(session);
    }

    /// Goes back to before the person's own last move. Where no single side is theirs, it takes back the
    /// last move.
    fn undo(&mut self, session: &mut Session) {
        let Series { round, setup, .. } = self.series(session);
        let last_mover = round.game.position().turn().other();
        let side = setup.own_side().unwrap_or(last_mover);
        self.stop_autoplay(self.state.run(), session);
        self.submit(Act::Want(Proposal::Undo(side)), session);
    }

    fn redo(&mut self, session: &mut Session) {
        let Some(change) = self.mode.series_mut(session).redo() else {
            session.warn("There is nothing to redo.");
            return;
        };
        self.stop_autoplay(self.state.run(), session);
        self.follow_change(change, session);
    }
}

pub fn can_resign(series: &Series) -> bool {
    series.setup.people_count() > 0 && series.round.game.outcome().is_none()
}
