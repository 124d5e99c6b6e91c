//! A long run of games on several threads, delivered in order and in bounded memory.

use std::io;

use super::{Played, Playout};
use crate::engine::Cancel;
use crate::game::Mark;
use crate::parallel::in_order;
use crate::play::{Generator, Numbers, Setup, Tally};

/// Writes one game as text or data.
pub type Listing = fn(&Setup, Played, &mut Vec<u8>) -> io::Result<()>;

/// How many cells' worth of games a listed chunk holds, which keeps its text to tens of kilobytes.
const LISTED_CELLS: u64 = 8192;

pub struct Batch {
    pub setup: Setup,
    pub numbers: Numbers,
    pub threads: usize,
    pub listing: Option<Listing>,
}

pub struct Chunk {
    pub text: Vec<u8>,
    tally: Tally,
    /// Each with its game's number, the side and the cause.
    pub forfeits: Vec<(u64, Mark, String)>,
}

impl Batch {
    /// Hands `deliver` each chunk and the tally so far, and stops at its first error.
    pub fn run(
        &self,
        mut deliver: impl FnMut(&Chunk, Tally) -> io::Result<()>,
    ) -> io::Result<Tally> {
        let threads = if self.setup.generator == Generator::Python { 1 } else { self.threads };
        let listed = self.listing.map(|_| LISTED_CELLS / self.setup.rules.cell_count() as u64);
        let size = self.setup.games_per_chunk().min(listed.unwrap_or(u64::MAX));
        let (cancel, mut total) = (Cancel::default(), Tally::default());
        let play =
            |playout: &mut _, index| self.play(playout, self.numbers.chunk(index, size), &cancel);
        let mut add = |chunk: io::Result<Chunk>| {
            let chunk = chunk?;
            total = total + chunk.tally;
            deliver(&chunk, total)
        };
        let chunks = self.numbers.count().div_ceil(size);
        let playout = || Playout::new(self.setup.clone());
        in_order(chunks, threads, playout, play, |chunk| {
            add(chunk).inspect_err(|_| cancel.cancel())
        })?;
        Ok(total)
    }

    fn play(&self, playout: &mut Playout, chunk: Numbers, cancel: &Cancel) -> io::Result<Chunk> {
        let (mut text, mut forfeits) = (Vec::new(), Vec::new());
        if let Some(tally) = self.listing.is_none().then(|| playout.tally(chunk)).flatten() {
            return Ok(Chunk { text, tally, forfeits });
        }
        let (mut tally, mut written) = (Tally::default(), Ok(()));
        let mut record = |played: Played| {
            tally.record(played.outcome);
            if let Some(cause) = played.forfeit {
                let loser = played.to_game(&self.setup).position().turn();
                forfeits.push((played.number, loser, cause.into()));
            }
        };
        match self.listing {
            None => playout.play(chunk, cancel, record),
            Some(list) => playout.play(chunk, cancel, |played| {
                record(played);
                if written.is_ok() {
                    written = list(&self.setup, played, &mut text);
                }
            }),
        }
        written.map(|()| Chunk { text, tally, forfeits })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::game::Rules;
    use crate::game::testing::rules;
    use crate::play::{Numbers, Setup};

    fn batch(setup: Setup, count: u64, threads: usize) -> Batch {
        let listing: Listing =
            |_, played, out| io::Write::write_fmt(out, format_args!("{played:?}"));
        let numbers = Numbers::new(1, count);
        Batch { setup, numbers, threads, listing: Some(listing) }
    }

    #[test]
    fn any_number_of_threads_gives_the_same_games() {
        for (rules, x, count) in [
            (Rules::CLASSIC, Level::Random, 5000),
            (Rules::CLASSIC, Level::Expert, 5000),
            (rules(4, 4, 4), Level::Expert, 8),
            (rules(7, 6, 4), Level::Expert, 2),
        ] {
            let [one, two, five] = [1, 2, 5].map(|threads| {
                let mut all = Vec::new();
                let batch = batch(Setup::between(rules, x, Level::Random), count, threads);
                let tally =
                    batch.run(|chunk, _| io::Write::write_all(&mut all, &chunk.text)).unwrap();
                assert_eq!(tally.games(), count);
                all
            });
            assert!(one == two && one == five, "{rules}");
        }
    }

    #[test]
    fn an_error_in_delivery_ends_an_endless_run() {
        let endless =
            batch(Setup::between(Rules::CLASSIC, Level::Random, Level::Random), u64::MAX, 2);
        let error = endless.run(|_, _| Err(io::ErrorKind::StorageFull.into())).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }
}
