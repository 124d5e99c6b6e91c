//! One game: its moves, with undo and redo, and how it ended.

use std::sync::Arc;

use super::{Cell, IllegalMove, Mark, Outcome, Position, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    first: Mark,
    moves: Vec<Cell>,
    /// How many of the first moves were given, and chosen by neither side.
    opening: usize,
    undone: Vec<Cell>,
    position: Position,
    ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By a line, or with no move left.
    OnTheBoard(Outcome),
    Resigned(Mark),
    /// By a bot, with a cause that is safe to print.
    Forfeited(Mark, Arc<str>),
    /// Another program's record states this result, and these words say how, as in ` on time`.
    Stated(Outcome, &'static str),
}

impl Ending {
    pub const fn outcome(&self) -> Outcome {
        match *self {
            Self::OnTheBoard(outcome) | Self::Stated(outcome, _) => outcome,
            Self::Resigned(loser) | Self::Forfeited(loser, _) => Outcome::win_for(loser.other()),
        }
    }

    /// What follows the outcome in a sentence.
    pub const fn how(&self) -> &'static str {
        match self {
            Self::OnTheBoard(_) => "",
            Self::Resigned(_) => " by resignation",
            Self::Forfeited(..) => " by forfeit",
            Self::Stated(_, how) => how,
        }
    }
}

impl Game {
    pub fn new(rules: Rules, first: Mark) -> Self {
        let position = Position::new(rules, first);
        Self { first, moves: Vec::new(), opening: 0, undone: Vec::new(), position, ending: None }
    }

    /// The same game, with so many of its first moves, or all that it has, taken as given.
    pub fn with_opening(self, moves: usize) -> Self {
        Self { opening: moves.min(self.moves.len()), ..self }
    }

    /// Starts again from the opening, and keeps the memory.
    pub fn restart(&mut self, first: Mark) {
        self.first = first;
        self.moves.truncate(self.opening);
        self.undone.clear();
        (self.position, self.ending) = (self.played_from_the_start(self.opening), None);
    }

    pub const fn opening(&self) -> usize {
        self.opening
    }

    pub const fn rules(&self) -> Rules {
        self.position.rules()
    }

    pub const fn first(&self) -> Mark {
        self.first
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    pub const fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().map(Ending::outcome)
    }

    /// Ends the game off the board, unless it is over already.
    pub fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }

    /// The side to move loses, unless the game is over already.
    pub fn forfeit(&mut self, cause: &str) {
        self.end(Ending::Forfeited(self.position.turn(), crate::text::printable(cause).into()));
    }

    pub fn forfeit_notice(&self) -> Option<String> {
        self.forfeit_cause().map(|cause| format!("{} forfeited: {cause}", self.position.turn()))
    }

    /// Safe to print.
    pub fn forfeit_cause(&self) -> Option<&str> {
        if let Some(Ending::Forfeited(_, cause)) = &self.ending { Some(cause) } else { None }
    }

    pub const fn resigned(&self) -> Option<Mark> {
        if let Some(Ending::Resigned(side)) = self.ending { Some(side) } else { None }
    }

    /// Who is to move once `ply` moves have been made.
    pub const fn mover(&self, ply: usize) -> Mark {
        if ply.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// The plies at which this side chose a move, which leaves out a given opening.
    pub fn plies_of(&self, side: Mark) -> impl DoubleEndedIterator<Item = usize> {
        (self.opening..self.moves.len()).filter(move |&ply| self.mover(ply) == side)
    }

    /// The position once `ply` moves have been made.
    pub fn position_at(&self, ply: usize) -> Position {
        if ply == self.moves.len() { self.position } else { self.played_from_the_start(ply) }
    }

    fn played_from_the_start(&self, plies: usize) -> Position {
        let mut position = Position::new(self.rules(), self.first);
        self.moves[..plies].iter().for_each(|&cell| position.play(cell));
        position
    }

    /// A new move forgets the undone ones.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.ending.is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.position.check(cell)?;
        self.push(cell);
        self.undone.clear();
        Ok(())
    }

    fn push(&mut self, cell: Cell) {
        self.position.play(cell);
        self.moves.push(cell);
        self.ending = self.position.outcome().map(Ending::OnTheBoard);
    }

    /// Takes back every move after the first `ply`, and an ending off the board.
    pub fn undo_to(&mut self, ply: usize) {
        self.position = self.position_at(ply);
        self.ending = self.position.outcome().map(Ending::OnTheBoard);
        self.opening = self.opening.min(ply);
        self.undone.extend(self.moves.drain(ply..).rev());
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.ending.is_none()
    }

    /// Plays the next undone move again, if there is one.
    pub fn redo(&mut self) {
        if let Some(cell) = self.undone.pop() {
            self.push(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game;

    #[test]
    fn redo_restores_what_undo_took_back() {
        let whole = game(Rules::CLASSIC, &[0, 3, 1, 4, 2]);
        let mut game = whole.clone();
        game.undo_to(4);
        game.undo_to(2);
        assert_eq!(*game.position(), whole.position_at(2));
        (0..3).for_each(|_| game.redo());
        assert_eq!(game, whole);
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
