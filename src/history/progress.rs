//! The progress file, which lies beside the history. Each of its lines records one attempt at a
//! puzzle, or one lesson that was passed.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::file::History;
use super::jsonl::{self, MAX_LINE_BYTES};
use crate::coach::{Attempt, PassedUnits, Unit};
use crate::game::{Mark, RuleFields};
use crate::notation::parse_position;
use crate::players::Name;
use crate::text::LineReader;

/// The version of the lines that this release writes. Version 2 added ultimate, version 3 added the size
/// of the board and lessons, and version 4 added the person's name.
const VERSION: u64 = 4;
/// The newest version of a line that release 0.3.0 wrote.
const VERSION_OF_RELEASE_0_3_0: u64 = 2;
/// The progress file is named like the history, with this ending.
const FILE_ENDING: &str = "puzzles.jsonl";

/// The line for an attempt at a puzzle. Every later release must still read such lines.
#[derive(Serialize, Deserialize)]
struct AttemptFields {
    version: u64,
    time: Timestamp,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    name: Name,
    position: String,
    #[serde(flatten)]
    rules: RuleFields,
    turn: Mark,
    solved: bool,
}

/// The line for a lesson that was passed. Every later release must still read such lines.
#[derive(Serialize, Deserialize)]
struct LessonFields {
    version: u64,
    time: Timestamp,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    name: Name,
    /// The lesson's id.
    lesson: String,
}

/// Something that was read from a line, with the name and the time that the line gives.
struct Stored<T> {
    name: Name,
    time: Timestamp,
    value: T,
}

/// What one line of the progress file records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Attempted(Attempt),
    Passed(Unit),
}

impl Progress {
    /// Returns the line that records this progress as made at this moment, by the person with this name.
    pub(super) fn to_json(self, name: Name) -> serde_json::Result<String> {
        let time = jsonl::now();
        match self {
            Self::Attempted(Attempt { position, solved }) => {
                serde_json::to_string(&AttemptFields {
                    version: VERSION,
                    time,
                    name,
                    position: position.to_string(),
                    rules: position.rules().every_field(),
                    turn: position.turn(),
                    solved,
                })
            }
            Self::Passed(unit) => {
                let fields =
                    LessonFields { version: VERSION, time, name, lesson: unit.id().into() };
                serde_json::to_string(&fields)
            }
        }
    }
}

impl History {
    pub(super) fn progress_path(&self) -> Option<PathBuf> {
        self.path_beside(FILE_ENDING)
    }

    /// Returns whether the progress file holds anything.
    pub(super) fn has_progress_lines(&self) -> bool {
        let locations = self.paths_beside_in_any_release(FILE_ENDING);
        locations.iter().any(|location| location.path.metadata().is_ok_and(|file| file.len() > 0))
    }

    /// Returns the lessons that a person has passed.
    pub fn passed_lessons(&self, person: &Name) -> PassedUnits {
        let lesson_ids = self.read_progress(person, parse_lesson_id);
        PassedUnits(BTreeSet::from_iter(lesson_ids))
    }

    /// Returns every attempt that a person has made at a puzzle, oldest first.
    pub(super) fn attempts(&self, person: &Name) -> Vec<Attempt> {
        self.read_progress(person, parse_attempt)
    }

    /// Returns all that `parse` finds in a person's lines of the progress file, oldest first.
    ///
    /// `parse` is given each line, and the newest version that it may accept. A line that it does
    /// not accept, because it is damaged or of a later version, is passed over and left as it is.
    fn read_progress<T>(&self, person: &Name, parse: fn(&str, u64) -> Option<Stored<T>>) -> Vec<T> {
        let people = self.people();
        let mut found = Vec::new();
        for location in self.paths_beside_in_any_release(FILE_ENDING) {
            let Ok(file) = File::open(location.path) else {
                continue;
            };
            let newest_version =
                if location.may_be_shared { VERSION_OF_RELEASE_0_3_0 } else { VERSION };

            let mut lines = LineReader::new(BufReader::new(file), MAX_LINE_BYTES);
            while let Ok(Some(line)) = lines.next_non_empty_line() {
                if let Ok(text) = line.text
                    && let Some(stored) = parse(&text, newest_version)
                    && people.owner_of(&stored.name, stored.time).is_same_person(person)
                {
                    found.push(stored.value);
                }
            }
        }
        found
    }
}

