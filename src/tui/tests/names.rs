//! Tests of who is playing: typing a name, changing to another person, and each person's progress.

use std::fs;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::*;
use crate::coach::Unit;
use crate::history::Progress;
use crate::net::Role;
use crate::tui::model::LinkEffect;

const QUESTION: &str = "Ana, are the games and lessons so far yours?";

impl Rig {
    fn press(&mut self, code: KeyCode, modifiers: KeyModifiers) -> &mut Self {
        self.event(&Event::Key(KeyEvent::new(code, modifiers)))
    }

    fn ctrl(&mut self, letter: char) -> &mut Self {
        self.press(KeyCode::Char(letter), KeyModifiers::CONTROL)
    }

    /// Gives the person at the keyboard a pass in the first lesson.
    fn pass_first_lesson(&mut self) -> &mut Self {
        self.app.session.save_progress(Progress::Passed(Unit::all()[0]));
        self.wait(0).tick(0)
    }

    fn person(&self) -> String {
        self.app.session.person().to_string()
    }
}

fn start(home: &Home) -> Rig {
    home.welcome(against(Level::Expert))
}

fn start_without_history() -> Rig {
    Rig::new(against(Level::Expert), Route::Welcome(None), None)
}

/// Returns a home with a lesson, a lost game and an unfinished game, all with no name.
fn home_with_unnamed_progress() -> Home {
    let home = Home::new();
    let mut rig = start(&home);
    rig.pass_first_lesson().keys("1");
    rig.until(|rig| rig.round().is_over(), Rig::play_first_free_cell);
    rig.wait(1000).keys("y").wait(1000).keys("4").finish();
    home
}

#[test]
fn each_person_has_their_own_lessons_and_three_keys_change_between_them() {
    let home = Home::new();
    for mut rig in [start(&home), start_without_history()] {
        rig.keys("nAna\rBo\r").is_on(On::Welcome).pass_first_lesson().shows("Ana: Next: Block");
        rig.keys("n").shows("↑↓ for Ana, Bo, no name").keys("↓\r").wait(0);
        rig.shows("Tic-Tac-Toe, Bo").shows("Bo: How never to lose").shows("Bo vs Ana");
        rig.keys("\t").wait(0).shows("Bo's progress: no lesson").keys(ESC);
        rig.keys("n↓\r").wait(0).shows("Ana: Next: Block");
        rig.keys("n↑\r").wait(0).shows("How never to lose").lacks("Toe,").is_on(On::Welcome);
        assert_eq!(rig.person(), "");
    }
}

#[test]
fn learn_and_the_puzzles_say_whose_progress_they_show() {
    let mut rig = start_without_history();
    rig.keys("nAna\r\r5").wait(0).shows("Ana: Learn").keys("\r").shows("Ana: Take a win");
    rig.keys(ESC).keys(ESC).keys("p").wait(0).shows("Ana: Puzzles");
}

#[test]
fn the_person_is_remembered_without_a_game_and_in_any_letter_case() {
    let home = Home::new();
    start(&home).keys("nAna\r\r").pass_first_lesson();
    let mut rig = start(&home);
    rig.wait(0).shows("Ana: Next: Block").keys("n").ctrl('u').keys("ANA\r\r");
    start(&home).wait(0).shows("ANA: Next: Block").keys("n").shows("↑↓ for ANA, no name");

    start(&home).keys("n↓\r");
    assert_eq!(start(&home).person(), "");
}

#[test]
fn the_person_plays_the_computer_on_either_side() {
    let mut rig = start_without_history();
    rig.keys("nAna\rBo\r1").shows("X Ana").shows("Your move").lacks("Bo");

    let players = BySide::new(Player::Computer(Level::Easy), Player::Human);
    let setup = Setup { players, names: names("Ana", "Bo"), ..people() };
    let mut rig = Rig::new(setup, Route::Welcome(None), None);
    rig.shows("Ana is O").keys("1").shows("O Ana").lacks("Bo");
}

#[test]
fn an_unfinished_game_waits_for_whoever_began_it() {
    let home = Home::new();
    let mut rig = start(&home);
    rig.keys("nAna\rBo\r14").keys(ESC).shows("Resume the game");
    rig.keys("n↓\r").wait(0).lacks("Resume").keys("\r").shows("X Bo");
    assert_eq!(rig.moves(), NO_MOVES);
    assert_eq!(rig.keys(ESC).keys("n↓\rr").shows("X Ana").moves(), [4]);

    // Taking it from the list of past games changes who is playing.
    rig.keys(ESC).keys("n↓\r\t").wait(0).shows("Ana vs expert").keys("\r").is_on(On::Turn);
    assert_eq!(rig.person(), "Ana");
}

#[test]
fn someone_who_never_types_a_name_is_asked_nothing_and_has_no_people_file() {
    let home = home_with_unnamed_progress();
    start(&home).wait(0).is_on(On::Welcome).lacks("n who").keys("n\r\r").is_on(On::Welcome);
    start(&home).keys("\t").wait(0).lacks("progress");
    assert!(!home.history.path().with_extension("people.jsonl").exists());
}

