//! `tictactoe check`: whether each player is perfect and, if not, the shortest game that shows it.

mod mistake;
mod output;

use std::io;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::ensure;
use output::Grades;

use crate::cli::console::notice;
use crate::cli::options::{BoardArgs, EntrantArgs, TableFormat, ThreadsArg, Usage};
use crate::game::Rules;
use crate::parallel::in_order;
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::tournament::{MOST_CHECKED_CELLS, check};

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
    let entrants = args.entrants.entrants_within(&args.players, START_TIME, MOVE_TIME)?;
    let grades = Arc::new(Mutex::new(Grades::new(entrants.clone(), args.format, rules)));
    let so_far = grades.clone();
    signals::on_end(move || {
        end_all_bots();
        so_far.lock().map(|mut grades| grades.write_the_rest(&mut io::stdout())).ok();
    })?;
    let grades = || grades.lock().unwrap_or_else(PoisonError::into_inner);
    let grade = |(): &mut (), entry: u64| {
        let entrant = &entrants[entry as usize];
        let verdict = telling_of_waits(&entrant.name, |on_ask| {
            check(&entrant.player, rules, args.seed, args.all, on_ask)
        });
        grades().record(entry as usize, verdict);
    };
    let print = |()| grades().write_ready(&mut io::stdout());
    let written = in_order(entrants.len() as u64, args.threads.count(), || (), grade, print)
        .and_then(|()| grades().write_the_rest(&mut io::stdout()));
    match written {
        // A closed pipe must not pass for a perfect player.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(if grades().are_all_perfect() { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
    }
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
