//! `tictactoe brain`: one of our levels as an engine for other people's managers.

mod codingame;
mod gomocup;
mod settings;

use std::time::Duration;

use strum::VariantArray;

use crate::cli::console::{exit_on_signals, notice};
use crate::cli::options::one_of;
use crate::dice::{Dice, fresh_seed};
use crate::engine::{Cancel, Computer, Level};
use crate::game::{Cell, Position, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// Who plays; only expert uses the clock
    #[arg(long, default_value = "expert", ignore_case = true, value_parser = one_of(Level::VARIANTS, Level::into_str))]
    level: Level,
    /// The seed of the dice, 0 to 2^64-1 [default: a fresh one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play ultimate, by CodinGame's protocol
    #[arg(long)]
    ultimate: bool,
    /// In ultimate, a game with no line goes to the side that won more boards
    #[arg(long, requires = "ultimate")]
    most_boards: bool,
    /// In ultimate, the time for one move, in milliseconds [default: 100]
    #[arg(long, value_name = "MS", requires = "ultimate")]
    move_time: Option<u32>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    exit_on_signals()?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let untold_seed = args.seed.is_none().then_some(seed);
    let thinker = Thinker {
        level: args.level,
        dice: Dice::new(seed, 1),
        untold_seed,
        computer: Computer::default(),
    };
    if !args.ultimate {
        return gomocup::serve(thinker);
    }
    let time = Duration::from_millis(args.move_time.unwrap_or(100).into());
    codingame::serve(thinker, Rules::ultimate(args.most_boards), time)
}

/// Kept back from each move, beside a twentieth, for a busy machine and the pipes.
const RESERVE: Duration = Duration::from_millis(10);

pub struct Thinker {
    level: Level,
    dice: Dice,
    /// A fresh seed, until it has been shown.
    untold_seed: Option<u64>,
    computer: Computer,
}

impl Thinker {
    /// Within the time that is `allowed`, and with a table of no more than `bytes`.
    fn choose(&mut self, position: &Position, allowed: Duration, bytes: usize) -> Cell {
        // Some managers read standard error with the answers, and pass over such a line before a move.
        if let Some(seed) = self.untold_seed.take() {
            notice(format_args!("MESSAGE Seed {seed}"));
        }
        let time = (allowed - allowed / 20).saturating_sub(RESERVE);
        self.dice.roll().pick(match self.level {
            Level::Expert => self.computer.timed_choices(position, time, bytes),
            level => self.computer.choices(level, position, &Cancel::default()),
        })
    }
}
