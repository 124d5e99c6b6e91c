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
    ByKey(fn(KeyCode) -> Option<Action>),
    /// Only when the frame holds a list.
    ToList(fn(KeyCode, List) -> Option<Action>),
}

const ARROWS: &[KeyCode] = &[Left, Right, Up, Down, Char('h'), Char('l'), Char('k'), Char('j')];
const SIDEWAYS: &[KeyCode] = &[Left, Right, Char('h'), Char('l')];
const UP_AND_DOWN: &[KeyCode] = &[Up, Down, Char('k'), Char('j')];
#[rustfmt::skip]
const DIGITS: &[KeyCode] = &[
    Char('0'), Char('1'), Char('2'), Char('3'), Char('4'),
    Char('5'), Char('6'), Char('7'), Char('8'), Char('9'),
];

const MOVE: Does = Does::ByKey(|key| direction(key).map(Action::Move));
const DIGIT: Does = Does::ByKey(|key| Some(Action::Digit(key.as_char()?.to_digit(10)? as u8)));
const GAME: &[Screen] = &[Screen::Turn, Screen::Autoplay, Screen::Prompt];

/// What a binding has unless it says otherwise.
const KEY: Binding =
    Binding { keys: &[], label: "", does: MOVE, when: |_| true, hint: |_| "", help: "" };

/// The footer shows them in this order, as far as there is room.
pub const BINDINGS: &[Binding] = &[
    Binding {
        keys: &[Esc],
        label: "Esc",
        does: Does::Just(Action::Back),
        when: |app| !app.overlays.is_empty(),
        hint: |_| "back",
        ..KEY
    },
    Binding {
        keys: &[Enter, Char(' ')],
        label: "Enter",
        does: Does::ToList(|_, list| Some(Action::Open(list.at))),
        when: |app| on(app, &[Screen::Scores]),
        hint: |_| "review",
        ..KEY
    },
    Binding {
        keys: UP_AND_DOWN,
        label: "↑↓",
        does: Does::ToList(|key, list| direction(key).map(|way| list.scroll(way.step()))),
        when: |app| on(app, &[Screen::Help, Screen::Scores]),
        hint: |app| if on(app, &[Screen::Scores]) { "choose" } else { "" },
        ..KEY
    },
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
        keys: &[Enter],
        label: "Enter",
        does: Does::Just(Action::Enter),
        hint: |app| match app.screen() {
            Screen::Welcome => "start",
            Screen::Turn if !app.is_paused() => "place",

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
        does: DIGIT,
        when: |app| takes_digits(app) && app.series.setup.rules.is_3x3(),
        hint: |app| if is_opening(app) { "cell" } else { "" },
        help: "On 3x3: place a mark on that cell",
    },
    Binding {
        keys: DIGITS,
        label: "0-9",
        does: DIGIT,
        when: |app| takes_digits(app) && !app.series.setup.rules.is_3x3(),
        hint: |app| if is_opening(app) { "number" } else { "" },
        help: "On larger boards: type a cell's number, then Enter",
    },
    Binding {
        keys: &[Backspace],
        does: Does::Just(Action::Erase),
        when: |app| on(app, &[Screen::Turn]),
        ..KEY
    },
    menu_row(&[Char('r')], Row::Resume),
    menu_row(&[Char('1')], Row::PlayComputer),
    menu_row(&[Char('2')], Row::TwoPlayers),
    menu_row(&[Char('a')], Row::Watch),
    Binding {
        keys: &[Char('y'), Char('n')],
        label: "y/n",
        does: Does::ByKey(|key| Some(if key == Char('y') { Action::Yes } else { Action::No })),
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
        when: |app| on(app, GAME),
        hint: |app| match app.screen() {
            Screen::Autoplay if app.series.setup.people() == 0 => "pause",
            Screen::Autoplay => "stop",
            Screen::Turn if app.is_paused() => "go on",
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
        does: Does::ByKey(|key| {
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
        does: Does::ToList(|key, list| {
            Some(list.scroll(list.page as isize * if key == PageUp { -1 } else { 1 }))
        }),
        help: "Scroll the move log; the wheel does too",
        ..KEY
    },
    Binding {
        keys: &[Esc],
        label: "Esc",
        does: Does::Just(Action::Back),
        when: |app| on(app, GAME),
        hint: |_| "menu",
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

impl Binding {
    pub fn works(&self, app: &App, list: Option<List>) -> bool {
        (self.when)(app) && (list.is_some() || !matches!(self.does, Does::ToList(_)))
    }
}

fn bound_to(key: KeyCode) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.keys.contains(&key))
}

pub fn action(key: KeyCode, app: &App, list: Option<List>) -> Option<Action> {
    match bound_to(key).find(|binding| binding.works(app, list))?.does {
        Does::Just(action) => Some(action),
        Does::ByKey(choose) => choose(key),
        Does::ToList(choose) => choose(key, list?),
    }
}

/// Whether what the key does now depends on a list in the frame.
pub fn may_use_list(key: KeyCode, app: &App) -> bool {
    bound_to(key).any(|binding| (binding.when)(app) && matches!(binding.does, Does::ToList(_)))
}

/// Each key's label, and what it does.
pub fn key_help() -> impl Iterator<Item = (&'static str, &'static str)> {
    BINDINGS
        .iter()
        .filter(|binding| !binding.help.is_empty())
        .map(|binding| (binding.label, binding.help))
}

/// The key that picks a row of the welcome menu.
pub fn menu_key(row: Row) -> Option<char> {
    let picks = |binding: &&Binding| matches!(binding.does, Does::Just(Action::Pick(picked, _)) if picked == row);
    BINDINGS.iter().find(picks)?.keys[0].as_char()
}

const fn menu_row(keys: &'static [KeyCode], row: Row) -> Binding {
    Binding {
        keys,
        does: Does::Just(Action::Pick(row, Direction::Right)),
        when: |app| on(app, &[Screen::Welcome]),
        ..KEY
    }
}

fn takes_digits(app: &App) -> bool {
    on(app, &[Screen::Turn, Screen::Autoplay])
}

/// Until there is a move to undo, the footer has room to spare.
fn is_opening(app: &App) -> bool {
    app.shown_cursor().is_some() && app.series.round.game.moves().is_empty()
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
