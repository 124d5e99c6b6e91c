//! Keeping what the app would lose in a crash, and telling it of a failure.

use std::io;

use crate::history::{History, HistoryWriter};
use crate::net::RemoteMatch;
use crate::tui::app::App;
use crate::tui::model::Session;

pub struct Storage {
    keeper: Option<HistoryWriter>,
    /// As it was last written.
    sitting: Option<RemoteMatch>,
}

impl Storage {
    pub fn new(history: Option<History>) -> Self {
        Self { keeper: history.map(HistoryWriter::new), sitting: None }
    }

    pub fn write(
        &mut self,
        session: &mut Session,
        failure: &str,
        write: impl FnOnce(&mut HistoryWriter) -> io::Result<()>,
    ) {
        let Some(keeper) = &mut self.keeper else { return };
        if let Err(error) = write(keeper) {
            session.warn(format!("{failure}: {error}"));
        }
        session.saves.is_behind = !keeper.is_up_to_date();
    }

    /// Before a game is saved or the other side is told, so that a restart never goes back on either.
    pub fn hold_sitting(&mut self, app: &mut App) {
        let sitting = app.sitting();
        if sitting != self.sitting {
            let named = sitting.as_ref().map(|sitting| (sitting.file_name(), sitting));
            self.write(&mut app.session, "A restart would lose this sitting", |keeper| {
                keeper.hold_sitting(named)
            });
            self.sitting = sitting;
        }
    }

    /// After the saves, so that a draft goes only once its game is in the history.
    pub fn hold_game(&mut self, app: &mut App) {
        let game = app.unsaved_game();
        self.write(&mut app.session, "The game would not survive a crash", |keeper| {
            keeper.hold(game)
        });
    }

    /// Why the history lacks a game, if it still does.
    pub fn finish(&mut self) -> Option<io::Error> {
        self.keeper.as_mut().and_then(|keeper| keeper.hold(None).and(keeper.finish()).err())
    }
}
