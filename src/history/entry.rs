//! A saved game and its line of JSON. Reading one replays its moves through the rules.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::jsonl;
use crate::dice::{Dice, IDS};

use crate::game::{BadRecord, BySide, Cell, Game, Mark, Record, RuleFields};
use crate::play::{Round, Setup};
use crate::players::bot::Bot;
use crate::players::{Name, Player};
use crate::text::TooLong;

const VERSION: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub players: BySide<Player>,
    pub names: BySide<Name>,
    /// With `number`, it gives the game's dice.
    pub seed: u64,
    pub number: u64,
    pub game: Game,
    /// Whether tips, undo or autoplay helped a person.
    pub assisted: bool,
    /// Shared by all the lines of one game.
    pub id: Option<u64>,
}

impl SavedGame {
    /// Unassisted, and with no id.
    pub fn new(players: BySide<Player>, seed: u64, number: u64, game: Game) -> Self {
        Self { players, names: BySide::default(), seed, number, game, assisted: false, id: None }
    }
    pub fn of(round: &Round, setup: &Setup) -> Self {
        let saved = Self::new(setup.players.clone(), setup.seed, round.number, round.game.clone());
        Self { names: setup.names.clone(), assisted: round.assisted, id: Some(round.id), ..saved }
    }

    /// For going on with it at this keyboard.
    pub fn round(&self) -> Round {
        let mut round = Round::taken_up(self.number, self.game.clone(), &self.players);
        (round.id, round.assisted) = (self.id_to_resume(), self.assisted);
        round
    }

    /// The id under which it goes on at this keyboard, the same in every copy of the program. A line from
    /// before there were ids gets one, and a game between two machines becomes another game.
    pub fn id_to_resume(&self) -> u64 {
        let mix = |seed, cell: &Cell| Dice::new(seed, cell.index() as u64).roll().number();
        let start = Dice::new(self.id.unwrap_or(self.seed), self.number).roll().number();
        let own = self.id.filter(|_| !self.is_between_machines());
        own.unwrap_or_else(|| self.game.moves().iter().fold(start, mix) % IDS)
    }

    pub fn is_between_machines(&self) -> bool {
        self.players.iter().any(|player| *player == Player::Remote)
    }

    /// The setup for resuming it, with `base` for what is not saved. `expert` replaces a bot that is
    /// not among the permitted `bots`, or that cannot join a game in the middle. A friend on another machine
    /// takes turns at this keyboard.
    pub fn setup(&self, base: &Setup, bots: &[Player]) -> Setup {
        let players = BySide::from_fn(|mark| {
            let saved = Some(&self.players[mark])
                .filter(|&player| *player != Player::Remote)
                .unwrap_or(&Player::Human);
            bots.iter().find(|&permitted| permitted == saved).unwrap_or(saved).clone()
        });
        let (rules, seed) = (self.game.rules(), self.seed);
        Setup {
            rules,
            players,
            names: self.names.clone(),
            opening: Vec::new(),
            seed,
            ..base.clone()
        }
        .keeping_bots(|bot| bots.contains(bot) && Bot::takes_any_position(rules))
    }

