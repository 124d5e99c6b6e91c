//! Fitting the weights by gradient descent with Adam: logistic regression for the evaluation, and
//! a softmax over the candidates for the priorities.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::players::search::weights::rows_of;
use crate::samples::{Candidate, Sample};

const EPOCHS: usize = 24;
const BATCH: usize = 256;
const STEP: f32 = 0.01;
/// Pulls the weights of rare patterns towards nothing.
const DECAY: f32 = 3e-5;

pub fn fit(weights: &mut [f32], mut samples: Vec<Sample>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    // A weight that counts hundreds of times in a position must move in smaller steps.
    let mut largest = vec![1.0_f32; weights.len()];
    for sample in &samples {
        let Sample::Value { counts, .. } = sample else { continue };
        for &(index, count) in counts {
            largest[usize::from(index)] = largest[usize::from(index)].max(f32::from(count) / 2.0);
        }
    }
    let mut moments = vec![(0.0, 1e-3); weights.len()];
    for epoch in 0..EPOCHS {
        let step = STEP * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        let mut losses = [0.0; 2];
        samples.shuffle(&mut rng);
        for batch in samples.chunks(BATCH) {
            let mut gradient = vec![0.0; weights.len()];
            for sample in batch {
                match sample {
                    Sample::Value { counts, chance } => {
                        losses[0] += value_loss(counts, *chance, weights, &mut gradient)
                    }
                    Sample::Choice(candidates) => {
                        losses[1] += choice_loss(candidates, weights, &mut gradient)
                    }
                }
            }
            for (index, (mean, variance)) in moments.iter_mut().enumerate() {
                let slope = gradient[index] / BATCH as f32 + DECAY * weights[index];
                *mean += 0.1 * (slope - *mean);
                *variance += 0.002 * (slope * slope - *variance);
                weights[index] -= step / largest[index] * *mean / (variance.sqrt() + 1e-5);
            }
        }
        let [value, choice] = losses.map(|loss| loss / samples.len() as f32);
        eprintln!(
            "{} samples, epoch {epoch}: loss {value:.5} in value, {choice:.5} in choice",
            samples.len()
        );
    }
}

fn value_loss(counts: &[(u16, i16)], chance: f32, weights: &[f32], gradient: &mut [f32]) -> f32 {
    let terms = counts.iter().map(|&(index, count)| (usize::from(index), f32::from(count)));
    let logit: f32 = terms.clone().map(|(index, count)| weights[index] * count).sum();
    let error = 1.0 / (1.0 + (-logit).exp()) - chance;
    terms.for_each(|(index, count)| gradient[index] += error * count);
    error * error
}

fn choice_loss(candidates: &[Candidate], weights: &[f32], gradient: &mut [f32]) -> f32 {
    let indices = |candidate: &Candidate| {
        [0, 1].map(|side| {
            let (pattern, offset) = candidate[side];
            let [a, b, c, d, e, f] = rows_of(pattern);
            [a, b, c, d, e, f, offset.into()].map(|row| 4 * row + 2 + side)
        })
    };
    let indices = Vec::from_iter(candidates.iter().map(indices));
    let logit = |indices: &[[usize; 7]; 2]| {
        indices.as_flattened().iter().map(|&index| weights[index]).sum::<f32>()
    };
    let odds = Vec::from_iter(indices.iter().map(|indices| logit(indices).exp()));
    let total: f32 = odds.iter().sum();
    for (place, (indices, odds)) in indices.iter().zip(&odds).enumerate() {
        let error = odds / total - f32::from(place == 0);
        indices.as_flattened().iter().for_each(|&index| gradient[index] += error);
    }
    (total / odds[0]).ln()
}
