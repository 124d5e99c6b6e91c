//! Tests of drafts, from writing them to recovering them after a crash.

use std::fs;
use std::path::{Path, PathBuf};

use crate::game::testing::game;
use crate::game::{BySide, Rules};
use crate::history::{History, HistoryEntry, HistoryWriter, SavedGame};
use crate::players::Player;

/// Returns a game on 3x3 between two people.
fn saved(id: u64, moves: &[usize]) -> SavedGame {
    let players = BySide::new(Player::Human, Player::Human);
    let game = game(Rules::CLASSIC, moves);
    SavedGame { id: Some(id), ..SavedGame::new(players, 1, 1, game) }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_draft_stays_until_its_game_is_in_the_history() {
    for restarts in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let history = History::at(folder.path().join("history.jsonl"));
        let mut writer = HistoryWriter::new(history.clone());
        writer.set_game_in_progress(Some(saved(1, &[0, 3, 1, 4]))).unwrap();

        // Saving fails, because nothing can be appended to a folder.
        fs::create_dir(history.path()).unwrap();
        let won = saved(1, &[0, 3, 1, 4, 2]);
        assert!(writer.save(won.clone()).is_err());
        assert!(!writer.is_up_to_date());
        writer.set_game_in_progress(None).unwrap();
        fs::remove_dir(history.path()).unwrap();

        if restarts {
            drop(writer);
            history.recover_drafts();
        } else {
            writer.finish().unwrap();
        }
        assert_eq!(history.latest_games(), [won]);
        assert_eq!(files_in(folder.path()), [history.path()]);
    }
}

#[test]
fn histories_with_like_names_share_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["games.one", "games.two", "games", "games.jsonl", "games.one.jsonl"];
    let histories = names.map(|name| History::at(folder.path().join(name)));

    for (id, history) in (0..).zip(&histories) {
        let mut writer = HistoryWriter::new(history.clone());
        writer.set_game_in_progress(Some(saved(id, &[4]))).unwrap();
    }
    for (id, history) in (0..).zip(&histories) {
        history.recover_drafts();
        assert_eq!(history.latest_games(), [saved(id, &[4])]);
    }
}

#[test]
fn a_draft_that_release_0_3_0_left_opens_and_its_empty_files_go() {
    let folder = tempfile::tempdir().unwrap();
    let line = include_str!("../../../tests/data/history-v3.jsonl").lines().next().unwrap();
    let drafts = folder.path().join("games.playing");
    fs::create_dir(&drafts).unwrap();
    // The end of an earlier and longer line follows the draft's line.
    fs::write(drafts.join("1.json"), format!("{line}\n:true}}\n")).unwrap();
    fs::write(drafts.join("2.json"), "").unwrap();

    let history = History::at(folder.path().join("games.one"));
    history.recover_drafts();
    assert_eq!(history.latest_games(), [HistoryEntry::from_json(line).unwrap().saved]);
    assert_eq!(files_in(folder.path()), [history.path()]);
}

#[test]
fn a_draft_that_is_removed_under_its_program_comes_back_with_the_next_move() {
    let folder = tempfile::tempdir().unwrap();
    let history = History::at(folder.path().join("history.jsonl"));
    let mut writer = HistoryWriter::new(history.clone());
    writer.set_game_in_progress(Some(saved(1, &[4]))).unwrap();

    fs::remove_dir_all(folder.path().join("history.playing")).unwrap();
    writer.set_game_in_progress(Some(saved(1, &[4, 0]))).unwrap();
    drop(writer);

    history.recover_drafts();
    assert_eq!(history.latest_games(), [saved(1, &[4, 0])]);
}

#[cfg(unix)]
#[test]
fn every_new_file_is_for_its_owner_only() {
    use std::os::unix::fs::PermissionsExt;

    use crate::coach::Attempt;
    use crate::history::Progress;

    const GROUP_AND_OTHERS: u32 = 0o077;

    let folder = tempfile::tempdir().unwrap();
    let mut writer = HistoryWriter::new(History::at(folder.path().join("history.jsonl")));
    writer.save(saved(1, &[4])).unwrap();
    writer.set_game_in_progress(Some(saved(2, &[4]))).unwrap();
    let attempt = Attempt { position: *saved(3, &[4]).game.position(), solved: true };
    writer.save_progress(Default::default(), Progress::Attempted(attempt)).unwrap();

    let mut created = files_in(folder.path());
    created.extend(files_in(&folder.path().join("history.playing")));
    assert_eq!(created.len(), 4);
    for path in created {
        let mode = path.metadata().unwrap().permissions().mode();
        assert_eq!(mode & GROUP_AND_OTHERS, 0, "{}", path.display());
    }
}
