//! What the full-screen game and `classic` save in the history.

use std::fs;
use std::path::PathBuf;

use portable_pty::CommandBuilder;
use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::screen::CTRL_C;
use crate::history_files::HISTORY_V1;
use crate::pipe::{self, assert_contains, assert_lacks, parse_json_lines};
use crate::pty::{HISTORY_VARIABLE, INTERRUPTED, PROGRAM, Pty, program_command};

const TWO_PEOPLE: &str = "--x human --first x";
/// With these keys X wins along the bottom row.
const X_WINS: &str = "03142";

/// The place for a history in a temporary folder. The file does not exist at first.
struct TempHistory {
    file: PathBuf,
    /// Dropping this removes the folder.
    _folder: TempDir,
}

impl TempHistory {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { file: folder.path().join("history.jsonl"), _folder: folder }
    }

    /// Starts the program with this history, which is named in its environment.
    fn start(&self, args: &str) -> Pty {
        self.spawn(program_command(args))
    }

    fn spawn(&self, mut command: CommandBuilder) -> Pty {
        command.env(HISTORY_VARIABLE, &self.file);
        Pty::spawn(command)
    }

    /// Returns a JSON array that has a pair of moves and result for each saved game.
    fn moves_and_results(&self) -> Value {
        let text = fs::read_to_string(&self.file).unwrap_or_default();
        let games = parse_json_lines(&text);
        games.iter().map(|game| json!([game["moves"], game["result"]])).collect()
    }
}

#[test]
fn a_game_whose_result_was_shown_survives_a_kill() {
    let history = TempHistory::new();
    let mut pty = history.start(TWO_PEOPLE);
    pty.sees("to move").send(X_WINS).sees("X wins!");
    pty.signal(Signal::KILL);
    assert_eq!(history.moves_and_results(), json!([[[0, 3, 1, 4, 2], "x"]]));
}

#[test]
fn an_unfinished_game_is_saved_on_a_hang_up_and_resumed_on_its_own_board() {
    let history = TempHistory::new();
    let mut pty = history.start(&format!("{TWO_PEOPLE} --board 4 --win 3"));
    pty.sees("to move").send("0\r4\r").sees("2. O 4");
    pty.hang_up("h");

    // The key r resumes the game.
    let mut pty = history.start("");
    pty.sees("Resume the game").sees("4x4, 3 in a row");
    pty.send("r1\r5\r2\r").sees("X wins!");
    pty.send("q").ends();
    assert_eq!(history.moves_and_results(), json!([[[0, 4], null], [[0, 4, 1, 5, 2], "x"]]));

    // Nothing is left to resume, and a new game is on the same board unless an option says otherwise.
    let mut pty = history.start("");
    assert_lacks(&pty.sees("q quit").text(), "Resume");
    pty.send("\r").sees("4x4, 3 in a row").sees("O wins");
    history.start("--board 5").sees("q quit").send("\r").sees("5x5, 4 in a row");
}

#[test]
fn autoplay_piped_games_and_no_history_save_nothing() {
    let history = TempHistory::new();

    let mut autoplay = history.start("--games 3 --speed max");
    autoplay.sees("Play another game?").send("q").ends();

    let mut unsaved = history.start(&format!("--no-history {TWO_PEOPLE}"));
    unsaved.sees("to move").send(&format!("{X_WINS}q")).ends();

    let mut piped = pipe::command("classic");
    piped.env(HISTORY_VARIABLE, &history.file);
    pipe::run_command_with_input(&mut piped, b"1 1\n2 1\n1 2\n2 2\n1 3\n").success();

    assert!(!history.file.exists());
}

#[test]
fn classic_at_a_terminal_saves_finished_and_interrupted_games() {
    let history = TempHistory::new();

    let mut finished = history.start("classic");
    finished.send("3 1\n2 1\n3 2\n2 2\n3 3\n").sees("Player X wins!");
    assert_eq!(finished.ends(), 0);

    let mut interrupted = history.start("classic");
    interrupted.send("2 2\n").sees("player O enter row");
    assert_eq!(interrupted.send(CTRL_C).ends(), INTERRUPTED);

    assert_eq!(history.moves_and_results(), json!([[[0, 3, 1, 4, 2], "x"], [[4], null]]));
}

#[test]
fn when_saving_fails_the_screen_says_so_and_play_goes_on() {
    // Not even root can write to a folder as a file.
    let history = TempHistory::new();
    fs::create_dir(&history.file).unwrap();

    let mut pty = history.start(TWO_PEOPLE);
    pty.sees("to move").send(X_WINS).sees("was not saved");
    pty.send("y4").sees("1. X 4");
    pty.send("\t").sees("Cannot read the history");
    assert_eq!(pty.send("q").ends(), 0);
    assert_contains(&pty.text(), "was not saved to");
}

