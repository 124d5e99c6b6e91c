//! What the welcome screen offers to resume: one game at this keyboard, and every match with another
//! machine that can go on.

use super::ways_to_start::WayToStart;
use super::{MAX_NOTE_WIDTH, RowText};
use crate::game::Game;
use crate::history::{HistorySummary, SavedGame};
use crate::net::RemoteMatch;
use crate::play::Series;
use crate::players::Name;
use crate::tui::drawing::first_that_fits;
use crate::tui::model::Session;
use crate::tui::screens::{Route, Start, Transition};

/// Everything that has a row to resume it.
pub struct Resumables {
    pub game: ResumableGame,
    /// The matches with another machine, newest first.
    matches: Vec<ResumableMatch>,
    /// Whether the rows of the matches stand above the row of the game.
    matches_come_first: bool,
}

/// What the row "Resume the game" would go on with.
pub enum ResumableGame {
    /// This game waits under the welcome screen.
    Behind(Game),
    /// This game is in the history, unfinished.
    Saved(SavedGame),
    /// The end of the history has no unfinished game, and the worker is reading the rest.
    Searching,
    Nothing,
}

struct ResumableMatch {
    remote_match: RemoteMatch,
    /// The match's series, which its row describes.
    series: Series,
}

impl Resumables {
    /// Finds what there is to offer, as far as the session knows without reading the whole history.
    pub fn find(game_behind: Option<Game>, session: &Session) -> Self {
        let game = ResumableGame::find(game_behind, session);
        let matches_come_first = match game {
            ResumableGame::Behind(_) => false,
            ResumableGame::Saved(_) => session.saves.played_remote_match_last,
            ResumableGame::Searching | ResumableGame::Nothing => true,
        };
        Self { game, matches: matches_on_offer(session), matches_come_first }
    }

    pub const fn has_game_behind(&self) -> bool {
        matches!(self.game, ResumableGame::Behind(_))
    }

    /// Returns the rows, with the one for whatever was played last at the top.
    pub fn ways(&self) -> Vec<WayToStart> {
        let mut ways: Vec<WayToStart> =
            (0..self.matches.len()).map(WayToStart::ResumeMatch).collect();
        if self.game.get().is_some() {
            let place = if self.matches_come_first { ways.len() } else { 0 };
            ways.insert(place, WayToStart::ResumeGame);
        }
        ways
    }

    /// Returns the row that the menu should open on, if it should open on one of these. A match loses that
    /// place once a game has been played at this keyboard after it, so that Enter is still a quick game.
    pub fn first_focus(&self, session: &Session) -> Option<WayToStart> {
        let match_was_played_last =
            self.matches_come_first && session.saves.played_remote_match_last;
        if match_was_played_last && !self.matches.is_empty() {
            Some(WayToStart::ResumeMatch(0))
        } else if self.game.get().is_some() {
            Some(WayToStart::ResumeGame)
        } else {
            None
        }
    }

    pub fn resume_game(&self) -> Transition {
        match &self.game {
            ResumableGame::Behind(_) => Transition::Close,
            ResumableGame::Saved(saved) => {
                Transition::Replace(Route::Game(Start::Resume(Box::new(saved.clone()))))
            }
            ResumableGame::Searching | ResumableGame::Nothing => Transition::Stay,
        }
    }

    pub fn resume_match(&self, index: usize) -> Transition {
        let listed = self.matches[index].remote_match.clone();
        Transition::Replace(Route::ResumeRemoteMatch(Box::new(listed)))
    }

    pub(super) fn game_text(&self) -> RowText {
        let note = match self.game.get() {
            Some(game) => describe_game("", game, &moment_in(game)),
            None => String::new(),
        };
        RowText::way_to_start("Resume the game", note)
    }

    /// Returns the words of a match's row, such as `Resume with Zoë` and `With Zoë: 3x3, at move 2`.
    pub(super) fn match_text(&self, index: usize) -> RowText {
        let ResumableMatch { remote_match, series } = &self.matches[index];
        let game = &series.round.game;
        let moment = if remote_match.result_is_unconfirmed {
            "result not yet sent".to_string()
        } else {
            moment_in(game)
        };
        match friend_name(series) {
            Some(name) => RowText::way_to_start(
                &format!("Resume with {name}"),
                describe_game(&format!("With {name}: "), game, &moment),
            ),
            None => RowText::way_to_start(
                "Resume the match",
                describe_game("With your friend: ", game, &moment),
            ),
        }
    }
}

impl ResumableGame {
    fn find(game_behind: Option<Game>, session: &Session) -> Self {
        if let Some(game) = game_behind {
            return Self::Behind(game);
        }
        let mut unfinished = session.saves.unfinished.iter();
        if let Some(saved) = unfinished.rfind(|saved| is_offered(saved, session.person())) {
            return Self::Saved(saved.clone());
        }
        if session.saves.keeps_history { Self::Searching } else { Self::Nothing }
    }

    /// Finds the game to offer in the whole history.
    pub fn newest_unfinished_in(summary: HistorySummary, person: &Name) -> Self {
        let mut games = summary.games.into_iter().map(|entry| entry.saved);
        match games.find(|saved| is_offered(saved, person)) {
            Some(saved) => Self::Saved(saved),
            None => Self::Nothing,
        }
    }

    pub const fn get(&self) -> Option<&Game> {
        match self {
            Self::Behind(game) | Self::Saved(SavedGame { game, .. }) => Some(game),
            Self::Searching | Self::Nothing => None,
        }
    }
}

/// Says whether a saved game can have the row "Resume the game". A game with another machine goes on
/// with its match, and only from the list of past games at one keyboard. A game that somebody else
/// played alone waits for them.
fn is_offered(saved: &SavedGame, person: &Name) -> bool {
    let is_somebody_elses = saved.only_person().is_some_and(|name| !name.is_same_person(person));
    saved.game.outcome().is_none() && !saved.is_remote() && !is_somebody_elses
}

fn matches_on_offer(session: &Session) -> Vec<ResumableMatch> {
    let mut matches: Vec<ResumableMatch> = Vec::new();
    for remote_match in &session.saves.remote_matches {
        let Some(series) = remote_match.series() else { continue };
        // Two terminals of one user have stored both sides. If no name tells the sides apart, they share
        // a row, which takes whichever side is free.
        let has_row = matches.iter().any(|listed| {
            listed.remote_match.is_other_side_of(remote_match)
                && friend_name(&listed.series) == friend_name(&series)
        });
        if !has_row {
            matches.push(ResumableMatch { remote_match: remote_match.clone(), series });
        }
    }
    matches
}

fn friend_name(series: &Series) -> Option<&str> {
    let side = series.setup.remote_side()?;
    series.setup.names[side].as_text()
}

fn moment_in(game: &Game) -> String {
    match game.outcome() {
        Some(_) => "between games".into(),
        None => format!("at move {}", game.moves().len() + 1),
    }
}

/// Returns the prefix, followed by as much about the game and the moment as fits in the note.
fn describe_game(prefix: &str, game: &Game, moment: &str) -> String {
    let rules = game.rules();
    let longest_first = [
        format!("{prefix}{rules}, {moment}"),
        format!("{prefix}{rules}"),
        format!("{prefix}{}", rules.short_name()),
    ];
    first_that_fits(longest_first, MAX_NOTE_WIDTH)
}
