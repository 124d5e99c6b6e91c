//! Draws an exercise's board with what has been tried on it, and words the status under the board.

use ratatui::prelude::*;

use super::notes::PuzzleHint;
use super::{Exercise, ExerciseState, Help, WrongMove, move_and_reply};
use crate::coach::Perspective;
use crate::engine::Value;
use crate::game::{Cell, Labels};
use crate::tui::drawing::{Surface, as_sentence, theme};
use crate::tui::screens::board_pane::{Activity, BoardPaneView};

impl Exercise {
    /// Draws the board, and returns the room around it for the screen to fill.
    pub fn draw<'a, 'b>(&self, surface: &'a mut Surface<'b>, area: Rect) -> BoardPaneView<'a, 'b> {
        let mut position = self.remaining_puzzle.position;
        let mut last_move = self.last_reply;
        for cell in self.moves_to_draw() {
            position = position.after(cell);
            last_move = Some(cell);
        }

        let activity = match self.state {
            ExerciseState::Asking => Activity::Choosing,
            ExerciseState::Judging(_) | ExerciseState::Wrong(_) => Activity::Watching,
            ExerciseState::Solved { .. } | ExerciseState::Revealed => Activity::Reviewing,
        };
        self.pane.draw_position(surface, area, (position, last_move, self.notes()), activity)
    }

    /// Returns the moves to draw on top of the remaining puzzle's position.
    fn moves_to_draw(&self) -> Vec<Cell> {
        match &self.state {
            ExerciseState::Asking | ExerciseState::Revealed => Vec::new(),
            ExerciseState::Judging(cell) => vec![*cell],
            ExerciseState::Wrong(wrong) => self.wrong_moves_to_draw(wrong),
            ExerciseState::Solved { cell, reply } => move_and_reply(*cell, *reply),
        }
    }

    /// Returns a wrong move, followed by as many moves as show why it is wrong.
    fn wrong_moves_to_draw(&self, wrong: &WrongMove) -> Vec<Cell> {
        if let Some(refutation) = &wrong.refutation {
            let mut moves = vec![wrong.cell];
            moves.extend(&refutation.forced_win[..wrong.moves_played_out]);
            return moves;
        }

        // A drill can refuse a move that wins too slowly, or that does not do what the lesson asks.
        // The other side's reply would explain neither.
        let reply_explains_nothing =
            wrong.value.is_win() || self.remaining_puzzle.value == Value::Unknown;
        if self.remaining_puzzle.is_drill && reply_explains_nothing {
            return vec![wrong.cell];
        }
        move_and_reply(wrong.cell, wrong.reply)
    }

    /// Returns the first line of the status: the task, or whether the move was right.
    pub fn headline(&self) -> Line<'static> {
        match &self.state {
            ExerciseState::Asking | ExerciseState::Judging(_) | ExerciseState::Revealed => {
                let mover = self.remaining_puzzle.position.turn();
                let task = format!("{mover} to move and {}", self.remaining_puzzle.task_in_words());
                Line::styled(task, theme::mark_style(mover).bold())
            }
            ExerciseState::Wrong(wrong) => {
                Line::styled(format!("Not {}", self.labels().phrase(wrong.cell)), theme::WARNING)
            }
            ExerciseState::Solved { .. } => Line::styled("Solved!", theme::GOOD),
        }
    }

    /// Returns the sentence or two that go under the headline. It is empty if there is nothing to say.
    pub fn explanation(&self) -> String {
        let puzzle = &self.remaining_puzzle;
        match &self.state {
            ExerciseState::Asking => self.words_while_asking(),
            ExerciseState::Judging(_) => String::new(),
            ExerciseState::Wrong(wrong) => self.why_it_is_wrong(wrong),
            ExerciseState::Solved { .. } => self.original.explain(&self.moves, self.labels()),
            ExerciseState::Revealed => {
                let answer = puzzle.answer_in_words(self.labels());
                let why = puzzle.explain(&puzzle.answer, self.labels());
                format!("The answer is {answer}. {why}")
            }
        }
    }

    fn words_while_asking(&self) -> String {
        let puzzle = &self.remaining_puzzle;
        match (self.help, self.last_reply) {
            (Help::None, None) => String::new(),
            (Help::None, Some(reply)) => format!("Right. {}.", self.describe_reply(reply)),
            (Help::Picture, _) => match puzzle.advice() {
                Some(advice) => format!("Hint. {}.", advice.rule.in_words()),
                None => PuzzleHint::of(puzzle).text.into(),
            },
            (Help::RightCells, _) => "Hint: play on a star.".into(),
        }
    }

    fn why_it_is_wrong(&self, wrong: &WrongMove) -> String {
        if let Some(refutation) = &wrong.refutation {
            let mover = self.remaining_puzzle.position.turn();
            return refutation.in_words(&Perspective::of_player(mover, self.labels()));
        }

        let result = match wrong.value {
            Value::Win(_) => return "There is a quicker way to win.".into(),
            Value::Loss(_) => return "That loses.".into(),
            Value::Draw => "it is only a draw",
            Value::Unknown => "no sure win is found",
        };
        match wrong.reply {
            Some(reply) => as_sentence(&format!("{}, and {result}", self.describe_reply(reply))),
            None => as_sentence(result),
        }
    }

    /// Returns a clause such as `O answers 4`.
    fn describe_reply(&self, reply: Cell) -> String {
        let other_side = self.remaining_puzzle.position.turn().other();
        format!("{other_side} answers {}", self.labels().label(reply))
    }

    fn labels(&self) -> Labels {
        self.remaining_puzzle.position.rules().screen_labels()
    }
}
