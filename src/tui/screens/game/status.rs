//! The words under the board, as far as the modes share them.

use ratatui::prelude::*;

use super::suggestion::Suggestion;
use super::{GameScreen, GameState};
use crate::coach::Perspective;
use crate::game::{Mark, Outcome};
use crate::play::{Round, Series, Setup};
use crate::tui::drawing::{Sides, theme};
use crate::tui::model::{AutoplayRun, Session};
use crate::tui::widgets::Buttons;

/// The words under the board.
pub struct Status {
    /// Whose move it is, or how the game ended.
    pub headline: Line<'static>,
    /// What stands beside the headline: a question, the state of autoplay, or the cursor's cell.
    pub aside: Buttons<'static>,
    /// The sentences below the headline.
    pub detail: Vec<Line<'static>>,
}

impl GameScreen {
    /// Returns the status of a game in which both sides are played at this keyboard. `question` is what
    /// the prompt asks.
    pub(super) fn status_at_one_keyboard(
        &self,
        question: &'static str,
        session: &Session,
    ) -> Status {
        let series = self.series(session);
        Status {
            headline: self.headline(series),
            aside: self.aside(series, question, session),
            detail: self.detail(series),
        }
    }

    fn headline(&self, series: &Series) -> Line<'static> {
        let Series { round, setup, .. } = series;
        if let Some(outcome) = round.game.outcome() {
            return result_headline(round, setup, outcome);
        }
        let perspective = match self.state {
            GameState::Autoplay { .. } | GameState::Paused { .. } => onlooker(setup),
            GameState::Turn { .. } | GameState::Prompt { .. } => {
                Sides::of_setup(setup).perspective()
            }
        };
        let turn = if self.is_computer_thinking(series) {
            computer_thinking(round, setup)
        } else {
            side_to_move(round, &perspective)
        };
        turn_headline(round, &perspective, turn)
    }

    fn is_computer_thinking(&self, series: &Series) -> bool {
        match &self.state {
            GameState::Turn { .. } => series.setup.is_opponent(series.round.game.position().turn()),
            // A quick thought would only flicker.
            GameState::Autoplay { delay, .. } => {
                delay.choice.is_none() && series.setup.thinks_slowly()
            }
            GameState::Paused { .. } | GameState::Prompt { .. } => false,
        }
    }

    /// Returns the prompt's `question`, the state of autoplay, or a note on the cursor's cell.
    pub(super) fn aside(
        &self,
        series: &Series,
        question: &'static str,
        session: &Session,
    ) -> Buttons<'static> {
        match self.state {
            GameState::Prompt { .. } => Buttons::yes_or_no(question),
            GameState::Autoplay { run, .. } => {
                let pace = format!(" {}{}", session.settings.speed.into_str(), length_of(run));
                Buttons::default().text(theme::badge("Autoplay on")).text(pace)
            }
            GameState::Paused { run } => {
                let paused = format!("Paused{}", length_of(run));
                Buttons::default().text(Line::styled(paused, theme::STRONG))
            }
            GameState::Turn { .. } => {
                let position = series.round.game.position();
                self.pane.cursor_note(position, self.doing(series), self.shows_tips(session))
            }
        }
    }

    pub(super) fn detail(&self, series: &Series) -> Vec<Line<'static>> {
        let Series { round, setup, .. } = series;
        if self.state.is_prompt() {
            return self.prompt_detail(series);
        }
        if self.state.is_autoplay() && round.game.forfeit_cause().is_some() {
            return vec![self.pane.replay(round).comment(&coach_perspective(round, setup))];
        }
        if round.is_practice {
            return vec![Line::styled("Practice: it is neither scored nor saved.", theme::FAINT)];
        }
        match setup.rules.reminder() {
            Some(reminder) => vec![Line::styled(reminder.to_owned(), theme::FAINT)],
            None => Vec::new(),
        }
    }

    /// Returns the coach's comment on a finished game, and what the person could do next.
    fn prompt_detail(&self, series: &Series) -> Vec<Line<'static>> {
        let Series { round, setup, .. } = series;
        let replay = self.pane.replay(round);
        let comment = replay.comment(&coach_perspective(round, setup));
        if !replay.is_at_end() {
            return vec![comment];
        }

        let mut lines = Vec::new();
        let autoplay_is_on = self.state == GameState::Prompt { autoplay: true };
        if autoplay_is_on && setup.people_count() > 0 {
            let reminder = "Autoplay is on. Press a to play the next game yourself.";
            lines.push(Line::styled(reminder, theme::STRONG));
        }
        lines.push(comment);
        if let Some(suggestion) = Suggestion::after(series) {
            lines.push(Line::styled(suggestion.sentence(), theme::GOOD));
        }
        lines
    }
}

