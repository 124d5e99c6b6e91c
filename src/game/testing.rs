//! Provides shorthand for tests, which make rules, positions and games from plain numbers.

use std::collections::HashSet;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Cell, Cells, Game, Mark, Position, RuleFields, Rules};

/// [`mutations`] yields this many damaged copies of a text.
const MUTATED_COPIES: usize = 300;

/// Returns the rules in which `win` or more marks in a row win.
pub fn rules(width: usize, height: usize, win: usize) -> Rules {
    let fields = RuleFields { win: Some(win), ..RuleFields::of_size(width, height) };
    Rules::new(fields).unwrap()
}

/// Returns the rules in which `win` or more marks in a row lose.
pub fn misere(width: usize, height: usize, win: usize) -> Rules {
    let mut fields = rules(width, height, win).fields();
    fields.misere = Some(true);
    Rules::new(fields).unwrap()
}

/// Returns the rules in which exactly `win` marks in a row win, and a longer run does not.
pub fn no_overline(width: usize, height: usize, win: usize) -> Rules {
    rules(width, height, win).with_overline(false)
}

/// Returns the rules of ultimate, as [`Rules::ultimate`] does.
pub fn ultimate(most_boards: bool) -> Rules {
    Rules::ultimate(most_boards)
}

/// Returns the set of the cells with these numbers.
pub fn cells(numbers: &[usize]) -> Cells {
    numbers.iter().copied().map(Cell::new).collect()
}

/// Returns the game in which X starts and the cells with these numbers are played.
pub fn game(rules: Rules, moves: &[usize]) -> Game {
    let moves: Vec<Cell> = moves.iter().copied().map(Cell::new).collect();
    Game::replay(rules, Mark::X, &moves).unwrap()
}

/// Returns the position after X starts and the cells with these numbers are played.
pub fn position_after(rules: Rules, moves: &[usize]) -> Position {
    *game(rules, moves).position()
}

/// Returns every position that a game started by X can reach, including the finished ones. Those
/// with fewer marks come first.
pub fn every_position(rules: Rules) -> Vec<Position> {
    let mut found = vec![Position::new(rules, Mark::X)];
    let mut seen_marks = HashSet::new();

    // The list is also the queue of a breadth-first search.
    let mut next_to_expand = 0;
    while let Some(&position) = found.get(next_to_expand) {
        next_to_expand += 1;
        for cell in position.legal_moves() {
            let child = position.after(cell);
            let marks = (child.marks(Mark::X).bits(), child.marks(Mark::O).bits());
            let is_new = seen_marks.insert(marks);
            if is_new {
                found.push(child);
            }
        }
    }
    found
}

/// Yields finished games of random moves without end. X and O take turns to start, and the games
/// are the same on every run.
pub fn random_games(rules: Rules) -> impl Iterator<Item = Game> {
    let seed = (rules.cell_count() * rules.line_length()) as u64;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let starters = Mark::BOTH.into_iter().cycle();
    starters.map(move |first| random_game(rules, first, &mut rng))
}

fn random_game(rules: Rules, first: Mark, rng: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(rules, first);
    while game.outcome().is_none() {
        let legal_moves = game.position().legal_moves();
        let cell = legal_moves.iter().choose(rng).unwrap();
        game.play(cell).unwrap();
    }
    game
}

/// Yields the unfinished positions of [`random_games`] that have at most `most_free` free cells.
pub fn random_positions(rules: Rules, most_free: usize) -> impl Iterator<Item = Position> {
    let first_ply = rules.cell_count().saturating_sub(most_free);
    random_games(rules).flat_map(move |game| {
        let plies = first_ply..game.moves().len();
        plies.map(move |ply| game.position_at(ply))
    })
}

/// Yields copies of a text, each with one to three bytes changed, repeated or lost. The copies are
/// the same on every run.
pub fn mutations(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(text.len() as u64);
    (0..MUTATED_COPIES).map(move |_| {
        let mut bytes = text.as_bytes().to_vec();
        let damage_count = rng.random_range(1..4);
        for _ in 0..damage_count {
            damage_one_byte(&mut bytes, &mut rng);
        }
        bytes
    })
}

fn damage_one_byte(bytes: &mut Vec<u8>, rng: &mut Xoshiro256PlusPlus) {
    let index = rng.random_range(0..bytes.len());
    let byte_from_elsewhere = bytes[rng.random_range(0..bytes.len())];
    match rng.random_range(0..4) {
        0 => bytes[index] = rng.random(),
        1 => bytes[index] = byte_from_elsewhere,
        2 => bytes.insert(index, byte_from_elsewhere),
        _ => {
            bytes.remove(index);
        }
    }
}
