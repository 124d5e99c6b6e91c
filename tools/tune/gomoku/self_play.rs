//! Self-play, and what each of its positions teaches.

use super::network::Valued;
use super::priorities::Choice;
use tictactoe::dice::Dice;
use tictactoe::engine::gomoku::search::Search;
use tictactoe::engine::gomoku::threats::{Situation, ThreatMap};
use tictactoe::engine::{Budget, Cancel, DECISIVE, Transpositions, chance};
use tictactoe::game::{BySide, Cell, Mark, Position, RuleFields, Rules};

/// How far a position's target moves from its own score towards the next position's target.
const HINDSIGHT: f64 = 0.7;

#[derive(Default)]
pub struct Samples {
    pub values: Vec<Valued>,
    pub choices: Vec<Choice>,
}

pub fn play(seed: u64, number: u64, nodes: u64) -> Samples {
    let mut dice = Dice::new(seed, number);
    let (mut table, cancel) = (Transpositions::new(8 * nodes as usize), Cancel::default());
    let mut position = opening(&mut dice);
    let (mut samples, mut scored) = (Samples::default(), Vec::new());
    let mut last_moves = BySide::<Option<Cell>>::default();
    while position.outcome().is_none() && position.taken().len() < 100 {
        let map = ThreatMap::new(&position);
        let situation = map.situation();
        if let Situation::Block(cell) = situation {
            last_moves[position.turn()] = Some(cell);
            position.play(cell);
            continue;
        }
        let moves = situation.forced_moves().unwrap_or_else(|| map.candidates());
        let (best, score) =
            Search::new(&position, &mut table, Budget::new(nodes, &cancel)).best(moves, 1)[0];
        if score > -DECISIVE && !matches!(situation, Situation::Wins { .. }) {
            samples.choices.push(Choice::new(&map, moves, best, last_moves));
        }
        // The search meets poor moves far more often than good ones, so it must know their worth.
        let others = map.ordered(moves);
        let stray = position.after(others[dice.roll().below(others.len().min(12))]);
        if score.abs() < DECISIVE && stray.outcome().is_none() {
            let map = ThreatMap::new(&stray);
            let moves = map.situation().forced_moves().unwrap_or_else(|| map.candidates());
            let score = Search::new(&stray, &mut table, Budget::new(nodes / 3, &cancel))
                .best(moves, 1)[0]
                .1;
            samples.values.extend(value(&map, score, chance(score)));
        }
        let is_decided = score.abs() > map.win_in(8);
        scored.push((map, score));
        if is_decided {
            break;
        }
        last_moves[position.turn()] = Some(best);
        position.play(best);
    }
    let mut for_x = None;
    for (map, score) in scored.into_iter().rev() {
        let flip = |chance: f64| if map.turn() == Mark::X { chance } else { 1.0 - chance };
        let own = flip(chance(score));
        let target = own + HINDSIGHT * (for_x.unwrap_or(own) - own);
        for_x = Some(target);
        samples.values.extend(value(&map, score, flip(target)));
    }
    samples
}

/// Two to five marks close together, anywhere on the board.
fn opening(dice: &mut Dice) -> Position {
    let rules = Rules::new(RuleFields::of_size(15, 15)).expect("15x15 is a board");
    let mut position = Position::new(rules, Mark::X);
    let middle = Cell::new(dice.roll().below(rules.cell_count()));
    let area = rules.around(rules.around(middle.into()));
    for _ in 0..2 + dice.roll().below(4) {
        let free = area & position.free();
        position.play(dice.roll().pick(free));
    }
    position
}

/// Nothing for a position that the search would not evaluate.
fn value(map: &ThreatMap, score: i32, chance: f64) -> Option<Valued> {
    let is_open = matches!(map.situation(), Situation::Open | Situation::Defend { .. });
    (is_open && score <= map.win_in(7)).then(|| Valued::new(map, chance))
}
