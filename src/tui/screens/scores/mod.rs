//! The scores screen. Its pages are the running score, its chart, the past games and the person's
//! progress. A large window shows them all at once, and a small window shows one at a time.

mod past_games;
mod progress;
mod running_score;
mod view;

use ratatui::layout::{Rect, Size};

use super::{Route, Screen, Start, Transition};
use crate::formats::Transcript;
use crate::history::{HistoryEntry, HistorySummary, SavedGame};
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Direction, Hint, Scroll, keymap};
use crate::tui::model::{Answer, Job, Session};
use crate::tui::widgets::TrendChart;

/// The smallest body of a window that shows every page at once.
const SIZE_FOR_ALL_PAGES: Size = Size::new(78, 19);

pub struct ScoresScreen {
    origin: Origin,
    /// The page that the person has turned to in a small window, if they have turned to one yet.
    chosen_page: Option<Page>,
    /// The history is read each time the screen opens, because another copy of the game may have added
    /// to it.
    last_read: Option<ReadSummary>,
    /// The index of the selected past game.
    selected: usize,
}

/// Where the scores were opened from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// The welcome screen, or a game with a friend on another machine.
    Elsewhere,
    /// A game at this keyboard, which takes the keys for autoplay while it is covered.
    Game,
    /// The answer no to another game. The final scores have no past games and no progress, and Enter
    /// leaves the program from them.
    LastGame,
}

struct ReadSummary {
    summary: HistorySummary,
    /// The session's count of saved games when the summary was read. The summary is out of date once
    /// another game is saved.
    games_saved: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Score,
    Chart,
    History,
    Progress,
}

impl ScoresScreen {
    pub const fn new() -> Self {
        Self { origin: Origin::Elsewhere, chosen_page: None, last_read: None, selected: 0 }
    }

    /// Returns the screen that is shown when the person wants no other game.
    pub fn final_scores() -> Self {
        Self { origin: Origin::LastGame, ..Self::new() }
    }

    pub fn over_game() -> Self {
        Self { origin: Origin::Game, ..Self::new() }
    }

    pub const fn is_final(&self) -> bool {
        matches!(self.origin, Origin::LastGame)
    }

    /// Returns the pages that have something to show. There is always at least one.
    fn pages(&self, session: &Session) -> Vec<Page> {
        let score = &session.scored.series.score;
        let shows_history = session.saves.keeps_history && !self.is_final();

        let mut pages = Vec::new();
        if score.games() > 0 || !shows_history {
            pages.push(Page::Score);
        }
        if TrendChart::has_enough_games(score) {
            pages.push(Page::Chart);
        }
        if shows_history {
            pages.push(Page::History);
        }
        if !self.is_final() && !progress::lines(session).is_empty() {
            pages.push(Page::Progress);
        }
        pages
    }

    /// Returns the page that a small window shows.
    fn current_page(&self, session: &Session) -> Page {
        let pages = self.pages(session);
        match self.chosen_page {
            Some(page) if pages.contains(&page) => page,
            _ => pages[0],
        }
    }

    fn turn_page(&mut self, direction: Direction, session: &Session) {
        let next = direction.cycle(&self.pages(session), &self.current_page(session));
        self.chosen_page = Some(next);
    }

    /// Returns the summary of the history, if it has been read since a game was last saved.
    fn history_summary(&self, session: &Session) -> Option<&HistorySummary> {
        let last_read = self.last_read.as_ref()?;
        if last_read.games_saved != session.saves.games_saved {
            return None;
        }
        Some(&last_read.summary)
    }

    /// Returns the past games that the keys act on. There are none while their list is out of view.
    fn listed_games(&self, session: &Session) -> &[HistoryEntry] {
        let is_in_view = fits_all_pages(session) || self.current_page(session) == Page::History;
        match self.history_summary(session) {
            Some(summary) if is_in_view => &summary.games,
            _ => &[],
        }
    }

    fn selected_game(&self, session: &Session) -> Option<&SavedGame> {
        let entry = self.listed_games(session).get(self.selected)?;
        Some(&entry.saved)
    }

    /// Opens the review of the selected game or, if the game is unfinished, resumes it.
    fn open_selected_game(&self, session: &Session) -> Transition {
        let Some(saved) = self.selected_game(session).cloned() else { return Transition::Stay };
        let is_finished = saved.game.outcome().is_some();
        if is_finished {
            let transcript = Transcript { is_from_own_history: true, ..Transcript::from(saved) };
            Transition::Open(Route::Review(Box::new(transcript)))
        } else {
            Transition::Replace(Route::Game(Start::Resume(Box::new(saved))))
        }
    }

    fn move_selection(&mut self, distance: Scroll, session: &Session) {
        let count = self.listed_games(session).len();
        if count == 0 {
            return;
        }
        let lines = distance.lines(session.viewport.height);
        self.selected = self.selected.saturating_add_signed(lines).min(count - 1);
    }
}

const fn fits_all_pages(session: &Session) -> bool {
    let body = session.body();
    body.width >= SIZE_FOR_ALL_PAGES.width && body.height >= SIZE_FOR_ALL_PAGES.height
}

impl Screen for ScoresScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::Back | Action::Scores => return Transition::Close,
            Action::Confirm if self.is_final() => return Transition::Quit,
            Action::Confirm => return self.open_selected_game(session),
            Action::Pick { index, .. } => {
                self.selected = index;
                return self.open_selected_game(session);
            }
            Action::Move(direction) if direction.is_vertical() => {
                self.move_selection(Scroll::Lines(direction.step()), session);
            }
            Action::Move(direction) => self.turn_page(direction, session),
            Action::Autoplay | Action::Continuous if self.origin == Origin::Game => {
                return Transition::ActBelow(action);
            }
            Action::Autoplay | Action::Continuous => session.refuse_key(),
            Action::Scroll(distance) => self.move_selection(distance, session),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        if fits_all_pages(session) {
            self.draw_all_pages(surface, area, session);
        } else {
            self.draw_current_page(surface, area, session);
        }
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let mut hints = Vec::new();
        if self.is_final() {
            hints.push((keymap::ENTER, "quit"));
        } else if let Some(saved) = self.selected_game(session) {
            let is_finished = saved.game.outcome().is_some();
            hints.push((keymap::ENTER, if is_finished { "review" } else { "resume" }));
            hints.push((keymap::LIST_ROWS, "choose"));
        }
        if self.origin == Origin::Game {
            hints.push((keymap::AUTOPLAY, "autoplay"));
            hints.push((keymap::CONTINUOUS, "continuous"));
        }
        hints.push((keymap::BACK, "back"));
        hints
    }

    fn context(&self, _: &Session) -> Context {
        Context::Scores
    }

    fn job(&self, session: &Session) -> Option<Job> {
        if self.is_final() {
            return None;
        }
        if session.saves.keeps_history && self.history_summary(session).is_none() {
            return Some(Job::HistorySummary { games_saved: session.saves.games_saved });
        }
        session.job_for_achievements(session.scored.series.setup.rules)
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        if let Answer::HistorySummary(summary) = answer {
            self.last_read = Some(ReadSummary { summary, games_saved: session.saves.games_saved });
        }
    }
}
