//! This module fits weights to samples by gradient descent.
//!
//! The *loss* of a sample is how badly the weights predict it, and the *gradient* is how fast the
//! loss grows with each weight. After each batch of samples, every weight takes a small step
//! against its gradient. The steps are sized by the method called Adam, which divides a running
//! mean of a weight's gradient by the gradient's usual size.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The weights take one step for each batch of this many samples.
const BATCH_SIZE: usize = 512;

/// This pulls every weight gently towards 0, which matters for the weights of rare patterns.
const WEIGHT_DECAY: f32 = 1e-5;

/// Each batch moves the running mean of a gradient this share of the way to its own.
const MEAN_RATE: f32 = 0.1;

/// Each batch moves the running mean of a gradient's square this share of the way to its own.
const MEAN_SQUARE_RATE: f32 = 0.002;

/// The running mean of a gradient's square starts above 0, so that the first steps are not huge.
const FIRST_MEAN_SQUARE: f32 = 1e-4;

/// This is added to a divisor, so that it is never 0.
const EPSILON: f32 = 1e-5;

/// A training sample is one thing that the weights should learn to predict.
pub trait TrainingSample {
    /// This is the size of the first step. The steps then shrink evenly to nothing.
    const FIRST_STEP_SIZE: f32;

    /// Adds this sample's share to `gradient`, and returns the sample's loss.
    fn add_to_gradient(&self, weights: &[f32], gradient: &mut [f32]) -> f32;
}

/// Moments are the running means that Adam keeps of one weight's gradient.
#[derive(Clone, Copy)]
struct Moments {
    mean: f32,
    mean_square: f32,
}

/// Fits `weights` to the `samples` in so many `epochs`, which are passes over them all. It prints
/// the mean loss of each.
///
/// Each weight moves at its own one of the `paces`, because a weight that counts many times in a
/// sample must move slowly.
pub fn fit_weights<S: TrainingSample>(
    weights: &mut [f32],
    paces: &[f32],
    mut samples: Vec<S>,
    epochs: usize,
) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut moments = vec![Moments { mean: 0.0, mean_square: FIRST_MEAN_SQUARE }; weights.len()];

    let step_count = epochs * samples.len().div_ceil(BATCH_SIZE);
    let mut steps_left = step_count;

    for epoch in 0..epochs {
        samples.shuffle(&mut rng);

        let mut total_loss = 0.0;
        for batch in samples.chunks(BATCH_SIZE) {
            let mut gradient = vec![0.0; weights.len()];
            let mut batch_loss = 0.0;
            for sample in batch {
                batch_loss += sample.add_to_gradient(weights, &mut gradient);
            }
            total_loss += batch_loss;

            let step_size = S::FIRST_STEP_SIZE * steps_left as f32 / step_count as f32;
            steps_left -= 1;
            for (index, weight) in weights.iter_mut().enumerate() {
                let mean_gradient = gradient[index] / BATCH_SIZE as f32;
                take_step(weight, &mut moments[index], mean_gradient, paces[index], step_size);
            }
        }

        let sample_count = samples.len();
        let mean_loss = total_loss / sample_count as f32;
        eprintln!("{sample_count} samples, epoch {epoch}: loss {mean_loss:.5}");
    }
}

/// Updates one weight's `moments` with the `gradient` of a batch, and then moves the weight.
fn take_step(weight: &mut f32, moments: &mut Moments, gradient: f32, pace: f32, step_size: f32) {
    let slope = gradient * pace + WEIGHT_DECAY * *weight / pace;
    moments.mean += MEAN_RATE * (slope - moments.mean);
    moments.mean_square += MEAN_SQUARE_RATE * (slope * slope - moments.mean_square);

    let usual_size = moments.mean_square.sqrt() + EPSILON;
    *weight -= step_size * pace * moments.mean / usual_size;
}
