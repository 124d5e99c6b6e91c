//! The full-screen game in a terminal: its keys, its mouse, its window, and terminals that will not do.

use itertools::Itertools;

use crate::pipe::{WRONG_USAGE, assert_contains, run};
use crate::pty::{INTERRUPTED, Pty};
use crate::retry::retry_until;
use crate::signals::start_script;

/// These arguments start a game between two people at once, and save nothing.
pub const TWO_PEOPLE: &str = "--no-history --x human --first x --seed 1";
/// These arguments start a simulation that does not end while a test runs.
pub const ENDLESS_SIMULATION: &str = "simulate --summary --threads 1 --games 1000000000000";
/// The progress bar of a simulation shows this text.
pub const PROGRESS_BAR: &str = "games,";

pub const CTRL_C: &str = "\x03";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// Starts a game between two people, and waits until it asks for the first move.
pub fn start_game() -> Pty {
    let mut pty = Pty::start(TWO_PEOPLE);
    pty.sees("X to move");
    pty
}

#[test]
fn a_game_from_the_welcome_screen_ends_with_the_scores_on_the_normal_screen() {
    let mut pty = Pty::start("--no-history --first x --seed 7");
    // The key 2 starts a game between two people.
    pty.sees("Welcome to Tic-Tac-Toe").send("2031425").sees("Play another game?");
    pty.send("no\r").sees("Final scores");
    assert_eq!(pty.send("\r").ends(), 0);

    let scores = "Games    1\nX wins   1 100.0%\nO wins   0   0.0%\nDraws    0   0.0%\nSeed     7";
    assert_eq!(pty.text().trim(), scores);
}

#[test]
fn the_computer_replies() {
    let mut pty = Pty::start("--no-history --o expert --first x --speed fast");
    pty.sees("Your move").send("8").sees("2. O 4");
}

#[test]
fn a_burst_of_five_thousand_keys_is_all_handled() {
    let arrows_that_cancel_out = [RIGHT, LEFT, UP, DOWN].concat().repeat(1250);
    let mut pty = start_game();
    pty.send(&arrows_that_cancel_out);
    pty.send(&format!("{UP}\r")).sees("1. X 7");
}

#[test]
fn pasted_text_makes_no_moves() {
    let paste = "\x1b[200~012q\r\x1b[201~";
    start_game().send(&format!("{paste}8")).sees("1. X 8");
}

