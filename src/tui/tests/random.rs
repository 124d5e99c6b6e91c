//! Random keys, clicks, torn sequences, sizes and pauses, held to what must always be true.

use crossterm::event::MouseEventKind;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::engine::Level;
use crate::game::Game;
use crate::play::{First, Setup};
use crate::tui::model::Job;

const KEYS: &str = "0123456789012345678012345678←→↑↓←→↑↓\r\r\r yyyngacpxvturr+--\t?\x1b\x1b⇞⇟⌫es:ф";
const SEQUENCES: [&str; 6] = ["[A", "OB", "[<35;21;12M", "[<0;3;4m", "[15~", "[M 12"];

/// What the test itself has seen on the board.
#[derive(Default)]
struct Witness {
    /// The game after the last step, if it counts and a person has a move in it.
    by_person: Option<Game>,
    was_over: bool,
    score: [u64; 3],
    setup: Option<Setup>,
    finished: usize,
    left: usize,
}

#[test]
fn whatever_is_thrown_at_it_no_game_is_lost_and_the_score_is_the_games_finished() {
    let keys = Vec::from_iter(KEYS.chars());
    let (mut finished, mut left) = (0, 0);
    for seed in 0..60 {
        let home = Home::new();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let setup = if seed % 2 == 0 { people() } else { against(Level::Medium) };
        let mut rig = home.welcome(Setup { seed, first: First::Toss, ..setup });
        let mut witness = Witness::default();
        for _ in 0..500 {
            throw_something(&mut rig, &mut rng, &keys);
            witness.look(&rig, seed);
        }
        let saved = rig.finish();
        assert!(witness.by_person.is_none_or(|game| is_saved(&rig, &game)), "seed {seed}");
        let read = home.history.read().unwrap().map(|line| line.unwrap().unwrap().saved);
        let lines = |saved: crate::history::SavedGame| saved.game.moves().to_vec();
        assert!(read.map(lines).eq(saved.into_iter().map(lines)));
        finished += witness.finished;
        left += witness.left;
    }
    assert!(finished > 100 && left > 30, "only {finished} games were finished, and {left} left");
}

fn is_saved(rig: &Rig, game: &Game) -> bool {
    let same = |saved: &Game| saved.position() == game.position() && saved.moves() == game.moves();
    rig.saved.iter().any(|saved| same(&saved.game))
}

impl Witness {
    fn look(&mut self, rig: &Rig, seed: u64) {
        let setup = Some(Setup { first: First::Toss, ..rig.setup() });
        if std::mem::replace(&mut self.setup, setup.clone()) != setup {
            self.score = [0; 3];
        }
        let round = rig.games_open().last().map(|(_, round)| round).filter(|round| !round.practice);
        let outcome = round.and_then(|round| round.game.outcome());
        if let Some(outcome) = outcome.filter(|_| !self.was_over) {
            self.score[outcome as usize] += 1;
            self.finished += 1;
        }
        self.was_over = outcome.is_some();
        assert_eq!(rig.score(), self.score, "seed {seed}");

        // A game has been left unless the board now holds it played on, or undone with redo to go.
        let goes_on = |before: &Game, now: &Game| {
            now.moves().starts_with(before.moves())
                || now.can_redo() && before.moves().starts_with(now.moves())
        };
        if let Some(before) = &self.by_person
            && !round.is_some_and(|round| goes_on(before, &round.game))
        {
            assert!(is_saved(rig, before), "seed {seed}: lost {:?}", before.moves());
            self.left += usize::from(before.outcome().is_none());
        }
        self.by_person =
            round.filter(|round| round.has_act_by_hand()).map(|round| round.game.clone());
        if let Some(game) = self.by_person.as_ref().filter(|_| self.was_over) {
            assert!(is_saved(rig, game), "seed {seed}: a result was shown before it was saved");
        }
    }
}

/// Each of these changes the game once at most, so that the test can follow it.
fn throw_something(rig: &mut Rig, rng: &mut Xoshiro256PlusPlus, keys: &[char]) {
    match rng.random_range(0..100) {
        0..1 => _ = rig.resize(rng.random_range(0..130), rng.random_range(0..50)),
        1..5 => _ = rig.resize(80, 24),
        5..7 => {
            let turn = [MouseEventKind::ScrollUp, MouseEventKind::ScrollDown].choose(rng);
            rig.mouse(*turn.unwrap(), 0, 0);
        }
        7..15 => _ = rig.click_at(rng.random_range(0..80), rng.random_range(0..23)),
        15..18 => {
            rig.keys("␛");
            if rng.random() {
                rig.tick(rng.random_range(25..400));
            }
            rig.keys(SEQUENCES.choose(rng).unwrap());
        }
        18..45 => {
            let is_quick = |job| match job {
                Job::Games(_) => false,
                Job::HistorySummary { .. } | Job::Odds(_) => true,
                _ => rig.playing().is_some_and(|(_, round)| round.game.rules().cell_count() <= 16),
            };
            if rig.app.job().is_some_and(is_quick) {
                rig.work();
            }
            rig.tick(rng.random_range(0..2000));
        }
        _ => _ = rig.keys(&keys.choose(rng).unwrap().to_string()),
    }
}
