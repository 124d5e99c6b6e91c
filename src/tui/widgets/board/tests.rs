//! Tests of the board widget: its border and labels, its cursor, its threats and the stroke through a win.

use insta::assert_snapshot;
use itertools::{Itertools, iproduct};
use ratatui::layout::Size;

use super::*;
use crate::coach::ThreatLine;
use crate::game::testing::{every_position, position_after, random_games, rules};
use crate::game::{Mark, Rules, Spot};
use crate::tui::widgets::testing::rows_of;

/// The room that a board has in a window of 80x24.
const ROOM_AT_80X24: Size = Size::new(46, 20);
/// The room that a board has in a window of 40x12.
const ROOM_AT_40X12: Size = Size::new(22, 7);

fn board_in(room: Size, position: Position) -> Board {
    Board::new(Grid::largest(position.rules(), room).unwrap(), position, None)
}

fn rendered(board: Board) -> Buffer {
    let area = board.grid.area();
    let mut buffer = Buffer::empty(area);
    board.render(area, &mut buffer);
    buffer
}

/// Returns pictures of threats in a position, side by side: one in block characters, and one in ASCII.
fn pictures(room: Size, position: Position, threats: &[ThreatLine]) -> String {
    let [unicode, ascii] = [false, true].map(|ascii| {
        let mut board = board_in(room, position);
        board.notes = Notes::of_threats(threats.to_vec());
        board.ascii = ascii;
        rows_of(&rendered(board))
    });

    let width = usize::from(room.width);
    let mut text = String::new();
    for (left, right) in unicode.iter().zip(ascii) {
        text += format!("{left:width$} {right}").trim_end();
        text.push('\n');
    }
    text
}

fn pictures_at_both_sizes(position: Position, threats: &[ThreatLine]) -> String {
    pictures(ROOM_AT_80X24, position, threats) + &pictures(ROOM_AT_40X12, position, threats)
}

/// Returns a picture of each different grid that a board gets, in every room from its smallest up to
/// that of a very large window. X has a mark in the first column of the top and of the bottom row, and
/// O in the last column of both.
fn every_grid(rules: Rules) -> Vec<(Grid, Buffer)> {
    let right = rules.width() - 1;
    let top = rules.height() - 1;
    let mut position = position_after(rules, &[]);
    for (column, row) in [(0, 0), (right, 0), (0, top), (right, top)] {
        position = position.after(rules.cell_at(column, row));
    }

    let rooms = iproduct!(0..200, 0..90).map(|(width, height)| Size::new(width, height));
    let grids = rooms.filter_map(|room| Grid::largest(rules, room)).unique_by(Grid::size);
    grids.map(|grid| (grid, rendered(Board::new(grid, position, None)))).collect()
}

/// Returns a square board of every size, and the widest and the tallest boards.
fn boards_of_every_size() -> Vec<Rules> {
    let mut boards: Vec<Rules> = Rules::SIDE_LENGTHS.map(|side| rules(side, side, 3)).collect();
    boards.extend([rules(20, 3, 3), rules(3, 20, 3)]);
    boards
}

/// Returns whether an unbroken line runs along the edge of an area.
fn has_border(area: Rect, buffer: &Buffer) -> bool {
    let inside = area.inner(Margin::new(1, 1));
    let mut edge = area.positions().filter(|&place| !inside.contains(place));
    edge.all(|place| "╭─┬╮│├┤╰┴╯".contains(character_at(place, buffer)))
}

/// Returns the smallest area that holds all that is drawn inside a cell.
fn area_of_ink(cell_area: Rect, buffer: &Buffer) -> Rect {
    let inked = cell_area.positions().filter(|&place| character_at(place, buffer) != ' ');
    inked.map(|place| Rect::new(place.x, place.y, 1, 1)).reduce(Rect::union).unwrap()
}

#[test]
fn a_board_has_a_border_wherever_there_is_room_for_one() {
    for rules in boards_of_every_size() {
        let smallest = Grid::smallest(rules).size();
        for (grid, buffer) in every_grid(rules) {
            if grid.size() != smallest {
                assert!(has_border(grid.area_of_lines(), &buffer), "{:#?}", rows_of(&buffer));
            }
        }

        // A border takes two columns and two rows.
        let room = Size::new(smallest.width + 2, smallest.height + 2);
        let board = board_in(room, position_after(rules, &[]));
        let area = board.grid.area_of_lines();
        assert!(has_border(area, &rendered(board)), "{rules}");
    }
}

#[test]
fn at_every_size_the_coordinates_line_up_with_the_middle_of_the_marks() {
    for rules in boards_of_every_size() {
        for (grid, buffer) in every_grid(rules) {
            if grid.has_coordinates() {
                check_coordinates(&grid, &buffer);
            }
        }
    }
}

