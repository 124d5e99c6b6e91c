//! `tictactoe analyze` gives the value of every move in each position. This module reads the positions.
//!
//! A *value* is a proven result: a win, a draw or a loss. A *ply* is one move by one side.

mod output;

use std::ffi::OsString;
use std::io::{self, BufRead, BufWriter, IsTerminal, Stdout, Write};
use std::process::ExitCode;

use anyhow::{Context, bail};

use crate::cli::console::{InputLines, exit_on_signals, input_lines, print_notice};
use crate::cli::options::{BoardArgs, TextOrJson, board_option_hint, one_of, parse_moves};
use crate::engine::{Analysis, Cancel, analyze};
use crate::game::{Mark, Position};
use crate::notation::{NotationError, PositionSplitter, has_forced_board_line, parse_position};

const CANNOT_READ_INPUT: &str = "cannot read standard input";

/// A line of this many cells can be either a whole board of 3x3 or one row of a board of 9x9.
const CELLS_OF_3X3: usize = 9;

#[derive(clap::Args)]
pub struct Args {
    /// Write each position with its top row first, a / between rows and a dot for a free cell, as
    /// in "..o/.x./...". A list or a grid as a program prints it works too [default: read from
    /// standard input]
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    /// Analyze the position after these moves. Give cell numbers, which count from 0 at the bottom
    /// left, as in "4 0 8", or cell names, as in h8i9j10
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with = "positions")]
    moves: Option<String>,
    #[command(flatten)]
    board: BoardArgs,
    /// Say whose turn it is when both sides have equally many marks. With --moves, this side makes
    /// the first move
    #[arg(long, alias = "first", default_value = "x", ignore_case = true)]
    #[arg(value_parser = one_of(&Mark::BOTH, |mark| mark.as_str()))]
    turn: Mark,
    /// Choose the format of the output. With json, each line is one JSON object
    #[arg(long, default_value = "text", ignore_case = true)]
    format: TextOrJson,
}

/// Analyzes each position that was given. One that cannot be read is reported and skipped, and makes
/// the exit code a failure.
pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    exit_on_signals()?;
    let mut analyzer = Analyzer::new(args);

    if let Some(moves) = &args.moves {
        let game = parse_moves(args.board.rules()?, args.turn, moves)?;
        analyzer.analyze_position(game.position())?;
    } else if args.positions.is_empty() {
        analyzer.analyze_standard_input()?;
    } else {
        for (index, text) in args.positions.iter().enumerate() {
            analyzer.analyze_text(text, Source::Argument(index + 1))?;
        }
    }

    if analyzer.has_skipped_any { Ok(ExitCode::FAILURE) } else { Ok(ExitCode::SUCCESS) }
}

/// A `Source` says where the text of a position came from, for an error message. Both kinds count from 1.
#[derive(Clone, Copy)]
enum Source {
    Argument(usize),
    InputLine(u64),
}

/// An `Analyzer` analyzes positions one after another, and prints each result as soon as it has it.
struct Analyzer<'a> {
    args: &'a Args,
    out: BufWriter<Stdout>,
    has_printed_any: bool,
    has_skipped_any: bool,
    /// These are the texts of the first positions. One more than nine is kept, to show that there
    /// were too many to be the rows of a board of 9x9.
    first_texts: Vec<String>,
}

impl<'a> Analyzer<'a> {
    fn new(args: &'a Args) -> Self {
        Self {
            args,
            out: BufWriter::new(io::stdout()),
            has_printed_any: false,
            has_skipped_any: false,
            first_texts: Vec::new(),
        }
    }

    /// Analyzes the positions on standard input, each of which takes one line or several.
    fn analyze_standard_input(&mut self) -> anyhow::Result<()> {
        if io::stdin().is_terminal() {
            print_notice(
                "Type a position such as ..o/.x./... and press Enter. If you type it as a grid of \
                 several lines, end it with an empty line. To stop, press Ctrl-D.",
            );
        }

        let mut lines = input_lines().keeping_spaces();
        let is_ultimate = self.args.board.rule_fields().ultimate.is_some();
        let looks_like_ultimate = peek_for_forced_board_line(&mut lines)?;
        // Without `--ultimate`, each row of such a board would pass for a position of 3x3.
        if looks_like_ultimate && !is_ultimate {
            bail!(NotationError::PrintedUltimate);
        }

        let mut splitter = if is_ultimate {
            PositionSplitter::for_ultimate()
        } else {
            PositionSplitter::for_in_a_row(self.args.board.rule_fields().width)
        };
        while let Some(line) = lines.next_line().context(CANNOT_READ_INPUT)? {
            match line.text {
                Ok(line_text) => {
                    for position in splitter.push(line.number, &line_text) {
                        self.analyze_text(
                            &position.text,
                            Source::InputLine(position.first_line_number),
                        )?;
                    }
                }
                Err(too_long) => {
                    self.analyze_pending_lines(&mut splitter)?;
                    self.skip(Source::InputLine(line.number), &too_long.into());
                }
            }
        }
        self.analyze_pending_lines(&mut splitter)?;

        if self.could_have_been_one_9x9_board() {
            print_notice(
                "These nine lines were read as nine positions of 3x3. If they are the rows of one \
                 board, add --board 9, or --ultimate for a game of ultimate.",
            );
        }
        Ok(())
    }

