//! The screens, and the switch that opens each.

mod exercise;
mod game;
mod help;
mod learn;
mod lobby;
mod puzzles;

pub mod board_pane;
mod review;
mod scores;
mod screen;
mod welcome;

use super::model::Session;

pub use screen::{Route, Screen, Start, Transition};

pub fn open(route: Route, session: &mut Session) -> Box<dyn Screen> {
    match route {
        Route::Welcome(behind) => Box::new(welcome::WelcomeScreen::new(behind, session)),
        Route::Game(start) => Box::new(game::GameScreen::new(start, session)),
        Route::Review(transcript) => Box::new(review::ReviewScreen::new(*transcript)),
        Route::Puzzles => Box::new(puzzles::PuzzleScreen::new(&session.settings.setup)),
        Route::Learn(lesson) => Box::new(learn::LearnScreen::new(lesson, session)),
        Route::Lobby(role) => Box::new(lobby::LobbyScreen::new(role, session)),
        Route::Scores => Box::new(scores::ScoresScreen::new(false)),
        Route::FinalScores => Box::new(scores::ScoresScreen::new(true)),
        Route::Help(from, rules) => Box::new(help::HelpScreen::new(from, rules)),
    }
}

#[cfg(test)]
pub use {
    game::{GameScreen, State},
    scores::ScoresScreen,
};
