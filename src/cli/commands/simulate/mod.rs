//! `tictactoe simulate` plays games between computer players, and prints them as text or as data.
//!
//! These words are used here:
//!
//! - A *batch* is a range of numbered games that are played under the same rules and players.
//! - A *tally* counts how many games had each result.
//! - A bot *forfeits*, and so loses, when it fails to give a legal move in time.

mod output;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use strum::VariantArray;

use crate::cli::console::dialogue::Dialogue;
use crate::cli::console::{exit_on_signals, grid, print_notice, progress};
use crate::cli::options::{
    BoardArgs, BotArgs, PlayerArg, StartArgs, TableFormat, ThreadsArg, UsageError, one_of,
    parse_positive,
};
use crate::engine::Cancel;
use crate::game::BySide;
use crate::play::{GameNumbers, Generator, Setup, Tally};
use crate::players::Player;
use crate::simulation::{Batch, Playout};

const DEFAULT_GAMES: u64 = 12;

/// Only this many forfeits are described, because more would only be noise.
const MAX_FORFEITS_DESCRIBED: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Choose who plays X: random, easy, medium, hard, expert, or bot:COMMAND for a program of your
    /// own
    #[arg(long, value_name = "PLAYER", default_value = "random")]
    #[arg(value_parser = PlayerArg::parse_computer)]
    x: PlayerArg,
    /// Choose who plays O, in the same way
    #[arg(long, value_name = "PLAYER", default_value = "random")]
    #[arg(value_parser = PlayerArg::parse_computer)]
    o: PlayerArg,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    opening: StartArgs,
    /// Set the seed, which is the number that decides the computer's random choices. It can be from
    /// 0 to 2^64-1, and the same seed repeats the same choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    board: BoardArgs,
    /// Play this many games [default: 12, or no limit with --ask]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Begin at the game with this number, to repeat or continue part of a longer run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_positive)]
    start: u64,
    /// Draw each final board, and ask whether to play another game
    #[arg(long, conflicts_with = "summary")]
    ask: bool,
    /// Print only the totals, each with its 95% confidence interval
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Choose the generator of random numbers: xoshiro, or python to get the same games as a Python
    /// program that calls random.seed with the same seed
    #[arg(long, default_value = "xoshiro", ignore_case = true)]
    #[arg(value_parser = one_of(Generator::VARIANTS, Generator::into_str))]
    rng: Generator,
    /// Choose the format of the output. With json, each line is one JSON object
    #[arg(long, default_value = "text", ignore_case = true)]
    format: TableFormat,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let batch = args.batch()?;
    exit_on_signals()?;

    let tally = if args.ask {
        play_while_user_agrees(&batch)?
    } else {
        let played =
            progress::with_bar(batch.numbers.count(), |bar| play_all(&batch, args.format, bar))?;
        played.context("cannot write the games")?
    };

    output::write_totals(&mut io::stdout(), args.format, &batch, tally)
        .context("cannot write the totals")
}

impl Args {
    /// Returns the games that the options ask for, and fails if the options do not go together.
    fn batch(&self) -> anyhow::Result<Batch> {
        let setup = self.setup()?;
        let numbers = self.game_numbers()?;
        self.check_combinations(&setup)?;

        let game_writer = if self.summary { None } else { Some(output::game_writer(self.format)) };
        Ok(Batch { setup, numbers, threads: self.threads.count(), game_writer })
    }

    fn setup(&self) -> anyhow::Result<Setup> {
        let x_player = self.bots.player(&self.x)?;
        let o_player = self.bots.player(&self.o)?;
        let rules = self.board.rules()?;

        let mut setup = Setup::new(rules, BySide::new(x_player, o_player), self.seed);
        setup.first = self.opening.first();
        setup.opening = self.opening.opening(rules, &setup.players)?;
        setup.generator = self.rng;
        Ok(setup)
    }

