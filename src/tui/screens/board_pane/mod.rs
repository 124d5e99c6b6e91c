//! The table: the board with its cursor, replay, tips and log. The game, the review and the puzzles each
//! own one, hand it the keys that it knows, and fill in the words around it.

mod animation;
mod layout;
mod replay;
mod view;

use ratatui::layout::Rect;

use super::screen::Transition;
use crate::engine::Analysis;
use crate::game::{Cell, Game, Labels, Position, Rules, Spot};
use crate::play::{Round, Setup};
use crate::tui::drawing::{Surface, in_own_moves, theme};
use crate::tui::input::{Action, Cursor, Scroll};
use crate::tui::model::{Answer, Job, Session};
use crate::tui::widgets::{Board, Buttons, Notes, Scrolled};

pub use animation::Stroke;
#[cfg(test)]
pub use layout::BoardLayout;
pub use layout::{SMALLEST, needed};
pub use replay::Replay;
pub use view::BoardPaneView;

pub struct BoardPane {
    cursor: Cursor,
    /// How many moves the board shows, once it has been stepped back from the last.
    stepped_to: Option<usize>,
    /// As much as has been worked out, which is shown only for its own position.
    tips: Option<(Position, Analysis)>,
    log: Scrolled,
    pub stroke: Stroke,
}

/// What the person at this keyboard is doing at the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doing {
    Choosing,
    /// For the other side's move. The cursor can be moved meanwhile.
    Waiting,
    Watching,
    Reviewing,
}

impl BoardPane {
    pub fn new(rules: Rules) -> Self {
        Self {
            cursor: Cursor(rules.centre()),
            stepped_to: None,
            tips: None,
            log: Scrolled::default(),
            stroke: Stroke::default(),
        }
    }

    /// Brings the board and the log back to the last move.
    pub fn follow_the_game(&mut self) {
        (self.stepped_to, self.log) = (None, Scrolled::default());
    }

    /// The keys that pick a cell. Gives the cell once it is chosen, legal or not.
    pub fn choose(&mut self, action: Action, position: &Position) -> Option<Cell> {
        match action {
            Action::Move(way) => self.cursor.step(position, way),
            Action::Point(cell) | Action::Place(cell) => self.cursor = Cursor(cell),
            Action::Confirm => self.cursor = Cursor(self.cursor.on(position)),
            _ => {}
        }
        matches!(action, Action::Place(_) | Action::Confirm).then_some(self.cursor.0)
    }

    /// The keys that go through a game. `setup` is for playing on from the position shown.
    pub fn review(
        &mut self,
        action: Action,
        round: &Round,
        setup: impl FnOnce() -> Setup,
    ) -> Transition {
        let replay = self.replay(round);
        self.follow_the_game();
        self.stepped_to = match action {
            Action::Move(way) => Some(replay.step(way)),
            Action::GoTo(ply) => Some(ply),
            // The letter of a name that came too late may have stepped back.
            Action::Place(_) => None,
            _ => Some(replay.ply),
        };
        match action {
            Action::Practise => replay.practise(setup()),
            Action::Explore => replay.explore(setup()),
            _ => Transition::Stay,
        }
    }

    pub fn scroll(&mut self, by: Scroll, session: &Session) {
        self.log.scroll(by, session.viewport);
    }

