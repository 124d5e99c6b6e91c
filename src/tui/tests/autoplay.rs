//! Tests of autoplay: taking over and handing back, its pace, and runs of many games.

use super::*;
use crate::engine::Cancel;
use crate::game::Mark;
use crate::play::{GameNumbers, Generator, LOGGED_GAMES};
use crate::simulation::Playout;

impl Rig {
    fn wait_for_first_result(&mut self) -> &mut Self {
        self.until(|rig| rig.games() > 0, |rig| rig.wait(100))
    }
}

/// As much of a game as tells it from any other in its series.
#[derive(Debug, PartialEq, Eq)]
struct NumberedGame {
    number: u64,
    first: Mark,
    moves: Vec<Cell>,
}

/// Returns the first so many games that the simulator plays under a setup.
fn simulated_games(setup: &Setup, count: u64) -> Vec<NumberedGame> {
    let mut games = Vec::new();
    Playout::new(setup.clone()).play(GameNumbers::new(1, count), &Cancel::default(), |played| {
        let moves = played.moves.to_vec();
        games.push(NumberedGame { number: played.number, first: played.first, moves });
    });
    games
}

/// Returns the games in the rig's log, and then the game on its board.
fn games_played_on(rig: &Rig) -> Vec<NumberedGame> {
    let mut games = Vec::new();
    for round in rig.app.session.scored.series.log.iter().chain([rig.round()]) {
        let moves = round.game.moves().to_vec();
        games.push(NumberedGame { number: round.number, first: round.game.first_mover(), moves });
    }
    games
}

#[test]
fn autoplay_takes_over_in_the_middle_of_a_game_and_hands_back() {
    let mut rig = Rig::game(people());
    rig.keys("4a").is_on(On::Autoplay).keys("0").shows("autoplay is on").wait(850);
    rig.keys("a").is_on(On::Turn).wait(5000);
    assert_eq!(rig.moves().len(), 3);
    assert_eq!(rig.moves()[0], 4);
}

#[test]
fn it_asks_after_each_game_and_yes_keeps_autoplay_on() {
    let mut rig = Rig::autoplay(people(), AutoplayRun::ONE);
    rig.wait(60_000).is_on(On::Prompt).keys("y").is_on(On::Autoplay);
    assert_eq!(rig.games(), 1);
}

#[test]
fn with_two_computers_a_pauses() {
    let mut rig = Rig::game(Setup::between(Rules::CLASSIC, Level::Easy, Level::Expert));
    assert_eq!(rig.wait(450).keys("a").shows("Paused").keys("012").wait(9000).moves().len(), 1);
    assert_eq!(rig.keys("a").wait(450).moves().len(), 2);
}

#[test]
fn plus_and_minus_set_the_pace_and_stop_at_its_ends() {
    let mut rig = Rig::autoplay(people(), AutoplayRun::ONE);
    assert_eq!(rig.keys("---").wait(900).moves().len(), 0);
    assert_eq!(rig.keys("+=").wait(130).moves().len(), 2);
    assert_eq!(rig.keys("+++").wait(0).is_on(On::Prompt).app.session.settings.speed, Speed::Max);
}

#[test]
fn continuous_play_holds_each_result_and_c_again_asks_after_this_game() {
    let mut rig = Rig::game(people());
    rig.keys("c").wait_for_first_result();
    rig.wait(1000).is_on(On::Autoplay).shows("Game 1: ");
    assert!(rig.round().game.outcome().is_some());
    rig.wait(500).keys("c").wait(60_000).is_on(On::Prompt);
    assert_eq!(rig.games(), 2);
}

#[test]
fn a_run_survives_a_pause_but_not_a_move_by_hand() {
    let start = || Rig::autoplay(people(), AutoplayRun::Games(3));
    assert_eq!(start().keys("aa").wait(60_000).games(), 3);
    assert_eq!(start().keys("a4a").wait(60_000).games(), 1);
}

#[test]
fn continuous_play_goes_on_behind_the_score_view_but_not_behind_help() {
    assert_eq!(Rig::game(people()).keys("c?").wait(60_000).games(), 0);
    assert!(Rig::game(people()).keys("c\t").wait(60_000).is_on(On::Scores).games() > 5);
}

#[test]
fn a_and_c_switch_autoplay_from_the_score_view() {
    let mut rig = Rig::game(people());
    rig.keys("\t").shows("a autoplay").keys("c").shows("game after game").wait(20_000);
    let games_at_the_stop = rig.keys("a").is_on(On::Scores).shows("has stopped").games();
    assert!(games_at_the_stop > 1);
    assert_eq!(rig.wait(60_000).games(), games_at_the_stop);

    let games_after_restart = rig.keys("c").wait(20_000).games();
    assert!(games_after_restart > games_at_the_stop + 1);
    rig.keys("c").wait(60_000).is_on(On::Scores).keys(ESC).is_on(On::Prompt);

    // No game lies behind the scores that the menu opens.
    let mut rig = Rig::new(people(), Route::Welcome(None), None);
    rig.keys("\t").lacks("a autoplay").keys("a").shows("does nothing here");
}

#[test]
fn at_any_speed_a_seed_gives_the_games_of_the_simulator() {
    for (rules, level_of_o, generator) in [
        (Rules::CLASSIC, Level::Random, Generator::Xoshiro),
        (Rules::CLASSIC, Level::Random, Generator::Python),
        (Rules::CLASSIC, Level::Expert, Generator::Xoshiro),
        (rules(7, 7, 5), Level::Medium, Generator::Xoshiro),
    ] {
        let setup = Setup { generator, ..Setup::between(rules, Level::Random, level_of_o) };
        let expected = simulated_games(&setup, 13);
        for pace in ["-", "", "+", "++"] {
            let mut rig = Rig::autoplay(setup.clone(), AutoplayRun::Games(12));
            rig.keys(pace).wait(3_600_000).is_on(On::Prompt).keys("y").wait(3_600_000);
            assert_eq!(games_played_on(&rig), expected);
        }
    }
}

#[test]
fn a_run_that_is_stopped_on_a_result_does_not_come_back_with_yes() {
    let mut rig = Rig::game(Setup::between(Rules::CLASSIC, Level::Random, Level::Random));
    rig.keys("c").wait_for_first_result();
    assert_eq!(rig.keys("a").is_on(On::Prompt).keys("y").wait(60_000).is_on(On::Prompt).games(), 2);
}

#[test]
fn the_log_is_bounded_and_the_score_is_not() {
    let mut rig = Rig::autoplay(people(), AutoplayRun::Games(250_000));
    rig.keys("++").wait(0).shows("Game 250000: ");
    assert_eq!(rig.games(), 250_000);
    assert_eq!(rig.app.session.scored.series.log.len(), LOGGED_GAMES);
}

#[test]
fn the_exact_odds_are_shown_only_while_no_person_has_played() {
    let mut rig = Rig::autoplay(people(), AutoplayRun::Games(3));
    rig.wait(60_000).keys("\t").shows("Odds  X 58.5%  O 28.8%  = 12.7%");
    rig.keys("\tya").keys(X_WINS).wait(0);
    assert_eq!(rig.games(), 4);
    assert_eq!(rig.app.session.scored.odds(), None);
}

#[test]
fn at_the_prompt_a_turns_autoplay_off_and_stays() {
    let mut rig = Rig::game(people());
    rig.keys("a").shows("Autoplay on").wait(9000).is_on(On::Prompt).shows("Autoplay is on");
    rig.keys("a").is_on(On::Prompt).shows("Autoplay is off").keys("y").wait(9000).is_on(On::Turn);
}