/// Asserts that the mark in each corner is level with its row's number, and above its column's letter.
fn check_coordinates(grid: &Grid, buffer: &Buffer) {
    let rules = grid.rules;
    let rows = rows_of(buffer);

    for (column, row) in iproduct!([0, rules.width() - 1], [0, rules.height() - 1]) {
        let mark = area_of_ink(grid.cell_area(rules.cell_at(column, row)), buffer);
        assert_eq!(mark.height % 2, 1, "the mark has no middle row: {rows:#?}");

        let level_row = &rows[usize::from(middle_row(mark))];
        assert!(level_row.starts_with(&format!("{:2} ", row + 1)), "{rows:#?}");

        let below = layout::Position::new(middle_column(mark), buffer.area.bottom() - 1);
        assert_eq!(character_at(below, buffer), Rules::column_letter(column), "{rows:#?}");
    }
}

#[test]
fn the_cursor_joins_the_lines_around_it() {
    let mut board = board_in(ROOM_AT_40X12, position_after(Rules::CLASSIC, &[0]));
    board.cursor = Some(BoardCursor { cell: Cell::new(7), style: Style::new() });

    let rows = rows_of(&rendered(board));

    assert_eq!(rows[0], "╭──────┲━━━━━━┱──────╮");
    assert_eq!(rows[2], "├──────╄━━━━━━╃──────┤");
}

#[test]
fn a_fork_is_two_arrows_before_and_after_it_is_made_and_a_block_cuts_one() {
    let before = position_after(Rules::CLASSIC, &[4, 1, 0, 8]);
    let fork = ThreatLine::made_by(&before, Mark::X, Cell::new(3));
    let made = before.after(Cell::new(3));
    let blocked = made.after(Cell::new(5));

    assert_snapshot!("fork_not_yet_made", pictures_at_both_sizes(before, &fork));
    assert_snapshot!("fork_made", pictures_at_both_sizes(made, &fork));
    assert_snapshot!("fork_blocked_once", pictures_at_both_sizes(blocked, &fork));
}

#[test]
fn a_blocked_diagonal_ends_in_a_bar_around_the_corner_of_the_block() {
    let before = position_after(Rules::CLASSIC, &[0, 1, 8]);
    let threats = ThreatLine::all_of(&before, Mark::X);
    assert_snapshot!(
        "blocked_diagonal",
        pictures_at_both_sizes(before.after(Cell::new(4)), &threats)
    );
}

#[test]
fn diagonals_do_not_touch_a_mark_that_has_not_been_made() {
    let position = position_after(Rules::CLASSIC, &[0, 1, 2, 7]);
    let centre = Cell::new(4);

    for height in 16..60 {
        let room = Size::new(200, height);
        let mut alone = board_in(room, position);
        alone.notes.imagined_marks.push((centre, Mark::X));
        let mut in_fork = board_in(room, position);
        in_fork.notes.threats = ThreatLine::made_by(&position, Mark::X, centre);

        let cell_area = alone.grid.cell_area(centre);
        let alone = rendered(alone);
        let in_fork = rendered(in_fork);
        let small_mark = area_of_ink(Piece::imagined_area(cell_area), &alone);
        for place in small_mark.outer(Margin::new(1, 0)).positions() {
            assert_eq!(in_fork[place], alone[place], "{:#?}", rows_of(&in_fork));
        }
    }
}

#[test]
fn the_cursor_takes_nothing_from_an_arrow() {
    let is_pixels = |character| ('▀'..='▟').contains(&character);

    for position in every_position(Rules::CLASSIC).into_iter().step_by(41) {
        let picture = |cursor| {
            let mut board = board_in(ROOM_AT_80X24, position);
            board.notes.threats = ThreatLine::all_of(&position, position.turn());
            board.cursor = cursor;
            rendered(board)
        };
        let without_cursor = picture(None);
        for cell in Rules::CLASSIC.cells() {
            let with_cursor = picture(Some(BoardCursor { cell, style: Style::new() }));
            for place in without_cursor.area.positions() {
                if is_pixels(character_at(place, &without_cursor)) {
                    assert_eq!(with_cursor[place], without_cursor[place]);
                }
            }
        }
    }
}

#[test]
fn a_line_of_boards_has_a_head_in_every_direction_that_no_title_covers() {
    let position = position_after(Rules::ultimate(false), &[]);
    let centre_of = |board| Spot::centre_of(board).cell();
    let lines = [
        ([0, 1], 2, '→'),
        ([2, 1], 0, '←'),
        ([0, 3], 6, '↑'),
        ([6, 3], 0, '↓'),
        ([0, 4], 8, '↗'),
        ([8, 4], 0, '↙'),
        ([2, 4], 6, '↖'),
        ([6, 4], 2, '↘'),
    ];

    for (won_boards, open_board, head) in lines {
        let mut board = board_in(Grid::smallest(position.rules()).size(), position);
        board.notes.threats.push(ThreatLine {
            side: Mark::X,
            marks: won_boards.into_iter().map(centre_of).collect(),
            empty_cells: centre_of(open_board).into(),
            is_of_boards: true,
        });
        let rows = rows_of(&rendered(board));
        assert!(rows.concat().contains(head), "{rows:#?}");
    }
}

