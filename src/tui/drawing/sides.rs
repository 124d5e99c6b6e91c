//! What the screens call the two sides. Every screen asks here, so that they all agree.

use crate::coach::Perspective;
use crate::game::{BySide, Mark, Rules};
use crate::history::SavedGame;
use crate::play::Setup;
use crate::players::{Name, Player};

/// Who plays X and O in a game, and what their names are.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub rules: Rules,
    pub players: &'a BySide<Player>,
    pub names: &'a BySide<Name>,
}

impl<'a> Sides<'a> {
    pub const fn of_setup(setup: &'a Setup) -> Self {
        Self { rules: setup.rules, players: &setup.players, names: &setup.names }
    }

    pub const fn of_saved_game(saved: &'a SavedGame) -> Self {
        Self { rules: saved.game.rules(), players: &saved.players, names: &saved.names }
    }

    /// Returns what a score or a list calls a side: a name, `you`, `friend`, or a computer's level.
    /// Returns `None` for a person with no name who shares the keyboard with another person.
    pub fn title(self, mark: Mark) -> Option<String> {
        let name = self.names[mark].as_text();
        let is_you = self.players.own_side() == Some(mark);

        match (&self.players[mark], name) {
            (Player::Human | Player::Remote, Some(name)) => Some(name.to_owned()),
            (Player::Human, None) if is_you => Some("you".to_owned()),
            (Player::Human, None) => None,
            (Player::Remote, None) => Some("friend".to_owned()),
            (computer, _) => Some(computer.to_string()),
        }
    }

    /// Returns both sides' titles, as in `you vs medium`. A side with no title is called X or O.
    pub fn versus(self) -> String {
        let titles = Mark::BOTH.map(|mark| self.title(mark).unwrap_or(mark.to_string()));
        titles.join(" vs ")
    }

    /// Returns the perspective from which sentences about this game are written. It says which side
    /// is "you", and what the sides and the cells are called.
    pub fn perspective(self) -> Perspective {
        Perspective {
            labels: self.rules.screen_labels(),
            you: self.players.own_side(),
            names: BySide::from_fn(|mark| self.names[mark].to_string()),
        }
    }
}
