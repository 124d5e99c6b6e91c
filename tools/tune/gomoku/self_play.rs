//! This module plays the games from which five in a row's weights learn.
//!
//! These words are used here:
//!
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.
//! - A *detour* is a random move whose position is searched and learnt from, but not played.
//! - A *ply* is one move by one side.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.
//! - A move's *priority* is higher the likelier the move is to be the best.

use tictactoe::dice::Dice;
use tictactoe::engine::gomoku::search::GomokuSearch;
use tictactoe::engine::gomoku::threats::{Situation, ThreatMap};
use tictactoe::engine::{Budget, Cancel, DECISIVE_SCORE, ScoredMove, TranspositionTable};
use tictactoe::game::{Cell, Cells, Mark, Position, RuleFields, Rules};

use crate::detour::search_detour;
use crate::games::{PlayedGame, Turn};

/// A game is abandoned once the board has this many marks.
const MAX_MARKS: usize = 100;

/// A game ends once the search sees a win or a loss in fewer plies than this.
const DECIDED_WITHIN_PLIES: u16 = 8;

/// A detour is picked at random from this many of the moves with the highest priority.
const DETOUR_CHOICES: usize = 12;

/// One transposition table serves a whole game, and has room for the nodes of this many moves.
const MOVES_PER_TABLE: usize = 8;

/// Returns the position before the first move of every game of self-play.
pub fn empty_board() -> Position {
    let rules = Rules::new(RuleFields::of_size(15, 15)).expect("15x15 is a board");
    Position::new(rules, Mark::X)
}

/// Plays one game from a random opening, in which each move is searched for so many `nodes`.
pub fn play_game(mut dice: Dice, nodes: u64) -> PlayedGame {
    let mut position = empty_board();
    let opening = play_random_opening(&mut position, &mut dice);
    let mut table = TranspositionTable::new(MOVES_PER_TABLE * nodes as usize);
    let mut turns = Vec::new();

    while position.outcome().is_none() && position.taken().len() < MAX_MARKS {
        let map = ThreatMap::new(&position);
        if let Situation::MustBlock(cell) = map.situation() {
            turns.push(Turn { cell: cell.index(), score: None, detour: None });
            position.play(cell);
            continue;
        }

        let best = search(&position, &mut table, nodes);
        let mut detour = None;
        if best.score.abs() < DECISIVE_SCORE {
            let cell = pick_detour(&map, &mut dice);
            detour = search_detour(&position, cell, &mut table, nodes, search);
        }
        turns.push(Turn { cell: best.cell.index(), score: Some(best.score), detour });

        let is_decided = best.score.abs() > map.score_of_win_in(DECIDED_WITHIN_PLIES);
        if is_decided {
            break;
        }
        position.play(best.cell);
    }
    PlayedGame { most_boards: false, opening, turns }
}

/// Plays two to five marks close together, anywhere on the board, and returns their cells.
fn play_random_opening(position: &mut Position, dice: &mut Dice) -> Vec<usize> {
    let rules = position.rules();
    let middle = Cell::new(dice.roll().below(rules.cell_count()));
    let within_two_cells = rules.neighbours_of(rules.neighbours_of(Cells::from(middle)));

    let mut opening = Vec::new();
    let mark_count = 2 + dice.roll().below(4);
    for _ in 0..mark_count {
        let cell = dice.roll().pick(within_two_cells & position.free());
        opening.push(cell.index());
        position.play(cell);
    }
    opening
}

/// Returns the moves that a search of the position on `map` chooses among.
pub fn moves_worth_trying(map: &ThreatMap) -> Cells {
    map.situation().forced_moves().unwrap_or_else(|| map.candidate_moves())
}

/// Picks at random one of the few moves with the highest priority.
fn pick_detour(map: &ThreatMap, dice: &mut Dice) -> Cell {
    let ordered = map.by_priority(moves_worth_trying(map));
    let choice_count = ordered.len().min(DETOUR_CHOICES);
    ordered[dice.roll().below(choice_count)]
}

/// Returns the best move, after a search of so many `nodes`.
fn search(position: &Position, table: &mut TranspositionTable, nodes: u64) -> ScoredMove {
    let moves = moves_worth_trying(&ThreatMap::new(position));
    let cancel = Cancel::default();
    let mut search = GomokuSearch::new(position, table, Budget::new(nodes, &cancel));
    search.best_moves(moves, 1)[0]
}
