//! In self-play, the search plays five in a row against itself, and its positions become samples to
//! learn from.
//!
//! These words are used here:
//!
//! - A *ply* is one move by one side.
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.
//! - A move's *priority* is higher the likelier the move is to be the best, and decides which is
//!   tried first.
//! - A *detour* is a random plausible move, whose position is searched and learnt from but not
//!   played.
//! - A position's *target* is the chance of winning that the network should learn for it. With
//!   *hindsight*, it also reflects how the game went on.

use tictactoe::dice::Dice;
use tictactoe::engine::gomoku::search::GomokuSearch;
use tictactoe::engine::gomoku::threats::{Situation, ThreatMap};
use tictactoe::engine::{
    Budget, Cancel, DECISIVE_SCORE, ScoredMove, TranspositionTable, win_chance,
};
use tictactoe::game::{BySide, Cell, Cells, Mark, Position, RuleFields, Rules};

use super::network::ChanceSample;
use super::priorities::BestMoveSample;
use crate::chances::target_with_hindsight;

/// A game is abandoned once the board has this many marks.
const MAX_MARKS: usize = 100;

/// A game ends once the search sees a win or a loss in fewer plies than this.
const DECIDED_WITHIN_PLIES: u16 = 8;

/// The network does not learn from a position that is won in fewer plies than this.
const MIN_PLIES_OF_LEARNT_WIN: u16 = 7;

/// A detour is picked at random from this many of the moves with the highest priority.
const DETOUR_CHOICES: usize = 12;

/// The position after a detour gets one in this many parts of a move's nodes.
const DETOUR_NODES_DIVISOR: u64 = 3;

/// One transposition table serves a whole game, and has room for the nodes of this many moves.
const MOVES_PER_TABLE: usize = 8;

#[derive(Default)]
pub struct SelfPlaySamples {
    /// The evaluation's network learns from these.
    pub chances: Vec<ChanceSample>,
    /// The move priorities learn from these.
    pub best_moves: Vec<BestMoveSample>,
}

/// This is a position of a game, with the score that the search gave it.
struct SearchedPosition {
    map: ThreatMap,
    score: i32,
}

/// Plays one game, in which each move is searched for so many `nodes`, and adds what it teaches to
/// `samples`.
pub fn play_game(seed: u64, game_number: u64, nodes: u64, samples: &mut SelfPlaySamples) {
    let mut dice = Dice::new(seed, game_number);
    let mut table = TranspositionTable::new(MOVES_PER_TABLE * nodes as usize);
    let mut position = random_opening(&mut dice);
    let mut last_moves: BySide<Option<Cell>> = BySide::default();
    let mut searched_positions = Vec::new();

    while position.outcome().is_none() && position.taken().len() < MAX_MARKS {
        let map = ThreatMap::new(&position);
        let situation = map.situation();
        if let Situation::MustBlock(cell) = situation {
            last_moves[position.turn()] = Some(cell);
            position.play(cell);
            continue;
        }

        let moves = moves_worth_trying(&map);
        let best = search(&position, moves, &mut table, nodes);
        let is_lost = best.score <= -DECISIVE_SCORE;
        let has_obvious_win = matches!(situation, Situation::Wins { .. });
        if !is_lost && !has_obvious_win {
            samples.best_moves.push(BestMoveSample::new(&map, moves, best.cell, last_moves));
        }

        // The search meets poor moves far more often than good ones, so the network must know their
        // worth too. It learns that from a detour, which is searched but not played.
        let after_detour = position.after(pick_detour(&map, moves, &mut dice));
        if best.score.abs() < DECISIVE_SCORE && after_detour.outcome().is_none() {
            let detour_nodes = nodes / DETOUR_NODES_DIVISOR;
            samples.add_detour_position(&after_detour, &mut table, detour_nodes);
        }

        let is_decided = best.score.abs() > map.score_of_win_in(DECIDED_WITHIN_PLIES);
        searched_positions.push(SearchedPosition { map, score: best.score });
        if is_decided {
            break;
        }
        last_moves[position.turn()] = Some(best.cell);
        position.play(best.cell);
    }
    samples.add_game(searched_positions);
}

impl SelfPlaySamples {
    /// Searches a position that is not part of the game, and adds it with the chance that the
    /// search gave.
    fn add_detour_position(
        &mut self,
        position: &Position,
        table: &mut TranspositionTable,
        nodes: u64,
    ) {
        let map = ThreatMap::new(position);
        let score = search(position, moves_worth_trying(&map), table, nodes).score;
        if is_left_to_the_network(&map, score) {
            self.chances.push(ChanceSample::new(&map, win_chance(score)));
        }
    }

    /// Adds the positions of one game, with chances that also reflect how the game went on.
    fn add_game(&mut self, searched_positions: Vec<SearchedPosition>) {
        let mut next_target_for_x = None;

        for SearchedPosition { map, score } in searched_positions.into_iter().rev() {
            // This turns the mover's chance into X's, and X's chance back into the mover's.
            let flip_if_o_moves =
                |chance: f64| if map.turn() == Mark::X { chance } else { 1.0 - chance };

            let chance_for_x = flip_if_o_moves(win_chance(score));
            let target_for_x = target_with_hindsight(chance_for_x, next_target_for_x);
            next_target_for_x = Some(target_for_x);

            if is_left_to_the_network(&map, score) {
                self.chances.push(ChanceSample::new(&map, flip_if_o_moves(target_for_x)));
            }
        }
    }
}

/// Returns a position with two to five marks close together, anywhere on the board.
fn random_opening(dice: &mut Dice) -> Position {
    let rules = Rules::new(RuleFields::of_size(15, 15)).expect("15x15 is a board");
    let middle = Cell::new(dice.roll().below(rules.cell_count()));
    let within_two_cells = rules.neighbours_of(rules.neighbours_of(Cells::from(middle)));

    let mut position = Position::new(rules, Mark::X);
    let mark_count = 2 + dice.roll().below(4);
    for _ in 0..mark_count {
        let free_cells = within_two_cells & position.free();
        position.play(dice.roll().pick(free_cells));
    }
    position
}

fn moves_worth_trying(map: &ThreatMap) -> Cells {
    map.situation().forced_moves().unwrap_or_else(|| map.candidate_moves())
}

/// Returns the best of the `moves`, after a search of so many `nodes`.
fn search(
    position: &Position,
    moves: Cells,
    table: &mut TranspositionTable,
    nodes: u64,
) -> ScoredMove {
    let cancel = Cancel::default();
    let mut search = GomokuSearch::new(position, table, Budget::new(nodes, &cancel));
    search.best_moves(moves, 1)[0]
}

/// Picks at random one of the few `moves` with the highest priority.
fn pick_detour(map: &ThreatMap, moves: Cells, dice: &mut Dice) -> Cell {
    let ordered = map.by_priority(moves);
    let choice_count = ordered.len().min(DETOUR_CHOICES);
    ordered[dice.roll().below(choice_count)]
}

/// Returns whether a search would rely on the network in this position, whose score is `score`. It
/// would not where a threat decides the next move, or where it finds a quick win by itself.
fn is_left_to_the_network(map: &ThreatMap, score: i32) -> bool {
    let has_a_choice = matches!(map.situation(), Situation::Open | Situation::MustStopFork { .. });
    let is_quick_win = score > map.score_of_win_in(MIN_PLIES_OF_LEARNT_WIN);
    has_a_choice && !is_quick_win
}
