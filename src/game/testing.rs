//! Shorthand for tests: rules, positions and games from plain numbers.

use std::collections::HashSet;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Cell, Cells, Game, Mark, Position, RuleFields, Rules};

pub fn rules(width: usize, height: usize, win: usize) -> Rules {
    Rules::new(RuleFields { win: Some(win), ..RuleFields::of_size(width, height) }).unwrap()
}

pub fn misere(width: usize, height: usize, win: usize) -> Rules {
    Rules::new(RuleFields { misere: Some(true), ..rules(width, height, win).fields() }).unwrap()
}

pub fn ultimate(most_boards: bool) -> Rules {
    Rules::ultimate(most_boards)
}

/// Exactly so many in a row.
pub fn exact(width: usize, height: usize, win: usize) -> Rules {
    rules(width, height, win).with_overline(false)
}

pub fn cells(numbers: &[usize]) -> Cells {
    numbers.iter().copied().map(Cell::new).collect()
}

/// The game with these moves, X first.
pub fn game(rules: Rules, moves: &[usize]) -> Game {
    let moves: Vec<_> = moves.iter().copied().map(Cell::new).collect();
    Game::replay(rules, Mark::X, &moves).unwrap()
}

pub fn play(rules: Rules, moves: &[usize]) -> Position {
    *game(rules, moves).position()
}

/// Every position that games started by X reach, finished ones included.
pub fn every_position(rules: Rules) -> Vec<Position> {
    let mut found = vec![Position::new(rules, Mark::X)];
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(&position) = found.get(next) {
        next += 1;
        if position.outcome().is_none() {
            let children = position.free().iter().map(|cell| position.after(cell));
            found.extend(children.filter(|c| seen.insert(Mark::BOTH.map(|m| c.marks(m).bits()))));
        }
    }
    found
}

/// Finished games of random moves, the same on every run.
pub fn random_games(rules: Rules) -> impl Iterator<Item = Game> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64((rules.cell_count() * rules.win()) as u64);
    Mark::BOTH.into_iter().cycle().map(move |first| {
        let mut game = Game::new(rules, first);
        while game.outcome().is_none() {
            let free = game.position().legal_moves();
            game.play(free.iter().choose(&mut rng).unwrap()).unwrap();
        }
        game
    })
}

/// Unfinished positions from random games, with at most `free` cells left.
pub fn random_positions(rules: Rules, free: usize) -> impl Iterator<Item = Position> {
    let from = rules.cell_count().saturating_sub(free);
    random_games(rules)
        .flat_map(move |game| (from..game.moves().len()).map(move |ply| game.position_at(ply)))
}

/// Copies of a text with a few bytes changed, lost or repeated, the same on every run.
pub fn mutations(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(text.len() as u64);
    (0..300).map(move |_| {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let [at, from] = [(); 2].map(|()| rng.random_range(0..bytes.len()));
            match rng.random_range(0..4) {
                0 => bytes[at] = rng.random(),
                1 => bytes[at] = bytes[from],
                2 => bytes.insert(at, bytes[from]),
                _ => _ = bytes.remove(at),
            }
        }
        bytes
    })
}
