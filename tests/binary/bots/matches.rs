//! `match`: its table, its saved games and its log, and bots that fail in it.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::class_folder::ClassFolder;
use crate::pipe::{
    Run, WRONG_USAGE, assert_contains, parse_json_lines, run, run_command, run_on_file,
};
use crate::python_bots::{bot_that_starts_and_then, command_with_bot, example_bot, run_with_bot};
use crate::retry::retry_until;

/// Returns the row of a match's JSON for the player at this place on the command line, counted from 1.
fn row_of_entry(played: &Run, entry: u64) -> Value {
    played.json_lines().into_iter().find(|row| row["entry"] == entry).unwrap()
}

#[test]
fn a_match_has_a_row_for_each_entry() {
    let as_text = run("match medium expert medium --format text").success();
    let as_csv = run("match medium expert medium --format csv").success();
    let of_two_players = run("match easy hard").success();
    insta::assert_snapshot!([as_text, as_csv, of_two_players].join("\n"));
}

#[test]
fn a_match_saves_its_games_and_forfeits_and_reviewing_them_starts_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let saved_games = folder.path().join("games");
    let openings = folder.path().join("openings");
    fs::write(&openings, "\u{feff}A1, b2\r\n\r\n4\r\n").unwrap();

    // The bot leaves a file to show that it ran, and then quits.
    let sign_of_life = folder.path().join("ran");
    let path_for_python = sign_of_life.to_str().unwrap().replace('\\', "/");
    let bot = bot_that_starts_and_then(&format!("open({path_for_python:?}, 'w')"));

    let mut playing = command_with_bot("match BOT easy --format json", &bot);
    playing.arg("--openings").arg(&openings).arg("--save").arg(&saved_games);
    let last_row = run_command(&mut playing).json_lines().remove(1);
    assert_eq!(last_row["games"], 4);
    assert_eq!(last_row["losses"], 4);
    assert_eq!(last_row["forfeits"], 4);
    for game in parse_json_lines(&fs::read_to_string(&saved_games).unwrap()) {
        assert_eq!(game["version"], 5);
    }

    fs::remove_file(&sign_of_life).unwrap();
    let review = run_on_file("review --game 4", &saved_games).success();
    assert_contains(&review, "forfeited: it crashed");
    assert!(!sign_of_life.exists());
}

