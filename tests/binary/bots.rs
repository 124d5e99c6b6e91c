//! Bots as players, `check` and `match`. The bots are Python programs.

use std::process::Command;

use serde_json::{Value, json};

use crate::pipe::{Run, command, finish, run, run_on_file};
use crate::retry::retry_until;

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub fn example() -> String {
    format!("bot:{PYTHON} examples/bot.py")
}

/// In Python, the first cell that is not in the list `taken`.
const FIRST_FREE: &str = "min({f'{n % 3},{n // 3}' for n in range(9)} - set(taken))";

/// A bot that says OK, and then does this.
pub fn rogue(then: &str) -> String {
    let program = format!("import os, sys, time\ninput(); print('OK', flush=True)\n{then}");
    // Quoted with no backslash, which escapes nothing on Windows.
    format!("bot:{PYTHON} -c '{}'", program.replace('\'', r#"'"'"'"#))
}

/// Gives the bots ten minutes to start and to move, unless the test sets a time of its own. So none
/// is late because the machine is busy.
pub fn allow_ample_time(command: &mut Command) {
    let sets_a_time = command.get_args().any(|word| word == "--move-time");
    if !sets_a_time {
        command.args(["--move-time", "600000"]);
    }
}

/// Each `BOT` in the arguments stands for the player.
pub fn with_bot(args: &str, bot: &str) -> Command {
    let mut command = command("");
    command.args(args.split_whitespace().map(|word| if word == "BOT" { bot } else { word }));
    allow_ample_time(&mut command);
    command
}

/// Runs the program again if a bot did not start in time. A short `--move-time` leaves a bot five
/// seconds to start, which a busy machine can use up.
pub fn once_the_bot_starts_in_time(run_program: impl Fn() -> Run) -> Run {
    retry_until(run_program, |run| {
        !run.out.contains("no answer to START") && !run.err.contains("no answer to START")
    })
}

pub fn play(args: &str, bot: &str) -> Run {
    finish(&mut with_bot(args, bot), b"")
}

#[test]
fn the_example_bot_plays_on_any_board_with_cells_the_right_way_up() {
    for (board, first_move) in [("3", 4), ("4x6", 13), ("15", 112)] {
        let run = play(
            &format!("simulate --x BOT --first x --games 2 --board {board} --format json"),
            &example(),
        );
        assert!(
            run.objects()
                .iter()
                .all(|game| game["moves"][0] == first_move && game["forfeit"].is_null())
        );
        assert_eq!(run.ok().lines().count(), 2);
    }
    assert!(
        play("classic --x BOT --o expert --seed 1", &example())
            .ok()
            .contains("player X plays row 2, col 2")
    );
}

#[test]
fn each_way_to_fail_forfeits_with_its_cause_and_the_next_game_starts_afresh() {
    for (then, cause) in [
        // From 3.13 on, Python prints the line of source between these two.
        ("1 / 0", "line 3, in <module>\" \""),
        ("1 / 0", "\" \"ZeroDivisionError"),
        (
            "import subprocess as s; s.Popen([sys.executable, '-c', 'import time; time.sleep(60)']); 1 / 0",
            "crashed or quit",
        ),
        ("time.sleep(60)", "late: no answer to BOARD"),
        ("while True: print('1,1', flush=True)", "twice"),
        ("print('7,7', flush=True); sys.stdin.read()", "7,7 is off the board"),
        ("print('\\x1b[2J', flush=True); sys.stdin.read()", r#"answered "\u{1b}[2J", not a move"#),
        ("while True: print('DEBUG ' + 'x' * 999)", "flooded its output"),
        ("while True: sys.stdout.write('x' * 999)", "flooded its output"),
    ] {
        // Only the bot that never answers runs out of time. The others are waited for.
        let time = if cause.starts_with("late") { 1 } else { 600_000 };
        let args = format!(
            "simulate --x BOT --first x --games 2 --threads 1 --move-time {time} --format json"
        );
        let run = once_the_bot_starts_in_time(|| play(&args, &rogue(then)));
        assert_eq!((run.code, run.err.lines().count()), (0, 2), "{}", run.err);
        for game in run.objects() {
            assert!(
                game["result"] == "o" && game["forfeit"].as_str().unwrap().contains(cause),
                "{game}"
            );
        }
    }
}

#[test]
fn a_command_that_cannot_start_is_an_error_and_no_shell_reads_it() {
    for args in ["simulate --o BOT", "classic --o BOT", "match easy BOT", "check BOT"] {
        let run = play(args, "bot:no-such-program; echo ran");
        run.fails(1, "cannot start bot:no-such-program");
        assert_eq!(run.out, "");
    }
}

#[test]
fn check_grades_by_its_exit_code_and_shows_the_shortest_mistake() {
    let run_on_bot = play("check BOT", &example());
    assert_eq!(run_on_bot.code, 1);
    insta::assert_snapshot!(run_on_bot.out.replace(PYTHON, "python"));
    let brain = format!("bot:'{}' brain", env!("CARGO_BIN_EXE_tictactoe"));
    assert_eq!(play("check BOT --misere --format json", &brain).objects()[0]["verdict"], "perfect");
    assert!(run("check expert").ok().contains("is perfect"));
    assert_eq!(
        play("check BOT --format json", &rogue("1 / 0")).objects()[0]["mistake"]["moves"],
        json!([])
    );
    let silent = play("check BOT", &rogue("1 / 0")).out;
    assert!(
        silent.contains("made no move. It forfeited") && silent.contains("\n  ZeroDivisionError"),
        "{silent}"
    );
    run("check expert --board 5").fails(2, "16 cells at most");
}

#[test]
fn a_match_has_a_row_for_each_entry() {
    let tables = ["text", "csv"]
        .map(|format| run(&format!("match medium expert medium --format {format}")).ok());
    insta::assert_snapshot!(format!(
        "{}\n{}\n{}",
        tables[0],
        tables[1],
        run("match easy hard").ok()
    ));
}

#[test]
fn a_match_saves_its_games_and_forfeits_and_reviewing_them_starts_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [saves, openings, trace] =
        ["games", "openings", "trace"].map(|name| folder.path().join(name));
    std::fs::write(&openings, "\u{feff}A1, b2\r\n\r\n4\r\n").unwrap();
    let bot = rogue(&format!("open({:?}, 'w')", trace.to_str().unwrap().replace('\\', "/")));
    let mut playing = with_bot("match BOT easy --format json", &bot);
    playing.arg("--openings").arg(&openings).arg("--save").arg(&saves);
    let row = finish(&mut playing, b"").objects().remove(1);
    assert_eq!([&row["games"], &row["losses"], &row["forfeits"]], [4; 3]);
    std::fs::remove_file(&trace).unwrap();
    let saved = std::fs::read_to_string(&saves).unwrap();
    assert!(saved.lines().all(|line| serde_json::from_str::<Value>(line).unwrap()["version"] == 4));
    assert!(run_on_file("review --game 4", &saves).ok().contains("forfeited: it crashed"));
    assert!(!trace.exists());
}

#[cfg(unix)]
#[test]
fn a_signal_prints_the_table_so_far_and_ends_a_bot_that_ignores_end() {
    use rustix::process::{Pid, Signal, test_kill_process};

    for signal in [Signal::INT, Signal::TERM] {
        let folder = tempfile::tempdir().unwrap();
        let trace = folder.path().join("pid");
        let bot = rogue(&format!("open({trace:?}, 'w').write(str(os.getpid())); time.sleep(600)"));
        let child =
            crate::pipe::spawn_with_default_signals(&with_bot("match BOT easy --threads 1", &bot));
        let read_pid = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            Pid::from_raw(std::fs::read_to_string(&trace).ok()?.parse().ok()?)
        };
        let pid = (0..12_000).find_map(read_pid).expect("the bot starts");
        crate::pipe::signal(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert!(
            output.stdout.starts_with(b"Player")
                && output.stderr.is_empty()
                && !output.status.success()
        );
        assert!(test_kill_process(pid).is_err());
    }
}

#[test]
fn a_bot_over_its_time_but_within_the_margin_is_told_so() {
    let dawdler = rogue(&format!(
        "taken = []\nfor line in sys.stdin:\n if line.count(',') == 2: taken.append(line[:3])\n \
         if 'DONE' in line: time.sleep(0.03); print({FIRST_FREE}, flush=True); taken = []"
    ));
    // A busy machine can push the bot past the margin, or start the program's stopwatch late.
    let played = retry_until(
        || play("match BOT expert --games 1 --move-time 10 --format json", &dawdler),
        |played| played.objects()[1]["slowest_ms"].as_u64() >= Some(29),
    );
    let rows = played.objects();
    assert!(rows[0]["slowest_ms"].is_null() && rows[1]["slowest_ms"].as_u64() >= Some(29));
    assert!(played.err.contains("over its 10 ms"), "{}", played.err);
}

#[cfg(unix)]
#[test]
fn a_busy_bot_does_not_outlive_a_hang_up_or_a_kill() {
    use std::io::Read;
    use std::net::TcpListener;

    use rustix::process::Signal;

    for signal in [Signal::HUP, Signal::KILL] {
        // The bot's socket closes when it dies.
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let busy = rogue(&format!(
            "import socket\nheld = socket.create_connection(('127.0.0.1', {port}))\n\
             time.sleep(60)\nheld.send(b'alive')"
        ));
        let mut checking = crate::pipe::spawn_with_default_signals(&with_bot("check BOT", &busy));
        let (mut held, _) = listener.accept().unwrap();
        crate::pipe::signal(&checking, signal);
        checking.wait().unwrap();
        assert_eq!(held.read(&mut [0]).unwrap(), 0);
    }
}
