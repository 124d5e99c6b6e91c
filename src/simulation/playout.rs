//! Playing numbered games to their end between computers, as fast as they will go.

use super::lanes::Lanes;
use super::tables::Tables;
use super::ultimate::UltimateGames;
use crate::engine::Cancel;
use crate::game::{BySide, Cell, Game, Mark, Outcome, Record};
use crate::play::{Numbers, PythonGames, Setup, Tally, play_out};
use crate::players::Seat;

const LEAST_TO_TALLY: u64 = 50_000;

/// A finished game, as cheaply as it can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played<'a> {
    pub number: u64,
    pub first: Mark,
    pub moves: &'a [Cell],

    pub outcome: Outcome,
    /// Why the loser gave the game up, if it did.
    pub forfeit: Option<&'a str>,
}

impl<'a> Played<'a> {
    fn of(number: u64, game: &'a Game) -> Self {
        let (first, moves, forfeit) = (game.first(), game.moves(), game.forfeit_cause());
        let outcome = game.outcome().expect("computers play to the end");
        Self { number, first, moves, outcome, forfeit }
    }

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

    pub fn to_game(self, setup: &Setup) -> Game {
        self.record(setup).replay().expect("it was played under this setup")
    }
}

enum Method {
    Seats(BySide<Box<dyn Seat>>),
    /// The same games as `Seats` gives between random players, found faster.
    Lanes(Lanes),
    /// And on 3x3, faster again.
    Tables(Tables),
    /// And in ultimate.
    Ultimate(Box<UltimateGames>),
    Python(PythonGames),
}

pub struct Playout {
    setup: Setup,
    method: Method,
}

impl Playout {
    pub fn new(setup: Setup) -> Self {
        let method = match (PythonGames::of(&setup), setup.is_random()) {
            (Some(games), _) => Method::Python(games),
            (_, true) if setup.opening.is_empty() && setup.rules.is_ultimate() => {
                Method::Ultimate(Box::new(UltimateGames::new(setup.rules)))
            }
            (_, true) if setup.opening.is_empty() => Tables::new(setup.rules)
                .map_or_else(|| Method::Lanes(Lanes::new(setup.rules)), Method::Tables),
            _ => Method::Seats(setup.seats()),
        };
        Self { setup, method }
    }

    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Python's stream, if it gives these games, for a caller that starts or stops partway.
    pub const fn python_games(&mut self) -> Option<&mut PythonGames> {
        match &mut self.method {
            Method::Python(games) => Some(games),
            _ => None,
        }
    }

    /// If there is a faster way to the results than playing the games, and enough of them to pay for it.
    pub fn tally(&self, numbers: Numbers) -> Option<Tally> {
        match &self.method {
            Method::Tables(tables) if numbers.count() >= LEAST_TO_TALLY => {
                Some(tables.tally(&self.setup, numbers))
            }
            _ => None,
        }
    }

