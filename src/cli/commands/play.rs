//! `tictactoe` without a command opens the full-screen game. This module chooses its first screen and
//! its settings.

use std::process::ExitCode;

use anyhow::bail;
use itertools::Itertools;
use strum::VariantArray;

use crate::cli::full_screen::{self, ScreenArgs};
use crate::cli::options::{SeatArgs, StartArgs, UsageError, one_of, parse_positive};
use crate::game::{BySide, Mark, Rules};
use crate::history::SavedGame;
use crate::play::{Generator, Setup};
use crate::players::{Name, Player};
use crate::tui::{DEFAULT_PLAYERS, Route, Run, Speed, Start};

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
    #[arg(long, default_value = "normal", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = one_of(Speed::VARIANTS, Speed::into_str))]
    speed: Speed,
    /// The dice: xoshiro, or python for those of random.seed(N)
    #[arg(long, default_value = "xoshiro", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = one_of(Generator::VARIANTS, Generator::into_str))]
    rng: Generator,
    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let history = args.seats.history.locate_and_recover();

    // The real setup can depend on the latest saved games, which are loaded with the startup.
    let placeholder_setup = Setup::new(Rules::CLASSIC, DEFAULT_PLAYERS, 0);
    let mut startup = full_screen::load_startup(placeholder_setup, history.as_ref());
    startup.speed = args.speed;

    let route = if args.starts_a_game() {
        startup.setup = args.setup(Rules::CLASSIC)?;
        let game_setup = startup.setup.clone().without_computer_names();
        Route::Game(Start::New { setup: game_setup, autoplay: args.autoplay_run() })
    } else {
        startup.setup = args.setup_continuing_from(&startup.latest)?;
        args.route_without_game()
    };

    full_screen::open(startup, route, history, &args.screen)
}

impl Args {
    /// Returns whether the options ask for a game to start at once.
    fn starts_a_game(&self) -> bool {
        if self.puzzles || self.learn {
            return false;
        }
        let names_a_player = self.seats.x.is_some() || self.seats.o.is_some();
        let gives_an_opening = self.start.moves.is_some();
        let asks_for_autoplay = self.autoplay_run().is_some();
        names_a_player || gives_an_opening || asks_for_autoplay
    }

    /// Returns the first screen for options that do not start a game.
    fn route_without_game(&self) -> Route {
        if self.puzzles {
            Route::Puzzles
        } else if self.learn {
            Route::Learn(None)
        } else {
            Route::Welcome(None)
        }
    }

    /// Returns how many games autoplay is to play before it asks, or `None` if autoplay is off.
    fn autoplay_run(&self) -> Option<Run> {
        if let Some(games) = self.games {
            Some(Run::Games(games))
        } else if self.autoplay {
            Some(Run::ONE)
        } else {
            None
        }
    }

    /// Returns the setup that the options describe. The board options adjust `base_rules`.
    fn setup(&self, base_rules: Rules) -> anyhow::Result<Setup> {
        let mut setup = self.seats.setup(self.start.first(), base_rules)?;
        setup.opening = self.start.opening(setup.rules, &setup.players)?;
        setup.names = self.names.clone().unwrap_or_default();
        setup.generator = self.rng;

        if self.rng == Generator::Python && !setup.is_random() {
            bail!(UsageError::new("--rng python serves random players only"));
        }
        Ok(setup)
    }

    /// Returns the setup that the welcome screen offers. It takes the rules, the players and the names
    /// from `latest_games`, which are oldest first, as far as the options leave them open.
    fn setup_continuing_from(&self, latest_games: &[SavedGame]) -> anyhow::Result<Setup> {
        let last_game = latest_games.last();
        let base_rules = match last_game {
            Some(saved) => saved.game.rules(),
            None => Rules::CLASSIC,
        };
        let mut setup = self.setup(base_rules)?;

        // A saved game that had a bot or a friend on another machine cannot be offered again.
        let game_to_repeat = last_game.filter(|saved| has_only_built_in_players(saved));

        // A name for O means that a person plays it, which is what the setup says without `--o`.
        if setup.names[Mark::O].is_empty() {
            setup.players = match game_to_repeat {
                Some(saved) => saved.players.clone(),
                None => DEFAULT_PLAYERS,
            };
        }

        if self.names.is_none() {
            let last_game_between_people =
                latest_games.iter().rfind(|saved| is_between_people_at_one_keyboard(saved));
            if let Some(saved) = last_game_between_people.or(game_to_repeat) {
                setup.names = saved.names.clone();
            }
        }
        Ok(setup)
    }
}

fn has_only_built_in_players(saved: &SavedGame) -> bool {
    saved.players.iter().all(Player::is_built_in)
}

fn is_between_people_at_one_keyboard(saved: &SavedGame) -> bool {
    let both_are_people = saved.players.iter().all(|player| *player == Player::Human);
    both_are_people && !saved.is_remote()
}

/// Parses the value of `--names`, such as `Ann,Bo`.
fn parse_names(text: &str) -> Result<BySide<Name>, &'static str> {
    let Some((x_name, o_name)) = text.split(',').collect_tuple() else {
        return Err("give two names with a comma between them, as in Ann,Bo");
    };
    Ok(BySide::new(x_name.parse()?, o_name.parse()?))
}
