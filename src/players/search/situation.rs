//! What the threats on the board leave the side to move free to do. All of it is exact.

use super::map::ThreatMap;
use super::shape::Threat;
use crate::game::{Cell, Cells, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Situation {
    /// Each of these cells wins, at once or by a fork.
    Wins {
        cells: Cells,
        plies: u16,
    },
    /// The other side has more threats than one move can stop. These cells stop one.
    Lost {
        cells: Cells,
        plies: u16,
    },
    /// Any other move loses at once.
    Block(Cell),
    /// The other side threatens a fork: any move but a block or a four loses in four plies.
    Defend {
        blocks: Cells,
        fours: Cells,
    },
    Open,
}

impl ThreatMap {
    pub fn situation(&self) -> Situation {
        let (mover, other) = (self.turn(), self.turn().other());
        let wins = self.graded(mover, Threat::Win);
        if !wins.is_empty() {
            return Situation::Wins { cells: wins, plies: 1 };
        }
        let threats = self.graded(other, Threat::Win);
        let mut each_threat = threats.iter();
        match (each_threat.next(), each_threat.next()) {
            (Some(_), Some(_)) => return Situation::Lost { cells: threats, plies: 2 },
            (Some(cell), None) => return Situation::Block(cell),
            (None, _) => {}
        }
        let forks: Cells = self.forks(mover).map(|(cell, _)| cell).collect();
        if !forks.is_empty() {
            return Situation::Wins { cells: forks, plies: 3 };
        }
        // A fork is stopped on its own cell or, if it has just two prongs, on either of them.
        let stops = |(cell, prongs): (Cell, Cells)| {
            Cells::from(cell) | if prongs.len() == 2 { prongs } else { Cells::NONE }
        };
        let Some(blocks) = self.forks(other).map(stops).reduce(|a, b| a & b) else {
            return Situation::Open;
        };
        let fours = self.fours(mover);
        if (blocks | fours).is_empty() {
            Situation::Lost { cells: self.graded(other, Threat::Fork), plies: 4 }
        } else {
            Situation::Defend { blocks, fours }
        }
    }

    /// Each cell that would leave `mark` two ways to win, with those ways.
    fn forks(&self, mark: Mark) -> impl Iterator<Item = (Cell, Cells)> {
        let candidates = self.graded(mark, Threat::Fork).iter();
        candidates
            .map(move |cell| (cell, self.finishers(mark, cell)))
            .filter(|(_, ways)| ways.len() > 1)
    }
}
