//! `tictactoe review`: a game and its mistakes, on the screen or printed.

mod output;

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::play;
use super::play::ScreenArgs;
use crate::cli::console::{exit_on_signals, notice};
use crate::cli::options::{BoardArgs, HistoryArg, Usage, one_of, parse_moves, parse_positive};

use crate::dice::fresh_seed;
use crate::engine::Cancel;
use crate::formats;
use crate::formats::{Assumed, Transcript};
use crate::game::{Mark, Rules};
use crate::play::Setup;
use crate::text::printable;
use crate::tui::{DEFAULT_PLAYERS, Route};

pub use output::command_for;

#[derive(clap::Args)]
pub struct Args {
    /// SGF, Piskvork, PlayOK, a list of moves, or lines of JSON; - is standard input [default: the history]
    file: Option<PathBuf>,
    /// Review these moves, such as "4 0 8" or h8i9j10
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with_all = ["file", "game"])]
    moves: Option<String>,
    /// Who makes the first move of a list
    #[arg(long, value_name = "WHO", default_value = "x", ignore_case = true, value_parser = one_of(&Mark::BOTH, |mark| mark.word()))]
    first: Mark,
    /// Which game in the file, from 1 [default: the last]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    game: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    /// Print it [default: the screen at a terminal, and otherwise text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    history: HistoryArg,
    #[command(flatten)]
    screen: ScreenArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sgf,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let transcript = read(args)?;
    if args.format.is_none() && play::require_terminal().is_ok() {
        return open_screen(args, transcript);
    }
    let has_no_sgf =
        transcript.saved.game.rules().is_ultimate() && matches!(args.format, Some(Format::Sgf));
    ensure!(!has_no_sgf, Usage("SGF cannot hold a game of ultimate; use --format json".into()));
    exit_on_signals()?;
    let review = transcript.review(&Cancel::default());
    let mut out = io::stdout();
    match args.format.unwrap_or(Format::Text) {
        Format::Text => output::write_text(&mut out, &transcript, &review)?,
        Format::Json => output::write_data(&mut out, &transcript, &review)?,
        Format::Sgf => {
            if !transcript.left_out.is_empty() {
                notice(format_args!("The export leaves out {}.", transcript.left_out.join("; ")));
            }
            writeln!(out, "{}", formats::write_sgf(&transcript, &review))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn read(args: &Args) -> anyhow::Result<Transcript> {
    if let Some(moves) = &args.moves {
        let rules = args.board.rules(Rules::CLASSIC)?;
        return Ok(Transcript::of(parse_moves(rules, args.first, moves)?));
    }
    let path = match &args.file {
        Some(path) => path.clone(),
        None => {
            let history = args.history.required()?;
            history.recover_drafts();
            ensure!(history.path().exists(), "no game is saved in {history} yet");
            history.path().into()
        }
    };
    let assumed = Assumed { rules: args.board.fields(), first: args.first };
    let (name, transcript) = if path.as_os_str() == "-" {
        ("standard input".into(), formats::read(io::stdin().lock(), &assumed, args.game))
    } else {
        let read = |file| formats::read(BufReader::new(file), &assumed, args.game);
        (printable(&path.to_string_lossy()), File::open(&path).map_err(Into::into).and_then(read))
    };
    let transcript = transcript.with_context(|| format!("cannot review {name}"))?;
    transcript.caveats.iter().for_each(|caveat| notice(format_args!("{name}: {caveat}")));
    if let Some(rule) = &transcript.unknown_rule {
        notice(format_args!(
            "{name}: we do not play its rule, {rule}, so it is shown and not judged. --win 5 judges it as five in a row"
        ));
    }
    Ok(transcript)
}

fn open_screen(args: &Args, transcript: Transcript) -> anyhow::Result<ExitCode> {
    let history = args.history.history();
    let setup = Setup::new(transcript.saved.game.rules(), DEFAULT_PLAYERS, fresh_seed());
    let startup = play::startup(setup, history.as_ref());
    play::open(startup, Route::Review(transcript.into()), history, &args.screen)
}
