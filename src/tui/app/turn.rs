//! The turn state: a person moves, or waits for the computer's reply. Two computers are paused here.

use super::{Action, App, Notice, Run, State, Wait};
use crate::game::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub wait: Wait,
    /// The cell number that digits have spelled so far, on a board where one digit is not enough.
    pub typed: Option<usize>,
}

impl App {
    pub(super) fn on_turn(&mut self, turn: Turn, action: Action) {
        let rules = self.series.setup.rules;
        self.set_typed(None);
        match action {
            Action::Move(direction) => {
                self.cursor =
                    rules.ray(self.cursor, direction.offset()).next().unwrap_or(self.cursor);
            }
            Action::Digit(digit) if rules.is_3x3() => self.place(Cell::new(digit.into())),
            Action::Digit(digit) => {
                // A fourth digit starts a new number.
                let so_far = turn.typed.filter(|&number| number < 100).unwrap_or(0);
                self.set_typed(Some(so_far * 10 + usize::from(digit)));
            }
            Action::Erase => {
                self.set_typed(turn.typed.filter(|&number| number > 9).map(|n| n / 10))
            }
            Action::Confirm => self.place(turn.typed.map_or(self.cursor, Cell::new)),
            Action::Place(cell) => self.place(cell),
            Action::Autoplay => self.proceed(true),
            Action::Continuous => {
                self.run = Run::Endless;
                self.proceed(true);
            }
            Action::Back if turn.typed.is_some() => {}
            _ => self.on_any_game(action),
        }
    }

    fn set_typed(&mut self, typed: Option<usize>) {
        if let State::Turn(turn) = &mut self.state {
            turn.typed = typed;
        }
        if let Some(number) = typed {
            self.point_at(Cell::new(number));
        }
    }

    fn point_at(&mut self, cell: Cell) {
        if cell.index() < self.series.setup.rules.cell_count() {
            self.cursor = cell;
        }
    }

    fn place(&mut self, cell: Cell) {
        let position = self.series.round.game.position();
        if !self.series.setup.is_person(position.turn()) {
            self.notice = Some(Notice::NotYourTurn);
            return;
        }
        match position.check(cell) {
            Err(illegal) => self.notice = Some(Notice::Refused(illegal)),
            Ok(()) => {
                self.series.round.person_moved = true;
                self.run = Run::NONE;
                self.scroll = None;
                self.point_at(cell);
                self.play(cell, false);
            }
        }
    }

    /// Back to the last move that a person's side made, or by one move between computers.
    pub(super) fn undo(&mut self) {
        let (setup, game) = (self.series.setup, &self.series.round.game);
        let mut plies = (0..game.moves().len()).rev();
        match plies.find(|&ply| setup.people() == 0 || setup.is_person(game.mover(ply))) {
            Some(ply) => self.series.undo_to(ply),
            None => self.notice = Some(Notice::NothingToUndo),
        }
        self.scroll = None;
        self.proceed(false);
    }

    /// On to a person's next turn, or by one move between computers.
    pub(super) fn redo(&mut self) {
        let (setup, game) = (self.series.setup, &mut self.series.round.game);
        if !game.can_redo() {
            self.notice = Some(Notice::NothingToRedo);
            return;
        }
        game.redo();
        if setup.is_opponent(game.position().turn()) {
            game.redo();
        }
        self.scroll = None;
        self.after_move(false);
    }
}
