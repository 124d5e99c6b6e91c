//! A review is made in two passes over the game.
//!
//! In the first pass, every core evaluates positions. The evaluations are used from the last move back to
//! the first, so that each move is judged with hindsight. That settles most moves, and leaves a few
//! suspects. In the second pass, every core examines the suspects more closely.

use std::convert::Infallible;

use super::Review;
use super::chance_drops::{confirm_drop, plies_of_largest_drops};
use super::mistake::Mistake;
use super::move_evaluation::{
    PositionEvaluation, Suspicion, alternatives_that_keep, evaluate_move, evaluate_two_positions,
};
use super::rating::{Rating, RatingChange};
use crate::engine::{Cancel, Value};
use crate::game::{Game, Mark};
use crate::parallel::{core_count, map_in_order};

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
    mut on_progress: impl FnMut(&Review),
) -> Review {
    let threads = if game.rules().is_tiny() { 1 } else { threads };
    let reviewer = Reviewer { game, threads, cancel };

    let mut review = Review { is_finished: false, ..Review::UNJUDGED };
    let mut on_remark = |remark| {
        review.add_remark(remark);
        on_progress(&review);
    };
    let mut findings = reviewer.first_pass(&mut on_remark);
    findings.suspect_plies.extend(plies_of_largest_drops(game, &findings.ratings));
    reviewer.second_pass(&findings, &mut on_remark);

    review.chances_of_x = chances_of_x(game, &findings.ratings);
    review.start_value = findings.ratings[game.opening_length()].value;
    review.is_finished = true;
    review
}

/// The first pass leaves these findings for the second.
struct Findings {
    /// Each position is rated for the side to move, before the first move and after each move.
    ratings: Vec<Rating>,
    /// The moves at these plies need a closer examination.
    suspect_plies: Vec<usize>,
}

struct Reviewer<'a> {
    game: &'a Game,
    threads: usize,
    cancel: &'a Cancel,
}

impl Reviewer<'_> {
    /// Rates every position from the last to the first, and reports the remarks that need no closer
    /// examination.
    fn first_pass(&self, on_remark: &mut impl FnMut(Mistake)) -> Findings {
        let Self { game, cancel, .. } = *self;
        let mut ratings_from_the_end: Vec<Rating> = Vec::new();
        let mut suspect_plies = Vec::new();

        self.evaluate_positions_from_the_end(|position| {
            let Some(next_rating) = ratings_from_the_end.last() else {
                // No move was played in the final position, so there is nothing to judge.
                ratings_from_the_end.push(position.rating());
                return;
            };
            let played = next_rating.for_last_move();
            let evaluation = evaluate_move(game, &position, played, cancel);
            ratings_from_the_end.push(evaluation.position_rating);

            let ply = position.ply;
            let was_given = ply < game.opening_length();
            if was_given || played.value.is_win() {
                return;
            }
            match evaluation.suspicion {
                Suspicion::None => {
                    if let Some(oversight) = Mistake::oversight(game, ply) {
                        on_remark(oversight);
                    }
                }
                Suspicion::SearchPrefers(better) => {
                    let change = RatingChange { before: evaluation.position_rating, after: played };
                    on_remark(Mistake::new(game, ply, change, better.into(), cancel));
                }
                Suspicion::GaveUpProvenResult => suspect_plies.push(ply),
            }
        });

        let ratings = ratings_from_the_end.into_iter().rev().collect();
        Findings { ratings, suspect_plies }
    }

    /// Evaluates the positions two at a time on all threads, and hands them to `on_evaluation` from the
    /// final position back to the empty board.
    fn evaluate_positions_from_the_end(&self, mut on_evaluation: impl FnMut(PositionEvaluation)) {
        let last_ply = self.game.moves().len();
        let later_ply_of_each_pair: Vec<usize> = (0..=last_ply).rev().step_by(2).collect();
        self.work_on_plies(
            &later_ply_of_each_pair,
            |ply| evaluate_two_positions(self.game, ply, self.cancel),
            |pair| {
                for evaluation in pair {
                    on_evaluation(evaluation);
                }
            },
        );
    }

    /// Examines the suspect moves on all threads, and reports the ones that deserve a remark.
    fn second_pass(&self, findings: &Findings, on_remark: &mut impl FnMut(Mistake)) {
        self.work_on_plies(
            &findings.suspect_plies,
            |ply| self.examine_suspect(ply, RatingChange::at_ply(&findings.ratings, ply)),
            |remark| {
                if let Some(remark) = remark {
                    on_remark(remark);
                }
            },
        );
    }

    /// Returns the remark that the suspect move at `ply` deserves, if any.
    fn examine_suspect(&self, ply: usize, change: RatingChange) -> Option<Mistake> {
        let Self { game, cancel, .. } = *self;
        if change.before.value == Value::Unknown {
            return confirm_drop(game, ply, change.after, cancel);
        }

        let better = alternatives_that_keep(game, ply, change.before.value, cancel);
        if better.is_empty() {
            Mistake::oversight(game, ply)
        } else {
            Some(Mistake::new(game, ply, change, better, cancel))
        }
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
