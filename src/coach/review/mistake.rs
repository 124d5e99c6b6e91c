//! This module describes one mistake or oversight: what was better, why, and the forced win that shows it.

use super::rating::{PROOF_NODES, Rating, RatingChange};
use crate::coach::perspective::Perspective;
use crate::coach::reason::{ForcedWins, Reason, ReasonKind, Tactic};
use crate::coach::rule_of_thumb::Advice;
use crate::coach::visible_threats::{ThreatKind, VisibleThreat};
use crate::coach::wording::{capitalised, number_in_words};
use crate::engine::{Cancel, Oracle, Value};
use crate::game::{Cell, Cells, Game, Mark, Position};

/// The prover gets this many nodes to find the moves of a forced win.
const FORCED_LINE_NODES: u64 = 2 * PROOF_NODES;

/// A mistake is a move that a review remarks on. Its grade says whether it is only an oversight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// This many moves came before the mistake.
    pub ply: usize,
    pub mover: Mark,
    /// The mover played in this cell.
    pub cell: Cell,
    pub grade: Grade,
    /// This is what the position was worth to the mover before the move.
    pub value_before: Value,
    /// These were the mover's chances before the move, to the nearest 5%. It is 0 for an oversight.
    pub percent_before: u8,
    /// These are the mover's chances after the move, to the nearest 5%. It is 0 for an oversight.
    pub percent_after: u8,
    /// These moves would have been better. There is always at least one.
    pub better: Cells,
    pub reason: Reason,
}

/// A grade says how sure the review is that a move did harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// It is certain that the move threw away a win or a draw.
    Proven,
    /// The move seems much worse than another, but one of the two has no proven value.
    Estimated,
    /// The move ignored a visible threat, though the result may have been the same.
    Oversight,
}

impl Mistake {
    /// Describes the move at `ply`, which has been found to be worse than the `better` moves.
    pub(super) fn new(
        game: &Game,
        ply: usize,
        change: RatingChange,
        better: Cells,
        cancel: &Cancel,
    ) -> Self {
        let position = game.position_at(ply);
        let cell = game.moves()[ply];
        let RatingChange { before, after } = change;

        let mut wins = ForcedWins::default();
        if before.value.is_win() {
            wins.missed = forced_line(&position, cancel);
        }
        // In a long game a thrown win is the story, whatever the other side could do afterwards.
        let tells_of_thrown_win = !wins.missed.is_empty() && !game.rules().is_tiny();
        if after.value.is_loss() && !tells_of_thrown_win {
            let later_moves = &game.moves()[ply + 1..];
            wins.allowed = forced_line_as_played(&position.after(cell), later_moves, cancel);
        }

        let mut reason = Reason::for_move(&position, cell, better, wins);
        reason.advice = Advice::if_right(&position, better);
        if after.value.is_loss() {
            // The loss is proven even if the moves of the opponent's win were not found.
            reason.loses = true;
        }

        let is_proven = before.value != Value::Unknown && after.value != Value::Unknown;
        Self {
            ply,
            mover: position.turn(),
            cell,
            grade: if is_proven { Grade::Proven } else { Grade::Estimated },
            value_before: before.value,
            percent_before: to_nearest_five_percent(before),
            percent_after: to_nearest_five_percent(after),
            better,
            reason,
        }
    }

    /// Returns an oversight if the move at `ply`, which is not a mistake, ignored a serious threat.
    pub(super) fn oversight(game: &Game, ply: usize) -> Option<Self> {
        let position = game.position_at(ply);
        let cell = game.moves()[ply];
        let threat = VisibleThreat::ignored_by(&position, cell)?;
        if !threat.kind.is_serious() {
            return None;
        }

        Some(Self {
            ply,
            mover: position.turn(),
            cell,
            grade: Grade::Oversight,
            value_before: Value::Unknown,
            percent_before: 0,
            percent_after: 0,
            better: threat.defences,
            reason: Reason::for_move(&position, cell, threat.defences, ForcedWins::default()),
        })
    }

    /// Returns one short sentence for a child, without a capital or a full stop, that says what went
    /// wrong and names one better cell.
    pub(super) fn short_clause(&self, perspective: &Perspective) -> String {
        let mover = perspective.name_of(self.mover);
        let played = perspective.labels.label(self.cell);
        let better_cell = self.one_better_cell();
        let better = perspective.labels.label(better_cell);

        if self.reason.kind == ReasonKind::Missed(Tactic::Line) {
            return format!("{mover} could have won at {better}, but played {played}");
        }
        let ignored = self.reason.ignored_threat.map(|threat| threat.kind);
        if ignored == Some(ThreatKind::Line(better_cell)) {
            let opponent = perspective.name_of(self.mover.other());
            let marks = number_in_words(self.reason.rules.line_length() - 1);
            return format!(
                "{opponent} had {marks} in a line, so {mover} needed to block at {better}"
            );
        }

        let movers = perspective.possessive_of(self.mover);
        let harm = self.reason.harm_phrase(perspective);
        let is_certain = self.grade == Grade::Proven || self.value_before.is_win();
        let is_better = if is_certain { "was better" } else { "looks better" };
        format!("{movers} mark at {played} {harm}, so {better} {is_better}")
    }

    /// Returns the better cell that fits the reason best: the start of the win that was missed, the
    /// block of the line that was ignored, or a cell that the rule of thumb gives.
    pub(super) fn one_better_cell(&self) -> Cell {
        let reason = &self.reason;
        if reason.is_missed_win() {
            return reason.forced_win[0];
        }
        if let Some(threat) = reason.ignored_threat
            && let ThreatKind::Line(block) = threat.kind
            && self.better.contains(block)
        {
            return block;
        }
        let cells = reason.advice.map_or(self.better, |advice| advice.cells);
        cells.iter().next().unwrap_or_default()
    }

