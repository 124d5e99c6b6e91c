//! `simulate`: seeded games between computers, and their totals.

use std::io::Read;

use insta::assert_snapshot;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::pipe::{assert_contains, command, run, run_with_input};

/// Scripts depend on these games. If this test fails, the change is at fault, not the snapshot.
#[test]
fn a_seed_gives_the_games_that_it_always_has() {
    let mut games = String::new();
    for args in [
        "",
        "--seed 18446744073709551615 --start 1000000 --games 3",
        "--board 5x4 --first o --games 3",
    ] {
        games += &run(&format!("simulate --format csv {args}")).success();
    }
    assert_snapshot!(games);
}

#[test]
fn python_dice_give_the_games_of_a_python_program() {
    let games = run("simulate --rng python --format json");
    assert_eq!(
        games.first_json(),
        json!({"game": 1, "first": "x", "moves": [1, 4, 7, 6, 3, 0, 5, 8], "result": "o"})
    );
    assert_snapshot!(run("simulate --rng python").success(), @"
    Game 1: X started, O wins
    Game 2: X started, X wins
    Game 3: O started, draw
    Game 4: O started, O wins
    Game 5: O started, draw
    Game 6: O started, O wins
    Game 7: O started, O wins
    Game 8: X started, X wins
    Game 9: O started, O wins
    Game 10: X started, X wins
    Game 11: X started, X wins
    Game 12: X started, O wins

    Games   12
    X wins   4  33.3%  exact  43.7%
    O wins   6  50.0%  exact  43.7%
    Draws    2  16.7%  exact  12.7%
    Seed     1
    ");
    assert_snapshot!(run("simulate --rng python --summary --format json").success(), @r#"{"width":3,"height":3,"win":3,"misere":false,"x":"random","o":"random","first":"toss","rng":"python","seed":1,"start":1,"games":12,"x_wins":4,"o_wins":6,"draws":2,"exact":{"x_wins":0.4365079365,"o_wins":0.4365079365,"draws":0.1269841270},"low":{"x_wins":0.138120,"o_wins":0.253782,"draws":0.046965},"high":{"x_wins":0.609378,"o_wins":0.746218,"draws":0.448031}}"#);
}

#[test]
fn a_run_can_start_anywhere_and_use_any_threads() {
    let on_two_threads =
        run("simulate --format json --games 3000 --o medium --threads 2").success();
    let on_one_thread = run("simulate --format json --games 3000 --o medium --threads 1").success();
    assert_eq!(on_one_thread, on_two_threads);

    let seventh_game = on_two_threads.lines().nth(6).unwrap();
    let started_at_seven = run("simulate --format json --start 7 --games 1 --o medium").success();
    assert_eq!(started_at_seven.trim_end(), seventh_game);
}

#[test]
fn csv_and_json_hold_the_same_games() {
    let csv = run("simulate --format CSV").success();
    let rows_after_header = csv.lines().skip(1).collect_vec();
    let games = run("simulate --format json").json_lines();
    assert_eq!(rows_after_header, games.iter().map(as_csv_row).collect_vec());
}

fn as_csv_row(game: &Value) -> String {
    let number = &game["game"];
    let first = game["first"].as_str().unwrap();
    let moves = game["moves"].as_array().unwrap().iter().join(" ");
    let result = game["result"].as_str().unwrap();
    format!("{number},{first},{moves},{result}")
}

#[test]
fn ask_draws_each_board_and_goes_on_until_no_or_the_end_of_input() {
    let until_no = run_with_input("simulate --ask --rng python", "maybe\nYES\nn\ny\n").success();
    assert_snapshot!(until_no);

    let until_input_ends = run_with_input("simulate --ask", "y\n".repeat(20)).success();
    assert_contains(&until_input_ends, "Games   21\n");

    let until_last_game = run_with_input("simulate --ask --games 2", "y\ny\ny\n").success();
    assert_contains(&until_last_game, "Games    2\n");
}

#[test]
fn zero_games_give_zero_totals() {
    let text = run("simulate --games 0").success();
    assert!(text.starts_with("Games    0\nX wins   0   0.0%"), "{text}");

    let totals = run("simulate --games 0 --summary --format json").first_json();
    assert_eq!(totals["games"], 0);
}

#[test]
fn the_odds_are_null_where_they_are_out_of_reach() {
    let totals = run("simulate --board 4 --summary --format json").first_json();
    assert!(totals["exact"].is_null(), "{totals}");
}

#[test]
fn the_last_number_there_is_can_be_played() {
    let last = run("simulate --start 18446744073709551615 --games 1 --format json");
    assert_eq!(last.first_json()["game"], u64::MAX);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for format in ["text", "json", "csv"] {
        let mut endless = command(&format!("simulate --games 99999999999 --format {format}"));
        let mut program = endless.spawn().unwrap();
        let mut pipe = program.stdout.take().unwrap();
        pipe.read_exact(&mut [0; 100]).unwrap();
        drop(pipe);

        let output = program.wait_with_output().unwrap();
        assert!(output.status.success());
        assert!(output.stderr.is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_in_every_command() {
    use crate::pipe::{FAILURE, run_command};

    for args in [
        "simulate",
        "simulate --summary",
        "simulate --ask",
        "classic",
        "analyze .........",
        "stats --history tests/data/history-v1.jsonl",
        "man",
        "completions zsh",
    ] {
        let full_disk = std::fs::File::create("/dev/full").unwrap();
        run_command(command(args).stdout(full_disk)).assert_fails(FAILURE, "No space left");
    }
}

#[test]
fn an_opening_begins_every_game_and_has_its_own_odds() {
    for game in run("simulate --moves 4 --format json").json_lines() {
        assert_eq!(game["moves"][0], 4);
        assert_eq!(game["first"], "x");
    }

    let totals = run("simulate --moves 4 --summary --games 20000 --format json").first_json();
    let exact = totals["exact"]["x_wins"].as_f64().unwrap();
    assert!((exact - 97.0 / 140.0).abs() < 1e-9, "{exact}");

    let low = totals["low"]["x_wins"].as_f64().unwrap();
    let high = totals["high"]["x_wins"].as_f64().unwrap();
    assert!(low < exact && exact < high, "{totals}");
    assert!(high - low < 0.013, "{totals}");
}

#[test]
fn a_summary_as_csv_is_a_header_and_one_row() {
    assert_snapshot!(run("simulate --rng python --summary --format csv").success());
}

#[cfg(unix)]
#[test]
fn an_interrupt_into_a_full_pipe_leaves_whole_lines() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::Signal;

    use crate::signals::{send_signal, spawn_with_default_signals};

    let simulation = command("simulate --games 100000000 --format json");
    let mut program = spawn_with_default_signals(&simulation);
    let mut pipe = program.stdout.take().unwrap();
    // Nothing more is read until the program has ended, so the pipe fills up.
    let mut output = vec![0; 100_001];
    pipe.read_exact(&mut output).unwrap();

    send_signal(&program, Signal::INT);
    let status = program.wait().unwrap();
    assert_eq!(status.signal(), Some(Signal::INT.as_raw()));

    pipe.read_to_end(&mut output).unwrap();
    assert!(output.ends_with(b"}\n"));
}
