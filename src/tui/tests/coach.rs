//! Tests of the mistakes that a review shows, of exploring and practice, and of puzzles.

use super::*;
use crate::engine::{Cancel, analyze};
use crate::game::Outcome;

/// The keys of a game in which O's move 4 allows a fork, and X wins.
const FORKED: &str = "8402637";

impl Rig {
    /// Plays a best move on 3x3, and waits for the reply.
    fn play_best_move(&mut self) -> &mut Self {
        let position = self.round().game.position();
        let analysis = analyze(position, &Cancel::default(), |_| {});
        let cell = analysis.best_moves.iter().next().unwrap();
        self.keys(&cell.to_string()).wait(1000)
    }

    fn x_has_won_three_in_a_row(&self) -> bool {
        self.app.session.scored.series.score.streak() == Some((Outcome::XWins, 3))
    }
}

#[test]
fn the_board_shows_a_mistake_with_the_better_cells_both_before_and_after_it() {
    let mut rig = Rig::game(people());
    rig.keys(FORKED).wait(1000).keys("↑").shows("Move 4: O's mark at 2").lacks("??");
    rig.shows("↑ mistake").shows("* better").keys("→").shows("↑ mistake").shows("* better");
    rig.keys("⇱").shows("After move 0 of 7").keys("↓").shows("Move 4").keys("⇲").shows("▸ 7. X 7");
    rig.click("5. X 6").shows("▸ 5. X 6");
}

#[test]
fn the_review_plays_a_reason_out_step_by_step_and_then_leaves_the_program_idle() {
    let mut rig = Rig::game(people());
    rig.keys("4108632").wait(1000).keys("⇱↓").resize(40, 12);

    let mut screens = vec![rig.screen()];
    while rig.app.deadline().is_some() {
        screens.push(rig.wait(1000).screen());
        assert!(screens.len() <= 4, "the play-out does not end");
    }
    insta::assert_snapshot!(screens.join("\n"));

    // A key does not wait for the play-out, and ends it.
    rig.keys("↑⇲").shows("7. X 2");
    assert_eq!(rig.app.deadline(), None);
}

#[test]
fn a_result_has_one_sentence_and_the_offer_of_a_lesson_and_no_seed() {
    let mut rig = Rig::game(against(Level::Expert));
    rig.until(|rig| rig.on() == On::Prompt, Rig::play_first_free_cell).wait(1000).lacks("Seed");
    insta::assert_snapshot!(rig.screen());
    rig.keys("\t").shows("Seed 1");
}

#[test]
fn a_whole_game_of_3x3_is_in_view_and_only_a_long_one_has_a_graph() {
    Rig::game(people())
        .keys("408217356")
        .wait(1000)
        .shows("Game 1: X starts")
        .shows("9. X 6")
        .shows("     draw")
        .lacks("ahead");
    let mut long = Rig::autoplay(on_board(7, 5), AutoplayRun::ONE);
    long.resize(100, 36).wait(60_000).shows("Who was ahead").keys("⇱").shows("│   ●──");
}

#[test]
fn up_goes_to_the_turning_point_first_and_an_unblocked_line_is_a_stop_too() {
    Rig::game(people())
        .keys("623071")
        .wait(1000)
        .keys("↑")
        .shows("Move 3")
        .shows("missed a way to win")
        .shows("2. O 2   could have lost")
        .shows("3. X 3   loses the game")
        .keys("↓")
        .shows("Move 5: O had two in a line")
        .keys("↑↑")
        .shows("Move 2");
}

#[test]
fn the_turning_point_of_a_long_game_is_said_and_marked_on_the_graph() {
    let mut rig = Rig::game(Setup { rules: rules(15, 15, 5), ..people() });
    for cell in "h8 h7 g8 f8 i8 k8 g7 g9 i9 f6 k11 a1 b15 j10 a15 a2 o1 a3 o15 a4 m1 a5".split(' ')
    {
        rig.keys(cell).keys("\r");
    }
    rig.wait(1000).is_on(On::Prompt).shows("! turning point");
    rig.keys("↑").shows("The game turned here.");
}

