//! The prompt state: a finished game to look through, and "Play another game?".

use super::overlay::{Overlay, Scores};
use super::{Action, App, Direction, Run, State};
use crate::game::{Game, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub outcome: Outcome,
    /// How many of the moves the board shows.
    pub ply: usize,
    /// Whether autoplay was on, as it will be again in the next game.
    pub autoplay: bool,
}

impl App {
    pub(super) fn on_prompt(&mut self, prompt: Prompt, action: Action) {
        let setup = self.series.setup;
        match action {
            Action::Yes | Action::Confirm => {
                self.habit.answered(self.now);
                self.start_game(setup, prompt.autoplay);
            }
            Action::No => {
                self.habit.answered(self.now);
                self.overlays.push(Overlay::Scores(Scores { last: true, ..Scores::default() }))
            }
            Action::Autoplay => self.start_game(setup, true),
            Action::Continuous => {
                self.run = Run::Endless;
                self.start_game(setup, true);
            }
            Action::Move(direction) => {
                let ply = step_through(&self.series.round.game, prompt.ply, direction);
                self.state = State::Prompt(Prompt { ply, ..prompt });
                self.scroll = None;
            }
            _ => self.on_any_game(action),
        }
    }
}

pub fn step_through(game: &Game, ply: usize, direction: Direction) -> usize {
    ply.saturating_add_signed(direction.offset().0).min(game.moves().len())
}
