//! Drawing the game: the table, the score beside it, and the status below.

use ratatui::prelude::*;

use super::suggestion::Suggestion;
use super::{GameScreen, State, news};
use crate::coach::Perspective;

use crate::play::{Proposal, Round, Series, Setup};
use crate::tui::drawing::{Sides, Surface, theme};
use crate::tui::model::{Run, Session};
use crate::tui::screens::board_pane::{BoardPaneView, Doing};
use crate::tui::widgets::{Buttons, TrendChart, scoreboard};

/// A side column of this height has room for the chart too.
const CHART_FROM: u16 = 34;

impl GameScreen {
    pub(super) fn view(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let (ascii, series) = (surface.ascii, &session.series[self.series]);
        let shown = self.shown(series);
        let doing = match self.state {
            State::Turn { .. } if shown.round.game.outcome().is_some() => Doing::Watching,
            State::Turn { .. } if series.setup.is_person(shown.round.game.position().turn()) => {
                Doing::Choosing
            }
            State::Turn { .. } => Doing::Waiting,
            State::Autoplay { .. } | State::Paused { .. } => Doing::Watching,
            State::Prompt { .. } => Doing::Reviewing,
        };
        let mut view =
            self.table.draw(surface, area, &shown.round, doing, self.shows_tips(session));
        self.draw_score(&mut view, series, session);
        view.status(self.headline(&shown), self.aside(&shown, doing, session), self.detail(&shown));
        let (score, height) = (&series.score, view.layout.side.height);
        if view.layout.is_framed() && height >= CHART_FROM && TrendChart::has_curves(score) {
            let area = view.take(height / 3);
            view.render(TrendChart { score, odds: session.series.odds(), ascii }, area);
        }
        view.log(series.log.iter().chain([&shown.round]).collect());
    }

    fn draw_score(&self, view: &mut BoardPaneView, series: &Series, session: &Session) {
        let setup = &series.setup;
        let autoplay =
            matches!(self.state, State::Autoplay { .. } | State::Prompt { autoplay: true });
        // The results of people's own games stay under their names.
        let is_all_autoplay = autoplay && series.autoplayed == series.score.games();
        let players = if is_all_autoplay { setup.computers() } else { setup.players.clone() };
        let sides = Sides { players: &players, ..Sides::of(setup) };
        let mut lines = if series.is_practice() {
            vec![sides.versus().into()]
        } else {
            scoreboard(series, sides, view.heading_width())
        };
        lines.extend(
            session.saves.is_behind.then(|| Line::styled("History not saved", theme::WARNING)),
        );
        let has_dice = self.friend.is_none() && (autoplay || setup.people() < 2);
        view.heading(lines, (has_dice && !series.is_practice()).then_some(setup.seed));
    }

    fn headline(&self, Series { round, setup, .. }: &Series) -> Line<'static> {
        let is_autoplay = matches!(self.state, State::Autoplay { .. } | State::Paused { .. });

