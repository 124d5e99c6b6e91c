//! Two exchanges wired together, with their messages delayed, cut and mutated.

use std::collections::VecDeque;

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::exchange::ProtocolBreach;
use super::*;
use crate::game::testing::{mutations, rules};
use crate::game::{Cell, Mark, Rules};
use crate::play::First;

/// The host is at 0. Each side has the lines that are on their way to it.
struct Pair {
    sides: [Exchange; 2],
    inboxes: [VecDeque<Vec<u8>>; 2],
}

impl Pair {
    fn new(rules: Rules) -> Self {
        let host = Exchange::host(Series::new(rules, First::Alternate, 1));
        let guest = Exchange::join(host.welcome()).unwrap();
        Self { sides: [host, guest], inboxes: Default::default() }
    }

    fn post(&mut self, to: usize, messages: impl IntoIterator<Item = Message>) {
        self.inboxes[to].extend(messages.into_iter().map(|message| message.to_line().into_bytes()));
    }

    fn act(&mut self, side: usize, act: Act) {
        let message = self.sides[side].act(act).ok();
        self.post(1 - side, message);
    }

    /// A line that is no message breaks the connection.
    fn deliver(&mut self, to: usize) -> Result<(), ProtocolBreach> {
        let Some(line) = self.inboxes[to].pop_front() else { return Ok(()) };
        let Ok(message) = serde_json::from_slice(&line) else { return self.reconnect() };
        let replies = self.sides[to].receive(message)?;
        self.post(1 - to, replies);
        Ok(())
    }

    fn reconnect(&mut self) -> Result<(), ProtocolBreach> {
        self.inboxes = Default::default();
        self.post(1, [self.sides[0].welcome()]);
        self.deliver(1)
    }

    fn settle(&mut self) -> Result<&Series, ProtocolBreach> {
        while let Some(to) = self.inboxes.iter().position(|inbox| !inbox.is_empty()) {
            self.deliver(to)?;
        }
        assert_eq!(self.sides[0].view(), self.sides[1].view());
        assert_eq!(self.sides[0].settled(), self.sides[1].settled());
        Ok(self.sides[0].settled())
    }
}

fn play_at_random(seed: u64, mutates: bool) -> Result<Series, ProtocolBreach> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut pair =
        Pair::new([Rules::CLASSIC, rules(4, 3, 3), Rules::ultimate(true)][seed as usize % 3]);
    for _ in 0..400 {
        let side = rng.random_range(0..2);
        match rng.random_range(0..100) {
            0..30 => {
                let cell =
                    pair.sides[side].view().game.position().legal_moves().iter().choose(&mut rng);
                pair.act(side, cell.map_or(Act::Again, Act::Move));
            }
            30..42 => pair.act(
                side,
                *[Act::AskUndo, Act::AllowUndo, Act::RefuseUndo].choose(&mut rng).unwrap(),
            ),
            42..45 => pair.reconnect()?,
            45 => {
                pair.sides[1] = Exchange::join(pair.sides[0].welcome())?;
                pair.inboxes = Default::default();
            }
            46..52 if mutates => {
                let Some(line) = pair.inboxes[side].front_mut() else { continue };
                let text = String::from_utf8_lossy(line).into_owned();
                match line.iter_mut().filter(|byte| byte.is_ascii_digit()).choose(&mut rng) {
                    Some(digit) if rng.random() => *digit = rng.random_range(b'0'..=b'9'),
                    _ => *line = mutations(&text).nth(rng.random_range(0..20)).unwrap(),
                }
            }
            _ => pair.deliver(side)?,
        }
    }
    pair.settle().cloned()
}

#[test]
fn with_messages_delayed_and_cut_both_sides_end_with_the_same_games() {
    let games: usize =
        (0..300).map(|seed| play_at_random(seed, false).unwrap().results.len()).sum();
    assert!(games > 300, "{games}");
}

#[test]
fn with_messages_mutated_too_they_do_so_or_one_says_what_went_wrong() {
    let breaches = (0..600).filter(|&seed| play_at_random(seed, true).is_err()).count();
    assert!((100..580).contains(&breaches), "{breaches}");
}

#[test]
fn no_damaged_welcome_gives_another_game() {
    let mut pair = Pair::new(Rules::ultimate(false));
    pair.act(0, Act::Move(Cell::new(40)));
    let read = mutations(&pair.sides[0].welcome().to_line())
        .filter_map(|line| serde_json::from_slice(&line).ok())
        .collect_vec();
    assert!(read.len() > 5);
    for guest in read.into_iter().filter_map(|welcome| Exchange::join(welcome).ok()) {
        assert_eq!(guest.settled(), pair.sides[0].settled());
    }
}

#[test]
fn of_two_requests_to_undo_that_cross_the_hosts_stands() {
    let mut pair = Pair::new(Rules::CLASSIC);
    for (side, cell) in [(0, 4), (1, 0), (0, 8)] {
        pair.act(side, Act::Move(Cell::new(cell)));
        pair.settle().unwrap();
    }
    [0, 1].into_iter().for_each(|side| pair.act(side, Act::AskUndo));
    assert_eq!(pair.settle().unwrap().asks_undo, Some(Mark::X));
    pair.act(1, Act::AllowUndo);
    assert_eq!(pair.settle().unwrap().game.moves().len(), 2);
}

#[test]
fn neither_side_can_break_the_rules_or_act_for_the_other() {
    let Pair { sides: [mut host, guest], .. } = Pair::new(Rules::CLASSIC);
    let request = |cell, changes| Message::Request { act: Act::Move(Cell::new(cell)), changes };
    assert_eq!(host.receive(request(0, 0)), Err(ProtocolBreach::IllegalMove));
    let first = host.act(Act::Move(Cell::new(4))).unwrap();
    assert_eq!(
        [4, 999].map(|cell| host.receive(request(cell, 1))),
        [const { Err(ProtocolBreach::IllegalMove) }; 2]
    );
    let forged = host.receive(request(0, 1)).unwrap().remove(0);
    for message in [forged, host.welcome()] {
        let mut guest = guest.clone();
        guest.receive(first.clone()).unwrap();
        assert_eq!(guest.receive(message), Err(ProtocolBreach::Disagreement));
    }
}

#[test]
fn version_1_is_spelled_as_the_manual_shows() {
    let mut host = Exchange::host(Series::new(Rules::CLASSIC, First::X, 7));
    let mut guest = Exchange::join(host.welcome()).unwrap();
    let (welcome, done) = (host.welcome(), host.act(Act::Move(Cell::new(4))).unwrap());
    guest.receive(done.clone()).unwrap();
    let request = guest.act(Act::Move(Cell::new(0))).unwrap();
    let hello = Message::Hello { version: 1, secret: "k7m29xqd".into(), guest: 5 };
    for message in [hello, welcome, done, request] {
        assert!(
            include_str!("../../docs/network.md").contains(&message.to_line()),
            "{}",
            message.to_line()
        );
    }
}
