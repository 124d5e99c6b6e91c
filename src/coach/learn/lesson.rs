//! A lesson: a few steps, each with a sentence or two and a position to try. The right moves are worked
//! out from the position.

use super::lessons;
use crate::coach::puzzle::is_a_miss;
use crate::coach::{Advice, Puzzle, RuleOfThumb};
use crate::engine::{Cancel, Oracle, Value};
use crate::game::{Cell, Game, Labels, Mark, Position, Rules, Spot};

pub const LEARNER: Mark = Mark::X;

#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    /// How the file of progress names it, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    /// The mistake that it is about.
    pub fault: &'static str,
    pub steps: &'static [Step],
}

#[derive(Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) task: Task,
    /// Those that lead to its position.
    pub(super) moves: &'static [u8],
    /// `{}` stands for the board to send O to.
    pub(super) words: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// On 3x3: a fastest win, or else any safe move. The rest are in ultimate.
    Best,
    Send(usize),
    GiveAFreeMove,
    GiveNoBoard,
    /// Without losing at once.
    TakeABoard,
    StayAlive,
}

impl Lesson {
    /// The one that teaches what a mistake in this position got wrong, on a board that has lessons.
    pub fn against(before: &Position) -> Option<&'static Self> {
        if before.rules().is_ultimate() {
            let takes = |cell| before.takes_a_board(cell);
            return Some(if before.legal_moves().iter().any(takes) {
                &lessons::TAKING_A_BOARD
            } else {
                &lessons::SENDING
            });
        }
        let rule = Advice::in_position(before)?.rule;
        let had_a_win = Oracle::new(before, &Cancel::default()).value(0).is_win();
        Some(match rule {
            RuleOfThumb::Win => &lessons::TAKE_A_WIN,
            RuleOfThumb::Block => &lessons::BLOCK,
            RuleOfThumb::Fork => &lessons::MAKE_A_FORK,
            RuleOfThumb::AgainstCentre | RuleOfThumb::AgainstCorner | RuleOfThumb::AgainstEdge => {
                &lessons::ANSWER_THE_FIRST_MOVE
            }
            _ if had_a_win => &lessons::MAKE_A_FORK,
            _ => &lessons::STOP_A_FORK,
        })
    }

    /// The one that most of these mistakes on 3x3 call for. Each game comes with the person's side.
    pub fn most_needed<'a>(
        games: impl Iterator<Item = (&'a Game, Mark)>,
        cancel: &Cancel,
    ) -> Option<&'static Self> {
        let moves =
            games.filter(|(game, _)| game.rules() == Rules::CLASSIC).flat_map(|(game, side)| {
                game.plies_of(side).map(|ply| (game.position_at(ply), game.moves()[ply]))
            });
        let mistakes = moves.filter(|(position, cell)| is_a_miss(position, *cell, cancel));
        let called_for =
            Vec::from_iter(mistakes.filter_map(|(position, _)| Self::against(&position)));
        let count = |lesson: &&Self| called_for.iter().filter(|&other| other == lesson).count();
        lessons::CLASSIC.into_iter().rev().filter(|lesson| count(lesson) > 0).max_by_key(count)
    }
}

impl Step {
    pub fn rules(&self) -> Rules {
        if self.task == Task::Best { Rules::CLASSIC } else { Rules::ultimate(false) }
    }

    /// `turn` is one of the board's eight symmetries.
    pub fn puzzle(&self, turn: usize) -> Puzzle {
        let rules = self.rules();
        let moves = Vec::from_iter(
            self.moves.iter().map(|&cell| rules.turned(Cell::new(cell.into()), turn)),
        );
        let first = if moves.len() % 2 == 0 { LEARNER } else { LEARNER.other() };
        let position =
            *Game::replay(rules, first, &moves).expect("a lesson's moves are legal").position();
        if self.task == Task::Best {
            return Puzzle::proven(&position, &Cancel::default())
                .expect("no lesson is lost")
                .into_drill();
        }
        let is_right = |cell| self.task.turned(turn).is_done(&position, cell);
        Puzzle::drill(position, Value::Unknown, position.legal_moves().filter(is_right))
    }

