//! A game as a file tells it, and what is assumed where the file is silent.

use anyhow::{Context, ensure};

use crate::engine::Level;
use crate::game::{BySide, Cell, Game, Mark, RuleFields, Rules, RulesError};
use crate::history::SavedGame;
use crate::players::Player;
use crate::text::printable;

/// Room for any engine's name.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// Where the file has no players of ours, `expert` stands in as the opponent for practice.
    pub saved: SavedGame,
    /// Safe to print, as are the comments, and empty if they are not known.
    pub names: BySide<String>,
    /// Each with the number of moves before it.
    pub comments: Vec<(usize, String)>,
    /// How many of the first moves stand for set-up marks, in an order that we made up.
    pub set_up: usize,
    /// What the reader should be told about the file.
    pub caveats: Vec<String>,
}

impl Transcript {
    pub fn of(game: Game) -> Self {
        let players = BySide::from_fn(|_| Player::Computer(Level::Expert));
        let saved = SavedGame { players, seed: 1, number: 1, game, assisted: false, id: None };
        Self { names: BySide::default(), ..Self::from(saved) }
    }

    pub(super) fn name(&mut self, mark: Mark, name: &str) {
        self.names[mark] = printable(&String::from_iter(name.trim().chars().take(LONGEST_NAME)));
    }
}

impl From<SavedGame> for Transcript {
    fn from(saved: SavedGame) -> Self {
        let names = BySide::from_fn(|mark| saved.players[mark].to_string());
        Self { saved, names, comments: Vec::new(), set_up: 0, caveats: Vec::new() }
    }
}

/// From the command line. The size counts only where a file gives none, and the rest adds to the
/// file's own rules.
pub struct Assumed {
    pub rules: RuleFields,
    pub first: Mark,
}

impl Assumed {
    pub(super) fn rules(&self, stated: RuleFields) -> Result<Rules, RulesError> {
        Rules::new(self.rules.or(stated).with_size(stated.size().or(self.rules.size())))
    }
}

/// The cell in a column and a row that count from 0 at the top left, as other formats have them.
pub(super) fn from_top(rules: Rules, number: usize, column: i64, row: i64) -> anyhow::Result<Cell> {
    let off = || format!("move {number}: it is off the {}x{} board", rules.width(), rules.height());
    rules.cell_from_top(column, row).with_context(off)
}

/// The place of the game with this number among `count`, or of the last.
pub(super) fn index(count: u64, number: Option<u64>) -> anyhow::Result<usize> {
    ensure!(count > 0, "it holds no game");
    let number = number.unwrap_or(count);
    ensure!(number <= count, "it has no game {number}: the last is game {count}");
    Ok(number as usize - 1)
}
