//! Bots as players: how they play, how they forfeit, and that they end when the program does.

use crate::pipe::{FAILURE, assert_contains};
use crate::python_bots::{
    bot_that_starts_and_then, example_bot, retry_if_bot_starts_late, run_with_bot,
};

#[test]
fn the_example_bot_plays_on_any_board_with_cells_the_right_way_up() {
    for (board, first_move) in [("3", 4), ("4x6", 13), ("15", 112)] {
        let args = format!("simulate --x BOT --first x --games 2 --board {board} --format json");
        let run = run_with_bot(&args, &example_bot());
        for game in run.json_lines() {
            assert_eq!(game["moves"][0], first_move);
            assert!(game["forfeit"].is_null(), "{game}");
        }
        assert_eq!(run.success().lines().count(), 2);
    }

    let transcript = run_with_bot("classic --x BOT --o expert --seed 1", &example_bot()).success();
    assert_contains(&transcript, "player X plays row 2, col 2");
}

/// Has a bot that runs this Python code play two games, and asserts that it forfeits each with a cause
/// that contains all of the `cause_parts`.
#[track_caller]
fn assert_forfeits_each_game(options: &str, code: &str, cause_parts: &[&str]) {
    let args = format!("simulate --x BOT --first x --games 2 --threads 1 --format json {options}");
    let bot = bot_that_starts_and_then(code);
    let run = retry_if_bot_starts_late(|| run_with_bot(&args, &bot));

    assert_eq!(run.exit_code, 0, "{}", run.stderr);
    assert_eq!(run.stderr.lines().count(), 2, "{}", run.stderr);
    for game in run.json_lines() {
        assert_eq!(game["result"], "o");
        for part in cause_parts {
            assert_contains(game["forfeit"].as_str().unwrap(), part);
        }
    }
}

#[test]
fn each_way_to_fail_forfeits_with_its_cause_and_the_next_game_starts_afresh() {
    // From 3.13 on, Python prints the line of source between these two lines of a traceback.
    let traceback = [r#"line 3, in <module>" ""#, r#"" "ZeroDivisionError"#];
    assert_forfeits_each_game("", "1 / 0", &traceback);

    let crashes_and_leaves_a_child = "
import subprocess
subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])
1 / 0";
    for (code, cause) in [
        (crashes_and_leaves_a_child, "crashed or quit"),
        ("while True: print('1,1', flush=True)", "twice"),
        ("print('7,7', flush=True); sys.stdin.read()", "7,7 is off the board"),
        (
            "print('\\x1b[2J', flush=True); sys.stdin.read()",
            r#"answered "\u{1b}[2J", which is not a move"#,
        ),
        ("while True: print('DEBUG ' + 'x' * 999)", "printed too much"),
        ("while True: sys.stdout.write('x' * 999)", "printed too much"),
    ] {
        assert_forfeits_each_game("", code, &[cause]);
    }

    // Only the bot that never answers has a time limit that can run out.
    assert_forfeits_each_game(
        "--move-time 1",
        "time.sleep(60)",
        &["late: it gave no answer to BOARD"],
    );
}

#[test]
fn a_command_that_cannot_start_is_an_error_and_no_shell_reads_it() {
    for args in ["simulate --o BOT", "classic --o BOT", "match easy BOT", "check BOT"] {
        let run = run_with_bot(args, "bot:no-such-program; echo ran");
        run.assert_fails(FAILURE, "cannot start bot:no-such-program");
        assert_eq!(run.stdout, "");
    }
}

#[cfg(unix)]
#[test]
fn a_busy_bot_does_not_outlive_a_hang_up_or_a_kill() {
    use std::io::Read;
    use std::net::TcpListener;

    use rustix::process::Signal;

    use crate::python_bots::command_with_bot;
    use crate::signals::{send_signal, spawn_with_default_signals};

    for signal in [Signal::HUP, Signal::KILL] {
        // The bot holds a connection to this test, which closes when the bot dies.
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let busy_bot = bot_that_starts_and_then(&format!(
            "
import socket
connection = socket.create_connection(('127.0.0.1', {port}))
time.sleep(120)
connection.send(b'alive')"
        ));
        let mut program = spawn_with_default_signals(&command_with_bot("check BOT", &busy_bot));
        let (mut connection, _address) = listener.accept().unwrap();

        send_signal(&program, signal);
        program.wait().unwrap();

        let mut last_message = String::new();
        connection.read_to_string(&mut last_message).unwrap();
        assert_eq!(last_message, "");
    }
}

#[cfg(windows)]
#[test]
fn a_busy_bot_and_its_child_do_not_outlive_a_kill() {
    use std::io::{ErrorKind, Read};
    use std::net::TcpListener;

    use crate::python_bots::command_with_bot;

    // The bot and its child each hold a connection to this test, which closes when they die.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let stay_busy = format!(
        "import socket, time; \
         connection = socket.create_connection(('127.0.0.1', {port})); \
         time.sleep(120); \
         connection.send(b'alive')"
    );
    let busy_bot = bot_that_starts_and_then(&format!(
        "import subprocess\nsubprocess.Popen([sys.executable, '-c', {stay_busy:?}])\n{stay_busy}"
    ));
    let mut program = command_with_bot("check BOT", &busy_bot).spawn().unwrap();
    let connections = [listener.accept().unwrap(), listener.accept().unwrap()];

    program.kill().unwrap();
    program.wait().unwrap();

    for (mut connection, _address) in connections {
        let mut last_message = Vec::new();
        // Windows resets the connections of a process that dies.
        if let Err(error) = connection.read_to_end(&mut last_message) {
            assert_eq!(error.kind(), ErrorKind::ConnectionReset);
        }
        assert_eq!(last_message, b"");
    }
}
