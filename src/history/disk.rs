//! Files that only their owner can read, and getting them onto the disk without making a key wait.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

/// A saved game can hold a bot's command, and that can hold a password. On Windows a new file is as
/// private as the user's folder that it is in.
pub fn owner_only() -> OpenOptions {
    #[cfg_attr(windows, expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Makes the folders that are missing above a file.
pub fn create_folder_for(file: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    file.parent().map_or(Ok(()), |folder| builder.recursive(true).create(folder))
}

/// Waits until a file is on the disk. Its name is in its folder, and that folder may be new too.
pub fn sync(path: &Path) -> io::Result<()> {
    File::options().append(true).open(path)?.sync_data()?;
    for folder in std::path::absolute(path)?.ancestors().skip(1).take(2) {
        // Windows cannot open a folder, and keeps its names safe by itself.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
    }
    Ok(())
}

/// A file to sync, and a draft that is needless once it has been.
type Order = (PathBuf, Option<PathBuf>);

/// Syncs files on a thread of its own, which starts with the first. Dropping it waits for them all.
#[derive(Default)]
pub struct Syncer(Option<(Sender<Order>, JoinHandle<()>)>);

impl Syncer {
    pub fn sync(&mut self, file: &Path, then_remove: Option<PathBuf>) {
        let (orders, _) = self.0.get_or_insert_with(|| {
            let (orders, queue) = mpsc::channel::<Order>();
            let work = move || {
                while let Ok(first) = queue.recv() {
                    let mut waiting = Vec::from_iter([first].into_iter().chain(queue.try_iter()));
                    waiting.dedup();
                    for (file, draft) in waiting {
                        sync(&file).and_then(|()| draft.map_or(Ok(()), fs::remove_file)).ok();
                    }
                }
            };
            (orders, thread::spawn(work))
        });
        orders.send((file.into(), then_remove)).ok();
    }
}

impl Drop for Syncer {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.0.take() {
            drop(orders);
            thread.join().ok();
        }
    }
}
