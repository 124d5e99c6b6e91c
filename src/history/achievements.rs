//! What one person has done so far, from which the screens suggest what to do next.

use std::collections::BTreeSet;

use super::file::History;
use super::saved_game::SavedGame;
use super::summary::LatestGames;
use crate::coach::{Lesson, OwnGame, PuzzleCourse};
use crate::engine::{Cancel, Level};
use crate::game::{Mark, Rules};
use crate::players::Name;

/// What a history says about a person's play on one board.
#[derive(Clone, Debug, Default)]
pub struct Achievements {
    /// The levels that the person has beaten on this board without help, weakest first.
    pub levels_beaten: Vec<Level>,
    /// How many of the person's mistakes on this board are waiting to be practised. They are
    /// counted only on a tiny board, where that takes no time.
    pub mistakes_to_practise: usize,
    /// The lesson for the person's commonest kind of mistake on 3x3.
    pub most_needed_lesson: Option<&'static Lesson>,
}

impl Achievements {
    /// Reads the whole history, and returns a person's achievements on the board with these rules.
    pub fn read(history: &History, person: &Name, rules: Rules, cancel: &Cancel) -> Self {
        let record = PersonalRecord::read(history, person, rules, cancel);
        let mistakes_to_practise = if rules.is_tiny() {
            let any_seed = 0;
            record.puzzle_course(history, any_seed).count_mistakes_to_practise(cancel)
        } else {
            0
        };
        Self {
            most_needed_lesson: record.most_needed_lesson(cancel),
            levels_beaten: record.levels_beaten.into_iter().collect(),
            mistakes_to_practise,
        }
    }

    /// Returns the level above the strongest that the person has beaten.
    pub fn next_level(&self) -> Option<Level> {
        let strongest_beaten = self.levels_beaten.last()?;
        strongest_beaten.stronger()
    }
}

impl History {
    /// Returns a person's course of puzzles for one board. It is made from their attempts and their
    /// latest games on that board.
    pub fn puzzle_course(
        &self,
        person: &Name,
        rules: Rules,
        seed: u64,
        cancel: &Cancel,
    ) -> PuzzleCourse {
        PersonalRecord::read(self, person, rules, cancel).puzzle_course(self, seed)
    }
}

/// One person's share of a history.
struct PersonalRecord<'a> {
    person: &'a Name,
    /// The board that the levels and the puzzles are about.
    rules: Rules,
    levels_beaten: BTreeSet<Level>,
    /// The person's latest games on any board, oldest first. Other people's games do not push them out.
    games: Vec<SavedGame>,
}

impl<'a> PersonalRecord<'a> {
    /// Reads the whole history. If it is cancelled or the file fails, it keeps what it has read so far.
    fn read(history: &History, person: &'a Name, rules: Rules, cancel: &Cancel) -> Self {
        let mut record = Self { person, rules, levels_beaten: BTreeSet::new(), games: Vec::new() };
        if history.is_empty() {
            return record;
        }
        let Ok(lines) = history.read_each_side() else {
            return record;
        };

        let mut latest_games = LatestGames::default();
        for line in lines.map_while(Result::ok) {
            if cancel.is_cancelled() {
                break;
            }
            if let Ok(entry) = line
                && entry.saved.is_played_by(person)
            {
                record.note_level_beaten(&entry.saved);
                latest_games.add(entry);
            }
        }

        let newest_first = latest_games.into_newest_first();
        record.games = newest_first.into_iter().rev().map(|entry| entry.saved).collect();
        record
    }

    /// Notes the computer's level, if the person has won this game of theirs on the board without help.
    fn note_level_beaten(&mut self, saved: &SavedGame) {
        let winner = saved.game.outcome().and_then(|outcome| outcome.winner());
        if let Some(winner) = winner
            && let Some(level) = saved.players[winner.other()].level()
            && saved.game.rules() == self.rules
            && saved.is_unaided()
        {
            self.levels_beaten.insert(level);
        }
    }

    fn puzzle_course(&self, history: &History, seed: u64) -> PuzzleCourse {
        let mut attempts = history.attempts(self.person);
        attempts.retain(|attempt| attempt.position.rules() == self.rules);

        let games_on_board = self.games.iter().filter(|saved| saved.game.rules() == self.rules);
        let own_games = games_on_board.map(|saved| self.own_game(saved)).collect();
        PuzzleCourse::new(self.rules, seed, attempts, own_games)
    }

    fn most_needed_lesson(&self, cancel: &Cancel) -> Option<&'static Lesson> {
        let mut own_games = Vec::new();
        for saved in &self.games {
            // Between two people whom no name tells apart, nobody knows whose a mistake was.
            let has_one_name = saved.names[Mark::X].is_same_person(&saved.names[Mark::O]);
            let is_anybodys = saved.is_between_two_people() && has_one_name;
            if saved.game.rules() == Rules::CLASSIC && !is_anybodys {
                own_games.push(self.own_game(saved));
            }
        }
        Lesson::most_needed(&own_games, cancel)
    }

    fn own_game(&self, saved: &SavedGame) -> OwnGame {
        let own_plies = saved.authors().plies_by_person(&saved.game, self.person);
        OwnGame { game: saved.game.clone(), own_plies }
    }
}
