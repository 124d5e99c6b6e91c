//! This part of the benchmark measures the line-based commands. Each is timed whole, from its start to
//! its exit.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use itertools::Itertools;
use tictactoe::dice::Dice;

use crate::inputs::{
    LARGE_BOARDS, LargeBoard, all_3x3_positions, long_games, position_text, simulated_games,
};
use crate::measure::{
    json_output, maximum, median, median_seconds_to_run, megabytes_to_run, peak_megabytes, program,
    seconds_to_run,
};
use crate::pty::PROGRAM;
use crate::report;

const MILLION: u64 = 1_000_000;

/// Measures every command. `long_history` is a file of 100,000 saved games.
pub fn run(long_history: &Path) {
    measure_random_games();
    measure_other_simulations();
    measure_analysis_of_3x3();
    measure_analysis_of_larger_boards();
    for board in &LARGE_BOARDS {
        measure_expert_moves(board);
        measure_gaps_between_levels(board);
    }
    for board in &LARGE_BOARDS {
        measure_reviews(board);
    }
    measure_spread_of_reviews();
    measure_puzzles();
    measure_check();
    measure_stats(long_history);
    measure_binary_size();
}

/// Compares the speed of random games with that of their dice alone, and two threads with two
/// processes. Two separate processes show how much of a second core the machine really gives.
fn measure_random_games() {
    const GAMES: u64 = 100 * MILLION;
    const ROUNDS: usize = 9;

    let mut games_per_second = Vec::new();
    let mut speeds_against_dice = Vec::new();
    let mut speeds_against_one_thread = Vec::new();
    let mut speeds_against_processes = Vec::new();

    // The ways of playing take turns, so that a slow spell of the machine falls on all of them.
    for _ in 0..ROUNDS {
        let one_thread = seconds_for_random_games(GAMES, 1);
        let two_threads = seconds_for_random_games(GAMES, 2);
        let two_processes = seconds_for_random_games_in_two_processes(GAMES);
        let dice_alone = seconds_for_dice_alone(GAMES);

        games_per_second.push(GAMES as f64 / one_thread);
        speeds_against_dice.push(dice_alone / one_thread);
        speeds_against_one_thread.push(one_thread / two_threads);
        speeds_against_processes.push(two_processes / two_threads);
    }

    let millions = median(&games_per_second) / MILLION as f64;
    let what = format!("random games, {millions:.0} million a second, against the dice");
    report::at_least(&what, 100.0 * median(&speeds_against_dice), "%", 65.0);

    let speedup = median(&speeds_against_one_thread);
    let what = format!("two threads, {speedup:.2} times one, against two processes");
    report::at_least(&what, 100.0 * median(&speeds_against_processes), "%", 95.0);
}

fn seconds_for_random_games(games: u64, threads: u32) -> f64 {
    seconds_to_run(program(&format!("simulate --games {games} --summary --threads {threads}")))
}

/// Returns the seconds that two processes take when each plays half of the games on one thread.
fn seconds_for_random_games_in_two_processes(games: u64) -> f64 {
    thread::scope(|scope| {
        let other_process = scope.spawn(|| seconds_for_random_games(games / 2, 1));
        let own_seconds = seconds_for_random_games(games / 2, 1);
        let other_seconds = other_process.join().unwrap();
        own_seconds.max(other_seconds)
    })
}

/// Returns the seconds that it takes to seed the dice of so many games and to make nine choices with
/// each, without playing any game.
fn seconds_for_dice_alone(games: u64) -> f64 {
    let started = Instant::now();
    let sum: usize = (0..games).map(sum_of_nine_choices).sum();
    // Using the sum keeps the compiler from leaving the work out.
    black_box(sum);
    started.elapsed().as_secs_f64()
}

fn sum_of_nine_choices(game_number: u64) -> usize {
    let seed = 1;
    let mut dice = Dice::new(seed, game_number);
    (2..=10).map(|option_count| dice.roll().below(option_count)).sum()
}

fn measure_other_simulations() {
    let rate = millions_of_games_per_second(3 * MILLION, "--format json --threads 1");
    report::at_least("JSON to a file, games a second, one thread", rate, "M", 1.0);

    let rate = millions_of_games_per_second(2 * MILLION, "--summary --x expert --threads 1");
    report::at_least("expert against random, games a second, one thread", rate, "M", 1.0);

    let megabytes = megabytes_to_run(program("simulate --games 20000000 --format json"));
    report::at_most("memory for 20 million games as JSON", megabytes, "MB", 10.0);
}

