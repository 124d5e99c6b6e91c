//! Tests of the welcome screen: the ways to start, the settings and the names.

use super::*;
use crate::game::Mark;
use crate::game::testing::misere;

/// Starts the program on the welcome screen, with the default players and no history.
fn welcome() -> Rig {
    Rig::new(Setup { players: DEFAULT_PLAYERS, ..people() }, Route::Welcome(None), None)
}

#[test]
fn enter_alone_starts_a_game_against_medium() {
    let mut rig = welcome();
    rig.is_on(On::Welcome).keys("\r").is_on(On::Turn);
    assert_eq!(rig.setup(), against(Level::Medium));
}

#[test]
fn each_way_to_start_has_a_key_and_can_be_clicked() {
    for (key, label, screen, people) in [
        ("1", "Play the computer", On::Turn, 1),
        ("2", "Two players", On::Turn, 2),
        ("a", "Watch autoplay", On::Autoplay, 2),
    ] {
        assert_eq!(welcome().keys(key).is_on(screen).setup().people_count(), people);
        assert_eq!(welcome().click(label).is_on(screen).setup().people_count(), people);
    }
    assert_eq!(welcome().keys("c").is_on(On::Autoplay).run(), AutoplayRun::Endless);
}

#[test]
fn the_smallest_window_shows_every_row_and_each_can_be_clicked() {
    let mut rig = Rig::game(people());
    rig.resize(40, 12).keys("4").keys(ESC).shows("Welcome").shows("Resume the game");
    rig.shows("Two players").shows("Puzzles").shows("More").shows("q quit");
    rig.click("Watch autoplay").is_on(On::Autoplay);
}

#[test]
fn a_double_click_on_the_menu_places_no_mark() {
    let mut rig = welcome();
    rig.click_at(10, 11).is_on(On::Turn).click_at(10, 11);
    assert_eq!(rig.moves(), NO_MOVES);
    assert_eq!(rig.wait(1000).click_at(10, 11).moves(), [3]);
}

#[test]
fn every_setting_can_be_changed() {
    let mut rig = welcome();
    rig.keys("↑↑↑↑→↓→→↓→→→↓\r↓↓↓↓→↓→↓←\r").is_on(On::Autoplay);
    let players = BySide::new(Player::Computer(Level::Random), Player::Computer(Level::Expert));
    let rules = misere(5, 5, 4);
    assert_eq!(rig.setup(), Setup { rules, players, first: StartRule::O, ..people() });
    assert_eq!(rig.app.session.settings.speed, Speed::Slow);
}

#[test]
fn a_custom_size_stays_within_the_rules() {
    let mut rig = welcome();
    rig.keys("↑↑←↓").keys(&"→".repeat(30)).keys("↓←←←←←←↓").keys(&"→".repeat(30));
    assert_eq!(rig.app.session.settings.setup.rules, rules(20, 3, 20));
    assert_eq!(rig.keys("↑↑←←").app.session.settings.setup.rules, rules(18, 3, 18));
}

#[test]
fn esc_leaves_a_game_that_enter_resumes_as_it_was() {
    let mut rig = Rig::game(people());
    rig.keys("40").keys(ESC).is_on(On::Welcome).keys("\r").is_on(On::Turn);
    assert_eq!(rig.moves(), [4, 0]);
    rig.keys("a").keys(ESC).wait(5000).keys("r").is_on(On::Autoplay);
    assert_eq!(rig.moves(), [4, 0]);
}

#[test]
fn the_same_players_keep_the_score_and_an_abandoned_game_is_not_in_it() {
    let mut rig = Rig::game(people());
    rig.keys(X_WINS).keys("y4").keys(ESC).keys("2").shows("Game 2");
    assert_eq!(rig.score(), [1, 0, 0]);
    assert_eq!(rig.moves(), NO_MOVES);
}

#[test]
fn other_players_or_rules_start_a_new_score() {
    for change in ["1", "↑↑↑→\r"] {
        let mut rig = Rig::game(people());
        rig.keys(X_WINS).keys(ESC).is_on(On::Welcome).keys(change).shows("Game 1");
        assert_eq!(rig.games(), 0);
        let earlier_scores = rig.app.session.scored.final_scores().unwrap();
        assert_eq!(earlier_scores.tally.games(), 1);
    }
}

#[test]
fn q_quits_and_help_opens_and_closes_from_every_screen() {
    for keys in ["", "2", "a", "203142", "203142n", "2\t"] {
        assert!(welcome().keys(keys).keys("q").has_quit, "{keys}");
        assert!(welcome().keys(keys).keys("?q").has_quit, "{keys}");
        let mut rig = welcome();
        let screen = rig.keys(keys).on();
        rig.keys("?").is_on(On::Help).keys(ESC).is_on(screen).keys("??").is_on(screen);
    }
}

#[test]
fn watching_is_random_against_random_unless_two_computers_are_chosen() {
    welcome().shows("random against random").keys("a").shows("X random").shows("O random");
    welcome().keys("↑↑↑↑→→a").shows("X easy").shows("O medium");
}

#[test]
fn the_largest_common_board_is_a_preset() {
    assert_eq!(welcome().keys("↑↑←←←\r").setup().rules, rules(19, 19, 5));
}

#[test]
fn a_game_between_friends_forgets_neither_the_opponent_nor_itself() {
    let mut rig = welcome();
    rig.keys("↑↑↑→240").keys(ESC).shows("against hard").keys("1");
    assert_eq!(rig.setup(), against(Level::Hard));
    assert_eq!(rig.keys(ESC).shows("at move 3").keys("\r").moves(), [4, 0]);
}

#[test]
fn four_starts_ultimate_against_the_computer_and_leaves_the_board_as_it_was() {
    let mut rig = welcome();
    assert_eq!(
        rig.keys("4").setup(),
        Setup { rules: Rules::ultimate(false), is_trial: true, ..against(Level::Medium) }
    );
    assert_eq!(rig.keys(ESC).keys("1").setup(), against(Level::Medium));
}

#[test]
fn friends_type_their_names_and_their_record_is_theirs_on_either_side() {
    let home = Home::new();
    let mut rig = home.welcome(people());
    rig.keys("nAnn Q\r小明\r\r")
        .shows("Ann Q to move")
        .keys(X_WINS)
        .shows("Ann Q wins!")
        .shows("Last game: Ann Q won");
    assert_eq!(rig.saved[0].names[Mark::O].as_text(), Some("小明"));

    let mut swapped = home.welcome(people());
    swapped
        .keys("n↓\r2")
        .keys(X_WINS)
        .keys("y")
        .keys(X_WINS)
        .keys("\t")
        .wait(0)
        .shows("2      1      0 │");
    home.welcome(people()).keys("n↑\r\t").wait(0).lacks("All time");
    welcome()
        .keys(&format!("n{}", "a".repeat(17)))
        .shows("up to 16 columns")
        .keys(ESC)
        .is_on(On::Welcome);
}
