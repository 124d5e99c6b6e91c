//! Games between two copies of the program, on the loopback address.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};
use vt100::MouseProtocolMode;

use crate::pipe::{assert_contains, assert_lacks, parse_json_lines};
use crate::pty::Pty;
use crate::relay::{Corruption, Direction, Relay};

/// The arguments of a host that listens on any free port, and moves first.
const HOST_ARGS: &str = "host --bind 127.0.0.1 --port 0 --first x";
const LINK_IS_LOST: &str = "connection is lost";
const BELL: u8 = 7;

/// What a host shows for its friend to type.
struct Invitation {
    address: String,
    /// Nine digits, as in `482-718-305`. The first three name the host, and the rest are secret.
    code: String,
}

impl Invitation {
    /// Waits until a host shows an invitation, and reads it from the screen.
    fn shown_by(host: &mut Pty) -> Self {
        const COMMAND: &str = "tictactoe join ";

        let screen = host.sees(COMMAND).sees("q quit").text();
        let (_, after_command) = screen.split_once(COMMAND).unwrap();
        let argument = after_command.split_whitespace().next().unwrap();
        let (address, code) = argument.split_once('/').unwrap();
        Self { address: address.to_owned(), code: code.to_owned() }
    }

    /// Starts a guest that joins with this invitation.
    fn join(&self) -> Pty {
        Pty::start(&format!("join {}/{} --no-history", self.address, self.code))
    }

    /// Asserts that a guest with this invitation fails, with a message that contains `cause`.
    #[track_caller]
    fn assert_join_fails(&self, cause: &str) {
        assert_eq!(self.join().sees(cause).ends(), 1);
    }

    fn with_wrong_last_digit(&self) -> Self {
        let mut code = self.code.clone();
        let wrong_digit = if code.pop() == Some('0') { '1' } else { '0' };
        code.push(wrong_digit);
        Self { address: self.address.clone(), code }
    }
}

fn start_host(args: &str) -> (Pty, Invitation) {
    let mut host = Pty::start(&format!("{HOST_ARGS} --no-history {args}"));
    let invitation = Invitation::shown_by(&mut host);
    (host, invitation)
}

/// Connects to a host, sends it some bytes, and returns all that it answers before it hangs up.
fn send_as_stranger(address: &str, bytes: &[u8]) -> Vec<u8> {
    let mut connection = TcpStream::connect(address).unwrap();
    let mut answer = Vec::new();
    // The host may hang up at any point.
    if connection.write_all(bytes).is_ok() {
        connection.read_to_end(&mut answer).ok();
    }
    answer
}

/// Returns the finished games in a history, followed by its last line.
fn finished_games_and_last_line(history: &Path) -> Vec<Value> {
    let lines = parse_json_lines(&fs::read_to_string(history).unwrap());
    let mut games = lines.iter().filter(|game| !game["result"].is_null()).cloned().collect_vec();
    games.push(lines.last().unwrap().clone());
    games
}

