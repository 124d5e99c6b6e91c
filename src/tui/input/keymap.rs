//! The one table of keys. It feeds the routing, typed moves, the footer and the help, so they cannot disagree.

use Context::*;
use crossterm::event::KeyCode::{self, Char};
use itertools::Itertools;

use super::action::Direction::{Down, Left, Right, Up};
use super::action::{Action, Scroll};

/// What a screen is doing, which decides the keys that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Welcome,
    /// A game in which a typed move is played, or refused with a reason.
    Playing,
    /// A game between computers on a board where moves would be typed in several keys.
    Watching,
    Exploring,
    Prompt,
    Review,
    Puzzle,
    Solved,
    Lessons,

    Scores,
    Help,
    /// A game with a friend on another machine, and its end.
    PlayingFriend,
    FriendPrompt,
    /// The friend has asked to undo.
    Answering,
    /// Nothing goes on until a question has its yes or no.
    Question,
    /// Every character is text.
    Typing,
    Waiting,
}

impl Context {
    pub const fn takes_moves(self) -> bool {
        matches!(self, Playing | Exploring | Puzzle | PlayingFriend | Answering)
    }

    /// A move that is typed just too late is still read as one, so that its keys do nothing else.
    pub const fn reads_cells(self) -> bool {
        self.takes_moves() || matches!(self, Prompt | Solved | FriendPrompt)
    }
}

pub struct Binding {
    /// How the footer and the help spell the keys.
    pub label: &'static str,
    keys: &'static [(KeyCode, Action)],
    /// Where they do something. An empty list means everywhere.
    contexts: &'static [Context],
    /// Empty for a key that is shown beside what it does.
    help: &'static str,
}

impl Binding {
    /// What a click on it in the footer does, if all its keys do the same.
    pub fn only_action(&self) -> Option<Action> {
        self.keys.iter().map(|&(_, action)| action).all_equal_value().ok()
    }

    fn works_in(&self, context: Context) -> bool {
        self.contexts.is_empty() || self.contexts.contains(&context)
    }

    fn action(&self, key: KeyCode) -> Option<Action> {
        self.keys.iter().find(|&&(bound, _)| bound == key).map(|&(_, action)| action)
    }
}

/// Declares each binding by name, for the screens' footers, and lists them all in order.
macro_rules! bindings {
    ($($name:ident: $label:literal, [$($key:expr => $action:ident $(($of:expr))?),*] in $contexts:expr, $help:literal;)*) => {
        $(pub const $name: &Binding = &Binding {
            label: $label, keys: &[$(($key, Action::$action $(($of))?)),*], contexts: &$contexts, help: $help
        };)*
        const ALL: &[&Binding] = &[$($name),*];
    };
}

