//! The history file: appending a game, reading them all, and finding the latest quickly.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::entry::UnreadableLine;
use super::jsonl::LONGEST_LINE;
use super::{Entry, SavedGame, disk, jsonl};
use crate::text::{Lines, printable};

/// How far back from the end to look for the latest games: first a little, then a lot.
const TAILS: [u64; 3] = [32 << 10, 256 << 10, 4 << 20];

/// A line that was passed over.
#[derive(Debug)]
pub struct Skipped {
    pub line: u64,
    damage: UnreadableLine,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {} skipped: {}", self.line, printable(&self.damage.to_string()))
    }
}

#[derive(Clone, Debug)]
pub struct History {
    path: PathBuf,
}

impl History {
    pub fn is_default(&self) -> bool {
        Self::in_data_folder().is_some_and(|default| default.path == self.path)
    }

    pub const fn at(path: PathBuf) -> Self {
        Self { path }
    }

    pub fn in_data_folder() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", env!("CARGO_PKG_NAME"))?;
        Some(Self::at(folders.data_dir().join("history.jsonl")))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where a file or folder that belongs to this history lies: `games.playing` for `games.jsonl`, and
    /// `games.txt-playing` for `games.txt`, so that no two histories share one. A device such as /dev/null
    /// has nothing beside it.
    pub(super) fn beside(&self, ending: &str) -> Option<PathBuf> {
        if self.path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
            return None;
        } else if self.path.extension().is_some_and(|extension| extension == "jsonl") {
            return Some(self.path.with_extension(ending));
        }
        let mut name = self.path.clone().into_os_string();
        name.push(format!("-{ending}"));
        Some(name.into())
    }

    /// Oldest first, each with whether another history may share it. Releases up to 0.3.0 replaced any
    /// extension, so in such a place only the versions that they wrote are this history's.
    pub(super) fn beside_in_any_release(&self, ending: &str) -> Vec<(PathBuf, bool)> {
        let Some(own) = self.beside(ending) else { return Vec::new() };
        let old = Some(self.path.with_extension(ending)).filter(|old| *old != own);
        old.map(|old| (old, true)).into_iter().chain([(own, false)]).collect()
    }

    /// Waits until what was appended is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        if self.path.is_file() { disk::sync(&self.path) } else { Ok(()) }
    }

    /// Finds out early whether it can be written.
    pub fn create(&self) -> io::Result<()> {
        jsonl::open(&self.path).map(drop)
    }

    pub fn append(&self, saved: SavedGame) -> io::Result<()> {
        jsonl::append(&self.path, &Entry::now(saved).to_json()?)
    }

    /// Every line that is not empty, oldest first. A missing file has none.
    pub fn read(
        &self,
    ) -> io::Result<impl Iterator<Item = io::Result<Result<Entry, Skipped>>> + use<>> {
        let file = match File::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(jsonl::refuse_utf_16(opened?)?),
        };
        Ok(file.into_iter().flat_map(entries))
    }

    /// How many games it holds.
    pub fn count(&self) -> io::Result<u64> {
        if self.is_empty() {
            return Ok(0);
        }
        self.read()?.map_ok(|line| u64::from(line.is_ok())).sum()
    }

    /// Whether there is nothing to read. A device or a pipe, which might never end, has no length.
    pub fn is_empty(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|metadata| metadata.len() == 0)
    }

    /// The games at the end of the file, oldest first, at a cost that does not grow with it.
    pub fn latest(&self) -> Vec<SavedGame> {
        self.latest_entries().into_iter().map(|entry| entry.saved).collect()
    }

    pub fn latest_entries(&self) -> Vec<Entry> {
        let from_tail = |tail| {
            let mut file = File::open(&self.path).ok()?;
            file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(tail))).ok()?;
            let games = entries(file).map_while(Result::ok).flatten();
            Some(Vec::from_iter(games)).filter(|games| !games.is_empty())
        };
        if self.is_empty() {
            return Vec::new();
        }
        TAILS.into_iter().find_map(from_tail).unwrap_or_default()
    }
}

/// The path, made safe to print.
impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.path.to_string_lossy()))
    }
}

