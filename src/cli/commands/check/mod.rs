//! `tictactoe check` finds out whether each player is perfect and, if it is not, the shortest game that
//! shows it.
//!
//! These words are used here:
//!
//! - An *entrant* is one of the players that were listed on the command line.
//! - A *verdict* is what the check found out about one player.
//! - A move is *right* if it keeps the win or the draw that the position is worth. A *mistake* is
//!   any other reply.

mod mistake;
mod output;

use std::io;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::bail;

use crate::cli::console::print_notice;
use crate::cli::options::{
    BoardArgs, Entrant, EntrantArgs, TableFormat, ThreadsArg, TimeLimits, UsageError,
};
use crate::game::Rules;
use crate::parallel::map_in_order;
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::tournament::{CheckScope, MAX_CHECKED_CELLS, Verdict, check};
use output::VerdictTable;

/// A bot gets longer here than in a game, because a plain minimax in Python can take most of a minute
/// over the empty board.
const DEFAULT_TIME_LIMITS: TimeLimits =
    TimeLimits { start_time: Duration::from_secs(20), move_time: Duration::from_secs(120) };

/// Once a player has taken this long over one answer, the user is told what the program is waiting for.
const WAIT_BEFORE_NOTICE: Duration = Duration::from_secs(2);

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

/// Checks each player and prints the verdicts. The exit code is a success only if all of them are perfect.
pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let rules = args.checkable_rules()?;
    let entrants = args.entrants.resolve(&args.players, DEFAULT_TIME_LIMITS)?;

    let table = VerdictTable::new(entrants.clone(), args.format, rules);
    let table = Arc::new(Mutex::new(table));
    print_verdicts_on_signal(Arc::clone(&table))?;

    // A closed pipe must not pass for a perfect player, so the verdicts still decide the exit code.
    if let Err(error) = check_and_print_all(args, rules, &entrants, &table)
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return Err(error.into());
    }

    let are_all_perfect = lock(&table).are_all_perfect();
    if are_all_perfect { Ok(ExitCode::SUCCESS) } else { Ok(ExitCode::FAILURE) }
}

impl Args {
    const fn scope(&self) -> CheckScope {
        if self.all { CheckScope::AllPositions } else { CheckScope::OwnPlay }
    }

    /// Returns the rules that the options give, and fails if a player cannot be checked under them.
    fn checkable_rules(&self) -> anyhow::Result<Rules> {
        let rules = self.board.rules()?;
        if rules.is_ultimate() {
            bail!(UsageError::new(
                "ultimate has too many lines to check; try `tictactoe match --ultimate`"
            ));
        }

        let cells = rules.cell_count();
        if cells > MAX_CHECKED_CELLS {
            bail!(UsageError(format!(
                "every line can be tried on {MAX_CHECKED_CELLS} cells at most, and this board has \
                 {cells}; try `tictactoe match`"
            )));
        }

        if self.all && !rules.is_3x3() {
            bail!(UsageError::new("--all is for 3x3 only"));
        }
        Ok(rules)
    }
}

/// Makes a signal such as Ctrl-C print the verdicts that are ready before it ends the program.
fn print_verdicts_on_signal(table: Arc<Mutex<VerdictTable>>) -> io::Result<()> {
    signals::clean_up_before_exit(move || {
        end_all_bots();
        if let Ok(mut table) = table.lock() {
            table.finish(&mut io::stdout()).ok();
        }
    })
}

/// Checks the entrants on several threads, and prints their verdicts in the order of the command line.
fn check_and_print_all(
    args: &Args,
    rules: Rules,
    entrants: &[Entrant],
    table: &Mutex<VerdictTable>,
) -> io::Result<()> {
    let no_thread_state = || ();
    let check_and_record = |_thread_state: &mut (), index: u64| {
        let index = index as usize;
        let verdict = check_entrant(args, rules, &entrants[index]);
        lock(table).record(index, verdict);
    };
    let print_ready_rows = |()| lock(table).write_ready_rows(&mut io::stdout());

    let entrant_count = entrants.len() as u64;
    let threads = args.threads.count();
    map_in_order(entrant_count, threads, no_thread_state, check_and_record, print_ready_rows)?;

    lock(table).finish(&mut io::stdout())
}

/// Checks one entrant, while another thread watches for a long wait.
fn check_entrant(args: &Args, rules: Rules, entrant: &Entrant) -> Verdict {
    thread::scope(|scope| {
        // The watching thread ends when the sender is dropped, at the end of this closure.
        let (sender, questions) = mpsc::channel();
        scope.spawn(|| report_first_long_wait(&entrant.name, questions));

        let on_question = move || {
            sender.send(()).ok();
        };
        check(&entrant.player, rules, args.seed, args.scope(), &on_question)
    })
}

/// Prints a notice, once, if a question to the player is not soon followed by the next. `questions`
/// receives a message whenever the player is asked something.
fn report_first_long_wait(name: &str, questions: Receiver<()>) {
    // The wait begins with the first question, because a level that is not sampled is asked nothing.
    if questions.recv().is_err() {
        return;
    }

    loop {
        match questions.recv_timeout(WAIT_BEFORE_NOTICE) {
            Ok(()) => {}
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                print_notice(format_args!(
                    "Waiting for {name} to answer. --move-time sets how long it may take."
                ));
                return;
            }
        }
    }
}

fn lock(table: &Mutex<VerdictTable>) -> MutexGuard<'_, VerdictTable> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}
