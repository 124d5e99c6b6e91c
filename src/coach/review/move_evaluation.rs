//! A move is evaluated in two steps. First its position is evaluated alone, which any thread can do.
//! Then the move is compared with its alternatives, with a longer search if it seems much worse.
//!
//! An alternative is any legal move other than the one that was played.

use super::rating::{PROOF_NODES, Rating, SEARCH_NODES, ScoredMove, search_for_best_move};
use crate::engine::{Cancel, Oracle, SHORT_PROOF_NODES, Value};
use crate::game::{Cell, Cells, Game};

/// In ultimate the first search can be short, because it only picks out the moves that get a second.
const FIRST_SEARCH_NODES_IN_ULTIMATE: u64 = 4_000;
/// A move is called a mistake only if a search of this many nodes still prefers an alternative.
const CONFIRMING_SEARCH_NODES: u64 = 2 * SEARCH_NODES;
/// The prover gets this many nodes to show that the alternative which the search prefers loses too.
const REFUTATION_NODES: u64 = 2 * SHORT_PROOF_NODES;
/// Once this many of the search's choices are proven to lose, the position is taken to be lost.
const MOST_REFUTED_ALTERNATIVES: usize = 12;

/// A position evaluation is what is known about one position of a game without regard to the others.
pub struct PositionEvaluation {
    /// This many moves came before the position.
    pub ply: usize,
    /// This is what is proven for the side to move.
    value: Value,
    /// The search prefers this to the other alternatives. It is looked for only if nothing is proven.
    best_alternative: Option<ScoredMove>,
}

impl PositionEvaluation {
    fn new(game: &Game, ply: usize, cancel: &Cancel) -> Self {
        let position = game.position_at(ply);
        if let Some(outcome) = position.outcome() {
            return Self::proven(ply, Value::of_outcome(outcome, position.turn()));
        }

        let value = Oracle::new(&position, cancel).value(PROOF_NODES);
        if value != Value::Unknown {
            return Self::proven(ply, value);
        }

        let nodes =
            if game.rules().is_ultimate() { FIRST_SEARCH_NODES_IN_ULTIMATE } else { SEARCH_NODES };
        let best_alternative =
            search_for_best_move(&position, alternatives(game, ply), nodes, cancel);
        Self { ply, value, best_alternative }
    }

    const fn proven(ply: usize, value: Value) -> Self {
        Self { ply, value, best_alternative: None }
    }

    /// Rates the position. This suits only a game's final position, where no move was played and so the
    /// best alternative is the best move.
    pub fn rating(&self) -> Rating {
        let estimated_score = self.best_alternative.map_or(0, |best| best.score);
        Rating::new(self.value, estimated_score)
    }
}

/// Evaluates the position at `ply` and then the one before it, if there is one.
///
/// They are taken together because that can save work. If the later position is lost, the move that led
/// to it wins, and the earlier position needs no proof of its own.
pub fn evaluate_two_positions(game: &Game, ply: usize, cancel: &Cancel) -> Vec<PositionEvaluation> {
    let later = PositionEvaluation::new(game, ply, cancel);
    if ply == 0 {
        return vec![later];
    }

    let earlier = if later.value.is_loss() {
        PositionEvaluation::proven(ply - 1, later.value.for_last_move())
    } else {
        PositionEvaluation::new(game, ply - 1, cancel)
    };
    vec![later, earlier]
}

/// A move evaluation is the result of comparing the move that was played with its alternatives.
pub struct MoveEvaluation {
    /// This rates the position in which the move was played.
    pub position_rating: Rating,
    pub suspicion: Suspicion,
}

/// A suspicion is what seems to be wrong with a move.
pub enum Suspicion {
    None,
    /// Nothing is proven, but the search finds the move in this cell far better.
    SearchPrefers(Cell),
    /// The position was a proven win or draw, and the move seems to have thrown that away.
    GaveUpProvenResult,
}

impl MoveEvaluation {
    const fn without_suspicion(position_rating: Rating) -> Self {
        Self { position_rating, suspicion: Suspicion::None }
    }
}

