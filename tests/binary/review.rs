use insta::assert_snapshot;

use crate::pipe::{feed, run};
use crate::stats::VERSION_1;

#[test]
fn each_format_tells_the_mistakes() {
    let printed = ["text", "json", "sgf"]
        .map(|format| run(&format!("review --moves 4,1,0,8,6,3,2 --format {format}")).ok());
    assert_snapshot!(printed.join("\n"));
}

#[test]
fn the_command_at_the_end_and_each_format_give_the_same_game_again() {
    for rules in ["", "--board 7x4 --win 3 --no-overline", "--misere"] {
        let games = run(&format!("simulate --format json --games 3 --first o {rules}")).ok();
        let review = |options: &str, input: &str| feed(&format!("review - {options}"), input).ok();
        let text = review(&format!("--game 2 {rules}"), &games);
        let again = text.lines().last().unwrap().strip_prefix("tictactoe ").unwrap();
        assert_eq!(run(again).ok(), text);
        let json = run(&format!("{again} --format json")).ok();
        assert_eq!(review("--format json", &json), json);
        let from_sgf = review("--format json", &run(&format!("{again} --format sgf")).ok());
        assert_eq!(from_sgf.split("\"recorded\"").next(), json.split("\"recorded\"").next());
    }
}

#[test]
fn with_no_file_it_takes_the_last_saved_game() {
    const PATH: &str = "tests/data/history-v1.jsonl";
    let last: serde_json::Value = serde_json::from_str(VERSION_1.lines().last().unwrap()).unwrap();
    assert_eq!(
        run(&format!("review --format json --history {PATH}")).objects()[0]["moves"],
        last["moves"]
    );
    run(&format!("review {PATH} --game 7")).fails(1, "the last is game 6");
    run("review --history nowhere.jsonl").fails(1, "no game is saved");
}

#[test]
fn a_simulated_game_carries_its_rules_and_one_without_them_asks() {
    for rules in ["--misere", "--board 4x3", "--ultimate --most-boards"] {
        let game = run(&format!("simulate --format json --games 1 {rules}")).ok();
        assert!(feed("review -", game).ok().contains(rules));
    }
    feed("review -", r#"{"game":1,"first":"x","moves":[40],"result":null}"#)
        .fails(1, "give the --board");
}

#[test]
fn after_a_resignation_the_result_is_the_boards_and_recorded_names_the_winner() {
    let reviewed = run("review tests/data/history-v4.jsonl --game 1 --format json");
    let review = &reviewed.objects()[0];
    let fields =
        ["result", "recorded", "resigned", "opening"].map(|field| review[field].to_string());
    assert_eq!(fields, ["null", "\"o\"", "\"x\"", "2"]);
    assert_eq!(feed("review - --format json", &reviewed.out).ok(), reviewed.out);
}
