//! The review screen, which steps through a game from the history or from a file.

use std::time::Duration;

use ratatui::prelude::*;

use super::board_pane::{Activity, BoardPane};
use super::{Screen, Transition};
use crate::coach::{Perspective, Review};
use crate::formats::Transcript;
use crate::game::{Mark, Position};
use crate::play::{Author, Round};
use crate::tui::drawing::{Sides, Surface, theme};
use crate::tui::input::{Action, Context, Hint, keymap};
use crate::tui::model::{Answer, Job, Session};
use crate::tui::widgets::Buttons;

pub struct ReviewScreen {
    /// The game as it was read, with its players' names and its result.
    transcript: Transcript,
    /// The same game with its review, which the worker fills in.
    round: Round,
    pane: BoardPane,
}

impl ReviewScreen {
    pub fn new(transcript: Transcript) -> Self {
        let mut round = transcript.saved.round_to_resume();
        if !transcript.is_from_own_history {
            // Nobody at this keyboard made these moves, whatever names the file gives.
            let every_ply: Vec<usize> = (0..round.game.moves().len()).collect();
            round.authors.reassign(&every_ply, &Author::Predecessor);
        }
        if transcript.unplayed_rule.is_some() {
            // The engine cannot judge moves that were made under a rule which it does not know.
            round.review = Some(Review::UNJUDGED);
        }
        let pane = BoardPane::new(round.game.rules());
        Self { transcript, round, pane }
    }

    /// Returns the two sides of a game from the history. A game from any other file has none, because
    /// its players are nobody at this keyboard.
    fn own_sides(&self, session: &Session) -> Option<Sides> {
        if !self.transcript.is_from_own_history {
            return None;
        }
        Some(Sides::of_saved_game(&self.transcript.saved, session.person()))
    }

    /// Returns what the player of a side is called, which is empty if they have no name.
    fn player_name(&self, mark: Mark, session: &Session) -> String {
        let Some(sides) = self.own_sides(session) else {
            return self.transcript.names[mark].clone();
        };
        let game = &self.round.game;
        let autoplay_plies = self.round.authors.plies_by_autoplay(game);
        let had_autoplay = autoplay_plies.iter().any(|&ply| game.mover_at(ply) == mark);
        let is_certain = self.transcript.saved.autoplay_plies.is_some();
        match sides.title(mark) {
            Some(title) if had_autoplay && is_certain => format!("{title} and autoplay"),
            title => title.unwrap_or_default(),
        }
    }

    /// Returns the point of view from which the comments speak of the players.
    fn perspective(&self, session: &Session) -> Perspective {
        match self.own_sides(session) {
            Some(sides) => sides.perspective_on_moves(&self.round),
            None => Perspective::onlooker(self.round.game.rules().screen_labels()),
        }
    }

    /// Returns the lines beside the board: who played, and any rule of the game that we do not play.
    fn heading(&self, session: &Session) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for mark in Mark::BOTH {
            let name = self.player_name(mark, session);
            if !name.is_empty() {
                lines.push(Line::from(vec![theme::mark_span(mark), Span::raw(format!(" {name}"))]));
            }
        }
        if lines.is_empty() {
            lines.push(Line::styled("Review", theme::STRONG));
        }
        if let Some(rule) = &self.transcript.unplayed_rule {
            lines.push(Line::styled(format!("Rule: {rule}"), theme::WARNING));
        }
        lines
    }

    /// Returns the line under the board that gives the game's result.
    fn headline(&self, perspective: &Perspective) -> Line<'static> {
        let result = match self.round.game.position().outcome() {
            Some(outcome) => theme::result_announcement(outcome, perspective),
            None => Span::raw(self.transcript.result_in_words()),
        };
        Line::from(vec![Span::raw("Past game: "), result])
    }
}

impl Screen for ReviewScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        let has_unplayed_rule = self.transcript.unplayed_rule.is_some();
        match action {
            Action::Back | Action::Scores => return Transition::Close,
            Action::Tips | Action::Practise | Action::Explore if has_unplayed_rule => {
                session.warn("This game has rules that this program cannot play.");
            }
            Action::Tips => session.settings.tips = !session.settings.tips,
            Action::Scroll(distance) => self.pane.scroll_log(distance, session),
            _ => {
                let now = session.now;
                // It is the person at the keyboard who plays on, whoever played the game.
                let setup_for_playing_on =
                    || session.setup_for(&self.transcript.saved).with_only_person(session.person());
                return self.pane.handle_review_action(
                    action,
                    &self.round,
                    now,
                    setup_for_playing_on,
                );
            }
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let perspective = self.perspective(session);
        let comment = self.pane.replay(&self.round).comment(&perspective);

        let shows_tips = session.settings.tips;
        let mut view =
            self.pane.draw_game(surface, area, &self.round, Activity::Reviewing, shows_tips);
        view.draw_heading(self.heading(session));
        view.draw_status(self.headline(&perspective), Buttons::default(), vec![comment]);
        view.draw_log(vec![&self.round]);
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        vec![
            (keymap::SIDEWAYS, "step"),
            (keymap::UP_DOWN, "mistakes"),
            (keymap::EXPLORE, "explore"),
            (keymap::PRACTISE, "practise"),
            (keymap::TIPS, "tips"),
            (keymap::BACK, "back"),
        ]
    }

    fn context(&self, _: &Session) -> Context {
        Context::Review
    }

    fn board(&self, _: &Session) -> Option<Position> {
        Some(*self.round.game.position())
    }

    fn deadline(&self, _: &Session) -> Option<Duration> {
        self.pane.deadline()
    }

    fn wake(&mut self, session: &mut Session) {
        self.pane.advance(session.now);
    }

    fn job(&self, session: &Session) -> Option<Job> {
        let wants_tips = session.settings.tips;
        let wants_review = true;
        self.pane.job(&self.round, wants_tips, wants_review)
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        self.pane.store_answer(answer, &mut self.round);
        self.pane.open_on_turning_point(&self.round, session.now);
    }
}
