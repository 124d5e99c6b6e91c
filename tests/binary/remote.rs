//! Two real binaries on the loopback address.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::pty::Pty;
use crate::relay::Relay;

/// The host, its address and its code.
fn host(args: &str) -> (Pty, String, String) {
    let mut host = Pty::start(&format!("host --bind 127.0.0.1 --port 0 --first x {args}"));
    let (address, code) = shown(host.sees("tictactoe join ").sees("q quit"));
    (host, address, code)
}

fn shown(host: &Pty) -> (String, String) {
    let text = host.text();
    let line = text.split("tictactoe join ").nth(1).unwrap().split_whitespace().next().unwrap();
    line.split_once('/').map(|(address, code)| (address.into(), code.into())).unwrap()
}

fn join(address: &str, code: &str) -> Pty {
    Pty::start(&format!("join {address}/{code} --no-history"))
}

fn another(code: &str) -> String {
    format!("{}{}", &code[..10], if code.ends_with('0') { 1 } else { 0 })
}

#[test]
fn either_side_comes_back_after_a_crash_and_both_histories_keep_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["host", "guest"].map(|name| folder.path().join(name));
    let [at_host, at_guest] = &files;
    let mut host =
        Pty::start_with_history("host --bind 127.0.0.1 --port 0 --first x --name Zoë", at_host);
    let (address, code) = shown(host.sees("tictactoe join ").sees("q quit"));
    let line = format!("join {address}/{}", code.replace('-', " "));
    let mut guest = Pty::start_with_history(&line, at_guest);
    for (own, theirs) in [("0", "3"), ("1", "4")] {
        host.sees("Your move").send(own).sees(&format!("X {own}"));
        guest.sees(&format!("X {own}")).sees("Zoë").send(theirs);
        host.sees(&format!("O {theirs}"));
    }
    guest.kill();
    host.sees("link is lost").send("2").sees("another game?");
    let mut guest = Pty::start_with_history(&line, at_guest);
    guest.sees("another game?").send("y");
    host.sees("wants another game").send("y").sees("Game 2").send("8");
    guest.sees("X 8");
    host.kill();
    guest.sees("link is lost").send("7");
    let mut host = Pty::start_with_history("", at_host);
    host.sees("With your friend: 3x3, at move 2").send("\r").sees("2. O 7");
    assert_eq!(
        guest.until("the link", |guest| !guest.text().contains("link is lost")).send("q").ends(),
        0
    );
    assert!(guest.text().contains("X wins   1"));
    host.sees("Your friend has left");
    let mut guest = Pty::start_with_history("", at_guest);
    guest.sees("With Zoë").send("\r");
    host.sees("Your move").send("6");
    guest.sees("3. X 6").send("q").ends();
    host.send("q").ends();
    for (file, friend) in files.iter().zip(["o", "x"]) {
        let text = std::fs::read_to_string(file).unwrap();
        let lines =
            Vec::from_iter(text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        let finished = lines.iter().filter(|game| !game["result"].is_null());
        let games = finished
            .chain(lines.last())
            .map(|game| json!([game["x_name"], game[friend], game["moves"]]));
        assert_eq!(
            Vec::from_iter(games),
            [json!(["Zoë", "remote", [0, 3, 1, 4, 2]]), json!(["Zoë", "remote", [8, 7, 6]])]
        );
    }
}

