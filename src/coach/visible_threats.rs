//! A visible threat is one that a beginner can see on the board without looking ahead. This module
//! finds the visible threat that a move ignored.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::game::small_boards::set_members;
use crate::game::{Cell, Cells, Mark, Position, Spot};

/// A visible threat is a danger to the mover that can be seen without looking ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VisibleThreat {
    pub kind: ThreatKind,
    /// These moves meet the threat as well as any move can.
    pub defences: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreatKind {
    /// The opponent can complete a line in this cell.
    Line(Cell),
    /// With one more mark, the opponent could complete a line at either of its ends. The name comes from
    /// five in a row, where that takes three marks with room on both sides.
    OpenThree,
    /// In ultimate, the move lets the opponent win the game in this cell.
    GivesGame(Cell),
    /// In ultimate, the move lets the opponent win a small board in this cell.
    GivesBoard(Cell),
    /// In ultimate, the move lets the opponent play in any open board.
    GivesFreeMove,
}

impl ThreatKind {
    /// Returns whether ignoring this threat is an oversight in itself. Giving away a small board or a
    /// free move is not, because players often do it on purpose.
    pub const fn is_serious(self) -> bool {
        !matches!(self, Self::GivesBoard(_) | Self::GivesFreeMove)
    }
}

impl VisibleThreat {
    /// Returns the threat that the move `played` did nothing about, if another move would have helped.
    pub fn ignored_by(position: &Position, played: Cell) -> Option<Self> {
        let ends_the_game = position.after(played).outcome().is_some();
        if position.rules().is_misere() || ends_the_game {
            return None;
        }

        let opponent = position.turn().other();
        if position.rules().is_ultimate() {
            avoidable_concession(position, played)
        } else if position.completing_cells(opponent).is_empty() {
            ignored_open_three(position, played)
        } else {
            unblocked_line(position, played)
        }
    }
}

/// Returns the opponent's threat to complete a line, if the move `played` did not block it and another
/// move would have stopped it.
fn unblocked_line(position: &Position, played: Cell) -> Option<VisibleThreat> {
    let mover = position.turn();
    let opponent = mover.other();
    let blocks = position.completing_cells(opponent);
    let first_block = blocks.iter().next()?;
    if blocks.contains(played) {
        return None;
    }

    let own_wins = position.completing_cells(mover);
    let defences = if !own_wins.is_empty() {
        own_wins
    } else if blocks.len() == 1 {
        blocks
    } else {
        // Against two threats at once, only a win would have helped.
        return None;
    };

    Some(VisibleThreat { kind: ThreatKind::Line(first_block), defences })
}

/// Returns the opponent's open threes as a threat, if the move `played` neither stood in the way of one
/// nor made a more urgent threat.
fn ignored_open_three(position: &Position, played: Cell) -> Option<VisibleThreat> {
    let mover = position.turn();
    let opponent = mover.other();
    let threes = open_threes(position, opponent);
    let spanned_cells: Cells = threes.iter().flat_map(|three| three.span).collect();
    if spanned_cells.is_empty() {
        return None;
    }

    let stands_in_the_way = spanned_cells.contains(played);
    let threatens_to_win = !position.after(played).completing_cells(mover).is_empty();
    if stands_in_the_way || threatens_to_win {
        return None;
    }

    let threes_left_after = |cell| open_threes(&position.after(cell), opponent).len();
    let blocks = spanned_cells & position.free();
    let defences = blocks.best_by(|cell| Reverse(threes_left_after(cell)));
    Some(VisibleThreat { kind: ThreatKind::OpenThree, defences })
}

/// In ultimate, returns what the move `played` gives the opponent, if another move gives less.
fn avoidable_concession(position: &Position, played: Cell) -> Option<VisibleThreat> {
    let kind = concession(position, played)?;
    let defences = position.legal_moves().filter(|cell| match concession(position, cell) {
        Some(other_kind) => kind.is_serious() && !other_kind.is_serious(),
        None => true,
    });
    if defences.is_empty() {
        return None;
    }
    Some(VisibleThreat { kind, defences })
}

/// In ultimate, returns the most that a move in `cell` gives the opponent: the game, a free move, a
/// small board, or nothing.
fn concession(position: &Position, cell: Cell) -> Option<ThreatKind> {
    let after = position.after(cell);
    if after.outcome().is_some() {
        return None;
    }
    let boards = after.small_boards()?;
    let opponent = after.turn();

    if let Some(spot) = boards.winning_move(opponent) {
        return Some(ThreatKind::GivesGame(spot.cell()));
    }
    let Some(board) = boards.target_board() else {
        return Some(ThreatKind::GivesFreeMove);
    };
    let place = set_members(boards.winning_places(opponent, board)).next()?;
    Some(ThreatKind::GivesBoard(Spot { board, place }.cell()))
}

/// Returns the cells of each line that `side` could complete with exactly `missing_marks` more marks.
pub fn lines_lacking(position: &Position, side: Mark, missing_marks: usize) -> Vec<Cells> {
    position
        .open_lines(side)
        .map(|line| line.cells)
        .filter(|&cells| (cells & position.free()).len() == missing_marks)
        .collect()
}

/// An open three is a line that is two marks short, and that one more mark would let its side complete
/// at either end. The name comes from five in a row.
pub struct OpenThree {
    /// These cells hold its marks and the room that it needs.
    pub span: Cells,
    /// A mark in this cell makes the open four.
    pub cell_for_four: Cell,
}

/// Returns the open threes of `side`, once for each cell that would make one an open four.
///
/// An open three is found as two lines, one cell apart, that each lack two marks and share one of their
/// free cells. A mark in the shared cell would leave both lines one short.
pub fn open_threes(position: &Position, side: Mark) -> Vec<OpenThree> {
    let line_length = position.rules().line_length();
    // A line of three is too short to hold an open three.
    if line_length <= 3 {
        return Vec::new();
    }

    let mut threes = Vec::new();
    for (first, second) in lines_lacking(position, side, 2).into_iter().tuple_combinations() {
        let shared = first & second;
        let are_one_cell_apart = shared.len() == line_length - 1;
        if are_one_cell_apart
            && let Ok(cell_for_four) = (shared & position.free()).iter().exactly_one()
        {
            threes.push(OpenThree { span: first | second, cell_for_four });
        }
    }
    threes
}

/// Returns the cells that are in any of these lines.
pub fn union(lines: &[Cells]) -> Cells {
    lines.iter().fold(Cells::NONE, |all, &line| all | line)
}
