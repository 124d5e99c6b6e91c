//! The history file: where it lies, appending a game, reading all the games, and finding the latest
//! ones quickly.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::disk;
use super::entry::{HistoryEntry, UnreadableLine};
use super::jsonl::{self, MAX_LINE_BYTES};
use super::people::People;
use super::saved_game::SavedGame;
use crate::text::{LineReader, printable};

/// How many bytes at the end of the file are searched for the latest games. A longer tail is read
/// only if the shorter one holds no game.
const TAIL_LENGTHS: [u64; 3] = [32 * 1024, 256 * 1024, 4 * 1024 * 1024];

/// A history of games: the path of a file that has one saved game on each line. The file need not
/// exist yet.
#[derive(Clone, Debug)]
pub struct History {
    path: PathBuf,
}

/// The path of a file or folder that belongs to a history and lies beside it.
pub(super) struct PathBeside {
    pub path: PathBuf,
    /// Whether this is the path that releases up to 0.3.0 used, which another history may use too.
    /// At such a path, only the versions that those releases wrote belong to this history.
    pub may_be_shared: bool,
}

/// A line of the history that was passed over because it could not be read.
#[derive(Debug)]
pub struct SkippedLine {
    pub line_number: u64,
    cause: UnreadableLine,
}

impl fmt::Display for SkippedLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = printable(&self.cause.to_string());
        write!(f, "line {} was skipped: {cause}", self.line_number)
    }
}

/// What a line of the history holds: a game, or the reason why it was skipped.
pub type ParsedLine = Result<HistoryEntry, SkippedLine>;

impl History {
    pub const fn at(path: PathBuf) -> Self {
        Self { path }
    }

    /// Returns the default history, which is in the user's data folder. Returns `None` if the user
    /// has no such folder.
    pub fn in_data_folder() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", env!("CARGO_PKG_NAME"))?;
        Some(Self::at(folders.data_dir().join("history.jsonl")))
    }

    /// Returns whether this is the history in the user's data folder.
    pub fn is_default(&self) -> bool {
        Self::in_data_folder().is_some_and(|default| default.path == self.path)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the path of the file or folder with this ending that belongs to the history.
    ///
    /// For the ending `playing`, that is `games.playing` beside `games.jsonl`, and
    /// `games.txt-playing` beside `games.txt`, so that no two histories share one. A device such as
    /// `/dev/null` has nothing beside it.
    pub(super) fn path_beside(&self, ending: &str) -> Option<PathBuf> {
        if self.is_device_or_pipe() {
            return None;
        }
        if self.path.extension().is_some_and(|extension| extension == "jsonl") {
            return Some(self.path.with_extension(ending));
        }
        let mut name = self.path.clone().into_os_string();
        name.push(format!("-{ending}"));
        Some(PathBuf::from(name))
    }

    /// Returns every path at which a release has put the file or folder with this ending, the
    /// oldest first. Releases up to 0.3.0 replaced any extension with the ending, and not only
    /// `jsonl`.
    pub(super) fn paths_beside_in_any_release(&self, ending: &str) -> Vec<PathBeside> {
        let Some(own_path) = self.path_beside(ending) else {
            return Vec::new();
        };
        let old_path = self.path.with_extension(ending);

        let mut paths = Vec::new();
        if old_path != own_path {
            paths.push(PathBeside { path: old_path, may_be_shared: true });
        }
        paths.push(PathBeside { path: own_path, may_be_shared: false });
        paths
    }

    fn is_device_or_pipe(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    }

    /// Creates the file if it is missing. This finds out early whether the history can be written.
    pub fn create(&self) -> io::Result<()> {
        jsonl::open_for_appending(&self.path)?;
        Ok(())
    }

    /// Appends a game, with the present time.
    pub fn append(&self, saved: SavedGame) -> io::Result<()> {
        let json = HistoryEntry::now(saved).to_json()?;
        jsonl::append(&self.path, &json)
    }

    /// Waits until all that was appended is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        if !self.path.is_file() {
            return Ok(());
        }
        disk::sync(&self.path)
    }

    /// Reads the history one line at a time, oldest first. A missing file has no lines.
    ///
    /// Empty lines are left out. So is any line of a game that follows the line on which that game
    /// ended, because a game counts once. That holds too for a game between two terminals that share
    /// the history, which each of them has saved.
    ///
    /// A game has the names of its people as the people file knows them now.
    pub fn read(&self) -> io::Result<impl Iterator<Item = io::Result<ParsedLine>> + use<>> {
        self.read_with(SharedGames::Once)
    }

    /// Reads the history as [`History::read`] does, but gives both sides' lines of a game between two
    /// terminals that share it.
    pub(super) fn read_each_side(
        &self,
    ) -> io::Result<impl Iterator<Item = io::Result<ParsedLine>> + use<>> {
        self.read_with(SharedGames::OnceForEachSide)
    }

    fn read_with(
        &self,
        shared_games: SharedGames,
    ) -> io::Result<impl Iterator<Item = io::Result<ParsedLine>> + use<>> {
        let reader = match File::open(&self.path) {
            Ok(mut file) => {
                jsonl::refuse_utf_16(&mut file)?;
                Some(EntryReader::new(file, self.people(), shared_games))
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // This gives the reader's lines, or no lines if there is no reader.
        Ok(reader.into_iter().flatten())
    }

    /// Returns how many games the history holds.
    pub fn count_games(&self) -> io::Result<u64> {
        if self.is_empty() {
            return Ok(0);
        }
        let mut games = 0;
        for line in self.read()? {
            if line?.is_ok() {
                games += 1;
            }
        }
        Ok(games)
    }

    /// Returns whether the file exists and has a length of zero. That includes a device or a pipe,
    /// which might never end if it were read.
    pub fn is_empty(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| metadata.len() == 0)
    }

    /// Returns the games at the end of the file, oldest first. The cost does not grow with the
    /// file.
    pub fn latest_games(&self) -> Vec<SavedGame> {
        self.latest_entries().into_iter().map(|entry| entry.saved).collect()
    }

    /// Returns the entries at the end of the file, oldest first. The cost does not grow with the
    /// file.
    pub fn latest_entries(&self) -> Vec<HistoryEntry> {
        if self.is_empty() {
            return Vec::new();
        }
        for tail_length in TAIL_LENGTHS {
            let entries = self.entries_in_tail(tail_length).unwrap_or_default();
            if !entries.is_empty() {
                return entries;
            }
        }
        Vec::new()
    }

    /// Returns whether the file may have games before those of [`History::latest_games`].
    pub(super) fn is_longer_than_its_tail(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| metadata.len() > TAIL_LENGTHS[0])
    }

    /// Returns the entries that lie wholly in the last `tail_length` bytes of the file.
    fn entries_in_tail(&self, tail_length: u64) -> io::Result<Vec<HistoryEntry>> {
        let mut file = File::open(&self.path)?;
        let tail_start = file.metadata()?.len().saturating_sub(tail_length);
        file.seek(SeekFrom::Start(tail_start))?;

        let mut entries = Vec::new();
        for line in EntryReader::new(file, self.people(), SharedGames::Once) {
            match line {
                Ok(Ok(entry)) => entries.push(entry),
                // The tail usually begins in the middle of a line.
                Ok(Err(_skipped)) => continue,
                Err(_) => break,
            }
        }
        Ok(entries)
    }
}

