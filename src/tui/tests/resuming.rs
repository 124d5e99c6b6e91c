//! Matches between two machines in which a program ends, is opened twice, or shares its history with the
//! other side.

use std::rc::Rc;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::two_machines::{BEFORE_THE_END, X_WON};
use super::wire::{CODE, Exit, GUEST, HOST, Wire, opened_role};
use super::*;
use crate::game::Outcome;
use crate::net::{Exchange, Key, LinkEvent, Message};
use crate::play::StartRule;

const STALE: &str = "continued in another window";

#[test]
fn a_waiting_friend_is_offered_by_name_whatever_was_played_since() {
    let mut wire = Wire::new(people());
    wire.play(&["0", "3"]).end(HOST, Exit::Quit);
    wire.open_copy(HOST).keys("14").finish();

    let mut host = wire.open_copy(HOST);
    host.shows("Resume the game").shows("Resume with Zoë");
    host.resize(40, 12).shows("Resume the game").shows("Zoë");
    host.click("Resume with Zoë");
    wire.seat(host).connect().play(&["1"]);
    assert_eq!(wire.sides[GUEST].moves(), [0, 3, 1]);
}

#[test]
fn every_match_that_can_go_on_has_a_row() {
    let host_home = Rc::new(Home::new());
    for moves in [&["0"][..], &["0", "3", "1"]] {
        let mut wire = Wire::between([Rc::clone(&host_home), Rc::new(Home::new())], people());
        wire.play(moves).end(HOST, Exit::Quit);
    }
    host_home.welcome(people()).shows("3x3, at move 2").shows("3x3, at move 4");
}

#[test]
fn a_game_between_two_terminals_of_one_user_counts_once() {
    let mut wire = Wire::with_shared_history(people());
    wire.play(&X_WON).play(&["y", "y", "4"]).end(HOST, Exit::Quit).end(GUEST, Exit::Quit);
    assert_eq!(wire.finished(HOST).len(), 1);

    let mut rig = wire.open_copy(HOST);
    let past_games = rig.keys("\t").wait(0).screen();
    assert_eq!(past_games.matches("X wins  │").count(), 1, "{past_games}");
    assert_eq!(past_games.matches("resume  │").count(), 1, "{past_games}");
}

#[test]
fn two_terminals_of_one_user_that_both_press_resume_take_different_sides() {
    let mut wire = Wire::with_shared_history(people());
    wire.play(&["0", "3"]).end(HOST, Exit::Quit).end(GUEST, Exit::Quit);

    let mut copies = [wire.open_copy(HOST), wire.open_copy(GUEST)];
    for copy in &mut copies {
        copy.keys("r");
    }
    assert_ne!(opened_role(&copies[0]), opened_role(&copies[1]));
    for copy in copies {
        wire.seat(copy);
    }
    wire.connect().play(&["1", "4", "2"]);
    assert_eq!(wire.finished(HOST)[0].record.result, Some(Outcome::XWins));
}

#[test]
fn only_one_copy_may_hold_a_side() {
    let mut wire = Wire::new(people());
    wire.play(&["0", "3", "1", "4"]).end(HOST, Exit::Crash);
    let mut first = wire.open_copy(HOST);
    let mut second = wire.open_copy(HOST);

    first.keys("r8");
    second.keys("r").is_on(On::Welcome).shows(STALE).lacks("Resume");
    assert_eq!(opened_role(&second), None);

    wire.seat(first).connect().play(&["", "5"]);
    assert_eq!(wire.finished(HOST), wire.finished(GUEST));
    assert_eq!(wire.finished(HOST)[0].record.result, Some(Outcome::OWins));
}

#[test]
fn a_menu_that_has_gone_stale_starts_nothing_and_is_then_up_to_date() {
    let mut wire = Wire::new(people());
    wire.play(&["0", "3"]).end(HOST, Exit::Crash);
    let mut stale = wire.open_copy(HOST);
    wire.restart(HOST, Exit::Crash).connect().play(&["1", "4"]).end(HOST, Exit::Quit);

    stale.shows("at move 3").keys("r").shows(STALE).shows("at move 5");
    assert_eq!(opened_role(&stale), None);
    assert_eq!(stale.keys("r").moves(), [0, 3, 1, 4]);
}

