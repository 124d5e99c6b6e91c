//! What a review finds out about one position of a game: a proof if there is one, and otherwise the best
//! alternative. An *alternative* is any legal move other than the one that was played.
//!
//! Every position gets a short look, which any thread can take. A few get a closer one.

use super::rating::{PROOF_NODES, Rating, SEARCH_NODES, search_for_best_move};
use crate::engine::{Cancel, Oracle, SHORT_PROOF_NODES, ScoredMove, Value};
use crate::game::{Cells, Game};

/// In ultimate the short look can be shorter, because the search there is seldom far out.
const SHORT_LOOK_NODES_IN_ULTIMATE: u64 = 4_000;
/// The prover gets this many nodes to show that the alternative which the search prefers loses.
const REFUTATION_NODES: u64 = 2 * SHORT_PROOF_NODES;
/// Once this many of the search's choices are proven to lose, no further alternative is looked for. The
/// position is then estimated to be as good as the move that was played, and stays unproven.
const MAX_REFUTED_ALTERNATIVES: usize = 12;

/// Every budget of nodes in a review is multiplied by this.
#[derive(Clone, Copy)]
pub struct Effort(pub u64);

impl Effort {
    pub const USUAL: Self = Self(1);
}

/// What is known about one position of a game, without regard to the others.
#[derive(Clone, Copy)]
pub struct PositionEvaluation {
    /// This many moves came before the position.
    pub ply: usize,
    /// This is what is proven for the side to move.
    value: Value,
    /// The search prefers this to the other alternatives. There is none if the position has a proven
    /// value, or if no alternative has held up.
    best_alternative: Option<ScoredMove>,
    has_had_closer_look: bool,
}

impl PositionEvaluation {
    const fn proven(ply: usize, value: Value) -> Self {
        Self { ply, value, best_alternative: None, has_had_closer_look: false }
    }

    /// Rates the position for the side to move. `played` rates the move that was made in it, and is missing
    /// in the game's final position.
    pub fn rating(&self, played: Option<Rating>) -> Rating {
        if let Some(played) = played
            && played.value.is_win()
        {
            return played;
        }
        let scores =
            [played.map(|played| played.score), self.best_alternative.map(|best| best.score)];
        let best_score = scores.into_iter().flatten().max().unwrap_or(0);
        Rating::new(self.value, best_score)
    }

    pub fn has_far_better_alternative_than(&self, played: Rating) -> bool {
        self.best_alternative.is_some_and(|best| played.is_far_below(best.score))
    }

    /// Says whether the position rests on a short search alone.
    pub const fn can_take_closer_look(&self) -> bool {
        self.best_alternative.is_some() && !self.has_had_closer_look
    }
}

/// An evaluator searches the positions of one game.
pub struct Evaluator<'a> {
    pub game: &'a Game,
    pub effort: Effort,
    pub cancel: &'a Cancel,
}

