//! `tictactoe` alone: the full-screen game.

use std::env;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::notice;
use super::options::{SeatArgs, one_of, parse_positive};
use crate::game::Rules;
use crate::history::History;
use crate::series::First;
use crate::tui::{self, DEFAULT_PLAYERS, Launch, Look, Opening, Run, Speed};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    seats: SeatArgs,
    /// Who starts each game; alternate gives X the odd games
    #[arg(long, value_name = "WHO", default_value = "toss", ignore_case = true, value_parser = one_of(&First::ALL, First::word))]
    first: First,
    /// Start with autoplay on
    #[arg(long)]
    autoplay: bool,
    /// Autoplay this many games without asking
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    games: Option<u64>,
    /// The pace of computer moves
    #[arg(long, default_value = "normal", ignore_case = true, value_parser = one_of(&Speed::ALL, Speed::word))]
    speed: Speed,
    /// Draw with ASCII only
    #[arg(long)]
    ascii: bool,
    /// Leave the mouse to the terminal
    #[arg(long)]
    no_mouse: bool,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let history = args.seats.history();
    let launch = launch(args, history.as_ref())?;
    require_terminal()?;
    let look = Look {
        ascii: args.ascii,
        colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    };
    let ending = tui::run(launch, look, !args.no_mouse, history.clone())
        .context("cannot use the terminal")?;
    if let Some((tally, seed)) = ending.final_scores {
        // The terminal may have been closed, and then there is nobody to tell.
        tally.write(&mut io::stdout(), seed, None).ok();
    }
    if let (Some(error), Some(history)) = (ending.save_error, history) {
        notice(format_args!("A game was not saved to {history}: {error}"));
    }
    Ok(ending.exit_code.context("the terminal failed")?.into())
}

fn launch(args: &Args, history: Option<&History>) -> anyhow::Result<Launch> {
    let seated = args.seats.x.is_some() || args.seats.o.is_some();
    let autoplay = args.games.map(Run::Games).or(args.autoplay.then_some(Run::NONE));
    let welcomes = !seated && autoplay.is_none();
    let last = history.filter(|_| welcomes).and_then(History::last);
    let mut setup = args
        .seats
        .setup(args.first, last.as_ref().map_or(Rules::CLASSIC, |last| last.game.rules()))?;
    let opening = if welcomes {
        setup.players = last.as_ref().map_or(DEFAULT_PLAYERS, |last| last.players);
        Opening::Welcome(last.filter(|last| last.game.outcome().is_none()).map(Box::new))
    } else {
        autoplay.map_or(Opening::Game, Opening::Autoplay)
    };
    Ok(Launch { setup, speed: args.speed, opening, keeps_history: history.is_some() })
}

fn require_terminal() -> anyhow::Result<()> {
    let lack = if !io::stdin().is_terminal() {
        "standard input is not a terminal"
    } else if !io::stdout().is_terminal() {
        "standard output is not a terminal"
    } else if env::var_os("TERM").is_some_and(|term| term == "dumb") {
        "this terminal cannot draw it (TERM=dumb)"
    } else {
        return Ok(());
    };
    bail!("no full-screen game: {lack}. Try `tictactoe classic`, which plays line by line")
}
