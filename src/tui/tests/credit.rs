//! Tests that nobody is credited or blamed for another's moves: in the score, by the coach, in the
//! puzzles and in the levels beaten.

use super::wire::{GUEST, HOST, Wire};
use super::*;
use crate::coach::Advice;
use crate::engine::Cancel;
use crate::formats::Transcript;
use crate::game::Outcome;
use crate::game::testing::game;
use crate::history::{Achievements, HistoryEntry, SavedGame};
use crate::tui::Start;

/// Returns what the history says of a person's play on 3x3.
fn achievements_of(person: &str, home: &Home) -> Achievements {
    let person: Name = person.parse().unwrap();
    Achievements::read(&home.history, &person, Rules::CLASSIC, &Cancel::default())
}

/// Starts the program on a new game, with this history.
fn game_in(home: &Home, setup: Setup) -> Rig {
    let start = Start::New { setup: setup.clone(), autoplay: None };
    Rig::new(setup, Route::Game(start), Some(home.history.clone()))
}

/// With this setup, autoplay blunders after the person has played 4.
fn against_expert() -> Setup {
    Setup { seed: 3, ..against(Level::Expert) }
}

/// Plays 4 by hand, and lets autoplay lose the game.
fn lose_by_autoplay(home: &Home) -> Rig {
    let mut rig = game_in(home, against_expert());
    rig.keys("4a").wait(60_000).is_on(On::Prompt).shows("O wins");
    assert!(!rig.mistakes().is_empty());
    rig
}

/// Plays the first free cell, again and again, until the game is over.
fn play_to_the_end(rig: &mut Rig) -> &mut Rig {
    rig.until(|rig| rig.round().is_over(), Rig::play_first_free_cell)
}

#[test]
fn autoplays_blunders_are_not_the_persons_to_practise() {
    let home = Home::new();
    let saved = lose_by_autoplay(&home).lacks("Press s").finish().remove(0);
    home.welcome(people()).wait(0).lacks("mistakes").keys("\t").wait(0).lacks("commonest");

    // The same moves are the person's mistakes if they made them.
    home.history.append(SavedGame { autoplay_plies: Some(Vec::new()), id: None, ..saved }).unwrap();
    home.welcome(people()).wait(0).shows("of your mistakes").keys("\t").wait(0).shows("commonest");
}

#[test]
fn in_an_older_assisted_line_only_moves_that_autoplay_would_not_make_are_the_persons() {
    let saved = lose_by_autoplay(&Home::new()).finish().remove(0);
    let read_as_version_4 = |saved: SavedGame| {
        let mut line: serde_json::Value =
            HistoryEntry::now(saved).to_json().unwrap().parse().unwrap();
        line["version"] = 4.into();
        line.as_object_mut().unwrap().remove("autoplay");
        let read = HistoryEntry::from_json(&line.to_string()).unwrap().saved;
        read.authors().plies_by_autoplay(&read.game)
    };

    let autoplay_plies = saved.autoplay_plies.clone().unwrap();
    assert!(autoplay_plies.len() >= 2);
    assert_eq!(read_as_version_4(saved.clone()), autoplay_plies);
    assert_eq!(read_as_version_4(SavedGame { assisted: false, ..saved }), NO_MOVES);
}

#[test]
fn whose_a_move_is_survives_undo_redo_a_crash_and_resuming() {
    let home = Home::new();
    let mut rig = game_in(&home, people());
    rig.keys("4a").wait(850).keys("auurr");
    assert_eq!(rig.moves().len(), 3);
    // Dropping the rig without finishing it is a crash.
    drop(rig);

    let mut resumed = home.welcome(people());
    let last_cell = resumed.keys("r").moves()[2];
    assert_eq!(resumed.round().authors.plies_by_autoplay(&resumed.round().game), [1, 2]);

    // A move that is taken back and played again by hand is the person's.
    let saved = resumed.keys(&format!("u{last_cell}")).play_first_free_cell().finish();
    assert_eq!(saved[0].autoplay_plies, Some(vec![1]));
}