#[test]
fn either_side_comes_back_after_a_crash_and_both_histories_keep_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let hosts_history = folder.path().join("host");
    let guests_history = folder.path().join("guest");

    let mut host = Pty::start_with_history(&format!("{HOST_ARGS} --name Zoë"), &hosts_history);
    let invitation = Invitation::shown_by(&mut host);
    let code_with_spaces = invitation.code.replace('-', " ");
    let join_args = format!("join {}/{code_with_spaces}", invitation.address);
    let mut guest = Pty::start_with_history(&join_args, &guests_history);
    for (hosts_move, guests_move) in [("0", "3"), ("1", "4")] {
        host.sees("Your move").send(hosts_move).sees(&format!("X {hosts_move}"));
        guest.sees(&format!("X {hosts_move}")).sees("Zoë").send(guests_move);
        host.sees(&format!("O {guests_move}"));
    }

    // The guest crashes, the host wins meanwhile, and the guest comes back with the same command.
    guest.kill();
    host.sees(LINK_IS_LOST).send("2").sees("another game?");
    let mut guest = Pty::start_with_history(&join_args, &guests_history);
    guest.sees("another game?").send("y");
    host.sees("wants another game").send("y").sees("Game 2").send("8");
    guest.sees("X 8");

    // The host crashes, the guest moves meanwhile, and the host resumes from the welcome screen.
    host.kill();
    guest.sees(LINK_IS_LOST).send("7");
    let mut host = Pty::start_with_history("", &hosts_history);
    host.sees("With your friend: 3x3, at move 2").send("\r").sees("2. O 7");
    guest.stops_seeing(LINK_IS_LOST);

    // The guest quits, and resumes from the welcome screen too.
    assert_eq!(guest.send("q").ends(), 0);
    assert_contains(&guest.text(), "X wins   1");
    host.sees("Your friend has left");
    let mut guest = Pty::start_with_history("", &guests_history);
    guest.sees("With Zoë").send("\r");
    host.sees("Your move").send("6");
    guest.sees("3. X 6").send("q").ends();
    host.send("q").ends();

    for (history, friends_side) in [(hosts_history, "o"), (guests_history, "x")] {
        let games = finished_games_and_last_line(&history);
        let moves = games.iter().map(|game| game["moves"].clone()).collect_vec();
        assert_eq!(moves, [json!([0, 3, 1, 4, 2]), json!([8, 7, 6])]);
        for game in games {
            assert_eq!(game["x_name"], "Zoë");
            assert_eq!(game[friends_side], "remote");
        }
    }
}

#[test]
fn a_relay_learns_nothing_and_whatever_it_spoils_the_link_drops_and_comes_back() {
    let (mut host, invitation) = start_host("--name Persephone");
    let relay = Relay::start(&invitation.address);
    let through_relay =
        Invitation { address: relay.address.clone(), code: invitation.code.clone() };
    let mut guest = through_relay.join();
    host.sees("Your move");
    guest.sees("Persephone");

    let flip_a_bit: Corruption = |bytes| bytes[20] ^= 1;
    let add_a_byte: Corruption = |bytes| bytes.insert(9, bytes[9]);
    let drop_a_byte: Corruption = |bytes| {
        bytes.remove(9);
    };
    let send_twice: Corruption = |bytes| *bytes = bytes.repeat(2);
    for (direction, corruption, key, logged_move) in [
        (Direction::ToGuest, flip_a_bit, "4", "1. X 4"),
        (Direction::ToHost, add_a_byte, "0", "2. O 0"),
        (Direction::ToGuest, drop_a_byte, "8", "3. X 8"),
        (Direction::ToHost, send_twice, "2", "4. O 2"),
    ] {
        // The link stays down until both sides have shown that it is.
        relay.turn_guests_away();
        relay.corrupt_next(direction, corruption);
        match direction {
            Direction::ToGuest => host.send(key),
            Direction::ToHost => guest.send(key),
        };
        host.sees(LINK_IS_LOST);
        guest.sees(LINK_IS_LOST);

        relay.let_guests_in();
        host.stops_seeing(LINK_IS_LOST).sees(logged_move);
        guest.stops_seeing(LINK_IS_LOST).sees(logged_move);
    }

    let (_hosts_number, secret_digits) = invitation.code.split_once('-').unwrap();
    for recording in relay.recordings() {
        let bytes = [recording.to_host, recording.to_guest].concat();
        let traffic = String::from_utf8_lossy(&bytes);
        for secret in [secret_digits, &secret_digits.replace('-', ""), "Persephone", "move"] {
            assert_lacks(&traffic, secret);
        }
    }

    // A replay of the guest's last connection does not take its place.
    let last_connection = &relay.recordings()[4];
    send_as_stranger(&invitation.address, &last_connection.to_host);
    host.send("1");
    guest.sees("5. X 1");
    assert_eq!(relay.recordings().len(), 5);
}

