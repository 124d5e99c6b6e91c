//! What an exercise draws on its board: the threats that matter, the hints, and why a move was wrong.

use super::{Exercise, ExerciseState, Help, WrongMove};
use crate::coach::{Goal, Puzzle, Reason, ReasonKind, RuleOfThumb, Tactic, ThreatLine};
use crate::game::{Cell, Cells, Mark, Position, Rules, Spot};
use crate::tui::drawing::theme;
use crate::tui::widgets::Notes;

impl Exercise {
    pub(super) fn notes(&self) -> Notes {
        let puzzle = &self.remaining_puzzle;
        match &self.state {
            ExerciseState::Asking => self.notes_while_asking(),
            ExerciseState::Judging(_) => Notes::default(),
            ExerciseState::Wrong(wrong) => Notes::of_threats(lines_after_wrong_move(puzzle, wrong)),
            ExerciseState::Solved { cell, .. } => {
                Notes::of_threats(lines_after_right_move(puzzle, *cell))
            }
            ExerciseState::Revealed => notes_on_the_answer(puzzle),
        }
    }

    fn notes_while_asking(&self) -> Notes {
        let puzzle = &self.remaining_puzzle;
        let mut notes = match self.help {
            Help::None => Notes::default(),
            Help::Picture => picture(puzzle),
            Help::RightCells => Notes::of_threats(picture(puzzle).threats),
        };
        if self.help == Help::RightCells {
            let right_cells = puzzle.advice().map_or(puzzle.fastest, |advice| advice.cells);
            mark_as_right(&mut notes, right_cells);
        }
        if puzzle.is_drill && !self.own_lines.is_empty() {
            notes.threats.clone_from(&self.own_lines);
        }
        notes
    }
}

fn mark_as_right(notes: &mut Notes, cells: Cells) {
    for cell in cells.iter() {
        notes.add_sign(cell, "*", "* here", theme::GOOD);
    }
}

/// Says whether a first hint has anything to draw. Some lessons on ultimate have no line on the board.
pub fn has_picture(puzzle: &Puzzle) -> bool {
    let is_drill_in_ultimate = puzzle.is_drill && puzzle.position.rules().is_ultimate();
    !is_drill_in_ultimate || !lines_that_matter_in_ultimate(&puzzle.position).is_empty()
}

/// Returns what the first hint draws: whatever matters in the position.
fn picture(puzzle: &Puzzle) -> Notes {
    let position = &puzzle.position;
    if let Some(advice) = puzzle.advice() {
        return picture_of_rule(position, advice.rule, advice.cells);
    }
    if puzzle.is_drill && position.rules().is_ultimate() {
        return Notes::of_threats(lines_that_matter_in_ultimate(position));
    }

    let threatening_side = match puzzle.goal() {
        Goal::Win => position.turn(),
        Goal::Draw => position.turn().other(),
    };
    let mut notes = Notes::of_threats(ThreatLine::all_of(position, threatening_side));
    notes.highlighted = PuzzleHint::of(puzzle).lit;
    notes
}

/// Draws what a rule of thumb speaks of, in a position of 3x3 where it advises these cells.
fn picture_of_rule(position: &Position, rule: RuleOfThumb, advised: Cells) -> Notes {
    let mover = position.turn();
    let opponent = mover.other();
    let first_of = |cells: Cells| cells.iter().next().expect("the rule applies");
    match rule {
        RuleOfThumb::Win => Notes::of_threats(ThreatLine::all_of(position, mover)),
        RuleOfThumb::Block => Notes::of_threats(ThreatLine::all_of(position, opponent)),
        RuleOfThumb::Fork => picture_of_fork(position, mover, first_of(advised)),
        RuleOfThumb::OneFork => {
            picture_of_fork(position, opponent, first_of(position.forks(opponent)))
        }
        RuleOfThumb::SeveralForks => {
            // The lines of several forks would be a tangle, so each gets only a small mark. The one line
            // that is drawn is the mover's, which leads the opponent away from them.
            let answer = first_of(advised);
            let mut notes = Notes::of_threats(ThreatLine::made_by(position, mover, answer));
            let other_forks = position.forks(opponent) - Cells::from(answer);
            notes.imagined_marks.extend(other_forks.iter().map(|cell| (cell, opponent)));
            notes
        }
        RuleOfThumb::AgainstCentre
        | RuleOfThumb::AgainstCorner
        | RuleOfThumb::AgainstEdge
        | RuleOfThumb::Otherwise => names_of_cells(position),
    }
}

/// Draws the two lines that a side would make with a mark in `cell`. That cell gets a word too, because
/// the eye goes to the arrows' points and would take those for the place to play.
fn picture_of_fork(position: &Position, side: Mark, cell: Cell) -> Notes {
    let mut notes = Notes::of_threats(ThreatLine::made_by(position, side, cell));
    notes.add_sign(cell, "", "play here", theme::STRONG);
    notes
}

