//! This module finds the player's file in a student's folder, among its helpers and its data. It
//! only reads files, and runs none.
//!
//! A *hand-in* is the folder of one student. An *adapter* is a program such as `examples/cs50.py`, which
//! speaks the bots' protocol on behalf of a student's function `minimax`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::hand_in::files_in;
use crate::players::bot::ENGINE_MARKER;

/// A `Language` is one in which a file can be run without being built first.
struct Language {
    /// Each of these names a program that runs the language, without any version number.
    interpreters: &'static [&'static str],
    extensions: &'static [&'static str],
}

const LANGUAGES: [Language; 8] = [
    Language { interpreters: &["python", "pypy", "py"], extensions: &["py"] },
    Language { interpreters: &["node", "deno", "bun"], extensions: &["js", "mjs", "cjs", "ts"] },
    Language { interpreters: &["java"], extensions: &["java", "jar"] },
    Language { interpreters: &["ruby"], extensions: &["rb"] },
    Language { interpreters: &["perl"], extensions: &["pl"] },
    Language { interpreters: &["php"], extensions: &["php"] },
    Language { interpreters: &["lua"], extensions: &["lua"] },
    // A shell in the command is usually a teacher's script, which says nothing of the students' language.
    Language { interpreters: &[], extensions: &["sh", "exe"] },
];

/// A line of Python that begins in one of these ways defines `minimax`.
const DEFINITIONS_OF_MINIMAX: [&str; 4] =
    ["def minimax(", "def minimax (", "minimax =", "minimax="];
/// Only this much of a file is read to see what it is.
const MAX_BYTES_READ: u64 = 1024 * 1024;
/// A message names at most this many of the files that could be the player.
const MAX_FILES_NAMED: usize = 5;

/// Says why a hand-in has no one file that is its player.
#[derive(Debug, thiserror::Error)]
pub enum NoPlayerFile {
    #[error("no player was found, because its folder cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("its folder has no player: no file is called tictactoe.py or defines minimax")]
    NoMinimax,
    #[error("its folder has no player: no file in it is a program that can be run")]
    NoProgram,
    #[error("its folder has several files that could be the player: {}", name_some(.0))]
    Several(Vec<PathBuf>),
}

fn name_some(paths: &[PathBuf]) -> String {
    let names = paths.iter().take(MAX_FILES_NAMED).map(|path| path.display()).join(", ");
    if paths.len() > MAX_FILES_NAMED { format!("{names} and more") } else { names }
}

/// A `PlayerFile` is the file that was found. Its paths are relative to the hand-in.
#[derive(Debug)]
pub struct PlayerFile {
    pub path: PathBuf,
    /// This is a file such as `tictactoe (1).py`, which may be the one that the student meant.
    pub other_version: Option<PathBuf>,
}

/// Says how strong the signs are that a file is the player. The strongest is last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// The file is a program, and no more is known.
    None,
    Weak,
    /// The file has either the name or the contents of a player.
    NameOrContents,
    NameAndContents,
    /// The file's name begins `pbrain-`, and it is source code.
    SourceOfEngine,
    /// The file's name begins `pbrain-`, and it is what a tournament would run.
    Engine,
}

/// A `PlayerFileSearch` knows what kind of file the command of `--with` runs.
pub struct PlayerFileSearch {
    is_for_adapter: bool,
    language: Option<&'static Language>,
}

impl PlayerFileSearch {
    pub fn for_command(words: &[OsString]) -> Self {
        let mut paths = words.iter().map(Path::new);
        let language = paths.clone().find_map(language_of_interpreter);
        let is_for_adapter = paths.any(is_adapter);
        Self { is_for_adapter, language }
    }

    /// Returns the file that has stronger signs of being the player than any other.
    pub fn find_in(&self, hand_in: &Path) -> Result<PlayerFile, NoPlayerFile> {
        let programs = self.programs_in(hand_in)?;
        let mut weighed = Vec::new();
        for program in &programs {
            if let Some(evidence) = self.evidence_for(program) {
                weighed.push((evidence, program));
            }
        }

        let likeliest = weighed.into_iter().max_set_by_key(|&(evidence, _)| evidence);
        match likeliest.as_slice() {
            [] if self.is_for_adapter => Err(NoPlayerFile::NoMinimax),
            [] => Err(NoPlayerFile::NoProgram),
            [(_, chosen)] => {
                let other_version = programs.iter().find(|other| other.is_other_version_of(chosen));
                let other_version = other_version.map(|other| other.path.clone());
                Ok(PlayerFile { path: chosen.path.clone(), other_version })
            }
            several => {
                let paths = several.iter().map(|(_, program)| program.path.clone());
                Err(NoPlayerFile::Several(paths.collect()))
            }
        }
    }

