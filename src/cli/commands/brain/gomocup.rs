//! This module plays by the Gomocup protocol.
//!
//! The manager sends one command on each line, and the brain answers most of them with one line. A cell
//! is a column and a row, from 0 at the top left.
//!
//! The *brain* is this program, playing as an engine, and the *manager* is the program that runs
//! the games and asks it for moves.

use std::io::{self, Write};
use std::time::Instant;

use super::MoveChooser;
use super::settings::ManagerSettings;
use crate::cli::console::input_lines;
use crate::game::{BySide, Cell, Cells, Mark, Position, RuleFields, Rules};
use crate::players::bot::gomocup_lines;
use crate::text::printable;

/// The protocol speaks only of the brain's own marks and its opponent's, so the brain is always X.
const OWN_MARK: Mark = Mark::X;
const OPPONENT_MARK: Mark = Mark::O;

/// A `Refusal` says why a command cannot be carried out. It is sent after the word `ERROR`.
type Refusal = String;

/// Answers each command that comes on standard input, until `END` or the end of the input.
pub fn serve(chooser: MoveChooser) -> anyhow::Result<()> {
    let mut brain = Brain::new(chooser);
    let mut lines = input_lines();

    while let Some(line) = lines.next_non_empty_line()? {
        let answer = match line.text {
            Ok(text) if is_command(&text, "END") => break,
            Ok(text) => brain.handle_line(&text),
            Err(too_long) => Err(too_long.to_string()),
        };
        match answer {
            Ok(None) => {}
            Ok(Some(answer)) => writeln!(io::stdout(), "{answer}")?,
            Err(refusal) => writeln!(io::stdout(), "ERROR {}", printable(&refusal))?,
        }
    }
    Ok(())
}

/// A `Brain` holds all that the manager has said about the game so far.
struct Brain {
    chooser: MoveChooser,
    settings: ManagerSettings,
    /// The board's width and height are unknown until `START` or `RECTSTART` gives them.
    board_size: Option<(usize, usize)>,
    marks: BySide<Cells>,
    /// This is present between `BOARD` and `DONE`, while the manager lists the marks of a position.
    board_listing: Option<BoardListing>,
}

/// A `BoardListing` says how the lines since `BOARD` have gone. None of them gets an answer, so the
/// first refusal is kept until `DONE`.
enum BoardListing {
    Valid,
    Refused(Refusal),
}

impl Brain {
    fn new(chooser: MoveChooser) -> Self {
        Self {
            chooser,
            settings: ManagerSettings::default(),
            board_size: None,
            marks: BySide::default(),
            board_listing: None,
        }
    }

    /// Acts on one line from the manager, and returns the answer if the line gets one.
    fn handle_line(&mut self, line: &str) -> Result<Option<String>, Refusal> {
        if let Some(listing) = self.board_listing.take() {
            return self.continue_board_listing(listing, line);
        }

        let (command, argument) = gomocup_lines::split_command(line);
        match command.as_str() {
            "BOARD" => {
                self.begin_board_listing();
                Ok(None)
            }
            "INFO" => {
                self.settings.apply_info(argument);
                Ok(None)
            }
            _ => {
                let answer = self.answer_command(&command, argument)?;
                Ok(Some(answer))
            }
        }
    }

