//! Elo ratings that fit all the games of a match.
//!
//! In Bradley and Terry's model each player has a strength, and a player of strength `a` is expected to
//! take the share `a / (a + b)` of the points from one of strength `b`. Zermelo's iteration finds the
//! strengths that fit the results best, by refitting one player at a time until none of them changes.

use itertools::Itertools;

/// A player that is ten times as strong as another is rated this much higher.
pub const ELO_PER_FACTOR_OF_TEN: f64 = 400.0;
/// Each player is given this much of a drawn game, spread over its opponents. That keeps the rating of
/// one that never lost, or never scored, finite.
const EXTRA_DRAW: f64 = 0.25;
/// The iteration ends once no strength changes by this fraction in one pass over the players.
const TOLERANCE: f64 = 1e-9;
/// The iteration ends after this many passes even if the strengths still change.
const MAX_PASSES: usize = 20_000;

/// Returns each player's Elo rating, with a mean of 0. `points[a][b]` is how many points player `a` took
/// from player `b`.
pub fn fit_ratings(points: &[Vec<f64>]) -> Vec<f64> {
    let strengths = fit_strengths(points);
    let ratings =
        strengths.iter().map(|strength| ELO_PER_FACTOR_OF_TEN * strength.log10()).collect_vec();
    let mean = ratings.iter().sum::<f64>() / ratings.len() as f64;
    ratings.iter().map(|rating| rating - mean).collect()
}

fn fit_strengths(points: &[Vec<f64>]) -> Vec<f64> {
    let mut strengths = vec![1.0; points.len()];
    for _ in 0..MAX_PASSES {
        let mut largest_change = 0.0_f64;
        for player in 0..points.len() {
            let refitted = refit_strength(player, points, &strengths);
            let change = (refitted / strengths[player] - 1.0).abs();
            largest_change = largest_change.max(change);
            strengths[player] = refitted;
        }
        if largest_change < TOLERANCE {
            break;
        }
    }
    strengths
}

/// Makes one step of Zermelo's iteration: it returns a better strength for one player, given the present
/// `strengths` of all.
fn refit_strength(player: usize, points: &[Vec<f64>], strengths: &[f64]) -> f64 {
    let opponent_count = points.len() - 1;
    // A draw is worth half a point to each player.
    let extra_points = EXTRA_DRAW / 2.0 / opponent_count as f64;

    let mut total_points = 0.0;
    let mut expected_points_per_strength = 0.0;
    for opponent in 0..points.len() {
        if opponent == player {
            continue;
        }
        let points_taken = points[player][opponent] + extra_points;
        let points_given = points[opponent][player] + extra_points;
        let games = points_taken + points_given;

        total_points += points_taken;
        expected_points_per_strength += games / (strengths[player] + strengths[opponent]);
    }
    total_points / expected_points_per_strength
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the points that Elo's formula expects a player to take from 100,000 games.
    fn expected_points(rating: f64, opponents_rating: f64) -> f64 {
        100_000.0 / (1.0 + 10_f64.powf((opponents_rating - rating) / 400.0))
    }

    #[test]
    fn the_ratings_that_gave_the_points_are_found_again() {
        let true_ratings = [200.0, 50.0, -250.0];
        let mut points = Vec::new();
        for rating in true_ratings {
            let row =
                true_ratings.map(|opponents_rating| expected_points(rating, opponents_rating));
            points.push(row.to_vec());
        }

        let fitted = fit_ratings(&points).into_iter().map(f64::round).collect_vec();
        assert_eq!(fitted, true_ratings);
    }

    #[test]
    fn a_player_that_never_lost_has_a_finite_rating() {
        let twenty_wins_to_none = [vec![0.0, 20.0], vec![0.0, 0.0]];
        let ratings = fit_ratings(&twenty_wins_to_none);
        assert_eq!(ratings[0].round(), 441.0);
    }
}
