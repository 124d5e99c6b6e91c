//! The one table of keys. It feeds the routing, the footer and the help, so they cannot disagree.

use crossterm::event::KeyCode::{self, *};

use super::app::{Action, App, Direction, Prompt, Row, Run, Screen, State};
use super::hotspots::List;

pub struct Binding {
    pub keys: &'static [KeyCode],
    /// How the footer and the help spell the keys.
    pub label: &'static str,
    pub does: Does,
    /// Whether the keys work now.
    pub when: fn(&App) -> bool,
    /// For the footer, which leaves out an empty one.
    pub hint: fn(&App) -> &'static str,
    /// For the help, which leaves out an empty one.
    pub help: &'static str,
}

#[derive(Clone, Copy)]
pub enum Does {
    Just(Action),
    ByKey(fn(KeyCode, List) -> Option<Action>),
}

const ARROWS: &[KeyCode] = &[Left, Right, Up, Down, Char('h'), Char('l'), Char('k'), Char('j')];
const SIDEWAYS: &[KeyCode] = &[Left, Right, Char('h'), Char('l')];
const UP_AND_DOWN: &[KeyCode] = &[Up, Down, Char('k'), Char('j')];
#[rustfmt::skip]
const DIGITS: &[KeyCode] = &[
    Char('0'), Char('1'), Char('2'), Char('3'), Char('4'),
    Char('5'), Char('6'), Char('7'), Char('8'), Char('9'),
];

const MOVE: Does = Does::ByKey(|key, _| direction(key).map(Action::Move));
const GAME: &[Screen] = &[Screen::Turn, Screen::Autoplay, Screen::Prompt];

/// What a binding has unless it says otherwise.
const KEY: Binding =
    Binding { keys: &[], label: "", does: MOVE, when: |_| true, hint: |_| "", help: "" };

