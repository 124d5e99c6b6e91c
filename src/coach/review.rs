//! Going through a game for its mistakes. It works from the last move to the first, so that each
//! move is judged with hindsight.

use super::mistake::{Mistake, PROOF};
use super::rating::Rating;
use crate::engine::{Budget, Cancel, Oracle, SHORT_PROOF, Value, rate};
use crate::game::{Cell, Cells, Game, Mark, Position};

/// The search's budget for each position.
const SEARCH: u64 = 12_000;
/// Once so many of the search's choices are proven to lose, the position is taken to be lost.
const MOST_REFUTED: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub mistakes: Vec<Mistake>,
    pub oversights: Vec<Mistake>,
    /// X's expected share of the point, before the first move and after each.
    pub chances: Vec<f64>,
    /// The value of the empty board to the side that started.
    pub(super) start: Value,
}

/// The moves of its opening are not judged.
pub fn review(game: &Game, cancel: &Cancel) -> Review {
    let end = game.position();
    let mut next = match end.outcome() {
        Some(outcome) => Rating::of(Value::of_outcome(outcome, end.turn()), 0),
        None => {
            let best = rate(end, end.legal_moves(), 1, Budget::new(SEARCH, cancel));
            Rating::of(Oracle::new(end, cancel).value(PROOF), best.first().map_or(0, |best| best.1))
        }
    };
    let for_x = |rating: Rating, mover| {
        if mover == Mark::X {
            rating.chance()
        } else {
            Rating { score: -rating.score, ..rating }.chance()
        }
    };
    let (mut mistakes, mut oversights, mut start) = (Vec::new(), Vec::new(), next.value);
    let mut chances = vec![for_x(next, end.turn())];
    for (ply, &cell) in game.moves().iter().enumerate().rev() {
        let position = game.position_at(ply);
        let played = Rating::of(next.value.for_last_move(), -next.score);
        let (rating, better) = judge(&position, cell, played, cancel);
        if ply >= game.opening() {
            start = rating.value;
            if !better.is_empty() {
                mistakes.push(Mistake::new(game, ply, [rating, played], better, cancel));
            } else if !played.value.is_win() {
                oversights.extend(Mistake::oversight(game, ply));
            }
        }
        chances.push(for_x(rating, position.turn()));
        next = rating;
    }
    mistakes.reverse();
    oversights.reverse();
    chances.reverse();
    Review { mistakes, oversights, chances, start }
}

/// A position's rating and, if the move that was `played` in it is a mistake, the better ones.
fn judge(position: &Position, cell: Cell, played: Rating, cancel: &Cancel) -> (Rating, Cells) {
    if played.value.is_win() {
        return (played, Cells::NONE);
    }
    let mut oracle = Oracle::new(position, cancel);
    let had = Rating::of(oracle.value(PROOF), played.score);
    let others = position.legal_moves() - cell.into();
    let better = match had.value {
        Value::Unknown => return estimate(position, others, played, &mut oracle, cancel),
        value if value.same_result(played.value) || value.is_loss() => Cells::NONE,
        _ if played.value == Value::Unknown && !played.is_far_below(had.score) => Cells::NONE,
        value => others.filter(|cell| oracle.keeps(cell, value)),
    };
    (had, better)
}

/// The same where nothing is proven. A suspect move gets a longer look before it is marked.
fn estimate(
    position: &Position,
    mut others: Cells,
    played: Rating,
    oracle: &mut Oracle,
    cancel: &Cancel,
) -> (Rating, Cells) {
    let (mut nodes, mut refuted) = (SEARCH, 0);
    while refuted < MOST_REFUTED
        && let Some(&(best, score)) = rate(position, others, 1, Budget::new(nodes, cancel)).first()
    {
        let rating = Rating::of(Value::Unknown, score.max(played.score));
        if !played.is_far_below(score) || cancel.is_cancelled() {
            return (rating, Cells::NONE);
        } else if oracle.value_of_move(best, 2 * SHORT_PROOF).is_loss() {
            others.remove(best);
            refuted += 1;
        } else if nodes == SEARCH {
            nodes *= 2;
        } else {
            return (rating, best.into());
        }
    }
    (Rating::of(Value::Unknown, played.score), Cells::NONE)
}

impl Review {
    /// For a game under rules that we do not play.
    pub const UNJUDGED: Self = Self {
        mistakes: Vec::new(),
        oversights: Vec::new(),
        chances: Vec::new(),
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