    pub fn play(&mut self, numbers: Numbers, cancel: &Cancel, mut finished: impl FnMut(Played)) {
        let setup = &self.setup;
        match &mut self.method {
            Method::Tables(tables) => {
                let mut board = Default::default();
                for number in numbers.iter() {
                    let (first, dice) = setup.deal(number);
                    let (moves, outcome) = tables.play(first, dice, &mut board);
                    finished(Played { number, first, moves, outcome, forfeit: None });
                }
            }
            Method::Lanes(lanes) => {
                for number in numbers.iter() {
                    let (first, dice) = setup.deal(number);
                    let (moves, outcome) = lanes.play(first, dice);
                    finished(Played { number, first, moves, outcome, forfeit: None });
                }
            }
            Method::Ultimate(games) => {
                for number in numbers.iter() {
                    let (first, dice) = setup.deal(number);
                    let (moves, outcome) = games.play(first, dice);
                    finished(Played { number, first, moves, outcome, forfeit: None });
                }
            }
            Method::Seats(seats) => {
                let mut game = setup.start(Mark::X);
                for number in numbers.iter().take_while(|_| !cancel.is_cancelled()) {
                    let (first, dice) = setup.deal(number);
                    game.restart(first);
                    Mark::BOTH.into_iter().for_each(|side| seats[side].announce_game(number));

                    play_out(&mut game, dice, |game, roll| {
                        seats[game.position().turn()].reply(game, roll, cancel)
                    });
                    finished(Played::of(number, &game));
                }
            }
            Method::Python(games) => {
                for number in numbers.iter() {
                    finished(Played::of(number, &games.next(setup, number)));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::engine::{Cancel, Level};
    use crate::game::Rules;
    use crate::game::testing::{misere, rules};
    use crate::play::{Numbers, Setup, Tally};

    #[test]
    fn counting_without_playing_gives_the_same_results() {
        for rules in [Rules::CLASSIC, misere(3, 3, 3)] {
            let mut playout = Playout::new(Setup::between(rules, Level::Random, Level::Random));
            let (numbers, mut played) = (Numbers::new(7, LEAST_TO_TALLY), Tally::default());
            playout.play(numbers, &Cancel::default(), |game| played.record(game.outcome));
            assert_eq!(playout.tally(numbers), Some(played));
        }
    }

    fn games(mut playout: Playout, count: u64) -> Vec<String> {
        let mut games = Vec::new();
        let note = |played: Played| games.push(format!("{played:?}"));
        playout.play(Numbers::new(1, count), &Cancel::default(), note);
        games
    }

    #[test]
    fn the_fast_paths_play_the_very_games_of_the_plain_one() {
        let sizes = Rules::SIDES.flat_map(|w| Rules::SIDES.map(move |h| (w, h)));
        let larger = sizes.map(|(w, h)| {
            let rules = [misere, rules][h % 2](w, h, 3 + w * h % (w.max(h) - 2));
            (rules.with_overline(w % 2 == 0), 4)
        });
        let others =
            [Rules::CLASSIC, misere(3, 3, 3), Rules::ultimate(false), Rules::ultimate(true)];
        for (rules, count) in larger.chain(others.map(|rules| (rules, 2000))) {
            let setup = Setup::between(rules, Level::Random, Level::Random);
            let plain = Playout { setup: setup.clone(), method: Method::Seats(setup.seats()) };
            let fast = Playout::new(setup);
            assert_eq!(matches!(fast.method, Method::Tables(_)), rules.is_3x3());
            assert_eq!(matches!(fast.method, Method::Ultimate(_)), rules.is_ultimate());
            assert!(!matches!(fast.method, Method::Seats(_)));
            assert_eq!(games(fast, count), games(plain, count));
        }
    }

    #[test]
    fn expert_beats_hard() {
        for rules in [rules(15, 15, 5), Rules::ultimate(false)] {
            let (setup, mut tally) =
                (Setup::between(rules, Level::Expert, Level::Hard), Tally::default());
            Playout::new(setup)
                .play(Numbers::new(1, 2), &Cancel::default(), |game| tally.record(game.outcome));
            assert_eq!(tally[Outcome::XWins], 2, "{rules}");
        }
    }

    #[test]
    fn each_level_takes_most_of_the_points_from_the_one_below_but_not_all() {
        let pairs = [(Level::Medium, Level::Easy), (Level::Hard, Level::Medium)];
        for (rules, (stronger, weaker)) in
            [rules(15, 15, 5), Rules::ultimate(false)].into_iter().cartesian_product(pairs)
        {
            let setup = Setup::between(rules, stronger, weaker);
            let (mut playout, mut tally) = (Playout::new(setup), Tally::default());
            playout
                .play(Numbers::new(1, 200), &Cancel::default(), |game| tally.record(game.outcome));
            let points = tally.percent(Outcome::XWins) + tally.percent(Outcome::Draw) / 2.0;
            assert!((70.0..=95.0).contains(&points), "{stronger:?}: {tally:?}");
        }
    }
}
