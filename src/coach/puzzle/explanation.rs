//! This module puts a puzzle's task, its answer, and the reason for the answer into words.

use super::{Goal, Puzzle};
use crate::coach::perspective::Perspective;
use crate::coach::reason::{Reason, ReasonKind};
use crate::coach::wording::number_in_words;
use crate::game::{Cell, Labels};

/// An answer names up to this many slower wins. If there are more, it only counts them.
const MOST_SLOWER_WINS_NAMED: usize = 4;

impl Puzzle {
    /// Returns the task as a phrase, such as `win in two moves` or `save the game`.
    pub fn task_in_words(&self) -> String {
        match self.value.own_move_count() {
            None => "save the game".into(),
            Some(1) => "win in one move".into(),
            Some(moves) => format!("win in {} moves", number_in_words(moves.into())),
        }
    }

    /// Names the moves that do as the task says, and then any slower wins in brackets.
    pub fn answer_in_words(&self, labels: Labels) -> String {
        let fastest = labels.list(self.fastest, " or ");
        let slower = self.solutions - self.fastest;
        if slower.is_empty() {
            fastest
        } else if slower.len() <= MOST_SLOWER_WINS_NAMED {
            format!("{fastest} (slower: {})", labels.list(slower, ", "))
        } else {
            format!("{fastest} ({} other cells win more slowly)", slower.len())
        }
    }

    /// Tells the solver why `moves` solve the puzzle. They are the moves of both sides from the puzzle's
    /// position, and there must be at least one.
    pub fn explain(&self, moves: &[Cell], labels: Labels) -> String {
        let first_move = moves[0];
        if let Some(advice) = self.advice()
            && advice.cells.contains(first_move)
        {
            return advice.in_words(labels);
        }

        match self.goal() {
            Goal::Win => self.explain_win(moves, labels),
            Goal::Draw => self.explain_draw(first_move, labels),
        }
    }

    /// Tells how the solver's `moves` win or, if they were slower than the answer, how the answer does.
    fn explain_win(&self, moves: &[Cell], labels: Labels) -> String {
        let perspective = Perspective::of_player(self.position.turn(), labels);
        let story_of = |line: &[Cell]| {
            let reason = Reason::forced(&self.position, line.to_vec(), ReasonKind::Missed);
            reason.describe_forced_win(&perspective)
        };

        if moves.len() <= self.answer.len() {
            format!("Here {}.", story_of(moves))
        } else {
            format!("That wins, but there is a faster way: {}.", story_of(&self.answer))
        }
    }

    /// Tells why a move saves the draw, when it is not one that a rule of thumb recommends.
    fn explain_draw(&self, played: Cell, labels: Labels) -> String {
        if let Some(advice) = self.advice() {
            return format!("That is safe too. {}", advice.in_words(labels));
        }

        let position = &self.position;
        let opponent = position.turn().other();
        let cell = labels.phrase(played);
        if position.rules().is_misere() {
            return format!("After {cell}, {opponent} cannot make you finish a line.");
        }
        if position.completing_cells(opponent).contains(played) {
            return format!("Taking {cell} blocks {opponent}'s line.");
        }
        let forks = position.forks(opponent);
        if !forks.is_empty() {
            let fork_cells = labels.list_alternatives(forks);
            return format!(
                "Taking {cell} keeps {opponent} from making two lines at {fork_cells}."
            );
        }
        format!("After {cell}, {opponent} has no sure way to win.")
    }
}
