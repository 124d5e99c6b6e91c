//! A lesson while it is being taken: its steps in turn, each of them an exercise, and what it says at each.

use std::time::Duration;

use ratatui::prelude::*;

use super::page::{Page, Words};
use super::{UnitRun, wrong_move};
use crate::coach::{
    LEARNER, Lesson, LessonStep, RuleOfThumb, SYMMETRY_COUNT, StepPicture, ThreatLine, Unit,
    describe_ultimate_move,
};
use crate::dice::Dice;
use crate::game::{Cell, Position};
use crate::tui::drawing::{Surface, theme};
use crate::tui::input::{Action, Hint, keymap};
use crate::tui::model::{Answer, Job, Session};
use crate::tui::screens::board_pane::{Activity, BoardPane};
use crate::tui::screens::exercise::{Exercise, ExerciseState, Help};
use crate::tui::widgets::Notes;

pub struct LessonRun {
    lesson: &'static Lesson,
    step_index: usize,
    step: StepRun,
    /// The dice decide how each step's position is rotated or mirrored.
    dice: Dice,
}

/// The step that is on the board.
struct StepRun {
    instruction: String,
    exercise: Exercise,
    /// The help that the board gave before the person asked for any.
    first_help: Help,
    /// The fork that is on show before the exercise begins, if the step shows one.
    fork_on_show: Option<ForkOnShow>,
}

struct ForkOnShow {
    position: Position,
    lines: Vec<ThreatLine>,
}

impl StepRun {
    fn new(step: &LessonStep, dice: &mut Dice) -> Self {
        let symmetry = dice.roll().below(SYMMETRY_COUNT);
        let puzzle = step.puzzle(symmetry);
        let mut exercise = Exercise::new(puzzle.clone());
        let mut fork_on_show = None;
        match step.picture {
            StepPicture::OnlyAsHint => {}
            StepPicture::Shown => exercise.help = Help::Picture,
            StepPicture::ForkThenBlock => {
                let game = step.game(symmetry);
                let block_ply = game.moves().len() - 1;
                let position = game.position_at(block_ply);
                let lines = ThreatLine::all_of(&position, LEARNER);
                exercise = Exercise::after_reply(puzzle, lines.clone(), game.moves()[block_ply]);
                fork_on_show = Some(ForkOnShow { position, lines });
            }
        }
        let instruction = step.instruction_for(symmetry);
        Self { instruction, first_help: exercise.help, exercise, fork_on_show }
    }

    fn words(&self) -> Words {
        if self.fork_on_show.is_some() {
            return Words {
                headline: Line::styled("This is a fork", theme::STRONG),
                detail: format!(
                    "You have two lines at once, and {} can block only one.",
                    LEARNER.other()
                ),
                enter_effect: Some("goes on"),
            };
        }
        match &self.exercise.state {
            ExerciseState::Wrong(wrong) => wrong_move::words(&self.exercise, wrong),
            ExerciseState::Solved { cell, .. } => self.praise_for(*cell),
            _ => Words::your_move(self.task()),
        }
    }

    /// Returns what the person is asked to do now, or the hint that they have asked for.
    fn task(&self) -> String {
        let exercise = &self.exercise;
        let has_made_a_fork = exercise.remaining_puzzle.position != exercise.original.position;
        if exercise.help == Help::RightCells {
            return exercise.explanation();
        }
        if has_made_a_fork {
            return format!("A fork! {} blocks one line. Now win with the other.", LEARNER.other());
        }
        let has_asked_for_a_hint = exercise.help != self.first_help;
        if has_asked_for_a_hint && exercise.remaining_puzzle.advice().is_some() {
            return exercise.explanation();
        }
        self.instruction.clone()
    }

