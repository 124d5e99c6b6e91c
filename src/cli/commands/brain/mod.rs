//! `tictactoe brain` plays one of our levels as an engine, for another program that manages the games.
//! The Gomocup tournament calls such an engine a brain, and such a program a manager.
//!
//! A *level* is one of the built-in computer players, from `random` to `expert`. A game's *dice*
//! are its seeded random numbers, and a *roll* is one of them.

mod codingame;
mod gomocup;
mod settings;

use std::time::Duration;

use strum::VariantArray;

use crate::cli::console::{exit_on_signals, print_notice};
use crate::cli::options::one_of;
use crate::dice::{Dice, fresh_seed};
use crate::engine::{Cancel, Computer, Level};
use crate::game::{Cell, Position, Rules};

/// In ultimate a move may take this long, unless `--move-time` is given. CodinGame's protocol
/// cannot send a limit.
const DEFAULT_ULTIMATE_MOVE_TIME_MS: u32 = 100;

/// This limit on the bytes of the search's table leaves the search to choose the size.
const NO_TABLE_LIMIT: usize = usize::MAX;

#[derive(clap::Args)]
pub struct Args {
    /// Choose how well to play. Only expert plays better when it is given more time
    #[arg(long, default_value = "expert", ignore_case = true)]
    #[arg(value_parser = one_of(Level::VARIANTS, Level::into_str))]
    level: Level,
    /// Set the seed, which is the number that decides the computer's random choices. It can be from
    /// 0 to 2^64-1 [default: a new seed, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play ultimate tic-tac-toe, which has nine small boards, and use CodinGame's protocol
    #[arg(long)]
    ultimate: bool,
    /// In ultimate, if nobody gets three small boards in a line, let the side that has won more of
    /// them win the game
    #[arg(long, requires = "ultimate")]
    most_boards: bool,
    /// In ultimate, take at most this many milliseconds for a move [default: 100]
    #[arg(long, value_name = "MS", requires = "ultimate")]
    move_time: Option<u32>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    exit_on_signals()?;
    let chooser = MoveChooser::new(args.level, args.seed);

    if args.ultimate {
        let milliseconds = args.move_time.unwrap_or(DEFAULT_ULTIMATE_MOVE_TIME_MS);
        let move_time = Duration::from_millis(milliseconds.into());
        codingame::serve(chooser, Rules::ultimate(args.most_boards), move_time)
    } else {
        gomocup::serve(chooser)
    }
}

/// A `MoveChooser` chooses the brain's moves, whichever protocol asks for them.
struct MoveChooser {
    level: Level,
    dice: Dice,
    /// A seed that the user did not choose waits here until it is shown, just before the first move.
    seed_to_announce: Option<u64>,
    computer: Computer,
}

impl MoveChooser {
    fn new(level: Level, given_seed: Option<u64>) -> Self {
        let seed = given_seed.unwrap_or_else(fresh_seed);
        let seed_to_announce = if given_seed.is_none() { Some(seed) } else { None };
        // One stream of dice serves every game that the manager asks for.
        let game_number = 1;
        let dice = Dice::new(seed, game_number);
        Self { level, dice, seed_to_announce, computer: Computer::default() }
    }

    /// Returns the level's move. The expert answers within `time_limit`, and its table of searched
    /// positions takes no more than `max_table_bytes`.
    fn choose(
        &mut self,
        position: &Position,
        time_limit: Duration,
        max_table_bytes: usize,
    ) -> Cell {
        // Some managers read standard error with the answers, and pass over such a line before a move.
        if let Some(seed) = self.seed_to_announce.take() {
            print_notice(format_args!("MESSAGE Seed {seed}"));
        }

        let candidates = if self.level == Level::Expert {
            self.computer.best_moves_within(position, search_time(time_limit), max_table_bytes)
        } else {
            self.computer.best_moves(self.level, position, &Cancel::default())
        };
        self.dice.roll().pick(candidates)
    }
}

/// Returns how much of a move's time limit the search may use. The rest is kept back for a busy
/// machine and for the pipes.
fn search_time(time_limit: Duration) -> Duration {
    const FIXED_RESERVE: Duration = Duration::from_millis(10);

    const RESERVED_PERCENT: u32 = 5;
    let proportional_reserve = time_limit * RESERVED_PERCENT / 100;
    time_limit.saturating_sub(proportional_reserve + FIXED_RESERVE)
}
