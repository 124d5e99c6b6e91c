//! A game as a file tells it, and what is assumed where the file is silent.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};

use crate::engine::Level;
use crate::game::{BySide, Cell, Ending, Game, Mark, Outcome, RuleFields, Rules, RulesError};
use crate::history::SavedGame;
use crate::players::Player;
use crate::text::printable;

/// How a game ended whose record says no more than who won.
pub(super) const AS_RECORDED: &str = ", as recorded";
/// Room for any engine's name.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// Where the file has no players of ours, `expert` stands in as the opponent for practice.
    pub saved: SavedGame,
    /// Safe to print, as are the comments, and empty if they are not known.
    pub names: BySide<String>,
    /// By the number of moves before each.
    pub comments: BTreeMap<usize, String>,
    /// The result that the file states.
    pub recorded: Option<Outcome>,
    /// The date, the event and the like, by their names in SGF.
    pub information: BTreeMap<&'static str, String>,
    /// Whether the file has variations, which are not read.
    pub has_variations: bool,
    /// What the reader should be told about the file.
    pub caveats: Vec<String>,
}

impl Transcript {
    /// Notes the ending that the file states. The board's own comes first.
    pub(super) fn state(&mut self, ending: Ending) {
        self.recorded = Some(ending.outcome());
        self.saved.game.end(ending);
    }

    /// `X wins by resignation`, or `unfinished`.
    pub fn result_in_words(&self) -> String {
        let words = |ending: &Ending| format!("{}{}", ending.outcome(), ending.how());
        self.saved.game.ending().map_or("unfinished".into(), words)
    }

    pub fn of(game: Game) -> Self {
        let players = BySide::from_fn(|_| Player::Computer(Level::Expert));
        Self {
            names: BySide::default(),
            recorded: None,
            ..SavedGame::new(players, 1, 1, game).into()
        }
    }

    pub(super) fn name(&mut self, mark: Mark, name: &str) {
        self.names[mark] = printable(&String::from_iter(name.trim().chars().take(LONGEST_NAME)));
    }
}

impl From<SavedGame> for Transcript {
    fn from(saved: SavedGame) -> Self {
        let names = BySide::from_fn(|mark| {
            saved.names[mark].get().map_or_else(|| saved.players[mark].to_string(), String::from)
        });
        let recorded = saved.game.outcome();
        Self {
            saved,
            names,
            comments: BTreeMap::new(),
            recorded,
            information: BTreeMap::new(),
            has_variations: false,

            caveats: Vec::new(),
        }
    }
}

/// From the command line. The size counts only where a file gives none, and the rest adds to the
/// file's own rules.
pub struct Assumed {
    pub rules: RuleFields,
    pub first: Mark,
}

impl Assumed {
    /// For another program's file, with a caveat if we do not play its `rule`. That is a name or the
    /// Gomocup protocol's number. Those programs play five in a row on every board that allows it.
    pub(super) fn foreign_rules(
        &self,
        stated: RuleFields,
        rule: &str,
    ) -> Result<(Rules, Option<String>), RulesError> {
        const UNPLAYED: [&str; 8] =
            ["renju", "caro", "rif", "soosyrv", "taraguchi", "tarannikov", "yamaguchi", "sakata"];
        let (name, bits) = (rule.to_lowercase(), rule.parse::<u8>().unwrap_or(0));
        let five = stated.size().filter(|&(width, height)| width.min(height) >= 5).map(|_| 5);
        let overline = Some(bits & 1 == 0 && !name.contains("standard"));
        let rules = self.rules(RuleFields { win: stated.win.or(five), overline, ..stated })?;
        let caveat =
            format!("we do not play its rule, {}, so it is judged as {rules}", printable(rule));
        Ok((rules, (bits > 1 || UNPLAYED.iter().any(|word| name.contains(word))).then_some(caveat)))
    }
    pub(super) fn rules(&self, stated: RuleFields) -> Result<Rules, RulesError> {
        Rules::new(self.rules.or(stated).with_size(stated.size().or(self.rules.size())))
    }
}

/// The cell in a column and a row that count from 0 at the top left, as other formats have them.
pub(super) fn from_top(rules: Rules, number: usize, column: i64, row: i64) -> anyhow::Result<Cell> {
    let off = || format!("move {number}: it is off the {}x{} board", rules.width(), rules.height());
    rules.cell_from_top(column, row).with_context(off)
}

/// The game with this number, from 1, or else the last.
pub(super) fn pick<T>(games: impl Iterator<Item = T>, number: Option<u64>) -> anyhow::Result<T> {
    let most = number.and_then(|number| number.try_into().ok()).unwrap_or(usize::MAX);
    let (count, game) = (1..).zip(games.take(most)).last().context("it holds no game")?;
    let number = number.unwrap_or(count);
    ensure!(number == count, "it has no game {number}: the last is game {count}");
    Ok(game)
}
