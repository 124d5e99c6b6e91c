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

/// What the game is waiting for. Whether autoplay is on, and for how long, is written here and nowhere
/// else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameState {
    /// A person is to move, or waits for the other side's reply.
    Turn {
        pause: Pause,
        /// The run that autoplay goes on with if it is turned on.
        paused_run: Run,
    },
    /// Computers play both sides, or a result is on show before the run's next game.
    Autoplay { pause: Pause, run: Run },
    /// A game between two computers is paused.
    Paused { run: Run },
    /// A game has ended, and the screen asks whether to play another.
    Prompt {
        /// Whether autoplay plays the next game too.
        autoplay: bool,
    },
}

/// The pause before a computer's move. The computer thinks during the pause, and moves once it has chosen
/// and the pause is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pause {
    pub since: Duration,
    pub choice: Option<Reply>,
}

impl Pause {
    const fn starting(now: Duration) -> Self {
        Self { since: now, choice: None }
    }
}

impl GameState {
    /// Returns the state that the series is in with autoplay on.
    pub fn with_autoplay(run: Run, series: &Series, now: Duration) -> Self {
        let is_over = series.round.game.outcome().is_some();
        if is_over && run.games_left() == 0 {
            Self::Prompt { autoplay: true }
        } else {
            Self::Autoplay { pause: Pause::starting(now), run }
        }
    }

    /// Returns the state that the series is in with autoplay off. A paused run does not outlast the game
    /// that it was paused in.
    pub fn without_autoplay(paused_run: Run, series: &Series, now: Duration) -> Self {
        if series.round.game.outcome().is_some() {
            Self::Prompt { autoplay: false }
        } else if series.setup.people_count() == 0 {
            Self::Paused { run: paused_run }
        } else {
            Self::Turn { pause: Pause::starting(now), paused_run }
        }
    }

    pub const fn is_prompt(&self) -> bool {
        matches!(self, Self::Prompt { .. })
    }

    pub const fn is_autoplay(&self) -> bool {
        matches!(self, Self::Autoplay { .. })
    }

    /// Returns the run that is under way or paused.
    pub const fn run(&self) -> Run {
        match *self {
            Self::Turn { paused_run, .. } => paused_run,
            Self::Autoplay { run, .. } | Self::Paused { run } => run,
            Self::Prompt { .. } => Run::ONE,
        }
    }

    /// Returns a sentence on what autoplay is doing, for a person who cannot see the board.
    pub const fn describe_autoplay(&self) -> &'static str {
        match *self {
            Self::Autoplay { run: Run::ONE, .. } => "Autoplay is on, until this game ends.",
            Self::Autoplay { .. } => "Autoplay is on, game after game.",
            Self::Paused { .. } => "Autoplay is paused.",
            Self::Turn { .. } | Self::Prompt { .. } => "Autoplay has stopped.",
        }
    }

    pub fn set_computer_choice(&mut self, reply: Reply) {
        if let Self::Turn { pause, .. } | Self::Autoplay { pause, .. } = self {
            pause.choice = Some(reply);
        }
    }

    /// Starts the computer's pause again, so that its move is still noticed after an interruption.
    pub const fn restart_pause(&mut self, now: Duration) {
        if let Self::Turn { pause, .. } | Self::Autoplay { pause, .. } = self {
            pause.since = now;
        }
    }
}
