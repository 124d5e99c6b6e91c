//! The state machine of the game.
//!
//! ```text
//!                 ┌──────── y ────────┐
//!                 ▼                   │
//!  Welcome ───► Turn ──game ends──► Prompt ──n──► Final scores
//!     │         a│ ▲a                 ▲ │
//!     │          ▼ │                  │ │ a, c
//!     └── a ──► Autoplay ──run ends───┘ │
//!               a│ ▲a  ▲────────────────┘
//!                ▼ │
//!               Paused   (between two computers, in place of Turn)
//! ```
//!
//! Welcome is a screen of its own, which Esc opens over any of the others.

use std::time::Duration;

use crate::play::Series;
use crate::players::Reply;
use crate::tui::model::Run;

/// Whether autoplay is on, and for how long, is written here and nowhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    /// A person moves, or waits for the other side's reply. `a` goes on with the `paused` run.
    Turn { wait: Wait, paused: Run },
    /// Computers play both sides, or hold a result before the run's next game.
    Autoplay { wait: Wait, run: Run },
    /// A game between two computers is paused.
    Paused { run: Run },
    /// "Play another game?", over a finished game. Yes keeps `autoplay` as it is, and `a` turns it off.
    Prompt { autoplay: bool },
}

/// The computer thinks during the pause before its move, and moves when both are over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wait {
    pub since: Duration,
    pub choice: Option<Reply>,
}

impl State {
    /// The state with autoplay on.
    pub fn autoplay(run: Run, series: &Series, now: Duration) -> Self {
        if series.round.game.outcome().is_some() && run.left() == 0 {
            Self::Prompt { autoplay: true }
        } else {
            Self::Autoplay { wait: Wait { since: now, choice: None }, run }
        }
    }

    /// The state with autoplay off. A run does not outlast the game that it was paused in.
    pub fn by_hand(paused: Run, series: &Series, now: Duration) -> Self {
        if series.round.game.outcome().is_some() {
            Self::Prompt { autoplay: false }
        } else if series.setup.people() == 0 {
            Self::Paused { run: paused }
        } else {
            Self::Turn { wait: Wait { since: now, choice: None }, paused }
        }
    }

    /// The run that is under way or paused.
    pub const fn run(&self) -> Run {
        match *self {
            Self::Turn { paused: run, .. } | Self::Autoplay { run, .. } | Self::Paused { run } => {
                run
            }
            Self::Prompt { .. } => Run::ONE,
        }
    }

    pub const fn wait_mut(&mut self) -> Option<&mut Wait> {
        match self {
            Self::Turn { wait, .. } | Self::Autoplay { wait, .. } => Some(wait),
            Self::Paused { .. } | Self::Prompt { .. } => None,
        }
    }
}