/// The footer shows them in this order, as far as there is room.
pub const BINDINGS: &[Binding] = &[
    Binding {
        keys: ARROWS,
        label: "←↑↓→",
        when: |app| on(app, &[Screen::Welcome, Screen::Turn]),
        hint: |app| match app.screen() {
            Screen::Welcome => "pick",
            _ if app.is_paused() => "",
            _ => "move",
        },
        help: "Move the cursor; h j k l do too",
        ..KEY
    },
    Binding {
        keys: UP_AND_DOWN,
        label: "↑↓",
        does: Does::ByKey(|key, list| direction(key).map(|way| list.scroll(way.step()))),
        when: |app| on(app, &[Screen::Help, Screen::Scores]),
        hint: |app| {
            if on(app, &[Screen::Scores]) && app.past_games().len() > 1 { "choose" } else { "" }
        },
        ..KEY
    },
    Binding {
        keys: &[Enter],
        label: "Enter",
        does: Does::Just(Action::Enter),
        hint: |app| match app.screen() {
            Screen::Welcome => "start",
            Screen::Turn if !app.is_paused() => "place",
            Screen::Scores if !app.past_games().is_empty() => "review",
            Screen::FinalScores => "leave",
            _ => "",
        },
        help: "Place a mark, or confirm; Space and a click do too",
        ..KEY
    },
    Binding { keys: &[Char(' ')], does: Does::Just(Action::Confirm), ..KEY },
    Binding {
        keys: DIGITS,
        label: "0-8",
        does: Does::ByKey(|key, _| Some(Action::Digit(key.as_char()?.to_digit(10)? as u8))),
        when: |app| on(app, &[Screen::Turn, Screen::Autoplay]),
        hint: |app| {
            let opening =
                app.series.setup.rules.is_3x3() && app.series.round.game.moves().is_empty();
            if opening && app.shown_cursor().is_some() { "cell" } else { "" }
        },
        help: "Place on that cell; on larger boards, type its number and Enter",
    },
    Binding {
        keys: &[Backspace],
        does: Does::Just(Action::Erase),
        when: |app| on(app, &[Screen::Turn]),
        ..KEY
    },
    Binding {
        keys: &[Char('1'), Char('2'), Char('r')],
        does: Does::ByKey(|key, _| {
            let rows = [Row::PlayComputer, Row::TwoPlayers, Row::Resume];
            let row = rows.into_iter().find(|&row| menu_key(row) == key.as_char())?;
            Some(Action::Pick(row, Direction::Right))
        }),
        when: |app| on(app, &[Screen::Welcome]),
        ..KEY
    },
    Binding {
        keys: &[Char('y'), Char('n')],
        label: "y/n",
        does: Does::ByKey(|key, _| Some(if key == Char('y') { Action::Yes } else { Action::No })),
        when: |app| on(app, &[Screen::Prompt]),
        hint: |_| "answer",
        help: "After a game: play another, or see the final scores",
    },
    Binding { keys: &[Char('e'), Char('s'), Char('o')], does: Does::Just(Action::Spell), ..KEY },
    Binding {
        keys: SIDEWAYS,
        label: "←→",
        when: |app| on(app, &[Screen::Prompt, Screen::Replay, Screen::Scores, Screen::FinalScores]),
        hint: |app| if app.shown().is_some() { "review" } else { "" },
        help: "After a game: step through its moves",
        ..KEY
    },
    Binding {
        keys: &[Char('a')],
        label: "a",
        does: Does::Just(Action::Autoplay),
        when: |app| on(app, GAME) || on(app, &[Screen::Welcome]),
        hint: |app| match app.screen() {
            Screen::Autoplay if app.series.setup.people() == 0 => "pause",
            Screen::Autoplay => "stop",
            Screen::Turn if app.is_paused() => "go on",
            Screen::Welcome => "",
            _ => "autoplay",
        },
        help: "Autoplay on or off; pause two computers",
    },
    Binding {
        keys: &[Char('c')],
        label: "c",
        does: Does::Just(Action::Continuous),
        when: |app| on(app, GAME) || on(app, &[Screen::Welcome]),
        hint: |app| match app.state {
            State::Autoplay(_) if app.run != Run::NONE => "last game",
            State::Autoplay(_) | State::Prompt(Prompt { autoplay: true, .. }) => "continuous",
            _ => "",
        },
        help: "Continuous play: game after game, without asking",
    },
    Binding {
        keys: &[Char('+'), Char('='), Char('-')],
        label: "+/-",
        does: Does::ByKey(|key, _| {
            Some(if key == Char('-') { Action::Slower } else { Action::Faster })
        }),
        hint: |app| if app.is_autoplaying() { "speed" } else { "" },
        help: "Faster, slower",
        ..KEY
    },
    Binding {
        keys: &[Char('t')],
        label: "t",
        does: Does::Just(Action::Tips),
        when: |app| app.shown().is_some(),
        hint: |app| if app.is_flat_out() { "" } else { "tips" },
        help: "Tips: what each free cell leads to",
    },
    Binding {
        keys: &[Char('u')],
        label: "u",
        does: Does::Just(Action::Undo),
        when: |app| on(app, GAME),
        hint: |app| {
            if app.is_autoplaying() || app.series.round.game.moves().is_empty() {
                ""
            } else {
                "undo"
            }
        },
        help: "Undo, back to your turn",
    },
    Binding {
        keys: &[Char('r')],
        label: "r",
        does: Does::Just(Action::Redo),
        when: |app| on(app, GAME),
        hint: |app| if app.series.round.game.can_redo() { "redo" } else { "" },
        help: "Redo",
    },
    Binding {
        keys: &[Tab],
        label: "Tab",
        does: Does::Just(Action::Scores),
        when: |app| !on(app, &[Screen::Help]),
        hint: |app| if app.overlays.is_empty() { "scores" } else { "" },
        help: "Open or close the scores, the chart and past games",
    },
    Binding {
        keys: &[PageUp, PageDown],
        label: "PgUp/PgDn",
        does: Does::ByKey(|key, list| {
            Some(list.scroll(list.page as isize * if key == PageUp { -1 } else { 1 }))
        }),
        help: "Scroll the move log; the wheel does too",
        ..KEY
    },
    Binding {
        keys: &[Esc],
        label: "Esc",
        does: Does::Just(Action::Back),
        when: |app| !on(app, &[Screen::Welcome]),
        hint: |app| if app.overlays.is_empty() { "menu" } else { "back" },
        help: "Close what is open; from a game, go to the menu",
    },
    Binding {
        keys: &[Char('?')],
        label: "?",
        does: Does::Just(Action::Help),
        hint: |app| if on(app, &[Screen::Help]) { "close" } else { "help" },
        help: "This help",
        ..KEY
    },
    Binding {
        keys: &[Char('q')],
        label: "q",
        does: Does::Just(Action::Quit),
        hint: |_| "quit",
        help: "Quit and print the scores; Ctrl-C does too",
        ..KEY
    },
];

pub fn action(key: KeyCode, app: &App, list: List) -> Option<Action> {
    let binding =
        BINDINGS.iter().find(|binding| binding.keys.contains(&key) && (binding.when)(app))?;
    match binding.does {
        Does::Just(action) => Some(action),
        Does::ByKey(choose) => choose(key, list),
    }
}

/// The key that picks a row of the welcome menu.
pub const fn menu_key(row: Row) -> Option<char> {
    match row {
        Row::Resume => Some('r'),
        Row::PlayComputer => Some('1'),
        Row::TwoPlayers => Some('2'),
        Row::Watch => Some('a'),
        _ => None,
    }
}

const fn direction(key: KeyCode) -> Option<Direction> {
    match key {
        Left | Char('h') => Some(Direction::Left),
        Right | Char('l') => Some(Direction::Right),
        Up | Char('k') => Some(Direction::Up),
        Down | Char('j') => Some(Direction::Down),
        _ => None,
    }
}

fn on(app: &App, screens: &[Screen]) -> bool {
    screens.contains(&app.screen())
}
