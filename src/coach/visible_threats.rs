//! Threats in plain sight: those that a beginner can see without looking ahead.

use std::cmp::Reverse;
use std::ops::BitOr;

use itertools::Itertools;

use crate::game::small_boards::{completing_places, members};
use crate::game::{Cell, Cells, Mark, Position, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlainThreat {
    pub kind: ThreatKind,
    /// The marks that make it.
    pub marks: Cells,
    /// The moves that meet it as well as any can.
    pub answers: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreatKind {
    /// The other side can complete a line here.
    Line(Cell),
    /// With one more mark it would have two ways to complete the same line.
    OpenThree,
    /// In ultimate, what the move hands over: a cell that wins the game, one that wins a board, or a free move.
    GivesGame(Cell),
    GivesBoard(Cell),
    GivesFreeMove,
}

impl ThreatKind {
    /// Whether to ignore it is an oversight in itself. A board or a free move is often given on purpose.
    pub const fn is_grave(self) -> bool {
        !matches!(self, Self::GivesBoard(_) | Self::GivesFreeMove)
    }
}

impl PlainThreat {
    /// The threat that stood on the board, if this move did nothing about it.
    pub fn ignored_by(position: &Position, cell: Cell) -> Option<Self> {
        let (mover, after) = (position.turn(), position.after(cell));
        if position.rules().misere() || after.outcome().is_some() {
            return None;
        }
        if let Some((gravity, kind)) = gift(&after) {
            let is_milder =
                |cell| gift(&position.after(cell)).is_none_or(|(other, _)| other < gravity);
            let answers = position.legal_moves().filter(is_milder);
            return (!answers.is_empty()).then_some(Self { kind, marks: Cells::NONE, answers });
        } else if position.small_boards().is_some() {
            return None;
        }
        let blocks = position.completing(mover.other());
        if let Some(first) = blocks.iter().next() {
            let marks = runs_lacking(position, mover.other(), 1)
                .into_iter()
                .fold(Cells::NONE, BitOr::bitor);
            // Against two at once, only a win helps.
            let block = if blocks.len() == 1 { blocks } else { Cells::NONE };
            let answers = position.completing(mover).or_else(|| block);
            let threat =
                Self { kind: ThreatKind::Line(first), marks: marks & position.taken(), answers };
            return (!blocks.contains(cell) && !answers.is_empty()).then_some(threat);
        }
        let room = open_threes(position, mover.other()).into_iter().reduce(BitOr::bitor)?;
        let is_met = room.contains(cell) || !after.completing(mover).is_empty();
        let left = |cell| Reverse(open_threes(&position.after(cell), mover.other()).len());
        let answers = (room & position.free()).best_by(left);
        (!is_met).then_some(Self {
            kind: ThreatKind::OpenThree,
            marks: room & position.taken(),
            answers,
        })
    }
}

/// In ultimate: where a move has sent the other side, and the most that they can do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sending {
    Anywhere,
    ToTake(Cell),
    ToBlock(Cell),
    ToMakeTwo(Cell),
    /// A board, and its number of free cells.
    ToChoose(usize, usize),
}

impl Sending {
    pub fn of(after: &Position) -> Option<Self> {
        let (boards, side) =
            (after.small_boards().filter(|_| after.outcome().is_none())?, after.turn());
        let Some(board) = boards.target() else { return Some(Self::Anywhere) };
        let (free, own) = (boards.free(board), boards.marks(side, board));
        let cell = |place| Spot { board, place }.cell();
        let makes_two =
            |&place: &usize| completing_places(own | 1 << place) & free & !(1 << place) != 0;
        let completing = |side| members(boards.winning_places(side, board)).next().map(cell);
        let sending = (completing(side).map(Self::ToTake))
            .or_else(|| completing(side.other()).map(Self::ToBlock))
            .or_else(|| members(free).find(makes_two).map(cell).map(Self::ToMakeTwo));
        Some(sending.unwrap_or(Self::ToChoose(board, free.count_ones() as usize)))
    }
}

/// The most that the last move of a game of ultimate has handed over, with a rank for comparing.
fn gift(after: &Position) -> Option<(u8, ThreatKind)> {
    let (boards, side) =
        (after.small_boards().filter(|_| after.outcome().is_none())?, after.turn());
    if let Some(spot) = boards.winning_move(side) {
        return Some((2, ThreatKind::GivesGame(spot.cell())));
    }
    let Some(board) = boards.target() else { return Some((1, ThreatKind::GivesFreeMove)) };
    let place = members(boards.winning_places(side, board)).next()?;
    Some((1, ThreatKind::GivesBoard(Spot { board, place }.cell())))
}

/// The lines that `side` could complete with exactly so many more marks.
pub fn runs_lacking(position: &Position, side: Mark, marks: usize) -> Vec<Cells> {
    let runs = position.open_lines(side).map(|run| run.cells);
    runs.filter(|&run| (run & position.free()).len() == marks).collect()
}

/// The cells that each open three spans. A line of three is too short to have any.
fn open_threes(position: &Position, side: Mark) -> Vec<Cells> {
    let win = position.rules().win();
    let is_open = |&(a, b): &(Cells, Cells)| {
        win > 3 && (a & b).len() == win - 1 && (a & b & position.free()).len() == 1
    };
    runs_lacking(position, side, 2)
        .into_iter()
        .tuple_combinations()
        .filter(is_open)
        .map(|(a, b)| a | b)
        .collect()
}
