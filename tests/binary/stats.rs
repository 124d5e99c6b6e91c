use insta::assert_snapshot;

use crate::pipe::{self, Run, resaved};

/// Never edit this file: every release must read it as it stands.
pub const VERSION_1: &str = include_str!("../data/history-v1.jsonl");

pub fn stats(args: &str, history: impl AsRef<[u8]>) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, history).unwrap();
    pipe::finish(pipe::command(&format!("stats {args} --history")).arg(file.path()), b"")
}

#[test]
fn a_version_1_file_opens_whole() {
    assert_snapshot!(stats("", VERSION_1).ok(), @"
    Board                    X      O       Assisted  Games  X wins  O wins   Draws
    3x3                      human  expert  no            2  0   0%  1  50%  1  50%
    3x3                      human  expert  yes           1  0   0%  0   0%  1 100%
    4x3, 3 in a row, misère  easy   human   no            1  0   0%  1 100%  0   0%
    15x15, 5 in a row        human  random  no            1  1 100%  0   0%  0   0%
    ");
    assert_snapshot!(stats("--format json", VERSION_1).ok(), @r#"
    {"width":3,"height":3,"win":3,"misere":false,"x":"human","o":"expert","assisted":false,"games":2,"x_wins":0,"o_wins":1,"draws":1}
    {"width":3,"height":3,"win":3,"misere":false,"x":"human","o":"expert","assisted":true,"games":1,"x_wins":0,"o_wins":0,"draws":1}
    {"width":4,"height":3,"win":3,"misere":true,"x":"easy","o":"human","assisted":false,"games":1,"x_wins":0,"o_wins":1,"draws":0}
    {"width":15,"height":15,"win":5,"misere":false,"x":"human","o":"random","assisted":false,"games":1,"x_wins":1,"o_wins":0,"draws":0}
    "#);
}

#[test]
fn files_of_versions_2_and_3_open_whole() {
    let files =
        [include_str!("../data/history-v2.jsonl"), include_str!("../data/history-v3.jsonl")];
    let run = stats("", files.concat());
    assert_eq!(run.err, "");
    assert_snapshot!(run.ok(), @r#"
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
fn however_the_file_was_saved_the_record_is_the_same() {
    for text in resaved(VERSION_1) {
        assert_eq!(stats("", text).ok(), stats("", VERSION_1).ok());
    }
}

#[test]
fn each_bad_line_is_skipped_by_number_and_the_rest_count() {
    let newer = r#"{"version":5,"moves":"4 0"}"#;
    let run = stats("", format!("{{\"ver\n\n{newer}\n{}\n{VERSION_1}", "x".repeat(70_000)));
    assert_eq!((run.code, run.out), (0, stats("", VERSION_1).ok()));
    let causes = [
        "line 1 skipped: it is torn",
        "line 3 skipped: it has format version 5",
        "line 4 skipped: the line is longer than 64 KB",
    ];
    assert_eq!(run.err.lines().count(), causes.len());
    assert!(run.err.lines().zip(causes).all(|(line, cause)| line.contains(cause)), "{}", run.err);
}

#[test]
fn with_no_games_it_says_so_and_json_stays_empty() {
    assert!(pipe::run("stats --history no/such/file").ok().starts_with("No finished games"));
    let run = stats("--format json", "");
    assert!(run.code == 0 && run.out.is_empty() && run.err.starts_with("No finished games"));
}

#[test]
fn a_history_that_cannot_be_read_is_an_error() {
    pipe::run("stats --history .").fails(1, "cannot read .");
}
