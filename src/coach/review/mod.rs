//! Going through a game for its mistakes. Every core takes a first look at each position. The looks are
//! then taken in from the last move to the first, so that each move is judged with hindsight. Last,
//! every core examines the moves that are suspect.

mod chance_drops;
mod mistake;
mod move_evaluation;
mod rating;
mod summary;
#[cfg(test)]
mod tests;

use std::convert::Infallible;

use crate::engine::{Cancel, Value};
use crate::game::{Cells, Game, Mark};
use crate::parallel::{cores, in_order};
use chance_drops::{confirmed, largest_falls};
use move_evaluation::{Look, Suspicion, judge, keeping};
use rating::Rating;

pub use mistake::{Grade, Mistake};

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub mistakes: Vec<Mistake>,
    pub oversights: Vec<Mistake>,
    /// X's expected share of the point, before the first move and after each.
    pub chances: Vec<f64>,
    /// Until it is, it has only the marks that have been found so far.
    pub is_whole: bool,
    /// The value of the empty board to the side that started.
    pub(super) start: Value,
}

/// The moves of its opening are not judged.
pub fn review(game: &Game, cancel: &Cancel) -> Review {
    review_as_it_goes(game, cores(), cancel, |_| {})
}

/// Shows `progress` the review after each mark. The number of `threads` never changes the result.
pub fn review_as_it_goes(
    game: &Game,
    threads: usize,
    cancel: &Cancel,
    mut progress: impl FnMut(&Review),
) -> Review {
    let (end, threads) = (game.moves().len(), if game.rules().is_tiny() { 1 } else { threads });
    let mut review = Review { is_whole: false, ..Review::UNJUDGED };
    let mut mark = |found: Option<Mistake>| {
        if let Some(found) = found {
            review.add(found);
            progress(&review);
        }
        Ok::<_, Infallible>(())
    };
    // For the side to move, from the end of the game back.
    let (mut ratings, mut suspects) = (Vec::<Rating>::new(), Vec::new());
    let mut take_in = |look: Look| {
        let (ply, played) = (end - ratings.len(), ratings.last().map(|next| next.for_last_move()));
        let Some(played) = played else {
            ratings.push(look.rating());
            return Ok(());
        };
        let (rating, suspicion) = judge(game, ply, look, played, cancel);
        ratings.push(rating);
        mark(match suspicion {
            _ if ply < game.opening() || played.value.is_win() => None,
            Suspicion::None => Mistake::oversight(game, ply),
            Suspicion::Estimated(better) => {
                Some(Mistake::new(game, ply, [rating, played], better.into(), cancel))
            }
            Suspicion::LetGo => {
                suspects.push(ply);
                None
            }
        })
    };
    let look = |(): &mut (), pair: u64| Look::at_two(game, end - 2 * pair as usize, cancel);
    let Ok(()) = in_order(
        end as u64 / 2 + 1,
        threads,
        || (),
        look,
        |looks| looks.into_iter().try_for_each(&mut take_in),
    );
    ratings.reverse();

    suspects.extend(largest_falls(game, &ratings));
    let examine = |(): &mut (), index: u64| {
        let ply = suspects[index as usize];
        let (had, played) = (ratings[ply], ratings[ply + 1].for_last_move());
        let Some(value) = had.value.known() else { return confirmed(game, ply, played, cancel) };
        match keeping(game, ply, value, cancel) {
            Cells::NONE => Mistake::oversight(game, ply),
            better => Some(Mistake::new(game, ply, [had, played], better, cancel)),
        }
    };
    let Ok(()) = in_order(suspects.len() as u64, threads, || (), examine, mark);
    let for_x = |(ply, rating): (usize, &Rating)| {
        if game.mover(ply) == Mark::X { rating.chance() } else { rating.for_last_move().chance() }
    };
    let chances = ratings.iter().enumerate().map(for_x).collect();
    Review { chances, is_whole: true, start: ratings[game.opening()].value, ..review }
}

impl Review {
    /// For a game under rules that we do not play.
    pub const UNJUDGED: Self = Self {
        mistakes: Vec::new(),
        oversights: Vec::new(),
        chances: Vec::new(),
        is_whole: true,
        start: Value::Unknown,
    };

    /// A mistake replaces an oversight at the same move.
    fn add(&mut self, mark: Mistake) {
        self.oversights.retain(|oversight| oversight.ply != mark.ply);
        let marks =
            if mark.grade == Grade::Oversight { &mut self.oversights } else { &mut self.mistakes };
        marks.insert(marks.partition_point(|other| other.ply < mark.ply), mark);
    }

    pub const fn is_judged(&self) -> bool {
        !self.chances.is_empty()
    }

    pub fn mistake_at(&self, ply: usize) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.ply == ply)
    }

    /// The mistakes, and then the oversights.
    pub fn remarks(&self) -> impl Iterator<Item = &Mistake> {
        self.mistakes.iter().chain(&self.oversights)
    }

    pub fn remark_at(&self, ply: usize) -> Option<&Mistake> {
        self.remarks().find(|remark| remark.ply == ply)
    }

    /// Where the loser could last have done better or, with no loser, the last mistake.
    pub fn turning_point(&self, game: &Game) -> Option<&Mistake> {
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        self.mistakes.iter().rfind(|mistake| Some(mistake.mover) != winner)
    }
}
