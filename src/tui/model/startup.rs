//! What a session starts from: the command line's choices, and the end of the history.

use super::pace::Speed;
use super::settings::SeatOption;
use crate::history::{History, HistoryEntry, SavedGame, StoredMatch};
use crate::net::RemoteMatch;
use crate::play::Setup;

pub struct Startup {
    pub setup: Setup,
    pub speed: Speed,
    /// The end of the history, oldest first.
    pub latest: Vec<SavedGame>,
    /// The matches with another machine that can be resumed, newest first.
    pub remote_matches: Vec<RemoteMatch>,
    /// Whether the newest of those matches was played after the last game at this keyboard.
    pub played_remote_match_last: bool,
    pub keeps_history: bool,
    pub seat_option: SeatOption,
}

impl Startup {
    /// Reads only the end of the history, so that the first frame does not wait for a long one.
    pub fn new(setup: Setup, history: Option<&History>, seat_option: SeatOption) -> Self {
        let latest = history.map(History::latest_entries).unwrap_or_default();
        let stored_matches = history.map(RemoteMatch::stored_in).unwrap_or_default();
        Self {
            setup,
            speed: Speed::Normal,
            played_remote_match_last: is_remote_match_latest(&stored_matches, &latest),
            latest: latest.into_iter().map(|entry| entry.saved).collect(),
            remote_matches: stored_matches.into_iter().map(|stored| stored.remote_match).collect(),
            keeps_history: history.is_some(),
            seat_option,
        }
    }
}

fn is_remote_match_latest(
    stored_matches: &[StoredMatch<RemoteMatch>],
    latest: &[HistoryEntry],
) -> bool {
    let Some(newest_match) = stored_matches.first() else { return false };
    let last_local_game = latest.iter().rfind(|entry| !entry.saved.is_remote());
    last_local_game.is_none_or(|entry| entry.time <= newest_match.time)
}
