//! A threat line is a line that one side is about to complete. It is what the board draws to show a
//! threat: a fork is two such lines at once, and a block cuts one.

use super::visible_threats::{lines_lacking, open_threes};
use crate::game::small_boards::{LINES_OF_THREE, SetOfNine, set_members};
use crate::game::{BySide, Cell, Cells, Mark, Position, SmallBoards, Spot};

/// A threat line is a row, a column or a diagonal of one side's marks, with the cell that it lacks.
///
/// It does not say whether its cells are taken now. The board draws one of its marks that has not been
/// made yet as a small mark, and draws the line as cut once the other side has taken its empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreatLine {
    pub side: Mark,
    /// The line runs through these marks.
    pub marks: Cells,
    /// This is the cell that completes the line. An open three, which is two marks short, has instead
    /// the one or two cells that would make it an open four.
    pub empty_cells: Cells,
    /// This is true for a line of ultimate's small boards. Each board is then named by its centre cell.
    pub is_of_boards: bool,
}

impl ThreatLine {
    /// Returns every threat line that `side` has, whoever is to move. There are none in misère, where
    /// nobody wants a line.
    pub fn all_of(position: &Position, side: Mark) -> Vec<Self> {
        if position.rules().is_misere() {
            return Vec::new();
        }
        if let Some(boards) = position.small_boards() {
            let mut lines = lines_within_boards(boards, side);
            lines.extend(lines_of_boards(boards, side));
            return lines;
        }

        let mut lines = lines_one_mark_short(position, side);
        lines.extend(open_three_lines(position, side));
        lines
    }

    /// Returns the new threat lines that `side` would have with a mark in the free `cell`, whoever is to
    /// move. A fork makes two.
    pub fn made_by(position: &Position, side: Mark, cell: Cell) -> Vec<Self> {
        let mut marks = BySide::new(position.marks(Mark::X), position.marks(Mark::O));
        marks[side].insert(cell);
        let after = Position::from_marks_unchecked(position.rules(), marks, side.other());

        let mut lines = Self::all_of(&after, side);
        lines.retain(|line| line.marks.contains(line.name_for(cell)));
        lines
    }

    /// Returns the threat lines of `side` that lack the free `cell`. A mark of that side there completes
    /// them, and a mark of the other side blocks them. In ultimate a line of boards is among them if the
    /// cell wins its missing board for `side`.
    pub fn ending_at(position: &Position, side: Mark, cell: Cell) -> Vec<Self> {
        let mut lines = Self::all_of(position, side);
        lines.retain(|line| line.empty_cells.contains(line.name_for(cell)));
        if !position.makes_line(side, cell) {
            lines.retain(|line| !line.is_of_boards);
        }
        lines
    }

    /// Returns the cell by which this line would name `cell`: the cell itself or, in a line of boards, the
    /// centre of its board.
    const fn name_for(&self, cell: Cell) -> Cell {
        if self.is_of_boards { Spot::centre_of(Spot::from_cell(cell).board).cell() } else { cell }
    }

    const fn of_cells(side: Mark, marks: Cells, empty_cells: Cells) -> Self {
        Self { side, marks, empty_cells, is_of_boards: false }
    }
}

fn lines_one_mark_short(position: &Position, side: Mark) -> Vec<ThreatLine> {
    let mut lines = Vec::new();
    for cells in lines_lacking(position, side, 1) {
        lines.push(ThreatLine::of_cells(side, cells & position.taken(), cells & position.free()));
    }
    lines
}

/// Returns one line for each open three, with every cell that would make it an open four.
fn open_three_lines(position: &Position, side: Mark) -> Vec<ThreatLine> {
    let mut lines: Vec<ThreatLine> = Vec::new();
    for three in open_threes(position, side) {
        let marks = three.span & position.taken();
        match lines.iter_mut().find(|line| line.marks == marks) {
            Some(line) => line.empty_cells.insert(three.cell_for_four),
            None => lines.push(ThreatLine::of_cells(side, marks, three.cell_for_four.into())),
        }
    }
    lines
}

