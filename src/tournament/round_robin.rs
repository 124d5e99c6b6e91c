//! Playing a match, in which every player meets every other, on several threads.
//!
//! An *entrant* is one player in the match's list, and is known by its index there. In a *cycle*
//! each pair of entrants plays one game.
//!
//! These words are used here:
//!
//! - A *seat* is what is asked for the moves of one player, whether that is a level or a bot.
//! - A *fault* is the way in which a bot failed to give a legal move, such as crashing or being
//!   late. It *forfeits* the game by that.
//! - An *opening* is made of *given moves*: first moves that were set before play began, so that
//!   neither player chose them.
//! - A game's *dice* are its seeded random numbers, and a *roll* is one of them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Openings;
use crate::dice::{Dice, Roll};
use crate::engine::Cancel;
use crate::game::{BySide, Game};
use crate::parallel::map_in_order;
use crate::play::play_out;
use crate::players::{BotFault, Player, Reply, Seat};

/// After this many failures to start in a row, a bot forfeits the rest of its games without a try.
const MAX_FAILED_STARTS: usize = 3;

/// The settings of a match.
pub struct Tournament {
    pub players: Vec<Player>,
    /// Each opening is played in two cycles running, with the sides swapped. The first must exist,
    /// because it stands in for any other that cannot be found.
    pub openings: Openings,
    pub games_per_pair: u64,
    pub seed: u64,
}

/// One game of a match that has been played.
pub struct MatchGame {
    /// The game's number in the match, counted from 1.
    pub number: u64,
    /// Each side's index in the list of players.
    pub entrant_indices: BySide<usize>,
    /// The game. It has no outcome if both sides forfeited.
    pub game: Game,
    /// The fault of each side that forfeited.
    pub faults: BySide<Option<BotFault>>,
    pub has_bot: bool,
    /// How long each side took over its longest move, other than its first.
    pub slowest_moves: BySide<Duration>,
}

impl Tournament {
    /// Returns how many games the whole match has.
    pub fn game_count(&self) -> u64 {
        let pair_count = self.pairs().len() as u64;
        self.games_per_pair.saturating_mul(pair_count)
    }

    /// Plays the match, and gives each game to `on_finished` in the order of their numbers. It stops at
    /// the first error from there. The pairs take turns, so a match that is cut short is still fair.
    pub fn run<E>(
        &self,
        threads: usize,
        mut on_finished: impl FnMut(MatchGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let referee = Referee::new(self);
        let make_seats_for_thread = || self.seats();
        let play_game = |seats: &mut Vec<_>, index| referee.play_game(index, seats);
        let deliver = |match_game| {
            let result = on_finished(match_game);
            if result.is_err() {
                referee.cancel.cancel();
            }
            result
        };
        map_in_order(self.game_count(), threads, make_seats_for_thread, play_game, deliver)
    }

    /// Returns each pair of entrants once, with the lower entrant first.
    fn pairs(&self) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for higher in 0..self.players.len() {
            for lower in 0..higher {
                pairs.push([lower, higher]);
            }
        }
        pairs
    }

    /// Returns a new seat for each entrant.
    fn seats(&self) -> Vec<Box<dyn Seat>> {
        let rules = self.openings.given[0].rules();
        self.players.iter().map(|player| player.seat(rules)).collect()
    }

    fn opening_for_cycle(&self, cycle: u64) -> Game {
        // Two cycles share an opening, so that each entrant plays it from both sides.
        match self.openings.for_pair_of_games(cycle / 2) {
            Some(opening) => opening,
            None => self.openings.for_pair_of_games(0).expect("the first opening exists"),
        }
    }

    fn dice_for_game(&self, number: u64) -> Dice {
        let mut dice = Dice::new(self.seed, number);
        // The first roll of every game is for a toss, although a match has none.
        dice.roll();
        dice
    }
}

/// Plays the games of one match. All the threads share it, and each brings its own seats.
struct Referee<'a> {
    tournament: &'a Tournament,
    pairs: Vec<[usize; 2]>,
    /// The failures to start of each entrant.
    failed_starts: Vec<FailedStarts>,
    cancel: Cancel,
}

impl<'a> Referee<'a> {
    fn new(tournament: &'a Tournament) -> Self {
        Self {
            tournament,
            pairs: tournament.pairs(),
            failed_starts: tournament.players.iter().map(|_| FailedStarts::default()).collect(),
            cancel: Cancel::default(),
        }
    }

