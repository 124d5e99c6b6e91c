//! Random keys, clicks, sizes and timing, held to what must always be true.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::history::History;
use crate::tui::input::Input;

const KEYS: &str = "0123456789012345678←→↑↓←→↑↓\r\r\r yyynacturr+--\t?\x1b\x1b⇞⇟⌫es";

#[test]
fn whatever_is_thrown_at_it_the_score_is_the_games_finished() {
    let folder = tempfile::tempdir().unwrap();
    let history = History::at(folder.path().join("history.jsonl"));
    let (keys, mut finished_in_all) = (Vec::from_iter(KEYS.chars()), 0);
    for seed in 0..40 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let setup = Setup {
            seed,
            first: First::Toss,
            ..[PEOPLE, against(Level::Medium)][seed as usize % 2]
        };
        let mut rig = Rig::with_history(setup, Opening::Game, Some(history.clone()));
        let (mut expected, mut counted) = ([0; 3], 0);
        for _ in 0..400 {
            let before = rig.app.series.setup;
            throw_something(&mut rig, &mut rng, &keys);
            rig.saved.drain(..).for_each(|saved| history.append(saved).unwrap());

            let series = &rig.app.series;
            let restarted = Setup { first: before.first, ..series.setup } != before;
            if restarted {
                (expected, counted) = ([0; 3], 0);
            }
            if let Some(outcome) =
                series.round.game.outcome().filter(|_| series.round.number > counted)
            {
                assert_eq!(series.round.number, counted + 1, "seed {seed}");
                (expected[outcome as usize], counted) =
                    (expected[outcome as usize] + 1, counted + 1);
                finished_in_all += 1;
            }
            assert_eq!(rig.score(), expected, "seed {seed}");
            if let State::Prompt(prompt) = rig.app.state {
                assert_eq!(Some(prompt.outcome), series.round.game.outcome());
            }
        }
    }
    assert!(finished_in_all > 100, "only {finished_in_all} games were finished");
}

/// Each of these finishes one game at most, so that the test can count them for itself.
fn throw_something(rig: &mut Rig, rng: &mut Xoshiro256PlusPlus, keys: &[char]) {
    match rng.random_range(0..100) {
        0..2 => _ = rig.resize(rng.random_range(0..130), rng.random_range(0..50)),
        2..5 => _ = rig.resize(80, 24),
        5..7 => _ = rig.input(Input::Wheel(*[-1, 1].choose(rng).unwrap())),
        7..15 => {
            _ = rig.input(Input::Click((rng.random_range(0..80), rng.random_range(0..24)).into()))
        }
        15..45 => {
            if rig.app.series.setup.rules.cell_count() <= 16 && !rig.app.wants_batch() {
                rig.work();
            }
            rig.now += Duration::from_millis(rng.random_range(0..2000));
            rig.app.wake(rig.now);
            rig.take_effects();
        }
        _ => _ = rig.keys(&keys.choose(rng).unwrap().to_string()),
    }
}
