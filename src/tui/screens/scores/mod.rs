//! The scores, their chart and the past games. A small window takes them a page at a time.

mod past_games;
mod progress;
mod running_score;

use ratatui::prelude::*;

use super::{Route, Screen, Start, Transition};
use crate::history::{Entry, HistorySummary};
use crate::tui::drawing::{Sides, Surface, theme, wrap_lines};
use crate::tui::input::{Action, Context, Direction, Hint, Scroll, keymap};
use crate::tui::model::{Answer, Job, Session};
use crate::tui::widgets::{Buttons, TrendChart};

/// A body of this size shows every page at once.
const WHOLE: Size = Size::new(78, 19);

pub struct ScoresScreen {
    /// The final scores have no past games, and Enter leaves the program from them.
    is_final: bool,
    /// The page that a small window shows, once one has been chosen.
    page: Option<Page>,
    /// Read afresh each time the screen opens: another copy of the game may have added to it.
    /// It is read again if a game is saved meanwhile, so it has the session's count of saves.
    archive: Option<(HistorySummary, u64)>,
    /// Which of the past games is selected.
    selected: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Score,
    Chart,
    History,
    Progress,
}

impl ScoresScreen {
    pub const fn new(is_final: bool) -> Self {
        Self { is_final, page: None, archive: None, selected: 0 }
    }

    /// Only those with something to show.
    fn pages(&self, session: &Session) -> Vec<Page> {
        let has_history = session.saves.keeps_history && !self.is_final;
        let score = &session.scored.series.score;
        let pages = [
            (score.games() > 0 || !has_history).then_some(Page::Score),
            TrendChart::has_curves(score).then_some(Page::Chart),
            has_history.then_some(Page::History),
            (!self.is_final && !progress::lines(session).is_empty()).then_some(Page::Progress),
        ];
        pages.into_iter().flatten().collect()
    }

    fn page(&self, session: &Session) -> Page {
        let pages = self.pages(session);
        self.page.filter(|page| pages.contains(page)).unwrap_or(pages[0])
    }

    fn archive(&self, session: &Session) -> Option<&HistorySummary> {
        self.archive
            .as_ref()
            .filter(|(_, saves)| *saves == session.saves.games_saved)
            .map(|read| &read.0)
    }

    /// The past games, if their list is in view.
    fn games(&self, session: &Session) -> &[Entry] {
        let in_view = !is_paged(session) || self.page(session) == Page::History;
        self.archive(session).filter(|_| in_view).map_or(&[], |archive| &archive.games)
    }

    fn open(&self, session: &Session) -> Transition {
        match self.games(session).get(self.selected) {
            None => Transition::Stay,
            Some(Entry { saved, .. }) if saved.game.outcome().is_none() => {
                Transition::Replace(Route::Game(Start::Resume(saved.clone().into())))
            }
            Some(Entry { saved, .. }) => {
                Transition::Open(Route::Review(Box::new(saved.clone().into())))
            }
        }
    }

    fn scroll(&mut self, by: Scroll, session: &Session) {
        if let Some(last) = self.games(session).len().checked_sub(1) {
            let lines = by.lines(session.viewport.height);
            self.selected = self.selected.saturating_add_signed(lines).min(last);
        }
    }

    fn draw_page(&self, page: Page, surface: &mut Surface, area: Rect, session: &Session) {
        let series = &session.scored.series;
        match page {
            Page::Score => running_score::draw(surface, area, series, session.scored.odds()),
            Page::Chart => {
                let (score, odds) = (&series.score, session.scored.odds());
                surface.render(TrendChart { score, odds, ascii: surface.ascii }, area);
            }
            Page::Progress => {
                let rows = wrap_lines(&progress::lines(session), area.width);
                let area = area.centered_vertically(Constraint::Length(rows.len() as u16));
                surface.render(Text::from(rows).centered(), area);
            }
            Page::History => {
                let archive = self.archive(session);
                past_games::draw(surface, area, archive, &series.setup, self.selected);
            }
        }
    }