bindings! {
    ARROWS: "←↑↓→", [] in [Welcome, Playing, Exploring, Puzzle, Lessons, PlayingFriend], "Move the cursor; h j k l do too";
    ENTER: "Enter", [KeyCode::Enter => Confirm, Char(' ') => Confirm] in [],
        "Place a mark, or confirm; Space and a click do too";
    DIGITS: "0-8", [] in [Playing, Exploring, Puzzle, PlayingFriend], "Mark the cell with that number, on 3x3 or in ultimate";
    NAME: "h8", [] in [Playing, Exploring, Puzzle, PlayingFriend], "On larger boards: type a cell's name or number, then Enter";
    FIELD: ":", [] in [Playing, Exploring, Puzzle, PlayingFriend], "Type a cell at leisure, with no letter taken as a command";
    YES: "y", [Char('y') => Yes] in [Prompt, FriendPrompt, Solved, Answering, Question],
        "Answer yes. After a game, play another";
    NO: "n", [Char('n') => No] in [Prompt, FriendPrompt, Puzzle, Solved, Answering, Question],
        "After a game: see the final scores. Skip a puzzle or a lesson";
    SIDEWAYS: "←→", [
        KeyCode::Left => Move(Left), Char('h') => Move(Left),
        KeyCode::Right => Move(Right), Char('l') => Move(Right)
    ] in [Prompt, FriendPrompt, Review], "After a game: step through its moves";
    UP_DOWN: "↑↓", [
        KeyCode::Up => Move(Up), Char('k') => Move(Up),
        KeyCode::Down => Move(Down), Char('j') => Move(Down)
    ] in [Prompt, FriendPrompt, Review], "After a game: jump between its mistakes";
    PRACTISE: "p", [Char('p') => Practise] in [Prompt, FriendPrompt, Review],
        "After a game: play on from the position shown";
    ENDS: "Home/End", [KeyCode::Home => GoTo(0), KeyCode::End => GoTo(usize::MAX)]
        in [Prompt, FriendPrompt, Review], "After a game: its start, its end. A click in the log goes to that move";
    EXPLORE: "x", [Char('x') => Explore] in [Prompt, FriendPrompt, Review],
        "After a game: explore the position shown, moving for both sides";
        SUGGESTION: "s", [Char('s') => TakeSuggestion] in [Prompt, FriendPrompt],
        "After a game: take the lesson or the next level that is suggested";
    AUTOPLAY: "a", [Char('a') => Autoplay] in [Welcome, Playing, Watching, Prompt],
        "Autoplay on or off; pause two computers";
    CONTINUOUS: "c", [Char('c') => Continuous] in [Welcome, Playing, Watching, Prompt],
        "Continuous play: game after game, without asking";
    SPEED: "+/-", [Char('+') => Faster, Char('=') => Faster, Char('-') => Slower]
        in [Playing, Watching], "Faster, slower";
    TIPS: "t", [Char('t') => Tips] in [Playing, Watching, Exploring, Prompt, FriendPrompt, Review, Puzzle],
        "Tips: what each free cell leads to. In a puzzle or a lesson, a hint";
    REVEAL: "v", [Char('v') => Reveal] in [Puzzle, Exploring],
        "In a puzzle: view the answer. When exploring: the next mark of a forced win";
    UNDO: "u", [Char('u') => Undo] in [Playing, PlayingFriend, Exploring, Watching, Prompt], "Undo, back to your turn";
    GIVE_UP: "g", [Char('g') => OfferToResign] in [Playing, PlayingFriend, Answering], "Give up the game, after a question";
    BOARD: "b", [Char('b') => AnotherBoard] in [PlayingFriend, FriendPrompt], "For the host, between games: propose another board";
    NEW_CODE: "c", [Char('c') => NewCode] in [Waiting, PlayingFriend, FriendPrompt], "For the host, while the friend is away: a new code";
    REDO: "r", [Char('r') => Redo] in [Playing, Exploring, Watching], "Redo";
    SCORES: "Tab", [KeyCode::Tab => Scores] in [Welcome, Playing, Watching, Prompt, PlayingFriend, FriendPrompt, Scores],
        "Open or close the scores, the chart and past games";
    PAGES: "PgUp/PgDn", [
        KeyCode::PageUp => Scroll(Scroll::Pages(-1)), KeyCode::PageDown => Scroll(Scroll::Pages(1))
    ] in [Playing, Watching, Prompt, Review], "Scroll the move log; the wheel does too";
    BACK: "Esc", [KeyCode::Esc => Back] in [], "Close what is open; from a game, go to the menu";
    HELP: "?", [Char('?') => Help] in [], "This help";
    QUIT: "q", [Char('q') => Quit] in [], "Quit and print the scores; Ctrl-C does too";
    RESUME: "r", [Char('r') => Resume] in [Welcome], "";
    PLAY_COMPUTER: "1", [Char('1') => PlayComputer] in [Welcome], "";
    TWO_PLAYERS: "2", [Char('2') => TwoPlayers] in [Welcome], "";
    TWO_MACHINES: "3", [Char('3') => TwoMachines] in [Welcome], "";
        ULTIMATE: "4", [Char('4') => Ultimate] in [Welcome], "";
        LEARN: "5", [Char('5') => Learn] in [Welcome], "";
    NAMES: "n", [Char('n') => Names] in [Welcome], "On the welcome screen: type the players' names";
    ERASE: "Backspace", [KeyCode::Backspace => Erase] in [Typing], "";
    PUZZLES: "p", [Char('p') => Puzzles] in [Welcome], "";
}

/// A key, and a word for what it does on this screen.
pub type Hint = (&'static Binding, &'static str);

/// What the key does here or, if it has no use here, what it does elsewhere.
pub fn action(context: Context, key: KeyCode) -> Option<Action> {
    if let (Typing, Char(character)) = (context, key) {
        return Some(Action::Type(character));
    }
    let here = ALL.iter().filter(|binding| binding.works_in(context));
    here.chain(ALL).find_map(|binding| binding.action(key))
}

/// Whether a letter that could begin a cell's name must wait to see if a digit follows: it has a
/// command here, which the name could not take back.
pub fn waits(context: Context, letter: char) -> bool {
    let mut here = ALL.iter().filter(|binding| binding.works_in(context));
    !moves_cursor(letter) && here.any(|binding| binding.action(Char(letter)).is_some())
}

pub fn moves_cursor(letter: char) -> bool {
    matches!(action(Playing, Char(letter)), Some(Action::Move(_)))
}

/// The help for the keys that work in this context, and then for the rest.
pub fn key_help_from(context: Context) -> [Vec<(&'static str, &'static str)>; 2] {
    let helped = ALL.iter().filter(|binding| !binding.help.is_empty());
    let (here, elsewhere): (Vec<&&Binding>, _) =
        helped.partition(|binding| binding.works_in(context));
    [here, elsewhere]
        .map(|bindings| bindings.iter().map(|binding| (binding.label, binding.help)).collect())
}

/// Each key's label, and what it does.
pub fn key_help() -> impl Iterator<Item = (&'static str, &'static str)> {
    ALL.iter().map(|binding| (binding.label, binding.help)).filter(|(_, help)| !help.is_empty())
}
