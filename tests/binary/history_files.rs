//! A history for the tests to read, and a way to give any history to `stats`.

use std::fs;

use tempfile::NamedTempFile;

use crate::pipe::{Run, run_on_file};

/// A history in the first format. Never edit this file: every release must read it as it stands.
pub const HISTORY_V1: &str = include_str!("../data/history-v1.jsonl");

/// Runs `stats` with these arguments on a history that has this content.
pub fn run_stats(args: &str, history: impl AsRef<[u8]>) -> Run {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, history).unwrap();
    run_on_file(&format!("stats {args} --history"), &file)
}
