//! Draws the game: the board, the status below it, and the score, the chart and the log beside it.

use ratatui::prelude::*;

use super::status::Status;
use super::{GameScreen, GameState};
use crate::play::{Round, Series};
use crate::tui::drawing::{Sides, Surface, theme};
use crate::tui::model::Session;
use crate::tui::screens::board_pane::{Activity, BoardPaneView};
use crate::tui::widgets::{TrendChart, scoreboard_lines};

/// A side column of this height has room for the chart too.
const LEAST_HEIGHT_FOR_CHART: u16 = 34;

impl GameScreen {
    pub(super) fn draw_with_status(
        &self,
        status: Status,
        surface: &mut Surface,
        area: Rect,
        session: &Session,
    ) {
        let ascii = surface.ascii;
        let series = self.series(session);
        let shown = self.mode.shown_series(session);

        let doing = self.doing(&shown);
        let mut view =
            self.pane.draw_game(surface, area, &shown.round, doing, self.shows_tips(session));
        self.draw_score(&mut view, session);
        view.draw_status(status.headline, status.aside, status.detail);

        let side_height = view.layout.side.height;
        let has_room_for_chart = view.layout.is_framed() && side_height >= LEAST_HEIGHT_FOR_CHART;
        if has_room_for_chart && TrendChart::has_enough_games(&series.score) {
            let chart_area = view.take_side_rows(side_height / 3);
            let chart = TrendChart { score: &series.score, odds: session.scored.odds(), ascii };
            view.render(chart, chart_area);
        }

        let mut rounds: Vec<&Round> = series.log.iter().collect();
        rounds.push(&shown.round);
        view.draw_log(rounds);
    }

    /// Returns what the person at this keyboard is doing, which decides how the cursor is drawn.
    pub(super) fn doing(&self, shown: &Series) -> Activity {
        let game = &shown.round.game;
        match self.state {
            GameState::Turn { .. } if game.outcome().is_some() => Activity::Watching,
            GameState::Turn { .. } if shown.setup.is_person(game.position().turn()) => {
                Activity::Choosing
            }
            GameState::Turn { .. } => Activity::Waiting,
            GameState::Autoplay { .. } | GameState::Paused { .. } => Activity::Watching,
            GameState::Prompt { .. } => Activity::Reviewing,
        }
    }

    fn draw_score(&self, view: &mut BoardPaneView, session: &Session) {
        let series = self.series(session);
        let setup = &series.setup;
        let autoplay_is_on =
            matches!(self.state, GameState::Autoplay { .. } | GameState::Prompt { autoplay: true });

        // Before the first result, the score is about whoever is making the moves.
        let is_waiting_for_autoplay = autoplay_is_on && series.score.games() == 0;
        let sides = if is_waiting_for_autoplay {
            Sides::of_autoplay(setup)
        } else {
            Sides::of_score(series)
        };
        let mut lines = if series.is_practice() {
            vec![sides.versus().into()]
        } else {
            scoreboard_lines(series, &sides, view.heading_width())
        };
        if session.saves.is_behind {
            lines.push(Line::styled("History not saved", theme::WARNING));
        }

        view.draw_heading(lines);
    }
}
