//! Two whole games wired together, with no socket. The wire can stall, be cut, and lose either end.

use std::collections::VecDeque;
use std::rc::Rc;

use super::*;
use crate::game::Record;
use crate::net::{Invitation, Key, LinkEvent, Offer, Role};
use crate::tui::model::LinkEffect;

pub const CODE: &str = "482-718-305";
pub const HOST: usize = 0;
pub const GUEST: usize = 1;

/// The host and the guest, who are indexed by [`HOST`] and [`GUEST`]. The guest is called Zoë.
pub struct Wire {
    pub sides: [Rig; 2],
    /// Each side's history. The two may be the same one.
    pub homes: [Rc<Home>; 2],
    /// The events that are on their way to each side.
    inboxes: [VecDeque<LinkEvent>; 2],
    /// The number of the latest connection.
    connection: u64,
    is_connected: bool,
}

/// How a program ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Quit,
    Crash,
}

/// What a history says of a finished game.
#[derive(Debug, PartialEq, Eq)]
pub struct FinishedGame {
    pub number: u64,
    pub record: Record<'static>,
    pub assisted: bool,
}

pub fn offer() -> Offer {
    let invitation: Invitation = CODE.parse().unwrap();
    Offer {
        code: Some(invitation.code),
        replaces_guessed_code: false,
        addresses: vec!["10.0.0.7:3303".parse().unwrap()],
        is_findable: true,
    }
}

/// Returns [`HOST`] or [`GUEST`] if the rig has asked to open a link in that role.
pub fn opened_role(rig: &Rig) -> Option<usize> {
    rig.link.iter().find_map(|effect| match effect {
        LinkEffect::Open(Role::Host(_)) => Some(HOST),
        LinkEffect::Open(Role::Guest(_)) => Some(GUEST),
        _ => None,
    })
}

impl Wire {
    /// Starts a match between two machines that each have a history of their own.
    pub fn new(setup: Setup) -> Self {
        Self::between([Rc::new(Home::new()), Rc::new(Home::new())], setup)
    }

    /// Starts a match between two terminals of one user.
    pub fn with_shared_history(setup: Setup) -> Self {
        let home = Rc::new(Home::new());
        Self::between([Rc::clone(&home), home], setup)
    }

    pub fn between(homes: [Rc<Home>; 2], setup: Setup) -> Self {
        let sides = [homes[HOST].welcome(setup), homes[GUEST].welcome(people())];
        Self::start(sides, homes)
    }

    /// Starts a match in which one side keeps no history.
    pub fn without_history_on(side: usize) -> Self {
        let homes = [Rc::new(Home::new()), Rc::new(Home::new())];
        let mut sides = [homes[HOST].welcome(people()), homes[GUEST].welcome(people())];
        sides[side] = Rig::new(people(), Route::Welcome(None), None);
        Self::start(sides, homes)
    }

    fn start(mut sides: [Rig; 2], homes: [Rc<Home>; 2]) -> Self {
        sides[HOST].keys("3\r").hear(LinkEvent::Offered(offer()));
        sides[GUEST].keys("3").keys(CODE).keys("\r");
        let mut wire =
            Self { sides, homes, inboxes: Default::default(), connection: 0, is_connected: false };
        wire.connect().settle();
        wire
    }

    /// Makes a new connection. As on a real link, the guest hears of it only together with the welcome.
    pub fn connect(&mut self) -> &mut Self {
        self.cut();
        self.connection += 1;
        self.is_connected = true;

        let host_event = self.arrival("Zoë");
        self.sides[HOST].hear(host_event);
        self.post();
        let welcome = self.inboxes[GUEST].pop_front().expect("the host welcomes a guest");
        let guest_event = self.arrival("");
        self.sides[GUEST].hear(guest_event).hear(welcome);
        self
    }

    fn arrival(&self, name: &str) -> LinkEvent {
        LinkEvent::Arrived {
            connection: self.connection,
            key: Key::default(),
            name: name.parse().unwrap(),
        }
    }

