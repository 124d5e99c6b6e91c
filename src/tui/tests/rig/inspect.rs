//! What a test can ask the rig: what the window shows, which screen is on top, and how the game stands.

use std::any::Any;

use ratatui::buffer::Buffer;

use super::Rig;
use crate::coach::Mistake;
use crate::game::Outcome;
use crate::play::{Round, Setup};
use crate::tui::AutoplayRun;
use crate::tui::input::Context;
use crate::tui::screens::{GameScreen, GameState, ScoresScreen, Screen};
use crate::tui::tests::cell_numbers;

/// A name for the screen on top. The game screen has a name for each of its states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum On {
    // These are the states of the game screen.
    Turn,
    Autoplay,
    Paused,
    Prompt,

    Welcome,
    Help,
    Scores,
    FinalScores,
    Review,
    /// A position to solve, in a puzzle or in a lesson.
    Puzzle,
    /// The list of lessons.
    Lessons,
    Lobby,

    /// A question of yes or no, which covers any screen.
    Question,
}

/// These methods look at the window.
impl Rig {
    /// Draws a frame. Every frame of every test is checked to offer only keys that work.
    pub fn draw(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(self.window);
        self.app.session.window = self.window;
        self.app.draw(&mut buffer, self.appearance);
        if self.app.fits_window() {
            self.check_that_the_footer_offers_only_keys_that_work();
        }
        buffer
    }

    fn check_that_the_footer_offers_only_keys_that_work(&self) {
        let screen = self.top_screen();
        let context = screen.context(&self.app.session);
        for (binding, word) in screen.hints(&self.app.session) {
            let label = binding.label;
            assert!(binding.works_in(context), "{label} {word} is offered in {context:?}");
        }
    }

    /// Draws a frame and returns its text, with no spaces at the ends of the lines.
    pub fn screen(&mut self) -> String {
        let buffer = self.draw();
        let mut text = String::new();
        for row in self.window.rows() {
            let line: String = row.positions().map(|position| buffer[position].symbol()).collect();
            text.push_str(line.trim_end());
            text.push('\n');
        }
        text
    }

    /// Asserts that the window shows this text, all on one line.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    /// Asserts that the window shows each word of a text, which may be wrapped over several lines.
    #[track_caller]
    pub fn shows_every_word_of(&mut self, text: &str) -> &mut Self {
        for word in text.split(' ') {
            self.shows(word);
        }
        self
    }

    /// Asserts that the window does not show this text.
    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} in\n{screen}");
        self
    }
}

/// These methods look at the stack of screens.
impl Rig {
    /// Returns the name of the screen on top.
    pub fn on(&self) -> On {
        let context = self.app.context();
        if context == Context::Question {
            return On::Question;
        }

        let screen: &dyn Any = self.top_screen();
        if let Some(game) = screen.downcast_ref::<GameScreen>() {
            return match game.state() {
                GameState::Turn { .. } => On::Turn,
                GameState::Autoplay { .. } => On::Autoplay,
                GameState::Paused { .. } => On::Paused,
                GameState::Prompt { .. } => On::Prompt,
            };
        }
        if let Some(scores) = screen.downcast_ref::<ScoresScreen>() {
            return if scores.is_final() { On::FinalScores } else { On::Scores };
        }
        match context {
            Context::Welcome => On::Welcome,
            Context::Typing | Context::Waiting => On::Lobby,
            Context::Lessons => On::Lessons,
            Context::Help => On::Help,
            Context::Review => On::Review,
            Context::Puzzle | Context::Solved => On::Puzzle,
            _ => panic!("the rig has no name for the screen in {context:?}"),
        }
    }

    /// Asserts that this screen is on top.
    #[track_caller]
    pub fn is_on(&mut self, screen: On) -> &mut Self {
        assert_eq!(self.on(), screen);
        self
    }

    fn top_screen(&self) -> &dyn Screen {
        self.app.screens().next().expect("a screen is always open")
    }

    /// Returns the open game screens, from the top down. There can be several, because practice lies
    /// over the game that it came from.
    fn game_screens(&self) -> Vec<&GameScreen> {
        let mut games = Vec::new();
        for screen in self.app.screens() {
            let screen: &dyn Any = screen;
            if let Some(game) = screen.downcast_ref::<GameScreen>() {
                games.push(game);
            }
        }
        games
    }

    fn top_game_screen(&self) -> &GameScreen {
        self.game_screens().first().expect("a game screen is open")
    }
}

/// These methods look at the game and the score.
impl Rig {
    /// Returns the round on each open game screen, from the top down.
    pub fn open_rounds(&self) -> Vec<&Round> {
        self.game_screens().into_iter().map(|game| game.round(&self.app.session)).collect()
    }

    /// Returns the round on the topmost game screen, even if other screens cover it.
    pub fn round(&self) -> &Round {
        self.top_game_screen().round(&self.app.session)
    }

    /// Returns the numbers of the cells that have been played in [`Self::round`].
    pub fn moves(&self) -> Vec<usize> {
        cell_numbers(self.round().game.moves())
    }

    /// Returns the mistakes that the review of [`Self::round`] has found so far.
    pub fn mistakes(&self) -> &[Mistake] {
        match &self.round().review {
            Some(review) => &review.mistakes,
            None => &[],
        }
    }

    /// Returns for how many games autoplay is set to run.
    pub fn run(&self) -> AutoplayRun {
        self.top_game_screen().state().run()
    }

    /// Returns the setup of the series that is being scored.
    pub fn setup(&self) -> Setup {
        self.app.session.scored.series.setup.clone()
    }

    /// Returns X's wins, O's wins and the draws.
    pub fn score(&self) -> [u64; 3] {
        let tally = self.app.session.scored.series.score.tally();
        Outcome::ALL.map(|outcome| tally[outcome])
    }

    /// Returns how many games the score counts.
    pub fn games(&self) -> u64 {
        self.score().iter().sum()
    }
}
