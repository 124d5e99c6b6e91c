//! `check` on a whole class of players, which gives each a row.

use itertools::Itertools;

use crate::class_folder::ClassFolder;
use crate::pipe::{FAILURE, assert_contains};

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
    assert_eq!(broken["asked"], 4520);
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

    // The second slow player is started only once the broken one is done. But the program uses no
    // more threads than there are cores, and one thread never gets past the first slow player.
    let has_two_threads = thread::available_parallelism().is_ok_and(|cores| cores.get() >= 2);
    let slow_players_to_start = if has_two_threads { 2 } else { 1 };
    while class.read("log").matches("slow.py] > START").count() < slow_players_to_start {
        thread::sleep(Duration::from_millis(5));
    }

    send_signal(&program, Signal::INT);
    if has_two_threads {
        assert!(lines.next().unwrap().starts_with("broken.py,forfeit"));
    }
    assert_eq!(lines.next(), None);
    assert_eq!(shell_exit_code(program.wait().unwrap()), 130);
}
