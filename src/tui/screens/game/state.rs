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
//! A *run* is the games that autoplay plays before it asks whether to go on.
//!
//! Welcome is a screen of its own, which Esc opens over any of the others.

use std::time::Duration;

use crate::play::Series;
use crate::players::Reply;
use crate::tui::model::AutoplayRun;

/// What the game is waiting for. Whether autoplay is on, and for how long, is written here and nowhere
/// else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameState {
    /// A person is to move, or waits for the other side's reply.
    Turn {
        delay: MoveDelay,
        /// The run that autoplay goes on with if it is turned on.
        paused_run: AutoplayRun,
    },
    /// Computers play both sides, or a result is on show before the run's next game.
    Autoplay { delay: MoveDelay, run: AutoplayRun },
    /// A game between two computers is paused.
    Paused { run: AutoplayRun },
    /// A game has ended, and the screen asks whether to play another.
    Prompt {
        /// Whether autoplay plays the next game too.
        autoplay: bool,
    },
}

/// The delay before a computer's move, which lets a person follow the game. The computer thinks during the
/// delay, and moves once it has chosen and the delay is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveDelay {
    pub since: Duration,
    pub choice: Option<Reply>,
}

impl MoveDelay {
    const fn starting(now: Duration) -> Self {
        Self { since: now, choice: None }
    }
}

impl GameState {
    /// Returns the state that the series is in with autoplay on.
    pub fn with_autoplay(run: AutoplayRun, series: &Series, now: Duration) -> Self {
        let is_over = series.round.game.outcome().is_some();
        if is_over && run.games_left() == 0 {
            Self::Prompt { autoplay: true }
        } else {
            Self::Autoplay { delay: MoveDelay::starting(now), run }
        }
    }

    /// Returns the state that the series is in with autoplay off. A paused run does not outlast the game
    /// that it was paused in.
    pub fn without_autoplay(paused_run: AutoplayRun, series: &Series, now: Duration) -> Self {
        if series.round.game.outcome().is_some() {
            Self::Prompt { autoplay: false }
        } else if series.setup.people_count() == 0 {
            Self::Paused { run: paused_run }
        } else {
            Self::Turn { delay: MoveDelay::starting(now), paused_run }
        }
    }

    pub const fn is_prompt(&self) -> bool {
        matches!(self, Self::Prompt { .. })
    }

    pub const fn is_autoplay(&self) -> bool {
        matches!(self, Self::Autoplay { .. })
    }

    /// Returns the run that is under way or paused.
    pub const fn run(&self) -> AutoplayRun {
        match *self {
            Self::Turn { paused_run, .. } => paused_run,
            Self::Autoplay { run, .. } | Self::Paused { run } => run,
            Self::Prompt { .. } => AutoplayRun::ONE,
        }
    }

    /// Returns a sentence on what autoplay is doing, for a person who cannot see the board.
    pub const fn describe_autoplay(&self) -> &'static str {
        match *self {
            Self::Autoplay { run: AutoplayRun::ONE, .. } => "Autoplay is on, until this game ends.",
            Self::Autoplay { .. } => "Autoplay is on, game after game.",
            Self::Paused { .. } => "Autoplay is paused.",
            Self::Turn { .. } | Self::Prompt { .. } => "Autoplay has stopped.",
        }
    }

    pub fn set_computer_choice(&mut self, reply: Reply) {
        if let Self::Turn { delay, .. } | Self::Autoplay { delay, .. } = self {
            delay.choice = Some(reply);
        }
    }

    /// Starts the delay again, so that a person who comes back to the game still sees the computer move.
    pub const fn restart_delay(&mut self, now: Duration) {
        if let Self::Turn { delay, .. } | Self::Autoplay { delay, .. } = self {
            delay.since = now;
        }
    }
}
