//! The test while it is being taken: whole games on a board, and how far the round has come.

use std::time::Duration;

use ratatui::prelude::*;

use super::page::{Page, Words};
use super::{UnitRun, wrong_move};
use crate::coach::{Exam, ExamAnswer, LEARNER, RoundProgress, ThreatLine, Unit};
use crate::dice::Dice;
use crate::game::{Cell, Outcome, Position, Rules};
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::{Action, Debounce, Hint, keymap};
use crate::tui::model::Session;
use crate::tui::screens::board_pane::{Activity, BoardPane, BoardPaneView, StrikeAnimation};
use crate::tui::screens::exercise::{Exercise, ExerciseState};
use crate::tui::widgets::Notes;

/// The computer's move is drawn this long after the learner's, so that it is noticed.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

pub struct TestRun {
    exam: Exam,
    pane: BoardPane,
    /// When the computer's last move is drawn. The exam has played it already, so a pass never waits.
    reply_due: Option<Duration>,
    /// Whether the learner's last move got them out of a trap.
    has_just_avoided_a_trap: bool,
    /// The wrong move that ended the game, while it is played out and explained.
    mistake: Option<Exercise>,
}

impl TestRun {
    pub fn new(dice: Dice) -> Self {
        Self {
            exam: Exam::new(dice),
            pane: BoardPane::new(Rules::CLASSIC),
            reply_due: None,
            has_just_avoided_a_trap: false,
            mistake: None,
        }
    }

    fn play(&mut self, cell: Cell, session: &mut Session) {
        let position = *self.exam.game().position();
        if self.reply_due.is_some() {
            session.refuse_move("wait for the reply");
            return;
        }
        if let Err(illegal) = position.check_move(cell) {
            session.refuse_move(position.rules().screen_labels().explain_illegal_move(illegal));
            return;
        }

        let ExamAnswer::Right { avoided_a_trap } = self.exam.answer(cell) else {
            let mut exercise = Exercise::new(self.exam.question());
            exercise.choose(cell, session);
            self.mistake = Some(exercise);
            return;
        };
        self.has_just_avoided_a_trap = avoided_a_trap;
        self.pause_if_computer_has_moved(session.now);
        if let Some(outcome) = self.exam.game().outcome() {
            session.debounce = Debounce::GameEnded(session.now);
            if outcome != Outcome::Draw {
                self.pane.strike_animation = StrikeAnimation::starting_at(session.now);
            }
        }
    }

    fn pause_if_computer_has_moved(&mut self, now: Duration) {
        let game = self.exam.game();
        let has_moved_last = !game.moves().is_empty() && game.position().turn() == LEARNER;
        if has_moved_last {
            self.reply_due = Some(now + REPLY_PAUSE);
        }
    }

    fn is_game_over(&self) -> bool {
        self.exam.game().outcome().is_some() && self.reply_due.is_none()
    }

    fn draw_board<'a, 'b>(
        &self,
        surface: &'a mut Surface<'b>,
        area: Rect,
    ) -> BoardPaneView<'a, 'b> {
        if let Some(exercise) = &self.mistake {
            return exercise.draw(surface, area);
        }
        let game = self.exam.game();
        let mut moves = game.moves();
        let activity = if self.reply_due.is_some() {
            moves = &moves[..moves.len() - 1];
            Activity::Waiting
        } else if self.is_game_over() {
            Activity::Reviewing
        } else {
            Activity::Choosing
        };

        // The test gives no hints, so it draws a threat only once the learner has blocked it.
        let mut blocked_lines = Vec::new();
        if self.reply_due.is_some()
            && let Some((&own_move, earlier_moves)) = moves.split_last()
        {
            let before = game.position_at(earlier_moves.len());
            blocked_lines = ThreatLine::ending_at(&before, LEARNER.other(), own_move);
        }
        let notes = Notes::of_threats(blocked_lines);
        let board = (game.position_at(moves.len()), moves.last().copied(), notes);
        self.pane.draw_position(surface, area, board, activity)
    }

