//! Drawing the game: the board, the score and the move log beside it, and the status below.

use ratatui::prelude::*;

use super::play::GameScreen;
use super::state::State;
use crate::engine::Analysis;
use crate::game::{Labels, Position};
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::Action;
use crate::tui::input::Hint;
use crate::tui::model::{Run, Session};
use crate::tui::screens::parts::{BoardLayout, BoardView, Replay};
use crate::tui::widgets::{
    Board, Buttons, Scoreboard, Status, TrendChart, tips_legend, tips_notes,
};

/// A side column of this height has room for the chart too.
const CHART_FROM: u16 = 34;
const WINS_TO_MOVE_UP: u64 = 3;

impl GameScreen {
    /// How many moves are on the board.
    pub(super) fn shown_ply(&self) -> usize {
        match self.state {
            State::Prompt { replay, .. } => replay.ply,
            _ => self.round.game.moves().len(),
        }
    }

    pub(super) fn view(&mut self, surface: &mut Surface, area: Rect, session: &Session) {
        let layout = BoardLayout::new(area, self.setup.rules);
        let ascii = surface.ascii;
        let mut view = BoardView::new(surface, &layout);
        self.labels = view.labels();
        let ply = self.shown_ply();
        let position = self.round.game.position_at(ply);
        let tips = self.tips.of(&position).filter(|_| session.tips);

        let mut board = Board::new(&layout.grid, &self.round.game, ply);
        match (tips, &self.state) {
            (Some(tips), _) => board.notes = tips_notes(&layout.grid, tips),
            (None, State::Prompt { replay, .. }) => board.notes = replay.notes(&self.round),
            _ => {}
        }
        if let State::Turn { .. } = self.state {
            let mover = position.turn();
            let style = if self.setup.is_person(mover) { theme::mark(mover) } else { Style::new() };
            board.cursor = Some((self.cursor, style));
        }
        view.board(board, !matches!(self.state, State::Prompt { .. }));

        let mut detail = self.detail(session);
        if session.tips && position.outcome().is_none() {
            detail.extend(tips_legend(&layout.grid, position.turn(), tips, area.width));
        }
        let aside = self.aside(tips, session);
        view.status(Status { headline: self.headline(&position), aside, detail });

        self.draw_score(&mut view, session);
        let standings = &session.standings;
        if layout.is_framed()
            && layout.side.height >= CHART_FROM
            && TrendChart::has_curves(&standings.score)
        {
            let area = view.take(layout.side.height / 3);
            view.render(
                TrendChart { score: &standings.score, odds: standings.odds(), ascii },
                area,
            );
        }
        view.log(standings.log.iter().chain([&self.round]), ply, &mut self.log);
    }

    fn draw_score(&self, view: &mut BoardView, session: &Session) {
        let autoplay =
            matches!(self.state, State::Autoplay { .. } | State::Prompt { autoplay: true, .. });
        let players = if autoplay { self.setup.computers() } else { self.setup.players.clone() };
        let scoreboard = Scoreboard(&session.standings.score);
        let mut lines = Vec::new();
        if session.save_failed {
            lines.push(Line::styled("History not saved", theme::WARNING));
        } else if view.side.height >= scoreboard.height() + 4 {
            lines.push(theme::pairing(&players, view.side.width));
        }
        if self.detour.is_some() {
            view.heading(self.setup.rules, lines, 0, None);
            return;
        }
        let seed = (autoplay || self.setup.uses_dice()).then_some(self.setup.seed);
        let area = view.heading(self.setup.rules, lines, scoreboard.height(), seed);
        view.render(scoreboard, area);
    }

