//! Fresh puzzles, found in seeded games between the weaker levels.

use std::collections::BTreeSet;

use super::{CanonicalPosition, Puzzle};
use crate::dice::Dice;
use crate::engine::{Cancel, Computer, Level, Oracle, Value, is_quick_to_prove};
use crate::game::{Mark, Position, Rules};

/// The most puzzles in a set, and the longest win that is looked for.
const MOST_PUZZLES: usize = 1000;
const LONGEST: u16 = 15;
/// The threat search's budget for telling whether a position is worth a closer look.
const FIRST_LOOK: u64 = 300;
/// The search for a puzzle is given up after this many games without one.
const BARREN_GAMES: u64 = 300;
/// Or sooner where games are long and slow: each position costs its cells times the line length.
const BARREN_WORK: usize = 24_000_000;
/// At most one puzzle in this many is a win in one move, unless the board has too few others.
const PUZZLES_PER_QUICK_WIN: usize = 5;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Shortage {
    #[error("no win takes {0} plies: the winner moves last, so the number is odd")]
    Even(u16),
    #[error("in misère no win takes {0} plies: the loser moves last, so the number is even")]
    Odd(u16),
    #[error("no puzzle on this board is longer than {0} plies")]
    TooLong(u16),
    #[error("a set holds {MOST_PUZZLES} puzzles at most")]
    TooMany,
    #[error("there are only {0} such puzzles on this board, not counting mirror images")]
    OnlyExist(usize),
    #[error("no such puzzle was found on this board")]
    NoneFound,
    #[error("only {0} such puzzles were found on this board")]
    OnlyFound(usize),
}

/// `count` different puzzles. With `plies`, only wins of that length.
pub fn puzzle_set(
    rules: Rules,
    seed: u64,
    count: usize,
    plies: Option<u16>,
) -> Result<Vec<Puzzle>, Shortage> {
    let longest = LONGEST.min(rules.cell_count() as u16);
    match plies {
        Some(plies) if plies > longest => return Err(Shortage::TooLong(longest)),
        // Where most boards wins, the loser may be the one who closes the last.
        Some(plies) if plies % 2 == 0 && !rules.misere() && !rules.most_boards() => {
            return Err(Shortage::Even(plies));
        }
        Some(plies) if plies % 2 == 1 && rules.misere() => return Err(Shortage::Odd(plies)),
        _ if count > MOST_PUZZLES && !rules.is_tiny() => {
            return Err(Shortage::TooMany);
        }
        _ => {}
    }
    let (mut finder, cancel) = (Finder::new(rules, seed), Cancel::default());
    let mut quick_wins = if rules.is_roomy() { 0 } else { count / PUZZLES_PER_QUICK_WIN };
    let is_wanted = |value: Value, quick_wins: usize| match plies {
        Some(plies) => value == Value::Win(plies),
        None => value != Value::Win(1) || quick_wins > 0,
    };
    let (mut set, all) = (Vec::new(), rules.is_tiny().then(|| finder.every_position()));
    let mut unseen = all.iter().flatten();
    while set.len() < count {
        let is_wanted = |value| is_wanted(value, quick_wins);
        let found = match all {
            Some(_) => unseen.find_map(|position| finder.take(position, is_wanted, &cancel)),
            None => finder.next(is_wanted, BARREN_GAMES, &cancel),
        };
        match found {
            Some(puzzle) => {
                quick_wins -= usize::from(puzzle.value == Value::Win(1) && plies.is_none());
                set.push(puzzle);
            }
            None if plies.is_none() && !rules.is_roomy() && quick_wins < usize::MAX / 2 => {
                (quick_wins, unseen) = (usize::MAX, all.iter().flatten());
            }
            None if all.is_some() => return Err(Shortage::OnlyExist(set.len())),
            None if set.is_empty() => return Err(Shortage::NoneFound),
            None => return Err(Shortage::OnlyFound(set.len())),
        }
    }
    Ok(set)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Finder {
    rules: Rules,
    seed: u64,
    /// How many games have been looked through.
    games: u64,
    pub seen: BTreeSet<CanonicalPosition>,
}

impl Finder {
    pub const fn new(rules: Rules, seed: u64) -> Self {
        Self { rules, seed, games: 0, seen: BTreeSet::new() }
    }

    /// A new puzzle from one of the next `games`. No game gives two, which would be much alike.
    pub fn next(
        &mut self,
        is_wanted: impl Fn(Value) -> bool,
        games: u64,
        cancel: &Cancel,
    ) -> Option<Puzzle> {
        let mut work = 0;
        for _ in 0..games {
            if work > BARREN_WORK || cancel.is_cancelled() {
                break;
            }
            let positions = self.play(cancel);
            work += positions.len() * self.rules.cell_count() * self.rules.win();
            if let Some(puzzle) = positions.iter().find_map(|at| self.take(at, &is_wanted, cancel))
            {
                return Some(puzzle);
            }
        }
        None
    }

    /// The position as a puzzle, if it is a new one of a wanted value.
    fn take(
        &mut self,
        position: &Position,
        is_wanted: impl Fn(Value) -> bool,
        cancel: &Cancel,
    ) -> Option<Puzzle> {
        let is_goal = |value: Value| (value.is_win() || value == Value::Draw) && is_wanted(value);
        if !is_quick_to_prove(position) || !is_goal(Oracle::new(position, cancel).value(FIRST_LOOK))
        {
            return None;
        }
        // A position in which most moves are right is skipped, except on a tiny board, which has few.
        let is_sharp = |puzzle: &Puzzle| {
            2 * puzzle.solutions.len() <= position.legal_moves().len() || self.rules.is_tiny()
        };
        let puzzle = Puzzle::new(position, cancel)
            .filter(|puzzle| is_wanted(puzzle.value) && is_sharp(puzzle))?;
        self.seen.insert(CanonicalPosition::of(position)).then_some(puzzle)
    }

    /// The unfinished positions of the next game, in an order that the dice choose.
    fn play(&mut self, cancel: &Cancel) -> Vec<Position> {
        self.games += 1;
        let mut dice = Dice::new(self.seed, self.games);
        let mut position = Position::new(self.rules, Mark::BOTH[dice.roll().below(2)]);
        let (mut computer, mut positions) = (Computer::default(), Vec::new());
        while position.outcome().is_none() {
            positions.push(position);
            let level = [Level::Easy, Level::Medium, Level::Medium][dice.roll().below(3)];
            position.play(computer.choose(level, &position, dice.roll(), cancel));
        }
        dice.shuffle(&mut positions);
        positions
    }

    /// Every unfinished position, leaving out mirror images, in an order that the dice choose.
    fn every_position(&self) -> Vec<Position> {
        let (mut found, mut seen) = (vec![Position::new(self.rules, Mark::X)], BTreeSet::new());
        let mut next = 0;
        while let Some(&position) = found.get(next) {
            let children = position.legal_moves().iter().map(|cell| position.after(cell));
            found.extend(children.filter(|child| {
                child.outcome().is_none() && seen.insert(CanonicalPosition::of(child))
            }));
            next += 1;
        }
        Dice::new(self.seed, 0).shuffle(&mut found);
        found
    }
}
