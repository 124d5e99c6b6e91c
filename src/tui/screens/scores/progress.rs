//! The page of progress: the lessons that the person has passed, the levels that they have beaten, and
//! their commonest mistake.

use itertools::Itertools;
use ratatui::prelude::*;

use crate::coach::{PassedUnits, Unit};
use crate::tui::drawing::{Surface, theme, wrap_lines};
use crate::tui::model::Session;

pub fn draw(surface: &mut Surface, area: Rect, session: &Session) {
    let rows = wrap_lines(&lines(session), area.width);
    let area = area.centered_vertically(Constraint::Length(rows.len() as u16));
    surface.render(Text::from(rows).centered(), area);
}

/// Returns how many rows the page takes at this width.
pub fn height(session: &Session, width: u16) -> u16 {
    wrap_lines(&lines(session), width).len() as u16
}

/// Returns the lines of the page. Once anybody has had a name, the first says whose progress this is.
pub fn lines(session: &Session) -> Vec<Line<'static>> {
    let mut lines = lines_of_progress(session);
    let heading = match session.person().as_text() {
        Some(name) => format!("{name}'s progress"),
        None if session.people.known().is_empty() => return lines,
        None => "Progress with no name".into(),
    };
    let heading =
        if lines.is_empty() { format!("{heading}: no lesson passed yet") } else { heading };
    lines.insert(0, Line::styled(heading, theme::STRONG));
    lines
}

/// Returns a line for each kind of progress that the person has made.
fn lines_of_progress(session: &Session) -> Vec<Line<'static>> {
    let mut lines = Vec::new();

    let passed = &session.learning.passed;
    if !passed.0.is_empty() {
        lines.push(Line::from(lessons_passed(passed)));
    }

    let rules = session.scored.series.setup.rules;
    let Some(achievements) = session.achievements(rules) else { return lines };
    if !achievements.levels_beaten.is_empty() {
        let levels = achievements.levels_beaten.iter().map(|level| level.into_str()).join(", ");
        lines.push(Line::from(format!("Levels beaten on {}: {levels}.", rules.short_name())));
    }
    if let Some(lesson) = achievements.most_needed_lesson {
        let text = format!(
            "Your commonest mistake: {}. Its lesson is \"{}\".",
            lesson.mistake_name, lesson.title
        );
        lines.push(Line::from(text));
    }
    lines
}

fn lessons_passed(passed: &PassedUnits) -> String {
    let lessons: Vec<Unit> = Unit::all().into_iter().filter(|&unit| unit != Unit::Test).collect();
    let count = lessons.iter().filter(|&&lesson| passed.contains(lesson)).count();
    let and_the_test = if passed.contains(Unit::Test) { ", and the test" } else { "" };
    format!("Lessons passed: {count} of {}{and_the_test}.", lessons.len())
}
