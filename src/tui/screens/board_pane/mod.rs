//! The board pane: a board with its cursor, its tips and the move log beside it.
//!
//! Every screen that shows a board owns a [`BoardPane`], and hands it the actions that move the
//! cursor or step through a game. Drawing the pane returns a [`BoardPaneView`], with which the screen
//! fills in the text around the board.

mod animation;
mod layout;
mod play_out;
mod replay;
mod view;

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::screen::Transition;
use crate::engine::{Analysis, Value};
use crate::game::{Cell, Game, Labels, Position, Rules, Spot};
use crate::play::{Round, Setup};
use crate::tui::drawing::{Surface, theme, value_in_words};
use crate::tui::input::{Action, Cursor, Scroll};
use crate::tui::model::{Answer, Job, Session};
use crate::tui::widgets::{Board, BoardCursor, Buttons, Grid, Notes, ScrollPosition};
use play_out::PlayOut;

pub use animation::StrikeAnimation;
#[cfg(test)]
pub use layout::BoardLayout;
pub use layout::{MIN_WINDOW_SIZE, min_window_size};
pub use replay::Replay;
pub use view::BoardPaneView;

/// The state of a board on the screen. The game itself belongs to the screen, which passes it in.
pub struct BoardPane {
    cursor: Cursor,
    /// How many moves the board shows while a person steps through the game. It is `None` while the
    /// board follows the latest move.
    stepped_to: Option<usize>,
    tips: Option<Tips>,
    log_scroll: ScrollPosition,
    /// The animation of the stroke through a winning line.
    pub strike_animation: StrikeAnimation,
    /// How far the reason for the mistake on the board has been played out.
    play_out: PlayOut,
}

/// As much of a position's analysis as has been worked out. It is shown only for that position.
struct Tips {
    position: Position,
    analysis: Analysis,
}

/// What the person at this keyboard is doing. It decides whether the board has a cursor, and whether
/// it can be clicked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// The person is choosing a move.
    Choosing,
    /// The person is waiting for the other side's move, and can move the cursor meanwhile.
    Waiting,
    /// The person is watching moves that are made for them. There is no cursor.
    Watching,
    /// The person is looking back at a game or an answer. There is no cursor, and no cell can be
    /// clicked.
    Reviewing,
}

impl BoardPane {
    /// Returns a pane with the cursor in the centre of the board.
    pub fn new(rules: Rules) -> Self {
        Self {
            cursor: Cursor::at(rules.centre()),
            stepped_to: None,
            tips: None,
            log_scroll: ScrollPosition::default(),
            strike_animation: StrikeAnimation::default(),
            play_out: PlayOut::default(),
        }
    }

    /// Returns when the picture next changes by itself, or `None` if nothing on the board is moving.
    pub fn deadline(&self) -> Option<Duration> {
        [self.strike_animation.deadline(), self.play_out.deadline()].into_iter().flatten().min()
    }

    /// Moves the stroke through a win, and a reason that is being played out, on to this moment.
    pub fn advance(&mut self, now: Duration) {
        self.strike_animation.advance(now);
        self.play_out.advance(now);
    }

    /// Brings the board and the move log back to the latest move.
    pub fn follow_the_game(&mut self) {
        self.stepped_to = None;
        self.play_out = PlayOut::Finished;
        self.log_scroll = ScrollPosition::default();
    }

    /// Handles an action that moves the cursor or chooses a cell, and ignores any other action.
    /// Returns the cell if one was chosen, whether or not it is a legal move.
    pub fn handle_cursor_action(&mut self, action: Action, position: &Position) -> Option<Cell> {
        let chosen = match action {
            Action::Move(direction) => {
                self.cursor.step(position, direction);
                return None;
            }
            Action::Point(cell) => {
                self.cursor = Cursor::at(cell);
                return None;
            }
            Action::Place(cell) => cell,
            Action::Confirm => self.cursor.cell_in(position),
            _ => return None,
        };
        self.cursor = Cursor::at(chosen);
        Some(chosen)
    }

