use insta::assert_snapshot;

use crate::pipe::{feed, resaved, run};

const X_WINS: &str = "1\n1\n2\n1\n1\n2\n2\n2\n1\n3\n";

#[test]
fn a_whole_game_reads_as_it_would_at_a_terminal() {
    assert_snapshot!(feed("classic", X_WINS).ok());
}

#[test]
fn however_the_input_was_saved_the_transcript_is_the_same() {
    for input in resaved(X_WINS) {
        assert_eq!(feed("classic", input).ok(), feed("classic", X_WINS).ok());
    }
}

#[test]
fn a_row_and_a_column_can_share_a_line_and_a_draw_ends_the_game() {
    let out = feed("classic", "2 2\n3,1\n1, 3\n3 3\n3 2\n1 2\n2 1\n2 3\n1 1\n").ok();
    assert!(out.ends_with("It's a draw!\n") && !out.contains("enter col"));
}

#[test]
fn each_bad_answer_gets_one_line_and_the_same_player_is_asked_again() {
    let input =
        format!("2 2\n4\n-1\n99999999999999999999\ntwo\n1 2 3\n2\n0\n2\n{}\n", "1".repeat(5000));
    let run = feed("classic", input);
    run.fails(1, "the input ended before the game did");
    assert_snapshot!(run.out.rsplit("\\-----/\n").next().unwrap(), @r#"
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
    let out = feed("classic --o expert --seed 1", "1 1\n").out;
    assert!(out.contains("\\-----/\nplayer O plays row 2, col 2\nThe board currently is:\n"));
    let first = run("classic --x random --o random");
    let seed = first.err.trim().strip_prefix("Seed ").unwrap();
    assert_eq!(run(&format!("classic --x random --o random --seed {seed}")).ok(), first.out);
}

#[test]
fn a_larger_board_has_its_rows_and_columns_numbered() {
    let out = feed("classic --board 11x3", "3 11\n").out;
    assert_snapshot!(out.rsplit("currently is:").next().unwrap());
}

#[test]
fn in_misere_the_line_loses() {
    assert!(feed("classic --misere", X_WINS).ok().ends_with("Player O wins!\n"));
}
