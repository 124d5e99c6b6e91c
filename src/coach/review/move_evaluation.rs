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
    /// At this position, and at the one before it, if there is one. Where this one is lost, the move that
    /// led to it wins, and needs no look.
    pub fn at_two(game: &Game, ply: usize, cancel: &Cancel) -> Vec<Self> {
        let later = Self::at(game, ply, cancel);
        let earlier = ply.checked_sub(1).map(|ply| match later.value {
            Value::Loss(_) => Self { value: later.value.for_last_move(), best: None },
            _ => Self::at(game, ply, cancel),
        });
        [later].into_iter().chain(earlier).collect()
    }

    fn at(game: &Game, ply: usize, cancel: &Cancel) -> Self {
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

/// What is wrong with a move.
pub enum Suspicion {
    None,
    /// The search prefers this one.
    Estimated(Cell),
    /// The position had a proven value, which the move seems to have let go.
    LetGo,
}

/// A position's rating, and what is wrong with the move that was `played` in it.
pub fn judge(
    game: &Game,
    ply: usize,
    look: Look,
    played: Rating,
    cancel: &Cancel,
) -> (Rating, Suspicion) {
    let (position, had) = (game.position_at(ply), Rating::of(look.value, played.score));
    match had.value {
        _ if played.value.is_win() => (played, Suspicion::None),
        Value::Unknown if game.rules().is_ultimate() => {
            let best = look.best.map_or(played.score, |best| best.1.max(played.score));
            (Rating::of(Value::Unknown, best), Suspicion::None)
        }
        Value::Unknown => estimate(
            &position,
            position.legal_moves() - game.moves()[ply].into(),
            look.best,
            played,
            cancel,
        ),
        value if value.same_result(played.value) || value.is_loss() => (had, Suspicion::None),
        _ if played.value == Value::Unknown && !played.is_far_below(had.score) => {
            (had, Suspicion::None)
        }
        _ => (had, Suspicion::LetGo),
    }
}

/// The other moves that are proven to keep a position's `value`.
pub fn keeping(game: &Game, ply: usize, value: Value, cancel: &Cancel) -> Cells {
    let position = game.position_at(ply);
    let mut oracle = Oracle::new(&position, cancel);
    // This fills the table that the moves' shorter proofs rest on.
    oracle.value(PROOF);
    (position.legal_moves() - game.moves()[ply].into()).filter(|cell| oracle.keeps(cell, value))
}

/// Where nothing is proven, a suspect move gets a longer look.
fn estimate(
    position: &Position,
    mut others: Cells,
    mut best: Option<(Cell, i32)>,
    played: Rating,
    cancel: &Cancel,
) -> (Rating, Suspicion) {
    let (mut nodes, mut refuted, mut oracle) = (SEARCH, 0, None);
    while let Some((cell, score)) = best.filter(|_| refuted < MOST_REFUTED) {
        let rating = Rating::of(Value::Unknown, score.max(played.score));
        if !played.is_far_below(score) || cancel.is_cancelled() {
            return (rating, Suspicion::None);
        }
        let oracle = oracle.get_or_insert_with(|| Oracle::new(position, cancel));
        if oracle.value_of_move(cell, 2 * SHORT_PROOF).is_loss() {
            others.remove(cell);
            refuted += 1;
        } else if nodes == SEARCH {
            nodes *= 2;
        } else {
            return (rating, Suspicion::Estimated(cell));
        }
        best = best_of(position, others, nodes, cancel);
    }
    (Rating::of(Value::Unknown, played.score), Suspicion::None)
}
