//! The upper rows of the menu, each of which starts something: their keys, their words, and the setups
//! that they start a game with.
//!
//! Some notes say what is next for this person. Until their progress has been read, such a note says
//! only what its row is for.

use super::resume::Resumables;
use super::{MAX_NOTE_WIDTH, RowText};
use crate::coach::Unit;
use crate::engine::Level;
use crate::game::{BySide, Mark, Rules};
use crate::play::Setup;
use crate::players::{Name, Player};
use crate::tui::drawing::{Sides, first_that_fits};
use crate::tui::input::keymap::{self, Binding};
use crate::tui::model::Session;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WayToStart {
    ResumeGame,
    /// Goes on with the remote match that has this place among those on offer.
    ResumeMatch(usize),
    PlayComputer,
    TwoPlayers,
    TwoMachines,
    Ultimate,
    Learn,
    Puzzles,
    Watch,
}

impl WayToStart {
    /// Every way but those that resume, in the order of the menu.
    pub const ALWAYS_OFFERED: &[Self] = &[
        Self::PlayComputer,
        Self::TwoPlayers,
        Self::TwoMachines,
        Self::Ultimate,
        Self::Learn,
        Self::Puzzles,
        Self::Watch,
    ];

    /// Returns the way that starts a game between the setup's players as they are.
    pub fn that_keeps_players_of(setup: &Setup) -> Self {
        match setup.people_count() {
            0 => Self::Watch,
            1 => Self::PlayComputer,
            _ => Self::TwoPlayers,
        }
    }

    pub const fn shortcut(self) -> &'static Binding {
        match self {
            Self::ResumeGame | Self::ResumeMatch(_) => keymap::RESUME,
            Self::PlayComputer => keymap::PLAY_COMPUTER,
            Self::TwoPlayers => keymap::TWO_PLAYERS,
            Self::TwoMachines => keymap::TWO_MACHINES,
            Self::Ultimate => keymap::ULTIMATE,
            Self::Learn => keymap::LEARN,
            Self::Puzzles => keymap::PUZZLES,
            Self::Watch => keymap::AUTOPLAY,
        }
    }

    pub(super) fn text(self, resumables: &Resumables, session: &Session) -> RowText {
        let (name, note) = match self {
            Self::ResumeGame => return resumables.game_text(),
            Self::ResumeMatch(index) => return resumables.match_text(index),
            Self::PlayComputer => ("Play the computer", play_computer_note(session)),
            Self::TwoPlayers => ("Two players", two_players_note(session)),
            Self::TwoMachines => ("Two machines", "Host a friend, or join with a code".into()),
            Self::Ultimate => ("Ultimate", ultimate_note(session)),
            Self::Learn => ("Learn", for_person(learn_note(session), session)),
            Self::Puzzles => ("Puzzles", puzzles_note(session)),
            Self::Watch => ("Watch autoplay", watch_note(session)),
        };
        RowText::way_to_start(name, note)
    }
}

/// Returns the setup that the menu's settings spell, with the players that are chosen there.
pub fn chosen_setup(session: &Session) -> Setup {
    setup_with_players(session.settings.setup.players.clone(), session)
}

/// Returns the setup for one person against a computer, whichever players are chosen.
pub fn setup_against_computer(session: &Session) -> Setup {
    let chosen = &session.settings.setup;
    let players = match chosen.people_count() {
        0 => BySide::new(Player::Human, chosen.players[Mark::O].clone()),
        1 => chosen.players.clone(),
        _ => session.settings.person_and_computer.clone(),
    };
    setup_with_players(players, session)
}

pub fn setup_for_two_people(session: &Session) -> Setup {
    setup_with_players(BySide::new(Player::Human, Player::Human), session)
}

/// Returns the setup for a game of ultimate against a computer, whichever board is chosen. It is only a
/// trial, which leaves that choice as it is.
pub fn setup_for_ultimate(session: &Session) -> Setup {
    let setup = setup_against_computer(session);
    if setup.rules.is_ultimate() {
        return setup;
    }
    // A bot for another board speaks another protocol.
    let without_bots = setup.replace_bots_unless(|_| false);
    Setup { rules: Rules::ultimate(false), opening: Vec::new(), is_trial: true, ..without_bots }
}