    fn headline(&self, position: &Position) -> Line<'static> {
        if let Some(outcome) = self.round.game.outcome() {
            return Line::from(vec![
                format!("{}: ", self.round.title()).into(),
                theme::result(outcome),
            ]);
        }
        let mover = position.turn();
        let mut line = Line::default();
        let tells_toss = self.round.tossed && self.round.game.moves().is_empty();
        if tells_toss {
            line.extend([theme::mark_span(mover), " won the toss. ".into()]);
        }
        let doing = match self.state {
            State::Turn { .. } if self.setup.is_opponent(mover) => " is thinking...",
            State::Turn { .. } if self.setup.people() == 1 => " to move: your turn",
            // A quick thought would only flicker.
            State::Autoplay { ref wait, .. }
                if wait.choice.is_none() && self.setup.thinks_slowly() =>
            {
                " is thinking..."
            }
            _ => " to move",
        };
        line.push_span(theme::mark_span(mover));
        // A small window may have no other place that names the opponent.
        if self.setup.is_opponent(mover) && !tells_toss {
            line.push_span(format!(" ({:.24})", self.setup.players[mover]));
        }
        line.push_span(Span::styled(doing, theme::STRONG));
        line
    }

    /// The question, how autoplay stands, or where the cursor is if its cell cannot say so itself.
    fn aside(&self, tips: Option<&Analysis>, session: &Session) -> Buttons<'static> {
        let run = match self.state.run() {
            Run::ONE => String::new(),
            Run::Games(left) => format!(", {left} to play"),
            Run::Endless => ", continuous".into(),
        };
        let aside = Buttons::default();
        match self.state {
            State::Prompt { .. } => aside
                .text(Line::styled(
                    if self.detour.is_some() { "Try it again? " } else { "Play another game? " },
                    theme::STRONG,
                ))
                .button(Line::styled("▸[ Yes ]", theme::STRONG.reversed()), Action::Yes)
                .text(" ")
                .button("[ No ]", Action::No),
            State::Autoplay { .. } => {
                aside.text(format!("Autoplay: {}{run}", session.speed.into_str()))
            }
            State::Paused { .. } => aside.text(Line::styled(format!("Paused{run}"), theme::STRONG)),
            State::Turn { .. } if self.labels == Labels::Numbers => aside,
            State::Turn { .. } => {
                let tip = tips.and_then(|tips| tips.value_of(self.cursor));
                let tip = tip.map(|value| format!(": {value}")).unwrap_or_default();
                aside.text(format!("{}{tip}", self.labels.of(self.cursor)))
            }
        }
    }

    fn detail(&self, session: &Session) -> Text<'static> {
        match self.state {
            State::Autoplay { .. } if self.round.game.forfeit_cause().is_some() => {
                Replay::at_end(&self.round.game).comment(&self.round, self.labels)
            }
            State::Prompt { replay, .. } => {
                let mut text = replay.comment(&self.round, self.labels);
                text.extend(
                    self.next_level(session).filter(|_| replay == Replay::at_end(&self.round.game)),
                );
                text
            }
            _ if self.round.practice => {
                Text::styled("Practice: it is neither scored nor saved.", theme::FAINT)
            }
            _ if self.setup.rules.misere() => {
                Text::styled("Misère: completing a line loses.", theme::FAINT)
            }
            _ => Text::default(),
        }
    }

    /// After a run of wins over a level, a word about the one above it.
    fn next_level(&self, session: &Session) -> Option<Line<'static>> {
        let (outcome, wins) = session.standings.score.streak()?;
        let loser = outcome.winner()?.other();
        let next = self.setup.players[loser].level()?.stronger()?;
        let text =
            format!("{wins} wins in a row. Ready for {}? Esc opens the menu.", next.into_str());
        let is_earned =
            self.setup.is_opponent(loser) && self.round.has_move_by_hand() && !self.round.practice;
        (wins >= WINS_TO_MOVE_UP && is_earned).then(|| Line::styled(text, theme::GOOD))
    }

    pub(super) fn keys(&self) -> Vec<Hint> {
        use crate::tui::input::keymap::*;

        let game = &self.round.game;
        let mut hints = match self.state {
            State::Turn { .. } if game.moves().len() < 2 => {
                vec![(ENTER, "place"), (ARROWS, "move"), (AUTOPLAY, "auto"), (TIPS, "tips")]
            }
            State::Turn { .. } => {
                vec![(ENTER, "place"), (UNDO, "undo"), (TIPS, "tips"), (AUTOPLAY, "autoplay")]
            }
            State::Autoplay { run, .. } => vec![
                (AUTOPLAY, if self.setup.people() == 0 { "pause" } else { "stop" }),
                (CONTINUOUS, if run == Run::ONE { "continuous" } else { "last game" }),
                (SPEED, "speed"),
            ],
            State::Paused { .. } => vec![(AUTOPLAY, "go on"), (UNDO, "undo"), (TIPS, "tips")],
            State::Prompt { replay, .. } if replay != Replay::at_end(game) => {
                vec![
                    (SIDEWAYS, "step"),
                    (UP_DOWN, "mistakes"),
                    (PRACTISE, "practise"),
                    (TIPS, "tips"),
                ]
            }
            State::Prompt { .. } if !self.round.mistakes().is_empty() => {
                vec![(ENTER, "yes"), (NO, "no"), (UP_DOWN, "mistakes"), (SIDEWAYS, "review")]
            }
            State::Prompt { .. } => {
                vec![(ENTER, "yes"), (NO, "no"), (SIDEWAYS, "review"), (AUTOPLAY, "autoplay")]
            }
        };
        hints.extend(game.can_redo().then_some((REDO, "redo")));
        match self.detour {
            Some(_) => hints.push((BACK, "review")),
            None => hints.extend([(SCORES, "scores"), (BACK, "menu")]),
        }
        hints
    }
}