    /// Returns the sentences that a review shows beside the board, the most important first: what went
    /// wrong, how the win goes that the board plays out, and the rule of thumb.
    pub fn comment_for_screen(&self, perspective: &Perspective) -> String {
        let reason = &self.reason;
        let mut sentences =
            vec![format!("Move {}: {}.", self.ply + 1, self.short_clause(perspective))];

        if reason.forced_win.len() > 1 {
            sentences.push(format!("Watch: {}.", reason.describe_forced_win(perspective)));
        } else if self.grade == Grade::Estimated && reason.forced_win.is_empty() && !reason.loses {
            sentences.push(format!("{}.", capitalised(&self.fall_in_chances(perspective))));
        }
        if let Some(advice) = reason.advice {
            sentences.push(format!("{}.", advice.rule.in_words()));
        }
        sentences.join(" ")
    }

    /// Returns the annotation that is printed after the move, as in chess.
    pub const fn annotation(&self) -> &'static str {
        match self.grade {
            Grade::Proven => "??",
            Grade::Estimated => "?",
            Grade::Oversight => "?!",
        }
    }

    /// Returns the printed sentences that say which move this was, what was wrong with it, and what was
    /// better.
    pub fn full_explanation(&self, perspective: &Perspective) -> String {
        let mover = perspective.name_of(self.mover);
        let cell = perspective.labels.label(self.cell);
        let annotated_move =
            format!("Move {}, {mover} on {cell}{}", self.ply + 1, self.annotation());
        format!("{annotated_move} {}", self.explanation(perspective))
    }

    /// Returns the printed sentences that say what was wrong with the move, then what was better, and
    /// then any rule of thumb. Each names the cells that it speaks of, so that none is said of another.
    pub fn explanation(&self, perspective: &Perspective) -> String {
        let played = perspective.labels.label(self.cell);
        let mut sentences = vec![
            format!("Playing {played} {}.", self.reason.whole_phrase(perspective)),
            self.comparison_with_better_moves(perspective),
        ];
        if let Some(advice) = self.reason.advice {
            sentences.push(format!("{}.", advice.rule.in_printed_words()));
        }
        sentences.join(" ")
    }

    /// Returns a clause such as "X's chances seem to fall from 60% to 25%".
    fn fall_in_chances(&self, perspective: &Perspective) -> String {
        format!(
            "{} chances seem to fall from {}% to {}%",
            perspective.possessive_of(self.mover),
            self.percent_before,
            self.percent_after
        )
    }

    /// Returns the sentence that follows the reason, and claims no more than the grade allows.
    fn comparison_with_better_moves(&self, perspective: &Perspective) -> String {
        let better = perspective.labels.list_alternatives(self.better);
        let played = perspective.labels.label(self.cell);
        let chances_fall = self.fall_in_chances(perspective);
        let is_about_a_better_move =
            matches!(self.reason.kind, ReasonKind::Weaker(_) | ReasonKind::PassedUpBoard(_));
        let reason_names_the_better_move =
            is_about_a_better_move && self.reason.ignored_threat.is_none();

        match self.grade {
            Grade::Proven => format!("Better: {better}."),
            Grade::Oversight => format!("{better} would have stopped that."),
            Grade::Estimated if self.value_before.is_win() => {
                format!("{better} wins; after {played} no win is found.")
            }
            Grade::Estimated if self.reason.loses => format!("{better} looks better."),
            Grade::Estimated if reason_names_the_better_move => {
                format!("With {played}, {chances_fall}.")
            }
            Grade::Estimated => format!("{better} looks better: with {played}, {chances_fall}."),
        }
    }
}

fn to_nearest_five_percent(rating: Rating) -> u8 {
    let twentieths = (20.0 * rating.chance()).round() as u8;
    5 * twentieths
}

/// Returns the moves to the end of the game if a win is proven from this position, and otherwise none.
fn forced_line(position: &Position, cancel: &Cancel) -> Vec<Cell> {
    if position.outcome().is_some() {
        return Vec::new();
    }
    Oracle::new(position, cancel).forced_line(FORCED_LINE_NODES)
}

/// Returns the forced win for the side to move in `start`. It follows the moves that were `played` for
/// as long as each is as good as the best, so that the reader sees the win that really happened.
fn forced_line_as_played(start: &Position, played: &[Cell], cancel: &Cancel) -> Vec<Cell> {
    let best_line = forced_line(start, cancel);

    let mut position = *start;
    let mut line = Vec::new();
    for (index, &cell) in played.iter().take(best_line.len()).enumerate() {
        let follows_the_best_line = best_line.starts_with(&played[..=index]);
        if !follows_the_best_line {
            let plies_left = (best_line.len() - index) as u16;
            let is_winners_move = position.turn() == start.turn();
            let best_value =
                if is_winners_move { Value::Win(plies_left) } else { Value::Loss(plies_left) };
            let value = Oracle::new(&position, cancel).value_of_move(cell, PROOF_NODES);
            if value != best_value {
                break;
            }
        }
        position.play(cell);
        line.push(cell);
    }
    if best_line.starts_with(&line) {
        return best_line;
    }

    let continuation = forced_line(&position, cancel);
    let reaches_the_end = position.outcome().is_some() || !continuation.is_empty();
    if !reaches_the_end {
        return best_line;
    }
    line.extend(continuation);
    line
}