fn millions_of_games_per_second(games: u64, options: &str) -> f64 {
    let seconds = median_seconds_to_run(|| program(&format!("simulate --games {games} {options}")));
    let millions = games as f64 / MILLION as f64;
    millions / seconds
}

fn measure_analysis_of_3x3() {
    let positions = all_3x3_positions();

    for format in ["json", "text"] {
        let seconds = median_seconds_to_run(|| {
            let mut command = program(&format!("analyze --format {format}"));
            command.stdin(File::open(&positions).unwrap());
            command
        });
        report::at_most(&format!("analyze, all 5,478 positions, {format}"), seconds, "s", 0.1);
    }
}

fn measure_analysis_of_larger_boards() {
    /// Up to symmetry, a first move on 5x5 is one of these cells.
    const FIRST_MOVES: [usize; 6] = [0, 1, 2, 6, 7, 12];

    let seconds = median_seconds_to_run(|| analyze_command(4, &[]));
    report::at_most("analyze, empty 4x4", seconds, "s", 0.1);

    let seconds = seconds_to_run(program("analyze --board 6x5 --moves ,"));
    report::at_most("analyze, empty 6x5", seconds, "s", 10.0);

    let seconds = median_seconds_to_run(|| analyze_command(5, &[]));
    report::at_most("analyze, empty 5x5", seconds, "s", 2.0);

    let mut times = Vec::new();
    for x_cell in FIRST_MOVES {
        times.push(seconds_to_run(analyze_command(5, &[x_cell])));
        for o_cell in 0..25 {
            if o_cell != x_cell {
                times.push(seconds_to_run(analyze_command(5, &[x_cell, o_cell])));
            }
        }
    }
    let what = "analyze or expert, 5x5 with one or two marks, slowest";
    report::at_most(what, maximum(&times), "s", 2.0);
}

/// Returns the command that analyzes the position after these moves on a square board.
fn analyze_command(board_side: usize, moves: &[usize]) -> Command {
    program(&format!("analyze {}", position_text(board_side, moves)))
}

/// Measures the time of each move, and the memory, in six games of the expert against itself.
fn measure_expert_moves(board: &LargeBoard) {
    /// Most moves of such a game are forced, and take no more seconds than this.
    const FORCED_MOVE_SECONDS: f64 = 0.02;

    let mut move_times = Vec::new();
    let mut megabytes: f64 = 0.0;
    for seed in 1..=6 {
        let game = watch_expert_game(board, seed);
        move_times.extend(game.move_times);
        megabytes = megabytes.max(game.megabytes);
    }
    let unforced_times: Vec<f64> =
        move_times.iter().copied().filter(|&seconds| seconds > FORCED_MOVE_SECONDS).collect();

    let what = format!("expert against itself on {}", board.name);
    report::at_most(&format!("{what}, median move"), median(&move_times), "s", 0.3);
    report::at_most(&format!("{what}, median unforced move"), median(&unforced_times), "s", 0.3);
    report::at_most(&format!("{what}, longest move"), maximum(&unforced_times), "s", 2.0);
    report::at_most(&format!("{what}, memory"), megabytes, "MB", 100.0);
}

/// A `WatchedGame` holds the seconds that each move of a game took, and the most memory that was used.
struct WatchedGame {
    move_times: Vec<f64>,
    megabytes: f64,
}

/// Plays the expert against itself in `classic`. That command prints each move as it is made, so the
/// gaps between those lines are the thinking.
fn watch_expert_game(board: &LargeBoard, seed: u64) -> WatchedGame {
    let args =
        format!("classic --no-history {} --x expert --o expert --seed {seed}", board.options);
    let mut child = program(&args).stdout(Stdio::piped()).spawn().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());

    let mut game = WatchedGame { move_times: Vec::new(), megabytes: 0.0 };
    let mut move_started = Instant::now();
    for line in output.lines() {
        let announces_a_move = line.unwrap().contains(" plays ");
        if !announces_a_move {
            continue;
        }

        game.move_times.push(move_started.elapsed().as_secs_f64());
        move_started = Instant::now();
        if let Some(megabytes) = peak_megabytes(child.id()) {
            game.megabytes = game.megabytes.max(megabytes);
        }
    }
    child.wait().unwrap();
    game
}