#[test]
fn the_mouse_places_a_mark_unless_it_is_left_to_the_terminal() {
    let click_on_top_left_cell = "\x1b[<0;8;5M\x1b[<0;8;5m";
    start_game().send(click_on_top_left_cell).sees("1. X 6");

    let mut pty = Pty::start(&format!("{TWO_PEOPLE} --no-mouse"));
    pty.sees("X to move");
    assert_eq!(pty.parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn the_game_survives_any_window() {
    let mut pty = start_game();
    pty.send("4").sees("1. X 4");
    // In a window that is too small, the game says what size it needs.
    pty.resize(0, 0).resize(30, 10).sees("40x12");
    pty.resize(100, 30).sees("1. X 4").send("0").sees("2. O 0");
    assert_eq!(pty.send("q").ends(), 0);
}

#[test]
fn a_resize_after_an_unknown_sequence_repaints() {
    let unknown_sequence = "\x1b[E";
    let mut pty = start_game();
    pty.send("4").sees("1. X 4");
    pty.send(unknown_sequence).resize(30, 10).sees("40x12");
}

#[test]
fn autoplay_flat_out_scores_what_the_simulator_scores() {
    let mut pty = Pty::start("--no-history --games 300000 --speed max --seed 9");
    pty.sees("Play another game?").send("q").ends();

    let simulated = run("simulate --games 300000 --seed 9 --summary").success();
    let without_exact_odds =
        simulated.lines().map(|line| line.split("  exact").next().unwrap()).join("\n");
    assert_eq!(pty.text().trim(), without_exact_odds);
}

/// Returns the number of games on the scoreboard, or 0 if the screen shows none.
fn games_on_scoreboard(pty: &Pty) -> u64 {
    let screen = pty.text();
    let Some((_, after_label)) = screen.split_once("Games") else {
        return 0;
    };
    let number = after_label.split_whitespace().next().unwrap_or_default();
    number.parse().unwrap_or(0)
}

/// Each step waits for something that only a new frame can show.
#[test]
fn keys_answer_during_endless_play() {
    let mut pty = start_game();
    // These keys raise the speed to its highest, and start autoplay.
    pty.send("++c").until("many games", |pty| games_on_scoreboard(pty) > 1000);
    let games_so_far = games_on_scoreboard(&pty);
    pty.until("more games", |pty| games_on_scoreboard(pty) > games_so_far);

    pty.send("?").sees("Move the cursor");
    assert_eq!(pty.send("q").ends(), 0);
}

#[test]
fn keys_answer_during_a_search() {
    // The status line shows the cursor's cell after these words.
    const BEFORE_KEY: &str = "thinking...   J10";
    const AFTER_KEY: &str = "thinking...   J11";
    const REPLY: &str = "2. O";

    let move_cursor_during_search = || {
        let mut pty = Pty::start("--no-history --board 19 --o expert --first x --speed slow");
        pty.sees("Your move").send("\r").sees_either(BEFORE_KEY, REPLY);
        pty.send(UP).sees_either(AFTER_KEY, REPLY);
        pty
    };
    // On a busy machine the reply can come before the key does.
    let mut pty = retry_until(move_cursor_during_search, |pty| pty.shows(AFTER_KEY));
    assert_contains(&pty.text(), AFTER_KEY);

    pty.send("u").sees("Your move");
    assert_eq!(pty.send("q").ends(), 0);
}

#[test]
fn the_keypad_is_put_back_to_digits() {
    let leave_keypad_in_application_mode = r"printf '\033='";
    let script = format!(r#"{leave_keypad_in_application_mode}; "$0" {TWO_PEOPLE}"#);
    let mut pty = start_script("sh", &script);
    pty.sees("X to move");
    assert!(!pty.parser.screen().application_keypad());
}

#[test]
fn a_terminal_without_unicode_gets_ascii() {
    for (variables, is_ascii) in [
        ("TERM=linux", true),
        ("LANG=C", true),
        ("LC_ALL=de_DE.ISO-8859-1 LANG=en_US.UTF-8", true),
        ("LC_CTYPE=en_US.utf8 LANG=C", false),
        ("LANG=", false),
    ] {
        let script = format!(r#"unset LANG LC_ALL LC_CTYPE; {variables} "$0" {TWO_PEOPLE}"#);
        let screen = start_script("sh", &script).sees("q quit").text();
        assert_eq!(screen.is_ascii(), is_ascii, "{variables}");
    }
}

#[test]
fn without_a_fit_terminal_it_says_why_and_changes_nothing() {
    const ESCAPE: u8 = 0x1b;

    for (command, cause) in [
        (r#"TERM=dumb "$0""#, "TERM=dumb"),
        (r#""$0" >/dev/null"#, "output"),
        (r#""$0" </dev/null"#, "input"),
    ] {
        let mut pty = start_script("sh", &format!("export TICTACTOE_HISTORY=/dev/null; {command}"));
        assert_eq!(pty.sees(cause).ends(), 1);
        assert_contains(&pty.text(), "tictactoe classic");
        assert!(!pty.bytes.contains(&ESCAPE));
    }
}

#[test]
fn help_version_and_a_wrong_flag_change_no_mode() {
    const START_OF_MODE_CHANGE: &str = "\x1b[?";

    for (args, exit_code) in [("--help", 0), ("--version", 0), ("--wrong", 2)] {
        let mut pty = Pty::start(args);
        assert_eq!(pty.ends(), exit_code);
        assert!(!String::from_utf8_lossy(&pty.bytes).contains(START_OF_MODE_CHANGE));
    }
}

#[test]
fn a_lasting_simulation_shows_a_progress_bar_and_ctrl_c_ends_it() {
    let mut pty = Pty::start(ENDLESS_SIMULATION);
    pty.sees(PROGRESS_BAR);
    assert_eq!(pty.send(CTRL_C).ends(), INTERRUPTED);
}

#[test]
fn names_and_learn_are_given_on_the_command_line() {
    let mut named = Pty::start("--no-history --first x --names Ann,Bo");
    named.sees("Ann vs Bo").send("\r4").sees("Bo to move");

    Pty::start("--no-history --learn").sees("Take a win");
    run("--names Ann").assert_fails(WRONG_USAGE, "two names");
}
