//! `brain`: this program as an engine that speaks the Gomocup protocol.

use crate::pipe::run_with_input;

/// Sends commands to `brain`, and returns the lines that it answers. A semicolon separates two commands.
///
/// The brain is given no time to think, so its moves are the same on every machine.
fn answers_to(commands: &str) -> Vec<String> {
    let input = format!("INFO timeout_turn 0;{commands};").replace(';', "\r\n");
    let output = run_with_input("brain --seed 1", input).success();
    output.lines().map(String::from).collect()
}

/// Returns the brain's answer to commands that begin with a `START`, leaving out its `OK` to that.
fn answer_after_start(commands: &str) -> String {
    answers_to(commands).remove(1)
}

#[test]
fn it_speaks_the_whole_protocol() {
    let answers = answers_to(
        "ABOUT;START 15;INFO colour blue;BEGIN;TAKEBACK 7,7;begin;RESTART;\
         RECTSTART 7,5;BOARD;DONE;HELLO;END;ABOUT",
    );
    assert!(answers[0].starts_with("name=\"tictactoe\", version=\""));
    assert_eq!(answers[1..], ["OK", "7,7", "OK", "7,7", "OK", "OK", "3,2", "UNKNOWN command"]);
}

#[test]
fn the_rule_decides_whether_six_in_a_row_wins() {
    // The brain can make six in a row at 17,0, and the other side threatens five at 4,9.
    let board = "BOARD;14,0,1;15,0,1;16,0,1;18,0,1;19,0,1;0,9,2;1,9,2;2,9,2;3,9,2;9,19,2;DONE";
    assert_eq!(answer_after_start(&format!("START 20;{board}")), "17,0");
    assert_eq!(answer_after_start(&format!("INFO rule 1;START 20;{board}")), "4,9");

    let under_renju = answer_after_start("START 15;INFO rule 4;BEGIN");
    assert!(under_renju.starts_with("ERROR rule 4"), "{under_renju}");
}

#[test]
fn a_malformed_line_gets_an_error_and_play_goes_on() {
    let overlong_line = "9".repeat(5000);
    for malformed in [
        "START",
        "START 99",
        "START -1",
        "TURN",
        "TURN 15,0",
        "TURN 1,x",
        "TAKEBACK 1,1",
        "BOARD;1,1,1;1,1,2;DONE;RESTART",
        "BOARD;\x1b;DONE",
        &overlong_line,
    ] {
        let answers = answers_to(&format!("START 15;{malformed};BEGIN"));
        assert!(answers[1].starts_with("ERROR "), "{malformed}: {answers:?}");
        assert_eq!(answers.last().unwrap(), "7,7", "{malformed}: {answers:?}");
    }

    assert_eq!(answers_to("BEGIN"), ["ERROR START must come first"]);
    let finished_game = "START 3;BOARD;0,0,2;1,1,2;2,2,2;DONE";
    assert_eq!(answer_after_start(finished_game), "ERROR the game is over");
}

#[cfg(unix)]
#[test]
fn under_a_name_that_begins_pbrain_it_needs_no_arguments() {
    use std::os::unix::process::CommandExt;

    use crate::pipe::{command, run_command_with_input};

    let mut renamed = command("");
    renamed.arg0("/engines/pbrain-ours");
    assert_eq!(run_command_with_input(&mut renamed, b"START 15\n").stdout, "OK\n");
}

#[test]
fn from_5x5_up_the_line_is_five_unless_it_is_told() {
    // The other side has four in the top row.
    let board = "BOARD;0,0,2;1,0,2;2,0,2;3,0,2;0,4,1;2,3,1;4,2,1;DONE";
    assert_eq!(answer_after_start(&format!("START 5;{board}")), "4,0");
    assert_eq!(
        answer_after_start(&format!("START 5;INFO win 4;{board}")),
        "ERROR the game is over"
    );
}

#[test]
fn nothing_is_printed_before_the_answer_to_about() {
    let output = run_with_input("brain", "START 15\nABOUT\n").success();
    assert!(output.starts_with("OK\nname="), "{output}");
}