    /// Returns the numbers of the games to play.
    fn game_numbers(&self) -> anyhow::Result<GameNumbers> {
        let is_endless = self.ask && self.games.is_none();
        if is_endless {
            return Ok(GameNumbers::new(self.start, u64::MAX));
        }

        // `GameNumbers` stops short rather than pass the highest number that there is.
        let count = self.games.unwrap_or(DEFAULT_GAMES);
        let numbers = GameNumbers::new(self.start, count);
        if numbers.count() < count {
            bail!(UsageError::new(
                "the last game's number would be more than 2^64-1. Give a smaller --start or fewer \
                 --games"
            ));
        }
        Ok(numbers)
    }

    /// Fails if `--ask` or `--rng python` comes with an option that it cannot go with.
    fn check_combinations(&self, setup: &Setup) -> anyhow::Result<()> {
        if self.ask && self.format != TableFormat::Text {
            bail!(UsageError::new(
                "--ask prints text only, so it cannot be used with --format json or --format csv"
            ));
        }

        let uses_python_dice = self.rng == Generator::Python;
        if uses_python_dice && !setup.is_random() {
            bail!(UsageError::new(
                "--rng python works with random players only, so neither side can be another level \
                 or a bot"
            ));
        }
        if uses_python_dice && self.start != 1 {
            bail!(UsageError::new(
                "--rng python must play every game from game 1, so it cannot be used with --start"
            ));
        }
        Ok(())
    }
}

/// Plays the whole batch and returns its tally. Unless it is a summary, the games are printed as they end.
fn play_all(batch: &Batch, format: TableFormat, bar: &ProgressBar) -> io::Result<Tally> {
    let mut out = io::stdout();
    let lists_games = batch.game_writer.is_some();
    let would_print_over_bar = lists_games && out.is_terminal();

    if lists_games {
        output::write_games_heading(&mut out, format)?;
    }

    let mut forfeits = ForfeitReporter::default();
    batch.run(|chunk, tally_so_far| {
        for forfeit in &chunk.forfeits {
            let player = &batch.setup.players[forfeit.loser];
            bar.suspend(|| forfeits.report(forfeit.game_number, player, &forfeit.cause));
        }
        bar.set_position(tally_so_far.games());

        if would_print_over_bar {
            bar.suspend(|| output::write_whole_lines(&mut out, &chunk.text))
        } else {
            output::write_whole_lines(&mut out, &chunk.text)
        }
    })
}

/// A `ForfeitReporter` describes a batch's first few forfeits on standard error.
#[derive(Default)]
struct ForfeitReporter {
    count: usize,
}

impl ForfeitReporter {
    fn report(&mut self, game_number: u64, player: &Player, cause: &str) {
        self.count += 1;
        if self.count <= MAX_FORFEITS_DESCRIBED {
            print_notice(format_args!("Game {game_number}: {player} forfeited: {cause}"));
        } else if self.count == MAX_FORFEITS_DESCRIBED + 1 {
            print_notice(
                "More games were forfeited. They are counted in the totals, but are not listed \
                 here.",
            );
        }
    }
}

/// Plays one game at a time, prints its final board and its result, and asks before each further game.
/// Returns the tally of the games that were played.
fn play_while_user_agrees(batch: &Batch) -> io::Result<Tally> {
    let setup = &batch.setup;
    let mut dialogue = Dialogue::open();
    let mut playout = Playout::new(setup.clone());
    let mut tally = Tally::default();

    for one_game in batch.numbers.chunks(1) {
        let is_first_game = tally.games() == 0;
        if !is_first_game && !wants_another_game(&mut dialogue)? {
            break;
        }

        let mut text = Vec::new();
        let mut write_result = Ok(());
        playout.play(one_game, &Cancel::default(), |played| {
            tally.record(played.outcome);
            let final_board = grid::draw(played.to_game(setup).position());
            text.extend(final_board.bytes());
            write_result = output::write_game_as_text(setup, played, &mut text);
        });
        write_result?;
        io::stdout().write_all(&text)?;
    }
    Ok(tally)
}

/// Asks whether to play another game. The end of the input counts as no.
fn wants_another_game(dialogue: &mut Dialogue) -> io::Result<bool> {
    let answer = dialogue.ask("Play another game? (yes or no) ", parse_yes_or_no)?;
    Ok(answer.unwrap_or(false))
}

fn parse_yes_or_no(answer: &str) -> Result<bool, String> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Please answer yes or no.".into()),
    }
}
