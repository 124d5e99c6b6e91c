//! The welcome screen: the title and the menu.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::sheet::Sheet;
use super::{piece, theme};
use crate::game::{Mark, Rules};
use crate::players::{Level, Player, WHOLE_TREE_CELLS, solves_every_position};
use crate::series::First;
use crate::tui::app::{Action, App, Direction, Menu, Row};
use crate::tui::keymap::menu_key;

/// The columns of a row: its name, its value between arrows, and a note if there is room.
const NAME: u16 = 12;
const VALUE: u16 = 21;
const NOTE: u16 = 41;

pub fn draw(sheet: &mut Sheet, area: Rect, app: &App, menu: &Menu) {
    let mut rows: Vec<_> = menu.rows().into_iter().map(Some).collect();
    let wide = area.width >= NAME + VALUE + NOTE + 2;
    let airy = area.height >= rows.len() as u16 + 6;
    if airy {
        rows.insert(rows.iter().flatten().take_while(|row| !row.is_setting()).count(), None);
    }
    let (title, note) = (1 + u16::from(airy), if wide { 0 } else { 1 + u16::from(airy) });
    let list = (rows.len() as u16).min(area.height - title - note);
    // The logo keeps its size while a custom board's rows come and go.
    let logo = area.height.checked_sub(20).map(|spare| (piece::LEAST_ROWS + spare * 2 / 3).min(13));
    let heights = [logo.map_or(0, |rows| rows + 1), title, list, note];
    let area = area.centered_vertically(Constraint::Length(heights.iter().sum()));
    let [logo_area, title, list, note] =
        Layout::vertical(heights.map(Constraint::Length)).areas(area);

    if let Some(height) = logo {
        let width = 2 * height + 2;
        let strip =
            Rect { height, ..logo_area }.centered_horizontally(Constraint::Length(3 * width));
        for (index, mark) in (0..).zip([Mark::X, Mark::O, Mark::X]) {
            piece::draw(
                sheet,
                Rect { x: strip.x + index * width, width, ..strip },
                mark,
                theme::mark(mark),
            );
        }
    }
    sheet.render(Line::styled("Welcome to Tic-Tac-Toe", theme::STRONG).centered(), title);

    let list =
        list.centered_horizontally(Constraint::Length(NAME + VALUE + if wide { NOTE } else { 0 }));
    let focus = rows.iter().position(|&row| row == Some(menu.focus)).unwrap_or(0);
    let top = (focus + 2).min(rows.len()).saturating_sub(list.height.into());
    sheet.scroll_marks(
        Rect { width: list.width + 2, ..list },
        top > 0,
        top + usize::from(list.height) < rows.len(),
    );
    for (row, area) in rows.into_iter().skip(top).zip(list.rows()) {
        if let Some(row) = row {
            draw_row(sheet, area, app, menu, row);
        }
    }
    if let Some(last) = note.rows().next_back() {
        sheet.render(Line::styled(describe(app, menu, menu.focus), theme::FAINT).centered(), last);
    }
}

fn draw_row(sheet: &mut Sheet, area: Rect, app: &App, menu: &Menu, row: Row) {
    let focused = row == menu.focus;
    let [name_area, value_area, note_area] = Layout::horizontal([
        Constraint::Length(NAME),
        Constraint::Length(VALUE),
        Constraint::Fill(1),
    ])
    .areas(area);
    let (name, value) = name_and_value(app, menu, row);
    let key = Span::styled(format!("{} ", menu_key(row).unwrap_or(' ')), theme::STRONG);
    let name = match row {
        Row::Player(mark) => theme::mark_span(mark),
        _ => name.into(),
    };
    sheet.render(
        Line::from(vec![if focused { "▸ " } else { "  " }.into(), key, " ".into(), name]),
        area,
    );
    sheet.hotspots.add(name_area.union(value_area), Action::Pick(row, Direction::Right));
    if row.is_setting() {
        let arrow = |text| Span::styled(text, if focused { Style::new() } else { theme::FAINT });
        let value = format!("{value:^width$}", width = usize::from(VALUE) - 3);
        sheet.render(Line::from(vec![arrow("‹"), value.into(), arrow("›")]), value_area);
        sheet.hotspots.add(Rect { width: 3, ..value_area }, Action::Pick(row, Direction::Left));
    }
    if focused {
        sheet.restyle(name_area.union(value_area), Style::reset().bold().reversed());
    }
    let style = if focused { Style::new() } else { theme::FAINT };
    sheet.render(Line::styled(format!("  {}", describe(app, menu, row)), style), note_area);
}

