//! What a screen is, and the ways from one to another.

use std::any::Any;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::coach::Lesson;
use crate::formats::Transcript;
use crate::game::{Cell, Game, Position, Rules};
use crate::history::SavedGame;
use crate::net::{self, RemoteMatch, Role};
use crate::play::{Round, Setup};
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{Answer, Job, Run, Session};

/// A screen owns its state, its keys and its drawing. It knows no other screen, and no terminal,
/// file, thread or clock. Only the first four methods are required.
pub trait Screen: Any {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition;

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session);

    /// For the footer, most useful first. Esc, help and quit are kept however little room there is.
    fn hints(&self, session: &Session) -> Vec<Hint>;

    fn context(&self, _: &Session) -> Context;

    /// The board that it shows, which decides how large the window must be.
    fn board(&self, _: &Session) -> Option<Position> {
        None
    }

    /// The slow work that it wants done now. It is answered only while it still wants the same.
    fn job(&self, _: &Session) -> Option<Job> {
        None
    }

    fn answer(&mut self, _: Answer, _: &mut Session) {}

    /// News from another machine.
    fn hear(&mut self, _: net::Event, _: &mut Session) -> Transition {
        Transition::Stay
    }

    /// What to store of a game with another machine.
    fn sitting(&self, _: &Session) -> Option<RemoteMatch> {
        None
    }

    /// What goes on in it while it is covered.
    fn news_for_the_screens_above(&self, _: &Session) -> Option<Line<'static>> {
        None
    }

    /// To be answered before it is closed by a key that does not say so.
    fn question_before_leaving(&self, _: &Session) -> Option<String> {
        None
    }

    /// When it next has something to do by itself.
    fn deadline(&self, _: &Session) -> Option<Duration> {
        None
    }

    fn wake(&mut self, _: &mut Session) {}

    /// The screen that lay over it has closed.
    fn uncover(&mut self, _: &Session) {}

    /// The game that would be lost if the program crashed now.
    fn unsaved_game(&self, _: &Session) -> Option<SavedGame> {
        None
    }

    /// It is closing for good, whatever the cause.
    fn leave(&mut self, _: &mut Session) {}
}

pub enum Transition {
    Stay,
    /// Opens a screen over this one, which waits.
    Open(Route),
    /// Opens a screen over this one, which goes on running unseen.
    OpenAndRun(Route),
    Close,
    /// Leaves every screen that is open, for this one.
    Replace(Route),
    /// Asks this question, and goes on so after a yes.
    Ask(String, Box<Self>),
    /// Hands this action to the screen on top.
    Act(Action),
    Quit,
}

/// A screen to open, and what it opens on.
pub enum Route {
    /// With the game that waits behind it, if there is one.
    Welcome(Option<Game>),
    Game(Start),
    Review(Box<Transcript>),
    Puzzles,
    /// On one lesson, or else on the path.
    Learn(Option<&'static Lesson>),

    /// With a role from the command line. Otherwise the person chooses.
    Lobby(Option<Role>),

    Scores,
    FinalScores,
    /// With the context and the rules of the screen that it is opened from.
    Help(Context, Rules),
}

pub enum Start {
    /// With autoplay on, for a run of that length.
    New(Setup, Option<Run>),
    Resume(Box<SavedGame>),
    /// With the connection to the friend. Without one, the sitting is taken up again.
    WithFriend(Box<RemoteMatch>, Option<u64>),
    /// A try at a position from a review, which lies under it.
    Practice(Setup, Box<Round>),
    /// The same with a person on both sides, and the line that the review spoke of.
    Explore(Setup, Box<Round>, Vec<Cell>),
}
