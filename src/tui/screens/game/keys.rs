//! What each action does in each state.

use super::suggestion::Suggestion;
use super::{GameScreen, State};
use crate::game::Rules;
use crate::history::SavedGame;
use crate::net::Exchange;
use crate::play::{Act, Proposal, Series};
use crate::tui::drawing::Sides;
use crate::tui::input::{Action, Debounce, Direction};
use crate::tui::model::{LinkEffect, Run, Session};
use crate::tui::screens::screen::{Route, Transition};

impl GameScreen {
    pub(super) fn press(&mut self, action: Action, session: &mut Session) -> Transition {
        let series = &session.series[self.series];
        let (run, is_practice, has_friend) =
            (self.state.run(), series.is_practice(), self.friend.is_some());
        let (is_over, can_resign) =
            (series.round.game.outcome().is_some(), self.can_resign(series));
        // Another game is asked for by the prompt itself.
        let asked = self.asked(series).filter(|&proposal| proposal != Proposal::AnotherGame);
        match (&mut self.state, action) {
            (State::Prompt { .. }, Action::No) | (_, Action::Back) if is_practice => {
                return Transition::Close;
            }
            (_, Action::Continuous | Action::Scores) if is_practice => {}
            (_, Action::Autoplay) if self.exploring.is_some() => {}
            (_, Action::AnotherBoard) if has_friend => self.propose_a_board(session),
            (_, Action::NewCode)
                if self
                    .friend
                    .as_ref()
                    .is_some_and(|friend| friend.is_guest() && !friend.is_here()) =>
            {
                session.link(LinkEffect::OfferANewCode)
            }
            (_, Action::Yes | Action::No) | (State::Prompt { .. }, Action::Confirm)
                if asked.is_some() =>
            {
                session.debounce = Debounce::answered(action, session.now);
                let answer = if action == Action::No { Act::Refuse } else { Act::Want };
                asked.into_iter().for_each(|proposal| self.submit(answer(proposal), session));
            }
            (_, Action::Autoplay | Action::Continuous) if has_friend => {
                session.warn("Autoplay is off in a game with a friend.")
            }
            (State::Turn { .. }, Action::Tips) if has_friend => {
                session.warn("Tips are off until the game ends.")
            }
            (State::Prompt { .. }, Action::Undo) if has_friend => {
                session.warn("The game is over. Press x to explore it.")
            }

            (_, Action::OfferToResign) if can_resign => {
                let question = match series.setup.own_side() {
                    Some(_) => "Give up this game?".into(),
                    None => {
                        let mover = series.round.game.position().turn();
                        format!(
                            "Does {} give up this game?",
                            Sides::of(&series.setup).voice().who(mover)
                        )
                    }
                };
                return Transition::Ask(question, Transition::Act(Action::Resign).into());
            }
            (_, Action::Resign) => {
                self.by_hand(Run::ONE, session);
                self.submit(Act::Resign, session);
            }
            (_, Action::Tips) => self.toggle_tips(session),
            (_, Action::Undo) => self.undo(session),
            (_, Action::Redo) if !has_friend => self.redo(session),
            (_, Action::Scroll(by)) => self.table.scroll(by, session),
            // A run goes on behind the scores, so that their chart can be watched.
            (State::Autoplay { .. }, Action::Scores) if run != Run::ONE => {
                return Transition::OpenAndRun(Route::Scores);
            }
            (_, Action::Scores) => return Transition::Open(Route::Scores),
            (_, Action::Back) => return self.open_menu(series),

            (State::Turn { .. } | State::Paused { .. }, Action::Autoplay) => {
                self.autoplay(run, session)
            }
            (State::Turn { .. } | State::Paused { .. }, Action::Continuous) => {
                self.autoplay(Run::Endless, session)
            }
            (State::Turn { .. }, _) => self.press_in_turn(action, session),
            (State::Paused { .. }, Action::Confirm | Action::Place(_)) => {
                session.warn("Paused: press a to go on.")
            }

            (State::Autoplay { .. }, Action::Autoplay) => self.by_hand(run, session),
            (State::Autoplay { run, .. }, Action::Continuous) => {
                let last_game = Run::Games((!is_over).into());
                *run = if *run == last_game { Run::Endless } else { last_game };
                if is_over {
                    self.autoplay(last_game, session);
                }
            }
            (State::Autoplay { .. }, Action::Confirm | Action::Place(_)) => {
                session.refuse("autoplay is on, and a stops it")
            }

            (&mut State::Prompt { autoplay }, _) => {
                return self.press_at_prompt(action, autoplay, session);
            }
            (State::Paused { .. } | State::Autoplay { .. }, _) => {}
        }
        Transition::Stay
    }

