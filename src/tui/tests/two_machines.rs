//! Matches between two machines while both programs keep running. `resuming` has what happens when one
//! of them ends.

use super::wire::{CODE, Exit, FinishedGame, GUEST, HOST, Wire, offer, opened_role};
use super::*;
use crate::game::{Mark, Outcome};
use crate::net::{LinkEvent, Offer, Role};
use crate::tui::model::LinkEffect;

/// After these moves O is to move, and wins with 5.
pub const BEFORE_THE_END: [&str; 5] = ["0", "3", "1", "4", "8"];
pub const X_WON: [&str; 5] = ["0", "3", "1", "4", "2"];

#[test]
fn only_what_the_host_has_confirmed_is_scored_or_saved() {
    let mut wire = Wire::new(people());
    let guest = wire.play(&BEFORE_THE_END).cut().sides[GUEST].keys("5");
    assert_eq!(guest.shows("6. O 5").lacks("O wins!").lacks("another game").games(), 0);
    assert_eq!(wire.finished(GUEST), []);

    // The host gives up before the guest's winning move has reached it.
    wire.sides[HOST].keys("gy");
    wire.restart(GUEST, Exit::Quit).connect().settle();
    assert_eq!(wire.finished(GUEST), wire.finished(HOST));
    assert_eq!(wire.finished(GUEST)[0].record.resigned, Some(Mark::X));
}

#[test]
fn an_undo_that_crosses_a_winning_move_takes_both_boards_back_and_both_save_it_as_assisted() {
    let mut wire = Wire::new(people());
    wire.play(&BEFORE_THE_END).play(&["", "u"]).sides[GUEST].keys("5");
    wire.sides[HOST]
        .shows("Zoë asks to take back cell 4. Your reply on cell 8 is taken back too.")
        .keys("y");
    assert!(wire.settle().sides.iter().all(|side| side.moves() == [0, 3, 1]));
    wire.restart(GUEST, Exit::Crash).connect().play(&["", "4", "2"]);
    for side in [HOST, GUEST] {
        assert!(matches!(
            wire.finished(side)[..],
            [FinishedGame { number: 1, assisted: true, .. }]
        ));
    }
}

#[test]
fn a_game_that_ends_at_one_keyboard_and_again_over_the_link_is_two_games() {
    let mut wire = Wire::new(people());
    wire.play(&BEFORE_THE_END).end(HOST, Exit::Quit);
    wire.homes[HOST].welcome(people()).keys("\t").wait(0).keys("\r5").shows("Zoë wins!");
    wire.restart(HOST, Exit::Crash).connect().play(&["", "6", "2"]);
    let results: Vec<_> = wire.finished(HOST).into_iter().map(|game| game.record.result).collect();
    assert_eq!(results, [Some(Outcome::OWins), Some(Outcome::XWins)]);
}

#[test]
fn both_sides_score_and_save_a_game_and_each_hears_the_others_answer() {
    let mut wire = Wire::new(people());
    wire.sides[GUEST].keys("4").shows("it is your friend's turn").keys("t").shows("Tips are off");
    for (rig, friend) in wire.play(&X_WON).sides.iter_mut().zip([Mark::O, Mark::X]) {
        rig.wait(1000).shows("loses the game");
        assert_eq!((rig.score(), &rig.saved[0].players[friend]), ([1, 0, 0], &Player::Remote));
    }
    assert_eq!(wire.sides[HOST].saved[0].names[Mark::O].as_text(), Some("Zoë"));
    wire.play(&["", "n"]).sides[HOST].shows("Zoë said no to another game");
    wire.play(&["y"]).sides[GUEST].is_on(On::FinalScores).shows("Your friend wants another game");
    wire.play(&["x", "\x1by"]).sides[HOST].shows("Game 2 is under way, and it is your move");
    assert!(wire.sides.iter_mut().all(|rig| rig.finish().len() == 1));
}

#[test]
fn an_undo_needs_the_other_side_and_help_holds_nothing_up() {
    let mut wire = Wire::new(people());
    wire.play(&["4", "0?", "8u", "\x1bn"]).sides[HOST].shows("said no").shows("3. X 8");
    for rig in &mut wire.play(&["u", "y"]).sides {
        rig.shows("2. O 0").lacks("3. X 8");
    }
}

