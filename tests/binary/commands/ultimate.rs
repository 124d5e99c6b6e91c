//! Ultimate through the commands, and CodinGame's protocol from both ends.

use std::fs;

use tempfile::NamedTempFile;

use crate::pipe::{
    FAILURE, PROGRAM, WRONG_USAGE, assert_contains, run, run_on_file, run_with_input,
};
use crate::python_bots::{PYTHON, python_bot, run_with_bot};

/// The position after X has played the very centre. The `@4` sends O to the centre board.
const AFTER_E5: &str =
    "........./........./........./........./....x..../........./........./........./.........@4";

#[test]
fn a_position_names_the_board_to_play_in() {
    let report = run("analyze --ultimate --moves e5 --format json").first_json();
    assert_eq!(report["position"], AFTER_E5);
    assert_eq!(report["moves"].as_array().unwrap().len(), 8);

    let from_position = run(&format!("analyze --ultimate --format json {AFTER_E5}"));
    assert_eq!(from_position.json_lines(), [report]);

    run(&format!("analyze {AFTER_E5}")).assert_fails(FAILURE, "add --ultimate");
    run("analyze --ultimate --moves e5,a1")
        .assert_fails(WRONG_USAGE, "must be made in the centre board");
}

#[test]
fn what_cannot_go_with_it_says_so() {
    for (args, cause) in [
        ("simulate --ultimate --board 9", "cannot be used with"),
        ("simulate --most-boards", "--ultimate"),
        ("check expert --ultimate", "too many possible games"),
        ("review --ultimate --moves e5 --format sgf", "SGF cannot hold"),
    ] {
        run(args).assert_fails(WRONG_USAGE, cause);
    }
}

#[test]
fn classic_names_the_board_and_a_saved_game_has_its_rules() {
    insta::assert_snapshot!(run_with_input("classic --ultimate", "5 5\n1 1\n6 4\n").stdout);

    let history = NamedTempFile::new().unwrap();
    run_on_file("match easy random --ultimate --most-boards --games 1 --save", &history).success();
    let line = fs::read_to_string(&history).unwrap();
    let rules = r#""width":9,"height":9,"win":3,"misere":false,"ultimate":true,"most_boards":true"#;
    assert!(line.starts_with(r#"{"version":5,"#), "{line}");
    assert_contains(&line, rules);
    assert_contains(&run_on_file("stats --history", &history).success(), "ultimate, most boards");
}

#[test]
fn the_example_bot_and_our_brain_play_game_after_game_from_an_opening_of_one_move() {
    let example = format!("bot:{PYTHON} examples/ultimate.py");
    let our_brain = format!("bot:'{PROGRAM}' brain --ultimate --level hard --seed 1");
    for bot in [example, our_brain] {
        for random_moves in [0, 1] {
            let args = format!(
                "match BOT easy --ultimate --games 4 --random-moves {random_moves} --format json"
            );
            let played = run_with_bot(&args, &bot);
            for row in played.json_lines() {
                assert_eq!(row["games"], 4);
                assert_eq!(row["forfeits"], 0, "{}", played.stderr);
            }
        }

        let after_two_moves = run_with_bot("simulate --ultimate --o BOT --moves e5,d4", &bot);
        after_two_moves.assert_fails(WRONG_USAGE, "more than one opening move");
    }
}

#[test]
fn a_bot_that_ignores_the_legal_moves_forfeits_and_cannot_be_given_an_opening() {
    let always_plays_centre = python_bot(
        "
while True:
    print(4, 4, 'hello', flush=True)
    last_move = input()
    for _ in range(int(input())):
        input()",
    );
    let args = "simulate --ultimate --x BOT --first x --games 1 --format json";
    let game = run_with_bot(args, &always_plays_centre).first_json();
    assert_eq!(game["moves"][0], 40);
    assert_contains(game["forfeit"].as_str().unwrap(), "4 4 is taken");

    let given_a_corner =
        run_with_bot("simulate --ultimate --x BOT --moves a1", &always_plays_centre);
    given_a_corner.assert_fails(WRONG_USAGE, "ignores the list of legal moves");
}

#[test]
fn brain_reads_rows_before_columns_from_the_top() {
    // Each input is the other side's move, the number of listed moves, and the one listed move.
    let row_first = run_with_input("brain --ultimate --seed 1", "0 2\r\n1\r\n1 7\r\n");
    assert_eq!(row_first.success(), "1 7\n");

    let column_first = run_with_input("brain --ultimate --seed 1", "0 2\n1\n7 1\n");
    column_first.assert_fails(FAILURE, "none of the listed moves is legal");
}
