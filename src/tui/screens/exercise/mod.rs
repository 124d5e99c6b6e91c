//! An exercise: one position that a person solves on a board pane, in a puzzle or in a lesson.
//!
//! The person chooses a cell, and it is judged. A right move either solves the exercise or is answered,
//! and then there is more to find. A wrong move can be tried again.
//!
//! An exercise in a lesson or in the test is a drill. After a wrong move, a drill plays out the other
//! side's win, one move at a time. `notes` has what is drawn on the board, and `view` the rest.

mod notes;
mod view;

use std::time::Duration;

use super::board_pane::{BoardPane, StrikeAnimation};
use crate::coach::{Judgement, Puzzle, Reason, ThreatLine};
use crate::engine::{Cancel, Value};
use crate::game::Cell;
use crate::tui::input::{Action, Debounce};
use crate::tui::model::{Job, Session};

/// The pause before each move that plays out the other side's win.
const PLAY_OUT_PAUSE: Duration = Duration::from_millis(1200);

pub struct Exercise {
    /// The puzzle as it was first set.
    pub original: Puzzle,
    /// What is left to solve after the right moves so far and the replies to them.
    pub remaining_puzzle: Puzzle,
    /// The other side's move that led to the remaining puzzle, unless that is still the original.
    pub last_reply: Option<Cell>,
    pub state: ExerciseState,
    /// How much help the board gives. It stays through a wrong move, until the next right one.
    pub help: Help,
    /// The lines that the person's last move made, which a drill goes on drawing after the reply.
    own_lines: Vec<ThreatLine>,
    /// The right moves so far, each followed by the reply to it.
    moves: Vec<Cell>,
    pane: BoardPane,
}

pub enum ExerciseState {
    /// The person is choosing a cell.
    Asking,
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

/// How much the board shows of the answer. Each hint goes one step further.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    None,
    /// The board draws what matters in the position.
    Picture,
    /// The board marks the right cells too.
    RightCells,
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
            remaining_puzzle: puzzle,
            last_reply: None,
            state: ExerciseState::Asking,
            help: Help::None,
            own_lines: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// Returns a drill that begins just after the other side has replied to these lines of the person's.
    pub fn after_reply(puzzle: Puzzle, own_lines: Vec<ThreatLine>, reply: Cell) -> Self {
        Self { own_lines, last_reply: Some(reply), ..Self::new(puzzle) }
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
        self.next_played_out_move_at().is_some()
    }

    /// Handles a key or a click.
    pub fn update(&mut self, action: Action, session: &mut Session) {
        let is_being_judged = matches!(self.state, ExerciseState::Judging(_));
        if is_being_judged || self.is_over() {
            return;
        }
        if self.is_playing_out() {
            self.play_out_every_move();
            return;
        }

        match action {
            Action::Reveal if !self.remaining_puzzle.is_drill => self.reveal(),
            Action::Tips | Action::Reveal => self.give_next_hint(),
            Action::Confirm | Action::Undo | Action::Move(_) if self.is_wrong() => {
                self.state = ExerciseState::Asking;
            }
            _ => {
                if let Some(cell) =
                    self.pane.handle_cursor_action(action, &self.remaining_puzzle.position)
                {
                    self.choose(cell, session);
                }
            }
        }
    }

    /// Takes a cell as the person's answer. It is judged at once if that is quick, so that a pass is saved
    /// before the next key is handled. Otherwise it goes to the worker.
    pub fn choose(&mut self, cell: Cell, session: &mut Session) {
        let position = &self.remaining_puzzle.position;
        if let Err(illegal) = position.check_move(cell) {
            session.refuse_move(position.rules().screen_labels().explain_illegal_move(illegal));
            return;
        }
        self.state = ExerciseState::Judging(cell);
        if self.remaining_puzzle.is_quick_to_judge(cell) {
            self.on_judgement(self.remaining_puzzle.judge(cell, &Cancel::default()), session);
        }
    }

    /// Judges a right move that is still with the worker, because the screen is closing and the move may
    /// solve the puzzle.
    pub fn settle_before_leaving(&mut self, session: &mut Session) {
        if let ExerciseState::Judging(cell) = self.state
            && self.remaining_puzzle.may_be_solved_by(cell)
        {
            self.on_judgement(self.remaining_puzzle.judge(cell, &Cancel::default()), session);
        }
    }

    fn give_next_hint(&mut self) {
        self.state = ExerciseState::Asking;
        let has_picture_to_show =
            self.help == Help::None && notes::has_picture(&self.remaining_puzzle);
        self.help = if has_picture_to_show { Help::Picture } else { Help::RightCells };
    }

    /// Gives up, and shows the answer.
    pub fn reveal(&mut self) {
        self.state = ExerciseState::Revealed;
    }

    /// Returns the job that judges the chosen cell, while one waits to be judged.
    pub fn job(&self) -> Option<Job> {
        let ExerciseState::Judging(cell) = self.state else { return None };
        Some(Job::Judge { puzzle: self.remaining_puzzle.clone(), cell })
    }

    /// Takes the judgement of the chosen cell.
    pub fn on_judgement(&mut self, judgement: Judgement, session: &mut Session) {
        let ExerciseState::Judging(cell) = self.state else { return };
        let now = session.now;
        session.debounce = Debounce::GameEnded(now);
        match judgement {
            Judgement::Right { reply, rest } => {
                let position = &self.remaining_puzzle.position;
                self.own_lines = ThreatLine::made_by(position, position.turn(), cell);
                self.moves.push(cell);
                self.moves.push(reply);
                self.remaining_puzzle = rest;
                self.last_reply = Some(reply);
                self.help = Help::None;
                self.state = ExerciseState::Asking;
            }
            Judgement::Solved { reply } => {
                self.moves.extend(move_and_reply(cell, reply));
                self.state = ExerciseState::Solved { cell, reply };
                self.pane.strike_animation = StrikeAnimation::starting_at(now);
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

    /// Returns when the board next changes by itself.
    pub fn deadline(&self) -> Option<Duration> {
        self.next_played_out_move_at().or(self.pane.strike_animation.deadline())
    }

    /// Plays out the next move, or draws more of the winning stroke. Call it when the deadline has come.
    pub fn wake(&mut self, now: Duration) {
        self.pane.strike_animation.advance(now);
        let is_due = self.next_played_out_move_at().is_some_and(|due| due <= now);
        if is_due && let ExerciseState::Wrong(wrong) = &mut self.state {
            wrong.moves_played_out += 1;
            wrong.next_move_at = now + PLAY_OUT_PAUSE;
        }
    }

    fn next_played_out_move_at(&self) -> Option<Duration> {
        let ExerciseState::Wrong(wrong) = &self.state else { return None };
        let has_moves_left = wrong.moves_played_out < wrong.refutation_length();
        if self.remaining_puzzle.is_drill && has_moves_left {
            Some(wrong.next_move_at)
        } else {
            None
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