/// Returns the setup for autoplay, in which `random` stands in for each person. So it plays itself,
/// unless two computers are chosen.
pub fn setup_for_autoplay(session: &Session) -> Setup {
    let has_two_computers = session.settings.setup.people_count() == 0;
    if has_two_computers { chosen_setup(session) } else { setup_for_two_people(session) }
}

/// Returns the chosen settings with these players, and with only the names that belong to them.
fn setup_with_players(players: BySide<Player>, session: &Session) -> Setup {
    let setup = Setup { players, ..session.settings.setup.clone() };
    setup.without_computer_names().with_only_person(session.person())
}

fn play_computer_note(session: &Session) -> String {
    let setup = setup_against_computer(session);
    let person = setup.own_side().unwrap_or(Mark::X);
    let opponent = &setup.players[person.other()];
    let on_board = on_board(setup.rules);

    if let Some(achievements) = session.achievements(setup.rules)
        && let Some(next_level) = achievements.next_level()
        && let Some(level) = opponent.level()
    {
        if level == next_level {
            return format!("Against {opponent}{on_board}, your next level");
        }
        if level < next_level {
            let is_unbeatable = next_level == Level::Expert && setup.rules.is_3x3();
            let aim = if is_unbeatable { "draw" } else { "beat" };
            return format!("Against {opponent}{on_board}. Next: {aim} {}", next_level.into_str());
        }
    }
    let unnamed = format!("You are {person}, against {opponent}{on_board}");
    match session.person().as_text() {
        Some(name) => {
            let named = format!("{name} is {person}, against {opponent}{on_board}");
            first_that_fits([named, unnamed], MAX_NOTE_WIDTH)
        }
        None => unnamed,
    }
}

fn two_players_note(session: &Session) -> String {
    let setup = setup_for_two_people(session);
    let has_no_names = setup.names.iter().all(Name::is_empty);
    if has_no_names && setup.rules == Rules::CLASSIC {
        return "At one keyboard; n types your names".into();
    }
    format!("{}{}", Sides::of_setup(&setup).versus(), on_board(setup.rules))
}

fn ultimate_note(session: &Session) -> String {
    let setup = setup_for_ultimate(session);
    let person = setup.own_side().unwrap_or(Mark::X);
    format!("Nine boards in one, against {}", setup.players[person.other()])
}

fn learn_note(session: &Session) -> String {
    let passed = &session.learning.passed;
    if passed.0.is_empty() {
        return "How never to lose, in 15 minutes".into();
    }
    match passed.next_needed_unit() {
        Some(unit) if passed.contains(Unit::Test) => format!("Test passed. Next: {}", unit.title()),
        Some(unit) => format!("Next: {}", unit.title()),
        None => "All passed".into(),
    }
}

fn puzzles_note(session: &Session) -> String {
    match session.achievements(session.settings.setup.rules) {
        Some(achievements) if achievements.mistakes_to_practise > 0 => {
            let count = achievements.mistakes_to_practise;
            let unnamed = format!("{count} of your mistakes to practise");
            match session.person().as_text() {
                Some(name) => {
                    let named = format!("{count} of {name}'s mistakes to practise");
                    first_that_fits([named, unnamed], MAX_NOTE_WIDTH)
                }
                None => unnamed,
            }
        }
        _ => for_person("Find the win, or save the game".into(), session),
    }
}

/// Puts the person's name before a note on their progress, if they have one and it fits.
fn for_person(note: String, session: &Session) -> String {
    match session.person().as_text() {
        Some(name) => first_that_fits([format!("{name}: {note}"), note], MAX_NOTE_WIDTH),
        None => note,
    }
}

fn watch_note(session: &Session) -> String {
    let computers = setup_for_autoplay(session).autoplay_players();
    format!("{} against {}", computers[Mark::X], computers[Mark::O])
}

/// Returns words such as ` on 15x15`, to follow the players. Plain 3x3 goes without saying.
fn on_board(rules: Rules) -> String {
    if rules == Rules::CLASSIC { String::new() } else { format!(" on {}", rules.short_name()) }
}
