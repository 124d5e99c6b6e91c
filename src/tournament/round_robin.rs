//! Every player against every other, across the cores.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::dice::Dice;
use crate::engine::Cancel;
use crate::game::{BySide, Game, Mark};
use crate::play::{interval, play_out};
use crate::players::Player;

pub struct Tournament {
    pub players: Vec<Player>,
    /// Unfinished games, at least one. Each is played twice in a row, with the sides swapped.
    pub openings: Vec<Game>,
    pub games_per_pair: u64,
    pub seed: u64,
}

/// A finished game, with its number and the places of its players in the list.
pub struct Encounter {
    pub number: u64,
    pub entries: BySide<usize>,
    pub game: Game,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Standing {
    pub wins: u64,
    pub draws: u64,
    /// Forfeits included.
    pub losses: u64,
    pub forfeits: u64,
}

impl Tournament {
    pub fn games(&self) -> u64 {
        self.games_per_pair.saturating_mul(self.pairs().len() as u64)
    }

    fn pairs(&self) -> Vec<[usize; 2]> {
        (0..self.players.len()).flat_map(|b| (0..b).map(move |a| [a, b])).collect()
    }

    /// Hands over each game as it ends, and stops at the first error. The pairs take turns, so a
    /// table that is cut short is still fair.
    pub fn run<E>(
        &self,
        threads: usize,
        finished: impl FnMut(Encounter) -> Result<(), E>,
    ) -> Result<(), E> {
        let (pairs, started, cancel) = (self.pairs(), AtomicU64::new(0), Cancel::default());
        let (sender, encounters) = mpsc::sync_channel(threads);
        thread::scope(|scope| {
            for sender in vec![sender; threads] {
                let (pairs, started, cancel) = (&pairs, &started, &cancel);
                scope.spawn(move || {
                    let mut seats = Vec::from_iter(self.players.iter().map(Player::seat));
                    let indices =
                        std::iter::repeat_with(|| started.fetch_add(1, Ordering::Relaxed));
                    indices.take_while(|&index| index < self.games()).try_for_each(|index| {
                        let (round, [a, b]) =
                            (index / pairs.len() as u64, pairs[index as usize % pairs.len()]);
                        let (x, o) = if round.is_multiple_of(2) { (a, b) } else { (b, a) };
                        let entries = BySide::new(x, o);
                        let mut game =
                            self.openings[(round / 2) as usize % self.openings.len()].clone();
                        // The first roll is for a toss, as in every game.
                        let mut dice = Dice::new(self.seed, index + 1);
                        dice.roll();
                        play_out(&mut game, dice, |game, roll| {
                            seats[entries[game.position().turn()]].reply(game, roll, cancel)
                        });
                        sender.send(Encounter { number: index + 1, entries, game }).ok()
                    });
                });
            }
            let result = encounters.into_iter().try_for_each(finished);
            cancel.cancel();
            result
        })
    }
}

impl Encounter {
    pub fn record(&self, standings: &mut [Standing]) {
        for mark in Mark::BOTH {
            let standing = &mut standings[self.entries[mark]];
            match self.game.outcome().and_then(|outcome| outcome.winner()) {
                None => standing.draws += 1,
                Some(winner) if winner == mark => standing.wins += 1,
                Some(_) => {
                    standing.losses += 1;
                    standing.forfeits += u64::from(self.game.forfeit_cause().is_some());
                }
            }
        }
    }
}

impl Standing {
    pub const fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, and its 95% interval.
    pub fn score(self) -> [f64; 3] {
        let (low, high) = interval(self.points(), self.games());
        [self.points() / self.games().max(1) as f64, low, high]
    }

    /// The same as an Elo difference, which is infinite for a clean sweep.
    pub fn elo(self) -> [f64; 3] {
        self.score().map(|share| 400.0 * (share / (1.0 - share)).log10())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::game::Rules;
    use crate::game::testing::game;

    #[test]
    fn every_pair_plays_each_opening_from_both_sides_whatever_the_threads() {
        let tournament = Tournament {
            players: [Level::Random, Level::Easy, Level::Easy].map(Player::Computer).to_vec(),
            openings: vec![game(Rules::CLASSIC, &[0]), game(Rules::CLASSIC, &[4])],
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
            games.sort();
            games
        });
        assert_eq!(one, three);
        let pairs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
        let expected = pairs.into_iter().flat_map(|(x, o)| [(x, o, 0), (x, o, 4)]);
        assert!(one.iter().map(|(x, o, moves)| (*x, *o, moves[0].index())).eq(expected));
    }

    #[test]
    fn three_quarters_of_the_points_are_191_elo() {
        assert_eq!(Standing { wins: 1, draws: 1, ..Standing::default() }.elo()[0].round(), 191.0);
    }
}
