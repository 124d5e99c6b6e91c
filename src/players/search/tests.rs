use super::*;
use crate::game::testing::{cells, misere, play, random_positions, rules};
use crate::players::Value;
use crate::players::solver::Solver;

fn expert(position: &Position) -> Cells {
    best_of(position, position.free(), &Cancel::default())
}

#[test]
fn the_solver_confirms_every_proof() {
    let (cancel, mut proofs) = (Cancel::default(), 0);
    for rules in [rules(5, 5, 4), rules(6, 4, 4), rules(5, 5, 3), rules(8, 3, 4)] {
        for position in random_positions(rules, 19).take(150) {
            let mut solver = Solver::new(&position, &cancel).unwrap();
            let mut search = Search::new(&position, &cancel);
            search.prove_win(SHORT_PROOF);
            for cell in position.free().iter() {
                let claimed = search.value_of_move(cell, SHORT_PROOF);
                if claimed != Value::Unknown {
                    let exact = solver.value_of_move(cell);
                    let holds = claimed.same_result(exact) && claimed.plies() >= exact.plies();
                    assert!(holds, "{position}, cell {cell}: claimed {claimed}, but {exact}");
                    proofs += usize::from(claimed.plies() > Some(4));
                }
            }
        }
    }
    assert!(proofs > 100, "only {proofs} deep proofs were checked");
}

#[test]
fn it_never_misses_a_win_in_one_or_three_plies_or_a_block() {
    let mut seen = [0; 3];
    for rules in [rules(9, 9, 5), rules(7, 6, 4), rules(12, 8, 6)] {
        for position in random_positions(rules, 96).take(400) {
            let (mover, other) = (position.turn(), position.turn().other());
            let forks = position.free().filter(|cell| {
                let next = position.after(cell);
                next.completing(mover).len() > 1 && next.completing(other).is_empty()
            });
            let duties = [position.completing(mover), forks, position.completing(other)];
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
    let mut search = Search::new(&position, &cancel);
    assert_eq!(search.value_of_move(Cell::new(112), SHORT_PROOF), Value::Win(5));
    let choice = expert(&position).iter().next().unwrap();
    assert_eq!(search.value_of_move(choice, SHORT_PROOF), Value::Win(5));
}

#[test]
fn it_opens_in_the_middle() {
    assert_eq!(expert(&play(rules(15, 15, 5), &[])), cells(&[112]));
    assert_eq!(expert(&play(rules(8, 8, 5), &[])), cells(&[27, 28, 35, 36]));
}

#[test]
fn in_misere_it_completes_a_line_only_when_it_must() {
    for position in random_positions(misere(7, 7, 3), 49).take(300) {
        let fatal = position.completing(position.turn());
        assert_eq!((expert(&position) & fatal).is_empty(), fatal != position.free());
    }
}
