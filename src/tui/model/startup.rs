//! What a session starts from: the command line's choices, and the end of the history.

use super::pace::Speed;
use super::settings::SeatOption;
use crate::history::{History, HistoryEntry, People, SavedGame, StoredMatch};
use crate::net::RemoteMatch;
use crate::play::Setup;
use crate::players::Name;

pub struct Startup {
    /// The settings for the first game. X's name is the person at the keyboard.
    pub setup: Setup,
    pub speed: Speed,
    /// The end of the history, oldest first.
    pub latest: Vec<SavedGame>,
    /// The matches with another machine that can be resumed, newest first.
    pub remote_matches: Vec<RemoteMatch>,
    /// Whether the newest of those matches was played after the last game at this keyboard.
    pub played_remote_match_last: bool,
    pub people: People,
    /// Whether the files may hold progress from before anybody typed a name.
    pub may_have_unnamed_progress: bool,
    pub keeps_history: bool,
    pub seat_option: SeatOption,
}

impl Startup {
    /// Reads only the end of the history, so that the first frame does not wait for a long one. If the
    /// setup has no names, it gets those that were used last.
    pub fn new(mut setup: Setup, history: Option<&History>, seat_option: SeatOption) -> Self {
        let latest = history.map(History::latest_entries).unwrap_or_default();
        let stored_matches = history.map(RemoteMatch::stored_in).unwrap_or_default();
        let played_remote_match_last = is_remote_match_latest(&stored_matches, &latest);
        let latest: Vec<SavedGame> = latest.into_iter().map(|entry| entry.saved).collect();

        let mut people = history.map(History::people).unwrap_or_default();
        people.add_players_of(&latest);
        if setup.names.iter().all(Name::is_empty) {
            setup.names = people.names_to_start_with(&latest);
        }
        let may_have_unnamed_progress =
            history.is_some_and(|history| history.may_have_unnamed_progress(&latest));

        Self {
            setup,
            speed: Speed::Normal,
            played_remote_match_last,
            latest,
            people,
            may_have_unnamed_progress,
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
