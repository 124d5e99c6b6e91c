//! What a lesson or the test says to the person, in words that a child of eight can read.

use ratatui::prelude::*;

use super::lesson_run::{LessonRun, RunProgress, TestProgress};
use crate::coach::{LEARNER, Perspective, Puzzle, describe_ultimate_move};
use crate::game::{Cell, Labels};
use crate::tui::drawing::theme;
use crate::tui::screens::exercise::{ExerciseState, WrongMove};

/// The words under the board.
pub struct Feedback {
    pub headline: Line<'static>,
    pub detail: String,
}

impl Feedback {
    /// Returns what to say about the run's position as it now stands.
    pub fn on(run: &LessonRun) -> Self {
        match &run.exercise.state {
            ExerciseState::Wrong(wrong) => Self::on_wrong_move(run, wrong),
            ExerciseState::Solved { cell, .. } => Self::on_right_move(run, *cell),
            ExerciseState::Asking { .. } | ExerciseState::Judging(_) | ExerciseState::Revealed => {
                Self::asking_for_a_move(run)
            }
        }
    }

    fn asking_for_a_move(run: &LessonRun) -> Self {
        let headline = Line::from(vec![
            Span::styled("Your move", theme::STRONG),
            Span::raw(", as "),
            theme::mark_span(LEARNER),
        ]);
        // The only exercises in which the other side replies are those that are won by a fork.
        let has_made_a_fork = run.exercise.last_reply.is_some();
        let detail = if has_made_a_fork {
            format!("A fork! {} blocks one line. Now win with the other.", LEARNER.other())
        } else {
            task(run)
        };
        Self { headline, detail }
    }

    fn on_wrong_move(run: &LessonRun, wrong: &WrongMove) -> Self {
        let opponent = LEARNER.other();
        if run.exercise.is_playing_out() {
            let headline = Line::from(format!("Watch what {opponent} does..."));
            return Self { headline, detail: String::new() };
        }

        let headline = match wrong.refutation {
            Some(_) => format!("{opponent} wins that way"),
            None => "Not that one".into(),
        };
        let puzzle = &run.exercise.original;
        let detail = if puzzle.position.rules().is_ultimate() {
            explain_wrong_move_in_ultimate(puzzle, wrong)
        } else {
            explain_wrong_move_on_3x3(run, wrong)
        };
        Self { headline: Line::styled(headline, theme::WARNING), detail }
    }

    fn on_right_move(run: &LessonRun, cell: Cell) -> Self {
        let exercise = &run.exercise;
        let puzzle = &exercise.original;
        if puzzle.position.rules().is_ultimate() {
            return Self::praise("Right!", describe_ultimate_move(puzzle, cell));
        }
        if let RunProgress::Test(test) = &run.progress {
            return Self::praise("Safe!", explain_safe_move(puzzle, test));
        }

        let has_made_a_fork = exercise.last_reply.is_some();
        if has_made_a_fork {
            let opponent = LEARNER.other();
            let detail = format!("Your fork made two lines, and {opponent} could block only one.");
            Self::praise("You win!", detail)
        } else if puzzle.value.is_win() {
            Self::praise("You win!", "Three in a line!".into())
        } else {
            Self::praise("Right!", exercise.explanation())
        }
    }

    fn praise(headline: &'static str, detail: String) -> Self {
        Self { headline: Line::styled(headline, theme::GOOD), detail }
    }
}

/// Returns what the person is asked to do in the run's position.
pub fn task(run: &LessonRun) -> String {
    match &run.progress {
        RunProgress::Lesson(progress) => {
            let step = &progress.lesson.steps[progress.step_index];
            step.instruction_for(progress.symmetry)
        }
        RunProgress::Test(_) => "Play as you would in a real game. Look before you move!".into(),
    }
}

/// Returns the message for a person who has just passed this run.
pub fn congratulation(run: &LessonRun) -> String {
    match &run.progress {
        RunProgress::Lesson(progress) => format!("You passed \"{}\".", progress.lesson.title),
        RunProgress::Test(test) => {
            let subject = if test.exam.miss_count() > 0 { "In the end you" } else { "You" };
            let traps = test.traps_avoided;
            format!(
                "You passed! {subject} avoided all {traps} traps for your way of playing. Keep to it, \
                 always win or block when you can, and nobody can beat you on 3x3."
            )
        }
    }
}

fn explain_wrong_move_in_ultimate(puzzle: &Puzzle, wrong: &WrongMove) -> String {
    let effect = describe_ultimate_move(puzzle, wrong.cell);
    match wrong.refutation {
        Some(_) => format!("{effect} That gives {} three boards in a line.", LEARNER.other()),
        None => effect,
    }
}

/// Says why a move is wrong, and then recalls the rule of thumb that finds a right one.
fn explain_wrong_move_on_3x3(run: &LessonRun, wrong: &WrongMove) -> String {
    let exercise = &run.exercise;
    let why = match &wrong.refutation {
        Some(refutation) => {
            let labels = exercise.original.position.rules().screen_labels();
            format!("{}.", refutation.describe_forced_win(&Perspective::of_player(LEARNER, labels)))
        }
        None => exercise.explanation(),
    };

    let Some(advice) = exercise.remaining.advice() else { return why };
    if run.is_test() {
        format!("{why} Remember! {}", advice.in_words(Labels::Numbers))
    } else {
        // In a lesson the position is tried again, so the right cells are not given away.
        format!("{why} Remember! {}.", advice.rule.in_words())
    }
}

/// Says whether a safe move in the test avoided a trap, and how many more traps it leads to.
fn explain_safe_move(puzzle: &Puzzle, test: &TestProgress) -> String {
    let was_a_trap = puzzle.solutions != puzzle.position.free();
    let verdict =
        if was_a_trap { "That was a trap, and you avoided it." } else { "There was no trap here." };

    let opponent = LEARNER.other();
    match test.traps_added {
        0 => verdict.into(),
        1 => format!("{verdict} Your move lets {opponent} set one more trap later."),
        count => format!("{verdict} Your move lets {opponent} set {count} more traps later."),
    }
}
