//! What is in front of the person: which screen, and which position of which game.

use super::{App, Overlay, Round, State};
use crate::game::{BySide, Cell, Position};
use crate::players::Player;
use crate::series::Setup;

/// The state, or whatever lies over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Welcome,
    Turn,
    Autoplay,
    Prompt,
    Help,
    Scores,
    FinalScores,
    Replay,
}

/// The game on the board: the one being played, or a past one.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub round: &'a Round,
    pub players: BySide<Player>,
    /// How many of its moves are on the board.
    pub ply: usize,
    pub position: Position,
}

impl Shown<'_> {
    pub fn last_move(&self) -> Option<Cell> {
        self.round.game.moves()[..self.ply].last().copied()
    }
}

impl App {
    pub fn screen(&self) -> Screen {
        match (self.overlays.last(), self.state) {
            (Some(Overlay::Help { .. }), _) => Screen::Help,
            (Some(Overlay::Scores(scores)), _) if scores.last => Screen::FinalScores,
            (Some(Overlay::Scores(_)), _) => Screen::Scores,
            (Some(Overlay::Replay(_)), _) => Screen::Replay,
            (None, State::Welcome(_)) => Screen::Welcome,
            (None, State::Turn(_)) => Screen::Turn,
            (None, State::Autoplay(_)) => Screen::Autoplay,
            (None, State::Prompt(_)) => Screen::Prompt,
        }
    }

    /// Nothing, on a screen without a board.
    pub fn shown(&self) -> Option<Shown<'_>> {
        let (round, setup) = (&self.series.round, &self.series.setup);
        let players = |autoplay| if autoplay { setup.computers() } else { setup.players };
        let (round, players, ply) = match (self.overlays.last(), self.state) {
            (Some(Overlay::Replay(replay)), _) => (&replay.round, replay.players, replay.ply),
            (Some(_), _) | (None, State::Welcome(_)) => return None,
            (None, State::Prompt(prompt)) => (round, players(prompt.autoplay), prompt.ply),
            (None, State::Turn(_)) => (round, players(false), round.game.moves().len()),
            (None, State::Autoplay(_)) => (round, players(true), round.game.moves().len()),
        };
        Some(Shown { round, players, ply, position: round.game.position_at(ply) })
    }

    /// The cursor, while a person is at the board.
    pub fn shown_cursor(&self) -> Option<Cell> {
        (self.screen() == Screen::Turn && !self.is_paused()).then_some(self.cursor)
    }

    /// The players and rules that the screen is about: on the welcome screen, the menu's.
    pub const fn chosen_setup(&self) -> &Setup {
        match &self.state {
            State::Welcome(menu) => &menu.setup,
            _ => &self.series.setup,
        }
    }
}
