//! A file with one line of JSON for each thing in it, which is only ever appended to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use jiff::Timestamp;

use super::disk;

pub const LONGEST_LINE: usize = 64 * 1024;

/// For appending. The file and its folder are made if they are missing.
pub fn open(path: &Path) -> io::Result<File> {
    disk::create_folder_for(path)?;
    refuse_utf_16(disk::owner_only().read(true).append(true).create(true).open(path)?)
}

/// A line that was appended to such a file could be read by nothing. A pipe is not looked into.
pub fn refuse_utf_16(mut file: File) -> io::Result<File> {
    let mut mark = [0; 2];
    if file.metadata()?.len() >= 2 {
        file.read_exact(&mut mark).and_then(|()| file.rewind())?;
    }
    match encoding_rs::Encoding::for_bom(&mark) {
        Some(_) => {
            Err(io::Error::other("it is UTF-16, as PowerShell's > writes it; save it as UTF-8"))
        }
        None => Ok(file),
    }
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

/// All that can be assumed of another version's line.
pub fn version_of(line: &str) -> Option<u64> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u64,
    }
    serde_json::from_str(line).ok().map(|line: Versioned| line.version)
}
