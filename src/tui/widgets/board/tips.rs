//! Tips, which say what each move leads to, as notes on the board and a legend below it.
//!
//! A board with few cells shows the value of every move. A larger one shows only what a player can
//! use: proven wins, the cells that stop a threat, and the best few moves.

use itertools::Itertools;
use ratatui::text::Line;

use super::grid::Grid;
use super::notes::Notes;
use crate::coach::Advice;
use crate::engine::{Analysis, Value};
use crate::game::{Cell, Cells, Labels, Position, Spot};
use crate::tui::drawing::{first_that_fits, theme, value_in_words};

/// A board with more cells than this does not show the value of every move.
const MAX_CELLS_TO_SHOW_EVERY_VALUE: usize = 30;

/// The signs for the moves that the search suggests, best first. They are stars because numbers
/// could be taken for keys.
const SUGGESTION_STARS: [&str; 3] = ["***", "**", "*"];

/// The legend lists the cells that stop a threat if there are no more than this.
const MAX_LISTED_DEFENCES: usize = 3;

/// The space between the legend's two sentences, when they share a row.
const SENTENCE_GAP: &str = "  ";

/// How fully a tip is spelled, which depends on the room in its cell.
#[derive(Clone, Copy)]
enum Spelling {
    /// A tip is written as `loss in 4`.
    Words,
    /// A tip is written as `L4`.
    Letter,
    /// A tip is written as `-`.
    Symbol,
}

impl Spelling {
    fn for_cell(grid: &Grid, cell: Cell) -> Self {
        let area = grid.area_for_notes(cell);
        if area.height > 1 {
            Self::Words
        } else if area.width > 1 {
            Self::Letter
        } else {
            Self::Symbol
        }
    }
}

/// The value of one move, as it is shown in its cell.
#[derive(Clone, Copy)]
struct Tip {
    cell: Cell,
    value: Value,
    /// Whether the move gets a star.
    is_best: bool,
}

/// Returns the signs that show an analysis on the board. The analysis may be unfinished.
pub fn tips_notes(grid: &Grid, analysis: &Analysis) -> Notes {
    let mut notes = Notes::default();
    add_suggestions(&mut notes, &analysis.suggestions);

    // Which cells stop a threat is known only once every move has its value.
    let defences = if is_finished(analysis) { analysis.defences() } else { Cells::NONE };
    let stars_best_moves = !are_all_moves_equal(analysis);

    for &(cell, value) in &analysis.moves {
        if value == Value::Unknown {
            if defences.contains(cell) {
                notes.add_sign(cell, "!", "!", theme::STRONG);
            }
            continue;
        }

        let is_best = stars_best_moves && analysis.best_moves.contains(cell);
        let tip = Tip { cell, value, is_best };
        if tip.is_worth_showing(grid) {
            tip.add_to(&mut notes, grid);
        }
    }
    notes
}

fn add_suggestions(notes: &mut Notes, suggested: &[Cell]) {
    for (rank, (&cell, stars)) in suggested.iter().zip(SUGGESTION_STARS).enumerate() {
        let style = if rank == 0 { theme::STRONG.reversed() } else { theme::STRONG };
        notes.add_sign(cell, "*", stars, style);
    }
}

impl Tip {
    /// Returns whether the tip is shown. A large board hides its losing moves, unless they are the
    /// best that there are, or the game is misère, where they are the cells to keep out of.
    fn is_worth_showing(self, grid: &Grid) -> bool {
        let hides_losses = !shows_every_value(grid) && !grid.rules.is_misere();
        let is_avoidable_loss = self.value.is_loss() && !self.is_best;
        !(hides_losses && is_avoidable_loss)
    }

    fn add_to(self, notes: &mut Notes, grid: &Grid) {
        let mut style = theme::value_style(self.value);
        if self.is_best {
            style = style.bold();
        }

        match Spelling::for_cell(grid, self.cell) {
            Spelling::Words => {
                let cell_width = grid.area_for_notes(self.cell).width;
                notes.add_sign(self.cell, "", self.words(cell_width - 1), style);
                if self.is_best {
                    notes.add_sign(self.cell, "*", "* best *", style);
                }
            }
            Spelling::Letter => {
                let star = if self.is_best { "*" } else { "" };
                notes.add_sign(
                    self.cell,
                    self.letter() + star,
                    self.letter_and_moves() + star,
                    style,
                );
            }
            Spelling::Symbol => notes.add_sign(self.cell, self.symbol(), self.symbol(), style),
        }
    }

    /// Returns the longest of `loss in 4`, `loss 4` and `L4` that fits in `width`.
    fn words(self, width: u16) -> String {
        let full = value_in_words(self.value);
        let shorter = full.replace(" in ", " ");
        first_that_fits([full, shorter, self.letter_and_moves()], width)
    }

    /// Returns `W`, `L` or `=`.
    fn letter(self) -> String {
        self.value.short_label()[..1].to_owned()
    }

    /// Returns the letter with the mover's own moves to the end of the game, such as `L4`.
    fn letter_and_moves(self) -> String {
        let letter = self.letter();
        match self.value.own_move_count() {
            Some(moves) => format!("{letter}{moves}"),
            None => letter,
        }
    }

