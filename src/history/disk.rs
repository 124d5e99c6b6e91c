//! Keeping files safe: private to their owner, locked while a program uses them, and synced to the
//! disk without making a key press wait.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use fs4::{FileExt, TryLockError};
#[cfg(unix)]
use rustix::io::Errno;

/// Returns options for opening a file which, if it is new, only its owner can read.
///
/// A saved game can hold a bot's command, and that can hold a password. On Windows a new file is as
/// private as the user's folder that it is in.
pub fn owner_only_open_options() -> OpenOptions {
    #[cfg_attr(windows, expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Creates the folders that are missing above a file, so that only their owner can open them.
pub fn create_folder_for(file: &Path) -> io::Result<()> {
    let Some(folder) = file.parent() else {
        return Ok(());
    };
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Returns the paths of everything in a folder. A folder that cannot be read counts as empty.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    entries.filter_map(Result::ok).map(|entry| entry.path()).collect()
}

/// A file of one line, which a running copy of the program keeps rewriting.
///
/// The file is locked for as long as this value lives, if the file system has locks. That is how
/// other copies of the program know to leave it alone.
pub struct LockedFile {
    file: File,
    path: PathBuf,
}

impl LockedFile {
    /// Opens and locks a file for writing, and creates it if it is missing. It fails if a running program
    /// has locked the file.
    pub fn create(path: PathBuf) -> io::Result<Self> {
        create_folder_for(&path)?;
        let file =
            owner_only_open_options().write(true).create(true).truncate(false).open(&path)?;
        fail_if_locked(FileExt::try_lock(&file))?;
        Ok(Self { file, path })
    }

    /// Opens and locks a file that exists. It fails if a running program has locked the file.
    pub fn open(path: PathBuf) -> io::Result<Self> {
        let file = File::options().read(true).write(true).open(&path)?;
        fail_if_locked(FileExt::try_lock(&file))?;
        Ok(Self { file, path })
    }

    /// Opens a file that exists, with a lock that other readers can share. It fails if a running program
    /// has locked the file for writing.
    pub fn open_to_read(path: PathBuf) -> io::Result<Self> {
        let file = File::open(&path)?;
        fail_if_locked(FileExt::try_lock_shared(&file))?;
        Ok(Self { file, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the line of a file that has just been opened, up to `max_bytes` of it.
    pub fn read_line(&self, max_bytes: usize) -> io::Result<String> {
        let mut bytes = Vec::new();
        let mut start_of_file = (&self.file).take(max_bytes as u64);
        start_of_file.read_to_end(&mut bytes)?;

        let text = String::from_utf8_lossy(&bytes);
        let first_line = text.lines().next().unwrap_or_default();
        Ok(first_line.to_string())
    }

    /// Replaces the file's line.
    ///
    /// It makes one write over the old line, which seldom needs more room on the disk. Whatever is
    /// left of the old line lies after the newline, and is never read.
    pub fn write_line(&mut self, line: &str) -> io::Result<()> {
        // Without locks, another copy of the program may have removed the file, in the belief that
        // a crash had left it.
        if !self.path.exists() {
            *self = Self::create(self.path.clone())?;
        }
        self.file.rewind()?;
        self.file.write_all(format!("{line}\n").as_bytes())
    }
}

impl Drop for LockedFile {
    /// Unlocks the file at once. Closing it would not, while a bot that is being started has a copy of
    /// its descriptor.
    fn drop(&mut self) {
        FileExt::unlock(&self.file).ok();
    }
}

/// Turns an attempt to lock a file into an error if another program has the lock. Any other failure is
/// ignored, so on a file system without locks no file seems to be locked.
fn fail_if_locked(attempt: Result<(), TryLockError>) -> io::Result<()> {
    match attempt {
        Err(error @ TryLockError::WouldBlock) => Err(error.into()),
        _ => Ok(()),
    }
}

/// Waits until a file is on the disk, so that it would survive a power cut. On a file system that
/// cannot promise that, it does as much as the file system can.
pub fn sync(path: &Path) -> io::Result<()> {
    let file = File::options().append(true).open(path)?;
    sync_in_first_supported_way(&file, SYNC_METHODS)?;

    // The file's name is kept in its folder. That folder may be new too, so its parent is synced.
    let path = std::path::absolute(path)?;
    let folder_and_its_parent = path.ancestors().skip(1).take(2);
    for folder in folder_and_its_parent {
        // Windows cannot open a folder, and keeps its names safe by itself.
        if let Ok(folder) = File::open(folder) {
            folder.sync_all().ok();
        }
    }
    Ok(())
}

type SyncMethod = fn(&File) -> io::Result<()>;

/// The ways to sync a file, the most thorough first.
///
/// On macOS, `sync_data` also asks the drive to empty its cache, which a folder on a network refuses.
/// A plain `fsync` still sends the file to the server, and reports a write that failed.
#[cfg(unix)]
const SYNC_METHODS: &[SyncMethod] = &[File::sync_data, |file| Ok(rustix::fs::fsync(file)?)];
#[cfg(windows)]
const SYNC_METHODS: &[SyncMethod] = &[File::sync_data];

/// The error codes by which a file system says that it does not support a way to sync. They are not
/// compared by `ErrorKind`, because that has no name for macOS's `ENOTSUP`.
#[cfg(unix)]
const UNSUPPORTED_SYNC_ERRORS: &[i32] = &[
    Errno::NOTSUP.raw_os_error(),
    Errno::OPNOTSUPP.raw_os_error(),
    Errno::NOSYS.raw_os_error(),
    Errno::NOTTY.raw_os_error(),
    Errno::INVAL.raw_os_error(),
];
#[cfg(windows)]
const UNSUPPORTED_SYNC_ERRORS: &[i32] = {
    const ERROR_INVALID_FUNCTION: i32 = 1;
    const ERROR_NOT_SUPPORTED: i32 = 50;
    &[ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED]
};

/// Syncs a file by the first of `methods` that its file system supports, and returns how that went.
/// If it supports none, the file is already as safe as it can be made, which counts as success.
fn sync_in_first_supported_way(file: &File, methods: &[SyncMethod]) -> io::Result<()> {
    for method in methods {
        match method(file) {
            Err(error) if is_unsupported_sync(&error) => continue,
            result => return result,
        }
    }
    Ok(())
}

fn is_unsupported_sync(error: &io::Error) -> bool {
    error.raw_os_error().is_some_and(|code| UNSUPPORTED_SYNC_ERRORS.contains(&code))
}

/// Syncs files to the disk on a thread of its own. Dropping it waits until they are all synced.
#[derive(Default)]
pub struct Syncer {
    /// The thread, which is started when the first file is to be synced.
    thread: Option<SyncThread>,
}

impl Syncer {
    /// Has a file synced soon, and returns at once.
    pub fn sync(&mut self, file: &Path) {
        self.send(SyncJob { file: file.into(), then_remove: None });
    }

    /// Has a file synced soon, and returns at once. `draft` is removed once the file is on the
    /// disk.
    pub fn sync_then_remove(&mut self, file: &Path, draft: PathBuf) {
        self.send(SyncJob { file: file.into(), then_remove: Some(draft) });
    }

    /// Waits until every file so far has been synced.
    pub fn wait(&mut self) {
        if let Some(SyncThread { jobs, handle }) = self.thread.take() {
            // The thread ends when its channel is closed and empty.
            drop(jobs);
            handle.join().ok();
        }
    }

    fn send(&mut self, job: SyncJob) {
        let thread = self.thread.get_or_insert_with(SyncThread::start);
        thread.jobs.send(job).ok();
    }
}

impl Drop for Syncer {
    fn drop(&mut self) {
        self.wait();
    }
}

struct SyncThread {
    jobs: Sender<SyncJob>,
    handle: JoinHandle<()>,
}

impl SyncThread {
    fn start() -> Self {
        let (jobs, queue) = mpsc::channel();
        let handle = thread::spawn(move || run_sync_jobs(&queue));
        Self { jobs, handle }
    }
}

/// Runs jobs as they come, until the channel is closed. Equal jobs that wait in a row are run once.
fn run_sync_jobs(queue: &Receiver<SyncJob>) {
    while let Ok(first_job) = queue.recv() {
        let mut jobs = vec![first_job];
        jobs.extend(queue.try_iter());
        jobs.dedup();
        for job in jobs {
            job.run().ok();
        }
    }
}

#[derive(PartialEq, Eq)]
struct SyncJob {
    file: PathBuf,
    /// A draft that is no longer needed once `file` is on the disk.
    then_remove: Option<PathBuf>,
}

impl SyncJob {
    fn run(self) -> io::Result<()> {
        sync(&self.file)?;
        if let Some(draft) = self.then_remove {
            fs::remove_file(draft)?;
        }
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const WORKS: SyncMethod = |_| Ok(());
    const IS_REFUSED: SyncMethod = |_| Err(Errno::NOTSUP.into());
    const FINDS_DISK_FULL: SyncMethod = |_| Err(Errno::NOSPC.into());
    const FAILS_TO_WRITE: SyncMethod = |_| Err(Errno::IO.into());

    /// Syncs a new file by these methods, and returns the error that is reported, if any.
    fn reported_error(methods: &[SyncMethod]) -> Option<Errno> {
        let file = tempfile::tempfile().unwrap();
        let error = sync_in_first_supported_way(&file, methods).err()?;
        Some(Errno::from_io_error(&error).unwrap())
    }

    #[test]
    fn a_file_system_that_refuses_to_sync_is_no_failure() {
        assert_eq!(reported_error(&[IS_REFUSED, WORKS]), None);
        assert_eq!(reported_error(&[IS_REFUSED, IS_REFUSED]), None);
    }

    #[test]
    fn a_failed_write_is_reported_by_whichever_sync_finds_it() {
        assert_eq!(reported_error(&[IS_REFUSED, FINDS_DISK_FULL]), Some(Errno::NOSPC));
        // A second sync can succeed although the first has lost the data, so none is tried.
        assert_eq!(reported_error(&[FAILS_TO_WRITE, WORKS]), Some(Errno::IO));
    }

    /// Linux refuses to sync `/dev/null` with a real `EINVAL`.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_draft_is_removed_although_the_history_cannot_be_synced() {
        let history = Path::new("/dev/null");
        assert!(File::open(history).unwrap().sync_data().is_err());
        let draft = tempfile::NamedTempFile::new().unwrap();

        let mut syncer = Syncer::default();
        syncer.sync_then_remove(history, draft.path().into());
        syncer.wait();

        assert!(!draft.path().exists());
    }
}