#[test]
fn the_first_name_can_take_over_the_lessons_and_games_that_had_none() {
    let home = home_with_unnamed_progress();
    let mut rig = start(&home);
    rig.keys("nAna\r").is_on(On::Lobby).keys("\r").shows(QUESTION).keys("y");

    for mut rig in [rig, start(&home)] {
        rig.wait(1000).is_on(On::Welcome).shows("Ana: Next: Block").shows("of Ana's mistakes");
        rig.shows("Resume the game").keys("\t").wait(0).shows("All time: 3x3, Ana vs expert");
    }
    let mut rig = start(&home);
    rig.keys("n↓\r").wait(0).shows("How never to lose").lacks("mistakes").lacks("Resume");
    rig.keys("nBo\r\r").is_on(On::Welcome).wait(0).shows("Bo: How never to lose");
}

#[test]
fn progress_that_is_not_theirs_stays_with_no_name_and_nobody_is_asked_again() {
    let home = home_with_unnamed_progress();
    start(&home).keys("nAna\r\r").shows(QUESTION).keys(ESC).is_on(On::Welcome).keys("↓↑");
    start(&home).shows(QUESTION).keys("n").wait(0).shows("Ana: How never").lacks("Resume");

    let mut rig = start(&home);
    rig.is_on(On::Welcome).keys("\t").wait(0).shows("X vs expert").lacks("you vs").keys(ESC);
    rig.keys("n").ctrl('u').keys("Bo\r\r").is_on(On::Welcome);
    rig.keys("n↑\r").wait(0).shows("Next: Block").shows("of your mistakes").shows("Resume");
}

#[test]
fn a_game_in_play_with_no_name_is_asked_about_too() {
    let home = Home::new();
    let mut rig = start(&home);
    rig.keys("14").keys(ESC).keys("nAna\r\r").shows(QUESTION).keys("y").wait(1000);
    assert_eq!(rig.keys("r").shows("X Ana").moves(), [4]);
}

#[test]
fn progress_that_is_made_with_no_name_after_the_first_name_is_never_asked_about() {
    let home = Home::new();
    start(&home).keys("nAna\r\rn↓\r").pass_first_lesson().keys("n↓\r").is_on(On::Welcome);
    start(&home).is_on(On::Welcome).wait(0).shows("Ana: How never to lose");
}

#[test]
fn the_stored_files_of_people_and_progress_open_whole() {
    let home = Home::new();
    let beside = |ending| home.history.path().with_extension(ending);
    let progress = [
        include_str!("../../../tests/data/progress-v3.jsonl"),
        include_str!("../../../tests/data/progress-v4.jsonl"),
    ];
    let people_file = include_str!("../../../tests/data/people-v1.jsonl");
    let later_and_torn_lines = "{\"version\":2,\"x_name\":\"Cy\",\"o_name\":\"\"}\n{\"vers";
    fs::write(beside("puzzles.jsonl"), progress.concat()).unwrap();
    fs::write(beside("people.jsonl"), format!("{people_file}{later_and_torn_lines}")).unwrap();

    start(&home).wait(0).shows("Bo vs Ana").shows("1 of Bo's mistakes");
    // Ana claimed the progress with no name up to her answer, and not what came after it.
    for (person, lesson) in [("Ana", "block"), ("Bo", "test"), ("", "fork")] {
        let passed = home.history.passed_lessons(&person.parse().unwrap());
        assert_eq!(Vec::from_iter(passed.0), [lesson]);
    }
}

#[test]
fn the_typed_name_is_sent_to_another_machine() {
    let home = Home::new();
    start(&home).keys("nAna\r\r");
    let mut rig = start(&home);
    rig.keys("3482-718-305\r");
    let Some(LinkEffect::Open(Role::Guest(joining))) = rig.link.last() else {
        panic!("it did not join: {:?}", rig.link);
    };
    assert_eq!(joining.name.as_text(), Some("Ana"));
}

#[test]
fn a_name_and_a_code_have_the_usual_editing_keys() {
    for opening_key in ["n", "3"] {
        let mut rig = start_without_history();
        rig.keys(opening_key).keys("Aa←n").shows("An│a").keys("⇱");
        rig.press(KeyCode::Delete, KeyModifiers::NONE).shows("│na").keys("⇲ Bo").shows("na Bo_");
        rig.ctrl('w').keys("Cy").shows("na Cy_").ctrl('u').keys("Di🇧🇷⌫").shows("Di_");

        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        rig.press(KeyCode::Char('ł'), alt_gr);
        rig.press(KeyCode::Char('Ł'), alt_gr | KeyModifiers::SHIFT).shows("DiłŁ_");
        rig.ctrl('h').shows("Dił_");
    }
}

#[test]
fn an_invisible_character_reaches_neither_the_terminal_nor_a_name() {
    for invisible in ["\u{2028}", "\u{2029}", "\u{85}", "\u{202e}"] {
        let mut rig = start_without_history();
        rig.keys("nA").keys(invisible).shows("printable text").lacks(invisible).keys("na\r\r");
        assert_eq!(rig.person(), "Ana");

        rig.keys("3").keys(invisible).lacks(invisible).shows("Enter join").keys("\r");
        assert_eq!(rig.link, []);
    }
}

#[test]
fn typing_replaces_the_name_that_is_shown_and_an_editing_key_keeps_it() {
    let home = Home::new();
    start(&home).keys("nMia\r\r");

    let mut rig = start(&home);
    rig.keys("n").shows("Mia_").keys("Leo").shows("Leo_").lacks("MiaLeo").keys("\r\r");
    rig.keys("n←").keys("n").shows("Len│o").keys(ESC);
    rig.keys("n↓").shows("Mia_").keys("Bo").shows("Bo_").lacks("MiaBo");
}
