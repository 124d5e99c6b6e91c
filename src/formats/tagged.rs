//! This module reads games that are written like chess's PGN: tags, then numbered moves, then the result.
//!
//! ```text
//! [Black "one"]
//! [White "two"]
//! [GameType "61,15"]
//! 1. h8 i9 2. a1 white 3. -- a2 1-0
//! ```
//!
//! The site PlayOK exports this format, and there only exactly five in a row wins. In a file from anywhere
//! else, no tag and no result says anything of the rules.
//!
//! At PlayOK, the tags and the result name the players as they sat down, and the players may change
//! colours after the opening. Each move number holds the first player's entry and then the second's. An
//! entry that is a colour is the colour that its player takes, and `--` is an entry with no move.
//!
//! These words are used here:
//!
//! - A *transcript* is a game together with the names, comments and result that its file gives.
//! - The *assumptions* are what the command line says about the rules and about who starts.
//! - An *export* is the SGF file that `review` can write for a game.

use std::iter::{self, Peekable};

use itertools::Itertools;

use super::file_rules::{Assumptions, FileRules, NamedRule};
use super::transcript::{AS_RECORDED, Transcript, select_game};
use crate::game::{Ending, Game, Mark, Outcome, RuleFields, Rules, RulesError};
use crate::notation::strip_move_number;
use crate::text::printable;

const COLOURS: [&str; 2] = ["black", "white"];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
/// An export to SGF loses nothing of these tags. It either keeps them, or they say no more than the game.
const KEPT_TAGS: [&str; 9] =
    ["Black", "White", "X", "O", "Result", "Date", "Event", "Site", "GameType"];
/// At most this many tags are read for one game.
const MOST_TAGS: usize = 100;
/// A message shows at most this many characters of a tag's name.
const LONGEST_TAG_NAME: usize = 20;
/// PlayOK's board has this many cells a side, unless the file or the command line says otherwise.
const USUAL_PLAYOK_SIDE: usize = 15;

/// Returns whether text is in this format. People also paste the moves without the tags, so numbered moves
/// count too if a colour or a result is among them.
pub fn is_tagged(text: &str) -> bool {
    let Some(first_line) = lines(text).next() else {
        return false;
    };
    if Tag::parse(first_line).is_some() {
        return true;
    }
    first_line.starts_with("1.") && text.split_whitespace().any(is_colour_or_result)
}

fn is_colour_or_result(word: &str) -> bool {
    COLOURS.iter().chain(&RESULTS).any(|known| known.eq_ignore_ascii_case(word))
}

/// Reads the game with this number, counting from 1, or else the last game.
pub fn read(
    text: &str,
    assumed: &Assumptions,
    game_number: Option<u64>,
) -> anyhow::Result<Transcript> {
    let mut lines = lines(text).peekable();
    let games = iter::from_fn(|| TaggedGame::take_from(&mut lines));
    select_game(games, game_number)?.to_transcript(assumed)
}

/// Splits text into lines that are trimmed and not empty. Tags that share a line are split too.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n'])
        .flat_map(|line| line.split_inclusive("\"]"))
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

/// A tag is written as `[Name "value"]`.
struct Tag<'a> {
    name: &'a str,
    value: &'a str,
}

impl<'a> Tag<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let inside_brackets = line.strip_prefix('[')?.strip_suffix("\"]")?;
        let (name, value) = inside_brackets.split_once(" \"")?;
        if name.chars().all(char::is_alphanumeric) { Some(Self { name, value }) } else { None }
    }

    fn is_kept_in_export(&self) -> bool {
        KEPT_TAGS.iter().any(|kept| kept.eq_ignore_ascii_case(self.name))
    }
}

/// A tagged game is the text of one game, divided into its tags and the rest.
struct TaggedGame<'a> {
    tags: Vec<Tag<'a>>,
    /// This is the moves and the result, on one line and in lower case.
    move_text: String,
}

impl<'a> TaggedGame<'a> {
    /// Takes one game from the front of the `lines`. It ends with its result, or before the next tag.
    fn take_from(lines: &mut Peekable<impl Iterator<Item = &'a str>>) -> Option<Self> {
        let mut tags = Vec::new();
        while tags.len() < MOST_TAGS
            && let Some(tag) = lines.peek().copied().and_then(Tag::parse)
        {
            tags.push(tag);
            lines.next();
        }

        let mut move_text = String::new();
        while let Some(line) = lines.next_if(|line| Tag::parse(line).is_none()) {
            move_text.push(' ');
            move_text.push_str(line);
            if RESULTS.iter().any(|result| line.ends_with(result)) {
                break;
            }
        }

        if tags.is_empty() && move_text.is_empty() {
            return None;
        }
        Some(Self { tags, move_text: move_text.to_lowercase() })
    }

