//! Everything that decides a series of games, and a run of their numbers.

use strum::{IntoStaticStr, VariantArray};

use crate::dice::{Dice, Roll};
use crate::engine::Level;
use crate::game::{BySide, Cell, Game, Mark, Rules};
use crate::players::bot::Bot;
use crate::players::{Name, Player, Seat};

/// Who starts each game.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    IntoStaticStr,
    VariantArray,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum First {
    Toss,
    X,
    O,
    /// X starts the odd games.
    Alternate,
}

impl First {
    /// `toss` gives 0 for X or 1 for O, and is called only if a coin is needed.
    pub fn starter(self, number: u64, toss: impl FnOnce() -> usize) -> Mark {
        match self {
            Self::Toss => Mark::BOTH[toss()],
            Self::X => Mark::X,
            Self::O => Mark::O,
            Self::Alternate => Mark::BOTH[usize::from(number.is_multiple_of(2))],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Generator {
    Xoshiro,
    /// One stream across the games, as a Python program has. So it serves `random` players only,
    /// and the games must be asked for in order from the first.
    Python,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: Rules,
    pub players: BySide<Player>,
    /// Of the people among them.
    pub names: BySide<Name>,
    pub first: First,
    /// Every game begins with these moves, which are legal and do not end it.
    pub opening: Vec<Cell>,
    pub seed: u64,
    pub generator: Generator,
}

impl Setup {
    /// With a coin toss, no opening and our own dice.
    pub fn new(rules: Rules, players: BySide<Player>, seed: u64) -> Self {
        let (first, generator) = (First::Toss, Generator::Xoshiro);
        Self {
            rules,
            players,
            names: BySide::default(),
            first,
            opening: Vec::new(),
            seed,
            generator,
        }
    }

    /// Who starts a game, and the dice for its moves.
    #[inline]
    pub fn deal(&self, number: u64) -> (Mark, Dice) {
        let mut dice = Dice::new(self.seed, number);
        let toss = dice.roll();
        (self.first.starter(number, || toss.below(2)), dice)
    }

    /// A game as it stands after the opening.
    pub fn start(&self, first: Mark) -> Game {
        Game::replay(self.rules, first, &self.opening)
            .expect("the opening was checked")
            .with_opening(self.opening.len())
    }

    /// Whether the seed decides anything when people play their own sides.
    pub fn uses_dice(&self) -> bool {
        self.people() < 2 || self.first == First::Toss
    }

    /// The roll for the move that follows `ply` others.
    pub fn roll(&self, number: u64, ply: usize) -> Roll {
        let (_, mut dice) = self.deal(number);
        (0..ply).fold(dice.roll(), |_, _| dice.roll())
    }

    /// Who plays each side without help: `random` stands in for a person.
    pub fn computers(&self) -> BySide<Player> {
        BySide::from_fn(|mark| match &self.players[mark] {
            Player::Human => Player::Computer(Level::Random),
            player => player.clone(),
        })
    }

    pub fn seats(&self) -> BySide<Box<dyn Seat>> {
        BySide::from_fn(|mark| self.players[mark].seat(self.rules))
    }

    /// Whether every player can be given any position, as undo, practice and resuming need.
    pub fn takes_any_position(&self) -> bool {
        Bot::takes_any_position(self.rules) || !self.players.iter().any(Player::is_bot)
    }

    /// With `expert` in place of each bot that is not to be kept.
    pub fn keeping_bots(mut self, keep: impl Fn(&Player) -> bool) -> Self {
        for mark in Mark::BOTH {
            if self.players[mark].is_bot() && !keep(&self.players[mark]) {
                self.players[mark] = Player::Computer(Level::Expert);
            }
        }
        self
    }

    /// A name that was given for a computer's side is dropped.
    pub fn naming_only_people(self) -> Self {
        let name =
            |mark| if self.is_person(mark) { self.names[mark].clone() } else { Name::default() };
        Self { names: BySide::from_fn(name), ..self }
    }

    /// Their levels, unless one is a bot.
    pub fn levels(&self) -> Option<BySide<Level>> {
        let computers = self.computers();
        Some(BySide::new(computers[Mark::X].level()?, computers[Mark::O].level()?))
    }

    fn strongest(&self) -> Option<Level> {
        self.levels()?.iter().copied().max()
    }

    pub fn is_random(&self) -> bool {
        self.strongest() == Some(Level::Random)
    }

    pub fn is_person(&self, mark: Mark) -> bool {
        self.players[mark] == Player::Human
    }

    /// The side that is played on another machine.
    pub fn friend(&self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.players[mark] == Player::Remote)
    }

    /// The side of the person at this keyboard, if only one sits there.
    pub fn own_side(&self) -> Option<Mark> {
        self.players.own_side()
    }

    /// Whether a computer or a friend on another machine plays this side against a person.
    pub fn is_opponent(&self, mark: Mark) -> bool {
        !self.is_person(mark) && self.is_person(mark.other())
    }

    pub fn people(&self) -> usize {
        Mark::BOTH.into_iter().filter(|&mark| self.is_person(mark)).count()
    }

    /// Whether a single move can take long enough to be noticed.
    pub fn thinks_slowly(&self) -> bool {
        self.strongest().is_none_or(|level| level == Level::Expert && !self.rules.is_tiny())
    }

    /// About how many games are played out in a millisecond or two. One, if a game takes longer.
    pub fn games_per_chunk(&self) -> u64 {
        let Some(strongest) = self.strongest() else { return 1 };
        match (strongest, self.rules.cell_count()) {
            (Level::Random, 9) if self.opening.is_empty() => 100_000,
            (Level::Random, cells) => 50_000 / cells as u64,
            _ if self.rules.is_tiny() => 2_000,
            (Level::Hard | Level::Expert, _) => 1,
            (_, cells) => 1 + 20_000 / (cells * cells) as u64,
        }
    }
}

/// Consecutive game numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    start: u64,
    count: u64,
}

impl Numbers {
    /// Stops short rather than pass the highest number there is.
    pub fn new(start: u64, count: u64) -> Self {
        Self { start, count: count.min((u64::MAX - start).saturating_add(1)) }
    }

    pub const fn start(self) -> u64 {
        self.start
    }

    pub const fn count(self) -> u64 {
        self.count
    }

    pub fn iter(self) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |offset| self.start + offset)
    }

    pub fn chunks(self, size: u64) -> impl Iterator<Item = Self> {
        (0..self.count.div_ceil(size)).map(move |index| self.chunk(index, size))
    }

    pub fn chunk(self, index: u64, size: u64) -> Self {
        Self { start: self.start + index * size, count: size.min(self.count - index * size) }
    }
}

#[cfg(test)]
impl Setup {
    /// Two levels, a coin toss and seed 1.
    pub fn between(rules: Rules, x: Level, o: Level) -> Self {
        Self::new(rules, BySide::new(Player::Computer(x), Player::Computer(o)), 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alternate_gives_x_the_odd_games() {
        let starters = [1, 2, 3].map(|number| First::Alternate.starter(number, || unreachable!()));
        assert_eq!(starters, [Mark::X, Mark::O, Mark::X]);
    }

    #[test]
    fn chunks_cover_the_numbers_up_to_the_very_last() {
        let numbers = Numbers::new(u64::MAX - 6, 100);
        assert!(numbers.chunks(3).flat_map(Numbers::iter).eq(u64::MAX - 6..=u64::MAX));
    }
}
