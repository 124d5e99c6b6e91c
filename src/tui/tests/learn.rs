//! Tests of the lessons, the test that follows them, and what the other screens say of them.

use super::*;
use crate::coach::{Advice, RuleOfThumb, StepPicture, Unit};

impl Rig {
    /// Returns the key of a cell that the lessons' rules of thumb advise.
    fn advised_cell(&self) -> String {
        let position = self.app.board().unwrap();
        let advice = Advice::in_position(&position).unwrap();
        advice.cells.iter().next().unwrap().to_string()
    }

    /// Plays a cell that the rules of thumb advise, and waits for what follows it.
    fn play_by_the_rules(&mut self) -> &mut Self {
        self.keys(&self.advised_cell()).wait(1000)
    }

    fn asks_for_a_move(&mut self) -> bool {
        self.screen().contains("Your move")
    }

    /// Plays by the rules of thumb until the open unit is passed, and the list of lessons is back.
    fn pass(&mut self) -> &mut Self {
        self.until(|rig| rig.on() == On::Lessons, Self::answer_or_go_on)
    }

    fn answer_or_go_on(&mut self) -> &mut Self {
        if self.asks_for_a_move() { self.play_by_the_rules() } else { self.keys("\r").wait(1000) }
    }
}

#[test]
fn the_rules_alone_pass_every_lesson_and_the_test_and_that_is_remembered() {
    let home = Home::new();
    let mut rig = home.welcome(people());
    rig.wait(0).shows("How never to lose").keys("5").is_on(On::Lessons);
    rig.keys("\r").pass().shows("You passed \"Take a win\"");
    home.welcome(people()).wait(0).shows("Next: Block");
    for _ in 0..4 {
        rig.keys("\r").pass();
    }
    rig.keys("\r").shows("Game 1 of").keys("t").shows("no hints");
    rig.pass().shows("You passed the test.").shows("in a row without losing");

    let mut later = home.welcome(people());
    later
        .wait(0)
        .shows("Test passed")
        .keys("\t")
        .wait(0)
        .shows("Lessons passed: 5 of 7, and the test");
}

#[test]
fn a_wrong_answer_is_played_out_to_the_loss_and_tried_again() {
    let mut rig = Rig::new(people(), Route::Learn(None), None);
    rig.keys("↓↓↓\r").shows("Play in a corner").keys("1").wait(0).shows("Watch what O does");
    let before_the_reply = rig.screen();
    assert_ne!(rig.wait(1300).shows("Watch what O does").screen(), before_the_reply);
    rig.wait(9000).shows("O wins that way").shows("That let O make a fork");
    assert_eq!(rig.app.deadline(), None);
    rig.keys("\r").shows("Your move").keys("0").wait(0).shows("Right!");
}

#[test]
fn a_last_answer_that_comes_together_with_quit_still_passes() {
    for (index, unit) in Unit::all().into_iter().enumerate().take(6) {
        let home = Home::new();
        let mut rig = home.welcome(people());
        rig.keys("5").keys(&"↓".repeat(index)).keys("\r");
        // No job runs and no time passes between a move and the look at the disk.
        while !home.history.passed_lessons(&Name::default()).contains(unit) {
            assert!(!rig.wait(1000).screen().contains("Passed!"), "{unit:?} was shown first");
            let keys = if rig.asks_for_a_move() { rig.advised_cell() } else { "\r".into() };
            rig.keys(&keys);
        }
        rig.shows("Passed!").wait(1000);
        assert_eq!(rig.app.deadline(), None, "the tick must leave the program idle");
    }
}

#[test]
fn the_lesson_on_forks_shows_one_before_it_asks_for_one() {
    let mut rig = Rig::new(people(), Route::Learn(None), None);
    rig.keys("↓↓\r").shows("This is a fork").lacks("Your move");
    rig.keys("\r").shows("O blocks one line").wait(1000).play_by_the_rules().shows("You win!");
}