    /// What the friend is waiting for this side to agree to.
    pub(super) fn asked(&self, series: &Series) -> Option<Proposal> {
        self.shown(series).wanted_by(series.setup.friend()?)
    }

    /// Each press proposes the next of the usual boards.
    fn propose_a_board(&mut self, session: &mut Session) {
        let series = &session.series[self.series];
        if series.setup.friend() != Some(Exchange::GUEST) {
            return session.warn("Your friend is the host, and chooses the board.");
        }
        let others =
            Vec::from_iter(Rules::USUAL.into_iter().filter(|&rules| rules != series.setup.rules));
        let rules = match series.last_word {
            Some((_, Act::Want(Proposal::Board(last)) | Act::Refuse(Proposal::Board(last)))) => {
                Direction::Right.cycle(&others, &last)
            }
            _ => others[0],
        };
        self.submit(Act::Want(Proposal::Board(rules)), session);
    }

    pub(super) fn can_resign(&self, Series { round, setup, .. }: &Series) -> bool {
        setup.people() > 0 && round.game.outcome().is_none() && self.exploring.is_none()
    }

    fn press_in_turn(&mut self, action: Action, session: &mut Session) {
        let series = self.shown(&session.series[self.series]);
        let position = *series.round.game.position();

        let act = match action {
            Action::Reveal => {
                let next = self.exploring.as_mut().and_then(|line| line.take_next(&position));
                next.and_then(|cell| self.table.choose(Action::Place(cell), &position))
                    .map(Act::Move)
            }
            _ => self.table.choose(action, &position).map(Act::Move),
        };
        act.into_iter().for_each(|act| self.submit(act, session));
    }

    fn press_at_prompt(
        &mut self,
        action: Action,
        autoplay: bool,
        session: &mut Session,
    ) -> Transition {
        match action {
            Action::Yes | Action::Confirm => {
                session.debounce = Debounce::answered(action, session.now);
                self.next_game(autoplay.then_some(Run::ONE), session);
            }
            Action::No => {
                session.debounce = Debounce::answered(action, session.now);
                if self.friend.is_some() {
                    self.submit(Act::Refuse(Proposal::AnotherGame), session);
                }
                return Transition::Open(Route::FinalScores);
            }
            Action::Autoplay if autoplay && session.series[self.series].setup.people() > 0 => {
                self.state = State::Prompt { autoplay: false };
                session.notice = Some("Autoplay is off. The next game is yours.".into());
            }
            Action::Autoplay => self.next_game(Some(Run::ONE), session),
            Action::TakeSuggestion => {
                let series = &session.series[self.series];
                if let Some(suggestion) = Suggestion::after(series) {
                    return suggestion.accept(series.setup.clone(), session);
                }
            }
            Action::Continuous => self.next_game(Some(Run::Endless), session),
            _ => {
                let Series { round, setup, .. } = &session.series[self.series];
                let (round, saved) = (round.clone(), SavedGame::of(round, setup));
                return self.table.review(action, &round, || session.setup_for(&saved));
            }
        }
        Transition::Stay
    }

    /// With nothing to come back to, the menu replaces the game, and offers an older one if one waits.
    fn open_menu(&self, Series { round, .. }: &Series) -> Transition {
        let is_worth_keeping = match self.state {
            _ if self.friend.is_some() => true,
            State::Prompt { .. } => false,
            State::Turn { .. } => round.has_act_by_hand() || round.autoplayed,
            State::Autoplay { .. } | State::Paused { .. } => true,
        };
        if is_worth_keeping {
            Transition::Open(Route::Welcome(Some(round.game.clone())))
        } else {
            Transition::Replace(Route::Welcome(None))
        }
    }

    /// Tips that were left on from the last game, and are put off before any move, were no help.
    fn toggle_tips(&self, session: &mut Session) {
        session.settings.tips = !session.settings.tips;
        let round = &mut session.series[self.series].round;
        round.assisted |= round.game.outcome().is_none()
            && (session.settings.tips || !round.game.moves().is_empty());
    }

    /// Back to before one's own last move or, with no single side to call one's own, the last.
    fn undo(&mut self, session: &mut Session) {
        let Series { round, setup, .. } = &session.series[self.series];
        let side = setup.own_side().unwrap_or(round.game.position().turn().other());
        self.by_hand(self.state.run(), session);
        self.submit(Act::Want(Proposal::Undo(side)), session);
    }

    fn redo(&mut self, session: &mut Session) {
        match session.series[self.series].redo() {
            Some(change) => {
                self.by_hand(self.state.run(), session);
                self.follow(change, session);
            }
            None => session.warn("Nothing to redo."),
        }
    }
}
