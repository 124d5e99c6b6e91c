//! Where the parts of the board pane go, in any window that is large enough.
//!
//! ```text
//!   ╭───────────╮  ╭────────╮
//!   │           │  │  side  │
//!   │   board   │  │ column │
//!   │           │  │        │
//!   ╰───────────╯  ╰────────╯
//!            status
//! ```

use ratatui::layout::{Position, Rect, Size};

use crate::game::Rules;
use crate::tui::widgets::Grid;

/// The smallest window in which any screen is drawn.
pub const MIN_WINDOW_SIZE: Size = Size::new(40, 12);

const FOOTER_HEIGHT: u16 = 1;

const MIN_SIDE_WIDTH: u16 = 17;
/// The width at which the side column holds its text in full.
const COMFORTABLE_SIDE_WIDTH: u16 = 31;
/// In a narrower pane than this, the board does not shrink to make the side column comfortable.
const MIN_PANE_WIDTH_FOR_COMFORTABLE_SIDE: u16 = 70;
/// The side column grows to this width, or to a third of the pane if that is more.
const USUAL_MAX_SIDE_WIDTH: u16 = 36;
/// The side column is this tall if the window allows, even beside a lower board.
const PREFERRED_SIDE_HEIGHT: u16 = 13;
/// A narrower side column than this has no borders around its panels.
const MIN_FRAMED_SIDE_WIDTH: u16 = 26;

/// The fewest columns between the board and the side column.
const MIN_GAP: u16 = 1;
const MAX_GAP: u16 = 4;
/// The gap takes one in so many of the columns that a comfortable side column leaves over.
const SPARE_COLUMNS_PER_GAP_COLUMN: u16 = 4;
/// The blank columns at the left and the right edge together, where there is room for them.
const OUTER_MARGINS: u16 = 2;

const MIN_STATUS_HEIGHT: u16 = 2;
const PREFERRED_STATUS_HEIGHT: u16 = 3;
/// In a narrower pane than this the status wraps, and would like one more row.
const MIN_PANE_WIDTH_FOR_UNWRAPPED_STATUS: u16 = 78;

/// The places of the board, the side column and the status.
pub struct BoardLayout {
    pub grid: Grid,
    /// The column to the right of the board, for the score and the move log.
    pub side: Rect,
    /// The rows below the board and the side column, for whose move it is and for comments.
    pub status: Rect,
}

/// Returns the smallest window that holds a board with these rules, and the footer below it.
pub fn min_window_size(rules: Rules) -> Size {
    let board = Grid::smallest(rules).size();
    let width = board.width + MIN_GAP + MIN_SIDE_WIDTH;
    let height = board.height + MIN_STATUS_HEIGHT + FOOTER_HEIGHT;
    Size::new(width.max(MIN_WINDOW_SIZE.width), height.max(MIN_WINDOW_SIZE.height))
}

impl BoardLayout {
    /// Lays out the pane in `area`, which is a window of at least the [`min_window_size`] size without its
    /// footer.
    pub fn new(area: Rect, rules: Rules) -> Self {
        let mut grid = choose_grid(area, rules);
        let board = grid.size();
        let columns = Columns::new(area, board.width);
        let rows = Rows::new(area, board.height);

        grid.origin = Position::new(columns.board_left, rows.board_top);
        Self {
            grid,
            side: Rect::new(columns.side_left, rows.side_top, columns.side_width, rows.side_height),
            status: Rect::new(area.x, rows.status_top, area.width, area.bottom() - rows.status_top),
        }
    }

    /// Returns whether the side column has room for borders around its panels.
    pub const fn is_framed(&self) -> bool {
        self.side.width >= MIN_FRAMED_SIDE_WIDTH && self.side.height >= PREFERRED_SIDE_HEIGHT
    }
}

/// Returns the largest grid that leaves the side column and the status the room that they prefer. If
/// no grid does, first the side column and then the status gets only the room that it must have.
fn choose_grid(area: Rect, rules: Rules) -> Grid {
    let side_width = preferred_side_width(area);
    let status_height = preferred_status_height(area);
    let rooms = [
        room_for_board(area, side_width, status_height),
        room_for_board(area, MIN_SIDE_WIDTH, status_height),
        room_for_board(area, MIN_SIDE_WIDTH, MIN_STATUS_HEIGHT),
    ];

    for room in rooms {
        if let Some(grid) = Grid::largest(rules, room) {
            return grid;
        }
    }
    Grid::smallest(rules)
}

/// Returns what is left of the pane beside a side column and above a status of these sizes.
const fn room_for_board(area: Rect, side_width: u16, status_height: u16) -> Size {
    let width = area.width.saturating_sub(MIN_GAP + side_width);
    let height = area.height.saturating_sub(status_height);
    Size::new(width, height)
}

/// Returns the columns to keep for the side column, and for the margins that come with a wide one.
fn preferred_side_width(area: Rect) -> u16 {
    if area.width < MIN_PANE_WIDTH_FOR_COMFORTABLE_SIDE {
        return MIN_SIDE_WIDTH;
    }
    let quarter_of_pane = area.width / 4;
    COMFORTABLE_SIDE_WIDTH.max(quarter_of_pane) + OUTER_MARGINS
}

const fn preferred_status_height(area: Rect) -> u16 {
    if area.width < MIN_PANE_WIDTH_FOR_UNWRAPPED_STATUS {
        PREFERRED_STATUS_HEIGHT + 1
    } else {
        PREFERRED_STATUS_HEIGHT
    }
}

/// The horizontal half of the layout. The board and the side column are centred together.
struct Columns {
    board_left: u16,
    side_left: u16,
    side_width: u16,
}

impl Columns {
    fn new(area: Rect, board_width: u16) -> Self {
        let beside_board = area.width - board_width;
        let spare_columns = beside_board.saturating_sub(COMFORTABLE_SIDE_WIDTH);
        let gap = (spare_columns / SPARE_COLUMNS_PER_GAP_COLUMN).clamp(MIN_GAP, MAX_GAP);
        let margins = if spare_columns >= OUTER_MARGINS { OUTER_MARGINS } else { 0 };

        let third_of_pane = area.width / 3;
        let max_side_width = USUAL_MAX_SIDE_WIDTH.max(third_of_pane);
        let side_width = (beside_board - gap - margins).min(max_side_width);

        let unused_columns = beside_board - gap - side_width;
        let board_left = area.x + unused_columns / 2;
        Self { board_left, side_left: board_left + board_width + gap, side_width }
    }
}

/// The vertical half of the layout. The side column and the status are centred together, and the
/// board is centred beside the side column.
struct Rows {
    board_top: u16,
    side_top: u16,
    side_height: u16,
    status_top: u16,
}

impl Rows {
    fn new(area: Rect, board_height: u16) -> Self {
        let above_status = area.height - preferred_status_height(area);
        let side_height = board_height.max(PREFERRED_SIDE_HEIGHT.min(above_status));

        let spare_rows = above_status.saturating_sub(side_height);
        let gap = if spare_rows > 1 { 1 } else { 0 };
        // An odd row goes to the status, where it can hold a suggestion below a comment.
        let top_margin = (spare_rows - gap) / 2;

        let side_top = area.y + top_margin;
        Self {
            board_top: side_top + (side_height - board_height) / 2,
            side_top,
            side_height,
            status_top: side_top + side_height + gap,
        }
    }
}
