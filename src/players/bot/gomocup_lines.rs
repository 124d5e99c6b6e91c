//! What both ends of the Gomocup protocol spell alike. A cell is `X,Y`, from 0 at the top left.

use crate::game::{Cell, Game, RuleFields, Rules};

/// The bit of `INFO rule` for exactly five in a row. We play none of the others.
const EXACTLY_FIVE: u64 = 1;

/// The `INFO` settings that give a bot the rules.
pub fn rule_settings(rules: Rules) -> impl Iterator<Item = String> {
    let rule = format!("rule {}", if rules.overline() { 0 } else { EXACTLY_FIVE });
    let win = (rules.win() != 5).then(|| format!("win {}", rules.win()));
    [rule].into_iter().chain(win).chain(rules.misere().then(|| "misere 1".into()))
}

/// The rules that the settings `rule`, `win` and `misere` give on a board of this size.
pub fn rules_from(
    size: (usize, usize),
    setting: impl Fn(&str) -> Option<u64>,
) -> Result<Rules, String> {
    let rule = setting("RULE").unwrap_or(0);
    if rule > EXACTLY_FIVE {
        return Err(format!(
            "rule {rule} is not played here: only 0 (five or more) and 1 (exactly five), and no renju, caro or continuous game"
        ));
    }
    let five = (size.0.min(size.1) >= 5).then_some(5);
    let fields = RuleFields {
        win: setting("WIN").and_then(|win| win.try_into().ok()).or(five),
        misere: setting("MISERE").map(|value| value > 0),
        overline: Some(rule != EXACTLY_FIVE),
        ..RuleFields::of_size(size.0, size.1)
    };
    Rules::new(fields).map_err(|error| error.to_string())
}

pub fn point(rules: Rules, cell: Cell) -> String {
    let (column, row) = rules.place_from_top(cell);
    format!("{column},{row}")
}

/// The lines that ask for a move.
pub fn question(game: &Game) -> String {
    let position = game.position();
    let marks = game.moves().iter().map(|&cell| {
        let owner = if position.mark_at(cell) == Some(position.turn()) { 1 } else { 2 };
        format!("{},{owner}\n", point(game.rules(), cell))
    });
    format!("BOARD\n{}DONE\n", String::from_iter(marks))
}

/// Exactly `N` numbers, with commas between them.
pub fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let numbers = text.split(',').map(|field| field.trim().parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// A line's first word in capitals, and the rest.
pub fn command(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word.to_uppercase(), rest.trim())
}
