//! The one table of keys. It feeds the routing, typed moves, the footer and the help, so they cannot
//! disagree.
//!
//! A key works only in the contexts that its row lists. A screen is never sent the action of a key that
//! does not work in its context, so it needs no guard of its own.

use Context::*;
use crossterm::event::KeyCode::{self, Char};
use itertools::Itertools;
use tui_input::InputRequest;

use super::action::Direction::{Down, Left, Right, Up};
use super::action::{Action, Scroll};

/// What a screen is doing, which decides the keys that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Welcome,
    /// A game at this keyboard, in which a typed move is played or refused with a reason.
    Playing,
    /// A game between two computers, on a board where a move would be typed in several keys.
    Watching,
    /// The question "Play another game?", after a game at this keyboard.
    Prompt,
    /// A game that goes on from a reviewed position, against the same opponent.
    Practising,
    PracticePrompt,
    /// A game that goes on from a reviewed position, with one person moving for both sides.
    Exploring,
    ExplorePrompt,
    /// A game with a friend on another machine.
    PlayingFriend,
    /// A game with a friend who waits for an answer, such as to a request to undo.
    Answering,
    FriendPrompt,
    Review,
    /// A puzzle or a step of a lesson that waits for its move.
    Puzzle,
    /// A puzzle or a step of a lesson that is over.
    Solved,
    /// The list of lessons.
    Lessons,
    Scores,
    Help,
    /// A question that stops everything until it has its yes or no.
    Question,
    /// A text field, in which every character is text.
    Typing,
    /// The lobby, while it waits for the other machine.
    Waiting,
}

/// The contexts in which a cell can be chosen.
const CHOOSING: &[Context] = &[Playing, Practising, Exploring, PlayingFriend, Answering, Puzzle];
/// The contexts in which a game has just ended.
const PROMPTS: &[Context] = &[Prompt, PracticePrompt, ExplorePrompt, FriendPrompt];
/// The contexts in which a finished game can be stepped through.
const REVIEWING: &[Context] = &[Prompt, PracticePrompt, ExplorePrompt, FriendPrompt, Review];
/// The contexts of a game with a friend on another machine.
const WITH_FRIEND: &[Context] = &[PlayingFriend, Answering, FriendPrompt];
/// The contexts of a game in play at this keyboard.
const IN_PLAY_HERE: &[Context] = &[Playing, Watching, Practising, Exploring];

impl Context {
    pub fn takes_moves(self) -> bool {
        CHOOSING.contains(&self)
    }

    /// Says whether typed keys can spell a cell. A move that is typed just too late is still read as
    /// one, so that its keys do nothing else.
    pub fn reads_cells(self) -> bool {
        self.takes_moves() || PROMPTS.contains(&self) || self == Solved
    }

    pub fn shows_remote_game(self) -> bool {
        WITH_FRIEND.contains(&self)
    }
}

/// One row of the table: some keys that belong together, and where they work.
pub struct Binding {
    /// How the footer and the help spell the keys.
    pub label: &'static str,
    keys: &'static [(KeyCode, Action)],
    scope: Scope,
    /// What the help says of the keys. A key that its screen shows beside what it does has no help.
    help: Option<&'static str>,
}

enum Scope {
    Everywhere,
    /// The keys work in every context of these groups.
    Only(&'static [&'static [Context]]),
}

impl Binding {
    /// Returns what a click on this binding in the footer does, if all its keys do the same.
    pub fn only_action(&self) -> Option<Action> {
        self.keys.iter().map(|&(_, action)| action).all_equal_value().ok()
    }

    pub fn works_in(&self, context: Context) -> bool {
        match self.scope {
            Scope::Everywhere => true,
            Scope::Only(groups) => groups.iter().any(|group| group.contains(&context)),
        }
    }

    fn action(&self, key: KeyCode) -> Option<Action> {
        let (_, action) = self.keys.iter().find(|(bound, _)| *bound == key)?;
        Some(*action)
    }
}

/// Declares each binding as a constant, for the screens' footers, and lists them all in `ALL`, in the
/// order of the help.
macro_rules! bindings {
    ($($name:ident { $($fields:tt)* })*) => {
        $(pub const $name: &Binding = &Binding { $($fields)* };)*
        const ALL: &[&Binding] = &[$($name),*];
    };
}

