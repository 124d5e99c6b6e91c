//! A game a line: the history, and what `simulate` and `review` print as JSON.

use std::io::BufRead;

use anyhow::Context;
use itertools::Itertools;
use serde::Deserialize;

use super::transcript::{AS_RECORDED, Assumed, Transcript, pick};
use crate::game::{BadRecord, Ending, Outcome, Record};
use crate::history::{Entry, LONGEST_LINE};
use crate::text::{Lines, printable};

/// A line without rules is plain 3x3 or, from release 0.3.0's simulator, any game.
#[derive(Deserialize)]
struct Printed {
    version: Option<u64>,
    #[serde(flatten)]
    record: Record<'static>,
    game: Option<u64>,
    recorded: Option<Outcome>,
    judged: Option<bool>,
}

/// A game does not replay, and the likely cause is that its line does not give its rules.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OtherRules(BadRecord);

enum Found {
    Saved(Box<Entry>),
    Printed(Printed),
}

/// A damaged line is not a game. It is passed over, and the first such is named.
pub fn read(
    input: impl BufRead,
    assumed: &Assumed,
    number: Option<u64>,
) -> anyhow::Result<Transcript> {
    let mut lines = Lines::new(input, LONGEST_LINE);
    let mut skipped = None;
    let texts = std::iter::from_fn(|| lines.next_filled().transpose());
    let found = texts.process_results(|texts| {
        let games = texts.filter_map(|line| {
            let found = line.text.map_err(Into::into).and_then(|text| parse(&text));
            if let (Err(damage), None) = (&found, &skipped) {
                skipped = Some(printable(&format!("line {} skipped: {damage}", line.number)));
            }
            found.ok()
        });
        let mut games = games.peekable();
        games.peek().is_some().then(|| pick(games, number))
    })?;
    let found = found.with_context(|| skipped.clone().unwrap_or("it holds no game".into()))??;
    let mut transcript = match found {
        Found::Saved(entry) => entry.saved.into(),
        Found::Printed(printed) => printed.replay(assumed)?,
    };
    transcript.caveats.extend(skipped);
    Ok(transcript)
}

fn parse(line: &str) -> anyhow::Result<Found> {
    Entry::from_json(line).map(|entry| Found::Saved(entry.into())).or_else(|damage| {
        let printed =
            serde_json::from_str(line).ok().filter(|printed: &Printed| printed.version.is_none());
        Ok(Found::Printed(printed.ok_or(damage)?))
    })
}

impl Printed {
    fn replay(self, assumed: &Assumed) -> anyhow::Result<Transcript> {
        let record = Record { rules: assumed.rules(self.record.rules)?.fields(), ..self.record };
        let mut transcript = Transcript::of(record.replay().map_err(OtherRules)?);
        // The simulator numbers its games, and states their results. A review says what its source stated.
        if let Some(outcome) = self.recorded.or(self.game.and(record.result)) {
            transcript.state(Ending::Stated(outcome, AS_RECORDED));
        }
        transcript.unknown_rule =
            (self.judged == Some(false) && assumed.rules.win.is_none()).then(|| "unknown".into());
        transcript.saved.number = self.game.unwrap_or(1);
        Ok(transcript)
    }
}
