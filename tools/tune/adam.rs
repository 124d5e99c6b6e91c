//! Gradient descent with Adam.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

const BATCH: usize = 512;
const STEP: f32 = 0.008;
/// Pulls the weights of rare patterns towards nothing.
const DECAY: f32 = 1e-5;

pub trait Sample {
    const EPOCHS: usize;

    /// Adds this sample's share to the gradient, and gives its loss.
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32;
}

/// Each weight moves at its own `pace`: one that counts many times in a sample must move slowly.
pub fn descend<S: Sample>(weights: &mut [f32], paces: &[f32], mut samples: Vec<S>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut moments = vec![(0.0_f32, 1e-4_f32); weights.len()];
    for epoch in 0..S::EPOCHS {
        let step = STEP * (1.0 - epoch as f32 / S::EPOCHS as f32).powi(2);
        let mut loss = 0.0;
        samples.shuffle(&mut rng);
        for batch in samples.chunks(BATCH) {
            let mut gradient = vec![0.0; weights.len()];
            loss += batch.iter().map(|sample| sample.learn(weights, &mut gradient)).sum::<f32>();
            for (index, (mean, variance)) in moments.iter_mut().enumerate() {
                let pace = paces[index];
                let slope = gradient[index] / BATCH as f32 * pace + DECAY * weights[index] / pace;
                *mean += 0.1 * (slope - *mean);
                *variance += 0.002 * (slope * slope - *variance);
                weights[index] -= step * pace * *mean / (variance.sqrt() + 1e-5);
            }
        }
        let count = samples.len();
        eprintln!("{count} samples, epoch {epoch}: loss {:.5}", loss / count as f32);
    }
}