    /// Returns the programs in a hand-in. If any are in the command's language, it returns only those.
    fn programs_in(&self, hand_in: &Path) -> io::Result<Vec<Program>> {
        let mut programs = Vec::new();
        for path in files_in(hand_in)? {
            if let Some(program) = Program::read(hand_in, path) {
                programs.push(program);
            }
        }

        if let Some(language) = self.language
            && programs.iter().any(|program| program.could_be_in(language))
        {
            programs.retain(|program| program.could_be_in(language));
        }
        Ok(programs)
    }

    /// Returns how likely a program is to be the player, or `None` if it cannot be.
    fn evidence_for(&self, program: &Program) -> Option<Evidence> {
        if self.is_for_adapter {
            program.evidence_of_minimax()
        } else {
            Some(program.evidence_of_bot())
        }
    }
}

/// Returns the language that a word of the command runs, if the word is a program such as `python3.12`.
fn language_of_interpreter(word: &Path) -> Option<&'static Language> {
    let stem = word.file_stem()?.to_string_lossy().to_lowercase();
    let name = stem.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
    LANGUAGES.iter().find(|language| language.interpreters.contains(&name))
}

fn is_adapter(word: &Path) -> bool {
    word.is_file() && read_beginning(word).contains("minimax")
}

/// A `Program` is a file of a hand-in that could be run.
struct Program {
    /// The path is relative to the hand-in.
    path: PathBuf,
    /// This is the file's name without its extension, in small letters.
    stem: String,
    /// The extension is in small letters, and is empty if there is none.
    extension: String,
    text: String,
}

impl Program {
    /// Reads a file of a hand-in, unless its name shows that it is no program.
    fn read(hand_in: &Path, path: PathBuf) -> Option<Self> {
        let stem = path.file_stem()?.to_string_lossy().to_lowercase();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();

        let is_built_engine = stem.starts_with(ENGINE_MARKER) && extension.is_empty();
        let has_known_extension =
            LANGUAGES.iter().any(|language| language.extensions.contains(&extension.as_str()));
        if !is_built_engine && !has_known_extension {
            return None;
        }
        let text = read_beginning(&hand_in.join(&path));
        Some(Self { path, stem, extension, text })
    }

    fn could_be_in(&self, language: &Language) -> bool {
        let is_script_without_extension = self.extension.is_empty() && !self.text.contains('\0');
        is_script_without_extension || language.extensions.contains(&self.extension.as_str())
    }

    /// Returns the signs that this is the file of CS50's project, or `None` if there are none.
    fn evidence_of_minimax(&self) -> Option<Evidence> {
        if self.extension != "py" {
            return None;
        }
        let may_import_minimax = self.text.contains("minimax") || self.text.contains("import *");
        if self.is_called_tictactoe() && may_import_minimax {
            Some(Evidence::NameAndContents)
        } else if self.defines_minimax() {
            Some(Evidence::NameOrContents)
        } else if self.is_called_tictactoe() {
            Some(Evidence::Weak)
        } else {
            None
        }
    }

    /// Returns the signs that this is a whole bot, which speaks the protocol itself.
    fn evidence_of_bot(&self) -> Evidence {
        if self.stem.starts_with(ENGINE_MARKER) {
            let is_built = matches!(self.extension.as_str(), "" | "exe");
            return if is_built { Evidence::Engine } else { Evidence::SourceOfEngine };
        }

        let has_usual_name = matches!(self.stem.as_str(), "bot" | "main" | "player");
        let speaks_protocol = self.text.contains("START") && self.text.contains("DONE");
        // The command may be a script that calls an adapter, which cannot be seen from here.
        let is_for_cs50 = self.evidence_of_minimax() == Some(Evidence::NameAndContents);
        if speaks_protocol && (has_usual_name || self.is_called_tictactoe()) {
            Evidence::NameAndContents
        } else if speaks_protocol || has_usual_name || is_for_cs50 {
            Evidence::NameOrContents
        } else if self.is_called_tictactoe() || self.defines_minimax() {
            Evidence::Weak
        } else {
            Evidence::None
        }
    }

    /// Returns the file's name without its extension, spaces, dashes and underscores.
    fn plain_name(&self) -> String {
        self.stem.replace([' ', '-', '_'], "")
    }

    fn is_called_tictactoe(&self) -> bool {
        self.plain_name() == "tictactoe"
    }

    /// Returns whether the file has a `minimax` of its own that is not inside a class or a function.
    fn defines_minimax(&self) -> bool {
        let mut lines = self.text.split(['\r', '\n', '\u{feff}']);
        lines.any(|line| DEFINITIONS_OF_MINIMAX.iter().any(|start| line.starts_with(start)))
    }

    fn is_other_version_of(&self, chosen: &Self) -> bool {
        let has_a_like_name = self.plain_name().contains(&chosen.plain_name());
        has_a_like_name && self.defines_minimax() && self.text != chosen.text
    }
}