/// A `LevelGap` is a match in which a level must clearly beat the level below it.
struct LevelGap {
    stronger: &'static str,
    weaker: &'static str,
    games: u32,
    /// The stronger level must take no more than this percentage of the points.
    max_percent: f64,
}

fn measure_gaps_between_levels(board: &LargeBoard) {
    const MIN_PERCENT: f64 = 70.0;
    const GAPS: [LevelGap; 3] = [
        LevelGap { stronger: "expert", weaker: "hard", games: 20, max_percent: 100.0 },
        LevelGap { stronger: "hard", weaker: "medium", games: 1000, max_percent: 95.0 },
        LevelGap { stronger: "medium", weaker: "easy", games: 1000, max_percent: 95.0 },
    ];

    let LargeBoard { name, options, .. } = board;
    for LevelGap { stronger, weaker, games, max_percent } in GAPS {
        let args = format!("match {stronger} {weaker} {options} --games {games} --format json");
        let standings = json_output(&args);
        let standing = standings.iter().find(|standing| standing["player"] == stronger).unwrap();
        let percent = 100.0 * standing["score"].as_f64().unwrap();

        let what = format!("{stronger} against {weaker} on {name}, points in {games} games");
        report::between(&what, percent, "%", MIN_PERCENT, max_percent);
    }
}

fn measure_reviews(board: &LargeBoard) {
    let mut times = Vec::new();
    for moves in long_games(board) {
        let review = program(&format!("review {} --moves {moves}", board.options));
        times.push(seconds_to_run(review));
    }

    let what = format!("review, slowest of 20 long games of {}", board.name);
    report::at_most(&what, maximum(&times), "s", 3.0);
}

/// Random games of ultimate are full of long forced wins, which are what can make one review much slower
/// than the rest.
fn measure_spread_of_reviews() {
    let mut times = Vec::new();
    for game in simulated_games("--ultimate --games 40") {
        let moves = game.iter().join(",");
        let args = format!("review --ultimate --moves {moves}");
        times.push(median_seconds_to_run(|| program(&args)));
    }

    let typical = median(&times);
    let what =
        format!("review of 40 games of ultimate, the slowest to the median of {typical:.2} s");
    report::at_most(&what, maximum(&times) / typical, "times", 2.0);
}

fn measure_puzzles() {
    let seconds = slowest_puzzle_set("--count 1", 20);
    report::at_most("one puzzle on 15x15, slowest of 20 seeds", seconds, "s", 1.0);

    let seconds = slowest_puzzle_set("--count 1 --plies 11", 20);
    report::at_most("one puzzle of 11 plies on 15x15, slowest of 20 seeds", seconds, "s", 1.0);

    let seconds = slowest_puzzle_set("--plies 7", 3);
    report::at_most("ten puzzles of 7 plies on 15x15, slowest of 3 seeds", seconds, "s", 20.0);
}

/// Returns the most seconds that `puzzles` takes on 15x15 with any of the first `seed_count` seeds.
fn slowest_puzzle_set(options: &str, seed_count: u64) -> f64 {
    let mut times = Vec::new();
    for seed in 1..=seed_count {
        let puzzles = program(&format!("puzzles --board 15 {options} --seed {seed}"));
        times.push(seconds_to_run(puzzles));
    }
    maximum(&times)
}

fn measure_check() {
    let mut command = program("check");
    command.arg("bot:python3 examples/bot.py");

    // The exit code is the verdict on the bot, so this command need not succeed.
    let started = Instant::now();
    let output = command.output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(!output.stdout.is_empty(), "check printed no verdict");
    report::at_most("check, the example bot", seconds, "s", 2.0);
}

fn measure_stats(long_history: &Path) {
    let args = format!("stats --history {}", long_history.display());

    let seconds = median_seconds_to_run(|| program(&args));
    report::at_most("stats, 100,000 games", seconds, "s", 0.5);

    let megabytes = megabytes_to_run(program(&args));
    report::at_most("stats, 100,000 games, memory", megabytes, "MB", 20.0);
}

/// The target is for the program in a package, which `cargo bench --profile dist` measures.
fn measure_binary_size() {
    let bytes = fs::metadata(PROGRAM).unwrap().len();
    report::at_most(
        "size of the binary, whose target is for --profile dist",
        bytes as f64 / MILLION as f64,
        "MB",
        5.5,
    );
}