fn name_and_value(app: &App, menu: &Menu, row: Row) -> (&'static str, String) {
    let rules = menu.setup.rules;
    match row {
        Row::Resume => ("Resume the game", String::new()),
        Row::PlayComputer => ("Play the computer", String::new()),
        Row::TwoPlayers => ("Two players", String::new()),
        Row::Watch => ("Watch autoplay", String::new()),
        Row::Player(mark) => ("", menu.setup.players[mark].to_string()),
        Row::Board if menu.is_custom() => ("Board", "custom".into()),
        Row::Board => ("Board", format!("{}x{}", rules.width(), rules.height())),
        Row::Width => ("Width", rules.width().to_string()),
        Row::Height => ("Height", rules.height().to_string()),
        Row::Line => ("Line", format!("{} in a row", rules.win())),
        Row::Misere => ("Misère", if rules.misere() { "on" } else { "off" }.into()),
        Row::First => {
            let who = match menu.setup.first {
                First::Toss => "coin toss".into(),
                First::Always(mark) => mark.to_string(),
                First::Alternate => "alternate".into(),
            };
            ("Starts", who)
        }
        Row::Speed => ("Speed", app.speed.word().into()),
    }
}

fn describe(app: &App, menu: &Menu, row: Row) -> String {
    let (setup, round) = (menu.setup_for(row), &app.series.round);
    match row {
        Row::Resume => format!("{}, at move {}", round.game.rules(), round.game.moves().len() + 1),
        Row::PlayComputer => {
            let person = if setup.is_person(Mark::X) { Mark::X } else { Mark::O };
            format!("You are {person}, against {}", setup.players[person.other()])
        }
        Row::TwoPlayers => "Take turns at one keyboard".into(),
        Row::Watch => {
            format!("{} against {}", setup.level(Mark::X).word(), setup.level(Mark::O).word())
        }
        Row::Player(mark) => how_it_plays(setup.players[mark], setup.rules).into(),
        Row::Board => format!("{} in a row", setup.rules.win()),
        Row::Width | Row::Height => "From 3 to 19".into(),
        Row::Line => "From 3 to the longer side".into(),
        Row::Misere if setup.rules.misere() => "Completing a line loses".into(),
        Row::Misere => "Completing a line wins".into(),
        Row::First => "Who moves first in each game".into(),
        Row::Speed => "The pace of computer moves".into(),
    }
}

const fn how_it_plays(player: Player, rules: Rules) -> &'static str {
    match player.level() {
        None => "A person, by keys or mouse",
        Some(Level::Random) => "Picks any free cell",
        Some(Level::Easy | Level::Medium) if rules.misere() => {
            "Avoids completing a line while it can"
        }
        Some(Level::Easy) => "Takes a win, but never blocks",
        Some(Level::Medium) => "Wins or blocks, but can be forked",
        Some(Level::Expert) if rules.cell_count() <= WHOLE_TREE_CELLS => {
            "Plays perfectly, and sets traps"
        }
        Some(Level::Expert) if solves_every_position(rules) => "Plays perfectly",
        Some(Level::Expert) if rules.misere() => "Keeps out of its own lines",
        Some(Level::Expert) => "Looks many moves ahead",
    }
}
