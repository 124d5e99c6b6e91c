//! Engines whose command contains `pbrain-`, which are played as the Gomocup tournament plays them.

use std::fs;

use itertools::Itertools;
use tempfile::TempDir;

use crate::class_folder::ClassFolder;
use crate::pipe::{Run, assert_contains, assert_lacks, run_command};
use crate::python_bots::{PYTHON, command_with_bot};

/// Like many a student's engine, this one keeps its old marks when it hears `BOARD`. It plays the first
/// free cell, and writes each line that it hears, but for `INFO`, to the file `heard`.
const ENGINE: &str = "
import os, sys
heard = open(os.path.join(os.path.dirname(__file__), 'heard'), 'a', buffering=1)
taken = set()

def move():
    cell = next(cell for cell in cells if cell not in taken)
    taken.add(cell)
    print(cell, flush=True)

for line in sys.stdin:
    command, _, argument = line.strip().partition(' ')
    if command == 'INFO':
        print('Unknown command', flush=True)
        continue
    heard.write(line)
    if command == 'START':
        side = int(argument)
        cells = [f'{column},{row}' for row in range(side) for column in range(side)]
        print('OK', flush=True)
    elif command == 'RESTART':
        ON_RESTART
    elif command == 'TURN':
        taken.add(argument)
        move()
    elif command in ('BEGIN', 'DONE'):
        move()
    elif command[0].isdigit():
        taken.add(command[:-2])
    elif command == 'END':
        break
";

const KNOWS_RESTART: &str = "taken.clear(); print('OK', flush=True)";
const ANSWERS_UNKNOWN: &str = "print('UNKNOWN command', flush=True)";

/// A temporary folder that holds one engine.
struct EngineFolder(TempDir);

impl EngineFolder {
    /// Writes an engine that runs this line of Python when it hears `RESTART`.
    fn new(on_restart: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let program = ENGINE.replace("ON_RESTART", on_restart);
        fs::write(folder.path().join("pbrain-first.py"), program).unwrap();
        Self(folder)
    }

    fn player_name(&self) -> String {
        format!("bot:{PYTHON} '{}'", self.0.path().join("pbrain-first.py").display())
    }

    /// Runs the program in this folder. Each word `BOT` in the arguments stands for the engine.
    fn run(&self, args: &str) -> Run {
        run_command(command_with_bot(args, &self.player_name()).current_dir(self.0.path()))
    }

    /// Returns the lines that the engine has heard, with a space between them.
    fn heard(&self) -> String {
        let lines = fs::read_to_string(self.0.path().join("heard")).unwrap_or_default();
        lines.lines().join(" ")
    }

    /// Returns the commands that the engine has heard without their arguments, and each run of the same
    /// command once.
    fn heard_commands(&self) -> String {
        let heard = self.heard();
        let commands = heard.split(' ').filter(|word| word.starts_with(char::is_alphabetic));
        commands.dedup().join(" ")
    }
}

const FOUR_GAMES: &str =
    "simulate --x BOT --first alternate --board 5 --games 4 --threads 1 --format json";

#[test]
fn each_game_begins_on_a_clean_board_and_goes_on_by_turns() {
    let engine = EngineFolder::new(KNOWS_RESTART);
    assert_lacks(&engine.run(FOUR_GAMES).success(), "forfeit");
    assert_eq!(
        engine.heard_commands(),
        "START BEGIN TURN RESTART TURN RESTART BEGIN TURN RESTART TURN END"
    );
}

#[test]
fn an_engine_that_does_not_know_restart_is_started_afresh_and_plays_the_same_games() {
    let expected_games = EngineFolder::new(KNOWS_RESTART).run(FOUR_GAMES).success();

    for on_restart in [ANSWERS_UNKNOWN, "print('ERROR what?', flush=True)", "pass", "1 / 0"] {
        let engine = EngineFolder::new(on_restart);
        assert_eq!(engine.run(FOUR_GAMES).success(), expected_games, "{on_restart}");

        let heard = engine.heard();
        assert_eq!(heard.matches("START 5").count(), 4, "{heard}");
        assert_eq!(heard.matches("RESTART").count(), 1, "{heard}");
    }
}

#[test]
fn an_opening_comes_as_a_board_once_in_each_game_of_a_match() {
    let engine = EngineFolder::new(KNOWS_RESTART);
    engine.run("match BOT random --board 7 --random-moves 2 --games 2 --threads 1").success();
    assert_eq!(engine.heard_commands(), "START BOARD DONE TURN RESTART BOARD DONE TURN END");
}

#[test]
fn check_gives_an_engine_the_grade_of_its_moves() {
    let engine = EngineFolder::new(KNOWS_RESTART);
    let report = engine.run("check BOT --all --format json").first_json();

    let class = ClassFolder::new();
    let expected = class.run("check --all --format json", &["first.py"]).first_json();
    for field in ["verdict", "right", "asked", "mistake", "loss"] {
        assert_eq!(report[field], expected[field], "{field}");
    }

    let heard = engine.heard();
    assert_eq!(heard.matches("BOARD").count(), heard.matches("RESTART BOARD").count());
}

#[test]
fn check_shows_the_line_that_asks_an_engine_about_its_mistake() {
    let checked = EngineFolder::new(KNOWS_RESTART).run("check BOT");
    assert_contains(&checked.stdout, "this asks it:\n  TURN ");
}

#[cfg(unix)]
#[test]
fn on_the_full_screen_an_undo_gives_the_engine_a_clean_board() {
    use crate::pty::{Pty, program_command};

    let engine = EngineFolder::new(ANSWERS_UNKNOWN);
    let mut command = program_command("--no-history --board 7 --first x --move-time 600000 --o");
    command.arg(engine.player_name());

    let mut pty = Pty::spawn(command);
    pty.sees("Moves").send("d4\r").sees("O A7").send("e4\r").sees("O B7");
    pty.send("u").until("the undo", |pty| !pty.shows("O B7"));
    pty.send("c4\r").sees("O B7");
    assert_eq!(
        engine.heard(),
        "START 7 TURN 3,3 TURN 4,3 RESTART END START 7 BOARD 3,3,2 0,0,1 2,3,2 DONE"
    );
}
