//! The estimated mistakes in a game of ultimate. Its chances drift by many small steps, so no one size of
//! fall makes a mistake. Each side's few largest are marked, if a longer search confirms them.

use itertools::Itertools;

use super::Mistake;
use super::move_evaluation::{SEARCH, best_of};
use super::rating::Rating;
use crate::engine::{Cancel, Oracle, SHORT_PROOF, Value};
use crate::game::{Game, Mark};

const MOST_FOR_A_SIDE: usize = 3;
/// In shares of the point. A smaller fall is within the search's noise.
const LEAST_FALL: f64 = 0.07;
/// A game is decided once a side's chances are below this.
const DECIDED: f64 = 0.15;

/// The moves to confirm. `ratings` are for the side to move, before the first move and after each.
pub fn largest_falls(game: &Game, ratings: &[Rating]) -> Vec<usize> {
    let first_look = |ply: usize| fall([ratings[ply], ratings[ply + 1].for_last_move()]);
    let suspects = |side| {
        let open = game
            .plies_of(side)
            .filter(|&ply| game.rules().is_ultimate() && ratings[ply].value == Value::Unknown);
        let falls = open.filter_map(|ply| Some((ply, first_look(ply)?)));
        falls.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(MOST_FOR_A_SIDE).map(|(ply, _)| ply)
    };
    Mark::BOTH.into_iter().flat_map(suspects).collect()
}

/// From a position's rating to its move's, if that is a real fall in an undecided game.
fn fall(ratings: [Rating; 2]) -> Option<f64> {
    let [had, left] = ratings.map(Rating::chance);
    (had >= DECIDED && left <= 1.0 - DECIDED && had - left >= LEAST_FALL).then_some(had - left)
}

pub fn confirmed(game: &Game, ply: usize, played: Rating, cancel: &Cancel) -> Option<Mistake> {
    let (position, cell) = (game.position_at(ply), game.moves()[ply]);
    let (better, score) = best_of(&position, position.legal_moves() - cell.into(), SEARCH, cancel)?;
    let played = match played.value {
        Value::Unknown => {
            Rating::of(Value::Unknown, best_of(&position, cell.into(), SEARCH, cancel)?.1)
        }
        _ => played,
    };
    let ratings = [Rating::of(Value::Unknown, score), played];
    fall(ratings)?;
    let loses_too = Oracle::new(&position, cancel).value_of_move(better, SHORT_PROOF).is_loss();
    (!loses_too).then(|| Mistake::new(game, ply, ratings, better.into(), cancel))
}
