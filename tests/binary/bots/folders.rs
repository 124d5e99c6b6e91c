//! `check` and `match` on a class in which each student has a folder.

use std::fs;

use itertools::Itertools;
use serde_json::Value;

use crate::class_folder::ClassFolder;
use crate::pipe::{FAILURE, Run, assert_contains, command, run_command};
use crate::python_bots::{PYTHON, allow_ample_time};

/// This player takes its first move from a data file, and its others from a module beside it.
const PLAYER_WITH_FILES: &str = "
from search import perfect_move
opening = int(open('book.txt').read())

def minimax(board):
    return perfect_move(board) if any(sum(board, [])) else divmod(opening, 3)
";

/// Returns a class whose own folder has a copy of the adapter, for a command with a relative path.
fn class_with_adapter() -> ClassFolder {
    let class = ClassFolder::new();
    class.write("tools/cs50.py", &fs::read_to_string("examples/cs50.py").unwrap());
    class
}

/// Runs the program in the class's folder, with `python_arguments` after Python as its `--with`.
fn run_with(class: &ClassFolder, args: &str, python_arguments: &str, players: &[&str]) -> Run {
    let mut command = command(args);
    command.current_dir(class.path());
    command.args(["--with", &format!("{PYTHON} {python_arguments}")]).args(players);
    allow_ample_time(&mut command);
    run_command(&mut command)
}

fn column<'a>(rows: &'a [Value], field: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[field].as_str().unwrap_or_default()).collect()
}

#[test]
fn each_folder_gets_a_row_with_its_students_name_and_the_class_goes_on() {
    let class = class_with_adapter();
    class.write("class/Ana Silva/project0/TicTacToe.py", PLAYER_WITH_FILES);
    class.write_with_solver("class/Ana Silva/project0/search.py", "");
    class.write("class/Ana Silva/project0/book.txt", "4");
    class.write("class/Ana Silva/project0/runner.py", "import pygame");
    class.write("class/Empty/report.pdf", "");
    class.write("class/Two/a.py", &class.read("first.py"));
    class.write("class/Two/b.py", &class.read("first.py"));
    class.write("class/李雷/tictactoe.py", &class.read("first.py"));
    class.write("class/__MACOSX/Two/._a.py", "");

    let players = [
        "class/Ana Silva/",
        "class/Empty",
        "class/Two",
        "class/__MACOSX",
        "class/李雷",
        "first.py",
    ];
    let graded = run_with(&class, "check --all --format json", "tools/cs50.py", &players);
    assert_eq!(graded.exit_code, FAILURE);

    let rows = graded.json_lines();
    assert_eq!(column(&rows, "player"), ["Ana Silva", "Empty", "Two", "李雷", "first.py"]);
    assert_eq!(column(&rows, "verdict"), ["perfect", "forfeit", "forfeit", "mistake", "mistake"]);
    assert_eq!(rows.iter().map(|row| &row["asked"]).collect_vec(), [4520, 0, 0, 4520, 4520]);
    assert_eq!(rows[0]["right"], 4520);

    let explanations = column(&rows, "explanation");
    assert_contains(explanations[1], "its folder has no player");
    assert_contains(explanations[2], "could be the player: a.py, b.py");
}

#[test]
fn a_name_is_text_in_csv_and_folders_that_share_one_are_named_by_their_paths() {
    let class = ClassFolder::new();
    let folders = ["=1+1, Eve", "Ana/project0", "Bo/project0"];
    for folder in folders {
        class.write(&format!("{folder}/notes.txt"), "");
    }
    let table = class.run("check --format csv", &folders).stdout;
    let names = table.lines().skip(1).map(|row| row.split(",forfeit,").next().unwrap());
    assert_eq!(names.collect_vec(), ["\"'=1+1, Eve\"", "Ana/project0", "Bo/project0"]);
}

#[test]
fn a_path_after_an_equals_sign_in_the_command_still_works() {
    let class = class_with_adapter();
    class.write("Ana/tictactoe.py", &class.read("first.py"));
    class.write(
        "start.py",
        "import runpy, sys
runpy.run_path(sys.argv.pop(1).partition('=')[2], run_name='__main__')",
    );
    let arguments = "start.py --adapter=tools/cs50.py";
    let report = run_with(&class, "check --format json", arguments, &["Ana"]).first_json();
    assert_eq!(report["verdict"], "mistake");
}

