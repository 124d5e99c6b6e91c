//! A file with one line of JSON for each thing in it, which is only ever appended to.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use jiff::Timestamp;

pub const LONGEST_LINE: usize = 64 * 1024;

/// For appending. The file and its folder are made if they are missing.
pub fn open(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
        fs::create_dir_all(folder)?;
    }
    File::options().read(true).append(true).create(true).open(path)
}

/// One write in append mode, so that two copies of the game never split each other's lines.
/// If they race to start a fresh line, the worst result is an empty one.
pub fn append(path: &Path, json: &str) -> io::Result<()> {
    let mut file = open(path)?;
    let mut last_byte = *b"\n";
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last_byte)?;
    }
    let fresh_line = if last_byte == *b"\n" { "" } else { "\n" };
    file.write_all(format!("{fresh_line}{json}\n").as_bytes())
}

/// To the second.
pub fn now() -> Timestamp {
    Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default()
}
