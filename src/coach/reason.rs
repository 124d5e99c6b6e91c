//! Why a move was a mistake, in the game's own words. Each reason is read off the position.

use crate::engine::Value;
use crate::game::{Cell, Cells, Labels, Mark, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub kind: Kind,
    /// The side that it speaks of: the one whose win was missed or allowed.
    pub side: Mark,
    /// The forced win that shows it, if one is proven. `side` moves first in it.
    pub line: Vec<Cell>,
    /// The cells that it speaks of.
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
    /// The rest are estimates. They speak of what the better cell would have done.
    LeftLines(Cell),
    NeglectedLines(Cell),
    Weaker,
}

/// How a forced win is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Line,
    Fork,
    /// The fork that an open three grows into.
    OpenFour,
    /// Every move threatens to complete a line.
    ChainOfFours,
    Threats,
    /// In misère: the other side runs out of safe cells.
    Squeeze,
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
        left: Value,
    ) -> Self {
        let (mover, after) = (position.turn(), position.after(cell));
        if left == Value::Loss(1) {
            let lit = after.in_lines(mover);
            return Self { kind: Kind::CompletedLine, side: mover, line: Vec::new(), lit };
        }
        match (missed.len(), allowed.len()) {
            (0, 0) => Self::estimate(position, better),
            (missed_in, allowed_in) if allowed_in == 0 || (1..=allowed_in).contains(&missed_in) => {
                Self::forced(position, missed, Kind::Missed)
            }
            _ => Self::forced(&after, allowed, Kind::Allowed),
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
                let fours = fours(&next, side);
                all_fours &= !fours.is_empty();
                threatened.extend(fours);
            }
        }
        let tactic = match (line.len(), &threatened[..]) {
            _ if rules.misere() => Tactic::Squeeze,
            (1, _) => Tactic::Line,
            (3, &[a, b]) if rules.win() == 5 && (a & b).len() == 4 => Tactic::OpenFour,
            (3, _) => Tactic::Fork,
            _ if all_fours && rules.win() == 5 => Tactic::ChainOfFours,
            _ => Tactic::Threats,
        };
        let built_on = threatened.into_iter().fold(next.in_lines(side), |all, line| all | line);
        let lit = built_on & position.marks(side) | line.iter().take(1).copied().collect();
        Self { kind: kind(tactic), side, line, lit: if rules.misere() { Cells::NONE } else { lit } }
    }

    /// Finds the fullest lines through the better cell, of either side.
    fn estimate(position: &Position, better: Cells) -> Self {
        let (mover, cell) = (position.turn(), better.iter().next().unwrap_or_default());
        let fullest = |side| {
            let through = position.open_lines(side).filter(|line| line.cells.contains(cell));
            let marks = Vec::from_iter(through.map(|line| line.cells & position.marks(side)));
            let most = marks.iter().map(Cells::len).max().unwrap_or(0);
            let lit = marks
                .into_iter()
                .filter(|marks| marks.len() == most)
                .fold(Cells::NONE, |a, b| a | b);
            ((most, lit.len()), side, lit)
        };
        let (own, other) = (fullest(mover), fullest(mover.other()));
        let ((most, _), side, lit) = if own.0 > other.0 { own } else { other };
        let (kind, lit) = match side == mover {
            _ if most == 0 || position.rules().misere() => (Kind::Weaker, Cells::NONE),
            true => (Kind::NeglectedLines(cell), lit),
            false => (Kind::LeftLines(cell), lit),
        };
        Self { kind, side, line: Vec::new(), lit: lit | cell.into() }
    }

    /// A sentence whose subject is the move.
    pub fn words(&self, labels: Labels) -> String {
        use {Kind::*, Tactic::*};

        let (side, plies) = (self.side, self.line.len());
        let at = self.line.first().map(|&cell| labels.of(cell)).unwrap_or_default();
        let way_to_fork = || {
            let link = if plies == 5 { ", then" } else { " leads to" };
            format!("{at}{link} a fork at {}", labels.of(self.line[plies.saturating_sub(3)]))
        };
        match self.kind {
            Missed(Line) => format!("Misses the win at {at}."),
            Missed(Fork) => format!("Misses a fork at {at}."),
            Missed(OpenFour) => format!("Misses an open four at {at}."),
            Missed(ChainOfFours) => {
                format!("Misses a win in {plies} by a chain of fours from {at}.")
            }
            Missed(Threats) => {
                format!("Misses a win in {plies}: {}.", way_to_fork())
            }
            Missed(Squeeze) => format!("Misses a forced win in {plies} from {at}."),
            Allowed(Line) => format!("Leaves {side}'s line unblocked at {at}."),
            Allowed(Fork) => format!("Allows a fork at {at}."),
            Allowed(OpenFour) => {
                format!("Ignores the open three: {side} makes an open four at {at}.")
            }
            Allowed(ChainOfFours) => {
                format!("Allows a chain of fours from {at}: {side} wins in {plies}.")
            }
            Allowed(Threats) => {
                format!("Allows a win in {plies}: {}.", way_to_fork())
            }
            Allowed(Squeeze) => format!("Lets {side} leave {} with no safe cell.", side.other()),
            CompletedLine => "Completes a line.".into(),
            LeftLines(cell) => {
                format!("Seems to leave {side} too much room at {}.", labels.of(cell))
            }
            NeglectedLines(cell) => {
                format!("Seems slow: {side} could build at {}.", labels.of(cell))
            }
            Weaker => "Seems to lose ground.".into(),
        }
    }
}

/// The lines that lack one mark.
fn fours(position: &Position, side: Mark) -> Vec<Cells> {
    let lines = position.open_lines(side).map(|line| line.cells);
    lines.filter(|&line| (line & position.free()).len() == 1).collect()
}

/// `1, 3 or 5`, of the first few.
pub fn any_of(cells: Cells, labels: Labels) -> String {
    let mut names = Vec::from_iter(cells.iter().take(4).map(|cell| labels.of(cell)));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}
