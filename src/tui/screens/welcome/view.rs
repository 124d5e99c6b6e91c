//! Draws the welcome screen: the logo, the title and the menu.

use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::settings::Setting;
use super::{MenuRow, RowText};
use crate::game::Mark;
use crate::players::Name;
use crate::tui::drawing::{Surface, cut_or_padded, theme};
use crate::tui::input::{Action, Direction};
use crate::tui::widgets::{Piece, ScrollPosition};

const TITLE: &str = "Welcome to Tic-Tac-Toe";

// A line of the menu has three columns: a name, a value between arrows, and a note if there is room.
const NAME_WIDTH: u16 = 13;
const VALUE_WIDTH: u16 = 20;
const NOTE_WIDTH: u16 = 42;
/// The part of the name's column that the pointer and the shortcut take, with a space after each.
const PREFIX_WIDTH: u16 = 4;
/// The part of the value's column that the two arrows take, with a space after them.
const ARROWS_WIDTH: u16 = 3;
/// A click this far into the value's column changes the setting backwards.
const LEFT_ARROW_CLICK_WIDTH: u16 = 3;
/// The columns that are kept free beside the menu, for its scrollbar.
const MARGIN_WIDTH: u16 = 2;

// In a short window, the ways to start stand in two columns.
const LEFT_COLUMN_WIDTH: u16 = 21;
const RIGHT_COLUMN_WIDTH: u16 = 18;

/// The least that is drawn besides the menu: a row for the title, and a row for the note.
const LEAST_EXTRA_HEIGHT: u16 = 2;
/// With this many rows besides the menu, there is room for blank rows between the parts.
const SPACIOUS_EXTRA_HEIGHT: u16 = 6;
/// An area of this height has room for the smallest logo above the title and the usual menu.
const HEIGHT_FOR_LOGO: u16 = 20;
const MAX_LOGO_HEIGHT: u16 = 13;
const LOGO_MARKS: [Mark; 3] = [Mark::X, Mark::O, Mark::X];

/// A row of the menu, ready to be drawn.
pub(super) struct MenuItem {
    pub row: MenuRow,
    pub text: RowText,
    /// The key that takes this row, if one does.
    pub shortcut: Option<&'static str>,
    pub is_focused: bool,
}

impl MenuItem {
    const fn is_setting(&self) -> bool {
        matches!(self.row, MenuRow::Setting(_))
    }
}

/// What the window has room for.
#[derive(Clone, Copy)]
struct MenuStyle {
    /// Whether the ways to start stand in two columns, because the window is too short for one.
    has_two_columns: bool,
    /// Whether each item has its note beside it. Otherwise the focused item's note is under the menu.
    has_note_column: bool,
    /// Whether blank rows part the title, the ways to start, the settings and the note.
    is_spacious: bool,
}

impl MenuStyle {
    const fn new(area: Rect, item_count: u16) -> Self {
        let is_short = area.height < item_count + LEAST_EXTRA_HEIGHT;
        let is_wide = area.width >= NAME_WIDTH + VALUE_WIDTH + NOTE_WIDTH + MARGIN_WIDTH;
        Self {
            has_two_columns: is_short,
            has_note_column: is_wide && !is_short,
            is_spacious: area.height >= item_count + SPACIOUS_EXTRA_HEIGHT,
        }
    }

    const fn menu_width(self) -> u16 {
        if self.has_two_columns {
            // The smallest window leaves one column for the scrollbar.
            LEFT_COLUMN_WIDTH + RIGHT_COLUMN_WIDTH + 1
        } else if self.has_note_column {
            NAME_WIDTH + VALUE_WIDTH + NOTE_WIDTH
        } else {
            NAME_WIDTH + VALUE_WIDTH + MARGIN_WIDTH
        }
    }
}

/// Where each part of the screen goes. A part that is not shown has an area of no height.
struct WelcomeLayout {
    logo: Rect,
    title: Rect,
    menu: Rect,
    note: Rect,
}

