//! What a screen is, and the ways from one screen to another.

use std::any::Any;
use std::time::Duration;

use ratatui::layout::Rect;

use crate::coach::Lesson;
use crate::formats::Transcript;
use crate::game::{Cell, Game, Position, Rules};
use crate::history::SavedGame;
use crate::net::{RemoteMatch, Role};
use crate::play::{Change, Round, Setup};
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{Answer, AutoplayRun, Job, Session};

/// A screen owns its state, its keys and its drawing. It knows no other screen, and no terminal, file,
/// thread or clock. Only the first four methods are required.
pub trait Screen: Any {
    /// Handles a key or a click, and says which screen comes next.
    fn update(&mut self, action: Action, session: &mut Session) -> Transition;

    /// Draws the screen in `area`, which is the window without its footer.
    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session);

    /// Returns the keys for the footer, the most useful first. The footer adds help and quit, and keeps
    /// those and Esc however little room there is.
    fn hints(&self, session: &Session) -> Vec<Hint>;

    /// Returns the screen's context in the keymap, which decides the keys that it is sent.
    fn context(&self, session: &Session) -> Context;

    /// Returns the board that the screen shows. It decides how large the window must be, and which
    /// cells can be typed.
    fn board(&self, _session: &Session) -> Option<Position> {
        None
    }

    /// Returns the slow work that the screen wants done now.
    fn job(&self, _session: &Session) -> Option<Job> {
        None
    }

    /// Receives the answer to the screen's job. It comes only while the screen still wants that job.
    fn answer(&mut self, _answer: Answer, _session: &mut Session) {}

    /// Returns when the screen next has something to do by itself.
    fn deadline(&self, _session: &Session) -> Option<Duration> {
        None
    }

    /// Does what is due. It is called once the screen's deadline has come.
    fn wake(&mut self, _session: &mut Session) {}

    /// Tells the screen that the scored series has changed without a key at this keyboard. Every open
    /// screen is told, even one that is covered.
    fn on_series_change(&mut self, _change: Change, _session: &mut Session) {}

    /// Handles an action that the screen which covers this one has passed down.
    fn update_while_covered(&mut self, _action: Action, _session: &mut Session) {}

    /// Tells the screen that the screen or the question which covered it has closed.
    fn uncover(&mut self, _session: &Session) {}

    /// Tells the screen that it is closing for good, whatever the cause.
    fn leave(&mut self, _session: &mut Session) {}
}

/// Which screen comes after an action.
pub enum Transition {
    Stay,
    /// Opens a screen over this one, which waits.
    Open(Route),
    /// Opens a screen over this one, which goes on running unseen.
    OpenAndRun(Route),
    Close,
    /// Closes every open screen, and opens this one.
    Replace(Route),
    /// Asks a question that stops everything until it is answered.
    Ask {
        question: String,
        on_yes: Box<Self>,
    },
    /// Hands this action to the screen on top.
    Act(Action),
    /// Hands this action to the screen under this one, which runs unseen from then on.
    ActBelow(Action),
    Quit,
}

/// A screen to open, and what it opens on.
pub enum Route {
    /// The welcome screen, with the game that waits behind it if there is one.
    Welcome(Option<Game>),
    /// The welcome screen, which the game replaces as soon as this match has been claimed.
    ResumeRemoteMatch(Box<RemoteMatch>),
    Game(Start),
    Review(Box<Transcript>),
    Puzzles,
    /// Learn, on one lesson or else on the list of them all.
    Learn(Option<&'static Lesson>),
    /// The lobby for two machines, with the role that the command line gave. Without a role, the person
    /// chooses one.
    Lobby(Option<Role>),
    Scores,
    /// The scores over a game at this keyboard, whose autoplay can be switched from there.
    ScoresOverGame,
    FinalScores,
    /// The help for the screen that it is opened from.
    Help {
        context: Context,
        rules: Rules,
    },
}

/// What the game screen starts on.
pub enum Start {
    New {
        setup: Setup,
        /// How long autoplay runs, if it is on from the start.
        autoplay: Option<AutoplayRun>,
    },
    Resume(Box<SavedGame>),
    /// The match with another machine that the session has just begun or resumed.
    RemoteMatch,
    /// A try at a position from a review.
    Practice {
        setup: Setup,
        round: Box<Round>,
    },
    /// A position from a review, with one person on both sides.
    Explore {
        setup: Setup,
        round: Box<Round>,
        /// The forced win that the review spoke of, if it spoke of one.
        line: Vec<Cell>,
    },
}
