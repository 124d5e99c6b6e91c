//! Which puzzle a person gets next: one that they missed a while ago, one from their own games, or
//! a fresh one that suits their record.

use std::collections::BTreeMap;

use super::finder::Finder;
use super::{CanonicalPosition, Puzzle, is_a_miss};
use crate::engine::{Cancel, Value, is_quick_to_prove};
use crate::game::{BySide, Game, Position, Rules};

/// A missed puzzle comes back after this many others.
const RETURNS_AFTER: usize = 3;
/// Puzzles grow by two plies for every so many that are solved.
const SOLVED_PER_STEP: usize = 3;
const LONGEST: usize = 11;
/// How much is looked through for one puzzle, so that it is ready within a second: the cells in
/// each position of a person's own games, and the fresh games for each length.
const OWN_CELLS: usize = 25_000;
const FRESH_GAMES: u64 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub position: Position,
    /// Without a wrong move or a look at the answer.
    pub solved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    rules: Rules,
    /// Oldest first, as are the person's own games that have not been looked through yet.
    attempts: Vec<Attempt>,
    own_games: Vec<(Game, BySide<bool>)>,
    finder: Finder,
}

/// Where a puzzle came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Missed,
    OwnGame,
    Fresh,
}

impl Course {
    /// Each of the `own_games` comes with the sides that a person played.
    pub fn new(
        rules: Rules,
        seed: u64,
        attempts: Vec<Attempt>,
        own_games: Vec<(Game, BySide<bool>)>,
    ) -> Self {
        let mut finder = Finder::new(rules, seed);
        finder.seen.extend(attempts.iter().map(|attempt| CanonicalPosition::of(&attempt.position)));
        Self { rules, attempts, own_games, finder }
    }

    pub fn record(&mut self, attempt: Attempt) {
        self.attempts.push(attempt);
    }

    pub fn solved(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.solved).count()
    }

    pub const fn attempted(&self) -> usize {
        self.attempts.len()
    }

    /// How many puzzles wait that come from the person's own mistakes, in games or in puzzles.
    pub fn mistakes_to_practise(mut self, cancel: &Cancel) -> usize {
        let mut latest = BTreeMap::new();
        latest.extend(
            self.attempts
                .iter()
                .map(|attempt| (CanonicalPosition::of(&attempt.position), attempt.solved)),
        );
        let mut count = latest.values().filter(|&&solved| !solved).count();
        while !self.own_games.is_empty() && !cancel.is_cancelled() {
            count += usize::from(self.own(cancel).is_some());
        }
        count
    }

    pub fn next(&mut self, cancel: &Cancel) -> Option<(Puzzle, Source)> {
        let from = |source| move |puzzle| (puzzle, source);
        (self.missed(RETURNS_AFTER, cancel).map(from(Source::Missed)))
            .or_else(|| self.own(cancel).map(from(Source::OwnGame)))
            .or_else(|| self.fresh(cancel).map(from(Source::Fresh)))
            .or_else(|| self.missed(0, cancel).map(from(Source::Missed)))
    }

    /// The oldest puzzle whose last attempt failed, at least `others` attempts ago.
    fn missed(&self, others: usize, cancel: &Cancel) -> Option<Puzzle> {
        let due = self.attempts.iter().enumerate().take(self.attempts.len().saturating_sub(others));
        let is_last = |index: usize, position| {
            self.attempts[index + 1..].iter().all(|later| later.position != position)
        };
        let mut missed =
            due.filter(|&(index, attempt)| !attempt.solved && is_last(index, attempt.position));
        missed.find_map(|(_, attempt)| Puzzle::new(&attempt.position, cancel))
    }

    /// From the newest game back, and from each game's last move back.
    fn own(&mut self, cancel: &Cancel) -> Option<Puzzle> {
        let mut allowance = OWN_CELLS / self.rules.cell_count();
        while let Some((game, by_person)) = self.own_games.last_mut() {
            let Some(&cell) = game.moves()[game.opening()..].last() else {
                self.own_games.pop();
                continue;
            };
            allowance = allowance.checked_sub(1)?;
            game.undo_to(game.moves().len() - 1);
            let position = game.position();
            if by_person[position.turn()]
                && is_quick_to_prove(position)
                && is_a_miss(position, cell, cancel)
                && self.finder.seen.insert(CanonicalPosition::of(position))
                && let Some(puzzle) =
                    Puzzle::new(position, cancel).filter(|puzzle| !puzzle.solutions.contains(cell))
            {
                return Some(puzzle);
            }
        }
        None
    }

    /// Its length grows with the number solved. If none that long is found, a shorter one will do.
    fn fresh(&mut self, cancel: &Cancel) -> Option<Puzzle> {
        let shortest =
            if self.rules.misere() { 2 } else { 1 + 2 * usize::from(self.rules.is_roomy()) };
        let earned = (shortest + self.solved() / SOLVED_PER_STEP * 2).min(LONGEST) as u16;
        // Every fourth is a game to save, where draws can be proven.
        let saves = (self.attempts.len() % 4 == 3 && !self.rules.is_roomy()).then_some(Value::Draw);
        let lengths = (1..=earned).rev().step_by(2).map(Value::Win);
        let mut values = saves.into_iter().chain(lengths);
        let games = if self.rules.is_roomy() { FRESH_GAMES } else { 4 * FRESH_GAMES };
        let exactly =
            values.find_map(|wanted| self.finder.next(|value| value == wanted, games, cancel));
        exactly.or_else(|| self.finder.next(|_| true, games, cancel))
    }
}