/// Returns a headline such as "Game 3: X wins!".
pub fn result_headline(round: &Round, setup: &Setup, outcome: Outcome) -> Line<'static> {
    let title = Span::from(format!("{}: ", round.title()));
    // Nobody has won or lost a game in which autoplay moved for them.
    let perspective =
        if round.is_autoplayed() { onlooker(setup) } else { Sides::of_setup(setup).perspective() };
    Line::from(vec![title, theme::result_announcement(outcome, &perspective)])
}

/// Returns the headline of a game in play: who won the toss, if that is news, and then `turn`.
pub fn turn_headline(
    round: &Round,
    perspective: &Perspective,
    turn: Vec<Span<'static>>,
) -> Line<'static> {
    let mut headline = Line::default();
    if tells_the_toss(round) {
        let starter = perspective.capitalised_name_of(round.game.position().turn());
        headline.push_span(format!("{starter} won the toss. "));
    }
    headline.extend(turn);
    headline
}

/// Returns words such as "Your move, as X" or "O to move in board 4".
pub fn side_to_move(round: &Round, perspective: &Perspective) -> Vec<Span<'static>> {
    let position = round.game.position();
    let mover = position.turn();
    // The toss comes before a free move, whose board needs no words.
    let in_board = match position.small_boards() {
        Some(boards) if !tells_the_toss(round) => {
            format!(" in {}", perspective.labels.describe_board(boards.target_board()))
        }
        _ => String::new(),
    };
    let name = &perspective.names[mover];
    if perspective.is_you(mover) {
        move_as(format!("Your move{in_board}"), mover)
    } else if name.is_empty() || tells_the_toss(round) {
        vec![theme::mark_span(mover), Span::styled(format!(" to move{in_board}"), theme::STRONG)]
    } else {
        move_as(format!("{name} to move{in_board}"), mover)
    }
}

/// Returns `words` in bold, followed by the side that they speak of, as in "Your move, as X".
pub fn move_as(words: String, side: Mark) -> Vec<Span<'static>> {
    vec![Span::styled(words, theme::STRONG), ", as ".into(), theme::mark_span(side)]
}

fn computer_thinking(round: &Round, setup: &Setup) -> Vec<Span<'static>> {
    let mover = round.game.position().turn();
    let mut spans = vec![theme::mark_span(mover)];
    // A small window may have no other place that names the opponent.
    if !tells_the_toss(round) {
        spans.push(format!(" ({:.16})", setup.players[mover]).into());
    }
    spans.push(Span::styled(" is thinking...", theme::STRONG));
    spans
}

fn tells_the_toss(round: &Round) -> bool {
    round.starter_was_tossed && round.game.moves().is_empty()
}

/// Returns what follows "Autoplay on" or "Paused", to say how long the run is.
fn length_of(run: AutoplayRun) -> String {
    match run {
        AutoplayRun::ONE => String::new(),
        AutoplayRun::Games(left) => format!(", {left} to play"),
        AutoplayRun::Endless => ", continuous".into(),
    }
}

/// Returns how the coach speaks of a game's sides.
fn coach_perspective(round: &Round, setup: &Setup) -> Perspective {
    Sides::of_setup(setup).perspective_on_moves(round)
}

/// Returns the perspective that calls the sides X and O, and nobody "you".
fn onlooker(setup: &Setup) -> Perspective {
    Perspective::onlooker(setup.rules.screen_labels())
}
