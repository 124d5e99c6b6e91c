//! The stroke through a winning line. It is thinner than the marks, and passes behind them.

use ratatui::prelude::*;
use ratatui::symbols::braille::BRAILLE;

pub struct Strike {
    /// The cells at its two ends.
    pub from: Rect,
    pub to: Rect,
    /// How much of it has been drawn, from 0 to 1.
    pub share: f32,
    pub style: Style,
    /// Whether lines run between the rows.
    pub is_ruled: bool,
    pub ascii: bool,
}

impl Widget for Strike {
    /// From the middle of one cell to the middle of the other, and on to their far edges.
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let middle = |cell: Rect| {
            (
                f32::from(cell.x) + f32::from(cell.width) / 2.0,
                f32::from(cell.y) + f32::from(cell.height) / 2.0,
            )
        };
        let (start, end, mut area) = (middle(self.from), middle(self.to), self.from.union(self.to));
        let (across, down) = (end.0 - start.0, end.1 - start.1);
        let column_at = |row: f32| start.0 + (row - start.1) * across / down;
        let drawn = |length: u16| (f32::from(length) * self.share).ceil() as u16;
        let mut stroke = |x: u16, y: u16, glyph: [char; 2]| {
            let cell = &mut buffer[(x, y)];
            // Only over nothing, or over one of the board's lines.
            if cell.symbol().starts_with([' ', '─', '│', '┼']) {
                cell.set_char(glyph[usize::from(self.ascii)])
                    .set_style(Style::reset().patch(self.style));
            }
        };
        if down == 0.0 {
            area = area.outer(Margin::new((self.from.width == 1).into(), 0));
            return (area.x..area.x + drawn(area.width))
                .for_each(|x| stroke(x, start.1 as u16, ['━', '=']));
        }
        for y in area.y..area.y + drawn(area.height) {
            let x = column_at(f32::from(y) + 0.5) as u16;
            if across != 0.0 && self.from.height > 1 && !self.ascii {
                let is_inked = |column: f32, row: f32| (column - column_at(row)).abs() < 0.6;
                let dotted =
                    (area.left()..area.right()).filter_map(|x| Some((x, dots(x, y, is_inked)?)));
                dotted.for_each(|(x, glyph)| stroke(x, y, [glyph; 2]));
                continue;
            }
            let glyph = match across * down {
                0.0 => ['┃', '|'],
                ..0.0 => ['╱', '/'],
                _ => ['╲', '\\'],
            };
            // With no line between the rows, it passes on both sides of each mark.
            let reach = u16::from(!self.is_ruled);
            (x - reach..=x + reach).for_each(|x| stroke(x, y, glyph));
        }
    }
}

/// A character has two columns of four dots.
fn dots(x: u16, y: u16, is_inked: impl Fn(f32, f32) -> bool) -> Option<char> {
    let inked = (0..8_u8).filter(|dot| {
        is_inked(
            f32::from(x) + (f32::from(dot % 2) + 0.5) / 2.0,
            f32::from(y) + (f32::from(dot / 2) + 0.5) / 4.0,
        )
    });
    let pattern = inked.fold(0, |pattern, dot| pattern | 1 << dot);
    (pattern > 0).then(|| BRAILLE[pattern])
}
