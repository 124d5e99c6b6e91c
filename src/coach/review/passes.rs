//! A review is made in three passes over the game.
//!
//! 1. Every position gets a short look. The looks are joined from the last move back to the first, so that
//!    each move is judged with hindsight.
//! 2. The positions around the largest drops in a side's chances get a closer look, until the drops that
//!    remain have all had one.
//! 3. The chances are now final. The moves that deserve a remark are picked from them, and explained.
//!
//! So a mistake and the turning point always agree with the chances that the review shows.

use std::convert::Infallible;

use super::Review;
use super::chance_drops::{drops_that_matter, is_already_lost};
use super::mistake::Mistake;
use super::position_evaluation::{Effort, Evaluator, PositionEvaluation};
use super::rating::{Rating, RatingChange};
use super::turning_point::{largest_falls_of_loser, turning_point_ply};
use crate::engine::{Cancel, Value};
use crate::game::{Cells, Game, Mark};
use crate::parallel::{core_count, map_in_order};

/// How many times the second pass looks for drops that have not had a closer look. Each look can move a
/// drop to an earlier move, and this bounds the time that following it takes.
const MAX_ROUNDS_OF_CLOSER_LOOKS: usize = 4;
/// So many of the loser's largest falls get a closer look, since any of them may be the turning point.
const TURNING_POINT_CANDIDATES: usize = 2;

/// Reviews a game on every core. The moves of a given opening are not judged.
pub fn review(game: &Game, cancel: &Cancel) -> Review {
    review_with_progress(game, core_count(), cancel, |_| {})
}

/// Reviews a game, and calls `on_progress` with the unfinished review each time that a mistake or an
/// oversight is found. The number of `threads` never changes the result.
pub fn review_with_progress(
    game: &Game,
    threads: usize,
    cancel: &Cancel,
    on_progress: impl FnMut(&Review),
) -> Review {
    Reviewer::new(game, threads, Effort::USUAL, cancel).review(on_progress)
}

/// Returns the ply of a game's turning point, from a review in which every search and proof is so many
/// times as long as usual. The benchmark checks the usual review against this.
pub fn turning_point_with_effort(game: &Game, times_as_long: u64) -> Option<usize> {
    let cancel = Cancel::default();
    let reviewer = Reviewer::new(game, core_count(), Effort(times_as_long), &cancel);
    reviewer.review(|_| {}).turning_point_ply
}

struct Reviewer<'a> {
    game: &'a Game,
    evaluator: Evaluator<'a>,
    threads: usize,
    cancel: &'a Cancel,
}

impl<'a> Reviewer<'a> {
    fn new(game: &'a Game, threads: usize, effort: Effort, cancel: &'a Cancel) -> Self {
        let threads = if game.rules().is_tiny() { 1 } else { threads };
        Self { game, evaluator: Evaluator { game, effort, cancel }, threads, cancel }
    }

    fn review(&self, mut on_progress: impl FnMut(&Review)) -> Review {
        let mut positions = self.look_at_every_position();
        self.look_closer_at_drops(&mut positions);

        let ratings = ratings_with_hindsight(&positions);
        let chances = chances_of_x(self.game, &ratings);
        let turning_point_ply = turning_point_ply(self.game, &chances);

        let mut review = Review { is_finished: false, ..Review::UNJUDGED };
        self.find_remarks(&positions, &ratings, turning_point_ply, |remark| {
            review.add_remark(remark);
            on_progress(&review);
        });
        review.chances_of_x = chances;
        review.turning_point_ply = turning_point_ply;
        review.start_value = ratings[self.game.opening_length()].value;
        review.is_finished = true;
        review
    }

    /// Makes the first pass, and returns an evaluation of the position before each move and of the last.
    ///
    /// Five in a row is full of positions that a short search thinks safe and a proof shows to be lost.
    /// Each that is found out makes the one before it suspect, so those are followed back at once.
    fn look_at_every_position(&self) -> Vec<PositionEvaluation> {
        let last_ply = self.game.moves().len();
        let later_ply_of_each_pair: Vec<usize> = (0..=last_ply).rev().step_by(2).collect();
        let follows_losses_back = !self.game.rules().is_ultimate();

        let mut from_the_end = Vec::new();
        let mut next_rating: Option<Rating> = None;
        let evaluate_pair = |ply| self.evaluator.evaluate_two_positions(ply);
        self.work_on_plies(&later_ply_of_each_pair, evaluate_pair, |pair| {
            for mut position in pair {
                let played = next_rating.map(Rating::for_last_move);
                if let Some(played) = played
                    && follows_losses_back
                    && position.has_far_better_alternative_than(played)
                {
                    position = self.evaluator.look_closer(position, played);
                }
                next_rating = Some(position.rating(played));
                from_the_end.push(position);
            }
        });
        from_the_end.reverse();
        from_the_end
    }

