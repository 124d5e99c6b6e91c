//! A file of one line, which a running copy of the program holds and rewrites.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};

use super::{disk, jsonl};

/// It is locked for as long as this lives, where the file system has locks.
pub struct LockedFile {
    file: File,
    path: PathBuf,
}

impl LockedFile {
    pub fn create(path: PathBuf) -> io::Result<Self> {
        disk::create_folder_for(&path)?;
        let file = disk::owner_only().write(true).create(true).truncate(false).open(&path)?;
        FileExt::try_lock(&file).ok();
        Ok(Self { file, path })
    }

    /// A file that no running program holds, and its line. Without locks nobody seems to hold any.
    pub fn take(path: PathBuf) -> io::Result<(Self, String)> {
        let (file, mut start) = (File::options().read(true).write(true).open(&path)?, Vec::new());
        if let Err(held @ TryLockError::WouldBlock) = FileExt::try_lock(&file) {
            return Err(held.into());
        }
        (&file).take(jsonl::LONGEST_LINE as u64).read_to_end(&mut start)?;
        let line = String::from_utf8_lossy(&start).lines().next().unwrap_or_default().into();
        Ok((Self { file, path }, line))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// One write over the old line, which seldom needs more room on the disk. Whatever is left of the
    /// old line lies after the line end.
    pub fn write(&mut self, line: &str) -> io::Result<()> {
        // Without locks, another copy of the program may have taken it for a crash's and removed it.
        if !self.path.exists() {
            *self = Self::create(self.path.clone())?;
        }
        self.file.rewind()?;
        self.file.write_all(format!("{line}\n").as_bytes())
    }
}
