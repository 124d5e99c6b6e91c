//! Tests of ultimate, the game of nine small boards.

use insta::assert_snapshot;

use super::*;

/// Starts a game of ultimate between two people.
fn ultimate() -> Rig {
    Rig::game(Setup { rules: Rules::ultimate(false), ..people() })
}

/// The keys of a game in which O takes the centre board, and the next move is free.
const CENTRE_TAKEN: &str = "34041424";

#[test]
fn it_is_the_next_board_after_3x3_and_help_has_its_rules() {
    let mut rig = Rig::new(people(), Route::Welcome(None), None);
    rig.keys("↑↑↑→")
        .shows("ultimate")
        .lacks("A line")
        .keys("↓\r↓↓↓→\r?")
        .shows("5. With no line of boards");
    assert_eq!(rig.setup().rules, Rules::ultimate(true));
}

#[test]
fn digits_pick_a_board_when_the_move_is_free_and_then_a_cell() {
    assert_eq!(ultimate().keys("4").shows("Board 4, cell _").keys("408").moves(), [40, 30, 20]);
    assert_eq!(ultimate().keys("e5\rd4\r:0\r").moves(), [40, 30, 0]);
}

#[test]
fn the_cursor_stays_in_the_board_to_play_in_and_says_where_it_would_send() {
    let mut rig = ultimate();
    rig.keys("40").shows("O to move in board 0").shows("Cell 4 sends X to board 4");
    assert_eq!(rig.keys("→→→↑↑↑").shows("Cell 8 sends X to board 8").keys("\r").moves(), [30, 20]);
}

#[test]
fn a_refused_move_says_where_to_play() {
    ultimate().keys("44a1\r").shows("must be made in board 4");
    ultimate().keys(CENTRE_TAKEN).keys("4").shows("board 4 is closed; play in any open board");
}

#[test]
fn it_reads_in_ascii_and_at_every_size_that_holds_it() {
    let mut rig = ultimate();
    assert_snapshot!("ultimate_80x24", rig.keys(CENTRE_TAKEN).keys("85←").screen());
    rig.appearance.ascii = true;
    assert_snapshot!("ultimate_ascii", rig.screen());
    for (width, height) in [(46, 17), (64, 23), (100, 36), (200, 60)] {
        rig.resize(width, height).shows("#").shows("=").shows("q quit");
    }
}

#[test]
fn a_game_is_resumed_and_reviewed() {
    let home = Home::new();
    home.welcome(Setup { rules: Rules::ultimate(false), ..people() }).keys("2440").finish();
    let mut rig = home.welcome(people());
    assert_eq!(rig.keys("\r").moves(), [40, 30]);
    rig.keys("a").wait(60_000).is_on(On::Prompt);
    let last = rig.mistakes().last().unwrap().clone();
    rig.keys("↑").shows(&format!("Move {}: {}'s mark at", last.ply + 1, last.mover));
    assert_eq!(rig.keys("x").is_on(On::Turn).moves().len(), last.ply);
}

#[test]
fn only_what_one_types_is_shown_and_a_free_move_lights_every_open_board() {
    let mut rig = ultimate();
    rig.shows("┏━━ board 6 ━━┳━━ board 7").lacks("A   B").lacks(" 3   4");
    rig.keys("4").shows(" 3 [ 4 ] 5").lacks("┏━━ board 6").keys("7").shows("1. X 4·7");
    rig.keys("t").wait(0).shows("***").lacks("#1");
}

#[test]
fn a_digit_after_a_cursor_key_and_a_pause_is_a_move() {
    assert_eq!(ultimate().keys("44h").wait(700).keys("3").moves(), [40, 39]);
    assert_eq!(ultimate().keys("h3\r").moves(), [25]);
}
