//! The game in progress, kept in a file of its own so that it survives a crash.
//!
//! The file is rewritten at each move, and is locked for as long as its program runs. A file that is
//! not locked was left by a crash, and its game is moved to the history.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;

use fs4::FileExt;

use super::{Entry, History, SavedGame, jsonl};

#[derive(Default)]
pub struct Draft {
    game: Option<SavedGame>,
    file: Option<(File, PathBuf)>,
}

impl Draft {
    pub const fn game(&self) -> Option<&SavedGame> {
        self.game.as_ref()
    }

    /// Without a game, the file is removed.
    pub fn set(&mut self, history: &History, game: Option<SavedGame>) -> io::Result<()> {
        if game == self.game {
            return Ok(());
        }
        self.game = game;
        let (Some(saved), Some(folder)) = (self.game.clone(), history.draft_folder()) else {
            return self.file.take().map_or(Ok(()), |(_locked, path)| remove(path));
        };
        let (file, _) = match &mut self.file {
            Some(open) => open,
            None => self.file.insert(create(folder)?),
        };
        // One write, over the old line. Whatever is left of that lies after the line end.
        file.rewind()?;
        file.write_all((Entry { time: jsonl::now(), saved }.to_json()? + "\n").as_bytes())
    }
}

impl History {
    fn draft_folder(&self) -> Option<PathBuf> {
        self.beside("playing")
    }

    /// Moves the games that crashes have left into the history. One that fails stays for next time.
    pub fn recover_drafts(&self) {
        let files = self.draft_folder().and_then(|folder| fs::read_dir(folder).ok());
        for file in files.into_iter().flatten().flatten() {
            self.recover(file.path()).ok();
        }
    }

    fn recover(&self, path: PathBuf) -> io::Result<()> {
        let (file, mut start) = (File::open(&path)?, Vec::new());
        FileExt::try_lock(&file)?;
        (&file).take(jsonl::LONGEST_LINE as u64).read_to_end(&mut start)?;
        let text = String::from_utf8_lossy(&start);
        let line = text.lines().next().unwrap_or_default();
        Entry::from_json(line).map_err(io::Error::other)?;
        jsonl::append(self.path(), line)?;
        remove(path)
    }
}

fn create(folder: PathBuf) -> io::Result<(File, PathBuf)> {
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{}.json", SavedGame::fresh_id()));
    let file = File::create_new(&path)?;
    FileExt::lock(&file)?;
    Ok((file, path))
}

/// Its folder goes too, unless another copy of the program has a game there.
fn remove(mut path: PathBuf) -> io::Result<()> {
    fs::remove_file(&path)?;
    path.pop();
    fs::remove_dir(path).ok();
    Ok(())
}
