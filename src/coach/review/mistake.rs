//! One mistake or oversight: what was better, why, and the forced line that shows it.

use super::rating::Rating;
use crate::coach::reason::Reason;
use crate::coach::rule_of_thumb::Advice;
use crate::coach::visible_threats::PlainThreat;
use crate::coach::{Kind, Perspective};
use crate::engine::{Cancel, Oracle, Value};
use crate::game::{Cell, Cells, Game, Mark, Position};

/// The threat search's budget for each position of a review.
pub(super) const PROOF: u64 = 6_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How many moves came before it.
    pub ply: usize,
    pub mover: Mark,
    pub cell: Cell,
    pub grade: Grade,
    /// What the position was worth.
    pub had: Value,
    /// The mover's chances before and after, in percent.
    pub fall: [u8; 2],
    /// Never empty.
    pub better: Cells,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// It is certain that the move threw away a win or a draw.
    Proven,
    Estimated,
    /// It ignored a threat in plain sight, though the result may have been the same.
    Oversight,
}

impl Mistake {
    /// `had` and `left` rate the position and the move.
    pub(super) fn new(
        game: &Game,
        ply: usize,
        [had, left]: [Rating; 2],
        better: Cells,
        cancel: &Cancel,
    ) -> Self {
        let (position, cell) = (game.position_at(ply), game.moves()[ply]);
        let missed = had.value.is_win().then(|| forced_line(&position, cancel));
        let allowed = left
            .value
            .is_loss()
            .then(|| line_as_played(position.after(cell), &game.moves()[ply + 1..], cancel));
        let mut reason = Reason::derive(
            &position,
            cell,
            better,
            missed.unwrap_or_default(),
            allowed.unwrap_or_default(),
        );
        reason.loses |= left.value.is_loss();
        reason.advice = Advice::among(&position, better);
        let is_proven = had.value.known().and(left.value.known()).is_some();
        let grade = if is_proven { Grade::Proven } else { Grade::Estimated };
        let fall = [had, left].map(|rating| (20.0 * rating.chance()).round() as u8 * 5);
        Self { ply, mover: position.turn(), cell, grade, had: had.value, fall, better, reason }
    }

    /// For a move that is not a mistake.
    pub(super) fn oversight(game: &Game, ply: usize) -> Option<Self> {
        let (position, cell) = (game.position_at(ply), game.moves()[ply]);
        let better = PlainThreat::ignored_by(&position, cell)
            .filter(|threat| threat.kind.is_grave())?
            .answers;
        let reason = Reason::derive(&position, cell, better, Vec::new(), Vec::new());
        let (mover, grade) = (position.turn(), Grade::Oversight);
        Some(Self { ply, mover, cell, grade, had: Value::Unknown, fall: [0; 2], better, reason })
    }

    pub const fn sign(&self) -> &'static str {
        ["??", "?", "?!"][self.grade as usize]
    }

    /// The reason and the better cells.
    pub fn advice(&self, voice: &Perspective) -> String {
        let (better, [from, to]) = (voice.labels.any_of(self.better), self.fall);
        let fall =
            format!("{} chances seem to fall from {from}% to {to}%", voice.whose(self.mover));
        let names_better = matches!(self.reason.kind, Kind::Weaker { .. } | Kind::PassedUpBoard(_))
            && self.reason.ignored.is_none();
        let better = match self.grade {
            _ if self.reason.advice.is_some() => String::new(),
            Grade::Proven => format!(" Better: {better}."),
            Grade::Oversight => format!(" {better} would have stopped that."),
            Grade::Estimated if self.had.is_win() => {
                format!(" {better} wins; after this no win is found.")
            }
            Grade::Estimated if self.reason.loses => format!(" {better} looks better."),
            Grade::Estimated if names_better => format!(" With this, {fall}."),
            Grade::Estimated => format!(" {better} looks better: {fall}."),
        };
        self.reason.words(voice) + &better
    }

    pub fn sentence(&self, voice: &Perspective) -> String {
        let (number, cell, who) = (self.ply + 1, voice.labels.of(self.cell), voice.who(self.mover));
        let head = if voice.is_you(self.mover) {
            format!("At move {number} you played")
        } else {
            format!("Move {number}, {who} on")
        };
        format!("{head} {cell}{} {}", self.sign(), self.advice(voice))
    }
}

fn forced_line(position: &Position, cancel: &Cancel) -> Vec<Cell> {
    if position.outcome().is_some() {
        Vec::new()
    } else {
        Oracle::new(position, cancel).forced_line(2 * PROOF)
    }
}

/// The forced win for the side to move. It follows the moves that were `played` for as long as each
/// is as good as the best.
fn line_as_played(start: Position, played: &[Cell], cancel: &Cancel) -> Vec<Cell> {
    let best = forced_line(&start, cancel);
    let (mut position, mut line) = (start, Vec::new());
    for (&cell, left) in played.iter().zip((1..=best.len() as u16).rev()) {
        let wanted =
            if position.turn() == start.turn() { Value::Win(left) } else { Value::Loss(left) };
        if !best.starts_with(&played[..=line.len()])
            && Oracle::new(&position, cancel).value_of_move(cell, PROOF) != wanted
        {
            break;
        }
        position.play(cell);
        line.push(cell);
    }
    if best.starts_with(&line) {
        return best;
    }
    let rest = forced_line(&position, cancel);
    let is_whole = position.outcome().is_some() || !rest.is_empty();
    if is_whole { [line, rest].concat() } else { best }
}