    /// Makes the second pass. The size of a drop rests on the position before the move and on the one after
    /// it, so both get a closer look.
    fn look_closer_at_drops(&self, positions: &mut [PositionEvaluation]) {
        for _ in 0..MAX_ROUNDS_OF_CLOSER_LOOKS {
            let ratings = ratings_with_hindsight(positions);
            let mut plies = Vec::new();
            for ply in self.suspect_plies(&ratings) {
                plies.extend([ply, ply + 1]);
            }
            plies.sort_unstable();
            plies.dedup();
            plies.retain(|&ply| {
                ply < self.game.moves().len() && positions[ply].can_take_closer_look()
            });
            if plies.is_empty() {
                return;
            }

            let mut closer_looks = Vec::new();
            let look_closer = |ply: usize| {
                let played = RatingChange::at_ply(&ratings, ply).after;
                self.evaluator.look_closer(positions[ply], played)
            };
            self.work_on_plies(&plies, look_closer, |position| closer_looks.push(position));
            for position in closer_looks {
                positions[position.ply] = position;
            }
        }
    }

    /// Returns the plies of the drops that would be marked, and of those that may be the turning point.
    fn suspect_plies(&self, ratings: &[Rating]) -> Vec<usize> {
        let mut plies = drops_that_matter(self.game, ratings);
        let falls = largest_falls_of_loser(self.game, &chances_of_x(self.game, ratings));
        plies.extend(falls.into_iter().take(TURNING_POINT_CANDIDATES));
        plies
    }

    /// Makes the third pass, and reports each mistake and oversight.
    fn find_remarks(
        &self,
        positions: &[PositionEvaluation],
        ratings: &[Rating],
        turning_point_ply: Option<usize>,
        mut on_remark: impl FnMut(Mistake),
    ) {
        let drops = drops_that_matter(self.game, ratings);
        let remark_at = |ply: usize| {
            let position = &positions[ply];
            let change = RatingChange::at_ply(ratings, ply);
            let is_turning_point = turning_point_ply == Some(ply);
            let is_confirmed_drop = drops.contains(&ply) && !position.can_take_closer_look();
            let is_mistake =
                is_turning_point || is_confirmed_drop || change.gives_up_proven_result();

            let mut better =
                if is_mistake { self.evaluator.better_moves(position) } else { Cells::NONE };
            if is_turning_point && better.is_empty() {
                better = self.evaluator.likeliest_alternative(ply);
            }
            if !better.is_empty() {
                return Some(Mistake::new(self.game, ply, change, better, self.cancel));
            }
            self.oversight_at(ply, ratings)
        };

        // The latest moves come first, because they are the ones that the screen shows.
        let judged_plies: Vec<usize> =
            (self.game.opening_length()..self.game.moves().len()).rev().collect();
        self.work_on_plies(&judged_plies, remark_at, |remark| {
            if let Some(remark) = remark {
                on_remark(remark);
            }
        });
    }

    /// Returns an oversight, unless the move wins anyway or a long game was lost already. On a tiny board
    /// a missed block is always worth pointing out, because that is what a beginner has to learn.
    fn oversight_at(&self, ply: usize, ratings: &[Rating]) -> Option<Mistake> {
        let change = RatingChange::at_ply(ratings, ply);
        let no_longer_matters = is_already_lost(ratings, ply) && !self.game.rules().is_tiny();
        if no_longer_matters || matches!(change.after.value, Value::Win(_)) {
            return None;
        }
        Mistake::oversight(self.game, ply)
    }

    /// Does the `work` for each ply on all threads, and hands the results to `on_result` on this thread,
    /// in the order of `plies`.
    fn work_on_plies<T: Send>(
        &self,
        plies: &[usize],
        work: impl Fn(usize) -> T + Sync,
        mut on_result: impl FnMut(T),
    ) {
        let no_thread_state = || ();
        let work_at_index = |_: &mut (), index: u64| work(plies[index as usize]);
        let deliver = |result| -> Result<(), Infallible> {
            on_result(result);
            Ok(())
        };
        let count = plies.len() as u64;
        let Ok(()) = map_in_order(count, self.threads, no_thread_state, work_at_index, deliver);
    }
}

/// Rates every position for the side to move. Each is worth the better of its best alternative and of the
/// move that was played, and the position after that move says what the move was worth.
fn ratings_with_hindsight(positions: &[PositionEvaluation]) -> Vec<Rating> {
    let mut from_the_end: Vec<Rating> = Vec::new();
    for position in positions.iter().rev() {
        let played = from_the_end.last().map(|next| next.for_last_move());
        from_the_end.push(position.rating(played));
    }
    from_the_end.reverse();
    from_the_end
}

/// Turns the rating of each position, which is for the side to move, into X's expected score.
fn chances_of_x(game: &Game, ratings: &[Rating]) -> Vec<f64> {
    let mut chances = Vec::new();
    for (ply, &rating) in ratings.iter().enumerate() {
        let rating_for_x = match game.mover_at(ply) {
            Mark::X => rating,
            Mark::O => rating.for_last_move(),
        };
        chances.push(rating_for_x.chance());
    }
    chances
}
