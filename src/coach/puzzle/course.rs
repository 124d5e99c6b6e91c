//! A course chooses the puzzle that a person gets next: one that they missed a while ago, one from their
//! own games, or a fresh one that suits their record.

use std::collections::BTreeMap;

use super::Puzzle;
use super::canonical_position::CanonicalPosition;
use super::finder::Finder;
use super::own_mistakes::{OwnGame, OwnMistake, OwnMistakes};
use crate::engine::{Cancel, Value};
use crate::game::{Position, Rules};

/// A missed puzzle comes back after this many other attempts.
const ATTEMPTS_BEFORE_RETRY: usize = 3;
/// Fresh puzzles get one move longer, which is two plies, each time that this many have been solved.
const SOLVED_PER_EXTRA_MOVE: usize = 3;
/// No fresh puzzle is a win of more plies than this.
const LONGEST_WIN: usize = 11;
/// On a board where draws can be proven, the last of every so many puzzles is a game to save.
const PUZZLES_PER_DRAW: usize = 4;

/// On a roomy board, this many games are played in search of a fresh puzzle of each value, so that the
/// puzzle is ready within a second.
const MOST_GAMES_ON_A_ROOMY_BOARD: u64 = 40;
/// On a small board games are quicker, so this many are played in search of a fresh puzzle of each value.
const MOST_GAMES_ON_A_SMALL_BOARD: u64 = 160;

/// An attempt records how a person did at one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub position: Position,
    /// This is true only if the puzzle was solved without a wrong move or a look at the answer.
    pub solved: bool,
}

/// A source says where a puzzle in a course came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleSource {
    /// The person failed at this puzzle before.
    Missed,
    /// The person went wrong in this position in one of their games.
    OwnGame,
    /// The puzzle comes from a game between two computers.
    Fresh,
}

/// A course holds one person's record at the puzzles of one board, and chooses their next puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleCourse {
    rules: Rules,
    /// The attempts are in order, with the oldest first.
    attempts: Vec<Attempt>,
    own_mistakes: OwnMistakes,
    finder: Finder,
}

impl PuzzleCourse {
    /// Starts a course from a person's earlier `attempts` and `own_games`, both with the oldest first.
    pub fn new(rules: Rules, seed: u64, attempts: Vec<Attempt>, own_games: Vec<OwnGame>) -> Self {
        let mut finder = Finder::new(rules, seed);
        for attempt in &attempts {
            finder.mark_as_seen(&attempt.position);
        }
        Self { rules, attempts, own_mistakes: OwnMistakes::in_games(own_games), finder }
    }

    pub fn record(&mut self, attempt: Attempt) {
        self.attempts.push(attempt);
    }

