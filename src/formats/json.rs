//! A game a line: the history, and what `simulate` and `review` print as JSON.

use std::io::BufRead;

use anyhow::{Context, ensure};
use itertools::Itertools;
use serde::Deserialize;

use super::transcript::{Assumed, Ending, Transcript, pick};
use crate::game::{Cell, Game, Mark, Outcome, RuleFields};
use crate::history::{Entry, LONGEST_LINE};
use crate::text::{Lines, printable};

/// The simulator's lines do not give their rules.
#[derive(Deserialize)]
struct Printed {
    version: Option<u64>,
    #[serde(flatten)]
    rules: RuleFields,
    game: Option<u64>,
    first: Mark,
    moves: Vec<Cell>,
    result: Option<Outcome>,
    forfeit: Option<String>,
    recorded: Option<Outcome>,
}

/// A game does not replay, and the likely cause is that its line does not give its rules.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OtherRules(String);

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
        let rules = assumed.rules(self.rules)?;
        let mut game = Game::from_cells(rules, self.first, &self.moves)
            .map_err(|bad| OtherRules(bad.to_string()))?;
        if let Some(cause) = &self.forfeit {
            game.forfeit(cause);
        }
        let mismatch = OtherRules(format!("on {rules} its moves do not lead to its result"));
        ensure!(game.outcome() == self.result, mismatch);
        let mut transcript = Transcript::of(game);
        // The simulator numbers its games, and states their results. A review says what its source stated.
        let stated = self.recorded.or(self.result.filter(|_| self.game.is_some()));
        transcript.recorded = stated.map(|outcome| (outcome, Ending::Unstated));
        transcript.saved.number = self.game.unwrap_or(1);
        Ok(transcript)
    }
}
