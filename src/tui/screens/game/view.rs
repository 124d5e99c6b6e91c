//! Drawing the game: the board, the score and the move log beside it, and the status below.

use ratatui::prelude::*;

use super::play::GameScreen;
use super::state::State;
use crate::engine::Analysis;
use crate::game::Position;
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::Hint;
use crate::tui::model::{Run, Session};
use crate::tui::screens::table::{BoardView, Replay, cursor_note, yes_or_no};
use crate::tui::widgets::{Board, Buttons, TrendChart, scoreboard};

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

    pub(super) fn view(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let ascii = surface.ascii;
        let mut view = BoardView::new(surface, area, self.setup.rules);
        let ply = self.shown_ply();
        let mut board = Board::new(view.layout.grid, &self.round.game, ply);
        let position = board.position;
        if let State::Prompt { replay, .. } = self.state {
            board.notes = replay.notes(&self.round);
        }
        if let State::Turn { .. } = self.state {
            let mover = position.turn();
            let style = if self.setup.is_person(mover) { theme::mark(mover) } else { Style::new() };
            board.cursor = Some((self.cursor.on(&position), style));
            board.shows_next_board = self.setup.is_person(mover);
        }
        let tips = session.tips.then_some(&self.tips);
        view.board(board, tips, !matches!(self.state, State::Prompt { .. }));
        self.draw_score(&mut view, session);
        let aside = self.aside(tips.and_then(|tips| tips.of(&position)), session);
        view.status(self.headline(&position), aside, self.detail(session));
        let standings = self.practice.as_ref().map_or(&session.standings, |own| &own.standings);
        let (score, height) = (&standings.score, view.layout.side.height);
        if view.layout.is_framed() && height >= CHART_FROM && TrendChart::has_curves(score) {
            let area = view.take(height / 3);
            view.render(TrendChart { score, odds: standings.odds(), ascii }, area);
        }
        view.log(standings.log.iter().chain([&self.round]).collect(), ply, self.log);
    }

    fn draw_score(&self, view: &mut BoardView, session: &Session) {
        let autoplay =
            matches!(self.state, State::Autoplay { .. } | State::Prompt { autoplay: true, .. });
        let players = if autoplay { self.setup.computers() } else { self.setup.players.clone() };
        let mut lines = vec![theme::pairing(&players, view.side.width)];
        if session.save_failed {
            lines[0] = Line::styled("History not saved", theme::WARNING);
        }
        if self.practice.is_some() {
            return view.heading(lines, None);
        }
        lines.extend(scoreboard(&session.standings, view.heading_width()));
        view.heading(lines, (autoplay || self.setup.people() < 2).then_some(self.setup.seed));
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
            line.push_span(format!(" ({:.16})", self.setup.players[mover]));
        }
        line.push_span(Span::styled(doing, theme::STRONG));
        // The toss comes before a free move, which needs no words.
        if let Some(place) =
            position.where_to_play().filter(|_| doing.contains("to move") && !tells_toss)
        {
            line.spans.pop();
            line.push_span(Span::styled(format!(" to move in {place}"), theme::STRONG));
        }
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
            State::Prompt { .. } if self.practice.is_some() => yes_or_no("Try it again?"),
            State::Prompt { .. } => yes_or_no("Play another game?"),
            State::Autoplay { .. } => {
                aside.text(format!("Autoplay: {}{run}", session.speed.into_str()))
            }
            State::Paused { .. } => aside.text(Line::styled(format!("Paused{run}"), theme::STRONG)),
            State::Turn { .. } => {
                let position = self.round.game.position();
                cursor_note(
                    position,
                    self.cursor.on(position),
                    self.setup.is_person(position.turn()),
                    tips,
                )
            }
        }
    }

    fn detail(&self, session: &Session) -> Vec<Line<'static>> {
        let (round, end) = (&self.round, Replay::at_end(&self.round.game));
        let faint = |text| vec![Line::styled(text, theme::FAINT)];
        match self.state {
            State::Autoplay { .. } if round.game.forfeit_cause().is_some() => {
                vec![end.comment(round)]
            }
            State::Prompt { replay, .. } => {
                let praise = self.next_level(session).filter(|_| replay == end);
                [replay.comment(round)].into_iter().chain(praise).collect()
            }
            _ if self.exploring().is_some() => {
                let winner = self.exploring().and_then(|line| line.winner(round.game.position()));
                let step = winner.map(|winner| {
                    format!("v plays the next mark of a line that {winner} wins.").into()
                });
                step.into_iter()
                    .chain(faint(
                        "Exploring: you move for both sides. It is neither scored nor saved.",
                    ))
                    .collect()
            }
            _ if round.practice => faint("Practice: it is neither scored nor saved."),
            _ => self.setup.rules.reminder().map_or(Vec::new(), faint),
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
            State::Turn { .. } if self.exploring().is_some() => {
                vec![(ENTER, "place"), (REVEAL, "next mark"), (UNDO, "undo"), (TIPS, "tips")]
            }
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
                    (EXPLORE, "explore"),
                    (PRACTISE, "practise"),
                ]
            }
            State::Prompt { .. } if !self.round.mistakes().is_empty() => {
                vec![(ENTER, "yes"), (NO, "no"), (UP_DOWN, "mistakes"), (SIDEWAYS, "review")]
            }
            State::Prompt { .. } => {
                vec![(ENTER, "yes"), (NO, "no"), (SIDEWAYS, "review"), (AUTOPLAY, "autoplay")]
            }
        };
        hints.retain(|&(key, _)| key.label != UNDO.label || self.setup.takes_any_position());
        hints.extend(game.can_redo().then_some((REDO, "redo")));
        match self.practice {
            Some(_) => hints.push((BACK, "review")),
            None => hints.extend([(SCORES, "scores"), (BACK, "menu")]),
        }
        hints
    }
}
