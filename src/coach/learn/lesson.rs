//! A lesson is a few steps, each with a sentence or two and a position to try. A step does not list its
//! right moves, because they are worked out from its position and its task.

use crate::coach::puzzle::Puzzle;
use crate::engine::{Cancel, Value};
use crate::game::{Cell, Game, Labels, Mark, Position, Rules, Spot};

/// The learner plays this side in every lesson and in the test.
pub const LEARNER: Mark = Mark::X;

/// A lesson teaches one idea in a few steps.
#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The progress file names the lesson by this id, so it must never change.
    pub id: &'static str,
    pub title: &'static str,
    /// This phrase says what the lesson teaches, to someone who has not taken it, such as "blocking".
    pub topic: &'static str,
    /// This phrase names the mistake that the lesson is about, such as "missing a win".
    pub mistake_name: &'static str,
    pub steps: &'static [LessonStep],
}

/// A lesson step is one position to try, with the words that introduce it.
#[derive(Debug, PartialEq, Eq)]
pub struct LessonStep {
    pub(super) task: Task,
    /// The moves in these cells lead to the step's position. The last of them is the opponent's.
    pub(super) moves: &'static [u8],
    /// The learner reads this text, in which `{}` stands for the board of [`UltimateTask::SendToBoard`].
    pub(super) instruction: &'static str,
    pub picture: StepPicture,
}

/// This says what the board draws while a step asks for its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepPicture {
    /// The board draws nothing until the learner asks for a hint.
    OnlyAsHint,
    /// The board draws what the instruction speaks of.
    Shown,
    /// The step first shows the learner's fork, and then the last of its moves blocks one of the lines.
    ForkThenBlock,
}

/// A task decides which moves are right in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// The learner must play a fastest win or, if there is no win, any move that does not lose.
    BestMoveOn3x3,
    Ultimate(UltimateTask),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UltimateTask {
    /// The learner must send the opponent to the small board with this number.
    SendToBoard(usize),
    /// The learner must send the opponent to a closed board, which lets them play anywhere.
    GiveAFreeMove,
    /// The learner must send the opponent where they cannot win a small board.
    GiveNoBoard,
    /// The learner must win a small board, without letting the opponent end the game at once.
    TakeABoardSafely,
    /// The learner must not let the opponent end the game at once.
    AvoidLosing,
}

impl LessonStep {
    pub fn rules(&self) -> Rules {
        match self.task {
            Task::BestMoveOn3x3 => Rules::CLASSIC,
            Task::Ultimate(_) => Rules::ultimate(false),
        }
    }

    /// Returns the step as a drill, with the board rotated or reflected by a `symmetry` from 0 to 7.
    pub fn puzzle(&self, symmetry: usize) -> Puzzle {
        let position = self.position(symmetry);
        match self.task {
            Task::BestMoveOn3x3 => {
                let puzzle = Puzzle::from_proof(&position, &Cancel::default());
                puzzle.expect("no lesson is lost").into_drill()
            }
            Task::Ultimate(task) => {
                let task = task.turned(symmetry);
                let solutions =
                    position.legal_moves().filter(|cell| task.is_done_by(&position, cell));
                Puzzle::drill(position, Value::Unknown, solutions)
            }
        }
    }

    /// Returns the instruction that goes with the puzzle of the same `symmetry`.
    pub fn instruction_for(&self, symmetry: usize) -> String {
        if let Task::Ultimate(task) = self.task
            && let UltimateTask::SendToBoard(board) = task.turned(symmetry)
        {
            return self.instruction.replace("{}", &board.to_string());
        }
        self.instruction.into()
    }

    /// Returns the step's position under a symmetry. The learner is to move in it.
    fn position(&self, symmetry: usize) -> Position {
        *self.game(symmetry).position()
    }

    /// Returns the moves that lead to the step's position, under a symmetry.
    pub fn game(&self, symmetry: usize) -> Game {
        let rules = self.rules();
        let mut moves = Vec::new();
        for &cell_number in self.moves {
            let cell = Cell::new(cell_number.into());
            moves.push(rules.apply_symmetry(cell, symmetry));
        }

        let first_to_move = if moves.len().is_multiple_of(2) { LEARNER } else { LEARNER.other() };
        Game::replay(rules, first_to_move, &moves).expect("a lesson's moves are legal")
    }
}

impl UltimateTask {
    /// Returns this task for a position that has been rotated or reflected by `symmetry`.
    fn turned(self, symmetry: usize) -> Self {
        let Self::SendToBoard(board) = self else {
            return self;
        };
        // The small boards are numbered like the cells of 3x3, so they turn in the same way.
        let turned_board = Rules::CLASSIC.apply_symmetry(Cell::new(board), symmetry);
        Self::SendToBoard(turned_board.index())
    }

    /// Returns whether the learner's move in `cell` does what this task asks.
    fn is_done_by(self, position: &Position, cell: Cell) -> bool {
        let after = position.after(cell);
        match self {
            Self::SendToBoard(board) => after.target_board() == Some(board),
            Self::GiveAFreeMove => after.target_board().is_none(),
            Self::GiveNoBoard => !can_take_a_board(&after),
            Self::TakeABoardSafely => position.wins_small_board(cell) && !can_end_the_game(&after),
            Self::AvoidLosing => !can_end_the_game(&after),
        }
    }
}

/// Returns whether the side to move in a game of ultimate can win a small board with its next move.
pub(super) fn can_take_a_board(position: &Position) -> bool {
    position.legal_moves().iter().any(|cell| position.wins_small_board(cell))
}

/// Returns whether the side to move can end the game with its next move.
fn can_end_the_game(position: &Position) -> bool {
    position.legal_moves().iter().any(|cell| position.after(cell).outcome().is_some())
}

/// Tells the learner what their move in `cell` has done in a lesson on ultimate: whether it takes a small
/// board, and where it sends the opponent.
pub fn describe_ultimate_move(puzzle: &Puzzle, cell: Cell) -> String {
    let position = &puzzle.position;
    let sending = where_it_sends(position, cell);
    let should_take_a_board = puzzle.solutions.iter().all(|right| position.wins_small_board(right));

    if position.wins_small_board(cell) {
        format!("You take board {}. {sending}", Spot::from_cell(cell).board)
    } else if should_take_a_board {
        format!("That does not take the board. {sending}")
    } else {
        sending
    }
}

/// Returns a sentence that says where the learner's move in `cell` sends the opponent.
fn where_it_sends(position: &Position, cell: Cell) -> String {
    let after = position.after(cell);
    let opponent = LEARNER.other();
    let place = Spot::from_cell(cell).place;
    let board = Labels::BoardAndPlace.describe_board(after.target_board());

    if after.target_board().is_none() {
        format!("Board {place} is closed, so {opponent} may play in {board}.")
    } else if can_take_a_board(&after) {
        format!("Cell {place} sends {opponent} to {board}, which {opponent} can win.")
    } else {
        format!("Cell {place} sends {opponent} to {board}.")
    }
}
