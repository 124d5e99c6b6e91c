//! This module works out the rules of a game in a file, from what the file states and what the command
//! line assumes.
//!
//! An *unknown rule* is a variant that a file names and this program does not play, such as renju.

use anyhow::Context;

use super::transcript::LONGEST_NAME;
use crate::game::{BadMove, Cell, Game, Mark, RuleFields, Rules, RulesError};
use crate::text::printable;

/// Other programs play this many in a row, on every board that is large enough.
const GOMOKU_LINE_LENGTH: usize = 5;
/// In the Gomocup protocol's rule number, this bit means that only exactly five in a row wins.
const EXACTLY_FIVE_BIT: u8 = 1;
/// This program does not play a rule whose name contains one of these words.
const UNPLAYED_RULES: [&str; 8] =
    ["renju", "caro", "rif", "soosyrv", "taraguchi", "tarannikov", "yamaguchi", "sakata"];

/// The command line supplies these assumptions about the game in a file.
pub struct Assumptions {
    /// The size counts only if the file gives none. Any other field that is set overrides the file.
    pub rules: RuleFields,
    /// This side moves first, unless the file or its format says who does.
    pub first: Mark,
}

impl Assumptions {
    /// Combines the rules that a file states with the ones from the command line.
    pub(super) fn combined_with(&self, stated: RuleFields) -> Result<Rules, RulesError> {
        let size = stated.size().or(self.rules.size());
        let fields = self.rules.with_defaults(stated).with_size(size);
        Rules::new(fields)
    }
}

/// A named rule is how another program's file says which variant of gomoku was played.
pub(super) struct NamedRule<'a> {
    /// This is a name such as `Renju`, or the Gomocup protocol's rule number. It may be empty.
    pub name: &'a str,
    pub is_played_here: bool,
}

impl<'a> NamedRule<'a> {
    /// Returns a rule that is taken to be played here, unless it is one of those known not to be.
    pub fn new(name: &'a str) -> Self {
        let lowercase_name = name.to_lowercase();
        let is_unplayed = UNPLAYED_RULES.iter().any(|word| lowercase_name.contains(word));
        Self { name, is_played_here: !is_unplayed }
    }

    /// Returns whether the rule says that six or more in a row do not win.
    fn needs_exactly_five(&self) -> bool {
        match self.name.parse::<u8>() {
            Ok(rule_number) => rule_number & EXACTLY_FIVE_BIT != 0,
            Err(_) => self.name.to_lowercase().contains("standard"),
        }
    }
}

/// File rules are the rules under which a game from another program's file is replayed.
pub(super) struct FileRules {
    pub rules: Rules,
    /// The file names this rule, which is not played here, so `rules` only stands in for it.
    pub unplayed_rule: Option<String>,
}

impl FileRules {
    /// Works out the rules from the fields that a file states and the rule that it names. A line length
    /// on the command line means that the user wants the game judged, whatever its rule.
    pub fn new(
        stated: RuleFields,
        named_rule: &NamedRule,
        assumed: &Assumptions,
    ) -> Result<Self, RulesError> {
        let mut unplayed_rule = None;
        if !named_rule.is_played_here && assumed.rules.win.is_none() {
            let name = printable(named_rule.name);
            unplayed_rule = Some(name.chars().take(LONGEST_NAME).collect());
        }

        let mut fields = stated;
        let has_room_for_five =
            stated.size().is_some_and(|(width, height)| width.min(height) >= GOMOKU_LINE_LENGTH);
        if stated.win.is_none() && has_room_for_five {
            fields.win = Some(GOMOKU_LINE_LENGTH);
        }
        // Under an unknown rule, only the record can say whether a longer line wins, so such a line must
        // not end the replay.
        let longer_line_wins = unplayed_rule.is_none() && !named_rule.needs_exactly_five();
        fields.overline = Some(longer_line_wins);

        Ok(Self { rules: assumed.combined_with(fields)?, unplayed_rule })
    }

    /// Replays the moves of the file's game.
    ///
    /// Under an unknown rule a game may go on after five in a row, as caro does when both ends of the line
    /// are blocked. If such a game fails to replay, it is replayed with a line too long to end it.
    pub fn replay(&self, first: Mark, moves: &[Cell]) -> Result<Game, BadMove> {
        let replayed = Game::replay(self.rules, first, moves);
        if replayed.is_ok() || self.unplayed_rule.is_none() {
            return replayed;
        }

        let longest_line = self.rules.width().max(self.rules.height());
        match Rules::new(RuleFields { win: Some(longest_line), ..self.rules.fields() }) {
            Ok(endless_rules) => Game::replay(endless_rules, first, moves),
            Err(_) => replayed,
        }
    }
}

/// A point is a place on the board as other formats give it, counted from 0 at the top left. It may lie
/// off the board.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub column: i64,
    pub row: i64,
}

impl Point {
    /// Returns the cell at this point, or an error that says the move with this number is off the board.
    pub fn cell_of_move(self, rules: Rules, move_number: usize) -> anyhow::Result<Cell> {
        rules.cell_from_top(self.column, self.row).with_context(|| {
            format!("move {move_number} is off the {}x{} board", rules.width(), rules.height())
        })
    }
}
