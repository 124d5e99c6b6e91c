//! One line of the history: a saved game as JSON. Reading a line replays its moves through the
//! rules.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::jsonl;
use super::saved_game::SavedGame;
use crate::game::{BadRecord, BySide, Game, Mark, Record, RuleFields};
use crate::players::{Name, Player};
use crate::text::LineTooLong;

/// The version of the lines that this release writes. It reads every version from 1 up to this one.
const VERSION: u64 = 5;
/// A line of this version or a later one says which moves autoplay made.
const FIRST_VERSION_WITH_AUTOPLAY: u64 = 5;

/// A saved game and the time at which it was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HistoryEntry {
    pub time: Timestamp,
    pub saved: SavedGame,
}

/// Why a line of the history could not be read as a game.
#[derive(Debug, thiserror::Error)]
pub enum UnreadableLine {
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
    #[error(
        "it has format version {0}, and this release reads only versions 1 to {VERSION}. A \
         newer release may be able to read it"
    )]
    UnknownVersion(u64),
    #[error("it is incomplete or damaged ({0})")]
    Damaged(String),
    #[error("there is no player called {0:?}")]
    UnknownPlayer(String),
    #[error(transparent)]
    BadGame(#[from] BadRecord),
}

/// The fields of a line. Every later release must still read such lines.
///
/// - Version 2 added `overline`, `forfeit`, sides of 20, the level `hard` and bots.
/// - Version 3 added `ultimate`, `most_boards` and the player `remote`.
/// - Version 4 added `resigned`, `opening` and the names.
/// - Version 5 added `autoplay`, `inherited` and `trial`.
#[derive(Serialize, Deserialize)]
struct Fields {
    version: u64,
    time: Timestamp,
    x: String,
    o: String,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    x_name: Name,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    o_name: Name,
    seed: u64,
    /// The game's number in its series.
    game: u64,
    #[serde(flatten)]
    record: Record<'static>,
    assisted: bool,
    /// The moves that autoplay made, counted from 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    autoplay: Vec<usize>,
    /// The moves that an earlier player of their side made, counted from 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inherited: Vec<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    trial: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
}

impl HistoryEntry {
    /// Returns the entry for a game that is saved at this moment.
    pub fn now(saved: SavedGame) -> Self {
        Self { time: jsonl::now(), saved }
    }

    /// Returns the entry's line, in the newest version and without a newline.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let saved = &self.saved;
        serde_json::to_string(&Fields {
            version: VERSION,
            time: self.time,
            x: saved.players[Mark::X].to_string(),
            o: saved.players[Mark::O].to_string(),
            x_name: saved.names[Mark::X].clone(),
            o_name: saved.names[Mark::O].clone(),
            seed: saved.seed,
            game: saved.number,
            record: Record::from_game(&saved.game),
            assisted: saved.assisted,
            autoplay: move_numbers(&saved.authors().plies_by_autoplay(&saved.game)),
            inherited: move_numbers(&saved.inherited_plies),
            trial: saved.is_trial,
            id: saved.id,
        })
    }

    /// Reads a line of any known version, and checks its game by replaying it.
    pub fn from_json(line: &str) -> Result<Self, UnreadableLine> {
        let fields: Fields =
            serde_json::from_str(line).map_err(|error| explain_parse_error(line, &error))?;
        if !is_known_version(fields.version) {
            return Err(UnreadableLine::UnknownVersion(fields.version));
        }
        if !has_required_rules(&fields.record.rules) {
            return Err(UnreadableLine::Damaged("its rules are incomplete".into()));
        }

        let game = fields.record.replay()?;
        let x = parse_player(&fields.x)?;
        let o = parse_player(&fields.o)?;
        let may_hide_autoplay = fields.assisted && fields.version < FIRST_VERSION_WITH_AUTOPLAY;
        let autoplay_plies =
            if may_hide_autoplay { None } else { Some(plies_in(&game, &fields.autoplay)?) };
        let inherited_plies = plies_in(&game, &fields.inherited)?;
        let saved = SavedGame {
            players: BySide::new(x, o),
            names: BySide::new(fields.x_name, fields.o_name),
            seed: fields.seed,
            number: fields.game,
            game,
            assisted: fields.assisted,
            autoplay_plies,
            inherited_plies,
            is_trial: fields.trial,
            id: fields.id,
        };
        Ok(Self { time: fields.time, saved })
    }
}

/// Turns indices of moves into the numbers that a line holds, which count from 1.
fn move_numbers(plies: &[usize]) -> Vec<usize> {
    plies.iter().map(|ply| ply + 1).collect()
}

/// Turns a line's numbers of moves into indices, and fails if the game has no such move.
fn plies_in(game: &Game, move_numbers: &[usize]) -> Result<Vec<usize>, UnreadableLine> {
    let mut plies = Vec::new();
    for &number in move_numbers {
        if !(1..=game.moves().len()).contains(&number) {
            return Err(UnreadableLine::Damaged(format!("its game has no move {number}")));
        }
        plies.push(number - 1);
    }
    Ok(plies)
}

