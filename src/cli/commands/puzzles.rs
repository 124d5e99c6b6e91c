//! `tictactoe puzzles` prints a set of puzzles for a class, with the boards first and the answers after.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::cli::console::{exit_on_signals, grid, print_notice, write_json_line};
use crate::cli::options::{BoardArgs, TextOrJson, parse_positive};
use crate::coach::{Goal, Puzzle, find_puzzle_set};
use crate::dice::fresh_seed;
use crate::game::{Cell, Labels, Mark, RuleFields, Rules};

/// As many puzzles are put side by side as fit in this many characters.
const PAGE_WIDTH: usize = 80;
const SPACES_BETWEEN_PUZZLES: usize = 3;
/// A printer starts a new page at this character.
const FORM_FEED: char = '\x0c';

#[derive(clap::Args)]
pub struct Args {
    /// Print this many puzzles
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = parse_positive)]
    count: u64,
    /// Print only wins that take this many moves, counting the moves of both sides. For example, 3
    /// is your move, the reply, and your winning move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    plies: Option<u16>,
    /// Set the seed, which is the number that decides which puzzles are picked. The same seed gives
    /// the same puzzles [default: a new seed, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    /// Choose the format of the output. With json, each line is one JSON object
    #[arg(long, default_value = "text", ignore_case = true)]
    format: TextOrJson,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let rules = args.board.rules()?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let count = usize::try_from(args.count).unwrap_or(usize::MAX);

    exit_on_signals()?;
    let puzzles = find_puzzle_set(rules, seed, count, args.plies)?;

    let mut out = BufWriter::new(io::stdout());
    match args.format {
        TextOrJson::Text => write_sheet(&mut out, &puzzles, rules, seed)?,
        TextOrJson::Json => {
            if args.seed.is_none() {
                print_notice(format_args!("Seed {seed}"));
            }
            for puzzle in &puzzles {
                write_json_line(&mut out, &PuzzleReport::new(puzzle))?;
            }
        }
    }
    out.flush()?;
    Ok(())
}

/// Writes the puzzles as text to hand out, with the answers on a page of their own.
fn write_sheet(
    out: &mut impl Write,
    puzzles: &[Puzzle],
    rules: Rules,
    seed: u64,
) -> io::Result<()> {
    writeln!(out, "Puzzles on {rules}. Seed {seed}.")?;
    writeln!(out, "The length of a win counts the winner's own moves.")?;
    write_boards(out, puzzles)?;

    writeln!(out, "{FORM_FEED}")?;
    write_answers(out, puzzles, rules.labels())
}

/// Writes each puzzle's task and board, in rows that fill the width of the page.
fn write_boards(out: &mut impl Write, puzzles: &[Puzzle]) -> io::Result<()> {
    let mut drawings = Vec::new();
    for (index, puzzle) in puzzles.iter().enumerate() {
        drawings.push(draw_puzzle(index + 1, puzzle));
    }

    let all_lines = drawings.iter().flat_map(|drawing| drawing.lines());
    let longest_line = all_lines.map(str::len).max().unwrap_or(0);
    let column_width = longest_line + SPACES_BETWEEN_PUZZLES;
    // The last puzzle in a row needs no spaces after it.
    let columns_that_fit = (PAGE_WIDTH + SPACES_BETWEEN_PUZZLES) / column_width;
    let puzzles_per_row = columns_that_fit.max(1);

    for row in drawings.chunks(puzzles_per_row) {
        writeln!(out)?;
        write_side_by_side(out, row, column_width)?;
    }
    Ok(())
}

/// Returns the lines that show one puzzle: its number and task, where to play in ultimate, and its board.
fn draw_puzzle(number: usize, puzzle: &Puzzle) -> String {
    let position = &puzzle.position;

    let mut drawing =
        format!("{number}. {} to move and {}\n", position.turn(), puzzle.task_in_words());
    if let Some(small_board) = position.describe_target_board() {
        drawing += &format!("   in {small_board}\n");
    }
    drawing += &grid::draw(position);
    drawing
}

/// Writes one or more drawings of equal height next to each other.
fn write_side_by_side(
    out: &mut impl Write,
    drawings: &[String],
    column_width: usize,
) -> io::Result<()> {
    let height = drawings[0].lines().count();
    for line_index in 0..height {
        let mut line = String::new();
        for drawing in drawings {
            if let Some(part) = drawing.lines().nth(line_index) {
                line += &format!("{part:column_width$}");
            }
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn write_answers(out: &mut impl Write, puzzles: &[Puzzle], labels: Labels) -> io::Result<()> {
    writeln!(out, "Answers")?;
    for (index, puzzle) in puzzles.iter().enumerate() {
        write!(out, "{}. {}", index + 1, puzzle.answer_in_words(labels))?;
        if puzzle.answer.len() > 1 {
            let moves = labels.list(puzzle.answer.iter().copied(), " ");
            write!(out, "; the line is {moves}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A `PuzzleReport` holds the fields that JSON gives for one puzzle.
#[derive(Serialize)]
struct PuzzleReport {
    position: String,
    #[serde(flatten)]
    rules: RuleFields,
    turn: Mark,
    goal: Goal,
    plies: Option<u16>,
    solutions: Vec<Cell>,
    fastest: Vec<Cell>,
}

impl PuzzleReport {
    fn new(puzzle: &Puzzle) -> Self {
        Self {
            position: puzzle.position.to_string(),
            rules: puzzle.position.rules().fields(),
            turn: puzzle.position.turn(),
            goal: puzzle.goal(),
            plies: puzzle.value.plies(),
            solutions: puzzle.solutions.iter().collect(),
            fastest: puzzle.fastest.iter().collect(),
        }
    }
}
