//! Typing a move, one key at a time.
//!
//! - On 3x3, one digit is a move.
//! - On a larger board, a move is a cell's number and then Enter. Where the board shows letters, it
//!   can also be a cell's name, such as `h8`.
//! - In ultimate, a digit is a cell of the small board that must be played in. If the move is free,
//!   a first digit picks the board.
//! - On any board, `:` opens a field for a number or a name, in which no letter is a command.
//!
//! Outside that field, a column's letter can also be a cursor key or a command. A cursor key acts at
//! once, since moving the cursor does no harm. A command waits to see whether a digit follows.

use std::time::Duration;

use crossterm::event::KeyCode::{self, Backspace, Char, Enter, Esc};

use super::action::Action;
use super::{Context, keymap};
use crate::game::{IllegalMove, Labels, Position, Rules, Spot};

/// How long a command's letter waits for a digit that would make it part of a cell's name.
const COMMAND_DELAY: Duration = Duration::from_secs(1);
/// In ultimate a digit is a move by itself, so it makes a name with the letter of a cursor key only
/// if it comes this soon after it.
const MAX_PAUSE_IN_ULTIMATE_NAME: Duration = Duration::from_millis(600);

/// The most bytes that the field opened by `:` takes.
const MAX_FIELD_LENGTH: usize = 8;
/// The most digits that any cell's number has.
const MAX_DIGITS: usize = 3;

/// Ultimate's small boards, and the places in each, are numbered from 0 to this.
const LAST_PLACE: usize = 8;
const CENTRE_PLACE: usize = 4;

/// The part of a move that has been typed so far. Times count from the start of the program.
#[derive(Debug, Default)]
pub enum MoveEntry {
    /// No move has been begun.
    #[default]
    Idle,
    /// A letter has moved the cursor, and can still become the start of a cell's name.
    AfterCursorKey { letter: char, at: Duration },
    /// A letter is both a column and a command. It is the command unless a digit comes in time.
    DelayedCommand { letter: char, until: Duration },
    /// A cell's name or number has been begun with this text.
    Cell(String),
    /// A first digit has picked this small board, for a free move in ultimate.
    PickedBoard(usize),
    /// The field that `:` opens holds this text.
    Field(String),
}

/// What came of a key that was offered to a [`MoveEntry`].
pub enum KeyOutcome {
    /// The key is no part of a move, and should be looked up in the keymap.
    NotPartOfMove,
    /// The key was used, and there is nothing to do yet.
    Nothing,
    /// The key points at a cell or places a mark.
    Action(Action),
    /// The key ended a move that names no cell which can be played, for this reason.
    Refused(String),
}

impl MoveEntry {
    /// Returns when a delayed command is due, if there is one.
    pub const fn deadline(&self) -> Option<Duration> {
        match *self {
            Self::DelayedCommand { until, .. } => Some(until),
            _ => None,
        }
    }

    /// Returns the small board that the first digit of a move in ultimate has picked.
    pub const fn picked_board(&self) -> Option<usize> {
        match *self {
            Self::PickedBoard(board) => Some(board),
            _ => None,
        }
    }

    /// Stops waiting for a digit, and returns the key of the delayed command if there is one.
    pub fn take_delayed_command(&mut self) -> Option<KeyCode> {
        let Self::DelayedCommand { letter, .. } = *self else {
            return None;
        };
        *self = Self::Idle;
        Some(Char(letter))
    }

    /// Returns whether this key takes the place of a delayed command: a digit makes the letter a
    /// cell's name, and Esc or Backspace cancels it. Before any other key the command is due.
    pub const fn replaces_delayed_command(key: KeyCode) -> bool {
        matches!(key, Char('0'..='9') | Esc | Backspace)
    }

