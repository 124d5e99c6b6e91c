//! Where the board, the side panels and the status go, for any window that is large enough.

use ratatui::layout::{Constraint, Rect, Size};

use super::grid::Grid;
use crate::game::Rules;

pub const SMALLEST: Size = Size::new(40, 12);

/// The side column's width: what it must have, and what it would like.
const SIDE_LEAST: u16 = 17;
const SIDE_ROOMY: u16 = 31;
const STATUS_LEAST: u16 = 2;

pub struct GameLayout {
    pub grid: Grid,
    pub side: Rect,
    pub status: Rect,
}

/// The smallest window that holds a board, its footer included.
pub fn needed(rules: Rules) -> Size {
    let board = Grid::smallest(rules).size();
    let (width, height) = (board.width + 1 + SIDE_LEAST, board.height + STATUS_LEAST + 1);
    Size::new(width.max(SMALLEST.width), height.max(SMALLEST.height))
}

impl GameLayout {
    pub fn new(area: Rect, rules: Rules) -> Self {
        // In a narrow window the status wraps, and in a tall one it has air around it.
        let status_wanted = if area.width < 78 || area.height > 29 { 4 } else { STATUS_LEAST };
        let side_wanted =
            if area.width < 70 { SIDE_LEAST } else { SIDE_ROOMY.max(area.width / 4) + 2 };
        let tries =
            [(side_wanted, status_wanted), (SIDE_LEAST, status_wanted), (SIDE_LEAST, STATUS_LEAST)];
        let fit = |(side, status): (u16, u16)| {
            let room =
                Size::new(area.width.saturating_sub(side + 1), area.height.saturating_sub(status));
            Grid::largest(rules, room).map(|grid| (grid, status))
        };
        let (mut grid, status_height) =
            tries.into_iter().find_map(fit).unwrap_or((Grid::smallest(rules), STATUS_LEAST));

        let board = grid.size();
        let spare = area.width - board.width;
        let gap = (spare.saturating_sub(SIDE_ROOMY) / 4).clamp(1, 4);
        let side_width =
            (spare - gap - u16::from(spare > SIDE_ROOMY + 1) * 2).min(36.max(area.width / 3));
        let body_height = (area.height - status_height).min(board.height.max(21) + 6);
        let all = area.centered(
            Constraint::Length(board.width + gap + side_width),
            Constraint::Length(body_height + status_height),
        );
        grid.origin = (all.x, all.y + (body_height - board.height) / 2).into();
        Self {
            grid,
            side: Rect::new(all.right() - side_width, all.y, side_width, body_height),
            status: Rect::new(area.x, all.y + body_height, area.width, status_height),
        }
    }
}
