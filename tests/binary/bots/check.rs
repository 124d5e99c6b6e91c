//! `check` on one player: its verdict, and how it explains a fault.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::class_folder::ClassFolder;
use crate::pipe::{
    FAILURE, PROGRAM, Run, WRONG_USAGE, assert_contains, assert_lacks, command, run, run_command,
};
use crate::python_bots::{
    PYTHON, command_with_bot, crashing_bot, example_bot, retry_if_bot_starts_late, run_with_bot,
};

/// Checks a player that is perfect, except that its `minimax` begins with this Python code.
///
/// The code can use `cells`, which is the board as one list, and `times_here()`, which counts its own
/// calls from 1. The dice of `random` are seeded, so the player does the same in every run.
fn check_perfect_player_except(code: &str) -> Run {
    let indented_code = code.replace('\n', "\n    ");
    let player = format!(
        "
import itertools, random, time
random.seed(1)
times_here = itertools.count(1).__next__

def minimax(board):
    cells = sum(board, [])
    {indented_code}
    return perfect_move(board)
"
    );
    let class = ClassFolder::new();
    class.write_with_solver("odd.py", &player);
    class.run("check", &["odd.py"])
}

/// Asserts that a player was found to be perfect only as far as a sample can show, because it varies.
#[track_caller]
fn assert_seen_to_vary(checked: &Run) {
    assert_eq!(checked.exit_code, 0);
    assert_contains(&checked.stdout, "sample of its play was seen: it gave different answers");
    // On a slow machine `check` says that it is waiting. It must have nothing else to say.
    for notice in checked.stderr.lines() {
        assert!(notice.starts_with("Waiting for"), "{notice}");
    }
}

#[test]
fn check_grades_by_its_exit_code_and_shows_the_shortest_mistake() {
    let imperfect = run_with_bot("check BOT", &example_bot());
    assert_eq!(imperfect.exit_code, FAILURE);
    insta::assert_snapshot!(imperfect.stdout.replace(PYTHON, "python"));

    let our_brain = format!("bot:'{PROGRAM}' brain");
    let brains_report = run_with_bot("check BOT --misere --format json", &our_brain).first_json();
    assert_eq!(brains_report["verdict"], "perfect");
    assert_contains(&run("check expert").success(), "is perfect");

    let crash_report = run_with_bot("check BOT --format json", &crashing_bot()).first_json();
    assert_eq!(crash_report["mistake"]["moves"], json!([]));
    let crash_text = run_with_bot("check BOT", &crashing_bot()).stdout;
    assert_contains(&crash_text, "made no move. It forfeited");
    assert_contains(&crash_text, "\n  ZeroDivisionError");

    run("check expert --board 5").assert_fails(WRONG_USAGE, "16 cells at most");
}

#[test]
fn a_player_that_never_answers_is_waited_for_with_a_notice_and_is_then_late() {
    let class = ClassFolder::new();
    let mut program = class.command("check", &["slow.py"]).spawn().unwrap();
    let mut notices = BufReader::new(program.stderr.take().unwrap()).lines();
    let first_notice = notices.next().unwrap().unwrap();
    program.kill().unwrap();
    program.wait().unwrap();
    assert_contains(&first_notice, "Waiting for slow.py");

    let report = class.run("check --move-time 1 --format json", &["slow.py"]).first_json();
    assert_eq!(report["verdict"], "late");
}

#[test]
fn a_late_player_is_told_of_the_option_and_is_not_called_imperfect() {
    let class = ClassFolder::new();
    let late = retry_if_bot_starts_late(|| class.run("check --move-time 50", &["slow.py"]));
    assert_contains(&late.stdout, "--move-time");
    assert_lacks(&late.stdout, "flush");
    assert_lacks(&late.stdout, "not perfect");
}

#[test]
fn swapped_rows_and_columns_are_suggested_only_where_they_explain_the_answers() {
    let class = ClassFolder::new();
    assert_contains(&class.run("check", &["it's swapped.py"]).stdout, "rows and columns swapped");
    assert_lacks(&class.run("check", &["first.py"]).stdout, "swapped");
}

#[test]
fn asking_about_every_position_does_not_restart_a_player_for_each_taken_cell() {
    let class = ClassFolder::new();
    let report =
        class.run("check --all --log log --format json", &["it's swapped.py"]).first_json();
    assert_eq!(report["right"], 2374);

    let start_count = class.read("log").matches("> START").count();
    assert!(start_count <= 3, "{start_count}");
}

