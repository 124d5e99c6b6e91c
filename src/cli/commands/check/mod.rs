//! `tictactoe check`: whether each player is perfect and, if not, the shortest game that shows it.

mod output;

use std::io;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::ensure;

use crate::cli::console::{exit_on_signals, notice};
use crate::cli::options::{BoardArgs, EntrantArgs, TableFormat, ThreadsArg, Usage};
use crate::game::Rules;
use crate::tournament::{MOST_CHECKED_CELLS, check, in_order};

/// A plain minimax in Python can take most of a minute over the empty board.
const MOVE_TIME: Duration = Duration::from_secs(120);
const START_TIME: Duration = Duration::from_secs(20);
/// A wait for one answer is told after this long.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// Levels, bot:COMMAND, or files to run --with a command
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    #[command(flatten)]
    entrants: EntrantArgs,
    /// On 3x3, also ask about every position that a game can reach
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    board: BoardArgs,
    /// The seed of a level's dice, where its moves are sampled
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
    /// How to print; json is one object a line
    #[arg(long, default_value = "text", ignore_case = true)]
    format: TableFormat,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let rules = args.board.rules(Rules::CLASSIC)?;
    ensure!(
        !rules.is_ultimate(),
        Usage("ultimate has too many lines to check; try `tictactoe match --ultimate`".into())
    );
    let cells = rules.cell_count();
    let limit = format!(
        "every line can be tried on {MOST_CHECKED_CELLS} cells at most, and this board has {cells}"
    );
    ensure!(cells <= MOST_CHECKED_CELLS, Usage(format!("{limit}; try `tictactoe match`")));
    ensure!(!args.all || rules.is_3x3(), Usage("--all is for 3x3 only".into()));
    exit_on_signals()?;
    let entrants = args.entrants.entrants_within(&args.players, START_TIME, MOVE_TIME)?;
    let work = |(): &mut (), index: u64| {
        let entrant = &entrants[index as usize];
        (
            entrant,
            telling_of_waits(&entrant.name, |on_ask| {
                check(&entrant.player, rules, args.seed, args.all, on_ask)
            }),
        )
    };
    let mut checked = Vec::new();
    let Ok(()) = in_order(
        entrants.len() as u64,
        args.threads.count(),
        || (),
        work,
        |result| {
            checked.push(result);
            Ok::<_, std::convert::Infallible>(())
        },
    );
    let written = output::write(&mut io::stdout(), args.format, rules, &checked);
    // A closed pipe must not pass for a perfect player.
    if checked.iter().any(|(_, verdict)| verdict.mistake.is_some()) {
        return Ok(ExitCode::FAILURE);
    }
    Ok(written.map(|()| ExitCode::SUCCESS)?)
}

/// Says so, once, if `work` goes a while without asking its next question.
fn telling_of_waits<T>(name: &str, work: impl FnOnce(&dyn Fn()) -> T) -> T {
    let (asked, questions) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            // A level that is not sampled is asked nothing.
            let first = questions.recv().map_err(|_| RecvTimeoutError::Disconnected);
            let mut waits = [first]
                .into_iter()
                .chain(std::iter::repeat_with(|| questions.recv_timeout(PATIENCE)));
            if waits.find_map(Result::err) == Some(RecvTimeoutError::Timeout) {
                notice(format_args!(
                    "Waiting for {name} to answer. --move-time sets how long it may take."
                ));
            }
        });
        work(&move || _ = asked.send(()))
    })
}
