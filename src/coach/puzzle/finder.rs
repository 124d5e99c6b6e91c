//! The finder looks for new puzzles in seeded games between the weaker levels.

use std::collections::BTreeSet;

use super::Puzzle;
use super::canonical_position::CanonicalPosition;
use crate::dice::Dice;
use crate::engine::{Cancel, Computer, Level, Oracle, Value, is_quick_to_prove};
use crate::game::{Mark, Position, Rules};

/// The prover gets this many nodes to tell whether a position is worth a full proof.
const SCREENING_NODES: u64 = 300;
/// The search for one puzzle stops after this much work, which matters where games are long and slow.
/// Each position costs its number of cells times the length of a line.
const MOST_WORK_FOR_A_PUZZLE: usize = 24_000_000;
/// Each move of a game is made by one of these levels at random, so `medium` makes two moves in three.
const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Medium];

/// A finder gives puzzles on one board, and never gives the same one or its mirror image twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finder {
    rules: Rules,
    seed: u64,
    games_played: u64,
    seen: BTreeSet<CanonicalPosition>,
}

impl Finder {
    pub const fn new(rules: Rules, seed: u64) -> Self {
        Self { rules, seed, games_played: 0, seen: BTreeSet::new() }
    }

    /// Notes that a position has been used, so that the finder will not give it. Returns whether the
    /// position was new.
    pub fn mark_as_seen(&mut self, position: &Position) -> bool {
        self.seen.insert(CanonicalPosition::of(position))
    }

    /// Plays up to `most_games` more games, and returns the first new puzzle of a wanted value in them.
    /// No game gives two puzzles, which would be much alike.
    pub fn find_in_games(
        &mut self,
        is_wanted: impl Fn(Value) -> bool,
        most_games: u64,
        cancel: &Cancel,
    ) -> Option<Puzzle> {
        let work_per_position = self.rules.cell_count() * self.rules.line_length();
        let mut work = 0;
        for _ in 0..most_games {
            if work > MOST_WORK_FOR_A_PUZZLE || cancel.is_cancelled() {
                break;
            }
            let positions = self.positions_of_next_game(cancel);
            work += positions.len() * work_per_position;

            for position in &positions {
                if let Some(puzzle) = self.try_position(position, &is_wanted, cancel) {
                    return Some(puzzle);
                }
            }
        }
        None
    }

    /// Returns the position as a puzzle and marks it as seen, if it is a new one of a wanted value.
    pub fn try_position(
        &mut self,
        position: &Position,
        is_wanted: impl Fn(Value) -> bool,
        cancel: &Cancel,
    ) -> Option<Puzzle> {
        if !is_quick_to_prove(position) {
            return None;
        }
        let screened_value = Oracle::new(position, cancel).value(SCREENING_NODES);
        let has_a_goal = matches!(screened_value, Value::Win(_) | Value::Draw);
        if !has_a_goal || !is_wanted(screened_value) {
            return None;
        }

        let puzzle = Puzzle::new(position, cancel)?;
        if !is_wanted(puzzle.value) {
            return None;
        }
        // A puzzle that is easy to guess is skipped, except on a tiny board, which has few puzzles.
        let most_moves_are_right = 2 * puzzle.solutions.len() > position.legal_moves().len();
        if most_moves_are_right && !self.rules.is_tiny() {
            return None;
        }

        let is_new = self.mark_as_seen(position);
        if is_new { Some(puzzle) } else { None }
    }

    /// Plays the next seeded game, and returns its unfinished positions in a shuffled order.
    fn positions_of_next_game(&mut self, cancel: &Cancel) -> Vec<Position> {
        self.games_played += 1;
        let mut dice = Dice::new(self.seed, self.games_played);
        let first_to_move = Mark::BOTH[dice.roll().below(Mark::BOTH.len())];

        let mut computer = Computer::default();
        let mut position = Position::new(self.rules, first_to_move);
        let mut positions = Vec::new();
        while position.outcome().is_none() {
            positions.push(position);
            let level = LEVELS[dice.roll().below(LEVELS.len())];
            let cell = computer.choose_move(level, &position, dice.roll(), cancel);
            position.play(cell);
        }

        dice.shuffle(&mut positions);
        positions
    }
}
