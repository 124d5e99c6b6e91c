//! `easy` and `medium`: rules of thumb, with no look ahead.

use super::search::{Situation, ThreatMap};
use crate::game::{Cells, Mark, Position, Rules};

pub fn easy(position: &Position) -> Cells {
    if position.rules().misere() {
        return any_of(position, safe(position));
    }
    position.completing(position.turn()).or_else(|| any_of(position, position.free()))
}

pub fn medium(position: &Position) -> Cells {
    if position.rules().misere() {
        return easy(position);
    }
    let mover = position.turn();
    let urgent = position.completing(mover).or_else(|| position.completing(mover.other()));
    urgent.or_else(|| if is_roomy(position.rules()) { build(position) } else { position.free() })
}

/// For misère: the cells that complete no line, while there are any.
pub fn safe(position: &Position) -> Cells {
    (position.free() - position.completing(position.turn())).or_else(|| position.free())
}

/// Whether a mark placed anywhere at all would look aimless. Up to 5x5, a line of four spans most
/// of the board, so no cell is far from the play.
fn is_roomy(rules: Rules) -> bool {
    let snug = rules.width().max(rules.height()) <= 5 && rules.win() == 4;
    rules.cell_count() > 16 && !snug
}

fn any_of(position: &Position, cells: Cells) -> Cells {
    let rules = position.rules();
    if !is_roomy(rules) {
        return cells;
    }
    let action = position.taken().or_else(|| rules.centre().into());
    (rules.around(action) & cells).or_else(|| cells)
}

/// Makes or answers an open line, and otherwise plays where the most lines grow.
fn build(position: &Position) -> Cells {
    let (map, mover) = (ThreatMap::new(position), position.turn());
    let cells = match map.situation() {
        Situation::Wins { cells, .. } | Situation::Lost { cells, .. } => cells,
        Situation::Defend { blocks, .. } => blocks,
        Situation::Block(_) | Situation::Open => Cells::NONE,
    };
    let weight = |mark: Mark| if mark == mover { 3 } else { 2 };
    let growth =
        |cell| Mark::BOTH.map(|mark| weight(mark) * map.promise(mark, cell)).iter().sum::<i32>();
    cells.or_else(|| any_of(position, position.free())).best_by(growth)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{cells, misere, play, random_positions, rules};

    #[test]
    fn easy_takes_a_win_but_does_not_block() {
        assert_eq!(easy(&play(Rules::CLASSIC, &[0, 3, 1, 4])), cells(&[2]));
        assert_eq!(easy(&play(Rules::CLASSIC, &[0, 3, 1])), cells(&[2, 4, 5, 6, 7, 8]));
    }

    #[test]
    fn medium_wins_before_it_blocks() {
        assert_eq!(medium(&play(Rules::CLASSIC, &[0, 3, 1, 4])), cells(&[2]));
        assert_eq!(medium(&play(Rules::CLASSIC, &[0, 3, 8, 4])), cells(&[5]));
    }

    #[test]
    fn medium_answers_an_open_three() {
        let position = play(rules(15, 15, 5), &[111, 0, 112, 30, 113]);
        assert!((medium(&position) - cells(&[110, 114])).is_empty());
    }

    #[test]
    fn on_a_large_board_easy_plays_beside_a_mark() {
        assert_eq!(easy(&play(rules(15, 15, 5), &[0])), cells(&[1, 15, 16]));
    }

    #[test]
    fn in_misere_they_complete_a_line_only_when_they_must() {
        for rules in [misere(3, 3, 3), misere(7, 7, 3)] {
            for position in random_positions(rules, 49).take(300) {
                let fatal = position.completing(position.turn());
                for choices in [easy(&position), medium(&position)] {
                    assert_eq!((choices & fatal).is_empty(), fatal != position.free());
                }
            }
        }
    }
}
