//! This module turns the main line of a game of SGF into a [`Transcript`].
//!
//! SGF can put marks on the board before the first move. These set-up marks become the game's first
//! moves, and count as a given opening.
//!
//! These words are used here:
//!
//! - A *property* of SGF is a name with values in square brackets, such as `SZ[15]`.
//! - The *main line* is the game as it was played, and a *variation* is a branch of other moves.
//! - A *point* is a cell as SGF spells it: two letters, from `aa` at the top left.
//! - An *opening* is made of *given moves*: first moves that were set before play began, so that
//!   neither player chose them.
//! - A *transcript* is a game together with the names, comments and result that its file gives.
//! - An *export* is the SGF file that `review` can write for a game.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, ensure};
use encoding_rs::Encoding;
use itertools::Itertools;

use super::collection::{Collection, Decoding};
use super::encoding::choose_decoding;
use super::header::{check_game_is_gomoku, parse_result, read_rules};
use super::syntax::{MainLine, Property, parse_colour, parse_point, property_text};
use crate::formats::file_rules::{Assumptions, FileRules};
use crate::formats::transcript::{Transcript, select_game};
use crate::game::{BySide, Cell, Cells, Ending, Game, Mark, Position, Rules};
use crate::text::printable;

/// These properties describe a game, and an export keeps them.
const INFORMATION_PROPERTIES: [&str; 23] = [
    "PB", "PW", "KM", "HA", "RE", "RU", "DT", "EV", "RO", "GN", "PC", "GC", "BR", "WR", "BT", "WT",
    "TM", "OT", "ON", "SO", "US", "AN", "CP",
];
/// Of the properties that describe a game, only this one can have several lines. In the others a line
/// break stands for a space.
const GAME_COMMENT_PROPERTY: &str = "GC";
/// An export writes these properties anew, or they say nothing of the game. Either way nothing is lost.
const REWRITTEN_PROPERTIES: [&str; 10] =
    ["FF", "GM", "CA", "SZ", "AP", "ST", "PL", "WIN", "MISERE", "OPENING"];
/// A message names at most this many of the properties that an export leaves out.
const MOST_PROPERTIES_NAMED: usize = 10;
/// A message shows at most this many characters of a property's name.
const LONGEST_PROPERTY_NAME: usize = 12;

/// Reads the game with this number, counting from 1, or else the last game. A `known_encoding` overrides
/// any that the file names.
pub fn read(
    file: &[u8],
    known_encoding: Option<&'static Encoding>,
    assumed: &Assumptions,
    game_number: Option<u64>,
) -> anyhow::Result<Transcript> {
    ensure!(assumed.rules.ultimate.is_none(), "SGF cannot hold a game of ultimate");
    let decoding = match known_encoding {
        Some(encoding) => Decoding::Always(encoding),
        None => choose_decoding(file)?,
    };
    let collection = Collection::new(file, decoding);
    let selection = collection.process_results(|games| select_game(games, game_number))?;
    let game_text = selection?.decode();

    check_game_is_gomoku(&game_text)?;
    let file_rules = read_rules(&game_text, assumed)?;
    let contents = Contents::read(&game_text, file_rules.rules)?;

    let mut transcript = Transcript::from_game(contents.replay(&game_text, &file_rules)?);
    if let Some(ending) = contents.stated_ending() {
        transcript.set_stated_ending(ending);
    }
    transcript.set_name(Mark::X, &property_text(&game_text, "PB").unwrap_or_default());
    transcript.set_name(Mark::O, &property_text(&game_text, "PW").unwrap_or_default());
    transcript.comments = contents.comments_by_ply();
    transcript.left_out_of_export = contents.left_out_of_export();
    transcript.unplayed_rule = file_rules.unplayed_rule;

    transcript.information = contents.information;
    transcript.information.retain(|_name, text| !text.is_empty());
    if transcript.unplayed_rule.is_none() {
        // An export writes a rule that is played here anew, because an option may have changed it.
        transcript.information.remove("RU");
    }
    Ok(transcript)
}

/// The contents are what the properties of a main line hold, before the game is replayed.
#[derive(Default)]
struct Contents {
    set_up_marks: BySide<Cells>,
    moves: Vec<RecordedMove>,
    final_action: Option<FinalAction>,
    /// Each comment is stored under the number of `moves` before it.
    comments: BTreeMap<usize, String>,
    information: BTreeMap<&'static str, String>,
    /// An export leaves out the properties with these names.
    unknown_properties: BTreeSet<String>,
    has_variations: bool,
}

struct RecordedMove {
    side: Mark,
    cell: Cell,
}