    /// Whether this is a later line of the same game.
    pub fn continues(&self, earlier: &Self) -> bool {
        if earlier.id.is_some() {
            return self.id == earlier.id || self.id == Some(earlier.id_to_resume());
        }
        // Without an id, it must have the same dice and players, and differ only through undo.
        let start =
            |saved: &Self| (saved.seed, saved.number, saved.game.rules(), saved.game.first());
        start(self) == start(earlier)
            && self.players == earlier.players
            && (self.assisted || self.game.moves().starts_with(earlier.game.moves()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub time: Timestamp,
    pub saved: SavedGame,
}

/// Why a line is not a game.
#[derive(Debug, thiserror::Error)]
pub enum UnreadableLine {
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error(
        "it has format version {0}, and this release reads 1 to {VERSION}; a newer one may read it"
    )]
    Version(u64),
    #[error("it is torn or damaged ({0})")]
    Json(String),
    #[error("there is no player called {0:?}")]
    Player(String),
    #[error(transparent)]
    Game(#[from] BadRecord),
}

/// Whatever changes, lines like these must still be read. Version 2 adds `overline`, `forfeit`,
/// sides of 20, the level `hard` and bots. Version 3 adds `ultimate`, `most_boards` and
/// the player `remote`. Version 4 adds `resigned`, `opening` and the names.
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
    game: u64,
    #[serde(flatten)]
    record: Record<'static>,
    assisted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
}

impl Entry {
    pub fn now(saved: SavedGame) -> Self {
        Self { time: jsonl::now(), saved }
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        let SavedGame { players, names, seed, number, game, assisted, id } = &self.saved;
        serde_json::to_string(&Fields {
            version: VERSION,
            time: self.time,
            x: players[Mark::X].to_string(),
            o: players[Mark::O].to_string(),
            x_name: names[Mark::X].clone(),
            o_name: names[Mark::O].clone(),
            seed: *seed,
            game: *number,
            record: Record::of(game),
            assisted: *assisted,
            id: *id,
        })
    }

    pub fn from_json(line: &str) -> Result<Self, UnreadableLine> {
        let Fields {
            version,
            time,
            x,
            o,
            x_name,
            o_name,
            seed,
            game: number,
            record,
            assisted,
            id,
        } = serde_json::from_str(line).map_err(|error| unreadable(line, &error))?;
        if !(1..=VERSION).contains(&version) {
            return Err(UnreadableLine::Version(version));
        }
        let RuleFields { width: Some(_), height: Some(_), win: Some(_), misere: Some(_), .. } =
            record.rules
        else {
            return Err(UnreadableLine::Json("its rules are incomplete".into()));
        };
        let (game, players) = (record.replay()?, BySide::new(player(&x)?, player(&o)?));
        let names = BySide::new(x_name, o_name);
        Ok(Self { time, saved: SavedGame { players, names, seed, number, game, assisted, id } })
    }
}

fn unreadable(line: &str, error: &serde_json::Error) -> UnreadableLine {
    match jsonl::version_of(line) {
        Some(version) if !(1..=VERSION).contains(&version) => UnreadableLine::Version(version),
        // Each line is parsed alone, so the parser's own line number is always 1.
        _ => UnreadableLine::Json(error.to_string().replace(" at line 1 column", " at column")),
    }
}

fn player(word: &str) -> Result<Player, UnreadableLine> {
    Player::named(word).ok_or_else(|| UnreadableLine::Player(word.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = r#"{"version":1,"time":"2026-12-25T09:30:00Z","width":3,"height":3,"win":3,"misere":false,"x":"human","o":"expert","seed":482913,"game":1,"first":"x","moves":[4,0,8,2,1,7,3,5,6],"result":"draw","assisted":false}"#;

    #[test]
    fn unknown_fields_change_nothing() {
        let line = LINE.replace("\"seed\"", r#""note":{"a":[1]},"seed""#);
        assert_eq!(Entry::from_json(&line).unwrap(), Entry::from_json(LINE).unwrap());
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        for (from, to, cause) in [
            ("false}", "fal", "torn or damaged"),
            ("\"version\":1", "\"version\":9", "format version 9"),
            ("1,\"time\"", "5,\"when\"", "format version 5"),
            ("2026-12-25T09:30:00Z", "noon", "torn or damaged"),
            ("expert", "guru", "no player called \"guru\""),
            ("\"width\":3", "\"width\":30", "3 to 20"),
            ("[4,0,", "[4,4,", "cell 4 is taken"),
            ("[4,0,", "[4,999,", "no cell 999"),
            ("\"draw\"", "\"x\"", "do not lead to its result"),
            ("\"draw\"", "null", "do not lead to its result"),
        ] {
            let message = Entry::from_json(&LINE.replace(from, to)).unwrap_err().to_string();
            assert!(message.contains(cause), "{to}: {message}");
        }
    }

    #[test]
    fn a_later_line_continues_a_game_by_its_id_or_failing_that_by_its_dice_and_moves() {
        let read = |line: &str| Entry::from_json(line).unwrap().saved;
        let finished = read(LINE);
        let left = read(&LINE.replace(",8,2,1,7,3,5,6", "").replace("\"draw\"", "null"));
        assert!(finished.continues(&left));
        assert!(!SavedGame { seed: 1, ..finished.clone() }.continues(&left));
        assert!(!read(&LINE.replace("4,0,8,2,1,7,3,5,6", "4,2,6,0,1,7,5,3,8")).continues(&left));
        let left = SavedGame { id: Some(5), ..left };
        assert!(!finished.continues(&left));
        assert!(SavedGame { id: left.id, ..finished }.continues(&left));
    }

    #[test]
    fn every_stored_line_is_written_as_version_4_with_nothing_lost() {
        let files = [
            include_str!("../../tests/data/history-v1.jsonl"),
            include_str!("../../tests/data/history-v2.jsonl"),
            include_str!("../../tests/data/history-v3.jsonl"),
            include_str!("../../tests/data/history-v4.jsonl"),
        ];
        for line in files.into_iter().flat_map(str::lines) {
            let written = Entry::from_json(line).unwrap().to_json().unwrap();
            let [mut stored, written] =
                [line, &written].map(|line| line.parse::<serde_json::Value>().unwrap());
            stored["version"] = 4.into();
            assert_eq!(written, stored);
        }
    }
}
