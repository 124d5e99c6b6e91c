//! Carries out the app's storage effects, and tells the person if a write fails. The event loop and the
//! test rig both save through this code.

use std::io;

use crate::history::{History, HistoryWriter};
use crate::net::RemoteMatch;
use crate::tui::app::App;
use crate::tui::model::StorageEffect;

pub struct Storage {
    /// There is no writer if the program keeps no history.
    writer: Option<HistoryWriter>,
    /// The file name of the remote match whose last write failed. The app's copy of that match is newer
    /// than the file.
    unwritten_match: Option<String>,
}

impl Storage {
    pub fn new(history: Option<History>) -> Self {
        Self { writer: history.map(HistoryWriter::new), unwritten_match: None }
    }

    pub fn carry_out(&mut self, effect: StorageEffect, app: &mut App) {
        if let StorageEffect::ClaimRemoteMatch(listed) = effect {
            app.on_claim(self.claim(*listed));
            return;
        }
        let Some(writer) = &mut self.writer else { return };
        let (result, consequence) = match effect {
            StorageEffect::SaveGame(saved) => (writer.save(*saved), "The game was not saved"),
            StorageEffect::SaveProgress { person, progress } => {
                (writer.save_progress(person, *progress), "Your progress was not saved")
            }
            StorageEffect::SavePeople(change) => {
                (writer.save_people(change), "The players' names were not saved")
            }
            StorageEffect::WriteDraft(game) => {
                (writer.set_game_in_progress(Some(*game)), "The moves so far were not saved")
            }
            StorageEffect::RemoveDraft => {
                (writer.set_game_in_progress(None), "The game's temporary file was not removed")
            }
            StorageEffect::WriteRemoteMatch(remote_match) => {
                let file_name = remote_match.file_name();
                let result = writer.write_remote_match(&file_name, &remote_match);
                self.unwritten_match = if result.is_err() { Some(file_name) } else { None };
                (result, "This match was not saved, so it may not resume after you quit")
            }
            StorageEffect::DeleteRemoteMatch => {
                (writer.delete_remote_match(), "The file of the finished match was not deleted")
            }
            StorageEffect::ReleaseRemoteMatch => return writer.release_remote_match(),
            StorageEffect::ListRemoteMatches => {
                let stored = RemoteMatch::stored_in(writer.history());
                return app.on_remote_matches(
                    stored.into_iter().map(|stored| stored.remote_match).collect(),
                );
            }
            StorageEffect::ClaimRemoteMatch(_) => unreachable!("a claim needs no writer"),
        };
        if let Err(error) = result {
            app.session.warn(format!("{consequence}: {error}"));
        }
        app.session.saves.is_behind = !writer.is_up_to_date();
    }

    /// Locks a match's file and returns the match as it is stored now. A match that is only in this
    /// program's memory needs no lock, and is returned as it is.
    fn claim(&mut self, listed: RemoteMatch) -> Option<RemoteMatch> {
        let file_name = listed.file_name();
        let was_written = self.unwritten_match.as_ref() != Some(&file_name);
        match &mut self.writer {
            Some(writer) if was_written && writer.stores_remote_matches() => {
                writer.claim_remote_match(&file_name).ok()
            }
            _ => Some(listed),
        }
    }

    /// Tries once more to save any game that could not be saved, and waits for the disk. An error says
    /// why the history still lacks a game.
    pub fn finish(&mut self) -> io::Result<()> {
        match &mut self.writer {
            Some(writer) => writer.finish(),
            None => Ok(()),
        }
    }
}
