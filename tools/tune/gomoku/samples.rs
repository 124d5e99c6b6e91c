//! This module replays games of self-play, and picks the positions that are worth learning from.
//!
//! These words are used here:
//!
//! - A *ply* is one move by one side.
//! - The *map*, a `ThreatMap`, is a position that knows what a mark on each free cell would
//!   threaten.
//! - A *detour* is a random move whose position is searched and learnt from, but not played.
//! - A position's *target* is the chance of winning that the network should learn for it.

use tictactoe::engine::gomoku::threats::{Situation, ThreatMap};
use tictactoe::engine::{DECISIVE_SCORE, win_chance};
use tictactoe::game::Cell;

use super::network::ChanceSample;
use super::priorities::{BestMoveSample, ListWeights};
use super::self_play::empty_board;
use crate::chances::targets_with_hindsight;
use crate::games::PlayedGame;

/// The network does not learn from a position that is won in fewer plies than this.
const MIN_PLIES_OF_LEARNT_WIN: u16 = 7;

/// A finding is what self-play found out about one position.
struct Finding {
    best_move: Cell,
    score: i32,
    target: f64,
}

/// Returns the samples for the network. It need not learn a position in which the search finds a
/// quick win by itself.
pub fn chance_samples(games: &[PlayedGame]) -> Vec<ChanceSample> {
    let mut samples = Vec::new();
    visit_positions(games, |map, finding| {
        let is_quick_win = finding.score > map.score_of_win_in(MIN_PLIES_OF_LEARNT_WIN);
        if !is_quick_win {
            samples.push(ChanceSample::new(map, finding.target));
        }
    });
    samples
}

/// Returns the samples for move priorities. A lost position has no best move to learn.
pub fn best_move_samples(games: &[PlayedGame], list_weights: ListWeights) -> Vec<BestMoveSample> {
    let mut samples = Vec::new();
    visit_positions(games, |map, finding| {
        if finding.score > -DECISIVE_SCORE {
            samples.push(BestMoveSample::new(map, finding.best_move, list_weights));
        }
    });
    samples
}

/// Calls `visit` for each searched position of the `games`, detours included, in which no threat
/// decides the next move.
fn visit_positions(games: &[PlayedGame], mut visit: impl FnMut(&ThreatMap, Finding)) {
    let mut visit_if_open = |map: &ThreatMap, finding| {
        if matches!(map.situation(), Situation::Open | Situation::MustStopFork { .. }) {
            visit(map, finding);
        }
    };

    for game in games {
        let mut map = ThreatMap::new(&empty_board());
        for &cell in &game.opening {
            map.play(Cell::new(cell));
        }

        for (turn, target) in game.turns.iter().zip(targets_with_hindsight(game)) {
            let best_move = Cell::new(turn.cell);
            if let (Some(score), Some(target)) = (turn.score, target) {
                visit_if_open(&map, Finding { best_move, score, target });
            }
            if let Some(detour) = turn.detour {
                let reply = Cell::new(detour.reply);
                let score = detour.reply_score;
                map.play(Cell::new(detour.cell));
                visit_if_open(&map, Finding { best_move: reply, score, target: win_chance(score) });
                map.take_back();
            }
            map.play(best_move);
        }
    }
}