#[test]
fn either_side_gives_up_at_any_moment() {
    let mut wire = Wire::new(people());
    wire.play(&["4", "0gy"]);
    assert!(
        [HOST, GUEST].iter().all(|&side| wire.finished(side)[0].record.resigned == Some(Mark::O))
    );
}

#[test]
fn the_host_changes_the_board_between_games_and_the_score_goes_on() {
    let mut wire = Wire::new(people());
    wire.play(&["0b"]).sides[HOST].shows("changed only between games");
    wire.play(&["", "3", "1", "4", "2b"]).sides[GUEST].shows("proposes another board: ultimate");
    wire.read().play(&["", "n"]).sides[HOST].shows("Zoë said no to ultimate");
    wire.play(&["b"]).read().play(&["", "y"]).restart(HOST, Exit::Crash).connect();
    assert!(wire.sides.iter().all(|rig| rig.setup().rules == rules(4, 4, 4) && rig.games() == 1));
    wire.sides[GUEST].keys("b").shows("chooses the board");
}

#[test]
fn no_key_but_quit_drops_the_friend_without_a_question() {
    for keys in ["\x1b3", "\x1b1", "\x1b2", "\x1ba", "\x1bc", "n\r\r"] {
        let mut wire = Wire::new(people());
        let host = wire.play(&X_WON).sides[HOST].keys(keys).shows("Zoë is still in this game");
        assert!(!host.keys("n").has_quit && !host.link.contains(&LinkEffect::Close), "{keys:?}");
    }
    let mut wire = Wire::new(people());
    let host = wire.play(&["4"]).sides[HOST].keys("\x1b2y").is_on(On::Turn);
    assert!(host.link.contains(&LinkEffect::Close));
    host.keys(ESC).shows("Resume with Zoë").shows("With Zoë: 3x3, at move 2");
}

#[test]
fn once_the_friend_has_left_no_move_is_offered_and_the_host_can_make_a_new_code() {
    let mut wire = Wire::new(people());
    let host =
        wire.sides[HOST].keys("t").hear(LinkEvent::Left).shows("Zoë has left").lacks("place");
    assert_eq!(host.keys("4").shows("come back").keys("c").link, [LinkEffect::OfferANewCode]);
    host.hear(LinkEvent::Offered(offer()))
        .shows(&format!("join {CODE}"))
        .resize(40, 12)
        .shows(CODE);
}

#[test]
fn the_bell_rings_for_a_turn_that_comes_after_five_seconds() {
    let mut wire = Wire::new(people());
    let mut rung = vec![wire.sides[HOST].bells];
    for (own, wait, theirs) in [("4", 4999, "0"), ("8", 5000, "2")] {
        wire.sides[HOST].tick(60_000);
        wire.play(&[own]).sides[HOST].tick(wait);
        rung.push(wire.play(&["", theirs]).sides[HOST].bells);
    }
    assert_eq!(rung, [1, 1, 2]);
}

#[test]
fn the_host_shows_both_lines_and_what_is_wrong_in_any_window() {
    let mut host = Rig::new(people(), Route::Lobby(None), None);
    let addresses = vec!["127.0.0.1:3303".parse().unwrap()];
    host.keys("\r").hear(LinkEvent::Offered(Offer {
        replaces_guessed_code: true,
        addresses,
        ..offer()
    }));
    for (width, height) in [(80, 24), (40, 12)] {
        host.resize(width, height)
            .shows(&format!("join {CODE}"))
            .shows(&format!("127.0.0.1/{CODE}"));
        host.shows("Somebody tried a wrong code").shows("has changed.");
        host.shows("not on a network").shows("can join.");
    }
}

#[test]
fn a_code_can_be_pasted_and_a_failure_to_join_keeps_it() {
    let mut rig = Rig::new(people(), Route::Lobby(None), None);
    rig.event(&crossterm::event::Event::Paste(format!("tictactoe join pc/{CODE}\x1b\n")));
    rig.keys("\r").shows("Joining pc").hear(LinkEvent::Failed("wrong code".into()));
    rig.shows("Cannot join: wrong code.").shows(&format!("{CODE}  _"));
    rig.keys("⌫⌫⌫\r").shows("nine digits").keys(ESC).is_on(On::Welcome);
}

