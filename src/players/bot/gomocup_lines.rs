//! Writing and reading the lines of the Gomocup protocol. Both of its ends use these: the one that asks
//! a bot, and the one that answers as an engine.
//!
//! A cell is written `X,Y`, which are its column and its row from 0 at the top left.
//!
//! A *bot* is another program that plays a side.

use crate::game::{Cell, Game, RuleFields, Rules};
use crate::players::Coordinates;

/// The value of `INFO rule` under which a longer line wins too.
const RULE_FIVE_OR_MORE: u64 = 0;
/// The value of `INFO rule` under which only a line of the exact length wins. Higher values stand for
/// rules that this program does not play.
const RULE_EXACTLY_FIVE: u64 = 1;
/// The length of a winning line, unless `INFO win` gives another.
const GOMOKU_LINE_LENGTH: usize = 5;

/// In a line after `BOARD`, this number follows a cell of the side that is asked to move.
const OWN_MARK: u8 = 1;
/// In a line after `BOARD`, this number follows a cell of the other side.
const OPPONENTS_MARK: u8 = 2;

/// Returns the settings that tell a bot the rules. Each is sent after the word `INFO`.
pub fn rule_settings(rules: Rules) -> Vec<String> {
    let rule = if rules.overline_counts() { RULE_FIVE_OR_MORE } else { RULE_EXACTLY_FIVE };
    let mut settings = vec![format!("rule {rule}")];
    if rules.line_length() != GOMOKU_LINE_LENGTH {
        settings.push(format!("win {}", rules.line_length()));
    }
    if rules.is_misere() {
        settings.push("misere 1".to_owned());
    }
    settings
}

/// Returns the rules that the `INFO` settings `rule`, `win` and `misere` give on a board of this width and
/// height. `setting` looks a value up by its name in capitals.
pub fn rules_from(
    (width, height): (usize, usize),
    setting: impl Fn(&str) -> Option<u64>,
) -> Result<Rules, String> {
    let rule = setting("RULE").unwrap_or(RULE_FIVE_OR_MORE);
    if rule > RULE_EXACTLY_FIVE {
        return Err(format!(
            "rule {rule} is not played here. This program plays rule 0 (five or more) and rule \
             1 (exactly five), but not renju, caro or a continuous game"
        ));
    }

    let mut line_length = setting("WIN").and_then(|length| usize::try_from(length).ok());
    let has_room_for_gomoku = width.min(height) >= GOMOKU_LINE_LENGTH;
    if line_length.is_none() && has_room_for_gomoku {
        line_length = Some(GOMOKU_LINE_LENGTH);
    }

    let fields = RuleFields {
        win: line_length,
        misere: setting("MISERE").map(|value| value > 0),
        overline: Some(rule == RULE_FIVE_OR_MORE),
        ..RuleFields::of_size(width, height)
    };
    Rules::new(fields).map_err(|error| error.to_string())
}

/// Writes a cell as `X,Y`.
pub fn format_cell(rules: Rules, cell: Cell) -> String {
    format_coordinates(Coordinates::of_cell(rules, cell))
}

/// Writes coordinates as `X,Y`.
pub fn format_coordinates(Coordinates { column, row }: Coordinates) -> String {
    format!("{column},{row}")
}

/// Reads coordinates that are written as `X,Y`.
pub fn parse_coordinates(text: &str) -> Option<Coordinates> {
    let [column, row] = parse_numbers(text)?;
    Some(Coordinates { column, row })
}

/// Returns the lines that ask for a move: `BOARD`, each move so far with its owner, and `DONE`.
pub fn board_command(game: &Game) -> String {
    let position = game.position();
    let mut lines = String::from("BOARD\n");
    for &cell in game.moves() {
        let is_own = position.mark_at(cell) == Some(position.turn());
        let owner = if is_own { OWN_MARK } else { OPPONENTS_MARK };
        lines += &format!("{},{owner}\n", format_cell(game.rules(), cell));
    }
    lines + "DONE\n"
}

/// Returns the line that tells a bot of the other side's move, and so asks for its reply.
pub fn turn_command(rules: Rules, cell: Cell) -> String {
    format!("TURN {}\n", format_cell(rules, cell))
}

/// Reads exactly `N` whole numbers with commas between them.
pub fn parse_numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let mut numbers = Vec::new();
    for field in text.split(',') {
        let number = field.trim().parse().ok()?;
        numbers.push(number);
    }
    numbers.try_into().ok()
}

/// Splits a line into its first word, which is returned in capitals, and the rest.
pub fn split_command(line: &str) -> (String, &str) {
    let line = line.trim();
    match line.split_once(char::is_whitespace) {
        Some((first_word, rest)) => (first_word.to_uppercase(), rest.trim()),
        None => (line.to_uppercase(), ""),
    }
}
