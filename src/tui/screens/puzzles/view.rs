//! Drawing a puzzle: its exercise, and the record.

use ratatui::prelude::*;

use super::{PuzzleScreen, Stage};
use crate::coach::Source;
use crate::game::{Mark, Position};
use crate::tui::drawing::{Surface, theme};
use crate::tui::screens::board_pane::{BoardPane, Doing};
use crate::tui::widgets::{Buttons, Notes};

impl PuzzleScreen {
    pub(super) fn view(&self, surface: &mut Surface, area: Rect) {
        let mut view = match &self.stage {
            Stage::Solving(exercise) => exercise.draw(surface, area),
            Stage::Finding | Stage::NoneLeft => {
                let empty = (Position::new(self.rules, Mark::X), None, Notes::default());
                BoardPane::new(self.rules).draw_position(surface, area, empty, Doing::Reviewing)
            }
        };
        let mut lines = vec![Line::styled("Puzzles", theme::STRONG)];
        if let Some(course) = self.course.as_ref().filter(|course| course.attempted() > 0) {
            lines.push(format!("First try: {} of {}", course.solved(), course.attempted()).into());
        }
        let (headline, detail) = match &self.stage {
            Stage::Solving(exercise) => {
                lines.extend(match self.source {
                    Source::Missed => Some(Line::styled("Missed before", theme::FAINT)),
                    Source::OwnGame => Some(Line::styled("From your game", theme::FAINT)),
                    Source::Fresh => None,
                });
                exercise.words()
            }
            waiting => {
                if matches!(waiting, Stage::Finding) {
                    (Line::styled("Finding a puzzle...", theme::FAINT), String::new())
                } else {
                    let advice = "Esc opens the menu, for another.".into();
                    ("No new puzzle was found on this board.".into(), advice)
                }
            }
        };
        view.heading(lines, None);
        view.status(headline, Buttons::default(), vec![detail.into()]);
    }
}
