//! What is saved, by the full-screen game and by `classic`.

use std::fs;
use std::path::PathBuf;

use portable_pty::CommandBuilder;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::pipe;
use crate::pty::{PROGRAM, Pty};

struct Home {
    _folder: tempfile::TempDir,
    file: PathBuf,
}

impl Home {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { file: folder.path().join("history.jsonl"), _folder: folder }
    }

    fn start(&self, args: &str) -> Pty {
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(args.split_whitespace());
        command.env("TICTACTOE_HISTORY", &self.file);
        Pty::spawn(command)
    }

    /// Each saved game's moves and result.
    fn games(&self) -> Value {
        let text = fs::read_to_string(&self.file).unwrap_or_default();
        let games = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        games.map(|game| json!([game["moves"], game["result"]])).collect()
    }
}

#[test]
fn a_game_whose_result_was_shown_survives_a_kill() {
    let home = Home::new();
    home.start("--x human --first x")
        .sees("to move")
        .send("03142")
        .sees("X wins!")
        .signal(Signal::KILL);
    assert_eq!(home.games(), json!([[[0, 3, 1, 4, 2], "x"]]));
}

#[test]
fn an_unfinished_game_is_saved_on_a_hang_up_and_resumed_on_its_own_board() {
    let home = Home::new();
    let mut pty = home.start("--x human --first x --board 4 --win 3");
    pty.sees("to move").send("0\r4\r").sees("2. O 4");
    pty.hang_up("h");
    let mut pty = home.start("");
    pty.sees("Resume the game")
        .sees("4x4, 3 in a row")
        .send("r1\r5\r2\r")
        .sees("X wins!")
        .send("q")
        .ends();
    assert_eq!(home.games(), json!([[[0, 4], null], [[0, 4, 1, 5, 2], "x"]]));

    let mut pty = home.start("");
    assert!(!pty.sees("q quit").text().contains("Resume"));
    pty.send("\r").sees("4x4, 3 in a row").sees("O wins");
    home.start("--board 5").sees("q quit").send("\r").sees("5x5, 4 in a row");
}

#[test]
fn autoplay_piped_games_and_no_history_save_nothing() {
    let home = Home::new();
    home.start("--games 3 --speed max").sees("Play another game?").send("q").ends();
    home.start("--no-history --x human --first x").sees("to move").send("03142q").ends();
    pipe::finish(
        pipe::command("classic").env("TICTACTOE_HISTORY", &home.file),
        b"1 1\n2 1\n1 2\n2 2\n1 3\n",
    )
    .ok();
    assert!(!home.file.exists());
}

#[test]
fn classic_at_a_terminal_saves_finished_and_interrupted_games() {
    let home = Home::new();
    assert_eq!(
        home.start("classic").send("3 1\n2 1\n3 2\n2 2\n3 3\n").sees("Player X wins!").ends(),
        0
    );
    assert_eq!(
        home.start("classic").send("2 2\n").sees("player O enter row").send("\x03").ends(),
        130
    );
    assert_eq!(home.games(), json!([[[0, 3, 1, 4, 2], "x"], [[4], null]]));
}

#[test]
fn when_saving_fails_the_screen_says_so_and_play_goes_on() {
    let home = Home::new();
    fs::create_dir(&home.file).unwrap();
    let mut pty = home.start("--x human --first x");
    pty.sees("to move").send("03142").sees("was not saved").send("y4").sees("1. X 4");
    assert_eq!(pty.send("\t").sees("Cannot read the history").send("q").ends(), 0);
    assert!(pty.text().contains("was not saved to"));
}

#[test]
fn the_score_view_lists_past_games_and_names_a_damaged_line() {
    let home = Home::new();
    fs::write(&home.file, format!("{}{{\"version\":1,", include_str!("../data/history-v1.jsonl")))
        .unwrap();
    let mut pty = home.start("");
    pty.sees("q quit").send("\t").sees("Skipped line 7").send("j\r").sees("Past game: ");
}

#[test]
fn quitting_in_mid_game_says_how_to_go_on() {
    let home = Home::new();
    let mut pty = home.start("--x human --first x");
    pty.sees("to move").send("4q").sees("Your game is saved").sees("--history").ends();
    let mut pty = home.start("--x human --first x");
    pty.sees("to move").send("q").ends();
    assert!(!pty.text().contains("saved"));
}

#[test]
fn a_file_size_limit_makes_a_notice_and_not_a_crash() {
    let home = Home::new();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", "ulimit -f 0; exec \"$0\" --x human --first x", PROGRAM]);
    command.env("TICTACTOE_HISTORY", &home.file);
    let mut pty = Pty::spawn(command);
    assert_eq!(pty.sees("to move").send("03142").sees("was not saved").send("q").ends(), 0);
}

#[test]
fn a_game_in_progress_survives_a_kill_and_adds_one_line() {
    let play_in_full_screen: fn(&mut Pty) = |pty| {
        pty.sees("to move").send("4081").sees("4. O 1");
        pty.send("u").until("the undo", |pty| !pty.text().contains("4. O 1")).sees("3. X 8");
    };
    let play_in_classic: fn(&mut Pty) = |pty| {
        pty.sees("row").send("2 2\n3 1\n1 3\n").sees("| | |X|");
    };
    for (args, play) in [("--x human --first x", play_in_full_screen), ("classic", play_in_classic)]
    {
        let home = Home::new();
        let mut first = home.start(args);
        play(&mut first);
        // While it runs, its game is its own.
        assert!(!home.start("").sees("q quit").text().contains("Resume"));
        assert_eq!(home.games(), json!([]));
        first.kill();
        home.start("").sees("Resume the game").send("\r").sees("3. X 8").send("q").ends();
        assert_eq!(home.games(), json!([[[4, 0, 8], null]]));
        assert!(!home.file.with_extension("playing").exists());
    }
}
