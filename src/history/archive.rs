//! The whole history summed up for a screen, in bounded memory.

use std::collections::VecDeque;
use std::io;

use super::{Entry, History, Record};
use crate::players::Cancel;

const LISTED_GAMES: usize = 500;
const NAMED_SKIPS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Archive {
    pub record: Record,
    /// The latest finished games, newest first.
    pub games: Vec<Entry>,
    /// A sentence on what could not be read.
    pub trouble: Option<String>,
}

impl Archive {
    pub fn read(history: &History, cancel: &Cancel) -> Self {
        if history.is_empty() {
            return Self::default();
        }
        Self::try_read(history, cancel).unwrap_or_else(|error| Self {
            trouble: Some(format!("Cannot read the history: {error}")),
            ..Self::default()
        })
    }

    fn try_read(history: &History, cancel: &Cancel) -> io::Result<Self> {
        let (mut record, mut games) = (Record::default(), VecDeque::new());
        let (mut named, mut skips) = (Vec::new(), 0);
        for line in history.read()?.take_while(|_| !cancel.is_cancelled()) {
            match line? {
                Ok(entry) if entry.saved.game.outcome().is_some() => {
                    record.add(&entry.saved);
                    games.push_front(entry);
                    games.truncate(LISTED_GAMES);
                }
                Ok(_) => {}
                Err(skipped) => {
                    skips += 1;
                    named.extend((skips <= NAMED_SKIPS).then(|| skipped.line.to_string()));
                }
            }
        }
        let lines = match skips {
            1 => format!("line {}", named[0]),
            ..=NAMED_SKIPS => format!("lines {}", named.join(", ")),
            _ => format!("lines {} and {} more", named.join(", "), skips - NAMED_SKIPS),
        };
        let trouble = (skips > 0)
            .then(|| format!("Skipped {lines} of the history; tictactoe stats says why."));
        Ok(Self { record, games: games.into(), trouble })
    }
}
