//! Tests of tips, undo, redo and the review.

use super::*;
use crate::players::Reply;
use crate::tui::model::Answer;

#[test]
fn tips_value_every_free_cell_and_mark_the_best() {
    let screen = Rig::game(people()).keys("840t").shows("Working out the tips").wait(0).screen();
    assert_eq!(screen.matches("loss in 2").count(), 2);
    assert_eq!(screen.matches("* best *").count(), 4);
}

#[test]
fn tips_do_not_change_the_reply() {
    for seed in 0..20 {
        let setup = Setup { seed, ..against(Level::Easy) };
        let with_tips = Rig::game(setup.clone()).keys("t").wait(0).keys("4").wait(1000).moves();
        let without_tips = Rig::game(setup).wait(0).keys("4").wait(1000).moves();
        assert_eq!(with_tips, without_tips);
    }
}

#[test]
fn undo_goes_back_to_the_person_and_the_same_move_gets_the_same_reply() {
    for seed in 0..20 {
        let mut rig = Rig::game(Setup { seed, ..against(Level::Random) });
        let played = rig.keys("4").wait(1000).moves();
        assert_eq!(rig.keys("u").wait(1000).moves(), NO_MOVES);
        assert_eq!(rig.keys("r").moves(), played);
        assert_eq!(rig.keys("u4").wait(1000).moves(), played);
    }
}

#[test]
fn between_people_undo_and_redo_go_one_move_at_a_time() {
    let mut rig = Rig::game(people());
    assert_eq!(rig.keys("408uu").moves(), [4]);
    assert_eq!(rig.keys("r").moves(), [4, 0]);
    rig.keys("2r").shows("nothing to redo").keys("uuuu").shows("Nothing to undo");
}

#[test]
fn the_computers_opening_move_cannot_be_undone() {
    let mut rig = Rig::game(Setup { first: StartRule::O, ..against(Level::Easy) });
    assert_eq!(rig.wait(1000).keys("u").shows("Nothing to undo").moves().len(), 1);
}

#[test]
fn undo_pauses_autoplay() {
    let mut rig = Rig::game(people());
    assert_eq!(rig.keys("c").wait(1300).keys("u").is_on(On::Turn).wait(9000).moves().len(), 2);
}

#[test]
fn an_answer_to_a_position_that_has_gone_leaves_no_mark() {
    for (keys, expected_moves) in [("u", vec![]), ("u0", vec![0]), ("\x1b1", vec![])] {
        let mut rig = Rig::game(against(Level::Expert));
        let job = rig.keys("4").app.job().unwrap();
        rig.keys(keys);
        let late_answer = Answer::Move(Reply::Move(Cell::new(8)));
        rig.app.on_answer(&job, late_answer, Duration::ZERO);
        rig.app.wake(Duration::from_secs(9));
        assert_eq!(rig.moves(), expected_moves);
    }
}

#[test]
fn playing_on_after_an_undo_from_the_prompt_is_not_scored_or_saved_again() {
    let mut rig = Rig::game(people());
    rig.keys(X_WINS).keys("u").is_on(On::Turn).keys("r").is_on(On::Prompt);
    rig.keys("u85").shows("Game 1 (practice): O wins!").keys("y").shows("Game 2");
    assert_eq!(rig.score(), [1, 0, 0]);
    assert_eq!(rig.saved.len(), 1);
}

#[test]
fn the_review_marks_the_mistake_and_steps_through_the_game_with_tips() {
    let mut rig = Rig::game(people());
    rig.keys("8402637")
        .wait(0)
        .shows("4. O 2   loses the game")
        .shows("let X make two lines at once");
    rig.keys("←←←←t").wait(0).shows("Move 4").shows("loss in 2");
    rig.keys(&"←".repeat(9)).wait(0).shows("After move 0 of 7");
    rig.keys(&"→".repeat(9)).is_on(On::Prompt).shows("let X make two lines at once");
}

#[test]
fn when_all_moves_are_equal_none_is_starred() {
    Rig::game(people()).keys("t").wait(0).shows("All equal: draw").lacks("*");
}