#[test]
fn a_code_that_is_typed_again_does_not_take_a_side_that_another_copy_holds() {
    let mut wire = Wire::new(people());
    wire.end(GUEST, Exit::Quit);
    let mut second = wire.open_copy(GUEST);
    wire.restart(GUEST, Exit::Quit);

    second.keys("3").keys(CODE).keys("\r").shows(STALE);
    assert_eq!(opened_role(&second), None);
}

#[test]
fn a_result_that_the_guest_has_not_confirmed_keeps_the_match_on_offer() {
    let mut wire = Wire::new(people());
    wire.play(&["0", "3", "1", "4"]).cut();
    wire.sides[HOST].keys("2").shows("They do not have this result yet.").keys("n");
    wire.end(HOST, Exit::Quit).open_copy(HOST).shows("result not yet sent");

    wire.restart(HOST, Exit::Quit).connect().settle();
    assert_eq!(wire.finished(GUEST), wire.finished(HOST));
    assert_eq!(wire.finished(GUEST).len(), 1);

    wire.say_goodbye(HOST).end(GUEST, Exit::Quit);
    assert_eq!([wire.stored_keys(HOST), wire.stored_keys(GUEST)], [0, 0]);
}

#[test]
fn a_move_that_was_made_while_cut_off_is_kept_and_sent() {
    for exit in [Exit::Quit, Exit::Crash] {
        for way_back in ["r".to_string(), format!("3{CODE}\r")] {
            let mut wire = Wire::new(people());
            wire.play(&BEFORE_THE_END).cut().sides[GUEST].keys("5");

            let mut guest = wire.end(GUEST, exit).open_copy(GUEST);
            guest.keys(&way_back);
            wire.seat(guest).connect().sides[GUEST].shows("6. O 5");
            wire.settle();
            assert_eq!(wire.finished(GUEST), wire.finished(HOST));
            assert_eq!(wire.finished(HOST)[0].record.result, Some(Outcome::OWins));
        }
    }
}

/// Returns the welcome that the host of this match would send if these moves had been played.
fn welcome_with_moves(wire: &Wire, moves: &[usize]) -> Message {
    let mut welcome = Exchange::welcome(&wire.sides[HOST].app.session.scored.series);
    let Message::Welcome { state, .. } = &mut welcome else { unreachable!() };
    state.game.moves = moves.iter().map(|&cell| Cell::new(cell)).collect();
    state.board_changes = moves.len() as u64;
    welcome
}

fn hear_welcome(guest: &mut Rig, welcome: Message) -> &mut Rig {
    let arrival = LinkEvent::Arrived { connection: 1, key: Key::default(), name: Name::default() };
    guest.hear(arrival).hear(LinkEvent::Message(welcome))
}

#[test]
fn a_guest_that_has_restarted_refuses_a_board_that_it_did_not_agree_to() {
    let with_a_move_changed = &[0, 8][..];
    let with_a_move_made_for_the_guest = &[0, 3, 1, 8];
    for forged_moves in [with_a_move_changed, with_a_move_made_for_the_guest] {
        for way_back in ["r".to_string(), format!("3{CODE}\r")] {
            let mut wire = Wire::new(people());
            wire.play(&["0", "3"]).end(GUEST, Exit::Crash);

            let mut guest = wire.open_copy(GUEST);
            hear_welcome(guest.keys(&way_back), welcome_with_moves(&wire, forged_moves));
            guest.shows("does not match yours").shows("new code");
            assert_eq!(guest.moves(), [0, 3]);
        }
    }
}

#[test]
fn a_guest_whose_board_differs_can_take_the_hosts_by_joining_with_a_new_code() {
    let mut wire = Wire::new(people());
    wire.play(&["0", "3"]).end(GUEST, Exit::Crash);

    let mut guest = wire.open_copy(GUEST);
    hear_welcome(guest.keys("3482-000-111\r"), welcome_with_moves(&wire, &[0, 3, 1, 4]));
    assert_eq!(guest.moves(), [0, 3, 1, 4]);
    assert_eq!(wire.stored_keys(GUEST), 1);
}

