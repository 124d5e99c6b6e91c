//! These tests compare the threat prover and the search with the exact solvers and with each other,
//! and check how `expert` plays.

use super::search::GomokuSearch;
use super::threats::{Situation, ThreatMap, ThreatProver};
use super::{EXPERT_NODES, casual, expert};
use crate::dice::Dice;
use crate::engine::negamax::Negamax;
use crate::engine::solver::Solver;
use crate::engine::{
    Budget, Cancel, CasualLevel, Computer, DECISIVE_SCORE, Level, Prover, SHORT_PROOF_NODES,
    TranspositionTable, Value, analyze, win_chance,
};
use crate::game::testing::{cells, no_overline, position_after, random_positions, rules};
use crate::game::{BySide, Cell, Cells, Mark, Position, RuleFields};
use crate::notation::parse_position;

fn expert_choices(position: &Position) -> Cells {
    Computer::default().best_moves(Level::Expert, position, &Cancel::default())
}

/// Returns the length of the mover's win, if a short proof finds one.
fn plies_of_proven_win(position: &Position) -> Option<u16> {
    let cancel = Cancel::default();
    let win = ThreatProver::new(position, &cancel).find_win(SHORT_PROOF_NODES)?;
    Some(win.plies)
}

/// If `prover` finds a win, this checks that its line is a win for the mover and no longer than
/// claimed.
fn assert_winning_line_ends_the_game(prover: &mut ThreatProver, position: &Position) {
    let Some(win) = prover.find_win(SHORT_PROOF_NODES) else {
        return;
    };
    let line = prover.winning_line(SHORT_PROOF_NODES).unwrap();

    let mut end = *position;
    for &cell in &line {
        end.play(cell);
    }
    assert_eq!(end.outcome().unwrap().winner(), Some(position.turn()));
    assert!(line.len() <= usize::from(win.plies));
}

/// Checks the prover's line, and each value that it claims, against the solver. Returns how many of
/// the proofs were deep, which means longer than four plies.
fn check_proofs_with_solver(position: &Position) -> usize {
    let cancel = Cancel::default();
    let rules = position.rules();
    let mut solver =
        Solver::new(position, Budget::unlimited(&cancel), Solver::ANY_TABLE_SIZE).unwrap();
    let mut prover = ThreatProver::new(position, &cancel);
    assert_winning_line_ends_the_game(&mut prover, position);

    let mut deep_proofs = 0;
    for cell in position.free() {
        let claimed = prover.value_of_move(cell, SHORT_PROOF_NODES);
        if claimed == Value::Unknown {
            continue;
        }

        let solved = solver.value_of_move(cell);
        let holds = claimed.has_same_result(solved) && claimed.plies() >= solved.plies();
        assert!(holds, "{rules}: {position}, {cell}: {claimed}, but {solved}");
        if claimed.plies().is_some_and(|plies| plies > 4) {
            deep_proofs += 1;
        }
    }
    deep_proofs
}

#[test]
fn the_solver_confirms_every_proof_and_its_line_ends_the_game() {
    for make_rules in [rules, no_overline] {
        let mut deep_proofs = 0;
        for (width, height, win) in [(5, 5, 4), (6, 4, 4), (5, 5, 3), (8, 3, 4)] {
            for position in random_positions(make_rules(width, height, win), 17).take(150) {
                deep_proofs += check_proofs_with_solver(&position);
            }
        }
        assert!(deep_proofs > 50, "only {deep_proofs} deep proofs were checked");
    }
}

/// Returns the score that a perfect search gives a `position` of this `value`.
fn score_of_value(position: &Position, value: Value) -> i32 {
    let map = ThreatMap::new(position);
    match value {
        Value::Win(plies) => map.score_of_win_in(plies),
        Value::Loss(plies) => -map.score_of_win_in(plies),
        Value::Draw | Value::Unknown => 0,
    }
}

#[test]
fn alpha_beta_finds_the_value_that_plain_negamax_does() {
    let cancel = Cancel::default();
    let mut decisive_positions = 0;

    for rules in
        [rules(4, 4, 3), rules(5, 4, 4), no_overline(6, 3, 3), no_overline(6, 5, 4), rules(6, 6, 5)]
    {
        let mut negamax = Negamax::default();
        for position in random_positions(rules, 10).take(60) {
            let mut table = TranspositionTable::new(1 << 12);
            let search = GomokuSearch::new(&position, &mut table, Budget::unlimited(&cancel));
            let best = search.without_pruning().best_moves(position.free(), 1)[0];

            let expected = score_of_value(&position, negamax.value(&position));
            assert_eq!(best.score, expected, "{rules}: {position}, cell {}", best.cell);
            if expected != 0 {
                decisive_positions += 1;
            }
        }
    }
    assert!(decisive_positions > 50, "{decisive_positions}");
}

