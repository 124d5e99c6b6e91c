//! Plays numbered games to their end between computers, by the fastest method that the setup
//! allows.
//!
//! These words are used here:
//!
//! - A *playout* plays games to their end on one thread.
//! - A *setup* holds what a series of games is played with: the rules, the players, who starts and
//!   the seed.
//! - A *seat* is what is asked for the moves of one player, whether that is a level or a bot.
//! - A *tally* counts how many games had each result.

use super::lanes::LaneGames;
use super::tables::TableGames;
use super::ultimate::UltimateGames;
use crate::engine::Cancel;
use crate::game::{BySide, Cell, Game, Mark, Outcome, Record};
use crate::play::{GameNumbers, PythonGames, Setup, Tally, play_out};
use crate::players::Seat;

/// Counting results without playing needs a large table, which repays the time to build it only
/// when there are at least this many games.
const FEWEST_GAMES_TO_TALLY_UNPLAYED: u64 = 50_000;

/// Describes a finished game. It borrows the moves, so that a game costs no allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FinishedGame<'a> {
    /// This is the number of the game in its series.
    pub number: u64,
    /// This side made the first move.
    pub first: Mark,
    pub moves: &'a [Cell],
    pub outcome: Outcome,
    /// If the loser forfeited the game, this is the cause.
    pub forfeit: Option<&'a str>,
}

impl<'a> FinishedGame<'a> {
    fn from_game(number: u64, game: &'a Game) -> Self {
        Self {
            number,
            first: game.first_mover(),
            moves: game.moves(),
            outcome: game.outcome().expect("computers play to the end"),
            forfeit: game.forfeit_cause(),
        }
    }

    /// Returns the game as it is written down. `setup` must be the one under which it was played.
    pub fn record(self, setup: &Setup) -> Record<'a> {
        Record {
            rules: setup.rules.fields(),
            first: self.first,
            moves: self.moves.into(),
            opening: setup.opening.len(),
            result: Some(self.outcome),
            resigned: None,
            forfeit: self.forfeit.map(Into::into),
        }
    }

    /// Replays the moves to make a full [`Game`]. `setup` must be the one under which it was
    /// played.
    pub fn to_game(self, setup: &Setup) -> Game {
        self.record(setup).replay().expect("it was played under this setup")
    }
}

/// Says how the games of a playout are produced.
enum PlayoutMethod {
    /// Each side's player is asked for each of its moves. This works for every setup. The next
    /// three methods give the same games as this one does between random players, only faster.
    Seats(BySide<Box<dyn Seat>>),
    /// Both sides move at random on 3x3.
    Tables(TableGames),
    /// Both sides move at random in ultimate.
    Ultimate(Box<UltimateGames>),
    /// Both sides move at random on any other board.
    Lanes(LaneGames),
    /// Both sides move at random, with the numbers that Python's generator would give.
    Python(PythonGames),
}

impl PlayoutMethod {
    fn fastest_for(setup: &Setup) -> Self {
        if let Some(games) = PythonGames::of(setup) {
            return Self::Python(games);
        }

        let is_random_from_empty_board = setup.is_random() && setup.opening.is_empty();
        if !is_random_from_empty_board {
            Self::Seats(setup.seats())
        } else if setup.rules.is_3x3() {
            Self::Tables(TableGames::new(setup.rules))
        } else if setup.rules.is_ultimate() {
            Self::Ultimate(Box::new(UltimateGames::new(setup.rules)))
        } else {
            Self::Lanes(LaneGames::new(setup.rules))
        }
    }
}

/// Plays the games of one setup on one thread. It keeps its players and its tables from one call to
/// the next.
pub struct Playout {
    setup: Setup,
    method: PlayoutMethod,
}

impl Playout {
    pub fn new(setup: Setup) -> Self {
        let method = PlayoutMethod::fastest_for(&setup);
        Self { setup, method }
    }

    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Returns the state of Python's generator, if the games come from it. That generator is one
    /// stream through all the games, so a caller that starts or stops partway must carry it over.
    pub const fn python_games(&mut self) -> Option<&mut PythonGames> {
        match &mut self.method {
            PlayoutMethod::Python(games) => Some(games),
            _ => None,
        }
    }

    /// Returns the results of these games without playing them, if there is a way to do that and
    /// there are enough games to make it faster.
    pub fn tally_without_playing(&self, numbers: GameNumbers) -> Option<Tally> {
        let PlayoutMethod::Tables(games) = &self.method else {
            return None;
        };
        if numbers.count() < FEWEST_GAMES_TO_TALLY_UNPLAYED {
            return None;
        }
        Some(games.tally(&self.setup, numbers))
    }

    /// Plays the games with these numbers in order, and calls `on_finished` with each. `cancel`
    /// stops only games between players that are asked for their moves, since the rest are quick.
    pub fn play(
        &mut self,
        numbers: GameNumbers,
        cancel: &Cancel,
        mut on_finished: impl FnMut(FinishedGame),
    ) {
        let setup = &self.setup;

        // Each method has a loop of its own, so that nothing is decided again inside a hot loop.
        match &mut self.method {
            PlayoutMethod::Tables(games) => {
                let mut move_buffer = Default::default();
                for number in numbers.iter() {
                    let (first, dice) = setup.starter_and_dice(number);
                    let (moves, outcome) = games.play(first, dice, &mut move_buffer);
                    on_finished(FinishedGame { number, first, moves, outcome, forfeit: None });
                }
            }
            PlayoutMethod::Lanes(games) => {
                for number in numbers.iter() {
                    let (first, dice) = setup.starter_and_dice(number);
                    let (moves, outcome) = games.play(first, dice);
                    on_finished(FinishedGame { number, first, moves, outcome, forfeit: None });
                }
            }
            PlayoutMethod::Ultimate(games) => {
                for number in numbers.iter() {
                    let (first, dice) = setup.starter_and_dice(number);
                    let (moves, outcome) = games.play(first, dice);
                    on_finished(FinishedGame { number, first, moves, outcome, forfeit: None });
                }
            }
            PlayoutMethod::Seats(seats) => {
                play_between_seats(setup, seats, numbers, cancel, on_finished);
            }
            PlayoutMethod::Python(games) => {
                for number in numbers.iter() {
                    let game = games.play_next_game(setup, number);
                    on_finished(FinishedGame::from_game(number, &game));
                }
            }
        }
    }
}