#[test]
fn a_guest_from_release_0_4_0_trusts_one_welcome_however_often_it_restarts_first() {
    let mut lines = include_str!("../../../tests/data/sittings-v1.jsonl").lines();
    let mut wire = Wire::new(people());
    wire.cut();
    for side in [HOST, GUEST] {
        wire.homes[side] = Rc::new(home_with_stored_match(lines.next().unwrap(), 1));
        wire.restart(side, Exit::Quit).restart(side, Exit::Quit);
    }

    // That release did not store a move that was on its way, which the host may have played.
    let welcome = welcome_with_moves(&wire, &[0, 3, 1, 4]);
    assert_eq!(hear_welcome(&mut wire.sides[GUEST], welcome).moves(), [0, 3, 1, 4]);

    let welcome = welcome_with_moves(&wire, &[0, 3, 1, 8]);
    let guest = &mut wire.restart(GUEST, Exit::Crash).sides[GUEST];
    assert_eq!(hear_welcome(guest, welcome).moves(), [0, 3, 1, 4]);
}

#[test]
fn a_game_whose_result_was_never_delivered_is_in_both_histories_after_its_match_has_gone() {
    for exit in [Exit::Quit, Exit::Crash] {
        let mut wire = Wire::new(people());
        wire.play(&["0", "3", "1", "4"]).cut().sides[HOST].keys("2");

        for (side, moves) in [(HOST, &[0, 3, 1, 4, 2][..]), (GUEST, &[0, 3, 1, 4])] {
            let history = &wire.end(side, exit).homes[side].history;
            std::fs::remove_dir_all(history.path().with_extension("sittings")).unwrap();
            wire.open_copy(side).lacks("Resume");

            let saved = wire.homes[side].history.latest_games();
            assert_eq!(saved.len(), 1);
            assert_eq!(cell_numbers(saved[0].game.moves()), moves);
        }
    }
}

#[test]
fn a_key_is_deleted_once_nothing_can_resume_its_match() {
    let mut wire = Wire::new(people());
    wire.play(&X_WON).play(&["", "n"]).say_goodbye(GUEST);
    assert_eq!(wire.stored_keys(GUEST), 0);
    // A crash leaves the key behind, and the next start deletes it.
    assert_eq!(wire.end(HOST, Exit::Crash).stored_keys(HOST), 1);
    wire.open_copy(HOST).lacks("Resume");
    assert_eq!(wire.stored_keys(HOST), 0);

    let mut wire = Wire::without_history_on(HOST);
    wire.play(&["0"]).say_goodbye(HOST).end(GUEST, Exit::Quit);
    assert_eq!(wire.stored_keys(GUEST), 0);
}

/// Puts a stored match beside a new history, as if it had been stored so many hours ago.
fn home_with_stored_match(line: &str, hours_ago: i64) -> Home {
    let mut stored: serde_json::Value = serde_json::from_str(line).unwrap();
    let time = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(hours_ago);
    stored["time"] = time.to_string().into();
    let side = if stored["place"].get("host").is_some() { "x" } else { "o" };
    let file_name = format!("{}-{side}.json", stored["state"]["seed"]);

    let home = Home::new();
    let folder = home.history.path().with_extension("sittings");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join(file_name), format!("{stored}\n")).unwrap();
    home
}

#[test]
fn a_match_that_any_release_stored_resumes() {
    let version_1 = include_str!("../../../tests/data/sittings-v1.jsonl");
    let version_2 = include_str!("../../../tests/data/sittings-v2.jsonl");
    for (file, moves) in [(version_1, &[0, 3][..]), (version_2, &[0, 3, 1, 4])] {
        let mut wire = Wire::new(people());
        for line in file.lines() {
            let home = Rc::new(home_with_stored_match(line, 100));
            let mut copy = home.welcome(people());
            let side = opened_role(copy.keys("r")).unwrap();
            wire.cut().seat(copy).homes[side] = home;
        }
        wire.connect().settle();
        assert!(wire.sides.iter().all(|side| side.moves() == moves));
    }
}

#[test]
fn a_match_that_has_expired_is_deleted() {
    let line = include_str!("../../../tests/data/sittings-v1.jsonl").lines().next().unwrap();
    let home = home_with_stored_match(line, 7 * 24 + 1);
    home.welcome(people()).lacks("Resume");
    let folder = home.history.path().with_extension("sittings");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 0);
}

/// Two people who press keys at random, on machines that crash and a link that breaks.
struct Evening {
    wire: Wire,
    rng: Xoshiro256PlusPlus,
    /// For each side, a second copy of the program that was left open at the welcome screen.
    spare_copies: [Option<Rig>; 2],
    stale_menus: usize,
}