impl fmt::Display for History {
    /// Writes the history's path, made safe to print.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.path.to_string_lossy()))
    }
}

/// An iterator over the lines of a history file, which leaves out the lines of a game that has
/// already ended.
struct EntryReader {
    lines: LineReader<BufReader<File>>,
    people: People,
    shared_games: SharedGames,
    finished_games: FxHashSet<GameKey>,
}

/// How often a game is read that two terminals with this one history have both saved.
#[derive(Clone, Copy)]
enum SharedGames {
    Once,
    OnceForEachSide,
}

/// What tells one game in the history from another.
#[derive(PartialEq, Eq, Hash)]
struct GameKey {
    id: u64,
    /// Release 0.3.0 kept the id when a game between two machines went on at one keyboard, so the
    /// id alone is not enough.
    is_between_machines: bool,
}

impl GameKey {
    /// Returns the game's key, or `None` for a line from before there were ids.
    fn of(saved: &SavedGame, shared_games: SharedGames) -> Option<Self> {
        let id = match shared_games {
            SharedGames::Once => saved.id_on_both_machines()?,
            SharedGames::OnceForEachSide => saved.id?,
        };
        Some(Self { id, is_between_machines: saved.is_remote() })
    }
}

impl EntryReader {
    fn new(file: File, people: People, shared_games: SharedGames) -> Self {
        let lines = LineReader::new(BufReader::new(file), MAX_LINE_BYTES);
        Self { lines, people, shared_games, finished_games: FxHashSet::default() }
    }

    /// Returns the next line that is not left out, or `None` at the end of the file.
    fn read_line(&mut self) -> io::Result<Option<ParsedLine>> {
        while let Some(line) = self.lines.next_non_empty_line()? {
            let parsed = match line.text {
                Ok(text) => HistoryEntry::from_json(&text),
                Err(too_long) => Err(UnreadableLine::from(too_long)),
            };
            let mut entry = match parsed {
                Ok(entry) => entry,
                Err(cause) => {
                    let skipped = SkippedLine { line_number: line.number, cause };
                    return Ok(Some(Err(skipped)));
                }
            };

            if let Some(key) = GameKey::of(&entry.saved, self.shared_games) {
                if self.finished_games.contains(&key) {
                    continue;
                }
                if entry.saved.game.outcome().is_some() {
                    self.finished_games.insert(key);
                }
            }
            self.people.update_names_in(&mut entry);
            return Ok(Some(Ok(entry)));
        }
        Ok(None)
    }
}

