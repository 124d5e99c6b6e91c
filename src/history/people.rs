//! The people file, which lies beside the history. It says who was last at the keyboard, who has been
//! there before, and whose the progress is that was made before anybody typed a name.
//!
//! It gets a line only when one of those changes, so it is short enough to read before the first frame.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::entry::HistoryEntry;
use super::file::History;
use super::jsonl::{self, MAX_LINE_BYTES};
use super::saved_game::SavedGame;
use crate::game::{BySide, Mark};
use crate::players::{Name, Player};
use crate::text::LineReader;

const VERSION: u64 = 1;
/// The people file is named like the history, with this ending.
const FILE_ENDING: &str = "people.jsonl";

/// What the people file says.
#[derive(Clone, Debug, Default)]
pub struct People {
    /// The names that were chosen last, if any ever were. X's is the person at the keyboard.
    last_names: Option<BySide<Name>>,
    /// Everyone who has had a name here, each once and as last spelled, with the most recent first.
    known: Vec<Name>,
    /// Whose the progress with no name is, once that has been settled.
    claim: Option<Claim>,
}

/// The answer to the question of whose the progress with no name is.
#[derive(Clone, Debug)]
struct Claim {
    /// The name is empty if the progress stays with no name.
    owner: Name,
    /// The answer covers the progress up to this time. What is made with no name later is not the owner's.
    until: Timestamp,
}

/// What one line of the people file records.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum PeopleChange {
    /// These names were chosen.
    Names { x_name: Name, o_name: Name },
    /// The progress that has been made with no name belongs to this name, which may itself be empty.
    Claim { unnamed_progress_of: Name },
}

/// The fields of a line. Every later release must still read such lines.
#[derive(Serialize, Deserialize)]
struct Fields {
    version: u64,
    time: Timestamp,
    #[serde(flatten)]
    change: PeopleChange,
}

impl PeopleChange {
    /// Returns the line that records this change as made at this moment.
    pub(super) fn into_json(self) -> serde_json::Result<String> {
        serde_json::to_string(&Fields { version: VERSION, time: jsonl::now(), change: self })
    }
}

impl People {
    /// Notes a change that is made at this moment.
    pub fn apply(&mut self, change: PeopleChange) {
        self.apply_at(change, jsonl::now());
    }

    fn apply_at(&mut self, change: PeopleChange, time: Timestamp) {
        match change {
            PeopleChange::Names { x_name, o_name } => {
                self.move_to_front(&o_name);
                self.move_to_front(&x_name);
                self.last_names = Some(BySide::new(x_name, o_name));
            }
            // If two copies of the program have both asked, the first answer holds.
            PeopleChange::Claim { unnamed_progress_of } => {
                self.claim.get_or_insert(Claim { owner: unnamed_progress_of, until: time });
            }
        }
    }

    fn move_to_front(&mut self, name: &Name) {
        if !name.is_empty() {
            self.known.retain(|known| !known.is_same_person(name));
            self.known.insert(0, name.clone());
        }
    }

    /// Returns everyone who has had a name here, with the most recent first.
    pub fn known(&self) -> &[Name] {
        &self.known
    }

    /// Adds the people who played these games, which are oldest first. Release 0.4.0 kept names only
    /// in its games.
    pub fn add_players_of(&mut self, games: &[SavedGame]) {
        for saved in games.iter().rev() {
            for side in Mark::BOTH {
                let name = &saved.names[side];
                let is_named_person = saved.players[side] == Player::Human && !name.is_empty();
                if is_named_person && self.spelling_of(name).is_none() {
                    self.known.push(name.clone());
                }
            }
        }
    }

    /// Returns the names to start with. They are the ones that were chosen last or, if the file has none,
    /// those of the `latest_games`, which are oldest first.
    pub fn names_to_start_with(&self, latest_games: &[SavedGame]) -> BySide<Name> {
        if let Some(names) = &self.last_names {
            return names.clone();
        }
        if let Some(saved) = latest_games.iter().rfind(|saved| saved.is_between_two_people()) {
            return saved.names.clone();
        }
        let person = latest_games.last().and_then(SavedGame::only_person);
        BySide::new(person.cloned().unwrap_or_default(), Name::default())
    }

    /// Returns whether these names differ from what is stored. Nothing is stored for someone who has
    /// never had a name.
    pub fn would_change(&self, names: &BySide<Name>) -> bool {
        let has_never_had_a_name = self.known.is_empty() && names.iter().all(Name::is_empty);
        !has_never_had_a_name && self.last_names.as_ref() != Some(names)
    }

    /// Returns whether it has been settled whose the progress with no name is.
    pub const fn is_claim_settled(&self) -> bool {
        self.claim.is_some()
    }

    /// Returns the person whose work was stored under this name at this time.
    pub(super) fn owner_of<'a>(&'a self, name: &'a Name, time: Timestamp) -> &'a Name {
        match &self.claim {
            Some(claim) if name.is_empty() && time <= claim.until => &claim.owner,
            _ => name,
        }
    }

    /// Gives a game with no name to whoever has claimed it, and spells its people as they were last typed.
    /// Nobody can claim a side of a game between two people at one keyboard.
    pub(super) fn update_names_in(&self, entry: &mut HistoryEntry) {
        let saved = &mut entry.saved;
        if let Some(side) = saved.players.own_side() {
            saved.names[side] = self.owner_of(&saved.names[side], entry.time).clone();
        }
        for side in Mark::BOTH {
            if saved.players[side] == Player::Human
                && let Some(spelling) = self.spelling_of(&saved.names[side])
            {
                saved.names[side] = spelling.clone();
            }
        }
    }

    fn spelling_of(&self, name: &Name) -> Option<&Name> {
        self.known.iter().find(|known| known.is_same_person(name))
    }
}

impl History {
    pub(super) fn people_path(&self) -> Option<PathBuf> {
        self.path_beside(FILE_ENDING)
    }

    /// Reads the people file. A line that is damaged, or of a later version, is passed over.
    pub fn people(&self) -> People {
        let mut people = People::default();
        let Some(Ok(file)) = self.people_path().map(File::open) else {
            return people;
        };

        let mut lines = LineReader::new(BufReader::new(file), MAX_LINE_BYTES);
        while let Ok(Some(line)) = lines.next_non_empty_line() {
            if let Ok(text) = line.text
                && let Ok(fields) = serde_json::from_str::<Fields>(&text)
                && fields.version == VERSION
            {
                people.apply_at(fields.change, fields.time);
            }
        }
        people
    }

    /// Returns whether there may be progress with no name, for someone who is about to be the first with
    /// a name. `latest_games` are those at the end of the history. It reads no more than that, so it
    /// takes any longer history to have such progress.
    pub fn may_have_unnamed_progress(&self, latest_games: &[SavedGame]) -> bool {
        let has_unnamed_game =
            latest_games.iter().any(|saved| saved.only_person().is_some_and(Name::is_empty));
        has_unnamed_game || self.has_progress_lines() || self.is_longer_than_its_tail()
    }
}