#[test]
fn a_first_hint_draws_on_the_board_and_a_second_marks_the_cell() {
    let board_of = |rig: &mut Rig| {
        let screen = rig.screen();
        screen.lines().take(19).collect::<String>()
    };
    let mut rig = Rig::new(people(), Route::Learn(None), None);
    rig.keys("↓\r").play_by_the_rules().keys("\r").shows("Step 2");

    let without_hint = board_of(&mut rig);
    let with_first_hint = board_of(rig.keys("t"));
    assert_ne!(with_first_hint, without_hint);
    assert!(!with_first_hint.contains('*'));
    assert!(board_of(rig.keys("t")).contains('*'));
}

#[test]
fn a_loss_in_the_test_is_shown_and_tried_again_and_then_a_new_round_starts() {
    let mut rig = Rig::new(people(), Route::Learn(None), None);
    rig.keys("↑↑↑\r");
    let must_block = |rig: &Rig| {
        let advice = Advice::in_position(&rig.app.board().unwrap());
        let has_a_choice = rig.app.board().unwrap().free().len() > 1;
        has_a_choice && advice.is_some_and(|advice| advice.rule == RuleOfThumb::Block)
    };
    rig.until(must_block, Rig::answer_or_go_on);

    let position = rig.app.board().unwrap();
    let blocks = position.completing_cells(position.turn().other());
    let wrong_cell = (position.free() - blocks).iter().next().unwrap();
    rig.keys(&wrong_cell.to_string())
        .wait(9000)
        .shows("O had two in a line. You needed to block it.");

    rig.keys("\r").wait(1000).shows("Try this game again");
    while rig.asks_for_a_move() {
        rig.play_by_the_rules();
    }
    rig.shows("You got through it").keys("\r").shows("Game 1 of");
}

#[test]
fn the_test_says_why_it_has_grown() {
    let mut rig = Rig::new(people(), Route::Learn(None), None);
    rig.keys("↑↑↑\r").shows("Game 1 of 6").keys("0").wait(1000);
    while rig.asks_for_a_move() {
        rig.play_by_the_rules();
    }
    rig.lacks("of 6").shows("a new way to play");
}

#[test]
fn a_skipped_lesson_is_not_passed() {
    let home = Home::new();
    home.welcome(people()).keys("5\rn").is_on(On::Lessons).shows("▸   Block").lacks("✓");
    assert!(home.history.passed_lessons(&Name::default()).0.is_empty());
}

#[test]
fn the_hint_of_each_step_in_ultimate_solves_it() {
    let mut rig = Rig::new(people(), Route::Learn(None), None);
    rig.keys("↑↑");
    for _ in 0..2 {
        rig.keys("\r");
        for _ in 0..4 {
            rig.keys("tt").click("*").wait(1000).shows("Right!").keys("\r").wait(1000);
        }
        rig.shows("You passed");
    }
}

#[test]
fn a_loss_leads_to_its_lesson_and_is_counted_as_a_mistake() {
    let home = Home::new();
    let mut rig = home.welcome(against(Level::Expert));
    rig.keys("1").until(|rig| rig.on() == On::Prompt, Rig::play_first_free_cell);
    rig.shows("You lost")
        .shows("you needed to block at 6")
        .shows("Press s for a lesson")
        .keys("s")
        .shows("Step 1");
    rig.keys(ESC)
        .is_on(On::Prompt)
        .keys("\t")
        .wait(0)
        .shows("Your commonest mistake: not blocking");
    home.welcome(people()).wait(0).shows("1 of your mistakes to practise");
}

#[test]
fn every_sentence_of_a_lesson_is_whole_in_the_smallest_window() {
    for (index, unit) in Unit::all().into_iter().enumerate().take(5) {
        let Unit::Lesson(lesson) = unit else { continue };
        let mut rig = Rig::new(people(), Route::Learn(None), None);
        rig.resize(40, 12).keys(&"↓".repeat(index)).keys("\r");
        for step in lesson.steps {
            if step.picture == StepPicture::ForkThenBlock {
                rig.keys("\r").wait(1000);
            }
            rig.shows_every_word_of(&step.instruction_for(0));
            while rig.asks_for_a_move() {
                rig.play_by_the_rules();
            }
            rig.keys("\r").wait(1000);
        }
    }
}