#[test]
fn a_loose_file_runs_in_our_own_folder() {
    let class = class_with_adapter();
    class.write("answers.txt", "");
    class.write("class/ana.py", &format!("open('answers.txt')\n{}", class.read("first.py")));
    let rows =
        run_with(&class, "check --format json", "tools/cs50.py", &["class/ana.py"]).json_lines();
    assert_eq!(column(&rows, "player"), ["class/ana.py"]);
    assert_eq!(column(&rows, "verdict"), ["mistake"]);
}

#[test]
fn a_command_that_runs_folders_itself_is_given_the_folders() {
    let class = class_with_adapter();
    class.write("class/Ana/tictactoe.py", "import a_missing_module");
    class.write("class/Bo/tictactoe.py", &class.read("first.py"));
    class.write(
        "grade.py",
        "import runpy, sys
sys.argv[1] += '/tictactoe.py'
runpy.run_path('tools/cs50.py', run_name='__main__')",
    );

    let rows = run_with(&class, "check --format json", "grade.py", &["class/Ana", "class/Bo"])
        .json_lines();
    assert_eq!(column(&rows, "player"), ["class/Ana", "class/Bo"]);
    assert_eq!(column(&rows, "verdict"), ["forfeit", "mistake"]);
    assert_contains(column(&rows, "explanation")[0], "a_missing_module");
}

#[test]
fn an_adapter_that_loads_its_file_only_after_ok_is_given_the_file() {
    let class = class_with_adapter();
    class.write("Ana/tictactoe.py", &class.read("first.py"));
    let adapter = class.read("tools/cs50.py");
    let loading_late = "lambda board: load_minimax(sys.argv[1])(board)";
    class.write("late.py", &adapter.replace("load_minimax(sys.argv[1])", loading_late));

    let report = run_with(&class, "check --format json", "late.py", &["Ana"]).first_json();
    assert_eq!(report["player"], "Ana");
    assert_eq!(report["verdict"], "mistake");
}

#[test]
fn a_folder_that_python_can_run_does_not_stop_the_search_in_the_others() {
    let class = ClassFolder::new();
    let bot = fs::read_to_string("examples/bot.py").unwrap();
    class.write("class/Ana/__main__.py", &bot);
    class.write("class/Bo/work/mine.py", &bot);

    let rows = run_with(&class, "check --format json", "", &["class/Ana", "class/Bo"]).json_lines();
    assert_eq!(column(&rows, "player"), ["class/Ana", "Bo"]);
    assert_eq!(column(&rows, "verdict"), ["mistake", "mistake"]);
}

#[test]
fn in_a_match_a_folder_with_no_player_loses_every_game() {
    let class = ClassFolder::new();
    class.write("Ana/tictactoe.py", &class.read("first.py"));
    class.write("Empty/notes.txt", "");
    let played = class.run("match --games 2 --format json", &["Ana", "Empty"]);
    assert_eq!(played.first_json()["player"], "Ana");
    assert_eq!(played.first_json()["wins"], 2);
    assert_contains(&played.stderr, "its folder has no player");
}

/// Linux allows any bytes in a name, where macOS does not.
#[cfg(target_os = "linux")]
#[test]
fn links_that_loop_and_names_that_are_not_text_do_no_harm() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let class = ClassFolder::new();
    let student = OsStr::from_bytes(b"Jos\xe9\x1b[2J");
    let hand_in = class.path().join(student);
    fs::create_dir(&hand_in).unwrap();
    fs::write(hand_in.join("mine.py"), class.read("first.py")).unwrap();
    symlink("..", hand_in.join("class")).unwrap();
    symlink("tictactoe.py", hand_in.join("tictactoe.py")).unwrap();
    symlink("Loop", class.path().join("Loop")).unwrap();

    let rows =
        run_command(class.command("check --format json", &["Loop"]).arg(student)).json_lines();
    assert_eq!(column(&rows, "player"), ["Loop", "Jos\u{fffd}\\u{1b}[2J"]);
    assert_eq!(column(&rows, "verdict"), ["forfeit", "mistake"]);
}
