//! What the screen calls the two sides. Every screen asks here, so they agree.

use crate::coach::Perspective;
use crate::game::{BySide, Mark, Rules};
use crate::history::SavedGame;
use crate::play::Setup;
use crate::players::{Name, Player};

#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub rules: Rules,
    pub players: &'a BySide<Player>,
    pub names: &'a BySide<Name>,
}

impl<'a> Sides<'a> {
    pub const fn of(setup: &'a Setup) -> Self {
        Self { rules: setup.rules, players: &setup.players, names: &setup.names }
    }

    pub const fn of_saved(saved: &'a SavedGame) -> Self {
        Self { rules: saved.game.rules(), players: &saved.players, names: &saved.names }
    }

    /// For a score or a list: a name, `you`, `friend` or a level. Two people with no names have none.
    pub fn title(self, mark: Mark) -> Option<String> {
        match (&self.players[mark], self.names[mark].get()) {
            (Player::Human | Player::Remote, Some(name)) => Some(name.into()),
            (Player::Human, None) => (self.players.own_side() == Some(mark)).then(|| "you".into()),
            (Player::Remote, None) => Some("friend".into()),
            (computer, _) => Some(computer.to_string()),
        }
    }

    /// `you vs medium`, or `X vs O`.
    pub fn versus(self) -> String {
        Mark::BOTH.map(|mark| self.title(mark).unwrap_or(mark.to_string())).join(" vs ")
    }

    pub fn voice(self) -> Perspective {
        let names = BySide::from_fn(|mark| self.names[mark].to_string());
        Perspective { labels: self.rules.screen_labels(), you: self.players.own_side(), names }
    }
}
