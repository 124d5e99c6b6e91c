//! The game that the welcome screen offers to resume: finding it, describing it and going on with it.

use crate::game::Game;
use crate::history::{HistorySummary, SavedGame};
use crate::net::RemoteMatch;
use crate::play::Series;
use crate::tui::drawing::first_that_fits;
use crate::tui::model::{MatchOffer, Session};
use crate::tui::screens::{Route, Start, Transition};

/// The note fits in this width, so that it is whole in the smallest window.
const MAX_NOTE_WIDTH: u16 = 38;

/// What the row "Resume the game" would go on with.
pub enum Resumable {
    /// This game waits under the welcome screen.
    Behind(Game),
    /// This game is in the history, unfinished.
    Saved(SavedGame),
    /// A match with another machine was left, and can go on.
    RemoteMatch {
        remote_match: Box<RemoteMatch>,
        /// The match's series, which the note describes.
        series: Box<Series>,
    },
    /// The end of the history has no unfinished game, and the worker is reading the rest.
    Searching,
    Nothing,
}

impl Resumable {
    /// Finds the game to offer among those that the session knows without reading the whole history.
    pub fn find(game_behind: Option<Game>, session: &Session) -> Self {
        if let Some(game) = game_behind {
            return Self::Behind(game);
        }
        if let Some(remote_match) = remote_match_to_offer(session)
            && let Some(series) = remote_match.series()
        {
            let remote_match = Box::new(remote_match.clone());
            return Self::RemoteMatch { remote_match, series: Box::new(series) };
        }
        if let Some(saved) = session.saves.unfinished.last() {
            return Self::Saved(saved.clone());
        }
        if session.saves.keeps_history { Self::Searching } else { Self::Nothing }
    }

    /// Finds the game to offer in the whole history.
    pub fn newest_unfinished_in(summary: HistorySummary) -> Self {
        for entry in summary.games {
            if entry.saved.game.outcome().is_none() {
                return Self::Saved(entry.saved);
            }
        }
        Self::Nothing
    }

    pub const fn has_game(&self) -> bool {
        !matches!(self, Self::Searching | Self::Nothing)
    }

    /// Says whether the menu should open with its focus on this game. A remote match loses the focus
    /// once a game has been played at this keyboard after it.
    pub fn deserves_focus(&self, session: &Session) -> bool {
        match self {
            Self::Behind(_) | Self::Saved(_) => true,
            Self::RemoteMatch { .. } => session.saves.match_offer == MatchOffer::PlayedLast,
            Self::Searching | Self::Nothing => false,
        }
    }

    /// Returns the transition that goes on with the game.
    pub fn resume(&self) -> Transition {
        let start = match self {
            Self::Behind(_) => return Transition::Close,
            Self::Saved(saved) => Start::Resume(Box::new(saved.clone())),
            Self::RemoteMatch { remote_match, .. } => {
                Start::ResumeRemoteMatch(remote_match.clone())
            }
            Self::Searching | Self::Nothing => return Transition::Stay,
        };
        Transition::Replace(Route::Game(start))
    }

    /// Returns the row's note, such as `With Zoë: 3x3, at move 2`.
    pub fn note(&self) -> String {
        match self {
            Self::Behind(game) => describe_game("", game),
            // The game was begun with another machine, but it goes on without one.
            Self::Saved(saved) if saved.is_remote() => {
                describe_game("At one keyboard: ", &saved.game)
            }
            Self::Saved(saved) => describe_game("", &saved.game),
            Self::RemoteMatch { series, .. } => {
                let friend = friend_name(series).unwrap_or("your friend");
                describe_game(&format!("With {friend}: "), &series.round.game)
            }
            Self::Searching | Self::Nothing => String::new(),
        }
    }
}

/// Returns the newest remote match, unless it is not on offer or a game that was left at this keyboard
/// since then comes before it.
fn remote_match_to_offer(session: &Session) -> Option<&RemoteMatch> {
    let saves = &session.saves;
    let has_local_game = saves.unfinished.last().is_some_and(|saved| !saved.is_remote());
    match saves.match_offer {
        MatchOffer::NotOffered => None,
        MatchOffer::PlayedEarlier if has_local_game => None,
        MatchOffer::PlayedEarlier | MatchOffer::PlayedLast => saves.remote_matches.first(),
    }
}

fn friend_name(series: &Series) -> Option<&str> {
    let side = series.setup.remote_side()?;
    series.setup.names[side].as_text()
}

/// Returns the prefix, followed by as much about the game as fits in the note.
fn describe_game(prefix: &str, game: &Game) -> String {
    let rules = game.rules();
    let moment = match game.outcome() {
        Some(_) => "between games".into(),
        None => format!("at move {}", game.moves().len() + 1),
    };
    let longest_first = [
        format!("{prefix}{rules}, {moment}"),
        format!("{prefix}{rules}"),
        format!("{prefix}{}", rules.short_name()),
    ];
    first_that_fits(longest_first, MAX_NOTE_WIDTH)
}