        match (round.game.outcome(), &self.state) {
            (Some(_), State::Turn { .. }) => "Waiting for the other machine...".into(),
            (Some(outcome), _) => vec![
                format!("{}: ", round.title()).into(),
                theme::result(outcome, &voice(round, setup)),
            ]
            .into(),
            _ if self.friend.as_ref().is_some_and(|friend| friend.is_gone()) => {
                Line::styled(format!("{}: unfinished", round.title()), theme::STRONG)
            }
            _ if is_autoplay => {
                self.whose_move(round, setup, &Perspective::new(setup.rules.screen_labels()))
            }
            _ => self.whose_move(round, setup, &Sides::of(setup).voice()),
        }
    }

    fn whose_move(&self, round: &Round, setup: &Setup, voice: &Perspective) -> Line<'static> {
        let (position, strong) =
            (round.game.position(), |text: String| Span::styled(text, theme::STRONG));
        let (mover, tells_toss) = (position.turn(), round.tossed && round.game.moves().is_empty());
        // The toss comes before a free move, which needs no words.
        let place = position.small_boards().filter(|_| !tells_toss);
        let place = place
            .map_or(String::new(), |boards| format!(" in {}", voice.labels.board(boards.target())));
        let is_thinking = match &self.state {
            State::Turn { .. } => setup.is_opponent(mover) && self.friend.is_none(),
            // A quick thought would only flicker.
            State::Autoplay { wait, .. } => wait.choice.is_none() && setup.thinks_slowly(),
            State::Paused { .. } | State::Prompt { .. } => false,
        };
        let (mark, name) = (theme::mark_span(mover), &voice.names[mover]);
        let toss = tells_toss.then(|| format!("{} won the toss. ", voice.subject(mover)).into());
        let turn = match mover {
            _ if voice.is_you(mover) => {
                vec![strong(format!("Your move{place}")), ", as ".into(), mark]
            }
            // A small window may have no other place that names the opponent.
            _ if is_thinking && !tells_toss => vec![
                mark,
                format!(" ({:.16})", setup.players[mover]).into(),
                strong(" is thinking...".into()),
            ],
            _ if is_thinking => vec![mark, strong(" is thinking...".into())],
            _ if setup.friend() == Some(mover) => {
                vec![strong(format!("{}'s move", news::subject(setup))), ", as ".into(), mark]
            }
            _ if name.is_empty() || tells_toss => vec![mark, strong(format!(" to move{place}"))],
            _ => vec![strong(format!("{name} to move{place}")), ", as ".into(), mark],
        };
        toss.into_iter().chain(turn).collect()
    }

    /// The question, how autoplay stands, or where the cursor is if its cell cannot say so itself.
    fn aside(&self, series: &Series, doing: Doing, session: &Session) -> Buttons<'static> {
        let run = match self.state.run() {
            Run::ONE => String::new(),
            Run::Games(left) => format!(", {left} to play"),
            Run::Endless => ", continuous".into(),
        };
        let asked = series.setup.friend().and_then(|friend| series.wanted_by(friend));
        let aside = Buttons::default();
        match self.state {
            _ if self.friend.as_ref().is_some_and(|friend| friend.is_gone()) => aside,
            _ if series.setup.own_side().is_some_and(|own| series.wanted_by(own).is_some()) => {
                aside.text("Waiting for the answer")
            }
            _ if matches!(asked, Some(Proposal::Undo(_))) => Buttons::yes_or_no("Allow the undo?"),
            _ if matches!(asked, Some(Proposal::Board(_))) => {
                Buttons::yes_or_no("Play on that board?")
            }
            State::Prompt { .. } if series.is_practice() => Buttons::yes_or_no("Try it again?"),
            State::Prompt { .. } => Buttons::yes_or_no("Play another game?"),
            State::Autoplay { .. } => aside
                .text(theme::badge("Autoplay on"))
                .text(format!(" {}{run}", session.settings.speed.into_str())),
            State::Paused { .. } => aside.text(Line::styled(format!("Paused{run}"), theme::STRONG)),
            State::Turn { .. } => self.table.cursor_note(
                series.round.game.position(),
                doing,
                self.shows_tips(session),
            ),
        }
    }

    fn detail(&self, series: &Series) -> Vec<Line<'static>> {
        let (round, replay) = (&series.round, self.table.replay(&series.round));
        let voice = voice(round, &series.setup);
        let faint = |text: &str| Line::styled(text.to_owned(), theme::FAINT);
        let mut lines = self.friend.as_ref().map_or(Vec::new(), |friend| friend.news(series));
        match (&self.state, &self.exploring) {
            (State::Autoplay { .. }, _) if round.game.forfeit_cause().is_some() => {
                lines.push(replay.comment(&voice))
            }
            // The friend's word comes first. The review is a key away.
            (State::Prompt { .. }, _) if !lines.is_empty() && replay.is_at_end() => {}
            (&State::Prompt { autoplay }, _) => {
                let is_for_people = autoplay && series.setup.people() > 0 && replay.is_at_end();
                let on = "Autoplay is on. Press a to play the next game yourself.";
                lines.extend(is_for_people.then(|| Line::styled(on, theme::STRONG)));

                lines.push(replay.comment(&voice));
                let suggestion = Suggestion::after(series).filter(|_| replay.is_at_end());
                lines.extend(
                    suggestion.map(|suggestion| Line::styled(suggestion.words(), theme::GOOD)),
                );
            }
            (_, Some(line)) => {
                let step =
                    |winner| format!("v plays the next mark of a line that {winner} wins.").into();
                lines.extend(line.winner(round.game.position()).map(step));
                lines.push(faint(
                    "Exploring: you move for both sides. It is neither scored nor saved.",
                ));
            }
            _ if round.practice => lines.push(faint("Practice: it is neither scored nor saved.")),
            _ if lines.is_empty() => lines.extend(series.setup.rules.reminder().map(faint)),
            _ => {}
        }
        lines
    }
}

/// Nobody is praised or blamed for a game in which autoplay moved for them.
fn voice(round: &Round, setup: &Setup) -> Perspective {
    if round.autoplayed {
        Perspective::new(setup.rules.screen_labels())
    } else {
        Sides::of(setup).voice()
    }
}
