//! What the app knows of the history without reading it.

use crate::history::SavedGame;
use crate::net::RemoteMatch;

#[derive(Default)]
pub struct Saves {
    pub keeps_history: bool,
    /// The latest games that wait to be resumed, oldest first.
    pub unfinished: Vec<SavedGame>,
    /// The sittings between two machines that can be taken up again, newest first.
    pub sittings: Vec<RemoteMatch>,
    /// Whether the welcome screen offers the first of them.
    pub sitting_offer: SittingOffer,
    /// The finished games between two machines. A side that restarts meets its last one again.
    finished_with_friend: Vec<u64>,
    /// How many games have been saved. A list of past games is out of date once it changes.
    pub count: u64,
    /// Whether the history lacks a game that it should have.
    pub is_behind: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SittingOffer {
    #[default]
    None,
    /// It is the last that was played.
    First,
    /// A game at this keyboard has been played since.
    Second,
}

impl Saves {
    pub fn new(
        keeps_history: bool,
        latest: Vec<SavedGame>,
        sittings: Vec<RemoteMatch>,
        sitting_offer: SittingOffer,
    ) -> Self {
        let mut saves = Self { keeps_history, sittings, ..Self::default() };
        latest.into_iter().for_each(|saved| saves.remember(saved));
        Self { sitting_offer, ..saves }
    }

    pub fn has_finished(&self, saved: &SavedGame) -> bool {
        saved.id.is_some_and(|id| self.finished_with_friend.contains(&id))
    }

    /// For a sitting that has just been left.
    pub fn remember_sitting(&mut self, sitting: RemoteMatch) {
        self.sitting_offer =
            if sitting.goes_on() { SittingOffer::First } else { SittingOffer::None };
        self.sittings.insert(0, sitting);
    }

    /// Notes a line of the history, which may finish or replace an unfinished game.
    pub fn remember(&mut self, saved: SavedGame) {
        if saved.is_between_machines() {
            self.finished_with_friend.extend(saved.game.outcome().and(saved.id));
        } else if self.sitting_offer == SittingOffer::First {
            self.sitting_offer = SittingOffer::Second;
        }
        self.unfinished.retain(|earlier| !saved.continues(earlier));
        self.unfinished.extend(saved.game.outcome().is_none().then_some(saved));
    }

    /// The latest line of a game from a list, which may be older than the game that has just been left.
    pub fn take_latest(&mut self, listed: SavedGame) -> SavedGame {
        let later = self.unfinished.iter().rposition(|saved| saved.continues(&listed));
        later.map_or(listed, |index| self.unfinished.remove(index))
    }
}
