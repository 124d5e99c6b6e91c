//! Two whole games wired together, with no socket. The wire can stall, be cut, and lose either end.

use std::collections::VecDeque;

use super::*;
use crate::game::Record;
use crate::net::{Invitation, Key, LinkEvent, Offer, Role};
use crate::tui::model::LinkEffect;

pub const CODE: &str = "482-718-305";
pub const HOST: usize = 0;
pub const GUEST: usize = 1;

pub struct Wire {
    pub sides: [Rig; 2],
    pub homes: [Home; 2],
    /// What is on its way to each side.
    inboxes: [VecDeque<LinkEvent>; 2],
    /// How many connections there have been, and whether the last still stands.
    connection: u64,
    is_up: bool,
}

pub fn offer() -> Offer {
    let code = Some(CODE.parse::<Invitation>().unwrap().code);
    Offer {
        code,
        replaces_guessed_code: false,
        addresses: vec!["10.0.0.7:3303".parse().unwrap()],
        is_findable: true,
    }
}

impl Wire {
    pub fn new(setup: Setup) -> Self {
        let homes = [Home::new(), Home::new()];
        let mut sides = [homes[HOST].welcome(setup), homes[GUEST].welcome(people())];
        sides[HOST].keys("3\r").hear(LinkEvent::Offered(offer()));
        sides[GUEST].keys("3").keys(CODE).keys("\r");
        let mut wire =
            Self { sides, homes, inboxes: Default::default(), connection: 0, is_up: false };
        wire.connect().settle();
        wire
    }

    /// The link's own order: the guest hears of a connection only with the welcome on it.
    pub fn connect(&mut self) -> &mut Self {
        self.cut();
        (self.connection, self.is_up) = (self.connection + 1, true);
        let arrived = |name: &str| LinkEvent::Arrived {
            connection: self.connection,
            key: Key::default(),
            name: name.parse().unwrap(),
        };
        let [at_host, at_guest] = ["Zoë", ""].map(arrived);
        self.sides[HOST].hear(at_host);
        self.post();
        let welcome = self.inboxes[GUEST].pop_front().expect("the host welcomes a guest");
        self.sides[GUEST].hear(at_guest).hear(welcome);
        self
    }

    pub fn cut(&mut self) -> &mut Self {
        self.post();
        self.inboxes = Default::default();
        if std::mem::take(&mut self.is_up) {
            self.sides.iter_mut().for_each(|side| _ = side.hear(LinkEvent::Lost));
        }
        self
    }

    /// One side quits or crashes, starts again, and presses Resume.
    pub fn restart(&mut self, side: usize, crashes: bool) -> &mut Self {
        self.cut();
        if !crashes {
            self.sides[side].finish();
        }
        // The old program must let go of its files first.
        self.sides[side] = Rig::game(people());
        self.sides[side] = self.homes[side].welcome(people());
        let effects = &self.sides[side].keys("r").link;
        assert!(
            matches!(effects[..], [LinkEffect::Open(Role::Host(_) | Role::Guest(_))]),
            "{effects:?}"
        );
        self
    }

    fn post(&mut self) {
        for from in [HOST, GUEST] {
            for effect in std::mem::take(&mut self.sides[from].link) {
                match effect {
                    LinkEffect::Send { connection, message }
                        if self.is_up && connection == self.connection =>
                    {
                        self.inboxes[1 - from].push_back(LinkEvent::Message(message));
                    }
                    LinkEffect::Dismiss | LinkEffect::Close => {
                        panic!("it hung up:\n{}", self.sides[from].screen())
                    }
                    _ => {}
                }
            }
        }
    }

    /// Says whether there was a message for this side.
    pub fn deliver(&mut self, to: usize) -> bool {
        self.post();
        self.inboxes[to].pop_front().map(|event| self.sides[to].hear(event)).is_some()
    }

    pub fn settle(&mut self) -> &mut Self {
        while self.deliver(HOST) | self.deliver(GUEST) {}
        self
    }

    /// The sides take turns with the keys, the host first, and every message gets through.
    pub fn play(&mut self, keys: &[&str]) -> &mut Self {
        for (turn, keys) in keys.iter().enumerate() {
            self.sides[turn % 2].keys(keys);
            self.settle();
        }
        self
    }

    /// The finished games in one side's history.
    pub fn finished(&self, side: usize) -> Vec<(u64, Record<'static>, bool)> {
        let games =
            self.homes[side].history.read().unwrap().map(|line| line.unwrap().unwrap().saved);
        let finished = games.filter(|saved| saved.game.outcome().is_some());
        finished
            .map(|saved| (saved.number, Record::from_game(&saved.game), saved.assisted))
            .collect()
    }
}
