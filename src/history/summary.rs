//! Summing up a whole history: the all-time tallies of its games, and a list of the latest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::io;

use super::entry::HistoryEntry;
use super::file::History;
use super::saved_game::SavedGame;
use crate::engine::Cancel;
use crate::game::{Mark, Outcome, Rules};
use crate::play::Tally;
use crate::players::{Name, Player};

/// A summary lists at most this many finished games, and as many unfinished ones.
const MAX_LISTED_GAMES: usize = 500;
/// A summary keeps the line numbers of at most this many skipped lines.
const MAX_LISTED_SKIPS: usize = 3;

/// What the screens show of a history. It keeps only the latest games, so that a long history does
/// not fill the memory.
#[derive(Clone, Debug, Default)]
pub struct HistorySummary {
    /// The all-time record. Here a person's game is assisted unless it was wholly unaided, so given moves
    /// count as help.
    pub all_time: AllTimeTallies,
    /// The latest finished games and those that are still unfinished, newest first.
    pub games: Vec<HistoryEntry>,
    /// How many lines were skipped because they could not be read.
    pub skipped_line_count: usize,
    /// The line numbers of the first few lines that were skipped.
    pub first_skipped_lines: Vec<u64>,
    /// Why the file could not be read, if it could not.
    pub error: Option<String>,
}

impl HistorySummary {
    /// Reads the whole history. If it is cancelled, it sums up the lines that it has read so far.
    pub fn read(history: &History, cancel: &Cancel) -> Self {
        if history.is_empty() {
            return Self::default();
        }
        match Self::try_read(history, cancel) {
            Ok(summary) => summary,
            Err(error) => Self { error: Some(error.to_string()), ..Self::default() },
        }
    }

    fn try_read(history: &History, cancel: &Cancel) -> io::Result<Self> {
        let mut summary = Self::default();
        let mut latest_games = LatestGames::default();

        for line in history.read()? {
            if cancel.is_cancelled() {
                break;
            }
            match line? {
                Ok(entry) => {
                    summary.add_to_all_time(&entry.saved);
                    latest_games.add(entry);
                }
                Err(skipped) => summary.count_skipped_line(skipped.line_number),
            }
        }

        summary.games = latest_games.into_newest_first();
        Ok(summary)
    }

    fn add_to_all_time(&mut self, saved: &SavedGame) {
        let has_a_person = saved.players.iter().any(|player| *player == Player::Human);
        let assisted = has_a_person && !saved.is_unaided();
        self.all_time.add_under(Pairing { assisted, ..Pairing::of(saved) }, saved);
    }

    fn count_skipped_line(&mut self, line_number: u64) {
        self.skipped_line_count += 1;
        if self.first_skipped_lines.len() < MAX_LISTED_SKIPS {
            self.first_skipped_lines.push(line_number);
        }
    }
}

/// The latest finished and unfinished games of a history that is being read, each newest first.
#[derive(Default)]
pub(super) struct LatestGames {
    added_count: usize,
    finished: VecDeque<ListedGame>,
    unfinished: VecDeque<ListedGame>,
}

struct ListedGame {
    /// The entry's place in the history. A later entry has a higher index.
    index: usize,
    entry: HistoryEntry,
}

impl LatestGames {
    /// Adds the history's next game. It replaces any unfinished game that it continues.
    pub fn add(&mut self, entry: HistoryEntry) {
        let game = ListedGame { index: self.added_count, entry };
        self.added_count += 1;

        let saved = &game.entry.saved;
        self.unfinished.retain(|earlier| !saved.continues(&earlier.entry.saved));

        let is_finished = saved.game.outcome().is_some();
        let list = if is_finished { &mut self.finished } else { &mut self.unfinished };
        list.push_front(game);
        list.truncate(MAX_LISTED_GAMES);
    }

    pub fn into_newest_first(self) -> Vec<HistoryEntry> {
        let mut games = Vec::from(self.finished);
        games.extend(self.unfinished);
        games.sort_by_key(|game| Reverse(game.index));
        games.into_iter().map(|game| game.entry).collect()
    }
}

/// What games must have in common to be counted in one tally: the rules, who played each side, and
/// whether a person had help.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pairing {
    pub rules: Rules,
    pub x: Player,
    pub o: Player,
    pub x_name: Name,
    pub o_name: Name,
    /// Whether tips, undo or autoplay helped a person.
    pub assisted: bool,
}

impl Pairing {
    fn of(saved: &SavedGame) -> Self {
        Self {
            rules: saved.game.rules(),
            x: saved.players[Mark::X].clone(),
            o: saved.players[Mark::O].clone(),
            x_name: saved.names[Mark::X].clone(),
            o_name: saved.names[Mark::O].clone(),
            assisted: saved.assisted,
        }
    }

    /// Returns the pairing with each name changed by `respell`.
    fn with_names(self, respell: impl Fn(&Name) -> Name) -> Self {
        Self { x_name: respell(&self.x_name), o_name: respell(&self.o_name), ..self }
    }

    fn with_sides_swapped(self) -> Self {
        Self { x: self.o, o: self.x, x_name: self.o_name, o_name: self.x_name, ..self }
    }
}

/// The all-time record: a tally of the finished games for each pairing. Names that differ only in case
/// are one person.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AllTimeTallies {
    /// The names in these pairings are without case.
    tallies: BTreeMap<Pairing, Tally>,
    /// The latest spelling of each name, under that name without case.
    spellings: BTreeMap<Name, Name>,
}

impl AllTimeTallies {
    /// Counts a game, if it is finished.
    pub fn add(&mut self, saved: &SavedGame) {
        self.add_under(Pairing::of(saved), saved);
    }

    fn add_under(&mut self, pairing: Pairing, saved: &SavedGame) {
        for name in saved.names.iter().filter(|name| !name.is_empty()) {
            self.spellings.insert(name.without_case(), name.clone());
        }
        if let Some(outcome) = saved.game.outcome() {
            let tally = self.tallies.entry(pairing.with_names(Name::without_case)).or_default();
            tally.record(outcome);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tallies.is_empty()
    }

    /// Counts the games between a pairing's two players, whichever side each of them took. It
    /// returns the wins of the pairing's `x`, the wins of its `o`, and the draws.
    pub fn head_to_head(&self, pairing: Pairing) -> [u64; 3] {
        let pairing = pairing.with_names(Name::without_case);
        let tally = self.tally_of(&pairing);
        let mut x_wins = tally[Outcome::XWins];
        let mut o_wins = tally[Outcome::OWins];
        let mut draws = tally[Outcome::Draw];

        // Two players who cannot be told apart have only the one tally.
        let swapped = pairing.clone().with_sides_swapped();
        if swapped != pairing {
            let swapped_tally = self.tally_of(&swapped);
            x_wins += swapped_tally[Outcome::OWins];
            o_wins += swapped_tally[Outcome::XWins];
            draws += swapped_tally[Outcome::Draw];
        }
        [x_wins, o_wins, draws]
    }

    /// Returns every pairing that has a finished game, in order, with its tally.
    pub fn iter(&self) -> impl Iterator<Item = (Pairing, Tally)> {
        let as_last_spelled = |name: &Name| self.spellings.get(name).cloned().unwrap_or_default();
        let mut rows = BTreeMap::new();
        for (pairing, &tally) in &self.tallies {
            rows.insert(pairing.clone().with_names(as_last_spelled), tally);
        }
        rows.into_iter()
    }

    fn tally_of(&self, pairing: &Pairing) -> Tally {
        self.tallies.get(pairing).copied().unwrap_or_default()
    }
}
