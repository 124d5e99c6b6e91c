//! The games between two machines, and what each side may do to them. Both sides run the same code.

use super::Act;
use super::message::Snapshot;
use crate::game::{BySide, Game, IllegalMove, Mark, Outcome, Rules};
use crate::play::{First, Setup};
use crate::players::Player;

/// This keeps a snapshot within the longest line.
const MOST_GAMES: u64 = 5000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// Its players do not matter.
    pub setup: Setup,
    /// Of every finished game, the one on the board included.
    pub results: Vec<Outcome>,
    pub number: u64,
    pub game: Game,
    /// How many moves, undos and new games there have been.
    pub changes: u64,
    pub asks_undo: Option<Mark>,
    pub wants_again: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActNotAllowed {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("it is your friend's turn")]
    OutOfTurn,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("that is the most games in one sitting")]
    TooManyGames,
    /// It answers no question, or asks one that is open already.
    #[error("there is nothing to do")]
    Needless,
}

impl Series {
    pub fn new(rules: Rules, first: First, seed: u64) -> Self {
        let setup = Setup { first, ..Setup::new(rules, BySide::from_fn(|_| Player::Remote), seed) };
        let game = setup.start(setup.deal(1).0);
        Self {
            setup,
            results: Vec::new(),
            number: 1,
            game,
            changes: 0,
            asks_undo: None,
            wants_again: None,
        }
    }

    /// Nothing changes if it is denied.
    pub fn apply(&mut self, by: Mark, act: Act) -> Result<(), ActNotAllowed> {
        let (is_over, is_asked) =
            (self.game.outcome().is_some(), self.asks_undo == Some(by.other()));
        match act {
            Act::Move(_) if !is_over && self.game.position().turn() != by => {
                return Err(ActNotAllowed::OutOfTurn);
            }
            Act::Move(cell) => {
                self.game.play(cell)?;
                self.results.extend(self.game.outcome());
                self.note_change();
            }
            Act::AskUndo if is_over || self.last_move_of(by).is_none() => {
                return Err(ActNotAllowed::NothingToUndo);
            }
            Act::AskUndo if self.asks_undo.is_none() => self.asks_undo = Some(by),
            Act::AllowUndo if is_asked => {
                let ply = self.last_move_of(by.other()).ok_or(ActNotAllowed::NothingToUndo)?;
                self.game =
                    Game::replay(self.setup.rules, self.game.first(), &self.game.moves()[..ply])
                        .map_err(|_| ActNotAllowed::NothingToUndo)?;
                self.note_change();
            }
            Act::RefuseUndo if is_asked => self.asks_undo = None,
            Act::Again if self.number >= MOST_GAMES => return Err(ActNotAllowed::TooManyGames),
            Act::Again if is_over && self.wants_again.is_none() => self.wants_again = Some(by),
            Act::Again if is_over && self.wants_again == Some(by.other()) => {
                self.number += 1;
                self.game = self.setup.start(self.setup.deal(self.number).0);
                self.note_change();
            }
            _ => return Err(ActNotAllowed::Needless),
        }
        Ok(())
    }

    /// A change to the board ends any open question.
    const fn note_change(&mut self) {
        (self.changes, self.asks_undo, self.wants_again) =
            (self.changes.wrapping_add(1), None, None);
    }

    fn last_move_of(&self, side: Mark) -> Option<usize> {
        (0..self.game.moves().len()).rfind(|&ply| self.game.mover(ply) == side)
    }

    pub fn snapshot(&self) -> Snapshot {
        let Setup { rules, first, seed, .. } = self.setup;
        let Self { number: game, changes, asks_undo, wants_again, .. } = *self;
        let (rules, results, moves) =
            (rules.fields(), self.results.clone(), self.game.moves().to_vec());
        Snapshot { rules, first, seed, results, game, moves, changes, asks_undo, wants_again }
    }

    /// Nothing, unless its moves replay and lead to its last result.
    pub fn from_snapshot(snapshot: Snapshot) -> Option<Self> {
        let Snapshot {
            rules,
            first,
            seed,
            results,
            game: number,
            moves,
            changes,
            asks_undo,
            wants_again,
        } = snapshot;
        let setup = Self::new(Rules::new(rules).ok()?, first, seed).setup;
        let game = Game::replay(setup.rules, setup.deal(number).0, &moves).ok()?;
        let earlier = (1..=MOST_GAMES).contains(&number).then(|| number as usize - 1)?;
        let agrees = results.get(earlier..) == Some(game.outcome().as_slice());
        agrees.then_some(Self { setup, results, number, game, changes, asks_undo, wants_again })
    }
}
