//! The options that give the rules.

use super::Usage;
use crate::formats::OtherRules;
use crate::game::{BadMove, RuleFields, Rules, Variant};
use crate::notation::NotationError;

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The board's size, each side 3 to 20; 15 means 15x15 [default: 3x3]
    #[arg(long, value_name = "WxH", value_parser = parse_board)]
    board: Option<(usize, usize)>,
    /// How many in a row end the game [default: 3, 4 or 5, to suit the board]
    #[arg(long, value_name = "K", value_parser = parse_win)]
    win: Option<usize>,
    /// Whoever completes a line loses
    #[arg(long)]
    misere: bool,
    /// A line longer than K does not count
    #[arg(long)]
    no_overline: bool,
    /// Ultimate tic-tac-toe: nine small boards, where each move picks the next board
    #[arg(long, conflicts_with_all = ["board", "win", "misere", "no_overline"])]
    ultimate: bool,
    /// In ultimate, a game with no line goes to the side that won more boards
    #[arg(long, requires = "ultimate", conflicts_with_all = ["board", "win", "misere", "no_overline"])]
    most_boards: bool,
}

impl BoardArgs {
    pub fn fields(&self) -> RuleFields {
        let (misere, overline) = (self.misere.then_some(true), self.no_overline.then_some(false));
        let (ultimate, most_boards) =
            (self.ultimate.then_some(true), self.most_boards.then_some(true));
        RuleFields {
            win: self.win,
            misere,
            overline,
            ultimate,
            most_boards,
            ..RuleFields::default()
        }
        .with_size(self.board)
    }

    /// Another board or kind of game starts afresh. Otherwise the options adjust `base`.
    pub fn rules(&self, base: Rules) -> Result<Rules, Usage> {
        let leaves_ultimate = base.is_ultimate() && self.fields() != RuleFields::default();
        let base = if self.board.is_some() || self.ultimate || leaves_ultimate {
            RuleFields::default()
        } else {
            base.fields()
        };
        Rules::new(self.fields().or(base)).map_err(|error| Usage(format!("--win: {error}")))
    }

    /// The options that give these rules, each after a space.
    pub fn spell(rules: Rules) -> String {
        let (width, height, in_a_row) = (rules.width(), rules.height(), !rules.is_ultimate());
        let options = [
            (in_a_row && !rules.is_3x3(), format!(" --board {width}x{height}")),
            (
                in_a_row && rules.win() != Rules::usual_win(width, height),
                format!(" --win {}", rules.win()),
            ),
            (rules.misere(), " --misere".into()),
            (!rules.overline(), " --no-overline".into()),
            (rules.is_ultimate(), " --ultimate".into()),
            (rules.most_boards(), " --most-boards".into()),
        ];
        options.into_iter().filter_map(|(is_needed, option)| is_needed.then_some(option)).collect()
    }

    /// What to add to an error's message, if these options could cure it.
    pub fn remedy(error: &anyhow::Error) -> &'static str {
        if let Some(variant) = error.downcast_ref().and_then(|bad: &BadMove| bad.would_fit) {
            match variant {
                Variant::NoOverline => ". If that does not count, add --no-overline",
                Variant::Ultimate => ". These are the moves of a game of ultimate: add --ultimate",
                Variant::LargerBoard => ". For a larger board, add --board",
            }
        } else if error.is::<OtherRules>() {
            "; give the --board, --win, --misere, --no-overline or --ultimate that it was played with"
        } else if matches!(
            error.downcast_ref(),
            Some(NotationError::Target | NotationError::PrintedUltimate)
        ) {
            "; add --ultimate"
        } else {
            ""
        }
    }
}

fn parse_board(text: &str) -> Result<(usize, usize), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let (Ok(width), Ok(height)) = (width.trim().parse(), height.trim().parse()) else {
        return Err("give a size such as 4x3 or 15, each side 3 to 20".into());
    };
    Rules::new(RuleFields::of_size(width, height)).map_err(|error| error.to_string())?;
    Ok((width, height))
}

fn parse_win(text: &str) -> Result<usize, &'static str> {
    let win = text.trim().parse().ok().filter(|win| Rules::SIDES.contains(win));
    win.ok_or("the line length must be 3 to the board's longer side, and so 20 at most")
}
