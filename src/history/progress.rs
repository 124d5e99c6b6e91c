//! Progress in puzzles: one attempt a line, in a file beside the history.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Archive, History, jsonl};
use crate::coach::{Attempt, Course};
use crate::engine::Cancel;
use crate::game::{BySide, Mark, RuleFields, Rules};
use crate::notation::parse_position;
use crate::players::Player;
use crate::text::Lines;

/// Version 2 adds ultimate, and version 3 the size of the board.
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

impl History {
    pub(super) fn progress_path(&self) -> Option<PathBuf> {
        self.beside(ENDING)
    }

    /// The course on one board, from the attempts and the games that are saved.
    pub fn course(&self, rules: Rules, seed: u64, cancel: &Cancel) -> Course {
        let mut attempts = self.attempts();
        attempts.retain(|attempt| attempt.position.rules() == rules);
        let games = Archive::read(self, cancel).games.into_iter().rev().map(|entry| entry.saved);
        let own = games.filter(|saved| saved.game.rules() == rules).map(|saved| {
            (saved.game, BySide::from_fn(|mark| saved.players[mark] == Player::Human))
        });
        Course::new(rules, seed, attempts, own.collect())
    }

    /// A line that is damaged, or from a later version, is passed over and left as it is.
    fn attempts(&self) -> Vec<Attempt> {
        let mut attempts = Vec::new();
        for (path, is_shared) in self.beside_in_any_release(ENDING) {
            let Ok(file) = File::open(path) else { continue };
            let mut lines = Lines::new(BufReader::new(file), jsonl::LONGEST_LINE);
            let lines = std::iter::from_fn(|| lines.next_filled().ok()?);
            let newest = if is_shared { 2 } else { VERSION };
            attempts.extend(lines.filter_map(|line| attempt(&line.text.ok()?, newest)));
        }
        attempts
    }
}

pub fn line(Attempt { position, solved }: Attempt) -> serde_json::Result<String> {
    serde_json::to_string(&Fields {
        version: VERSION,
        time: jsonl::now(),
        position: position.to_string(),
        rules: position.rules().every_field(),
        turn: position.turn(),
        solved,
    })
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
    use crate::history::Keeper;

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
            Keeper::new(history.clone()).save_attempt(attempt).unwrap();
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
        [new, ultimate]
            .into_iter()
            .for_each(|attempt| Keeper::new(history.clone()).save_attempt(attempt).unwrap());
        assert_eq!(history.attempts(), [old, new, ultimate]);
    }
}
