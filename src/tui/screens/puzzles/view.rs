//! Draws the puzzle screen: the board, the count of puzzles solved beside it, and the status below it.

use ratatui::prelude::*;

use super::{CurrentPuzzle, PuzzleScreen};
use crate::coach::PuzzleSource;
use crate::tui::drawing::{Surface, theme};
use crate::tui::model::Session;
use crate::tui::screens::board_pane::{Activity, BoardPane};
use crate::tui::widgets::{Buttons, Notes};

/// The lines beside the board.
type Heading = Vec<Line<'static>>;

impl PuzzleScreen {
    pub(super) fn draw_puzzle(
        &self,
        current: &CurrentPuzzle,
        mut heading: Heading,
        surface: &mut Surface,
        area: Rect,
    ) {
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

    pub(super) fn draw_finding(&self, heading: Heading, surface: &mut Surface, area: Rect) {
        let headline = Line::styled("Finding a puzzle...", theme::FAINT);
        self.draw_empty_board(heading, headline, "", surface, area);
    }

    pub(super) fn draw_none_left(&self, heading: Heading, surface: &mut Surface, area: Rect) {
        let headline = Line::from("No new puzzle was found on this board.");
        self.draw_empty_board(
            heading,
            headline,
            "Press Esc to choose another board.",
            surface,
            area,
        );
    }

    fn draw_empty_board(
        &self,
        heading: Heading,
        headline: Line,
        detail: &str,
        surface: &mut Surface,
        area: Rect,
    ) {
        let last_move = None;
        let board = (self.empty_board(), last_move, Notes::default());
        let pane = BoardPane::new(self.rules);
        let mut view = pane.draw_position(surface, area, board, Activity::Reviewing);
        view.draw_heading(heading);
        view.draw_status(headline, Buttons::default(), vec![Line::from(detail)]);
    }

    /// Returns the title, and how many puzzles were solved at the first try once any has been tried.
    pub(super) fn heading(&self, session: &Session) -> Heading {
        let mut lines = vec![Line::styled(session.title_with_person("Puzzles"), theme::STRONG)];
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
