//! Principal variation search with iterative deepening. Late moves are reduced and hopeless ones
//! pruned, and at the leaves only moves that win a small board are tried.

mod corrections;

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::Node;
use super::network::{Network, Sums};
use crate::engine::limits::Budget;
use crate::engine::search::transpositions::Transpositions;
use crate::engine::value::DECISIVE;
use crate::game::small_boards::members;
use crate::game::{BySide, Cell, Cells, Mark, Outcome, Position, Spot};
use corrections::Corrections;

const INFINITY: i32 = 30_000;
/// How far a score is taken to move in a ply, for pruning.
const MARGIN: i32 = 36;
const PRUNED_DEPTH: i32 = 6;
/// From this depth, moves are ordered by the evaluation of where they lead.
const EVALUATED_ORDER_DEPTH: i32 = 3;
/// From this depth, a position that is not in the table is searched a ply less.
const UNGUIDED_DEPTH: i32 = 4;
const ASPIRATION_WINDOW: i32 = 25;
const MOST_HISTORY: i32 = 4096;
const PRIORITY_PER_MERIT: i32 = 1200;
const PRIORITY_PER_POINT: i32 = 50;

pub struct Search<'a> {
    network: &'a Network,
    table: &'a mut Transpositions,
    budget: Budget<'a>,
    /// By the number of free cells, the network's sums along the line that is being searched.
    sums: Vec<BySide<Sums>>,
    /// How often each move has refuted another lately.
    history: BySide<[[i32; 9]; 9]>,
    corrections: Corrections,
    /// A stack of the moves of each node on that line, with their priorities.
    moves: Vec<(i32, u8, u8)>,
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network, table: &'a mut Transpositions, budget: Budget<'a>) -> Self {
        let sums = vec![BySide::new(Sums::ZERO, Sums::ZERO); 82];
        Self {
            network,
            table,
            budget,
            sums,
            history: BySide::default(),
            corrections: Corrections::new(),
            moves: Vec::new(),
        }
    }

    /// The best of these moves and its score, from the deepest search that the budget allows.
    pub fn best(mut self, position: &Position, moves: Cells) -> (Cell, i32) {
        let root = Node::of(position);
        self.sums[usize::from(root.free_cells)] =
            BySide::from_fn(|mark| self.network.sums(&root, mark));
        let mut rated =
            moves.iter().map(Spot::of).map(|spot| (spot, self.glance(&root, spot))).collect_vec();
        rated.sort_by_key(|&(_, score)| Reverse(score));
        let (mut order, mut score) =
            (rated.iter().map(|&(spot, _)| spot).collect_vec(), rated[0].1);
        let deepest = 2 * members(root.boards.open())
            .map(|board| root.boards.free(board).count_ones() as i32)
            .sum::<i32>();
        for depth in 1..=deepest {
            let mut width =
                if depth > 4 && score.abs() < DECISIVE { ASPIRATION_WINDOW } else { 2 * INFINITY };
            while !self.budget.is_spent() {
                let (alpha, beta) = ((score - width).max(-INFINITY), (score + width).min(INFINITY));
                let Some(found) = self.root(&root, &mut order, depth, alpha, beta) else { break };
                (score, width) = (found, 3 * width);
                if alpha < found && found < beta {
                    break;
                }
            }
            let plies_to_end = i32::from(root.free_cells) - (score.abs() - win_with(0));
            if self.budget.is_spent() || score.abs() > DECISIVE && depth > plies_to_end + 2 {
                break;
            }
        }
        (order[0].cell(), score)
    }

    /// Moves a better move to the front. It gives nothing if the budget ran out during the first.
    fn root(
        &mut self,
        root: &Node,
        order: &mut [Spot],
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let mut best = None;
        for rank in 0..order.len() {
            let score = self.try_move(root, order[rank], rank, depth, alpha, beta);
            if self.budget.is_spent() {
                return best.filter(|&best| best >= alpha);
            }
            best = best.max(Some(score));
            if score > alpha {
                order[..=rank].rotate_right(1);
                alpha = score;
            }
            if score >= beta {
                break;
            }
        }
        best
    }

    /// Any move but the first is expected to be worse, so a reduced search with a null window tests that.
    #[inline]
    fn try_move(
        &mut self,
        node: &Node,
        spot: Spot,
        rank: usize,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let next = node.after(spot);
        let search = |search: &mut Self, depth, beta: i32| {
            -search.search(node, spot, &next, depth, -beta, -alpha)
        };
        if rank == 0 || depth <= 0 {
            return search(self, depth - 1, beta);
        }
        let log = |number: i32| number.pow(2).ilog2() as i32;
        let reduction = (log(depth) * log(rank as i32 + 1) + 4) / 10 - i32::from(beta - alpha > 1);
        let reduction = reduction.clamp(0, (depth - 2).max(0));
        let mut score = search(self, depth - 1 - reduction, alpha + 1);
        if score > alpha && reduction > 0 {
            score = search(self, depth - 1, alpha + 1);
        }
        if score > alpha && score < beta { search(self, depth - 1, beta) } else { score }
    }

    /// The score of `node`, which follows from `parent` by the move `last`.
    fn search(
        &mut self,
        parent: &Node,
        last: Spot,
        node: &Node,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        self.budget.spend();
        if let Some(score) = decided(node) {
            return score;
        }
        let is_scout = beta - alpha == 1;
        let known = if depth > 0 { self.table.get(node.hash()) } else { None };
        if let Some(entry) = known.filter(|entry| is_scout && i32::from(entry.depth) >= depth) {
            if i32::from(entry.lower) >= beta {
                return entry.lower.into();
            } else if i32::from(entry.upper) <= alpha {
                return entry.upper.into();
            }
        }
        let evaluation = self.evaluate(parent, last, node);
        let mut estimate = evaluation + self.corrections.of(node);
        // What a shallower search found is better than an estimate, short of a win or a loss.
        if let Some(entry) = known {
            let [lower, upper] = [entry.lower, entry.upper].map(i32::from);
            estimate = if lower.abs() < DECISIVE { estimate.max(lower) } else { estimate };
            estimate = if upper.abs() < DECISIVE { estimate.min(upper) } else { estimate };
        }
        // With no move to try first, a full search would be spent badly.
        let depth = depth - i32::from(known.is_none() && depth >= UNGUIDED_DEPTH);

        let can_prune = is_scout && depth <= PRUNED_DEPTH && beta.abs() < DECISIVE;
        if depth <= 0 && estimate >= beta
            || can_prune && depth > 0 && estimate - MARGIN * depth >= beta
        {
            return estimate;
        }
        let (start, hash_move) = (self.moves.len(), known.map(|entry| Spot::of(entry.best)));
        let takes_a_board = || {
            members(node.boards.playable())
                .any(|board| node.boards.winning_places(node.turn, board) != 0)
        };
        if depth <= 0 && !takes_a_board() {
            return estimate;
        }
        self.update(parent, last, node, node.turn.other());
        self.list_moves(node, hash_move, depth);
        let (first_alpha, mut best) =
            (alpha, (Spot::default(), if depth <= 0 { estimate } else { -INFINITY }));
        for rank in 0..self.moves.len() - start {
            alpha = alpha.max(best.1);
            let is_hopeless = can_prune && depth > 0 && estimate + 2 * MARGIN * depth <= alpha;
            if is_hopeless && rank > depth as usize && best.1 > -DECISIVE {
                break;
            }
            let spot = self.pick(start + rank);
            let score = self.try_move(node, spot, rank, depth, alpha, beta);
            if score > best.1 {
                best = (spot, score);
            }
            if score >= beta || self.budget.is_spent() {
                self.reward(node.turn, start..start + rank + 1, depth);
                break;
            }
        }
        self.moves.truncate(start);
        let (spot, score) = best;
        if depth > 0 && !self.budget.is_spent() {
            // A bound says nothing against an estimate that lies within it.
            let is_within =
                score >= beta && score <= estimate || score <= first_alpha && score >= estimate;
            if score.abs() < DECISIVE && !is_within {
                self.corrections.learn(node, score - evaluation, depth);
            }
            let bounds = (
                if score > first_alpha { score } else { -INFINITY },
                if score < beta { score } else { INFINITY },
            );
            let spot = hash_move.filter(|_| score <= first_alpha).unwrap_or(spot);
            self.table.put(node.hash(), depth, bounds, spot.cell());
        }
        score
    }

    fn list_moves(&mut self, node: &Node, hash_move: Option<Spot>, depth: i32) {
        for board in members(node.boards.playable()) {
            let places = if depth > 0 {
                node.boards.free(board)
            } else {
                node.boards.winning_places(node.turn, board)
            };
            for place in members(places) {
                let spot = Spot { board, place };
                let priority = match depth {
                    _ if Some(spot) == hash_move => i32::MAX,
                    EVALUATED_ORDER_DEPTH.. => {
                        PRIORITY_PER_POINT * self.glance(node, spot)
                            + self.history[node.turn][board][place]
                    }
                    _ => {
                        PRIORITY_PER_MERIT * node.merit(spot)
                            + self.history[node.turn][board][place]
                    }
                };
                self.moves.push((priority, board as u8, place as u8));
            }
        }
    }

    /// Brings the likeliest of the moves that are left to `index`.
    fn pick(&mut self, index: usize) -> Spot {
        let left = &mut self.moves[index..];
        left.swap(0, left.iter().position_max_by_key(|entry| entry.0).unwrap_or(0));
        Spot { board: left[0].1.into(), place: left[0].2.into() }
    }

    /// The last of the `tried` moves was a refutation, and the others were not.
    fn reward(&mut self, mover: Mark, tried: Range<usize>, depth: i32) {
        let bonus = 40 * depth.clamp(0, 12);
        for (index, &(_, board, place)) in tried.clone().zip(&self.moves[tried.clone()]) {
            let history = &mut self.history[mover][usize::from(board)][usize::from(place)];
            *history += if index + 1 == tried.end { bonus } else { -bonus }
                - *history * bonus / MOST_HISTORY;
        }
    }

    /// A move's score with no search.
    fn glance(&mut self, node: &Node, spot: Spot) -> i32 {
        self.budget.spend();
        let next = node.after(spot);
        -decided(&next).unwrap_or_else(|| self.evaluate(node, spot, &next))
    }

    #[inline]
    fn evaluate(&mut self, parent: &Node, last: Spot, node: &Node) -> i32 {
        self.update(parent, last, node, node.turn);
        self.network.evaluate(node, &self.sums[usize::from(node.free_cells)][node.turn])
    }

    #[inline]
    fn update(&mut self, parent: &Node, last: Spot, node: &Node, mover: Mark) {
        let (below, above) = self.sums.split_at_mut(usize::from(parent.free_cells));
        let sums = &mut below[usize::from(node.free_cells)][mover];
        self.network.update(
            sums,
            &above[0][mover],
            [&parent.boards, &node.boards],
            last.board,
            mover,
        );
    }
}

/// The score of a win that leaves so many cells free. The more, the sooner it came.
const fn win_with(free_cells: u8) -> i32 {
    DECISIVE + 100 + free_cells as i32
}

/// The score of a game that is over, or that the side to move wins at once.
#[inline]
fn decided(node: &Node) -> Option<i32> {
    match node.outcome().map(Outcome::winner) {
        Some(None) => Some(0),
        Some(Some(winner)) if winner == node.turn => Some(win_with(node.free_cells)),
        Some(Some(_)) => Some(-win_with(node.free_cells)),
        None => node.boards.winning_move(node.turn).map(|_| win_with(node.free_cells - 1)),
    }
}