#[test]
fn a_relay_learns_nothing_and_whatever_it_spoils_the_link_drops_and_comes_back() {
    let (mut host, address, code) = host("--no-history --name Persephone");
    let relay = Relay::to(&address);
    let mut guest = join(&relay.address, &code);
    host.sees("Your move");
    guest.sees("Persephone");
    let spoils: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes[20] ^= 1, |bytes| bytes.insert(9, bytes[9]), |bytes| _ = bytes.remove(9)];
    let mut sides = [host, guest];
    for (ply, cell) in ["4", "0", "8", "2"].into_iter().enumerate() {
        // The link stays down until both sides have shown that it is.
        relay.let_guests_in(false);
        relay.spoil(
            1 - ply % 2,
            spoils.get(ply).copied().unwrap_or(|bytes| bytes.extend(bytes.clone())),
        );
        sides[ply % 2].send(cell);
        let logged = format!("{}. {} {cell}", ply + 1, ["X", "O"][ply % 2]);
        for side in &mut sides {
            side.sees("link is lost");
        }
        relay.let_guests_in(true);
        for side in &mut sides {
            side.until("the link", |side| !side.text().contains("link is lost")).sees(&logged);
        }
    }
    let traffic = String::from_utf8_lossy(&relay.seen().concat().concat()).into_owned();
    for secret in [&code[4..], &code[4..].replace('-', ""), "Persephone", "move"] {
        assert!(!traffic.contains(secret), "{secret}");
    }
    // A recording of the guest's last connection does not take its place.
    let mut replayed = TcpStream::connect(&address).unwrap();
    replayed
        .write_all(&relay.seen()[4][0])
        .and_then(|()| replayed.read_to_end(&mut Vec::new()))
        .ok();
    sides[0].send("1");
    sides[1].sees("5. X 1");
    assert_eq!(relay.seen().len(), 5);
}

#[test]
fn strangers_are_no_guesses_and_the_friend_still_gets_in_once() {
    let (mut host, address, code) = host("--no-history");
    let knock = || TcpStream::connect(&address).unwrap();
    let _silent = Vec::from_iter((0..100).map(|_| knock()));
    let version_1 = br#"{"type":"hello","version":1,"secret":"k7m29xqd","guest":5}"#;
    for sent in [&b"GET / HTTP/1.1\r\n\r\n"[..], &[0xff; 5000], version_1].repeat(3) {
        let (mut stranger, mut heard) = (knock(), Vec::new());
        stranger.write_all(sent).and_then(|()| stranger.read_to_end(&mut heard)).ok();
        assert_eq!(heard, b"");
    }
    let mut guest = join(&address, &code);
    host.sees("Your move");
    // The host was read up to here, so whatever the strangers made it say is in these bytes.
    assert!(!String::from_utf8_lossy(&host.bytes).contains("guesses"));
    assert_eq!(host.bytes.iter().filter(|&&byte| byte == 7).count(), 1);
    assert_eq!(join(&address, &code).sees("code is spent").ends(), 1);
    guest.sees("q quit").send("q").ends();
    assert_eq!(join(&address, &code).sees("code is spent").ends(), 1);
    host.sees("has left").send("c").until("a code", |host| host.text().matches('-').count() >= 2);
    let mut guest = join(&address, &shown(host.sees("tictactoe join ")).1);
    host.sees("Your move").send("4");
    guest.sees("1. X 4");
}

#[test]
fn five_wrong_guesses_spend_the_code() {
    let (mut host, address, code) = host("--no-history");
    for _ in 0..5 {
        assert_eq!(join(&address, &another(&code)).sees("wrong code").ends(), 1);
    }
    host.sees("Five wrong guesses").until("a new code", |host| !host.text().contains(&code));
    assert_eq!(join(&address, &code).sees("wrong code").ends(), 1);
    let _guest = join(&address, &shown(&host).1);
    host.sees("Your move");
}

#[test]
fn each_failure_to_join_has_its_message() {
    let (_host, address, _) = host("--no-history");
    let taken = format!("host --no-history --bind {}", address.replace(':', " --port "));
    assert_eq!(Pty::start(&taken).sees("cannot listen").ends(), 1);

    // Nothing listens on the port of an outgoing connection, and no other test can take it meanwhile.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let outgoing = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let closed_address = outgoing.local_addr().unwrap().to_string();
    assert_eq!(join(&closed_address, "482-718-305").sees("refused the connection").ends(), 1);

    for (answer, cause) in [
        ("SSH-2.0-\x1b[31m\r\n", "is not this program"),
        ("tictactoe/3\n", "another version"),
        ("", "timed out"),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let mut guest = join(&address, "482-718-305");
        let (mut connection, _) = listener.accept().unwrap();
        connection.write_all(answer.as_bytes()).unwrap();
        assert_eq!(guest.sees(cause).ends(), 1);
    }
}
