//! Plays a batch of many games on several threads, and delivers them in order and in bounded
//! memory.
//!
//! These words are used here:
//!
//! - A *batch* is a range of numbered games that are played under the same rules and players.
//! - A *chunk* is some consecutive games of a batch, which one thread plays in one go.
//! - A *playout* plays games to their end on one thread.
//! - A *tally* counts how many games had each result.
//! - A *setup* holds what a series of games is played with: the rules, the players, who starts and
//!   the seed.

use std::io;

use super::{FinishedGame, Playout};
use crate::engine::Cancel;
use crate::game::Mark;
use crate::parallel::map_in_order;
use crate::play::{GameNumbers, Generator, Setup, Tally};

/// A game writer is a function that appends one finished game to a buffer, as text or as data.
pub type GameWriter = fn(&Setup, FinishedGame, &mut Vec<u8>) -> io::Result<()>;

/// When games are listed, the boards of one chunk have at most this many cells between them. That
/// keeps the text of a chunk to tens of kilobytes.
const MOST_CELLS_IN_LISTED_CHUNK: u64 = 8192;

/// Describes the games that are to be played.
pub struct Batch {
    pub setup: Setup,
    /// These are the numbers of the games. A game's number and the seed decide its dice.
    pub numbers: GameNumbers,
    pub threads: usize,
    /// This writes out each game. Without it, the games are only counted.
    pub game_writer: Option<GameWriter>,
}

/// Holds the results of some consecutive games, which one thread played in one go.
#[derive(Default)]
pub struct Chunk {
    /// This is what the batch's game writer wrote for these games.
    pub text: Vec<u8>,
    tally: Tally,
    pub forfeits: Vec<Forfeit>,
}

/// Describes a game that a bot lost by failing to give a legal move.
pub struct Forfeit {
    pub game_number: u64,
    pub loser: Mark,
    pub cause: String,
}

impl Chunk {
    /// Adds a finished game to the tally, and to the forfeits if it was forfeited.
    #[inline]
    fn count(&mut self, setup: &Setup, played: FinishedGame) {
        self.tally.record(played.outcome);
        if let Some(cause) = played.forfeit {
            let loser = played.to_game(setup).position().turn();
            self.forfeits.push(Forfeit {
                game_number: played.number,
                loser,
                cause: cause.to_owned(),
            });
        }
    }
}

impl Batch {
    /// Plays all the games and returns their tally. It calls `deliver` with each chunk in order,
    /// and with the tally up to the end of that chunk. The first error stops the batch.
    pub fn run(
        &self,
        mut deliver: impl FnMut(&Chunk, Tally) -> io::Result<()>,
    ) -> io::Result<Tally> {
        let games_per_chunk = self.games_per_chunk();
        let chunk_count = self.numbers.count().div_ceil(games_per_chunk);
        let cancel = Cancel::default();
        let mut total = Tally::default();

        let new_playout = || Playout::new(self.setup.clone());
        let play_chunk = |playout: &mut Playout, chunk_index| {
            let numbers = self.numbers.chunk(chunk_index, games_per_chunk);
            match self.game_writer {
                Some(game_writer) => self.list_games(playout, numbers, &cancel, game_writer),
                None => Ok(self.count_games(playout, numbers, &cancel)),
            }
        };
        let deliver_chunk = |chunk: io::Result<Chunk>| {
            let result = chunk.and_then(|chunk| {
                total = total + chunk.tally;
                deliver(&chunk, total)
            });
            if result.is_err() {
                // The other threads would otherwise go on thinking about games that nobody wants.
                cancel.cancel();
            }
            result
        };

        map_in_order(chunk_count, self.usable_threads(), new_playout, play_chunk, deliver_chunk)?;
        Ok(total)
    }

    /// Returns how many threads can share the games. Python's generator is one stream that runs
    /// through all the games in order, so it allows only one.
    fn usable_threads(&self) -> usize {
        if self.setup.generator == Generator::Python { 1 } else { self.threads }
    }

    fn games_per_chunk(&self) -> u64 {
        let games = self.setup.games_per_chunk();
        if self.game_writer.is_none() {
            return games;
        }
        let most_listed_games = MOST_CELLS_IN_LISTED_CHUNK / self.setup.rules.cell_count() as u64;
        games.min(most_listed_games)
    }

    /// Finds the results of the games with these numbers, without writing the games out.
    fn count_games(&self, playout: &mut Playout, numbers: GameNumbers, cancel: &Cancel) -> Chunk {
        if let Some(tally) = playout.tally_without_playing(numbers) {
            return Chunk { tally, ..Chunk::default() };
        }

        let mut chunk = Chunk::default();
        playout.play(numbers, cancel, |played| chunk.count(&self.setup, played));
        chunk
    }

    /// Plays the games with these numbers, and writes each one into the text of the chunk.
    fn list_games(
        &self,
        playout: &mut Playout,
        numbers: GameNumbers,
        cancel: &Cancel,
        game_writer: GameWriter,
    ) -> io::Result<Chunk> {
        let mut chunk = Chunk::default();
        let mut write_result = Ok(());
        playout.play(numbers, cancel, |played| {
            chunk.count(&self.setup, played);
            if write_result.is_ok() {
                write_result = game_writer(&self.setup, played, &mut chunk.text);
            }
        });

        write_result?;
        Ok(chunk)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::engine::Level;
    use crate::game::Rules;
    use crate::game::testing::rules;

    /// Returns a batch that lists games 1 to `count` in their debug format.
    fn listed_batch(setup: Setup, count: u64, threads: usize) -> Batch {
        let game_writer: GameWriter = |_, played, text| write!(text, "{played:?}");
        Batch {
            setup,
            numbers: GameNumbers::new(1, count),
            threads,
            game_writer: Some(game_writer),
        }
    }

    /// Runs a listed batch, checks that it counted every game, and returns all of its text.
    fn text_of_games(setup: &Setup, count: u64, threads: usize) -> Vec<u8> {
        let batch = listed_batch(setup.clone(), count, threads);
        let mut text = Vec::new();
        let tally = batch.run(|chunk, _| text.write_all(&chunk.text)).unwrap();
        assert_eq!(tally.games(), count);
        text
    }

    #[test]
    fn any_number_of_threads_gives_the_same_games() {
        for (rules, x_level, count) in [
            (Rules::CLASSIC, Level::Random, 5000),
            (Rules::CLASSIC, Level::Expert, 5000),
            (rules(4, 4, 4), Level::Expert, 8),
            (rules(7, 6, 4), Level::Expert, 2),
        ] {
            let setup = Setup::between(rules, x_level, Level::Random);
            let on_one_thread = text_of_games(&setup, count, 1);
            for threads in [2, 5] {
                assert!(text_of_games(&setup, count, threads) == on_one_thread, "{rules}");
            }
        }
    }

    #[test]
    fn an_error_in_delivery_ends_an_endless_run() {
        let setup = Setup::between(Rules::CLASSIC, Level::Random, Level::Random);
        let endless = listed_batch(setup, u64::MAX, 2);

        let error = endless.run(|_, _| Err(io::ErrorKind::StorageFull.into())).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }
}
