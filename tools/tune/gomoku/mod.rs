//! One generation for five in a row. It plays games with the weights that it was built with, fits the
//! evaluation to the search's scores and the results, fits the priorities to the search's moves,
//! and rewrites `network.txt` and `priorities.txt`.

mod network;
mod priorities;
mod self_play;

use strum::VariantArray;
use tictactoe::engine::SCALE;
use tictactoe::engine::gomoku::search::weights::{FAR, NETWORK, PARTS, PRIORITIES, WEIGHT_ONE};
use tictactoe::engine::gomoku::threats::{Shape, Threat};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/gomoku/search");

pub fn tune(games: u64, nodes: u64) -> anyhow::Result<()> {
    // Each generation gets games of its own.
    let seed = NETWORK.as_flattened().iter().map(|weight| u64::from(weight.unsigned_abs())).sum();
    let (mut values, mut choices) = (Vec::new(), Vec::new());
    for samples in (0..games).map(|game| self_play::play(seed, game, nodes)) {
        values.extend(samples.values);
        choices.extend(samples.choices);
    }

    let threats = Threat::VARIANTS.iter().map(|threat| format!("Any {threat:?}"));
    let names = pairs().chain(threats).chain(["Biases, outputs".into()]);
    refit("network.txt", &NETWORK, WEIGHT_ONE, names, |weights| network::fit(weights, values))?;
    let offsets = (0..=FAR).flat_map(|a| (0..=a).map(move |b| format!("Offset {a}x{b}")));
    refit("priorities.txt", &PRIORITIES, SCALE * PARTS, pairs().chain(offsets), |weights| {
        priorities::fit(weights, choices)
    })
}

fn pairs() -> impl Iterator<Item = String> {
    let with_weaker =
        |a: Shape| Shape::VARIANTS[..=a as usize].iter().map(move |b| format!("{a:?} {b:?}"));
    Shape::VARIANTS.iter().copied().flat_map(with_weaker)
}

/// In the file, `one` stands for a weight of 1.
fn refit<const N: usize>(
    file: &str,
    rows: &[[i32; N]],
    one: i32,
    names: impl Iterator<Item = String>,
    fit: impl FnOnce(&mut [f32]),
) -> anyhow::Result<()> {
    let one = one as f32;
    let mut weights = Vec::from_iter(rows.as_flattened().iter().map(|&weight| weight as f32 / one));
    fit(&mut weights);
    let lines = names.zip(weights.chunks(N)).map(|(name, row)| {
        let numbers = row.iter().map(|weight| format!(" {}", (weight * one).round() as i32));
        format!("{name:23}{}\n", String::from_iter(numbers))
    });
    Ok(std::fs::write(format!("{FOLDER}/{file}"), String::from_iter(lines))?)
}
