//! The lessons teach these rules of thumb, and the coach quotes them. A player who always follows the
//! first rule that applies never loses on 3x3.

use crate::game::{Cell, Cells, Labels, Position, Rules};

/// A rule of thumb chooses a move on 3x3 without looking far ahead. A fork, of which several rules
/// speak, is a move that threatens to complete two lines at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleOfThumb {
    Win,
    Block,
    Fork,
    AgainstCentre,
    AgainstCorner,
    AgainstEdge,
    OneFork,
    SeveralForks,
    Otherwise,
}

impl RuleOfThumb {
    const IN_ORDER_OF_PRIORITY: [Self; 9] = [
        Self::Win,
        Self::Block,
        Self::Fork,
        Self::AgainstCentre,
        Self::AgainstCorner,
        Self::AgainstEdge,
        Self::OneFork,
        Self::SeveralForks,
        Self::Otherwise,
    ];

    /// Returns the rule as a sentence without a full stop, for a reader who may not know what a fork is.
    pub const fn in_words(self) -> &'static str {
        match self {
            Self::OneFork => "If one cell would give them two lines at once, take it",
            Self::SeveralForks => {
                "If several cells would give them two lines at once, make them block somewhere else"
            }
            _ => self.in_printed_words(),
        }
    }

    /// Returns the rule as printed reviews state it, which is a sentence without a full stop.
    pub const fn in_printed_words(self) -> &'static str {
        match self {
            Self::Win => "If you have two in a line, take the win",
            Self::Block => "If they have two in a line, block it",
            Self::Fork => "Make a fork, two lines of two at once",
            Self::AgainstCentre => "Against the centre, only a corner is safe",
            Self::AgainstCorner => "Against a corner, only the centre is safe",
            Self::AgainstEdge => "Against an edge, the centre is safe",
            Self::OneFork => "If they have one way to fork, take that cell",
            Self::SeveralForks => {
                "If they have several ways to fork, make them block where they cannot fork"
            }
            Self::Otherwise => "When no other rule fits, take the centre, or else a corner",
        }
    }

    /// Returns the cells that this rule recommends, which are none if it does not apply.
    fn recommended_cells(self, position: &Position) -> Cells {
        let mover = position.turn();
        let opponent = mover.other();
        match self {
            Self::Win => position.completing_cells(mover),
            Self::Block => position.completing_cells(opponent),
            Self::Fork => position.forks(mover),
            Self::AgainstCentre if only_mark_is_in(position, centre()) => corners(),
            Self::AgainstCorner if only_mark_is_in(position, corners()) => centre(),
            Self::AgainstEdge if only_mark_is_in(position, edges()) => centre(),
            Self::AgainstCentre | Self::AgainstCorner | Self::AgainstEdge => Cells::NONE,
            Self::OneFork => defence_against_one_fork(position),
            Self::SeveralForks => defences_against_several_forks(position),
            Self::Otherwise => best_free_cells(position),
        }
    }
}

fn centre() -> Cells {
    Cells::from(Cell::new(4))
}

fn corners() -> Cells {
    Cells::from_iter([0, 2, 6, 8].map(Cell::new))
}

fn edges() -> Cells {
    Cells::from_iter([1, 3, 5, 7].map(Cell::new))
}

/// Returns whether exactly one move has been made, and it was in one of these cells.
fn only_mark_is_in(position: &Position, cells: Cells) -> bool {
    let taken = position.taken();
    taken.len() == 1 && !(taken & cells).is_empty()
}

/// Returns the cell where the opponent could fork, if there is exactly one.
fn defence_against_one_fork(position: &Position) -> Cells {
    let forks = position.forks(position.turn().other());
    if forks.len() == 1 { forks } else { Cells::NONE }
}

/// If the opponent could fork in several cells, returns the moves that force them to block in a cell
/// where they do not fork.
fn defences_against_several_forks(position: &Position) -> Cells {
    let mover = position.turn();
    let opponent = mover.other();
    if position.forks(opponent).len() < 2 {
        return Cells::NONE;
    }

    position.free().filter(|cell| {
        let after = position.after(cell);
        let forced_blocks = after.completing_cells(mover);
        let blocks_that_fork = forced_blocks & after.forks(opponent);
        !forced_blocks.is_empty() && blocks_that_fork.is_empty()
    })
}

/// Returns the centre if it is free, or else the free corners, or else the free edges.
fn best_free_cells(position: &Position) -> Cells {
    for preferred in [centre(), corners()] {
        let free_and_preferred = position.free() & preferred;
        if !free_and_preferred.is_empty() {
            return free_and_preferred;
        }
    }
    position.free()
}

