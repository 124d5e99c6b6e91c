//! Progress: one attempt at a puzzle, or one lesson passed, on each line, in a file beside the history.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{History, HistorySummary, jsonl};
use crate::coach::{Attempt, Course, Passed, Unit};

use crate::game::{BySide, Mark, RuleFields, Rules};
use crate::notation::parse_position;
use crate::players::Player;
use crate::text::Lines;

/// Version 2 adds ultimate, and version 3 the size of the board, and lessons.
const VERSION: u64 = 3;
const ENDING: &str = "puzzles.jsonl";

/// Whatever changes, lines like these must still be read.
#[derive(Serialize, Deserialize)]
struct Fields {
    version: u64,
    time: Timestamp,
    position: String,
    #[serde(flatten)]
    rules: RuleFields,
    turn: Mark,
    solved: bool,
}

#[derive(Serialize, Deserialize)]
struct LessonFields {
    version: u64,
    time: Timestamp,
    lesson: String,
}

/// What a line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Attempted(Attempt),
    Passed(Unit),
}

impl History {
    pub(super) fn progress_path(&self) -> Option<PathBuf> {
        self.beside(ENDING)
    }

    /// The course on one board, from the attempts that are saved and the games in the archive.
    pub fn course(&self, archive: &HistorySummary, rules: Rules, seed: u64) -> Course {
        let mut attempts = self.attempts();
        attempts.retain(|attempt| attempt.position.rules() == rules);
        let games = archive.games.iter().rev().map(|entry| &entry.saved);
        let own = games.filter(|saved| saved.game.rules() == rules).map(|saved| {
            (saved.game.clone(), BySide::from_fn(|mark| saved.players[mark] == Player::Human))
        });
        Course::new(rules, seed, attempts, own.collect())
    }

    pub fn passed(&self) -> Passed {
        let lesson = |line: &str, newest| {
            let LessonFields { version, lesson, .. } = serde_json::from_str(line).ok()?;
            (version <= newest).then_some(lesson)
        };
        Passed(self.read_progress(lesson).into_iter().collect())
    }

    fn attempts(&self) -> Vec<Attempt> {
        self.read_progress(attempt)
    }

    /// `read` is given each line, and the newest version that it may take. A line that is damaged, or
    /// from a later version, is passed over and left as it is.
    fn read_progress<T>(&self, read: impl Fn(&str, u64) -> Option<T>) -> Vec<T> {
        let mut found = Vec::new();
        for (path, is_shared) in self.beside_in_any_release(ENDING) {
            let Ok(file) = File::open(path) else { continue };
            let mut lines = Lines::new(BufReader::new(file), jsonl::LONGEST_LINE);
            let lines = std::iter::from_fn(|| lines.next_filled().ok()?);
            let newest = if is_shared { 2 } else { VERSION };
            found.extend(lines.filter_map(|line| read(&line.text.ok()?, newest)));
        }
        found
    }
}

pub fn line(progress: Progress) -> serde_json::Result<String> {
    let (version, time) = (VERSION, jsonl::now());
    match progress {
        Progress::Passed(unit) => {
            serde_json::to_string(&LessonFields { version, time, lesson: unit.id().into() })
        }
        Progress::Attempted(Attempt { position, solved }) => {
            let (rules, turn) = (position.rules().every_field(), position.turn());
            serde_json::to_string(&Fields {
                version,
                time,
                position: position.to_string(),
                rules,
                turn,
                solved,
            })
        }
    }
}

fn attempt(line: &str, newest: u64) -> Option<Attempt> {
    let Fields { version, position, rules, turn, solved, .. } = serde_json::from_str(line).ok()?;
    let position = parse_position(&position, rules, turn).ok()?;
    ((1..=newest).contains(&version) && position.outcome().is_none())
        .then_some(Attempt { position, solved })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{exact, play};
    use crate::history::HistoryWriter;

    #[test]
    fn a_file_of_each_version_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::at(folder.path().join("games.jsonl"));
        let version_1 = include_str!("../../tests/data/progress-v1.jsonl");
        let text = [version_1, include_str!("../../tests/data/progress-v2.jsonl")].concat();
        std::fs::write(folder.path().join("games.puzzles.jsonl"), &text).unwrap();
        let attempts = history.attempts();
        let rules = Vec::from_iter(attempts.iter().map(|attempt| attempt.position.rules()));
        assert_eq!(rules, [Rules::CLASSIC, Rules::CLASSIC, exact(9, 9, 5), Rules::ultimate(false)]);
        for (attempt, line) in attempts.iter().zip(text.lines()) {
            assert!(line.contains(&format!("\"{}\"", attempt.position)), "{line}");
        }
    }

    #[test]
    fn histories_with_like_names_share_only_what_release_0_3_0_left_to_both() {
        let folder = tempfile::tempdir().unwrap();
        let old = include_str!("../../tests/data/progress-v1.jsonl");
        std::fs::write(folder.path().join("games.puzzles.jsonl"), old).unwrap();
        let [one, two, usual] = ["games.one", "games.two", "games.jsonl"]
            .map(|name| History::at(folder.path().join(name)));
        for history in [&one, &usual] {
            let attempt = Attempt { position: play(Rules::CLASSIC, &[4]), solved: true };
            HistoryWriter::new(history.clone())
                .save_progress(Progress::Attempted(attempt))
                .unwrap();
        }
        assert_eq!([one, two, usual].map(|history| history.attempts().len()), [4, 3, 4]);
    }

    #[test]
    fn version_1_is_read_beside_damaged_and_later_lines_and_a_new_attempt_joins_it() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::at(folder.path().join("games.jsonl"));
        let line = r#"{"version":1,"time":"2026-12-25T09:30:00Z","position":"..o/.x./...","win":3,"misere":false,"overline":true,"turn":"x","solved":true}"#;
        let text = format!("{line}\r\n{}\n{}", line.replace(":1,", ":9,"), &line[..40]);
        std::fs::write(folder.path().join("games.puzzles.jsonl"), text).unwrap();
        let old = Attempt { position: play(Rules::CLASSIC, &[4, 8]), solved: true };
        let new = Attempt { position: play(exact(9, 7, 4), &[30]), solved: false };
        let ultimate = Attempt { position: play(Rules::ultimate(true), &[40, 30]), solved: true };
        [new, ultimate].into_iter().for_each(|attempt| {
            HistoryWriter::new(history.clone()).save_progress(Progress::Attempted(attempt)).unwrap()
        });
        assert_eq!(history.attempts(), [old, new, ultimate]);
    }
}