impl Evening {
    fn do_something(&mut self) {
        let side = self.rng.random_range(0..2);
        match self.rng.random_range(0..100) {
            0..25 => self.move_or_agree(side),
            25..38 => self.undo_or_answer(side),
            38 => {
                let keys = ["gy", "b"].choose(&mut self.rng).unwrap();
                self.wire.sides[side].keys(keys).tick(1000);
            }
            39 => {
                self.wire.cut();
            }
            40..46 => {
                self.wire.connect();
            }
            46..48 => self.restart_in_two_copies(side),
            48 => self.restart_both_sides(),
            49 => self.resume_in_spare_copy(side),
            _ => {
                self.wire.deliver(side);
            }
        }
    }

    fn move_or_agree(&mut self, side: usize) {
        let rig = &mut self.wire.sides[side];
        let cell = rig.round().game.position().legal_moves().iter().choose(&mut self.rng);
        match cell {
            Some(cell) if rig.on() == On::Turn => rig.keys(&format!(":{cell}\r")),
            _ => rig.keys("y"),
        };
    }

    fn undo_or_answer(&mut self, side: usize) {
        let rig = &mut self.wire.sides[side];
        let key = *["u", "u", "y", "y", "y", "n"].choose(&mut self.rng).unwrap();
        let would_end_the_evening = key == "n" && rig.on() == On::Prompt;
        if !would_end_the_evening {
            rig.keys(key).tick(1000);
        }
    }

    fn any_exit(&mut self) -> Exit {
        *[Exit::Quit, Exit::Crash].choose(&mut self.rng).unwrap()
    }

    /// Ends a side, opens two copies of it, and resumes in one. The other stays at its menu. An older
    /// spare copy is used if there is one, and its menu may have gone stale.
    fn restart_in_two_copies(&mut self, side: usize) {
        let exit = self.any_exit();
        self.wire.end(side, exit);
        let older_copy = self.spare_copies[side].replace(self.wire.open_copy(side));
        let mut copy = older_copy.unwrap_or_else(|| self.wire.open_copy(side));
        if opened_role(copy.keys("r")).is_none() {
            self.stale_menus += 1;
            copy.shows(STALE).keys("r");
        }
        self.wire.seat(copy);
    }

    fn restart_both_sides(&mut self) {
        for side in [HOST, GUEST] {
            let exit = self.any_exit();
            self.wire.end(side, exit);
        }
        for mut copy in [self.wire.open_copy(HOST), self.wire.open_copy(GUEST)] {
            copy.keys("r");
            self.wire.seat(copy);
        }
    }

    /// Presses Resume in a second copy, while the first still holds the side.
    fn resume_in_spare_copy(&mut self, side: usize) {
        if let Some(mut copy) = self.spare_copies[side].take() {
            assert_eq!(opened_role(copy.keys("r").shows(STALE)), None);
            self.stale_menus += 1;
        }
    }
}

#[test]
fn with_cuts_restarts_second_copies_and_shared_histories_each_game_is_kept_once_and_the_same() {
    let mut all_games = Vec::new();
    let mut stale_menus = 0;
    for seed in 0..40 {
        let setup = Setup { first: StartRule::Toss, ..people() };
        let wire = if seed % 2 == 0 { Wire::new(setup) } else { Wire::with_shared_history(setup) };
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut evening = Evening { wire, rng, spare_copies: [None, None], stale_menus: 0 };
        for _ in 0..400 {
            evening.do_something();
        }

        let wire = evening.wire.connect().settle();
        let finished = wire.finished(HOST);
        assert_eq!(finished, wire.finished(GUEST), "seed {seed}");
        let [host, guest] =
            wire.sides.each_ref().map(|rig| rig.app.session.scored.series.snapshot());
        assert_eq!(host, guest, "seed {seed}");
        assert!(wire.sides.iter().all(|rig| rig.games() == finished.len() as u64), "seed {seed}");
        all_games.extend(finished);
        stale_menus += evening.stale_menus;
    }

    let resigned = all_games.iter().filter(|game| game.record.resigned.is_some()).count();
    let played_out = all_games.len() - resigned;
    let assisted = all_games.iter().filter(|game| game.assisted).count();
    let counts = [resigned, played_out, assisted, stale_menus];
    assert!(counts.iter().all(|&count| count > 10), "too little was tried: {counts:?}");
}