#[test]
fn the_score_view_lists_past_games_and_names_a_damaged_line() {
    let torn_line = r#"{"version":1,"#;
    let history = TempHistory::new();
    fs::write(&history.file, format!("{HISTORY_V1}{torn_line}")).unwrap();

    let mut pty = history.start("");
    pty.sees("q quit").send("\t").sees("Skipped line 7");
    pty.send("j\r").sees("Past game: ");
}

#[test]
fn quitting_in_mid_game_says_how_to_go_on() {
    let history = TempHistory::new();
    let mut after_a_move = history.start(TWO_PEOPLE);
    after_a_move.sees("to move").send("4q").sees("Your game is saved").sees("--history").ends();

    let mut before_any_move = history.start(TWO_PEOPLE);
    before_any_move.sees("to move").send("q").ends();
    assert_lacks(&before_any_move.text(), "saved");
}

#[test]
fn a_file_size_limit_makes_a_notice_and_not_a_crash() {
    let script = format!(r#"ulimit -f 0; exec "$0" {TWO_PEOPLE}"#);
    let mut shell = CommandBuilder::new("sh");
    shell.args(["-c", &script, PROGRAM]);

    let history = TempHistory::new();
    let mut pty = history.spawn(shell);
    pty.sees("to move").send(X_WINS).sees("was not saved");
    assert_eq!(pty.send("q").ends(), 0);
}

#[test]
fn a_game_in_progress_survives_a_kill_and_adds_one_line() {
    let history = TempHistory::new();
    let mut full_screen = history.start(TWO_PEOPLE);
    full_screen.sees("to move").send("4081").sees("4. O 1");
    full_screen.send("u").stops_seeing("4. O 1").sees("3. X 8");
    assert_three_moves_survive_a_kill(&history, full_screen);

    let history = TempHistory::new();
    let mut classic = history.start("classic");
    classic.sees("row").send("2 2\n3 1\n1 3\n").sees("| | |X|");
    assert_three_moves_survive_a_kill(&history, classic);
}

#[test]
fn classic_adds_a_game_that_a_crash_left() {
    let history = TempHistory::new();
    history.start(TWO_PEOPLE).sees("to move").send("40").sees("2. O 0").kill();
    history.start("classic").sees("row");
    assert_eq!(history.moves_and_results(), json!([[[4, 0], null]]));
}

#[test]
fn trying_ultimate_leaves_the_board_of_the_next_start_and_choosing_it_does_not() {
    let history = TempHistory::new();
    let play_a_move_of_ultimate = |args: &str, key: &str| {
        let mut pty = history.start(args);
        pty.sees("q quit").send(key).sees("Your move").send("44").sees("1. X");
        pty.send("q").ends();
    };

    play_a_move_of_ultimate("--board 4 --first x", "4");
    history.start("").sees("‹       3x3       ›");
    history
        .start("")
        .sees("Resume")
        .send("r")
        .sees("Your move")
        .send("gy")
        .sees("gave up")
        .send("q")
        .ends();
    history.start("").sees("‹       3x3       ›");

    play_a_move_of_ultimate("--ultimate --first x", "1");
    history.start("").sees("‹    ultimate     ›");
}

#[test]
fn every_way_to_start_a_game_knows_who_was_last_at_the_keyboard() {
    let history = TempHistory::new();
    let mut as_o = history.start("--x easy --first o --names Bo,Ana");
    as_o.sees("O Ana").send("4q").ends();

    history.start("--o easy").sees("X Ana");
    history.start("").sees("Tic-Tac-Toe, Ana").sees("Ana vs Bo");
    history.start("classic --o easy").sees("row").send("1 1\n").sees("plays").send(CTRL_C).ends();

    let games = parse_json_lines(&fs::read_to_string(&history.file).unwrap());
    assert_eq!(games[0]["o_name"], "Ana");
    assert_eq!(games[1]["x_name"], "Ana");
}

/// Kills a program that is in the middle of the game 4, 0, 8, and asserts that the game can be resumed.
#[track_caller]
fn assert_three_moves_survive_a_kill(history: &TempHistory, mut playing: Pty) {
    // While the program runs, no other copy takes its game.
    assert_lacks(&history.start("").sees("q quit").text(), "Resume");
    assert_eq!(history.moves_and_results(), json!([]));

    playing.kill();
    let mut resumed = history.start("");
    resumed.sees("Resume the game").send("\r").sees("3. X 8");
    resumed.send("q").ends();

    assert_eq!(history.moves_and_results(), json!([[[4, 0, 8], null]]));
    let folder_of_drafts = history.file.with_extension("playing");
    assert!(!folder_of_drafts.exists());
}