/// A final action is written like a move but places no mark. A record may end with one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FinalAction {
    Pass,
    ResignationBy(Mark),
}

impl Contents {
    fn read(game_text: &str, rules: Rules) -> anyhow::Result<Self> {
        let mut contents = Self::default();
        let mut main_line = MainLine::new(game_text);
        for property in &mut main_line {
            match property.name.as_str() {
                "B" | "W" => contents.add_move(&property, rules)?,
                "AB" | "AW" | "AE" => contents.change_set_up_marks(&property, rules)?,
                "C" => contents.add_comment(&property),
                _ => contents.add_other_property(&property),
            }
        }
        contents.has_variations = main_line.has_variations();
        Ok(contents)
    }

    /// Takes in a `B` or `W` property, which is a move, a pass or a resignation.
    fn add_move(&mut self, property: &Property, rules: Rules) -> anyhow::Result<()> {
        let side = parse_colour(&property.name);
        let text = property.single_line_text();
        if text.eq_ignore_ascii_case("resign") {
            self.final_action = Some(FinalAction::ResignationBy(side));
            return Ok(());
        }
        if is_pass(&text, rules) {
            self.final_action = Some(FinalAction::Pass);
            return Ok(());
        }

        let number = self.moves.len() + 1;
        ensure!(
            self.final_action.is_none(),
            "move {number} is a pass, and this game does not allow passing"
        );
        // One move more than the board holds is enough for the replay to refuse the game.
        if self.moves.len() > rules.cell_count() {
            return Ok(());
        }

        let point = parse_point(&text)
            .with_context(|| format!("move {number} is not written as two letters, such as hh"))?;
        let cell = point.cell_of_move(rules, number)?;
        self.moves.push(RecordedMove { side, cell });
        Ok(())
    }

    /// Takes in `AB` or `AW`, which add marks of one side, or `AE`, which empties cells.
    fn change_set_up_marks(&mut self, property: &Property, rules: Rules) -> anyhow::Result<()> {
        let cells = parse_cells(property, rules)
            .context("a mark of its starting position is off the board")?;
        ensure!(
            self.moves.is_empty() || cells.is_empty(),
            "it adds or removes marks after move {}, which cannot happen in a game",
            self.moves.len()
        );

        let marks = &mut self.set_up_marks;
        match property.name.as_str() {
            "AB" => marks[Mark::X] = marks[Mark::X] | cells,
            "AW" => marks[Mark::O] = marks[Mark::O] | cells,
            _ => {
                marks[Mark::X] = marks[Mark::X] - cells;
                marks[Mark::O] = marks[Mark::O] - cells;
            }
        }
        Ok(())
    }

    /// Takes in a `C` property. Several comments after one move are joined.
    fn add_comment(&mut self, property: &Property) {
        let comment = self.comments.entry(self.moves.len()).or_default();
        comment.push_str(&property.multiline_text());
        comment.push('\n');
    }

    /// Keeps the first value of a property that describes the game, or notes that an export will leave
    /// the property out.
    fn add_other_property(&mut self, property: &Property) {
        let name = property.name.as_str();
        if let Some(known_name) = INFORMATION_PROPERTIES.into_iter().find(|&known| known == name) {
            let text = if name == GAME_COMMENT_PROPERTY {
                property.multiline_text()
            } else {
                property.single_line_text()
            };
            self.information.entry(known_name).or_insert_with(|| printable_lines(&text));
            return;
        }

        let is_left_out = !REWRITTEN_PROPERTIES.contains(&name);
        if is_left_out && self.unknown_properties.len() < MOST_PROPERTIES_NAMED {
            self.unknown_properties.insert(format!("{name:.LONGEST_PROPERTY_NAME$}"));
        }
    }

    fn set_up_mark_count(&self) -> usize {
        self.set_up_marks.iter().map(Cells::len).sum()
    }

    /// Plays the set-up marks and then the recorded moves as one game.
    fn replay(&self, game_text: &str, file_rules: &FileRules) -> anyhow::Result<Game> {
        let set_up = self.set_up_position(game_text, file_rules.rules)?;
        let set_up_count = self.set_up_mark_count();
        let first_to_move =
            if set_up_count.is_multiple_of(2) { set_up.turn() } else { set_up.turn().other() };

        let first_sides_marks = self.set_up_marks[first_to_move].iter();
        let second_sides_marks = self.set_up_marks[first_to_move.other()].iter();
        let mut cells: Vec<Cell> = first_sides_marks.interleave(second_sides_marks).collect();

        let mut turn = set_up.turn();
        for (index, RecordedMove { side, cell }) in self.moves.iter().enumerate() {
            ensure!(*side == turn, "move {}: {side} moves out of turn", index + 1);
            cells.push(*cell);
            turn = turn.other();
        }

        // An error numbers the moves as the file does, without the set-up marks.
        let game = file_rules
            .replay(first_to_move, &cells)
            .map_err(|bad| bad.renumbered_without_first(set_up_count))?;
        let opening_text = property_text(game_text, "OPENING").unwrap_or_default();
        let stated_opening = opening_text.parse().unwrap_or(0);
        Ok(game.with_opening(set_up_count.max(stated_opening)))
    }

