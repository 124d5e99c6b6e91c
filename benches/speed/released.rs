//! This build beside an earlier one, whose path is in `RELEASED`. They take turns, so that a slow spell
//! falls on both.

use std::ffi::OsStr;
use std::process::Command;

use portable_pty::CommandBuilder;

use crate::commands::{long_games, once};
use crate::measure::{at_most, percentile};
use crate::pty::{PROGRAM, Pty};
use crate::screen::{PEOPLE, first_frame_time, paint_time};

pub fn run() {
    let Some(released) = std::env::var_os("RELEASED") else {
        return println!(
            "Skipped the comparison with an earlier release: set RELEASED to its path."
        );
    };
    let programs = [OsStr::new(PROGRAM), &released];
    for (name, board) in [("15x15", "--board 15"), ("ultimate", "--ultimate")] {
        let reviews =
            long_games(board).into_iter().map(|moves| format!("review {board} --moves {moves}"));
        compare(&format!("review of {name}"), programs, reviews, 0.5);
        let games = (1..=4)
            .map(|seed| format!("simulate {board} --x expert --o hard --games 1 --seed {seed}"));
        compare(&format!("games of expert on {name}"), programs, games, 1.0);
    }

    let start = |program, args: &str| {
        let mut command = CommandBuilder::new(program);
        command.args(args.split_whitespace());
        Pty::spawn(command)
    };
    let frames = (0..100)
        .map(|_| programs.map(|program| first_frame_time(|| start(program, "--no-history"))));
    report("first frame", "ms", medians(frames), 1.0);
    let mut games = programs.map(|program| start(program, PEOPLE));
    games.iter_mut().for_each(|pty| _ = pty.sees("q quit"));
    let keys = "hl0k3j1u142y".chars().cycle().take(1000);
    let paints = keys.map(|key| games.each_mut().map(|pty| paint_time(pty, &key.to_string())));
    report("key to paint", "ms", medians(paints), 1.0);
}

/// The time that each program takes over all the `commands`.
fn compare(what: &str, programs: [&OsStr; 2], commands: impl Iterator<Item = String>, target: f64) {
    let mut seconds = [0.0; 2];
    for args in commands {
        for (program, seconds) in programs.iter().zip(&mut seconds) {
            let mut command = Command::new(program);
            command.args(args.split_whitespace());
            *seconds += once(command);
        }
    }
    report(what, "s", seconds, target);
}

fn medians(pairs: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    let (mut ours, mut theirs): (Vec<_>, Vec<_>) = pairs.map(Into::<(f64, f64)>::into).unzip();
    [percentile(&mut ours, 50), percentile(&mut theirs, 50)]
}

fn report(what: &str, unit: &str, [ours, theirs]: [f64; 2], target: f64) {
    at_most(
        &format!("{what}, {ours:.2} {unit} to its {theirs:.2}"),
        ours / theirs,
        "times",
        target,
    );
}
