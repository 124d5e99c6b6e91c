//! Throws random keys, clicks, torn escape sequences, window sizes and pauses at the game. After each,
//! it checks that no game has been lost and that the score is right.

use crossterm::event::MouseEventKind;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::game::{Game, Outcome};
use crate::play::Round;
use crate::tui::model::Job;

const SEEDS: u64 = 60;
const STEPS_PER_SEED: usize = 500;

/// The keys to choose from. A key that is listed several times is pressed more often.
const KEYS: &str = "0123456789012345678012345678←→↑↓←→↑↓\r\r\r yyyngacpxvturr+--\t?\x1b\x1b⇞⇟⌫es:ф";
/// What follows the Esc in some of the sequences that terminals send for keys and for the mouse.
const SEQUENCE_ENDS: [&str; 6] = ["[A", "OB", "[<35;21;12M", "[<0;3;4m", "[15~", "[M 12"];
/// On a board with more cells than this, the jobs that search take too long for the test.
const MOST_CELLS_TO_SEARCH: usize = 16;

#[test]
fn whatever_is_thrown_at_it_no_game_is_lost_and_the_score_is_the_games_finished() {
    let mut finished = 0;
    let mut left = 0;
    for seed in 0..SEEDS {
        let observer = play_at_random(seed);
        finished += observer.games_finished;
        left += observer.games_left;
    }
    assert!(finished > 100, "only {finished} games were finished");
    assert!(left > 30, "only {left} games were left unfinished");
}

/// Runs the program from its start to its end on random input, and returns what was observed.
fn play_at_random(seed: u64) -> Observer {
    let home = Home::new();
    let setup = if seed.is_multiple_of(2) { people() } else { against(Level::Medium) };
    let mut rig = home.welcome(Setup { seed, first: StartRule::Toss, ..setup });

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut observer = Observer { seed, ..Observer::default() };
    for _ in 0..STEPS_PER_SEED {
        take_random_step(&mut rig, &mut rng);
        observer.check(&rig);
    }

    rig.finish();
    if let Some(game) = &observer.game_to_save {
        assert!(is_saved(&rig, game), "seed {seed}: quitting lost {:?}", game.moves());
    }
    check_that_the_history_holds_what_was_saved(&home, &rig);
    observer
}

fn check_that_the_history_holds_what_was_saved(home: &Home, rig: &Rig) {
    let mut in_history = Vec::new();
    for line in home.history.read().unwrap() {
        let entry = line.unwrap().unwrap();
        in_history.push(entry.saved.game.moves().to_vec());
    }
    let saved: Vec<&[Cell]> = rig.saved.iter().map(|saved| saved.game.moves()).collect();
    assert_eq!(in_history, saved);
}

fn is_saved(rig: &Rig, game: &Game) -> bool {
    let is_same =
        |other: &Game| other.position() == game.position() && other.moves() == game.moves();
    rig.saved.iter().any(|saved| is_same(&saved.game))
}

/// Watches the board after each step, and keeps its own account of what should be scored and saved.
#[derive(Default)]
struct Observer {
    /// The seed is named when a check fails.
    seed: u64,
    /// The setup after the last step, without who starts. A change of setup starts a new score.
    setup: Option<Setup>,
    /// X's wins, O's wins and the draws that have been seen under that setup.
    score: [u64; 3],
    /// Whether the game on the board was over after the last step.
    was_over: bool,
    /// The game on the board after the last step, if it is scored and a person has acted in it.
    game_to_save: Option<Game>,
    games_finished: usize,
    /// How many games that had to be saved were left unfinished.
    games_left: usize,
}

impl Observer {
    fn check(&mut self, rig: &Rig) {
        let round = scored_round(rig);
        self.check_score(rig, round);
        self.check_that_a_game_is_saved_when_it_is_left(rig, round);
        self.game_to_save = match round {
            Some(round) if round.has_act_by_hand() => Some(round.game.clone()),
            _ => None,
        };
        self.check_that_a_result_is_saved_before_it_is_shown(rig);
    }

