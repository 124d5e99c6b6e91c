//! The rules of thumb that the lessons teach and the coach names. Whoever follows the first that applies
//! never loses on 3x3.

use crate::game::{Cell, Cells, Labels, Position, Rules};

const CENTRE: Cell = Cell::new(4);

/// In the order in which they are tried.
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

/// A rule, and the cells that it gives in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub rule: RuleOfThumb,
    pub cells: Cells,
}

impl RuleOfThumb {
    pub const fn words(self) -> &'static str {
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
}

impl Advice {
    /// From the marks alone, in an unfinished game of plain 3x3.
    pub fn in_position(position: &Position) -> Option<Self> {
        if position.rules() != Rules::CLASSIC || position.outcome().is_some() {
            return None;
        }
        let (own, other, free) = (position.turn(), position.turn().other(), position.free());
        let (centre, corners) =
            (Cells::from(CENTRE), Cells::from_iter([0, 2, 6, 8].map(Cell::new)));
        let after_first_move = |among: Cells, answers: Cells| {
            let applies = position.taken().len() == 1 && !(position.taken() & among).is_empty();
            if applies { answers } else { Cells::NONE }
        };
        let forks = position.forks(other);
        let forces_a_harmless_block = |cell| {
            let next = position.after(cell);
            let blocks = next.completing(own);
            !blocks.is_empty() && (blocks & next.forks(other)).is_empty()
        };
        let candidates = [
            (RuleOfThumb::Win, position.completing(own)),
            (RuleOfThumb::Block, position.completing(other)),
            (RuleOfThumb::Fork, position.forks(own)),
            (RuleOfThumb::AgainstCentre, after_first_move(centre, corners)),
            (RuleOfThumb::AgainstCorner, after_first_move(corners, centre)),
            (RuleOfThumb::AgainstEdge, after_first_move(position.taken(), centre)),
            (RuleOfThumb::OneFork, forks.filter(|_| forks.len() == 1)),
            (
                RuleOfThumb::SeveralForks,
                free.filter(|cell| forks.len() > 1 && forces_a_harmless_block(cell)),
            ),
            (RuleOfThumb::Otherwise, (free & centre).or_else(|| free & corners).or_else(|| free)),
        ];
        let (rule, cells) = candidates.into_iter().find(|(_, cells)| !cells.is_empty())?;
        Some(Self { rule, cells })
    }

    /// The same, but only if all that it gives is `right`. Then it can be stated.
    pub fn among(position: &Position, right: Cells) -> Option<Self> {
        Self::in_position(position).filter(|advice| (advice.cells - right).is_empty())
    }

    /// The rule, and then the cells.
    pub fn words(self, labels: Labels) -> String {
        format!("{}: {}.", self.rule.words(), labels.any_of(self.cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::negamax::Negamax;
    use crate::game::Mark;
    use crate::game::testing::every_position;

    #[test]
    fn whoever_follows_the_rules_never_loses() {
        fn games(position: Position, learner: Mark) -> u32 {
            if let Some(outcome) = position.outcome() {
                assert_ne!(outcome.winner(), Some(learner.other()), "{position}");
                return 1;
            }
            let advice = Advice::in_position(&position).filter(|_| position.turn() == learner);
            let moves = advice.map_or(position.free(), |advice| advice.cells);
            moves.iter().map(|cell| games(position.after(cell), learner)).sum()
        }
        for learner in Mark::BOTH {
            assert!(games(Position::new(Rules::CLASSIC, Mark::X), learner) > 100);
        }
    }

    #[test]
    fn every_rule_is_true_wherever_it_is_stated() {
        let (mut negamax, mut stated) = (Negamax::default(), Vec::new());
        let mut positions = every_position(Rules::CLASSIC);
        positions.retain(|position| position.outcome().is_none());
        assert_eq!(positions.len(), 4520);
        for position in positions {
            let (value, moves) = (negamax.value(&position), negamax.moves(&position));
            let those = |is_wanted: &dyn Fn(_) -> bool| {
                Cells::from_iter(moves.iter().filter(|(_, left)| is_wanted(*left)).map(|it| it.0))
            };
            let (safe, right) =
                (those(&|left| !left.is_loss()), those(&|left| left.same_result(value)));
            let Some(Advice { rule, cells }) = Advice::among(&position, right & safe) else {
                continue;
            };
            let (own, other) = (position.turn(), position.turn().other());
            let each = |holds: &dyn Fn(Position) -> bool| {
                cells.iter().all(|cell| holds(position.after(cell)))
            };
            let is_true = match rule {
                RuleOfThumb::Win => {
                    each(&|next| next.outcome().is_some_and(|end| end.winner() == Some(own)))
                }
                RuleOfThumb::Block => {
                    cells == safe && each(&|next| next.completing(other).is_empty())
                }
                RuleOfThumb::Fork => value.is_win() && each(&|next| next.completing(own).len() > 1),
                RuleOfThumb::AgainstCentre | RuleOfThumb::AgainstCorner => cells == safe,
                RuleOfThumb::OneFork => each(&|next| next.forks(other).is_empty()),
                RuleOfThumb::SeveralForks => each(&|next| next.completing(own).len() == 1),
                RuleOfThumb::AgainstEdge | RuleOfThumb::Otherwise => {
                    each(&|next| next.completing(other).is_empty())
                }
            };
            assert!(is_true, "{rule:?} in {position}");
            stated.push(rule as usize);
        }
        assert!((0..=RuleOfThumb::Otherwise as usize).all(|rule| stated.contains(&rule)));
    }
}
