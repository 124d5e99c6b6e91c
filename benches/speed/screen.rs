//! This part of the benchmark measures the full-screen game, through a pseudo-terminal at 80x24.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use portable_pty::CommandBuilder;

use crate::measure::{maximum, median, peak_megabytes, percentile, read_status_field};
use crate::pty::Pty;
use crate::report;

/// These options start a game of 3x3 between two people.
pub const TWO_PEOPLE: &str = "--no-history --x human --first x";

/// The footer shows this text once the first frame has been drawn.
pub const READY_TEXT: &str = "q quit";

/// A figure about keys is taken from this many presses.
pub const KEY_PRESSES: usize = 1000;

/// After this long without output, all that a key set off has been painted.
const QUIET_TIME: Duration = Duration::from_millis(3);

/// Every frame of ours ends with this escape sequence.
const HIDE_CURSOR: &[u8] = b"\x1b[?25l";
/// Every frame of tactic's begins with this escape sequence, which the terminal must answer.
const ASK_CURSOR_POSITION: &[u8] = b"\x1b[6n";
const CURSOR_POSITION_ANSWER: &str = "\x1b[1;1R";
/// Every frame of tactic's ends with this escape sequence.
const SHOW_CURSOR: &[u8] = b"\x1b[?25h";

/// The host's screen shows this before each code.
const JOIN_COMMAND: &str = "tictactoe join ";

/// These are the keys for right, up, left and down, which take the cursor round in a circle.
const ARROW_KEYS: [&str; 4] = ["\x1b[C", "\x1b[A", "\x1b[D", "\x1b[B"];

/// Measures the full-screen game. `long_history` is a file of 100,000 saved games.
pub fn run(long_history: &Path) {
    measure_first_frame("first frame", "--no-history");
    let with_long_history = format!("--history {}", long_history.display());
    measure_first_frame("first frame, 100,000 saved games", &with_long_history);

    measure_key_presses("key to paint", start(TWO_PEOPLE));
    let mut game_with_tips = start(TWO_PEOPLE);
    game_with_tips.send("t");
    measure_key_presses("key to paint, tips on", game_with_tips);

    compare_with_tactic();
    measure_keys_while_expert_thinks();
    measure_moves_between_two_programs();
    measure_joining_by_code();
    measure_idle_game();
    measure_autoplay();
}

/// Returns an endless run of keys that move the cursor, play cells, undo a move and begin another game.
pub fn typical_keys() -> impl Iterator<Item = &'static str> {
    ["h", "l", "0", "k", "3", "j", "1", "u", "1", "4", "2", "y"].into_iter().cycle()
}

