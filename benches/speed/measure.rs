//! Taking a figure, and printing it beside its target.

use std::fs;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::pty::PROGRAM;

pub fn at_most(what: &str, figure: f64, unit: &str, target: f64) {
    report(what, figure, unit, &format!("at most {target}"), figure <= target);
}

pub fn at_least(what: &str, figure: f64, unit: &str, target: f64) {
    report(what, figure, unit, &format!("at least {target}"), figure >= target);
}

pub fn between(what: &str, figure: f64, unit: &str, least: f64, most: f64) {
    report(what, figure, unit, &format!("{least} to {most}"), (least..=most).contains(&figure));
}

fn report(what: &str, figure: f64, unit: &str, target: &str, met: bool) {
    println!("{what:58}{figure:9.3} {unit:5} {target:14}{}", if met { "met" } else { "MISSED" });
}

pub fn percentile(figures: &mut [f64], percent: usize) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) * percent / 100]
}

/// A number from a status file of /proc, if the process is still there.
pub fn status(path: impl AsRef<std::path::Path>, field: &str) -> Option<f64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?.parse().ok()
}

/// The most that a process has had resident, in megabytes.
pub fn peak_memory(pid: u32) -> Option<f64> {
    status(format!("/proc/{pid}/status"), "VmHWM:").map(|kilobytes| kilobytes / 1024.0)
}

pub fn program(args: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(args.split_whitespace());
    command
}

/// The games of a simulation.
pub fn games(args: &str) -> Vec<Value> {
    objects(&format!("simulate --format json {args}"))
}

pub fn objects(args: &str) -> Vec<Value> {
    let output = program(args).output().unwrap();
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

/// 100,000 saved games, a tenth of them on 15x15. They are streamed, because a large heap here would
/// slow each fork, and that would be counted against the first frame.
pub fn long_history() -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let mut out = BufWriter::new(file.reopen().unwrap());
    // A simulated game has its rules, unless they are those of plain 3x3.
    let plain = r#""width":3,"height":3,"win":3,"misere":false,"#;
    for (side, rules, count) in [(15, "", 10_000), (3, plain, 90_000)] {
        let args = format!("simulate --format json --board {side} --games {count}");
        let mut child = program(&args).stdout(Stdio::piped()).spawn().unwrap();
        for game in BufReader::new(child.stdout.take().unwrap()).lines() {
            let players = r#""x":"human","o":"random","seed":1,"assisted":false"#;
            let played = &game.unwrap()[1..];
            writeln!(
                out,
                r#"{{"version":1,"time":"2026-01-01T00:00:00Z",{rules}{players},{played}"#
            )
            .unwrap();
        }
        child.wait().unwrap();
    }
    out.flush().unwrap();
    file
}
