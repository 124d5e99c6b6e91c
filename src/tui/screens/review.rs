//! A past game or one from a file, to step through.

use ratatui::prelude::*;

use super::board_pane::{BoardPane, Doing};
use super::{Screen, Transition};
use crate::coach::{Perspective, Review};
use crate::formats::Transcript;
use crate::game::{BySide, Mark, Position};
use crate::play::Round;
use crate::tui::drawing::{Sides, Surface, theme};
use crate::tui::input::{Action, Context, Hint};
use crate::tui::model::{Answer, Job, Session};
use crate::tui::widgets::Buttons;

pub struct ReviewScreen {
    transcript: Transcript,
    round: Round,
    table: BoardPane,
}

impl ReviewScreen {
    pub fn new(transcript: Transcript) -> Self {
        let mut round = transcript.saved.round();
        round.review = transcript.unknown_rule.as_ref().map(|_| Review::UNJUDGED);
        Self { table: BoardPane::new(round.game.rules()), transcript, round }
    }
}

impl Screen for ReviewScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match action {
            Action::Back | Action::Scores => return Transition::Close,
            Action::Tips | Action::Practise | Action::Explore
                if self.transcript.unknown_rule.is_some() =>
            {
                session.warn("We do not play the rules of this game.")
            }
            Action::Tips => session.settings.tips = !session.settings.tips,
            Action::Scroll(by) => self.table.scroll(by, session),
            _ => {
                return self
                    .table
                    .review(action, &self.round, || session.setup_for(&self.transcript.saved));
            }
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let game = &self.round.game;
        let mut view =
            self.table.draw(surface, area, &self.round, Doing::Reviewing, session.settings.tips);
        // A file's players are nobody at this keyboard.
        let sides = self.transcript.saved.id.map(|_| Sides::of_saved(&self.transcript.saved));
        let names = sides.map_or(self.transcript.names.clone(), |sides| {
            BySide::from_fn(|mark| sides.title(mark).unwrap_or_default())
        });

        let named = Mark::BOTH.into_iter().filter(|&mark| !names[mark].is_empty());
        let mut lines = Vec::from_iter(named.map(|mark| {
            Line::from(vec![theme::mark_span(mark), format!(" {}", names[mark]).into()])
        }));
        lines.extend(lines.is_empty().then(|| Line::styled("Review", theme::STRONG)));
        lines.extend(
            self.transcript
                .unknown_rule
                .as_ref()
                .map(|rule| Line::styled(format!("Rule: {rule}"), theme::WARNING)),
        );
        view.heading(lines, None);

        let voice = sides.map_or(Perspective::new(game.rules().screen_labels()), Sides::voice);
        let mut headline = Line::from("Past game: ");
        headline.push_span(
            game.position().outcome().map_or(self.transcript.result_in_words().into(), |outcome| {
                theme::result(outcome, &voice)
            }),
        );
        view.status(
            headline,
            Buttons::default(),
            vec![self.table.replay(&self.round).comment(&voice)],
        );
        view.log(vec![&self.round]);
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

    fn context(&self, _: &Session) -> Context {
        Context::Review
    }

    fn board(&self, _: &Session) -> Option<Position> {
        Some(*self.round.game.position())
    }

    fn job(&self, session: &Session) -> Option<Job> {
        self.table.job(&self.round, session.settings.tips, true)
    }

    fn answer(&mut self, answer: Answer, _: &mut Session) {
        self.table.answer(answer, &mut self.round);
    }
}
