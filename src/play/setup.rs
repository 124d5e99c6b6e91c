//! Everything that decides a series of games: the rules, the players, who starts, and the dice.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::authors::Author;
use crate::dice::{Dice, Roll};
use crate::engine::Level;
use crate::game::{BySide, Cell, Game, Mark, Rules};
use crate::players::bot::Bot;
use crate::players::{Name, Player, Seat};

/// The rule for who starts each game.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum StartRule {
    /// A coin is tossed for each game.
    Toss,
    X,
    O,
    /// X starts the odd games, and O the even ones.
    Alternate,
}

impl StartRule {
    /// Returns the side that starts the game with this number.
    ///
    /// `toss` returns 0 for X or 1 for O. It is called only if a coin is needed.
    pub fn starter(self, number: u64, toss: impl FnOnce() -> usize) -> Mark {
        match self {
            Self::Toss => Mark::BOTH[toss()],
            Self::X => Mark::X,
            Self::O => Mark::O,
            Self::Alternate if number.is_multiple_of(2) => Mark::O,
            Self::Alternate => Mark::X,
        }
    }
}

/// The generator of the random numbers that a seed gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Generator {
    /// This program's own generator, which gives each game its own dice.
    Xoshiro,
    /// Python's generator, which is one stream across all the games. So it serves only `random`
    /// players, and the games must be asked for in order from the first.
    Python,
}

/// What is played and by whom. All the games of a series share one setup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: Rules,
    pub players: BySide<Player>,
    /// The names of the players who are people. A side without a name has an empty one.
    pub names: BySide<Name>,
    pub first: StartRule,
    /// The moves that every game begins with. They are legal, and do not end the game.
    pub opening: Vec<Cell>,
    pub seed: u64,
    pub generator: Generator,
    /// Whether the board is only being tried, and so is not the one that the next start offers.
    pub is_trial: bool,
}

impl Setup {
    /// Returns a setup with a coin toss, no names, no opening and this program's own generator.
    pub fn new(rules: Rules, players: BySide<Player>, seed: u64) -> Self {
        Self {
            rules,
            players,
            names: BySide::default(),
            first: StartRule::Toss,
            opening: Vec::new(),
            seed,
            generator: Generator::Xoshiro,
            is_trial: false,
        }
    }

    /// Returns the side that starts the game with this number, and the dice for that game's moves.
    #[inline]
    pub fn starter_and_dice(&self, number: u64) -> (Mark, Dice) {
        let mut dice = Dice::new(self.seed, number);
        // The first roll is for the toss, even if no coin is needed.
        let toss = dice.roll();
        let starter = self.first.starter(number, || toss.below(2));
        (starter, dice)
    }

    /// Returns the side that starts the game with this number.
    pub fn starter_of(&self, number: u64) -> Mark {
        let (starter, _dice) = self.starter_and_dice(number);
        starter
    }

    /// Returns a new game that `first` starts, with the opening already played.
    pub fn new_game(&self, first: Mark) -> Game {
        let game = Game::replay(self.rules, first, &self.opening).expect("the opening was checked");
        game.with_opening(self.opening.len())
    }

    /// Returns whether the seed decides anything when the people play their own sides.
    pub fn uses_dice(&self) -> bool {
        self.people_count() < 2 || self.first == StartRule::Toss
    }

    /// Returns the roll of the dice for the move that follows `ply` others in the game with this
    /// number.
    pub fn roll(&self, number: u64, ply: usize) -> Roll {
        let (_starter, mut dice) = self.starter_and_dice(number);
        for _ in 0..ply {
            dice.roll();
        }
        dice.roll()
    }

    /// Returns who plays each side in autoplay, where the level `random` stands in for a person.
    pub fn autoplay_players(&self) -> BySide<Player> {
        BySide::from_fn(|mark| match &self.players[mark] {
            Player::Human => Player::Computer(Level::Random),
            player => player.clone(),
        })
    }

    /// Returns the author of each side's moves, when its player makes them without autoplay.
    pub fn authors(&self) -> BySide<Author> {
        Author::of_players(&self.players, &self.names)
    }

    /// Returns the setup with this name for the person at the keyboard, if exactly one sits there.
    /// The other side then has no name.
    pub fn with_only_person(mut self, person: &Name) -> Self {
        if let Some(side) = self.own_side() {
            self.names = BySide::default();
            self.names[side] = person.clone();
        }
        self
    }