    pub fn replay<'a>(&self, round: &'a Round) -> Replay<'a> {
        Replay { round, ply: self.shown_ply(&round.game) }
    }

    fn shown_ply(&self, game: &Game) -> usize {
        self.stepped_to.unwrap_or(usize::MAX).min(game.moves().len())
    }

    fn tips_for(&self, position: &Position) -> Option<&Analysis> {
        self.tips.as_ref().filter(|(known, _)| known == position).map(|(_, analysis)| analysis)
    }

    /// Tips for the position shown if they are on, and then the game's review if one is wanted.
    pub fn job(&self, round: &Round, with_tips: bool, with_review: bool) -> Option<Job> {
        let position = round.game.position_at(self.shown_ply(&round.game));
        let has_tips = self.tips_for(&position).is_some_and(|tips| !tips.best.is_empty());
        if with_tips && !has_tips && position.outcome().is_none() {
            return Some(Job::Tips(position));
        }
        (with_review && !round.review.as_ref().is_some_and(|review| review.is_whole))
            .then(|| Job::Review(round.game.clone()))
    }

    pub fn answer(&mut self, answer: Answer, round: &mut Round) {
        match answer {
            Answer::Tips(position, analysis) => self.tips = Some((position, analysis)),
            Answer::Review(review) => round.review = Some(review),
            _ => {}
        }
    }

    /// Draws a game's board, and returns the room around it.
    pub fn draw<'a, 'b>(
        &self,
        surface: &'a mut Surface<'b>,
        area: Rect,
        round: &Round,
        doing: Doing,
        with_tips: bool,
    ) -> BoardPaneView<'a, 'b> {
        let replay = self.replay(round);
        let position = round.game.position_at(replay.ply);
        let notes = if doing == Doing::Reviewing { replay.notes() } else { Notes::default() };
        let mut view = BoardPaneView::new(surface, area, position.rules(), (replay.ply, self.log));
        let mut board =
            self.board(&view, position, round.game.moves()[..replay.ply].last().copied(), doing);
        board.notes = notes;
        if with_tips && position.outcome().is_none() {
            view.add_tips(&mut board, self.tips_for(&position));
        }
        view.board(board, doing != Doing::Reviewing);
        view
    }

    /// The same for a position that belongs to no game.
    pub fn draw_position<'a, 'b>(
        &self,
        surface: &'a mut Surface<'b>,
        area: Rect,
        (position, last_move, notes): (Position, Option<Cell>, Notes),
        doing: Doing,
    ) -> BoardPaneView<'a, 'b> {
        let mut view = BoardPaneView::new(surface, area, position.rules(), (0, self.log));
        let mut board = self.board(&view, position, last_move, doing);
        board.notes = notes;
        view.board(board, doing != Doing::Reviewing);
        view
    }

    fn board(
        &self,
        view: &BoardPaneView,
        position: Position,
        last_move: Option<Cell>,
        doing: Doing,
    ) -> Board {
        let mut board = Board::new(view.layout.grid, position, last_move);
        board.stroke_share = self.stroke.share();
        board.shows_next_board = doing == Doing::Choosing;
        board.cursor = match doing {
            Doing::Choosing => Some((self.cursor.on(&position), theme::mark(position.turn()))),
            Doing::Waiting => Some((self.cursor.on(&position), Default::default())),
            Doing::Watching | Doing::Reviewing => None,
        };
        board
    }

    /// On a board without numbered cells: the cursor's cell, its tip and, on one's own turn, where it would send the
    /// other side.
    pub fn cursor_note(
        &self,
        position: &Position,
        doing: Doing,
        with_tips: bool,
    ) -> Buttons<'static> {
        let labels = position.rules().screen_labels();
        if labels == Labels::Numbers {
            return Buttons::default();
        }
        let (cursor, tips) =
            (self.cursor.on(position), self.tips_for(position).filter(|_| with_tips));
        let tip = tips.and_then(|tips| tips.value_of(cursor)?.known());
        let tip = tip.map_or(String::new(), |value| format!(": {}", in_own_moves(value)));
        let can_play = doing == Doing::Choosing && position.check(cursor).is_ok();
        let note = match can_play
            .then(|| position.after(cursor))
            .filter(|next| next.where_to_play().is_some())
        {
            Some(next) => format!(
                "Cell {} sends {} to {}",
                Spot::of(cursor).place,
                next.turn(),
                labels.board(next.target())
            ),
            None if labels == Labels::Digits => return Buttons::default(),
            None => labels.of(cursor),
        };
        Buttons::default().text(note + &tip)
    }
}
