//! Typing a move: a cell's number, its name where the board shows letters, or either after `:`.
//! In ultimate a digit is a cell of the board to play in or, where the move is free, first a board.

use std::time::Duration;

use crossterm::event::KeyCode::{self, Backspace, Char, Enter, Esc};

use super::action::Action;
use super::{Context, keymap};
use crate::game::{Cell, IllegalMove, Labels, Position, Rules, Spot};

/// How long a command's letter waits for a digit that would make it part of a cell's name.
const WAIT: Duration = Duration::from_secs(1);
/// In ultimate a digit is a move by itself, so it joins a cursor key's letter only if it comes this soon.
const NAME_IN_ULTIMATE: Duration = Duration::from_millis(600);
const LONGEST_FIELD: usize = 8;

#[derive(Debug, Default)]
pub enum MoveEntry {
    #[default]
    Idle,
    /// The letter moved the cursor at this time, and can still begin a name.
    AfterCursorKey(char, Duration),
    Waiting {
        command: char,
        until: Duration,
    },
    /// A name or a number, so far.
    Cell(String),
    /// The small board that a first digit has picked.
    Board(usize),
    /// What has been typed after `:`.
    Field(String),
}

/// What came of a key.
pub enum Typed {
    /// It was no part of a move.
    Command,
    Nothing,
    Action(Action),
    Refused(String),
}

impl MoveEntry {
    pub const fn deadline(&self) -> Option<Duration> {
        match self {
            Self::Waiting { until, .. } => Some(*until),
            _ => None,
        }
    }

    pub const fn picked_board(&self) -> Option<usize> {
        if let Self::Board(board) = *self { Some(board) } else { None }
    }

    /// Ends a wait, and gives the command that is now due.
    pub fn end_wait(&mut self) -> Option<KeyCode> {
        let Self::Waiting { command, .. } = *self else { return None };
        *self = Self::Idle;
        Some(Char(command))
    }

    /// Whether a waiting letter would take this key as its own: a digit, or a change of mind.
    pub const fn continues(key: KeyCode) -> bool {
        matches!(key, Char('0'..='9') | Esc | Backspace)
    }

    /// `board` is the one whose cells can be typed now. A move that was begun goes on without one, so
    /// that the rest of it is not taken for commands when the game ends meanwhile.
    pub fn key(
        &mut self,
        key: KeyCode,
        context: Context,
        board: Option<&Position>,
        now: Duration,
    ) -> Typed {
        let rules = board.map(Position::rules);
        let lettered = rules.filter(|rules| rules.labels() != Labels::Numbers);
        let is_column = |letter| lettered.is_some_and(|rules| rules.column_of(letter).is_some());
        if matches!(*self, Self::AfterCursorKey(_, at) if now > at + NAME_IN_ULTIMATE)
            && rules.is_some_and(Rules::is_ultimate)
        {
            *self = Self::Idle;
        }
        *self = match (std::mem::take(self), key) {
            (Self::Cell(text), Enter | Char(' ')) | (Self::Field(text), Enter) => {
                return place(&text, rules);
            }
            (Self::Cell(_) | Self::Field(_), Esc)
            | (Self::Waiting { .. } | Self::Board(_), Esc | Backspace) => Self::Idle,
            (Self::Cell(mut text), Backspace) => {
                text.pop();
                if text.is_empty() { Self::Idle } else { Self::Cell(text) }
            }
            (Self::Field(mut text), Backspace) => {
                text.pop().map_or(Self::Idle, |_| Self::Field(text))
            }
            (Self::Field(mut text), Char(c)) => {
                text.extend((c.is_alphanumeric() && text.len() < LONGEST_FIELD).then_some(c));
                Self::Field(text)
            }
            (
                Self::AfterCursorKey(letter, _) | Self::Waiting { command: letter, .. },
                Char(digit @ '0'..='9'),
            ) => Self::Cell(add_digit(letter.into(), digit, rules)),
            (Self::Cell(text), Char(digit @ '0'..='9')) => {
                Self::Cell(add_digit(text, digit, rules))
            }
            (_, Char(':')) if rules.is_some() => Self::Field(String::new()),
            (before, Char(digit @ '0'..='9'))
                if board.is_some_and(|board| board.small_boards().is_some()) =>
            {
                let picked = if let Self::Board(picked) = before { Some(picked) } else { None };
                return board
                    .map_or(Typed::Nothing, |board| self.small_board_digit(board, picked, digit));
            }
            (_, Char(digit @ '0'..='9')) => match rules {
                None => return Typed::Command,
                Some(rules) if rules.is_3x3() => return place(&digit.to_string(), Some(rules)),
                Some(_) => Self::Cell(digit.into()),
            },
            (_, Char(letter)) if is_column(letter) && keymap::moves_cursor(letter) => {
                *self = Self::AfterCursorKey(letter, now);
                return Typed::Command;
            }
            (_, Char(letter)) if is_column(letter) && keymap::waits(context, letter) => {
                Self::Waiting { command: letter, until: now + WAIT }
            }
            (_, Char(letter)) if is_column(letter) => Self::Cell(letter.into()),
            _ => return Typed::Command,
        };
        self.cell(rules).map_or(Typed::Nothing, |cell| Typed::Action(Action::Point(cell)))
    }

