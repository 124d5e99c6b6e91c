//! The notes that say what is next for this person. Until their progress is read, a row says what it is for.

use crate::coach::Unit;
use crate::engine::Level;
use crate::game::{Mark, Rules};
use crate::play::Setup;
use crate::tui::model::Session;

pub fn against_the_computer(setup: &Setup, session: &Session) -> String {
    let person = setup.own_side().unwrap_or(Mark::X);
    let (rules, opponent) = (setup.rules, &setup.players[person.other()]);
    let board = on_board(rules);
    match session.achievements(rules).and_then(|done| done.next_level()) {
        Some(next) if opponent.level() == Some(next) => {
            format!("Against {opponent}{board}, your next level")
        }
        Some(next) if opponent.level().is_some_and(|level| level < next) => {
            // On 3x3 nobody beats it.
            let aim = if next == Level::Expert && rules.is_3x3() { "draw" } else { "beat" };
            format!("Against {opponent}{board}. Next: {aim} {}", next.into_str())
        }
        _ => format!("You are {person}, against {opponent}{board}"),
    }
}

pub fn in_learn(session: &Session) -> String {
    let passed = &session.learning.passed;
    match passed.next() {
        _ if passed.0.is_empty() => "How never to lose, in 15 minutes".into(),
        Some(unit) if passed.has(Unit::Test) => format!("Test passed. Next: {}", unit.title()),
        Some(unit) => format!("Next: {}", unit.title()),
        None => "All passed".into(),
    }
}

pub fn in_puzzles(session: &Session) -> String {
    match session
        .achievements(session.settings.setup.rules)
        .map_or(0, |done| done.mistakes_to_practise)
    {
        0 => "Find the win, or save the game".into(),
        count => format!("{count} of your mistakes to practise"),
    }
}

/// Plain 3x3 goes without saying.
pub fn on_board(rules: Rules) -> String {
    if rules == Rules::CLASSIC { String::new() } else { format!(" on {}", rules.board_word()) }
}
