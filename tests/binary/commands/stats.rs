//! `stats`: the all-time record, from histories of each version and from damaged ones.

use insta::assert_snapshot;

use crate::history_files::{HISTORY_V1, run_stats};
use crate::pipe::{FAILURE, assert_contains, resaved_variants, run};

#[test]
fn a_version_1_file_opens_whole() {
    assert_snapshot!(run_stats("", HISTORY_V1).success(), @"
    Board                    X      O       Assisted  Games  X wins  O wins   Draws
    3x3                      human  expert  no            2  0   0%  1  50%  1  50%
    3x3                      human  expert  yes           1  0   0%  0   0%  1 100%
    4x3, 3 in a row, misère  easy   human   no            1  0   0%  1 100%  0   0%
    15x15, 5 in a row        human  random  no            1  1 100%  0   0%  0   0%
    ");
    assert_snapshot!(run_stats("--format json", HISTORY_V1).success(), @r#"
    {"width":3,"height":3,"win":3,"misere":false,"x":"human","o":"expert","assisted":false,"games":2,"x_wins":0,"o_wins":1,"draws":1}
    {"width":3,"height":3,"win":3,"misere":false,"x":"human","o":"expert","assisted":true,"games":1,"x_wins":0,"o_wins":0,"draws":1}
    {"width":4,"height":3,"win":3,"misere":true,"x":"easy","o":"human","assisted":false,"games":1,"x_wins":0,"o_wins":1,"draws":0}
    {"width":15,"height":15,"win":5,"misere":false,"x":"human","o":"random","assisted":false,"games":1,"x_wins":1,"o_wins":0,"draws":0}
    "#);
}

#[test]
fn files_of_versions_2_and_3_open_whole() {
    let files =
        [include_str!("../../data/history-v2.jsonl"), include_str!("../../data/history-v3.jsonl")];
    let run = run_stats("", files.concat());
    assert_eq!(run.stderr, "");
    assert_snapshot!(run.success(), @r#"
    Board                      X       O                             Assisted  Games  X wins  O wins   Draws
    3x3                        human   hard                          no            1  0   0%  1 100%  0   0%
    3x3                        human   bot:python3 -c print(\"OK\")  no            1  1 100%  0   0%  0   0%
    3x3                        remote  human                         no            1  1 100%  0   0%  0   0%
    ultimate                   human   easy                          yes           1  0   0%  1 100%  0   0%
    ultimate, most boards      human   easy                          yes           1  0   0%  1 100%  0   0%
    20x20, exactly 5 in a row  human   human                         no            1  1 100%  0   0%  0   0%
    "#);
}

#[test]
fn names_that_differ_only_in_case_have_one_row_with_the_last_spelling() {
    let run = run_stats("", include_str!("../../data/history-v5.jsonl"));
    assert_eq!(run.stderr, "");
    assert_snapshot!(run.success(), @"
    Board  X    O       Assisted  Games  X wins  O wins   Draws
    3x3    ana  bo      no            2  2 100%  0   0%  0   0%
    3x3    ana  expert  no            1  1 100%  0   0%  0   0%
    3x3    ana  expert  yes           1  0   0%  1 100%  0   0%
    ");
}

#[test]
fn however_the_file_was_saved_the_record_is_the_same() {
    let expected = run_stats("", HISTORY_V1).success();
    for history in resaved_variants(HISTORY_V1) {
        assert_eq!(run_stats("", history).success(), expected);
    }
}

#[test]
fn each_bad_line_is_skipped_by_number_and_the_rest_count() {
    let torn_line = r#"{"ver"#;
    let newer_line = r#"{"version":6,"moves":"4 0"}"#;
    let overlong_line = "x".repeat(70_000);
    let run = run_stats("", format!("{torn_line}\n\n{newer_line}\n{overlong_line}\n{HISTORY_V1}"));
    assert_eq!(run.exit_code, 0);
    assert_eq!(run.stdout, run_stats("", HISTORY_V1).success());

    let causes = [
        "line 1 was skipped: it is incomplete",
        "line 3 was skipped: it has format version 6",
        "line 4 was skipped: the line is longer than 64 KB",
    ];
    assert_eq!(run.stderr.lines().count(), causes.len());
    for (notice, cause) in run.stderr.lines().zip(causes) {
        assert_contains(notice, cause);
    }
}

#[test]
fn with_no_games_it_says_so_and_json_stays_empty() {
    let as_text = run("stats --history no/such/file").success();
    assert!(as_text.starts_with("There are no finished games"), "{as_text}");

    let as_json = run_stats("--format json", "");
    assert_eq!(as_json.exit_code, 0);
    assert_eq!(as_json.stdout, "");
    assert!(as_json.stderr.starts_with("There are no finished games"), "{}", as_json.stderr);
}

#[test]
fn a_history_that_cannot_be_read_is_an_error() {
    run("stats --history .").assert_fails(FAILURE, "cannot read .");
}
