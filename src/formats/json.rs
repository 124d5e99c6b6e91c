//! This module reads lines of JSON with one game on each: the history, and what `simulate` and `review`
//! print.
//!
//! These words are used here:
//!
//! - A *transcript* is a game together with the names, comments and result that its file gives.
//! - The *assumptions* are what the command line says about the rules and about who starts.
//! - The *history* is the file of saved games.

use std::io::{self, BufRead};
use std::iter;

use anyhow::bail;
use itertools::Itertools;
use serde::Deserialize;

use super::file_rules::Assumptions;
use super::transcript::{AS_RECORDED, NO_GAME, Transcript, select_game};
use crate::game::{BadRecord, Ending, Outcome, Record};
use crate::history::{HistoryEntry, MAX_LINE_BYTES};
use crate::text::{LineReader, printable};

/// This error means that a game does not replay. The likely cause is that its line does not give its
/// rules, and it was played under other rules than the ones assumed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReplayFailed(BadRecord);

/// Reads the game with this number, counting from 1, or else the last game.
///
/// A damaged line does not count as a game. It is skipped, and a caveat names the first such line.
pub fn read(
    input: impl BufRead,
    assumed: &Assumptions,
    game_number: Option<u64>,
) -> anyhow::Result<Transcript> {
    let mut reader =
        GameReader { lines: LineReader::new(input, MAX_LINE_BYTES), first_damage: None };
    let Some(first_game) = reader.next_game()? else {
        match reader.first_damage {
            Some(damage) => bail!(damage),
            None => bail!(NO_GAME),
        }
    };

    let later_games = iter::from_fn(|| reader.next_game().transpose());
    let selection = later_games.process_results(|later_games| {
        select_game(iter::once(first_game).chain(later_games), game_number)
    })?;

    let mut transcript = match selection? {
        GameLine::History(entry) => Transcript::from(entry.saved),
        GameLine::Printed(printed) => printed.into_transcript(assumed)?,
    };
    if let Some(damage) = reader.first_damage {
        transcript.warnings.push(damage);
    }
    Ok(transcript)
}

/// A game reader takes games from lines of JSON, one at a time.
struct GameReader<R> {
    lines: LineReader<R>,
    /// This message says which line was the first to be skipped, and why.
    first_damage: Option<String>,
}

impl<R: BufRead> GameReader<R> {
    /// Returns the next line that holds a game, or `None` at the end of the input.
    fn next_game(&mut self) -> io::Result<Option<GameLine>> {
        while let Some(line) = self.lines.next_non_empty_line()? {
            let parsed = match line.text {
                Ok(text) => GameLine::parse(&text),
                Err(too_long) => Err(too_long.into()),
            };
            let damage = match parsed {
                Ok(game) => return Ok(Some(game)),
                Err(damage) => damage,
            };
            if self.first_damage.is_none() {
                let message = format!("line {} skipped: {damage}", line.number);
                self.first_damage = Some(printable(&message));
            }
        }
        Ok(None)
    }
}

/// A game line is one line of JSON that holds a game.
enum GameLine {
    History(Box<HistoryEntry>),
    Printed(PrintedGame),
}

impl GameLine {
    /// Parses a line. If it is of neither kind, the error says why it is not a line of the history.
    fn parse(text: &str) -> anyhow::Result<Self> {
        let history_error = match HistoryEntry::from_json(text) {
            Ok(entry) => return Ok(Self::History(Box::new(entry))),
            Err(error) => error,
        };
        match serde_json::from_str::<PrintedGame>(text) {
            Ok(printed) if printed.version.is_none() => Ok(Self::Printed(printed)),
            _ => Err(history_error.into()),
        }
    }
}

/// A printed game is a line that `simulate` or `review` wrote. If it gives no rules, it is plain 3x3 or,
/// from the simulator of release 0.3.0, a game on any board.
#[derive(Deserialize)]
struct PrintedGame {
    /// Only a line of the history has a version, so a line that has one is not a printed game.
    version: Option<u64>,
    #[serde(flatten)]
    record: Record<'static>,
    /// Only `simulate` numbers its games.
    #[serde(rename = "game")]
    game_number: Option<u64>,
    /// `review` writes here the result that its own input stated.
    recorded: Option<Outcome>,
    /// `review` writes `false` here for a game under a rule that this program does not play.
    judged: Option<bool>,
}

impl PrintedGame {
    /// Replays the game, with the assumed rules wherever the line gives none.
    fn into_transcript(self, assumed: &Assumptions) -> anyhow::Result<Transcript> {
        let stated_outcome = self.stated_outcome();
        let rules = assumed.combined_with(self.record.rules)?;
        let record = Record { rules: rules.fields(), ..self.record };
        let game = record.replay().map_err(ReplayFailed)?;

        let mut transcript = Transcript::from_game(game);
        transcript.saved.number = self.game_number.unwrap_or(1);
        if let Some(outcome) = stated_outcome {
            transcript.set_stated_ending(Ending::Stated(outcome, AS_RECORDED));
        }
        // A line length on the command line means that the user wants the game judged after all.
        if self.judged == Some(false) && assumed.rules.win.is_none() {
            transcript.unknown_rule = Some("unknown".into());
        }
        Ok(transcript)
    }

    /// Returns the result that the line states. The simulator states it in `result`, but in a review that
    /// field is only what the board shows.
    const fn stated_outcome(&self) -> Option<Outcome> {
        let is_from_simulator = self.game_number.is_some();
        if self.recorded.is_none() && is_from_simulator {
            self.record.result
        } else {
            self.recorded
        }
    }
}
