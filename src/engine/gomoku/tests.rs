use super::search::{Search, Transpositions};
use super::threats::{Prover, ThreatMap};
use super::*;
use crate::engine::analysis::analyze;
use crate::engine::budget::Budget;
use crate::engine::cancel::Cancel;
use crate::engine::negamax::Negamax;
use crate::engine::oracle::SHORT_PROOF;
use crate::engine::solver::Solver;
use crate::engine::value::Value;
use crate::game::testing::{cells, exact, misere, play, random_positions, rules};
use crate::game::{Cell, Cells, Mark, Position, Variant};
use crate::notation::parse_position;

fn expert(position: &Position) -> Cells {
    expert::choices(position, &Cancel::default())
}

#[test]
fn the_solver_confirms_every_proof_and_its_line_ends_the_game() {
    let cancel = Cancel::default();
    for variant in [rules, exact] {
        let mut proofs = 0;
        for rules in [variant(5, 5, 4), variant(6, 4, 4), variant(5, 5, 3), variant(8, 3, 4)] {
            for position in random_positions(rules, 17).take(150) {
                let mut solver = Solver::new(&position, Budget::new(u64::MAX, &cancel)).unwrap();
                let mut prover = Prover::new(&position, &cancel);
                if let Some((_, plies)) = prover.win(SHORT_PROOF) {
                    let line = prover.line(SHORT_PROOF, true).unwrap();
                    let end = line.iter().fold(position, |position, &cell| position.after(cell));
                    assert_eq!(end.outcome().unwrap().winner(), Some(position.turn()));
                    assert!(line.len() <= plies.into());
                }
                for cell in position.free().iter() {
                    let claimed = prover.value_of_move(cell, SHORT_PROOF);
                    if claimed != Value::Unknown {
                        let exact = solver.value_of_move(cell);
                        let holds = claimed.same_result(exact) && claimed.plies() >= exact.plies();
                        assert!(holds, "{rules}: {position}, {cell}: {claimed}, but {exact}");
                        proofs += usize::from(claimed.plies() > Some(4));
                    }
                }
            }
        }
        assert!(proofs > 50, "only {proofs} deep proofs were checked");
    }
}

#[test]
fn alpha_beta_finds_the_value_that_plain_negamax_does() {
    let (cancel, mut decisive) = (Cancel::default(), 0);
    for rules in [rules(4, 4, 3), rules(5, 4, 4), exact(6, 3, 3), exact(6, 5, 4), rules(6, 6, 5)] {
        let mut negamax = Negamax::default();
        for position in random_positions(rules, 10).take(60) {
            let mut table = Transpositions::new(1 << 12);
            let mut search = Search::new(&position, &mut table, Budget::new(u64::MAX, &cancel));
            search.selective = false;
            let (cell, score) = search.best(position.free(), 1)[0];
            let win_in = |plies| ThreatMap::new(&position).win_in(plies);
            let expected = match negamax.value(&position) {
                Value::Win(plies) => win_in(plies),
                Value::Loss(plies) => -win_in(plies),
                _ => 0,
            };
            assert_eq!(score, expected, "{rules}: {position}, cell {cell}");
            decisive += usize::from(expected != 0);
        }
    }
    assert!(decisive > 50, "{decisive}");
}

#[test]
fn it_never_misses_a_win_in_one_or_three_plies_or_a_block() {
    let mut seen = [0; 3];
    for rules in [rules(9, 9, 5), rules(7, 6, 4), exact(7, 6, 4), rules(12, 8, 6)] {
        for position in
            random_positions(rules, 96).filter(|position| position.free_count() > 16).take(400)
        {
            let (mover, other) = (position.turn(), position.turn().other());
            let blocks = position.completing(other);
            let forks = position.forks(mover).filter(|cell| (blocks - cell.into()).is_empty());
            let duties = [position.completing(mover), forks, blocks];
            if let Some(duty) = duties.iter().position(|cells| !cells.is_empty()) {
                assert_eq!(expert(&position), duties[duty], "{position}");
                seen[duty] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn it_finds_a_win_by_two_open_threes() {
    let position = play(rules(15, 15, 5), &[110, 0, 111, 14, 127, 210, 142, 224]);
    let cancel = Cancel::default();
    let mut prover = Prover::new(&position, &cancel);
    assert_eq!(prover.value_of_move(Cell::new(112), SHORT_PROOF), Value::Win(5));
    assert!(expert(&position).contains(Cell::new(112)));
}

#[test]
fn it_plays_the_fastest_win_that_the_analysis_proves() {
    let text = "....../....../..o.../...x../....../......";
    let position = parse_position(text, Variant::ORDINARY, Mark::X).unwrap();
    let analysis = analyze(&position, &Cancel::default(), |_| {});
    assert_eq!((analysis.value(), expert(&position)), (Some(Value::Win(9)), analysis.best));
    assert!(analysis.best.contains(Cell::new(8)) && analysis.best.contains(Cell::new(22)));
}

#[test]
fn it_opens_in_the_middle_and_answers_that_from_beside_it() {
    assert_eq!(expert(&play(rules(15, 15, 5), &[])), cells(&[112]));
    assert_eq!(expert(&play(rules(8, 8, 5), &[])), cells(&[27, 28, 35, 36]));
    let centre = play(rules(15, 15, 5), &[112]);
    assert!((expert(&centre) - centre.rules().around(centre.taken())).is_empty());
}

#[test]
fn in_misere_it_completes_a_line_only_when_it_must() {
    for position in random_positions(misere(7, 7, 3), 49).take(300) {
        let fatal = position.completing(position.turn());
        assert_eq!((expert(&position) & fatal).is_empty(), fatal != position.free());
    }
}
