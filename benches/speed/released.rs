//! This part of the benchmark compares this build with an earlier release, whose path is in the variable
//! `RELEASED`. The two take turns, so that a slow spell of the machine falls on both.

use std::env;
use std::path::Path;
use std::process::Command;

use portable_pty::CommandBuilder;

use crate::inputs::{LARGE_BOARDS, LargeBoard, long_games};
use crate::measure::{median, seconds_to_run};
use crate::pty::{PROGRAM, Pty};
use crate::report;
use crate::screen::{
    KEY_PRESSES, READY_TEXT, TWO_PEOPLE, milliseconds_to_first_frame, milliseconds_to_paint,
    typical_keys,
};

pub fn run() {
    let Some(released) = env::var_os("RELEASED") else {
        println!("Skipped the comparison with an earlier release: set RELEASED to its path.");
        return;
    };
    let current = Path::new(PROGRAM);
    let released = Path::new(&released);

    for board in &LARGE_BOARDS {
        compare_reviews(current, released, board);
        compare_expert_games(current, released, board);
    }
    compare_first_frames(current, released);
    compare_key_presses(current, released);
}

/// `Times` hold what this build and the earlier release each took for the same work.
struct Times {
    current: f64,
    released: f64,
}

fn compare_reviews(current: &Path, released: &Path, board: &LargeBoard) {
    let mut commands = Vec::new();
    for moves in long_games(board) {
        commands.push(format!("review {} --moves {moves}", board.options));
    }

    let times = total_seconds(current, released, &commands);
    report_ratio(&format!("review of {}", board.name), &times, "s", 1.0);
}

fn compare_expert_games(current: &Path, released: &Path, board: &LargeBoard) {
    let mut commands = Vec::new();
    for seed in 1..=4 {
        let options = board.options;
        commands.push(format!("simulate {options} --x expert --o hard --games 1 --seed {seed}"));
    }

    let times = total_seconds(current, released, &commands);
    report_ratio(&format!("games of expert on {}", board.name), &times, "s", 1.0);
}

/// Returns the seconds that each program takes over all the `commands`, which are lists of arguments.
fn total_seconds(current: &Path, released: &Path, commands: &[String]) -> Times {
    let mut times = Times { current: 0.0, released: 0.0 };
    for args in commands {
        times.current += seconds_to_run(command(current, args));
        times.released += seconds_to_run(command(released, args));
    }
    times
}

fn compare_first_frames(current: &Path, released: &Path) {
    let mut current_times = Vec::new();
    let mut released_times = Vec::new();
    for _ in 0..100 {
        current_times.push(milliseconds_to_first_frame(|| start(current, "--no-history")));
        released_times.push(milliseconds_to_first_frame(|| start(released, "--no-history")));
    }

    let times = Times { current: median(&current_times), released: median(&released_times) };
    report_ratio("first frame", &times, "ms", 1.0);
}

fn compare_key_presses(current: &Path, released: &Path) {
    let mut current_game = start(current, TWO_PEOPLE);
    let mut released_game = start(released, TWO_PEOPLE);
    current_game.sees(READY_TEXT);
    released_game.sees(READY_TEXT);

    let mut current_times = Vec::new();
    let mut released_times = Vec::new();
    for key in typical_keys().take(KEY_PRESSES) {
        current_times.push(milliseconds_to_paint(&mut current_game, key));
        released_times.push(milliseconds_to_paint(&mut released_game, key));
    }

    let times = Times { current: median(&current_times), released: median(&released_times) };
    report_ratio("key to paint", &times, "ms", 1.0);
}

fn command(program: &Path, args: &str) -> Command {
    let mut command = Command::new(program);
    command.args(args.split_whitespace());
    command
}

/// Starts one of the two programs in a pseudo-terminal.
fn start(program: &Path, args: &str) -> Pty {
    let mut command = CommandBuilder::new(program);
    command.args(args.split_whitespace());
    Pty::spawn(command)
}

/// Prints both times. The target is that this build takes at most `max_ratio` of the release's time.
fn report_ratio(what: &str, times: &Times, unit: &str, max_ratio: f64) {
    let Times { current, released } = times;
    let what = format!("{what}, {current:.2} {unit} to its {released:.2}");
    report::at_most(&what, current / released, "times", max_ratio);
}
