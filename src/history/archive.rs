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
    /// How many lines were skipped, and the numbers of the first few.
    pub skips: usize,
    pub skipped_lines: Vec<u64>,
    /// Why the file could not be read.
    pub error: Option<String>,
}

impl Archive {
    pub fn read(history: &History, cancel: &Cancel) -> Self {
        if history.is_empty() {
            return Self::default();
        }
        Self::try_read(history, cancel)
            .unwrap_or_else(|error| Self { error: Some(error.to_string()), ..Self::default() })
    }

    fn try_read(history: &History, cancel: &Cancel) -> io::Result<Self> {
        let (mut record, mut games) = (Record::default(), VecDeque::new());
        let (mut skipped_lines, mut skips) = (Vec::new(), 0);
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
                    skipped_lines.extend((skips <= NAMED_SKIPS).then_some(skipped.line));
                }
            }
        }
        Ok(Self { record, games: games.into(), skips, skipped_lines, error: None })
    }
}
