//! The four kinds of game that the screen can hold. Each has a file with the same four functions:
//! `context`, `update`, `hints` and `status`.

pub mod explore;
pub mod local;
pub mod practice;
pub mod remote;

use std::borrow::Cow;

use crate::history::SavedGame;
use crate::play::Series;
use crate::tui::model::Session;
use crate::tui::screens::Start;
use explore::ForcedLine;

pub enum Mode {
    /// Scored games at this keyboard, which are the session's series.
    Local {
        /// The history's line that the game on the board was resumed from.
        resumed: Option<Box<SavedGame>>,
    },
    /// Tries at a position from a review, against the same opponent. Nothing is scored or saved.
    Practice { series: Box<Series> },
    /// A position from a review, with one person moving for both sides. Nothing is scored or saved.
    Explore { series: Box<Series>, forced_line: Box<ForcedLine> },
    /// Scored games with the session's friend on another machine, which are the session's series.
    Remote,
}

impl Mode {
    /// Puts the first game on the board, and returns the mode that it is played in.
    pub fn start(start: Start, session: &mut Session) -> Self {
        match start {
            Start::New { setup, .. } => {
                session.scored.go_on_under(&setup);
                Self::Local { resumed: None }
            }
            Start::Resume(listed) => {
                let saved = session.saves.take_latest(*listed);
                let setup = session.setup_for(&saved);
                // Whoever's game this is has come back to the keyboard.
                if let Some(side) = setup.own_side() {
                    session.set_person(setup.names[side].clone());
                }
                session.scored.go_on_under(&setup);
                session.scored.series.begin(saved.round_to_resume());
                Self::Local { resumed: Some(Box::new(saved)) }
            }
            Start::Practice { setup, round } => {
                Self::Practice { series: Box::new(Series::practice(setup, *round)) }
            }
            Start::Explore { setup, round, line } => Self::Explore {
                forced_line: Box::new(ForcedLine::from_review(*round.game.position(), line)),
                series: Box::new(Series::practice(setup, *round)),
            },
            Start::RemoteMatch => {
                let setup = &session.scored.series.setup;
                if let Some(side) = setup.own_side()
                    && !setup.names[side].is_empty()
                {
                    session.set_person(setup.names[side].clone());
                }
                Self::Remote
            }
        }
    }

    /// Says whether the games count towards the session's score, and go into the history.
    pub const fn is_scored(&self) -> bool {
        matches!(self, Self::Local { .. } | Self::Remote)
    }

    pub fn series<'a>(&'a self, session: &'a Session) -> &'a Series {
        match self {
            Self::Local { .. } | Self::Remote => &session.scored.series,
            Self::Practice { series } | Self::Explore { series, .. } => series,
        }
    }

    pub fn series_mut<'a>(&'a mut self, session: &'a mut Session) -> &'a mut Series {
        match self {
            Self::Local { .. } | Self::Remote => &mut session.scored.series,
            Self::Practice { series } | Self::Explore { series, .. } => series,
        }
    }

    /// Returns the series as it is drawn. A guest sees their own acts before the host confirms them.
    pub fn shown_series<'a>(&'a self, session: &'a Session) -> Cow<'a, Series> {
        match self {
            Self::Remote => remote::friend(session).shown_series(&session.scored.series),
            _ => Cow::Borrowed(self.series(session)),
        }
    }
}
