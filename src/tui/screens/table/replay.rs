//! Stepping through a game and its mistakes, at the prompt and in the review.

use ratatui::text::Line;

use crate::coach::{Kind, Mistake};
use crate::game::{BySide, Game};
use crate::play::Setup;
use crate::players::Player;
use crate::tui::drawing::theme;
use crate::tui::input::{Action, Direction};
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

    /// Handles the actions that are the same at the prompt and in the review. `setup` is for playing on.
    pub fn act(
        &mut self,
        action: Action,
        round: &Round,
        setup: impl FnOnce() -> Setup,
    ) -> Transition {
        match action {
            Action::Move(way) => self.step(way, round),
            Action::GoTo(ply) => self.ply = ply.min(round.game.moves().len()),
            Action::Practise => return self.practise(round, setup()),
            Action::Explore => return self.explore(round, setup()),
            _ => {}
        }
        Transition::Stay
    }

    /// Sideways by one move, and up or down to just before a mistake.
    fn step(&mut self, direction: Direction, round: &Round) {
        let (ply, end) = (self.ply, round.game.moves().len());
        let mut mistakes = round.mistakes().iter().map(|mistake| mistake.ply);
        self.ply = match direction {
            Direction::Left => ply.saturating_sub(1),
            Direction::Right => end.min(ply + 1),
            Direction::Up => mistakes.rfind(|&mistake| mistake < ply).unwrap_or(ply),
            Direction::Down => mistakes.find(|&mistake| mistake > ply).unwrap_or(end),
        };
    }

    pub fn job(round: &Round) -> Option<Job> {
        round.review.is_none().then(|| Job::Review(round.game.clone()))
    }

    /// The game up to the position shown or, once that is over, up to its turning point.
    fn branch(self, round: &Round) -> Round {
        let mut game = round.game.clone();
        let turning_point = round.review.as_ref().and_then(|review| review.turning_point(&game));
        game.undo_to(match game.position_at(self.ply).outcome() {
            Some(_) => turning_point.map_or(self.ply - 1, |mistake| mistake.ply),
            None => self.ply,
        });
        Round::practice(round.number, game)
    }

    /// Between two computers, a person takes the side to move.
    fn practise(self, round: &Round, mut setup: Setup) -> Transition {
        let start = self.branch(round);
        setup.opening.clear();
        if setup.people() == 0 {
            setup.players[start.game.position().turn()] = Player::Human;
        }
        Transition::Open(Route::Game(Start::Practice(setup, start.into())))
    }

    fn explore(self, round: &Round, setup: Setup) -> Transition {
        let start = self.branch(round);
        let at = Self::at_end(&start.game);
        let line = match at.coming(round).or(at.made(round)) {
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
    fn coming(self, round: &Round) -> Option<&Mistake> {
        round.review.as_ref()?.remark_at(self.ply)
    }

    /// The one that has just been made.
    fn made(self, round: &Round) -> Option<&Mistake> {
        let is_end = self == Self::at_end(&round.game) && round.game.outcome().is_some();
        round.review.as_ref()?.remark_at(self.ply.checked_sub(1)?).filter(|_| !is_end)
    }

    /// Before a mistake, the better cells. After it, the threat that it left.
    pub fn notes(self, round: &Round) -> Notes {
        let mut notes = Notes::default();
        if let Some(mistake) = self.coming(round) {
            mistake.better.iter().for_each(|cell| notes.sign(cell, "*", "* better", theme::GOOD));
        } else if let Some(mistake) = self.made(round) {
            notes.threat(&mistake.reason);
            notes.doubts_last_move = true;
        }
        notes
    }

    pub fn comment(self, round: &Round) -> Line<'static> {
        let (game, labels) = (&round.game, round.game.rules().labels());
        if let Some(forfeit) = game.forfeit_notice().filter(|_| self == Self::at_end(game)) {
            return Line::styled(forfeit, theme::WARNING);
        }
        if let Some(mistake) = self.coming(round).or(self.made(round)) {
            return mistake.sentence().into();
        }
        match (game.moves().get(self.ply), &round.review) {
            (Some(&cell), _) => {
                let next = format!("{} plays {}", game.mover(self.ply), labels.of(cell));
                format!("After move {} of {}. Next, {next}.", self.ply, game.moves().len()).into()
            }
            (None, Some(review)) => review.summary(game).into(),
            (None, None) => Line::styled("Reviewing the game...", theme::FAINT),
        }
    }
}
