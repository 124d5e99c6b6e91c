//! `tictactoe match`: every player against every other, and the table.

mod output;

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, ensure};
use itertools::Itertools;

use crate::cli::console::{LONGEST_LINE, progress};
use crate::cli::options::{
    BoardArgs, Entrant, EntrantArgs, TableFormat, ThreadsArg, Usage, check_opening, parse_positive,
};
use crate::game::{BySide, Game, Mark, Rules};
use crate::history::{History, SavedGame};
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::text::{Decoded, Lines, printable};
use crate::tournament::{Openings, Tournament};
use output::Results;

const DEFAULT_GAMES: u64 = 20;
const MOST_OPENINGS: usize = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// Two or more: levels, bot:COMMAND, or files to run --with a command
    #[arg(value_name = "PLAYER", required = true, num_args = 2..)]
    players: Vec<String>,
    #[command(flatten)]
    entrants: EntrantArgs,
    #[command(flatten)]
    board: BoardArgs,
    /// How many games each pair plays [default: 20, or two for each opening]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    games: Option<u64>,
    /// A list of moves on each line; each is played twice, with the sides swapped
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Begin each pair of games with this many random moves, so that fixed players' games differ
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    random_moves: usize,
    /// Append each game to this file, for review
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The seed of the dice, 0 to 2^64-1
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
    /// How to print; json is one object a line
    #[arg(long, default_value = "text", ignore_case = true)]
    format: TableFormat,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let entrants = args.entrants.entrants(&args.players)?;
    let tournament = args.tournament(&entrants)?;
    let saves = args.save.clone().map(History::at);
    // Games are told by their place in the file, which is how `review` finds them.
    let count = |saves: &History| {
        let earlier = saves.create().and_then(|()| saves.count());
        earlier.with_context(|| format!("cannot save to {saves}"))
    };
    let earlier = saves.as_ref().map(count).transpose()?.unwrap_or(0);
    // Whoever prints the results takes them, so they are printed once: at the end, or on Ctrl-C.
    let results = Arc::new(Mutex::new(Some(Results::new(entrants, &tournament.openings))));
    let print = {
        let (results, format) = (results.clone(), args.format);
        move || {
            let Ok(mut results) = results.lock() else { return Ok(()) };
            results.take().map_or(Ok(()), |results| results.write(&mut io::stdout(), format))
        }
    };
    let played = progress::with_bar(tournament.games(), |bar| {
        let (shown, print) = (bar.clone(), print.clone());
        signals::on_end(move || {
            end_all_bots();
            shown.finish_and_clear();
            print().ok();
        })?;
        tournament.run(args.threads.count(), |encounter| {
            bar.inc(1);
            let Ok(mut results) = results.lock() else { return Ok(()) };
            if let Some(results) = &mut *results {
                results.record(&encounter, earlier + encounter.number);
            }
            let Some(saves) = &saves else { return Ok(()) };
            let players =
                BySide::from_fn(|mark| tournament.players[encounter.entries[mark]].clone());
            let saved = SavedGame::new(players, args.seed, encounter.number, encounter.game);
            saves.append(saved).with_context(|| format!("cannot save to {saves}"))
        })
    })?;
    let synced = saves
        .map_or(Ok(()), |saves| saves.sync().with_context(|| format!("cannot save to {saves}")));
    print().context("cannot write the table").and(played).and(synced)
}

impl Args {
    fn tournament(&self, entrants: &[Entrant]) -> anyhow::Result<Tournament> {
        let rules = self.board.rules(Rules::CLASSIC)?;
        let read = |path: &PathBuf| {
            read_openings(path, rules).with_context(|| {
                format!("cannot use the openings in {}", printable(&path.to_string_lossy()))
            })
        };
        let openings = self.openings.as_ref().map(read).transpose()?;
        let usual_games =
            openings.as_ref().map_or(DEFAULT_GAMES, |openings| 2 * openings.len() as u64);
        let given = openings.unwrap_or_else(|| vec![Game::new(rules, Mark::X)]);
        let openings = Openings { given, random_moves: self.random_moves, seed: self.seed };
        let too_many = format!(
            "--random-moves: no {} moves were found that leave no win at hand",
            self.random_moves
        );
        ensure!(openings.get(0).is_some(), Usage(too_many));
        let given = openings
            .given
            .iter()
            .max_by_key(|game| game.moves().len())
            .into_iter()
            .cloned()
            .collect();
        let longest = Openings { given, ..openings }.get(0);
        for (entrant, game) in entrants.iter().cartesian_product(&longest) {
            check_opening("the opening", &entrant.player, game, Mark::X)?;
        }
        Ok(Tournament {
            players: entrants.iter().map(|entrant| entrant.player.clone()).collect(),
            openings,
            games_per_pair: self.games.unwrap_or(usual_games),
            seed: self.seed,
        })
    }
}

fn read_openings(path: &Path, rules: Rules) -> anyhow::Result<Vec<Game>> {
    let (mut lines, mut openings) =
        (Lines::new(Decoded::new(BufReader::new(File::open(path)?)), LONGEST_LINE), Vec::new());
    while let Some(line) = lines.next_filled()? {
        let place = || format!("line {}, on {rules}", line.number);
        let game =
            Game::from_list(rules, Mark::X, &line.text.with_context(place)?).with_context(place)?;
        ensure!(game.outcome().is_none(), "{}: the game is over already", place());
        ensure!(openings.len() < MOST_OPENINGS, "there are more than {MOST_OPENINGS}");
        openings.extend((!game.moves().is_empty()).then_some(game));
    }
    ensure!(!openings.is_empty(), "there are none");
    Ok(openings)
}
