//! Drawing a puzzle: the board with what has been tried on it, the record, and the verdict.

use ratatui::prelude::*;

use super::{PuzzleScreen, Stage};
use crate::coach::Voice;
use crate::coach::{Goal, Kind, Puzzle, Reason, Source, Tactic};
use crate::engine::Value;
use crate::game::{Cell, Cells, Labels, Mark, Position};
use crate::tui::drawing::{Surface, theme};
use crate::tui::screens::exercise::{Exercise, Step};
use crate::tui::screens::table::{Doing, Table};
use crate::tui::widgets::{Buttons, Notes};

impl PuzzleScreen {
    pub(super) fn view(&self, surface: &mut Surface, area: Rect) {
        let mut view = match &self.stage {
            Stage::Solving(exercise) => {
                let doing = match exercise.step {
                    Step::Asking { .. } => Doing::Choosing,
                    Step::Judging(_) | Step::Wrong { .. } => Doing::Watching,
                    Step::Solved { .. } | Step::Revealed => Doing::Reviewing,
                };
                exercise.table.draw_position(surface, area, board(exercise), doing)
            }
            Stage::Finding | Stage::NoneLeft => {
                let empty = (Position::new(self.rules, Mark::X), None, Notes::default());
                Table::new(self.rules).draw_position(surface, area, empty, Doing::Reviewing)
            }
        };
        let mut lines = vec![Line::styled("Puzzles", theme::STRONG)];
        if let Some(course) = self.course.as_ref().filter(|course| course.attempted() > 0) {
            lines.push(format!("Solved {} of {}", course.solved(), course.attempted()).into());
        }
        let (headline, detail) = match &self.stage {
            Stage::Solving(exercise) => {
                lines.extend(match exercise.source {
                    Source::Missed => Some(Line::styled("Missed before", theme::FAINT)),
                    Source::OwnGame => Some(Line::styled("From your game", theme::FAINT)),
                    Source::Fresh => None,
                });
                words(exercise, self.rules.screen_labels())
            }
            waiting => {
                if matches!(waiting, Stage::Finding) {
                    (Line::styled("Finding a puzzle...", theme::FAINT), String::new())
                } else {
                    let advice = "Esc opens the menu, for another.".into();
                    ("No new puzzle was found on this board.".into(), advice)
                }
            }
        };
        view.heading(lines, None);
        view.status(headline, Buttons::default(), vec![detail.into()]);
    }
}

/// The position with what has been tried, its last move, and the notes on it.
fn board(exercise: &Exercise) -> (Position, Option<Cell>, Notes) {
    let Exercise { puzzle, step, .. } = exercise;
    let tried = match *step {
        // The threat is shown before it is carried out.
        Step::Wrong { cell, refutation: Some(_), .. } => [Some(cell), None],
        Step::Judging(cell) => [Some(cell), None],
        Step::Wrong { cell, reply, .. } | Step::Solved { cell, reply } => [Some(cell), reply],
        Step::Asking { .. } | Step::Revealed => [None; 2],
    };
    let mut tried = tried.into_iter().flatten();
    let position = tried.clone().fold(puzzle.position, Position::after);
    let mut notes = Notes::default();
    match step {
        Step::Asking { hint: true } => notes.lit = hint(puzzle).0,
        Step::Wrong { refutation: Some(reason), .. } => notes.threat(reason),
        Step::Revealed => {
            puzzle.fastest.iter().for_each(|cell| notes.sign(cell, "*", "* right", theme::GOOD));
            let slower = puzzle.solutions - puzzle.fastest;
            slower.iter().for_each(|cell| notes.sign(cell, "+", "slower", theme::FAINT));
        }
        _ => {}
    }
    (position, tried.next_back().or(exercise.reply), notes)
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

fn words(exercise: &Exercise, labels: Labels) -> (Line<'static>, String) {
    let Exercise { puzzle, step, .. } = exercise;
    let (mover, other) = (puzzle.position.turn(), puzzle.position.turn().other());
    let task =
        Line::styled(format!("{mover} to move and {}", puzzle.aim()), theme::mark(mover).bold());
    match (step, exercise.reply) {
        (Step::Asking { hint: true }, _) => (task, hint(puzzle).1.into()),
        (Step::Asking { .. }, Some(reply)) => {
            (task, format!("Right. {other} answers {}.", labels.of(reply)))
        }
        (Step::Asking { .. } | Step::Judging(_), _) => (task, String::new()),
        (Step::Wrong { cell, reply, left, refutation }, _) => {
            let answer = reply
                .map(|reply| format!("{other} answers {}, and ", labels.of(reply)))
                .unwrap_or_default();
            let why = match (refutation, left) {
                (Some(reason), _) => reason.words(&Voice::to(mover, labels)),
                (None, Value::Draw) => format!("{answer}it is only a draw."),
                (None, Value::Unknown) => format!("{answer}no forced win is found."),
                (None, _) => format!("It loses for {mover}."),
            };
            (Line::styled(format!("Not {}", labels.phrase(*cell)), theme::WARNING), why)
        }
        (Step::Solved { .. }, _) => {
            (Line::styled("Solved!", theme::GOOD), exercise.start.explain(&exercise.moves, labels))
        }
        (Step::Revealed, _) => (
            task,
            format!(
                "The answer is {}. {}",
                puzzle.answer_in_words(labels),
                puzzle.explain(&puzzle.answer, labels)
            ),
        ),
    }
}