    /// Offers a key to the move that is being typed, and returns what came of it.
    ///
    /// `position` is the one whose cells can be typed now, if there is one. A move that was begun
    /// goes on without it, so that the rest is not taken for commands if the game ends meanwhile.
    pub fn handle_key(
        &mut self,
        key: KeyCode,
        context: Context,
        position: Option<&Position>,
        now: Duration,
    ) -> KeyOutcome {
        let rules = position.map(Position::rules);
        if rules.is_some_and(Rules::is_ultimate) {
            self.forget_old_cursor_key(now);
        }

        // The entry is idle after the key, unless one of the steps below says otherwise.
        let previous = std::mem::replace(self, Self::Idle);
        match (previous, key) {
            (Self::Field(text), Enter) => submit(&text, rules),
            (Self::Field(_), Esc) => KeyOutcome::Nothing,
            (Self::Field(text), Backspace) => self.erase_from_field(text, rules),
            (Self::Field(text), Char(character)) => self.add_to_field(text, character, rules),

            (Self::Cell(text), Enter | Char(' ')) => submit(&text, rules),
            (Self::Cell(_), Esc) => KeyOutcome::Nothing,
            (Self::Cell(text), Backspace) => self.erase_from_cell(text, rules),
            (Self::Cell(text), Char(digit @ '0'..='9')) => self.add_to_cell(text, digit, rules),

            (Self::DelayedCommand { .. } | Self::PickedBoard(_), Esc | Backspace) => {
                KeyOutcome::Nothing
            }
            (
                Self::AfterCursorKey { letter, .. } | Self::DelayedCommand { letter, .. },
                Char(digit @ '0'..='9'),
            ) => self.add_to_cell(letter.to_string(), digit, rules),

            (previous, Char(character)) => match position {
                Some(position) if character.is_ascii_digit() => {
                    self.begin_with_digit(character, position, previous.picked_board())
                }
                Some(_) if character == ':' => self.set_field(String::new(), rules),
                Some(position) => self.begin_with_letter(character, position.rules(), context, now),
                None => KeyOutcome::NotPartOfMove,
            },
            _ => KeyOutcome::NotPartOfMove,
        }
    }

    /// Forgets the letter of a cursor key once it is too old to begin a name in ultimate.
    fn forget_old_cursor_key(&mut self, now: Duration) {
        if let Self::AfterCursorKey { at, .. } = *self
            && now > at + MAX_PAUSE_IN_ULTIMATE_NAME
        {
            *self = Self::Idle;
        }
    }

    /// Handles a character that follows no part of a cell's name. Only a column's letter begins one.
    fn begin_with_letter(
        &mut self,
        letter: char,
        rules: Rules,
        context: Context,
        now: Duration,
    ) -> KeyOutcome {
        let cells_have_names = rules.labels() != Labels::Numbers;
        let is_column = cells_have_names && rules.column_of_letter(letter).is_some();
        if !is_column {
            return KeyOutcome::NotPartOfMove;
        }

        if keymap::moves_cursor(letter) {
            *self = Self::AfterCursorKey { letter, at: now };
            KeyOutcome::NotPartOfMove
        } else if keymap::waits(context, letter) {
            *self = Self::DelayedCommand { letter, until: now + COMMAND_DELAY };
            KeyOutcome::Nothing
        } else {
            self.set_cell(letter.to_string(), Some(rules))
        }
    }

    /// Handles a digit that follows no part of a cell's name or number.
    fn begin_with_digit(
        &mut self,
        digit: char,
        position: &Position,
        picked_board: Option<usize>,
    ) -> KeyOutcome {
        let rules = position.rules();
        if rules.is_ultimate() {
            self.type_digit_in_ultimate(digit, position, picked_board)
        } else if rules.is_3x3() {
            submit(&digit.to_string(), Some(rules))
        } else {
            self.set_cell(digit.to_string(), Some(rules))
        }
    }

    /// Plays in the small board that is given or was picked. If there is none, the digit picks one.
    fn type_digit_in_ultimate(
        &mut self,
        digit: char,
        position: &Position,
        picked_board: Option<usize>,
    ) -> KeyOutcome {
        let number = digit as usize - '0' as usize;
        if number > LAST_PLACE {
            return KeyOutcome::Refused(
                "the boards and their cells are numbered 0 to 8".to_owned(),
            );
        }

        match picked_board.or(position.target_board()) {
            Some(board) => KeyOutcome::Action(Action::Place(Spot { board, place: number }.cell())),
            None => self.pick_board(number, position),
        }
    }

    /// Picks a small board for a free move and points at its centre, unless it is closed.
    fn pick_board(&mut self, board: usize, position: &Position) -> KeyOutcome {
        let open_boards = position.small_boards().map_or(0, |boards| boards.open_boards());
        let is_open = open_boards & (1 << board) != 0;
        if !is_open {
            return KeyOutcome::Refused(
                Labels::BoardAndPlace.explain_illegal_move(IllegalMove::ClosedBoard(board)),
            );
        }

        *self = Self::PickedBoard(board);
        KeyOutcome::Action(Action::Point(Spot { board, place: CENTRE_PLACE }.cell()))
    }

