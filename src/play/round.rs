//! One numbered game, with what the screen and the history need to know about how it was played.

use super::{First, Setup, advance};
use crate::coach::Review;
use crate::dice::fresh_id;
use crate::game::{BySide, Cell, Game, IllegalMove};
use crate::players::{Player, Reply};

#[derive(Clone, Debug)]
pub struct Round {
    pub number: u64,
    /// For the history.
    pub id: u64,
    pub game: Game,
    /// Whether a coin is known to have picked who started.
    pub tossed: bool,
    pub assisted: bool,
    /// Whether autoplay has moved for a person.
    pub autoplayed: bool,
    /// A game counts once, at its first finish. Playing on from an earlier move is practice.
    pub practice: bool,
    pub review: Option<Review>,
    /// How many moves came before the first that a person made.
    first_by_hand: Option<usize>,
    /// The game that Python's generator gives, which autoplay follows until a person departs from it.
    script: Option<Game>,
}

impl Round {
    pub fn new(setup: &Setup, number: u64, script: Option<Game>) -> Self {
        let first = script.as_ref().map_or_else(|| setup.deal(number).0, Game::first);
        Self { script, ..Self::of(setup, number, setup.start(first)) }
    }

    /// A game in which no person has moved.
    pub fn of(setup: &Setup, number: u64, game: Game) -> Self {
        Self { tossed: setup.first == First::Toss, ..Self::bare(number, game) }
    }

    /// A game that was begun earlier, by these players.
    pub fn taken_up(number: u64, game: Game, players: &BySide<Player>) -> Self {
        let by_person =
            |&ply: &usize| matches!(players[game.mover(ply)], Player::Human | Player::Remote);
        Self {
            first_by_hand: (game.opening()..game.moves().len()).find(by_person),
            ..Self::bare(number, game)
        }
    }

    pub fn practice(number: u64, game: Game) -> Self {
        Self { practice: true, ..Self::bare(number, game) }
    }

    fn bare(number: u64, game: Game) -> Self {
        Self {
            id: fresh_id(),
            number,
            game,
            tossed: false,
            assisted: false,
            autoplayed: false,
            practice: false,
            review: None,
            first_by_hand: None,
            script: None,
        }
    }

    pub fn title(&self) -> String {
        format!("Game {}{}", self.number, if self.practice { " (practice)" } else { "" })
    }

    pub fn play_by_hand(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let earlier = self.first_by_hand.filter(|_| self.has_act_by_hand());
        self.game.play(cell)?;
        self.first_by_hand = earlier.or(Some(self.game.moves().len() - 1));
        Ok(())
    }

    /// A computer's reply.
    pub fn advance(&mut self, reply: &Reply) {
        self.first_by_hand = self.first_by_hand.filter(|_| self.has_act_by_hand());
        advance(&mut self.game, reply);
    }

    /// Whether a person has a move in it, or gave it up.
    pub fn has_act_by_hand(&self) -> bool {
        self.game.resigned().is_some()
            || self.first_by_hand.is_some_and(|ply| ply < self.game.moves().len())
    }

    pub fn scripted_move(&self) -> Option<Cell> {
        self.script.as_ref()?.moves().strip_prefix(self.game.moves())?.first().copied()
    }
}
