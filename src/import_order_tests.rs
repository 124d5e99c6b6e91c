//! Checks that imports run only down the table of folders in `docs/architecture.md`.
//!
//! Here a *folder* is any top-level module, whether it is a directory or a single file. The source
//! is searched as text, so test code and code for other platforms are checked too.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const ARCHITECTURE: &str = include_str!("../docs/architecture.md");

/// These files of `src` stand outside the table: the roots of the two crates, and this test.
const NOT_FOLDERS: [&str; 3] = ["lib", "main", "import_order_tests"];

/// Maps the name of each folder to its row in the table. The highest row is row 0.
type RowByFolder = BTreeMap<String, usize>;

/// Reads the table under the heading "Folders". Each row begins with folder names in backticks.
fn read_table(document: &str) -> RowByFolder {
    let table_rows = document
        .lines()
        .skip_while(|line| *line != "## Folders")
        .skip(1)
        .take_while(|line| !line.starts_with("## "))
        .filter(|line| line.starts_with("| `"));

    let mut row_by_folder = RowByFolder::new();
    for (row, line) in table_rows.enumerate() {
        let first_column = line.split('|').nth(1).unwrap();
        for name in first_column.split(',') {
            row_by_folder.insert(name.trim().trim_matches('`').to_owned(), row);
        }
    }
    row_by_folder
}

/// Holds one Rust file that belongs to a folder.
struct SourceFile {
    /// The path is relative to `src`.
    path: PathBuf,
    text: String,
}

impl SourceFile {
    /// Returns the top-level module to which the file belongs.
    fn folder(&self) -> &str {
        let first_component = self.path.iter().next().unwrap();
        first_component.to_str().unwrap().trim_end_matches(".rs")
    }

    /// Returns the prefix with which `super` climbs from this file to the root of the crate.
    fn super_path_to_root(&self) -> String {
        let mut depth = self.path.iter().count();
        if self.path.ends_with("mod.rs") {
            depth -= 1;
        }
        "super::".repeat(depth)
    }
}

/// Reads the Rust files of every folder.
fn read_source_files() -> Vec<SourceFile> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    let mut unread_directories = vec![src.clone()];

    while let Some(directory) = unread_directories.pop() {
        for entry in fs::read_dir(directory).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                unread_directories.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = fs::read_to_string(&path).unwrap();
                let path = path.strip_prefix(&src).unwrap().to_owned();
                files.push(SourceFile { path, text });
            }
        }
    }

    files.retain(|file| !NOT_FOLDERS.contains(&file.folder()));
    files
}

/// Returns the name with which a path begins, such as `game` for `game::Cell`.
fn first_name(path: &str) -> &str {
    let is_part_of_name = |c: char| c.is_alphanumeric() || c == '_' || c == '*';
    path.trim_start().split(|c| !is_part_of_name(c)).next().unwrap()
}

/// Returns the first name of each path in a group. `after_brace` is the code that follows the
/// group's opening brace, so `a::{b, c}, d};` gives `a` and `d`.
fn first_names_in_group(after_brace: &str) -> Vec<&str> {
    let mut names = vec![first_name(after_brace)];
    let mut open_braces = 1;
    for (index, c) in after_brace.char_indices() {
        match c {
            '{' => open_braces += 1,
            '}' => open_braces -= 1,
            ',' if open_braces == 1 => names.push(first_name(&after_brace[index + 1..])),
            _ => {}
        }
        if open_braces == 0 {
            break;
        }
    }

    // A trailing comma has no name after it.
    names.retain(|name| !name.is_empty());
    names
}

/// Returns every name that directly follows `prefix` in the code, alone or in a group.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for after_prefix in code.split(prefix).skip(1) {
        match after_prefix.strip_prefix('{') {
            Some(after_brace) => names.extend(first_names_in_group(after_brace)),
            None => names.push(first_name(after_prefix)),
        }
    }
    names
}

/// Returns the folders from which a file imports although they are not below its own folder.
fn forbidden_imports(file: &SourceFile, table: &RowByFolder) -> BTreeSet<String> {
    // A comment may link to anything.
    let code_lines: Vec<&str> =
        file.text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code_lines.join("\n");

    let mut imported = names_after("crate::", &code);
    // Within an inline module, such as a file's tests, the same path stops short of the root. So a
    // name that is reached through `super` counts only if it is the name of a folder.
    for name in names_after(&file.super_path_to_root(), &code) {
        if table.contains_key(name) {
            imported.push(name);
        }
    }

    let own_row = table[file.folder()];
    let mut forbidden = BTreeSet::new();
    for name in imported {
        let is_below = table.get(name).is_some_and(|&row| row > own_row);
        if !is_below && name != file.folder() {
            forbidden.insert(name.to_owned());
        }
    }
    forbidden
}

#[test]
fn the_table_lists_exactly_the_folders_that_exist() {
    let files = read_source_files();
    let table = read_table(ARCHITECTURE);

    let in_source: BTreeSet<&str> = files.iter().map(SourceFile::folder).collect();
    let in_table: BTreeSet<&str> = table.keys().map(String::as_str).collect();
    assert_eq!(in_source, in_table, "src (left) differs from docs/architecture.md (right)");
}

#[test]
fn each_folder_imports_only_from_those_below_it() {
    let table = read_table(ARCHITECTURE);

    let mut faults = Vec::new();
    for file in read_source_files() {
        let path = file.path.display();
        let folder = file.folder();
        assert!(table.contains_key(folder), "the table in docs/architecture.md lacks `{folder}`");

        for name in forbidden_imports(&file, &table) {
            faults.push(format!("src/{path} imports `{name}`, which is not below `{folder}`"));
        }
    }
    assert!(faults.is_empty(), "see docs/architecture.md:\n{}", faults.join("\n"));
}

#[test]
fn an_import_from_above_or_from_the_same_row_is_found_however_it_is_written() {
    let table = read_table("## Folders\n| `top` | |\n| `left`, `right` | |\n| `bottom` | |\n");
    let forbidden_in = |code: &str| -> Vec<String> {
        let file = SourceFile { path: "left/file.rs".into(), text: code.to_owned() };
        forbidden_imports(&file, &table).into_iter().collect()
    };

    for code in [
        "use crate::top::Thing;",
        "let thing = crate::top::make();",
        "use crate::{bottom, top};",
        "use crate::{\n    bottom::{One, Two},\n    top::Thing,\n};",
        "use super::super::top::Thing;",
    ] {
        assert_eq!(forbidden_in(code), ["top"], "{code}");
    }
    assert_eq!(forbidden_in("use crate::right::Thing;"), ["right"]);
    assert_eq!(forbidden_in("use crate::*;"), ["*"]);

    for code in [
        "use crate::{bottom::{right, top}, left::Thing};",
        "use super::top::Thing;",
        "/// See [`crate::top`].",
    ] {
        assert!(forbidden_in(code).is_empty(), "{code}");
    }
}
