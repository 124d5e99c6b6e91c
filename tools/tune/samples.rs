//! Self-play, and what each of its positions teaches.

use crate::dice::Dice;
use crate::game::{BySide, Cell, Mark, Position, Rules, Variant};
use crate::players::search::pattern::Pattern;
use crate::players::search::weights::{PAIR_ROWS, ROWS, offset_row, rows_of};
use crate::players::search::{DECISIVE, Search, Situation, ThreatMap, Transpositions, chance};
use crate::players::{Budget, Cancel};

/// How far a position's target moves from its own score towards the next position's target.
const HINDSIGHT: f64 = 0.7;

pub type Candidate = [(Pattern, u8); 2];

pub enum Sample {
    /// How often each weight counts in the evaluation, and the chance that it should give.
    Value { counts: Vec<(u16, i16)>, chance: f32 },
    /// Each candidate's pattern and offset row, for the side to move and for the other. The best
    /// move comes first.
    Choice(Vec<Candidate>),
}

pub fn play(seed: u64, number: u64, nodes: u64) -> Vec<Sample> {
    let mut dice = Dice::new(seed, number);
    let (mut table, cancel) = (Transpositions::new(8 * nodes as usize), Cancel::default());
    let mut position = opening(&mut dice);
    let (mut samples, mut scored) = (Vec::new(), Vec::new());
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
            let patterns = |cell| {
                [map.turn(), map.turn().other()].map(|mark| {
                    let [from, to] = [last_moves[mark].unwrap_or(cell), cell]
                        .map(|cell| map.rules().column_and_row(cell));
                    (
                        map.pattern(mark, cell),
                        offset_row(from.0.abs_diff(to.0), from.1.abs_diff(to.1)) as u8,
                    )
                })
            };
            samples.push(Sample::Choice(
                [best].into_iter().chain((moves - best.into()).iter()).map(patterns).collect(),
            ));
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
            samples.extend(value(&map, score, chance(score)));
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
        samples.extend(value(&map, score, flip(target)));
    }
    samples
}

/// Two to five marks close together, anywhere on the board.
fn opening(dice: &mut Dice) -> Position {
    let rules = Rules::new(15, 15, Variant::ORDINARY).expect("15x15 is a board");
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
fn value(map: &ThreatMap, score: i32, chance: f64) -> Option<Sample> {
    if !matches!(map.situation(), Situation::Open | Situation::Defend { .. })
        || score > map.win_in(7)
    {
        return None;
    }
    let mut counts = vec![0; 4 * ROWS.len()];
    for (column, mark) in [map.turn(), map.turn().other()].into_iter().enumerate() {
        let pairs = map.free().iter().flat_map(|cell| rows_of(map.pattern(mark, cell)));
        let threats = (PAIR_ROWS..).zip(map.counts(mark)).filter(|&(_, count)| count > 0);
        pairs.chain(threats.map(|(row, _)| row)).for_each(|row| counts[4 * row + column] += 1);
    }
    let counts = (0..).zip(counts).filter(|&(_, count)| count != 0).collect();
    Some(Sample::Value { counts, chance: chance as f32 })
}
