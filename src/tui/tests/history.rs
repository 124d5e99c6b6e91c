//! Tests of saving games, resuming them, and opening them from the list of past games.

use super::*;
use crate::engine::Cancel;
use crate::game::testing::game;
use crate::history::{HistorySummary, SavedGame};

/// Returns the moves of each game, as the numbers of their cells.
fn moves_of(games: &[SavedGame]) -> Vec<Vec<usize>> {
    games.iter().map(|saved| cell_numbers(saved.game.moves())).collect()
}

#[test]
fn a_game_is_saved_when_a_person_moved_in_it_and_marked_if_it_had_help() {
    // Each case has the keys, and then whether each game that is saved had help.
    for (keys, expected) in [
        ("03142", &[false][..]),
        ("0tt3142", &[true]),
        ("05u3142", &[true]),
        ("4a", &[true]),
        ("a", &[]),
        ("03142tyt03142", &[false, false]),
        ("03142ty03142", &[false, true]),
    ] {
        let saved = Rig::game(people()).keys(keys).wait(60_000).is_on(On::Prompt).finish();
        let assisted: Vec<bool> = saved.iter().map(|saved| saved.assisted).collect();
        assert_eq!(assisted, expected, "{keys}");
    }
}

#[test]
fn every_way_out_of_a_game_saves_it_unless_it_is_empty() {
    for way_out in ["", "?", "\t", "\x1b", "\x1b1", "\x1b2", "\x1ba", "\x1bc", "\x1b↑↑↑↑→\r"]
    {
        let saved = Rig::game(people()).keys("40").keys(way_out).finish();
        assert_eq!(moves_of(&saved), [[4, 0]]);
        assert_eq!(Rig::game(people()).keys("4u").keys(way_out).finish(), []);
    }
}

#[test]
fn an_unfinished_game_resumes_with_its_own_dice_and_is_not_saved_twice() {
    let home = Home::new();
    let setup = Setup { seed: 77, ..against(Level::Random) };
    home.welcome(setup.clone()).keys("14").finish();
    assert_eq!(home.welcome(people()).shows("▸ r Resume the game").keys("\r").finish(), []);
    let replied = Rig::game(setup).keys("4").wait(1000).moves();
    assert_eq!(home.welcome(people()).keys("r").wait(1000).moves(), replied);
    assert_eq!(home.welcome(people()).keys("2").setup(), people());
}

#[test]
fn later_games_do_not_hide_an_unfinished_one_and_finishing_it_does() {
    let home = Home::new();
    home.welcome(people()).keys("20").finish();
    // The later games have the same seed, players and first move. There are enough of them to push the
    // unfinished game out of the end of the history, which is all that start-up reads.
    let finished = home.welcome(people()).keys("2").keys(X_WINS).finish().remove(0);
    assert_eq!(home.welcome(people()).keys("\r").moves(), [0]);
    for _ in 0..300 {
        home.history.append(finished.clone()).unwrap();
    }
    let mut rig = home.welcome(people());
    assert_eq!(rig.lacks("Resume").wait(0).keys("\r").moves(), [0]);
    rig.keys("u64738").is_on(On::Prompt).keys(ESC).wait(0).lacks("Resume");
    home.welcome(people()).wait(0).lacks("Resume");
}

#[test]
fn an_older_unfinished_game_resumes_from_the_list_and_the_one_in_play_is_saved() {
    let home = Home::new();
    home.welcome(people()).keys("20\x1b21\x1b22").finish();
    let mut rig = home.welcome(people());
    rig.keys("\r8\t").wait(0).keys("↓↓").shows("Enter resume").keys("\r").is_on(On::Turn);
    assert_eq!(rig.moves(), [0]);
    assert_eq!(moves_of(&rig.saved), [[2, 8]]);
    // Picking the game that is in play keeps the moves that the list does not have yet.
    assert_eq!(rig.keys("4\t").wait(0).keys("↓↓\r").moves(), [0, 4]);
}

#[test]
fn a_past_game_opens_for_review_and_the_game_in_play_is_untouched() {
    let home = Home::new();
    home.welcome(people()).keys("28402637yt031485");
    let mut rig = home.welcome(people());
    rig.keys("21\t").wait(0);
    rig.shows("  1      0      0 │").shows("  0      1      0 │");
    rig.keys("↓↓\r").is_on(On::Review).wait(0).shows("O's mark at 2");
    rig.keys("←u")
        .shows("That key does nothing here")
        .keys("5")
        .shows("After move 2 of 7")
        .keys(ESC)
        .is_on(On::Scores)
        .keys(ESC)
        .is_on(On::Turn);
    assert_eq!(rig.moves(), [1]);

    // In a small window the list is on the last page, and only there can a game be opened.
    rig.keys("3042").resize(40, 12).keys("8\t").wait(0).keys("\r").is_on(On::Scores);
    rig.keys("←").shows("Enter review").keys("\r").is_on(On::Review);
}

#[test]
fn the_scores_are_about_one_setup_even_after_the_menu_has_changed() {
    let home = Home::new();
    home.welcome(against(Level::Easy)).keys("↑↑↑→\t").wait(0).shows("medium").lacks("easy");
    let mut rig = home.welcome(people());
    rig.keys("2").keys(X_WINS).keys("\x1b↑↑↑↑→\t").wait(0).shows("X vs O").lacks("random");
}

#[test]
fn a_saved_bot_is_not_started_and_a_level_takes_its_seat() {
    let home = Home::new();
    let players = BySide::new(Player::Human, Player::from_name("bot:./my bot").unwrap());
    let saved = SavedGame::new(players, 1, 1, game(Rules::CLASSIC, &[4]));
    home.history.append(saved).unwrap();
    let mut rig = home.welcome(people());
    rig.keys("\r").shows("expert plays in place of the bot").shows("O = bot:./my bot");
    assert!(rig.finish().is_empty());
    assert_eq!(home.welcome(people()).keys("\r").wait(1000).moves().len(), 2);
}

#[test]
fn a_forfeit_is_shown_scored_and_saved_as_one() {
    let players = BySide::new(Player::Human, Player::from_name("bot:unpermitted").unwrap());
    let mut rig = Rig::game(Setup { players, ..people() });
    rig.keys("4")
        .wait(1000)
        .is_on(On::Prompt)
        .shows("You win!")
        .shows("O forfeited: it was not named");
    assert_eq!(rig.score(), [1, 0, 0]);
    assert!(rig.saved[0].game.forfeit_cause().is_some());
}

#[test]
fn a_game_that_autoplay_finishes_behind_the_list_is_no_longer_offered_there() {
    let home = Home::new();
    home.welcome(people()).keys("240").finish();
    let mut rig = home.welcome(people());
    rig.keys("\rc\t").wait(0).shows("Enter resume").wait(9000).lacks("resume");
    rig.keys("\r").is_on(On::Review);
}

#[test]
fn a_game_that_two_copies_resume_and_finish_counts_once_even_if_it_had_no_id() {
    let home = Home::new();
    let left = Rig::game(people()).keys("03").finish().remove(0);
    home.history.append(SavedGame { id: None, ..left }).unwrap();
    for mut copy in [home.welcome(people()), home.welcome(people())] {
        copy.keys("\r142").is_on(On::Prompt);
    }
    let summary = HistorySummary::read(&home.history, &Cancel::default());
    let games_by_pairing: Vec<u64> =
        summary.all_time.iter().map(|(_, tally)| tally.games()).collect();
    assert_eq!(games_by_pairing, [1]);
}