const SIDEWAYS_KEYS: &[(KeyCode, Action)] = &[
    (KeyCode::Left, Action::Move(Left)),
    (Char('h'), Action::Move(Left)),
    (KeyCode::Right, Action::Move(Right)),
    (Char('l'), Action::Move(Right)),
];

const UP_DOWN_KEYS: &[(KeyCode, Action)] = &[
    (KeyCode::Up, Action::Move(Up)),
    (Char('k'), Action::Move(Up)),
    (KeyCode::Down, Action::Move(Down)),
    (Char('j'), Action::Move(Down)),
];

const PAGE_KEYS: &[(KeyCode, Action)] = &[
    (KeyCode::PageUp, Action::Scroll(Scroll::Pages(-1))),
    (KeyCode::PageDown, Action::Scroll(Scroll::Pages(1))),
];

bindings! {
    ARROWS {
        label: "←↑↓→",
        keys: &[
            (KeyCode::Left, Action::Move(Left)),
            (Char('h'), Action::Move(Left)),
            (KeyCode::Right, Action::Move(Right)),
            (Char('l'), Action::Move(Right)),
            (KeyCode::Up, Action::Move(Up)),
            (Char('k'), Action::Move(Up)),
            (KeyCode::Down, Action::Move(Down)),
            (Char('j'), Action::Move(Down)),
        ],
        scope: Scope::Only(&[CHOOSING, &[Welcome, Lessons]]),
        help: Some("Move the cursor; h j k l do too"),
    }
    ENTER {
        label: "Enter",
        keys: &[(KeyCode::Enter, Action::Confirm), (Char(' '), Action::Confirm)],
        scope: Scope::Everywhere,
        help: Some("Place a mark, or confirm; Space and a click do too"),
    }
    // The next three rows are only for the help. `MoveEntry` reads the keys that spell a cell.
    DIGITS {
        label: "0-8",
        keys: &[],
        scope: Scope::Only(&[CHOOSING]),
        help: Some("Mark the cell with that number, on 3x3 or in ultimate"),
    }
    CELL_NAME {
        label: "h8",
        keys: &[],
        scope: Scope::Only(&[CHOOSING]),
        help: Some("On larger boards: type a cell's name or number, then Enter"),
    }
    CELL_FIELD {
        label: ":",
        keys: &[],
        scope: Scope::Only(&[CHOOSING]),
        help: Some("Type a cell at leisure, with no letter taken as a command"),
    }
    YES {
        label: "y",
        keys: &[(Char('y'), Action::Yes)],
        scope: Scope::Only(&[PROMPTS, &[Solved, Answering, Question]]),
        help: Some("Answer yes. After a game, play another"),
    }
    NO {
        label: "n",
        keys: &[(Char('n'), Action::No)],
        scope: Scope::Only(&[PROMPTS, &[Puzzle, Solved, Answering, Question]]),
        help: Some("After a game: see the final scores. Skip a puzzle or a lesson"),
    }
    SIDEWAYS {
        label: "←→",
        keys: SIDEWAYS_KEYS,
        scope: Scope::Only(&[REVIEWING]),
        help: Some("After a game: step through its moves"),
    }
    UP_DOWN {
        label: "↑↓",
        keys: UP_DOWN_KEYS,
        scope: Scope::Only(&[REVIEWING]),
        help: Some("After a game: jump between its mistakes"),
    }
    PRACTISE {
        label: "p",
        keys: &[(Char('p'), Action::Practise)],
        scope: Scope::Only(&[REVIEWING]),
        help: Some("After a game: play on from the position shown"),
    }
    ENDS {
        label: "Home/End",
        keys: &[(KeyCode::Home, Action::GoTo(0)), (KeyCode::End, Action::GoTo(usize::MAX))],
        scope: Scope::Only(&[REVIEWING]),
        help: Some("After a game: its start, its end. A click in the log goes to that move"),
    }
    EXPLORE {
        label: "x",
        keys: &[(Char('x'), Action::Explore)],
        scope: Scope::Only(&[REVIEWING]),
        help: Some("After a game: explore the position shown, moving for both sides"),
    }
    SUGGESTION {
        label: "s",
        keys: &[(Char('s'), Action::TakeSuggestion)],
        scope: Scope::Only(&[&[Prompt, PracticePrompt, FriendPrompt]]),
        help: Some("After a game: take the lesson or the next level that is suggested"),
    }
    AUTOPLAY {
        label: "a",
        keys: &[(Char('a'), Action::Autoplay)],
        scope: Scope::Only(&[&[Welcome, Playing, Watching, Prompt, Practising, PracticePrompt, Scores]]),
        help: Some("Autoplay on or off; pause two computers"),
    }
    CONTINUOUS {
        label: "c",
        keys: &[(Char('c'), Action::Continuous)],
        scope: Scope::Only(&[&[Welcome, Playing, Watching, Prompt, Scores]]),
        help: Some("Continuous play: game after game, without asking"),
    }
    SPEED {
        label: "+/-",
        keys: &[(Char('+'), Action::Faster), (Char('='), Action::Faster), (Char('-'), Action::Slower)],
        scope: Scope::Only(&[IN_PLAY_HERE, &[Welcome, Prompt, PracticePrompt, Scores]]),
        help: Some("Faster, slower"),
    }
    TIPS {
        label: "t",
        keys: &[(Char('t'), Action::Tips)],
        scope: Scope::Only(&[IN_PLAY_HERE, REVIEWING, &[Puzzle]]),
        help: Some("Tips: what each free cell leads to. In a puzzle or a lesson, a hint"),
    }
    REVEAL {
        label: "v",
        keys: &[(Char('v'), Action::Reveal)],
        scope: Scope::Only(&[&[Puzzle, Exploring]]),
        help: Some("In a puzzle: view the answer. When exploring: the next move of a sure win"),
    }
    UNDO {
        label: "u",
        keys: &[(Char('u'), Action::Undo)],
        scope: Scope::Only(&[CHOOSING, &[Watching, Prompt, PracticePrompt, ExplorePrompt]]),
        help: Some("Undo, back to your turn"),
    }
    GIVE_UP {
        label: "g",
        keys: &[(Char('g'), Action::OfferToResign)],
        scope: Scope::Only(&[&[Playing, Practising, PlayingFriend, Answering]]),
        help: Some("Give up the game, after a question"),
    }
    BOARD {
        label: "b",
        keys: &[(Char('b'), Action::AnotherBoard)],
        scope: Scope::Only(&[WITH_FRIEND]),
        help: Some("For the host, between games: propose another board"),
    }
    NEW_CODE {
        label: "c",
        keys: &[(Char('c'), Action::NewCode)],
        scope: Scope::Only(&[WITH_FRIEND, &[Waiting]]),
        help: Some("For the host, while the friend is away: a new code"),
    }
    REDO {
        label: "r",
        keys: &[(Char('r'), Action::Redo)],
        scope: Scope::Only(&[IN_PLAY_HERE]),
        help: Some("Redo"),
    }
    SCORES {
        label: "Tab",
        keys: &[(KeyCode::Tab, Action::Scores)],
        scope: Scope::Only(&[WITH_FRIEND, &[Welcome, Playing, Watching, Prompt, Scores, Review]]),
        help: Some("Open or close the scores, the chart and past games"),
    }
    PAGES {
        label: "PgUp/PgDn",
        keys: PAGE_KEYS,
        scope: Scope::Only(&[IN_PLAY_HERE, WITH_FRIEND, REVIEWING]),
        help: Some("Scroll the move log; the wheel does too"),
    }
    BACK {
        label: "Esc",
        keys: &[(KeyCode::Esc, Action::Back)],
        scope: Scope::Everywhere,
        help: Some("Close what is open; from a game, go to the menu"),
    }
    HELP {
        label: "?",
        keys: &[(Char('?'), Action::Help)],
        scope: Scope::Everywhere,
        help: Some("This help"),
    }
    QUIT {
        label: "q",
        keys: &[(Char('q'), Action::Quit)],
        scope: Scope::Everywhere,
        help: Some("Quit and print the scores; Ctrl-C does too"),
    }
    NAMES {
        label: "n",
        keys: &[(Char('n'), Action::Names)],
        scope: Scope::Only(&[&[Welcome]]),
        help: Some("On the welcome screen: type the players' names, or change who is playing"),
    }
    RESUME {
        label: "r",
        keys: &[(Char('r'), Action::Resume)],
        scope: Scope::Only(&[&[Welcome]]),
        help: None,
    }
    PLAY_COMPUTER {
        label: "1",
        keys: &[(Char('1'), Action::PlayComputer)],
        scope: Scope::Only(&[&[Welcome]]),
        help: None,
    }
    TWO_PLAYERS {
        label: "2",
        keys: &[(Char('2'), Action::TwoPlayers)],
        scope: Scope::Only(&[&[Welcome]]),
        help: None,
    }
    TWO_MACHINES {
        label: "3",
        keys: &[(Char('3'), Action::TwoMachines)],
        scope: Scope::Only(&[&[Welcome]]),
        help: None,
    }
    ULTIMATE {
        label: "4",
        keys: &[(Char('4'), Action::Ultimate)],
        scope: Scope::Only(&[&[Welcome]]),
        help: None,
    }
    LEARN {
        label: "5",
        keys: &[(Char('5'), Action::Learn)],
        scope: Scope::Only(&[&[Welcome]]),
        help: None,
    }
    PUZZLES {
        label: "p",
        keys: &[(Char('p'), Action::Puzzles)],
        scope: Scope::Only(&[&[Welcome]]),
        help: None,
    }
    LIST_ROWS {
        label: "↑↓",
        keys: UP_DOWN_KEYS,
        scope: Scope::Only(&[&[Lessons, Scores, Help, Typing]]),
        help: None,
    }
    LIST_PAGES {
        label: "PgUp/PgDn",
        keys: PAGE_KEYS,
        scope: Scope::Only(&[&[Scores, Help]]),
        help: None,
    }
    SCORE_PAGES {
        label: "←→",
        keys: SIDEWAYS_KEYS,
        scope: Scope::Only(&[&[Scores]]),
        help: None,
    }
    // The decoder reads the editing keys of a text field, except for an arrow that came torn.
    TEXT_CURSOR {
        label: "←→",
        keys: &[
            (KeyCode::Left, Action::Edit(InputRequest::GoToPrevChar)),
            (KeyCode::Right, Action::Edit(InputRequest::GoToNextChar)),
        ],
        scope: Scope::Only(&[&[Typing]]),
        help: None,
    }
}