    /// Carries out one of the commands that are answered at once, and returns the answer.
    fn answer_command(&mut self, command: &str, argument: &str) -> Result<String, Refusal> {
        const NO_SIZE: &str = "give the board's size, as in START 15 or RECTSTART 7,5";

        match command {
            "START" => {
                let [side] = gomocup_lines::parse_numbers(argument).ok_or(NO_SIZE)?;
                self.start_board(side, side)?;
                Ok("OK".into())
            }
            "RECTSTART" => {
                let [width, height] = gomocup_lines::parse_numbers(argument).ok_or(NO_SIZE)?;
                self.start_board(width, height)?;
                Ok("OK".into())
            }
            "RESTART" => {
                self.clear_board()?;
                Ok("OK".into())
            }
            "BEGIN" => self.make_move(),
            "TURN" => {
                let cell = self.parse_cell(argument)?;
                self.place_mark(OPPONENT_MARK, cell)?;
                self.make_move()
            }
            // The manager dictates the brain's own move, and expects to hear it back.
            "PLAY" => {
                let cell = self.parse_cell(argument)?;
                self.place_mark(OWN_MARK, cell)?;
                Ok(argument.replace(char::is_whitespace, ""))
            }
            "TAKEBACK" => {
                let cell = self.parse_cell(argument)?;
                self.remove_mark(cell)?;
                Ok("OK".into())
            }
            "ABOUT" => Ok(format!(r#"name="tictactoe", version="{}""#, env!("CARGO_PKG_VERSION"))),
            _ => Ok("UNKNOWN command".into()),
        }
    }

    fn begin_board_listing(&mut self) {
        let listing = match self.clear_board() {
            Ok(()) => BoardListing::Valid,
            Err(refusal) => BoardListing::Refused(refusal),
        };
        self.board_listing = Some(listing);
    }

    /// Acts on a line that follows `BOARD`. Only `DONE` gets an answer, and it ends the listing.
    fn continue_board_listing(
        &mut self,
        mut listing: BoardListing,
        line: &str,
    ) -> Result<Option<String>, Refusal> {
        if is_command(line, "DONE") {
            return match listing {
                BoardListing::Valid => Ok(Some(self.make_move()?)),
                BoardListing::Refused(refusal) => Err(refusal),
            };
        }

        if matches!(listing, BoardListing::Valid)
            && let Err(refusal) = self.place_listed_mark(line)
        {
            listing = BoardListing::Refused(refusal);
        }
        self.board_listing = Some(listing);
        Ok(None)
    }

    /// Places the mark of one line under `BOARD`, which gives a column, a row and the mark's owner.
    fn place_listed_mark(&mut self, line: &str) -> Result<(), Refusal> {
        const BAD_LINE: &str = "each line between BOARD and DONE must be X,Y,1 or X,Y,2";

        let [column, row, owner] = gomocup_lines::parse_numbers(line).ok_or(BAD_LINE)?;
        // The protocol writes 1 for a mark of the brain's own, and 2 for one of its opponent's.
        let mark = match owner {
            1 => OWN_MARK,
            2 => OPPONENT_MARK,
            _ => return Err(BAD_LINE.into()),
        };
        let cell = self.cell_at(column, row)?;
        self.place_mark(mark, cell)
    }

    /// Begins a game on an empty board of this size, if the size can be played.
    fn start_board(&mut self, width: i64, height: i64) -> Result<(), Refusal> {
        // A negative side becomes 0, which the rules refuse as too small.
        let width = usize::try_from(width).unwrap_or(0);
        let height = usize::try_from(height).unwrap_or(0);
        if let Err(error) = Rules::new(RuleFields::of_size(width, height)) {
            return Err(error.to_string());
        }

        self.board_size = Some((width, height));
        self.clear_board()
    }

    /// Removes every mark, and then fails if the settings do not give rules that can be played.
    fn clear_board(&mut self) -> Result<(), Refusal> {
        self.marks = BySide::default();
        self.rules()?;
        Ok(())
    }

    fn rules(&self) -> Result<Rules, Refusal> {
        let board_size = self.board_size.ok_or("START must come first")?;
        self.settings.rules(board_size)
    }

    fn parse_cell(&self, text: &str) -> Result<Cell, Refusal> {
        let [column, row] = gomocup_lines::parse_numbers(text)
            .ok_or("a cell must be given as two numbers, as in 7,7")?;
        self.cell_at(column, row)
    }

    fn cell_at(&self, column: i64, row: i64) -> Result<Cell, Refusal> {
        let rules = self.rules()?;
        rules.cell_from_top(column, row).ok_or_else(|| format!("{column},{row} is off the board"))
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks[mark].contains(cell))
    }

    fn place_mark(&mut self, mark: Mark, cell: Cell) -> Result<(), Refusal> {
        if self.mark_at(cell).is_some() {
            return Err("that cell is taken".into());
        }
        self.marks[mark].insert(cell);
        Ok(())
    }

    fn remove_mark(&mut self, cell: Cell) -> Result<(), Refusal> {
        let mark = self.mark_at(cell).ok_or("that cell is free")?;
        self.marks[mark].remove(cell);
        Ok(())
    }

    /// Chooses and plays the brain's move, and returns it as the protocol spells it.
    fn make_move(&mut self) -> Result<String, Refusal> {
        let started = Instant::now();
        let rules = self.rules()?;
        let position = Position::from_marks_unchecked(rules, self.marks, OWN_MARK);
        if is_game_over(&position) {
            return Err("the game is over".into());
        }

        let time_limit = self.settings.time_for_next_move();
        let max_table_bytes = self.settings.max_table_bytes();
        let cell = self.chooser.choose(&position, time_limit, max_table_bytes);

        self.marks[OWN_MARK].insert(cell);
        self.settings.deduct_time(started.elapsed());
        Ok(gomocup_lines::format_cell(rules, cell))
    }
}

/// Returns whether the line's first word is `name`, in either letter case.
fn is_command(line: &str, name: &str) -> bool {
    let (command, _argument) = gomocup_lines::split_command(line);
    command == name
}

/// Returns whether the board is full or either side has a line. The position was put together from the
/// manager's marks and not played, so it has no outcome of its own to ask for.
fn is_game_over(position: &Position) -> bool {
    let is_full = position.free_count() == 0;
    let has_a_line = Mark::BOTH.into_iter().any(|mark| !position.marks_in_lines(mark).is_empty());
    is_full || has_a_line
}
