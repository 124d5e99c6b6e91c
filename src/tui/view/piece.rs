//! A cross or a circle at any size, worked out from its geometry.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::pixel::QUADRANTS;

use super::sheet::Sheet;
use crate::game::Mark;

/// Fewer rows than this hold only a letter.
pub const LEAST_ROWS: u16 = 3;

/// Draws the piece in the middle of `area`, leaving a margin.
pub fn draw(sheet: &mut Sheet, area: Rect, mark: Mark, style: Style) {
    if sheet.look.ascii && area.height < 7 {
        return draw_strokes(sheet, area, mark, style);
    }
    // In columns, of which a row is two.
    let radius = f32::from(area.height - (area.height / 5).max(1));
    let stroke = (radius / 5.0).max(if area.height > LEAST_ROWS { 0.8 } else { 0.7 });
    let inked = |column: f32, row: f32| {
        let x = (column - f32::from(area.width) / 2.0).abs();
        let y = (2.0 * row - f32::from(area.height)).abs();
        match mark {
            Mark::X => (x - y).abs() <= stroke && x.max(y) <= radius,
            Mark::O => (radius - 1.5 * stroke..=radius + 0.15).contains(&x.hypot(y)),
        }
    };
    for position in area.positions() {
        let (column, row) = (f32::from(position.x - area.x), f32::from(position.y - area.y));
        let symbol = if sheet.look.ascii {
            if inked(column + 0.5, row + 0.5) { ['X', 'O'][mark as usize] } else { ' ' }
        } else {
            let quarters = [(0.75, 0.75), (0.25, 0.75), (0.75, 0.25), (0.25, 0.25)];
            let bit =
                |bits, (right, down)| bits << 1 | usize::from(inked(column + right, row + down));
            QUADRANTS[quarters.into_iter().fold(0, bit)]
        };
        sheet.put(position.x, position.y, symbol, style);
    }
}

/// Whole characters are too coarse for a small shape, so ASCII draws it in strokes.
fn draw_strokes(sheet: &mut Sheet, area: Rect, mark: Mark, style: Style) {
    let rows: &[&str] = match (mark, area.height) {
        (Mark::X, ..=4) => &[r"\  /", r" >< ", r"/  \"],
        (Mark::O, ..=4) => &[r".--.", r"|  |", r"'--'"],
        (Mark::X, _) => &[r"\\  //", r" >><< ", r"//  \\"],
        (Mark::O, _) => &[r" .--. ", r"(    )", r" '--' "],
    };
    let x = area.x + area.width.saturating_sub(rows[0].len() as u16) / 2;
    let top = area.y + (area.height + 1 - LEAST_ROWS) / 2;
    (top..).zip(rows).for_each(|(y, row)| sheet.text(x, y, row, style.bold()));
}
