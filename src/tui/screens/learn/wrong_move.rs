//! What a lesson or the test says of a wrong move. The board shows the lines, so the words name no cells.
//!
//! A wrong move's *refutation* is the win that it hands to the opponent, which the board plays out one move
//! at a time. A wrong move that only misses a win has none.

use ratatui::text::Line;

use super::page::Words;
use crate::coach::{LEARNER, Puzzle, RuleOfThumb, describe_ultimate_move};
use crate::tui::drawing::theme;
use crate::tui::screens::exercise::{Exercise, WrongMove};

/// Returns the words for the wrong move that is on an exercise's board.
pub fn words(exercise: &Exercise, wrong: &WrongMove) -> Words {
    let opponent = LEARNER.other();
    if exercise.is_playing_out() {
        let headline = Line::from(format!("Watch what {opponent} does..."));
        return Words { headline, detail: what_to_watch(wrong), enter_effect: None };
    }

    let headline = match wrong.refutation {
        Some(_) => format!("{opponent} wins that way"),
        None => "Not that one".into(),
    };
    let puzzle = &exercise.remaining_puzzle;
    let detail = if puzzle.position.rules().is_ultimate() {
        why_in_ultimate(puzzle, wrong)
    } else {
        why_on_3x3(puzzle, wrong)
    };
    Words {
        headline: Line::styled(headline, theme::WARNING),
        detail,
        enter_effect: Some("tries again"),
    }
}

/// Explains the marks of the learner's that appear by themselves, if the refutation has any.
fn what_to_watch(wrong: &WrongMove) -> String {
    let has_replies = wrong.refutation.as_ref().is_some_and(|win| win.forced_win.len() > 1);
    if has_replies {
        format!("{LEARNER} defends as well as it can, but cannot stop everything.")
    } else {
        String::new()
    }
}

fn why_in_ultimate(puzzle: &Puzzle, wrong: &WrongMove) -> String {
    let effect = describe_ultimate_move(puzzle, wrong.cell);
    match wrong.refutation {
        Some(_) => format!("{effect} That gives {} three boards in a line.", LEARNER.other()),
        None => effect,
    }
}

fn why_on_3x3(puzzle: &Puzzle, wrong: &WrongMove) -> String {
    let position = &puzzle.position;
    let opponent = LEARNER.other();
    if !position.completing_cells(LEARNER).is_empty() {
        return "You had two in a line. You needed to finish it.".into();
    }
    if !position.completing_cells(opponent).is_empty() {
        return format!("{opponent} had two in a line. You needed to block it.");
    }
    if wrong.refutation.is_none() {
        return "That is not a fork. A fork makes two lines at once.".into();
    }

    let cause = format!("That let {opponent} make a fork: two lines at once.");
    let has_made_a_line = !position.after(wrong.cell).completing_cells(LEARNER).is_empty();
    match puzzle.advice().map(|advice| advice.rule) {
        Some(RuleOfThumb::OneFork) => format!("{cause} Take the cell where they meet."),
        Some(RuleOfThumb::SeveralForks) if has_made_a_line => {
            format!("Your line made {opponent} block, and that block was a fork. Try another line.")
        }
        Some(RuleOfThumb::SeveralForks) => {
            format!("{cause} Make a line that {opponent} must block.")
        }
        Some(rule) => format!("{cause} {}.", rule.in_words()),
        None => cause,
    }
}
