//! How the person is getting on: the lessons passed, the levels beaten, and their commonest mistake.

use itertools::Itertools;
use ratatui::text::Line;

use crate::coach::Unit;
use crate::tui::model::Session;

/// Only those that have something to say.
pub fn lines(session: &Session) -> Vec<Line<'static>> {
    let (passed, rules) = (&session.learning.passed, session.scored.series.setup.rules);
    let lessons = Unit::all().into_iter().filter(|&unit| unit != Unit::Test).collect_vec();
    let count = lessons.iter().filter(|&&unit| passed.has(unit)).count();
    let test = if passed.has(Unit::Test) { ", and the test" } else { "" };
    let done = session.achievements(rules).cloned().unwrap_or_default();
    let levels = done.levels_beaten.iter().map(|level| level.into_str()).join(", ");
    let lines = [
        (!passed.0.is_empty())
            .then(|| format!("Lessons passed: {count} of {}{test}.", lessons.len())),
        (!levels.is_empty()).then(|| format!("Levels beaten on {}: {levels}.", rules.board_word())),
        done.most_needed.map(|lesson| {
            format!("Your commonest mistake: {}. Its lesson is \"{}\".", lesson.fault, lesson.title)
        }),
    ];
    lines.into_iter().flatten().map(Line::from).collect()
}
