use std::collections::BTreeSet;

use itertools::Itertools;

use super::*;
use crate::engine::analysis::analyze;
use crate::engine::cancel::Cancel;
use crate::engine::computer::{Computer, Level};
use crate::engine::negamax::Negamax;
use crate::engine::oracle::{DEEP_PROOF, Oracle};
use crate::game::small_boards::members;
use crate::game::testing::{random_games, ultimate};
use crate::game::{Game, Position, Spot};

/// The last unfinished positions of random games, while few enough cells can still be played.
fn endgames(most_boards: bool) -> impl Iterator<Item = Position> {
    let is_late = |position: &Position| {
        let boards = position.small_boards().unwrap();
        members(boards.open()).map(|board| boards.free(board).count_ones()).sum::<u32>() <= 10
    };
    let positions = random_games(ultimate(most_boards))
        .flat_map(|game| (40..game.moves().len()).map(move |ply| game.position_at(ply)));
    positions.filter(is_late)
}

#[test]
fn endgames_have_the_values_of_plain_negamax_and_expert_keeps_them() {
    let (cancel, mut kinds) = (Cancel::default(), BTreeSet::new());
    for position in endgames(false).take(120).chain(endgames(true).take(120)) {
        let mut negamax = Negamax::default();
        let (value, moves) = (negamax.value(&position), negamax.moves(&position));
        assert_eq!(analyze(&position, &cancel, |_| {}).moves, moves, "{position}");
        let line = Oracle::new(&position, &cancel).forced_line(DEEP_PROOF);
        assert_eq!(line.len(), usize::from(value.plies().unwrap_or(0)), "{position}");
        let chosen = Computer::default().choices(Level::Expert, &position, &cancel);
        assert!(
            moves.iter().all(|&(cell, left)| !chosen.contains(cell) || left.same_result(value)),
            "{position}"
        );
        kinds.insert((position.rules().most_boards(), value.word()));
    }
    assert_eq!(kinds.len(), 6);
}

#[test]
fn sums_that_are_updated_score_as_fresh_ones_do_and_mirror_images_alike() {
    let score = |node: &Node| NETWORK.evaluate(node, &NETWORK.sums(node, node.turn));
    for game in random_games(ultimate(true)).take(5) {
        let turned = game.moves().iter().map(|&cell| game.rules().turned(cell, 5)).collect_vec();
        let image = Game::replay(game.rules(), game.first(), &turned).unwrap();
        for (ply, &cell) in game.moves().iter().enumerate() {
            let [before, after] = [ply, ply + 1].map(|ply| Node::of(&game.position_at(ply)));
            let (mut sums, old) = (network::Sums::ZERO, NETWORK.sums(&before, after.turn));
            NETWORK.update(
                &mut sums,
                &old,
                [&before.boards, &after.boards],
                Spot::of(cell).board,
                after.turn,
            );
            assert_eq!(NETWORK.evaluate(&after, &sums), score(&after));
            assert_eq!(score(&Node::of(&image.position_at(ply + 1))), score(&after));
            assert_eq!(before.after(Spot::of(cell)).hash(), after.hash());
        }
    }
}
