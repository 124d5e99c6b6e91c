//! The game on the board, and what each action does to it in each state.

use super::forced_line::ForcedLine;
use super::state::State;
use crate::game::Cell;
use crate::history::SavedGame;
use crate::play::Setup;
use crate::players::Reply;
use crate::tui::input::{Action, Cursor, Debounce};
use crate::tui::model::{Round, Run, Session, Standings};
use crate::tui::screens::screen::{Route, Screen, Start, Transition};
use crate::tui::screens::table::{Replay, Tips};
use crate::tui::widgets::Scrolled;

pub struct GameScreen {
    pub(super) state: State,
    pub(super) setup: Setup,
    pub(super) round: Round,
    /// The history's line that this game was resumed from.
    pub(super) resumed: Option<SavedGame>,
    pub(super) practice: Option<Box<Practice>>,
    pub(super) cursor: Cursor,
    pub(super) tips: Tips,
    pub(super) log: Scrolled,
}

/// Tries at one position from a review. They have standings of their own.
pub struct Practice {
    start: Round,
    pub standings: Standings,
    /// Present when a person moves for both sides.
    pub exploring: Option<ForcedLine>,
}

impl Practice {
    fn new(setup: &Setup, start: Round, exploring: Option<ForcedLine>) -> Box<Self> {
        Box::new(Self { start, standings: Standings::new(setup.clone()), exploring })
    }
}

impl GameScreen {
    pub(super) fn exploring(&self) -> Option<&ForcedLine> {
        self.practice.as_ref()?.exploring.as_ref()
    }

