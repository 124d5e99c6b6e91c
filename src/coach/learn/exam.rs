//! The test after the lessons: every trap on 3x3 that can be set against one person's way of playing.
//!
//! A trap is a position with no win and no block at hand, where some move loses and some move does not.
//! The learner is taken to win and to block whenever they can. Mirror images count once.

use std::collections::{BTreeMap, BTreeSet};

use super::lesson::LEARNER;
use crate::coach::puzzle::CanonicalPosition;
use crate::coach::{Advice, Puzzle};
use crate::dice::Roll;
use crate::engine::{Cancel, Oracle, Value};
use crate::game::{BySide, Cell, Cells, Mark, Position, Rules};

#[derive(Default)]
pub struct Exam {
    /// For each position that has been answered safely, the one that the answer led to.
    answers: BTreeMap<CanonicalPosition, Position>,
    /// As they were shown, oldest first.
    missed: Vec<Position>,
}

/// How a walk through the game goes on where the learner has not answered yet.
#[derive(Clone, Copy)]
enum Unanswered {
    Stop,
    FollowTheRules,
    TryEverySafeMove,
}

impl Exam {
    /// The next position to answer, at one of its turns, or none once the test is passed.
    pub fn next(&self, roll: Roll) -> Option<Puzzle> {
        let last_miss = |position: &Position| {
            self.missed.iter().rposition(|missed| {
                CanonicalPosition::of(missed) == CanonicalPosition::of(position)
            })
        };
        let position = self.open().min_by_key(last_miss)?;
        let before = last_miss(&position).map(|index| self.missed[index]);
        let mut turns = (0..8).map(|turn| turned(&position, (turn + roll.below(8)) % 8));
        let position = turns.find(|&shown| Some(shown) != before).unwrap_or(position);
        Some(Puzzle::drill(position, Value::Draw, safe_moves(&position)))
    }

    pub fn is_passed(&self) -> bool {
        self.open().next().is_none()
    }

    /// The positions to ask about now. One with no trap in it is asked only if the answer decides which
    /// traps come after it.
    fn open(&self) -> impl Iterator<Item = Position> {
        let leads_to_a_trap = |position| {
            self.choices(vec![position], Unanswered::TryEverySafeMove).iter().any(is_trap)
        };
        let reached = self.choices(starts(), Unanswered::Stop).into_iter();
        reached.filter(move |&position| !self.is_answered(&position) && leads_to_a_trap(position))
    }

    pub fn answer(&mut self, position: &Position, cell: Cell) {
        if safe_moves(position).contains(cell) {
            self.answers.insert(CanonicalPosition::of(position), position.after(cell));
        } else {
            self.missed.push(*position);
        }
    }

    /// How many traps have been avoided, and how many are left if the learner goes on by the lessons' rules.
    pub fn traps(&self) -> (usize, usize) {
        let traps = self.choices(starts(), Unanswered::FollowTheRules).into_iter().filter(is_trap);
        let (avoided, left): (Vec<_>, Vec<_>) = traps.partition(|trap| self.is_answered(trap));
        (avoided.len(), left.len())
    }

    pub fn misses(&self) -> usize {
        self.missed.len()
    }

    fn is_answered(&self, position: &Position) -> bool {
        self.answers.contains_key(&CanonicalPosition::of(position))
    }

    /// The positions, from these on, in which the learner has a choice. The other side plays anything.
    fn choices(&self, mut ahead: Vec<Position>, unanswered: Unanswered) -> Vec<Position> {
        let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some(position) = ahead.pop() {
            let is_over = position.outcome().is_some()
                || position.turn() == LEARNER && !position.completing(LEARNER).is_empty();
            if is_over
                || !seen.insert((position.turn() == LEARNER, CanonicalPosition::of(&position)))
            {
                continue;
            }
            let blocks = position.completing(LEARNER.other());
            let moves = if position.turn() != LEARNER {
                position.free()
            } else if !blocks.is_empty() {
                blocks
            } else {
                found.push(position);
                let answer = self.answers.get(&CanonicalPosition::of(&position));
                ahead.extend(answer);
                match unanswered {
                    _ if answer.is_some() => Cells::NONE,
                    Unanswered::Stop => Cells::NONE,
                    Unanswered::FollowTheRules => by_the_rules(&position).into(),
                    Unanswered::TryEverySafeMove => safe_moves(&position),
                }
            };
            ahead.extend(moves.iter().map(|cell| position.after(cell)));
        }
        found
    }
}