impl WelcomeLayout {
    /// Stacks the parts in the middle of the area. The logo gets only what the others leave.
    fn new(area: Rect, style: MenuStyle, line_count: u16) -> Self {
        // In a spacious window, the title has a blank row below it and the note has one above it.
        let text_height = if style.is_spacious { 2 } else { 1 };
        let title_height = text_height;
        let note_height = if style.has_note_column { 0 } else { text_height };
        let room_for_menu = area.height - title_height - note_height;
        let menu_height = line_count.min(room_for_menu);

        // The logo has a blank row below it.
        let room_for_logo = (room_for_menu - menu_height).saturating_sub(1);
        let logo_height = logo_height(area.height, room_for_logo);
        let logo_and_gap_height = if logo_height == 0 { 0 } else { logo_height + 1 };

        let heights = [logo_and_gap_height, title_height, menu_height, note_height];
        let area = area.centered_vertically(Constraint::Length(heights.iter().sum()));
        let [logo_and_gap, title, menu, note] =
            Layout::vertical(heights.map(Constraint::Length)).areas(area);
        Self {
            logo: Rect { height: logo_height, ..logo_and_gap },
            title,
            menu: menu.centered_horizontally(Constraint::Length(style.menu_width())),
            note,
        }
    }
}

/// Returns the logo's height, which is 0 if it does not fit in `room`. The logo grows by two rows for
/// every three that the area grows.
fn logo_height(area_height: u16, room: u16) -> u16 {
    if area_height < HEIGHT_FOR_LOGO || room < Piece::MIN_PICTURE_HEIGHT {
        return 0;
    }
    let spare_height = area_height - HEIGHT_FOR_LOGO;
    let wanted = Piece::MIN_PICTURE_HEIGHT + spare_height * 2 / 3;
    wanted.min(MAX_LOGO_HEIGHT).min(room)
}

/// An item's place on a line of the menu.
#[derive(Clone, Copy)]
struct MenuSlot {
    item_index: usize,
    width: u16,
}

/// The slots on one line of the menu, from the left. A blank line has none.
type MenuLine = Vec<MenuSlot>;

pub(super) fn draw(surface: &mut Surface, area: Rect, items: &[MenuItem], person: &Name) {
    let style = MenuStyle::new(area, items.len() as u16);
    let lines = arrange_in_lines(items, style);
    let layout = WelcomeLayout::new(area, style, lines.len() as u16);

    if !layout.logo.is_empty() {
        draw_logo(surface, layout.logo);
    }
    let title = match person.as_text() {
        Some(name) => format!("{TITLE}, {name}"),
        None => TITLE.to_owned(),
    };
    surface.render(Line::styled(title, theme::STRONG).centered(), layout.title);
    draw_menu(surface, layout.menu, items, &lines, style);
    draw_focused_note(surface, layout.note, items);
}

/// Puts the items on lines: first the ways to start, in one column or two, and then the settings.
fn arrange_in_lines(items: &[MenuItem], style: MenuStyle) -> Vec<MenuLine> {
    let start_count = items.iter().filter(|item| !item.is_setting()).count();

    let mut lines = if style.has_two_columns {
        lines_of_two_columns(start_count)
    } else {
        (0..start_count).map(line_of_one_item).collect()
    };
    if style.is_spacious {
        lines.push(MenuLine::new());
    }
    lines.extend((start_count..items.len()).map(line_of_one_item));
    lines
}

fn line_of_one_item(item_index: usize) -> MenuLine {
    vec![MenuSlot { item_index, width: NAME_WIDTH + VALUE_WIDTH }]
}

/// Puts the first half of so many items down the left column, and the rest down the right.
fn lines_of_two_columns(item_count: usize) -> Vec<MenuLine> {
    let line_count = item_count.div_ceil(2);
    let mut lines = Vec::new();
    for left_index in 0..line_count {
        let mut line = vec![MenuSlot { item_index: left_index, width: LEFT_COLUMN_WIDTH }];
        let right_index = left_index + line_count;
        if right_index < item_count {
            line.push(MenuSlot { item_index: right_index, width: RIGHT_COLUMN_WIDTH });
        }
        lines.push(line);
    }
    lines
}

fn draw_logo(surface: &mut Surface, area: Rect) {
    // A character is about twice as tall as it is wide, and each mark has a column free on either side.
    let mark_width = 2 * area.height + 2;
    let logo_width = LOGO_MARKS.len() as u16 * mark_width;
    let logo_area = area.centered_horizontally(Constraint::Length(logo_width));

    let mut mark_area = Rect { width: mark_width, ..logo_area };
    for mark in LOGO_MARKS {
        surface.render(Piece { mark, ascii: surface.ascii }, mark_area.intersection(area));
        mark_area.x += mark_width;
    }
}