    pub(super) fn exploring_mut(&mut self) -> Option<&mut ForcedLine> {
        self.practice.as_mut()?.exploring.as_mut()
    }
    pub fn new(start: Start, session: &mut Session) -> Self {
        let mut practice = None;
        let (setup, resumed, run) = match start {
            Start::Practice(setup, start) => {
                practice = Some(Practice::new(&setup, *start, None));
                (setup, None, None)
            }
            Start::Explore(setup, start, line) => {
                let known = (!line.is_empty()).then(|| (*start.game.position(), line));
                practice = Some(Practice::new(&setup, *start, Some(ForcedLine(known))));
                (setup, None, None)
            }
            Start::New(setup, run) => (setup, None, run),
            Start::Resume(listed) => {
                // The list of past games may be older than the game that has just been left.
                let later = session.unfinished.iter().rposition(|saved| saved.continues(&listed));
                let saved = later.map_or(*listed, |index| session.unfinished.remove(index));
                let setup = session.setup_for(&saved);
                (setup, Some(saved), None)
            }
        };
        if practice.is_none() {
            session.standings.adopt(&setup);
        }
        let mut screen = Self {
            state: State::Paused { run: Run::ONE },
            round: resumed
                .as_ref()
                .map_or_else(|| fresh_round(&practice, session), SavedGame::round),
            practice,
            resumed,
            cursor: Cursor(setup.rules.centre()),
            setup,
            tips: Tips::default(),
            log: Scrolled::default(),
        };
        screen.begin(run, session);
        screen
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session) -> Transition {
        let (run, is_exploring) = (self.state.run(), self.exploring().is_some());
        match (&mut self.state, action) {
            (State::Prompt { .. }, Action::No) | (_, Action::Back) if self.practice.is_some() => {
                return Transition::Close;
            }
            (_, Action::Continuous | Action::Scores) if self.practice.is_some() => {}

            (_, Action::Autoplay) if is_exploring => {}
            (State::Turn { .. }, Action::Reveal) => {
                let position = *self.round.game.position();
                if let Some(cell) = self.exploring_mut().and_then(|line| line.take_next(&position))
                {
                    self.place(cell, session);
                }
            }
            (State::Turn { .. }, Action::Move(way)) => {
                self.cursor.step(self.round.game.position(), way)
            }
            (State::Turn { .. }, Action::Point(cell)) => self.cursor = Cursor(cell),
            (State::Turn { .. }, Action::Confirm) => {
                self.place(self.cursor.on(self.round.game.position()), session)
            }
            (State::Turn { .. }, Action::Place(cell)) => self.place(cell, session),

            (State::Turn { .. } | State::Paused { .. }, Action::Autoplay) => {
                self.autoplay(run, session)
            }
            (State::Turn { .. } | State::Paused { .. }, Action::Continuous) => {
                self.autoplay(Run::Endless, session);
            }
            (State::Paused { .. }, Action::Confirm | Action::Place(_)) => {
                session.warn("Paused: press a to go on.");
            }

            (State::Autoplay { .. }, Action::Autoplay) => self.by_hand(run, session),
            (State::Autoplay { run, .. }, Action::Continuous) => {
                let is_over = self.round.game.outcome().is_some();
                let last_game = Run::Games((!is_over).into());
                *run = if *run == last_game { Run::Endless } else { last_game };
                if is_over {
                    self.autoplay(last_game, session);
                }
            }
            (State::Autoplay { .. }, Action::Confirm | Action::Place(_)) => {
                session.refuse("autoplay is on, and a stops it");
            }

            (State::Prompt { autoplay, .. }, Action::Yes | Action::Confirm) => {
                let run = autoplay.then_some(Run::ONE);
                session.debounce = Debounce::answered(action, session.now);
                self.next_game(run, session);
            }
            (State::Prompt { .. }, Action::No) => {
                session.debounce = Debounce::answered(action, session.now);
                return Transition::Open(Route::FinalScores);
            }
            (State::Prompt { .. }, Action::Autoplay) => self.next_game(Some(Run::ONE), session),
            (State::Prompt { .. }, Action::Continuous) => {
                self.next_game(Some(Run::Endless), session)
            }
            // The letter of a name that came too late may have stepped back.
            (State::Prompt { replay, .. }, Action::Place(_)) => {
                *replay = Replay::at_end(&self.round.game)
            }
            (
                State::Prompt { replay, .. },
                Action::Move(_) | Action::GoTo(_) | Action::Practise | Action::Explore,
            ) => {
                self.log = Scrolled::default();
                return replay.act(action, &self.round, || {
                    session.setup_for(&SavedGame::of(&self.round, &self.setup))
                });
            }
            (_, Action::Tips) => self.toggle_tips(session),
            (_, Action::Undo) if !self.setup.takes_any_position() => {
                session.warn("A bot cannot take a move back in this game.")
            }
            (_, Action::Undo) => self.undo(session),
            (_, Action::Redo) => self.redo(session),
            (_, Action::Scroll(by)) => {
                self.log.scroll(by, session.viewport);
                return Transition::Stay;
            }
            // A run goes on behind the scores, so that their chart can be watched.
            (State::Autoplay { .. }, Action::Scores) if run != Run::ONE => {
                return Transition::OpenAndRun(Route::Scores);
            }
            (_, Action::Scores) => return Transition::Open(Route::Scores),
            (State::Prompt { .. }, Action::Back) => {
                return Transition::Replace(Route::Welcome(None));
            }
            // There is nothing to come back to, so the menu offers an older game if one waits.
            (State::Turn { .. }, Action::Back)
                if !self.round.has_move_by_hand() && !self.round.autoplayed =>
            {
                return Transition::Replace(Route::Welcome(None));
            }
            (_, Action::Back) => {
                return Transition::Open(Route::Welcome(Some(self.round.game.clone())));
            }
            _ => {}
        }
        self.log = Scrolled::default();
        Transition::Stay
    }

    fn autoplay(&mut self, run: Run, session: &Session) {
        self.state = State::autoplay(run, &self.round.game, session.now);
    }

    fn by_hand(&mut self, paused: Run, session: &Session) {
        self.state = State::by_hand(paused, &self.round.game, &self.setup, session.now);
    }

    /// Two computers start by themselves.
    fn begin(&mut self, run: Option<Run>, session: &Session) {
        match run.or((self.setup.people() == 0).then_some(Run::ONE)) {
            Some(run) => self.autoplay(run, session),
            None => self.by_hand(Run::ONE, session),
        }
    }

    pub(super) fn next_game(&mut self, run: Option<Run>, session: &mut Session) {
        self.replace_round(fresh_round(&self.practice, session), session);
        self.cursor = Cursor(self.setup.rules.centre());
        self.begin(run, session);
    }

    pub(super) fn replace_round(&mut self, round: Round, session: &mut Session) {
        self.put_away(session);
        self.round = round;
    }

