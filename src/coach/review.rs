//! Going through a game for its mistakes. Every core takes a first look at each position. The looks are
//! then taken in from the last move to the first, so that each move is judged with hindsight.

use std::convert::Infallible;

use super::falls::largest_falls;
use super::look::{Look, judge};
use super::mistake::Mistake;
use super::rating::Rating;
use crate::engine::{Cancel, Value};
use crate::game::{Game, Mark};
use crate::parallel::{cores, in_order};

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
    // For the side to move, from the end of the game back.
    let mut ratings = Vec::<Rating>::new();
    let look = |(): &mut (), back: u64| Look::at(game, end - back as usize, cancel);
    let take_in = |look: Look| {
        let ply = end - ratings.len();
        let Some(played) = ratings.last().map(|next| next.for_last_move()) else {
            ratings.push(look.rating());
            return Ok(());
        };
        let (rating, better) = judge(game, ply, look, played, cancel);
        ratings.push(rating);
        let (marks, mark) = match better.is_empty() {
            _ if ply < game.opening() || played.value.is_win() => return Ok(()),
            true => (&mut review.oversights, Mistake::oversight(game, ply)),
            false => (
                &mut review.mistakes,
                Some(Mistake::new(game, ply, [rating, played], better, cancel)),
            ),
        };
        if let Some(mark) = mark {
            marks.insert(0, mark);
            progress(&review);
        }
        Ok::<_, Infallible>(())
    };
    let Ok(()) = in_order(end as u64 + 1, threads, || (), look, take_in);
    ratings.reverse();
    for fall in largest_falls(game, &ratings, threads, cancel) {
        review.oversights.retain(|oversight| oversight.ply != fall.ply);
        review.mistakes.insert(review.mistakes.partition_point(|other| other.ply < fall.ply), fall);
    }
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
