//! `tictactoe` alone: the full-screen game.

use std::env;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, bail};
use itertools::Itertools;
use strum::VariantArray;

use crate::cli::console::{how_to_resume, notice, quote_for_shell};
use crate::cli::options::{SeatArgs, StartArgs, Usage, one_of, parse_positive};
use crate::game::{BySide, Mark, Rules};
use crate::history::History;
use crate::play::{Generator, Setup};
use crate::players::bot::end_all_bots;
use crate::players::{Name, Player};
use crate::signals;
use crate::tui;
use crate::tui::{Appearance, DEFAULT_PLAYERS, Route, Run, Speed, Start, Startup};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    seats: SeatArgs,
    #[command(flatten)]
    start: StartArgs,
    /// The names of X and O; an empty one is no name
    #[arg(long, value_name = "NAME,NAME", value_parser = parse_names)]
    names: Option<BySide<Name>>,
    /// Start with autoplay on
    #[arg(long)]
    autoplay: bool,
    /// Autoplay this many games without asking
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    games: Option<u64>,
    /// Open on the puzzles
    #[arg(long, conflicts_with_all = ["autoplay", "games", "moves"])]
    puzzles: bool,
    /// Open on the lessons
    #[arg(long, conflicts_with_all = ["autoplay", "games", "moves", "puzzles"])]
    learn: bool,
    /// The computer's pace: slow, normal, fast or max
    #[arg(long, hide_possible_values = true, default_value = "normal", ignore_case = true, value_parser = one_of(Speed::VARIANTS, Speed::into_str))]
    speed: Speed,
    /// The dice: xoshiro, or python for those of random.seed(N)
    #[arg(long, hide_possible_values = true, default_value = "xoshiro", ignore_case = true, value_parser = one_of(Generator::VARIANTS, Generator::into_str))]
    rng: Generator,
    #[command(flatten)]
    screen: ScreenArgs,
}

#[derive(clap::Args)]
pub struct ScreenArgs {
    /// Draw with ASCII only
    #[arg(long)]
    ascii: bool,
    /// Leave the mouse to the terminal
    #[arg(long)]
    no_mouse: bool,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let history = args.seats.history.history().inspect(History::recover_drafts);
    let (startup, route) = startup_for(args, history.as_ref())?;
    open(startup, route, history, &args.screen)
}

pub fn startup(setup: Setup, history: Option<&History>) -> Startup {
    let seat_option = |mark: Mark, player: &Player| {
        format!("--{} {}", mark.word(), quote_for_shell(&player.to_string()))
    };
    Startup::new(setup, history, seat_option)
}

pub fn open(
    startup: Startup,
    route: Route,
    history: Option<History>,
    args: &ScreenArgs,
) -> anyhow::Result<ExitCode> {
    require_terminal()?;
    let look = Appearance {
        ascii: args.ascii || !draws_unicode(),
        colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    };
    let ending = tui::run(startup, route, look, !args.no_mouse, history.clone())
        .context("cannot use the terminal")?;
    if let Some((tally, seed)) = ending.final_scores {
        // The terminal may have been closed, and then there is nobody to tell.
        tally.write(&mut io::stdout(), seed, |_| String::new()).ok();
    }
    match (history, ending.save_error) {
        (Some(history), Some(error)) => {
            notice(format_args!("A game was not saved to {history}: {error}"));
        }
        (Some(history), None) if ending.left_a_game => notice(how_to_resume(&history)),
        _ => {}
    }
    if let Some(why) = ending.failure {
        bail!(why);
    }
    let code = ending.exit_code.context("the terminal failed")?;
    if code == signals::INTERRUPTED {
        end_all_bots();
        signals::exit(code);
    }
    Ok(code.into())
}

fn startup_for(args: &Args, history: Option<&History>) -> anyhow::Result<(Startup, Route)> {
    let seated = args.seats.x.is_some() || args.seats.o.is_some() || args.start.moves.is_some();
    let autoplay = args.games.map(Run::Games).or(args.autoplay.then_some(Run::ONE));
    let welcomes = args.puzzles || args.learn || (!seated && autoplay.is_none());
    let mut startup = startup(Setup::new(Rules::CLASSIC, DEFAULT_PLAYERS, 0), history);
    let last = startup.latest.last().filter(|_| welcomes);
    let rules = last.map_or(Rules::CLASSIC, |last| last.game.rules());
    let mut setup = args.seats.setup(args.start.first(), rules)?;
    setup.opening = args.start.opening(setup.rules, &setup.players)?;
    setup.generator = args.rng;
    if args.rng == Generator::Python && !setup.is_random() {
        bail!(Usage("--rng python serves random players only".into()));
    }
    setup.names = args.names.clone().unwrap_or_default();
    let route = if welcomes {
        let remembered = last.filter(|last| last.players.iter().all(Player::is_built_in));
        // A name for O means that a person plays it, as `seats` has it without --o.
        if setup.names[Mark::O].is_empty() {
            setup.players = remembered.map_or(DEFAULT_PLAYERS, |last| last.players.clone());
        }
        let mut here = startup.latest.iter().filter(|saved| !saved.is_between_machines());
        let of_friends =
            here.rfind(|saved| saved.players.iter().all(|player| *player == Player::Human));
        if let Some(named) = of_friends.or(remembered).filter(|_| args.names.is_none()) {
            setup.names = named.names.clone();
        }
        match (args.puzzles, args.learn) {
            (true, _) => Route::Puzzles,
            (_, true) => Route::Learn(None),
            _ => Route::Welcome(None),
        }
    } else {
        Route::Game(Start::New(setup.clone().naming_only_people(), autoplay))
    };
    (startup.setup, startup.speed) = (setup, args.speed);
    Ok((startup, route))
}

fn parse_names(text: &str) -> Result<BySide<Name>, &'static str> {
    let (x, o) = text
        .split(',')
        .collect_tuple()
        .ok_or("give two names with a comma between them, as in Ann,Bo")?;
    Ok(BySide::new(x.parse()?, o.parse()?))
}

/// The Linux console's font lacks most of the shapes. An unset locale says nothing either way.
fn draws_unicode() -> bool {
    let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
    set("TERM").is_none_or(|term| term != "linux")
        && locale.is_none_or(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

pub fn require_terminal() -> anyhow::Result<()> {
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
