//! Stepping through a game and its mistakes, at the prompt and in the review.

use ratatui::text::Line;

use crate::coach::{Kind, Mistake, Perspective, Review};
use crate::game::BySide;
use crate::play::{Round, Setup};
use crate::players::Player;
use crate::tui::drawing::theme;
use crate::tui::input::Direction;

use crate::tui::screens::screen::{Route, Start, Transition};
use crate::tui::widgets::Notes;

/// A game, after so many of its moves.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    pub round: &'a Round,
    pub ply: usize,
}

impl<'a> Replay<'a> {
    pub fn is_at_end(self) -> bool {
        self.ply == self.round.game.moves().len()
    }

    /// Sideways by one move, and up or down to just before a mistake or an oversight.
    pub(super) fn step(self, direction: Direction) -> usize {
        let (ply, end) = (self.ply, self.round.game.moves().len());
        let remarks = self.round.review.iter().flat_map(Review::remarks).map(|remark| remark.ply);
        match direction {
            Direction::Left => ply.saturating_sub(1),
            Direction::Right => end.min(ply + 1),
            Direction::Up => remarks.filter(|&remark| remark < ply).max().unwrap_or(ply),
            Direction::Down => remarks.filter(|&remark| remark > ply).min().unwrap_or(end),
        }
    }

    /// The game up to the position shown or, once that is over, up to its turning point.
    fn branch(self) -> Round {
        let mut game = self.round.game.clone();
        let turning_point =
            self.round.review.as_ref().and_then(|review| review.turning_point(&game));
        game.undo_to(match game.position_at(self.ply).outcome() {
            Some(_) => turning_point.map_or(self.ply - 1, |mistake| mistake.ply),
            None => self.ply,
        });
        Round::practice(self.round.number, game)
    }

    /// Between two computers, a person takes the side to move.
    pub(super) fn practise(self, mut setup: Setup) -> Transition {
        let start = self.branch();
        setup.opening.clear();
        if setup.people() == 0 {
            setup.players[start.game.position().turn()] = Player::Human;
        }
        Transition::Open(Route::Game(Start::Practice(setup, start.into())))
    }

    pub(super) fn explore(self, setup: Setup) -> Transition {
        let start = self.branch();
        let at = Self { ply: start.game.moves().len(), ..self };
        let line = match at.coming().or(at.made()) {
            Some(Mistake { ply, cell, reason, .. }) => match (reason.kind, *ply == at.ply) {
                (Kind::Allowed(_), true) => [&[*cell], &reason.line[..]].concat(),
                (Kind::Allowed(_), false) | (_, true) => reason.line.clone(),
                _ => Vec::new(),
            },
            None => Vec::new(),
        };
        let setup = Setup::new(setup.rules, BySide::from_fn(|_| Player::Human), setup.seed);
        Transition::Open(Route::Game(Start::Explore(setup, start.into(), line)))
    }

    /// The mistake or oversight that is about to be made.
    fn coming(self) -> Option<&'a Mistake> {
        self.round.review.as_ref()?.remark_at(self.ply)
    }

    /// The one that has just been made.
    fn made(self) -> Option<&'a Mistake> {
        let is_end = self.is_at_end() && self.round.game.outcome().is_some();
        self.round.review.as_ref()?.remark_at(self.ply.checked_sub(1)?).filter(|_| !is_end)
    }

    /// A mistake beside the better cells and, once it has been made, the threat that it left.
    pub fn notes(self) -> Notes {
        let mut notes = Notes::default();
        let Some(mistake) = self.coming().or(self.made()) else { return notes };
        if mistake.ply == self.ply {
            notes.sign(mistake.cell, "?", format!("{} played", mistake.sign()), theme::WARNING);
        } else {
            notes.threat(&mistake.reason);
            notes.doubts_last_move = true;
        }
        mistake.better.iter().for_each(|cell| notes.sign(cell, "*", "* better", theme::GOOD));
        notes
    }

    pub fn comment(self, voice: &Perspective) -> Line<'static> {
        let (game, labels) = (&self.round.game, voice.labels);
        if let Some(forfeit) = game.forfeit_notice().filter(|_| self.is_at_end()) {
            return Line::styled(forfeit, theme::WARNING);
        }
        if let Some(mistake) = self.coming().or(self.made()) {
            return mistake.sentence(voice).into();
        }
        match (game.moves().get(self.ply), &self.round.review) {
            (Some(&cell), _) => {
                let (mover, cell) = (game.mover(self.ply), labels.of(cell));
                let next = if self.ply < game.opening() {
                    format!("{mover} is given {cell}")
                } else {
                    format!("{} {cell}", voice.does(mover, "play"))
                };
                format!("After move {} of {}. Next, {next}.", self.ply, game.moves().len()).into()
            }
            (None, Some(review)) if review.is_whole => review.summary(game, voice).into(),
            (None, _) => Line::styled("Reviewing the game...", theme::FAINT),
        }
    }
}
