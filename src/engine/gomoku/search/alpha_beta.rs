//! Principal variation search with iterative deepening. It leaves out unlikely moves, so even a
//! decisive score is an estimate: proofs come from the `prover`.

use std::cmp::Reverse;

use super::ordering::{MovePicker, Nearness};
use crate::engine::gomoku::threats::{Situation, Threat, ThreatMap, vcf};
use crate::engine::limits::Budget;
use crate::engine::search::transpositions::Transpositions;
use crate::engine::value::{DECISIVE, Rated};
use crate::game::{BySide, Cell, Cells, Position};

const INFINITY: i32 = 30_000;

/// Depth is counted in parts of a ply, so that a forced or a likely move can cost less.
const PLY: i32 = 16;
const DEEPEST: i32 = 60 * PLY;
/// What a reply to an open three costs.
const DEFENCE_COST: i32 = 12;
/// How far a score is taken to move in a ply: down, for futility pruning, and up, for razoring.
const FUTILITY_MARGIN: i32 = 36;
const RAZOR_MARGIN: i32 = 125;
/// A move is searched a ply less for each this much that its priority falls short of the best.
const SHORTFALL_PER_PLY: i32 = 290;
/// A move is pruned if its reduction passes the depth by this much.
const PRUNING_SLACK: i32 = 30;
const ASPIRATION_WINDOW: i32 = 100;
/// The most that the history heuristic adds to a priority.
const MOST_HISTORY: i32 = 126;

pub struct Search<'a> {
    map: ThreatMap,
    table: &'a mut Transpositions,
    budget: Budget<'a>,
    /// How often each cell has refuted a move lately, for the history heuristic.
    history: Vec<BySide<i32>>,
    nearness: Nearness,
    /// Spare lists, so that a node need not allocate one.
    pickers: Vec<MovePicker>,
    /// Whether moves may be reduced and pruned. Without that, it finds what plain negamax does.
    pub selective: bool,
}

impl<'a> Search<'a> {
    /// For an unfinished position that is not misère.
    pub fn new(position: &Position, table: &'a mut Transpositions, budget: Budget<'a>) -> Self {
        let history = vec![BySide::default(); position.rules().cell_count()];
        let (map, nearness) = (ThreatMap::new(position), Nearness::new(position.rules()));
        Self { map, table, budget, history, nearness, pickers: Vec::new(), selective: true }
    }

    /// The best `count` of the `moves` with their scores, best first, from the deepest search that
    /// the budget allows.
    pub fn best(&mut self, moves: Cells, count: usize) -> Rated {
        let wins = moves & self.map.cells(self.map.turn(), Threat::Win);
        if !wins.is_empty() {
            return wins.iter().take(count).map(|cell| (cell, self.map.win_in(1))).collect();
        }
        let mut order = self.map.ordered(moves);
        let mut best = Vec::from_iter(order.iter().take(count).map(|&cell| (cell, 0)));
        let deepest = DEEPEST.min((2 + self.map.free_count() as i32) * PLY);
        for depth in (PLY..=deepest).step_by(PLY as usize) {
            let guess = best.first().filter(|_| count == 1 && depth > 4 * PLY).map(|best| best.1);
            let (found, tried) = self.root(&order, count, depth, guess);
            if self.budget.is_spent() && found.first().is_some_and(|best| best.1 < -DECISIVE) {
                // There was no time to try them all, and an untried move may yet hold.
                let untried = order.get(tried).map(|&cell| vec![(cell, -DECISIVE / 2)]);
                return untried.unwrap_or(found);
            }
            if found.len() == best.len() {
                best = found;
            }
            order.sort_by_key(|&cell| best.iter().position(|best| best.0 == cell).unwrap_or(count));
            if self.budget.is_spent()
                || (self.selective && best.iter().all(|best| best.1.abs() > DECISIVE))
            {
                break;
            }
        }
        best
    }

    /// One iteration: the best of the moves that the budget let it try, and how many those were.
    fn root(
        &mut self,
        order: &[Cell],
        count: usize,
        depth: i32,
        guess: Option<i32>,
    ) -> (Vec<(Cell, i32)>, usize) {
        let mut best = Vec::<(Cell, i32)>::new();
        let likeliest = order.iter().map(|&cell| self.map.priority(cell)).max().unwrap_or(0);
        for (rank, &cell) in order.iter().enumerate() {
            let score = match best.get(count - 1) {
                None => self.aspire(cell, depth - PLY, guess),
                Some(&(_, alpha)) => {
                    let reduction =
                        self.reduction(depth, rank, likeliest - self.map.priority(cell));
                    self.scout(cell, depth - PLY, reduction, alpha, INFINITY)
                }
            };
            if self.budget.is_spent() {
                return (best, rank);
            }
            best.push((cell, score));
            best.sort_by_key(|&(_, score)| Reverse(score));
            best.truncate(count);
        }
        (best, order.len())
    }

    /// A move's exact score. An aspiration window around the `guess` widens until it holds it.
    fn aspire(&mut self, cell: Cell, depth: i32, guess: Option<i32>) -> i32 {
        let (mut centre, mut width) =
            guess.map_or((0, INFINITY), |guess| (guess, ASPIRATION_WINDOW));
        loop {
            let (alpha, beta) = ((centre - width).max(-INFINITY), (centre + width).min(INFINITY));
            let score = -self.after(cell, |search| search.search(depth, -beta, -alpha));
            if (alpha < score && score < beta) || self.budget.is_spent() {
                return score;
            }
            (centre, width) = (score, 3 * width);
        }
    }

