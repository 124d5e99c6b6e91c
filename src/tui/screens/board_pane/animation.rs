//! Drawing the stroke through a win, a frame at a time. Nothing waits for it.

use std::time::Duration;

const FRAMES: u32 = 6;
const FRAME: Duration = Duration::from_millis(33);

/// When it began, and how many frames have been shown. At rest it is whole.
#[derive(Clone, Copy, Default)]
pub struct Stroke(Option<(Duration, u32)>);

impl Stroke {
    pub const fn begun(now: Duration) -> Self {
        Self(Some((now, 0)))
    }

    pub fn share(self) -> f32 {
        self.0.map_or(1.0, |(_, frames)| (frames + 1) as f32 / (FRAMES + 1) as f32)
    }

    pub fn deadline(self) -> Option<Duration> {
        self.0.map(|(began, frames)| began + FRAME * (frames + 1))
    }

    pub fn advance(&mut self, now: Duration) {
        let later = self
            .0
            .map(|(began, _)| (began, ((now - began).as_millis() / FRAME.as_millis()) as u32));
        self.0 = later.filter(|&(_, frames)| frames < FRAMES);
    }
}
