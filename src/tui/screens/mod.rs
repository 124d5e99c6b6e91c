//! The screens, and the function that opens each. `board_pane`, `exercise` and `friend_status` are not
//! screens, but parts that several screens show.

pub mod board_pane;
mod exercise;
pub mod friend_status;
mod game;
mod help;
mod learn;
mod lobby;
mod puzzles;
mod review;
mod scores;
mod screen;
mod welcome;

#[cfg(test)]
pub use game::{GameScreen, GameState};
#[cfg(test)]
pub use scores::ScoresScreen;
pub use screen::{Route, Screen, Start, Transition};

use super::model::Session;

pub fn open(route: Route, session: &mut Session) -> Box<dyn Screen> {
    match route {
        Route::Welcome(behind) => Box::new(welcome::WelcomeScreen::new(behind, session)),
        Route::ResumeRemoteMatch(listed) => {
            session.resume_remote_match(listed);
            Box::new(welcome::WelcomeScreen::new(None, session))
        }
        Route::Game(start) => Box::new(game::GameScreen::new(start, session)),
        Route::Review(transcript) => Box::new(review::ReviewScreen::new(*transcript)),
        Route::Puzzles => Box::new(puzzles::PuzzleScreen::new(&session.settings.setup)),
        Route::Learn(lesson) => Box::new(learn::LearnScreen::new(lesson, session)),
        Route::Lobby(role) => Box::new(lobby::LobbyScreen::new(role, session)),
        Route::Scores => Box::new(scores::ScoresScreen::new()),
        Route::ScoresOverGame => Box::new(scores::ScoresScreen::over_game()),
        Route::FinalScores => Box::new(scores::ScoresScreen::final_scores()),
        Route::Help { context, rules } => Box::new(help::HelpScreen::new(context, rules)),
    }
}
