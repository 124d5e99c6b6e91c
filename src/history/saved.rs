//! A saved game and its line of JSON. Reading one replays its moves through the rules.

use std::borrow::Cow;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::game::{BySide, Cell, Game, IllegalMove, Mark, Outcome, Rules, RulesError};
use crate::players::Player;
use crate::text::TooLong;

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub players: BySide<Player>,
    /// With `number`, it gives the game's dice.
    pub seed: u64,
    pub number: u64,
    pub game: Game,
    /// Whether tips, undo or autoplay helped a person.
    pub assisted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub time: Timestamp,
    pub saved: SavedGame,
}

/// Why a line is not a game.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error(
        "it has format version {0}, and this release reads version {VERSION}; a newer one may read it"
    )]
    Version(u64),
    #[error("it is torn or damaged ({0})")]
    Json(String),
    #[error("there is no player called {0:?}")]
    Player(String),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("its moves do not replay: {0}")]
    Moves(#[from] IllegalMove),
    #[error("its moves do not lead to its result")]
    Result,
}

/// Version 1 of the format. Whatever changes, lines like these must still be read.
#[derive(Serialize, Deserialize)]
struct Fields<'a> {
    version: u64,
    time: Timestamp,
    width: usize,
    height: usize,
    win: usize,
    misere: bool,
    #[serde(borrow)]
    x: Cow<'a, str>,
    #[serde(borrow)]
    o: Cow<'a, str>,
    seed: u64,
    game: u64,
    first: Mark,
    moves: Cow<'a, [Cell]>,
    result: Option<Outcome>,
    assisted: bool,
}

/// All that can be assumed of another version's line.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl Entry {
    pub fn to_json(&self) -> serde_json::Result<String> {
        let SavedGame { players, seed, number, game, assisted } = &self.saved;
        let rules = game.rules();
        serde_json::to_string(&Fields {
            version: VERSION,
            time: self.time,
            width: rules.width(),
            height: rules.height(),
            win: rules.win(),
            misere: rules.misere(),
            x: players[Mark::X].word().into(),
            o: players[Mark::O].word().into(),
            seed: *seed,
            game: *number,
            first: game.first(),
            moves: game.moves().into(),
            result: game.outcome(),
            assisted: *assisted,
        })
    }

    pub fn from_json(line: &str) -> Result<Self, Damage> {
        let fields: Fields =
            serde_json::from_str(line).map_err(|error| unreadable(line, &error))?;
        if fields.version != VERSION {
            return Err(Damage::Version(fields.version));
        }
        let rules = Rules::new(fields.width, fields.height, Some(fields.win), fields.misere)?;
        let game = Game::replay(rules, fields.first, &fields.moves)?;
        if game.outcome() != fields.result {
            return Err(Damage::Result);
        }
        let saved = SavedGame {
            players: BySide::new(player(&fields.x)?, player(&fields.o)?),
            seed: fields.seed,
            number: fields.game,
            game,
            assisted: fields.assisted,
        };
        Ok(Self { time: fields.time, saved })
    }
}

fn unreadable(line: &str, error: &serde_json::Error) -> Damage {
    match serde_json::from_str(line) {
        Ok(Versioned { version }) if version != VERSION => Damage::Version(version),
        // Each line is parsed alone, so the parser's own line number is always 1.
        _ => Damage::Json(error.to_string().replace(" at line 1 column", " at column")),
    }
}

fn player(word: &str) -> Result<Player, Damage> {
    let named = Player::ALL.into_iter().find(|player| player.word().eq_ignore_ascii_case(word));
    named.ok_or_else(|| Damage::Player(word.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = r#"{"version":1,"time":"2026-12-25T09:30:00Z","width":3,"height":3,"win":3,"misere":false,"x":"human","o":"expert","seed":482913,"game":1,"first":"x","moves":[4,0,8,2,1,7,3,5,6],"result":"draw","assisted":false}"#;

    #[test]
    fn a_line_is_written_as_it_was_read() {
        assert_eq!(Entry::from_json(LINE).unwrap().to_json().unwrap(), LINE);
    }

    #[test]
    fn unknown_fields_change_nothing() {
        let line = LINE.replace("\"seed\"", r#""note":{"a":[1]},"seed""#);
        assert_eq!(Entry::from_json(&line).unwrap(), Entry::from_json(LINE).unwrap());
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        for (from, to, cause) in [
            ("false}", "fal", "torn or damaged"),
            ("\"version\":1", "\"version\":2", "format version 2"),
            ("1,\"time\"", "3,\"when\"", "format version 3"),
            ("2026-12-25T09:30:00Z", "noon", "torn or damaged"),
            ("expert", "guru", "no player called \"guru\""),
            ("\"width\":3", "\"width\":30", "3 to 19"),
            ("[4,0,", "[4,4,", "cell 4 is taken"),
            ("[4,0,", "[4,999,", "no cell 999"),
            ("\"draw\"", "\"x\"", "do not lead to its result"),
            ("\"draw\"", "null", "do not lead to its result"),
        ] {
            let message = Entry::from_json(&LINE.replace(from, to)).unwrap_err().to_string();
            assert!(message.contains(cause), "{to}: {message}");
        }
    }
}