    pub fn words(&self, turn: usize) -> String {
        match self.task.turned(turn) {
            Task::Send(board) => self.words.replace("{}", &board.to_string()),
            _ => self.words.into(),
        }
    }
}

impl Task {
    fn turned(self, turn: usize) -> Self {
        match self {
            Self::Send(board) => Self::Send(Rules::CLASSIC.turned(Cell::new(board), turn).index()),
            other => other,
        }
    }

    fn is_done(self, before: &Position, cell: Cell) -> bool {
        let after = before.after(cell);
        let replies = || after.legal_moves().iter();
        let is_alive = || replies().all(|reply| after.after(reply).outcome().is_none());
        match self {
            Self::Send(board) => after.target() == Some(board),
            Self::GiveAFreeMove => after.target().is_none(),
            Self::GiveNoBoard => !replies().any(|reply| after.takes_a_board(reply)),
            Self::TakeABoard => before.takes_a_board(cell) && is_alive(),
            Self::StayAlive | Self::Best => is_alive(),
        }
    }
}

/// What a move of the learner's in ultimate has done.
pub fn what_it_does(Puzzle { position: before, solutions, .. }: &Puzzle, cell: Cell) -> String {
    let (after, other) = (before.after(cell), LEARNER.other());
    let took = if before.takes_a_board(cell) {
        format!("You take board {}. ", Spot::of(cell).board)
    } else if solutions.iter().all(|right| before.takes_a_board(right)) {
        "That does not take the board. ".into()
    } else {
        String::new()
    };
    let can_take = after.legal_moves().iter().any(|reply| after.takes_a_board(reply));
    let (place, board) = (Spot::of(cell).place, Labels::Digits.board(after.target()));
    took + &match after.target() {
        None => format!("Board {place} is closed, so {other} may play in {board}."),
        Some(_) if can_take => {
            format!("Cell {place} sends {other} to {board}, which {other} can win.")
        }
        Some(_) => format!("Cell {place} sends {other} to {board}."),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::coach::Judgement;
    use crate::game::testing::{cells, play};

    #[test]
    fn every_step_at_every_turn_has_a_right_move_and_all_but_one_a_wrong_one() {
        let steps =
            lessons::CLASSIC.iter().chain(&lessons::ULTIMATE).flat_map(|lesson| lesson.steps);
        for (step, turn) in steps.cartesian_product(0..8) {
            let Puzzle { position, solutions, .. } = step.puzzle(turn);
            assert!(position.turn() == LEARNER && !solutions.is_empty(), "{step:?}");
            assert_eq!(solutions == position.legal_moves(), step.moves.is_empty(), "{step:?}");
            assert!(step.words(turn).len() <= 100 && !step.words(turn).contains('{'));
        }
    }

    #[test]
    fn each_step_on_3x3_is_solved_by_a_rule_of_its_own_lesson() {
        use RuleOfThumb::*;
        let rules = lessons::CLASSIC.map(|lesson| {
            lesson.steps.iter().map(|step| step.puzzle(0).advice().unwrap().rule).collect_vec()
        });
        let expected: [&[RuleOfThumb]; 5] = [
            &[Win; 3],
            &[Block; 3],
            &[Fork, Fork, Block],
            &[AgainstCentre, AgainstCorner, AgainstEdge, Otherwise],
            &[OneFork, OneFork, SeveralForks, SeveralForks],
        ];
        assert_eq!(rules, expected);
        let forks = |moves: &[usize]| play(Rules::CLASSIC, moves).forks(Mark::X);
        assert_eq!([forks(&[0, 4, 8]), forks(&[4, 0, 8])], [cells(&[2, 6]), cells(&[2, 5, 6, 7])]);
    }

    #[test]
    fn where_a_lesson_warns_of_taking_a_board_that_loses_at_once() {
        for step in &lessons::TAKING_A_BOARD.steps[1..] {
            let puzzle = step.puzzle(0);
            let wrong = puzzle.position.legal_moves() - puzzle.solutions;
            let greedy = wrong.iter().find(|&cell| puzzle.position.takes_a_board(cell));
            let judgement = puzzle.judge(greedy.unwrap(), &Cancel::default());
            assert!(
                matches!(judgement, Judgement::Wrong { refutation: Some(why), .. } if why.line.len() == 1)
            );
        }
    }
}
