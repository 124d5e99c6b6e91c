use super::search::Search;
use super::threats::ThreatMap;
use super::*;
use crate::dice::Dice;
use crate::engine::analysis::analyze;
use crate::engine::cancel::Cancel;
use crate::engine::computer::Computer;
use crate::engine::limits::Budget;
use crate::engine::negamax::Negamax;
use crate::engine::oracle::SHORT_PROOF;
use crate::engine::search::transpositions::Transpositions;
use crate::engine::solver::Solver;
use crate::engine::value::{DECISIVE, Value, chance};
use crate::game::testing::{cells, exact, play, random_positions, rules};
use crate::game::{BySide, Cell, Cells, Mark, Position, RuleFields};
use crate::notation::parse_position;

fn expert(position: &Position) -> Cells {
    Computer::default().choices(Level::Expert, position, &Cancel::default())
}

#[test]
fn the_solver_confirms_every_proof_and_its_line_ends_the_game() {
    let cancel = Cancel::default();
    for variant in [rules, exact] {
        let mut proofs = 0;
        for rules in [variant(5, 5, 4), variant(6, 4, 4), variant(5, 5, 3), variant(8, 3, 4)] {
            for position in random_positions(rules, 17).take(150) {
                let mut solver = Solver::new(&position, Budget::new(u64::MAX, &cancel)).unwrap();
                let mut prover = ThreatProver::new(&position, &cancel);
                if let Some((_, plies)) = prover.win(SHORT_PROOF) {
                    let line = prover.line(SHORT_PROOF, true).unwrap();
                    let end = line.iter().fold(position, |position, &cell| position.after(cell));
                    assert_eq!(end.outcome().unwrap().winner(), Some(position.turn()));
                    assert!(line.len() <= plies.into());
                }
                for cell in position.free() {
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
    let mut prover = ThreatProver::new(&position, &cancel);
    assert_eq!(prover.value_of_move(Cell::new(112), SHORT_PROOF), Value::Win(5));
    assert!(expert(&position).contains(Cell::new(112)));
}

#[test]
fn it_plays_the_fastest_win_that_the_analysis_proves() {
    let text = "....../....../..o.../...x../....../......";
    let position = parse_position(text, RuleFields::default(), Mark::X).unwrap();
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

/// Positions from games between weak levels, which are full of threats.
fn lively_positions() -> impl Iterator<Item = Position> {
    (1..).flat_map(|number| {
        let (mut dice, start) = (Dice::new(1, number), Position::new(rules(15, 15, 5), Mark::X));
        std::iter::successors(Some(start), move |position| {
            let cell =
                dice.roll().pick(casual::choices(Level::Medium, position, &Cancel::default()));
            Some(position.after(cell)).filter(|next| next.outcome().is_none())
        })
    })
}

#[test]
fn with_its_pruning_on_the_search_finds_the_long_wins_that_the_prover_proves() {
    let cancel = Cancel::default();
    let is_long_win = |position: &Position| {
        (7..=9)
            .contains(&ThreatProver::new(position, &cancel).win(SHORT_PROOF).map_or(0, |win| win.1))
    };
    for position in lively_positions().filter(is_long_win).take(30) {
        let (cell, score) =
            expert::rate(&position, position.free(), 1, Budget::new(NODES, &cancel))[0];
        assert!(score > DECISIVE, "{position}: {cell} scores {score}");
    }
}

#[test]
fn the_network_treats_mirror_images_alike_and_favours_the_side_with_a_proven_win() {
    let (cancel, mut chances) = (Cancel::default(), [Vec::new(), Vec::new()]);
    for position in lively_positions().take(1500) {
        let (map, rules) = (ThreatMap::new(&position), position.rules());
        let turned = |mark| position.marks(mark).iter().map(|cell| rules.turned(cell, 5)).collect();
        let image = Position::unfinished(rules, BySide::from_fn(turned), position.turn());
        assert_eq!(ThreatMap::new(&image).evaluate(), map.evaluate());
        if map.situation() == Situation::Open {
            let wins = ThreatProver::new(&position, &cancel).win(SHORT_PROOF).is_some();
            chances[usize::from(wins)].push(chance(map.evaluate()));
        }
    }
    let [others, won] = chances.map(|all| all.iter().sum::<f64>() / all.len() as f64);
    assert!(won > 0.8 && others < 0.6, "{won} and {others}");
}
