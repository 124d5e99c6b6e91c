//! A folder of students' players, each a Python file with a function `minimax`, as in CS50's course.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::pipe::{Run, command, run_command};
use crate::python_bots::{PYTHON, allow_ample_time};

/// Python code that defines `perfect_move(board)`, which returns a row and a column.
const SOLVER: &str = r#"
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

@cache
def value_and_move(cells):
    if any(cells[a] and cells[a] == cells[b] == cells[c] for a, b, c in LINES):
        return -1, None
    mark = "X" if cells.count(None) % 2 == 1 else "O"
    choices = []
    for index in range(9):
        if cells[index] is None:
            after = cells[:index] + (mark,) + cells[index + 1:]
            value_to_opponent, _ = value_and_move(after)
            choices.append((-value_to_opponent, index))
    return max(choices, default=(0, None))

def perfect_move(board):
    _, index = value_and_move(tuple(sum(board, [])))
    return divmod(index, 3)
"#;

/// Like many a student's player, this one prints things that are not answers.
const PLAYS_PERFECTLY: &str = "
print('loading')
def minimax(board):
    print('thinking')
    return perfect_move(board)
";

const SWAPS_ROW_AND_COLUMN: &str = "
def minimax(board):
    row, column = perfect_move(board)
    return column, row
";

const PLAYS_FIRST_FREE_CELL: &str = "
def minimax(board):
    return divmod(sum(board, []).index(None), 3)
";

/// This player sleeps for as long as the program that started it lives.
const NEVER_ANSWERS: &str = "
import os, time
parent = os.getppid()
def minimax(board):
    while os.getppid() == parent:
        time.sleep(0.1)
";

/// This player adds a dot to the file `starts` whenever it is started, and crashes on its line 2.
const CRASHES_WHILE_LOADING: &str = "open('starts', 'a').write('.')\n1 / 0";

/// A temporary folder of players.
pub struct ClassFolder(TempDir);

impl ClassFolder {
    pub fn new() -> Self {
        let class = Self(tempfile::tempdir().unwrap());
        class.write_with_solver("perfect.py", PLAYS_PERFECTLY);
        // This name needs quoting in a command.
        class.write_with_solver("it's swapped.py", SWAPS_ROW_AND_COLUMN);
        class.write("first.py", PLAYS_FIRST_FREE_CELL);
        class.write("slow.py", NEVER_ANSWERS);
        class.write("broken.py", CRASHES_WHILE_LOADING);
        class
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn read(&self, file_name: &str) -> String {
        fs::read_to_string(self.path().join(file_name)).unwrap()
    }

    pub fn write(&self, file_name: &str, text: &str) {
        let path = self.path().join(file_name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Writes a player whose code can call `perfect_move(board)`.
    pub fn write_with_solver(&self, file_name: &str, code: &str) {
        self.write(file_name, &format!("{SOLVER}{code}"));
    }

    /// Returns a command that runs the program in this folder, with these files as its players.
    pub fn command(&self, args: &str, files: &[&str]) -> Command {
        let adapter = format!("{PYTHON} '{}/examples/cs50.py'", env!("CARGO_MANIFEST_DIR"));
        let mut command = command(args);
        command.current_dir(self.path());
        command.args(["--with", &adapter]);
        command.args(files);
        allow_ample_time(&mut command);
        command
    }

    /// Runs the program in this folder, with these files as its players.
    pub fn run(&self, args: &str, files: &[&str]) -> Run {
        run_command(&mut self.command(args, files))
    }
}
