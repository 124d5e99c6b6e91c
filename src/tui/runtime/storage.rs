//! Carries out the app's storage effects, and tells the person if a write fails. The event loop and the
//! test rig both save through this code.

use std::io;

use crate::history::{History, HistoryWriter};
use crate::net::RemoteMatch;
use crate::tui::model::{Session, StorageEffect};

pub struct Storage {
    /// There is no writer if the program keeps no history.
    writer: Option<HistoryWriter>,
}

impl Storage {
    pub fn new(history: Option<History>) -> Self {
        Self { writer: history.map(HistoryWriter::new) }
    }

    pub fn carry_out(&mut self, effect: StorageEffect, session: &mut Session) {
        let Some(writer) = &mut self.writer else { return };
        let consequence = consequence_of_failure(&effect);
        if let Err(error) = write(writer, effect) {
            session.warn(format!("{consequence}: {error}"));
        }
        session.saves.is_behind = !writer.is_up_to_date();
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

fn write(writer: &mut HistoryWriter, effect: StorageEffect) -> io::Result<()> {
    match effect {
        StorageEffect::SaveGame(saved) => writer.save(*saved),
        StorageEffect::SaveProgress(progress) => writer.save_progress(*progress),
        StorageEffect::WriteDraft(game) => writer.set_game_in_progress(Some(*game)),
        StorageEffect::RemoveDraft => writer.set_game_in_progress(None),
        StorageEffect::WriteRemoteMatch(remote_match) => {
            writer.hold_remote_match(Some((remote_match.file_name(), &remote_match)))
        }
        StorageEffect::ReleaseRemoteMatch => {
            writer.hold_remote_match(None::<(String, &RemoteMatch)>)
        }
    }
}

const fn consequence_of_failure(effect: &StorageEffect) -> &'static str {
    match effect {
        StorageEffect::SaveGame(_) => "The game was not saved",
        StorageEffect::SaveProgress(_) => "Your progress was not saved",
        StorageEffect::WriteDraft(_) | StorageEffect::RemoveDraft => {
            "The game would not survive a crash"
        }
        StorageEffect::WriteRemoteMatch(_) | StorageEffect::ReleaseRemoteMatch => {
            "A restart would lose this sitting"
        }
    }
}
