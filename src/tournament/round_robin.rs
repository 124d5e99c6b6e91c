//! Every player against every other, across the cores.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use itertools::Itertools;

use super::Openings;
use crate::dice::Dice;
use crate::engine::Cancel;
use crate::game::{BySide, Game};
use crate::parallel::in_order;
use crate::play::play_out;
use crate::players::BotFault;
use crate::players::{Player, Reply, Seat};

/// After so many failures to start in a row, a bot forfeits the rest of its games without a try.
const MOST_FAILED_STARTS: usize = 3;

pub struct Tournament {
    pub players: Vec<Player>,
    /// Each is played twice in a row, with the sides swapped. The first must exist.
    pub openings: Openings,
    pub games_per_pair: u64,
    pub seed: u64,
}

/// A game, with its number and the places of its players in the list. It has no result if both
/// of them forfeited.
pub struct Encounter {
    pub number: u64,
    pub entries: BySide<usize>,
    pub game: Game,
    pub faults: BySide<Option<BotFault>>,
    pub has_bot: bool,
    /// Each side's longest move, other than its first.
    pub slowest: BySide<Duration>,
}

/// An entry's failures to start, since it last did start.
type FailedStarts = Mutex<Vec<BotFault>>;

impl Tournament {
    pub fn games(&self) -> u64 {
        self.games_per_pair.saturating_mul(self.pairs().len() as u64)
    }

    fn pairs(&self) -> Vec<[usize; 2]> {
        (0..self.players.len()).flat_map(|b| (0..b).map(move |a| [a, b])).collect()
    }

    /// Hands over the games in the order of their numbers, and stops at the first error. The pairs take
    /// turns, so a table that is cut short is still fair.
    pub fn run<E>(
        &self,
        threads: usize,
        mut finished: impl FnMut(Encounter) -> Result<(), E>,
    ) -> Result<(), E> {
        let (pairs, cancel) = (self.pairs(), Cancel::default());
        let failed = self.players.iter().map(|_| FailedStarts::default()).collect_vec();
        let rules = self.openings.given[0].rules();
        let seats = || self.players.iter().map(|player| player.seat(rules)).collect_vec();
        let play = |seats: &mut Vec<_>, index| self.play(index, &pairs, seats, &failed, &cancel);
        in_order(self.games(), threads, seats, play, |encounter| {
            finished(encounter).inspect_err(|_| cancel.cancel())
        })
    }

    fn play(
        &self,
        index: u64,
        pairs: &[[usize; 2]],
        seats: &mut [Box<dyn Seat>],
        failed: &[FailedStarts],
        cancel: &Cancel,
    ) -> Encounter {
        let (round, [a, b]) = (index / pairs.len() as u64, pairs[index as usize % pairs.len()]);
        let entries = if round.is_multiple_of(2) { BySide::new(a, b) } else { BySide::new(b, a) };
        let mut game = self
            .openings
            .get(round / 2)
            .or_else(|| self.openings.get(0))
            .expect("the first exists");
        let (rules, start, mut faults) =
            (game.rules(), game.clone(), BySide::<Option<BotFault>>::default());
        // The first roll is for a toss, as in every game.
        let mut dice = Dice::new(self.seed, index + 1);
        dice.roll();
        entries.iter().for_each(|&entry| seats[entry].announce_game(index + 1));
        let mut slowest = BySide::<Duration>::default();

        play_out(&mut game, dice, |game, roll| {
            let mover = game.position().turn();
            let asked = unless_given_up(&failed[entries[mover]], || {
                match seats[entries[mover]].reply(game, roll, cancel) {
                    Reply::Forfeit(fault) => Err(fault),
                    reply => Ok(reply),
                }
            });
            if game.moves().len() >= start.moves().len() + 2 {
                slowest[mover] = slowest[mover].max(seats[entries[mover]].last_move_time());
            }
            asked.unwrap_or_else(|fault| Reply::Forfeit(faults[mover].insert(fault).clone()))
        });
        let (mover, other) = (start.position().turn(), start.position().turn().other());
        // A side that was never asked for a move wins only if it can start.
        if faults[mover].is_some() && game.moves() == start.moves() {
            let started = unless_given_up(&failed[entries[other]], || {
                seats[entries[other]].start(rules, cancel)
            });
            faults[other] = started.err().filter(|fault| fault.is_at_start);
        }
        let game = if faults.iter().all(Option::is_some) { start } else { game };
        let has_bot = entries.iter().any(|&entry| self.players[entry].is_bot());
        Encounter { number: index + 1, entries, game, faults, has_bot, slowest }
    }
}

/// Asks a seat, unless it has failed to start too often, and counts such a failure.
fn unless_given_up<T>(
    failed: &FailedStarts,
    ask: impl FnOnce() -> Result<T, BotFault>,
) -> Result<T, BotFault> {
    let lock = || failed.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(fault) = lock().get(MOST_FAILED_STARTS - 1) {
        return Err(fault.clone());
    }
    let answer = ask();
    match &answer {
        Err(fault) if fault.is_at_start => lock().push(fault.clone()),
        _ => lock().clear(),
    }
    answer
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::engine::Level;
    use crate::game::testing::game;
    use crate::game::{Mark, Rules};
    use crate::tournament::Openings;

    #[test]
    fn every_pair_plays_each_opening_from_both_sides_whatever_the_threads() {
        let tournament = Tournament {
            players: [Level::Random, Level::Easy, Level::Easy].map(Player::Computer).to_vec(),
            openings: Openings {
                given: vec![game(Rules::CLASSIC, &[0]), game(Rules::CLASSIC, &[4])],
                random_moves: 2,
                seed: 1,
            },
            games_per_pair: 4,
            seed: 1,
        };
        let [one, three] = [1, 3].map(|threads| {
            let mut games = Vec::new();
            let note = |Encounter { entries, game, .. }| {
                games.push((entries[Mark::X], entries[Mark::O], game.moves().to_vec()));
                Ok::<_, ()>(())
            };
            tournament.run(threads, note).unwrap();
            games
        });
        assert_eq!(one, three);
        let one = one.into_iter().sorted_by_key(|(x, o, moves)| (*x, *o, moves[0])).collect_vec();
        assert_eq!(one.iter().map(|(.., moves)| moves[..3].to_vec()).sorted().dedup().count(), 2);
        let pairs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
        let expected = pairs.into_iter().flat_map(|(x, o)| [(x, o, 0), (x, o, 4)]);
        assert!(one.iter().map(|(x, o, moves)| (*x, *o, moves[0].index())).eq(expected));
    }
}
