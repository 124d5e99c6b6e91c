//! The stroke through a winning line, as it would be drawn on paper.

use ratatui::prelude::*;

use super::Piece;
use super::piece::ink;

/// From the middle of one cell to the middle of another, and on almost to their far edges.
pub fn strike(buffer: &mut Buffer, from: Rect, to: Rect, is_ruled: bool, ascii: bool) {
    let area = from.union(to);
    let middle = |cell: Rect| {
        (
            f32::from(cell.x) + f32::from(cell.width) / 2.0,
            f32::from(cell.y) + f32::from(cell.height) / 2.0,
        )
    };
    let (start, end) = (middle(from), middle(to));
    let (across, down) = (end.0 - start.0, end.1 - start.1);
    let glyph = match (across == 0.0, down == 0.0) {
        (true, _) => ['┃', '|'],
        (_, true) => ['━', '='],
        _ if across * down > 0.0 => ['╲', '\\'],
        _ => ['╱', '/'],
    }[usize::from(ascii)];
    let column_at = |row: f32| start.0 + (row - start.1) * across / down;
    if from.height >= Piece::LEAST_ROWS - 1 && from.width > 5 && !ascii {
        let is_inked = |column: f32, row: f32| {
            let off = if down == 0.0 { 2.0 * (row - start.1) } else { column - column_at(row) };
            let half_width = if across * down == 0.0 { 0.5 } else { 0.8 };
            (-half_width..half_width).contains(&off)
        };
        return ink(buffer, area, Style::reset(), is_inked);
    }
    let mut stroke = |x: u16, y: u16| {
        // A mark that is one letter stays readable.
        if !matches!(buffer[(x, y)].symbol(), "X" | "O") || from.height >= Piece::LEAST_ROWS {
            buffer[(x, y)].set_char(glyph).set_style(Style::reset().bold());
        }
    };
    if down == 0.0 {
        let ends = u16::from(from.width == 1);
        return (area.left() - ends..area.right() + ends).for_each(|x| stroke(x, start.1 as u16));
    }
    for y in area.top()..area.bottom() {
        let x = column_at(f32::from(y) + 0.5) as u16;
        // With no line between the rows, it passes on both sides of each mark. Across large cells it is wide.
        let reach = u16::from(!is_ruled || from.height >= Piece::LEAST_ROWS && across != 0.0);
        (x - reach..=x + reach).for_each(|x| stroke(x, y));
    }
}
