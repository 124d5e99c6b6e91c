//! The test after the lessons asks about every trap on 3x3 that can be set against one person's way of
//! playing.
//!
//! The learner is taken to win and to block whenever they can. Any other position in which they are to
//! move is a choice. A trap is a choice in which some move loses and some move does not. Each safe answer
//! becomes part of the learner's way of playing, and so decides which choices come after it. Mirror
//! images count once.

use std::collections::{BTreeMap, BTreeSet};

use super::lesson::LEARNER;
use crate::coach::puzzle::{CanonicalPosition, Puzzle, SYMMETRY_COUNT};
use crate::coach::rule_of_thumb::Advice;
use crate::dice::Roll;
use crate::engine::{Cancel, Oracle, Value};
use crate::game::{BySide, Cell, Cells, Mark, Position, Rules};

/// An exam is one person's attempt at the test, with the answers that they have given so far.
#[derive(Default)]
pub struct Exam {
    /// This maps each position that has been answered safely to the position that the answer led to.
    answers: BTreeMap<CanonicalPosition, Position>,
    /// These positions were answered wrongly. They are kept as they were shown, with the oldest first.
    missed: Vec<Position>,
}

/// This says what a walk through the game does at a choice that the learner has not answered yet.
#[derive(Clone, Copy)]
enum IfUnanswered {
    Stop,
    FollowRulesOfThumb,
    TryEverySafeMove,
}

impl Exam {
    /// Returns the next position to answer, rotated or reflected at random, or `None` once the test is
    /// passed. A position that was missed comes back after all the others, and is turned another way.
    pub fn next_question(&self, roll: Roll) -> Option<Puzzle> {
        // `None` sorts first, so a position that was never missed comes before any that was.
        let question = self.open_questions().min_by_key(|question| self.last_miss_of(question))?;
        let as_last_shown = self.last_miss_of(&question).map(|index| self.missed[index]);

        let position = turned_at_random(&question, roll, as_last_shown);
        Some(Puzzle::drill(position, Value::Draw, safe_moves(&position)))
    }

    /// Records the learner's move in a position that [`Self::next_question`] gave.
    pub fn record_answer(&mut self, position: &Position, cell: Cell) {
        if safe_moves(position).contains(cell) {
            self.answers.insert(CanonicalPosition::of(position), position.after(cell));
        } else {
            self.missed.push(*position);
        }
    }

    pub fn is_passed(&self) -> bool {
        self.open_questions().next().is_none()
    }

    /// Returns how many traps have been avoided, and then how many are left if the learner follows the
    /// rules of thumb from now on.
    pub fn trap_counts(&self) -> (usize, usize) {
        let mut traps = self.reachable_choices(empty_boards(), IfUnanswered::FollowRulesOfThumb);
        traps.retain(is_trap);

        let avoided = traps.iter().filter(|trap| self.is_answered(trap)).count();
        let left = traps.len() - avoided;
        (avoided, left)
    }

    /// Counts the wrong answers.
    pub fn miss_count(&self) -> usize {
        self.missed.len()
    }

    fn is_answered(&self, position: &Position) -> bool {
        self.answers.contains_key(&CanonicalPosition::of(position))
    }

    /// Returns the index in `missed` of the last wrong answer to this position or a mirror image of it.
    fn last_miss_of(&self, position: &Position) -> Option<usize> {
        let canonical = CanonicalPosition::of(position);
        self.missed.iter().rposition(|missed| CanonicalPosition::of(missed) == canonical)
    }

    /// Returns the unanswered choices that the learner's answers so far lead to. A choice that is not a
    /// trap is included only if its answer decides which traps come after it.
    fn open_questions(&self) -> impl Iterator<Item = Position> {
        let choices = self.reachable_choices(empty_boards(), IfUnanswered::Stop);
        choices
            .into_iter()
            .filter(|choice| !self.is_answered(choice) && self.can_lead_to_a_trap(choice))
    }

