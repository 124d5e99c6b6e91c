//! An exercise: one position that a person solves on a board pane, in a puzzle or in a lesson.
//!
//! The person chooses a cell, and the worker judges it. A right move either solves the exercise or is
//! answered, and then there is more to find. A wrong move can be tried again.
//!
//! An exercise in a lesson or in the test is a drill. A drill never gives its answer away, and after a
//! wrong move it plays out the other side's win, one move at a time.

mod view;

use std::time::Duration;

use super::board_pane::BoardPane;
use crate::coach::{Judgement, Puzzle, Reason};
use crate::engine::Value;
use crate::game::{Cell, IllegalMove};
use crate::tui::input::Action;
use crate::tui::model::Job;

/// The pause before each move that plays out the other side's win.
const PLAY_OUT_PAUSE: Duration = Duration::from_millis(800);

pub struct Exercise {
    /// The puzzle as it was first set.
    pub original: Puzzle,
    /// What is left to solve after the right moves so far and the replies to them.
    pub remaining: Puzzle,
    /// The other side's move that led to the remaining puzzle, unless that is still the original.
    pub last_reply: Option<Cell>,
    pub state: ExerciseState,
    /// The right moves so far, each followed by the reply to it.
    moves: Vec<Cell>,
    pane: BoardPane,
}

pub enum ExerciseState {
    /// The person is choosing a cell.
    Asking {
        shows_hint: bool,
    },
    /// The person has chosen this cell, and the worker is judging it.
    Judging(Cell),
    Wrong(Box<WrongMove>),
    Solved {
        cell: Cell,
        reply: Option<Cell>,
    },
    /// The person has given up, and the answer is shown.
    Revealed,
}

/// A move that does not solve the puzzle, and what follows from it.
pub struct WrongMove {
    pub cell: Cell,
    /// The other side's forced win after the move, if it has one.
    pub refutation: Option<Reason>,
    /// The other side's best reply, unless the move ended the game.
    reply: Option<Cell>,
    /// What the move is worth to the person who made it.
    value: Value,
    /// How many moves of the refutation are on the board. Only a drill plays them out.
    moves_played_out: usize,
    /// When the next move of the refutation is due.
    next_move_at: Duration,
}

impl WrongMove {
    fn refutation_length(&self) -> usize {
        self.refutation.as_ref().map_or(0, |refutation| refutation.forced_win.len())
    }
}

impl Exercise {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            pane: BoardPane::new(puzzle.position.rules()),
            original: puzzle.clone(),
            remaining: puzzle,
            last_reply: None,
            state: ExerciseState::Asking { shows_hint: false },
            moves: Vec::new(),
        }
    }

    pub const fn is_solved(&self) -> bool {
        matches!(self.state, ExerciseState::Solved { .. })
    }

    /// Says whether a wrong move is on the board.
    pub const fn is_wrong(&self) -> bool {
        matches!(self.state, ExerciseState::Wrong(_))
    }

    /// Says whether the exercise takes no more moves, because it is solved or its answer is shown.
    pub const fn is_over(&self) -> bool {
        matches!(self.state, ExerciseState::Solved { .. } | ExerciseState::Revealed)
    }

    /// Says whether a drill is in the middle of playing out the other side's win.
    pub fn is_playing_out(&self) -> bool {
        self.deadline().is_some()
    }

    /// Handles a key or a click. It fails if the person chose a cell that cannot be played.
    pub fn update(&mut self, action: Action) -> Result<(), IllegalMove> {
        let is_being_judged = matches!(self.state, ExerciseState::Judging(_));
        if is_being_judged || self.is_over() {
            return Ok(());
        }
        if self.is_playing_out() {
            self.play_out_every_move();
            return Ok(());
        }

        match action {
            Action::Reveal if !self.remaining.is_drill => self.reveal(),
            Action::Tips | Action::Reveal => {
                self.state = ExerciseState::Asking { shows_hint: true };
            }
            Action::Confirm | Action::Undo | Action::Move(_) if self.is_wrong() => {
                self.state = ExerciseState::Asking { shows_hint: false };
            }
            _ => self.choose_cell(action)?,
        }
        Ok(())
    }

    /// Moves the cursor or, if the action chooses a cell, sends that cell to be judged.
    fn choose_cell(&mut self, action: Action) -> Result<(), IllegalMove> {
        let position = &self.remaining.position;
        if let Some(cell) = self.pane.handle_cursor_action(action, position) {
            position.check_move(cell)?;
            self.state = ExerciseState::Judging(cell);
        }
        Ok(())
    }

    /// Gives up, and shows the answer.
    pub fn reveal(&mut self) {
        self.state = ExerciseState::Revealed;
    }

    /// Returns the job that judges the chosen cell, while one waits to be judged.
    pub fn job(&self) -> Option<Job> {
        let ExerciseState::Judging(cell) = self.state else { return None };
        Some(Job::Judge { puzzle: self.remaining.clone(), cell })
    }

    /// Takes the worker's judgement of the chosen cell.
    pub fn on_judgement(&mut self, judgement: Judgement, now: Duration) {
        let ExerciseState::Judging(cell) = self.state else { return };
        match judgement {
            Judgement::Right { reply, rest } => {
                self.moves.push(cell);
                self.moves.push(reply);
                self.remaining = rest;
                self.last_reply = Some(reply);
                self.state = ExerciseState::Asking { shows_hint: false };
            }
            Judgement::Solved { reply } => {
                self.moves.extend(move_and_reply(cell, reply));
                self.state = ExerciseState::Solved { cell, reply };
            }
            Judgement::Wrong { reply, left, refutation } => {
                let wrong = WrongMove {
                    cell,
                    refutation,
                    reply,
                    value: left,
                    moves_played_out: 0,
                    next_move_at: now + PLAY_OUT_PAUSE,
                };
                self.state = ExerciseState::Wrong(Box::new(wrong));
            }
        }
    }

    /// Returns when the next move is due, while a drill is playing out the other side's win.
    pub fn deadline(&self) -> Option<Duration> {
        let ExerciseState::Wrong(wrong) = &self.state else { return None };
        let has_moves_left = wrong.moves_played_out < wrong.refutation_length();
        if self.remaining.is_drill && has_moves_left { Some(wrong.next_move_at) } else { None }
    }

    /// Puts the next move of the other side's win on the board. Call it when the deadline has come.
    pub fn play_out_next_move(&mut self, now: Duration) {
        if let ExerciseState::Wrong(wrong) = &mut self.state {
            wrong.moves_played_out += 1;
            wrong.next_move_at = now + PLAY_OUT_PAUSE;
        }
    }

    fn play_out_every_move(&mut self) {
        if let ExerciseState::Wrong(wrong) = &mut self.state {
            wrong.moves_played_out = wrong.refutation_length();
        }
    }
}

fn move_and_reply(cell: Cell, reply: Option<Cell>) -> Vec<Cell> {
    match reply {
        Some(reply) => vec![cell, reply],
        None => vec![cell],
    }
}
