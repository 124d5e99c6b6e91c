//! A game a line: the history, and what `simulate` and `review` print as JSON.

use std::io::BufRead;

use anyhow::{anyhow, ensure};
use serde::Deserialize;

use super::transcript::{Assumed, Transcript, index};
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
    let (mut count, mut last, mut skipped) = (0, None, None);
    while Some(count) != number
        && let Some(line) = lines.next_filled()?
    {
        match line.text.map_err(Into::into).and_then(|text| parse(&text)) {
            Ok(found) => (count, last) = (count + 1, Some(found)),
            Err(damage) => {
                skipped.get_or_insert_with(|| {
                    printable(&format!("line {} skipped: {damage}", line.number))
                });
            }
        }
    }
    let Some(found) = last else {
        return Err(anyhow!(skipped.unwrap_or_else(|| "it holds no game".into())));
    };
    index(count, number)?;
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
        transcript.saved.number = self.game.unwrap_or(1);
        Ok(transcript)
    }
}