/// Reads a line that records a passed lesson, and returns the lesson's id.
fn parse_lesson_id(line: &str, newest_version: u64) -> Option<Stored<String>> {
    let fields: LessonFields = serde_json::from_str(line).ok()?;
    if fields.version > newest_version {
        return None;
    }
    Some(Stored { name: fields.name, time: fields.time, value: fields.lesson })
}

/// Reads a line that records an attempt at a puzzle.
fn parse_attempt(line: &str, newest_version: u64) -> Option<Stored<Attempt>> {
    let fields: AttemptFields = serde_json::from_str(line).ok()?;
    if !(1..=newest_version).contains(&fields.version) {
        return None;
    }

    let position = parse_position(&fields.position, fields.rules, fields.turn).ok()?;
    // A game that is over cannot be a puzzle.
    if position.outcome().is_some() {
        return None;
    }
    let attempt = Attempt { position, solved: fields.solved };
    Some(Stored { name: fields.name, time: fields.time, value: attempt })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::game::Rules;
    use crate::game::testing::{no_overline, position_after};
    use crate::history::HistoryWriter;

    const VERSION_1_FILE: &str = include_str!("../../tests/data/progress-v1.jsonl");
    const VERSION_2_FILE: &str = include_str!("../../tests/data/progress-v2.jsonl");

    fn save_attempt(history: &History, attempt: Attempt) {
        let mut writer = HistoryWriter::new(history.clone());
        writer.save_progress(Name::default(), Progress::Attempted(attempt)).unwrap();
    }

    #[test]
    fn a_file_of_each_version_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::at(folder.path().join("games.jsonl"));
        let text = format!("{VERSION_1_FILE}{VERSION_2_FILE}");
        fs::write(folder.path().join("games.puzzles.jsonl"), &text).unwrap();

        let attempts = history.attempts(&Name::default());
        let rules: Vec<Rules> = attempts.iter().map(|attempt| attempt.position.rules()).collect();
        assert_eq!(
            rules,
            [Rules::CLASSIC, Rules::CLASSIC, no_overline(9, 9, 5), Rules::ultimate(false)]
        );
        for (attempt, line) in attempts.iter().zip(text.lines()) {
            let quoted_position = format!("\"{}\"", attempt.position);
            assert!(line.contains(&quoted_position), "{line}");
        }
    }

    #[test]
    fn histories_with_like_names_share_only_what_release_0_3_0_left_to_both() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("games.puzzles.jsonl"), VERSION_1_FILE).unwrap();
        let one = History::at(folder.path().join("games.one"));
        let two = History::at(folder.path().join("games.two"));
        let usual = History::at(folder.path().join("games.jsonl"));

        let attempt = Attempt { position: position_after(Rules::CLASSIC, &[4]), solved: true };
        save_attempt(&one, attempt);
        save_attempt(&usual, attempt);

        assert_eq!(one.attempts(&Name::default()).len(), 4);
        assert_eq!(two.attempts(&Name::default()).len(), 3);
        assert_eq!(usual.attempts(&Name::default()).len(), 4);
    }

    #[test]
    fn version_1_is_read_beside_damaged_and_later_lines_and_a_new_attempt_joins_it() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::at(folder.path().join("games.jsonl"));
        let line = r#"{"version":1,"time":"2026-12-25T09:30:00Z","position":"..o/.x./...","win":3,"misere":false,"overline":true,"turn":"x","solved":true}"#;
        let later_line = line.replace(":1,", ":9,");
        let torn_line = &line[..40];
        let text = format!("{line}\r\n{later_line}\n{torn_line}");
        fs::write(folder.path().join("games.puzzles.jsonl"), text).unwrap();

        let old = Attempt { position: position_after(Rules::CLASSIC, &[4, 8]), solved: true };
        let new = Attempt { position: position_after(no_overline(9, 7, 4), &[30]), solved: false };
        let ultimate =
            Attempt { position: position_after(Rules::ultimate(true), &[40, 30]), solved: true };
        save_attempt(&history, new);
        save_attempt(&history, ultimate);
        assert_eq!(history.attempts(&Name::default()), [old, new, ultimate]);
    }
}
