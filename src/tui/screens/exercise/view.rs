//! Drawing an exercise: the board with what has been tried on it, and the words for each step.

use ratatui::prelude::*;

use super::{Exercise, Step};
use crate::coach::{Goal, Kind, Perspective, Puzzle, Reason, Tactic};
use crate::engine::Value;
use crate::game::{Cell, Cells, Position};
use crate::tui::drawing::{Surface, sentence, theme};
use crate::tui::screens::board_pane::{BoardPaneView, Doing};
use crate::tui::widgets::Notes;

impl Exercise {
    pub fn draw<'a, 'b>(&self, surface: &'a mut Surface<'b>, area: Rect) -> BoardPaneView<'a, 'b> {
        let doing = match self.step {
            Step::Asking { .. } => Doing::Choosing,
            Step::Judging(_) | Step::Wrong { .. } => Doing::Watching,
            Step::Solved { .. } | Step::Revealed => Doing::Reviewing,
        };
        self.table.draw_position(surface, area, self.board(), doing)
    }

    /// The position with what has been tried, its last move, and the notes on it.
    fn board(&self) -> (Position, Option<Cell>, Notes) {
        let (puzzle, mut notes) = (&self.puzzle, Notes::default());
        let star = |notes: &mut Notes, cells: Cells| {
            cells.iter().for_each(|cell| notes.sign(cell, "*", "* right", theme::GOOD))
        };
        let tried = match &self.step {
            Step::Asking { hint: false } => Vec::new(),
            Step::Asking { hint: true } if puzzle.is_drill => {
                star(&mut notes, puzzle.advice().map_or(puzzle.solutions, |advice| advice.cells));
                Vec::new()
            }
            Step::Asking { hint: true } => {
                notes.lit = hint(puzzle).0;
                Vec::new()
            }
            Step::Judging(cell) => vec![*cell],
            Step::Wrong { cell, refutation: Some(reason), .. } if puzzle.is_drill => {
                [&[*cell], &reason.line[..self.played_out]].concat()
            }
            // The threat is shown before it is carried out.
            Step::Wrong { cell, refutation: Some(reason), .. } => {
                notes.threat(reason);
                vec![*cell]
            }
            Step::Wrong { cell, left, .. }
                if puzzle.is_drill && (left.is_win() || puzzle.value == Value::Unknown) =>
            {
                vec![*cell]
            }
            Step::Wrong { cell, reply, .. } | Step::Solved { cell, reply } => {
                [*cell].into_iter().chain(*reply).collect()
            }
            Step::Revealed => {
                star(&mut notes, puzzle.fastest);
                let slower = puzzle.solutions - puzzle.fastest;
                slower.iter().for_each(|cell| notes.sign(cell, "+", "slower", theme::FAINT));
                Vec::new()
            }
        };
        let position = tried.iter().copied().fold(puzzle.position, Position::after);
        (position, tried.last().copied().or(self.reply), notes)
    }

    /// A headline, and a sentence or two.
    pub fn words(&self) -> (Line<'static>, String) {
        let (puzzle, labels) = (&self.puzzle, self.puzzle.position.rules().screen_labels());
        let (mover, other) = (puzzle.position.turn(), puzzle.position.turn().other());
        let task = Line::styled(
            format!("{mover} to move and {}", puzzle.aim()),
            theme::mark(mover).bold(),
        );
        match (&self.step, self.reply) {
            (Step::Asking { hint: true }, _) => {
                let rule = puzzle.advice().map(|advice| format!("Hint. {}.", advice.rule.words()));
                (task, rule.unwrap_or_else(|| hint(puzzle).1.into()))
            }
            (Step::Asking { .. }, Some(reply)) => {
                (task, format!("Right. {other} answers {}.", labels.of(reply)))
            }
            (Step::Asking { .. } | Step::Judging(_), _) => (task, String::new()),
            (Step::Wrong { cell, reply, left, refutation }, _) => {
                let answer = reply.map_or(String::new(), |reply| {
                    format!("{other} answers {}, and ", labels.of(reply))
                });
                let why = match (refutation, left) {
                    (Some(reason), _) => reason.words(&Perspective::to(mover, labels)),
                    (None, Value::Win(_)) => "There is a quicker way to win.".into(),
                    (None, Value::Draw) => sentence(&format!("{answer}it is only a draw")),
                    (None, Value::Unknown) => sentence(&format!("{answer}no forced win is found")),
                    (None, Value::Loss(_)) => "That loses.".into(),
                };
                (Line::styled(format!("Not {}", labels.phrase(*cell)), theme::WARNING), why)
            }
            (Step::Solved { .. }, _) => {
                (Line::styled("Solved!", theme::GOOD), self.start.explain(&self.moves, labels))
            }
            (Step::Revealed, _) => {
                let answer = puzzle.answer_in_words(labels);
                (
                    task,
                    format!("The answer is {answer}. {}", puzzle.explain(&puzzle.answer, labels)),
                )
            }
        }
    }
}

/// The marks that the win builds on or, failing those, the row of the answer.
fn hint(puzzle: &Puzzle) -> (Cells, &'static str) {
    let (position, first) = (&puzzle.position, puzzle.answer[0]);
    let reason = Reason::forced(position, puzzle.answer.clone(), Kind::Missed);
    let marks = reason.lit & position.taken();
    let advice = match reason.kind {
        _ if puzzle.goal() == Goal::Draw || marks.is_empty() => {
            let row = |cell| position.rules().column_and_row(cell).1;
            let cells = position.rules().cells().filter(|cell| row(cell) == row(first));
            return (cells, "Hint: look at the lit row.");
        }
        Kind::Missed(Tactic::Line) => "Hint: complete the lit line.",
        Kind::Missed(Tactic::ChainOfFours) => "Hint: make four after four, from the lit marks.",
        Kind::Missed(Tactic::Fork | Tactic::OpenFour) => {
            "Hint: make two threats at once, from the lit marks."
        }
        _ => "Hint: keep making threats, from the lit marks.",
    };
    (marks, advice)
}
