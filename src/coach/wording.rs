//! This module puts a [`Reason`] into words, as a teacher would say it, for printed reviews and for
//! data. A sentence names cells and never counts moves, so that a count cannot be mistaken for a cell's
//! number. The full-screen game uses `plain_wording`.
//!
//! Most functions here return a phrase whose subject is the move, such as "misses a fork at 4".

use super::perspective::Perspective;
use super::reason::{Destination, Reason, ReasonKind, StrongerMove, Tactic};
use super::visible_threats::ThreatKind;
use crate::game::{Cell, Spot};

/// A fork is the third ply from the end of a win. The loser blocks one line, and the winner completes
/// the other.
const PLIES_FROM_FORK_TO_END: usize = 3;

impl Reason {
    /// Returns the text of the field `reason` in JSON: what the move does, and then any rule of thumb.
    /// Other fields name the move and the better ones.
    pub fn for_json(&self, perspective: &Perspective) -> String {
        let what_it_does = format!("{}.", capitalised(&self.whole_phrase(perspective)));
        match self.advice {
            Some(advice) => format!("{what_it_does} {}.", advice.rule.in_printed_words()),
            None => what_it_does,
        }
    }

    /// Returns one phrase that combines what the move leads to with the threat that it ignores.
    pub(super) fn whole_phrase(&self, perspective: &Perspective) -> String {
        let consequence = self.consequence_phrase(perspective);
        if matches!(self.kind, ReasonKind::Missed(_)) && self.loses {
            return format!("turns a win into a loss: it {consequence}");
        }

        let Some(threat) = self.ignored_threat else {
            return match self.kind {
                ReasonKind::Allowed(_) => format!("loses: {consequence}"),
                _ => consequence,
            };
        };
        let ignores = self.ignored_threat_phrase(threat.kind, perspective);
        match self.kind {
            ReasonKind::Missed(Tactic::Line) => consequence,
            ReasonKind::Missed(_) => format!("{ignores}, and {consequence}"),
            ReasonKind::Allowed(_) if self.forced_win.len() == 1 => format!("loses: it {ignores}"),
            ReasonKind::Allowed(Tactic::LineOfBoards | Tactic::MostBoards) => {
                format!("{ignores}, and loses by force")
            }
            ReasonKind::Allowed(_) => {
                format!("{ignores}, and loses: {}", self.forced_win_clause(perspective))
            }
            ReasonKind::CompletedLine
            | ReasonKind::Weaker(_)
            | ReasonKind::PassedUpBoard(_)
            | ReasonKind::Sends(_) => ignores,
        }
    }

    /// Returns a phrase such as "leaves X's line unblocked at 6".
    fn ignored_threat_phrase(&self, threat: ThreatKind, perspective: &Perspective) -> String {
        let labels = perspective.labels;
        let opponent = perspective.name_of(self.mover.other());
        let opponents = perspective.possessive_of(self.mover.other());
        match threat {
            ThreatKind::Line(cell) => {
                format!("leaves {opponents} line unblocked at {}", labels.label(cell))
            }
            ThreatKind::OpenThree => {
                // Whatever the length of a line, this threat is two marks short of one.
                let marks = number_in_words(self.rules.line_length() - 2);
                format!("ignores {opponents} open {marks}")
            }
            ThreatKind::GivesGame(cell) => {
                let board = name_of_board_holding(cell, perspective);
                let cell = labels.label(cell);
                format!("lets {opponent} take {board} at {cell}, which completes a line")
            }
            ThreatKind::GivesBoard(cell) => {
                self.destination_phrase(Destination::CanTakeBoard(cell), perspective)
            }
            ThreatKind::GivesFreeMove => {
                self.destination_phrase(Destination::FreeMove, perspective)
            }
        }
    }

    /// Returns a phrase for what the move leads to, such as "misses a fork at 4". For a win that was
    /// allowed it returns a clause with a subject of its own, which is to follow "loses:".
    fn consequence_phrase(&self, perspective: &Perspective) -> String {
        let first_cell = self.name_of_cell_at(0, perspective);
        match self.kind {
            ReasonKind::Missed(Tactic::Line) => format!("misses the win at {first_cell}"),
            ReasonKind::Missed(Tactic::Fork) => format!("misses a fork at {first_cell}"),
            ReasonKind::Missed(Tactic::OpenFour) => {
                format!("misses an open four at {first_cell}, which would have won")
            }
            ReasonKind::Missed(_) => {
                format!("misses a forced win, in which {}", self.forced_win_clause(perspective))
            }
            ReasonKind::Allowed(Tactic::Line) => {
                let winners = perspective.possessive_of(self.winner);
                format!("it leaves {winners} line unblocked at {first_cell}")
            }
            ReasonKind::Allowed(Tactic::Fork) => {
                let winner_forks = perspective.with_verb(self.winner, "fork");
                format!("{winner_forks} at {first_cell}, with two threats at once")
            }
            ReasonKind::Allowed(_) => self.forced_win_clause(perspective),
            ReasonKind::CompletedLine => "completes a line, and loses".into(),
            ReasonKind::PassedUpBoard(cell) => {
                let board = name_of_board_holding(cell, perspective);
                format!("passes up {board}, which {} would take", perspective.labels.label(cell))
            }
            ReasonKind::Sends(destination) => self.destination_phrase(destination, perspective),
            ReasonKind::Weaker(stronger) => self.weaker_move_phrase(stronger, perspective),
        }
    }

