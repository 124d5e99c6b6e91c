//! The full-screen game in a terminal, and how it gives the terminal back.

use portable_pty::CommandBuilder;
use rustix::process::Signal;

use crate::pipe;
use crate::pty::{PROGRAM, Pty};
use crate::retry::retry_until;
use crate::signals::DEFAULT_SIGNALS_LAUNCHER;

const PEOPLE: &str = "--no-history --x human --first x --seed 1";

fn game() -> Pty {
    let mut pty = Pty::start(PEOPLE);
    pty.sees("X to move");
    pty
}

fn shell(script: &str) -> Pty {
    let [python, launcher_args @ ..] = DEFAULT_SIGNALS_LAUNCHER;
    let mut command = CommandBuilder::new(python);
    command.args(launcher_args);
    command.args(["sh", "-c", script, PROGRAM]);
    Pty::spawn(command)
}

#[test]
fn a_game_from_the_welcome_screen_ends_with_the_scores_on_the_normal_screen() {
    let mut pty = Pty::start("--no-history --first x --seed 7");
    pty.sees("Welcome to Tic-Tac-Toe").send("2031425").sees("Play another game?");
    assert_eq!(pty.send("no\r").sees("Final scores").send("\r").ends(), 0);
    let scores = "Games    1\nX wins   1 100.0%\nO wins   0   0.0%\nDraws    0   0.0%\nSeed     7";
    assert_eq!(pty.text().trim(), scores);
}

#[test]
fn the_computer_replies() {
    let mut pty = Pty::start("--no-history --o expert --first x --speed fast");
    pty.sees("Your move").send("8").sees("2. O 4");
}

#[test]
fn quitting_and_each_signal_give_the_terminal_back() {
    assert_eq!(game().send("q").ends(), 0);
    assert_eq!(game().send("\x03").ends(), 130);
    for (signal, code) in
        [(Signal::INT, 130), (Signal::TERM, 143), (Signal::QUIT, 131), (Signal::HUP, 129)]
    {
        assert_eq!(game().signal(signal).ends(), code);
    }
}

#[test]
fn closing_the_terminal_ends_the_program_even_when_no_signal_says_so() {
    assert_ne!(game().hang_up("4"), 0);
    // The shell leads the terminal's processes, so it alone is sent the signal, and ignores it.
    let mut pty = shell(&format!("trap '' HUP; \"$0\" {PEOPLE}; exit 42"));
    pty.sees("X to move");
    assert_eq!(pty.hang_up("4"), 42);
}

#[test]
fn ctrl_z_suspends_and_fg_repaints() {
    let mut pty = shell(&format!("set -m; \"$0\" {PEOPLE}; echo suspended; read line; fg"));
    pty.sees("X to move").send("4\x1a").sees("suspended");
    assert!(pty.screen_is_restored());
    assert_eq!(pty.send("\n").sees("1. X 4").send("0").sees("2. O 0").send("q").ends(), 0);
}

#[test]
fn ctrl_c_stops_a_loop_of_commands() {
    let endless = "simulate --summary --threads 1 --games 1000000000000";
    for (args, sign) in [(PEOPLE, "to move"), (endless, "games,")] {
        let script = format!("for n in 1 2; do \"$0\" {args}; done; exit 7");
        let mut pty = shell(&format!("exec bash -c '{script}' \"$0\""));
        assert_eq!(pty.sees(sign).send("\x03").ends(), 130, "{args}");
    }
}

#[test]
fn under_a_script_the_game_comes_back_after_bg_and_fg() {
    let wrapped = format!("sh -c '\"$0\" {PEOPLE}; exit $?' \"$0\"");
    let until_stopped = "read line; bg; wait %1; echo stopped again; read line";
    let script = format!("set -m; {wrapped}; echo suspended; {until_stopped}; fg");
    let mut pty = shell(&format!("exec bash -c {} \"$0\"", shell_words::quote(&script)));
    pty.sees("to move").send("4\x1a").sees("suspended").send("\n").sees("stopped again");
    assert_eq!(pty.send("\n").sees("1. X 4").send("0").sees("2. O 0").send("q").ends(), 0);
}

