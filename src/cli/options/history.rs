//! The options that name the history, or do without one.

use std::ffi::OsString;

use anyhow::Context;

use crate::history::History;

#[derive(clap::Args)]
pub struct HistoryArg {
    /// The file of saved games
    #[arg(long, value_name = "FILE", env = "TICTACTOE_HISTORY", hide_env_values = true)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    history: Option<OsString>,
}

impl HistoryArg {
    pub fn required(&self) -> anyhow::Result<History> {
        self.history().context("there is no data folder: name a file with --history")
    }

    /// An empty name, as from a cleared variable, means the default.
    pub fn history(&self) -> Option<History> {
        let named = self.history.as_ref().filter(|name| !name.is_empty());
        named.map(|name| History::at(name.into())).or_else(History::in_data_folder)
    }
}

#[derive(clap::Args)]
pub struct OptionalHistory {
    #[command(flatten)]
    history: HistoryArg,
    /// Neither read nor write the history
    #[arg(long)]
    no_history: bool,
}

impl OptionalHistory {
    pub fn history(&self) -> Option<History> {
        if self.no_history { None } else { self.history.history() }
    }
}
