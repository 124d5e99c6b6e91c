//! Files as other programs and other systems write them.

use std::fs;

use serde_json::json;
use tempfile::NamedTempFile;

use crate::history_files::{HISTORY_V1, run_stats};
use crate::pipe::{
    FAILURE, Run, WRONG_USAGE, assert_contains, assert_lacks, command, run, run_command,
    run_on_file, run_with_input,
};
use crate::python_bots::{crashing_bot, run_with_bot};

fn read_test_data(file_name: &str) -> Vec<u8> {
    fs::read(format!("tests/data/{file_name}")).unwrap()
}

/// Returns a text as PowerShell saves it: in little-endian UTF-16, with a byte-order mark and CRLF.
fn utf_16(text: &str) -> Vec<u8> {
    let windows_text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    windows_text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn sgf_in_any_encoding_keeps_its_moves_names_and_comments() {
    for (file, kept_text) in
        [("shift-jis", "防御不可能"), ("gb2312", "PB[黑方]"), ("latin-1", "PB[Joueur é]")]
    {
        let exported = run(&format!("review tests/data/{file}.sgf --format sgf")).success();
        assert_contains(&exported, kept_text);

        let review = run_with_input("review - --format json", &exported).first_json();
        assert_eq!(review["moves"].as_array().unwrap().len(), 9);
        assert_eq!(review["result"], "x");
    }
}

#[test]
fn utf_16_gives_what_utf_8_gives_in_every_command() {
    let from_file = run("review tests/data/moves-utf-16.txt").success();
    assert_eq!(from_file, run("review --moves 4,0,8").success());

    for (args, text) in [
        ("review -", "(;CA[Shift_JIS]SZ[3]PB[one];B[bb])\n"),
        ("review -", "Piskvorky 5x5, 11:11, 0\n1,1,0\n"),
        ("review - --game 1", HISTORY_V1),
        ("analyze", "x..\n.o.\n...\n"),
        ("classic", "1 1\n2 1\n1 2\n2 2\n1 3\n"),
        ("simulate --ask", "y\nn\n"),
        ("brain --seed 1 --level easy", "START 5\nBEGIN\n"),
    ] {
        let from_utf_8 = run_with_input(args, text).success();
        let from_utf_16 = run_with_input(args, utf_16(text)).success();
        assert_eq!(from_utf_16, from_utf_8, "{args}");
    }

    let openings = NamedTempFile::new().unwrap();
    fs::write(&openings, utf_16("4\n0 8\n")).unwrap();
    let played = run_on_file("match easy hard --format json --openings", &openings);
    assert_eq!(played.first_json()["games"], 4);
}

#[test]
fn a_history_in_utf_16_gets_its_cause_and_is_not_appended_to() {
    run_stats("", utf_16(HISTORY_V1)).assert_fails(FAILURE, "it is encoded as UTF-16");
    let history = NamedTempFile::new().unwrap();
    fs::write(&history, utf_16(HISTORY_V1)).unwrap();
    run_on_file("match easy easy --save", &history)
        .assert_fails(FAILURE, "it is encoded as UTF-16");
    assert_eq!(fs::read(&history).unwrap(), utf_16(HISTORY_V1));
}

#[test]
fn a_result_or_a_tag_changes_no_rule() {
    for record in ["1. b2 a1 2. c3 a3 1-0", "[Event \"Cup\"]\n1. b2 a1 2. c3 a3 1-0"] {
        let review = run_with_input("review -", record).success();
        assert!(review.starts_with("3x3: X wins, as recorded"), "{review}");
    }

    let beyond_3x3 = "1. h8 i9 1-0";
    run_with_input("review -", beyond_3x3).assert_fails(FAILURE, "add --board");
    let review = run_with_input("review - --board 15", beyond_3x3).success();
    assert!(review.starts_with("15x15, 5 in a row"), "{review}");
}

#[test]
fn ultimate_is_read_from_tags_and_from_rows_and_columns_or_the_option_is_named() {
    let tagged = run("review --ultimate --format json tests/data/ultimate-tagged.txt").first_json();
    assert_eq!(tagged["moves"].as_array().unwrap().len(), 38);
    assert_eq!(tagged["result"], "o");

    let by_rows = run("review --ultimate tests/data/ultimate-row-column.txt").success();
    assert!(by_rows.ends_with("--moves h9,e8,e6,f7,h1,e1\n"), "{by_rows}");

    for file in ["tagged", "row-column"] {
        run(&format!("review tests/data/ultimate-{file}.txt"))
            .assert_fails(FAILURE, "add --ultimate");
    }
    run_with_input("review - --ultimate", "4 0\n0 8\n8 2\n")
        .assert_fails(FAILURE, "a board and a cell");
    run_with_input("review - --ultimate", "0 0\n0 1\n").assert_fails(FAILURE, "more than one way");
}

#[test]
fn a_position_of_ultimate_is_read_as_it_was_meant_or_refused_once() {
    let analyze = |input: &[u8]| run_with_input("analyze --ultimate --format json", input);
    let printed_board = read_test_data("ultimate-printed-board.txt");
    // This is the printed board in our own notation, without the `@6` that names the board to play in.
    let cells =
        "........./x......../........./......x../o......../.x......./........./.....o.../.........";

    let reports = analyze(&printed_board.repeat(2)).json_lines();
    assert_eq!(reports[0]["position"], format!("{cells}@6"));
    assert_eq!(reports[1]["position"], format!("{cells}@6"));

    let board_by_board = read_test_data("ultimate-board-by-board.txt");
    assert_refused_once(analyze(&board_by_board), "one by one");
    assert_refused_once(analyze(format!("{cells}@0").as_bytes()), "count the boards from the top");
    assert_refused_once(analyze(cells.as_bytes()), "add @6");
    assert_refused_once(analyze(cells.replace('/', "").as_bytes()), "as we write it");
    assert_refused_once(analyze(b"O;@........;X......../........./........."), "as we write it");
    assert_refused_once(run_with_input("analyze", &printed_board), "add --ultimate");
}

/// Asserts that a run printed nothing but one line of error, which contains `cause`.
#[track_caller]
fn assert_refused_once(refused: Run, cause: &str) {
    refused.assert_fails(FAILURE, cause);
    assert_eq!(refused.stderr.lines().count(), 1);
    assert_eq!(refused.stdout, "");
}

#[test]
fn renju_is_shown_and_judged_only_if_the_line_length_is_given() {
    let renju = "(;GM[4]SZ[15]RU[Renju];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh])";
    let shown = run_with_input("review - --format json", renju);
    let review = shown.first_json();
    assert_eq!(review["judged"], false);
    for field in ["mistakes", "oversights", "chances"] {
        assert_eq!(review[field], json!([]), "{field}");
    }

    let shown_again = run_with_input("review - --format json", &shown.stdout);
    assert_eq!(shown_again.stdout, shown.stdout);

    let judged = run_with_input("review - --format json --win 5", renju).first_json();
    assert_ne!(judged["mistakes"], json!([]));
}

#[test]
fn nobody_is_blamed_for_the_referees_moves() {
    let saves = NamedTempFile::new().unwrap();
    run_on_file("match expert expert --random-moves 2 --save", &saves).success();
    for game in 1..=20 {
        let review = run_on_file(&format!("review --game {game}"), &saves).success();
        assert_eq!(review.matches("Given").count(), 2, "{review}");
        // A review marks each mistake with a question mark.
        assert_lacks(&review, "?");
    }
}

#[test]
fn a_game_with_no_moves_has_every_column() {
    let played = run_with_bot("simulate --x BOT --first x --games 1 --format csv", &crashing_bot());
    assert_eq!(played.stdout, "game,first,moves,result\n1,x,,o\n");
}

#[test]
fn offsets_get_their_advice() {
    for subcommand in ["review", "analyze", "simulate"] {
        let mut with_offsets = command(&format!("{subcommand} --board 15"));
        with_offsets.args(["--moves", "-2,0, -1,-1"]);
        run_command(&mut with_offsets).assert_fails(WRONG_USAGE, "offsets from the centre");
    }
}