#[test]
fn a_guest_who_types_the_same_code_again_uses_the_key() {
    let mut wire = Wire::new(people());
    wire.end(GUEST, Exit::Quit);
    let mut guest = wire.homes[GUEST].welcome(people());
    let [LinkEffect::Open(Role::Guest(joining))] = &guest.keys("3").keys(CODE).keys("\r").link[..]
    else {
        panic!()
    };
    assert!(joining.key.is_some());
}

#[test]
fn a_yes_that_was_meant_for_the_last_question_does_not_answer_the_new_one() {
    let mut wire = Wire::new(people());
    wire.play(&X_WON).read().play(&["yb"]);
    wire.sides[GUEST].tick(80).keys("y").shows("changed the question");
    assert!(wire.settle().sides.iter().all(|side| side.on() == On::Prompt));

    wire.read().play(&["", "y"]);
    assert!(wire.sides.iter().all(|side| side.setup().rules.is_ultimate()));
}

#[test]
fn a_yes_to_another_game_is_taken_at_once_when_the_friend_wants_the_same() {
    let mut wire = Wire::new(people());
    wire.play(&X_WON).play(&["y", "y"]);
    assert!(wire.sides.iter().all(|side| side.round().number == 2));
}

#[test]
fn no_message_hides_that_the_link_is_lost() {
    for (width, height) in [(80, 24), (40, 12)] {
        for keys in ["4", "t", "z", ":", "g", "?z"] {
            let mut wire = Wire::new(people());
            let guest = wire.cut().sides[GUEST].resize(width, height);
            guest.keys(keys).shows("The connection is lost.");
        }
    }
}

#[test]
fn resume_is_promised_only_if_the_friend_has_one_to_press() {
    for leaver in [HOST, GUEST] {
        let stayer = 1 - leaver;
        let mut wire = Wire::new(people());
        wire.play(&["0", "3"]).say_goodbye(leaver).sides[stayer].shows("choose Resume");

        let mut wire = Wire::without_history_on(leaver);
        wire.play(&["0", "3"]).say_goodbye(leaver).sides[stayer].shows("has left").lacks("Resume");

        let mut wire = Wire::new(people());
        wire.play(&X_WON).sides[leaver].keys("n");
        let rig = &mut wire.say_goodbye(leaver).sides[stayer];
        rig.shows("said no to another game, and left").lacks("Resume");

        // A wish for another game that follows the no does not bring the Resume back.
        let mut wire = Wire::new(people());
        wire.play(&X_WON).sides[leaver].keys("n");
        wire.settle().sides[stayer].keys("y");
        wire.say_goodbye(leaver).sides[stayer].shows("has left").lacks("Resume");
        wire.open_copy(leaver).lacks("Resume");
    }
}

#[test]
fn the_smallest_window_says_how_a_friend_who_has_left_can_come_back() {
    for (leaver, way_back) in [
        (GUEST, "They can choose Resume on their menu, or you can press c for a new code."),
        (HOST, "The game goes on when they choose Resume on their menu."),
    ] {
        let mut wire = Wire::new(people());
        let stayer = &mut wire.play(&["0", "3"]).say_goodbye(leaver).sides[1 - leaver];
        stayer.resize(40, 12).shows("has left.").shows_every_word_of(way_back);
    }
}

#[test]
fn a_side_that_waits_is_told_when_the_other_has_another_version() {
    let mut wire = Wire::new(people());
    for rig in &mut wire.cut().sides {
        rig.hear(LinkEvent::OtherVersion).shows("another version");
    }
    wire.connect().cut().sides[HOST].lacks("another version");

    let mut host = Rig::new(people(), Route::Lobby(None), None);
    host.keys("\r")
        .hear(LinkEvent::Offered(offer()))
        .hear(LinkEvent::OtherVersion)
        .shows("another version");
}

#[test]
fn enter_never_hosts_after_something_was_typed() {
    for (typed, role) in [
        ("", Some(HOST)),
        ("４８２－７１８－３０５", Some(GUEST)),
        ("４８２", None),
        ("ф", None),
        (" ", None),
        ("\u{2028}", None),
    ] {
        let mut rig = Rig::new(people(), Route::Lobby(None), None);
        assert_eq!(opened_role(rig.keys(typed).keys("\r")), role, "{typed:?}");
    }
}
