//! `check` on a whole class of players, which gives each a row.

use itertools::Itertools;

use crate::class_folder::ClassFolder;
use crate::pipe::{FAILURE, assert_contains};
use crate::retry::retry_until;

/// Writes a player that is perfect, except that it runs one line of Python if a condition on `cells` holds.
fn write_flawed_player(class: &ClassFolder, file_name: &str, condition: &str, flaw: &str) {
    let code = format!(
        "
import time
def minimax(board):
    cells = sum(board, [])
    if {condition}:
        {flaw}
    return perfect_move(board)
"
    );
    class.write_with_solver(file_name, &code);
}

#[test]
fn a_player_that_forfeits_many_times_in_a_row_is_still_asked_about_every_position() {
    let class = ClassFolder::new();
    write_flawed_player(&class, "none.py", "cells.count(None) == 7", "return None");
    let name_a_taken_cell = "return divmod(cells.index('X'), 3)";
    write_flawed_player(&class, "taken.py", "cells.count(None) == 6", name_a_taken_cell);

    let rows = class.run("check --all --format json", &["none.py", "taken.py"]).json_lines();
    for (row, right) in rows.iter().zip_eq([4448, 4268]) {
        assert_eq!(row["right"], right);
        assert_eq!(row["asked"], 4520);
    }
}

#[test]
fn a_player_that_is_stuck_in_one_position_is_waited_for_once_and_loses_only_that() {
    let class = ClassFolder::new();
    let only_mark_is_in_centre = "cells.count(None) == 8 and cells[4]";
    let wait_for_ever = "open('waits', 'a').write('.'); time.sleep(3600)";
    write_flawed_player(&class, "stuck.py", only_mark_is_in_centre, wait_for_ever);

    let report =
        class.run("check --all --move-time 10000 --format json", &["stuck.py"]).first_json();
    assert_eq!(report["right"], 4519);
    assert_eq!(report["asked"], 4520);
    assert_eq!(class.read("waits"), ".");
}

#[test]
fn a_hopeless_player_is_given_up_on_and_the_text_says_why() {
    let class = ClassFolder::new();
    // On a busy machine a start can be late too, which then counts in place of a late answer.
    let check = |players| {
        let run_check = || class.run("check --all --move-time 1", players);
        retry_until(run_check, |run| run.stdout.contains("late 3 times"))
    };
    let reason = "It was asked about only 3 of the 4520 positions, because it was late 3 times.";
    assert_contains(&check(&["slow.py"]).stdout, reason);

    let table = check(&["slow.py", "expert"]).stdout;
    assert_contains(&table, "   0 of 3 ");
    assert_contains(&table, reason);
    assert_contains(&table, "slow.py (3 asked)");
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_the_whole_class_being_checked_behind_a_stuck_player() {
    use crate::pty::{INTERRUPTED, Pty, program_command};
    use crate::python_bots::bot_that_starts_and_then;

    let mut command = program_command("check --threads 2 --move-time 600000 --format csv");
    command.arg(bot_that_starts_and_then("sys.stdin.read()"));
    command.args(["random"; 100]);

    let mut pty = Pty::spawn(command);
    pty.sees("100/101 players checked").send("\x03");
    assert_eq!(pty.ends(), INTERRUPTED);
    assert_eq!(String::from_utf8_lossy(&pty.bytes).matches("random,mistake").count(), 100);
}

#[test]
fn a_class_is_graded_a_row_each_in_order() {
    let players = ["perfect.py", "first.py", "broken.py", "expert"];
    let graded = ClassFolder::new().run("check --all --format json", &players);
    assert_eq!(graded.exit_code, FAILURE);

    let rows = graded.json_lines();
    let column = |field: &str| rows.iter().map(|row| row[field].as_str().unwrap()).collect_vec();
    assert_eq!(column("player"), players);
    assert_eq!(column("verdict"), ["perfect", "mistake", "forfeit", "perfect"]);

    let perfect = &rows[0];
    assert_eq!(perfect["right"], 4520);

    let broken = &rows[2];
    assert_eq!(broken["right"], 0);
    assert_eq!(broken["asked"], 0);
    assert_contains(broken["explanation"].as_str().unwrap(), "because it did not start");
    assert_contains(broken["mistake"]["forfeit"].as_str().unwrap(), "broken.py\", line 2");
}

#[cfg(unix)]
#[test]
fn rows_come_as_they_are_ready_and_ctrl_c_prints_all_that_are() {
    use std::io::{BufRead, BufReader};
    use std::thread;
    use std::time::Duration;

    use rustix::process::Signal;

    use crate::pipe::shell_exit_code;
    use crate::signals::{send_signal, spawn_with_default_signals};

    let class = ClassFolder::new();
    let players = ["first.py", "slow.py", "broken.py", "slow.py"];
    let grading = class.command("check --threads 2 --format csv --log log", &players);
    let mut program = spawn_with_default_signals(&grading);

    let mut lines = BufReader::new(program.stdout.take().unwrap()).lines().map(Result::unwrap);
    let _header = lines.next();
    assert!(lines.next().unwrap().starts_with("first.py,mistake"));

    // The second slow player is started only once the broken one is done.
    while class.read("log").matches("slow.py] > START").count() < 2 {
        thread::sleep(Duration::from_millis(5));
    }

    send_signal(&program, Signal::INT);
    assert!(lines.next().unwrap().starts_with("broken.py,forfeit"));
    assert_eq!(lines.next(), None);
    assert_eq!(shell_exit_code(program.wait().unwrap()), 130);
}
