//! Saving games, and what the app knows of the history without reading it.

use super::effect::StorageEffect;
use super::session::Session;
use crate::history::SavedGame;
use crate::net::RemoteMatch;
use crate::players::Name;

#[derive(Default)]
pub struct Saves {
    pub keeps_history: bool,
    /// The latest games that wait to be resumed, oldest first.
    pub unfinished: Vec<SavedGame>,
    /// The matches with another machine that can be resumed, newest first.
    pub remote_matches: Vec<RemoteMatch>,
    /// Whether the newest of those matches was played after the last game at this keyboard.
    pub played_remote_match_last: bool,
    /// How many games have been saved since the program started. A list of past games is out of date
    /// once this changes.
    pub games_saved: u64,
    /// Whether the history lacks a game that it should have, because a write has failed.
    pub is_behind: bool,
    /// Whether lessons, puzzles or games of one person with no name may have been saved.
    pub(super) has_unnamed_progress: bool,
    /// The ids of the finished games between two machines. Such a game stays on the board while messages
    /// come and go, and is met again after a restart, but it must be saved only once.
    finished_remote_ids: Vec<u64>,
    /// The remote match in play, as it was last written to its file.
    pub(super) written_remote_match: Option<RemoteMatch>,
    /// The game in play, as it was last written to its draft.
    draft: Option<SavedGame>,
}

impl Saves {
    /// `latest` is the end of the history, oldest first.
    pub fn new(
        keeps_history: bool,
        latest: Vec<SavedGame>,
        remote_matches: Vec<RemoteMatch>,
        played_remote_match_last: bool,
    ) -> Self {
        let mut saves = Self { keeps_history, remote_matches, ..Self::default() };
        for saved in latest {
            saves.remember(saved);
        }
        saves.played_remote_match_last = played_remote_match_last;
        saves
    }

    /// Puts a remote match that has just been left on offer.
    pub fn offer_remote_match(&mut self, remote_match: RemoteMatch) {
        self.remote_matches.insert(0, remote_match);
        self.played_remote_match_last = true;
    }

    /// Takes a remote match off the list of those on offer, because it is being played.
    pub fn withdraw_remote_match(&mut self, remote_match: &RemoteMatch) {
        self.remote_matches.retain(|listed| listed.file_name() != remote_match.file_name());
        self.played_remote_match_last = false;
    }

    /// Notes a line of the history, which may finish or replace an unfinished game.
    pub fn remember(&mut self, saved: SavedGame) {
        let is_finished = saved.game.outcome().is_some();
        if saved.is_remote() {
            if is_finished && let Some(id) = saved.id {
                self.finished_remote_ids.push(id);
            }
        } else {
            self.played_remote_match_last = false;
        }

        self.unfinished.retain(|earlier| !saved.continues(earlier));
        if !is_finished {
            self.unfinished.push(saved);
        }
    }

    /// Takes a game out of the unfinished ones, to resume it, and returns its latest state. A list of
    /// past games may have been read before the game was last left, so `listed` can be out of date.
    pub fn take_latest(&mut self, listed: SavedGame) -> SavedGame {
        match self.unfinished.iter().rposition(|saved| saved.continues(&listed)) {
            Some(index) => self.unfinished.remove(index),
            None => listed,
        }
    }

    /// Says whether the game in play, which will be saved when it is left, is of one person with no name.
    pub(super) fn is_drafting_unnamed_game(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| self.keeps_as_unnamed(draft))
    }

    fn keeps_as_unnamed(&self, saved: &SavedGame) -> bool {
        self.keeps_history && saved.only_person().is_some_and(Name::is_empty)
    }

    fn is_already_finished(&self, saved: &SavedGame) -> bool {
        saved.id.is_some_and(|id| self.finished_remote_ids.contains(&id))
    }
}

impl Session {
    /// Adds a game that has ended, or is being left, to the history.
    pub fn save_game(&mut self, saved: SavedGame) {
        if self.saves.is_already_finished(&saved) {
            return;
        }
        self.saves.games_saved += 1;
        if self.saves.keeps_as_unnamed(&saved) {
            self.saves.has_unnamed_progress = true;
        }
        self.request(StorageEffect::SaveGame(Box::new(saved.clone())));
        self.saves.remember(saved);
    }

    /// Says which game a crash would lose now, if any. Call it after [`Self::save_game`], so that a
    /// draft is removed only once its game is in the history.
    pub fn set_draft(&mut self, game: Option<SavedGame>) {
        if game == self.saves.draft {
            return;
        }
        match &game {
            Some(game) => self.request(StorageEffect::WriteDraft(Box::new(game.clone()))),
            None => self.request(StorageEffect::RemoveDraft),
        }
        self.saves.draft = game;
    }
}