/// Returns the lines of two in each small board of ultimate that is still open.
fn lines_within_boards(boards: &SmallBoards, side: Mark) -> Vec<ThreatLine> {
    let mut lines = Vec::new();
    for board in set_members(boards.open_boards()) {
        let cells_at = |places| set_members(places).map(|place| Spot { board, place }.cell());
        let own = boards.marks(side, board);
        for line in lines_of_two(own, boards.free_places(board)) {
            let marks = cells_at(line & own).collect();
            let empty_cells = cells_at(line & !own).collect();
            lines.push(ThreatLine::of_cells(side, marks, empty_cells));
        }
    }
    lines
}

/// Returns the lines of ultimate in which `side` has won two boards, and the third is still open.
fn lines_of_boards(boards: &SmallBoards, side: Mark) -> Vec<ThreatLine> {
    let centres_of = |set| set_members(set).map(|board| Spot::centre_of(board).cell());
    let won = boards.won_boards(side);

    let mut lines = Vec::new();
    for line in lines_of_two(won, boards.open_boards()) {
        let marks = centres_of(line & won).collect();
        let empty_cells = centres_of(line & !won).collect();
        lines.push(ThreatLine { side, marks, empty_cells, is_of_boards: true });
    }
    lines
}

/// Yields the lines of a 3x3 grid that have two members in `own` and the third in `free`.
fn lines_of_two(own: SetOfNine, free: SetOfNine) -> impl Iterator<Item = SetOfNine> {
    LINES_OF_THREE.into_iter().filter(move |line| {
        let has_two = (line & own).count_ones() == 2;
        has_two && line & free != 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::testing::{
        cells, every_position, misere, position_after, random_games, rules,
    };

    fn line_of_x(marks: &[usize], empty_cells: &[usize]) -> ThreatLine {
        ThreatLine::of_cells(Mark::X, cells(marks), cells(empty_cells))
    }

    fn empty_cells_of(lines: &[ThreatLine]) -> Cells {
        lines.iter().flat_map(|line| line.empty_cells).collect()
    }

    #[test]
    fn on_3x3_the_lines_end_where_a_side_would_win_and_a_fork_makes_two() {
        for position in every_position(Rules::CLASSIC) {
            if position.outcome().is_some() {
                continue;
            }
            for side in Mark::BOTH {
                let lines = ThreatLine::all_of(&position, side);
                assert_eq!(empty_cells_of(&lines), position.completing_cells(side));
                if !lines.is_empty() {
                    continue;
                }
                let makes_two = |cell| ThreatLine::made_by(&position, side, cell).len() >= 2;
                assert_eq!(position.free().filter(makes_two), position.forks(side), "{position}");
            }
        }
    }

    #[test]
    fn an_open_three_is_one_line_and_an_open_four_is_two() {
        let gomoku = rules(15, 15, 5);
        let three = position_after(gomoku, &[111, 0, 112, 2, 113]);
        assert_eq!(ThreatLine::all_of(&three, Mark::X), [line_of_x(&[111, 112, 113], &[110, 114])]);

        let broken_three = position_after(gomoku, &[111, 0, 112, 2, 114]);
        assert_eq!(
            ThreatLine::all_of(&broken_three, Mark::X),
            [line_of_x(&[111, 112, 114], &[113])]
        );

        let four = [111, 112, 113, 114];
        assert_eq!(
            ThreatLine::made_by(&three, Mark::X, Cell::new(114)),
            [line_of_x(&four, &[110]), line_of_x(&four, &[115])]
        );
    }

    #[test]
    fn misere_has_no_threat_lines() {
        let position = position_after(misere(3, 3, 3), &[0, 4, 1]);
        assert_eq!(ThreatLine::all_of(&position, Mark::X), []);
    }

    #[test]
    fn in_ultimate_a_move_ends_a_line_exactly_if_it_wins_a_board_or_the_game() {
        let mut lines_of_boards_seen = 0;
        for game in random_games(Rules::ultimate(false)).take(20) {
            for (ply, &cell) in game.moves().iter().enumerate() {
                let position = game.position_at(ply);
                let lines = ThreatLine::ending_at(&position, position.turn(), cell);
                assert_eq!(!lines.is_empty(), position.wins_small_board(cell));

                let has_line_of_boards = lines.iter().any(|line| line.is_of_boards);
                assert_eq!(has_line_of_boards, !position.after(cell).line_ends().is_empty());
                if has_line_of_boards {
                    lines_of_boards_seen += 1;
                }
            }
        }
        assert!(lines_of_boards_seen > 0);
    }
}
