//! A mistake's reason is played out on the board, one imagined move at a time, up to the point where
//! the win is plain to see.

use super::mistake::Mistake;
use crate::coach::threat_line::ThreatLine;
use crate::game::{Cell, Game, Mark, Position};

/// A play-out step is one picture of a reason that is being played out.
#[derive(Clone, Debug, Default)]
pub struct PlayOutStep {
    /// These moves of the forced win have been imagined so far, each with the side that makes it.
    pub moves: Vec<(Cell, Mark)>,
    pub threat_lines: Vec<ThreatLine>,
}

impl Mistake {
    /// Returns the steps that show this mistake's reason, of which there is at least one. A win that
    /// was missed is played in place of the mistake, and one that was allowed is played after it.
    pub fn play_out(&self, game: &Game) -> Vec<PlayOutStep> {
        let reason = &self.reason;
        let start_ply = if reason.is_missed_win() { self.ply } else { self.ply + 1 };
        let mut position = game.position_at(start_ply);
        let move_count = reason.forced_win.len().saturating_sub(moves_left_unplayed(&position));

        let mut step = PlayOutStep { moves: Vec::new(), threat_lines: reason.threat_lines.clone() };
        if move_count > 0 {
            // A line that the first move makes is not drawn before that move is.
            step.threat_lines.retain(|line| (line.marks & position.free()).is_empty());
        }

        let mut steps = vec![step.clone()];
        for (index, &cell) in reason.forced_win[..move_count].iter().enumerate() {
            let mover = position.turn();
            let after = position.after(cell);
            step.moves.push((cell, mover));

            if position.rules().is_ultimate() {
                // What matters in ultimate is the line that the winner is sent to complete.
                let next_cell = reason.forced_win[index + 1];
                step.threat_lines = ThreatLine::ending_at(&after, reason.winner, next_cell);
            } else if mover == reason.winner {
                // These lines stay for the loser's move, which is then seen to cut one.
                step.threat_lines = ThreatLine::made_by(&position, mover, cell);
            }
            steps.push(step.clone());
            position = after;
        }
        steps
    }
}

/// Returns how many moves at the end of a forced win are not played out. A game in a row stops at its
/// fork, whose two arrows say the rest. Other games stop just before their last move.
const fn moves_left_unplayed(position: &Position) -> usize {
    let rules = position.rules();
    if rules.is_ultimate() || rules.is_misere() { 1 } else { 2 }
}
