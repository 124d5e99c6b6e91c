//! Draws the puzzle screen: the board, the count of puzzles solved beside it, and the status below it.

use ratatui::prelude::*;

use super::{CurrentPuzzle, PuzzleScreen};
use crate::coach::PuzzleSource;
use crate::tui::drawing::{Surface, theme};
use crate::tui::screens::board_pane::{Activity, BoardPane};
use crate::tui::widgets::{Buttons, Notes};

impl PuzzleScreen {
    pub(super) fn draw_puzzle(&self, current: &CurrentPuzzle, surface: &mut Surface, area: Rect) {
        let mut heading = self.heading();
        match current.source {
            PuzzleSource::Missed => heading.push(Line::styled("Missed before", theme::FAINT)),
            PuzzleSource::OwnGame => heading.push(Line::styled("From your game", theme::FAINT)),
            PuzzleSource::Fresh => {}
        }

        let exercise = &current.exercise;
        let detail = Line::from(exercise.explanation());
        let mut view = exercise.draw(surface, area);
        view.draw_heading(heading);
        view.draw_status(exercise.headline(), Buttons::default(), vec![detail]);
    }

    pub(super) fn draw_finding(&self, surface: &mut Surface, area: Rect) {
        let headline = Line::styled("Finding a puzzle...", theme::FAINT);
        self.draw_empty_board(headline, "", surface, area);
    }

    pub(super) fn draw_none_left(&self, surface: &mut Surface, area: Rect) {
        let headline = Line::from("No new puzzle was found on this board.");
        self.draw_empty_board(headline, "Esc opens the menu, for another.", surface, area);
    }

    fn draw_empty_board(&self, headline: Line, detail: &str, surface: &mut Surface, area: Rect) {
        let last_move = None;
        let board = (self.empty_board(), last_move, Notes::default());
        let pane = BoardPane::new(self.rules);
        let mut view = pane.draw_position(surface, area, board, Activity::Reviewing);
        view.draw_heading(self.heading());
        view.draw_status(headline, Buttons::default(), vec![Line::from(detail)]);
    }

    /// Returns the title, and how many puzzles were solved at the first try once any has been tried.
    fn heading(&self) -> Vec<Line<'static>> {
        let mut lines = vec![Line::styled("Puzzles", theme::STRONG)];
        if let Some(course) = &self.course
            && course.attempt_count() > 0
        {
            let record =
                format!("First try: {} of {}", course.solved_count(), course.attempt_count());
            lines.push(Line::from(record));
        }
        lines
    }
}