    /// Returns a seat for each side, which can be asked for that side's moves.
    pub fn seats(&self) -> BySide<Box<dyn Seat>> {
        BySide::from_fn(|mark| self.players[mark].seat(self.rules))
    }

    /// Returns whether every player can be given any position, as undo, practice and resuming need.
    pub fn bots_accept_any_position(&self) -> bool {
        let has_bot = self.players.iter().any(Player::is_bot);
        !has_bot || Bot::accepts_any_position(self.rules)
    }

    /// Returns the setup with the level `expert` in place of each bot for which `keep` returns
    /// false.
    pub fn replace_bots_unless(mut self, keep: impl Fn(&Player) -> bool) -> Self {
        for mark in Mark::BOTH {
            let player = &mut self.players[mark];
            if player.is_bot() && !keep(player) {
                *player = Player::Computer(Level::Expert);
            }
        }
        self
    }

    /// Returns the setup without the names of the sides that no person at this keyboard plays.
    pub fn without_computer_names(mut self) -> Self {
        for mark in Mark::BOTH {
            if !self.is_person(mark) {
                self.names[mark] = Name::default();
            }
        }
        self
    }

    /// Returns the level that plays each side in autoplay. Returns `None` if a side has no level,
    /// as a bot has none.
    pub fn levels(&self) -> Option<BySide<Level>> {
        let computers = self.autoplay_players();
        let x_level = computers[Mark::X].level()?;
        let o_level = computers[Mark::O].level()?;
        Some(BySide::new(x_level, o_level))
    }

    /// Returns the stronger of the two levels that play in autoplay, or `None` if a side has no
    /// level.
    fn strongest_level(&self) -> Option<Level> {
        let levels = self.levels()?;
        Some(levels[Mark::X].max(levels[Mark::O]))
    }

    /// Returns whether both sides play at random in autoplay.
    pub fn is_random(&self) -> bool {
        self.strongest_level() == Some(Level::Random)
    }

    /// Returns whether a person at this keyboard plays the side.
    pub fn is_person(&self, mark: Mark) -> bool {
        self.players[mark] == Player::Human
    }

    /// Returns the side that is played on another machine, if there is one.
    pub fn remote_side(&self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.players[mark] == Player::Remote)
    }

    /// Returns the side of the person at this keyboard, if exactly one person sits there.
    pub fn own_side(&self) -> Option<Mark> {
        self.players.own_side()
    }

    /// Returns whether a computer or a friend on another machine plays this side against a person
    /// at this keyboard.
    pub fn is_opponent(&self, mark: Mark) -> bool {
        !self.is_person(mark) && self.is_person(mark.other())
    }

    /// Returns how many of the two sides are played by people at this keyboard.
    pub fn people_count(&self) -> usize {
        Mark::BOTH.into_iter().filter(|&mark| self.is_person(mark)).count()
    }

    /// Returns whether a single move can take long enough to be noticed.
    pub fn thinks_slowly(&self) -> bool {
        match self.strongest_level() {
            Some(level) => level == Level::Expert && !self.rules.is_tiny(),
            // A player that has no level may take any time.
            None => true,
        }
    }

    /// Returns about how many games can be played out in a millisecond or two. If a single game
    /// takes longer than that, it returns 1.
    pub fn games_per_chunk(&self) -> u64 {
        let Some(strongest) = self.strongest_level() else {
            return 1;
        };
        let cells = self.rules.cell_count() as u64;

        if strongest == Level::Random {
            let is_empty_3x3 = cells == 9 && self.opening.is_empty();
            return if is_empty_3x3 { 100_000 } else { 50_000 / cells };
        }
        if self.rules.is_tiny() {
            return 2_000;
        }
        if matches!(strongest, Level::Hard | Level::Expert) {
            return 1;
        }
        1 + 20_000 / (cells * cells)
    }
}

#[cfg(test)]
impl Setup {
    /// Returns a setup for a test between two levels, with a coin toss and seed 1.
    pub fn between(rules: Rules, x: Level, o: Level) -> Self {
        let players = BySide::new(Player::Computer(x), Player::Computer(o));
        Self::new(rules, players, 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alternate_gives_x_the_odd_games() {
        let starters =
            [1, 2, 3].map(|number| StartRule::Alternate.starter(number, || unreachable!()));
        assert_eq!(starters, [Mark::X, Mark::O, Mark::X]);
    }
}