    fn small_board_digit(
        &mut self,
        position: &Position,
        picked: Option<usize>,
        digit: char,
    ) -> Typed {
        let number = digit as usize - '0' as usize;
        let is_open =
            position.small_boards().is_some_and(|boards| boards.open() >> number & 1 == 1);
        match picked.or(position.target()) {
            _ if number > 8 => Typed::Refused("the boards and their cells are 0 to 8".into()),
            Some(board) => Typed::Action(Action::Place(Spot { board, place: number }.cell())),
            None if !is_open => {
                Typed::Refused(Labels::Digits.refusal(IllegalMove::ClosedBoard(number)))
            }
            None => {
                *self = Self::Board(number);
                Typed::Action(Action::Point(Spot { board: number, place: 4 }.cell()))
            }
        }
    }

    fn cell(&self, rules: Option<Rules>) -> Option<Cell> {
        let (Self::Cell(text) | Self::Field(text)) = self else { return None };
        rules?.parse_cell(text).ok()
    }

    /// What has been typed, and what can follow.
    pub fn echo(&self, context: Context) -> Option<String> {
        match self {
            Self::Waiting { .. } | Self::Board(_) if !context.takes_moves() => None,
            Self::Board(board) => {
                Some(format!("Board {board}, cell _  Type its digit; Esc gives up"))
            }
            Self::Cell(text) | Self::Field(text) if !context.takes_moves() => {
                Some(format!("{}_  No move can be made now.", text.to_ascii_uppercase()))
            }
            Self::Idle | Self::AfterCursorKey(..) => None,
            Self::Waiting { command, .. } => {
                let column = command.to_ascii_uppercase();
                Some(format!("{column}_  type its row, or wait a second for the {command} key"))
            }
            Self::Cell(text) | Self::Field(text) => {
                Some(format!("Cell {}_  Enter places, Esc gives up", text.to_ascii_uppercase()))
            }
        }
    }
}

fn add_digit(mut text: String, digit: char, rules: Option<Rules>) -> String {
    // A fourth digit starts a new number.
    if text.matches(|c: char| c.is_ascii_digit()).count() == 3 {
        text.clear();
    }
    text.push(digit);
    // Digits that spell no name after a cursor key are a cell's number.
    if text.starts_with(keymap::moves_cursor)
        && rules.is_some_and(|rules| rules.parse_cell(&text).is_err())
    {
        text.remove(0);
    }
    text
}

fn place(text: &str, rules: Option<Rules>) -> Typed {
    match rules.filter(|_| !text.is_empty()).map(|rules| rules.parse_cell(text)) {
        None => Typed::Nothing,
        Some(Ok(cell)) => Typed::Action(Action::Place(cell)),
        Some(Err(error)) => Typed::Refused(error.to_string()),
    }
}
