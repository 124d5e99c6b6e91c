//! The curriculum says what to learn next. It has a fixed order: the lessons for 3x3, their test, and the
//! lessons for ultimate. It also matches a lesson to the mistakes that a person makes in games.

use std::collections::BTreeSet;

use super::lesson::{Lesson, can_take_a_board};
use super::lessons;
use crate::coach::puzzle::{OwnGame, result_thrown_away};
use crate::coach::rule_of_thumb::{Advice, RuleOfThumb};
use crate::engine::{Cancel, Oracle};
use crate::game::Position;

/// A unit is one thing that a person can pass: a lesson, or the test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Lesson(&'static Lesson),
    Test,
}

impl Unit {
    /// Returns every unit, in the order in which they are meant to be taken.
    pub fn all() -> Vec<Self> {
        let mut units = Vec::new();
        units.extend(lessons::CLASSIC.map(Self::Lesson));
        units.push(Self::Test);
        units.extend(lessons::ULTIMATE.map(Self::Lesson));
        units
    }

    /// Returns the id by which the progress file names this unit. It must never change.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Lesson(lesson) => lesson.id,
            Self::Test => "test",
        }
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::Lesson(lesson) => lesson.title,
            Self::Test => "The test",
        }
    }

    /// Returns the unit that comes after this one, or `None` if this is the last.
    pub fn following(self) -> Option<Self> {
        let units = Self::all();
        let index = units.iter().position(|&unit| unit == self)?;
        units.get(index + 1).copied()
    }
}

/// This set holds the ids of the units that a person has passed.
#[derive(Clone, Debug, Default)]
pub struct PassedUnits(pub BTreeSet<String>);

impl PassedUnits {
    pub fn contains(&self, unit: Unit) -> bool {
        self.0.contains(unit.id())
    }

    /// Returns the first unit that the person still needs. Whoever has passed the test needs none of the
    /// lessons before it.
    pub fn next_needed_unit(&self) -> Option<Unit> {
        let needed_units = if self.contains(Unit::Test) {
            lessons::ULTIMATE.map(Unit::Lesson).to_vec()
        } else {
            Unit::all()
        };
        needed_units.into_iter().find(|&unit| !self.contains(unit))
    }
}

impl Lesson {
    /// Returns the lesson for someone who made a mistake in this position. Only plain 3x3 and ultimate
    /// have lessons.
    pub fn for_mistake_in(position: &Position) -> Option<&'static Self> {
        if position.rules().is_ultimate() {
            if can_take_a_board(position) {
                return Some(&lessons::TAKING_A_BOARD);
            }
            return Some(&lessons::SENDING);
        }

        let lesson = match Advice::in_position(position)?.rule {
            RuleOfThumb::Win => &lessons::TAKE_A_WIN,
            RuleOfThumb::Block => &lessons::BLOCK,
            RuleOfThumb::Fork => &lessons::MAKE_A_FORK,
            RuleOfThumb::AgainstCentre | RuleOfThumb::AgainstCorner | RuleOfThumb::AgainstEdge => {
                &lessons::ANSWER_THE_FIRST_MOVE
            }
            RuleOfThumb::OneFork | RuleOfThumb::SeveralForks | RuleOfThumb::Otherwise => {
                if is_won_on_3x3(position) {
                    &lessons::MAKE_A_FORK
                } else {
                    &lessons::STOP_A_FORK
                }
            }
        };
        Some(lesson)
    }

    /// Returns the lesson that most of a person's mistakes on plain 3x3 call for, or the earlier lesson in
    /// a tie. The `games` are all on plain 3x3.
    pub fn most_needed(games: &[OwnGame], cancel: &Cancel) -> Option<&'static Self> {
        let mut lesson_for_each_mistake = Vec::new();
        for own_game in games {
            lesson_for_each_mistake.extend(lessons_for_mistakes(own_game, cancel));
        }

        let mut most_needed = None;
        let mut highest_count = 0;
        for lesson in lessons::CLASSIC {
            let count = lesson_for_each_mistake.iter().filter(|&&other| other == lesson).count();
            if count > highest_count {
                most_needed = Some(lesson);
                highest_count = count;
            }
        }
        most_needed
    }
}

/// Returns whether the side to move can force a win in an unfinished position of 3x3.
fn is_won_on_3x3(position: &Position) -> bool {
    // The solver knows all of 3x3, so the prover is never asked.
    let prover_nodes = 0;
    Oracle::new(position, &Cancel::default()).value(prover_nodes).is_win()
}

/// Returns one lesson for each move with which a person threw away a win or a draw in a game.
fn lessons_for_mistakes(own_game: &OwnGame, cancel: &Cancel) -> Vec<&'static Lesson> {
    let OwnGame { game, own_plies } = own_game;
    let mut lessons = Vec::new();
    for &ply in own_plies {
        let position = game.position_at(ply);
        let is_mistake = result_thrown_away(&position, game.moves()[ply], cancel).is_some();
        if is_mistake && let Some(lesson) = Lesson::for_mistake_in(&position) {
            lessons.push(lesson);
        }
    }
    lessons
}
