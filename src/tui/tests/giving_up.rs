//! Tests of giving up a game, and of games that begin with a given opening.

use super::*;
use crate::game::Mark;

#[test]
fn at_one_keyboard_the_side_to_move_gives_up_after_a_yes() {
    let mut rig = Rig::game(people());
    rig.keys("4g").shows("Does O give up this game?").keys("0\r").is_on(On::Question);
    assert_eq!(rig.keys("n").is_on(On::Turn).keys("g").keys(ESC).is_on(On::Turn).moves(), [4]);
    rig.keys("gyes\r").is_on(On::Prompt).wait(0).shows("X wins by resignation").shows("O gave up");
    assert_eq!(rig.score(), [1, 0, 0]);
    assert_eq!(rig.saved[0].game.resigned(), Some(Mark::O));
}

#[test]
fn against_the_computer_you_give_up_even_while_it_thinks_and_it_waits_for_the_answer() {
    let mut rig = Rig::game(against(Level::Expert));
    assert_eq!(rig.keys("4g").wait(5000).keys("y").is_on(On::Prompt).moves(), [4]);
    assert_eq!(rig.keys("u").is_on(On::Turn).shows("Practice").moves(), [4]);
    assert_eq!(rig.finish().len(), 1);
    assert_eq!(rig.score(), [0, 1, 0]);
}

#[test]
fn a_game_that_is_given_up_before_a_move_is_saved_and_can_be_reviewed() {
    let mut rig = Rig::game(Setup { rules: Rules::ultimate(false), ..against(Level::Easy) });
    rig.keys("g").wait(1000).keys("y").wait(1000).shows("You gave up").keys("↑←p").is_on(On::Turn);
    assert_eq!(rig.finish()[0].game.resigned(), Some(Mark::X));
}

#[test]
fn nobody_gives_up_for_two_computers() {
    Rig::game(Setup::between(Rules::CLASSIC, Level::Easy, Level::Easy))
        .keys("g")
        .is_on(On::Autoplay);
}

#[test]
fn an_opening_is_saved_as_given_and_is_neither_judged_nor_undone_after_a_restart() {
    let home = Home::new();
    let opening = vec![Cell::new(4), Cell::new(1)];
    let saved = home.welcome(Setup { opening, ..people() }).keys("20").finish();
    assert_eq!(saved[0].game.opening_length(), 2);

    let mut rig = home.welcome(people());
    assert_eq!(rig.keys("ruu").shows("Nothing to undo").keys("08632").wait(0).mistakes(), []);
}
