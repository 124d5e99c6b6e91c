//! Files of JSON Lines, which have one JSON value on each line and are only ever appended to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use jiff::Timestamp;
use serde::Deserialize;

use super::disk;

/// The length in bytes of the longest line that is read.
pub const MAX_LINE_BYTES: usize = 64 * 1024;

/// Opens a file for appending. The file and its folder are created if they are missing.
pub fn open_for_appending(path: &Path) -> io::Result<File> {
    disk::create_folder_for(path)?;
    let mut file =
        disk::owner_only_open_options().read(true).append(true).create(true).open(path)?;
    refuse_utf_16(&mut file)?;
    Ok(file)
}

/// Fails if the file begins with the byte-order mark of UTF-16. If a line of UTF-8 were appended to
/// such a file, nothing could read it.
pub fn refuse_utf_16(file: &mut File) -> io::Result<()> {
    let mut first_bytes = [0; 2];
    // A pipe has no length, so nothing is taken out of it here.
    if file.metadata()?.len() < 2 {
        return Ok(());
    }
    file.read_exact(&mut first_bytes)?;
    file.rewind()?;

    if encoding_rs::Encoding::for_bom(&first_bytes).is_some() {
        return Err(io::Error::other(
            "it is encoded as UTF-16, which is what PowerShell's > writes. Save it as UTF-8",
        ));
    }
    Ok(())
}

/// Appends a line to a file. If the file ends in a torn line, it ends that line first.
///
/// It makes one write in append mode, so that two copies of the program never split each other's
/// lines. If both end the same torn line, the worst result is an empty line.
pub fn append(path: &Path, json: &str) -> io::Result<()> {
    let mut file = open_for_appending(path)?;
    let text =
        if ends_in_a_torn_line(&mut file)? { format!("\n{json}\n") } else { format!("{json}\n") };
    file.write_all(text.as_bytes())
}

/// Returns whether the file's last line lacks its newline.
fn ends_in_a_torn_line(file: &mut File) -> io::Result<bool> {
    if file.metadata()?.len() == 0 {
        return Ok(false);
    }
    let mut last_byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last_byte)?;
    Ok(last_byte != *b"\n")
}

/// Returns the present time in whole seconds, as a line records it.
pub fn now() -> Timestamp {
    let seconds = Timestamp::now().as_second();
    Timestamp::from_second(seconds).unwrap_or_default()
}

/// Returns a line's `version` field, which is the only field that every version is sure to have.
pub fn version_of(line: &str) -> Option<u64> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    let versioned: Versioned = serde_json::from_str(line).ok()?;
    Some(versioned.version)
}
