//! This is the principal variation search below the root. The module `engine::search` explains its
//! terms.
//!
//! It leaves out unlikely moves, so even a decisive score is an estimate. Proofs come from the
//! threat prover.
//!
//! These words are used here:
//!
//! - A *ply* is one move by one side.
//! - The *mover* is the side whose turn it is.
//! - The *root* is the position that the search starts from.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.
//! - The *window* is the range of scores that still matter, from *alpha* to *beta*. A *null* window
//!   only tests on which side of alpha a score lies.
//! - A *refutation* is a move so good that the opponent will avoid the position, so the other moves
//!   need not be tried.
//! - A move's *history* says how often it has lately been a refutation.
//! - The *transposition table* remembers positions that have been searched, and the best move in
//!   each, which is the *table move*.
//! - The *principal variation* is the sequence of best moves for both sides.
//! - A *reduction* is how much less deeply an unlikely move is searched, and *pruning* leaves it
//!   out altogether.
//! - A move's *priority* is higher the likelier the move is to be the best, and decides which is
//!   tried first.
//! - A *four* lacks one mark of a line, whatever the line length, so it must be blocked at once.
//! - A *three* lacks two marks of a line, and is *open* if one more mark would leave two ways to
//!   complete it.

use super::notes::Notes;
use super::ordering::{MovePicker, OrderingTables, PickedMove};
use crate::engine::gomoku::threats::{Situation, ThreatMap, score_of_win_by_fours};
use crate::engine::search::{INFINITY, Transposition, TranspositionTable, Window, doubled_log2};
use crate::engine::{Budget, DECISIVE_SCORE, ScoredMove};
use crate::game::{BySide, Cell, Cells, Position};

/// Depth is counted in this many parts of a ply, so that a forced or a likely move can cost less
/// than a whole one.
pub const PLY: i32 = 16;

/// A reply to an open three uses up only this much depth.
const DEFENCE_DEPTH_COST: i32 = 12;

/// Futility pruning assumes that the score falls by no more than this in each ply.
const FUTILITY_MARGIN: i32 = 36;

/// Razoring assumes that the score rises by no more than this in each ply.
const RAZORING_MARGIN: i32 = 125;

/// A move is searched one ply less for each time that its priority falls this far short of the
/// highest.
const SHORTFALL_PER_PLY: i32 = 290;

/// Each step in the logarithm of a move's rank reduces its depth by the base, and by the growth for
/// each step in the logarithm of the depth. Both are divided by the divisor, so that they can be
/// whole numbers. With three plies left, for example, the fourth move loses 4 x (20 + 9 x 4) / 8 =
/// 28 parts, which is nearly two plies.
const RANK_REDUCTION_BASE: i32 = 20;
const RANK_REDUCTION_GROWTH: i32 = 9;
const RANK_REDUCTION_DIVISOR: i32 = 8;

/// A move is not searched at all if its reduction exceeds the depth by more than this.
const PRUNING_SLACK: i32 = 30;

/// A move's history adds no more than about this to its priority.
const MAX_HISTORY: i32 = 126;

/// A refutation adds this much to its history for each ply of depth, up to [`MAX_HISTORY_PLIES`].
const HISTORY_BONUS_PER_PLY: i32 = 3;
const MAX_HISTORY_PLIES: i32 = 8;

/// A move that is no refutation loses the bonus divided by this. Most moves that are tried are
/// none, so a full penalty would drown the bonuses.
const HISTORY_PENALTY_DIVISOR: i32 = 4;

/// This is a search of one position, in a game in which a line wins.
pub struct GomokuSearch<'a> {
    /// The map holds the position that is being searched at the moment.
    pub(super) map: ThreatMap,
    pub(super) budget: Budget<'a>,
    /// A selective search reduces and prunes moves. One that is not finds what plain negamax does.
    pub(super) is_selective: bool,
    pub(super) table: &'a mut TranspositionTable,
    pub(super) notes: Notes,
    /// For each cell and side, this says how often that move has lately been a refutation.
    history: Vec<BySide<i32>>,
    ordering: OrderingTables,
    /// Nodes borrow these pickers and return them, so that a node need not allocate one.
    spare_pickers: Vec<MovePicker>,
}

