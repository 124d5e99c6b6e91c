//! The timing of the stroke that grows through a winning line, or into a tick. Nothing waits for it to finish.

use std::time::Duration;

/// How many frames show a part of the stroke, before the frame that shows all of it.
const PARTIAL_FRAMES: u32 = 6;
const FRAME_DURATION: Duration = Duration::from_millis(33);

/// The animation of the stroke through a winning line. Times count from the start of the program.
#[derive(Clone, Copy, Default)]
pub enum StrikeAnimation {
    /// Nothing is moving, and a winning line is struck through in full.
    #[default]
    Finished,
    Growing {
        began_at: Duration,
        /// The frame that is shown now, counting from 0.
        frame: u32,
    },
}

impl StrikeAnimation {
    /// Returns an animation that begins now.
    pub const fn starting_at(now: Duration) -> Self {
        Self::Growing { began_at: now, frame: 0 }
    }

    /// Returns how much of the stroke is drawn, from 0 to 1.
    pub fn progress(self) -> f32 {
        match self {
            Self::Finished => 1.0,
            Self::Growing { frame, .. } => (frame + 1) as f32 / (PARTIAL_FRAMES + 1) as f32,
        }
    }

    /// Returns when the next frame is due, or `None` if the animation has finished.
    pub fn deadline(self) -> Option<Duration> {
        match self {
            Self::Finished => None,
            Self::Growing { began_at, frame } => Some(began_at + FRAME_DURATION * (frame + 1)),
        }
    }

    /// Moves on to the frame that is due now, skipping any that were missed.
    pub fn advance(&mut self, now: Duration) {
        let Self::Growing { began_at, .. } = *self else {
            return;
        };
        let elapsed = now - began_at;
        let frame = (elapsed.as_millis() / FRAME_DURATION.as_millis()) as u32;

        if frame < PARTIAL_FRAMES {
            *self = Self::Growing { began_at, frame };
        } else {
            *self = Self::Finished;
        }
    }
}
