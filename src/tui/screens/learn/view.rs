//! Drawing Learn: the path, and a lesson or the test in words that a child of eight can read.

use ratatui::prelude::*;

use super::lesson_run::{LessonRun, Place};
use crate::coach::{LEARNER, Passed, Perspective, Unit, what_it_does};
use crate::game::Labels;
use crate::tui::drawing::{Surface, theme, wrap_lines};
use crate::tui::input::{Action, Direction};
use crate::tui::screens::exercise::{Exercise, Step};
use crate::tui::widgets::{Buttons, Scrolled};

const LIST_WIDTH: u16 = 38;
const WIDEST_NOTE: u16 = 64;

pub fn draw_path(
    surface: &mut Surface,
    area: Rect,
    selected: Unit,
    news: Option<&str>,
    passed: &Passed,
) {
    let about = match selected {
        Unit::Test => "The computer sets every trap that there is for your way of playing.",
        _ if is_ultimate(selected) => {
            "Ultimate is nine boards in one. Its two lessons take three minutes."
        }
        Unit::Lesson(_) => "Five short lessons and a test, and you need never lose again.",
    };
    let note = news.map_or(Line::from(about), |news| Line::styled(news.to_owned(), theme::GOOD));
    let (units, note) = (Unit::all(), wrap_lines(&[note], area.width.min(WIDEST_NOTE)));
    // Where there is room, a longer note does not move the list.
    let (air, note_rows) = if area.height >= 16 { (1, 4) } else { (0, note.len() as u16) };
    let rows =
        [Constraint::Length(1), Constraint::Max(units.len() as u16), Constraint::Length(note_rows)];
    let [title, list, below] =
        Layout::vertical(rows).flex(layout::Flex::Center).spacing(air).areas(area);
    surface.render(Line::styled("Learn", theme::STRONG).centered(), title);
    surface.render(Text::from(note).centered(), below);

    let list = list.centered_horizontally(Constraint::Length(LIST_WIDTH));
    let line = |index: usize| {
        let game = if is_ultimate(units[index]) { "Ultimate: " } else { "" };
        let line = entry(units[index], game, selected, passed);
        if units[index] == selected {
            Line::styled(line.to_string(), theme::STRONG.reversed())
        } else {
            line
        }
    };
    let at = units.iter().position(|&unit| unit == selected).unwrap_or(0);
    for (index, row) in Scrolled::default().draw(surface, list, units.len(), at, line) {
        surface.hotspots.add(row, Action::Pick(index, Direction::Right));
    }
}

fn is_ultimate(unit: Unit) -> bool {
    matches!(unit, Unit::Lesson(lesson) if lesson.steps[0].rules().is_ultimate())
}

fn entry(unit: Unit, lead: &str, current: Unit, passed: &Passed) -> Line<'static> {
    let (pointer, style) =
        if unit == current { ("▸ ", theme::STRONG) } else { ("  ", Style::new()) };
    let tick = Span::styled(if passed.has(unit) { "✓ " } else { "  " }, theme::GOOD);
    vec![Span::styled(pointer, style), tick, Span::styled(format!("{lead}{}", unit.title()), style)]
        .into()
}

pub fn draw_unit(surface: &mut Surface, area: Rect, taking: &LessonRun, passed: &Passed) {
    let (mut view, unit) = (taking.exercise.draw(surface, area), taking.unit());
    let how_far = match taking.place {
        Place::Lesson { lesson, step, .. } => {
            format!("Step {} of {}", step + 1, lesson.steps.len())
        }
        Place::Test { left, .. } => format!("Traps left: {left}"),
    };
    let mut lines = wrap_lines(&[Line::styled(unit.title(), theme::STRONG)], view.heading_width());
    lines.push(how_far.into());
    let (headline, mut words) = words(taking);
    if view.layout.is_framed() {
        let along =
            Unit::all().into_iter().filter(|&other| is_ultimate(other) == is_ultimate(unit));
        lines.push(Line::default());
        lines.extend(along.map(|other| entry(other, "", unit, passed)));
    }
    view.heading(lines, None);
    // Where there is room, the task stays in view beside the answer to it.
    if view.panel("What to do", task(&taking.place)) && words == task(&taking.place) {
        words = "Press the number of a cell, or use the arrows and Enter.".into();
    }
    let next = match taking.exercise.verdict() {
        _ if taking.is_ready_to_go_on() => Some("goes on"),
        Some(_) if taking.exercise.deadline().is_none() => Some("tries again"),
        _ => None,
    };
    let button = |next| Buttons::default().button(theme::key("Enter", next), Action::Confirm);
    view.status(headline, next.map(button).unwrap_or_default(), vec![words.into()]);
}

