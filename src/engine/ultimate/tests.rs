//! These tests compare ultimate's prover and `expert` with plain negamax, and check the network's
//! sums.

use std::collections::BTreeSet;

use super::UltimateNode;
use super::features::FeatureChange;
use super::network::{NETWORK, UnitSums};
use crate::engine::negamax::Negamax;
use crate::engine::{Cancel, Computer, DEEP_PROOF_NODES, Level, Oracle, analyze};
use crate::game::testing::{random_games, ultimate};
use crate::game::{Cell, Game, Position, Rules, Spot};

/// Returns unfinished positions from random games, in which ten cells or fewer can still be played.
fn endgames(rules: Rules) -> impl Iterator<Item = Position> {
    let late_positions_of =
        |game: Game| (40..game.moves().len()).map(move |ply| game.position_at(ply));
    let has_few_cells =
        |position: &Position| UltimateNode::of(position).playable_cell_count() <= 10;
    random_games(rules).flat_map(late_positions_of).filter(has_few_cells)
}

#[test]
fn endgames_have_the_values_of_plain_negamax_and_expert_keeps_them() {
    let cancel = Cancel::default();

    for most_boards in [false, true] {
        let mut results_seen = BTreeSet::new();
        for position in endgames(ultimate(most_boards)).take(120) {
            let mut negamax = Negamax::default();
            let value = negamax.value(&position);
            let move_values = negamax.moves(&position);
            assert_eq!(analyze(&position, &cancel, |_| {}).moves, move_values, "{position}");

            let line = Oracle::new(&position, &cancel).forced_line(DEEP_PROOF_NODES);
            assert_eq!(line.len(), usize::from(value.plies().unwrap_or(0)), "{position}");
            let mut along_the_line = position;
            for cell in line {
                let value_before = negamax.value(&along_the_line);
                let move_is_best = negamax.moves(&along_the_line).contains(&(cell, value_before));
                assert!(move_is_best, "{along_the_line}");
                along_the_line.play(cell);
            }

            let chosen = Computer::default().best_moves(Level::Expert, &position, &cancel);
            for (cell, move_value) in move_values {
                if chosen.contains(cell) {
                    assert!(move_value.has_same_result(value), "{position}");
                }
            }
            results_seen.insert(value.data_name());
        }
        assert_eq!(results_seen, BTreeSet::from(["win", "draw", "loss"]));
    }
}

fn score_from_fresh_unit_sums(node: &UltimateNode) -> i32 {
    NETWORK.evaluate(node, &NETWORK.fresh_unit_sums(node, node.turn))
}

/// Scores the node `after` a move on `spot`, by updating the sums of the node `before` it.
fn score_from_updated_sums(before: &UltimateNode, spot: Spot, after: &UltimateNode) -> i32 {
    let old_sums = NETWORK.fresh_unit_sums(before, after.turn);
    let change = FeatureChange::between(&before.boards, &after.boards, spot.board, after.turn);
    let mut new_sums = UnitSums::ZERO;
    NETWORK.update_unit_sums(&mut new_sums, &old_sums, change);
    NETWORK.evaluate(after, &new_sums)
}

fn mirror_image(game: &Game) -> Game {
    const QUARTER_TURN: usize = 5;
    let rules = game.rules();
    let moves: Vec<Cell> =
        game.moves().iter().map(|&cell| rules.apply_symmetry(cell, QUARTER_TURN)).collect();
    Game::replay(rules, game.first_mover(), &moves).unwrap()
}

#[test]
fn sums_that_are_updated_score_as_fresh_ones_do_and_mirror_images_alike() {
    for game in random_games(Rules::ultimate(true)).take(5) {
        let mirrored_game = mirror_image(&game);

        for (ply, &cell) in game.moves().iter().enumerate() {
            let spot = Spot::from_cell(cell);
            let before = UltimateNode::of(&game.position_at(ply));
            let after = UltimateNode::of(&game.position_at(ply + 1));
            let mirrored_after = UltimateNode::of(&mirrored_game.position_at(ply + 1));
            let score = score_from_fresh_unit_sums(&after);

            assert_eq!(score_from_updated_sums(&before, spot, &after), score);
            assert_eq!(score_from_fresh_unit_sums(&mirrored_after), score);
            assert_eq!(before.after(spot).hash(), after.hash());
            assert_eq!(before.after(spot).winnable_boards, after.winnable_boards);
        }
    }
}
