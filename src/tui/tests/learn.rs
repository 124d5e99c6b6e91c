//! Tests of the lessons, the test that follows them, and what the other screens say of them.

use super::*;
use crate::coach::{Advice, Unit};

impl Rig {
    /// Plays a cell that the lessons' rules of thumb advise, and waits for its judgement.
    fn play_by_the_rules(&mut self) -> &mut Self {
        let position = self.app.board().unwrap();
        let advice = Advice::in_position(&position).unwrap();
        let cell = advice.cells.iter().next().unwrap();
        self.keys(&cell.to_string()).wait(1000)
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
    rig.keys("\r").shows("Traps left: 7").keys("t").shows("no hints").pass().shows("all 7 traps");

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
    rig.keys("↓↓↓\r").shows("only a corner is safe").keys("1").wait(0).shows("Watch what O does");
    let before_the_reply = rig.count_block_characters();
    assert!(rig.wait(900).count_block_characters() > before_the_reply);
    rig.wait(9000).shows("O wins that way").shows("you must block");
    assert_eq!(rig.app.deadline(), None);
    rig.keys("\r").shows("Your move").keys("0").wait(0).shows("Right!");
}

#[test]
fn a_skipped_lesson_is_not_passed() {
    let home = Home::new();
    home.welcome(people()).keys("5\rn").is_on(On::Lessons).shows("▸   Block").lacks("✓");
    assert!(home.history.passed_lessons().0.is_empty());
}

#[test]
fn the_hint_of_each_step_in_ultimate_solves_it() {
    let mut rig = Rig::new(people(), Route::Learn(None), None);
    rig.keys("↑↑");
    for _ in 0..2 {
        rig.keys("\r");
        for _ in 0..4 {
            rig.keys("t").click(" * ").wait(1000).shows("Right!").keys("\r").wait(1000);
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
        .shows("you played")
        .shows("Press s for the lesson")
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
            rig.shows_every_word_of(&step.instruction_for(0));
            while rig.asks_for_a_move() {
                rig.play_by_the_rules();
            }
            rig.keys("\r").wait(1000);
        }
    }
}
