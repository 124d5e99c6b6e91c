//! This module plays the games from which ultimate's network learns, under both rules for a tie.
//!
//! These words are used here:
//!
//! - A *node* is a position that a search visits, and a search's work is measured in nodes.
//! - A *detour* is a random move whose position is searched and learnt from, but not played.

use tictactoe::dice::Dice;
use tictactoe::engine::ultimate::UltimateSearch;
use tictactoe::engine::ultimate::network::NETWORK;
use tictactoe::engine::{Budget, Cancel, DECISIVE_SCORE, ScoredMove, TranspositionTable};
use tictactoe::game::{Cells, Mark, Position, Rules};

use crate::detour::search_detour;
use crate::games::{PlayedGame, Turn};

/// A game begins with up to this many random moves.
const MAX_RANDOM_MOVES: usize = 14;

/// One transposition table serves a whole game, and has room for the nodes of this many moves.
const MOVES_PER_TABLE: usize = 2;

/// Plays one game from a random opening, in which each move is searched for so many `nodes`.
pub fn play_game(mut dice: Dice, nodes: u64) -> PlayedGame {
    let most_boards = dice.roll().below(2) == 0;
    let mut position = Position::new(Rules::ultimate(most_boards), Mark::X);
    let mut game = PlayedGame { most_boards, opening: Vec::new(), turns: Vec::new() };

    let random_move_count = 1 + dice.roll().below(MAX_RANDOM_MOVES);
    for _ in 0..random_move_count {
        let cell = dice.roll().pick(position.legal_moves());
        game.opening.push(cell.index());
        position.play(cell);
    }

    let mut table = TranspositionTable::new(MOVES_PER_TABLE * nodes as usize);
    while position.outcome().is_none() {
        let best = search(&position, &mut table, nodes);
        let other_moves = position.legal_moves() - Cells::from(best.cell);

        let mut detour = None;
        if best.score.abs() < DECISIVE_SCORE && !other_moves.is_empty() {
            let cell = dice.roll().pick(other_moves);
            detour = search_detour(&position, cell, &mut table, nodes, search);
        }

        game.turns.push(Turn { cell: best.cell.index(), score: Some(best.score), detour });
        position.play(best.cell);
    }
    game
}

fn search(position: &Position, table: &mut TranspositionTable, nodes: u64) -> ScoredMove {
    let cancel = Cancel::default();
    let search = UltimateSearch::new(&NETWORK, table, Budget::new(nodes, &cancel));
    search.best_move(position, position.legal_moves())
}