#[test]
fn threats_are_drawn_on_a_large_board_and_in_ultimate() {
    let moves = [112, 0, 128, 2, 144, 4, 111, 6, 110, 8, 97, 30, 82];
    let gomoku = position_after(rules(15, 15, 5), &moves);
    let threes = ThreatLine::all_of(&gomoku, Mark::X);
    assert_snapshot!("threats_15x15", pictures(ROOM_AT_80X24, gomoku, &threes));

    let mut games = random_games(Rules::ultimate(false));
    let game = games.find(|game| !game.position().line_ends().is_empty()).unwrap();
    let last_ply = game.moves().len() - 1;
    let ultimate = game.position_at(last_ply);
    let win = ThreatLine::ending_at(&ultimate, ultimate.turn(), game.moves()[last_ply]);
    assert_snapshot!("threats_ultimate", pictures(ROOM_AT_80X24, ultimate, &win));
}

fn digits_in(buffer: &Buffer) -> String {
    rows_of(buffer).concat().chars().filter(char::is_ascii_digit).collect()
}

/// Asserts that a position's threats change the picture of each cell that they lack, and that they
/// leave the cursor's brackets and every letter and digit as they were. A small board's title may make
/// way for an arrow, but it keeps its number.
fn check_threats_hide_nothing(room: Size, position: Position, ascii: bool) {
    let plain_board = || {
        let mut board = board_in(room, position);
        board.cursor = Some(BoardCursor { cell: position.rules().centre(), style: Style::new() });
        board.ascii = ascii;
        board
    };
    let threats = ThreatLine::all_of(&position, position.turn());
    let mut board = plain_board();
    let grid = board.grid;
    board.notes.threats = threats.clone();
    let before = rendered(plain_board());
    let after = rendered(board);

    assert_eq!(digits_in(&after), digits_in(&before), "{:#?}", rows_of(&after));
    for place in before.area.positions() {
        let character = character_at(place, &before);
        let is_text = character.is_ascii_alphanumeric() || "[]".contains(character);
        let is_among_titles = grid.rules.is_ultimate() && place.y % grid.block_pitch().height == 0;
        if is_text && !is_among_titles {
            assert_eq!(character_at(place, &after), character, "{:#?}", rows_of(&after));
        }
    }
    for line in threats.iter().filter(|line| !line.is_of_boards) {
        for cell in line.empty_cells {
            let mut places = grid.cell_area(cell).positions();
            let is_changed = places.any(|place| before[place].symbol() != after[place].symbol());
            assert!(is_changed, "{:#?}", rows_of(&after));
        }
    }
}

#[test]
fn on_3x3_threats_reach_their_cells_and_hide_no_text_at_any_size() {
    let rooms =
        [ROOM_AT_40X12, Size::new(22, 10), Size::new(28, 13), ROOM_AT_80X24, Size::new(70, 34)];
    let positions = every_position(Rules::CLASSIC).into_iter().step_by(41);
    for (position, room, ascii) in iproduct!(positions, rooms, [false, true]) {
        check_threats_hide_nothing(room, position, ascii);
    }
}

#[test]
fn on_larger_boards_threats_reach_their_cells_and_hide_no_text_at_any_size() {
    let rooms = [ROOM_AT_80X24, Size::new(70, 34), Size::new(120, 50)];
    for rules in [rules(15, 15, 5), rules(5, 5, 4), Rules::ultimate(false)] {
        for game in random_games(rules).take(4) {
            let position = game.position_at(game.moves().len() - 1);
            for (room, ascii) in iproduct!(rooms, [false, true]) {
                check_threats_hide_nothing(room, position, ascii);
            }
        }
    }
}

#[test]
fn a_win_has_a_solid_stroke_in_each_direction_and_its_letters_stay() {
    let mut text = String::new();
    for moves in [[3, 0, 4, 1, 5], [1, 0, 4, 2, 7], [0, 1, 4, 2, 8]] {
        text += &pictures_at_both_sizes(position_after(Rules::CLASSIC, &moves), &[]);
    }
    for moves in [[1, 7, 2, 8, 3], [1, 7, 9, 8, 17]] {
        text += &pictures(Size::new(18, 8), position_after(rules(7, 7, 3), &moves), &[]);
    }
    assert_snapshot!(text);
}
