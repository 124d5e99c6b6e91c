//! What the threats on the board leave the side to move free to do. All of it is exact.

use super::map::ThreatMap;
use super::pattern::Threat;
use crate::game::{Cell, Cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Situation {
    /// Each of these cells wins, at once or by a double threat.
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

impl Situation {
    /// The only moves worth a look, unless all are.
    pub fn forced_moves(self) -> Option<Cells> {
        match self {
            Self::Wins { cells, .. } | Self::Lost { cells, .. } => Some(cells),
            Self::Block(cell) => Some(cell.into()),
            Self::Defend { blocks, fours } => Some(blocks | fours),
            Self::Open => None,
        }
    }
}

impl ThreatMap {
    #[inline]
    pub fn situation(&self) -> Situation {
        let (mover, other) = (self.turn(), self.turn().other());
        let wins = |threat, plies| Situation::Wins { cells: self.cells(mover, threat), plies };
        if self.has(mover, Threat::Win) {
            return wins(Threat::Win, 1);
        }
        if self.has(other, Threat::Win) {
            let cells = self.cells(other, Threat::Win);
            return match cells.iter().next() {
                Some(cell) if cells.len() == 1 => Situation::Block(cell),
                _ => Situation::Lost { cells, plies: 2 },
            };
        }
        if self.has(mover, Threat::Fork) {
            return wins(Threat::Fork, 3);
        }
        if self.has(other, Threat::Fork) {
            return self.against_forks();
        }
        // Two threats at once win, unless one can be answered with a four.
        if !self.has(other, Threat::Four) && !self.has(other, Threat::FourThree) {
            for threat in [Threat::FourThree, Threat::DoubleThree] {
                if self.has(mover, threat) {
                    return wins(threat, 5);
                }
            }
        }
        Situation::Open
    }

    fn against_forks(&self) -> Situation {
        let (mover, other) = (self.turn(), self.turn().other());
        let forks = self.cells(other, Threat::Fork);
        // A fork is stopped on its own cell or, if it has just two prongs, on either of them.
        let blocks = forks.iter().fold(self.free(), |blocks, cell| {
            let prongs = self.finishers(other, cell);
            blocks & (Cells::from(cell) | if prongs.len() == 2 { prongs } else { Cells::NONE })
        });
        let fours = self.fours(mover);
        if (blocks | fours).is_empty() {
            Situation::Lost { cells: forks, plies: 4 }
        } else {
            Situation::Defend { blocks, fours }
        }
    }
}