/// Starts the program, and waits for its first frame.
fn start(args: &str) -> Pty {
    let mut pty = Pty::start(args);
    pty.sees(READY_TEXT);
    pty
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// Returns the time from calling `start_program` to having read its first frame. It then quits the program.
pub fn milliseconds_to_first_frame(start_program: impl Fn() -> Pty) -> f64 {
    let started = Instant::now();
    let mut pty = start_program();
    pty.sees(READY_TEXT);
    let milliseconds = milliseconds_since(started);

    pty.send("q").ends();
    milliseconds
}

/// Returns the time from writing a key to having read the whole of the next frame.
pub fn milliseconds_to_paint(pty: &mut Pty, key: &str) -> f64 {
    let pressed = press_when_quiet(pty, key);
    wait_for_frame(pty);
    milliseconds_since(pressed)
}

/// Writes a key once the program has fallen quiet, and returns the moment at which it did so.
fn press_when_quiet(pty: &mut Pty, key: &str) -> Instant {
    discard_output(pty);
    let pressed = Instant::now();
    pty.send(key);
    pressed
}

/// Waits until the program is quiet, and forgets what it wrote, so that only later frames are counted.
fn discard_output(pty: &mut Pty) {
    read_until_quiet(pty, QUIET_TIME);
    pty.bytes.clear();
}

/// Reads the program's output until it has written nothing for `quiet_time`.
fn read_until_quiet(pty: &mut Pty, quiet_time: Duration) {
    while pty.read(quiet_time).is_ok() {}
}

fn wait_for_frame(pty: &mut Pty) {
    pty.until("a frame", |pty| count_frames(pty) > 0);
}

/// Returns how many frames the program has finished since its output was last discarded.
fn count_frames(pty: &Pty) -> usize {
    pty.bytes.windows(HIDE_CURSOR.len()).filter(|&bytes| bytes == HIDE_CURSOR).count()
}

fn measure_first_frame(what: &str, args: &str) {
    let mut times = Vec::new();
    for _ in 0..50 {
        times.push(milliseconds_to_first_frame(|| Pty::start(args)));
    }
    report::at_most(&format!("{what}, median"), median(&times), "ms", 10.0);
}

fn measure_key_presses(what: &str, mut game: Pty) {
    let mut times = Vec::new();
    for key in typical_keys().take(KEY_PRESSES) {
        times.push(milliseconds_to_paint(&mut game, key));
    }
    report::at_most(&format!("{what}, median"), median(&times), "ms", 1.0);
    report::at_most(&format!("{what}, 99th percentile"), percentile(&times, 99), "ms", 5.0);
}

/// tactic begins each frame by asking where the cursor is. An `AnswerTiming` says when it is told.
#[derive(Clone, Copy)]
enum AnswerTiming {
    /// The answer follows the question, as it does from a real terminal.
    WhenAsked,
    /// The answer is sent with the key, which spares tactic the wait.
    Ahead,
}

/// Compares a move of the cursor with the same in tactic, a minimal game on ratatui. The two take turns,
/// so that a slow spell of the machine falls on both.
fn compare_with_tactic() {
    let Some(path) = env::var_os("TACTIC") else {
        println!("Skipped the comparison with tactic 1.1: set TACTIC to its path.");
        return;
    };

    let mut tactic = Pty::spawn(CommandBuilder::new(path));
    tactic.sees("Press Enter");
    milliseconds_for_tactic_to_paint(&mut tactic, "\r", AnswerTiming::WhenAsked);
    let mut game = start(TWO_PEOPLE);

    for (timing, label) in [(AnswerTiming::WhenAsked, "when asked"), (AnswerTiming::Ahead, "ahead")]
    {
        let mut our_times = Vec::new();
        let mut tactic_times = Vec::new();
        for key in ARROW_KEYS.into_iter().cycle().take(KEY_PRESSES) {
            our_times.push(milliseconds_to_paint(&mut game, key));
            tactic_times.push(milliseconds_for_tactic_to_paint(&mut tactic, key, timing));
        }

        let ours = median(&our_times);
        let theirs = median(&tactic_times);
        let what = format!("cursor, {ours:.2} ms to tactic's {theirs:.2}, answered {label}");
        report::at_most(&what, ours / theirs, "times", 1.5);
    }
}

/// Returns the time from writing a key to tactic to having read the whole of its next frame.
fn milliseconds_for_tactic_to_paint(tactic: &mut Pty, key: &str, timing: AnswerTiming) -> f64 {
    let pressed = match timing {
        AnswerTiming::Ahead => press_when_quiet(tactic, &format!("{key}{CURSOR_POSITION_ANSWER}")),
        AnswerTiming::WhenAsked => {
            let pressed = press_when_quiet(tactic, key);
            tactic.until("a question", |pty| pty.bytes.ends_with(ASK_CURSOR_POSITION));
            tactic.send(CURSOR_POSITION_ANSWER);
            pressed
        }
    };
    tactic.until("a frame", |pty| pty.bytes.ends_with(SHOW_CURSOR));
    milliseconds_since(pressed)
}

/// Plays the centre of 19x19, moves the cursor for as long as the expert thinks, undoes the move, and
/// begins again until enough keys have been timed.
fn measure_keys_while_expert_thinks() {
    const PLAY_THE_CENTRE: &str = "180\r";

    let mut game = start("--no-history --board 19 --o expert --first x --speed max");
    let mut times = Vec::new();
    while times.len() < KEY_PRESSES {
        game.send(PLAY_THE_CENTRE).sees("thinking");
        while game.text().contains("thinking") {
            times.push(milliseconds_to_paint(&mut game, "h"));
            times.push(milliseconds_to_paint(&mut game, "l"));
        }
        game.send("u").until("an empty log", |pty| !pty.text().contains("1. X"));
    }

    let what = "key to paint, expert thinking on 19x19, 99th percentile";
    report::at_most(what, percentile(&times, 99), "ms", 5.0);
}

/// Measures how long a move takes to reach the friend's screen, over the loopback address.
fn measure_moves_between_two_programs() {
    let folder = tempfile::tempdir().unwrap();
    let host_history = folder.path().join("host");
    let guest_history = folder.path().join("guest");

    let host_options = "--bind 127.0.0.1 --port 0 --first x";
    let mut host = start(&format!("host --history {} {host_options}", host_history.display()));
    host.sees(JOIN_COMMAND);
    let code = join_code(&host);
    let mut guest = start(&format!("join {code} --history {}", guest_history.display()));

    let mut times = Vec::new();
    for game_number in 1..=100 {
        let heading = format!("Game {game_number}: X starts");
        host.sees(&heading);
        guest.sees(&heading);

        // The host wins with the bottom row.
        times.push(milliseconds_to_reach_friend(&mut host, "0", &mut guest));
        times.push(milliseconds_to_reach_friend(&mut guest, "3", &mut host));
        times.push(milliseconds_to_reach_friend(&mut host, "1", &mut guest));
        times.push(milliseconds_to_reach_friend(&mut guest, "4", &mut host));
        times.push(milliseconds_to_reach_friend(&mut host, "2", &mut guest));

        host.sees("Play another game?").send("y");
        guest.sees("Play another game?").send("y");
    }

    report::at_most("a move on the friend's screen, median", median(&times), "ms", 2.0);
    report::at_most("the same, 99th percentile", percentile(&times, 99), "ms", 5.0);
}

/// Returns the time from writing a move's key to one program to having read the other's next frame.
fn milliseconds_to_reach_friend(mover: &mut Pty, key: &str, friend: &mut Pty) -> f64 {
    discard_output(friend);
    let pressed = press_when_quiet(mover, key);
    wait_for_frame(friend);
    milliseconds_since(pressed)
}

/// Returns the code in the first command to join that the host's screen shows.
fn join_code(host: &Pty) -> String {
    let text = host.text();
    let (_, after_command) = text.split_once(JOIN_COMMAND).unwrap();
    after_command.split_whitespace().next().unwrap().to_string()
}

/// Measures the time from starting a guest that has only the code to its first game. The guest
/// broadcasts to find the host, so this runs only where the machine has no network but the loopback
/// one, as under `unshare -rn`.
fn measure_joining_by_code() {
    if !has_only_loopback_network() {
        println!("Skipped joining by the code alone: run the benchmark in a network namespace.");
        return;
    }

    let mut times = Vec::new();
    for _ in 0..20 {
        let mut host = Pty::start("host --no-history");
        host.sees(JOIN_COMMAND);
        let code = join_code(&host);

        let started = Instant::now();
        Pty::start(&format!("join {code} --no-history")).sees("Game 1");
        times.push(milliseconds_since(started));
    }

    let what = "joining by the code alone, the slowest of 20";
    report::at_most(what, maximum(&times), "ms", 500.0);
}

fn has_only_loopback_network() -> bool {
    let interfaces = if_addrs::get_if_addrs().unwrap();
    !interfaces.is_empty() && interfaces.iter().all(if_addrs::Interface::is_loopback)
}

/// Measures what a game does while nobody touches it, after one move and with tips on.
fn measure_idle_game() {
    const IDLE_TIME: Duration = Duration::from_secs(3);

    let mut game = start(TWO_PEOPLE);
    game.send("4t").sees("best");
    read_until_quiet(&mut game, Duration::from_millis(200));

    let wake_ups_before = count_wake_ups(&game);
    let bytes_before = game.bytes.len();
    // This waits for the whole time, unless the program writes something.
    game.read(IDLE_TIME).ok();
    let wake_ups = count_wake_ups(&game) - wake_ups_before;
    let bytes = game.bytes.len() - bytes_before;

    report::at_most("wake-ups in 3 idle seconds", wake_ups, "", 0.0);
    report::at_most("output in 3 idle seconds", bytes as f64, "bytes", 0.0);
    report::at_most("memory in a game", peak_megabytes(game.pid()).unwrap(), "MB", 6.0);
}

/// Returns how often the program's threads have gone to sleep so far, which they do after each wake-up.
fn count_wake_ups(pty: &Pty) -> f64 {
    let mut total = 0.0;
    for thread in fs::read_dir(format!("/proc/{}/task", pty.pid())).unwrap() {
        let status_file = thread.unwrap().path().join("status");
        total += read_status_field(&status_file, "voluntary_ctxt_switches:").unwrap();
    }
    total
}

/// Measures autoplay at its highest speed: its memory after a short run and a long one, and its speed
/// in the long one.
fn measure_autoplay() {
    const SHORT_RUN_MILLIONS: u32 = 10;
    const LONG_RUN_MILLIONS: u32 = 100;

    for millions in [SHORT_RUN_MILLIONS, LONG_RUN_MILLIONS] {
        let games = millions * 1_000_000;
        let started = Instant::now();
        let mut game = start(&format!("--no-history --speed max --games {games}"));
        game.sees("Play another game?");
        let seconds = started.elapsed().as_secs_f64();

        let what = format!("memory after {millions} million autoplay games");
        report::at_most(&what, peak_megabytes(game.pid()).unwrap(), "MB", 10.0);

        if millions == LONG_RUN_MILLIONS {
            let frames_per_second = count_frames(&game) as f64 / seconds;
            report::at_least("frames a second at max", frames_per_second, "", 25.0);

            let millions_per_second = f64::from(millions) / seconds;
            report::at_least("autoplay games a second at max", millions_per_second, "M", 1.0);
        }
    }
}