/// The learner's own start is walked first.
fn starts() -> Vec<Position> {
    [LEARNER.other(), LEARNER].map(|first| Position::new(Rules::CLASSIC, first)).to_vec()
}

fn safe_moves(position: &Position) -> Cells {
    let cancel = Cancel::default();
    let mut oracle = Oracle::new(position, &cancel);
    position.free().filter(|cell| !oracle.value_of_move(cell, 0).is_loss())
}

fn is_trap(position: &Position) -> bool {
    safe_moves(position) != position.free()
}

fn by_the_rules(position: &Position) -> Cell {
    let safe = safe_moves(position);
    let advised = Advice::among(position, safe).map_or(safe, |advice| advice.cells);
    advised.iter().next().expect("only safe moves lead here")
}

fn turned(position: &Position, turn: usize) -> Position {
    let rules = position.rules();
    let marks =
        |mark: Mark| position.marks(mark).iter().map(|cell| rules.turned(cell, turn)).collect();
    Position::unfinished(rules, BySide::from_fn(marks), position.turn())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    /// Takes the test with the first safe move among those that it prefers.
    fn passed_by(preferred: impl Fn(&Position) -> Cells) -> Exam {
        let (mut exam, mut dice) = (Exam::default(), Dice::new(1, 1));
        while let Some(Puzzle { position, solutions, .. }) = exam.next(dice.roll()) {
            exam.answer(
                &position,
                dice.roll().pick((preferred(&position) & solutions).or_else(|| solutions)),
            );
        }
        exam
    }

    #[test]
    fn whoever_takes_the_centre_and_else_a_corner_meets_seven_traps() {
        assert_eq!(Exam::default().traps(), (0, 7));
        assert_eq!(passed_by(|position| by_the_rules(position).into()).traps(), (7, 0));
    }

    #[test]
    fn there_are_24_traps_for_the_side_that_starts_and_21_for_the_other() {
        let traps = |start| {
            Exam::default()
                .choices(vec![start], Unanswered::TryEverySafeMove)
                .into_iter()
                .filter(is_trap)
                .count()
        };
        assert_eq!(starts().into_iter().map(traps).collect::<Vec<_>>(), [21, 24]);
    }

    #[test]
    fn after_a_pass_no_trap_is_left_on_any_line_that_the_answers_allow() {
        for cells in [[0, 2, 6, 8], [1, 3, 5, 7]] {
            let exam = passed_by(|_| cells.map(Cell::new).into_iter().collect());
            let reached = exam.choices(starts(), Unanswered::TryEverySafeMove);
            assert!(
                reached.iter().all(|position| exam.is_answered(position) || !is_trap(position))
            );
            assert!(exam.traps().0 > 7);
        }
    }

    #[test]
    fn a_missed_trap_comes_back_after_the_others_and_turned() {
        let (mut exam, mut dice, mut asked) = (Exam::default(), Dice::new(1, 1), Vec::new());
        while let Some(Puzzle { position, solutions, .. }) = exam.next(dice.roll()) {
            let is_to_miss =
                exam.misses() == 0 && position.taken().len() == 1 && solutions.len() == 1;
            let wrong = (position.free() - solutions).iter().next().filter(|_| is_to_miss);
            exam.answer(&position, wrong.unwrap_or_else(|| by_the_rules(&position)));
            asked.push(position);
        }
        let missed = exam.missed[0];
        let first = asked.iter().position(|&position| position == missed).unwrap();
        let again = asked
            .iter()
            .rposition(|position| CanonicalPosition::of(position) == CanonicalPosition::of(&missed))
            .unwrap();
        assert!(again > first + 1 && asked[again] != missed && exam.traps() == (7, 0));
    }
}
