//! Defines a game as it is written down, and checks such a record by replaying its moves.
//!
//! These words are used here:
//!
//! - An *opening* is made of *given moves*: first moves that were set before play began, so that
//!   neither player chose them.
//! - A bot *forfeits*, and so loses, when it fails to give a legal move in time.
//! - An *overline* is a run that is longer than a line needs to be.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Cell, Ending, Game, IllegalMove, Mark, Outcome, RuleFields, Rules, RulesError};

/// Holds the fields of a game as they appear in the history, in every command's JSON, and in the
/// messages between two machines. A record that was read may be wrong in any way, until
/// [`Record::replay`] has checked it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record<'a> {
    #[serde(flatten)]
    pub rules: RuleFields,
    /// This side made the first move.
    pub first: Mark,
    pub moves: Cow<'a, [Cell]>,
    /// This many of the first moves were given, and chosen by neither side.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub opening: usize,
    /// The result is `None` for an unfinished game.
    pub result: Option<Outcome>,
    /// If a side resigned, this names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Mark>,
    /// If the side to move forfeited, this is the cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Cow<'a, str>>,
}

const fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// Says why a [`Record`] is not a game that could have been played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRecord {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Move(#[from] BadMove),
    #[error("when its moves are played on {0}, they do not lead to the result that it states")]
    Result(Rules),
}

/// Says which move of a list cannot be read or played, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct BadMove {
    /// This is the move's place in the list, counted from 1.
    number: usize,
    cause: String,
    /// If the move could have been played under other rules, this says which.
    pub would_fit: Option<SuggestedRules>,
}

/// Names other rules that can be suggested when a list of moves does not fit the given ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuggestedRules {
    /// The moves fit if a run that is longer than the line length does not end the game.
    NoOverline,
    /// The moves are a game of ultimate.
    Ultimate,
    /// The moves name cells that only a larger board has.
    LargerBoard,
}

impl BadMove {
    /// Reports a fault in the move with this `number`, which is counted from 1.
    pub fn new(number: usize, cause: impl ToString) -> Self {
        Self { number, cause: cause.to_string(), would_fit: None }
    }

    /// Returns the same error with `suffix` added to the end of its message.
    pub fn with_suffix(mut self, suffix: &str) -> Self {
        self.cause.push_str(suffix);
        self
    }

    /// Returns the same error with its move numbered as if the list lacked its first `skipped`
    /// moves.
    pub fn renumbered_without_first(self, skipped: usize) -> Self {
        Self { number: self.number.saturating_sub(skipped), ..self }
    }
}

impl Record<'static> {
    /// Writes down a game, whether it is finished or not.
    pub fn from_game(game: &Game) -> Self {
        Self {
            rules: game.rules().fields(),
            first: game.first_mover(),
            moves: Cow::Owned(game.moves().to_vec()),
            opening: game.opening_length(),
            result: game.outcome(),
            resigned: game.resigned(),
            forfeit: game.forfeit_cause().map(|cause| Cow::Owned(cause.to_owned())),
        }
    }
}

impl Record<'_> {
    /// Rebuilds the game, and checks that its rules are valid, that its moves are legal, and that
    /// they lead to its result.
    pub fn replay(&self) -> Result<Game, BadRecord> {
        let rules = Rules::new(self.rules)?;
        let mut game = Game::replay(rules, self.first, &self.moves)?;
        if let Some(cause) = &self.forfeit {
            game.forfeit(cause);
        }
        if let Some(side) = self.resigned {
            game.end(Ending::Resigned(side));
        }

        let result_matches = self.result == game.outcome();
        // After a resignation the board shows no result, and the record may have none either.
        let is_resignation_without_result = game.resigned().is_some() && self.result.is_none();
        if !result_matches && !is_resignation_without_result {
            return Err(BadRecord::Result(rules));
        }

        Ok(game.with_opening(self.opening))
    }
}

impl Game {
    /// Plays these moves from an empty board, or reports the first one that is illegal.
    pub fn replay(rules: Rules, first: Mark, moves: &[Cell]) -> Result<Self, BadMove> {
        let mut game = Self::new(rules, first);
        for &cell in moves {
            if let Err(illegal) = game.play(cell) {
                return Err(explain_refused_move(&game, cell, illegal));
            }
        }
        Ok(game)
    }
}

/// Explains why `cell` was refused as the next move of `game`.
fn explain_refused_move(game: &Game, cell: Cell, illegal: IllegalMove) -> BadMove {
    let last_number = game.moves().len();
    let number = last_number + 1;

    if illegal != IllegalMove::GameOver {
        return BadMove::new(number, game.rules().labels().explain_illegal_move(illegal));
    }
    if would_be_legal_without_overlines(game, cell) {
        let win = game.rules().line_length();
        let cause = format!("move {last_number} ended the game with more than {win} in a row");
        return BadMove { number, cause, would_fit: Some(SuggestedRules::NoOverline) };
    }
    BadMove::new(number, format!("the game ended with move {last_number}"))
}

/// Returns whether a finished game could go on with `cell` if runs that are longer than the line
/// length did not count as lines.
fn would_be_legal_without_overlines(game: &Game, cell: Cell) -> bool {
    let rules = game.rules();
    if rules.is_ultimate() || !rules.overline_counts() {
        return false;
    }

    let mut moves = game.moves().to_vec();
    moves.push(cell);
    Game::replay(rules.with_overline(false), game.first_mover(), &moves).is_ok()
}