    fn praise_for(&self, cell: Cell) -> Words {
        let puzzle = &self.exercise.remaining_puzzle;
        let opponent = LEARNER.other();
        if puzzle.position.rules().is_ultimate() {
            return Words::praise("Right!", describe_ultimate_move(puzzle, cell));
        }
        if puzzle.value.is_win() {
            return Words::praise("You win!", "Three in a line!");
        }
        let has_made_a_line = !puzzle.position.after(cell).completing_cells(LEARNER).is_empty();
        let detail = match puzzle.advice().map(|advice| advice.rule) {
            Some(RuleOfThumb::Block) => format!("You blocked {opponent}'s line."),
            Some(RuleOfThumb::OneFork) if puzzle.position.forks(opponent).contains(cell) => {
                format!("You took the cell that {opponent} needed for a fork.")
            }
            Some(RuleOfThumb::OneFork | RuleOfThumb::SeveralForks) if has_made_a_line => {
                format!("{opponent} must block your line, and gets no fork.")
            }
            Some(RuleOfThumb::OneFork | RuleOfThumb::SeveralForks) => {
                format!("Now {opponent} cannot win with a fork.")
            }
            _ => "That cell is safe.".into(),
        };
        Words::praise("Right!", detail)
    }
}

impl LessonRun {
    pub fn new(lesson: &'static Lesson, mut dice: Dice) -> Self {
        let step = StepRun::new(&lesson.steps[0], &mut dice);
        Self { lesson, step_index: 0, step, dice }
    }
}

impl UnitRun for LessonRun {
    fn unit(&self) -> Unit {
        Unit::Lesson(self.lesson)
    }

    fn position(&self) -> Position {
        self.step.exercise.remaining_puzzle.position
    }

    fn waits_for_enter(&self) -> bool {
        self.step.fork_on_show.is_some() || self.step.exercise.is_solved()
    }

    fn go_on(&mut self, _session: &Session) {
        let was_showing_a_fork = self.step.fork_on_show.take().is_some();
        if !was_showing_a_fork {
            self.step_index += 1;
            self.step = StepRun::new(&self.lesson.steps[self.step_index], &mut self.dice);
        }
    }

    fn update(&mut self, action: Action, session: &mut Session) {
        self.step.exercise.update(action, session);
    }

    fn is_passed(&self) -> bool {
        let is_last_step = self.step_index + 1 == self.lesson.steps.len();
        is_last_step && self.step.exercise.is_solved()
    }

    fn congratulation(&self) -> String {
        format!("You passed \"{}\".", self.lesson.title)
    }

    fn draw(&self, page: &Page, surface: &mut Surface, area: Rect) {
        let ascii = surface.ascii;
        let view = match &self.step.fork_on_show {
            Some(ForkOnShow { position, lines }) => {
                let board = (*position, None, Notes::of_threats(lines.clone()));
                let pane = BoardPane::new(position.rules());
                pane.draw_position(surface, area, board, Activity::Reviewing)
            }
            None => self.step.exercise.draw(surface, area),
        };
        let how_far = if self.is_passed() {
            Line::styled("Passed!", theme::GOOD)
        } else {
            Line::from(format!("Step {} of {}", self.step_index + 1, self.lesson.steps.len()))
        };
        page.draw(view, vec![how_far], self.step.words(), ascii);
    }

    fn hints(&self) -> Vec<Hint> {
        let exercise = &self.step.exercise;
        if exercise.is_playing_out() {
            return vec![(keymap::ENTER, "faster")];
        }
        let enter_effect = if exercise.is_wrong() { "try again" } else { "place" };
        let mut hints = vec![(keymap::ENTER, enter_effect), (keymap::TIPS, "hint")];
        if !exercise.is_wrong() {
            hints.push((keymap::ARROWS, "move"));
        }
        hints.push((keymap::NO, "skip lesson"));
        hints
    }

    fn job(&self) -> Option<Job> {
        self.step.exercise.job()
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        if let Answer::Judgement(judgement) = answer {
            self.step.exercise.on_judgement(judgement, session);
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.step.exercise.deadline()
    }

    fn wake(&mut self, now: Duration) {
        self.step.exercise.wake(now);
    }
}
