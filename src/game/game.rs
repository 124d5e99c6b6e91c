//! Defines one game: its moves, undo and redo, and how it ended.
//!
//! These words are used here:
//!
//! - A *ply* is one move by one side.
//! - An *opening* is made of *given moves*: first moves that were set before play began, so that
//!   neither player chose them.
//! - A bot *forfeits*, and so loses, when it fails to give a legal move in time.

use std::sync::Arc;

use super::{Cell, IllegalMove, Mark, Outcome, Position, Rules};
use crate::text::printable;

/// Holds one game, finished or not. Unlike a [`Position`], it remembers its moves, refuses an
/// illegal one, and can end in ways that the board does not show, such as a resignation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// This side makes the first move.
    first_mover: Mark,
    moves: Vec<Cell>,
    /// This many of the first moves are the opening: they were given, and neither side chose them.
    opening_length: usize,
    /// These moves were taken back and can be redone. The next one to redo is the last in the list.
    undone_moves: Vec<Cell>,
    /// This is the position after all of `moves`.
    position: Position,
    /// This is `None` while the game goes on.
    ending: Option<Ending>,
}

/// Says how a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A side completed a line, or no move was left.
    OnTheBoard(Outcome),
    /// This side resigned.
    Resigned(Mark),
    /// The bot that played this side lost by failing to give a legal move. The text is the cause,
    /// and is safe to print.
    Forfeited(Mark, Arc<str>),
    /// Another program's record of the game states this outcome. The text says how it came about,
    /// as in ` on time`.
    Stated(Outcome, &'static str),
}

impl Ending {
    pub const fn outcome(&self) -> Outcome {
        match *self {
            Self::OnTheBoard(outcome) | Self::Stated(outcome, _) => outcome,
            Self::Resigned(loser) | Self::Forfeited(loser, _) => Outcome::win_for(loser.other()),
        }
    }

    /// Returns the words that follow the outcome in a sentence, with their leading space. In
    /// `X wins by forfeit` they are ` by forfeit`.
    pub const fn outcome_suffix(&self) -> &'static str {
        match self {
            Self::OnTheBoard(_) => "",
            Self::Resigned(_) => " by resignation",
            Self::Forfeited(..) => " by forfeit",
            Self::Stated(_, how) => how,
        }
    }
}

// Starting a game.
impl Game {
    /// Starts a game on an empty board, with `first` to move.
    pub fn new(rules: Rules, first: Mark) -> Self {
        Self {
            first_mover: first,
            moves: Vec::new(),
            opening_length: 0,
            undone_moves: Vec::new(),
            position: Position::new(rules, first),
            ending: None,
        }
    }

    /// Returns the same game with its first `length` moves counted as a given opening, which
    /// neither side chose. If the game has fewer moves than that, all of them count.
    pub fn with_opening(self, length: usize) -> Self {
        Self { opening_length: length.min(self.moves.len()), ..self }
    }

    /// Starts the game again from the end of its opening, with `first` as the side that started.
    /// Unlike making a new game, this reuses the memory of the move lists.
    pub fn restart(&mut self, first: Mark) {
        self.first_mover = first;
        self.moves.truncate(self.opening_length);
        self.undone_moves.clear();
        self.position = self.replay_first_moves(self.opening_length);
        self.ending = None;
    }
}

// Looking at a game.
impl Game {
    pub const fn rules(&self) -> Rules {
        self.position.rules()
    }

    /// Returns the side that makes the first move.
    pub const fn first_mover(&self) -> Mark {
        self.first_mover
    }

    /// Returns the moves in the order in which they were played, including those of the opening.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Returns how many of the first moves were given, and chosen by neither side.
    pub const fn opening_length(&self) -> usize {
        self.opening_length
    }

    /// Returns the position after the last move.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Returns the position after the first `ply` moves.
    pub fn position_at(&self, ply: usize) -> Position {
        if ply == self.moves.len() { self.position } else { self.replay_first_moves(ply) }
    }

    /// Plays the first `count` moves of the game on an empty board, and returns the position.
    fn replay_first_moves(&self, count: usize) -> Position {
        let mut position = Position::new(self.rules(), self.first_mover);
        for &cell in &self.moves[..count] {
            position.play(cell);
        }
        position
    }

