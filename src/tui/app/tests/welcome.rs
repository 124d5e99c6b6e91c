use super::*;

fn welcome() -> Rig {
    Rig::new(Setup { players: DEFAULT_PLAYERS, ..PEOPLE }, Opening::Welcome(None))
}

#[test]
fn enter_alone_starts_a_game_against_medium() {
    let mut rig = welcome();
    rig.is_on(Screen::Welcome).keys("\r").is_on(Screen::Turn);
    assert_eq!(rig.app.series.setup, against(Level::Medium));
}

#[test]
fn each_way_to_start_has_a_key_and_can_be_clicked() {
    for (key, label, screen, people) in [
        ("1", "Play the computer", Screen::Turn, 1),
        ("2", "Two players", Screen::Turn, 2),
        ("a", "Watch autoplay", Screen::Autoplay, 1),
    ] {
        assert_eq!(welcome().keys(key).is_on(screen).app.series.setup.people(), people);
        assert_eq!(welcome().click(label).is_on(screen).app.series.setup.people(), people);
    }
    assert_eq!(welcome().keys("c").is_on(Screen::Autoplay).app.run, Run::Endless);
}

#[test]
fn a_double_click_on_the_menu_places_no_mark() {
    let (mut rig, on_two_players) = (welcome(), crate::tui::input::Input::Click((10, 11).into()));
    rig.input(on_two_players).is_on(Screen::Turn).input(on_two_players);
    assert_eq!(rig.moves(), NO_MOVES);
    assert_eq!(rig.wait(1000).input(on_two_players).moves(), [3]);
}

#[test]
fn every_setting_can_be_changed() {
    let mut rig = welcome();
    rig.keys("↓↓↓→↓→↓→→↓→↓→↓←\r").is_on(Screen::Autoplay);
    let players = BySide::new(Player::Computer(Level::Random), Player::Computer(Level::Expert));
    let rules = Rules::new(5, 5, Some(4), true).unwrap();
    assert_eq!(
        rig.app.series.setup,
        Setup { rules, players, first: First::Always(Mark::O), seed: 1 }
    );
    assert_eq!(rig.app.speed, Speed::Slow);
}

#[test]
fn a_custom_size_stays_within_the_rules() {
    let mut rig = welcome();
    rig.keys("↓↓↓↓↓←↓").keys(&"→".repeat(30)).keys("↓←←←←←←↓").keys(&"→".repeat(30));
    assert_eq!(rig.app.chosen_setup().rules, rules(19, 3, 19));
    assert_eq!(rig.keys("↑↑←←").app.chosen_setup().rules, rules(17, 3, 17));
}

#[test]
fn esc_leaves_a_game_that_enter_resumes_as_it_was() {
    let mut rig = Rig::game(PEOPLE);
    rig.keys("40").keys(ESC).is_on(Screen::Welcome).keys("\r").is_on(Screen::Turn);
    assert_eq!(rig.moves(), [4, 0]);
    rig.keys("a").keys(ESC).wait(5000).keys("r").is_on(Screen::Autoplay);
    assert_eq!(rig.moves(), [4, 0]);
}

#[test]
fn the_same_players_keep_the_score_and_an_abandoned_game_is_not_in_it() {
    let mut rig = Rig::game(PEOPLE);
    rig.keys(X_WINS).keys("y4").keys(ESC).keys("2").shows("Game 2");
    assert_eq!((rig.score(), rig.moves()), ([1, 0, 0], vec![]));
}

#[test]
fn other_players_or_rules_start_a_new_score() {
    for change in ["1", "↓↓↓↓→\r"] {
        let mut rig = Rig::game(PEOPLE);
        rig.keys(X_WINS).keys(ESC).is_on(Screen::Welcome).keys(change).shows("Game 1");
        assert_eq!(rig.games(), 0);
        assert_eq!(rig.app.series.final_scores().map(|(tally, _)| tally.games()), Some(1));
    }
}

#[test]
fn q_quits_and_help_opens_and_closes_from_every_screen() {
    for keys in ["", "2", "a", "203142", "203142n", "2\t"] {
        assert!(welcome().keys(keys).keys("q").quit, "{keys}");
        assert!(welcome().keys(keys).keys("?q").quit, "{keys}");
        let mut rig = welcome();
        let screen = rig.keys(keys).app.screen();
        rig.keys("?").is_on(Screen::Help).keys(ESC).is_on(screen).keys("??").is_on(screen);
    }
}
