use std::path::Path;

use super::*;

use crate::game::testing::game;
use crate::game::{BySide, Rules};
use crate::players::Player;

fn saved(id: u64, moves: &[usize]) -> SavedGame {
    let players = BySide::from_fn(|_| Player::Human);
    SavedGame { id: Some(id), ..SavedGame::new(players, 1, 1, game(Rules::CLASSIC, moves)) }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect()
}

#[test]
fn a_draft_stays_until_its_game_is_in_the_history() {
    for restarts in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let history = History::at(folder.path().join("history.jsonl"));
        let (mut keeper, won) = (HistoryWriter::new(history.clone()), saved(1, &[0, 3, 1, 4, 2]));
        keeper.hold(Some(saved(1, &[0, 3, 1, 4]))).unwrap();
        // Nothing can be appended to a folder.
        fs::create_dir(history.path()).unwrap();
        assert!(keeper.save(won.clone()).is_err() && !keeper.is_up_to_date());
        keeper.hold(None).unwrap();
        fs::remove_dir(history.path()).unwrap();
        if restarts {
            drop(keeper);
            history.recover_drafts();
        } else {
            keeper.finish().unwrap();
        }
        assert_eq!(history.latest(), [won]);
        assert_eq!(files_in(folder.path()), [history.path()]);
    }
}

#[test]
fn histories_with_like_names_share_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let histories = ["games.one", "games.two", "games", "games.jsonl", "games.one.jsonl"]
        .map(|name| History::at(folder.path().join(name)));
    for (id, history) in (0..).zip(&histories) {
        HistoryWriter::new(history.clone()).hold(Some(saved(id, &[4]))).unwrap();
    }
    for (id, history) in (0..).zip(&histories) {
        history.recover_drafts();
        assert_eq!(history.latest(), [saved(id, &[4])]);
    }
}

#[test]
fn a_draft_that_release_0_3_0_left_opens_and_its_empty_files_go() {
    let folder = tempfile::tempdir().unwrap();
    let line = include_str!("../../../tests/data/history-v3.jsonl").lines().next().unwrap();
    fs::create_dir(folder.path().join("games.playing")).unwrap();
    fs::write(folder.path().join("games.playing/1.json"), format!("{line}\n:true}}\n")).unwrap();
    fs::write(folder.path().join("games.playing/2.json"), "").unwrap();
    let history = History::at(folder.path().join("games.one"));
    history.recover_drafts();
    assert_eq!(history.latest(), [Entry::from_json(line).unwrap().saved]);
    assert_eq!(files_in(folder.path()), [history.path()]);
}

#[test]
fn a_draft_that_is_removed_under_its_program_comes_back_with_the_next_move() {
    let folder = tempfile::tempdir().unwrap();
    let history = History::at(folder.path().join("history.jsonl"));
    let mut keeper = HistoryWriter::new(history.clone());
    keeper.hold(Some(saved(1, &[4]))).unwrap();
    fs::remove_dir_all(folder.path().join("history.playing")).unwrap();
    keeper.hold(Some(saved(1, &[4, 0]))).unwrap();
    drop(keeper);
    history.recover_drafts();
    assert_eq!(history.latest(), [saved(1, &[4, 0])]);
}

#[cfg(unix)]
#[test]
fn every_new_file_is_for_its_owner_only() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let mut keeper = HistoryWriter::new(History::at(folder.path().join("history.jsonl")));
    keeper.save(saved(1, &[4])).unwrap();
    keeper.hold(Some(saved(2, &[4]))).unwrap();
    keeper
        .save_progress(Progress::Attempted(crate::coach::Attempt {
            position: *saved(3, &[4]).game.position(),
            solved: true,
        }))
        .unwrap();
    let made = [files_in(folder.path()), files_in(&folder.path().join("history.playing"))].concat();
    assert_eq!(made.len(), 4);
    assert!(made.iter().all(|path| path.metadata().unwrap().permissions().mode() & 0o77 == 0));
}
