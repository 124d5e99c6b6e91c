//! This module lists the files that a student has handed in, without those that archivers, editors and
//! package managers have added.
//!
//! A *hand-in* is the folder of one student.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Folders with these names, in small letters, hold nothing that a student wrote.
const FOLDERS_OF_TOOLS: [&str; 5] =
    ["__macosx", "__pycache__", "node_modules", "site-packages", "venv"];
/// A virtual environment of Python has this file, whatever its folder is called.
const VIRTUAL_ENVIRONMENT_FILE: &str = "pyvenv.cfg";
/// A virtual environment has these folders. Anything else in it is the student's own, since some make
/// one in the very folder of their project.
const VIRTUAL_ENVIRONMENT_FOLDERS: [&str; 7] =
    ["bin", "etc", "include", "lib", "lib64", "scripts", "share"];

/// Returns the student's own files at any depth of a hand-in, as sorted paths that are relative to it.
///
/// A link to a folder is not followed, because it may loop or lead to another student's work.
pub fn files_in(hand_in: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut folders_to_list = vec![PathBuf::new()];
    while let Some(folder) = folders_to_list.pop() {
        for entry in fs::read_dir(hand_in.join(&folder))? {
            let entry = entry?;
            if is_hidden(&entry.path()) || is_left_by_a_tool(&entry.path()) {
                continue;
            }
            let relative_path = folder.join(entry.file_name());
            if entry.file_type()?.is_dir() {
                folders_to_list.push(relative_path);
            } else if entry.path().is_file() {
                files.push(relative_path);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Returns whether a name begins with a dot, as `.git` does, and the `._` files that macOS adds.
fn is_hidden(path: &Path) -> bool {
    lowercase_name(path).starts_with('.')
}

/// Returns whether a folder was made by an archiver, by Python or by a package manager.
pub fn is_left_by_a_tool(folder: &Path) -> bool {
    let name = lowercase_name(folder);
    let is_part_of_virtual_environment = VIRTUAL_ENVIRONMENT_FOLDERS.contains(&name.as_str())
        && folder.with_file_name(VIRTUAL_ENVIRONMENT_FILE).exists();
    is_part_of_virtual_environment || FOLDERS_OF_TOOLS.contains(&name.as_str())
}

fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