impl Iterator for EntryReader {
    type Item = io::Result<ParsedLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::{fs, thread};

    use tempfile::TempDir;

    use super::*;
    use crate::game::testing::game;
    use crate::game::{BySide, Rules};
    use crate::players::Player;

    /// What a test reads back from one line of a history.
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
    enum Found {
        GameNumber(u64),
        SkippedLineNumber(u64),
    }
    use Found::{GameNumber, SkippedLineNumber};

    fn unfinished_game(number: u64) -> SavedGame {
        let players = BySide::new(Player::Human, Player::Human);
        SavedGame::new(players, 1, number, game(Rules::CLASSIC, &[4]))
    }

    fn finished_game(number: u64) -> SavedGame {
        SavedGame { game: game(Rules::CLASSIC, &[0, 3, 1, 4, 2]), ..unfinished_game(number) }
    }

    /// Returns a history whose file and folder do not exist yet, in a temporary folder that lasts
    /// as long as the returned `TempDir`.
    fn new_history() -> (TempDir, History) {
        let folder = tempfile::tempdir().unwrap();
        let history = History::at(folder.path().join("new/history.jsonl"));
        (folder, history)
    }

    fn append_bytes(history: &History, bytes: &[u8]) {
        let mut file = File::options().append(true).open(&history.path).unwrap();
        file.write_all(bytes).unwrap();
    }

    fn read_back(history: &History) -> Vec<Found> {
        let mut found = Vec::new();
        for line in history.read().unwrap() {
            match line.unwrap() {
                Ok(entry) => found.push(GameNumber(entry.saved.number)),
                Err(skipped) => found.push(SkippedLineNumber(skipped.line_number)),
            }
        }
        found
    }

    #[test]
    fn a_missing_file_is_an_empty_history_and_reading_does_not_create_it() {
        let (_folder, history) = new_history();
        assert_eq!(read_back(&history), []);
        assert_eq!(history.latest_games(), []);
        assert!(!history.path.exists());
    }

    #[test]
    fn the_game_after_a_torn_line_starts_a_fresh_one() {
        let (_folder, history) = new_history();
        history.append(unfinished_game(7)).unwrap();
        append_bytes(&history, br#"{"version":1,"ti"#);
        let before = fs::read(&history.path).unwrap();

        history.append(unfinished_game(8)).unwrap();
        assert_eq!(read_back(&history), [GameNumber(7), SkippedLineNumber(2), GameNumber(8)]);
        assert!(fs::read(&history.path).unwrap().starts_with(&before));
    }

    #[test]
    fn the_last_game_is_found_behind_a_line_that_is_too_long() {
        let (_folder, history) = new_history();
        for number in 1..=100 {
            history.append(unfinished_game(number)).unwrap();
        }
        assert_eq!(history.latest_games().pop(), Some(unfinished_game(100)));

        append_bytes(&history, &[b'x'; 5 * MAX_LINE_BYTES]);
        assert_eq!(history.latest_games().pop(), Some(unfinished_game(100)));
        assert_eq!(read_back(&history).last(), Some(&SkippedLineNumber(101)));
    }

    #[test]
    fn a_game_counts_at_its_first_finish_and_its_later_lines_are_left_out() {
        let (_folder, history) = new_history();
        for saved in [
            SavedGame { id: Some(7), ..unfinished_game(1) },
            SavedGame { id: Some(7), ..finished_game(2) },
            SavedGame { id: Some(7), ..finished_game(3) },
            SavedGame { id: Some(7), ..unfinished_game(4) },
            SavedGame { id: Some(8), ..finished_game(5) },
        ] {
            history.append(saved).unwrap();
        }
        assert_eq!(read_back(&history), [GameNumber(1), GameNumber(2), GameNumber(5)]);
    }

    #[test]
    fn a_game_that_ended_at_one_keyboard_and_between_two_machines_is_two_games() {
        let (_folder, history) = new_history();
        let at_one_keyboard = SavedGame { id: Some(7), ..finished_game(1) };
        let players = BySide::new(Player::Human, Player::Remote);
        let between_machines = SavedGame { id: Some(7), players, ..finished_game(2) };

        history.append(at_one_keyboard).unwrap();
        history.append(between_machines).unwrap();
        assert_eq!(read_back(&history), [GameNumber(1), GameNumber(2)]);
    }

    #[test]
    fn writers_at_once_keep_all_their_games() {
        let (_folder, history) = new_history();
        thread::scope(|scope| {
            for numbers in [0..200, 200..400, 400..600, 600..800] {
                scope.spawn(|| {
                    for number in numbers {
                        history.append(unfinished_game(number)).unwrap();
                    }
                });
            }
        });

        let mut found = read_back(&history);
        found.sort_unstable();
        let expected: Vec<Found> = (0..800).map(GameNumber).collect();
        assert_eq!(found, expected);
    }
}