    /// Returns the value of the first tag with this name, in any letter case.
    fn tag_value(&self, name: &str) -> Option<&'a str> {
        let tag = self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))?;
        Some(tag.value)
    }

    fn to_transcript(&self, assumed: &Assumptions) -> anyhow::Result<Transcript> {
        let entries = Entries::parse(&self.move_text);
        let game = if self.is_from_playok(assumed) {
            Game::from_list(self.playok_rules(assumed)?, Mark::X, &entries.moves)?
        } else {
            Game::from_list(Rules::new(assumed.rules)?, assumed.first, &entries.moves)?
        };

        let mut transcript = Transcript::from_game(game);
        self.add_names(&mut transcript, entries.side_of_first_player);
        self.add_result(&mut transcript, &entries);
        self.add_information(&mut transcript);
        self.note_tags_left_out(&mut transcript);
        Ok(transcript)
    }

    fn is_from_playok(&self, assumed: &Assumptions) -> bool {
        let has_playok_game_type = self.playok_board_side().is_some();
        let site = self.tag_value("Site").unwrap_or_default();
        let site_is_playok = site.to_lowercase().contains("playok");
        if has_playok_game_type || site_is_playok {
            return true;
        }

        // Only PlayOK writes a choice of colours, so that gives away moves pasted without their tags.
        let has_colour_choice =
            self.move_text.split_whitespace().any(|word| COLOURS.contains(&word));
        let command_line_gives_rules = assumed.rules != RuleFields::default();
        has_colour_choice && !command_line_gives_rules
    }

    /// Returns the number of cells a side from PlayOK's tag, which is 15 in `[GameType "61,15"]`.
    fn playok_board_side(&self) -> Option<usize> {
        let second_field = self.tag_value("GameType")?.split(',').nth(1)?;
        second_field.trim().parse().ok()
    }

    fn playok_rules(&self, assumed: &Assumptions) -> Result<Rules, RulesError> {
        let (width, height) = match self.playok_board_side() {
            Some(side) => (side, side),
            None => assumed.rules.size().unwrap_or((USUAL_PLAYOK_SIDE, USUAL_PLAYOK_SIDE)),
        };
        let exactly_five = NamedRule::new("standard");
        let file_rules =
            FileRules::new(RuleFields::of_size(width, height), &exactly_five, assumed)?;
        Ok(file_rules.rules)
    }

    fn add_names(&self, transcript: &mut Transcript, side_of_first_player: Mark) {
        let first_player = self.tag_value("Black").or(self.tag_value("X"));
        let second_player = self.tag_value("White").or(self.tag_value("O"));
        transcript.set_name(side_of_first_player, first_player.unwrap_or_default());
        transcript.set_name(side_of_first_player.other(), second_player.unwrap_or_default());
    }

    /// Notes the result that follows the moves or, if there is none, the one in the `Result` tag.
    fn add_result(&self, transcript: &mut Transcript, entries: &Entries) {
        let outcome = match entries.result.or(self.tag_value("Result")) {
            Some("1-0") => Outcome::win_for(entries.side_of_first_player),
            Some("0-1") => Outcome::win_for(entries.side_of_first_player.other()),
            Some("1/2-1/2") => Outcome::Draw,
            _ => return,
        };
        transcript.set_stated_ending(Ending::Stated(outcome, AS_RECORDED));
    }

    /// Stores the date, the event and the site under the names of their properties in SGF.
    fn add_information(&self, transcript: &mut Transcript) {
        let date = self.tag_value("Date").map(|date| date.replace('.', "-"));
        let event = self.tag_value("Event");
        let site = self.tag_value("Site");

        for (property, value) in [("DT", date.as_deref()), ("EV", event), ("PC", site)] {
            // PGN writes a question mark for what is not known.
            if let Some(text) = value
                && !text.contains('?')
            {
                transcript.information.insert(property, printable(text));
            }
        }
    }

    fn note_tags_left_out(&self, transcript: &mut Transcript) {
        let names = self
            .tags
            .iter()
            .filter(|tag| !tag.is_kept_in_export())
            .map(|tag| format!("{:.LONGEST_TAG_NAME$}", tag.name))
            .join(", ");
        if !names.is_empty() {
            transcript.left_out_of_export.push(format!("the tags {names}"));
        }
    }
}

/// The entries are the words of a game's move text, sorted by what they mean.
struct Entries<'a> {
    /// The moves are separated by spaces, and have no numbers.
    moves: String,
    result: Option<&'a str>,
    /// The player who sat down first plays this side, after any change of colours.
    side_of_first_player: Mark,
}

impl<'a> Entries<'a> {
    /// Parses move text that is in lower case.
    fn parse(move_text: &'a str) -> Self {
        let mut entries =
            Self { moves: String::new(), result: None, side_of_first_player: Mark::X };

        let words = move_text.split_whitespace().filter_map(strip_move_number);
        for (index, word) in words.enumerate() {
            if COLOURS.contains(&word) {
                let chosen_side = if word == "black" { Mark::X } else { Mark::O };
                let is_first_players_entry = index.is_multiple_of(2);
                entries.side_of_first_player =
                    if is_first_players_entry { chosen_side } else { chosen_side.other() };
            } else if RESULTS.contains(&word) {
                entries.result = Some(word);
            } else if word != "--" {
                entries.moves.push_str(word);
                entries.moves.push(' ');
            }
        }
        entries
    }
}
