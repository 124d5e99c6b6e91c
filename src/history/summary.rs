//! The whole history summed up for a screen, in bounded memory.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::io;

use super::{AllTimeTallies, Entry, History};
use crate::engine::Cancel;

/// Of the finished games, and of the unfinished.
const LISTED_GAMES: usize = 500;
const NAMED_SKIPS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct HistorySummary {
    pub all_time: AllTimeTallies,
    /// The latest finished games and those that are still unfinished, newest first.
    pub games: Vec<Entry>,
    /// How many lines were skipped, and the numbers of the first few.
    pub skips: usize,
    pub skipped_lines: Vec<u64>,
    /// Why the file could not be read.
    pub error: Option<String>,
}

impl HistorySummary {
    pub fn read(history: &History, cancel: &Cancel) -> Self {
        if history.is_empty() {
            return Self::default();
        }
        Self::try_read(history, cancel)
            .unwrap_or_else(|error| Self { error: Some(error.to_string()), ..Self::default() })
    }

    fn try_read(history: &History, cancel: &Cancel) -> io::Result<Self> {
        let mut archive = Self::default();
        let mut finished = VecDeque::new();
        let mut unfinished = VecDeque::<(usize, Entry)>::new();
        for (order, line) in history.read()?.take_while(|_| !cancel.is_cancelled()).enumerate() {
            match line? {
                Ok(entry) => {
                    archive.all_time.add(&entry.saved);
                    unfinished.retain(|(_, earlier)| !entry.saved.continues(&earlier.saved));
                    let is_over = entry.saved.game.outcome().is_some();
                    let list = if is_over { &mut finished } else { &mut unfinished };
                    list.push_front((order, entry));
                    list.truncate(LISTED_GAMES);
                }
                Err(skipped) => {
                    archive.skips += 1;
                    let named = archive.skips <= NAMED_SKIPS;
                    archive.skipped_lines.extend(named.then_some(skipped.line));
                }
            }
        }
        let mut games = Vec::from_iter(finished.into_iter().chain(unfinished));
        games.sort_by_key(|&(order, _)| Reverse(order));
        archive.games = games.into_iter().map(|(_, entry)| entry).collect();
        Ok(archive)
    }
}
