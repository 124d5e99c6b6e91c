//! Files as other programs and other systems write them.

use std::fs;

use serde_json::json;

use crate::bots::{play, rogue};
use crate::pipe::{feed, run, run_on_file};
use crate::stats::{VERSION_1, stats};

fn data(name: &str) -> Vec<u8> {
    fs::read(format!("tests/data/{name}")).unwrap()
}

fn utf_16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn sgf_in_any_encoding_keeps_its_moves_names_and_comments() {
    for (file, kept) in
        [("shift-jis", "防御不可能"), ("gb2312", "PB[黑方]"), ("latin-1", "PB[Joueur é]")]
    {
        let exported = run(&format!("review tests/data/{file}.sgf --format sgf")).ok();
        let review = feed("review - --format json", &exported).objects().remove(0);
        assert!(exported.contains(kept), "{exported}");
        assert_eq!(
            (review["moves"].as_array().unwrap().len(), &review["result"]),
            (9, &json!("x"))
        );
    }
}

#[test]
fn utf_16_gives_what_utf_8_gives_in_every_command() {
    assert_eq!(run("review tests/data/moves-utf-16.txt").ok(), run("review --moves 4,0,8").ok());
    for (args, text) in [
        ("review -", "(;CA[Shift_JIS]SZ[3]PB[one];B[bb])\n"),
        ("review -", "Piskvorky 5x5, 11:11, 0\n1,1,0\n"),
        ("review - --game 1", VERSION_1),
        ("analyze", "x..\n.o.\n...\n"),
        ("classic", "1 1\n2 1\n1 2\n2 2\n1 3\n"),
        ("simulate --ask", "y\nn\n"),
        ("brain --seed 1 --level easy", "START 5\nBEGIN\n"),
    ] {
        assert_eq!(feed(args, utf_16(text)).ok(), feed(args, text).ok(), "{args}");
    }
    let openings = tempfile::NamedTempFile::new().unwrap();
    fs::write(&openings, utf_16("4\n0 8\n")).unwrap();
    let played = run_on_file("match easy hard --format json --openings", &openings);
    assert_eq!(played.objects()[0]["games"], 4);
}

#[test]
fn a_history_in_utf_16_gets_its_cause_and_is_not_appended_to() {
    stats("", utf_16(VERSION_1)).fails(1, "it is UTF-16");
    let history = tempfile::NamedTempFile::new().unwrap();
    fs::write(&history, utf_16(VERSION_1)).unwrap();
    run_on_file("match easy easy --save", &history).fails(1, "it is UTF-16");
    assert_eq!(fs::read(&history).unwrap(), utf_16(VERSION_1));
}

#[test]
fn a_result_or_a_tag_changes_no_rule() {
    for text in ["1. b2 a1 2. c3 a3 1-0", "[Event \"Cup\"]\n1. b2 a1 2. c3 a3 1-0"] {
        assert!(feed("review -", text).ok().starts_with("3x3: X wins, as recorded"));
    }
    feed("review -", "1. h8 i9 1-0").fails(1, "add --board");
    assert!(feed("review - --board 15", "1. h8 i9 1-0").ok().starts_with("15x15, 5 in a row"));
}

#[test]
fn ultimate_is_read_from_tags_and_from_rows_and_columns_or_the_option_is_named() {
    let tagged =
        run("review --ultimate --format json tests/data/ultimate-tagged.txt").objects().remove(0);
    assert_eq!((tagged["moves"].as_array().unwrap().len(), &tagged["result"]), (38, &json!("o")));
    let by_rows = run("review --ultimate tests/data/ultimate-row-column.txt").ok();
    assert!(by_rows.ends_with("--moves h9,e8,e6,f7,h1,e1\n"), "{by_rows}");
    for file in ["tagged", "row-column"] {
        run(&format!("review tests/data/ultimate-{file}.txt")).fails(1, "add --ultimate");
    }
    feed("review - --ultimate", "4 0\n0 8\n8 2\n").fails(1, "a board and a cell");
    feed("review - --ultimate", "0 0\n0 1\n").fails(1, "more than one way");
}

#[test]
fn a_position_of_ultimate_is_read_as_it_was_meant_or_refused_once() {
    let analyze = |input: &[u8]| feed("analyze --ultimate --format json", input);
    let printed = data("ultimate-printed-board.txt");
    let ours =
        "........./x......../........./......x../o......../.x......./........./.....o.../.........";
    let twice = analyze(&printed.repeat(2)).objects();
    assert_eq!([&twice[0]["position"], &twice[1]["position"]], [&json!(format!("{ours}@6")); 2]);
    for (refused, cause) in [
        (analyze(&data("ultimate-board-by-board.txt")), "one by one"),
        (analyze(format!("{ours}@0").as_bytes()), "count the boards from the top"),
        (analyze(ours.as_bytes()), "add @6"),
        (analyze(ours.replace('/', "").as_bytes()), "as we write it"),
        (analyze(b"O;@........;X......../........./........."), "as we write it"),
        (feed("analyze", &printed), "add --ultimate"),
    ] {
        refused.fails(1, cause);
        assert_eq!((refused.err.lines().count(), &*refused.out), (1, ""));
    }
}

#[test]
fn renju_is_shown_and_judged_only_if_the_line_length_is_given() {
    let renju = "(;GM[4]SZ[15]RU[Renju];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh])";
    let shown = feed("review - --format json", renju);
    let review = &shown.objects()[0];
    let fields = ["judged", "mistakes", "oversights", "chances"].map(|field| &review[field]);
    assert_eq!(json!(fields), json!([false, [], [], []]));
    assert_eq!(feed("review - --format json", &shown.out).out, shown.out);
    assert_ne!(feed("review - --format json --win 5", renju).objects()[0]["mistakes"], json!([]));
}

#[test]
fn nobody_is_blamed_for_the_referees_moves() {
    let saves = tempfile::NamedTempFile::new().unwrap();
    run_on_file("match expert expert --random-moves 2 --save", &saves).ok();
    for game in 1..=20 {
        let review = run_on_file(&format!("review --game {game}"), &saves).ok();
        assert!(review.matches("Given").count() == 2 && !review.contains('?'), "{review}");
    }
}

#[test]
fn a_game_with_no_moves_has_every_column() {
    let played = play("simulate --x BOT --first x --games 1 --format csv", &rogue("1 / 0"));
    assert_eq!(played.out, "game,first,moves,result\n1,x,,o\n");
}

#[test]
fn offsets_get_their_advice() {
    for command in ["review", "analyze", "simulate"] {
        let mut command = crate::pipe::command(&format!("{command} --board 15 --moves"));
        crate::pipe::finish(command.arg("-2,0, -1,-1"), b"").fails(2, "offsets from the centre");
    }
}