#[test]
fn games_are_saved_in_order_and_the_log_has_the_whole_exchange() {
    let folder = tempfile::tempdir().unwrap();
    let saved_games = folder.path().join("games");
    let log = folder.path().join("log");
    let mut playing = command_with_bot("match BOT easy hard", &example_bot());
    playing.arg("--save").arg(&saved_games).arg("--log").arg(&log);
    run_command(&mut playing).success();

    let games = parse_json_lines(&fs::read_to_string(saved_games).unwrap());
    let numbers = games.iter().map(|game| game["game"].as_u64().unwrap()).collect_vec();
    assert_eq!(numbers, (1..=60).collect_vec());

    let log = fs::read_to_string(log).unwrap();
    for line in ["# Game 1 begins", "> START 3", "< OK", "> INFO win 3", "> DONE", "< 1,1", "> END"]
    {
        assert_contains(&log, line);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_prints_the_table_so_far_and_ends_a_bot_that_ignores_end() {
    use rustix::process::{Signal, test_kill_process};

    use crate::signals::{send_signal, spawn_with_default_signals};

    for signal in [Signal::INT, Signal::TERM] {
        let folder = tempfile::tempdir().unwrap();
        let pid_file = folder.path().join("pid");
        let bot = bot_that_starts_and_then(&format!(
            "
open({pid_file:?}, 'w').write(str(os.getpid()))
time.sleep(600)"
        ));
        let playing = command_with_bot("match BOT easy --threads 1", &bot);
        let program = spawn_with_default_signals(&playing);
        let bots_pid = wait_for_pid(&pid_file);

        send_signal(&program, signal);
        let output = program.wait_with_output().unwrap();
        assert!(output.stdout.starts_with(b"Player"));
        assert!(output.stderr.is_empty());
        assert!(!output.status.success());

        let bot_is_alive = test_kill_process(bots_pid).is_ok();
        assert!(!bot_is_alive);
    }
}

/// Waits for up to two minutes until a process has written its id to a file, and returns the id.
#[cfg(unix)]
fn wait_for_pid(file: &std::path::Path) -> rustix::process::Pid {
    for _ in 0..12_000 {
        if let Ok(text) = fs::read_to_string(file)
            && let Ok(id) = text.parse()
        {
            return rustix::process::Pid::from_raw(id).unwrap();
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("the bot did not start");
}

#[test]
fn a_bot_over_its_time_but_within_the_margin_is_told_so() {
    let takes_30_ms = bot_that_starts_and_then(
        "
all_cells = {f'{column},{row}' for column in range(3) for row in range(3)}
for line in sys.stdin:
    if line.startswith('BOARD'):
        taken = set()
    elif line[0].isdigit():
        taken.add(line[:3])
    elif line.startswith('DONE'):
        time.sleep(0.03)
        print(min(all_cells - taken), flush=True)",
    );
    let was_timed_in_full = |row: &Value| row["slowest_ms"].as_u64().is_some_and(|ms| ms >= 29);

    // A busy machine can push the bot past the margin, or start the program's stopwatch late.
    let played = retry_until(
        || run_with_bot("match BOT expert --games 1 --move-time 10 --format json", &takes_30_ms),
        |played| was_timed_in_full(&row_of_entry(played, 1)),
    );
    let rows = played.json_lines();
    assert!(rows[0]["slowest_ms"].is_null(), "{}", rows[0]);
    assert!(was_timed_in_full(&rows[1]), "{}", rows[1]);
    assert_contains(&played.stderr, "its limit is 10 ms");
}

#[test]
fn bots_that_do_not_start_are_given_up_and_win_nothing() {
    let class = ClassFolder::new();
    let played = class.run("match --threads 1 --format json", &["broken.py", "broken.py", "easy"]);

    // The rows are in the order of the scores, so the level comes first.
    let rows = played.json_lines();
    assert_eq!(rows[0]["wins"], 40);
    assert_eq!(rows[0]["against"][1], json!({"entry": 2, "wins": 20, "draws": 0, "losses": 0}));
    assert_eq!(rows[1]["wins"], 0);
    assert_eq!(rows[2]["wins"], 0);
    assert_eq!(rows[2]["forfeits"], 40);

    // Each bot gets three tries. It is also started and killed once before the games, to see that its
    // command exists, and may or may not get as far as counting that start.
    let start_count = class.read("starts").len();
    assert!((6..=8).contains(&start_count), "{start_count}");

    let notices = played.stderr.lines().filter(|line| line.contains("forfeited 40 games"));
    assert_eq!(notices.count(), 2);
}

#[test]
fn a_bot_that_does_not_start_wins_nothing_from_one_that_crashes_at_its_first_move() {
    let class = ClassFolder::new();
    class.write("crash.py", "def minimax(board): 1 / 0");
    let played = class.run("match --games 2 --format json", &["crash.py", "broken.py"]);
    assert_eq!(row_of_entry(&played, 1)["wins"], 1);
    assert_eq!(row_of_entry(&played, 2)["wins"], 0);
}

#[test]
fn repeated_games_are_no_evidence_and_random_moves_vary_them() {
    let class = ClassFolder::new();
    let players = ["perfect.py", "first.py"];

    let repeated = class.run("match --games 50", &players).success();
    assert_contains(&repeated, "Only 2 of the 50 games");

    let varied =
        class.run("match --games 50 --random-moves 3 --format json", &players).first_json();
    assert!(varied["distinct"].as_u64().unwrap() > 40, "{varied}");

    run("match easy easy --random-moves 9")
        .assert_fails(WRONG_USAGE, "no way was found to play 9 moves");
}

#[test]
fn every_game_between_two_levels_is_evidence() {
    let row = run("match expert hard --games 20000 --format json").first_json();
    assert_eq!(row["counted"], 20000);
    assert!(row["distinct"].as_u64().unwrap() < 5000, "{row}");
    assert!(row["low"].as_f64().unwrap() > 0.51, "{row}");
    assert!(row["high"].as_f64().unwrap() < 0.525, "{row}");
}