fn words(LessonRun { place, exercise }: &LessonRun) -> (Line<'static>, String) {
    let Exercise { start, puzzle, step, .. } = exercise;
    let (rules, other) = (start.position.rules(), LEARNER.other());
    let your_move = Line::from(vec![
        Span::styled("Your move", theme::STRONG),
        ", as ".into(),
        theme::mark_span(LEARNER),
    ]);
    let (good, bad) =
        (|text| Line::styled(text, theme::GOOD), |text: String| Line::styled(text, theme::WARNING));
    // In a lesson the position is tried again, so its cells are not given away.
    let rule = match (puzzle.advice(), place) {
        (Some(advice), Place::Lesson { .. }) => format!(" Remember! {}.", advice.rule.words()),
        (Some(advice), Place::Test { .. }) => {
            format!(" Remember! {}", advice.words(Labels::Numbers))
        }
        (None, _) => String::new(),
    };
    match (step, place) {
        (Step::Wrong { .. }, _) if exercise.deadline().is_some() => {
            (format!("Watch what {other} does...").into(), String::new())
        }
        (Step::Wrong { cell, refutation: Some(_), .. }, _) if rules.is_ultimate() => {
            let sent = what_it_does(start, *cell);
            (
                bad(format!("{other} wins that way")),
                format!("{sent} That gives {other} three boards in a line."),
            )
        }
        (Step::Wrong { refutation: Some(reason), .. }, _) => {
            let story = reason.story(&Perspective::to(LEARNER, rules.screen_labels()));
            (bad(format!("{other} wins that way")), format!("{story}.{rule}"))
        }
        (Step::Wrong { cell, .. }, _) if rules.is_ultimate() => {
            (bad("Not that one".into()), what_it_does(start, *cell))
        }
        (Step::Wrong { .. }, _) => (bad("Not that one".into()), exercise.words().1 + &rule),
        (Step::Solved { cell, .. }, _) if rules.is_ultimate() => {
            (good("Right!"), what_it_does(start, *cell))
        }
        (Step::Solved { .. }, &Place::Test { opened, .. }) => {
            let was_trap = start.solutions != start.position.free();
            let what = if was_trap {
                "That was a trap, and you avoided it."
            } else {
                "There was no trap here."
            };
            let more = match opened {
                0 => String::new(),
                1 => format!(" Your move lets {other} set one more trap later."),
                _ => format!(" Your move lets {other} set {opened} more traps later."),
            };
            (good("Safe!"), format!("{what}{more}"))
        }
        (Step::Solved { .. }, _) if exercise.reply.is_some() => (
            good("You win!"),
            format!("Your fork made two lines, and {other} could block only one."),
        ),
        (Step::Solved { .. }, _) if start.value.is_win() => {
            (good("You win!"), "Three in a line!".into())
        }
        (Step::Solved { .. }, _) => (good("Right!"), exercise.words().1),
        _ if exercise.reply.is_some() => {
            (your_move, format!("A fork! {other} blocks one line. Now win with the other."))
        }
        _ => (your_move, task(place)),
    }
}

fn task(place: &Place) -> String {
    match *place {
        Place::Lesson { lesson, step, turn } => lesson.steps[step].words(turn),
        Place::Test { .. } => "Play as you would in a real game. Look before you move!".into(),
    }
}
