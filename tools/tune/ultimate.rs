//! Self-play for ultimate. Each generation plays with the latest weights, under both rules for a tie,
//! fits them to the search's scores and the results, and rewrites `network.txt`.

use std::collections::VecDeque;
use std::sync::LazyLock;

use itertools::Itertools;
use tictactoe::dice::Dice;
use tictactoe::engine::ultimate::network::{
    IMAGES, Network, OUTPUTS, ROWS, UNITS, WEIGHT_ONE, WEIGHTS, active_rows, mirrored,
};
use tictactoe::engine::ultimate::{Node, Search};
use tictactoe::engine::{Budget, Cancel, DECISIVE, Transpositions, chance};
use tictactoe::game::{Mark, Position, Rules};

use crate::adam::{Sample, descend};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/ultimate/network.txt");
/// A generation learns from the games of this many.
const GENERATIONS_KEPT: usize = 4;
/// How far a position's target moves from its own score towards the next position's target.
const HINDSIGHT: f64 = 0.7;
/// A game begins with up to this many random moves.
const RANDOM_MOVES: usize = 14;
/// How fast the units' weights move, beside the output's.
const PACE: f32 = 0.25;

static MIRRORED: LazyLock<Vec<[usize; IMAGES]>> = LazyLock::new(|| {
    (0..ROWS).map(|row| std::array::from_fn(|image| mirrored(row, image))).collect()
});

pub fn tune(games: u64, nodes: u64, generations: u64) -> anyhow::Result<()> {
    let (mut rows, mut kept) = (WEIGHTS.clone(), VecDeque::new());
    for _ in 0..generations {
        let seed = rows.as_flattened().iter().map(|weight| u64::from(weight.unsigned_abs())).sum();
        // Weights that are all 0 would stay so.
        let mut dice = Dice::new(seed, 0);
        rows.iter_mut()
            .flatten()
            .filter(|_| seed == 0)
            .for_each(|weight| *weight = dice.roll().below(800) as i32 - 380);
        let network = Network::new(&rows);
        kept.truncate(GENERATIONS_KEPT - 1);
        kept.push_front(
            (1..=games).flat_map(|game| play(&network, Dice::new(seed, game), nodes)).collect_vec(),
        );

        let one = WEIGHT_ONE as f32;
        let mut weights =
            rows.as_flattened().iter().map(|&weight| weight as f32 / one).collect_vec();
        let paces =
            (0..ROWS).flat_map(|row| [if row < OUTPUTS { PACE } else { 1.0 }; UNITS]).collect_vec();
        descend(&mut weights, &paces, kept.iter().flatten().copied().collect());
        rows = weights
            .as_chunks()
            .0
            .iter()
            .map(|row| row.map(|weight| (weight * one).round() as i32))
            .collect();
        std::fs::write(FILE, rows.iter().map(|row| row.iter().join(" ") + "\n").join(""))?;
    }
    Ok(())
}

fn play(network: &Network, mut dice: Dice, nodes: u64) -> Vec<Valued> {
    let mut position = Position::new(Rules::ultimate(dice.roll().below(2) == 0), Mark::X);
    let (mut table, cancel, mut scored) =
        (Transpositions::new(2 * nodes as usize), Cancel::default(), Vec::new());
    for _ in 0..1 + dice.roll().below(RANDOM_MOVES) {
        position.play(dice.roll().pick(position.legal_moves()));
    }
    while position.outcome().is_none() {
        let search = Search::new(network, &mut table, Budget::new(nodes, &cancel));
        let (best, score) = search.best(&position, position.legal_moves());
        scored.push((Node::of(&position), chance(score)));
        if score.abs() > DECISIVE && position.completing(position.turn()).contains(best) {
            break;
        }
        position.play(best);
    }
    let mut later = None;
    let valued = scored.into_iter().rev().map(|(node, own)| {
        let target = own + HINDSIGHT * (later.unwrap_or(own) - own);
        later = Some(1.0 - target);
        Valued { node, chance: target as f32 }
    });
    // The search never evaluates a position with a win at hand.
    valued.filter(|valued| valued.node.boards.winning_move(valued.node.turn).is_none()).collect()
}

#[derive(Clone, Copy)]
struct Valued {
    node: Node,
    chance: f32,
}

impl Sample for Valued {
    const EPOCHS: usize = 4;

    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let (weights, gradient) =
            (weights.as_chunks::<UNITS>().0, gradient.as_chunks_mut::<UNITS>().0);
        let rows = active_rows(&self.node).map(|row| MIRRORED[row]).collect_vec();
        let outputs = OUTPUTS + usize::from(self.node.most_boards);
        let units: [[f32; UNITS]; IMAGES] = std::array::from_fn(|image| {
            let add = |sums: [f32; UNITS], row: &[usize; IMAGES]| {
                std::array::from_fn(|unit| sums[unit] + weights[row[image]][unit])
            };
            rows.iter().fold([0.0; UNITS], add).map(|sum| sum.clamp(0.0, 1.0))
        });
        let means: [f32; UNITS] = std::array::from_fn(|unit| {
            units.iter().map(|image| image[unit].powi(2)).sum::<f32>() / IMAGES as f32
        });
        let output: f32 =
            means.iter().zip(weights[outputs]).map(|(mean, weight)| mean * weight).sum();
        let error = 1.0 / (1.0 + (-output).exp()) - self.chance;
        for (image, units) in units.iter().enumerate() {
            let slopes: [f32; UNITS] = std::array::from_fn(|unit| {
                let slope = 2.0 * units[unit] * error * weights[outputs][unit] / IMAGES as f32;
                if units[unit] < 1.0 { slope } else { 0.0 }
            });
            for row in &rows {
                let row = &mut gradient[row[image]];
                *row = std::array::from_fn(|unit| row[unit] + slopes[unit]);
            }
        }
        gradient[outputs] =
            std::array::from_fn(|unit| gradient[outputs][unit] + error * means[unit]);
        error * error
    }
}