/// Returns the beginning of a file as text. It is empty if the file cannot be read.
fn read_beginning(path: &Path) -> String {
    let mut bytes = Vec::new();
    if let Ok(file) = File::open(path) {
        file.take(MAX_BYTES_READ).read_to_end(&mut bytes).ok();
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const ADAPTER: &str = "python3 examples/cs50.py";
    const MINIMAX: &str = "import math\r\ndef minimax(board):\r\n    return 0, 0\r\n";
    const RUNNER: &str = "import tictactoe as ttt\nmove = ttt.minimax(board)\n";
    const PROTOCOL: &str = "if line == 'START': pass\nif line == 'DONE': pass\n";

    /// Searches a hand-in of these files and their texts.
    fn search(command: &str, files: &[(&str, &str)]) -> Result<PlayerFile, NoPlayerFile> {
        let hand_in = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = hand_in.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let words: Vec<OsString> = command.split_whitespace().map(OsString::from).collect();
        PlayerFileSearch::for_command(&words).find_in(hand_in.path())
    }

    /// Asserts that the first of the files is the one that is found.
    #[track_caller]
    fn assert_finds_first(command: &str, files: &[(&str, &str)]) {
        assert_eq!(search(command, files).unwrap().path, Path::new(files[0].0));
    }

    #[test]
    fn what_tools_leave_behind_is_passed_over() {
        assert_finds_first(
            ADAPTER,
            &[
                ("project 0/TicTacToe.PY", MINIMAX),
                ("project 0/runner.py", RUNNER),
                ("project 0/._TicTacToe.PY", MINIMAX),
                ("project 0/pyvenv.cfg", ""),
                ("project 0/Scripts/tictactoe.py", MINIMAX),
                ("project 0/__pycache__/tictactoe.py", MINIMAX),
                ("project 0/.ipynb_checkpoints/tictactoe.py", MINIMAX),
                ("__MACOSX/project 0/tictactoe.py", MINIMAX),
                (".git/tictactoe.py", MINIMAX),
                ("conda/lib/python3.12/site-packages/games/tictactoe.py", MINIMAX),
                ("tictactoe.pdf", MINIMAX),
            ],
        );
    }

    #[test]
    fn the_projects_file_is_told_from_its_helpers_by_its_name_or_else_by_its_function() {
        assert_finds_first(ADAPTER, &[("tic_tac_toe.py", MINIMAX), ("search.py", MINIMAX)]);
        assert_finds_first(ADAPTER, &[("tictactoe.py", "from ai import *"), ("ai.py", MINIMAX)]);
        assert_finds_first(ADAPTER, &[("井字棋.py", MINIMAX), ("runner.py", RUNNER)]);
        assert_finds_first(ADAPTER, &[("ai.py", MINIMAX), ("tictactoe.py", "import pygame")]);
        assert_finds_first(ADAPTER, &[("tictactoe.py", "unfinished"), ("runner.py", RUNNER)]);
        assert_finds_first(ADAPTER, &[("tictactoe.py", MINIMAX), ("bot.py", PROTOCOL)]);
        assert_finds_first("sh grade.sh", &[("tictactoe.py", MINIMAX), ("runner.py", RUNNER)]);
    }

    #[test]
    fn a_whole_bot_is_told_by_its_name_its_language_or_the_protocol() {
        assert_finds_first("python3", &[("bot.py", PROTOCOL), ("tictactoe.py", MINIMAX)]);
        assert_finds_first("python3", &[("ana.py", PROTOCOL), ("rules.py", "")]);
        assert_finds_first("python3.12", &[("ana.py", ""), ("build.sh", ""), ("notes.txt", "")]);
        assert_finds_first("node", &[("ana.js", ""), ("bot.py", PROTOCOL)]);
        assert_finds_first("python3", &[("pbrain-ai", ""), ("src/pbrain-ai.py", PROTOCOL)]);
        assert_finds_first("python3", &[("pbrain-ai.py", ""), ("pbrain-ai", "\0ELF")]);
        assert_finds_first("", &[("pbrain-ai", "\0ELF"), ("main.py", PROTOCOL)]);
    }

    #[test]
    fn no_player_and_several_players_are_each_said() {
        let problem = |command, files| search(command, files).unwrap_err().to_string();
        assert!(problem(ADAPTER, &[]).contains("no player"));
        assert!(problem(ADAPTER, &[("runner.py", RUNNER)]).contains("no player"));
        assert!(problem("python3", &[("work.zip", "")]).contains("no player"));

        let two_names = problem(ADAPTER, &[("b.py", MINIMAX), ("a.py", MINIMAX)]);
        assert!(two_names.ends_with("could be the player: a.py, b.py"), "{two_names}");
        let two_folders = [("tictactoe.py", MINIMAX), ("old/tictactoe.py", MINIMAX)];
        assert!(problem(ADAPTER, &two_folders).contains("several"));
    }

    #[test]
    fn another_version_of_the_file_is_named() {
        let files = [("tictactoe.py", MINIMAX), ("tictactoe (1).py", "def minimax(board): ...")];
        let found = search(ADAPTER, &files).unwrap();
        assert_eq!(found.path, Path::new("tictactoe.py"));
        assert_eq!(found.other_version.unwrap(), Path::new("tictactoe (1).py"));
    }
}
