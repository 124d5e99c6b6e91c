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
use crate::tui::{AutoplayRun, DEFAULT_PLAYERS, Route, Speed, Start};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    seats: SeatArgs,
    #[command(flatten)]
    start: StartArgs,
    /// Give the names of the people who play X and O, as in Ana,Bo. Either name may be left empty
    #[arg(long, value_name = "NAME,NAME", value_parser = parse_names)]
    names: Option<BySide<Name>>,
    /// Start with autoplay on, so that the computer makes your moves
    #[arg(long)]
    autoplay: bool,
    /// Let the computer play this many games, one after another
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    games: Option<u64>,
    /// Go straight to the puzzles
    #[arg(long, conflicts_with_all = ["autoplay", "games", "moves"])]
    puzzles: bool,
    /// Go straight to the lessons
    #[arg(long, conflicts_with_all = ["autoplay", "games", "moves", "puzzles"])]
    learn: bool,
    /// Choose how fast the computer moves: slow, normal, fast or max
    #[arg(long, default_value = "normal", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = one_of(Speed::VARIANTS, Speed::into_str))]
    speed: Speed,
    /// Choose the generator of random numbers: xoshiro, or python to get the same games as a Python
    /// program that calls random.seed with the same seed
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

    let remembered_names = startup.setup.names.clone();
    let route = if args.starts_a_game() {
        let game_setup = args.setup_for_game(&remembered_names[Mark::X])?;
        startup.setup = game_setup.clone();
        Route::Game(Start::New { setup: game_setup, autoplay: args.autoplay_run() })
    } else {
        startup.setup = args.setup_continuing_from(&startup.latest)?;
        args.route_without_game()
    };
    startup.setup.names = args.names_with_person_first(&startup.setup).unwrap_or(remembered_names);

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
    fn autoplay_run(&self) -> Option<AutoplayRun> {
        if let Some(games) = self.games {
            Some(AutoplayRun::Games(games))
        } else if self.autoplay {
            Some(AutoplayRun::ONE)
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
            bail!(UsageError::new(
                "--rng python works with random players only, so neither side can be another level \
                 or a bot"
            ));
        }
        Ok(setup)
    }

    /// Returns the setup for a game that starts at once. Without `--names`, whoever plays a computer is
    /// the person who was last at the keyboard.
    fn setup_for_game(&self, last_person: &Name) -> anyhow::Result<Setup> {
        let setup = self.setup(Rules::CLASSIC)?;
        match self.names {
            Some(_) => Ok(setup.without_computer_names()),
            None => Ok(setup.with_only_person(last_person)),
        }
    }

    /// Returns the names that `--names` gives, with the person at the keyboard first. That is X, unless
    /// only O plays the game that starts, or only O is named for the lessons or the puzzles.
    fn names_with_person_first(&self, setup: &Setup) -> Option<BySide<Name>> {
        let names = self.names.as_ref()?;
        let only_o_plays = self.starts_a_game() && setup.own_side() == Some(Mark::O);
        let only_o_studies = (self.learn || self.puzzles) && names[Mark::X].is_empty();
        if only_o_plays || only_o_studies {
            return Some(BySide::new(names[Mark::O].clone(), names[Mark::X].clone()));
        }
        Some(names.clone())
    }

    /// Returns the setup that the welcome screen offers. It takes the rules and the players
    /// from `latest_games`, which are oldest first, as far as the options leave them open.
    fn setup_continuing_from(&self, latest_games: &[SavedGame]) -> anyhow::Result<Setup> {
        let last_game = latest_games.last();
        let base_rules = match latest_games.iter().rfind(|saved| !saved.is_trial) {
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
        Ok(setup)
    }
}

fn has_only_built_in_players(saved: &SavedGame) -> bool {
    saved.players.iter().all(Player::is_built_in)
}

/// Parses the value of `--names`, such as `Ann,Bo`.
fn parse_names(text: &str) -> Result<BySide<Name>, &'static str> {
    let Some((x_name, o_name)) = text.split(',').collect_tuple() else {
        return Err(
            "give two names with a comma between them, as in Ana,Bo. Either name may be left \
             empty",
        );
    };
    Ok(BySide::new(x_name.parse()?, o_name.parse()?))
}
