//! This part of the benchmark checks the review's turning points against those of a review whose searches
//! and proofs are all ten times as long. It measures no time, so its figures are the same on any machine.

use tictactoe::coach::turning_point_with_effort;
use tictactoe::game::{Game, Record};

use crate::inputs::{LARGE_BOARDS, LargeBoard};
use crate::measure::json_output;

/// The players of X and O. Each pair plays until it has so many games that somebody lost.
const PAIRS: [(&str, &str); 3] = [("easy", "medium"), ("medium", "hard"), ("hard", "expert")];
const GAMES_FOR_A_PAIR: usize = 10;
const TIMES_AS_LONG: u64 = 10;

pub fn run() {
    for board in &LARGE_BOARDS {
        let games = lost_games(board);
        let mut agreeing = 0;
        for game in &games {
            let usual = turning_point_with_effort(game, 1);
            let thorough = turning_point_with_effort(game, TIMES_AS_LONG);
            if usual == thorough {
                agreeing += 1;
            }
        }
        let name = board.name;
        println!(
            "turning points on {name} that a longer search agrees with: {agreeing} of {}",
            games.len()
        );
    }
}

fn lost_games(board: &LargeBoard) -> Vec<Game> {
    let mut games = Vec::new();
    for (x, o) in PAIRS {
        let wanted = games.len() + GAMES_FOR_A_PAIR;
        let mut number = 0;
        while games.len() < wanted {
            number += 1;
            let players = format!("--x {x} --o {o} --first alternate --seed 1");
            let args = format!(
                "simulate {} {players} --start {number} --games 1 --format json",
                board.options
            );
            let record: Record = serde_json::from_value(json_output(&args).remove(0)).unwrap();
            let game = record.replay().unwrap();
            if game.outcome().is_some_and(|outcome| outcome.winner().is_some()) {
                games.push(game);
            }
        }
    }
    games
}
