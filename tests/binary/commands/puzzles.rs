//! `puzzles`: a sheet of positions to solve, with their answers.

use serde_json::Value;

use crate::pipe::{FAILURE, run};

#[test]
fn a_seed_gives_the_same_sheet_with_the_answers_after_the_boards() {
    let sheet = run("puzzles --seed 7 --count 2").success();
    assert_eq!(sheet, run("puzzles --seed 7 --count 2").success());
    insta::assert_snapshot!(sheet);
}

#[test]
fn analyze_agrees_with_each_puzzle() {
    for board in ["3", "4", "9"] {
        let sheet = run(&format!("puzzles --seed 1 --count 4 --board {board} --format json"));
        for puzzle in sheet.json_lines() {
            assert_analyze_agrees(&puzzle);
        }
    }
}

/// Asserts that `analyze` gives a puzzle's position the value of its goal, and finds the same solutions.
fn assert_analyze_agrees(puzzle: &Value) {
    let position = puzzle["position"].as_str().unwrap();
    let turn = puzzle["turn"].as_str().unwrap();
    let report = run(&format!("analyze --format json --turn {turn} {position}")).first_json();
    assert_eq!(report["value"], puzzle["goal"]);
    assert_eq!(report["plies"], puzzle["plies"]);

    let moves = report["moves"].as_array().unwrap();
    let right_moves = moves.iter().filter(|analysed| analysed["value"] == puzzle["goal"]);
    let right_cells: Value = right_moves.map(|analysed| analysed["cell"].clone()).collect();
    assert_eq!(right_cells, puzzle["solutions"]);
}

#[test]
fn what_cannot_be_had_gets_a_message() {
    run("puzzles --count 5000").assert_fails(FAILURE, "there are only");
    run("puzzles --plies 4").assert_fails(FAILURE, "ask for an odd number");
}
