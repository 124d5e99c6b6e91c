//! The one table of keys. It feeds the routing, the footer and the help, so they cannot disagree.

use crossterm::event::KeyCode::{self, Char};

use super::action::Direction::{Down, Left, Right, Up};
use super::action::{Action, Scroll};

pub struct Binding {
    /// How the footer and the help spell the keys.
    pub label: &'static str,
    keys: &'static [(KeyCode, Action)],
    help: &'static str,
}

impl Binding {
    const fn new(
        label: &'static str,
        keys: &'static [(KeyCode, Action)],
        help: &'static str,
    ) -> Self {
        Self { label, keys, help }
    }

    /// What a click on it in the footer does, if all its keys do the same.
    pub fn only_action(&self) -> Option<Action> {
        let &(_, first) = self.keys.first()?;
        self.keys.iter().all(|&(_, action)| action == first).then_some(first)
    }
}

/// Declares each binding by name, for the screens' footers, and lists them all in order.
macro_rules! bindings {
    ($($name:ident: $label:literal, [$($key:expr => $action:expr),*], $help:literal;)*) => {
        $(pub const $name: &Binding = &Binding::new($label, &[$(($key, $action)),*], $help);)*
        const ALL: &[&Binding] = &[$($name),*];
    };
}

bindings! {
    ARROWS: "←↑↓→", [], "Move the cursor; h j k l do too";
    ENTER: "Enter", [KeyCode::Enter => Action::Confirm, Char(' ') => Action::Confirm],
        "Place a mark, or confirm; Space and a click do too";
    DIGITS: "0-8", [], "On 3x3: place a mark on that cell";
    NAME: "h8", [], "On larger boards: type a cell's name or number, then Enter";
    FIELD: ":", [], "Type a cell at leisure, with no letter taken as a command";
    YES: "y", [Char('y') => Action::Yes], "After a game: play another";
    NO: "n", [Char('n') => Action::No], "After a game: see the final scores. In a puzzle, skip it";
    SIDEWAYS: "←→", [
        KeyCode::Left => Action::Move(Left), Char('h') => Action::Move(Left),
        KeyCode::Right => Action::Move(Right), Char('l') => Action::Move(Right)
    ], "After a game: step through its moves";
    UP_DOWN: "↑↓", [
        KeyCode::Up => Action::Move(Up), Char('k') => Action::Move(Up),
        KeyCode::Down => Action::Move(Down), Char('j') => Action::Move(Down)
    ], "After a game: jump between its mistakes";
    PRACTISE: "p", [Char('p') => Action::Practise], "After a game: play on from the position shown";
    AUTOPLAY: "a", [Char('a') => Action::Autoplay], "Autoplay on or off; pause two computers";
    CONTINUOUS: "c", [Char('c') => Action::Continuous],
        "Continuous play: game after game, without asking";
    SPEED: "+/-", [
        Char('+') => Action::Faster, Char('=') => Action::Faster, Char('-') => Action::Slower
    ], "Faster, slower";
    TIPS: "t", [Char('t') => Action::Tips], "Tips: what each free cell leads to. In a puzzle, a hint";
    REVEAL: "v", [Char('v') => Action::Reveal], "In a puzzle: view the answer";
    UNDO: "u", [Char('u') => Action::Undo], "Undo, back to your turn";
    REDO: "r", [Char('r') => Action::Redo], "Redo";
    SCORES: "Tab", [KeyCode::Tab => Action::Scores],
        "Open or close the scores, the chart and past games";
    PAGES: "PgUp/PgDn", [
        KeyCode::PageUp => Action::Scroll(Scroll::Pages(-1)),
        KeyCode::PageDown => Action::Scroll(Scroll::Pages(1))
    ], "Scroll the move log; the wheel does too";
    BACK: "Esc", [KeyCode::Esc => Action::Back], "Close what is open; from a game, go to the menu";
    HELP: "?", [Char('?') => Action::Help], "This help";
    QUIT: "q", [Char('q') => Action::Quit], "Quit and print the scores; Ctrl-C does too";
}

/// A key, and a word for what it does on this screen.
pub type Hint = (&'static Binding, &'static str);

pub fn action(key: KeyCode) -> Option<Action> {
    let mut keys = ALL.iter().flat_map(|binding| binding.keys);
    keys.find(|&&(bound, _)| bound == key).map(|&(_, action)| action)
}

/// Each key's label, and what it does.
pub fn key_help() -> impl Iterator<Item = (&'static str, &'static str)> {
    ALL.iter().map(|binding| (binding.label, binding.help))
}
