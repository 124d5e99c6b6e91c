//! This module defines the options that name the file of saved games, or do without one.
//!
//! The *history* is the file of saved games. A *draft* is the file that keeps a game until it is in
//! the history.

use std::ffi::OsString;

use anyhow::Context;

use crate::history::History;

#[derive(clap::Args)]
pub struct HistoryArg {
    /// Use this file of saved games, which is called the history, in place of the usual one
    #[arg(long, value_name = "FILE", env = "TICTACTOE_HISTORY", hide_env_values = true)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    history: Option<OsString>,
}

impl HistoryArg {
    /// Returns the history that was named, or else the one in the user's data folder, if they have
    /// such a folder. An empty name, as from a cleared variable, counts as no name.
    pub fn locate(&self) -> Option<History> {
        match &self.history {
            Some(path) if !path.is_empty() => Some(History::at(path.into())),
            _ => History::in_data_folder(),
        }
    }

    /// Returns the history as [`Self::locate`] does, and fails if there is none.
    pub fn require(&self) -> anyhow::Result<History> {
        self.locate()
            .context("your folder for saved games could not be found. Name a file with --history")
    }
}

// These options belong to the commands that also work without a history.
#[derive(clap::Args)]
pub struct OptionalHistoryArgs {
    #[command(flatten)]
    history: HistoryArg,
    /// Do not read any saved games or progress, and do not save any
    #[arg(long)]
    no_history: bool,
}

impl OptionalHistoryArgs {
    /// Returns the history to use, or `None` if the command is to do without one.
    pub fn locate(&self) -> Option<History> {
        if self.no_history { None } else { self.history.locate() }
    }

    /// Returns the history to use, after adding to it any game that a crash left as a draft.
    pub fn locate_and_recover(&self) -> Option<History> {
        let history = self.locate()?;
        history.recover_drafts();
        Some(history)
    }
}
