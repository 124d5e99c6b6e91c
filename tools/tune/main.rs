//! Tunes the search's weights by self-play: `cargo run --release --example tune -- GAMES NODES`.
//!
//! One run is one generation. It plays games with the weights that it was built with, fits the
//! evaluation to the search's scores and the results, fits the priorities to the search's moves,
//! and rewrites `weights.txt`.

// Of the game's own modules it needs only a part.
#![allow(dead_code, unused_imports)]

#[path = "../../src/dice.rs"]
mod dice;
mod fit;
#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../../src/players/mod.rs"]
mod players;
mod samples;
#[path = "../../src/text.rs"]
mod text;

use anyhow::Context;

use players::search::pattern::Threat;
use players::search::shape::Shape;
use players::search::weights::{FAR, PARTS, ROWS, SCALE};

const WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/players/search/weights.txt");

fn main() -> anyhow::Result<()> {
    let number = |place| std::env::args().nth(place)?.parse::<u64>().ok();
    let (games, nodes) = number(1).zip(number(2)).context("give GAMES, and NODES for a move")?;
    // Each generation gets games of its own.
    let seed = ROWS.as_flattened().iter().map(|weight| u64::from(weight.unsigned_abs())).sum();
    let samples = Vec::from_iter((0..games).flat_map(|game| samples::play(seed, game, nodes)));

    let unit = (SCALE * PARTS) as f32;
    let mut weights =
        Vec::from_iter(ROWS.as_flattened().iter().map(|&weight| weight as f32 / unit));
    fit::fit(&mut weights, samples);

    let pairs = Shape::ALL
        .iter()
        .flat_map(|a| Shape::ALL[..=*a as usize].iter().map(move |b| format!("{a:?} {b:?}")));
    let offsets = (0..=FAR).flat_map(|a| (0..=a).map(move |b| format!("Offset {a}x{b}")));
    let names = pairs.chain(Threat::ALL.map(|threat| format!("Any {threat:?}"))).chain(offsets);
    let rows = names.zip(weights.chunks(4)).map(|(name, row)| {
        let numbers = row.iter().map(|weight| format!("{:6}", (weight * unit).round() as i32));
        format!("{name:24}{}\n", String::from_iter(numbers))
    });
    Ok(std::fs::write(WEIGHTS, String::from_iter(rows))?)
}
