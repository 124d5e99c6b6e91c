//! The line-based commands, each timed whole, from its start to its exit.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::measure::{
    at_least, at_most, between, games, objects, peak_memory, percentile, program,
};

pub fn run(history: &Path) {
    simulator();
    solver();
    for (name, board) in [("15x15", "--board 15"), ("ultimate", "--ultimate")] {
        expert(name, board);
        ladder(name, board);
    }
    coach();
    let stats = || program(&format!("stats --history {}", history.display()));
    at_most("stats, 100,000 games", seconds(stats), "s", 0.5);
    at_most("stats, 100,000 games, memory", memory(stats()), "MB", 20.0);
    let size = fs::metadata(crate::pty::PROGRAM).unwrap().len();
    at_most("size of the binary", size as f64 / 1e6, "MB", 5.5);
}

/// Output goes to a file.
pub fn once(mut command: Command) -> f64 {
    command.stdout(tempfile::tempfile().unwrap());
    let started = Instant::now();
    assert!(command.status().unwrap().success());
    started.elapsed().as_secs_f64()
}

/// The median of five runs.
fn seconds(command: impl Fn() -> Command) -> f64 {
    percentile(&mut [(); 5].map(|()| once(command())), 50)
}

fn memory(mut command: Command) -> f64 {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn().unwrap(), 0.0);
    while child.try_wait().unwrap().is_none() {
        peak = peak_memory(child.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    peak
}

fn simulator() {
    let rate = |millions: u32, args: &str| {
        f64::from(millions)
            / seconds(|| program(&format!("simulate --games {millions}000000 {args}")))
    };
    two_threads();
    at_least(
        "JSON to a file, games a second, one thread",
        rate(3, "--format json --threads 1"),
        "M",
        1.0,
    );
    at_least(
        "expert against random, games a second, one thread",
        rate(2, "--summary --x expert --threads 1"),
        "M",
        1.0,
    );
    at_most(
        "memory for 20 million games as JSON",
        memory(program("simulate --games 20000000 --format json")),
        "MB",
        10.0,
    );
}

/// Two separate processes show how much of a second core the machine really gives. The three ways
/// take turns, so that a slow spell falls on all of them.
fn two_threads() {
    let time = |millions: u32, threads: u32| {
        once(program(&format!("simulate --games {millions}000000 --summary --threads {threads}")))
    };
    let rounds = [(); 9].map(|()| {
        let (alone, threads) = (time(100, 1), time(100, 2));
        let processes = std::thread::scope(|scope| {
            let other = scope.spawn(|| time(50, 1));
            time(50, 1).max(other.join().unwrap())
        });
        [100.0 / alone, dice_alone(100) / alone, alone / threads, processes / threads]
    });
    let median = |figure: usize| percentile(&mut rounds.map(|round| round[figure]), 50);
    let what = format!("random games, {:.0} million a second, against the dice", median(0));
    at_least(&what, 100.0 * median(1), "%", 65.0);
    let what = format!("two threads, {:.2} times one, against two processes", median(2));
    at_least(&what, 100.0 * median(3), "%", 95.0);
}

/// The seconds that it takes to seed so many million games' dice and make nine choices, with no game.
fn dice_alone(millions: u64) -> f64 {
    let choices = |game| {
        let mut dice = tictactoe::dice::Dice::new(1, game);
        (2..=10).map(|count| dice.roll().below(count)).sum::<usize>()
    };
    let started = Instant::now();
    std::hint::black_box((0..millions * 1_000_000).map(choices).sum::<usize>());
    started.elapsed().as_secs_f64()
}

/// A position of a square board, from its moves with X first.
fn position(side: usize, moves: &[usize]) -> String {
    let mut cells = vec!['.'; side * side];
    moves.iter().zip(['x', 'o'].into_iter().cycle()).for_each(|(&cell, mark)| cells[cell] = mark);
    Vec::from_iter(cells.chunks(side).rev().map(String::from_iter)).join("/")
}

fn moves(game: &serde_json::Value) -> Vec<usize> {
    serde_json::from_value(game["moves"].clone()).unwrap()
}

fn solver() {
    let mut positions = BTreeSet::new();
    for moves in games("--first x --games 300000").iter().map(moves) {
        positions.extend((0..=moves.len()).map(|ply| position(3, &moves[..ply]) + "\n"));
    }
    assert_eq!(positions.len(), 5478);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, String::from_iter(positions)).unwrap();
    for format in ["json", "text"] {
        let analyze = || {
            let mut command = program(&format!("analyze --format {format}"));
            command.stdin(File::open(&file).unwrap());
            command
        };
        at_most(&format!("analyze, all 5,478 positions, {format}"), seconds(analyze), "s", 0.1);
    }

    let analyze = |side, moves: &[usize]| program(&format!("analyze {}", position(side, moves)));
    at_most("analyze, empty 4x4", seconds(|| analyze(4, &[])), "s", 0.1);
    at_most("analyze, empty 6x5", once(program("analyze --board 6x5 --moves ,")), "s", 10.0);
    at_most("analyze, empty 5x5", seconds(|| analyze(5, &[])), "s", 2.0);
    // Up to symmetry, these are all the positions with one mark or two.
    let firsts = [0, 1, 2, 6, 7, 12];
    let pairs =
        firsts.into_iter().flat_map(|x| (0..25).filter(move |&o| o != x).map(move |o| vec![x, o]));
    let times = pairs.chain(firsts.map(|x| vec![x])).map(|moves| once(analyze(5, &moves)));
    at_most(
        "analyze or expert, 5x5 with one or two marks, slowest",
        times.fold(0.0, f64::max),
        "s",
        2.0,
    );
}

