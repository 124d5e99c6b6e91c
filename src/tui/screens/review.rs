//! A past game or one from a file, to step through.

use ratatui::prelude::*;

use super::parts::{BoardLayout, BoardView, Replay, Tips};
use super::{Route, Screen, Transition};
use crate::formats::Transcript;
use crate::game::{Mark, Position, Rules};
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{Answer, Job, Round, Session};
use crate::tui::widgets::{Board, Buttons, ScrollState, Status, tips_legend, tips_notes};

pub struct ReviewScreen {
    transcript: Transcript,
    round: Round,
    replay: Replay,
    tips: Tips,
    log: ScrollState,
}

impl ReviewScreen {
    pub fn new(transcript: Transcript) -> Self {
        let round = Round::restore(&transcript.saved);
        let replay = Replay::at_end(&round.game);
        Self { transcript, round, replay, tips: Tips::default(), log: ScrollState::default() }
    }

    fn position(&self) -> Position {
        self.round.game.position_at(self.replay.ply)
    }
}

impl Screen for ReviewScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::Back | Action::Scores => return Transition::Close,
            Action::Help => return Transition::Open(Route::Help),
            Action::Move(way) => {
                self.replay.step(way, &self.round);
                self.log.follow();
            }
            Action::Practise => {
                return self
                    .replay
                    .practise(&self.round, session.setup_for(&self.transcript.saved));
            }
            Action::Tips => session.tips = !session.tips,
            Action::Scroll(by) => self.log.scroll(by),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, surface: &mut Surface, area: Rect, session: &Session) {
        let (game, position) = (&self.round.game, self.position());
        let layout = BoardLayout::new(area, game.rules());
        let mut view = BoardView::new(surface, &layout);
        let tips = self.tips.of(&position).filter(|_| session.tips);
        let mut board = Board::new(&layout.grid, game, self.replay.ply);
        board.notes = tips
            .map_or_else(|| self.replay.notes(&self.round), |tips| tips_notes(&layout.grid, tips));
        view.board(board, false);
        let names = &self.transcript.names;
        let named = Mark::BOTH.into_iter().filter(|&mark| !names[mark].is_empty());
        let mut lines = Vec::from_iter(named.map(|mark| {
            Line::from(vec![theme::mark_span(mark), format!(" {}", names[mark]).into()])
        }));
        lines.extend(lines.is_empty().then(|| Line::styled("Review", theme::STRONG)));
        view.heading(game.rules(), lines, 0, None);
        view.log([&self.round], self.replay.ply, &mut self.log);

        let mut headline = Line::from("Past game: ");
        headline.push_span(game.outcome().map_or("unfinished".into(), theme::result));
        let mut detail = self.replay.comment(&self.round, view.labels());
        if session.tips && position.outcome().is_none() {
            detail.extend(tips_legend(&layout.grid, position.turn(), tips, area.width));
        }
        view.status(Status { headline, aside: Buttons::default(), detail });
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        use crate::tui::input::keymap::*;

        vec![
            (SIDEWAYS, "step"),
            (UP_DOWN, "mistakes"),
            (PRACTISE, "practise"),
            (TIPS, "tips"),
            (BACK, "back"),
        ]
    }

    fn context(&self) -> Context {
        Context::Review
    }

    fn board(&self) -> Option<Rules> {
        Some(self.round.game.rules())
    }

    fn job(&self, session: &Session) -> Option<Job> {
        let tips = self.tips.job(&self.position()).filter(|_| session.tips);
        tips.or_else(|| Replay::job(&self.round, self.transcript.set_up))
    }

    fn answer(&mut self, answer: Answer, _: &mut Session) {
        match answer {
            Answer::Tips(position, analysis) => self.tips = Tips::new(position, analysis),
            Answer::Review(review) => self.round.review = Some(review),
            _ => {}
        }
    }
}
