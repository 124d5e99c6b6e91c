//! This module writes a reviewed game as SGF. Each mistake gets a comment, and its better moves become
//! variations.
//!
//! These words are used here:
//!
//! - A *property* of SGF is a name with values in square brackets, such as `SZ[15]`.
//! - The *main line* is the game as it was played, and a *variation* is a branch of other moves.
//! - A *transcript* is a game together with the names, comments and result that its file gives.
//! - An *opening* is made of *given moves*: first moves that were set before play began, so that
//!   neither player chose them.
//! - A *ply* is one move by one side.

use super::syntax::{colour_of, escape, point_of};
use crate::coach::{Mistake, Perspective, ReasonKind, Review};
use crate::formats::transcript::Transcript;
use crate::game::{Cell, Ending, Mark, Rules};

/// At most this many of a mistake's better moves are written as variations.
const MOST_VARIATIONS: usize = 4;

/// Returns the text of an SGF file that holds the game and its review.
pub fn write(transcript: &Transcript, review: &Review) -> String {
    let game = &transcript.saved.game;
    let mut text = String::from("(;");
    text += &header(transcript);
    text += &comment(transcript, 0, None);

    // At a mistake the game branches. The first branch is the whole rest of the game, so the branches for
    // the better moves must wait until that has been written.
    let mut open_branches = Vec::new();
    for (ply, &cell) in game.moves().iter().enumerate() {
        if let Some(mistake) = review.mistake_at(ply) {
            text.push('(');
            open_branches.push(mistake);
        }
        text += &move_node(game.rules(), game.mover_at(ply), cell);
        text += &comment(transcript, ply + 1, review.remark_at(ply));
    }
    while let Some(mistake) = open_branches.pop() {
        text.push(')');
        for better_cell in mistake.better.iter().take(MOST_VARIATIONS) {
            text += &variation(mistake, better_cell);
        }
    }

    text.push(')');
    text
}

/// Returns the properties of the root node, which describe the game as a whole.
fn header(transcript: &Transcript) -> String {
    let game = &transcript.saved.game;
    let rules = game.rules();
    // Whatever is not taken out of the information on the way is written at the end.
    let mut information = transcript.information.clone();

    // `FF[4]` is the version of SGF, `GM[4]` means gomoku, and `CA` names the encoding.
    let mut text = format!("FF[4]GM[4]CA[UTF-8]SZ[{}]", size_value(rules));
    let rule = information.remove("RU").unwrap_or_else(|| rule_value(transcript));
    text += &property("RU", &rule);
    if transcript.unplayed_rule.is_none() {
        text += &property("WIN", &rules.line_length().to_string());
    }
    if rules.is_misere() {
        text += &property("MISERE", "1");
    }
    if game.first_mover() == Mark::O {
        text += &property("PL", colour_of(Mark::O));
    }

    for (property_name, side) in [("PB", Mark::X), ("PW", Mark::O)] {
        // A name in the information is preferred, because it has not been shortened.
        let full_name = information.remove(property_name);
        let name = full_name.as_ref().unwrap_or(&transcript.names[side]);
        if !name.is_empty() {
            text += &property(property_name, name);
        }
    }
    if game.opening_length() > 0 {
        text += &property("OPENING", &game.opening_length().to_string());
    }

    if let Some(ending) = game.ending() {
        information.entry("RE").or_insert_with(|| result_value(ending));
    }
    for (property_name, value) in information {
        text += &property(property_name, &value);
    }
    text
}

/// Returns the value of `SZ`, such as `15` for a square board or `15:10` for any other.
fn size_value(rules: Rules) -> String {
    if rules.width() == rules.height() {
        rules.width().to_string()
    } else {
        format!("{}:{}", rules.width(), rules.height())
    }
}

/// Returns the value of `RU`. It is the name of a rule that is not played here, or else the Gomocup
/// protocol's number: 0 if a longer line wins too, and 1 if only the exact length does.
fn rule_value(transcript: &Transcript) -> String {
    if let Some(name) = &transcript.unplayed_rule {
        return name.clone();
    }
    let longer_line_wins = transcript.saved.game.rules().overline_counts();
    if longer_line_wins { "0".into() } else { "1".into() }
}

/// Returns the value of `RE`, such as `B+R` for a win by resignation or `0` for a draw.
fn result_value(ending: &Ending) -> String {
    let Some(winner) = ending.outcome().winner() else {
        return "0".into();
    };
    let how_it_was_won = match ending {
        Ending::Resigned(_) => "R",
        Ending::Forfeited(..) => "F",
        Ending::OnTheBoard(_) | Ending::Stated(..) => "",
    };
    format!("{}+{how_it_was_won}", colour_of(winner))
}

/// Returns the `C` property that follows so many moves, or empty text if there is nothing to say. It holds
/// the file's own comment, and then the review's `remark` on the last of those moves.
fn comment(transcript: &Transcript, moves_before: usize, remark: Option<&Mistake>) -> String {
    let mut text = transcript.comments.get(&moves_before).cloned().unwrap_or_default();

    if let Some(remark) = remark {
        let onlooker = Perspective::onlooker(transcript.saved.game.rules().labels());
        let sentence = remark.full_explanation(&onlooker);
        // A file that this program wrote has the sentence already.
        if !text.contains(&sentence) {
            if !text.is_empty() {
                text.push('\n');
            }
            text += &sentence;
        }
    }

    if text.is_empty() { String::new() } else { property("C", &text) }
}

/// Returns the variation for one of a mistake's better moves. If that move begins the forced win which
/// was missed, the variation goes on to the end of the win.
fn variation(mistake: &Mistake, better_cell: Cell) -> String {
    let reason = &mistake.reason;
    let missed_a_win = matches!(reason.kind, ReasonKind::Missed(_));
    let begins_the_missed_win = missed_a_win && reason.forced_win[0] == better_cell;
    let moves = if begins_the_missed_win { reason.forced_win.clone() } else { vec![better_cell] };

    let mut nodes = String::new();
    let mut side = mistake.mover;
    for cell in moves {
        nodes += &move_node(reason.rules, side, cell);
        side = side.other();
    }
    format!("({nodes})")
}

/// Returns the node for one move, such as `;B[hh]`.
fn move_node(rules: Rules, side: Mark, cell: Cell) -> String {
    format!(";{}[{}]", colour_of(side), point_of(rules, cell))
}

/// Returns a property with one value, which is escaped.
fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", escape(value))
}