#[test]
fn it_never_misses_a_win_in_one_or_three_plies_or_a_block() {
    let mut wins_seen = 0;
    let mut forks_seen = 0;
    let mut blocks_seen = 0;

    for rules in [rules(9, 9, 5), rules(7, 6, 4), no_overline(7, 6, 4), rules(12, 8, 6)] {
        let is_beyond_the_solver =
            |position: &Position| position.free_count() > Solver::FREE_CELLS_UNDER_ANY_RULES;

        for position in random_positions(rules, 96).filter(is_beyond_the_solver).take(400) {
            let mover = position.turn();
            let wins = position.completing_cells(mover);
            let blocks = position.completing_cells(mover.other());
            let leaves_nothing_to_block = |cell| (blocks - Cells::from(cell)).is_empty();
            let forks = position.forks(mover).filter(leaves_nothing_to_block);

            let expected = if !wins.is_empty() {
                wins_seen += 1;
                wins
            } else if !forks.is_empty() {
                forks_seen += 1;
                forks
            } else if !blocks.is_empty() {
                blocks_seen += 1;
                blocks
            } else {
                continue;
            };
            assert_eq!(expert_choices(&position), expected, "{position}");
        }
    }
    assert!(wins_seen > 20, "{wins_seen}");
    assert!(forks_seen > 20, "{forks_seen}");
    assert!(blocks_seen > 20, "{blocks_seen}");
}

#[test]
fn it_finds_a_win_by_two_open_threes() {
    let position = position_after(rules(15, 15, 5), &[110, 0, 111, 14, 127, 210, 142, 224]);
    let crossing = Cell::new(112);
    let cancel = Cancel::default();
    let mut prover = ThreatProver::new(&position, &cancel);

    assert_eq!(prover.value_of_move(crossing, SHORT_PROOF_NODES), Value::Win(5));
    assert!(expert_choices(&position).contains(crossing));
}

#[test]
fn it_plays_the_fastest_win_that_the_analysis_proves() {
    let text = "....../....../..o.../...x../....../......";
    let position = parse_position(text, RuleFields::default(), Mark::X).unwrap();
    let analysis = analyze(&position, &Cancel::default(), |_| {});

    assert_eq!(analysis.value(), Some(Value::Win(9)));
    assert_eq!(expert_choices(&position), analysis.best_moves);
    assert!(analysis.best_moves.contains(Cell::new(8)));
    assert!(analysis.best_moves.contains(Cell::new(22)));
}

#[test]
fn it_opens_in_the_middle_and_answers_that_from_beside_it() {
    assert_eq!(expert_choices(&position_after(rules(15, 15, 5), &[])), cells(&[112]));
    assert_eq!(expert_choices(&position_after(rules(8, 8, 5), &[])), cells(&[27, 28, 35, 36]));

    let after_centre = position_after(rules(15, 15, 5), &[112]);
    let beside_centre = after_centre.rules().neighbours_of(after_centre.taken());
    assert!((expert_choices(&after_centre) - beside_centre).is_empty());
}

/// Returns the unfinished positions of one game of five in a row, in which `medium` plays both
/// sides.
fn positions_of_medium_game(game_number: u64) -> Vec<Position> {
    let mut dice = Dice::new(1, game_number);
    let mut position = Position::new(rules(15, 15, 5), Mark::X);
    let mut positions = Vec::new();

    while position.outcome().is_none() {
        positions.push(position);
        let choices = casual::choices(CasualLevel::Medium, &position, &Cancel::default());
        position.play(dice.roll().pick(choices));
    }
    positions
}

/// Returns an endless supply of positions from games between weak players, which are full of
/// threats.
fn positions_full_of_threats() -> impl Iterator<Item = Position> {
    (1..).flat_map(positions_of_medium_game)
}

#[test]
fn with_its_pruning_on_the_search_finds_the_long_wins_that_the_prover_proves() {
    let cancel = Cancel::default();
    let is_long_win = |position: &Position| matches!(plies_of_proven_win(position), Some(7..=9));

    for position in positions_full_of_threats().filter(is_long_win).take(30) {
        let budget = Budget::new(EXPERT_NODES, &cancel);
        let best = expert::best_scored_moves(&position, position.free(), 1, budget)[0];
        assert!(best.score > DECISIVE_SCORE, "{position}: {} scores {}", best.cell, best.score);
    }
}

fn mirror_image(position: &Position) -> Position {
    const QUARTER_TURN: usize = 5;
    let rules = position.rules();
    let turned_marks = |side| {
        position.marks(side).iter().map(|cell| rules.apply_symmetry(cell, QUARTER_TURN)).collect()
    };
    Position::from_marks_unchecked(rules, BySide::from_fn(turned_marks), position.turn())
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

#[test]
fn the_network_treats_mirror_images_alike_and_favours_the_side_with_a_proven_win() {
    let mut chances_with_win = Vec::new();
    let mut chances_without_win = Vec::new();

    for position in positions_full_of_threats().take(1500) {
        let map = ThreatMap::new(&position);
        let score = map.evaluate();
        assert_eq!(ThreatMap::new(&mirror_image(&position)).evaluate(), score);

        if map.situation() != Situation::Open {
            continue;
        }
        if plies_of_proven_win(&position).is_some() {
            chances_with_win.push(win_chance(score));
        } else {
            chances_without_win.push(win_chance(score));
        }
    }

    let mean_with_win = mean(&chances_with_win);
    let mean_without_win = mean(&chances_without_win);
    assert!(mean_with_win > 0.8, "{mean_with_win}");
    assert!(mean_without_win < 0.6, "{mean_without_win}");
}