    /// Handles an action that steps through a game, or that plays on from the position shown.
    /// `setup` is called only to play on.
    pub fn handle_review_action(
        &mut self,
        action: Action,
        round: &Round,
        now: Duration,
        setup: impl FnOnce() -> Setup,
    ) -> Transition {
        let replay = self.replay(round);

        self.log_scroll = ScrollPosition::default();
        self.stepped_to = match action {
            Action::Move(direction) => Some(replay.ply_after_step(direction)),
            Action::GoTo(ply) => Some(ply),
            // A move was typed just after the game ended. Its letter may have been taken for a
            // cursor key and stepped back, so the board returns to the end.
            Action::Place(_) => None,
            _ => Some(replay.ply),
        };
        if matches!(action, Action::Move(_) | Action::GoTo(_)) {
            let step_count = self.replay(round).play_out_steps().len();
            self.play_out = PlayOut::starting_at(now, step_count);
        }

        match action {
            Action::Practise => replay.practise(setup()),
            Action::Explore => replay.explore(setup()),
            _ => Transition::Stay,
        }
    }

    /// Goes to just before the game's turning point and plays its reason out, unless the person has
    /// stepped somewhere already or there is none.
    pub fn open_on_turning_point(&mut self, round: &Round, now: Duration) {
        if self.stepped_to.is_none()
            && let Some(turning_point) = self.replay(round).turning_point()
        {
            self.stepped_to = Some(turning_point.ply);
            self.play_out = PlayOut::starting_at(now, self.replay(round).play_out_steps().len());
        }
    }

    /// Scrolls the move log.
    pub fn scroll_log(&mut self, by: Scroll, session: &Session) {
        self.log_scroll.scroll(by, session.viewport);
    }

