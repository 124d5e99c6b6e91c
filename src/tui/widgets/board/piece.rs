//! A cross or a circle at any size, worked out from its geometry.

use ratatui::prelude::*;
use ratatui::symbols::pixel::QUADRANTS;

use crate::game::Mark;
use crate::tui::drawing::theme;

/// It stands in the middle of its area, with a margin.
pub struct Piece {
    pub mark: Mark,
    pub ascii: bool,
}

impl Piece {
    /// Fewer rows than this hold only a letter.
    pub const LEAST_ROWS: u16 = 3;
}

impl Widget for Piece {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let style = theme::mark(self.mark);
        if area.height == 2 && area.width > 5 {
            let rows = match (self.mark, self.ascii) {
                (Mark::X, false) => ["▀▄▄▀", "▄▀▀▄"],
                (Mark::O, false) => ["▄▀▀▄", "▀▄▄▀"],
                (Mark::X, true) => [r" \/ ", r" /\ "],
                (Mark::O, true) => [".--.", "'--'"],
            };
            let x = area.x + (area.width - 4) / 2;
            (area.y..).zip(rows).for_each(|(y, row)| buffer.set_string(x, y, row, style));
        } else if area.height == Self::LEAST_ROWS && area.width > 5 && !self.ascii {
            let rows = [["▀▙▖▗▟▀", "  ██  ", "▄▛▘▝▜▄"], ["▗▞▀▀▚▖", "▐    ▌", "▝▚▄▄▞▘"]]
                [self.mark as usize];
            let x = area.x + (area.width - 6) / 2;
            (area.y..).zip(rows).for_each(|(y, row)| buffer.set_string(x, y, row, style));
        } else if area.height < Self::LEAST_ROWS {
            let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
            buffer.set_string(x, y, self.mark.to_string(), style.bold());
        } else if self.ascii && area.height < 7 {
            draw_strokes(buffer, area, self.mark, style);
        } else {
            draw_shape(buffer, area, self, style);
        }
    }
}

fn draw_shape(buffer: &mut Buffer, area: Rect, Piece { mark, ascii }: Piece, style: Style) {
    // In columns, of which a row is two.
    let radius = f32::from(area.height - (area.height / 5).max(1));
    let stroke = (radius / 5.0).max(0.8);
    let inked = |column: f32, row: f32| {
        let x = (column - f32::from(area.x) - f32::from(area.width) / 2.0).abs();
        let y = (2.0 * (row - f32::from(area.y)) - f32::from(area.height)).abs();
        match mark {
            Mark::X => (x - y).abs() <= stroke && x.max(y) <= radius,
            Mark::O => (radius - 1.5 * stroke..=radius + 0.15).contains(&x.hypot(y)),
        }
    };
    if !ascii {
        return ink(buffer, area, style, inked);
    }
    for at in area.positions().filter(|at| inked(f32::from(at.x) + 0.5, f32::from(at.y) + 0.5)) {
        buffer[at].set_char(['X', 'O'][mark as usize]).set_style(style);
    }
}

/// Fills each quarter of a character whose middle `is_inked`, by its column and row in the buffer.
fn ink(buffer: &mut Buffer, area: Rect, style: Style, is_inked: impl Fn(f32, f32) -> bool) {
    for at in area.positions() {
        let quarters = [(0.75, 0.75), (0.25, 0.75), (0.75, 0.25), (0.25, 0.25)];
        let quarters = quarters.map(|(x, y)| is_inked(f32::from(at.x) + x, f32::from(at.y) + y));
        let bits = quarters.into_iter().fold(0, |bits, is_inked| bits << 1 | usize::from(is_inked));
        if bits > 0 {
            buffer[at].set_char(QUADRANTS[bits]).set_style(style);
        }
    }
}

/// Whole characters are too coarse for a small shape, so ASCII draws it in strokes.
fn draw_strokes(buffer: &mut Buffer, area: Rect, mark: Mark, style: Style) {
    let rows: &[&str] = match (mark, area.height) {
        (Mark::X, ..=4) => &[r"\  /", r" >< ", r"/  \"],
        (Mark::O, ..=4) => &[r".--.", r"|  |", r"'--'"],
        (Mark::X, _) => &[r"\\  //", r" >><< ", r"//  \\"],
        (Mark::O, _) => &[r" .--. ", r"(    )", r" '--' "],
    };
    let x = area.x + area.width.saturating_sub(rows[0].len() as u16) / 2;
    let top = area.y + (area.height + 1 - Piece::LEAST_ROWS) / 2;
    (top..).zip(rows).for_each(|(y, row)| buffer.set_string(x, y, row, style.bold()));
}
