//! Stepping through a finished game, at the prompt and in the review.

use ratatui::text::Text;

use super::action::Direction;
use super::job::Job;
use super::round::Round;
use super::{theme, verdict};
use crate::game::{Game, Labels};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    /// How many of the moves the board shows.
    pub ply: usize,
}

impl Replay {
    pub fn at_end(game: &Game) -> Self {
        Self { ply: game.moves().len() }
    }

    pub fn step(&mut self, direction: Direction, round: &Round) {
        self.ply =
            self.ply.saturating_add_signed(direction.offset().0).min(round.game.moves().len());
    }

    pub fn job(round: &Round) -> Option<Job> {
        round.review.is_none().then(|| Job::Review(round.game.clone()))
    }

    pub fn comment(self, round: &Round, labels: Labels) -> Text<'static> {
        let game = &round.game;
        match (game.moves().get(self.ply), &round.review) {
            (Some(&cell), _) => {
                let next = format!("{} plays {}", game.mover(self.ply), labels.of(cell));
                format!("After move {} of {}. Next, {next}.", self.ply, game.moves().len()).into()
            }
            (None, Some(review)) => verdict::sentence(review, game, |cell| labels.of(cell)).into(),
            (None, None) => Text::styled("Reviewing the game...", theme::FAINT),
        }
    }
}