/// These are the moves that one node will try.
struct NodeMoves {
    cells: Cells,
    /// This is the one of the `cells` that the transposition table remembers as the best.
    table_move: Option<Cell>,
    /// This is true if the moves are the forced replies to an open three.
    are_defences: bool,
}

/// Pruning scores a position without trying its moves, if the evaluation lies so far outside the
/// window that the depth that is left is unlikely to bring it back.
pub(super) enum Pruning {
    /// The mover is too far ahead for the opponent to allow this position.
    Futility,
    /// The mover is too far behind for anything but a win by fours to help.
    Razoring,
}

impl<'a> GomokuSearch<'a> {
    /// Prepares a search of `position`, which must be unfinished and not misère.
    pub fn new(position: &Position, table: &'a mut TranspositionTable, budget: Budget<'a>) -> Self {
        let rules = position.rules();
        Self {
            map: ThreatMap::new(position),
            notes: Notes::new(budget.nodes_left()),
            budget,
            is_selective: true,
            table,
            history: vec![BySide::default(); rules.cell_count()],
            ordering: OrderingTables::new(rules),
            spare_pickers: Vec::new(),
        }
    }

    /// Makes this search try every move to its full depth, so that a test can compare it with
    /// negamax.
    #[cfg(test)]
    pub fn without_pruning(self) -> Self {
        Self { is_selective: false, ..self }
    }

    /// Returns the mover's score in the position on the map, searched to `depth`.
    fn search(&mut self, depth: i32, window: Window) -> i32 {
        let defences = match self.map.situation() {
            Situation::Wins { plies, .. } => {
                return self.note_decided(self.map.score_of_win_in(plies));
            }
            Situation::Lost { plies, .. } => {
                return self.note_decided(-self.map.score_of_win_in(plies));
            }
            // A forced block uses up no depth.
            Situation::MustBlock(cell) => return self.score_move(cell, depth, window),
            Situation::Open if self.map.free_count() == 0 => return 0,
            Situation::Open => None,
            Situation::MustStopFork { blocks, fours } => Some(blocks | fours),
        };
        if depth <= 0 {
            return self.score_leaf(self.map.evaluate(), window);
        }

        let entry = self.table.get(self.map.hash());
        if let Some(entry) = entry
            && let Some(score) = score_from_table(entry, depth, window)
        {
            return score;
        }
        if defences.is_none()
            && let Some(score) = self.score_by_pruning(depth, window)
        {
            return score;
        }

        let moves = self.moves_to_try(defences, entry);
        let best = self.try_moves(&moves, depth, window);
        // A search that was cut short has a score that means nothing, so it is not remembered.
        if !self.budget.is_spent() {
            self.store_in_table(best, moves.table_move, depth, window);
        }
        best.score
    }

    /// Returns the score of the position on the map, if it can be pruned.
    #[inline]
    fn score_by_pruning(&mut self, depth: i32, window: Window) -> Option<i32> {
        if !self.may_prune(window) {
            return None;
        }

        let evaluation = self.map.evaluate();
        match pruning_for(evaluation, depth, window)? {
            Pruning::Futility => {
                self.note_undecided(evaluation, None);
                Some(evaluation)
            }
            Pruning::Razoring => Some(self.score_leaf(evaluation, window)),
        }
    }

    #[inline]
    pub(super) fn may_prune(&self, window: Window) -> bool {
        self.is_selective && window.is_null() && window.alpha.abs() < DECISIVE_SCORE
    }

    /// Returns the moves to try in the position on the map, which are the `defences` if there are
    /// any.
    #[inline]
    fn moves_to_try(&self, defences: Option<Cells>, entry: Option<Transposition>) -> NodeMoves {
        let cells = match defences {
            Some(defences) => defences,
            None if self.is_selective => self.map.candidate_moves(),
            None => self.map.free(),
        };
        let table_move = entry.map(Transposition::best_move).filter(|&cell| cells.contains(cell));
        NodeMoves { cells, table_move, are_defences: defences.is_some() }
    }

