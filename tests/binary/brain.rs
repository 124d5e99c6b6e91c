use crate::pipe::feed;

fn answers(lines: &str) -> Vec<String> {
    let script = format!("INFO timeout_turn 0\r\n{}\r\n", lines.replace(';', "\r\n"));
    feed("brain --seed 1", script).ok().lines().map(String::from).collect()
}

#[test]
fn it_speaks_the_whole_protocol() {
    let said = answers(
        "ABOUT;START 15;INFO colour blue;BEGIN;TAKEBACK 7,7;begin;RESTART;RECTSTART 7,5;BOARD;DONE;HELLO;END;ABOUT",
    );
    assert!(said[0].starts_with("name=\"tictactoe\", version=\""));
    assert_eq!(said[1..], ["OK", "7,7", "OK", "7,7", "OK", "OK", "3,2", "UNKNOWN command"]);
}

#[test]
fn the_rule_decides_whether_six_in_a_row_wins() {
    let board = "BOARD;14,0,1;15,0,1;16,0,1;18,0,1;19,0,1;0,9,2;1,9,2;2,9,2;3,9,2;9,19,2;DONE";
    assert_eq!(answers(&format!("START 20;{board}"))[1], "17,0");
    assert_eq!(answers(&format!("INFO rule 1;START 20;{board}"))[1], "4,9");
    assert!(answers("START 15;INFO rule 4;BEGIN")[1].starts_with("ERROR rule 4"));
}

#[test]
fn a_malformed_line_gets_an_error_and_play_goes_on() {
    for line in [
        "START",
        "START 99",
        "START -1",
        "TURN",
        "TURN 15,0",
        "TURN 1,x",
        "TAKEBACK 1,1",
        "BOARD;1,1,1;1,1,2;DONE;RESTART",
        "BOARD;\x1b;DONE",
        &"9".repeat(5000),
    ] {
        let said = answers(&format!("START 15;{line};BEGIN"));
        assert!(said[1].starts_with("ERROR ") && said[said.len() - 1] == "7,7", "{line}: {said:?}");
    }
    assert_eq!(answers("BEGIN"), ["ERROR START must come first"]);
    assert_eq!(answers("START 3;BOARD;0,0,2;1,1,2;2,2,2;DONE")[1], "ERROR the game is over");
}

#[cfg(unix)]
#[test]
fn under_a_name_that_begins_pbrain_it_needs_no_arguments() {
    use std::os::unix::process::CommandExt;

    assert_eq!(
        crate::pipe::finish(crate::pipe::command("").arg0("/engines/pbrain-ours"), b"START 15\n")
            .out,
        "OK\n"
    );
}

#[test]
fn from_5x5_up_the_line_is_five_unless_it_is_told() {
    let board = "BOARD;0,0,2;1,0,2;2,0,2;3,0,2;0,4,1;2,3,1;4,2,1;DONE";
    assert_eq!(answers(&format!("START 5;{board}"))[1], "4,0");
    assert_eq!(answers(&format!("START 5;INFO win 4;{board}"))[1], "ERROR the game is over");
}

#[test]
fn nothing_is_printed_before_the_answer_to_about() {
    assert!(feed("brain", "START 15\nABOUT\n").ok().starts_with("OK\nname="));
}