    /// Returns the position before the first recorded move. It fails unless a game can reach that position
    /// and go on from it.
    fn set_up_position(&self, game_text: &str, rules: Rules) -> anyhow::Result<Position> {
        const UNREACHABLE: &str = "no game can reach its starting position";
        let marks = self.set_up_marks;
        ensure!(
            (marks[Mark::X] & marks[Mark::O]).is_empty(),
            "{UNREACHABLE}: two marks share a cell"
        );

        let stated_turn = if let Some(first_move) = self.moves.first() {
            first_move.side
        } else if let Some(colour_to_play) = property_text(game_text, "PL") {
            parse_colour(&colour_to_play)
        } else {
            Mark::X
        };
        let position =
            Position::from_reachable_marks(rules, marks, stated_turn).context(UNREACHABLE)?;
        ensure!(position.outcome().is_none(), "the game is already over in its starting position");
        Ok(position)
    }

    /// Returns the ending that `RE` states or, failing that, a resignation that is written as a move.
    fn stated_ending(&self) -> Option<Ending> {
        if let Some(result) = self.information.get("RE")
            && let Some(ending) = parse_result(result)
        {
            return Some(ending);
        }
        match self.final_action {
            Some(FinalAction::ResignationBy(side)) => Some(Ending::Resigned(side)),
            Some(FinalAction::Pass) | None => None,
        }
    }

    /// Returns the comments that are not blank, safe to print. Each is stored under the number of moves
    /// before it in the replayed game, in which the set-up marks are moves too.
    fn comments_by_ply(&self) -> BTreeMap<usize, String> {
        let mut comments = BTreeMap::new();
        for (moves_before, text) in &self.comments {
            let text = text.trim();
            if !text.is_empty() {
                comments.insert(self.set_up_mark_count() + moves_before, printable_lines(text));
            }
        }
        comments
    }

    /// Returns a phrase for each thing in the record that an export leaves out.
    fn left_out_of_export(&self) -> Vec<String> {
        let mut phrases = Vec::new();
        if self.has_variations {
            phrases.push("its variations, and any comments in them".into());
        }
        if !self.unknown_properties.is_empty() {
            phrases.push(format!("the properties {}", self.unknown_properties.iter().join(", ")));
        }
        if self.final_action == Some(FinalAction::Pass) {
            phrases.push("the pass at its end".into());
        }
        if self.set_up_mark_count() > 0 {
            phrases.push("its starting position, whose marks become the first moves".into());
        }
        phrases
    }
}

/// Returns whether the value of a move is a pass: nothing, `pass`, or the point `tt` on a board that is
/// too small to have it.
fn is_pass(text: &str, rules: Rules) -> bool {
    if text == "tt" {
        let coordinate_of_t = i64::from(b't' - b'a');
        return rules.cell_from_top(coordinate_of_t, coordinate_of_t).is_none();
    }
    text.is_empty() || text.eq_ignore_ascii_case("pass")
}

/// Returns all the cells that a property's values name, or `None` if any value is not on the board.
fn parse_cells(property: &Property, rules: Rules) -> Option<Cells> {
    let mut cells = Cells::NONE;
    for value in property.raw_values() {
        if !value.is_empty() {
            cells = cells | parse_rectangle(value, rules)?;
        }
    }
    Some(cells)
}

/// Returns the cells of a rectangle such as `aa:cb`, or the one cell of a single point.
fn parse_rectangle(text: &str, rules: Rules) -> Option<Cells> {
    let (top_left, bottom_right) = text.split_once(':').unwrap_or((text, text));
    let top_left = parse_point(top_left)?;
    let bottom_right = parse_point(bottom_right)?;

    let mut cells = Cells::NONE;
    for column in top_left.column..=bottom_right.column {
        for row in top_left.row..=bottom_right.row {
            cells.insert(rules.cell_from_top(column, row)?);
        }
    }
    Some(cells)
}

/// Makes text safe to print, and keeps its line breaks.
fn printable_lines(text: &str) -> String {
    text.lines().map(printable).join("\n")
}
