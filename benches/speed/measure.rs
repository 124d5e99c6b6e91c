//! This module runs the program and takes figures from it: its time, its memory and its output.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::pty::PROGRAM;

/// Returns a command that runs this build of the program, with the arguments split at spaces.
pub fn program(args: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(args.split_whitespace());
    command
}

/// Runs the program with these arguments, and returns each line of JSON that it prints.
pub fn json_output(args: &str) -> Vec<Value> {
    let output = program(args).output().unwrap();
    let values = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    values.map(Result::unwrap).collect()
}

/// Runs a command that must succeed, and returns how many seconds it took. Its output goes to a file.
pub fn seconds_to_run(mut command: Command) -> f64 {
    command.stdout(tempfile::tempfile().unwrap());

    let started = Instant::now();
    let status = command.status().unwrap();
    assert!(status.success());
    started.elapsed().as_secs_f64()
}

/// Runs a command five times, and returns the median of the seconds that it took.
pub fn median_seconds_to_run(make_command: impl Fn() -> Command) -> f64 {
    let mut seconds = Vec::new();
    for _ in 0..5 {
        seconds.push(seconds_to_run(make_command()));
    }
    median(&seconds)
}

/// Runs a command, and returns the most memory that it was seen to have resident, in megabytes.
pub fn megabytes_to_run(mut command: Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();

    // The figure is gone once the process ends, so it is read again and again until then.
    let mut last_reading = 0.0;
    while child.try_wait().unwrap().is_none() {
        if let Some(megabytes) = peak_megabytes(child.id()) {
            last_reading = megabytes;
        }
        thread::sleep(Duration::from_millis(1));
    }
    last_reading
}

/// Returns the most memory that a process has had resident so far, or `None` if it has ended.
pub fn peak_megabytes(process_id: u32) -> Option<f64> {
    let status_file = format!("/proc/{process_id}/status");
    let kilobytes = read_status_field(Path::new(&status_file), "VmHWM:")?;
    Some(kilobytes / 1024.0)
}

/// Returns the number after `label` in a status file of /proc, or `None` if the process has ended.
pub fn read_status_field(status_file: &Path, label: &str) -> Option<f64> {
    let text = fs::read_to_string(status_file).ok()?;
    let after_label = text.lines().find_map(|line| line.strip_prefix(label))?;
    let number = after_label.split_whitespace().next()?;
    number.parse().ok()
}

/// Returns the figure that is `percent` percent of the way from the smallest to the largest, by rank.
pub fn percentile(figures: &[f64], percent: usize) -> f64 {
    let mut sorted = figures.to_vec();
    sorted.sort_by(f64::total_cmp);

    let last_index = sorted.len() - 1;
    sorted[last_index * percent / 100]
}

pub fn median(figures: &[f64]) -> f64 {
    percentile(figures, 50)
}

pub fn maximum(figures: &[f64]) -> f64 {
    percentile(figures, 100)
}
