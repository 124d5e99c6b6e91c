//! A game as a file tells it, and what is assumed where the file is silent.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};

use crate::coach::{Review, review};
use crate::engine::{Cancel, Level};
use crate::game::{
    BadMove, BySide, Cell, Ending, Game, Mark, Outcome, RuleFields, Rules, RulesError,
};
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
    /// What the file holds and an export does not.
    pub left_out: Vec<String>,
    /// The name of its rule, if that is not one that we play. Then the game is shown, and not judged.
    pub unknown_rule: Option<String>,
    /// What the reader should be told about the file.
    pub caveats: Vec<String>,
}

impl Transcript {
    /// Notes the ending that the file states. The board's own comes first.
    pub(super) fn state(&mut self, ending: Ending) {
        self.recorded = Some(ending.outcome());
        self.saved.game.end(ending);
    }

    /// Its mistakes, unless it cannot be judged.
    pub fn review(&self, cancel: &Cancel) -> Review {
        match self.unknown_rule {
            Some(_) => Review::UNJUDGED,
            None => review(&self.saved.game, cancel),
        }
    }

    pub fn rules_in_words(&self) -> String {
        let rules = self.saved.game.rules();
        self.unknown_rule
            .as_ref()
            .map_or(rules.to_string(), |rule| format!("{}, rule {rule}", rules.board_word()))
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
            left_out: Vec::new(),
            unknown_rule: None,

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
    /// For another program's file, whose `rule` is a name or the Gomocup protocol's number. Those programs play
    /// five in a row on every board that allows it. The rule comes back unless we play it, or the command line
    /// gives the line length.
    pub(super) fn foreign_rules(
        &self,
        stated: RuleFields,
        rule: &str,
        may_be_ours: bool,
    ) -> Result<(Rules, Option<String>), RulesError> {
        const UNPLAYED: [&str; 8] =
            ["renju", "caro", "rif", "soosyrv", "taraguchi", "tarannikov", "yamaguchi", "sakata"];
        let (name, bits) = (rule.to_lowercase(), rule.parse::<u8>().unwrap_or(0));
        let is_unknown = self.rules.win.is_none()
            && (!may_be_ours || UNPLAYED.iter().any(|word| name.contains(word)));
        let five = stated.size().filter(|&(width, height)| width.min(height) >= 5).map(|_| 5);
        // Whether a longer line wins such a game, only its record can say.
        let overline = Some(bits & 1 == 0 && !name.contains("standard") && !is_unknown);
        let rules = self.rules(RuleFields { win: stated.win.or(five), overline, ..stated })?;
        Ok((rules, is_unknown.then(|| format!("{:.LONGEST_NAME$}", printable(rule)))))
    }
    pub(super) fn rules(&self, stated: RuleFields) -> Result<Rules, RulesError> {
        Rules::new(self.rules.or(stated).with_size(stated.size().or(self.rules.size())))
    }
}

/// A game under a rule that we do not play may go on after five in a row, as caro's does when both ends are
/// blocked. It is then replayed with a line too long to end it.
pub(super) fn replay(
    rules: Rules,
    is_unknown: bool,
    replay: impl Fn(Rules) -> Result<Game, BadMove>,
) -> Result<Game, BadMove> {
    let endless =
        Rules::new(RuleFields { win: Some(rules.width().max(rules.height())), ..rules.fields() });
    replay(rules).or_else(|bad| endless.ok().filter(|_| is_unknown).map_or(Err(bad), replay))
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