#[test]
fn a_rare_random_move_is_caught() {
    // The first pass has 1,069 questions, so the random moves begin while those are asked a second time.
    let checked = check_perfect_player_except(
        "
if times_here() > 1500:
    free_cells = [index for index in range(9) if cells[index] is None]
    return divmod(random.choice(free_cells), 3)",
    );
    assert_contains(&checked.stdout, "is not perfect");
}

/// The player's dice are seeded and the questions are counted, so this cannot fail by chance.
#[test]
fn a_player_that_varies_is_not_proven() {
    let checked = check_perfect_player_except(
        "
if not any(cells):
    time.sleep(0.3)
    return divmod(random.randrange(9), 3)",
    );
    assert_seen_to_vary(&checked);
}

/// Checks a player that is slow to open. It opens in the centre so many times, and then in a corner.
fn check_player_that_repeats_its_opening(times: usize) -> Run {
    check_perfect_player_except(&format!(
        "
if not any(cells):
    time.sleep(0.3)
    return (1, 1) if times_here() <= {times} else (0, 0)"
    ))
}

#[test]
fn a_slow_player_is_asked_to_open_seven_times_and_no_more() {
    assert_seen_to_vary(&check_player_that_repeats_its_opening(6));
    assert_contains(&check_player_that_repeats_its_opening(7).stdout, "is perfect");
}

#[test]
fn a_slow_answer_to_the_other_sides_opening_is_asked_for_twice() {
    let checked = check_perfect_player_except(
        "
if cells[4] == 'X' and cells.count(None) == 8:
    time.sleep(0.3)
    return (0, 0) if times_here() == 1 else (2, 2)",
    );
    assert_seen_to_vary(&checked);
}

#[test]
fn a_mistake_that_a_fresh_process_does_not_make_is_told_apart() {
    let play_first_free_cell = "return divmod(cells.index(None), 3)";

    let goes_stale =
        check_perfect_player_except(&format!("if times_here() > 20: {play_first_free_cell}"));
    assert_eq!(goes_stale.exit_code, FAILURE);
    assert_contains(&goes_stale.stdout, "started afresh");

    let always_wrong = check_perfect_player_except(play_first_free_cell);
    assert_lacks(&always_wrong.stdout, "started afresh");
}

#[test]
fn a_value_together_with_a_move_is_explained() {
    let checked = check_perfect_player_except("return (0, (0, 1))");
    assert_contains(&checked.stdout, "return only the move");
}

#[test]
fn every_order_of_moves_is_tried_on_3x3() {
    // This bot is right after the cells 8, 4 and 0, but after 0, 4 and 8 it takes a corner.
    let depends_on_order = "
import sys
for line in sys.stdin:
    command = line.strip()
    if command == 'START 3':
        print('OK', flush=True)
    elif command == 'BOARD':
        moves = []
    elif command[0].isdigit():
        moves.append(command)
    elif command == 'DONE' and moves == ['0,2,2', '1,1,1', '2,0,2']:
        print('0,0', flush=True)
    elif command == 'DONE':
        board = [[None] * 3 for _ in range(3)]
        for ply, move in enumerate(moves):
            column, row, _owner = map(int, move.split(','))
            board[row][column] = 'X' if ply % 2 == 0 else 'O'
        row, column = perfect_move(board)
        print(f'{column},{row}', flush=True)
";
    let class = ClassFolder::new();
    class.write_with_solver("book.py", depends_on_order);
    let mut checking =
        command_with_bot("check --format json BOT", &format!("bot:{PYTHON} book.py"));
    let report = run_command(checking.current_dir(class.path())).first_json();
    assert_eq!(report["mistake"]["moves"], json!([0, 4, 8, 6]));
    assert_eq!(report["sampled"], false);

    let larger_board = run("check expert --board 4x3 --win 3 --format json").first_json();
    assert_eq!(larger_board["verdict"], "perfect");
}

#[test]
fn a_file_that_is_named_as_a_bot_gets_the_spelling_that_works() {
    let class = ClassFolder::new();
    class.write("mybot", "");
    let advice_for_script = format!("Try \"bot:{PYTHON} first.py\"");

    for (name, advice) in [
        ("bot:first.py", advice_for_script.as_str()),
        ("bot:first", advice_for_script.as_str()),
        ("bot:mybot", "bot:./mybot"),
    ] {
        let checked = run_command(command("check").arg(name).current_dir(class.path()));
        checked.assert_fails(FAILURE, advice);
    }
}