#[test]
fn a_suspended_game_can_be_killed() {
    let kill = "kill %1; kill -CONT %1; until ! kill -0 %1 2>/dev/null; do jobs >/dev/null; sleep 0.01; done";
    let mut pty = shell(&format!("set -m; \"$0\" {PEOPLE}; {kill}"));
    pty.sees("X to move").send("03142\x1a").sees("X wins   1 100.0%").ends();
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_leaves_the_game_running() {
    game().send("\x1a4").sees("1. X 4");
}

#[test]
fn a_simulation_under_nohup_outlives_a_hang_up() {
    let mut pty =
        shell("trap '' HUP; exec \"$0\" simulate --summary --threads 1 --games 1000000000000");
    assert_eq!(pty.sees("games,").signal(Signal::HUP).signal(Signal::INT).ends(), 130);
}

#[test]
fn a_burst_of_five_thousand_keys_is_all_handled() {
    let arrows = "\x1b[C\x1b[D\x1b[A\x1b[B".repeat(1250);
    game().send(&arrows).send("\x1b[A\r").sees("1. X 7");
}

#[test]
fn pasted_text_makes_no_moves() {
    game().send("\x1b[200~012q\r\x1b[201~8").sees("1. X 8");
}

#[test]
fn the_mouse_places_a_mark_unless_it_is_left_to_the_terminal() {
    game().send("\x1b[<0;8;5M\x1b[<0;8;5m").sees("1. X 6");
    let mut pty = Pty::start(&format!("{PEOPLE} --no-mouse"));
    let mode = pty.sees("X to move").parser.screen().mouse_protocol_mode();
    assert_eq!(mode, vt100::MouseProtocolMode::None);
}

#[test]
fn the_game_survives_any_window() {
    let mut pty = game();
    pty.send("4").sees("1. X 4").resize(0, 0).resize(30, 10).sees("40x12");
    pty.resize(100, 30).sees("1. X 4").send("0").sees("2. O 0");
    assert_eq!(pty.send("q").ends(), 0);
}

#[test]
fn autoplay_flat_out_scores_what_the_simulator_scores() {
    let mut pty = Pty::start("--no-history --games 300000 --speed max --seed 9");
    pty.sees("Play another game?").send("q").ends();
    let simulated = pipe::run("simulate --games 300000 --seed 9 --summary").ok();
    let without_odds = simulated.lines().map(|line| line.split("  exact").next().unwrap());
    assert!(pty.text().trim().lines().eq(without_odds));
}

/// Each step waits for something that only a new frame can show.
#[test]
fn keys_answer_during_endless_play_and_during_a_search() {
    let mut pty = game();
    let number = |pty: &Pty| {
        let text = pty.text();
        text.split("Games").nth(1)?.split_whitespace().next()?.parse::<u64>().ok()
    };
    pty.send("++c").until("many games", |pty| number(pty) > Some(1000));
    let so_far = number(&pty);
    pty.until("more games", |pty| number(pty) > so_far);
    assert_eq!(pty.send("?").sees("Move the cursor").send("q").ends(), 0);

    // The cursor must move while the reply is still awaited. On a busy machine the reply can come first.
    let move_cursor_during_search = || {
        let mut pty = Pty::start("--no-history --board 19 --o expert --first x --speed slow");
        pty.sees("Your move").send("\r").sees_either("thinking...   J10", "2. O");
        pty.send("\x1b[A").sees_either("thinking...   J11", "2. O");
        pty
    };
    let mut pty =
        retry_until(move_cursor_during_search, |pty| pty.text().contains("thinking...   J11"));
    assert!(pty.text().contains("thinking...   J11"), "{}", pty.text());
    assert_eq!(pty.send("u").sees("Your move").send("q").ends(), 0);
}

#[test]
fn a_stop_from_outside_gives_the_terminal_back_until_the_game_is_continued() {
    let mut pty = game();
    pty.send("4")
        .sees("1. X 4")
        .signal(Signal::TSTP)
        .until("the shell's screen", Pty::screen_is_restored);
    // The stop itself follows the last of the output, and must not overtake the next signal.
    let is_back = |_| {
        pty.signal(Signal::CONT);
        while pty.read(std::time::Duration::from_millis(50)).is_ok() {}
        pty.text().contains("1. X 4")
    };
    assert!((0..2400).any(is_back));
    assert_eq!(pty.send("0").sees("2. O 0").signal(Signal::CONT).send("q").ends(), 0);
}

#[test]
fn a_spell_in_the_background_leaves_the_terminal_to_the_shell() {
    let script = "stty -echo; bg; until jobs > \"$f\"; grep -q Stop \"$f\"; do :; done; stty echo";
    let script = format!(
        "set -m; f=$(mktemp); \"$0\" {PEOPLE}; {script}; rm \"$f\"; echo waiting; read line; fg"
    );
    let mut pty = shell(&script);
    assert!(pty.sees("X to move").send("4\x1a").sees("waiting").screen_is_restored());
    assert_eq!(pty.send("\n").sees("1. X 4").send("q").ends(), 0);
}

#[test]
fn a_resize_after_an_unknown_sequence_repaints() {
    game().send("4").sees("1. X 4").send("\x1b[E").resize(30, 10).sees("40x12");
}

#[test]
fn the_keypad_is_put_back_to_digits() {
    let mut pty = shell(&format!("printf '\\033='; \"$0\" {PEOPLE}"));
    assert!(!pty.sees("X to move").parser.screen().application_keypad());
}

#[test]
fn a_terminal_without_unicode_gets_ascii() {
    for (variables, ascii) in [
        ("TERM=linux", true),
        ("LANG=C", true),
        ("LC_ALL=de_DE.ISO-8859-1 LANG=en_US.UTF-8", true),
        ("LC_CTYPE=en_US.utf8 LANG=C", false),
        ("LANG=", false),
    ] {
        let mut pty = shell(&format!("unset LANG LC_ALL LC_CTYPE; {variables} \"$0\" {PEOPLE}"));
        assert_eq!(pty.sees("q quit").text().is_ascii(), ascii, "{variables}");
    }
}

#[test]
fn without_a_fit_terminal_it_says_why_and_changes_nothing() {
    for (script, cause) in [
        ("TERM=dumb \"$0\"", "TERM=dumb"),
        ("\"$0\" >/dev/null", "output"),
        ("\"$0\" </dev/null", "input"),
    ] {
        let mut pty = shell(&format!("export TICTACTOE_HISTORY=/dev/null; {script}"));
        assert_eq!(pty.sees(cause).ends(), 1);
        assert!(pty.text().contains("tictactoe classic") && !pty.bytes.contains(&0x1b));
    }
}

#[test]
fn help_version_and_a_wrong_flag_change_no_mode() {
    for (args, code) in [("--help", 0), ("--version", 0), ("--wrong", 2)] {
        let mut pty = Pty::start(args);
        assert_eq!(pty.ends(), code);
        assert!(!pty.bytes.windows(3).any(|bytes| bytes == b"\x1b[?"));
    }
}

#[test]
fn a_lasting_simulation_shows_a_progress_bar_and_ctrl_c_ends_it() {
    let mut pty = Pty::start("simulate --summary --threads 1 --games 1000000000000");
    assert_eq!(pty.sees("games,").send("\x03").ends(), 130);
}

#[test]
fn names_and_learn_are_given_on_the_command_line() {
    Pty::start("--no-history --first x --names Ann,Bo")
        .sees("Ann vs Bo")
        .send("\r4")
        .sees("Bo to move");
    Pty::start("--no-history --learn").sees("Take a win");
    pipe::run("--names Ann").fails(2, "two names");
}