/// What the person is told of a key that has no use in the current context.
pub const NO_USE_HERE: &str = "That key does nothing here. Press ? for the keys.";

/// A key, and a word for what it does on this screen.
pub type Hint = (&'static Binding, &'static str);

/// A key's label, and what the help says of it.
pub type KeyHelp = (&'static str, &'static str);

/// Returns what a key does in this context, if it works there.
pub fn action(context: Context, key: KeyCode) -> Option<Action> {
    if context == Typing
        && let Char(character) = key
    {
        return Some(Action::Edit(InputRequest::InsertChar(character)));
    }
    let mut bindings_here = ALL.iter().filter(|binding| binding.works_in(context));
    bindings_here.find_map(|binding| binding.action(key))
}

/// Returns what to tell the person about a key that does not work in this context. A few keys that
/// people expect to work have a reason of their own.
pub fn why_not(context: Context, key: KeyCode) -> &'static str {
    match (context, action(Playing, key)) {
        (PlayingFriend | Answering | FriendPrompt, Some(Action::Autoplay)) => {
            "Autoplay is off in a game with a friend."
        }
        (PlayingFriend | Answering, Some(Action::Tips)) => "Tips are off until the game ends.",
        (FriendPrompt, Some(Action::Undo)) => "The game is over. Press x to explore it.",
        _ => NO_USE_HERE,
    }
}

/// Says whether a letter that could begin a cell's name must wait to see if a digit follows. It must if
/// it also has a command here, since the name could not take that command back.
pub fn waits(context: Context, letter: char) -> bool {
    !moves_cursor(letter) && action(context, Char(letter)).is_some()
}

pub fn moves_cursor(letter: char) -> bool {
    ARROWS.action(Char(letter)).is_some()
}

/// The help for every key, in two lists.
pub struct HelpInContext {
    /// The keys that work in the context.
    pub here: Vec<KeyHelp>,
    pub elsewhere: Vec<KeyHelp>,
}

pub fn help_in(context: Context) -> HelpInContext {
    let mut lists = HelpInContext { here: Vec::new(), elsewhere: Vec::new() };
    for binding in ALL {
        let Some(help) = binding.help else { continue };
        if binding.works_in(context) {
            lists.here.push((binding.label, help));
        } else {
            lists.elsewhere.push((binding.label, help));
        }
    }
    lists
}

/// Returns the help for every key, whatever its context, for the manual page.
pub fn key_help() -> impl Iterator<Item = KeyHelp> {
    ALL.iter().filter_map(|binding| Some((binding.label, binding.help?)))
}
