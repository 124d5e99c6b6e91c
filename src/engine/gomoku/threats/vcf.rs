//! The search of fours at the leaves: a quick look for a victory by continuous fours (VCF).

use super::map::ThreatMap;
use super::shape::Shape;
use super::situation::Situation;
use crate::engine::limits::Budget;
use crate::game::Cell;

const MOST_FOURS: u16 = 10;

/// The score of such a victory for the side to move, if it finds one.
pub fn vcf(map: &mut ThreatMap, budget: &mut Budget) -> Option<i32> {
    attack(map, budget, MOST_FOURS, None)
}

/// Each four must make a three as well, and follow on from the `last`.
fn attack(map: &mut ThreatMap, budget: &mut Budget, left: u16, last: Option<Cell>) -> Option<i32> {
    map.fours(map.turn()).iter().find_map(|cell| {
        let builds = map.pattern(map.turn(), cell).count(Shape::ClosedThree) > 1;
        let follows = last.is_none_or(|last| map.rules().share_a_line(last, cell));
        (builds && follows && !budget.is_spent()).then(|| play_four(map, budget, left, cell))?
    })
}

fn play_four(map: &mut ThreatMap, budget: &mut Budget, left: u16, four: Cell) -> Option<i32> {
    budget.spend();
    map.play(four);
    let score = match map.situation() {
        Situation::Lost { plies, .. } => Some(map.win_in(plies)),
        Situation::Block(block) => {
            budget.spend();
            map.play(block);
            let score = go_on(map, budget, left - 1, four);
            map.take_back();
            score
        }
        _ => None,
    };
    map.take_back();
    score
}

fn go_on(map: &mut ThreatMap, budget: &mut Budget, left: u16, last: Cell) -> Option<i32> {
    match map.situation() {
        Situation::Wins { plies, .. } => Some(map.win_in(plies)),
        _ if left == 0 => None,
        Situation::Open | Situation::Defend { .. } => attack(map, budget, left, Some(last)),
        Situation::Block(cell) if map.fours(map.turn()).contains(cell) => {
            play_four(map, budget, left, cell)
        }
        Situation::Block(_) | Situation::Lost { .. } => None,
    }
}
