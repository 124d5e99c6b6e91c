//! Drawing a game with a friend on another machine: the ordinary screen, and how the link stands.

use ratatui::prelude::*;

use super::{Presence, RemoteScreen};
use crate::game::BySide;
use crate::tui::drawing::{Surface, theme};
use crate::tui::model::Session;
use crate::tui::screens::table::{BoardView, cursor_note, yes_or_no};
use crate::tui::widgets::{Board, Buttons, scoreboard};

impl RemoteScreen {
    pub(super) fn view(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let (side, is_over, game) = (self.exchange.side(), self.is_over(), &self.round.game);
        let mut view = BoardView::new(surface, area, self.setup.rules);
        let mut board = Board::new(view.layout.grid, game, self.replay.ply);
        let (cursor, is_own_turn) =
            (self.cursor.on(game.position()), game.position().turn() == side);
        if is_over {
            board.notes = self.replay.notes(&self.round);
        } else {
            board.cursor =
                Some((cursor, if is_own_turn { theme::mark(side) } else { Style::new() }));
            board.shows_next_board = is_own_turn;
        }
        view.board(board, (is_over && session.tips).then_some(&self.tips), !is_over);

        let names = BySide::from_fn(|mark| if mark == side { "you" } else { "friend" });
        let mut lines = vec![theme::pairing(&names, view.side.width)];
        lines
            .extend(session.save_failed.then(|| Line::styled("History not saved", theme::WARNING)));
        lines.extend(scoreboard(&session.standings, view.heading_width()));
        view.heading(lines, None);

        let aside = match self.series.wants_again {
            _ if matches!(self.presence, Presence::Gone(_)) => Buttons::default(),
            _ if self.is_asked() => yes_or_no("Allow the undo?"),
            _ if !is_over => cursor_note(game.position(), cursor, is_own_turn, None),
            Some(mark) if mark == side => {
                Buttons::default().text("Waiting for your friend's answer")
            }
            _ => yes_or_no("Play another game?"),
        };
        view.status(self.headline(), aside, self.detail());
        view.log(
            session.standings.log.iter().chain([&self.round]).collect(),
            self.replay.ply,
            self.log,
        );
    }

    fn headline(&self) -> Line<'static> {
        let (position, side) = (self.round.game.position(), self.exchange.side());
        if let Some(outcome) = position.outcome() {
            return vec![format!("{}: ", self.round.title()).into(), theme::result(outcome)].into();
        }
        if self.code.is_none() && matches!(self.presence, Presence::Gone(_)) {
            return Line::styled(format!("{}: unfinished", self.round.title()), theme::STRONG);
        }
        let whose = match position.where_to_play() {
            Some(place) if position.turn() == side => format!(" to move: your turn, in {place}"),
            None if position.turn() == side => " to move: your turn".into(),
            _ => " to move: your friend's turn".into(),
        };
        vec![theme::mark_span(position.turn()), Span::styled(whose, theme::STRONG)].into()
    }

    fn detail(&self) -> Vec<Line<'static>> {
        let (side, series) = (self.exchange.side(), &self.series);
        let warning = |text: &str| Line::styled(text.to_owned(), theme::WARNING);
        let way_back = self
            .code
            .as_ref()
            .map(|code| Line::from(format!("To come back, they type: tictactoe join {code}")));
        let (first, second) = match &self.presence {
            Presence::Gone(why) if self.code.is_none() && !self.is_over() => {
                (warning(why), Some("Esc opens the menu.".into()))
            }
            Presence::Gone(why) if self.is_over() => {
                (warning(why), Some(self.replay.comment(&self.round)))
            }
            Presence::Gone(why) => (warning(why), way_back),
            Presence::Lost if self.code.is_none() => {
                (warning("The link is lost. Trying to reconnect..."), None)
            }
            Presence::Lost => (warning("The link to your friend is lost."), way_back),
            Presence::Here if self.is_over() => {
                let is_wanted = series.wants_again == Some(side.other());
                (
                    self.replay.comment(&self.round),
                    is_wanted.then(|| Line::styled("Your friend wants another game.", theme::GOOD)),
                )
            }
            Presence::Here if self.is_asked() => {
                ("Your friend asks to take back their last move.".into(), None)
            }
            Presence::Here if series.asks_undo.is_some() => {
                ("You asked to undo. Waiting for your friend's answer.".into(), None)
            }
            Presence::Here => {
                let reminder = self.setup.rules.reminder().unwrap_or_default();
                (
                    Line::styled(
                        format!("You are {side}. {reminder}").trim().to_owned(),
                        theme::FAINT,
                    ),
                    None,
                )
            }
        };
        [first].into_iter().chain(second).collect()
    }
}