/// `classic` prints each move as it is made, so the gaps between its lines are the thinking.
fn expert(name: &str, board: &str) {
    let (mut times, mut peak) = (Vec::new(), 0.0_f64);
    for seed in 1..=6 {
        let args = format!("classic --no-history {board} --x expert --o expert --seed {seed}");
        let mut child = program(&args).stdout(Stdio::piped()).spawn().unwrap();
        let mut last = Instant::now();
        for line in BufReader::new(child.stdout.take().unwrap()).lines() {
            if line.unwrap().contains(" plays ") {
                times.push(std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64());
                peak = peak.max(peak_memory(child.id()).unwrap_or(0.0));
            }
        }
        child.wait().unwrap();
    }
    let what = |figure| format!("expert against itself on {name}, {figure}");
    at_most(&what("median move"), percentile(&mut times, 50), "s", 0.3);
    // Most moves of such a game are forced, and take no time.
    times.retain(|&time| time > 0.02);
    at_most(&what("median unforced move"), percentile(&mut times, 50), "s", 0.3);
    at_most(&what("longest move"), percentile(&mut times, 100), "s", 2.0);
    at_most(&what("memory"), peak, "MB", 100.0);
}

fn ladder(name: &str, board: &str) {
    for (stronger, weaker, count, most) in [
        ("expert", "hard", 20, 100.0),
        ("hard", "medium", 1000, 95.0),
        ("medium", "easy", 1000, 95.0),
    ] {
        let args = format!("match {stronger} {weaker} {board} --games {count} --format json");
        let row = objects(&args).into_iter().find(|row| row["player"] == stronger).unwrap();
        let what = format!("{stronger} against {weaker} on {name}, points in {count} games");
        between(&what, 100.0 * row["score"].as_f64().unwrap(), "%", 70.0, most);
    }
}

/// Twenty lists of moves: on 15x15, of 55 to 65.
pub fn long_games(board: &str) -> Vec<String> {
    let between = |level| games(&format!("{board} --x {level} --o {level} --games 300"));
    let all = ["hard", "medium"].into_iter().flat_map(between).map(|game| moves(&game));
    let long = all.filter(|moves| board == "--ultimate" || (55..=65).contains(&moves.len()));
    long.take(20)
        .map(|moves| Vec::from_iter(moves.iter().map(usize::to_string)).join(","))
        .collect()
}

fn coach() {
    for (name, board) in [("15x15", "--board 15"), ("ultimate", "--ultimate")] {
        let review = |moves| once(program(&format!("review {board} --moves {moves}")));
        let slowest = long_games(board).into_iter().map(review).fold(0.0, f64::max);
        at_most(&format!("review, slowest of 20 long games of {name}"), slowest, "s", 3.0);
    }
    let slowest = |args: &str, seeds| {
        (1..=seeds)
            .map(|seed| once(program(&format!("puzzles --board 15 {args} --seed {seed}"))))
            .fold(0.0, f64::max)
    };
    at_most("one puzzle on 15x15, slowest of 20 seeds", slowest("--count 1", 20), "s", 1.0);
    at_most(
        "one puzzle of 11 plies on 15x15, slowest of 20 seeds",
        slowest("--count 1 --plies 11", 20),
        "s",
        1.0,
    );
    at_most(
        "ten puzzles of 7 plies on 15x15, slowest of 3 seeds",
        slowest("--plies 7", 3),
        "s",
        20.0,
    );
    let started = Instant::now();
    program("check").arg("bot:python3 examples/bot.py").output().unwrap();
    at_most("check, the example bot", started.elapsed().as_secs_f64(), "s", 2.0);
}
