//! The autoplay state: computers play both sides.

use super::{Action, App, Notice, Run, Speed, State};

impl App {
    pub(super) fn on_autoplay(&mut self, action: Action) {
        match action {
            Action::Autoplay => self.proceed(false),
            Action::Continuous if self.run == Run::NONE => self.run = Run::Endless,
            Action::Continuous => {
                self.run = Run::NONE;
                self.proceed(true);
            }
            Action::Confirm | Action::Digit(_) | Action::Place(_) => {
                self.notice = Some(Notice::NotYourTurn)
            }
            _ => self.on_any_game(action),
        }
    }

    pub fn is_autoplaying(&self) -> bool {
        matches!(self.state, State::Autoplay(_)) && self.wait().is_some()
    }

    /// Whether two computers stand still.
    pub fn is_paused(&self) -> bool {
        matches!(self.state, State::Turn(_)) && self.series.setup.people() == 0
    }

    /// Whether games go by faster than a screen can show them.
    pub fn is_flat_out(&self) -> bool {
        self.speed == Speed::Max && self.is_autoplaying()
    }

    /// Whether the next games are played many at a time, the way the simulator plays them.
    pub(super) fn wants_batch(&self) -> bool {
        let finished = self.series.round.game.outcome().is_some();
        finished && self.is_flat_out() && !self.series.setup.thinks_slowly()
    }
}
