//! The keys that work now. One that stands for a single action can be clicked.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::sheet::{self, Part, Sheet};
use super::theme;
use crate::tui::app::App;
use crate::tui::keymap::{BINDINGS, Binding, Does};

/// Help and quit, which end the table, are shown however little room there is.
const ALWAYS: usize = 2;

pub fn draw(sheet: &mut Sheet, area: Rect, app: &App) {
    let list = sheet.hotspots.list;
    let hinted = |binding: &&Binding| binding.works(app, list) && !(binding.hint)(app).is_empty();
    let mut parts: Vec<_> =
        BINDINGS.iter().filter(hinted).map(|binding| part(binding, app)).collect();
    while sheet::width(&parts) > area.width && parts.len() > ALWAYS {
        parts.remove(parts.len() - ALWAYS - 1);
    }
    sheet.parts(area, parts);
}

fn part(binding: &Binding, app: &App) -> Part<'static> {
    let label = Span::styled(format!(" {} ", binding.label), theme::STRONG);
    let hint = Span::styled(format!("{} ", (binding.hint)(app)), theme::FAINT);
    let action = match binding.does {
        Does::Just(action) => Some(action),
        Does::ByKey(_) | Does::ToList(_) => None,
    };
    (Line::from(vec![label, hint]), action)
}
