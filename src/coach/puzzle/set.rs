//! A set is a number of different puzzles that are found all at once, to be printed.

use std::collections::BTreeSet;

use super::Puzzle;
use super::canonical_position::CanonicalPosition;
use super::finder::Finder;
use crate::dice::Dice;
use crate::engine::{Cancel, Value};
use crate::game::{Mark, Position, Rules};

/// A set holds at most this many puzzles, except on a tiny board, where it may hold all that exist.
const MOST_PUZZLES: usize = 1000;
/// No win of more plies than this is looked for.
const LONGEST_WIN: u16 = 15;
/// The search for the next puzzle is given up after this many games without one.
const MOST_GAMES_FOR_A_PUZZLE: u64 = 300;
/// At most one puzzle in this many is a win in one move, unless the board has too few others.
const PUZZLES_PER_IMMEDIATE_WIN: usize = 5;
const IMMEDIATE_WIN: Value = Value::Win(1);

/// This error says why the set that was asked for cannot be made.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleSetError {
    #[error(
        "no win takes {0} plies, which count both sides' moves. The winner moves last, so ask for an \
         odd number"
    )]
    EvenPlies(u16),
    #[error(
        "in misère no win takes {0} plies, which count both sides' moves. The loser moves last, so ask \
         for an even number"
    )]
    OddPliesInMisere(u16),
    #[error(
        "no puzzle on this board is longer than {longest} plies, which count both sides' moves"
    )]
    TooLong { longest: u16 },
    #[error("a set holds {MOST_PUZZLES} puzzles at most")]
    TooMany,
    #[error("this board has no such puzzle")]
    NoneExist,
    #[error("there are only {0} such puzzles on this board, not counting mirror images")]
    OnlyExist(usize),
    #[error("no such puzzle was found on this board")]
    NoneFound,
    #[error("only {0} such puzzles were found on this board")]
    OnlyFound(usize),
}

/// Finds `count` different puzzles. If `plies` is given, they are all wins of exactly that length.
pub fn find_puzzle_set(
    rules: Rules,
    seed: u64,
    count: usize,
    plies: Option<u16>,
) -> Result<Vec<Puzzle>, PuzzleSetError> {
    if let Some(plies) = plies {
        check_length_of_win(rules, plies)?;
    }
    if count > MOST_PUZZLES && !rules.is_tiny() {
        return Err(PuzzleSetError::TooMany);
    }

    let mut set = SetBuilder::new(rules, seed, count);
    if let Some(plies) = plies {
        set.fill(Wanted::WinsOfLength(plies));
    } else if rules.is_roomy() {
        set.fill(Wanted::Mixed { most_immediate_wins: 0 });
    } else {
        set.fill(Wanted::Mixed { most_immediate_wins: count / PUZZLES_PER_IMMEDIATE_WIN });
        // A small board may have too few longer puzzles, and then wins in one move make up the number.
        set.fill(Wanted::Any);
    }
    set.finish()
}

/// Refuses a number of plies that is too large, or that no win under these rules can take.
fn check_length_of_win(rules: Rules, plies: u16) -> Result<(), PuzzleSetError> {
    let longest = LONGEST_WIN.min(rules.cell_count() as u16);
    if plies > longest {
        return Err(PuzzleSetError::TooLong { longest });
    }

    let is_even = plies.is_multiple_of(2);
    if rules.is_misere() && !is_even {
        return Err(PuzzleSetError::OddPliesInMisere(plies));
    }
    // Where the side with most boards wins, the loser may be the one who closes the last board.
    let winner_always_moves_last = !rules.is_misere() && !rules.most_boards_wins();
    if winner_always_moves_last && is_even {
        return Err(PuzzleSetError::EvenPlies(plies));
    }
    Ok(())
}

/// This says which puzzles may be added to a set.
#[derive(Clone, Copy)]
enum Wanted {
    /// Only wins of exactly this many plies are wanted.
    WinsOfLength(u16),
    /// Wins and draws are wanted, but the set may hold only so many wins in one move.
    Mixed { most_immediate_wins: usize },
    /// Every win and draw is wanted.
    Any,
}

impl Wanted {
    /// Returns whether a puzzle of this value may join a set that has so many wins in one move already.
    fn includes(self, value: Value, immediate_wins: usize) -> bool {
        match self {
            Self::WinsOfLength(plies) => value == Value::Win(plies),
            Self::Mixed { most_immediate_wins } => {
                value != IMMEDIATE_WIN || immediate_wins < most_immediate_wins
            }
            Self::Any => true,
        }
    }
}

/// A set builder collects puzzles until it has `count` of them.
struct SetBuilder {
    finder: Finder,
    /// On a tiny board the puzzles are taken from this list of every position, and no games are played.
    every_position: Option<Vec<Position>>,
    count: usize,
    puzzles: Vec<Puzzle>,
    /// This many of the puzzles are wins in one move.
    immediate_wins: usize,
}

impl SetBuilder {
    fn new(rules: Rules, seed: u64, count: usize) -> Self {
        let every_position =
            if rules.is_tiny() { Some(every_position_shuffled(rules, seed)) } else { None };
        let finder = Finder::new(rules, seed);
        Self { finder, every_position, count, puzzles: Vec::new(), immediate_wins: 0 }
    }

    /// Adds wanted puzzles until the set is full or no more can be found.
    fn fill(&mut self, wanted: Wanted) {
        let cancel = Cancel::default();
        let mut untried_positions = self.every_position.as_ref().map(|all| all.iter());

        while self.puzzles.len() < self.count {
            let is_wanted = |value| wanted.includes(value, self.immediate_wins);
            let found = match &mut untried_positions {
                Some(positions) => positions
                    .find_map(|position| self.finder.try_position(position, is_wanted, &cancel)),
                None => self.finder.find_in_games(is_wanted, MOST_GAMES_FOR_A_PUZZLE, &cancel),
            };
            let Some(puzzle) = found else {
                return;
            };

            if puzzle.value == IMMEDIATE_WIN {
                self.immediate_wins += 1;
            }
            self.puzzles.push(puzzle);
        }
    }

    /// Returns the puzzles if there are enough, and otherwise an error that says how many there are.
    fn finish(self) -> Result<Vec<Puzzle>, PuzzleSetError> {
        let found = self.puzzles.len();
        let has_tried_every_position = self.every_position.is_some();
        if found == self.count {
            Ok(self.puzzles)
        } else if has_tried_every_position && found == 0 {
            Err(PuzzleSetError::NoneExist)
        } else if has_tried_every_position {
            Err(PuzzleSetError::OnlyExist(found))
        } else if found == 0 {
            Err(PuzzleSetError::NoneFound)
        } else {
            Err(PuzzleSetError::OnlyFound(found))
        }
    }
}

/// Returns every unfinished position of a tiny board, without mirror images, in an order that depends on
/// the seed.
fn every_position_shuffled(rules: Rules, seed: u64) -> Vec<Position> {
    let mut positions = vec![Position::new(rules, Mark::X)];
    let mut seen = BTreeSet::new();

    // The list is also the queue of a breadth-first search.
    let mut next_to_expand = 0;
    while let Some(&position) = positions.get(next_to_expand) {
        next_to_expand += 1;
        for cell in position.legal_moves() {
            let after = position.after(cell);
            if after.outcome().is_some() {
                continue;
            }
            let is_new = seen.insert(CanonicalPosition::of(&after));
            if is_new {
                positions.push(after);
            }
        }
    }

    Dice::new(seed, 0).shuffle(&mut positions);
    positions
}