/// Draws as many of the lines as fit, scrolled so that the focused item is in view.
fn draw_menu(
    surface: &mut Surface,
    area: Rect,
    items: &[MenuItem],
    lines: &[MenuLine],
    style: MenuStyle,
) {
    let has_focus = |line: &MenuLine| line.iter().any(|slot| items[slot.item_index].is_focused);
    let focused_line = lines.iter().position(has_focus).unwrap_or(0);

    let text_at = |index: usize| line_text(&lines[index], items, style);
    let rows =
        ScrollPosition::default().draw_list(surface, area, lines.len(), focused_line, text_at);
    for (index, row_area) in rows {
        add_hotspots(surface, row_area, &lines[index], items);
    }
}

/// Makes the items on a line clickable, and puts the terminal's cursor on the focused one.
fn add_hotspots(surface: &mut Surface, row_area: Rect, line: &MenuLine, items: &[MenuItem]) {
    let mut x = row_area.x;
    for slot in line {
        let item = &items[slot.item_index];
        let item_area = Rect { x, width: slot.width, ..row_area };
        if item.is_focused {
            surface.hotspots.selection = Some(item_area.as_position());
        }

        surface
            .hotspots
            .add(item_area, Action::Pick { index: slot.item_index, direction: Direction::Right });
        if item.is_setting() {
            let left_arrow = Rect { x: x + NAME_WIDTH, width: LEFT_ARROW_CLICK_WIDTH, ..row_area };
            surface.hotspots.add(
                left_arrow,
                Action::Pick { index: slot.item_index, direction: Direction::Left },
            );
        }
        x += slot.width;
    }
}

/// Draws the focused item's note on the last row of the area, if the area has a row.
fn draw_focused_note(surface: &mut Surface, area: Rect, items: &[MenuItem]) {
    let Some(last_row) = area.rows().next_back() else { return };
    let Some(focused) = items.iter().find(|item| item.is_focused) else { return };
    surface.render(Line::styled(&focused.text.note, theme::FAINT).centered(), last_row);
}

fn line_text(line: &MenuLine, items: &[MenuItem], style: MenuStyle) -> Line<'static> {
    let mut spans = Vec::new();
    for slot in line {
        let item = &items[slot.item_index];
        spans.extend(item_spans(item, slot.width));
        if style.has_note_column {
            let note_style = if item.is_focused { Style::new() } else { theme::FAINT };
            spans.push(Span::styled(format!("  {}", item.text.note), note_style));
        }
    }
    Line::from(spans)
}

/// Returns an item without its note. The focused item has a pointer, and is highlighted.
fn item_spans(item: &MenuItem, width: u16) -> Vec<Span<'static>> {
    let pointer = if item.is_focused { '▸' } else { ' ' };
    let shortcut = item.shortcut.unwrap_or(" ");
    let mut spans = vec![Span::styled(format!("{pointer} {shortcut} "), theme::STRONG)];

    match item.row {
        MenuRow::Start(_) => {
            let name_width = usize::from(width - PREFIX_WIDTH);
            spans.push(Span::raw(cut_or_padded(&item.text.name, name_width)));
        }
        MenuRow::Setting(setting) => spans.extend(setting_spans(setting, &item.text)),
    }

    if item.is_focused {
        for span in &mut spans {
            span.style = theme::STRONG.reversed();
        }
    }
    spans
}

/// Returns a setting's name, and its value between two arrows.
fn setting_spans(setting: Setting, text: &RowText) -> [Span<'static>; 4] {
    let name_style = match setting {
        Setting::Player(mark) => theme::mark_style(mark).bold(),
        _ => Style::new(),
    };
    let name_width = usize::from(NAME_WIDTH - PREFIX_WIDTH);
    let value_width = usize::from(VALUE_WIDTH - ARROWS_WIDTH);
    [
        Span::styled(format!("{:name_width$}", text.name), name_style),
        Span::styled("‹", theme::FAINT),
        Span::raw(centred(&text.value, value_width)),
        Span::styled("› ", theme::FAINT),
    ]
}

/// Returns the text in the middle of exactly so many columns. A name can have characters that take two.
fn centred(text: &str, width: usize) -> String {
    let indent = " ".repeat(width.saturating_sub(text.width()) / 2);
    cut_or_padded(&format!("{indent}{text}"), width)
}