/// Plays the games with these numbers by asking each side's seat for its moves, until they are all
/// played or `cancel` is set.
fn play_between_seats(
    setup: &Setup,
    seats: &mut BySide<Box<dyn Seat>>,
    numbers: GameNumbers,
    cancel: &Cancel,
    mut on_finished: impl FnMut(FinishedGame),
) {
    // One `Game` is restarted for every number, which saves allocating its move list each time.
    let mut game = setup.new_game(Mark::X);

    for number in numbers.iter() {
        if cancel.is_cancelled() {
            return;
        }

        let (first, dice) = setup.starter_and_dice(number);
        game.restart(first);
        for side in Mark::BOTH {
            seats[side].announce_game(number);
        }

        play_out(&mut game, dice, |game, roll| {
            let mover = game.position().turn();
            seats[mover].reply(game, roll, cancel)
        });
        on_finished(FinishedGame::from_game(number, &game));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::game::Rules;
    use crate::game::testing::{misere, rules};

    /// Plays the games with these numbers, and returns the tally of their results.
    fn tally_by_playing(setup: Setup, numbers: GameNumbers) -> Tally {
        let mut tally = Tally::default();
        let mut playout = Playout::new(setup);
        playout.play(numbers, &Cancel::default(), |played| tally.record(played.outcome));
        tally
    }

    #[test]
    fn counting_without_playing_gives_the_same_results() {
        for rules in [Rules::CLASSIC, misere(3, 3, 3)] {
            let setup = Setup::between(rules, Level::Random, Level::Random);
            let numbers = GameNumbers::new(7, FEWEST_GAMES_TO_TALLY_UNPLAYED);

            let unplayed = Playout::new(setup.clone()).tally_without_playing(numbers);
            assert_eq!(unplayed, Some(tally_by_playing(setup, numbers)));
        }
    }

    /// Plays games 1 to `count`, and returns each in its debug format.
    fn describe_games(mut playout: Playout, count: u64) -> Vec<String> {
        let mut descriptions = Vec::new();
        playout.play(GameNumbers::new(1, count), &Cancel::default(), |played| {
            descriptions.push(format!("{played:?}"));
        });
        descriptions
    }

    fn assert_fast_path_matches_plain_one(rules: Rules, game_count: u64) {
        let setup = Setup::between(rules, Level::Random, Level::Random);
        let plain = Playout { setup: setup.clone(), method: PlayoutMethod::Seats(setup.seats()) };
        let fast = Playout::new(setup);

        assert_eq!(matches!(fast.method, PlayoutMethod::Tables(_)), rules.is_3x3());
        assert_eq!(matches!(fast.method, PlayoutMethod::Ultimate(_)), rules.is_ultimate());
        assert!(!matches!(fast.method, PlayoutMethod::Seats(_)));
        assert_eq!(describe_games(fast, game_count), describe_games(plain, game_count));
    }

    /// Returns rules for a board, with a line length, misère and overlines that vary with its size.
    fn varied_rules(width: usize, height: usize) -> Rules {
        let possible_line_lengths = width.max(height) - 2;
        let win = 3 + (width * height) % possible_line_lengths;
        let is_misere = height.is_multiple_of(2);
        let has_overlines = width.is_multiple_of(2);

        let rules = if is_misere { misere(width, height, win) } else { rules(width, height, win) };
        rules.with_overline(has_overlines)
    }

    #[test]
    fn the_fast_paths_play_the_very_games_of_the_plain_one() {
        for width in Rules::SIDE_LENGTHS {
            for height in Rules::SIDE_LENGTHS {
                assert_fast_path_matches_plain_one(varied_rules(width, height), 4);
            }
        }

        for rules in
            [Rules::CLASSIC, misere(3, 3, 3), Rules::ultimate(false), Rules::ultimate(true)]
        {
            assert_fast_path_matches_plain_one(rules, 2000);
        }
    }

    #[test]
    fn expert_beats_hard() {
        for rules in [rules(15, 15, 5), Rules::ultimate(false)] {
            let setup = Setup::between(rules, Level::Expert, Level::Hard);
            let tally = tally_by_playing(setup, GameNumbers::new(1, 2));
            assert_eq!(tally[Outcome::XWins], 2, "{rules}");
        }
    }

    #[test]
    fn each_level_takes_most_of_the_points_from_the_one_below_but_not_all() {
        for rules in [rules(15, 15, 5), Rules::ultimate(false)] {
            for (stronger, weaker) in [(Level::Medium, Level::Easy), (Level::Hard, Level::Medium)] {
                let setup = Setup::between(rules, stronger, weaker);
                let tally = tally_by_playing(setup, GameNumbers::new(1, 200));

                let points = tally.percent(Outcome::XWins) + tally.percent(Outcome::Draw) / 2.0;
                assert!((70.0..=95.0).contains(&points), "{stronger:?}: {tally:?}");
            }
        }
    }
}
