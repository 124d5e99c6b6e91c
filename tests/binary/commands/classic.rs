//! `classic`: the game that is played line by line, by typing a row and a column.

use insta::assert_snapshot;

use crate::pipe::{FAILURE, assert_contains, assert_lacks, resaved_variants, run, run_with_input};

/// The answers, a row and then a column for each move, with which X completes the first row.
const X_WINS: &str = "1\n1\n2\n1\n1\n2\n2\n2\n1\n3\n";
/// The last line of a drawing of the 3x3 board.
const END_OF_BOARD: &str = "\\-----/\n";

/// Returns what follows the last `marker` in a text.
fn after_last<'a>(text: &'a str, marker: &str) -> &'a str {
    let (_before, after) = text.rsplit_once(marker).unwrap();
    after
}

#[test]
fn a_whole_game_reads_as_it_would_at_a_terminal() {
    assert_snapshot!(run_with_input("classic", X_WINS).success());
}

#[test]
fn however_the_input_was_saved_the_transcript_is_the_same() {
    let expected = run_with_input("classic", X_WINS).success();
    for input in resaved_variants(X_WINS) {
        assert_eq!(run_with_input("classic", input).success(), expected);
    }
}

#[test]
fn a_row_and_a_column_can_share_a_line_and_a_draw_ends_the_game() {
    let drawn_game = "2 2\n3,1\n1, 3\n3 3\n3 2\n1 2\n2 1\n2 3\n1 1\n";
    let transcript = run_with_input("classic", drawn_game).success();
    assert!(transcript.ends_with("It's a draw!\n"), "{transcript}");
    assert_lacks(&transcript, "enter col");
}

#[test]
fn each_bad_answer_gets_one_line_and_the_same_player_is_asked_again() {
    let overlong_line = "1".repeat(5000);
    let input = format!("2 2\n4\n-1\n99999999999999999999\ntwo\n1 2 3\n2\n0\n2\n{overlong_line}\n");
    let run = run_with_input("classic", input);
    run.assert_fails(FAILURE, "the input ended before the game did");
    assert_snapshot!(after_last(&run.stdout, END_OF_BOARD), @r#"
    player O enter row: 4
    4 is out of range: the row must be from 1 to 3.
    player O enter row: -1
    -1 is out of range: the row must be from 1 to 3.
    player O enter row: 99999999999999999999
    99999999999999999999 is out of range: the row must be from 1 to 3.
    player O enter row: two
    "two" is not a whole number: the row must be from 1 to 3.
    player O enter row: 1 2 3
    Give a row, or a row and a column, such as 2 or 2 3.
    player O enter row: 2
    player O enter col: 0
    0 is out of range: the column must be from 1 to 3.
    player O enter col: 2
    Row 2, col 2 is already taken by X.
    player O enter row: 
    Refused: the line is longer than 4 KB.
    player O enter row:
    "#);
}

#[test]
fn a_computer_plays_in_one_line_and_a_fresh_seed_is_shown_only_if_it_matters() {
    let transcript = run_with_input("classic --o expert --seed 1", "1 1\n").stdout;
    let between_two_boards = "player O plays row 2, col 2\nThe board currently is:\n";
    assert_contains(&transcript, &format!("{END_OF_BOARD}{between_two_boards}"));

    let unseeded = run("classic --x random --o random");
    let seed = unseeded.stderr.trim().strip_prefix("Seed ").unwrap();
    let seeded = run(&format!("classic --x random --o random --seed {seed}"));
    assert_eq!(seeded.success(), unseeded.stdout);
}

#[test]
fn a_larger_board_has_its_rows_and_columns_numbered() {
    let transcript = run_with_input("classic --board 11x3", "3 11\n").stdout;
    assert_snapshot!(after_last(&transcript, "currently is:"));
}

#[test]
fn in_misere_the_line_loses() {
    let transcript = run_with_input("classic --misere", X_WINS).success();
    assert!(transcript.ends_with("Player O wins!\n"), "{transcript}");
}