/// A game counts once, so any line that follows the one on which it ended is left out.
fn entries(reader: impl Read) -> impl Iterator<Item = io::Result<Result<Entry, Skipped>>> {
    let mut lines = Lines::new(BufReader::new(reader), LONGEST_LINE);
    let entries = std::iter::from_fn(move || lines.next_filled().transpose()).map(|line| {
        let line = line?;
        let entry =
            line.text.map_err(UnreadableLine::from).and_then(|text| Entry::from_json(&text));
        Ok(entry.map_err(|damage| Skipped { line: line.number, damage }))
    });
    let mut finished = FxHashSet::default();
    entries.filter(move |line| match line {
        Ok(Ok(Entry { saved: saved @ SavedGame { id: Some(id), game, .. }, .. })) => {
            // Release 0.3.0 kept the id when a game between two machines went on at one keyboard.
            let key = (*id, saved.is_between_machines());
            if game.outcome().is_some() { finished.insert(key) } else { !finished.contains(&key) }
        }
        _ => true,
    })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::game::testing::game;
    use crate::game::{BySide, Rules};
    use crate::players::Player;

    fn saved(number: u64) -> SavedGame {
        let (players, game) =
            (BySide::new(Player::Human, Player::Human), game(Rules::CLASSIC, &[4]));
        SavedGame::new(players, 1, number, game)
    }

    fn history() -> (tempfile::TempDir, History) {
        let folder = tempfile::tempdir().unwrap();
        let history = History::at(folder.path().join("new/history.jsonl"));
        (folder, history)
    }

    fn add_bytes(history: &History, bytes: &[u8]) {
        File::options().append(true).open(&history.path).unwrap().write_all(bytes).unwrap();
    }

    /// Each line's game number, or else its line number.
    fn numbers(history: &History) -> Vec<Result<u64, u64>> {
        let lines = history.read().unwrap().map(Result::unwrap);
        lines.map(|line| line.map(|entry| entry.saved.number).map_err(|skip| skip.line)).collect()
    }

    #[test]
    fn a_missing_file_is_an_empty_history_and_reading_does_not_create_it() {
        let (_folder, history) = history();
        assert_eq!((numbers(&history), history.latest()), (vec![], vec![]));
        assert!(!history.path.exists());
    }

    #[test]
    fn the_game_after_a_torn_line_starts_a_fresh_one() {
        let (_folder, history) = history();
        history.append(saved(7)).unwrap();
        add_bytes(&history, br#"{"version":1,"ti"#);
        let before = fs::read(&history.path).unwrap();
        history.append(saved(8)).unwrap();
        assert_eq!(numbers(&history), [Ok(7), Err(2), Ok(8)]);
        assert!(fs::read(&history.path).unwrap().starts_with(&before));
    }

    #[test]
    fn the_last_game_is_found_behind_a_line_that_is_too_long() {
        let (_folder, history) = history();
        (1..=100).for_each(|number| history.append(saved(number)).unwrap());
        assert_eq!(history.latest().pop(), Some(saved(100)));
        add_bytes(&history, &[b'x'; 5 * LONGEST_LINE]);
        assert_eq!(history.latest().pop(), Some(saved(100)));
        assert_eq!(numbers(&history).last(), Some(&Err(101)));
    }

    #[test]
    fn a_game_counts_at_its_first_finish_and_its_later_lines_are_left_out() {
        let (_folder, history) = history();
        let won = game(Rules::CLASSIC, &[0, 3, 1, 4, 2]);
        for (number, id, is_over) in
            [(1, 7, false), (2, 7, true), (3, 7, true), (4, 7, false), (5, 8, true)]
        {
            let game = if is_over { won.clone() } else { saved(1).game };
            history.append(SavedGame { id: Some(id), game, ..saved(number) }).unwrap();
        }
        assert_eq!(numbers(&history), [Ok(1), Ok(2), Ok(5)]);
    }

    #[test]
    fn a_game_that_ended_at_one_keyboard_and_between_two_machines_is_two_games() {
        let (_folder, history) = history();
        let won =
            SavedGame { id: Some(7), game: game(Rules::CLASSIC, &[0, 3, 1, 4, 2]), ..saved(1) };
        let players = BySide::new(Player::Human, Player::Remote);
        history.append(won.clone()).unwrap();
        history.append(SavedGame { players, number: 2, ..won }).unwrap();
        assert_eq!(numbers(&history), [Ok(1), Ok(2)]);
    }

    #[test]
    fn writers_at_once_keep_all_their_games() {
        let (_folder, history) = history();
        std::thread::scope(|scope| {
            for writer in 0..4 {
                let history = &history;
                scope.spawn(move || {
                    (0..200).for_each(|n| history.append(saved(200 * writer + n)).unwrap())
                });
            }
        });
        let mut numbers = numbers(&history);
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq((0..800).map(Ok)));
    }
}
