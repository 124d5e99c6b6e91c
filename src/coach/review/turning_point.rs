//! Where a game was lost.
//!
//! The turning point is the loser's move with the largest fall in their chances. It is looked for from the
//! last position in which they still had a fair chance, so an early mistake that the other side gave back
//! is not blamed. A game that slid away in small steps has none.
//!
//! All of this reads the same rounded chances that the review shows, so a reader can check it.

use std::cmp::Reverse;

use super::chance_drops::hopeless_chance;
use crate::game::{Game, Mark, Outcome};

// Chances are counted in thousandths here, so that comparing them is exact.
const FAIR_CHANCE: i32 = 400;
const SMALLEST_FALL: i32 = 50;

/// The moves over which the loser's chances slid away. Both are counted from 1, as the move log does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub loser: Mark,
    pub first_move: usize,
    pub last_move: usize,
}

/// Returns the ply of the move that decided the game, if one did. `chances_of_x` has X's expected score
/// before the first move and after each move.
pub fn turning_point_ply(game: &Game, chances_of_x: &[f64]) -> Option<usize> {
    largest_falls_of_loser(game, chances_of_x).first().copied()
}

/// Returns the plies of the loser's moves that could be the turning point, with the largest fall first.
/// If two falls are equal, the earlier comes first.
pub fn largest_falls_of_loser(game: &Game, chances_of_x: &[f64]) -> Vec<usize> {
    let Some(decline) = Decline::of_loser(game, chances_of_x) else {
        return Vec::new();
    };
    let fall_at = |ply: usize| decline.chances[ply] - decline.chances[ply + 1];

    let mut plies: Vec<usize> = game.plies_of(decline.loser).collect();
    plies.retain(|&ply| ply >= decline.first_ply && fall_at(ply) >= SMALLEST_FALL);
    plies.sort_by_key(|&ply| Reverse(fall_at(ply)));
    plies
}

/// Returns the stretch in which the game was lost, if the loser had some hope at its start and none at its
/// end. It is of interest only for a game with no turning point.
pub fn slide(game: &Game, chances_of_x: &[f64]) -> Option<Slide> {
    let Decline { loser, chances, first_ply } = Decline::of_loser(game, chances_of_x)?;
    let chance_at = |ply: usize| f64::from(chances[ply]) / 1000.0;
    let hopeless = hopeless_chance(chance_at(0));
    let first_hopeless_ply = (first_ply..chances.len()).find(|&ply| chance_at(ply) <= hopeless)?;
    if first_hopeless_ply == first_ply {
        return None;
    }
    Some(Slide { loser, first_move: first_ply + 1, last_move: first_hopeless_ply })
}

/// The loser's chances through a game, and where their last decline began.
struct Decline {
    loser: Mark,
    chances: Vec<i32>,
    /// The last position in which the loser had a fair chance, or the start if they never had. It is never
    /// within a given opening.
    first_ply: usize,
}

impl Decline {
    fn of_loser(game: &Game, chances_of_x: &[f64]) -> Option<Self> {
        let loser = game.outcome().and_then(Outcome::winner)?.other();
        let mut chances = Vec::new();
        for chance_of_x in chances_of_x {
            let thousandths = (1000.0 * chance_of_x).round() as i32;
            chances.push(if loser == Mark::X { thousandths } else { 1000 - thousandths });
        }
        let last_fair_ply = chances.iter().rposition(|&chance| chance >= FAIR_CHANCE).unwrap_or(0);
        Some(Self { loser, chances, first_ply: last_fair_ply.max(game.opening_length()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::rules;
    use crate::game::{Cell, Ending};

    /// Returns a game in which X starts and gives up, with one move fewer than there are chances.
    fn lost_by_x(chances: &[f64]) -> Game {
        let moves: Vec<Cell> = (0..chances.len() - 1).map(Cell::new).collect();
        let mut game = Game::replay(rules(15, 15, 5), Mark::X, &moves).unwrap();
        game.end(Ending::Resigned(Mark::X));
        game
    }

    fn turning_point_of(chances: &[f64]) -> Option<usize> {
        turning_point_ply(&lost_by_x(chances), chances)
    }

    #[test]
    fn it_is_the_largest_fall_and_not_the_last() {
        assert_eq!(turning_point_of(&[1.0, 0.32, 0.32, 0.15, 0.15, 0.0]), Some(0));
        assert_eq!(turning_point_of(&[0.4, 0.35, 0.35, 0.1, 0.1, 0.0]), Some(2));
    }

    #[test]
    fn a_fall_that_the_other_side_gave_back_is_not_blamed() {
        assert_eq!(turning_point_of(&[1.0, 0.0, 0.4, 0.1, 0.1, 0.0]), Some(2));
        assert_eq!(turning_point_of(&[1.0, 0.0, 0.399, 0.1, 0.1, 0.0]), Some(0));
    }

    #[test]
    fn a_side_that_never_had_a_fair_chance_is_judged_from_the_start() {
        assert_eq!(turning_point_of(&[0.3, 0.1, 0.1, 0.0]), Some(0));
    }

    #[test]
    fn given_moves_and_games_that_nobody_lost_have_none() {
        let chances = [1.0, 0.2, 0.2, 0.0];
        assert_eq!(turning_point_ply(&lost_by_x(&chances).with_opening(1), &chances), Some(2));
        assert_eq!(turning_point_ply(&lost_by_x(&chances).with_opening(3), &chances), None);

        let unfinished =
            Game::replay(rules(15, 15, 5), Mark::X, lost_by_x(&chances).moves()).unwrap();
        assert_eq!(turning_point_ply(&unfinished, &chances), None);
    }

    #[test]
    fn a_game_that_slid_away_has_a_stretch_of_moves_and_no_turning_point() {
        let chances = [0.26, 0.22, 0.22, 0.18, 0.18, 0.14, 0.14, 0.1];
        assert_eq!(turning_point_of(&chances), None);
        let stretch = slide(&lost_by_x(&chances), &chances);
        assert_eq!(stretch, Some(Slide { loser: Mark::X, first_move: 1, last_move: 7 }));

        let from_a_poor_start = [0.13, 0.1, 0.1, 0.06, 0.06, 0.02];
        let stretch = slide(&lost_by_x(&from_a_poor_start), &from_a_poor_start);
        assert_eq!(stretch, Some(Slide { loser: Mark::X, first_move: 1, last_move: 3 }));
    }
}