    /// Returns whether this choice is a trap, or safe play from it can reach one.
    fn can_lead_to_a_trap(&self, choice: &Position) -> bool {
        let choices = self.reachable_choices(vec![*choice], IfUnanswered::TryEverySafeMove);
        choices.iter().any(is_trap)
    }

    /// Walks through the game from the `starts`, depth first and beginning with the last of them, and
    /// returns the choices that it meets. The opponent tries every move.
    fn reachable_choices(&self, starts: Vec<Position>, unanswered: IfUnanswered) -> Vec<Position> {
        let mut choices = Vec::new();
        let mut seen = BTreeSet::new();
        let mut to_visit = starts;

        while let Some(position) = to_visit.pop() {
            if is_decided(&position) {
                continue;
            }
            // A canonical position does not say which side is to move, so the key adds that.
            let is_learners_turn = position.turn() == LEARNER;
            let is_new = seen.insert((is_learners_turn, CanonicalPosition::of(&position)));
            if !is_new {
                continue;
            }

            let blocks = position.completing_cells(LEARNER.other());
            if !is_learners_turn {
                to_visit.extend(positions_after(&position, position.free()));
            } else if !blocks.is_empty() {
                to_visit.extend(positions_after(&position, blocks));
            } else {
                choices.push(position);
                to_visit.extend(self.positions_after_choice(&position, unanswered));
            }
        }
        choices
    }

    /// Returns the position that the learner's answer to a choice led to. If there is no answer yet, it
    /// returns the positions that `unanswered` asks for.
    fn positions_after_choice(&self, choice: &Position, unanswered: IfUnanswered) -> Vec<Position> {
        if let Some(&after_answer) = self.answers.get(&CanonicalPosition::of(choice)) {
            return vec![after_answer];
        }
        match unanswered {
            IfUnanswered::Stop => Vec::new(),
            IfUnanswered::FollowRulesOfThumb => vec![choice.after(move_by_rules_of_thumb(choice))],
            IfUnanswered::TryEverySafeMove => positions_after(choice, safe_moves(choice)).collect(),
        }
    }
}

/// Returns the empty board with each side to move. The learner's is last, so that it is walked first.
fn empty_boards() -> Vec<Position> {
    vec![Position::new(Rules::CLASSIC, LEARNER.other()), Position::new(Rules::CLASSIC, LEARNER)]
}

/// Returns the position that each of the `moves` leads to.
fn positions_after(position: &Position, moves: Cells) -> impl Iterator<Item = Position> {
    moves.iter().map(|cell| position.after(cell))
}

/// Returns whether the game is over, or the learner is about to complete a line.
fn is_decided(position: &Position) -> bool {
    if position.outcome().is_some() {
        return true;
    }
    position.turn() == LEARNER && !position.completing_cells(LEARNER).is_empty()
}

/// Returns the moves that do not lose against best play.
fn safe_moves(position: &Position) -> Cells {
    // The solver knows all of 3x3, so the prover is never asked.
    let prover_nodes = 0;
    let cancel = Cancel::default();
    let mut oracle = Oracle::new(position, &cancel);
    position.free().filter(|cell| !oracle.value_of_move(cell, prover_nodes).is_loss())
}

/// Returns whether some move in a choice loses.
fn is_trap(choice: &Position) -> bool {
    safe_moves(choice) != choice.free()
}

/// Returns the first move that the rules of thumb recommend or, if they are not safe in this position,
/// the first safe move.
fn move_by_rules_of_thumb(position: &Position) -> Cell {
    let safe = safe_moves(position);
    let candidates = match Advice::if_right(position, safe) {
        Some(advice) => advice.cells,
        None => safe,
    };
    candidates.iter().next().expect("only safe moves lead here")
}

/// Rotates or reflects a position at random. The result differs from `to_avoid` if any symmetry allows.
fn turned_at_random(position: &Position, roll: Roll, to_avoid: Option<Position>) -> Position {
    let first_symmetry = roll.below(SYMMETRY_COUNT);
    for offset in 0..SYMMETRY_COUNT {
        let symmetry = (first_symmetry + offset) % SYMMETRY_COUNT;
        let candidate = turned(position, symmetry);
        if Some(candidate) != to_avoid {
            return candidate;
        }
    }
    *position
}

