//! How the program gives the terminal back when it is ended or suspended, and takes it again.
//!
//! In the scripts, `$0` is the program, and `set -m` turns on job control as at a prompt.

use std::time::Duration;

use rustix::process::Signal;

use super::screen::{CTRL_C, ENDLESS_SIMULATION, PROGRESS_BAR, TWO_PEOPLE, start_game};
use crate::pty::{INTERRUPTED, Pty};
use crate::signals::start_script;

/// These keys play cell 4, and then press Ctrl-Z.
const MOVE_AND_CTRL_Z: &str = "4\x1a";

/// Asserts that a game whose one move was 4 is on the screen again, takes a move, and quits well.
#[track_caller]
fn assert_game_goes_on(pty: &mut Pty) {
    pty.sees("1. X 4").send("0").sees("2. O 0");
    assert_eq!(pty.send("q").ends(), 0);
}

#[test]
fn quitting_and_each_signal_give_the_terminal_back() {
    assert_eq!(start_game().send("q").ends(), 0);
    assert_eq!(start_game().send(CTRL_C).ends(), INTERRUPTED);
    for (signal, exit_code) in
        [(Signal::INT, 130), (Signal::TERM, 143), (Signal::QUIT, 131), (Signal::HUP, 129)]
    {
        assert_eq!(start_game().signal(signal).ends(), exit_code);
    }
}

#[test]
fn closing_the_terminal_ends_the_program_even_when_no_signal_says_so() {
    assert_ne!(start_game().hang_up("4"), 0);

    // The shell leads the terminal's processes, so it alone is sent the signal, and it ignores that.
    let script = format!(
        r#"
        trap '' HUP
        "$0" {TWO_PEOPLE}
        exit 42"#
    );
    let mut pty = start_script("sh", &script);
    pty.sees("X to move");
    assert_eq!(pty.hang_up("4"), 42);
}

#[test]
fn ctrl_z_suspends_and_fg_repaints() {
    let script = format!(
        r#"
        set -m
        "$0" {TWO_PEOPLE}
        echo suspended
        read line
        fg"#
    );
    let mut pty = start_script("sh", &script);
    pty.sees("X to move").send(MOVE_AND_CTRL_Z).sees("suspended");
    assert!(pty.screen_is_restored());

    pty.send("\n");
    assert_game_goes_on(&mut pty);
}

#[test]
fn ctrl_c_stops_a_loop_of_commands() {
    for (args, sign_of_life) in [(TWO_PEOPLE, "to move"), (ENDLESS_SIMULATION, PROGRESS_BAR)] {
        let script = format!(r#"for n in 1 2; do "$0" {args}; done; exit 7"#);
        let mut pty = start_script("bash", &script);
        pty.sees(sign_of_life);
        assert_eq!(pty.send(CTRL_C).ends(), INTERRUPTED, "{args}");
    }
}

#[test]
fn under_a_script_the_game_comes_back_after_bg_and_fg() {
    // The job is an inner script, which runs the game.
    let script = format!(
        r#"
        set -m
        sh -c '"$0" {TWO_PEOPLE}; exit $?' "$0"
        echo suspended
        read line
        bg
        wait %1
        echo stopped again
        read line
        fg"#
    );
    let mut pty = start_script("bash", &script);
    pty.sees("to move").send(MOVE_AND_CTRL_Z).sees("suspended");
    pty.send("\n").sees("stopped again");

    pty.send("\n");
    assert_game_goes_on(&mut pty);
}

#[test]
fn a_suspended_game_can_be_killed() {
    let script = format!(
        r#"
        set -m
        "$0" {TWO_PEOPLE}
        kill %1
        kill -CONT %1
        while kill -0 %1 2>/dev/null; do
            jobs >/dev/null
            sleep 0.01
        done"#
    );
    let x_wins_and_ctrl_z = "03142\x1a";
    let mut pty = start_script("sh", &script);
    pty.sees("X to move").send(x_wins_and_ctrl_z);
    pty.sees("X wins   1 100.0%").ends();
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_leaves_the_game_running() {
    let ctrl_z_and_move = "\x1a4";
    start_game().send(ctrl_z_and_move).sees("1. X 4");
}

#[test]
fn a_simulation_under_nohup_outlives_a_hang_up() {
    let script = format!(r#"trap '' HUP; exec "$0" {ENDLESS_SIMULATION}"#);
    let mut pty = start_script("sh", &script);
    pty.sees(PROGRESS_BAR).signal(Signal::HUP);
    // It is still there for the next signal to end it.
    assert_eq!(pty.signal(Signal::INT).ends(), INTERRUPTED);
}

#[test]
fn a_stop_from_outside_gives_the_terminal_back_until_the_game_is_continued() {
    let mut pty = start_game();
    pty.send("4").sees("1. X 4");
    pty.signal(Signal::TSTP).until("the shell's screen", Pty::screen_is_restored);

    continue_until_it_shows(&mut pty, "1. X 4");
    pty.send("0").sees("2. O 0");

    // A signal to continue does no harm to a game that is running.
    pty.signal(Signal::CONT);
    assert_eq!(pty.send("q").ends(), 0);
}

/// Sends SIGCONT again and again, for up to two minutes, until the screen shows this text. One would not
/// do: the program stops itself only after the last of its output, and may do so after the first signal.
fn continue_until_it_shows(pty: &mut Pty, text: &str) {
    for _ in 0..2400 {
        pty.signal(Signal::CONT);
        while pty.read(Duration::from_millis(50)).is_ok() {}
        if pty.shows(text) {
            return;
        }
    }
    panic!("the game did not come back:\n{}", pty.text());
}

#[test]
fn a_spell_in_the_background_leaves_the_terminal_to_the_shell() {
    // The shell changes a mode while the game is in the background, and waits for the game to stop itself.
    // The game must not take that mode for the one to restore at its end.
    let script = format!(
        r#"
        set -m
        job_list=$(mktemp)
        "$0" {TWO_PEOPLE}
        stty -echo
        bg
        until jobs > "$job_list"; grep -q Stop "$job_list"; do :; done
        stty echo
        rm "$job_list"
        echo waiting
        read line
        fg"#
    );
    let mut pty = start_script("sh", &script);
    pty.sees("X to move").send(MOVE_AND_CTRL_Z).sees("waiting");
    assert!(pty.screen_is_restored());

    pty.send("\n").sees("1. X 4");
    assert_eq!(pty.send("q").ends(), 0);
}