    /// Plays the game with this index, counted from 0.
    fn play_game(&self, index: u64, seats: &mut [Box<dyn Seat>]) -> MatchGame {
        let number = index + 1;
        let cycle = index / self.pairs.len() as u64;
        let entrants = self.entrants_in_game(index, cycle);
        for &entrant in entrants.iter() {
            seats[entrant].announce_game(number);
        }

        let opening = self.tournament.opening_for_cycle(cycle);
        let mut game = opening.clone();
        let mut faults = BySide::<Option<BotFault>>::default();
        let mut slowest = BySide::<Duration>::default();
        play_out(&mut game, self.tournament.dice_for_game(number), |game, roll| {
            let side = game.position().turn();
            let seat = seats[entrants[side]].as_mut();
            let reply = self.ask_for_move(entrants[side], seat, game, roll);

            if let Reply::Forfeit(fault) = &reply {
                faults[side] = Some(fault.clone());
            }
            // A side's first move may include starting its program, so it is not timed. Each side
            // has made one once two moves follow the opening.
            let has_moved_before = game.moves().len() >= opening.moves().len() + 2;
            if has_moved_before {
                slowest[side] = slowest[side].max(seat.last_move_time());
            }
            reply
        });

        // A side that was never asked for a move wins only if it can start.
        let first_side = opening.position().turn();
        let second_side = first_side.other();
        let was_forfeited_at_once = faults[first_side].is_some() && game.moves() == opening.moves();
        if was_forfeited_at_once {
            let entrant = entrants[second_side];
            faults[second_side] = self.failure_to_start(entrant, seats[entrant].as_mut(), &opening);
            if faults[second_side].is_some() {
                // Both sides have forfeited, so the game is left without an outcome.
                game = opening;
            }
        }

        let has_bot = entrants.iter().any(|&entrant| self.tournament.players[entrant].is_bot());
        MatchGame {
            number,
            entrant_indices: entrants,
            game,
            faults,
            has_bot,
            slowest_moves: slowest,
        }
    }

    /// Returns the entrants that play X and O in a game. A pair swaps sides from one cycle to the
    /// next.
    fn entrants_in_game(&self, index: u64, cycle: u64) -> BySide<usize> {
        let pair_index = index % self.pairs.len() as u64;
        let [lower, higher] = self.pairs[pair_index as usize];
        if cycle.is_multiple_of(2) {
            BySide::new(lower, higher)
        } else {
            BySide::new(higher, lower)
        }
    }

    /// Asks an entrant's seat for a move. An entrant that has been given up on forfeits without
    /// being asked.
    fn ask_for_move(&self, entrant: usize, seat: &mut dyn Seat, game: &Game, roll: Roll) -> Reply {
        let failed_starts = &self.failed_starts[entrant];
        if let Some(fault) = failed_starts.reason_to_give_up() {
            return Reply::Forfeit(fault);
        }

        let reply = seat.reply(game, roll, &self.cancel);
        match &reply {
            Reply::Forfeit(fault) if fault.is_at_start => failed_starts.add(fault),
            _ => failed_starts.clear(),
        }
        reply
    }

    /// Starts an entrant's seat for a game, and returns the fault if it cannot start.
    fn failure_to_start(
        &self,
        entrant: usize,
        seat: &mut dyn Seat,
        game: &Game,
    ) -> Option<BotFault> {
        let failed_starts = &self.failed_starts[entrant];
        if let Some(fault) = failed_starts.reason_to_give_up() {
            return Some(fault);
        }

        match seat.start(game.rules(), &self.cancel) {
            Err(fault) if fault.is_at_start => {
                failed_starts.add(&fault);
                Some(fault)
            }
            _ => {
                failed_starts.clear();
                None
            }
        }
    }
}

/// One entrant's failures to start on any thread, since it last did start.
#[derive(Default)]
struct FailedStarts(Mutex<Vec<BotFault>>);

impl FailedStarts {
    /// Returns the failure that was one too many, if the entrant has had so many.
    fn reason_to_give_up(&self) -> Option<BotFault> {
        self.lock().get(MAX_FAILED_STARTS - 1).cloned()
    }

    fn add(&self, fault: &BotFault) {
        self.lock().push(fault.clone());
    }

    fn clear(&self) {
        self.lock().clear();
    }

    fn lock(&self) -> MutexGuard<'_, Vec<BotFault>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use itertools::Itertools;

    use super::*;
    use crate::engine::Level;
    use crate::game::testing::game;
    use crate::game::{Mark, Rules};

    #[derive(Debug, PartialEq)]
    struct PlayedGame {
        x_entry: usize,
        o_entry: usize,
        moves: Vec<usize>,
    }

    fn play_all(tournament: &Tournament, threads: usize) -> Vec<PlayedGame> {
        let mut games = Vec::new();
        let keep_game = |match_game: MatchGame| -> Result<(), Infallible> {
            games.push(PlayedGame {
                x_entry: match_game.entrant_indices[Mark::X],
                o_entry: match_game.entrant_indices[Mark::O],
                moves: match_game.game.moves().iter().map(|cell| cell.index()).collect(),
            });
            Ok(())
        };
        tournament.run(threads, keep_game).unwrap();
        games
    }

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
        let games = play_all(&tournament, 1);
        assert_eq!(games, play_all(&tournament, 3));

        // An opening is one given move and two random ones, and all the pairs get the same two.
        let different_openings = games.iter().map(|game| &game.moves[..3]).unique().count();
        assert_eq!(different_openings, 2);

        let mut expected = Vec::new();
        for (x_entry, o_entry) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            for given_move in [0, 4] {
                expected.push((x_entry, o_entry, given_move));
            }
        }
        let played = games.iter().map(|game| (game.x_entry, game.o_entry, game.moves[0]));
        assert_eq!(played.sorted().collect_vec(), expected);
    }
}
