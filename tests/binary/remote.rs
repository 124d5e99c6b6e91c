//! Two real binaries on the loopback address.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

use crate::pty::Pty;

/// The host, and its code.
fn host(args: &str) -> (Pty, String) {
    let mut host = Pty::start(&format!("host --bind 127.0.0.1 --port 0 --first x {args}"));
    let text = host.sees("tictactoe join ").sees("q quit").text();
    let code =
        text.split("tictactoe join ").nth(1).unwrap().split_whitespace().next().unwrap().into();
    (host, code)
}

fn join(code: &str) -> Pty {
    Pty::start(&format!("join {code} --no-history"))
}

fn address(code: &str) -> &str {
    code.split('/').next().unwrap()
}

#[test]
fn a_guest_comes_back_after_a_restart_and_both_histories_keep_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["host", "guest"].map(|name| folder.path().join(name));
    let (mut host, code) = host(&format!("--history {}", files[0].display()));
    let start_guest =
        || Pty::start(&format!("join {} --history {}", code.to_uppercase(), files[1].display()));
    let mut guest = start_guest();
    for (own, theirs) in [("0", "3"), ("1", "4")] {
        host.sees("your turn").send(own).sees(&format!("X {own}"));
        guest.sees(&format!("X {own}")).send(theirs);
        host.sees(&format!("O {theirs}"));
    }
    guest.kill();
    host.sees("link to your friend is lost").send("2").sees("X wins!");
    let mut guest = start_guest();
    guest.sees("X wins!").sees("X wins  1").send("y");
    host.sees("wants another game").send("y").sees("Game 2").send("8");
    assert_eq!(guest.sees("X 8").send("q").ends(), 0);
    assert_eq!(host.sees("Your friend has left").send("q").ends(), 0);
    assert_eq!(host.bytes.iter().filter(|&&byte| byte == 7).count(), 1);
    for (file, friend) in files.iter().zip(["o", "x"]) {
        let text = std::fs::read_to_string(file).unwrap();
        let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let games =
            Vec::from_iter(lines.map(|game| json!([game["version"], game[friend], game["moves"]])));
        assert_eq!(
            games[games.len() - 2..],
            [json!([4, "remote", [0, 3, 1, 4, 2]]), json!([4, "remote", [8]])]
        );
    }
}

#[test]
fn a_guest_comes_back_by_itself_when_the_connection_is_cut() {
    let (mut host, code) = host("--no-history");
    let relay = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = join(&code.replace(address(&code), &relay.local_addr().unwrap().to_string()));
    let connect = || {
        let ends = [relay.accept().unwrap().0, TcpStream::connect(address(&code)).unwrap()];
        for [from, to] in [[0, 1], [1, 0]] {
            let [mut from, mut to] = [from, to].map(|end| ends[end].try_clone().unwrap());
            std::thread::spawn(move || std::io::copy(&mut from, &mut to));
        }
        ends
    };
    let [guests_end, _hosts_end] = connect();
    host.sees("your turn").send("4");
    guest.sees("1. X 4");
    // The host's end stays open, as when a cable is pulled.
    guests_end.shutdown(std::net::Shutdown::Both).unwrap();
    guest.sees("Trying to reconnect").send("0").sees("2. O 0");
    let _ends = connect();
    host.sees("2. O 0").send("8").sees("3. X 8");
    guest.sees("3. X 8");
    host.send("q").ends();
    guest.sees("Your friend has left");
}

#[test]
fn strangers_learn_nothing_and_the_friend_still_gets_in() {
    let (mut host, code) = host("--no-history");
    let knock = || TcpStream::connect(address(&code)).unwrap();
    let _silent = Vec::from_iter((0..40).map(|_| knock()));
    for sent in [
        &b"GET / HTTP/1.1\r\n\r\n"[..],
        &[0xff; 5000],
        b"{\"type\":\"request\",\"act\":{\"move\":4},\"changes\":0}\n",
    ] {
        let (mut stranger, mut heard) = (knock(), Vec::new());
        stranger.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        stranger.write_all(sent).and_then(|()| stranger.read_to_end(&mut heard)).ok();
        assert_eq!(heard, b"");
    }
    assert!(!host.text().contains("your turn"));
    let mut guest = join(&code);
    host.sees("your turn");
    assert_eq!(join(&code).sees("the game is full").ends(), 1);
    host.send("4");
    guest.sees("1. X 4");
}

#[test]
fn each_failure_to_join_has_its_message() {
    let (_host, code) = host("--no-history");
    assert_eq!(join(&format!("{}/0000-0000", address(&code))).sees("wrong code").ends(), 1);
    assert_eq!(
        Pty::start(&format!(
            "host --no-history --bind {}",
            address(&code).replace(':', " --port ")
        ))
        .sees("cannot listen")
        .ends(),
        1
    );
    for (answer, cause) in [
        (None, "refused the connection"),
        (Some("SSH-2.0-\x1b[31m\r\n"), "is not this program"),
        (Some("{\"type\":\"welcome\",\"version\":9}\n"), "another version"),
        (Some(""), "timed out"),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let code = format!("{}/k7m2-9xqd", listener.local_addr().unwrap());
        let server = answer.zip(Some(listener));
        let mut guest = join(&code);
        let _connection = server.map(|(answer, listener)| {
            let (mut stream, _) = listener.accept().unwrap();
            stream.write_all(answer.as_bytes()).map(|()| stream)
        });
        assert_eq!(guest.sees(cause).ends(), 1);
    }
}