    /// Called whenever a game leaves the board. An unfinished one is saved, and a finished one, which
    /// was saved as it ended, goes to the log.
    pub(super) fn put_away(&mut self, session: &mut Session) {
        let own = self.practice.as_mut().map(|practice| &mut practice.standings);
        own.unwrap_or(&mut session.standings).add_to_log(self.round.clone());
        match (self.unsaved_game(), self.resumed.take()) {
            (Some(saved), _) => session.save(saved),
            (None, Some(unchanged)) => session.remember(unchanged),
            (None, None) => {}
        }
    }

    fn place(&mut self, cell: Cell, session: &mut Session) {
        if !self.setup.is_person(self.round.game.position().turn()) {
            return session.refuse("wait for the reply");
        }
        match self.round.play_by_hand(cell) {
            Err(illegal) => session.refuse(self.setup.rules.labels().refusal(illegal)),
            Ok(()) => {
                self.cursor = Cursor(cell);
                // A move by hand ends the run that was paused.
                self.moved(None, Run::ONE, session);
            }
        }
    }

    /// The move that a computer has chosen, for itself or in autoplay for a person.
    pub(super) fn play_choice(&mut self, reply: &Reply, session: &mut Session) {
        self.round.autoplayed |= self.setup.is_person(self.round.game.position().turn());
        self.round.assisted |= self.round.autoplayed;
        self.round.advance(reply);
        let run = self.state.run();
        let autoplay = matches!(self.state, State::Autoplay { .. });
        // "Wait for the reply" no longer holds.
        session.notice.take_if(|_| !autoplay);
        self.moved(autoplay.then_some(run), run, session);
    }

    /// Scores and saves the game if that move ended it, and moves on to the state that follows.
    fn moved(&mut self, autoplay: Option<Run>, paused: Run, session: &mut Session) {
        self.round.assisted |= session.tips;
        let is_over = self.round.game.outcome().is_some();
        if is_over && !self.round.practice {
            session.standings.record(&self.round);
            // The line that it was resumed from must not be offered again, even if autoplay has
            // replaced every move that a person made.
            if self.resumed.take().is_some() || self.round.has_move_by_hand() {
                session.save(SavedGame::of(&self.round, &self.setup));
            }
        }
        match autoplay {
            Some(mut run) => {
                run.count(is_over.into());
                self.autoplay(run, session);
            }
            None => {
                if is_over {
                    session.debounce = Debounce::Result(session.now);
                }
                self.by_hand(paused, session);
            }
        }
    }

    /// Tips that were left on from the last game, and are put off before any move, were no help.
    fn toggle_tips(&mut self, session: &mut Session) {
        session.tips = !session.tips;
        let game = &self.round.game;
        self.round.assisted |=
            game.outcome().is_none() && (session.tips || !game.moves().is_empty());
    }

    /// Back to the last move that a person's side made, or by one move between computers.
    fn undo(&mut self, session: &mut Session) {
        let (setup, game) = (&self.setup, &self.round.game);
        let mut plies = (setup.opening.len()..game.moves().len()).rev();
        match plies.find(|&ply| setup.people() == 0 || setup.is_person(game.mover(ply))) {
            Some(ply) => self.go_back_to(ply, session),
            None => session.warn("Nothing to undo."),
        }
        self.by_hand(self.state.run(), session);
    }

    /// A scored game stays in the log as it was, and the board goes on with a copy.
    fn go_back_to(&mut self, ply: usize, session: &mut Session) {
        if self.round.game.outcome().is_some() && !self.round.practice {
            self.put_away(session);
            self.round.practice = true;
        }
        self.round.game.undo_to(ply);
        self.round.assisted = true;
        self.round.review = None;
    }

    /// On to a person's next turn, or by one move between computers.
    fn redo(&mut self, session: &mut Session) {
        let game = &mut self.round.game;
        if !game.can_redo() {
            return session.warn("Nothing to redo.");
        }
        game.redo();
        if self.setup.is_opponent(game.position().turn()) {
            game.redo();
        }
        self.moved(None, self.state.run(), session);
    }
}

fn fresh_round(practice: &Option<Box<Practice>>, session: &Session) -> Round {
    practice
        .as_ref()
        .map_or_else(|| session.standings.next_round(), |practice| practice.start.clone())
}