#[test]
fn autoplays_results_never_stand_beside_a_person() {
    for speed in ["+", "++"] {
        for name in ["", "Ana"] {
            let setup = Setup { names: names(name, ""), ..against(Level::Easy) };
            let mut rig = Rig::autoplay(setup, AutoplayRun::Games(20));
            rig.keys(speed);
            while rig.on() != On::Prompt {
                rig.wait(500).shows("X random").lacks("X you").lacks("Ana").lacks("You ");
            }
            rig.wait(1000).keys("a").shows("X random").keys("y").is_on(On::Turn).shows("X random");

            play_to_the_end(&mut rig).shows("X wins").shows("20 of 21 by autoplay");
            rig.lacks("X you").lacks("X Ana").shows("By hand: ");
            assert_eq!(rig.app.session.scored.series.without_autoplay.games(), 1);
            rig.keys("\t").shows("By hand: ").lacks("X you").lacks("X Ana");
            rig.resize(40, 12).shows("By hand: ");
        }
    }
}

#[test]
fn a_mixed_score_has_the_persons_own_results_on_a_line_of_their_own() {
    let mut rig = Rig::game(Setup { names: names("Ana", "Bo"), ..people() });
    rig.keys(X_WINS).shows("X Ana").wait(1000).keys("a").wait(60_000).is_on(On::Prompt);
    rig.shows("By hand: Ana 1, Bo 0").lacks("X Ana").lacks("O Bo").lacks("Ana won");
}

#[test]
fn a_win_from_given_moves_beats_no_level() {
    let home = Home::new();
    let opening = [0, 3, 1, 4].map(Cell::new).to_vec();
    let mut rig = game_in(&home, Setup { opening, ..against(Level::Easy) });
    for _ in 0..2 {
        rig.keys("2").wait(1000).keys("y").wait(1000);
    }
    rig.keys("2").wait(1000).is_on(On::Prompt).lacks("in a row!");
    assert_eq!(achievements_of("", &home).levels_beaten, []);
    rig.keys("\t").wait(0).lacks("Levels beaten");
    let screen = rig.screen();
    let unaided_row = screen.lines().find(|line| line.contains("Unaided")).unwrap();
    assert!(!unaided_row.contains('3'), "{unaided_row}");

    let players = against(Level::Easy).players;
    let won = game(Rules::CLASSIC, &[0, 3, 1, 4, 2]);
    home.history.append(SavedGame::new(players, 1, 1, won)).unwrap();
    assert_eq!(achievements_of("", &home).levels_beaten, [Level::Easy]);
    assert_eq!(achievements_of("Ana", &home).levels_beaten, []);
}

#[test]
fn autoplays_wins_are_no_part_of_a_streak() {
    let mut rig = Rig::game(against(Level::Random));
    let streak = |rig: &Rig| rig.app.session.scored.series.score.streak();
    let has_two_wins = |rig: &Rig| streak(rig) == Some((Outcome::XWins, 2));
    rig.keys("c").until(has_two_wins, |rig| rig.wait(500)).keys("a").wait(1000).keys("y");

    while rig.round().game.outcome().is_none() {
        let position = *rig.round().game.position();
        let advice = Advice::in_position(&position).unwrap();
        rig.keys(&advice.cells.iter().next().unwrap().to_string()).wait(1000);
    }
    assert_eq!(streak(&rig), Some((Outcome::XWins, 3)));
    rig.shows("You win!").lacks("wins in a row");
}

#[test]
fn each_of_two_friends_practises_their_own_mistakes() {
    let home = Home::new();
    let mut rig = game_in(&home, Setup { names: names("Ana", "Bo"), ..people() });
    rig.keys(X_WINS).finish();

    assert_eq!(achievements_of("bo", &home).mistakes_to_practise, 1);
    assert_eq!(achievements_of("Ana", &home).mistakes_to_practise, 0);
    assert_eq!(achievements_of("", &home).mistakes_to_practise, 0);
}

