//! The options that several commands share, and what they mean together.

mod players;

pub use players::{BotArgs, Entrant, EntrantArgs, Forfeits, Name, remedy};

use std::ffi::OsString;
use std::num::NonZero;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use crate::dice::fresh_seed;
use crate::formats::OtherRules;
use crate::game::{BySide, Cell, Game, Mark, RuleFields, Rules};
use crate::history::History;
use crate::notation::{BadMove, NotationError};
use crate::play::{First, Setup};
use crate::players::Player;

/// Options that each parse, but cannot go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Parses one of a type's own words, in either letter case. The option must set `ignore_case`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    word: fn(&T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(word)).try_map(move |given| {
        all.iter()
            .find(|value| word(value).eq_ignore_ascii_case(&given))
            .copied()
            .ok_or("unknown word")
    })
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// For output that has rows and columns.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    Text,
    Json,
    Csv,
}

impl TableFormat {
    /// CSV has every column, where JSON leaves out some fields that have their usual value.
    pub fn rule_fields(self, rules: Rules) -> RuleFields {
        if self == Self::Csv { rules.every_field() } else { rules.fields() }
    }
}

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
        let unusual = rules.unusual_fields();
        let options = [
            (!rules.is_3x3() && !rules.is_ultimate())
                .then(|| format!(" --board {}x{}", rules.width(), rules.height())),
            unusual.win.map(|win| format!(" --win {win}")),
            unusual.misere.map(|_| " --misere".into()),
            unusual.overline.map(|_| " --no-overline".into()),
            unusual.ultimate.map(|_| " --ultimate".into()),
            unusual.most_boards.map(|_| " --most-boards".into()),
        ];
        options.into_iter().flatten().collect()
    }

    /// What to add to an error's message, if these options could cure it.
    pub fn remedy(error: &anyhow::Error) -> &'static str {
        if error.downcast_ref().is_some_and(|bad: &BadMove| bad.follows_overline) {
            ". If that does not count, add --no-overline"
        } else if error.is::<OtherRules>() {
            "; give the --board, --win, --misere, --no-overline or --ultimate that it was played with"
        } else if error.downcast_ref() == Some(&NotationError::Target) {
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

pub fn parse_moves(rules: Rules, first: Mark, text: &str) -> anyhow::Result<Game> {
    Game::from_list(rules, first, text).context(Usage("--moves".into()))
}

// How each game of a series begins.
#[derive(clap::Args)]
pub struct StartArgs {
    /// Who starts: toss, x, o or alternate [default: toss, or x with --moves]
    #[arg(long, hide_possible_values = true, value_name = "WHO", ignore_case = true, value_parser = one_of(First::VARIANTS, First::into_str))]
    first: Option<First>,
    /// Begin every game with these moves, such as "4 0 8" or h8i9j10
    #[arg(long, value_name = "LIST")]
    pub moves: Option<String>,
}

impl StartArgs {
    pub fn first(&self) -> First {
        let usual = if self.moves.is_some() { First::X } else { First::Toss };
        self.first.unwrap_or(usual)
    }

    /// Checks that the players can follow it, whoever may start.
    pub fn opening(&self, rules: Rules, players: &BySide<Player>) -> anyhow::Result<Vec<Cell>> {
        let first = self.first().starter(1, || 0);
        let game = parse_moves(rules, first, self.moves.as_deref().unwrap_or_default())?;
        let ended = format!(
            "--moves: move {} ends the game, so nothing is left to play",
            game.moves().len()
        );
        ensure!(game.outcome().is_none(), Usage(ended));
        for mark in Mark::BOTH {
            let side = if matches!(self.first(), First::X | First::O) { mark } else { first };
            check_opening("--moves", &players[mark], &game, side)?;
        }
        Ok(game.moves().to_vec())
    }
}

pub fn check_opening(option: &str, player: &Player, game: &Game, side: Mark) -> Result<(), Usage> {
    let verdict = player.seat(game.rules()).can_begin_after(game, side);
    verdict.map_err(|why| Usage(format!("{option}: {player} cannot play: {why}")))
}

pub fn parse_positive(text: &str) -> Result<u64, String> {
    match text.parse::<u64>() {
        Ok(0) => Err("it must be at least 1".into()),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}

fn parse_win(text: &str) -> Result<usize, &'static str> {
    let win = text.trim().parse().ok().filter(|win| Rules::SIDES.contains(win));
    win.ok_or("the line length must be 3 to the board's longer side, and so 20 at most")
}

// The options of the commands in which people play.
#[derive(clap::Args)]
pub struct SeatArgs {
    /// Who plays X: human, random, easy, medium, hard, expert, bot:COMMAND
    #[arg(long, value_name = "PLAYER", value_parser = Name::anyone)]
    pub x: Option<Name>,
    /// Who plays O; both are human by default
    #[arg(long, value_name = "PLAYER", value_parser = Name::anyone)]
    pub o: Option<Name>,
    #[command(flatten)]
    bots: BotArgs,
    /// The seed of the dice [default: a fresh one, which is shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    pub history: OptionalHistory,
}

#[derive(clap::Args)]
pub struct OptionalHistory {
    #[command(flatten)]
    history: HistoryArg,
    /// Neither read nor write the history
    #[arg(long)]
    no_history: bool,
}

impl SeatArgs {
    pub fn setup(&self, first: First, base: Rules) -> anyhow::Result<Setup> {
        let player = |name: &Option<Name>| {
            name.as_ref().map_or(Ok(Player::Human), |name| self.bots.player(name))
        };
        let (rules, players) =
            (self.board.rules(base)?, BySide::new(player(&self.x)?, player(&self.o)?));
        Ok(Setup { first, ..Setup::new(rules, players, self.seed.unwrap_or_else(fresh_seed)) })
    }
}

impl OptionalHistory {
    pub fn history(&self) -> Option<History> {
        if self.no_history { None } else { self.history.history() }
    }
}

#[derive(clap::Args)]
pub struct HistoryArg {
    /// The file of saved games
    #[arg(long, value_name = "FILE", env = "TICTACTOE_HISTORY", hide_env_values = true)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    history: Option<OsString>,
}

impl HistoryArg {
    pub fn required(&self) -> anyhow::Result<History> {
        self.history().context("there is no data folder: name a file with --history")
    }

    /// An empty name, as from a cleared variable, means the default.
    pub fn history(&self) -> Option<History> {
        let named = self.history.as_ref().filter(|name| !name.is_empty());
        named.map(|name| History::at(name.into())).or_else(History::in_data_folder)
    }
}

#[derive(clap::Args)]
pub struct ThreadsArg {
    /// The most threads to use; it never changes a game between levels [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    threads: Option<u64>,
}

impl ThreadsArg {
    pub fn count(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or(cores, |threads| threads.min(cores as u64) as usize)
    }
}
