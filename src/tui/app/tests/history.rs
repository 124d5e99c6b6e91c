use super::*;
use crate::history::History;

#[test]
fn a_game_is_saved_when_a_person_moved_in_it_and_marked_if_it_had_help() {
    for (keys, saved) in [
        ("03142", Some(false)),
        ("0tt3142", Some(true)),
        ("05u3142", Some(true)),
        ("4a", Some(true)),
        ("a", None),
    ] {
        let mut rig = Rig::game(PEOPLE);
        rig.keys(keys).wait(60_000).is_on(Screen::Prompt);
        assert_eq!(rig.saved.first().map(|saved| saved.assisted), saved, "{keys}");
        assert_eq!(rig.app.unfinished(), None);
    }
}

#[test]
fn an_unfinished_game_resumes_with_its_own_dice_and_is_not_saved_twice() {
    let mut original = Rig::game(Setup { seed: 77, ..against(Level::Random) });
    let saved = original.keys("4").app.unfinished().unwrap();
    let mut rig = Rig::new(PEOPLE, Opening::Welcome(Some(saved.into())));
    assert_eq!(rig.shows("Resume the game").app.unfinished(), None);
    assert_eq!(rig.keys("r").wait(1000).moves(), original.wait(1000).moves());
    assert_eq!(rig.app.unfinished(), original.app.unfinished());
}

#[test]
fn help_with_a_resumed_game_is_recorded_even_if_every_move_is_undone() {
    let saved = Rig::game(PEOPLE).keys("4").app.unfinished().unwrap();
    let mut rig = Rig::new(PEOPLE, Opening::Welcome(Some(saved.into())));
    assert!(rig.keys("rtu").app.unfinished().unwrap().assisted);
}

#[test]
fn a_new_game_instead_of_the_offered_one_has_the_new_seed() {
    let saved = Rig::game(Setup { seed: 77, ..PEOPLE }).keys("4").app.unfinished().unwrap();
    let mut rig = Rig::new(PEOPLE, Opening::Welcome(Some(saved.into())));
    assert_eq!((rig.keys("\r").app.series.setup, rig.moves()), (PEOPLE, vec![]));
}

#[test]
fn a_past_game_opens_for_review_and_the_game_in_play_is_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let history = History::at(folder.path().join("history.jsonl"));
    for keys in ["8402637", "t031485"] {
        history.append(Rig::game(PEOPLE).keys(keys).saved.remove(0)).unwrap();
    }
    let mut rig = Rig::with_history(PEOPLE, Opening::Game, Some(history));
    rig.keys("1\t")
        .wait(0)
        .shows("Unaided             1       0      0")
        .shows("Assisted            0       1      0");
    rig.keys("↓↓\r").is_on(Screen::Replay).wait(0).shows("O's corner at move 4");
    rig.keys("←5u")
        .shows("After move 6 of 7")
        .keys(ESC)
        .is_on(Screen::Scores)
        .keys(ESC)
        .is_on(Screen::Turn);
    assert_eq!(rig.moves(), [1]);

    // In a small window the list is on the last page, and only there can a game be opened.
    rig.resize(40, 12).keys("\t").wait(0).shows("Esc back").keys("\r").is_on(Screen::Scores);
    rig.keys("←").shows("Enter review").keys("\r").is_on(Screen::Replay);
}

#[test]
fn a_failed_save_is_told_and_play_goes_on() {
    let mut rig = Rig::game(PEOPLE);
    rig.keys(X_WINS).app.not_saved("the disk is full".into());
    assert_eq!(
        rig.shows("not saved: the disk is full").keys("y4").shows("History not saved").moves(),
        [4]
    );
}