    const fn symbol(self) -> &'static str {
        if self.is_best {
            return "*";
        }
        match self.value {
            Value::Win(_) => "+",
            Value::Loss(_) => "-",
            Value::Draw => "=",
            Value::Unknown => "?",
        }
    }
}

/// Returns the lines below the board that say what the tips mean, after any rule of thumb that finds
/// the right move. Until the analysis is finished, the only line says that it is being worked out.
pub fn tips_legend(
    grid: &Grid,
    position: &Position,
    analysis: Option<&Analysis>,
    width: u16,
) -> Vec<Line<'static>> {
    if let Some(analysis) = analysis
        && is_finished(analysis)
        && let Some(value) = analysis.value()
    {
        return Legend { grid, position, analysis, value }.lines(width);
    }
    vec![Line::styled("Working out the tips...", theme::FAINT)]
}

/// What the legend of a finished analysis is written from.
struct Legend<'a> {
    grid: &'a Grid,
    position: &'a Position,
    analysis: &'a Analysis,
    /// The value of the position, which is that of its best move.
    value: Value,
}

impl Legend<'_> {
    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if let Some(advice) = self.rule_of_thumb() {
            lines.push(Line::from(advice.in_words(self.labels())));
        }

        // A narrow window has two rows for these sentences, and they break best between the two.
        let introduction = self.introduction(width);
        let verdict = self.verdict();
        let one_row = format!("{introduction}{SENTENCE_GAP}{verdict}");
        if one_row.len() <= usize::from(width) {
            lines.push(Line::styled(one_row, theme::FAINT));
        } else {
            lines.push(Line::styled(introduction, theme::FAINT));
            lines.push(Line::styled(verdict, theme::FAINT));
        }
        lines
    }

    fn labels(&self) -> Labels {
        self.grid.rules.screen_labels()
    }

    /// Returns the rule of thumb for the position, if every move that it gives keeps the best result.
    fn rule_of_thumb(&self) -> Option<Advice> {
        let keeps_result = |value: Value| value.has_same_result(self.value) && !value.is_loss();
        Advice::if_right(self.position, self.analysis.moves_with_value(keeps_result))
    }

    /// Returns the sentence that says whose tips these are and, if there is room, how to read them.
    fn introduction(&self, width: u16) -> String {
        let mover = self.position.turn();
        let explanation = self.explanation_of_signs();
        first_that_fits(
            [format!("Tips for {mover}: {explanation}."), format!("Tips for {mover}.")],
            width,
        )
    }

    fn explanation_of_signs(&self) -> String {
        if self.value == Value::Unknown {
            let suggested = self.analysis.suggestions.iter();
            let cells = suggested.map(|&cell| self.keys_that_play(cell)).join(", ");
            return format!("the computer likes {cells}");
        }
        if self.value.is_loss() && !shows_every_value(self.grid) {
            return "every cell loses".to_owned();
        }

        match Spelling::for_cell(self.grid, Cell::new(0)) {
            Spelling::Words => format!("numbers count {}'s own moves", self.position.turn()),
            Spelling::Letter => "W win, L loss, = draw".to_owned(),
            Spelling::Symbol if shows_every_value(self.grid) => "+ win, - loss, = draw".to_owned(),
            Spelling::Symbol => "+ win, = draw".to_owned(),
        }
    }

    /// Returns what a person types to play a cell. Where ultimate's rules give the small board to
    /// play in, that board's digit is not typed.
    fn keys_that_play(&self, cell: Cell) -> String {
        if self.position.target_board().is_some() {
            Spot::from_cell(cell).place.to_string()
        } else {
            self.labels().label(cell)
        }
    }

    /// Returns the sentence that says what the best move leads to.
    fn verdict(&self) -> String {
        if self.value == Value::Unknown {
            return self.unproven_verdict();
        }
        let result = value_in_words(self.value);
        if are_all_moves_equal(self.analysis) {
            format!("All equal: {result}")
        } else {
            format!("* best: {result}")
        }
    }

    /// Returns the verdict on a position whose value is not proven: which cells stop a threat, if
    /// there is one.
    fn unproven_verdict(&self) -> String {
        let defences = self.analysis.defences();
        if defences.is_empty() {
            "No sure win found.".to_owned()
        } else if defences.len() <= MAX_LISTED_DEFENCES {
            format!("All but {} loses.", self.labels().list_alternatives(defences))
        } else {
            "All but * and ! loses.".to_owned()
        }
    }
}

fn shows_every_value(grid: &Grid) -> bool {
    grid.rules.cell_count() <= MAX_CELLS_TO_SHOW_EVERY_VALUE
}

/// Returns whether every move has been valued. An analysis names its best moves only then.
fn is_finished(analysis: &Analysis) -> bool {
    !analysis.best_moves.is_empty()
}

/// Returns whether there are several moves, and none is better than another.
fn are_all_moves_equal(analysis: &Analysis) -> bool {
    let move_count = analysis.moves.len();
    move_count > 1 && analysis.best_moves.len() == move_count
}
