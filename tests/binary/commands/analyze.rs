//! `analyze`: the value of a position and of each move in it.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::pipe::{FAILURE, assert_contains, resaved_variants, run, run_with_input};

/// Runs `analyze` on one position, and returns its report.
fn analyze_as_json(args: &str) -> Value {
    run(&format!("analyze --format json {args}")).first_json()
}

#[test]
fn json_gives_each_move_its_value_and_a_finished_position_its_result() {
    assert_snapshot!(run("analyze --format json xx./oo./xo. XXX,OO_,___").success(), @r#"
    {"position":"xx./oo./xo.","turn":"x","result":null,"value":"win","plies":1,"moves":[{"cell":2,"value":"loss","plies":2},{"cell":5,"value":"draw","plies":null},{"cell":8,"value":"win","plies":1}]}
    {"position":"xxx/oo./...","turn":null,"result":"x","value":null,"plies":null,"moves":[]}
    "#);
}

#[test]
fn text_draws_the_board() {
    assert_snapshot!(run("analyze xx./oo./xo. xxx/oo./...").success(), @"
    xx./oo./xo.: X to move, win in 1
    +-------------+-------------+-------------+
    | 6     X     | 7     X     | 8 win in 1* |
    +-------------+-------------+-------------+
    | 3     O     | 4     O     | 5   draw    |
    +-------------+-------------+-------------+
    | 0     X     | 1     O     | 2 loss in 2 |
    +-------------+-------------+-------------+
    Best (*): 8

    xxx/oo./...: game over, X wins
    +-----+-----+-----+
    | 6 X | 7 X | 8 X |
    +-----+-----+-----+
    | 3 O | 4 O | 5   |
    +-----+-----+-----+
    | 0   | 1   | 2   |
    +-----+-----+-----+
    ");
}

#[test]
fn a_wide_board_is_drawn_compactly() {
    assert_snapshot!(run("analyze --win 4 ......./..oo.../..xx.../.......").success());
}

#[test]
fn the_options_set_the_rules_and_an_open_turn() {
    assert_eq!(analyze_as_json("--turn O xo./.../...")["turn"], "o");
    assert_eq!(analyze_as_json("--win 3 ..../..../..../....")["plies"], 5);
    assert_eq!(analyze_as_json("--misere xxx/oo./...")["result"], "o");
}

#[test]
fn what_is_not_proven_is_unknown() {
    let empty_7x7 = ".......,".repeat(7);
    let report = analyze_as_json(&empty_7x7);
    assert_eq!(report["moves"][24], json!({"cell": 24, "value": "unknown", "plies": null}));
}

#[test]
fn however_the_input_was_saved_the_answers_are_the_same() {
    let clean = "x../.o./...\nxx./oo./xo.\n";
    let expected = run_with_input("analyze", clean).success();
    for input in resaved_variants(clean) {
        assert_eq!(run_with_input("analyze", input).success(), expected);
    }
    assert_eq!(run_with_input("analyze", clean.to_uppercase()).success(), expected);
}

#[test]
fn a_bad_line_is_named_and_the_others_are_still_answered() {
    let overlong_line = ".".repeat(5000);
    let input = format!("xx./.../...\n\nx........\n{overlong_line}\n..?/.../...\n.........\n");
    let run = run_with_input("analyze --format json", input);
    assert_eq!(run.exit_code, FAILURE);
    assert_eq!(run.json_lines().len(), 2);
    assert_snapshot!(run.stderr, @"
    error: line 1: X has 2 marks and O has 0, but the counts can differ by one at most
    error: line 4: the line is longer than 4 KB
    error: line 5: the character '?' cannot be part of a position. Write x, o or a dot for each cell, and / between rows
    ");
}

#[test]
fn a_position_may_be_given_as_moves_as_a_grid_or_beginning_with_a_dash() {
    let expected = run("analyze .o./.x./...").success();
    assert_eq!(run("analyze --moves b2,7").success(), expected);
    assert_eq!(run("analyze -O--X----").success(), expected);
    for grid in resaved_variants("   | O |\n---+---+---\n   | X |\n---+---+---\n   |   |\n") {
        assert_eq!(run_with_input("analyze", grid).success(), expected);
    }
}

#[test]
fn a_zero_that_may_have_been_typed_for_o_is_not_answered() {
    let run = run("analyze 0../.x./...");
    run.assert_fails(FAILURE, "the 0 is ambiguous");
    assert_eq!(run.stdout, "");
}

#[test]
fn nine_lines_of_nine_cells_are_one_position_if_the_board_is_nine_wide() {
    let lines = format!("xxxxx....\noooo.....\n{}", ".........\n".repeat(7));
    let position = lines.trim_end().replace('\n', "/");
    for input in resaved_variants(&lines) {
        let reports = run_with_input("analyze --board 9 --format json", input).json_lines();
        assert_eq!(reports.len(), 1);
        assert_eq!(reports[0]["position"], position);
    }
}

#[test]
fn nine_lines_that_could_be_one_board_get_a_notice() {
    let rows = format!("...o.....\n....x....\n{}", ".........\n".repeat(7));

    let as_nine_boards = run_with_input("analyze --format json", &rows);
    assert_eq!(as_nine_boards.json_lines().len(), 9);
    assert_contains(&as_nine_boards.stderr, "add --board 9");

    let with_a_size = run_with_input("analyze --format json --board 3", &rows);
    assert_eq!(with_a_size.json_lines().len(), 9);
    assert_eq!(with_a_size.stderr, "");

    for not_one_board in ["....x....\n".repeat(9), ".../.../...\n".repeat(9), rows.repeat(2)] {
        assert_eq!(run_with_input("analyze --format json", not_one_board).stderr, "");
    }
}