    fn heading(&self, session: &Session) -> Buttons<'static> {
        let title = if self.is_final { "Final scores" } else { "Scores" };
        let setup = &session.scored.series.setup;
        if !is_paged(session) {
            return Buttons::default()
                .text(Line::styled(title, theme::STRONG))
                .text(format!("   {}   ", setup.rules))
                .text(
                    Sides { players: &session.scored.series.scored_players(), ..Sides::of(setup) }
                        .versus(),
                );
        }
        let (pages, page) = (self.pages(session), self.page(session));
        let name = [title, "Chart", "History", "Progress"][page as usize];
        if pages.len() == 1 {
            return Buttons::default().text(Line::styled(name, theme::STRONG));
        }
        let number = pages.iter().take_while(|&&other| other != page).count() + 1;
        Buttons::default()
            .button(" ← ", Action::Move(Direction::Left))
            .text(Line::styled(format!("{name}, {number} of {}", pages.len()), theme::STRONG))
            .button(" → ", Action::Move(Direction::Right))
    }
}

const fn is_paged(session: &Session) -> bool {
    session.body().width < WHOLE.width || session.body().height < WHOLE.height
}

impl Screen for ScoresScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::Back | Action::Scores => return Transition::Close,
            Action::Confirm if self.is_final => return Transition::Quit,
            Action::Confirm => return self.open(session),
            Action::Pick(index, _) => {
                self.selected = index;
                return self.open(session);
            }
            Action::Move(way) if way.is_vertical() => {
                self.scroll(Scroll::Lines(way.step()), session)
            }
            Action::Move(way) => {
                self.page = Some(way.cycle(&self.pages(session), &self.page(session)))
            }
            Action::Scroll(by) => self.scroll(by, session),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let area = area.centered(Constraint::Max(150), Constraint::Max(48));
        let [heading, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        surface.render_clickable(self.heading(session), heading);
        if is_paged(session) {
            return self.draw_page(self.page(session), surface, body, session);
        }
        // The score across the top, progress along the foot, and the other pages side by side between them.
        let pages = self.pages(session);
        let height =
            |page, rows: u16| Constraint::Length(if pages.contains(&page) { rows } else { 0 });
        let progress_rows = wrap_lines(&progress::lines(session), body.width).len() as u16;
        let rows = [
            height(Page::Score, running_score::HEIGHT),
            Constraint::Fill(1),
            height(Page::Progress, progress_rows),
        ];
        let [top, middle, foot] = Layout::vertical(rows).areas(body);
        let has_both = pages.contains(&Page::Chart) && pages.contains(&Page::History);
        let [left, right] = if has_both {
            Layout::horizontal([Constraint::Fill(1); 2]).areas(middle)
        } else {
            [middle; 2]
        };
        for &page in &pages {
            self.draw_page(page, surface, [top, left, right, foot][page as usize], session);
        }
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let mut hints = match self.games(session).get(self.selected) {
            _ if self.is_final => vec![(keymap::ENTER, "quit")],
            Some(entry) => {
                let verb = if entry.saved.game.outcome().is_some() { "review" } else { "resume" };
                vec![(keymap::ENTER, verb), (keymap::LIST_ROWS, "choose")]
            }
            None => Vec::new(),
        };
        hints.push((keymap::BACK, "back"));
        hints
    }

    fn context(&self, _: &Session) -> Context {
        Context::Scores
    }

    fn job(&self, session: &Session) -> Option<Job> {
        let is_wanted =
            self.archive(session).is_none() && self.pages(session).contains(&Page::History);
        let achievements = || {
            session
                .job_for_achievements(session.scored.series.setup.rules)
                .filter(|_| !self.is_final)
        };
        is_wanted
            .then_some(Job::HistorySummary { games_saved: session.saves.games_saved })
            .or_else(achievements)
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        if let Answer::HistorySummary(archive) = answer {
            self.archive = Some((archive, session.saves.games_saved));
        }
    }
}

#[cfg(test)]
impl ScoresScreen {
    pub const fn is_final(&self) -> bool {
        self.is_final
    }
}
