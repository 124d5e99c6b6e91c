//! Tests of a person's turn: the cursor, placing a mark, and waiting for the reply.

use super::*;
use crate::game::Mark;

#[test]
fn the_cursor_starts_in_the_centre_crosses_taken_cells_and_stops_at_the_edges() {
    let mut rig = Rig::game(people());
    rig.keys("\r←←↓↓ →↑→↑→↑\rhhj\r");
    assert_eq!(rig.moves(), [4, 0, 8, 3]);
}

#[test]
fn a_click_on_a_cell_places_a_mark_there() {
    assert_eq!(Rig::game(people()).click("6 ").click("2 ").moves(), [6, 2]);
}

#[test]
fn a_refused_move_says_why_and_costs_no_turn() {
    let mut rig = Rig::game(people());
    rig.keys("44").shows("cell 4 is taken by X").keys("9").shows("there is no cell 9");
    assert_eq!(rig.shows("O to move").moves(), [4]);
}

#[test]
fn the_toss_is_told_and_falls_both_ways() {
    let mut starters = Vec::new();
    for seed in 0..20 {
        let mut rig = Rig::game(Setup { first: StartRule::Toss, seed, ..people() });
        let first = rig.round().game.first_mover();
        rig.shows(&format!("{first} won the toss. {first} to move"));
        starters.push(first);
    }
    assert!(starters.contains(&Mark::X));
    assert!(starters.contains(&Mark::O));
}

#[test]
fn the_reply_comes_after_a_pause_and_marks_typed_in_it_are_not_played() {
    let mut rig = Rig::game(against(Level::Random));
    rig.keys("4").wait(300).keys("012").shows("wait for the reply");
    assert_eq!(rig.moves(), [4]);
    assert_eq!(rig.wait(5000).shows("Your move, as X").moves().len(), 2);
}

#[test]
fn an_idle_game_wants_no_job_and_has_no_deadline() {
    for keys in ["", "4", "4t", "4\t", "4\x1b"] {
        let mut rig = Rig::game(against(Level::Expert));
        rig.keys(keys).wait(5000);
        assert_eq!(rig.app.job(), None);
        assert_eq!(rig.app.deadline(), None);
    }
}

#[test]
fn help_and_the_score_view_pause_the_reply() {
    for overlay in ["?", "\t"] {
        let mut rig = Rig::game(against(Level::Random));
        assert_eq!(rig.keys("4").keys(overlay).wait(5000).keys(ESC).wait(100).moves(), [4]);
        assert_eq!(rig.wait(1000).moves().len(), 2);
    }
}

#[test]
fn on_a_larger_board_digits_spell_a_number_and_enter_places() {
    let mut rig = Rig::game(Setup { rules: rules(15, 15, 5), ..people() });
    assert_eq!(rig.keys("12").shows("Cell 12_").moves(), NO_MOVES);
    rig.keys("\r78⌫\r999\r").shows("there is no cell 999");
    rig.keys("5").keys(ESC).is_on(On::Turn).shows("to move   F1");
    assert_eq!(rig.moves(), [12, 7]);
}

#[test]
fn a_window_that_is_too_small_takes_no_moves_and_loses_none() {
    let mut rig = Rig::game(people());
    rig.keys("40").resize(39, 12).shows("40x12").keys("8\ra").resize(80, 24).is_on(On::Turn);
    assert_eq!(rig.moves(), [4, 0]);
}

#[test]
fn a_number_that_is_typed_across_the_reply_stays_whole() {
    let mut rig = Rig::game(Setup { rules: rules(9, 9, 5), ..against(Level::Easy) });
    assert_eq!(rig.keys("\r1").wait(1000).keys("8\r").moves()[2], 18);
}
