//! The situation is what the threats on the board leave the mover free to do. All of it is exact.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *ply* is one move by one side.
//! - A *four* lacks one mark of a line, whatever the line length, so it must be blocked at once.
//! - A *finisher* is a free cell that would complete a line.
//! - A *fork* is a move that leaves two ways to complete a line, which one move cannot both block.
//! - A *three* lacks two marks of a line, and is *open* if one more mark would leave two ways to
//!   complete it.
//! - A *double threat* is a move that makes an open three together with another, or with a four.

use super::map::ThreatMap;
use super::pattern::Threat;
use crate::game::{Cell, Cells};

/// The mover wins in this many plies by completing a line.
pub const LINE_WIN_PLIES: u16 = 1;

/// The mover loses in this many plies if the opponent completes a line next.
pub const LINE_LOSS_PLIES: u16 = 2;

/// The mover wins in this many plies by a fork: the fork, a block, and the line.
pub const FORK_WIN_PLIES: u16 = 3;

/// The mover loses in this many plies if the opponent makes a fork next.
pub const FORK_LOSS_PLIES: u16 = 4;

/// The mover wins in this many plies by a double threat: the threat, a block, and then a fork.
pub const DOUBLE_THREAT_WIN_PLIES: u16 = 5;

/// A situation says whether the threats on the board decide the game or force the mover's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Situation {
    /// Each of these `cells` wins in so many `plies`: by a line, a fork or a double threat.
    Wins { cells: Cells, plies: u16 },
    /// The opponent has more threats than one move can stop. Each of these `cells` stops one of
    /// them.
    Lost { cells: Cells, plies: u16 },
    /// The opponent has a four, so any move but this one loses at once.
    MustBlock(Cell),
    /// The opponent threatens a fork. The mover must stop it on one of the `blocks`, or gain time
    /// by making one of its own `fours`. Any other move loses in four plies.
    MustStopFork { blocks: Cells, fours: Cells },
    /// Nothing is forced.
    Open,
}

impl Situation {
    /// Returns the only moves that are worth trying, or `None` if nothing is forced.
    pub fn forced_moves(self) -> Option<Cells> {
        match self {
            Self::Wins { cells, .. } | Self::Lost { cells, .. } => Some(cells),
            Self::MustBlock(cell) => Some(Cells::from(cell)),
            Self::MustStopFork { blocks, fours } => Some(blocks | fours),
            Self::Open => None,
        }
    }
}

impl ThreatMap {
    /// Returns the mover's situation. The most urgent threat on the board decides it.
    #[inline]
    pub fn situation(&self) -> Situation {
        let mover = self.turn();
        let opponent = mover.other();

        if self.can_make(mover, Threat::Win) {
            return self.win_by(Threat::Win, LINE_WIN_PLIES);
        }
        if self.can_make(opponent, Threat::Win) {
            return self.situation_against_fours();
        }
        if self.can_make(mover, Threat::Fork) {
            return self.win_by(Threat::Fork, FORK_WIN_PLIES);
        }
        if self.can_make(opponent, Threat::Fork) {
            return self.situation_against_forks();
        }

        // Two threats at once win, unless the opponent can answer with a four.
        let opponent_can_make_four =
            self.can_make(opponent, Threat::Four) || self.can_make(opponent, Threat::FourThree);
        if !opponent_can_make_four {
            for double_threat in [Threat::FourThree, Threat::DoubleThree] {
                if self.can_make(mover, double_threat) {
                    return self.win_by(double_threat, DOUBLE_THREAT_WIN_PLIES);
                }
            }
        }
        Situation::Open
    }

    #[inline]
    fn win_by(&self, threat: Threat, plies: u16) -> Situation {
        Situation::Wins { cells: self.cells_making(self.turn(), threat), plies }
    }

    /// Returns the situation when the opponent could complete a line next.
    #[inline]
    fn situation_against_fours(&self) -> Situation {
        let finishers = self.cells_making(self.turn().other(), Threat::Win);
        match finishers.iter().next() {
            Some(cell) if finishers.len() == 1 => Situation::MustBlock(cell),
            _ => Situation::Lost { cells: finishers, plies: LINE_LOSS_PLIES },
        }
    }

    /// Returns the situation when the opponent could make a fork next.
    fn situation_against_forks(&self) -> Situation {
        let mover = self.turn();
        let opponent = mover.other();
        let forks = self.cells_making(opponent, Threat::Fork);

        // A block must stop every fork. A fork is stopped on its own cell or, if it would have just
        // two finishers, on either of them. That leaves one finisher, which can still be blocked.
        // With three or more, two would be left.
        let mut blocks = self.free();
        for fork in forks {
            let finishers = self.finishers_after(opponent, fork);
            let blocking_finishers = if finishers.len() == 2 { finishers } else { Cells::NONE };
            blocks = blocks & (Cells::from(fork) | blocking_finishers);
        }

        let fours = self.cells_making_fours(mover);
        if (blocks | fours).is_empty() {
            Situation::Lost { cells: forks, plies: FORK_LOSS_PLIES }
        } else {
            Situation::MustStopFork { blocks, fours }
        }
    }
}