#[test]
fn exploring_moves_for_both_sides_steps_through_the_win_and_leaves_no_trace() {
    let mut rig = Rig::game(against(Level::Expert));
    rig.keys("1").wait(1000).until(|rig| rig.on() == On::Prompt, Rig::play_first_free_cell);
    let played = rig.moves();
    assert_eq!(rig.keys("⇱x41").wait(9000).shows("X can be sure to win").moves(), [4, 1]);
    rig.keys("u0").wait(0).lacks("sure to win");
    assert_eq!(rig.keys("u1").wait(0).keys("vvvvv").moves().len(), 7);
    assert_eq!(rig.shows("X wins!").keys(ESC).is_on(On::Prompt).moves(), played);
    assert_eq!(rig.finish().len(), 1);
    assert_eq!(rig.score(), [0, 1, 0]);
}

#[test]
fn practice_is_against_the_same_opponent_and_leaves_the_score_and_the_history_alone() {
    let mut rig = Rig::game(against(Level::Expert));
    rig.until(|rig| rig.on() != On::Turn, Rig::play_first_free_cell);
    let played = rig.moves();
    let before_the_mistake = &played[..rig.mistakes()[0].ply];

    assert_eq!(rig.keys("↑↑↑p").is_on(On::Turn).shows("Practice").moves(), before_the_mistake);
    rig.shows("expert").keys("a").wait(9000).shows("Try it again?");
    assert_eq!(rig.keys("y").moves(), before_the_mistake);
    assert_eq!(rig.keys(ESC).is_on(On::Prompt).moves(), played);
    rig.keys("p");
    assert_eq!(rig.finish().len(), 1);
    assert_eq!(rig.score(), [0, 1, 0]);
}

#[test]
fn a_puzzle_from_an_own_game_can_be_failed_retried_and_comes_back_after_a_restart() {
    let home = Home::new();
    home.welcome(people()).keys("2").keys(FORKED);
    let mut rig = home.welcome(people());
    rig.keys("p")
        .wait(0)
        .is_on(On::Puzzle)
        .shows("From your game")
        .shows("O to move and save the game");
    rig.keys("6")
        .wait(1000)
        .shows("Not cell 6")
        .shows("X makes two lines at 2")
        .shows("First try: 0 of 1");
    rig.keys("\rt").shows("Hint").keys("1").wait(0).shows("Right. X answers 7");

    let mut rig = home.welcome(people());
    rig.keys("p").wait(0).shows("First try: 0 of 1");
    for _ in 0..3 {
        rig.lacks("Missed before").keys("v").shows("The answer is").wait(1000).keys("\r").wait(0);
    }
    rig.shows("Missed before").shows("O to move and save the game");
    assert!(rig.finish().is_empty());
}

#[test]
fn a_solved_puzzle_counts_and_enter_brings_the_next() {
    // The same seed gives the same puzzle, so one rig can look up the answer for another.
    let revealed = Rig::new(people(), Route::Puzzles, None).wait(0).keys("v").screen();
    let (_, answer) = revealed.split_once("The answer is ").unwrap();
    let cell = &answer[..1];

    let mut rig = Rig::new(people(), Route::Puzzles, None);
    rig.wait(0)
        .keys(cell)
        .wait(1000)
        .shows("Solved!")
        .shows("If you have two in a line, take the win")
        .shows("First try: 1 of 1");
    rig.keys("\r").wait(0).shows("to move and win in one move");
}

#[test]
fn after_three_straight_wins_the_prompt_suggests_the_next_level_and_s_accepts() {
    let mut rig = Rig::game(against(Level::Random));
    rig.until(Rig::x_has_won_three_in_a_row, |rig| {
        // The y starts another game if one has just ended.
        rig.lacks("in a row").keys("y").play_best_move()
    });
    rig.shows("You win!").shows("3 wins in a row! Press s to play easy.").keys("s").is_on(On::Turn);
    assert_eq!(rig.setup(), against(Level::Easy));
}

#[test]
fn tips_on_a_large_board_name_the_defences_and_say_once_that_all_else_loses() {
    let mut rig = Rig::game(on_board(15, 5));
    rig.keys("g8\ra1\rh8\ra3\ri8\r:").keys(ESC).keys("t").wait(0).shows("All but F8 or J8 loses.");
    rig.lacks(" - ");
}

#[test]
fn n_skips_a_puzzle_on_a_board_with_a_column_n() {
    let mut rig = Rig::new(on_board(15, 5), Route::Puzzles, None);
    rig.wait(0).keys("n").wait(1000).shows("First try: 0 of 1").lacks("Seed");
}