    /// Returns the lines that say how far the round has come, such as "Game 3 of 9" over a row of dots.
    fn how_far(&self) -> Vec<Line<'static>> {
        let RoundProgress { games_finished, expected_games, .. } = self.exam.progress();
        if self.exam.is_passed() {
            return vec![Line::styled("Passed!", theme::GOOD)];
        }
        if self.exam.is_retry() || self.mistake.is_some() {
            return vec![Line::from("Try this game again. Then the test starts over.")];
        }
        let is_finished = self.exam.game().outcome().is_some();
        let number = if is_finished { games_finished } else { games_finished + 1 };
        let dots = Line::from(vec![
            Span::styled("✓ ".repeat(games_finished), theme::GOOD),
            Span::styled(". ".repeat(expected_games - games_finished), theme::FAINT),
        ]);
        vec![Line::from(format!("Game {number} of {expected_games}")), dots]
    }

    fn words(&self) -> Words {
        if let Some(exercise) = &self.mistake
            && let ExerciseState::Wrong(wrong) = &exercise.state
        {
            return wrong_move::words(exercise, wrong);
        }
        if self.is_game_over() {
            return self.words_after_game();
        }

        let detail = if self.has_just_avoided_a_trap {
            "That was a trap, and you avoided it."
        } else if self.exam.game().moves().len() < 2 {
            "Take every win, and do not lose. One mistake starts the test again."
        } else {
            ""
        };
        if self.reply_due.is_some() {
            let headline = Line::from(vec![theme::mark_span(LEARNER.other()), " moves...".into()]);
            return Words { headline, detail: detail.into(), enter_effect: None };
        }
        Words::your_move(detail)
    }

    fn words_after_game(&self) -> Words {
        if self.exam.is_passed() {
            return Words::praise("You passed!", self.what_was_shown());
        }
        let detail = if self.exam.is_retry() {
            "You got through it. Now the test starts again."
        } else if self.exam.progress().games_added > 0 {
            "You found a new way to play! It has traps of its own, so the test has more games."
        } else {
            "On to the next game."
        };
        match self.exam.game().outcome() {
            Some(Outcome::Draw) => Words::praise("Nobody lost!", detail),
            _ => Words::praise("You win!", detail),
        }
    }

    fn what_was_shown(&self) -> String {
        let RoundProgress { games_finished, traps_avoided, .. } = self.exam.progress();
        format!(
            "You played {games_finished} games in a row without losing, and avoided {traps_avoided} traps."
        )
    }
}

impl UnitRun for TestRun {
    fn unit(&self) -> Unit {
        Unit::Test
    }

    fn position(&self) -> Position {
        *self.exam.game().position()
    }

    fn waits_for_enter(&self) -> bool {
        match &self.mistake {
            Some(exercise) => !exercise.is_playing_out(),
            None => self.is_game_over(),
        }
    }

    fn enter_hint(&self) -> &'static str {
        if self.mistake.is_some() { "try again" } else { "go on" }
    }

    fn go_on(&mut self, session: &Session) {
        if self.mistake.take().is_some() {
            self.exam.retry();
        } else {
            self.exam.next_game();
        }
        self.pane = BoardPane::new(Rules::CLASSIC);
        self.has_just_avoided_a_trap = false;
        self.pause_if_computer_has_moved(session.now);
    }

    fn update(&mut self, action: Action, session: &mut Session) {
        if let Some(exercise) = &mut self.mistake {
            exercise.update(action, session);
        } else if matches!(action, Action::Tips | Action::Reveal) {
            session.warn("The test has no hints.");
        } else if let Some(cell) = self.pane.handle_cursor_action(action, &self.position()) {
            self.play(cell, session);
        }
    }

    fn is_passed(&self) -> bool {
        self.exam.is_passed()
    }

    fn congratulation(&self) -> String {
        format!("You passed the test. {}", self.what_was_shown())
    }

    fn draw(&self, page: &Page, surface: &mut Surface, area: Rect) {
        let ascii = surface.ascii;
        page.draw(self.draw_board(surface, area), self.how_far(), self.words(), ascii);
    }

    fn hints(&self) -> Vec<Hint> {
        match self.mistake {
            Some(_) => vec![(keymap::ENTER, "faster")],
            None => vec![(keymap::ENTER, "place"), (keymap::ARROWS, "move")],
        }
    }

    fn deadline(&self) -> Option<Duration> {
        match &self.mistake {
            Some(exercise) => exercise.deadline(),
            None => self.reply_due.or(self.pane.strike_animation.deadline()),
        }
    }

    fn wake(&mut self, now: Duration) {
        if let Some(exercise) = &mut self.mistake {
            exercise.wake(now);
        }
        if self.reply_due.is_some_and(|due| due <= now) {
            self.reply_due = None;
        }
        self.pane.strike_animation.advance(now);
    }
}