#[test]
fn strangers_are_no_guesses_and_the_friend_still_gets_in_once() {
    let (mut host, invitation) = start_host("");
    let _silent_strangers =
        (0..100).map(|_| TcpStream::connect(&invitation.address).unwrap()).collect_vec();

    let web_request: &[u8] = b"GET / HTTP/1.1\r\n\r\n";
    let noise: &[u8] = &[0xff; 5000];
    let hello_of_version_1: &[u8] =
        br#"{"type":"hello","version":1,"secret":"k7m29xqd","guest":5}"#;
    for bytes in [web_request, noise, hello_of_version_1].repeat(3) {
        assert_eq!(send_as_stranger(&invitation.address, bytes), b"");
    }

    let mut guest = invitation.join();
    host.sees("Your move");
    // The host was read up to here, so whatever the strangers made it say is in these bytes.
    assert_lacks(&String::from_utf8_lossy(&host.bytes), "guesses");
    let bell_count = host.bytes.iter().filter(|&&byte| byte == BELL).count();
    assert_eq!(bell_count, 1);

    // Once the friend is in the match the code lets nobody else in, even after they have left.
    host.send("4");
    guest.sees("1. X 4").send("0");
    host.sees("2. O 0");
    invitation.assert_join_fails("code no longer works");
    guest.sees("Game 1: X starts").send("q").ends();
    invitation.assert_join_fails("code no longer works");

    host.sees("has left").send("c").until("a code", |host| host.text().matches('-').count() >= 2);
    let mut guest = Invitation::shown_by(&mut host).join();
    host.sees("Your move").send("8");
    guest.sees("3. X 8");
}

#[test]
fn the_mouse_is_left_to_the_terminal_while_a_code_is_shown() {
    let has_mouse =
        |pty: &Pty| pty.parser.screen().mouse_protocol_mode() != MouseProtocolMode::None;
    let (mut host, invitation) = start_host("");
    host.until("the mouse to be let go", |host| !has_mouse(host));

    let mut guest = invitation.join();
    host.sees("Your move").until("the mouse to be taken", has_mouse);

    guest.sees("Game 1: X starts").send("q").ends();
    host.sees("has left").send("c").sees("tictactoe join ");
    host.until("the mouse to be let go again", |host| !has_mouse(host));
}

#[test]
fn five_wrong_guesses_spend_the_code() {
    let (mut host, invitation) = start_host("");
    for _ in 0..5 {
        invitation.with_wrong_last_digit().assert_join_fails("wrong code");
    }
    host.sees("a wrong code five times").stops_seeing(&invitation.code);
    invitation.assert_join_fails("wrong code");

    let _guest = Invitation::shown_by(&mut host).join();
    host.sees("Your move");
}

#[test]
fn each_failure_to_join_has_its_message() {
    let (_host, invitation) = start_host("");
    let (ip, taken_port) = invitation.address.split_once(':').unwrap();
    let mut second_host = Pty::start(&format!("host --no-history --bind {ip} --port {taken_port}"));
    assert_eq!(second_host.sees("cannot host").ends(), 1);

    let invitation_to = |address: String| Invitation { address, code: "482-718-305".to_owned() };

    // Nothing listens on the port of an outgoing connection, and no other test can take it meanwhile.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let outgoing = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let closed_address = outgoing.local_addr().unwrap().to_string();
    invitation_to(closed_address).assert_join_fails("refused the connection");

    for (greeting, cause) in [
        ("SSH-2.0-\x1b[31m\r\n", "is not tictactoe"),
        ("tictactoe/2\n", "another version"),
        ("", "timed out"),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut guest = invitation_to(listener.local_addr().unwrap().to_string()).join();
        let (mut connection, _address) = listener.accept().unwrap();
        connection.write_all(greeting.as_bytes()).unwrap();
        assert_eq!(guest.sees(cause).ends(), 1);
    }
}
