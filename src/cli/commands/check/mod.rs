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

use std::convert::identity;
use std::ffi::OsString;
use std::io;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::bail;
use indicatif::ProgressBar;

use crate::cli::console::{print_notice, progress};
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
    /// Name the players to check. A player is random, easy, medium, hard, expert, or bot:COMMAND
    /// for a program of your own. With --with, it can also be a file or a student's folder
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<OsString>,
    #[command(flatten)]
    entrants: EntrantArgs,
    /// Also ask about every position that any game can reach, and count the right answers. This
    /// works on 3x3 only
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    board: BoardArgs,
    /// Set the seed, which is the number that decides a built-in player's random choices. It
    /// matters only where the check cannot try all of those choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Choose the format of the output. With json, each line is one JSON object
    #[arg(long, default_value = "text", ignore_case = true)]
    format: TableFormat,
}

/// Checks each player and prints the verdicts. The exit code is a success only if all of them are perfect.
pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let rules = args.checkable_rules()?;
    let entrants = args.entrants.resolve(&args.players, rules, DEFAULT_TIME_LIMITS)?;

    let table = VerdictTable::new(entrants.clone(), args.format, rules);
    let table = Arc::new(Mutex::new(table));

    let check_with_bar = |bar: &ProgressBar| {
        print_verdicts_on_signal(Arc::clone(&table), bar.clone())?;
        check_and_print_rows(args, rules, &entrants, &table, bar)
    };
    let rows_result = if entrants.len() > 1 {
        progress::with_bar_of_players(entrants.len() as u64, check_with_bar)?
    } else {
        check_with_bar(&ProgressBar::hidden())
    };
    let print_result = rows_result.and_then(|()| lock(&table).finish(&mut io::stdout()));

    // A closed pipe must not pass for a perfect player, so the verdicts still decide the exit code.
    if let Err(error) = print_result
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
                "ultimate has too many possible games to check them all. To compare players, use \
                 `tictactoe match --ultimate`"
            ));
        }

        let cells = rules.cell_count();
        if cells > MAX_CHECKED_CELLS {
            bail!(UsageError(format!(
                "a player can be checked on {MAX_CHECKED_CELLS} cells at most, and this board has \
                 {cells}. To compare players on it, use `tictactoe match`"
            )));
        }

        if self.all && !rules.is_3x3() {
            bail!(UsageError::new(
                "--all works on 3x3 only. Leave it out to check a player on this board"
            ));
        }
        Ok(rules)
    }
}

/// Makes a signal such as Ctrl-C print the verdicts that are ready before it ends the program.
fn print_verdicts_on_signal(table: Arc<Mutex<VerdictTable>>, bar: ProgressBar) -> io::Result<()> {
    signals::clean_up_before_exit(move || {
        end_all_bots();
        bar.finish_and_clear();
        if let Ok(mut table) = table.lock() {
            table.finish(&mut io::stdout()).ok();
        }
    })
}

/// Checks the entrants on several threads, and prints their verdicts in the order of the command line.
fn check_and_print_rows(
    args: &Args,
    rules: Rules,
    entrants: &[Entrant],
    table: &Mutex<VerdictTable>,
    bar: &ProgressBar,
) -> io::Result<()> {
    // Each thread's one piece of work is to take entrants until none is left. So the threads go on
    // through the whole class, however long the row of a stuck player is waited for.
    let next_index = AtomicUsize::new(0);
    let check_until_none_is_left = |_thread_state: &mut (), _thread_number: u64| loop {
        let index = next_index.fetch_add(1, Ordering::Relaxed);
        let Some(entrant) = entrants.get(index) else {
            return Ok(());
        };
        let verdict = check_entrant(args, rules, entrant, bar);
        bar.inc(1);

        let mut table = lock(table);
        table.record(index, verdict);
        bar.suspend(|| table.write_ready_rows(&mut io::stdout()))?;
    };

    let threads = args.threads.count_with_a_spare();
    let no_thread_state = || ();
    map_in_order(threads as u64, threads, no_thread_state, check_until_none_is_left, identity)
}

/// Checks one entrant, while another thread watches for a long wait.
fn check_entrant(args: &Args, rules: Rules, entrant: &Entrant, bar: &ProgressBar) -> Verdict {
    thread::scope(|scope| {
        // The watching thread ends when the sender is dropped, at the end of this closure.
        let (sender, questions) = mpsc::channel();
        scope.spawn(|| report_first_long_wait(&entrant.name, questions, bar));

        let on_question = move || {
            sender.send(()).ok();
        };
        check(&entrant.player, rules, args.seed, args.scope(), &on_question)
    })
}

/// Prints a notice, once, if a question to the player is not soon followed by the next. `questions`
/// receives a message whenever the player is asked something.
fn report_first_long_wait(name: &str, questions: Receiver<()>, bar: &ProgressBar) {
    // The wait begins with the first question, because a level that is not sampled is asked nothing.
    if questions.recv().is_err() {
        return;
    }

    loop {
        match questions.recv_timeout(WAIT_BEFORE_NOTICE) {
            Ok(()) => {}
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let notice =
                    format!("Waiting for {name} to answer. --move-time sets how long it may take.");
                bar.suspend(|| print_notice(notice));
                return;
            }
        }
    }
}

fn lock(table: &Mutex<VerdictTable>) -> MutexGuard<'_, VerdictTable> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}