    /// Returns the game as far as the board shows it.
    pub fn replay<'a>(&self, round: &'a Round) -> Replay<'a> {
        Replay { round, ply: self.shown_ply(&round.game) }
    }

    /// Returns how many of the game's moves the board shows.
    fn shown_ply(&self, game: &Game) -> usize {
        let move_count = game.moves().len();
        match self.stepped_to {
            Some(ply) => ply.min(move_count),
            None => move_count,
        }
    }

    /// Returns the analysis of this position, finished or not, if the pane has one.
    fn analysis_of(&self, position: &Position) -> Option<&Analysis> {
        let tips = self.tips.as_ref()?;
        if tips.position == *position { Some(&tips.analysis) } else { None }
    }

    fn has_finished_analysis_of(&self, position: &Position) -> bool {
        // An analysis names its best moves only once every move has been valued.
        self.analysis_of(position).is_some_and(|analysis| !analysis.best_moves.is_empty())
    }

    /// Returns the slow work that the pane needs next. Tips for the position shown come first, and
    /// then the review of the game. Each is asked for only if it is wanted and is not yet finished.
    pub fn job(&self, round: &Round, with_tips: bool, with_review: bool) -> Option<Job> {
        let position = self.replay(round).position();
        let is_over = position.outcome().is_some();
        if with_tips && !is_over && !self.has_finished_analysis_of(&position) {
            return Some(Job::Tips(position));
        }

        let has_finished_review = round.review.as_ref().is_some_and(|review| review.is_finished);
        if with_review && !has_finished_review {
            return Some(Job::Review(round.game.clone()));
        }
        None
    }

    /// Stores the answer to a [`job`](Self::job): tips in the pane, and a review in the round.
    pub fn store_answer(&mut self, answer: Answer, round: &mut Round) {
        match answer {
            Answer::Tips(position, analysis) => self.tips = Some(Tips { position, analysis }),
            Answer::Review(review) => round.review = Some(review),
            _ => {}
        }
    }

    /// Draws the board of a game, and returns the view with which to fill in the room around it.
    pub fn draw_game<'a, 'b>(
        &self,
        surface: &'a mut Surface<'b>,
        area: Rect,
        round: &Round,
        doing: Activity,
        with_tips: bool,
    ) -> BoardPaneView<'a, 'b> {
        let replay = self.replay(round);
        let position = replay.position();
        let mut view =
            BoardPaneView::new(surface, area, position.rules(), replay.ply, self.log_scroll);

        let mut board = self.board_widget(view.layout.grid, position, replay.last_move(), doing);
        if doing == Activity::Reviewing {
            board.notes = replay.notes(self.play_out);
        }
        if with_tips && position.outcome().is_none() {
            view.add_tips(&mut board, self.analysis_of(&position));
        }

        view.draw_board(board, doing);
        view
    }

    /// Draws a position that belongs to no game, such as a puzzle, with its last move and its notes.
    /// Returns the view with which to fill in the room around it.
    pub fn draw_position<'a, 'b>(
        &self,
        surface: &'a mut Surface<'b>,
        area: Rect,
        (position, last_move, notes): (Position, Option<Cell>, Notes),
        doing: Activity,
    ) -> BoardPaneView<'a, 'b> {
        let shown_ply = 0;
        let mut view =
            BoardPaneView::new(surface, area, position.rules(), shown_ply, self.log_scroll);

        let mut board = self.board_widget(view.layout.grid, position, last_move, doing);
        board.notes = notes;

        view.draw_board(board, doing);
        view
    }

    /// Returns the widget for a position, with this pane's cursor and animation, and no notes.
    fn board_widget(
        &self,
        grid: Grid,
        position: Position,
        last_move: Option<Cell>,
        doing: Activity,
    ) -> Board {
        let mut board = Board::new(grid, position, last_move);
        board.cursor = self.board_cursor(&position, doing);
        board.is_choosing_move = doing == Activity::Choosing;
        board.strike_progress = self.strike_animation.progress();
        board
    }

    fn board_cursor(&self, position: &Position, doing: Activity) -> Option<BoardCursor> {
        let style = match doing {
            Activity::Choosing => theme::mark_style(position.turn()),
            Activity::Waiting => Style::new(),
            Activity::Watching | Activity::Reviewing => return None,
        };
        Some(BoardCursor { cell: self.cursor.cell_in(position), style })
    }

    /// Returns a note about the cursor's cell for the status, such as `H8: win in 3`. It is empty on
    /// a board whose cells show their own numbers.
    pub fn cursor_note(
        &self,
        position: &Position,
        doing: Activity,
        with_tips: bool,
    ) -> Buttons<'static> {
        let cell = self.cursor.cell_in(position);
        let Some(mut note) = describe_cursor_cell(position, cell, doing) else {
            return Buttons::default();
        };

        if with_tips && let Some(value) = self.proven_value_of_move(position, cell) {
            note = format!("{note}: {}", value_in_words(value));
        }
        Buttons::default().text(note)
    }

    fn proven_value_of_move(&self, position: &Position, cell: Cell) -> Option<Value> {
        let analysis = self.analysis_of(position)?;
        analysis.value_of_move(cell)?.known()
    }
}

/// Returns the name of the cursor's cell or, in ultimate, where a move on it would send the other
/// side. Returns `None` if there is nothing to say that the board does not show.
fn describe_cursor_cell(position: &Position, cell: Cell, doing: Activity) -> Option<String> {
    let labels = position.rules().screen_labels();
    match labels {
        Labels::Numbers => None,
        Labels::BoardAndPlace if doing == Activity::Choosing => {
            describe_where_move_sends(position, cell)
        }
        Labels::BoardAndPlace => None,
        Labels::LetterAndRow(_) | Labels::RowAndColumn(_) => Some(labels.label(cell)),
    }
}

/// Returns a sentence about a move in ultimate, such as `Cell 2 sends O to board 2`. Returns `None`
/// if the move is illegal or ends the game.
fn describe_where_move_sends(position: &Position, cell: Cell) -> Option<String> {
    if position.check_move(cell).is_err() {
        return None;
    }
    let next = position.after(cell);
    if next.outcome().is_some() {
        return None;
    }

    let digit = Spot::from_cell(cell).place;
    let destination = Labels::BoardAndPlace.describe_board(next.target_board());
    Some(format!("Cell {digit} sends {} to {destination}", next.turn()))
}