    /// Breaks the connection, and loses whatever was on its way.
    pub fn cut(&mut self) -> &mut Self {
        self.post();
        self.inboxes = Default::default();
        if self.is_connected {
            self.is_connected = false;
            for side in &mut self.sides {
                side.hear(LinkEvent::Lost);
            }
        }
        self
    }

    /// Cuts the link and ends one side's program, which lets go of its files.
    pub fn end(&mut self, side: usize, exit: Exit) -> &mut Self {
        self.cut();
        if exit == Exit::Quit {
            self.sides[side].finish();
        }
        self.sides[side] = Rig::game(people());
        self
    }

    /// Quits one side's program while the link is up, so that the other side hears its goodbye.
    pub fn say_goodbye(&mut self, side: usize) -> &mut Self {
        self.settle();
        self.sides[side].finish();
        self.sides[side] = Rig::game(people());
        self.is_connected = false;
        self.sides[1 - side].hear(LinkEvent::Left);
        self
    }

    /// Starts another copy of one side's program, at the welcome screen.
    pub fn open_copy(&self, side: usize) -> Rig {
        self.homes[side].welcome(people())
    }

    /// Puts a copy that has just resumed the match on the side that it took.
    pub fn seat(&mut self, mut copy: Rig) -> &mut Self {
        let Some(side) = opened_role(&copy) else {
            panic!("it did not resume:\n{}", copy.screen())
        };
        self.sides[side] = copy;
        self
    }

    /// Ends one side's program, starts it again, and presses Resume.
    pub fn restart(&mut self, side: usize, exit: Exit) -> &mut Self {
        self.end(side, exit);
        let mut copy = self.open_copy(side);
        copy.keys("r");
        assert_eq!(opened_role(&copy), Some(side), "{}", copy.screen());
        self.seat(copy)
    }

    /// Moves what each side has sent into the other's inbox.
    fn post(&mut self) {
        for sender in [HOST, GUEST] {
            for effect in std::mem::take(&mut self.sides[sender].link) {
                match effect {
                    LinkEffect::Send { connection, message }
                        if self.is_connected && connection == self.connection =>
                    {
                        self.inboxes[1 - sender].push_back(LinkEvent::Message(message));
                    }
                    LinkEffect::Dismiss | LinkEffect::Close => {
                        panic!("it hung up:\n{}", self.sides[sender].screen())
                    }
                    _ => {}
                }
            }
        }
    }

    /// Delivers one message to a side, and returns whether there was one.
    pub fn deliver(&mut self, side: usize) -> bool {
        self.post();
        let Some(event) = self.inboxes[side].pop_front() else { return false };
        self.sides[side].hear(event);
        true
    }

    /// Delivers messages until none is left.
    pub fn settle(&mut self) -> &mut Self {
        loop {
            let host_heard = self.deliver(HOST);
            let guest_heard = self.deliver(GUEST);
            if !host_heard && !guest_heard {
                return self;
            }
        }
    }

    /// Lets the sides take turns with the keys, the host first. Every message gets through.
    pub fn play(&mut self, keys: &[&str]) -> &mut Self {
        for (turn, keys) in keys.iter().enumerate() {
            self.sides[turn % 2].keys(keys);
            self.settle();
        }
        self
    }

    /// Lets both people take a second to read their screens.
    pub fn read(&mut self) -> &mut Self {
        for side in &mut self.sides {
            side.tick(1000);
        }
        self
    }

    /// Returns the finished games in one side's history, as `stats` would count them.
    pub fn finished(&self, side: usize) -> Vec<FinishedGame> {
        let mut games = Vec::new();
        for line in self.homes[side].history.read().unwrap() {
            let saved = line.unwrap().unwrap().saved;
            if saved.game.outcome().is_some() {
                let record = Record::from_game(&saved.game);
                games.push(FinishedGame { number: saved.number, record, assisted: saved.assisted });
            }
        }
        games
    }

    /// Returns how many files, each with a key, lie in one side's folder of stored matches.
    pub fn stored_keys(&self, side: usize) -> usize {
        let folder = self.homes[side].history.path().with_extension("sittings");
        std::fs::read_dir(folder).map_or(0, Iterator::count)
    }
}
