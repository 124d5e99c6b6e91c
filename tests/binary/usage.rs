//! What all the commands share: wrong usage, generated documents, and hostile input.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::pipe::{Run, command, feed, finish, run};
use crate::stats::{VERSION_1, stats};

#[test]
fn wrong_usage_exits_2_and_names_the_cause() {
    for (args, cause) in [
        ("--board 2", "3 to 20"),
        ("--board 3x21", "3 to 20"),
        ("--board big", "such as 4x3"),
        ("--no-history --win 4", "which is 3, not 4"),
        ("classic --board 5x4 --win 6", "which is 5, not 6"),
        ("analyze --win 2", "line length"),
        ("--games 0", "at least 1"),
        ("--board 4 classic", "go after its name"),
        ("--seed 18446744073709551616", "too large"),
        ("simulate --x human", "random, easy, medium, hard, expert"),
        ("simulate --games 18446744073709551616", "too large"),
        ("simulate --start 18446744073709551615 --games 2", "overflow"),
        ("simulate --start 0", "--start"),
        ("simulate --threads 0", "--threads"),
        ("simulate --rng python --o easy", "random players only"),
        ("simulate --rng python --start 2", "from game 1"),
        ("simulate --moves 4,0,4", "move 3: cell 4 is taken by X"),
        ("simulate --moves 0,3,1,4,2", "move 5 ends the game"),
        ("simulate --ask --format json", "text only"),
        ("simulate --ask --summary", "--summary"),
    ] {
        run(args).fails(2, cause);
    }
}

#[test]
fn words_in_options_take_either_case() {
    let args =
        "simulate --x expert --first alternate --rng xoshiro --board 4x3 --games 2 --format json";
    let shouted = args
        .split(' ')
        .skip(1)
        .map(|word| if word.starts_with('-') { word.into() } else { word.to_uppercase() });
    assert_eq!(finish(command("simulate").args(shouted), b"").ok(), run(args).ok());
}

#[test]
fn completions_and_the_manual_cover_the_commands_options() {
    for args in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = run(args).ok();
        assert!(
            ["speed", "threads", "turn", "history"].iter().all(|flag| text.contains(flag)),
            "{args}"
        );
    }
}

#[track_caller]
fn assert_only_text(run: &Run) {
    let is_text = |text: &str| text.chars().all(|c| c == '\n' || !c.is_control());
    assert!(is_text(&run.out) && is_text(&run.err), "{:?} {:?}", run.out, run.err);
}

#[test]
fn control_characters_in_arguments_are_never_printed() {
    for args in ["--seed", "simulate --x", "analyze", "stats --history", ""] {
        let run = finish(command(args).arg("a\x1b[31m\x07\u{9b}"), b"");
        assert_only_text(&run);
        assert!(!(run.out.is_empty() && run.err.is_empty()));
    }
}

#[test]
fn arbitrary_bytes_give_a_result_or_a_message_and_never_a_panic() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut spoil = |sample: &str| {
        let mut bytes = sample.repeat(4).into_bytes();
        for _ in 0..*[1, 10, 1000].choose(&mut rng).unwrap() {
            let index = rng.random_range(0..bytes.len());
            bytes[index] =
                if rng.random() { rng.random() } else { *bytes.choose(&mut rng).unwrap() };
        }
        bytes
    };
    for _ in 0..40 {
        for run in [
            feed("classic", spoil("1\n1\n2 1\n1\n2\n2,2\n1\n3\n")),
            feed("analyze", spoil("x../.o./...\nxo../..../ox../....\n")),
            feed("simulate --ask", spoil("y\nyes\n")),
            stats("", spoil(VERSION_1)),
        ] {
            assert!(
                run.code == 0 || (run.code == 1 && run.err.starts_with("error: ")),
                "{}",
                run.err
            );
            assert_only_text(&run);
        }
    }
}
