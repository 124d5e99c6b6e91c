//! `tictactoe review` goes through a game and its mistakes, on the full screen or in print.

mod output;

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};

use crate::cli::console::{exit_on_signals, print_notice};
use crate::cli::full_screen::{self, ScreenArgs};
use crate::cli::options::{
    BoardArgs, HistoryArg, UsageError, one_of, options_for_rules, parse_moves, parse_positive,
};
use crate::dice::fresh_seed;
use crate::engine::Cancel;
use crate::formats::{self, Assumptions, Transcript};
use crate::game::{Game, Mark};
use crate::play::Setup;
use crate::text::printable;
use crate::tui::{DEFAULT_PLAYERS, Route};

#[derive(clap::Args)]
pub struct Args {
    /// Read the game from this file, or from standard input if it is -. It can hold a list of
    /// moves, this program's JSON, or another program's record in the SGF, Piskvork or PlayOK
    /// format [default: your saved games]
    file: Option<PathBuf>,
    /// Review the game with these moves. Give cell numbers, which count from 0 at the bottom left,
    /// as in "4 0 8", or cell names, as in h8i9j10
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with_all = ["file", "game"])]
    moves: Option<String>,
    /// Say who made the first move in a list of moves
    #[arg(long, value_name = "WHO", default_value = "x", ignore_case = true)]
    #[arg(value_parser = one_of(&Mark::BOTH, |mark| mark.as_str()))]
    first: Mark,
    /// Review this game of the file, where 1 is the first [default: the last game]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    game: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    /// Print the review in this format. Without this option, the review fills the screen at a
    /// terminal, and is printed as text anywhere else
    #[arg(long, ignore_case = true)]
    format: Option<ReviewFormat>,
    #[command(flatten)]
    history: HistoryArg,
    #[command(flatten)]
    screen: ScreenArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ReviewFormat {
    Text,
    Json,
    Sgf,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let transcript = load_transcript(args)?;

    let has_terminal = full_screen::require_terminal().is_ok();
    if args.format.is_none() && has_terminal {
        return open_review_screen(args, transcript);
    }

    print_review(&transcript, args.format.unwrap_or(ReviewFormat::Text))?;
    Ok(ExitCode::SUCCESS)
}

/// Returns the `tictactoe review` command that shows this game to somebody else.
pub fn review_command(game: &Game) -> String {
    let mut words = vec!["tictactoe review".to_string()];
    words.extend(options_for_rules(game.rules()));
    if game.first_mover() == Mark::O {
        words.push("--first o".into());
    }

    // The moves are joined by commas, which no shell needs quoted. A lone comma is the empty list.
    let move_list = if game.moves().is_empty() {
        ",".to_string()
    } else {
        game.rules().labels().list(game.moves().iter().copied(), ",")
    };
    words.push(format!("--moves {}", move_list.to_lowercase()));
    words.join(" ")
}

/// Returns the game to review, which comes from `--moves`, from a file, or else from the history.
fn load_transcript(args: &Args) -> anyhow::Result<Transcript> {
    if let Some(moves) = &args.moves {
        let game = parse_moves(args.board.rules()?, args.first, moves)?;
        return Ok(Transcript::from_game(game));
    }
    if let Some(path) = &args.file {
        return load_from_path(args, path);
    }

    let history = args.history.require()?;
    history.recover_drafts();
    ensure!(history.path().exists(), "no game is saved in {history} yet");
    load_from_path(args, history.path())
}

/// Reads the game from a file, and prints whatever the user should know about that file.
fn load_from_path(args: &Args, path: &Path) -> anyhow::Result<Transcript> {
    let name = if is_standard_input(path) {
        "standard input".to_string()
    } else {
        printable(&path.to_string_lossy())
    };
    let transcript =
        read_transcript(args, path).with_context(|| format!("cannot review {name}"))?;

    for caveat in &transcript.warnings {
        print_notice(format_args!("{name}: {caveat}"));
    }
    if let Some(rule) = &transcript.unplayed_rule {
        print_notice(format_args!(
            "{name}: this program does not play the game's rule, {rule}, so the moves are shown \
             but not judged. To judge them as plain five in a row, add --win 5"
        ));
    }
    Ok(transcript)
}

fn read_transcript(args: &Args, path: &Path) -> anyhow::Result<Transcript> {
    let assumed = Assumptions { rules: args.board.rule_fields(), first: args.first };
    if is_standard_input(path) {
        return formats::read(io::stdin().lock(), &assumed, args.game);
    }
    let file = File::open(path)?;
    formats::read(BufReader::new(file), &assumed, args.game)
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn open_review_screen(args: &Args, mut transcript: Transcript) -> anyhow::Result<ExitCode> {
    let history = args.history.locate();
    transcript.is_from_own_history = match (&args.file, &history) {
        (Some(file), Some(history)) => file == history.path(),
        (Some(_), None) => false,
        (None, _) => args.moves.is_none(),
    };
    let setup = Setup::new(transcript.saved.game.rules(), DEFAULT_PLAYERS, fresh_seed());
    let startup = full_screen::load_startup(setup, history.as_ref());
    let route = Route::Review(Box::new(transcript));
    full_screen::open(startup, route, history, &args.screen)
}

fn print_review(transcript: &Transcript, format: ReviewFormat) -> anyhow::Result<()> {
    let is_ultimate = transcript.saved.game.rules().is_ultimate();
    if is_ultimate && format == ReviewFormat::Sgf {
        bail!(UsageError::new(
            "SGF cannot hold a game of ultimate. Use --format json or --format text"
        ));
    }

    exit_on_signals()?;
    let review = transcript.review(&Cancel::default());

    let mut out = io::stdout();
    match format {
        ReviewFormat::Text => output::write_text(&mut out, transcript, &review)?,
        ReviewFormat::Json => output::write_json(&mut out, transcript, &review)?,
        ReviewFormat::Sgf => {
            if !transcript.left_out_of_export.is_empty() {
                let left_out = transcript.left_out_of_export.join("; ");
                print_notice(format_args!("The export leaves out {left_out}."));
            }
            writeln!(out, "{}", formats::write_sgf(transcript, &review))?;
        }
    }
    Ok(())
}