    /// Tries the `moves`, likeliest first, until one is a refutation or the rest are pruned.
    /// Returns the best of them.
    fn try_moves(&mut self, moves: &NodeMoves, depth: i32, mut window: Window) -> ScoredMove {
        let depth_cost = if moves.are_defences { DEFENCE_DEPTH_COST } else { PLY };
        let depth_after_move = depth - depth_cost;
        let mut best = ScoredMove { cell: Cell::default(), score: -INFINITY };
        // A move's rank is the number of moves that were tried before it.
        let mut rank = 0;

        // The table move is often a refutation, and then the others need not even be ordered.
        if let Some(cell) = moves.table_move {
            best = ScoredMove { cell, score: self.score_move(cell, depth_after_move, window) };
            if best.score >= window.beta {
                return best;
            }
            rank += 1;
        }

        let mut picker = self.picker_for(moves.cells);
        let mut first_priority = None;
        while let Some(PickedMove { cell, priority }) = picker.pick() {
            let highest_priority = *first_priority.get_or_insert(priority);
            if Some(cell) == moves.table_move {
                continue;
            }
            window.raise_alpha_to(best.score);
            let reduction = self.late_move_reduction(depth, rank, highest_priority - priority);

            // Late move pruning leaves out this move and all after it, unless every move so far
            // loses.
            let is_too_unlikely = reduction > depth + PRUNING_SLACK;
            let has_playable_move = best.score > -DECISIVE_SCORE;
            if !moves.are_defences && is_too_unlikely && has_playable_move {
                break;
            }

            let score = if rank == 0 {
                self.score_move(cell, depth_after_move, window)
            } else {
                self.score_later_move(cell, depth_after_move, reduction, window)
            };
            rank += 1;
            if score > best.score {
                best = ScoredMove { cell, score };
            }

            let is_refutation = score >= window.beta;
            self.update_history(cell, depth, is_refutation);
            if is_refutation || self.budget.is_spent() {
                break;
            }
        }
        self.spare_pickers.push(picker);
        best
    }

    /// Returns a picker that holds `cells`. A move's priority comes from the ordering tables and
    /// from its history.
    #[inline]
    fn picker_for(&mut self, cells: Cells) -> MovePicker {
        let mut picker = self.spare_pickers.pop().unwrap_or_default();
        let mover = self.map.turn();
        let history = &self.history;
        let priority_of = self.ordering.priorities_in(&self.map);

        picker.fill(cells, move |cell| priority_of(cell) + history[cell.index()][mover]);
        picker
    }

    /// Raises the history of the mover's move on `cell` if it was a refutation, and otherwise
    /// lowers it a little. A deeper search counts for more.
    #[inline]
    fn update_history(&mut self, cell: Cell, depth: i32, is_refutation: bool) {
        let bonus = HISTORY_BONUS_PER_PLY * (depth / PLY).clamp(1, MAX_HISTORY_PLIES);
        let change = if is_refutation { bonus } else { -bonus / HISTORY_PENALTY_DIVISOR };

        // The old history fades with each change, which keeps it within its limit.
        let history = &mut self.history[cell.index()][self.map.turn()];
        let fading = *history * bonus / MAX_HISTORY;
        *history += change - fading;
    }

    /// Returns how much less deeply to search a move. The reduction grows with the `depth`, with
    /// the move's `rank` in the order, and with the `shortfall` of its priority from the highest.
    pub(super) fn late_move_reduction(&self, depth: i32, rank: usize, shortfall: i32) -> i32 {
        if !self.is_selective || rank == 0 {
            return 0;
        }

        let for_priority = shortfall * PLY / SHORTFALL_PER_PLY;
        // `doubled_log2` is twice the base-2 logarithm, so each factor grows ever more slowly.
        let rank_factor = doubled_log2(rank as i32 + 1);
        let depth_factor =
            RANK_REDUCTION_BASE + RANK_REDUCTION_GROWTH * doubled_log2(depth / PLY + 1);
        let for_rank = rank_factor * depth_factor / RANK_REDUCTION_DIVISOR;
        for_priority + for_rank
    }

    /// Returns the mover's score for playing `cell`. `depth` is what is left after the move.
    #[inline]
    pub(super) fn score_move(&mut self, cell: Cell, depth: i32, window: Window) -> i32 {
        if let Some(score) = self.recall_move(cell, depth, window) {
            return score;
        }

        self.play(cell);
        let score = self.score_played_move(depth, window);
        self.map.take_back();
        score
    }

