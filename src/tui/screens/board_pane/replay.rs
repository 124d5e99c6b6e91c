//! Stepping through a game and its mistakes, after it has ended or in the review of a past game.
//!
//! A *ply* is one move by one side. In this file a "mistake" is any move that the review remarks on,
//! which includes an oversight that did not change the result.

use ratatui::text::Line;

use super::play_out::PlayOut;
use crate::coach::{Mistake, Perspective, PlayOutStep, ReasonKind, Review, ThreatLine};
use crate::game::{BySide, Cell, Cells, Position};
use crate::play::{Round, Setup};
use crate::players::Player;
use crate::tui::drawing::theme;
use crate::tui::input::Direction;
use crate::tui::screens::screen::{Route, Start, Transition};
use crate::tui::widgets::Notes;

/// A game, and how far into it the board is.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    pub round: &'a Round,
    /// How many of the game's moves are on the board.
    pub ply: usize,
}

impl<'a> Replay<'a> {
    /// Returns whether the board shows all of the game's moves.
    pub fn is_at_end(self) -> bool {
        self.ply == self.move_count()
    }

    /// Returns the position on the board.
    pub(super) fn position(self) -> Position {
        self.round.game.position_at(self.ply)
    }

    /// Returns the move that led to the position on the board.
    pub(super) fn last_move(self) -> Option<Cell> {
        self.round.game.moves()[..self.ply].last().copied()
    }

    fn move_count(self) -> usize {
        self.round.game.moves().len()
    }

