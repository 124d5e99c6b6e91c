//! A folder of students' players, graded and ranked.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::bots::{PYTHON, allow_ample_time, example, once_the_bot_starts_in_time, with_bot};
use crate::pipe::{Run, command, finish, run};

const PERFECT: &str = r#"
from functools import cache
print("loading")
LINES = [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]
@cache
def best(cells):
    if any(cells[a] and cells[a] == cells[b] == cells[c] for a, b, c in LINES):
        return -1, None
    mark = "X" if cells.count(None) % 2 else "O"
    moves = [(-best(cells[:i] + (mark,) + cells[i + 1:])[0], i) for i in range(9) if not cells[i]]
    return max(moves, default=(0, None))
def minimax(board):
    print("thinking")
    return divmod(best(tuple(sum(board, [])))[1], 3)
"#;

fn class() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("perfect.py", PERFECT.into()),
        ("it's swapped.py", PERFECT.replace("[1], 3)", "[1], 3)[::-1]")),
        ("first.py", "def minimax(b): return divmod(sum(b, []).index(None), 3)".into()),
        ("slow.py", "import os, time\np = os.getppid()\ndef minimax(b):\n while os.getppid() == p: time.sleep(0.1)".into()),
        ("broken.py", "open('starts', 'a').write('.')\n1 / 0".into()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn teacher(class: &TempDir, args: &str, files: &[&str]) -> Command {
    let with = format!("{PYTHON} '{}/examples/cs50.py'", env!("CARGO_MANIFEST_DIR"));
    let mut command = command(args);
    command.current_dir(class).args(["--with", &with]).args(files);
    allow_ample_time(&mut command);
    command
}

fn teach(class: &TempDir, args: &str, files: &[&str]) -> Run {
    finish(&mut teacher(class, args, files), b"")
}

#[test]
fn a_class_is_graded_a_row_each_in_order() {
    let files = ["perfect.py", "first.py", "broken.py", "expert"];
    let graded = teach(&class(), "check --all --format json", &files);
    let rows = graded.objects();
    assert!(rows.iter().map(|row| &row["player"]).eq(files.iter()) && graded.code == 1);
    assert!(
        rows.iter()
            .map(|row| &row["verdict"])
            .eq(["perfect", "mistake", "forfeit", "perfect"].iter())
    );
    assert_eq!([&rows[0]["right"], &rows[2]["right"], &rows[2]["asked"]], [4520, 0, 4520]);
    assert!(rows[2]["mistake"]["forfeit"].as_str().unwrap().contains("broken.py\", line 2"));
}

#[test]
fn a_player_that_never_answers_is_waited_for_with_a_notice_and_is_then_late() {
    let class = class();
    let mut waiting = teacher(&class, "check", &["slow.py"]).spawn().unwrap();
    let notice = BufReader::new(waiting.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    waiting.kill().and_then(|()| waiting.wait()).unwrap();
    assert!(notice.contains("Waiting for slow.py"), "{notice}");
    let graded = teach(&class, "check --move-time 1 --format json", &["slow.py"]);
    assert_eq!(graded.objects()[0]["verdict"], "late");
}

#[test]
fn swapped_rows_and_columns_are_suggested_only_where_they_explain_the_answers() {
    let class = class();
    assert!(teach(&class, "check", &["it's swapped.py"]).out.contains("rows and columns swapped"));
    assert!(!teach(&class, "check", &["first.py"]).out.contains("swapped"));
    let late =
        once_the_bot_starts_in_time(|| teach(&class, "check --move-time 50", &["slow.py"])).out;
    assert!(
        late.contains("--move-time") && !late.contains("flush") && !late.contains("not perfect"),
        "{late}"
    );
}

#[test]
fn asking_about_every_position_does_not_restart_a_player_for_each_taken_cell() {
    let class = class();
    let graded = teach(&class, "check --all --log log --format json", &["it's swapped.py"]);
    assert_eq!(graded.objects()[0]["right"], 2374);
    assert!(fs::read_to_string(class.path().join("log")).unwrap().matches("> START").count() <= 3);
}

/// The perfect player, with this line at the start of `minimax`.
fn perfect_but(class: &TempDir, line: &str) -> Run {
    let player = format!(
        "import random, time\nrandom.seed(1)\nseen = []{}",
        PERFECT.replace("print(\"thinking\")", line)
    );
    fs::write(class.path().join("odd.py"), player).unwrap();
    teach(class, "check", &["odd.py"])
}

#[test]
fn a_rare_random_move_is_caught() {
    let free = "[divmod(n, 3) for n, cell in enumerate(sum(board, [])) if not cell]";
    // The first pass has between 500 and 1,000 questions, so it comes when they are asked again.
    let late = format!("seen.append(0)\n    if len(seen) > 1000: return random.choice({free})");
    assert!(perfect_but(&class(), &late).out.contains("is not perfect"));
}

/// Checks that the player was found to be perfect as far as a sample can show, because it varies.
#[track_caller]
fn assert_seen_to_vary(checked: &Run) {
    assert_eq!(checked.code, 0);
    assert!(checked.out.contains("no proof: it gave different answers"), "{}", checked.out);
    // On a slow machine `check` says that it is waiting. It must have nothing else to say.
    assert!(checked.err.lines().all(|line| line.starts_with("Waiting for")), "{}", checked.err);
}

/// The player's dice are seeded and the questions are counted, so this cannot fail by chance.
#[test]
fn a_player_that_varies_is_not_proven() {
    let opens_at_random =
        "if not any(sum(board, [])): time.sleep(0.3); return divmod(random.randrange(9), 3)";
    assert_seen_to_vary(&perfect_but(&class(), opens_at_random));
}

#[test]
fn a_slow_player_is_asked_to_open_seven_times_and_no_more() {
    let changes_its_opening_at = |question: usize| {
        format!(
            "if not any(sum(board, [])):
        time.sleep(0.3)
        seen.append(0)
        return (1, 1) if len(seen) < {question} else (0, 0)"
        )
    };
    assert_seen_to_vary(&perfect_but(&class(), &changes_its_opening_at(7)));
    assert!(perfect_but(&class(), &changes_its_opening_at(8)).out.contains("is perfect"));
}

#[test]
fn a_slow_answer_to_the_other_sides_opening_is_asked_for_twice() {
    let changes_its_corner = "if sum(board, []) == [None] * 4 + ['X'] + [None] * 4:
        time.sleep(0.3)
        seen.append(0)
        return (0, 0) if len(seen) == 1 else (2, 2)";
    assert_seen_to_vary(&perfect_but(&class(), changes_its_corner));
}

#[test]
fn a_mistake_that_a_fresh_process_does_not_make_is_told_apart() {
    let first_free = "return divmod(sum(board, []).index(None), 3)";
    let stale =
        perfect_but(&class(), &format!("seen.append(0)\n    if len(seen) > 20: {first_free}"));
    assert!(stale.code == 1 && stale.out.contains("Started afresh"), "{}", stale.out);
    assert!(!perfect_but(&class(), first_free).out.contains("Started afresh"));
}

#[test]
fn a_value_together_with_a_move_is_explained() {
    assert!(perfect_but(&class(), "return (0, (0, 1))").out.contains("return only the move"));
}

#[test]
fn every_order_of_moves_is_tried_on_3x3() {
    let class = class();
    // Right after cells 8, 4 and 0, but after 0, 4 and 8 it takes a corner.
    let book = "order.append(word)\n        owners[row, column] = owner";
    let wrong = "move = (0, 0) if order[-3:] == ['0,2,2', '1,1,1', '2,0,2'] and len(owners) == 3 else minimax(";
    let adapter = include_str!("../../examples/cs50.py")
        .replace("owners[row, column] = owner", book)
        .replace("move = minimax(", wrong)
        .replace("for line in questions", "order = []\nfor line in questions");
    fs::write(class.path().join("book.py"), adapter).unwrap();
    let bot = format!("bot:{PYTHON} book.py perfect.py");
    let row =
        &finish(with_bot("check --format json BOT", &bot).current_dir(&class), b"").objects()[0];
    assert_eq!(json!([row["mistake"]["moves"], row["sampled"]]), json!([[0, 4, 8, 6], false]));
    assert_eq!(
        run("check expert --board 4x3 --win 3 --format json").objects()[0]["verdict"],
        "perfect"
    );
}

#[cfg(unix)]
#[test]
fn rows_come_as_they_are_ready_and_ctrl_c_prints_all_that_are() {
    let class = class();
    let files = ["first.py", "slow.py", "broken.py", "slow.py"];
    let grading = teacher(&class, "check --threads 2 --format csv --log log", &files);
    let mut grading = crate::pipe::spawn_with_default_signals(&grading);
    let mut rows = BufReader::new(grading.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(rows.nth(1).unwrap().starts_with("first.py,mistake"));
    // The second slow player is started only once the broken one is done. But the program uses no
    // more threads than there are cores, and one thread never gets past the first slow player.
    let has_two_threads = std::thread::available_parallelism().is_ok_and(|cores| cores.get() >= 2);
    let slow_players_started = if has_two_threads { 2 } else { 1 };
    let log = || fs::read_to_string(class.path().join("log")).unwrap();
    while log().matches("slow.py] > START").count() < slow_players_started {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    crate::pipe::signal(&grading, rustix::process::Signal::INT);
    if has_two_threads {
        assert!(rows.next().unwrap().starts_with("broken.py,forfeit"));
    }
    assert!(rows.next().is_none());
    assert_eq!(crate::pipe::code(grading.wait().unwrap()), 130);
}

#[test]
fn a_file_that_is_named_as_a_bot_gets_the_spelling_that_works() {
    let class = class();
    fs::write(class.path().join("mybot"), "").unwrap();
    let script = format!("Try \"bot:{PYTHON} first.py\"");
    for (name, advice) in
        [("bot:first.py", &*script), ("bot:first", &script), ("bot:mybot", "bot:./mybot")]
    {
        finish(command("check").arg(name).current_dir(&class), b"").fails(1, advice);
    }
}

#[test]
fn bots_that_do_not_start_are_given_up_and_win_nothing() {
    let class = class();
    let played =
        teach(&class, "match --threads 1 --format json", &["broken.py", "broken.py", "easy"]);
    let rows = played.objects();
    assert_eq!(
        [&rows[0]["wins"], &rows[1]["wins"], &rows[2]["wins"], &rows[2]["forfeits"]],
        [40, 0, 0, 40]
    );
    assert_eq!(rows[0]["against"][1], json!({"entry": 2, "wins": 20, "draws": 0, "losses": 0}));
    // Each is also started and ended once before the games, to see that its command exists.
    assert!((6..=8).contains(&fs::read(class.path().join("starts")).unwrap().len()));
    assert_eq!(played.err.lines().filter(|line| line.contains("forfeited 40 games")).count(), 2);
}

#[test]
fn a_bot_that_does_not_start_wins_nothing_from_one_that_crashes_at_its_first_move() {
    let class = class();
    fs::write(class.path().join("crash.py"), "def minimax(b): 1 / 0").unwrap();
    let rows = teach(&class, "match --games 2 --format json", &["crash.py", "broken.py"]).objects();
    let wins = |entry: u64| &rows.iter().find(|row| row["entry"] == entry).unwrap()["wins"];
    assert_eq!([wins(1), wins(2)], [1, 0]);
}

#[test]
fn repeated_games_are_no_evidence_and_random_moves_vary_them() {
    let (class, files) = (class(), ["perfect.py", "first.py"]);
    assert!(teach(&class, "match --games 50", &files).ok().contains("Only 2 of the 50 games"));
    let varied = teach(&class, "match --games 50 --random-moves 3 --format json", &files).objects();
    assert!(varied[0]["distinct"].as_u64() > Some(40));
    run("match easy easy --random-moves 9").fails(2, "no win at hand");
}

#[test]
fn every_game_between_two_levels_is_evidence() {
    let row = &run("match expert hard --games 20000 --format json").objects()[0];
    let [low, high] = ["low", "high"].map(|end| row[end].as_f64().unwrap());
    assert!(row["counted"] == 20000 && row["distinct"].as_u64() < Some(5000), "{row}");
    assert!(0.51 < low && high < 0.525, "{row}");
}

#[test]
fn games_are_saved_in_order_and_the_log_has_the_whole_exchange() {
    let folder = tempfile::tempdir().unwrap();
    let [saves, log] = ["saves", "log"].map(|name| folder.path().join(name));
    let mut playing = with_bot("match BOT easy hard", &example());
    finish(playing.arg("--save").arg(&saves).arg("--log").arg(&log), b"").ok();
    let saved = Run { code: 0, out: fs::read_to_string(saves).unwrap(), err: String::new() };
    assert!(saved.objects().iter().map(|game| game["game"].as_u64().unwrap()).eq(1..=60));
    let log = fs::read_to_string(log).unwrap();
    assert!(
        ["# Game 1 begins", "> START 3", "< OK", "> INFO win 3", "> DONE", "< 1,1", "> END"]
            .iter()
            .all(|line| log.contains(line))
    );
}
