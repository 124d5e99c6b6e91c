//! `tictactoe simulate`: games between computer players, as text or data.

mod output;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, ensure};
use strum::VariantArray;

use crate::cli::console::dialogue::Dialogue;
use crate::cli::console::{exit_on_signals, grid, progress};
use crate::cli::options::{
    BoardArgs, BotArgs, Forfeits, PlayerArg, StartArgs, TableFormat as Format, ThreadsArg, Usage,
    one_of, parse_positive,
};
use crate::engine::Cancel;
use crate::game::{BySide, Rules};
use crate::play::{Generator, Numbers, Setup, Tally};
use crate::simulation::{Batch, Playout};

const DEFAULT_GAMES: u64 = 12;

#[derive(clap::Args)]
pub struct Args {
    /// Who plays X: random, easy, medium, hard, expert or bot:COMMAND
    #[arg(long, value_name = "PLAYER", default_value = "random", value_parser = PlayerArg::computer)]
    x: PlayerArg,
    /// Who plays O
    #[arg(long, value_name = "PLAYER", default_value = "random", value_parser = PlayerArg::computer)]
    o: PlayerArg,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    opening: StartArgs,
    /// The seed of the dice, 0 to 2^64-1
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    board: BoardArgs,
    /// How many games to play [default: 12, and no end with --ask]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The number of the first game
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_positive)]
    start: u64,
    /// Draw each final board, and ask whether to play another game
    #[arg(long, conflicts_with = "summary")]
    ask: bool,
    /// Print the totals alone, with 95% intervals
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    threads: ThreadsArg,
    /// The random numbers; python gives the games of a Python program's random.seed(N)
    #[arg(long, default_value = "xoshiro", ignore_case = true, value_parser = one_of(Generator::VARIANTS, Generator::into_str))]
    rng: Generator,
    /// How to print; json is one object a line
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

impl Args {
    fn batch(&self) -> anyhow::Result<Batch> {
        let players = BySide::new(self.bots.player(&self.x)?, self.bots.player(&self.o)?);
        let rules = self.board.rules(Rules::CLASSIC)?;
        let (first, opening) = (self.opening.first(), self.opening.opening(rules, &players)?);
        let setup =
            Setup { first, opening, generator: self.rng, ..Setup::new(rules, players, self.seed) };
        let count = self.games.unwrap_or(if self.ask { u64::MAX } else { DEFAULT_GAMES });
        let numbers = Numbers::new(self.start, count);
        let endless = self.ask && self.games.is_none();
        let python = self.rng == Generator::Python;
        let overflow = "--start and --games overflow: no game's number can pass 2^64-1";
        ensure!(numbers.count() == count || endless, Usage(overflow.into()));
        let text_only = "--ask prints text only, so it cannot go with that --format";
        ensure!(!self.ask || self.format == Format::Text, Usage(text_only.into()));
        ensure!(
            !python || setup.is_random(),
            Usage("--rng python serves random players only".into())
        );
        let one_stream = "--rng python is one stream from game 1, so it cannot go with --start";
        ensure!(!python || self.start == 1, Usage(one_stream.into()));
        let threads = self.threads.count();
        let listing = (!self.summary).then(|| output::listing(self.format));
        Ok(Batch { setup, numbers, threads, listing })
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let batch = args.batch()?;
    exit_on_signals()?;
    let tally = if args.ask { ask_after_each(&batch)? } else { play_all(&batch, args.format)? };
    output::write_totals(&mut io::stdout(), args.format, &batch, tally)
        .context("cannot write the totals")
}

fn play_all(batch: &Batch, format: Format) -> anyhow::Result<Tally> {
    let mut out = io::stdout();
    let shares_screen = out.is_terminal() && batch.listing.is_some();
    let tally = progress::with_bar(batch.numbers.count(), |bar| {
        if batch.listing.is_some() {
            out.write_all(output::header(format).as_bytes())?;
        }
        let mut forfeits = Forfeits::default();
        batch.run(|chunk, tally| {
            for (number, side, cause) in &chunk.forfeits {
                bar.suspend(|| forfeits.tell(*number, &batch.setup.players[*side], cause));
            }
            bar.set_position(tally.games());
            let mut write = || output::write_whole_lines(&mut out, &chunk.text);
            if shares_screen { bar.suspend(write) } else { write() }
        })
    })?;
    tally.context("cannot write the games")
}

fn ask_after_each(batch: &Batch) -> anyhow::Result<Tally> {
    let (mut dialogue, mut tally) = (Dialogue::open(), Tally::default());
    let mut playout = Playout::new(batch.setup.clone());
    for one_game in batch.numbers.chunks(1) {
        if tally.games() > 0
            && dialogue.ask("Play another game? (yes or no) ", yes_or_no)? != Some(true)
        {
            break;
        }
        let (mut text, mut written) = (Vec::new(), Ok(()));
        playout.play(one_game, &Cancel::default(), |played| {
            tally.record(played.outcome);
            text.extend(grid::plain(played.to_game(&batch.setup).position()).bytes());
            written = output::listing(Format::Text)(&batch.setup, played, &mut text);
        });
        written.and_then(|()| io::stdout().write_all(&text))?;
    }
    Ok(tally)
}

fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Please answer yes or no.".into()),
    }
}
