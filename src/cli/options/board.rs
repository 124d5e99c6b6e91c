//! This module defines the options that choose the board and the rules.

use super::UsageError;
use crate::formats::ReplayFailed;
use crate::game::{BadMove, RuleFields, Rules, SuggestedRules};
use crate::notation::NotationError;

#[derive(clap::Args)]
pub struct BoardArgs {
    /// Set the board's width and height, each from 3 to 20, as in 4x3. One number gives a square
    /// board [default: 3x3]
    #[arg(long, value_name = "WxH", value_parser = parse_board_size)]
    board: Option<(usize, usize)>,
    /// Set how many marks in a row make a line [default: 3 if the board's shorter side is 3, 4 if
    /// it is 4 to 6, and otherwise 5]
    #[arg(long, value_name = "K", value_parser = parse_line_length)]
    win: Option<usize>,
    /// Reverse the goal, so that whoever completes a line loses
    #[arg(long)]
    misere: bool,
    /// Do not count a line that is too long, such as six in a row where five are needed
    #[arg(long)]
    no_overline: bool,
    /// Use the rules of ultimate tic-tac-toe. It has nine small boards, and each move decides which
    /// of them the other side must play in
    #[arg(long, conflicts_with_all = ["board", "win", "misere", "no_overline"])]
    ultimate: bool,
    /// In ultimate, if nobody gets three small boards in a line, let the side that has won more of
    /// them win the game
    #[arg(long, requires = "ultimate", conflicts_with_all = ["board", "win", "misere", "no_overline"])]
    most_boards: bool,
}

impl BoardArgs {
    /// Returns what the options say about the rules. A field is `None` if its option was not given.
    pub fn rule_fields(&self) -> RuleFields {
        let mut fields = RuleFields::default().with_size(self.board);
        fields.win = self.win;
        if self.misere {
            fields.misere = Some(true);
        }
        if self.no_overline {
            fields.overline = Some(false);
        }
        if self.ultimate {
            fields.ultimate = Some(true);
        }
        if self.most_boards {
            fields.most_boards = Some(true);
        }
        fields
    }

    /// Returns the rules that the options give, with the classic game's for whatever they leave out.
    pub fn rules(&self) -> Result<Rules, UsageError> {
        self.rules_based_on(Rules::CLASSIC)
    }

    /// Returns the `base` rules as the options adjust them. If the options choose another board or
    /// another kind of game, nothing of `base` is kept.
    pub fn rules_based_on(&self, base: Rules) -> Result<Rules, UsageError> {
        let given = self.rule_fields();

        let chooses_a_board = self.board.is_some() || self.ultimate;
        let has_any_option = given != RuleFields::default();
        let leaves_ultimate = base.is_ultimate() && has_any_option;
        let starts_afresh = chooses_a_board || leaves_ultimate;

        let fields = if starts_afresh { given } else { given.with_defaults(base.fields()) };
        Rules::new(fields).map_err(|error| UsageError(format!("--win: {error}")))
    }
}

/// Returns the options that give these rules, such as `--board 4x4` and `--misere`.
pub fn options_for_rules(rules: Rules) -> Vec<String> {
    let mut options = Vec::new();

    if !rules.is_ultimate() {
        if !rules.is_3x3() {
            options.push(format!("--board {}x{}", rules.width(), rules.height()));
        }
        if rules.line_length() != Rules::default_line_length(rules.width(), rules.height()) {
            options.push(format!("--win {}", rules.line_length()));
        }
    }
    if rules.is_misere() {
        options.push("--misere".into());
    }
    if !rules.overline_counts() {
        options.push("--no-overline".into());
    }
    if rules.is_ultimate() {
        options.push("--ultimate".into());
    }
    if rules.most_boards_wins() {
        options.push("--most-boards".into());
    }
    options
}

/// Returns the advice to append to an error's message, if one of the board options could cure the
/// error. Otherwise it returns an empty string.
pub fn board_option_hint(error: &anyhow::Error) -> &'static str {
    if let Some(bad_move) = error.downcast_ref::<BadMove>()
        && let Some(variant) = bad_move.would_fit
    {
        return match variant {
            SuggestedRules::NoOverline => {
                ". If a longer line does not win in this game, add --no-overline"
            }
            SuggestedRules::Ultimate => {
                ". These are the moves of a game of ultimate: add --ultimate"
            }
            SuggestedRules::LargerBoard => ". For a larger board, add --board",
        };
    }

    if error.is::<ReplayFailed>() {
        return ". If the game had other rules, give the --board, --win, --misere, --no-overline or \
                --ultimate that it was played with";
    }

    match error.downcast_ref::<NotationError>() {
        Some(NotationError::TargetOutsideUltimate | NotationError::PrintedUltimate) => {
            "; add --ultimate"
        }
        _ => "",
    }
}

/// Parses a size such as `4x3`, or `15` for a square, and returns its width and its height.
fn parse_board_size(text: &str) -> Result<(usize, usize), String> {
    let (width_text, height_text) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let width = parse_side(width_text)?;
    let height = parse_side(height_text)?;

    match Rules::new(RuleFields::of_size(width, height)) {
        Ok(_rules) => Ok((width, height)),
        Err(error) => Err(error.to_string()),
    }
}

fn parse_side(text: &str) -> Result<usize, &'static str> {
    text.trim()
        .parse()
        .map_err(|_| "give a size such as 4x3, or 15 for 15x15. Each side must be 3 to 20 cells")
}

/// Parses the value of `--win`. Whether it fits the board is checked once the board is known.
fn parse_line_length(text: &str) -> Result<usize, &'static str> {
    match text.trim().parse() {
        Ok(length) if Rules::SIDE_LENGTHS.contains(&length) => Ok(length),
        _ => Err("the line length must be a number from 3 to 20, and must fit the board's longer \
                  side"),
    }
}
