//! The timing with which a review plays out the reason for a mistake. Nothing waits for it to finish.

use std::time::Duration;

const STEP_DURATION: Duration = Duration::from_millis(1000);

/// How far a reason has been played out. Times count from the start of the program.
#[derive(Clone, Copy, Default)]
pub enum PlayOut {
    /// Nothing is moving, and the board shows the reason's last step.
    #[default]
    Finished,
    Running {
        /// The step that is shown now, counting from 0. It is never the last one.
        step: usize,
        step_count: usize,
        next_step_at: Duration,
    },
}

impl PlayOut {
    /// Returns the play-out of so many steps that begins now.
    pub fn starting_at(now: Duration, step_count: usize) -> Self {
        Self::at_step(0, step_count, now)
    }

    fn at_step(step: usize, step_count: usize, now: Duration) -> Self {
        if step + 1 >= step_count {
            return Self::Finished;
        }
        Self::Running { step, step_count, next_step_at: now + STEP_DURATION }
    }

    /// Returns the one of a reason's steps that is shown now.
    pub fn shown_step<T>(self, steps: &[T]) -> Option<&T> {
        match self {
            Self::Running { step, .. } => steps.get(step),
            Self::Finished => steps.last(),
        }
    }

    /// Returns when the next step is due, or `None` if the play-out has finished.
    pub const fn deadline(self) -> Option<Duration> {
        match self {
            Self::Running { next_step_at, .. } => Some(next_step_at),
            Self::Finished => None,
        }
    }

    /// Moves on to the next step if it is due.
    pub fn advance(&mut self, now: Duration) {
        if let Self::Running { step, step_count, next_step_at } = *self
            && next_step_at <= now
        {
            *self = Self::at_step(step + 1, step_count, now);
        }
    }
}
