//! Why a move was a mistake. Each reason is read off the position.

use super::rule_of_thumb::Advice;
use super::visible_threats::Sending;
use super::visible_threats::{PlainThreat, runs_lacking};
use crate::game::{Cell, Cells, Mark, Position, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub rules: Rules,
    /// Who made the move.
    pub mover: Mark,
    /// Whether the other side is proven to win after it.
    pub loses: bool,
    /// The rule that would have found a better move.
    pub advice: Option<Advice>,

    pub ignored: Option<PlainThreat>,
    pub kind: Kind,
    /// The side that it speaks of: the one whose win was missed or allowed.
    pub side: Mark,
    /// The forced win that shows it, if one is proven. `side` moves first in it.
    pub line: Vec<Cell>,
    /// The marks that the win builds on.
    pub lit: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The line stands in place of the move.
    Missed(Tactic),
    /// The line follows the move.
    Allowed(Tactic),
    /// In misère.
    CompletedLine,
    /// An estimate: a better cell, how many of the mover's marks it would put in one line, and how many
    /// of the other side's it would cut off.
    Weaker { cell: Cell, builds: usize, cuts: usize },
    /// In ultimate, an estimate: this better cell wins a small board.
    PassedUpBoard(Cell),
    /// In ultimate, an estimate: where the move sends the other side.
    Sends(Sending),
}

/// How a forced win is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Line,
    Fork,
    /// The fork that an open three grows into.
    OpenFour,
    /// A threat that must be blocked, and then a fork.
    BlockThenFork,
    /// Every move threatens to complete a line.
    ChainOfFours,
    Threats,
    /// In misère: the other side runs out of safe cells.
    Squeeze,
    /// In ultimate: the last move takes a board that completes a line, or leaves the winner with most.
    LineOfBoards,
    MostBoards,
}

impl Reason {
    /// `missed` is the forced win that the mover had, and `allowed` the one that it gave the other
    /// side. Either may be empty. If there are both, the shorter is the plainer lesson.
    pub fn derive(
        position: &Position,
        cell: Cell,
        better: Cells,
        missed: Vec<Cell>,
        allowed: Vec<Cell>,
    ) -> Self {
        let (mover, after) = (position.turn(), position.after(cell));
        let is_lost =
            after.outcome().is_some_and(|outcome| outcome.winner() == Some(mover.other()));
        let loses = is_lost || !allowed.is_empty();
        let reason = match (missed.len(), allowed.len()) {
            _ if position.rules().misere() && is_lost => {
                Self::plain(position, Kind::CompletedLine, after.in_lines(mover))
            }
            (0, 0) => Self::estimate(position, cell, better),
            (missed_in, allowed_in) if allowed_in == 0 || (1..=allowed_in).contains(&missed_in) => {
                Self::forced(position, missed, Kind::Missed)
            }
            _ => Self::forced(&after, allowed, Kind::Allowed),
        };
        // What the better moves hand over too is not the reason.
        let explains =
            |threat: &PlainThreat| threat.kind.is_grave() || !(threat.answers & better).is_empty();
        let ignored = PlainThreat::ignored_by(position, cell).filter(explains);
        Self { mover, loses, ignored, ..reason }
    }

    const fn plain(position: &Position, kind: Kind, lit: Cells) -> Self {
        let (rules, side) = (position.rules(), position.turn());
        Self {
            rules,
            mover: side,
            loses: false,
            advice: None,
            ignored: None,
            kind,
            side,
            line: Vec::new(),
            lit,
        }
    }

    /// For a move that led to `after`, from where `line` is a forced win.
    pub fn refuted(after: &Position, line: Vec<Cell>) -> Self {
        Self {
            mover: after.turn().other(),
            loses: true,
            ..Self::forced(after, line, Kind::Allowed)
        }
    }

    /// `line` is a forced win from `position`, for the side to move.
    pub fn forced(position: &Position, line: Vec<Cell>, kind: fn(Tactic) -> Kind) -> Self {
        let (side, rules) = (position.turn(), position.rules());
        let mut next = *position;
        let (mut all_fours, mut threatened) = (true, Vec::new());
        for &cell in &line {
            let is_attack = next.turn() == side;
            next.play(cell);
            if is_attack && next.outcome().is_none() {
                let fours = runs_lacking(&next, side, 1);
                all_fours &= !fours.is_empty();
                threatened.extend(fours);
            }
        }
        let tactic = match (line.len(), &threatened[..]) {
            _ if rules.misere() => Tactic::Squeeze,
            _ if next.small_boards().is_some() && next.line_ends().is_empty() => Tactic::MostBoards,
            _ if next.small_boards().is_some() => Tactic::LineOfBoards,
            (1, _) => Tactic::Line,
            (3, &[a, b]) if rules.win() == 5 && (a & b).len() == 4 => Tactic::OpenFour,
            (3, _) => Tactic::Fork,
            (5, _) if all_fours => Tactic::BlockThenFork,
            _ if all_fours && rules.win() == 5 => Tactic::ChainOfFours,
            _ => Tactic::Threats,
        };
        let built_on = threatened.into_iter().fold(next.in_lines(side), |all, line| all | line);
        let lit = if rules.misere() || next.small_boards().is_some() {
            Cells::NONE
        } else {
            built_on & position.marks(side)
        };
        Self { line, ..Self::plain(position, kind(tactic), lit) }
    }

    /// Counts the fullest line through the better cell, for each side.
    fn estimate(position: &Position, played: Cell, better: Cells) -> Self {
        let (mover, cell) = (position.turn(), better.iter().next().unwrap_or_default());
        if position.takes_a_board(cell) && !position.takes_a_board(played) {
            return Self::plain(position, Kind::PassedUpBoard(cell), Cells::NONE);
        } else if let Some(sending) = Sending::of(&position.after(played)) {
            return Self::plain(position, Kind::Sends(sending), Cells::NONE);
        }
        let fullest = |side| {
            let through = position
                .open_lines(side)
                .filter(|run| run.cells.contains(cell) && !position.rules().misere());
            through.map(|run| (run.cells & position.marks(side)).len()).max().unwrap_or(0)
        };
        let kind = Kind::Weaker { cell, builds: fullest(mover) + 1, cuts: fullest(mover.other()) };
        Self::plain(position, kind, Cells::NONE)
    }
}
