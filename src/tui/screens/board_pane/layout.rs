//! Where the board, the side panels and the status go, for any window that is large enough.

use ratatui::layout::{Rect, Size};

use crate::game::Rules;
use crate::tui::widgets::Grid;

pub const SMALLEST: Size = Size::new(40, 12);

/// The side column's width: what it must have, and what it would like.
const SIDE_LEAST: u16 = 17;
const SIDE_ROOMY: u16 = 31;
/// Beside a lower board than this, the side column reaches past it if the window allows.
const SIDE_HEIGHT: u16 = 13;
const STATUS_LEAST: u16 = 2;

pub struct BoardLayout {
    pub grid: Grid,
    pub side: Rect,
    pub status: Rect,
}

/// The smallest window that holds a board, its footer included.
pub fn needed(rules: Rules) -> Size {
    let board = Grid::smallest(rules).size();
    let width = board.width + 1 + SIDE_LEAST;
    let height = board.height + STATUS_LEAST + 1;
    Size::new(width.max(SMALLEST.width), height.max(SMALLEST.height))
}

impl BoardLayout {
    pub fn new(area: Rect, rules: Rules) -> Self {
        // In a narrow window the status wraps.
        let status_wanted = if area.width < 78 { 4 } else { 3 };
        let side_wanted =
            if area.width < 70 { SIDE_LEAST } else { SIDE_ROOMY.max(area.width / 4) + 2 };
        let fit = |(side, status): (u16, u16)| {
            let room =
                Size::new(area.width.saturating_sub(side + 1), area.height.saturating_sub(status));
            Grid::largest(rules, room)
        };
        let tries =
            [(side_wanted, status_wanted), (SIDE_LEAST, status_wanted), (SIDE_LEAST, STATUS_LEAST)];
        let mut grid = tries.into_iter().find_map(fit).unwrap_or(Grid::smallest(rules));

        let board = grid.size();
        let spare = area.width - board.width;
        let gap = (spare.saturating_sub(SIDE_ROOMY) / 4).clamp(1, 4);
        let margins = if spare > SIDE_ROOMY + 1 { 2 } else { 0 };
        let side_width = (spare - gap - margins).min(36.max(area.width / 3));
        let height = board.height.max(SIDE_HEIGHT.min(area.height - status_wanted));
        let air = u16::from(area.height > height + status_wanted + 1);
        let left = area.x + (spare - gap - side_width) / 2;
        // An odd row goes to the status, where it holds a suggestion under a reason.
        let top = area.y + area.height.saturating_sub(height + air + status_wanted) / 2;
        grid.origin = (left, top + (height - board.height) / 2).into();
        let status_top = top + height + air;
        Self {
            grid,
            side: Rect::new(left + board.width + gap, top, side_width, height),
            status: Rect::new(area.x, status_top, area.width, area.bottom() - status_top),
        }
    }

    /// Whether the side column has room for borders around its panels.
    pub const fn is_framed(&self) -> bool {
        self.side.width >= 26 && self.side.height >= SIDE_HEIGHT
    }
}