#[test]
fn two_terminals_with_one_history_each_have_their_own_mistakes() {
    let mut wire = Wire::with_shared_history(Setup { names: names("Ana", ""), ..people() });
    wire.sides[GUEST].app.session.scored.series.setup.names = names("Ana", "Zoë");
    for (side, key) in [(HOST, "4"), (GUEST, "1"), (HOST, "0"), (GUEST, "2"), (HOST, "8")] {
        wire.sides[side].keys(key);
        wire.settle();
    }

    let home = &wire.homes[HOST];
    assert_eq!(home.history.count_games().unwrap(), 1);
    assert_eq!(achievements_of("Zoë", home).mistakes_to_practise, 1);
    assert_eq!(achievements_of("Ana", home).mistakes_to_practise, 0);
}

#[test]
fn a_friends_moves_stay_theirs_when_the_game_goes_on_at_one_keyboard() {
    let home = Home::new();
    let players = BySide::new(Player::Human, Player::Remote);
    let friend_has_blundered = game(Rules::CLASSIC, &[4, 1]);
    home.history.append(SavedGame::new(players, 1, 1, friend_has_blundered)).unwrap();

    let saved = home.welcome(people()).keys("\t").wait(0).keys("\r08632").finish();
    assert_eq!(saved[0].inherited_plies, [1]);
    assert_eq!(achievements_of("", &home).mistakes_to_practise, 0);
}

#[test]
fn a_level_that_took_over_a_bots_lost_game_is_not_beaten() {
    let home = Home::new();
    let players = BySide::new(Player::Human, Player::from_name("bot:weak").unwrap());
    let bot_has_lost = game(Rules::CLASSIC, &[0, 3, 1, 4]);
    home.history.append(SavedGame::new(players, 1, 1, bot_has_lost)).unwrap();

    home.welcome(people()).keys("r2").shows("You win!").shows("O expert");
    assert_eq!(achievements_of("", &home).levels_beaten, []);
}

#[test]
fn a_past_game_is_yours_only_if_you_made_its_moves() {
    let home = Home::new();
    lose_by_autoplay(&home).finish();
    let mut rig = home.welcome(people());
    rig.keys("\t")
        .wait(0)
        .keys("\r")
        .wait(0)
        .shows("X you and autoplay")
        .shows("X needed to block")
        .lacks("You");

    let players = against(Level::Expert).players;
    let lost = SavedGame::new(players, 1, 1, game(Rules::CLASSIC, &[4, 0, 8, 2, 6, 1]));
    home.history.append(SavedGame { names: names("Bo", ""), ..lost.clone() }).unwrap();
    for (person, mover) in [("Bo", "you needed to block"), ("", "Bo needed to block")] {
        let mut rig = Rig::new(people(), Route::Scores, Some(home.history.clone()));
        rig.app.session.set_person(person.parse().unwrap());
        rig.wait(0).keys("\r").wait(0).shows(mover);
    }

    let from_a_file = Route::Review(Box::new(Transcript::from(SavedGame { id: Some(1), ..lost })));
    Rig::new(people(), from_a_file, None).wait(0).shows("X needed to block");
}

#[test]
fn practice_blames_the_person_only_for_their_own_moves() {
    // X has lost this game with the third move, before the practice starts.
    let x_has_blundered = game(Rules::CLASSIC, &[1, 4, 7, 0, 8, 6]);
    let from_a_file = Route::Review(Box::new(Transcript::from_game(x_has_blundered.clone())));
    let mut rig = Rig::new(people(), from_a_file, None);
    rig.wait(0).keys("⇲p").is_on(On::Turn).shows("Your move");
    play_to_the_end(&mut rig).wait(0).shows("X's mark at 7");

    let saved = SavedGame::new(against(Level::Expert).players, 1, 1, x_has_blundered);
    let own = Transcript { is_from_own_history: true, ..Transcript::from(saved) };
    let mut rig = Rig::new(people(), Route::Review(Box::new(own)), None);
    play_to_the_end(rig.wait(0).keys("⇲p")).wait(0).shows("Your mark at 7");
}