    fn review(self) -> Option<&'a Review> {
        self.round.review.as_ref()
    }

    /// Returns the ply to which an arrow key leads. Left and right step by one move. Up and down jump
    /// to just before the previous or the next mistake, and down goes to the end after the last. From the
    /// end, up goes straight to the turning point.
    pub(super) fn ply_after_step(self, direction: Direction) -> usize {
        match direction {
            Direction::Left => self.ply.saturating_sub(1),
            Direction::Right => (self.ply + 1).min(self.move_count()),
            Direction::Up => self.previous_mistake_ply().unwrap_or(self.ply),
            Direction::Down => self.next_mistake_ply().unwrap_or(self.move_count()),
        }
    }

    pub(super) fn turning_point(self) -> Option<&'a Mistake> {
        self.review()?.turning_point()
    }

    fn previous_mistake_ply(self) -> Option<usize> {
        if self.is_at_end()
            && let Some(turning_point) = self.turning_point()
        {
            return Some(turning_point.ply);
        }
        let plies = self.review()?.remarks().map(|mistake| mistake.ply);
        plies.filter(|&ply| ply < self.ply).max()
    }

    fn next_mistake_ply(self) -> Option<usize> {
        let plies = self.review()?.remarks().map(|mistake| mistake.ply);
        plies.filter(|&ply| ply > self.ply).min()
    }

    /// Returns the next move, if it is a mistake.
    fn mistake_about_to_be_made(self) -> Option<&'a Mistake> {
        self.review()?.remark_at(self.ply)
    }

    /// Returns the last move on the board, if it was a mistake. The end of a finished game has none,
    /// because the summary of the game is shown there.
    fn mistake_just_made(self) -> Option<&'a Mistake> {
        let is_end_of_finished_game = self.is_at_end() && self.round.game.outcome().is_some();
        if self.ply == 0 || is_end_of_finished_game {
            return None;
        }
        self.review()?.remark_at(self.ply - 1)
    }

    /// Returns the mistake that the board and the comment speak of: the next move, or else the last.
    fn current_mistake(self) -> Option<&'a Mistake> {
        self.mistake_about_to_be_made().or(self.mistake_just_made())
    }

    /// Opens a practice game from the position shown. If two computers played the game, a person
    /// takes the side that is to move.
    pub(super) fn practise(self, mut setup: Setup) -> Transition {
        let start = self.round_to_play_on();

        setup.opening.clear();
        if setup.people_count() == 0 {
            let mover = start.game.position().turn();
            setup.players[mover] = Player::Human;
        }
        Transition::Open(Route::Game(Start::Practice { setup, round: Box::new(start) }))
    }

    /// Opens a game from the position shown, in which a person moves for both sides.
    pub(super) fn explore(self, setup: Setup) -> Transition {
        let start = self.round_to_play_on();
        let replay_at_start = Self { round: self.round, ply: start.game.moves().len() };
        let line = replay_at_start.forced_line();

        let two_people = BySide::new(Player::Human, Player::Human);
        let setup = Setup::new(setup.rules, two_people, setup.seed);
        Transition::Open(Route::Game(Start::Explore { setup, round: Box::new(start), line }))
    }

    /// Returns a copy of the game for practice, taken back to where play goes on from.
    fn round_to_play_on(self) -> Round {
        let mut game = self.round.game.clone();
        game.undo_to(self.ply_to_play_on_from());
        self.round.for_practice(game)
    }

    /// Returns the ply on the board, unless the game is over there. Play then goes on from just
    /// before the game's turning point or, if it has none, its last mistake or its last move.
    fn ply_to_play_on_from(self) -> usize {
        if self.position().outcome().is_none() {
            return self.ply;
        }
        let last_mistake = self.review().and_then(|review| review.mistakes.last());
        match self.turning_point().or(last_mistake) {
            Some(mistake) => mistake.ply,
            None => self.ply - 1,
        }
    }

    /// Returns the moves from this position that lead to the win which the current mistake missed
    /// or allowed. It is empty if no such win can be played from here.
    fn forced_line(self) -> Vec<Cell> {
        let Some(mistake) = self.current_mistake() else {
            return Vec::new();
        };
        let is_already_made = mistake.ply < self.ply;
        let allows_win = matches!(mistake.reason.kind, ReasonKind::Allowed(_));

        let mut line = Vec::new();
        if is_already_made && !allows_win {
            // A win that was missed could only be played in place of the mistake.
            return line;
        }
        if allows_win && !is_already_made {
            // The other side's win follows the mistake, so the mistake is played first.
            line.push(mistake.cell);
        }
        line.extend(&mistake.reason.forced_win);
        line
    }

    /// Returns the steps that play out the reason for the current mistake. There are none if there is
    /// no such mistake.
    pub(super) fn play_out_steps(self) -> Vec<PlayOutStep> {
        let Some(mistake) = self.current_mistake() else {
            return Vec::new();
        };
        let is_already_made = mistake.ply < self.ply;
        if is_already_made && mistake.reason.is_missed_win() {
            // A win that was missed could only be played in place of the mistake.
            let threat_lines = mistake.reason.threat_lines.clone();
            return vec![PlayOutStep { moves: Vec::new(), threat_lines }];
        }
        mistake.play_out(&self.round.game)
    }

    /// Returns the notes that show the current mistake, the better cells, and its reason as far as that
    /// has been played out. At the end of a game they show the fork that won it, if one did.
    pub(super) fn notes(self, play_out: PlayOut) -> Notes {
        let mut notes = Notes::default();
        let Some(mistake) = self.current_mistake() else {
            notes.threats = self.lines_of_winning_fork();
            return notes;
        };
        if let Some(step) = play_out.shown_step(&self.play_out_steps()) {
            notes.threats = step.threat_lines.clone();
            notes.imagined_marks = step.moves.clone();
        }

        // A label or a star under a move of the play-out would seem to be said of that move.
        let played_out: Cells = notes.imagined_marks.iter().map(|&(cell, _)| cell).collect();
        if !played_out.contains(mistake.cell) {
            notes.mistake = Some(mistake.cell);
        }
        let mut starred = mistake.better - played_out;

        if mistake.reason.is_missed_win() {
            starred.insert(mistake.reason.forced_win[0]);
        } else {
            notes.imagined_marks.push((mistake.cell, mistake.mover));
        }
        for cell in starred {
            notes.add_sign(cell, "*", "* better", theme::GOOD);
        }
        notes
    }

    /// If the board shows a game that a fork won, returns the lines of that fork. The stroke covers the
    /// one that was completed, and the other is seen to be blocked or still open.
    fn lines_of_winning_fork(self) -> Vec<ThreatLine> {
        let end = self.position();
        let is_won_by_line_of_marks = !end.line_ends().is_empty() && !end.rules().is_ultimate();
        if !is_won_by_line_of_marks {
            return Vec::new();
        }

        let winner = end.turn().other();
        let before_last_defence = self.round.game.position_at(self.ply.saturating_sub(2));
        let winning_cells = before_last_defence.completing_cells(winner);
        if winning_cells.len() < 2 {
            return Vec::new();
        }
        let mut lines = ThreatLine::all_of(&before_last_defence, winner);
        lines.retain(|line| (line.empty_cells - winning_cells).is_empty());
        lines
    }

    /// Returns the comment on the position shown: why the game was forfeited, what is wrong with the
    /// current mistake, which move comes next or, at the end, the summary of the game.
    pub fn comment(self, perspective: &Perspective) -> Line<'static> {
        let game = &self.round.game;

        if self.is_at_end()
            && let Some(notice) = game.forfeit_notice()
        {
            return Line::styled(notice, theme::WARNING);
        }
        if let Some(mistake) = self.current_mistake() {
            let mut comment = mistake.comment_for_screen(perspective);
            if self.turning_point() == Some(mistake) && !game.rules().is_tiny() {
                comment.insert_str(0, "The game turned here. ");
            }
            return Line::from(comment);
        }
        if !self.is_at_end() {
            return Line::from(self.describe_next_move(perspective));
        }
        match self.review() {
            Some(review) if review.is_finished => Line::from(review.summary(game, perspective)),
            _ => Line::styled("Reviewing the game...", theme::FAINT),
        }
    }

    /// Returns a text such as `After move 2 of 7. Next, X plays 4.` There must be a next move.
    fn describe_next_move(self, perspective: &Perspective) -> String {
        let game = &self.round.game;
        let mover = game.mover_at(self.ply);
        let cell = perspective.labels.label(game.moves()[self.ply]);

        let is_given = self.ply < game.opening_length();
        let next_move = if is_given {
            format!("{mover} is given {cell}")
        } else {
            format!("{} {cell}", perspective.with_verb(mover, "play"))
        };
        format!("After move {} of {}. Next, {next_move}.", self.ply, self.move_count())
    }
}
