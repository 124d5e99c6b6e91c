//! `tictactoe puzzles`: a set of puzzles for a class, boards first and answers after.

use std::io::{self, BufWriter, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::cli::console::{exit_on_signals, grid, notice, write_json};
use crate::cli::options::{BoardArgs, Format, parse_positive};
use crate::coach::{Goal, Puzzle, puzzle_set};
use crate::dice::fresh_seed;
use crate::game::{Cell, Mark, RuleFields, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = parse_positive)]
    count: u64,
    /// Only wins of this length, counting both sides' moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    plies: Option<u16>,
    /// The same seed gives the same set [default: a fresh one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    /// How to print; json is one object a line
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    position: String,
    #[serde(flatten)]
    rules: RuleFields,
    turn: Mark,
    goal: Goal,
    plies: Option<u16>,
    solutions: Vec<Cell>,
    fastest: Vec<Cell>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (rules, seed) = (args.board.rules(Rules::CLASSIC)?, args.seed.unwrap_or_else(fresh_seed));
    exit_on_signals()?;
    let set = puzzle_set(rules, seed, args.count.try_into().unwrap_or(usize::MAX), args.plies)?;
    let mut out = BufWriter::new(io::stdout());
    match args.format {
        Format::Text => write_sheet(&mut out, &set, rules, seed)?,
        Format::Json => {
            if args.seed.is_none() {
                notice(format_args!("Seed {seed}"));
            }
            set.iter().try_for_each(|puzzle| write_json(&mut out, &Report::new(puzzle)))?;
        }
    }
    Ok(out.flush()?)
}

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;
/// A printer starts a new page here.
const FORM_FEED: char = '\x0c';

fn write_sheet(out: &mut impl Write, set: &[Puzzle], rules: Rules, seed: u64) -> io::Result<()> {
    writeln!(out, "Puzzles on {rules}. Seed {seed}.")?;
    writeln!(out, "The length of a win counts the winner's own moves.")?;
    let block = |(number, puzzle): (usize, &Puzzle)| {
        let (position, place) = (&puzzle.position, puzzle.position.where_to_play());
        let place = place.map_or(String::new(), |place| format!("   in {place}\n"));
        format!(
            "{number}. {} to move and {}\n{place}{}",
            position.turn(),
            puzzle.aim(),
            grid::plain(position)
        )
    };
    let blocks = (1..).zip(set).map(block).collect_vec();
    let width =
        blocks.iter().flat_map(|block| block.lines()).map(str::len).max().unwrap_or(0) + GAP;
    for row in blocks.chunks(((PAGE_WIDTH + GAP) / width).max(1)) {
        writeln!(out)?;
        for line in 0..row[0].lines().count() {
            let parts = row.iter().filter_map(|block| block.lines().nth(line));
            writeln!(out, "{}", parts.map(|part| format!("{part:width$}")).join("").trim_end())?;
        }
    }
    writeln!(out, "{FORM_FEED}\nAnswers")?;
    for (number, puzzle) in (1..).zip(set) {
        write!(out, "{number}. {}", puzzle.answer_in_words(rules.labels()))?;
        if puzzle.answer.len() > 1 {
            write!(out, "; the line is {}", rules.labels().list(puzzle.answer.clone(), " "))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

impl Report {
    fn new(puzzle: &Puzzle) -> Self {
        let rules = puzzle.position.rules();
        Self {
            position: puzzle.position.to_string(),
            rules: rules.fields(),
            turn: puzzle.position.turn(),
            goal: puzzle.goal(),
            plies: puzzle.value.plies(),
            solutions: puzzle.solutions.iter().collect(),
            fastest: puzzle.fastest.iter().collect(),
        }
    }
}
