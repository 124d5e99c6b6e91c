//! The full-screen game, through a pseudo-terminal at 80x24.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::measure::{at_least, at_most, peak_memory, percentile, status};
use crate::pty::Pty;

pub const PEOPLE: &str = "--no-history --x human --first x";
/// Long enough for all that a key set off to have been painted.
const SETTLED: Duration = Duration::from_millis(3);
/// Every frame ends by hiding the cursor.
const FRAME_END: &[u8] = b"\x1b[?25l";

pub fn run(history: &Path) {
    first_frame("first frame", "--no-history");
    first_frame("first frame, 100,000 saved games", &format!("--history {}", history.display()));
    for (what, keys) in [("key to paint", ""), ("key to paint, tips on", "t")] {
        let mut pty = start(PEOPLE);
        let mut times = paint_times(pty.send(keys), "hl0k3j1u142y");
        at_most(&format!("{what}, median"), percentile(&mut times, 50), "ms", 1.0);
        at_most(&format!("{what}, 99th percentile"), percentile(&mut times, 99), "ms", 5.0);
    }
    against_tactic();
    while_thinking();
    between_two_programs();
    joining();
    idle();
    flat_out();
}

fn start(args: &str) -> Pty {
    let mut pty = Pty::start(args);
    pty.sees("q quit");
    pty
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

pub fn first_frame_time(start: impl Fn() -> Pty) -> f64 {
    let started = Instant::now();
    let mut pty = start();
    pty.sees("q quit");
    let time = milliseconds(started);
    pty.send("q").ends();
    time
}

fn first_frame(what: &str, args: &str) {
    let time = |_| first_frame_time(|| Pty::start(args));
    at_most(
        &format!("{what}, median"),
        percentile(&mut Vec::from_iter((0..50).map(time)), 50),
        "ms",
        10.0,
    );
}

/// Writes a key once the program has fallen quiet, and says when.
fn press(pty: &mut Pty, key: &str) -> Instant {
    while pty.read(SETTLED).is_ok() {}
    pty.bytes.clear();
    let started = Instant::now();
    pty.send(key);
    started
}

/// From writing a key to having read the whole of the next frame.
pub fn paint_time(pty: &mut Pty, key: &str) -> f64 {
    let started = press(pty, key);
    pty.until("a frame", |pty| frames(pty) > 0);
    milliseconds(started)
}

fn paint_times(pty: &mut Pty, keys: &str) -> Vec<f64> {
    keys.chars().cycle().take(1000).map(|key| paint_time(pty, &key.to_string())).collect()
}

fn frames(pty: &Pty) -> usize {
    pty.bytes.windows(FRAME_END.len()).filter(|&bytes| bytes == FRAME_END).count()
}

/// The two take turns, so that a slow spell falls on both.
fn against_tactic() {
    let Some(path) = std::env::var_os("TACTIC") else {
        return println!("Skipped the comparison with tactic 1.1: set TACTIC to its path.");
    };
    let mut theirs = Pty::spawn(portable_pty::CommandBuilder::new(path));
    tactic_paint_time(theirs.sees("Press Enter"), "\r", false);
    let mut ours = start(PEOPLE);
    for (answer, ahead) in [("when asked", false), ("ahead", true)] {
        let arrows = ["\x1b[C", "\x1b[A", "\x1b[D", "\x1b[B"].into_iter().cycle().take(1000);
        let times: (Vec<_>, Vec<_>) = arrows
            .map(|key| (paint_time(&mut ours, key), tactic_paint_time(&mut theirs, key, ahead)))
            .unzip();
        let [ours, theirs] = [times.0, times.1].map(|mut times| percentile(&mut times, 50));
        let what = format!("cursor, {ours:.2} ms to tactic's {theirs:.2}, answered {answer}");
        at_most(&what, ours / theirs, "times", 1.5);
    }
}

/// tactic begins each frame by asking where the cursor is, and ends it by showing the cursor. A
/// terminal answers when it is asked. An answer sent `ahead`, with the key, spares tactic that wait.
fn tactic_paint_time(pty: &mut Pty, key: &str, ahead: bool) -> f64 {
    const ANSWER: &str = "\x1b[1;1R";
    let started = press(pty, &[key, if ahead { ANSWER } else { "" }].concat());
    if !ahead {
        pty.until("a question", |pty| pty.bytes.ends_with(b"\x1b[6n")).send(ANSWER);
    }
    pty.until("a frame", |pty| pty.bytes.ends_with(b"\x1b[?25h"));
    milliseconds(started)
}

fn while_thinking() {
    let mut pty = start("--no-history --board 19 --o expert --first x --speed max");
    let mut times = Vec::new();
    while times.len() < 1000 {
        pty.send("180\r").sees("thinking");
        while pty.text().contains("thinking") {
            times.extend(["h", "l"].map(|key| paint_time(&mut pty, key)));
        }
        pty.send("u").until("an empty log", |pty| !pty.text().contains("1. X"));
    }
    at_most(
        "key to paint, expert thinking on 19x19, 99th percentile",
        percentile(&mut times, 99),
        "ms",
        5.0,
    );
}

/// From writing a move's key to one program to having read the other's frame, over the loopback address.
fn between_two_programs() {
    let folder = tempfile::tempdir().unwrap();
    let [at_host, at_guest] =
        ["host", "guest"].map(|name| format!("--history {}", folder.path().join(name).display()));
    let mut host = start(&format!("host {at_host} --bind 127.0.0.1 --port 0 --first x"));
    let text = host.sees("tictactoe join ").text();
    let code = text.split_whitespace().skip_while(|&word| word != "join").nth(1).unwrap();
    let mut sides = [host, start(&format!("join {code} {at_guest}"))];
    let mut times = Vec::new();
    for game in 1..=100 {
        sides.iter_mut().for_each(|side| _ = side.sees(&format!("Game {game}: X starts")));
        for (ply, key) in ["0", "3", "1", "4", "2"].into_iter().enumerate() {
            let [mover, watcher] = sides.get_disjoint_mut([ply % 2, 1 - ply % 2]).unwrap();
            press(watcher, "");
            let started = press(mover, key);
            watcher.until("a frame", |pty| frames(pty) > 0);
            times.push(milliseconds(started));
        }
        sides.iter_mut().for_each(|side| _ = side.sees("Play another game?").send("y"));
    }
    at_most("a move on the friend's screen, median", percentile(&mut times, 50), "ms", 2.0);
    at_most("the same, 99th percentile", percentile(&mut times, 99), "ms", 5.0);
}

/// From starting the guest to its first game, with the code alone. That broadcasts, so it runs only where
/// this machine has no network but the loopback one, as under `unshare -rn`.
fn joining() {
    let interfaces = if_addrs::get_if_addrs().unwrap();
    if interfaces.is_empty() || !interfaces.iter().all(if_addrs::Interface::is_loopback) {
        return println!(
            "Skipped joining by the code alone: run the benchmark in a network namespace."
        );
    }
    let time = |_| {
        let mut host = Pty::start("host --no-history");
        let text = host.sees("From anywhere else").text();
        let code = text.split_whitespace().skip_while(|&word| word != "join").nth(1).unwrap();
        let started = Instant::now();
        Pty::start(&format!("join {code} --no-history")).sees("Game 1");
        milliseconds(started)
    };
    at_most(
        "joining by the code alone, the slowest of 20",
        percentile(&mut Vec::from_iter((0..20).map(time)), 99),
        "ms",
        500.0,
    );
}

fn idle() {
    let mut pty = start(PEOPLE);
    pty.send("4t").sees("best");
    let tasks = format!("/proc/{}/task", pty.pid());
    let switches = || -> f64 {
        let files = fs::read_dir(&tasks).unwrap().map(|task| task.unwrap().path().join("status"));
        files.map(|file| status(file, "voluntary_ctxt_switches:").unwrap()).sum()
    };
    while pty.read(Duration::from_millis(200)).is_ok() {}
    let (woken, written) = (switches(), pty.bytes.len());
    while pty.read(Duration::from_secs(3)).is_ok() && pty.bytes.len() == written {}
    at_most("wake-ups in 3 idle seconds", switches() - woken, "", 0.0);
    at_most("output in 3 idle seconds", (pty.bytes.len() - written) as f64, "bytes", 0.0);
    at_most("memory in a game", peak_memory(pty.pid()).unwrap(), "MB", 6.0);
}

fn flat_out() {
    for millions in [10, 100] {
        let started = Instant::now();
        let mut pty = start(&format!("--no-history --speed max --games {millions}000000"));
        pty.sees("Play another game?");
        let seconds = started.elapsed().as_secs_f64();
        at_most(
            &format!("memory after {millions} million autoplay games"),
            peak_memory(pty.pid()).unwrap(),
            "MB",
            10.0,
        );
        if millions == 100 {
            at_least("frames a second at max", frames(&pty) as f64 / seconds, "", 25.0);
            at_least("autoplay games a second at max", f64::from(millions) / seconds, "M", 1.0);
        }
    }
}
