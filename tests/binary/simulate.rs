use std::io::Read;

use insta::assert_snapshot;
use serde_json::json;

use crate::pipe::{command, feed, run};

/// Scripts depend on these games. If this test fails, the change is at fault, not the snapshot.
#[test]
fn a_seed_gives_the_games_that_it_always_has() {
    let runs = [
        "",
        "--seed 18446744073709551615 --start 1000000 --games 3",
        "--board 5x4 --first o --games 3",
    ];
    assert_snapshot!(runs.map(|args| run(&format!("simulate --format csv {args}")).ok()).concat());
}

#[test]
fn python_dice_give_the_games_of_a_python_program() {
    let games = run("simulate --rng python --format json");
    assert_eq!(
        games.objects()[0],
        json!({"game": 1, "first": "x", "moves": [1, 4, 7, 6, 3, 0, 5, 8], "result": "o"})
    );
    assert_snapshot!(run("simulate --rng python").ok(), @"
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
    assert_snapshot!(run("simulate --rng python --summary --format json").ok(), @r#"{"width":3,"height":3,"win":3,"misere":false,"x":"random","o":"random","first":"toss","rng":"python","seed":1,"start":1,"games":12,"x_wins":4,"o_wins":6,"draws":2,"exact":{"x_wins":0.4365079365,"o_wins":0.4365079365,"draws":0.1269841270},"low":{"x_wins":0.138120,"o_wins":0.253782,"draws":0.046965},"high":{"x_wins":0.609378,"o_wins":0.746218,"draws":0.448031}}"#);
}

#[test]
fn a_run_can_start_anywhere_and_use_any_threads() {
    let whole = run("simulate --format json --games 3000 --o medium --threads 2").ok();
    assert_eq!(run("simulate --format json --games 3000 --o medium --threads 1").ok(), whole);
    let seventh = run("simulate --format json --start 7 --games 1 --o medium").ok();
    assert_eq!(Some(seventh.trim_end()), whole.lines().nth(6));
}

#[test]
fn csv_and_json_hold_the_same_games() {
    let as_csv = |game: &serde_json::Value| {
        let moves =
            Vec::from_iter(game["moves"].as_array().unwrap().iter().map(ToString::to_string));
        format!("{},{},{},{}", game["game"], game["first"], moves.join(" "), game["result"])
            .replace('"', "")
    };
    let csv = run("simulate --format CSV").ok();
    assert!(csv.lines().skip(1).eq(run("simulate --format json").objects().iter().map(as_csv)));
}

#[test]
fn ask_draws_each_board_and_goes_on_until_no_or_the_end_of_input() {
    assert_snapshot!(feed("simulate --ask --rng python", "maybe\nYES\nn\ny\n").ok());
    assert!(feed("simulate --ask", "y\n".repeat(20)).ok().contains("Games   21\n"));
    assert!(feed("simulate --ask --games 2", "y\ny\ny\n").ok().contains("Games    2\n"));
}

#[test]
fn zero_games_give_zero_totals() {
    assert!(run("simulate --games 0").ok().starts_with("Games    0\nX wins   0   0.0%"));
    assert_eq!(run("simulate --games 0 --summary --format json").objects()[0]["games"], 0);
}

#[test]
fn the_odds_are_null_where_they_are_out_of_reach() {
    assert!(run("simulate --board 4 --summary --format json").objects()[0]["exact"].is_null());
}

#[test]
fn the_last_number_there_is_can_be_played() {
    let last = run("simulate --start 18446744073709551615 --games 1 --format json");
    assert_eq!(last.objects()[0]["game"], u64::MAX);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for format in ["text", "json", "csv"] {
        let mut child =
            command(&format!("simulate --games 99999999999 --format {format}")).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_in_every_command() {
    let stats = "stats --history tests/data/history-v1.jsonl";
    for args in [
        "simulate",
        "simulate --summary",
        "simulate --ask",
        "classic",
        "analyze .........",
        stats,
        "man",
        "completions zsh",
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        crate::pipe::finish(command(args).stdout(full), b"").fails(1, "No space left");
    }
}

#[test]
fn an_opening_begins_every_game_and_has_its_own_odds() {
    assert!(
        run("simulate --moves 4 --format json")
            .objects()
            .iter()
            .all(|game| game["moves"][0] == 4 && game["first"] == "x")
    );
    let totals =
        run("simulate --moves 4 --summary --games 20000 --format json").objects().remove(0);
    let [low, exact, high] =
        ["low", "exact", "high"].map(|field| totals[field]["x_wins"].as_f64().unwrap());
    assert!(
        (exact - 97.0 / 140.0).abs() < 1e-9 && low < exact && exact < high && high - low < 0.013
    );
}

#[test]
fn a_summary_as_csv_is_a_header_and_one_row() {
    insta::assert_snapshot!(run("simulate --rng python --summary --format csv").ok());
}

#[cfg(unix)]
#[test]
fn an_interrupt_into_a_full_pipe_leaves_whole_lines() {
    use std::io::Read;

    let simulation = command("simulate --games 100000000 --format json");
    let mut child = crate::pipe::spawn_with_default_signals(&simulation);
    let (mut out, mut text) = (child.stdout.take().unwrap(), vec![0; 100_001]);
    out.read_exact(&mut text).unwrap();
    crate::pipe::signal(&child, rustix::process::Signal::INT);
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()), Some(2));
    out.read_to_end(&mut text).unwrap();
    assert!(text.ends_with(b"}\n"));
}