    /// Returns the mover's score for playing `cell`, which is expected to be no better than an
    /// earlier move. `depth` is what is left after the move.
    ///
    /// A reduced search with a null window tests that expectation cheaply. Only if the move looks
    /// better is it searched again, first to the full depth and then with the full window.
    pub(super) fn score_later_move(
        &mut self,
        cell: Cell,
        depth: i32,
        reduction: i32,
        window: Window,
    ) -> i32 {
        // On the principal variation, where the window is not null, less is risked.
        let reduction = if window.is_null() { reduction } else { reduction / 2 };
        let was_reduced = reduction > 0 && depth > 0;

        let recalled = self.recall_move(cell, depth - reduction, window.null_at_alpha());
        if let Some(score) = recalled
            && score <= window.alpha
        {
            return score;
        }

        self.play(cell);
        let mut score = match recalled {
            Some(score) => score,
            None => self.score_played_move(depth - reduction, window.null_at_alpha()),
        };
        if score > window.alpha && was_reduced {
            score = self.score_played_move(depth, window.null_at_alpha());
        }
        if window.contains(score) {
            score = self.score_played_move(depth, window);
        }
        self.map.take_back();
        score
    }

    /// Returns the score of the move that was just played. The score and the `window` are both for
    /// the side that played it.
    #[inline]
    fn score_played_move(&mut self, depth: i32, window: Window) -> i32 {
        -self.search(depth, window.for_opponent())
    }

    /// Returns the mover's score where the depth has run out. That is the evaluation, unless the
    /// mover has a win by continuous fours.
    fn score_leaf(&mut self, evaluation: i32, window: Window) -> i32 {
        if evaluation >= window.beta {
            self.note_undecided(evaluation, None);
            return evaluation;
        }

        let score = score_of_win_by_fours(&mut self.map, &mut self.budget).unwrap_or(evaluation);
        self.note_undecided(evaluation, Some(score));
        score
    }

    /// Remembers that a search of the position on the map, with this `depth` and `window`, found
    /// `best`.
    #[inline]
    fn store_in_table(
        &mut self,
        best: ScoredMove,
        old_table_move: Option<Cell>,
        depth: i32,
        window: Window,
    ) {
        // If no move beat alpha, the search did not learn which is best, so the old move stays.
        let best_move = match old_table_move {
            Some(cell) if best.score <= window.alpha => cell,
            _ => best.cell,
        };
        self.table.put(self.map.hash(), depth, window.bounds_from(best.score), best_move);
    }

    #[inline]
    fn play(&mut self, cell: Cell) {
        self.budget.spend_node();
        self.map.play(cell);
    }
}

/// Returns how a position with this `evaluation` is pruned, if it is.
#[inline]
pub(super) fn pruning_for(evaluation: i32, depth: i32, window: Window) -> Option<Pruning> {
    let pessimistic_score = evaluation - FUTILITY_MARGIN * depth / PLY;
    let optimistic_score = evaluation + RAZORING_MARGIN * depth / PLY;

    if pessimistic_score >= window.beta {
        Some(Pruning::Futility)
    } else if optimistic_score <= window.alpha {
        Some(Pruning::Razoring)
    } else {
        None
    }
}

/// Returns a score if the table's `entry` already shows that the position lies outside the
/// `window`.
///
/// A win or a loss is always trusted. Any other bound is trusted only off the principal variation,
/// and only if it came from a search at least as deep as this one.
#[inline]
pub(super) fn score_from_table(entry: Transposition, depth: i32, window: Window) -> Option<i32> {
    let is_trusted = window.is_null() && entry.depth() >= depth;

    let lower_bound = entry.lower_bound();
    let is_win = lower_bound > DECISIVE_SCORE;
    if lower_bound >= window.beta && (is_trusted || is_win) {
        return Some(lower_bound);
    }

    let upper_bound = entry.upper_bound();
    let is_loss = upper_bound < -DECISIVE_SCORE;
    if upper_bound <= window.alpha && (is_trusted || is_loss) {
        return Some(upper_bound);
    }
    None
}