    /// A later move is expected to be worse, so a reduced search with a null window tests that first.
    fn scout(&mut self, cell: Cell, depth: i32, reduction: i32, alpha: i32, beta: i32) -> i32 {
        // On the principal variation less is risked.
        let reduction = if beta - alpha > 1 { reduction / 2 } else { reduction };
        self.after(cell, |search| {
            let mut score = -search.search(depth - reduction, -alpha - 1, -alpha);
            if score > alpha && reduction > 0 && depth > 0 {
                score = -search.search(depth, -alpha - 1, -alpha);
            }
            if score > alpha && score < beta {
                score = -search.search(depth, -beta, -alpha);
            }
            score
        })
    }

    fn search(&mut self, depth: i32, alpha: i32, beta: i32) -> i32 {
        let (forced, cost) = match self.map.situation() {
            Situation::Wins { plies, .. } => return self.map.win_in(plies),
            Situation::Lost { plies, .. } => return -self.map.win_in(plies),
            Situation::Block(cell) => {
                return -self.after(cell, |search| search.search(depth, -beta, -alpha));
            }
            Situation::Open if self.map.free_count() == 0 => return 0,
            Situation::Open => (None, PLY),
            Situation::Defend { blocks, fours } => (Some(blocks | fours), DEFENCE_COST),
        };
        if depth <= 0 {
            return self.leaf(beta);
        }
        let (known, is_scout) = (self.table.get(self.map.hash()), beta - alpha == 1);
        if let Some(entry) = known {
            let (lower, upper) = (i32::from(entry.lower), i32::from(entry.upper));
            let holds = is_scout && i32::from(entry.depth) >= depth;
            if lower >= beta && (holds || lower > DECISIVE) {
                return lower;
            }
            if upper <= alpha && (holds || upper < -DECISIVE) {
                return upper;
            }
        }
        if self.selective && is_scout && forced.is_none() && alpha.abs() < DECISIVE {
            // Futility pruning and razoring: so little depth will not move the score that far.
            let estimate = self.map.evaluate();
            if estimate - FUTILITY_MARGIN * depth / PLY >= beta {
                return estimate;
            }
            if estimate + RAZOR_MARGIN * depth / PLY <= alpha {
                return self.leaf(beta);
            }
        }
        let moves = forced.unwrap_or_else(|| {
            if self.selective { self.map.candidates() } else { self.map.free() }
        });
        let hash_move = known.map(|entry| entry.best).filter(|&cell| moves.contains(cell));
        let (best, score) = self.try_moves(moves, hash_move, depth, cost, alpha, beta);
        if !self.budget.is_spent() {
            let lower = if score > alpha { score } else { -INFINITY };
            let upper = if score < beta { score } else { INFINITY };
            let best = hash_move.filter(|_| score <= alpha).unwrap_or(best);
            self.table.put(self.map.hash(), depth, (lower, upper), best);
        }
        score
    }

    /// The best of the moves, each of which takes `cost` from the depth, and its score.
    fn try_moves(
        &mut self,
        moves: Cells,
        hash_move: Option<Cell>,
        depth: i32,
        cost: i32,
        mut alpha: i32,
        beta: i32,
    ) -> (Cell, i32) {
        let mut best = (Cell::default(), -INFINITY);
        if let Some(cell) = hash_move {
            best = (cell, -self.after(cell, |search| search.search(depth - cost, -beta, -alpha)));
            if best.1 >= beta {
                return best;
            }
        }
        let (mover, mut picker) = (self.map.turn(), self.pickers.pop().unwrap_or_default());
        let (map, history) = (&self.map, &self.history);
        let nearness = self.nearness.around(self.map.last_moves());
        picker.fill(moves, move |cell| {
            map.priority(cell) + nearness(cell) + history[cell.index()][mover]
        });
        let (mut rank, mut likeliest) = (usize::from(hash_move.is_some()), None);
        while let Some((cell, priority)) = picker.pick() {
            let shortfall = *likeliest.get_or_insert(priority) - priority;
            if Some(cell) == hash_move {
                continue;
            }
            alpha = alpha.max(best.1);
            let reduction = self.reduction(depth, rank, shortfall);
            // Late move pruning, unless every move so far loses.
            if cost == PLY && reduction > depth + PRUNING_SLACK && best.1 > -DECISIVE {
                break;
            }
            let score = match rank {
                0 => -self.after(cell, |search| search.search(depth - cost, -beta, -alpha)),
                _ => self.scout(cell, depth - cost, reduction, alpha, beta),
            };
            rank += 1;
            if score > best.1 {
                best = (cell, score);
            }
            let bonus = 3 * (depth / PLY).clamp(1, 8);
            let history = &mut self.history[cell.index()][mover];
            *history +=
                if score >= beta { bonus } else { -bonus / 4 } - *history * bonus / MOST_HISTORY;
            if score >= beta || self.budget.is_spent() {
                break;
            }
        }
        self.pickers.push(picker);
        best
    }

    /// Late move reduction, by a move's rank and by how far its priority falls short of the best.
    fn reduction(&self, depth: i32, rank: usize, shortfall: i32) -> i32 {
        if !self.selective || rank == 0 {
            return 0;
        }
        let log = |number: i32| number.max(1).pow(2).ilog2() as i32;
        shortfall * PLY / SHORTFALL_PER_PLY
            + log(rank as i32 + 1) * (20 + 9 * log(depth / PLY + 1)) / 8
    }

    fn leaf(&mut self, beta: i32) -> i32 {
        let estimate = self.map.evaluate();
        if estimate >= beta {
            estimate
        } else {
            vcf(&mut self.map, &mut self.budget).unwrap_or(estimate)
        }
    }

    fn after<T>(&mut self, cell: Cell, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.spend();
        self.map.play(cell);
        let result = visit(self);
        self.map.take_back();
        result
    }
}
