//! Two whole games wired together, with no socket.

use super::*;
use crate::game::Mark;
use crate::net::{Event, Role};
use crate::tui::model::LinkEffect;

const CODE: &str = "[fd00::2]:81/k7m2-9xqd";

fn pair(setup: Setup) -> [Rig; 2] {
    let [mut host, mut guest] =
        [setup, people()].map(|setup| Rig::new(setup, Route::Welcome(None), None));
    host.keys("3\r")
        .hear(Event::Listening(vec![CODE.parse().unwrap()]))
        .shows(&format!("tictactoe join {CODE}"));
    guest.keys("3").keys(CODE).keys("\r").is_on(On::Lobby);
    assert_eq!(guest.link, [LinkEffect::Open(Role::Guest(CODE.parse().unwrap()))]);
    host.hear(Event::Arrived);
    let mut pair = [host, guest];
    deliver(&mut pair);
    pair
}

fn deliver(pair: &mut [Rig; 2]) {
    for from in [0, 1, 0] {
        for effect in std::mem::take(&mut pair[from].link) {
            if let LinkEffect::Send(message) = effect {
                pair[1 - from].hear(Event::Message(message));
            }
        }
    }
}

/// The sides take turns with the keys, the host first.
fn play(pair: &mut [Rig; 2], keys: &[&str]) {
    for (turn, keys) in keys.iter().enumerate() {
        pair[turn % 2].keys(keys);
        deliver(pair);
    }
}

#[test]
fn both_sides_score_and_save_a_game_and_the_next_needs_both() {
    let mut pair = pair(people());
    pair[1]
        .shows("O you")
        .keys("4")
        .shows("it is your friend's turn")
        .keys("t")
        .shows("Tips are off");
    play(&mut pair, &["0", "3", "1", "4", "2"]);
    for (rig, friend) in pair.iter_mut().zip([Mark::O, Mark::X]) {
        rig.wait(1000).shows("X wins!").shows("??");
        assert_eq!((rig.score(), &rig.saved[0].players[friend]), ([1, 0, 0], &Player::Remote));
    }
    play(&mut pair, &["y"]);
    pair[1].shows("Your friend wants another game").lacks("Game 2");
    play(&mut pair, &["", "y"]);
    assert!(pair.iter_mut().all(|rig| rig.shows("Game 2").finish().len() == 1));
}

#[test]
fn an_undo_needs_the_other_side_and_help_holds_nothing_up() {
    let mut pair = pair(people());
    play(&mut pair, &["4", "0?", "8u", "\x1bn"]);
    pair[0].shows("said no").shows("3. X 8");
    play(&mut pair, &["u", "y"]);
    pair.iter_mut().for_each(|rig| _ = rig.shows("2. O 0").lacks("3. X 8"));
}

#[test]
fn an_old_notice_hides_no_news_of_the_friend() {
    let mut pair = pair(people());
    play(&mut pair, &["4", "t", "u"]);
    pair[1].shows("Your friend asks to take back").lacks("Tips are off");
    pair[0].keys("t").hear(Event::Lost).shows("The link to your friend is lost");
    pair[0].keys("t").hear(Event::Arrived).lacks("Tips are off");
    pair[1].keys("a").hear(Event::Left).shows("Your friend has left");
}

#[test]
fn a_game_that_the_friend_has_left_is_resumed_at_one_keyboard() {
    let mut pair = pair(Setup { rules: Rules::ultimate(false), ..people() });
    play(&mut pair, &["44", "0"]);
    pair[0].hear(Event::Left).shows("Your friend has left").shows(CODE);
    pair[1].hear(Event::Left).shows("Game 1: unfinished").lacks("to move");
    let home = Home::new();
    home.history.append(pair[0].finish().remove(0)).unwrap();
    assert_eq!(home.welcome(people()).keys("\r88").wait(9000).moves(), [40, 30, 20, 80]);
}

#[test]
fn a_code_can_be_pasted_and_a_failure_to_join_keeps_it() {
    let mut rig = Rig::new(people(), Route::Lobby(None), None);
    rig.event(&crossterm::event::Event::Paste("tictactoe join pc/K7M2-9XQD\x1b\n".into()))
        .keys("\r")
        .shows("Joining pc");
    rig.hear(Event::Failed("wrong code".into()))
        .shows("Cannot join: wrong code.")
        .shows("K7M2-9XQD_");
    rig.keys("⌫\r").shows("must be eight letters").keys(ESC).is_on(On::Welcome);
}