    /// Returns the side that is to move after the first `ply` moves.
    pub const fn mover_at(&self, ply: usize) -> Mark {
        if ply.is_multiple_of(2) { self.first_mover } else { self.first_mover.other() }
    }

    /// Yields the index in [`Self::moves`] of each move that `side` chose. The moves of a given
    /// opening are left out.
    pub fn plies_of(&self, side: Mark) -> impl DoubleEndedIterator<Item = usize> {
        let chosen_plies = self.opening_length..self.moves.len();
        chosen_plies.filter(move |&ply| self.mover_at(ply) == side)
    }
}

// How a game ends.
impl Game {
    /// Returns how the game ended, or `None` while it goes on.
    pub const fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Returns the result, or `None` while the game goes on. Unlike [`Position::outcome`], it
    /// includes results that the board does not show, such as a resignation.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().map(Ending::outcome)
    }

    /// Ends the game in a way that the board does not show. It does nothing if the game is over.
    pub fn end(&mut self, ending: Ending) {
        if self.ending.is_none() {
            self.ending = Some(ending);
        }
    }

    /// Makes the side to move lose by forfeit. It does nothing if the game is over.
    pub fn forfeit(&mut self, cause: &str) {
        let loser = self.position.turn();
        let printable_cause = Arc::from(printable(cause));
        self.end(Ending::Forfeited(loser, printable_cause));
    }

    /// Returns why the game was forfeited, if it was. The text is safe to print.
    pub fn forfeit_cause(&self) -> Option<&str> {
        match &self.ending {
            Some(Ending::Forfeited(_, cause)) => Some(cause),
            _ => None,
        }
    }

    /// Returns a sentence that says who forfeited the game and why, if it was forfeited.
    pub fn forfeit_notice(&self) -> Option<String> {
        let cause = self.forfeit_cause()?;
        let loser = self.position.turn();
        Some(format!("{loser} forfeited: {cause}"))
    }

    /// Returns the side that resigned, if either did.
    pub const fn resigned(&self) -> Option<Mark> {
        match self.ending {
            Some(Ending::Resigned(side)) => Some(side),
            _ => None,
        }
    }
}

// Playing, undoing and redoing moves.
impl Game {
    /// Plays a move for the side to move, if it is legal. Any moves that were undone can then no
    /// longer be redone.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.ending.is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.position.check_move(cell)?;

        self.play_unchecked(cell);
        self.undone_moves.clear();
        Ok(())
    }

    fn play_unchecked(&mut self, cell: Cell) {
        self.position.play(cell);
        self.moves.push(cell);
        self.ending = self.position.outcome().map(Ending::OnTheBoard);
    }

    /// Takes back every move after the first `ply` moves. It also takes back an ending that the
    /// board does not show, such as a resignation.
    pub fn undo_to(&mut self, ply: usize) {
        self.position = self.position_at(ply);
        self.ending = self.position.outcome().map(Ending::OnTheBoard);
        self.opening_length = self.opening_length.min(ply);

        let taken_back = self.moves.drain(ply..);
        self.undone_moves.extend(taken_back.rev());
    }

    pub fn can_redo(&self) -> bool {
        !self.undone_moves.is_empty() && self.ending.is_none()
    }

    /// Plays the next undone move again, if there is one.
    pub fn redo(&mut self) {
        if let Some(cell) = self.undone_moves.pop() {
            self.play_unchecked(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game;

    #[test]
    fn redo_restores_what_undo_took_back() {
        let whole_game = game(Rules::CLASSIC, &[0, 3, 1, 4, 2]);
        let mut game = whole_game.clone();

        game.undo_to(4);
        game.undo_to(2);
        assert_eq!(*game.position(), whole_game.position_at(2));

        for _ in 0..3 {
            game.redo();
        }
        assert_eq!(game, whole_game);
    }

    #[test]
    fn a_new_move_forgets_the_undone_ones() {
        let mut game = game(Rules::CLASSIC, &[0, 3]);
        game.undo_to(1);
        assert!(game.can_redo());

        game.play(Cell::new(8)).unwrap();
        assert!(!game.can_redo());
    }
}
