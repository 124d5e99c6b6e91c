//! Tests of the prompt, which asks for another game when one has ended.

use super::*;

/// Returns a rig at the prompt, a second after X has won the first game.
fn finished() -> Rig {
    let mut rig = Rig::game(people());
    rig.keys(X_WINS).is_on(On::Prompt).wait(1000);
    rig
}

/// Returns the top left part of an 80x24 window, which holds a 3x3 board and nothing else.
fn board_text(rig: &mut Rig) -> Vec<String> {
    const ROWS: usize = 20;
    const COLUMNS: usize = 42;
    let screen = rig.screen();
    screen.lines().take(ROWS).map(|line| line.chars().take(COLUMNS).collect()).collect()
}

#[test]
fn a_burst_past_the_winning_move_scores_one_win_and_no_more() {
    let mut rig = Rig::game(people());
    rig.keys("031425").shows("Game 1: X wins!").shows("Play another game?");
    assert_eq!(rig.score(), [1, 0, 0]);
    assert_eq!(rig.moves(), [0, 3, 1, 4, 2]);
}

#[test]
fn each_ending_scores_once() {
    for (keys, score) in [
        ("012345768", [1, 0, 0]),
        ("012346578", [1, 0, 0]),
        ("031485", [0, 1, 0]),
        ("408217356", [0, 0, 1]),
    ] {
        assert_eq!(Rig::game(people()).keys(keys).is_on(On::Prompt).score(), score);
    }
}

#[test]
fn yes_starts_a_fresh_game_with_no_stray_mark() {
    let empty_board = board_text(&mut Rig::game(people()));
    for keys in ["y", "\r", " ", "y\r", "yes\r", "\r\r", "  "] {
        let mut rig = finished();
        rig.keys(keys).is_on(On::Turn).shows("Game 2");
        assert_eq!(board_text(&mut rig), empty_board, "{keys:?}");
    }
}

#[test]
fn a_slowly_typed_yes_is_one_answer_too() {
    let mut rig = finished();
    rig.keys("y").wait(900).keys("e").wait(900).keys("s").wait(900).keys("\r");
    assert_eq!(rig.moves(), NO_MOVES);
}

#[test]
fn a_deliberate_enter_after_yes_places_a_mark() {
    assert_eq!(finished().keys("y").wait(600).keys("\r").moves(), [4]);
    assert_eq!(finished().keys("y←\r").moves(), [3]);
    assert_eq!(finished().keys("y ").moves(), [4]);
}

#[test]
fn no_shows_the_final_scores_and_only_a_further_enter_leaves() {
    for keys in ["n\r", "no\r"] {
        let mut rig = finished();
        assert!(!rig.keys(keys).is_on(On::FinalScores).has_quit);
        assert!(rig.keys("\r").has_quit);
    }
    finished().keys("n").keys(ESC).is_on(On::Prompt);
}

#[test]
fn a_double_enter_on_the_winning_move_leaves_the_result_up() {
    let mut rig = Rig::game(people());
    rig.keys("0314↓→\r").wait(150).keys("\r").is_on(On::Prompt);
    rig.wait(600).keys("\r").is_on(On::Turn);
}

#[test]
fn the_mouse_can_answer() {
    finished().click("y yes").is_on(On::Turn);
    assert!(
        finished().click("n no").is_on(On::FinalScores).wait(1000).click("Enter quit").has_quit
    );
}

#[test]
fn a_and_c_start_an_autoplayed_game() {
    finished().keys("a").is_on(On::Autoplay).shows("Game 2");
    assert_eq!(finished().keys("c").is_on(On::Autoplay).run(), AutoplayRun::Endless);
}

#[test]
fn the_log_runs_across_games_and_scrolls_back_to_the_first() {
    let mut rig = finished();
    for _ in 0..5 {
        rig.keys("y").keys(X_WINS);
    }
    rig.lacks("Game 1: X starts");
    rig.keys(&"⇞".repeat(9))
        .shows("Game 1: X starts")
        .keys(&"⇟".repeat(9))
        .shows("Game 6: X starts");
    // Back at the end, it follows the game again.
    rig.keys("y").keys(X_WINS).shows("Game 7: X starts");
}

#[test]
fn a_move_that_is_typed_after_the_end_leaves_the_result_up() {
    for late in ["l7", "h8", "a9", "c3", "n5", "p2", "q4", "t1", "112", "b99", ":a9"] {
        let mut rig = Rig::game(on_board(20, 3));
        rig.keys("a1\rb1\ra2\rb2\ra3\r").wait(1000).keys(late).keys("\r").wait(3000);
        assert!(!rig.is_on(On::Prompt).shows("▸  5. X A3").has_quit, "{late}");
        rig.keys("\r").is_on(On::Turn);
    }
}

#[test]
fn a_notice_goes_when_the_game_ends() {
    Rig::game(people()).keys("a4").shows("autoplay is on").wait(60_000).lacks("autoplay is on");
}

#[test]
fn a_long_reason_leaves_the_question_in_view_in_the_smallest_window() {
    Rig::game(people())
        .resize(40, 12)
        .keys("8402637")
        .wait(1000)
        .keys("↑")
        .shows("1 was better.")
        .shows("Play another game?");
}
