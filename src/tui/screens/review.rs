//! A past game or one from a file, to step through.

use ratatui::prelude::*;

use super::table::{BoardView, Replay, Tips};
use super::{Screen, Transition};
use crate::formats::Transcript;
use crate::game::{Mark, Position};
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{Answer, Job, Round, Session};
use crate::tui::widgets::{Board, Buttons, Scrolled};

pub struct ReviewScreen {
    transcript: Transcript,
    round: Round,
    replay: Replay,
    tips: Tips,
    log: Scrolled,
}

impl ReviewScreen {
    pub fn new(transcript: Transcript) -> Self {
        let round = transcript.saved.round();
        let replay = Replay::at_end(&round.game);
        Self { transcript, round, replay, tips: Tips::default(), log: Scrolled::default() }
    }
}

impl Screen for ReviewScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::Back | Action::Scores => return Transition::Close,
            Action::Tips => session.tips = !session.tips,
            Action::Scroll(by) => self.log.scroll(by, session.viewport),
            _ => {
                self.log = Scrolled::default();
                return self
                    .replay
                    .act(action, &self.round, || session.setup_for(&self.transcript.saved));
            }
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let game = &self.round.game;
        let mut view = BoardView::new(surface, area, game.rules());
        let mut board = Board::new(view.layout.grid, game, self.replay.ply);
        board.notes = self.replay.notes(&self.round);
        view.board(board, session.tips.then_some(&self.tips), false);
        let names = &self.transcript.names;
        let named = Mark::BOTH.into_iter().filter(|&mark| !names[mark].is_empty());
        let mut lines = Vec::from_iter(named.map(|mark| {
            Line::from(vec![theme::mark_span(mark), format!(" {}", names[mark]).into()])
        }));
        lines.extend(lines.is_empty().then(|| Line::styled("Review", theme::STRONG)));
        view.heading(lines, None);

        let mut headline = Line::from("Past game: ");
        headline.push_span(
            game.outcome().map_or(self.transcript.result_in_words().into(), theme::result),
        );
        view.status(headline, Buttons::default(), vec![self.replay.comment(&self.round)]);
        view.log(vec![&self.round], self.replay.ply, self.log);
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        use crate::tui::input::keymap::*;
        vec![
            (SIDEWAYS, "step"),
            (UP_DOWN, "mistakes"),
            (EXPLORE, "explore"),
            (PRACTISE, "practise"),
            (TIPS, "tips"),
            (BACK, "back"),
        ]
    }

    fn context(&self) -> Context {
        Context::Review
    }

    fn board(&self) -> Option<Position> {
        Some(*self.round.game.position())
    }

    fn job(&self, session: &Session) -> Option<Job> {
        let tips =
            self.tips.job(&self.round.game.position_at(self.replay.ply)).filter(|_| session.tips);
        tips.or_else(|| Replay::job(&self.round))
    }

    fn answer(&mut self, answer: Answer, _: &mut Session) {
        match answer {
            Answer::Tips(position, analysis) => self.tips = Tips(Some((position, analysis))),
            Answer::Review(review) => self.round.review = Some(review),
            _ => {}
        }
    }
}