/// Advice is a rule of thumb together with the cells that it recommends in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub rule: RuleOfThumb,
    pub cells: Cells,
}

impl Advice {
    /// Returns the first rule that applies, judging by the marks alone. There is advice only in an
    /// unfinished game of plain 3x3.
    pub fn in_position(position: &Position) -> Option<Self> {
        if position.rules() != Rules::CLASSIC || position.outcome().is_some() {
            return None;
        }

        for rule in RuleOfThumb::IN_ORDER_OF_PRIORITY {
            let cells = rule.recommended_cells(position);
            if !cells.is_empty() {
                return Some(Self { rule, cells });
            }
        }
        None
    }

    /// Returns the advice for a position only if every cell that it recommends is one of the
    /// `right_moves`. Only then is it safe to quote to a person.
    pub fn if_right(position: &Position, right_moves: Cells) -> Option<Self> {
        let advice = Self::in_position(position)?;
        let wrong_recommendations = advice.cells - right_moves;
        if wrong_recommendations.is_empty() { Some(advice) } else { None }
    }

    /// Returns a sentence that states the rule and then names its cells.
    pub fn in_words(self, labels: Labels) -> String {
        format!("{}: {}.", self.rule.in_words(), labels.list_alternatives(self.cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::testing::{moves_keeping_result, moves_valued};
    use crate::engine::Value;
    use crate::engine::negamax::Negamax;
    use crate::game::testing::every_position;
    use crate::game::{Mark, Outcome};

    /// Plays out every game in which the learner follows the rules, asserts that the learner loses none,
    /// and returns how many games there are.
    fn count_games_without_a_loss(position: Position, learner: Mark) -> u32 {
        if let Some(outcome) = position.outcome() {
            assert_ne!(outcome.winner(), Some(learner.other()), "{position}");
            return 1;
        }

        let moves = if position.turn() == learner {
            Advice::in_position(&position).unwrap().cells
        } else {
            position.free()
        };
        moves.iter().map(|cell| count_games_without_a_loss(position.after(cell), learner)).sum()
    }

    #[test]
    fn whoever_follows_the_rules_never_loses() {
        let start = Position::new(Rules::CLASSIC, Mark::X);
        for learner in Mark::BOTH {
            assert!(count_games_without_a_loss(start, learner) > 100);
        }
    }

    /// Returns whether the advice does what its words claim, in a position of this value.
    fn is_true(advice: Advice, position: &Position, value: Value, safe_moves: Cells) -> bool {
        let mover = position.turn();
        let opponent = mover.other();
        let names_every_safe_move = advice.cells == safe_moves;

        advice.cells.iter().all(|cell| {
            let after = position.after(cell);
            let threats_made = after.completing_cells(mover).len();
            let opponent_can_win = !after.completing_cells(opponent).is_empty();
            match advice.rule {
                RuleOfThumb::Win => after.outcome() == Some(Outcome::win_for(mover)),
                RuleOfThumb::Block => names_every_safe_move && !opponent_can_win,
                RuleOfThumb::Fork => value.is_win() && threats_made > 1,
                RuleOfThumb::AgainstCentre | RuleOfThumb::AgainstCorner => names_every_safe_move,
                RuleOfThumb::OneFork => after.forks(opponent).is_empty(),
                RuleOfThumb::SeveralForks => threats_made == 1,
                RuleOfThumb::AgainstEdge | RuleOfThumb::Otherwise => !opponent_can_win,
            }
        })
    }

    #[test]
    fn every_rule_is_true_wherever_it_is_stated() {
        let mut positions = every_position(Rules::CLASSIC);
        positions.retain(|position| position.outcome().is_none());
        assert_eq!(positions.len(), 4520);

        let mut negamax = Negamax::default();
        let mut stated_rules = Vec::new();
        for position in positions {
            let safe_moves = moves_valued(&mut negamax, &position, |value| !value.is_loss());
            let best_moves = moves_keeping_result(&mut negamax, &position);
            let Some(advice) = Advice::if_right(&position, best_moves & safe_moves) else {
                continue;
            };

            let value = negamax.value(&position);
            assert!(is_true(advice, &position, value, safe_moves), "{advice:?} in {position}");
            stated_rules.push(advice.rule);
        }

        for rule in RuleOfThumb::IN_ORDER_OF_PRIORITY {
            assert!(stated_rules.contains(&rule), "{rule:?} is never stated");
        }
    }
}
