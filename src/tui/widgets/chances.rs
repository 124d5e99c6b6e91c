//! Who was ahead over a game: X's lead rises above a middle line, and O's hangs below it.

use ratatui::prelude::*;

use crate::game::Mark;
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::Action;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// A move is at most this many columns wide.
const WIDEST_MOVE: usize = 4;

/// `chances` are X's, and the position after `shown` moves is marked. The area's height is even.
pub fn draw_chances(surface: &mut Surface, area: Rect, chances: &[f64], shown: usize) {
    surface.render(Line::styled("Who was ahead, move by move", theme::FAINT), area);
    let area = Rect { y: area.y + 1, height: area.height - 1, ..area };
    let (half, middle) = (area.height / 2, area.y + area.height / 2);
    for (mark, y) in [(Mark::X, area.y), (Mark::O, area.bottom() - 1)] {
        surface.render(theme::mark_span(mark), Rect { y, height: 1, ..area });
    }
    let width = usize::from(area.width - 2).min(WIDEST_MOVE * chances.len());
    let marked = (2 * shown + 1) * width / (2 * chances.len());
    for (column, x) in (0..width).zip(area.x + 2..) {
        let ply =
            if column == marked { shown } else { (2 * column + 1) * chances.len() / (2 * width) };
        let leader = if chances[ply] > 0.5 { Mark::X } else { Mark::O };
        let lead = ((chances[ply] - 0.5).abs() * 16.0 * f64::from(half)).round() as usize;
        for row in 0..half {
            let (filled, style) =
                (lead.saturating_sub(8 * usize::from(row)).min(8), theme::mark(leader));
            let y = if leader == Mark::X { middle - 1 - row } else { middle + 1 + row };
            let (symbol, style) = match leader {
                _ if filled == 0 => continue,
                _ if surface.ascii => (if filled > 4 { '#' } else { ':' }, style),
                // No block hangs from the top of a character, so the rest of it is drawn in reverse.
                Mark::O if filled < 8 => (EIGHTHS[8 - filled], style.reversed()),
                _ => (EIGHTHS[filled], style),
            };
            surface.buffer[(x, y)].set_char(symbol).set_style(style);
        }
        let (symbol, style) =
            if column == marked { ('●', theme::STRONG) } else { ('─', theme::FAINT) };
        surface.buffer[(x, middle)].set_char(symbol).set_style(style);
        surface.hotspots.add(Rect { x, width: 1, ..area }, Action::GoTo(ply));
    }
}