/// Evaluates the move that was played in an evaluated `position`. `played` is the move's own rating,
/// which comes from the position after it.
pub fn evaluate_move(
    game: &Game,
    position: &PositionEvaluation,
    played: Rating,
    cancel: &Cancel,
) -> MoveEvaluation {
    if played.value.is_win() {
        return MoveEvaluation::without_suspicion(played);
    }
    if position.value != Value::Unknown {
        return compare_with_proven_value(position.value, played);
    }
    if game.rules().is_ultimate() {
        // Estimated mistakes in ultimate are chosen later, from the ratings of the whole game.
        let best_score = match position.best_alternative {
            Some(alternative) => alternative.score.max(played.score),
            None => played.score,
        };
        return MoveEvaluation::without_suspicion(Rating::estimated(best_score));
    }
    compare_with_alternatives(game, position, played, cancel)
}

/// Evaluates a move that was played in a position whose value is proven.
fn compare_with_proven_value(value: Value, played: Rating) -> MoveEvaluation {
    let position_rating = Rating::new(value, played.score);

    let was_already_lost = value.is_loss();
    let keeps_the_result = value.has_same_result(played.value);
    let seems_good_enough =
        played.value == Value::Unknown && !played.is_far_below(position_rating.score);
    if was_already_lost || keeps_the_result || seems_good_enough {
        return MoveEvaluation::without_suspicion(position_rating);
    }
    MoveEvaluation { position_rating, suspicion: Suspicion::GaveUpProvenResult }
}

/// Evaluates a move that was played in a position where nothing is proven.
///
/// The move is suspect only if an alternative scores far better, is not proven to lose, and still scores
/// far better in a longer search.
fn compare_with_alternatives(
    game: &Game,
    evaluation: &PositionEvaluation,
    played: Rating,
    cancel: &Cancel,
) -> MoveEvaluation {
    let position = game.position_at(evaluation.ply);
    let mut candidates = alternatives(game, evaluation.ply);
    let mut best_candidate = evaluation.best_alternative;
    let mut search_nodes = SEARCH_NODES;
    let mut refuted_count = 0;
    // Most moves are not far below the best, and need no oracle.
    let mut oracle = None;

    while let Some(best) = best_candidate
        && refuted_count < MOST_REFUTED_ALTERNATIVES
    {
        let position_rating = Rating::estimated(best.score.max(played.score));
        if !played.is_far_below(best.score) || cancel.is_cancelled() {
            return MoveEvaluation::without_suspicion(position_rating);
        }

        let oracle = oracle.get_or_insert_with(|| Oracle::new(&position, cancel));
        let is_refuted = oracle.value_of_move(best.cell, REFUTATION_NODES).is_loss();
        if is_refuted {
            candidates.remove(best.cell);
            refuted_count += 1;
        } else if search_nodes < CONFIRMING_SEARCH_NODES {
            search_nodes = CONFIRMING_SEARCH_NODES;
        } else {
            let suspicion = Suspicion::SearchPrefers(best.cell);
            return MoveEvaluation { position_rating, suspicion };
        }
        best_candidate = search_for_best_move(&position, candidates, search_nodes, cancel);
    }

    // No alternative held up, so the position was worth no more than the move.
    MoveEvaluation::without_suspicion(Rating::estimated(played.score))
}

/// Returns the alternatives at `ply` that are proven to keep `value`, the win or the draw that the
/// position is worth.
pub fn alternatives_that_keep(game: &Game, ply: usize, value: Value, cancel: &Cancel) -> Cells {
    let position = game.position_at(ply);
    let mut oracle = Oracle::new(&position, cancel);
    // Proving the position again fills the table that the shorter proofs of its moves rest on.
    oracle.value(PROOF_NODES);
    alternatives(game, ply).filter(|cell| oracle.move_keeps_value(cell, value))
}

/// Returns the legal moves at `ply`, other than the one that was played there.
pub fn alternatives(game: &Game, ply: usize) -> Cells {
    let mut moves = game.position_at(ply).legal_moves();
    if let Some(&played) = game.moves().get(ply) {
        moves.remove(played);
    }
    moves
}