    /// Counts the attempts that solved their puzzle.
    pub fn solved_count(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.solved).count()
    }

    /// Counts all the attempts.
    pub const fn attempt_count(&self) -> usize {
        self.attempts.len()
    }

    /// Counts the puzzles still to come that are the person's own mistakes, in games or in puzzles. It
    /// uses up the course, because it must search all of the person's games.
    pub fn count_mistakes_to_practise(mut self, cancel: &Cancel) -> usize {
        let mut was_solved_last_time = BTreeMap::new();
        for attempt in &self.attempts {
            was_solved_last_time.insert(CanonicalPosition::of(&attempt.position), attempt.solved);
        }
        let missed_puzzles = was_solved_last_time.values().filter(|&&solved| !solved).count();

        let mut mistakes_in_games = 0;
        while self.own_mistakes.may_have_more() && !cancel.is_cancelled() {
            if self.puzzle_from_own_games(cancel).is_some() {
                mistakes_in_games += 1;
            }
        }
        missed_puzzles + mistakes_in_games
    }

    /// Returns the next puzzle and where it came from, or `None` if no puzzle can be found.
    pub fn next_puzzle(&mut self, cancel: &Cancel) -> Option<(Puzzle, PuzzleSource)> {
        let due_attempts = self.attempts.len().saturating_sub(ATTEMPTS_BEFORE_RETRY);
        if let Some(puzzle) = self.oldest_missed_puzzle(due_attempts, cancel) {
            return Some((puzzle, PuzzleSource::Missed));
        }
        if let Some(puzzle) = self.puzzle_from_own_games(cancel) {
            return Some((puzzle, PuzzleSource::OwnGame));
        }
        if let Some(puzzle) = self.fresh_puzzle(cancel) {
            return Some((puzzle, PuzzleSource::Fresh));
        }

        // There is nothing else to offer, so a missed puzzle comes back before it is due.
        let puzzle = self.oldest_missed_puzzle(self.attempts.len(), cancel)?;
        Some((puzzle, PuzzleSource::Missed))
    }

    /// Returns the oldest puzzle that was missed in the first `attempt_count` attempts, and has not been
    /// tried again since.
    fn oldest_missed_puzzle(&self, attempt_count: usize, cancel: &Cancel) -> Option<Puzzle> {
        for (index, attempt) in self.attempts[..attempt_count].iter().enumerate() {
            if attempt.solved {
                continue;
            }
            let later_attempts = &self.attempts[index + 1..];
            let was_retried = later_attempts.iter().any(|later| later.position == attempt.position);
            if was_retried {
                continue;
            }
            if let Some(puzzle) = Puzzle::new(&attempt.position, cancel) {
                return Some(puzzle);
            }
        }
        None
    }

    /// Returns the shortest puzzle among the mistakes that have been found in the person's games.
    fn puzzle_from_own_games(&mut self, cancel: &Cancel) -> Option<Puzzle> {
        self.own_mistakes.search_further(cancel);
        while let Some(mistake) = self.own_mistakes.take_shortest() {
            if let Some(puzzle) = self.puzzle_from_mistake(&mistake, cancel) {
                return Some(puzzle);
            }
        }
        None
    }

    /// Returns a mistake as a puzzle, unless the person has had this puzzle before.
    fn puzzle_from_mistake(&mut self, mistake: &OwnMistake, cancel: &Cancel) -> Option<Puzzle> {
        let is_new = self.finder.mark_as_seen(&mistake.position);
        if !is_new {
            return None;
        }

        // The puzzle's own proofs may show that the move was right after all.
        let puzzle = Puzzle::new(&mistake.position, cancel)?;
        if puzzle.solutions.contains(mistake.played) { None } else { Some(puzzle) }
    }

    /// Finds a new puzzle of the most suitable value that it can, or failing that of any value.
    fn fresh_puzzle(&mut self, cancel: &Cancel) -> Option<Puzzle> {
        let most_games = if self.rules.is_roomy() {
            MOST_GAMES_ON_A_ROOMY_BOARD
        } else {
            MOST_GAMES_ON_A_SMALL_BOARD
        };

        for wanted in self.suitable_values() {
            let found = self.finder.find_in_games(|value| value == wanted, most_games, cancel);
            if found.is_some() {
                return found;
            }
        }
        self.finder.find_in_games(|_any_value| true, most_games, cancel)
    }

    /// Returns the values to look for in a fresh puzzle, with the most suitable first: a draw if one is
    /// due, then the longest win that the person is ready for, and then ever shorter wins.
    fn suitable_values(&self) -> Vec<Value> {
        let mut values = Vec::new();

        let puzzle_number = self.attempts.len() + 1;
        let draws_can_be_proven = !self.rules.is_roomy();
        if draws_can_be_proven && puzzle_number.is_multiple_of(PUZZLES_PER_DRAW) {
            values.push(Value::Draw);
        }

        let extra_moves = self.solved_count() / SOLVED_PER_EXTRA_MOVE;
        let longest = (self.plies_of_first_puzzles() + 2 * extra_moves).min(LONGEST_WIN) as u16;
        for plies in (1..=longest).rev().step_by(2) {
            values.push(Value::Win(plies));
        }
        values
    }

    /// Returns the length of the wins that a person starts with on this board.
    fn plies_of_first_puzzles(&self) -> usize {
        if self.rules.is_misere() {
            // The loser moves last, so the shortest win is one move by each side.
            2
        } else if self.rules.is_roomy() {
            3
        } else {
            1
        }
    }
}
