//! What the app knows of the history without reading it.

use crate::history::SavedGame;

#[derive(Default)]
pub struct Saves {
    pub keeps_history: bool,
    /// The latest games that wait to be resumed, oldest first.
    pub unfinished: Vec<SavedGame>,
    /// How many games have been saved. A list of past games is out of date once it changes.
    pub count: u64,
    /// Whether the history lacks a game that it should have.
    pub is_behind: bool,
}

impl Saves {
    /// Notes a line of the history, which may finish or replace an unfinished game.
    pub fn remember(&mut self, saved: SavedGame) {
        self.unfinished.retain(|earlier| !saved.continues(earlier));
        self.unfinished.extend(saved.game.outcome().is_none().then_some(saved));
    }

    /// The latest line of a game from a list, which may be older than the game that has just been left.
    pub fn take_latest(&mut self, listed: SavedGame) -> SavedGame {
        let later = self.unfinished.iter().rposition(|saved| saved.continues(&listed));
        later.map_or(listed, |index| self.unfinished.remove(index))
    }
}