    fn add_to_cell(&mut self, mut text: String, digit: char, rules: Option<Rules>) -> KeyOutcome {
        // One digit too many starts a new number.
        let digit_count = text.chars().filter(char::is_ascii_digit).count();
        if digit_count == MAX_DIGITS {
            text.clear();
        }
        text.push(digit);

        // If a cursor key and the digits after it spell no name, the digits are a cell's number.
        let starts_with_cursor_key = text.starts_with(keymap::moves_cursor);
        let names_no_cell = rules.is_some_and(|rules| rules.parse_cell(&text).is_err());
        if starts_with_cursor_key && names_no_cell {
            text.remove(0);
        }
        self.set_cell(text, rules)
    }

    fn erase_from_cell(&mut self, mut text: String, rules: Option<Rules>) -> KeyOutcome {
        text.pop();
        if text.is_empty() {
            return KeyOutcome::Nothing;
        }
        self.set_cell(text, rules)
    }

    fn add_to_field(
        &mut self,
        mut text: String,
        character: char,
        rules: Option<Rules>,
    ) -> KeyOutcome {
        if character.is_alphanumeric() && text.len() < MAX_FIELD_LENGTH {
            text.push(character);
        }
        self.set_field(text, rules)
    }

    /// Erases the field's last character, or closes the field if it is already empty.
    fn erase_from_field(&mut self, mut text: String, rules: Option<Rules>) -> KeyOutcome {
        if text.is_empty() {
            return KeyOutcome::Nothing;
        }
        text.pop();
        self.set_field(text, rules)
    }

    /// Keeps `text` as the name or number so far, and points at its cell if it has one.
    fn set_cell(&mut self, text: String, rules: Option<Rules>) -> KeyOutcome {
        let typed = point_at(&text, rules);
        *self = Self::Cell(text);
        typed
    }

    /// Keeps `text` in the field, and points at its cell if it has one.
    fn set_field(&mut self, text: String, rules: Option<Rules>) -> KeyOutcome {
        let typed = point_at(&text, rules);
        *self = Self::Field(text);
        typed
    }

    /// Returns the line that shows what has been typed and what can follow, if there is one to show.
    pub fn status_text(&self, context: Context) -> Option<String> {
        let takes_moves = context.takes_moves();
        match self {
            Self::Cell(text) | Self::Field(text) => {
                let text = text.to_ascii_uppercase();
                if takes_moves {
                    Some(format!("Cell {text}_  Enter plays it. Esc cancels."))
                } else {
                    Some(format!("{text}_  No move can be made now."))
                }
            }
            Self::DelayedCommand { letter, .. } if takes_moves => {
                let column = letter.to_ascii_uppercase();
                Some(format!(
                    "{column}_  Type the row, or wait a second to use {letter} as a command."
                ))
            }
            Self::PickedBoard(board) if takes_moves => {
                Some(format!("Board {board}, cell _  Type the cell's number. Esc cancels."))
            }
            Self::Idle
            | Self::AfterCursorKey { .. }
            | Self::DelayedCommand { .. }
            | Self::PickedBoard(_) => None,
        }
    }
}

/// Returns the action that moves the cursor to the cell that `text` spells, if it spells one.
fn point_at(text: &str, rules: Option<Rules>) -> KeyOutcome {
    let Some(rules) = rules else {
        return KeyOutcome::Nothing;
    };
    match rules.parse_cell(text) {
        Ok(cell) => KeyOutcome::Action(Action::Point(cell)),
        Err(_) => KeyOutcome::Nothing,
    }
}

/// Returns the action that places a mark on the cell that `text` spells, or why it spells none.
/// Nothing comes of an empty text, or of a move for which there is no longer a board.
fn submit(text: &str, rules: Option<Rules>) -> KeyOutcome {
    let Some(rules) = rules else {
        return KeyOutcome::Nothing;
    };
    if text.is_empty() {
        return KeyOutcome::Nothing;
    }
    match rules.parse_cell(text) {
        Ok(cell) => KeyOutcome::Action(Action::Place(cell)),
        Err(error) => KeyOutcome::Refused(error.to_string()),
    }
}