/// Returns a position rotated or reflected by one of the board's symmetries.
fn turned(position: &Position, symmetry: usize) -> Position {
    let rules = position.rules();
    let turned_marks = |side: Mark| {
        position.marks(side).iter().map(|cell| rules.apply_symmetry(cell, symmetry)).collect()
    };
    Position::from_marks_unchecked(rules, BySide::from_fn(turned_marks), position.turn())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::game::testing::cells;

    /// Takes the test without a miss. Each answer is a random safe move, and a preferred one if any of
    /// those is safe.
    fn exam_passed_with(preferred_moves: impl Fn(&Position) -> Cells) -> Exam {
        let mut exam = Exam::default();
        let mut dice = Dice::new(1, 1);
        while let Some(Puzzle { position, solutions, .. }) = exam.next_question(dice.roll()) {
            let preferred_and_safe = preferred_moves(&position) & solutions;
            let candidates =
                if preferred_and_safe.is_empty() { solutions } else { preferred_and_safe };
            exam.record_answer(&position, dice.roll().pick(candidates));
        }
        exam
    }

    #[test]
    fn whoever_takes_the_centre_and_else_a_corner_meets_seven_traps() {
        assert_eq!(Exam::default().trap_counts(), (0, 7));

        let exam = exam_passed_with(|position| move_by_rules_of_thumb(position).into());
        assert_eq!(exam.trap_counts(), (7, 0));
    }

    fn count_traps_for_any_safe_play(first_to_move: Mark) -> usize {
        let starts = vec![Position::new(Rules::CLASSIC, first_to_move)];
        let choices = Exam::default().reachable_choices(starts, IfUnanswered::TryEverySafeMove);
        choices.into_iter().filter(is_trap).count()
    }

    #[test]
    fn there_are_24_traps_for_the_side_that_starts_and_21_for_the_other() {
        assert_eq!(count_traps_for_any_safe_play(LEARNER), 24);
        assert_eq!(count_traps_for_any_safe_play(LEARNER.other()), 21);
    }

    #[test]
    fn after_a_pass_no_trap_is_left_on_any_line_that_the_answers_allow() {
        let corners = cells(&[0, 2, 6, 8]);
        let edges = cells(&[1, 3, 5, 7]);
        for preferred in [corners, edges] {
            let exam = exam_passed_with(|_| preferred);
            for choice in exam.reachable_choices(empty_boards(), IfUnanswered::TryEverySafeMove) {
                assert!(exam.is_answered(&choice) || !is_trap(&choice), "{choice}");
            }
            let (avoided, _left) = exam.trap_counts();
            assert!(avoided > 7);
        }
    }

    #[test]
    fn a_missed_trap_comes_back_after_the_others_and_turned() {
        let mut exam = Exam::default();
        let mut dice = Dice::new(1, 1);
        let mut asked = Vec::new();
        while let Some(Puzzle { position, solutions, .. }) = exam.next_question(dice.roll()) {
            let is_reply_to_a_corner = position.taken().len() == 1 && solutions.len() == 1;
            let answer = if is_reply_to_a_corner && exam.miss_count() == 0 {
                let wrong_moves = position.free() - solutions;
                wrong_moves.iter().next().unwrap()
            } else {
                move_by_rules_of_thumb(&position)
            };
            exam.record_answer(&position, answer);
            asked.push(position);
        }

        let missed = exam.missed[0];
        let is_same_trap =
            |position: &Position| CanonicalPosition::of(position) == CanonicalPosition::of(&missed);
        let first_asked_at = asked.iter().position(|&position| position == missed).unwrap();
        let asked_again_at = asked.iter().rposition(is_same_trap).unwrap();
        assert!(asked_again_at > first_asked_at + 1);
        assert_ne!(asked[asked_again_at], missed);
        assert_eq!(exam.trap_counts(), (7, 0));
    }
}
