//! One game as the list of its moves, with undo and redo.

use std::sync::Arc;

use super::{Cell, IllegalMove, Mark, Outcome, Position, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    first: Mark,
    moves: Vec<Cell>,
    undone: Vec<Cell>,
    position: Position,
    /// Why the side to move gave the game up, if it did.
    forfeit: Option<Arc<str>>,
}

impl Game {
    pub fn new(rules: Rules, first: Mark) -> Self {
        let position = Position::new(rules, first);
        Self { first, moves: Vec::new(), undone: Vec::new(), position, forfeit: None }
    }

    pub fn replay(rules: Rules, first: Mark, moves: &[Cell]) -> Result<Self, IllegalMove> {
        let mut game = Self::new(rules, first);
        game.moves.reserve(moves.len());
        moves.iter().try_for_each(|&cell| game.play(cell))?;
        Ok(game)
    }

    /// Empties the board for another game, and keeps the memory.
    pub fn restart(&mut self, first: Mark) {
        self.moves.clear();
        self.undone.clear();
        (self.first, self.position, self.forfeit) =
            (first, Position::new(self.rules(), first), None);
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

    pub fn outcome(&self) -> Option<Outcome> {
        let by_forfeit =
            self.forfeit.as_ref().map(|_| Outcome::win_for(self.position.turn().other()));
        self.position.outcome().or(by_forfeit)
    }

    /// The side to move loses, unless the game is over already.
    pub fn forfeit(&mut self, cause: &str) {
        if self.outcome().is_none() {
            self.forfeit = Some(crate::text::printable(cause).into());
        }
    }

    pub fn forfeit_notice(&self) -> Option<String> {
        self.forfeit_cause().map(|cause| format!("{} forfeited: {cause}", self.position.turn()))
    }

    /// Safe to print.
    pub fn forfeit_cause(&self) -> Option<&str> {
        self.forfeit.as_deref()
    }

    /// Who is to move once `ply` moves have been made.
    pub const fn mover(&self, ply: usize) -> Mark {
        if ply.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// The position once `ply` moves have been made.
    pub fn position_at(&self, ply: usize) -> Position {
        if ply == self.moves.len() {
            return self.position;
        }
        let mut position = Position::new(self.rules(), self.first);
        self.moves[..ply].iter().for_each(|&cell| position.play(cell));
        position
    }

    /// A new move forgets the undone ones.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.forfeit.is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.position.check(cell)?;
        self.position.play(cell);
        self.moves.push(cell);
        self.undone.clear();
        Ok(())
    }

    /// Takes back every move after the first `ply`.
    pub fn undo_to(&mut self, ply: usize) {
        self.position = self.position_at(ply);
        self.forfeit = None;
        self.undone.extend(self.moves.drain(ply..).rev());
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.forfeit.is_none()
    }

    /// Plays the next undone move again, if there is one.
    pub fn redo(&mut self) {
        if let Some(cell) = self.undone.pop() {
            self.position.play(cell);
            self.moves.push(cell);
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