    /// Returns whether the input was taken for nine positions, although it is also one position of
    /// 9x9 and no option said which was meant.
    fn could_have_been_one_9x9_board(&self) -> bool {
        let fields = self.args.board.rule_fields();
        if fields.size().is_some() || self.first_texts.len() != CELLS_OF_3X3 {
            return false;
        }
        let as_one_board = parse_position(&self.first_texts.join("\n"), fields, self.args.turn);
        as_one_board.is_ok_and(|position| position.rules().width() == CELLS_OF_3X3)
    }

    /// Analyzes the position whose lines the splitter holds while it waits for more, if there is one.
    fn analyze_pending_lines(&mut self, splitter: &mut PositionSplitter) -> anyhow::Result<()> {
        if let Some(position) = splitter.finish() {
            self.analyze_text(&position.text, Source::InputLine(position.first_line_number))?;
        }
        Ok(())
    }

    /// Analyzes the position that the text describes, or reports why the text is not a position.
    fn analyze_text(&mut self, text: &str, source: Source) -> anyhow::Result<()> {
        if self.first_texts.len() <= CELLS_OF_3X3 {
            self.first_texts.push(text.to_owned());
        }
        match parse_position(text, self.args.board.rule_fields(), self.args.turn) {
            Ok(position) => self.analyze_position(&position)?,
            Err(error) => self.skip(source, &error.into()),
        }
        Ok(())
    }

    fn analyze_position(&mut self, position: &Position) -> anyhow::Result<()> {
        let ignore_progress = |_so_far: &Analysis| {};
        let analysis = analyze(position, &Cancel::default(), ignore_progress);
        self.print(position, &analysis).context("cannot write the analysis")
    }

    fn print(&mut self, position: &Position, analysis: &Analysis) -> io::Result<()> {
        match self.args.format {
            TextOrJson::Text => {
                if self.has_printed_any {
                    writeln!(self.out)?;
                }
                output::write_text(&mut self.out, position, analysis)?;
            }
            TextOrJson::Json => output::write_json(&mut self.out, position, analysis)?,
        }
        self.has_printed_any = true;

        // Another program may wait for each answer before it asks again.
        self.out.flush()
    }

    /// Reports why a position cannot be analyzed.
    fn skip(&mut self, source: Source, error: &anyhow::Error) {
        let place = match source {
            Source::Argument(number) => format!("position {number}"),
            Source::InputLine(number) => format!("line {number}"),
        };
        let hint = board_option_hint(error);
        print_notice(format_args!("error: {place}: {error}{hint}"));
        self.has_skipped_any = true;
    }
}

/// Returns whether the input that has arrived so far has the `Forced board:` line that the library
/// OpenSpiel prints under a board of ultimate. It consumes nothing.
fn peek_for_forced_board_line(lines: &mut InputLines) -> anyhow::Result<bool> {
    let first_bytes = lines.reader().fill_buf().context(CANNOT_READ_INPUT)?;
    Ok(has_forced_board_line(&String::from_utf8_lossy(first_bytes)))
}

/// Turns the dashes into dots in each argument of `analyze` that is a position and begins with a dash.
/// Both stand for a free cell, but clap would take the dash for the start of an option.
pub fn replace_dashes_in_positions(arguments: &mut [OsString]) {
    let is_analyze = arguments.get(1).is_some_and(|command| command == "analyze");
    if !is_analyze {
        return;
    }

    // The first two arguments are the program and the command.
    for index in 2..arguments.len() {
        let Some(text) = arguments[index].to_str() else {
            continue;
        };
        let is_move_list = arguments[index - 1] == "--moves";
        if text.starts_with('-') && looks_like_position(text) && !is_move_list {
            arguments[index] = text.replace('-', ".").into();
        }
    }
}

fn looks_like_position(text: &str) -> bool {
    /// The smallest board, 3x3, has this many cells.
    const FEWEST_CELLS: usize = 9;
    /// These spell the cells, the breaks between rows, and the small board to play in.
    const POSITION_CHARACTERS: &str = "-xoXO._/, @012345678";

    let is_long_enough = text.len() >= FEWEST_CELLS;
    is_long_enough && text.chars().all(|character| POSITION_CHARACTERS.contains(character))
}
