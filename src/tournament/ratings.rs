//! Elo ratings that fit all the games of a table: Bradley and Terry's model, by Zermelo's iteration.

use itertools::Itertools;

/// Each player is given this much of a drawn game, spread over its opponents. That keeps the rating of
/// one that never lost, or never scored, finite.
const EXTRA_DRAW: f64 = 0.25;
const MOST_ROUNDS: usize = 20_000;

/// `points[a][b]` is what `a` took from `b`. The ratings' mean is 0.
pub fn ratings(points: &[Vec<f64>]) -> Vec<f64> {
    let count = points.len();
    let taken = |a: usize, b: usize| points[a][b] + EXTRA_DRAW / 2.0 / (count - 1) as f64;
    let mut strengths = vec![1.0_f64; count];
    for _ in 0..MOST_ROUNDS {
        let mut largest_change = 0.0_f64;
        for a in 0..count {
            let others = || (0..count).filter(|&b| b != a);
            let games_by_strength = |b| (taken(a, b) + taken(b, a)) / (strengths[a] + strengths[b]);
            let fitted = others().map(|b| taken(a, b)).sum::<f64>()
                / others().map(games_by_strength).sum::<f64>();
            largest_change = largest_change.max((fitted / strengths[a] - 1.0).abs());
            strengths[a] = fitted;
        }
        if largest_change < 1e-9 {
            break;
        }
    }
    let elo = strengths.iter().map(|strength| 400.0 * strength.log10()).collect_vec();
    let mean = elo.iter().sum::<f64>() / count as f64;
    elo.iter().map(|elo| elo - mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratings_that_gave_the_points_are_found_again() {
        let truth = [200.0, 50.0, -250.0_f64];
        let expected = |a: f64| truth.map(|b| 1e5 / (1.0 + 10_f64.powf((b - a) / 400.0))).to_vec();
        assert!(ratings(&truth.map(expected)).into_iter().map(f64::round).eq(truth));
    }

    #[test]
    fn a_player_that_never_lost_has_a_finite_rating() {
        assert_eq!(ratings(&[vec![0.0, 20.0], vec![0.0, 0.0]])[0].round(), 441.0);
    }
}