    /// Returns a phrase such as "looks weaker than H8, which gives X three in a line".
    fn weaker_move_phrase(&self, stronger: StrongerMove, perspective: &Perspective) -> String {
        let mut merits = Vec::new();
        if stronger.marks_joined > 1 {
            let mover = perspective.name_of(self.winner);
            let marks = number_in_words(stronger.marks_joined);
            merits.push(format!("gives {mover} {marks} in a line"));
        }
        if stronger.marks_blocked > 1 {
            let opponents = perspective.possessive_of(self.winner.other());
            let marks = number_in_words(stronger.marks_blocked);
            merits.push(format!("cuts {opponents} line of {marks}"));
        }

        let cell = perspective.labels.label(stronger.cell);
        if merits.is_empty() {
            format!("looks weaker than {cell}")
        } else {
            format!("looks weaker than {cell}, which {}", merits.join(" and "))
        }
    }

    /// Returns a phrase such as "sends O to board 4, where O can take that board at 4·7".
    fn destination_phrase(&self, destination: Destination, perspective: &Perspective) -> String {
        let labels = perspective.labels;
        let opponent = perspective.name_of(self.mover.other());
        let sends_to = |board: usize, action: &str| {
            let board = labels.describe_board(Some(board));
            format!("sends {opponent} to {board}, where {opponent} can {action}")
        };

        match destination {
            Destination::FreeMove => format!("hands {opponent} a free move"),
            Destination::CanTakeBoard(cell) => {
                let action = format!("take that board at {}", labels.label(cell));
                sends_to(Spot::from_cell(cell).board, &action)
            }
            Destination::CanBlock(cell) => {
                let movers = perspective.possessive_of(self.mover);
                let action = format!("block {movers} line at {}", labels.label(cell));
                sends_to(Spot::from_cell(cell).board, &action)
            }
            Destination::CanMakeTwo(cell) => {
                let action = format!("make two in a line at {}", labels.label(cell));
                sends_to(Spot::from_cell(cell).board, &action)
            }
            Destination::Quiet { board, free_cells: 1 } => sends_to(board, "fill the last cell"),
            Destination::Quiet { board, free_cells } => {
                let action = format!("choose among {} cells", number_in_words(free_cells));
                sends_to(board, &action)
            }
        }
    }

    /// Tells how the reason's forced win goes, without a capital or a full stop. The text is empty if
    /// the reason has no forced win.
    pub(super) fn forced_win_clause(&self, perspective: &Perspective) -> String {
        let (ReasonKind::Missed(tactic) | ReasonKind::Allowed(tactic)) = self.kind else {
            return String::new();
        };

        let winner_does = |verb| perspective.with_verb(self.winner, verb);
        let loser = perspective.name_of(self.winner.other());
        let first_cell = self.name_of_cell_at(0, perspective);
        let fork_cell = self.name_of_fork_cell(perspective);
        let first_move = format!("{} {first_cell}", winner_does("play"));

        match tactic {
            Tactic::Line => format!("{} a line at {first_cell}", winner_does("complete")),
            Tactic::Fork => {
                let forks = winner_does("fork");
                format!("{forks} at {first_cell}, and {loser} can block only one of two lines")
            }
            Tactic::OpenFour => format!("{} an open four at {first_cell}", winner_does("make")),
            Tactic::BlockThenFork => {
                let block = self.name_of_cell_at(1, perspective);
                let forks = winner_does("fork");
                format!("{first_move}, {loser} must block at {block}, and {forks} at {fork_cell}")
            }
            Tactic::ChainOfFours => {
                let makes = winner_does("make");
                format!("{makes} four after four from {first_cell}, up to a fork at {fork_cell}")
            }
            Tactic::Threats => {
                format!("{first_move}, and the best defence ends in a fork at {fork_cell}")
            }
            Tactic::LineOfBoards if self.forced_win.len() == 1 => {
                let takes = winner_does("take");
                let board = self.name_of_last_board(perspective);
                format!("{takes} {board} at {first_cell}, which completes a line")
            }
            Tactic::LineOfBoards => {
                let board = self.name_of_last_board(perspective);
                format!("{first_move}, and in the end {board} completes a line")
            }
            Tactic::MostBoards => {
                format!("{first_move}, and {} with more boards", winner_does("end"))
            }
            Tactic::Squeeze => {
                let loser_runs = perspective.with_verb(self.winner.other(), "run");
                format!("{first_move}, and {loser_runs} out of safe cells")
            }
        }
    }

    /// Returns the name of the cell at this ply of the forced win, or empty text if it has no such ply.
    pub(super) fn name_of_cell_at(&self, ply: usize, perspective: &Perspective) -> String {
        match self.forced_win.get(ply) {
            Some(&cell) => perspective.labels.label(cell),
            None => String::new(),
        }
    }

    /// Returns the name of the cell in which the forced win of a game in a row makes its fork.
    pub(super) fn name_of_fork_cell(&self, perspective: &Perspective) -> String {
        let fork_ply = self.forced_win.len().saturating_sub(PLIES_FROM_FORK_TO_END);
        self.name_of_cell_at(fork_ply, perspective)
    }

    /// Returns the name of the small board in which a forced win in ultimate ends.
    fn name_of_last_board(&self, perspective: &Perspective) -> String {
        match self.forced_win.last() {
            Some(&cell) => name_of_board_holding(cell, perspective),
            None => String::new(),
        }
    }
}

/// Returns the name of the small board that holds a cell in ultimate.
pub fn name_of_board_holding(cell: Cell, perspective: &Perspective) -> String {
    perspective.labels.describe_board(Some(Spot::from_cell(cell).board))
}

/// Spells out a number below ten, and writes a larger one in digits.
pub fn number_in_words(number: usize) -> String {
    const WORDS: [&str; 10] =
        ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    match WORDS.get(number) {
        Some(&word) => word.into(),
        None => number.to_string(),
    }
}

/// Makes the first letter a capital.
pub fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}
