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
    BoardArgs, BotArgs, Forfeits, Name, TableFormat, ThreadsArg, parse_positive,
};
use crate::game::{BySide, Game, Mark, Rules};
use crate::history::{History, SavedGame};
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::text::{Lines, printable};
use crate::tournament::{Standing, Tournament};

const DEFAULT_GAMES: u64 = 20;
const MOST_OPENINGS: usize = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// Two or more: levels, or bot:COMMAND
    #[arg(value_name = "PLAYER", required = true, num_args = 2.., value_parser = Name::computer)]
    players: Vec<Name>,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    board: BoardArgs,
    /// How many games each pair plays [default: 20, or two for each opening]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    games: Option<u64>,
    /// A list of moves on each line; each is played twice, with the sides swapped
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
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
    let tournament = args.tournament()?;
    let saves = args.save.clone().map(History::at);
    if let Some(saves) = &saves {
        saves.create().with_context(|| format!("cannot save to {saves}"))?;
    }
    // Whoever prints the table takes it, so it is printed once: at the end, or on Ctrl-C.
    let table = Arc::new(Mutex::new(Some(vec![Standing::default(); tournament.players.len()])));
    let print = {
        let (table, players, format) = (table.clone(), tournament.players.clone(), args.format);
        move || {
            let Ok(mut table) = table.lock() else { return Ok(()) };
            table.take().map_or(Ok(()), |standings| {
                output::write(&mut io::stdout(), format, &players, &standings)
            })
        }
    };
    let mut forfeits = Forfeits::default();
    let played = progress::with_bar(tournament.games(), |bar| {
        let (shown, print) = (bar.clone(), print.clone());
        signals::on_end(move || {
            end_all_bots();
            shown.finish_and_clear();
            print().ok();
        })?;
        tournament.run(args.threads.count(), |encounter| {
            bar.inc(1);
            let Ok(mut table) = table.lock() else { return Ok(()) };
            if let Some(standings) = &mut *table {
                encounter.record(standings);
            }
            let players =
                BySide::from_fn(|mark| tournament.players[encounter.entries[mark]].clone());
            let (number, game) = (encounter.number, encounter.game);
            if let Some(cause) = game.forfeit_cause() {
                bar.suspend(|| forfeits.tell(number, &players[game.position().turn()], cause));
            }
            let Some(saves) = &saves else { return Ok(()) };
            let saved =
                SavedGame { players, seed: args.seed, number, game, assisted: false, id: None };
            saves.append(saved).with_context(|| format!("cannot save to {saves}"))
        })
    })?;
    print().context("cannot write the table").and(played)
}

impl Args {
    fn tournament(&self) -> anyhow::Result<Tournament> {
        let rules = self.board.rules(Rules::CLASSIC)?;
        let read = |path: &PathBuf| {
            read_openings(path, rules).with_context(|| {
                format!("cannot use the openings in {}", printable(&path.to_string_lossy()))
            })
        };
        let openings = self.openings.as_ref().map(read).transpose()?;
        let usual_games =
            openings.as_ref().map_or(DEFAULT_GAMES, |openings| 2 * openings.len() as u64);
        Ok(Tournament {
            players: self.players.iter().map(|name| self.bots.player(name)).try_collect()?,
            openings: openings.unwrap_or_else(|| vec![Game::new(rules, Mark::X)]),
            games_per_pair: self.games.unwrap_or(usual_games),
            seed: self.seed,
        })
    }
}

fn read_openings(path: &Path, rules: Rules) -> anyhow::Result<Vec<Game>> {
    let (mut lines, mut openings) =
        (Lines::new(BufReader::new(File::open(path)?), LONGEST_LINE), Vec::new());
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
