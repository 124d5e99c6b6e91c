//! The move log: each game's heading, its numbered moves with their mistakes, and its result.

use ratatui::prelude::*;

use super::Scrolled;
use crate::coach::Grade;
use crate::game::Ending;

use crate::play::Round;
use crate::tui::drawing::{Surface, fitting, theme};
use crate::tui::input::Action;

pub struct MoveLog<'a> {
    /// The last is the one on the board.
    pub rounds: Vec<&'a Round>,
    /// How many of its moves the board shows.
    pub ply: usize,
}

impl MoveLog<'_> {
    pub fn draw(&self, surface: &mut Surface, area: Rect, scrolled: Scrolled) {
        let mut count = 0;
        let headings = Vec::from_iter(self.rounds.iter().map(|round| {
            count += round.lines();
            count - round.lines()
        }));
        let last_heading = *headings.last().unwrap_or(&0);
        let on_board = last_heading + self.ply;
        let rows = scrolled.draw(surface, area, count, on_board, |index| {
            let at = headings.partition_point(|&heading| heading <= index) - 1;
            self.rounds[at].line(index - headings[at], area.width, index == on_board)
        });
        for (index, row) in rows.into_iter().filter(|&(index, _)| index >= last_heading) {
            surface.hotspots.add(row, Action::GoTo(index - last_heading));
        }
    }
}

impl Round {
    /// A heading, the moves, and the result once there is one.
    fn lines(&self) -> usize {
        1 + self.game.moves().len() + usize::from(self.game.outcome().is_some())
    }

    fn line(&self, index: usize, width: u16, on_board: bool) -> Line<'static> {
        // The scrollbar has the last column.
        let width = width.saturating_sub(1);
        match (index.checked_sub(1), self.game.outcome()) {
            (None, _) => self.heading(width),
            (Some(ply), Some(outcome)) if ply == self.game.moves().len() => {
                let how = self.game.ending().map_or("", Ending::how);
                let text =
                    fitting([format!("     {outcome}{how}"), format!("     {outcome}")], width);
                Line::styled(text, theme::outcome(outcome).bold())
            }
            (Some(ply), _) => self.move_line(ply, width, on_board),
        }
    }

    fn heading(&self, width: u16) -> Line<'static> {
        let title = if self.practice { "Practice".into() } else { format!("Game {}", self.number) };
        let first = self.game.first();
        let start = if self.tossed { "won the toss" } else { "starts" };
        let spellings =
            [format!("{title}: {first} {start}"), format!("{title}: {first} first"), title];
        Line::styled(fitting(spellings, width), theme::STRONG)
    }

    fn move_line(&self, ply: usize, width: u16, on_board: bool) -> Line<'static> {
        let digits = if self.game.rules().cell_count() < 100 { 2 } else { 3 };
        let (pointer, style) = if on_board { ('▸', theme::STRONG) } else { (' ', theme::FAINT) };
        let mut line = Line::from(vec![
            Span::styled(format!("{pointer}{:digits$}. ", ply + 1), style),
            theme::mark_span(self.game.mover(ply)),
            format!(" {:4}", self.game.rules().screen_labels().of(self.game.moves()[ply])).into(),
        ]);
        if let Some(mistake) = self.review.as_ref().and_then(|review| review.remark_at(ply)) {
            let had = mistake.had.word();
            let spellings = match mistake.grade {
                Grade::Proven | Grade::Estimated if mistake.reason.loses => {
                    [" loses the game", " loses", ""]
                        .map(|words| format!("{}{words}", mistake.sign()))
                }
                Grade::Proven => {
                    [format!("?? threw away a {had}"), format!("?? lost a {had}"), "??".into()]
                }
                Grade::Estimated => ["? looks like a slip", "? looks worse", "?"].map(String::from),
                Grade::Oversight => ["?! ignored a threat", "?! oversight", "?!"].map(String::from),
            };
            let room = width.saturating_sub(line.width() as u16);
            line.push_span(Span::styled(fitting(spellings, room), theme::WARNING.not_bold()));
        } else if ply < self.game.opening() {
            line.push_span(Span::styled("given", theme::FAINT));
        }
        line
    }
}
