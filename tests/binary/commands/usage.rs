//! What all the commands share: wrong usage, generated documents, and hostile input.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::history_files::{HISTORY_V1, run_stats};
use crate::pipe::{
    FAILURE, Run, WRONG_USAGE, assert_contains, command, run, run_command, run_with_input,
};

#[test]
fn wrong_usage_exits_2_and_names_the_cause() {
    for (args, cause) in [
        ("--board 2", "3 to 20"),
        ("--board 3x21", "3 to 20"),
        ("--board big", "such as 4x3"),
        ("--no-history --win 4", "cannot be 4. It must be at least 3, and must fit"),
        ("classic --board 5x4 --win 6", "longer side, which is 5"),
        ("analyze --win 2", "line length"),
        ("--games 0", "at least 1"),
        ("host --name Bartholomew-Jones-Smith", "up to 16 columns"),
        ("join 482-718-305 --name Bartholomew-Jones-Smith", "up to 16 columns"),
        ("--board 4 classic", "go after its name"),
        ("--seed 18446744073709551616", "too large"),
        ("simulate --x human", "random, easy, medium, hard, expert"),
        ("simulate --games 18446744073709551616", "too large"),
        ("simulate --start 18446744073709551615 --games 2", "more than 2^64-1"),
        ("simulate --start 0", "--start"),
        ("simulate --threads 0", "--threads"),
        ("simulate --rng python --o easy", "random players only"),
        ("simulate --rng python --start 2", "from game 1"),
        ("simulate --moves 4,0,4", "move 3: cell 4 is taken by X"),
        ("simulate --moves 0,3,1,4,2", "move 5 ends the game"),
        ("simulate --ask --format json", "text only"),
        ("simulate --ask --summary", "--summary"),
    ] {
        run(args).assert_fails(WRONG_USAGE, cause);
    }
}

#[test]
fn words_in_options_take_either_case() {
    let lower_case =
        "simulate --x expert --first alternate --rng xoshiro --board 4x3 --games 2 --format json";
    let upper_case =
        "simulate --x EXPERT --first ALTERNATE --rng XOSHIRO --board 4X3 --games 2 --format JSON";
    assert_eq!(run(upper_case).success(), run(lower_case).success());
}

#[test]
fn completions_and_the_manual_cover_the_commands_options() {
    for args in ["completions bash", "completions zsh", "completions fish", "man"] {
        let document = run(args).success();
        for option in ["speed", "threads", "turn", "history"] {
            assert_contains(&document, option);
        }
    }
}

/// Asserts that a run printed no control character other than the end of a line.
#[track_caller]
fn assert_only_text(run: &Run) {
    for printed in [&run.stdout, &run.stderr] {
        let has_control_character = printed.chars().any(|c| c.is_control() && c != '\n');
        assert!(!has_control_character, "{printed:?}");
    }
}

#[test]
fn control_characters_in_arguments_are_never_printed() {
    for args in ["--seed", "simulate --x", "analyze", "stats --history", ""] {
        let run = run_command(command(args).arg("a\x1b[31m\x07\u{9b}"));
        assert_only_text(&run);

        let printed_something = !run.stdout.is_empty() || !run.stderr.is_empty();
        assert!(printed_something, "{args}");
    }
}

/// Returns four copies of a sample of good input, in which one, ten or a thousand bytes have been replaced.
/// Each new byte is either any byte at all, or one from elsewhere in the input.
fn corrupted(sample: &str, rng: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut bytes = sample.repeat(4).into_bytes();
    let replacement_count = *[1, 10, 1000].choose(rng).unwrap();
    for _ in 0..replacement_count {
        let index = rng.random_range(0..bytes.len());
        let takes_any_byte: bool = rng.random();
        bytes[index] = if takes_any_byte { rng.random() } else { *bytes.choose(rng).unwrap() };
    }
    bytes
}

#[test]
fn arbitrary_bytes_give_a_result_or_a_message_and_never_a_panic() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..40 {
        let runs = [
            run_with_input("classic", corrupted("1\n1\n2 1\n1\n2\n2,2\n1\n3\n", &mut rng)),
            run_with_input("analyze", corrupted("x../.o./...\nxo../..../ox../....\n", &mut rng)),
            run_with_input("simulate --ask", corrupted("y\nyes\n", &mut rng)),
            run_stats("", corrupted(HISTORY_V1, &mut rng)),
        ];
        for run in runs {
            let gave_a_result = run.exit_code == 0;
            let gave_a_message = run.exit_code == FAILURE && run.stderr.starts_with("error: ");
            assert!(gave_a_result || gave_a_message, "{}", run.stderr);
            assert_only_text(&run);
        }
    }
}