/// Writes "centre", "corner" or "edge" in each free cell of 3x3.
fn names_of_cells(position: &Position) -> Notes {
    let mut notes = Notes::default();
    for cell in position.free().iter() {
        let name = match cell.index() {
            4 => "centre",
            0 | 2 | 6 | 8 => "corner",
            _ => "edge",
        };
        notes.add_sign(cell, "", name, theme::FAINT);
    }
    notes
}

/// Returns all of the other side's lines, and the mover's own in the small board to play in.
fn lines_that_matter_in_ultimate(position: &Position) -> Vec<ThreatLine> {
    let mover = position.turn();
    let is_in_target_board =
        |cell: Cell| Some(Spot::from_cell(cell).board) == position.target_board();

    let mut lines = ThreatLine::all_of(position, mover.other());
    for line in ThreatLine::all_of(position, mover) {
        if !line.is_of_boards && line.marks.iter().all(is_in_target_board) {
            lines.push(line);
        }
    }
    lines
}

/// Returns the lines that a right move has blocked, and those that it has made. A move that wins needs
/// none, because its stroke says it all.
fn lines_after_right_move(puzzle: &Puzzle, cell: Cell) -> Vec<ThreatLine> {
    let position = &puzzle.position;
    if position.after(cell).outcome().is_some() || position.rules().is_ultimate() {
        return Vec::new();
    }
    let mut lines = ThreatLine::ending_at(position, position.turn().other(), cell);
    lines.extend(ThreatLine::made_by(position, position.turn(), cell));
    lines
}

/// Returns the lines that show why a move is wrong, as far as its refutation has been played out.
fn lines_after_wrong_move(puzzle: &Puzzle, wrong: &WrongMove) -> Vec<ThreatLine> {
    let position = &puzzle.position;
    let mover = position.turn();
    let Some(refutation) = &wrong.refutation else {
        // The move does not lose, so what it did wrong is to miss a line or to make only one.
        let missed_win = position.completing_cells(mover).iter().next();
        return match missed_win {
            Some(cell) => ThreatLine::ending_at(position, mover, cell),
            None => ThreatLine::made_by(position, mover, wrong.cell),
        };
    };
    if wrong.moves_played_out == 0 {
        return refutation.threat_lines.clone();
    }

    // The winner's lines stay on the board while they are blocked, so that each block is seen to cut one.
    let mut shown = position.after(wrong.cell);
    let mut lines = Vec::new();
    for &cell in &refutation.forced_win[..wrong.moves_played_out] {
        let is_winners_move = shown.turn() != mover;
        shown.play(cell);
        if shown.outcome().is_some() {
            lines.retain(|line: &ThreatLine| !line.empty_cells.contains(cell));
        } else if is_winners_move {
            lines = ThreatLine::all_of(&shown, mover.other());
        }
    }
    lines
}

/// Marks the right cells of a puzzle whose answer is shown, and draws the lines that the answer makes.
fn notes_on_the_answer(puzzle: &Puzzle) -> Notes {
    let mut notes = match puzzle.goal() {
        Goal::Win => Notes::of_threats(missed_win(puzzle).threat_lines),
        Goal::Draw => Notes::of_threats(picture(puzzle).threats),
    };
    mark_as_right(&mut notes, puzzle.fastest);
    let slower_wins = puzzle.solutions - puzzle.fastest;
    for cell in slower_wins.iter() {
        notes.add_sign(cell, "+", "slower", theme::FAINT);
    }
    notes
}

fn missed_win(puzzle: &Puzzle) -> Reason {
    Reason::forced(&puzzle.position, puzzle.answer.clone(), ReasonKind::Missed)
}

/// The first hint of a puzzle that no rule of thumb solves: cells to light on the board, and a sentence that says what to do with them.
pub struct PuzzleHint {
    lit: Cells,
    pub text: &'static str,
}

impl PuzzleHint {
    /// Lights the marks that the win builds on or, if there are none, the row of the answer.
    pub fn of(puzzle: &Puzzle) -> Self {
        let position = &puzzle.position;
        let win = missed_win(puzzle);
        let marks = win.highlighted_marks & position.taken();
        if puzzle.goal() == Goal::Draw || marks.is_empty() {
            let row = cells_in_row_of(puzzle.answer[0], position.rules());
            return Self { lit: row, text: "Hint: look at the lit row." };
        }

        let text = match win.kind {
            ReasonKind::Missed(Tactic::Line) => "Hint: complete your line.",
            ReasonKind::Missed(Tactic::ChainOfFours) => {
                "Hint: keep making lines that must be blocked, from the lit marks."
            }
            ReasonKind::Missed(Tactic::Fork | Tactic::OpenFour) => {
                "Hint: make two lines at once, from the lit marks."
            }
            _ => "Hint: keep attacking, from the lit marks.",
        };
        Self { lit: marks, text }
    }
}

fn cells_in_row_of(cell: Cell, rules: Rules) -> Cells {
    let row_of = |cell| {
        let (_column, row) = rules.column_and_row(cell);
        row
    };
    rules.cells().filter(|other| row_of(other) == row_of(cell))
}
