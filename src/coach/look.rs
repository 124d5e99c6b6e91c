//! Judging one move: a first look that needs no other position, and a longer one if the move is suspect.

use super::mistake::PROOF;
use super::rating::Rating;
use crate::engine::{Budget, Cancel, Oracle, SHORT_PROOF, Value, rate};
use crate::game::{Cell, Cells, Game, Position};

/// The search's budget for a position.
pub const SEARCH: u64 = 12_000;
/// In ultimate the first look only finds the falls that get a second.
const FIRST_IN_ULTIMATE: u64 = 4_000;
/// Once so many of the search's choices are proven to lose, the position is taken to be lost.
const MOST_REFUTED: usize = 12;

pub struct Look {
    value: Value,
    /// Where nothing is proven: the best move other than the one that was played, and its score.
    best: Option<(Cell, i32)>,
}

impl Look {
    pub fn at(game: &Game, ply: usize, cancel: &Cancel) -> Self {
        let position = game.position_at(ply);
        if let Some(outcome) = position.outcome() {
            return Self { value: Value::of_outcome(outcome, position.turn()), best: None };
        }
        let value = Oracle::new(&position, cancel).value(PROOF);
        let others = position.legal_moves() - game.moves().get(ply).copied().into_iter().collect();
        let nodes = if game.rules().is_ultimate() { FIRST_IN_ULTIMATE } else { SEARCH };
        Self {
            value,
            best: (value == Value::Unknown)
                .then(|| best_of(&position, others, nodes, cancel))
                .flatten(),
        }
    }

    /// For the position after the last move.
    pub fn rating(&self) -> Rating {
        Rating::of(self.value, self.best.map_or(0, |best| best.1))
    }
}

pub fn best_of(
    position: &Position,
    moves: Cells,
    nodes: u64,
    cancel: &Cancel,
) -> Option<(Cell, i32)> {
    rate(position, moves, 1, Budget::new(nodes, cancel)).first().copied()
}

/// A position's rating and, if the move that was `played` in it is a mistake, the better ones.
pub fn judge(
    game: &Game,
    ply: usize,
    look: Look,
    played: Rating,
    cancel: &Cancel,
) -> (Rating, Cells) {
    let (position, had) = (game.position_at(ply), Rating::of(look.value, played.score));
    let others = position.legal_moves() - game.moves()[ply].into();
    let better = match had.value {
        _ if played.value.is_win() => return (played, Cells::NONE),
        Value::Unknown if game.rules().is_ultimate() => {
            let best = look.best.map_or(played.score, |best| best.1.max(played.score));
            return (Rating::of(Value::Unknown, best), Cells::NONE);
        }
        Value::Unknown => return estimate(&position, others, look.best, played, cancel),
        value if value.same_result(played.value) || value.is_loss() => Cells::NONE,
        _ if played.value == Value::Unknown && !played.is_far_below(had.score) => Cells::NONE,
        value => {
            let mut oracle = Oracle::new(&position, cancel);
            // This fills the table that the moves' shorter proofs rest on.
            oracle.value(PROOF);
            others.filter(|cell| oracle.keeps(cell, value))
        }
    };
    (had, better)
}

/// The same where nothing is proven.
fn estimate(
    position: &Position,
    mut others: Cells,
    mut best: Option<(Cell, i32)>,
    played: Rating,
    cancel: &Cancel,
) -> (Rating, Cells) {
    let (mut nodes, mut refuted, mut oracle) = (SEARCH, 0, None);
    while let Some((cell, score)) = best.filter(|_| refuted < MOST_REFUTED) {
        let rating = Rating::of(Value::Unknown, score.max(played.score));
        if !played.is_far_below(score) || cancel.is_cancelled() {
            return (rating, Cells::NONE);
        }
        let oracle = oracle.get_or_insert_with(|| Oracle::new(position, cancel));
        if oracle.value_of_move(cell, 2 * SHORT_PROOF).is_loss() {
            others.remove(cell);
            refuted += 1;
        } else if nodes == SEARCH {
            nodes *= 2;
        } else {
            return (rating, cell.into());
        }
        best = best_of(position, others, nodes, cancel);
    }
    (Rating::of(Value::Unknown, played.score), Cells::NONE)
}
