//! A game as it is written down, and the one replay that checks it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Cell, Ending, Game, IllegalMove, Mark, Outcome, RuleFields, Rules, RulesError};

/// The fields of a game in the history, in every command's JSON, and between two machines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record<'a> {
    #[serde(flatten)]
    pub rules: RuleFields,
    pub first: Mark,
    pub moves: Cow<'a, [Cell]>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub opening: usize,
    pub result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Mark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Cow<'a, str>>,
}

const fn is_zero(count: &usize) -> bool {
    *count == 0
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRecord {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Move(#[from] BadMove),
    #[error("on {0} its moves do not lead to its result")]
    Result(Rules),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct BadMove {
    /// Its place in the list, from 1.
    number: usize,
    cause: String,
    /// Other rules under which the move could have been played.
    pub would_fit: Option<Variant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    NoOverline,
    Ultimate,
    LargerBoard,
}

impl BadMove {
    pub fn new(number: usize, cause: impl ToString) -> Self {
        Self { number, cause: cause.to_string(), would_fit: None }
    }

    pub fn adding(self, words: &str) -> Self {
        Self { cause: self.cause + words, ..self }
    }

    /// Numbered as in a list that lacks the first `skipped` moves.
    pub fn after(self, skipped: usize) -> Self {
        Self { number: self.number.saturating_sub(skipped), ..self }
    }
}

impl Record<'static> {
    pub fn of(game: &Game) -> Self {
        Self {
            rules: game.rules().fields(),
            first: game.first(),
            moves: game.moves().to_vec().into(),
            opening: game.opening(),
            result: game.outcome(),
            resigned: game.resigned(),
            forfeit: game.forfeit_cause().map(|cause| cause.to_owned().into()),
        }
    }
}

impl Record<'_> {
    /// After a resignation the result may be null, as the board shows it.
    pub fn replay(&self) -> Result<Game, BadRecord> {
        let mut game = Game::replay(Rules::new(self.rules)?, self.first, &self.moves)?;
        self.forfeit.iter().for_each(|cause| game.forfeit(cause));
        self.resigned.into_iter().for_each(|side| game.end(Ending::Resigned(side)));
        if self.result != game.outcome() && (self.result.is_some() || game.resigned().is_none()) {
            return Err(BadRecord::Result(game.rules()));
        }
        Ok(game.with_opening(self.opening))
    }
}

impl Game {
    pub fn replay(rules: Rules, first: Mark, moves: &[Cell]) -> Result<Self, BadMove> {
        let mut game = Self::new(rules, first);
        for (number, &cell) in (1..).zip(moves) {
            let Err(illegal) = game.play(cell) else { continue };
            let is_over = illegal == IllegalMove::GameOver;
            let follows_overline = is_over
                && rules.overline()
                && !rules.is_ultimate()
                && Self::replay(rules.with_overline(false), first, &moves[..number]).is_ok();
            let (last, win) = (number - 1, rules.win());
            let cause = match (is_over, follows_overline) {
                (_, true) => format!("move {last} ended the game with more than {win} in a row"),
                (true, _) => format!("the game ended with move {last}"),
                _ => rules.labels().refusal(illegal),
            };
            return Err(BadMove {
                number,
                cause,
                would_fit: follows_overline.then_some(Variant::NoOverline),
            });
        }
        Ok(game)
    }
}
