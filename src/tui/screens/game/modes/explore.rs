//! A position from a review, with one person moving for both sides. Where one side has a forced win, it
//! can be stepped through. The review lies under this screen.

use ratatui::text::Line;

use super::Mode;
use crate::game::{Cell, Mark, Position};
use crate::tui::drawing::theme;
use crate::tui::input::keymap::{BACK, ENTER, REDO, REVEAL, TIPS, UNDO};
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{Job, Session};
use crate::tui::screens::Transition;
use crate::tui::screens::game::GameScreen;
use crate::tui::screens::game::status::Status;

pub const fn context(screen: &GameScreen) -> Context {
    if screen.state.is_prompt() { Context::ExplorePrompt } else { Context::Exploring }
}

pub fn update(screen: &mut GameScreen, action: Action, session: &mut Session) -> Transition {
    match action {
        Action::Back | Action::No => Transition::Close,
        Action::Reveal => play_next_forced_mark(screen, session),
        _ => screen.on_shared_action(action, session),
    }
}

pub fn hints(screen: &GameScreen, session: &Session) -> Vec<Hint> {
    let series = screen.series(session);
    let mut hints = if screen.state.is_prompt() {
        screen.prompt_hints(session)
    } else {
        vec![(ENTER, "place"), (REVEAL, "next mark"), (UNDO, "undo"), (TIPS, "tips")]
    };
    if series.round.game.can_redo() {
        hints.push((REDO, "redo"));
    }
    hints.push((BACK, "review"));
    hints
}

pub fn status(screen: &GameScreen, forced_line: &ForcedLine, session: &Session) -> Status {
    let mut status = screen.status_at_one_keyboard("Try it again?", session);
    if screen.state.is_prompt() {
        return status;
    }
    status.detail.clear();
    let position = screen.series(session).round.game.position();
    if let Some(winner) = forced_line.winner(position) {
        status
            .detail
            .push(format!("{winner} can be sure to win. v shows how, move by move.").into());
    }
    let reminder = "Exploring: you move for both sides. It is neither scored nor saved.";
    status.detail.push(Line::styled(reminder, theme::FAINT));
    status
}

fn play_next_forced_mark(screen: &mut GameScreen, session: &mut Session) -> Transition {
    if let Mode::Explore { series, forced_line } = &mut screen.mode
        && let Some(cell) = forced_line.take_next(series.round.game.position())
    {
        return screen.on_shared_action(Action::Place(cell), session);
    }
    Transition::Stay
}

/// The moves of a forced win, as far as they are known for the position on the board.
pub struct ForcedLine {
    /// The position that the moves start from. It is missing until a search has been made.
    start: Option<Position>,
    /// The moves to the end of the game. There are none if no win is proven.
    moves: Vec<Cell>,
}

impl ForcedLine {
    /// Starts with the line that the review spoke of. If it spoke of none, a search looks for one.
    pub fn from_review(position: Position, moves: Vec<Cell>) -> Self {
        let start = if moves.is_empty() { None } else { Some(position) };
        Self { start, moves }
    }

    pub fn set(&mut self, start: Position, moves: Vec<Cell>) {
        self.start = Some(start);
        self.moves = moves;
    }

    /// Returns the job that searches this position, unless it has been searched or the game is over.
    pub fn job(&self, position: &Position) -> Option<Job> {
        if position.outcome().is_some() || self.starts_from(position) {
            return None;
        }
        Some(Job::ForcedLine(*position))
    }

    fn starts_from(&self, position: &Position) -> bool {
        self.start.as_ref() == Some(position)
    }

    /// Returns the side that is known to force a win from this position.
    fn winner(&self, position: &Position) -> Option<Mark> {
        if !self.starts_from(position) {
            return None;
        }
        let mut end = *position;
        for &cell in &self.moves {
            end = end.after(cell);
        }
        end.outcome()?.winner()
    }

    /// Takes the next move off the line, which then starts from the position after that move.
    fn take_next(&mut self, position: &Position) -> Option<Cell> {
        if !self.starts_from(position) || self.moves.is_empty() {
            return None;
        }
        let cell = self.moves.remove(0);
        self.start = Some(position.after(cell));
        Some(cell)
    }
}