fn is_known_version(version: u64) -> bool {
    (1..=VERSION).contains(&version)
}

/// Returns whether a line has the rules that every version writes.
const fn has_required_rules(rules: &RuleFields) -> bool {
    let has_size = rules.width.is_some() && rules.height.is_some();
    has_size && rules.win.is_some() && rules.misere.is_some()
}

/// Says why a line did not parse. If the line's version is unknown, that is given as the cause.
fn explain_parse_error(line: &str, error: &serde_json::Error) -> UnreadableLine {
    if let Some(version) = jsonl::version_of(line)
        && !is_known_version(version)
    {
        return UnreadableLine::UnknownVersion(version);
    }
    // Each line is parsed alone, so the parser's own line number is always 1.
    let cause = error.to_string().replace(" at line 1 column", " at column");
    UnreadableLine::Damaged(cause)
}

fn parse_player(word: &str) -> Result<Player, UnreadableLine> {
    Player::from_name(word).ok_or_else(|| UnreadableLine::UnknownPlayer(word.into()))
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    const LINE: &str = r#"{"version":1,"time":"2026-12-25T09:30:00Z","width":3,"height":3,"win":3,"misere":false,"x":"human","o":"expert","seed":482913,"game":1,"first":"x","moves":[4,0,8,2,1,7,3,5,6],"result":"draw","assisted":false}"#;

    fn read_game(line: &str) -> SavedGame {
        HistoryEntry::from_json(line).unwrap().saved
    }

    #[test]
    fn unknown_fields_change_nothing() {
        let line = LINE.replace("\"seed\"", r#""note":{"a":[1]},"seed""#);
        assert_eq!(HistoryEntry::from_json(&line).unwrap(), HistoryEntry::from_json(LINE).unwrap());
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        for (original, replacement, cause) in [
            ("false}", "fal", "incomplete or damaged"),
            ("\"version\":1", "\"version\":9", "format version 9"),
            ("1,\"time\"", "6,\"when\"", "format version 6"),
            ("false}", r#"false,"autoplay":[10]}"#, "no move 10"),
            ("false}", r#"false,"inherited":[0]}"#, "no move 0"),
            ("2026-12-25T09:30:00Z", "noon", "incomplete or damaged"),
            ("expert", "guru", "no player called \"guru\""),
            ("\"width\":3", "\"width\":30", "3 to 20"),
            ("[4,0,", "[4,4,", "cell 4 is taken"),
            ("[4,0,", "[4,999,", "no cell 999"),
            ("\"draw\"", "\"x\"", "do not lead to the result"),
            ("\"draw\"", "null", "do not lead to the result"),
        ] {
            let damaged_line = LINE.replace(original, replacement);
            let message = HistoryEntry::from_json(&damaged_line).unwrap_err().to_string();
            assert!(message.contains(cause), "{replacement}: {message}");
        }
    }

    #[test]
    fn a_later_line_continues_a_game_by_its_id_or_failing_that_by_its_dice_and_moves() {
        let finished = read_game(LINE);
        let unfinished_line = LINE.replace(",8,2,1,7,3,5,6", "").replace("\"draw\"", "null");
        let unfinished = read_game(&unfinished_line);
        assert!(finished.continues(&unfinished));

        let with_other_seed = SavedGame { seed: 1, ..finished.clone() };
        assert!(!with_other_seed.continues(&unfinished));

        let with_other_moves = read_game(&LINE.replace("4,0,8,2,1,7,3,5,6", "4,2,6,0,1,7,5,3,8"));
        assert!(!with_other_moves.continues(&unfinished));

        let unfinished_with_id = SavedGame { id: Some(5), ..unfinished };
        assert!(!finished.continues(&unfinished_with_id));

        let finished_with_id = SavedGame { id: Some(5), ..finished };
        assert!(finished_with_id.continues(&unfinished_with_id));
    }

    #[test]
    fn every_stored_line_is_written_as_version_5_with_nothing_lost() {
        let files = [
            include_str!("../../tests/data/history-v1.jsonl"),
            include_str!("../../tests/data/history-v2.jsonl"),
            include_str!("../../tests/data/history-v3.jsonl"),
            include_str!("../../tests/data/history-v4.jsonl"),
            include_str!("../../tests/data/history-v5.jsonl"),
        ];
        for line in files.into_iter().flat_map(str::lines) {
            let mut expected: Value = line.parse().unwrap();
            let entry = HistoryEntry::from_json(line).unwrap();
            let written: Value = entry.to_json().unwrap().parse().unwrap();

            expected["version"] = 5.into();
            // An older line gains the moves that autoplay may have made.
            if entry.saved.autoplay_plies.is_none()
                && let Some(autoplay) = written.get("autoplay")
            {
                expected["autoplay"] = autoplay.clone();
            }
            assert_eq!(written, expected);
        }
    }
}