impl Evaluator<'_> {
    /// Takes a short look at the position at `ply`, and then at the one before it if there is one.
    ///
    /// They are taken together because that can save work. If the later position is lost, the move that led
    /// to it wins, and the earlier position needs no proof of its own.
    pub fn evaluate_two_positions(&self, ply: usize) -> Vec<PositionEvaluation> {
        let later = self.evaluate(ply);
        if ply == 0 {
            return vec![later];
        }

        let earlier = if later.value.is_loss() {
            PositionEvaluation::proven(ply - 1, later.value.for_last_move())
        } else {
            self.evaluate(ply - 1)
        };
        vec![later, earlier]
    }

    fn evaluate(&self, ply: usize) -> PositionEvaluation {
        let position = self.game.position_at(ply);
        if let Some(outcome) = position.outcome() {
            return PositionEvaluation::proven(ply, Value::of_outcome(outcome, position.turn()));
        }

        let value = Oracle::new(&position, self.cancel).value(self.nodes(PROOF_NODES));
        if value != Value::Unknown {
            return PositionEvaluation::proven(ply, value);
        }
        let best_alternative = self.search(ply, self.alternatives(ply), self.short_look_nodes());
        PositionEvaluation { ply, value, best_alternative, has_had_closer_look: false }
    }

    /// Looks for the best alternative again, with a longer search. An alternative that seems better than the
    /// move that was `played` counts only if it is not proven to lose.
    pub fn look_closer(&self, position: PositionEvaluation, played: Rating) -> PositionEvaluation {
        let ply = position.ply;
        let mut oracle = Oracle::new(&self.game.position_at(ply), self.cancel);
        let mut candidates = self.alternatives(ply);
        let mut best = position.best_alternative;
        let mut is_from_long_search = false;
        let mut refuted_count = 0;

        // A proof is cheaper than the long search, so the short search's choices are refuted first.
        while let Some(alternative) = best {
            let seems_better = alternative.score > played.score && !self.cancel.is_cancelled();
            let is_refuted = seems_better
                && oracle.value_of_move(alternative.cell, self.nodes(REFUTATION_NODES)).is_loss();
            if is_refuted {
                candidates.remove(alternative.cell);
                refuted_count += 1;
            } else if is_from_long_search {
                break;
            } else {
                is_from_long_search = true;
            }

            let nodes = if is_from_long_search {
                self.closer_look_nodes()
            } else {
                self.short_look_nodes()
            };
            let has_tried_enough = refuted_count == MAX_REFUTED_ALTERNATIVES;
            best = if has_tried_enough { None } else { self.search(ply, candidates, nodes) };
        }
        PositionEvaluation { best_alternative: best, has_had_closer_look: true, ..position }
    }

    /// Returns the alternatives that are proven to keep the position's win or draw or, if it has no proven
    /// value, the best alternative.
    pub fn better_moves(&self, position: &PositionEvaluation) -> Cells {
        if position.value == Value::Unknown {
            return position.best_alternative.map_or(Cells::NONE, |best| best.cell.into());
        }
        let mut oracle = Oracle::new(&self.game.position_at(position.ply), self.cancel);
        // Proving the position again fills the table that the shorter proofs of its moves rest on.
        oracle.value(self.nodes(PROOF_NODES));
        self.alternatives(position.ply).filter(|cell| oracle.move_keeps_value(cell, position.value))
    }

    /// Returns the alternative that the long search prefers, for a position in which none could be proven.
    pub fn likeliest_alternative(&self, ply: usize) -> Cells {
        let best = self.search(ply, self.alternatives(ply), self.closer_look_nodes());
        best.map_or(Cells::NONE, |best| best.cell.into())
    }

    fn alternatives(&self, ply: usize) -> Cells {
        let mut moves = self.game.position_at(ply).legal_moves();
        if let Some(&played) = self.game.moves().get(ply) {
            moves.remove(played);
        }
        moves
    }

    fn search(&self, ply: usize, candidates: Cells, nodes: u64) -> Option<ScoredMove> {
        search_for_best_move(&self.game.position_at(ply), candidates, nodes, self.cancel)
    }

    fn short_look_nodes(&self) -> u64 {
        let is_ultimate = self.game.rules().is_ultimate();
        self.nodes(if is_ultimate { SHORT_LOOK_NODES_IN_ULTIMATE } else { SEARCH_NODES })
    }

    fn closer_look_nodes(&self) -> u64 {
        let is_ultimate = self.game.rules().is_ultimate();
        self.nodes(if is_ultimate { SEARCH_NODES } else { 2 * SEARCH_NODES })
    }

    const fn nodes(&self, usual_nodes: u64) -> u64 {
        usual_nodes * self.effort.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_in_which_no_alternative_held_up_is_not_called_a_proven_loss() {
        let position = PositionEvaluation {
            ply: 20,
            value: Value::Unknown,
            best_alternative: None,
            has_had_closer_look: true,
        };
        let losing_move = Rating::new(Value::Loss(4), 0);

        let rating = position.rating(Some(losing_move));
        assert_eq!(rating.value, Value::Unknown);
        assert_eq!(rating.chance(), 0.01);
    }
}
