//! This module reads games in JSON: the history, and what `simulate` and `review` print. Each game is
//! on one line, or is indented over many as `jq` and editors save it.
//!
//! These words are used here:
//!
//! - A *transcript* is a game together with the names, comments and result that its file gives.
//! - The *assumptions* are what the command line says about the rules and about who starts.
//! - The *history* is the file of saved games.

use std::fmt::Display;
use std::io::{self, BufRead};
use std::iter;

use anyhow::bail;
use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;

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
    let mut reader = GameReader::new(input);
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
        JsonGame::History(entry) => Transcript::from(entry.saved),
        JsonGame::Printed(printed) => printed.into_transcript(assumed)?,
    };
    if let Some(damage) = reader.first_damage {
        transcript.warnings.push(damage);
    }
    Ok(transcript)
}

/// A game reader takes games from lines of JSON, one at a time.
struct GameReader<R> {
    lines: LineReader<R>,
    /// This holds the object that has begun on an earlier line and has not ended yet.
    open_object: Option<OpenObject>,
    /// This message says which line was the first to be skipped, and why.
    first_damage: Option<String>,
}

impl<R: BufRead> GameReader<R> {
    const fn new(input: R) -> Self {
        let lines = LineReader::new(input, MAX_LINE_BYTES);
        Self { lines, open_object: None, first_damage: None }
    }

    /// Returns the next game, or `None` at the end of the input.
    fn next_game(&mut self) -> io::Result<Option<JsonGame>> {
        while let Some(line) = self.lines.next_non_empty_line()? {
            match line.text {
                Ok(text) => {
                    if let Some(game) = self.add_line(line.number, &text) {
                        return Ok(Some(game));
                    }
                }
                Err(too_long) => {
                    self.skip_open_object();
                    self.note_damage(line.number, too_long);
                }
            }
        }
        self.skip_open_object();
        Ok(None)
    }

    /// Takes in one line, and returns the game that ends on it, if one does.
    fn add_line(&mut self, line_number: u64, line: &str) -> Option<JsonGame> {
        // A line that is a whole game is never lost to a torn line before it.
        if let Ok(game) = JsonGame::parse(line) {
            self.skip_open_object();
            return Some(game);
        }

        let begins_another_object =
            self.open_object.as_ref().is_some_and(|object| !object.can_go_on_with(line));
        if begins_another_object {
            self.skip_open_object();
        }

        let object = match self.open_object.take() {
            Some(object) => object.with_line(line),
            // These brackets are round a list of games, which is what `jq --slurp` writes.
            None if matches!(line, "[" | "]") => return None,
            None => OpenObject { first_line_number: line_number, text: line.to_owned() },
        };
        if object.needs_more_lines() {
            self.open_object = Some(object);
            return None;
        }
        self.parse_or_skip(&object)
    }

    /// Gives up on the open object, if there is one, because its end will not come.
    fn skip_open_object(&mut self) {
        if let Some(object) = self.open_object.take() {
            self.parse_or_skip(&object);
        }
    }

    fn parse_or_skip(&mut self, object: &OpenObject) -> Option<JsonGame> {
        match JsonGame::parse(&object.text) {
            Ok(game) => Some(game),
            Err(damage) => {
                self.note_damage(object.first_line_number, damage);
                None
            }
        }
    }

    fn note_damage(&mut self, line_number: u64, damage: impl Display) {
        if self.first_damage.is_none() {
            let message = format!("line {line_number} was skipped: {damage}");
            self.first_damage = Some(printable(&message));
        }
    }
}

/// An open object holds the lines so far of what may be one game over several lines.
struct OpenObject {
    first_line_number: u64,
    text: String,
}

impl OpenObject {
    fn with_line(mut self, line: &str) -> Self {
        self.text.push('\n');
        self.text.push_str(line);
        self
    }

    /// Returns whether a line can belong to this object. One that opens an object can do so only where
    /// JSON expects a value.
    fn can_go_on_with(&self, line: &str) -> bool {
        let expects_a_value = self.text.ends_with(['[', ',', ':']);
        expects_a_value || !line.starts_with('{')
    }

    /// Returns whether the text is the beginning of an object, and is still short enough to be a game.
    fn needs_more_lines(&self) -> bool {
        if !self.text.starts_with('{') || self.text.len() > MAX_LINE_BYTES {
            return false;
        }
        let text = without_trailing_comma(&self.text);
        if !text.ends_with('}') {
            return true;
        }
        serde_json::from_str::<IgnoredAny>(text).is_err_and(|error| error.is_eof())
    }
}

/// Removes the comma that follows an object in a list.
fn without_trailing_comma(text: &str) -> &str {
    text.strip_suffix(',').unwrap_or(text)
}

/// A JSON game is one object that holds a game.
enum JsonGame {
    History(Box<HistoryEntry>),
    Printed(PrintedGame),
}

impl JsonGame {
    /// Parses an object. If it is of neither kind, the error says why it is not a line of the history.
    fn parse(text: &str) -> anyhow::Result<Self> {
        let text = without_trailing_comma(text);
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
            transcript.unplayed_rule = Some("unknown".into());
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
