//! `tictactoe match` plays every player against every other, and prints the table of results.
//!
//! An *entrant* is one of the players that were listed on the command line. An *opening* is made of
//! *given moves*: first moves that were set before play began, so that neither player chose them.

mod openings;
mod output;
mod results;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

use crate::cli::console::progress;
use crate::cli::options::{
    BoardArgs, Entrant, EntrantArgs, TableFormat, ThreadsArg, TimeLimits, parse_positive,
};
use crate::game::{BySide, Game, Mark, Rules};
use crate::history::{History, SavedGame};
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::tournament::{MatchGame, Openings, Tournament};
use openings::{check_openings, read_openings};
use results::MatchResults;

const DEFAULT_GAMES_PER_PAIR: u64 = 20;

/// Each opening is played this many times, so that each player has each side once.
const GAMES_PER_OPENING: u64 = 2;

#[derive(clap::Args)]
pub struct Args {
    /// Name two or more players. A player is random, easy, medium, hard, expert, or bot:COMMAND for
    /// a program of your own. With --with, it can also be a file or a student's folder
    #[arg(value_name = "PLAYER", required = true, num_args = 2..)]
    players: Vec<OsString>,
    #[command(flatten)]
    entrants: EntrantArgs,
    #[command(flatten)]
    board: BoardArgs,
    /// Have each pair of players play this many games [default: 20, or two for each line of
    /// --openings]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    games: Option<u64>,
    /// Take the first moves of the games from this file, which has one list of moves on each line.
    /// Each list is played twice, with the sides swapped
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Begin the games with this many random moves, so that players who always choose alike do not
    /// repeat one game. Each start is played twice, with the sides swapped
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    random_moves: usize,
    /// Add each game to the end of this file, which `tictactoe review` can read
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Set the seed, which is the number that decides the computer's random choices. It can be from
    /// 0 to 2^64-1, and the same seed repeats the same choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Choose the format of the output. With json, each line is one JSON object
    #[arg(long, default_value = "text", ignore_case = true)]
    format: TableFormat,
}

/// `SharedResults` are shared with the thread that handles signals. Whoever prints the results takes
/// them out, so they are printed only once: at the end, or on Ctrl-C.
type SharedResults = Arc<Mutex<Option<MatchResults>>>;

pub fn run(args: &Args) -> anyhow::Result<()> {
    let rules = args.board.rules()?;
    let entrants = args.entrants.resolve(&args.players, rules, TimeLimits::DEFAULT)?;
    ensure!(entrants.len() >= 2, "a match needs at least two players");
    let tournament = args.tournament(&entrants, rules)?;
    let save_file = match &args.save {
        Some(path) => Some(SaveFile::open(path)?),
        None => None,
    };

    let results = MatchResults::new(entrants, &tournament.openings);
    let results: SharedResults = Arc::new(Mutex::new(Some(results)));

    let play_result = progress::with_bar(tournament.game_count(), |bar| {
        print_results_on_signal(Arc::clone(&results), args.format, bar.clone())?;
        tournament.run(args.threads.count(), |match_game| {
            bar.inc(1);
            record_game(match_game, &tournament, &results, save_file.as_ref())
        })
    })?;
    let sync_result = match &save_file {
        Some(save_file) => save_file.sync(),
        None => Ok(()),
    };

    // The table is printed even after an error, so that the games that were played are not wasted.
    print_results_once(&results, args.format).context("cannot write the table")?;
    play_result?;
    sync_result
}

impl Args {
    /// Returns the tournament that the options describe, and fails if its openings cannot be played.
    fn tournament(&self, entrants: &[Entrant], rules: Rules) -> anyhow::Result<Tournament> {
        let given = match &self.openings {
            Some(path) => read_openings(path, rules)?,
            None => vec![Game::new(rules, Mark::X)],
        };
        let openings = Openings { given, random_moves: self.random_moves, seed: self.seed };
        check_openings(&openings, entrants)?;

        let default_games = if self.openings.is_some() {
            GAMES_PER_OPENING * openings.given.len() as u64
        } else {
            DEFAULT_GAMES_PER_PAIR
        };
        Ok(Tournament {
            players: entrants.iter().map(|entrant| entrant.player.clone()).collect(),
            openings,
            games_per_pair: self.games.unwrap_or(default_games),
            seed: self.seed,
        })
    }
}

/// Adds a finished game to the results, and to the file of `--save` if there is one.
fn record_game(
    match_game: MatchGame,
    tournament: &Tournament,
    results: &SharedResults,
    save_file: Option<&SaveFile>,
) -> anyhow::Result<()> {
    // The lock is held while the game is saved, so a table printed on Ctrl-C counts only saved games.
    let Ok(mut locked_results) = results.lock() else {
        return Ok(());
    };

    if let Some(results) = locked_results.as_mut() {
        // Messages call a game by its place in the file, which is how `review` finds it.
        let earlier_games = save_file.map_or(0, |file| file.earlier_games);
        results.record(&match_game, earlier_games + match_game.number);
    }
    if let Some(save_file) = save_file {
        save_file.append(match_game, tournament)?;
    }
    Ok(())
}

/// Makes a signal such as Ctrl-C print the results so far before it ends the program.
fn print_results_on_signal(
    results: SharedResults,
    format: TableFormat,
    bar: ProgressBar,
) -> io::Result<()> {
    signals::clean_up_before_exit(move || {
        end_all_bots();
        bar.finish_and_clear();
        print_results_once(&results, format).ok();
    })
}

/// Prints the results, unless they have been printed already.
fn print_results_once(results: &SharedResults, format: TableFormat) -> io::Result<()> {
    // The lock is held while printing, so that a signal cannot end the program halfway.
    let Ok(mut locked_results) = results.lock() else {
        return Ok(());
    };
    let Some(results) = locked_results.take() else {
        return Ok(());
    };
    output::write(&mut io::stdout(), &results, format)
}

/// A `SaveFile` is the file of `--save`, which has the same format as a history.
struct SaveFile {
    history: History,
    /// The file held this many games before the match began.
    earlier_games: u64,
}

impl SaveFile {
    /// Creates the file if it is missing, and counts the games in it.
    fn open(path: &Path) -> anyhow::Result<Self> {
        let history = History::at(path.to_path_buf());
        history.create().with_context(|| cannot_save_to(&history))?;
        let earlier_games = history.count_games().with_context(|| cannot_save_to(&history))?;
        Ok(Self { history, earlier_games })
    }

    fn append(&self, match_game: MatchGame, tournament: &Tournament) -> anyhow::Result<()> {
        let players = BySide::from_fn(|mark| {
            let entrant_index = match_game.entrant_indices[mark];
            tournament.players[entrant_index].clone()
        });
        let saved = SavedGame::new(players, tournament.seed, match_game.number, match_game.game);
        self.history.append(saved).with_context(|| cannot_save_to(&self.history))
    }

    /// Waits until the saved games are on the disk.
    fn sync(&self) -> anyhow::Result<()> {
        self.history.sync().with_context(|| cannot_save_to(&self.history))
    }
}

fn cannot_save_to(history: &History) -> String {
    format!("cannot save to {history}")
}
