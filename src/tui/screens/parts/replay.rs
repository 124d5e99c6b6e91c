//! Stepping through a game and its mistakes, at the prompt and in the review.

use ratatui::text::Line;

use crate::coach::{Kind, Mistake};
use crate::game::Game;
use crate::play::Setup;
use crate::players::Player;
use crate::tui::drawing::theme;
use crate::tui::input::Direction;
use crate::tui::model::{Job, Round};
use crate::tui::screens::screen::{Route, Start, Transition};
use crate::tui::widgets::Notes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    /// How many of the moves the board shows.
    pub ply: usize,
}

impl Replay {
    pub fn at_end(game: &Game) -> Self {
        Self { ply: game.moves().len() }
    }

    /// Sideways by one move, and up or down to just before a mistake.
    pub fn step(&mut self, direction: Direction, round: &Round) {
        let (ply, end) = (self.ply, round.game.moves().len());
        let mut mistakes = round.mistakes().iter().map(|mistake| mistake.ply);
        self.ply = match direction {
            Direction::Left => ply.saturating_sub(1),
            Direction::Right => end.min(ply + 1),
            Direction::Up => mistakes.rfind(|&mistake| mistake < ply).unwrap_or(ply),
            Direction::Down => mistakes.find(|&mistake| mistake > ply).unwrap_or(end),
        };
    }

    pub fn job(round: &Round, unjudged: usize) -> Option<Job> {
        round.review.is_none().then(|| Job::Review(round.game.clone(), unjudged))
    }

    /// Opens a practice game from here or, once the game is over, from its turning point. Between
    /// two computers, a person takes the side to move.
    pub fn practise(self, round: &Round, mut setup: Setup) -> Transition {
        let mut game = round.game.clone();
        let turning_point = round.review.as_ref().and_then(|review| review.turning_point(&game));
        game.undo_to(match game.position_at(self.ply).outcome() {
            Some(_) => turning_point.map_or(self.ply - 1, |mistake| mistake.ply),
            None => self.ply,
        });
        setup.opening.clear();
        if setup.people() == 0 {
            setup.players[game.position().turn()] = Player::Human;
        }
        let start = Round::practice(round.number, game);
        Transition::Open(Route::Game(Start::Practice(setup, start.into())))
    }

    /// The mistake that is about to be made.
    fn coming(self, round: &Round) -> Option<&Mistake> {
        round.review.as_ref()?.mistake_at(self.ply)
    }

    /// The mistake that has just been made, if a forced win follows it.
    fn punished(self, round: &Round) -> Option<&Mistake> {
        let mistake = round.review.as_ref()?.mistake_at(self.ply.checked_sub(1)?)?;
        matches!(mistake.reason.kind, Kind::Allowed(_)).then_some(mistake)
    }

    pub fn notes(self, round: &Round) -> Notes {
        let mut notes = Notes::default();
        if let Some(Mistake { reason, .. }) = self.coming(round).or(self.punished(round)) {
            notes.lit = reason.lit;
            notes.line(reason.side, &reason.line);
        }
        if let Some(mistake) = self.coming(round) {
            let played = format!("{} {}", mistake.mover, mistake.sign());
            notes.sign(mistake.cell, "?", played, theme::WARNING);
            mistake.better.iter().for_each(|cell| notes.sign(cell, "*", "* better", theme::GOOD));
        }
        notes
    }

    pub fn comment(self, round: &Round) -> Line<'static> {
        let (game, labels) = (&round.game, round.game.rules().labels());
        if let Some(forfeit) = game.forfeit_notice().filter(|_| self == Self::at_end(game)) {
            return Line::styled(forfeit, theme::WARNING);
        }
        if let Some(mistake) = self.coming(round).or(self.punished(round)) {
            return mistake.sentence(labels).into();
        }
        match (game.moves().get(self.ply), &round.review) {
            (Some(&cell), _) => {
                let next = format!("{} plays {}", game.mover(self.ply), labels.of(cell));
                format!("After move {} of {}. Next, {next}.", self.ply, game.moves().len()).into()
            }
            (None, Some(review)) => review.summary(game, labels).into(),
            (None, None) => Line::styled("Reviewing the game...", theme::FAINT),
        }
    }
}
