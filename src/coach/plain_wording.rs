//! This module puts a [`Reason`] into words that a child of eight can read. The full-screen game uses
//! them, with the board showing the rest. They have no term of art, such as "fork" or "forced win".
//!
//! Printed reviews and data use the fuller words of `wording`.

use super::perspective::Perspective;
use super::reason::{Destination, Reason, ReasonKind, Tactic};
use super::visible_threats::ThreatKind;
use super::wording::{name_of_board_holding, number_in_words};

impl Reason {
    /// Returns one sentence that says what is wrong with the move, which it calls "that move".
    pub fn in_words(&self, perspective: &Perspective) -> String {
        if let ReasonKind::Allowed(_) = self.kind {
            return format!("That move loses: {}.", self.describe_forced_win(perspective));
        }
        format!("That move {}.", self.harm_phrase(perspective))
    }

    /// Returns a phrase of a few words for the harm that the move did, such as "let O take board 4".
    pub(super) fn harm_phrase(&self, perspective: &Perspective) -> String {
        let opponent = perspective.name_of(self.mover.other());
        let ignored = self.ignored_threat.map(|threat| threat.kind);

        match (self.kind, ignored) {
            (ReasonKind::Missed(Tactic::Fork), _) => "missed making two lines at once".into(),
            (ReasonKind::Missed(_), _) => "missed a way to win".into(),
            (ReasonKind::CompletedLine, _) => "made a line, which loses".into(),
            (_, Some(threat)) if threat.is_serious() => self.ignoring_phrase(threat, perspective),
            (ReasonKind::Allowed(Tactic::Fork | Tactic::BlockThenFork), _) => {
                format!("let {opponent} make two lines at once")
            }
            (ReasonKind::Allowed(_), _) => format!("gave {opponent} a sure way to win"),
            (_, Some(threat)) => self.ignoring_phrase(threat, perspective),
            (ReasonKind::PassedUpBoard(cell), None) => {
                format!("did not take {}", name_of_board_holding(cell, perspective))
            }
            (ReasonKind::Sends(destination), None) => self.sending_phrase(destination, perspective),
            (ReasonKind::Weaker(_), None) => "seems to do too little".into(),
        }
    }

    /// Returns a phrase for a move that ignored a threat, such as "did not block X's line".
    fn ignoring_phrase(&self, threat: ThreatKind, perspective: &Perspective) -> String {
        let opponent = self.mover.other();
        let opponents = perspective.possessive_of(opponent);
        match threat {
            ThreatKind::Line(_) => format!("did not block {opponents} line"),
            ThreatKind::OpenThree => {
                let marks = number_in_words(self.rules.line_length() - 2);
                format!("did not block {opponents} line of {marks}")
            }
            ThreatKind::GivesGame(_) => {
                format!("let {} finish a line of boards", perspective.name_of(opponent))
            }
            ThreatKind::GivesBoard(cell) => {
                self.sending_phrase(Destination::CanTakeBoard(cell), perspective)
            }
            ThreatKind::GivesFreeMove => self.sending_phrase(Destination::FreeMove, perspective),
        }
    }

    /// Returns a phrase for what a move in ultimate let the opponent do where it sent them.
    fn sending_phrase(&self, destination: Destination, perspective: &Perspective) -> String {
        let opponent = perspective.name_of(self.mover.other());
        match destination {
            Destination::FreeMove => format!("let {opponent} play in any board"),
            Destination::CanTakeBoard(cell) => {
                format!("let {opponent} take {}", name_of_board_holding(cell, perspective))
            }
            Destination::CanBlock(_) => format!("let {opponent} block a line"),
            Destination::CanMakeTwo(_) => format!("let {opponent} make two in a line"),
            Destination::Quiet { board, .. } => {
                format!("sent {opponent} to {}", perspective.labels.describe_board(Some(board)))
            }
        }
    }

    /// Tells how the reason's forced win goes, without a capital or a full stop. The text is empty if
    /// the reason has no forced win.
    pub fn describe_forced_win(&self, perspective: &Perspective) -> String {
        let (ReasonKind::Missed(tactic) | ReasonKind::Allowed(tactic)) = self.kind else {
            return String::new();
        };

        let loser = perspective.name_of(self.winner.other());
        let makes = perspective.with_verb(self.winner, "make");
        let first_cell = self.name_of_cell_at(0, perspective);
        let first_move = format!("{} {first_cell}", perspective.with_verb(self.winner, "play"));
        let fork_cell = self.name_of_fork_cell(perspective);

        match tactic {
            Tactic::Fork => {
                format!("{makes} two lines at {first_cell}, and {loser} can block only one")
            }
            Tactic::OpenFour => {
                format!(
                    "{makes} four in a line at {first_cell}, and {loser} can block only one end"
                )
            }
            Tactic::BlockThenFork => {
                let block = self.name_of_cell_at(1, perspective);
                format!(
                    "{first_move}, {loser} must block at {block}, and {makes} two lines at {fork_cell}"
                )
            }
            Tactic::ChainOfFours => {
                format!(
                    "{first_move}, and {loser} must keep blocking until {fork_cell} makes two ways to win"
                )
            }
            Tactic::Threats => {
                format!("{first_move}, and in the end {fork_cell} makes two ways to win")
            }
            Tactic::Line | Tactic::LineOfBoards | Tactic::MostBoards | Tactic::Squeeze => {
                self.forced_win_clause(perspective)
            }
        }
    }
}
