//! `review`: the mistakes in a game, and the formats in which a game is read and written.

use insta::assert_snapshot;
use serde_json::Value;

use crate::history_files::HISTORY_V1;
use crate::pipe::{FAILURE, assert_contains, parse_json_lines, run, run_with_input};

/// Runs `review` on a game that it is given on standard input, and returns what it prints.
#[track_caller]
fn review_input(options: &str, input: &str) -> String {
    run_with_input(&format!("review - {options}"), input).success()
}

/// Returns a review's JSON up to the field `recorded`, which says what result the input stated.
fn up_to_recorded(json: &str) -> &str {
    json.split("\"recorded\"").next().unwrap()
}

#[test]
fn each_format_tells_the_mistakes() {
    let printed = ["text", "json", "sgf"]
        .map(|format| run(&format!("review --moves 4,1,0,8,6,3,2 --format {format}")).success());
    assert_snapshot!(printed.join("\n"));
}

#[test]
fn the_command_at_the_end_and_each_format_give_the_same_game_again() {
    for rules in ["", "--board 7x4 --win 3 --no-overline", "--misere"] {
        let games = run(&format!("simulate --format json --games 3 --first o {rules}")).success();
        let text = review_input(&format!("--game 2 {rules}"), &games);

        let last_line = text.lines().last().unwrap();
        let args_for_same_game = last_line.strip_prefix("tictactoe ").unwrap();
        assert_eq!(run(args_for_same_game).success(), text);

        let json = run(&format!("{args_for_same_game} --format json")).success();
        assert_eq!(review_input("--format json", &json), json);

        let sgf = run(&format!("{args_for_same_game} --format sgf")).success();
        let json_from_sgf = review_input("--format json", &sgf);
        assert_eq!(up_to_recorded(&json_from_sgf), up_to_recorded(&json));
    }
}

#[test]
fn with_no_file_it_takes_the_last_saved_game() {
    const PATH: &str = "tests/data/history-v1.jsonl";

    let last_game = parse_json_lines(HISTORY_V1).pop().unwrap();
    let review = run(&format!("review --format json --history {PATH}")).first_json();
    assert_eq!(review["moves"], last_game["moves"]);

    run(&format!("review {PATH} --game 7")).assert_fails(FAILURE, "the last is game 6");
    run("review --history nowhere.jsonl").assert_fails(FAILURE, "no game is saved");
}

#[test]
fn a_simulated_game_carries_its_rules_and_one_without_them_asks() {
    for rules in ["--misere", "--board 4x3", "--ultimate --most-boards"] {
        let game = run(&format!("simulate --format json --games 1 {rules}")).success();
        assert_contains(&review_input("", &game), rules);
    }

    let without_rules = r#"{"game":1,"first":"x","moves":[40],"result":null}"#;
    run_with_input("review -", without_rules).assert_fails(FAILURE, "give the --board");
}

#[test]
fn after_a_resignation_the_result_is_the_boards_and_recorded_names_the_winner() {
    let reviewed = run("review tests/data/history-v4.jsonl --game 1 --format json");
    let review = reviewed.first_json();
    assert_eq!(review["result"], Value::Null);
    assert_eq!(review["recorded"], "o");
    assert_eq!(review["resigned"], "x");
    assert_eq!(review["opening"], 2);

    assert_eq!(review_input("--format json", &reviewed.stdout), reviewed.stdout);
}
