//! Ultimate through the commands, and CodinGame's protocol from both ends.

use serde_json::json;

use crate::bots::{PYTHON, play};
use crate::pipe::{feed, run, run_on_file};

const AFTER_E5: &str =
    "........./........./........./........./....x..../........./........./........./.........@4";

#[test]
fn a_position_names_the_board_to_play_in() {
    let report = run("analyze --ultimate --moves e5 --format json").objects().remove(0);
    assert_eq!(
        (&report["position"], report["moves"].as_array().unwrap().len()),
        (&json!(AFTER_E5), 8)
    );
    assert_eq!(run(&format!("analyze --ultimate --format json {AFTER_E5}")).objects(), [report]);
    run(&format!("analyze {AFTER_E5}")).fails(1, "add --ultimate");
    run("analyze --ultimate --moves e5,a1").fails(2, "must be made in the centre board");
}

#[test]
fn what_cannot_go_with_it_says_so() {
    for (args, cause) in [
        ("simulate --ultimate --board 9", "cannot be used with"),
        ("simulate --most-boards", "--ultimate"),
        ("check expert --ultimate", "too many lines"),
        ("review --ultimate --moves e5 --format sgf", "SGF cannot hold"),
    ] {
        run(args).fails(2, cause);
    }
}

#[test]
fn classic_names_the_board_and_a_saved_game_has_its_rules() {
    insta::assert_snapshot!(feed("classic --ultimate", "5 5\n1 1\n6 4\n").out);
    let saves = tempfile::NamedTempFile::new().unwrap();
    run_on_file("match easy random --ultimate --most-boards --games 1 --save", &saves).ok();
    let line = std::fs::read_to_string(&saves).unwrap();
    assert!(line.starts_with(r#"{"version":4,"#), "{line}");
    assert!(line.contains(
        r#""width":9,"height":9,"win":3,"misere":false,"ultimate":true,"most_boards":true"#
    ));
    assert!(run_on_file("stats --history", &saves).ok().contains("ultimate, most boards"));
}

#[test]
fn the_example_bot_and_our_brain_play_game_after_game_from_an_opening_of_one_move() {
    let brain =
        format!("bot:'{}' brain --ultimate --level hard --seed 1", env!("CARGO_BIN_EXE_tictactoe"));
    for bot in [format!("bot:{PYTHON} examples/ultimate.py"), brain] {
        for opening in [0, 1] {
            let played = play(
                &format!(
                    "match BOT easy --ultimate --games 4 --random-moves {opening} --format json"
                ),
                &bot,
            );
            assert!(
                played.objects().iter().all(|row| row["games"] == 4 && row["forfeits"] == 0),
                "{}",
                played.err
            );
        }
        play("simulate --ultimate --o BOT --moves e5,d4", &bot)
            .fails(2, "more than one opening move");
    }
}

#[test]
fn a_bot_that_ignores_the_legal_moves_forfeits_and_cannot_be_given_an_opening() {
    let bot = format!(
        "bot:{PYTHON} -c 'while True: print(4, 4, \"hello\", flush=True); [input() for _ in range(int(input() and input()))]'"
    );
    let game = play("simulate --ultimate --x BOT --first x --games 1 --format json", &bot)
        .objects()
        .remove(0);
    assert!(
        game["moves"][0] == 40 && game["forfeit"].as_str().unwrap().contains("4 4 is taken"),
        "{game}"
    );
    play("simulate --ultimate --x BOT --moves a1", &bot)
        .fails(2, "ignores the list of legal moves");
}

#[test]
fn brain_reads_rows_before_columns_from_the_top() {
    assert_eq!(feed("brain --ultimate --seed 1", "0 2\r\n1\r\n1 7\r\n").ok(), "1 7\n");
    feed("brain --ultimate --seed 1", "0 2\n1\n7 1\n")
        .fails(1, "none of the listed moves is legal");
}
