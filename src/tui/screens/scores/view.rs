//! Lays out the scores screen: a heading, and under it every page or one of them.

use ratatui::prelude::*;

use super::{Page, ScoresScreen, past_games, progress, running_score};
use crate::tui::drawing::{Sides, Surface, theme};
use crate::tui::input::{Action, Direction};
use crate::tui::model::Session;
use crate::tui::widgets::{Buttons, TrendChart};

/// In a larger window than this, the scores keep this size and are centred.
const MAX_SIZE: Size = Size::new(150, 48);

impl ScoresScreen {
    /// Draws the score across the top and the progress along the foot. The chart and the past games go
    /// between them, side by side if there are both.
    pub(super) fn draw_all_pages(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let [heading_area, body] = heading_and_body(area);
        surface.render_clickable(self.series_heading(session), heading_area);

        let pages = self.pages(session);
        let has = |page| pages.contains(&page);
        let top_height = if has(Page::Score) { running_score::PANEL_HEIGHT } else { 0 };
        let foot_height =
            if has(Page::Progress) { progress::height(session, body.width) } else { 0 };
        let layout = Layout::vertical([
            Constraint::Length(top_height),
            Constraint::Fill(1),
            Constraint::Length(foot_height),
        ]);
        let [top, middle, foot] = layout.areas(body);
        let [chart_area, history_area] = if has(Page::Chart) && has(Page::History) {
            Layout::horizontal([Constraint::Fill(1); 2]).areas(middle)
        } else {
            [middle, middle]
        };

        for page in pages {
            let page_area = match page {
                Page::Score => top,
                Page::Chart => chart_area,
                Page::History => history_area,
                Page::Progress => foot,
            };
            self.draw_page(page, surface, page_area, session);
        }
    }

    pub(super) fn draw_current_page(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let [heading_area, body] = heading_and_body(area);
        surface.render_clickable(self.page_heading(session), heading_area);
        self.draw_page(self.current_page(session), surface, body, session);
    }

    fn draw_page(&self, page: Page, surface: &mut Surface, area: Rect, session: &Session) {
        let series = &session.scored.series;
        match page {
            Page::Score => running_score::draw(surface, area, series, session.scored.odds()),
            Page::Chart => {
                let odds = session.scored.odds();
                let chart = TrendChart { score: &series.score, odds, ascii: surface.ascii };
                surface.render(chart, area);
            }
            Page::History => match self.history_summary(session) {
                Some(summary) => {
                    past_games::draw(surface, area, summary, session, self.selected);
                }
                None => past_games::draw_while_reading(surface, area),
            },
            Page::Progress => progress::draw(surface, area, session),
        }
    }

    const fn title(&self) -> &'static str {
        if self.is_final() { "Final scores" } else { "Scores" }
    }

    /// Returns the heading of a large window, which names the rules and the players.
    fn series_heading(&self, session: &Session) -> Buttons<'static> {
        let series = &session.scored.series;
        let sides = Sides::of_score(series);
        Buttons::default()
            .text(Line::styled(self.title(), theme::STRONG))
            .text(format!("   {}   ", series.setup.rules))
            .text(sides.versus())
    }

    /// Returns the heading of a small window, which names the page between arrows that turn it.
    fn page_heading(&self, session: &Session) -> Buttons<'static> {
        let pages = self.pages(session);
        let current = self.current_page(session);
        let name = match current {
            Page::Score => self.title(),
            Page::Chart => "Chart",
            Page::History => "History",
            Page::Progress => "Progress",
        };
        if pages.len() == 1 {
            return Buttons::default().text(Line::styled(name, theme::STRONG));
        }

        let index = pages.iter().position(|&page| page == current).unwrap_or(0);
        let text = format!("{name}, {} of {}", index + 1, pages.len());
        Buttons::default()
            .button(" ← ", Action::Move(Direction::Left))
            .text(Line::styled(text, theme::STRONG))
            .button(" → ", Action::Move(Direction::Right))
    }
}

fn heading_and_body(area: Rect) -> [Rect; 2] {
    let area = area.centered(Constraint::Max(MAX_SIZE.width), Constraint::Max(MAX_SIZE.height));
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area)
}
