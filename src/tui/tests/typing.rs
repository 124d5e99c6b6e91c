//! Tests of moves that are typed by name or number, and of keys as terminals send them.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::*;

/// Types the keys into a new game on a square board, and returns the moves that they made.
fn moves_after_typing(side: usize, keys: &str) -> Vec<usize> {
    let line_length = side.min(5);
    let mut rig = Rig::game(on_board(side, line_length));
    rig.keys(keys).wait(2000).is_on(On::Turn).moves()
}

fn key_with(modifiers: KeyModifiers, character: char) -> Event {
    Event::Key(KeyEvent::new(KeyCode::Char(character), modifiers))
}

#[test]
fn every_cell_is_played_by_the_name_that_the_board_gives_it() {
    for side in [9, 15, *Rules::SIDE_LENGTHS.end()] {
        let mut rig = Rig::game(on_board(side, 5));
        for cell in rig.setup().rules.cells() {
            let name = rig.setup().rules.cell_name(cell);
            assert_eq!(rig.keys(&name).keys("\r").moves(), [cell.index()], "{name}");
            // No letter of the name has acted as a command.
            rig.keys("u").is_on(On::Turn);
            assert!(!rig.has_quit, "{name}");
            assert!(!rig.app.session.settings.tips, "{name}");
        }
    }
}

#[test]
fn the_cursor_shows_a_name_before_enter_and_the_log_uses_it() {
    let mut rig = Rig::game(on_board(15, 5));
    rig.keys("i9").shows("Cell I9_").shows("to move   I9").keys("\r").shows("1. X I9");
    rig.keys("i9\r").shows("I9 is taken by X").keys("b16\r").shows("there is no cell b16");
}

#[test]
fn cursor_keys_move_at_once_and_digits_that_spell_no_name_are_a_number() {
    assert_eq!(moves_after_typing(15, "hh\rh112\rj0\r"), [110, 112, 0]);
    assert_eq!(moves_after_typing(9, "l5\r"), [5]);
}

#[test]
fn a_command_that_is_a_column_waits_a_second_or_for_any_other_key() {
    let mut rig = Rig::game(on_board(19, 5));
    rig.keys("a").shows("wait a second").wait(999).is_on(On::Turn).wait(1).is_on(On::Autoplay);
    rig.keys("a+").is_on(On::Turn).shows("Speed: fast");
    assert!(!rig.keys("q").keys(ESC).wait(2000).is_on(On::Turn).has_quit);
    assert!(rig.keys("q").wait(1000).has_quit);
    Rig::game(people()).keys("a").is_on(On::Autoplay);
}

#[test]
fn after_a_colon_nothing_is_a_command() {
    assert_eq!(moves_after_typing(3, ":a1\r:8\r:quit\x1b:\r:c⌫b2\r"), [0, 8, 4]);
    assert_eq!(Rig::game(on_board(19, 5)).keys(":q").wait(9000).keys("16\r").moves(), [301]);
}

#[test]
fn a_name_straight_after_yes_is_not_taken_for_the_rest_of_the_word() {
    for (answer, moves) in [("ye5\r", vec![80]), ("yes\r", vec![])] {
        let mut rig = Rig::game(on_board(19, 3));
        assert_eq!(rig.keys("a1\rb1\ra2\rb2\ra3\r").wait(600).keys(answer).moves(), moves);
    }
}

#[test]
fn alt_does_nothing_and_control_h_and_j_are_backspace_and_enter() {
    let mut rig = Rig::game(on_board(15, 5));
    rig.keys("11").event(&key_with(KeyModifiers::CONTROL, 'h')).keys("2");
    rig.event(&key_with(KeyModifiers::CONTROL, 'j'));

    let before = rig.screen();
    for character in ['1', 'a', 'q'] {
        rig.event(&key_with(KeyModifiers::ALT, character)).wait(2000);
    }
    assert_eq!(rig.screen(), before);
    assert_eq!(rig.moves(), [12]);
    assert!(!rig.has_quit);
}

#[test]
fn the_late_half_of_a_sequence_leaves_the_game_behind_the_menu() {
    for rest in ["[A", "OA", "[<35;21;12M", "[1;5C"] {
        let mut rig = Rig::game(people());
        rig.keys("40␛").wait(200).keys(rest).wait(5000).is_on(On::Welcome).keys("\r");
        assert_eq!(rig.is_on(On::Turn).moves(), [4, 0]);
    }
}

#[test]
fn a_key_that_does_nothing_says_so_on_any_screen() {
    for keys in ["ф", "４", "z", "\x1bф", "\tф"] {
        Rig::game(people()).keys(keys).shows("does nothing here. Press ?");
    }
    Rig::game(people()).keys(X_WINS).keys("yes").lacks("does nothing");
}