    fn check_score(&mut self, rig: &Rig, round: Option<&Round>) {
        let setup = Some(Setup { first: StartRule::Toss, ..rig.setup() });
        if setup != self.setup {
            self.setup = setup;
            self.score = [0; 3];
        }

        let outcome = round.and_then(|round| round.game.outcome());
        if let Some(outcome) = outcome
            && !self.was_over
        {
            self.count(outcome);
        }
        self.was_over = outcome.is_some();
        assert_eq!(rig.score(), self.score, "seed {}", self.seed);
    }

    fn count(&mut self, outcome: Outcome) {
        let index = Outcome::ALL.iter().position(|&other| other == outcome).unwrap();
        self.score[index] += 1;
        self.games_finished += 1;
    }

    fn check_that_a_game_is_saved_when_it_is_left(&mut self, rig: &Rig, round: Option<&Round>) {
        let Some(before) = &self.game_to_save else { return };
        let is_still_on_the_board = round.is_some_and(|round| is_same_game(before, &round.game));
        if is_still_on_the_board {
            return;
        }

        assert!(is_saved(rig, before), "seed {}: lost {:?}", self.seed, before.moves());
        if before.outcome().is_none() {
            self.games_left += 1;
        }
    }

    fn check_that_a_result_is_saved_before_it_is_shown(&self, rig: &Rig) {
        if let Some(game) = &self.game_to_save
            && game.outcome().is_some()
        {
            let seed = self.seed;
            assert!(is_saved(rig, game), "seed {seed}: a result was shown before it was saved");
        }
    }
}

/// Returns the round that counts towards the score, if one is open. Practice may lie over it.
fn scored_round(rig: &Rig) -> Option<&Round> {
    let lowest = rig.open_rounds().pop()?;
    if lowest.is_practice { None } else { Some(lowest) }
}

/// Says whether the game on the board is an earlier one played on, or undone in a way that can be redone.
fn is_same_game(before: &Game, now: &Game) -> bool {
    let is_played_on = now.moves().starts_with(before.moves());
    let is_undone = now.can_redo() && before.moves().starts_with(now.moves());
    is_played_on || is_undone
}

/// Does one random thing. Each changes the game once at most, so that the observer can follow it.
fn take_random_step(rig: &mut Rig, rng: &mut Xoshiro256PlusPlus) {
    match rng.random_range(0..100) {
        0..1 => {
            rig.resize(rng.random_range(0..130), rng.random_range(0..50));
        }
        1..5 => {
            rig.resize(80, 24);
        }
        5..7 => turn_the_wheel(rig, rng),
        7..15 => {
            rig.click_at(rng.random_range(0..80), rng.random_range(0..23));
        }
        15..18 => send_escape_sequence(rig, rng),
        18..45 => pause(rig, rng),
        _ => press_a_key(rig, rng),
    }
}

fn turn_the_wheel(rig: &mut Rig, rng: &mut Xoshiro256PlusPlus) {
    let turns = [MouseEventKind::ScrollUp, MouseEventKind::ScrollDown];
    let turn = *turns.choose(rng).unwrap();
    rig.mouse(turn, 0, 0);
}

/// Sends an escape sequence as separate keys. Half the time its end comes late, as over a slow network.
fn send_escape_sequence(rig: &mut Rig, rng: &mut Xoshiro256PlusPlus) {
    rig.keys("␛");
    let is_late: bool = rng.random();
    if is_late {
        rig.tick(rng.random_range(25..400));
    }
    rig.keys(SEQUENCE_ENDS.choose(rng).unwrap());
}

fn pause(rig: &mut Rig, rng: &mut Xoshiro256PlusPlus) {
    if wants_a_quick_job(rig) {
        rig.run_job();
    }
    rig.tick(rng.random_range(0..2000));
}

fn wants_a_quick_job(rig: &Rig) -> bool {
    match rig.app.job() {
        // A batch finishes many games in one step, which the observer could not follow.
        None | Some(Job::Games(_)) => false,
        Some(Job::HistorySummary { .. } | Job::Odds(_)) => true,
        Some(_) => match rig.open_rounds().first() {
            Some(round) => round.game.rules().cell_count() <= MOST_CELLS_TO_SEARCH,
            None => false,
        },
    }
}

fn press_a_key(rig: &mut Rig, rng: &mut Xoshiro256PlusPlus) {
    let keys: Vec<char> = KEYS.chars().collect();
    let key = keys.choose(rng).unwrap();
    rig.keys(&key.to_string());
}
