//! The state that the threads of a link share, and the relaying of the peer's messages.
//!
//! The peer is the connection that leads to the friend at present. A link has one peer at most, and
//! a new connection from the friend replaces the old one.
//!
//! These words are used here:
//!
//! - A *link* is this program's contact with the other machine. It outlasts any one TCP connection.
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *key* is the secret that both sides make from the code, and use to reconnect.
//! - The host's *gate* holds the code and the key that it accepts, and counts wrong guesses.
//! - The *hello* is the guest's first message on a connection, and holds the guest's name.
//! - The *welcome* is the host's first message on a connection, and holds the state of the games so
//!   far.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Connection, Gate, Key, Reader, SILENCE_TIMEOUT, Writer};
use super::event::LinkEvent;
use super::protocol::Message;
use crate::players::Name;

/// Messages are read no faster than this, which holds back a peer that sends more.
const MAX_MESSAGES_PER_SECOND: u32 = 200;

/// A connection that has passed the handshake, and whose first message has come.
pub struct Arrival {
    pub connection: Connection<Message>,
    pub key: Key,
    /// The name in the guest's hello. On the guest's side it is empty.
    pub name: Name,
    /// The host's welcome. Only the guest's side has one.
    pub welcome: Option<Message>,
}

/// The part of a link that all of its threads share.
pub struct SharedLink {
    state: Mutex<LinkState>,
    /// The receiver of the link's events. It is always called with `state` locked, so that no event
    /// is reported after the link has closed, and none from a connection after the next has
    /// arrived.
    on_event: Box<dyn Fn(LinkEvent) + Send + Sync>,
}

#[derive(Default)]
struct LinkState {
    is_closed: bool,
    peer: Option<Writer<Message>>,
    /// The number of the connection that became the peer last. Connections are numbered from 1.
    latest_connection: u64,
    /// The host's gate, once the host is listening.
    gate: Option<Arc<Gate>>,
    /// A function that wakes a thread which would otherwise never see that the link has closed.
    on_close: Option<Box<dyn FnOnce() + Send>>,
}

impl LinkState {
    /// Returns whether the connection with this number is still the peer.
    const fn is_peer(&self, connection: u64) -> bool {
        self.peer.is_some() && self.latest_connection == connection
    }

    fn disconnect_peer(&mut self) {
        if let Some(peer) = self.peer.take() {
            peer.disconnect();
        }
    }
}

impl SharedLink {
    pub fn new(on_event: impl Fn(LinkEvent) + Send + Sync + 'static) -> Self {
        Self { state: Mutex::default(), on_event: Box::new(on_event) }
    }

    pub fn is_closed(&self) -> bool {
        self.lock().is_closed
    }

    pub fn gate(&self) -> Option<Arc<Gate>> {
        self.lock().gate.clone()
    }

    pub fn set_gate(&self, gate: Arc<Gate>) {
        self.lock().gate = Some(gate);
    }

    /// Sets a function that [`SharedLink::close`] will run on a new thread.
    pub fn set_on_close(&self, on_close: impl FnOnce() + Send + 'static) {
        self.lock().on_close = Some(Box::new(on_close));
    }

    /// Reports an event, unless the link has closed.
    pub fn report(&self, event: LinkEvent) {
        let state = self.lock();
        if !state.is_closed {
            (self.on_event)(event);
        }
    }

    /// Sends a message to the peer, if the connection with this number is still the peer.
    pub fn send(&self, connection: u64, message: Message) {
        let state = self.lock();
        if let Some(peer) = &state.peer
            && state.latest_connection == connection
        {
            peer.send(message);
        }
    }

    /// Says goodbye to the peer, if there is one, and closes its connection.
    pub fn say_goodbye(&self) {
        // The lock is released first, because closing waits a moment for the write.
        let peer = self.lock().peer.take();
        if let Some(peer) = peer {
            peer.close_with(Message::Bye);
        }
    }

    /// Closes the link for good: says goodbye to the peer, and makes the link's threads end.
    pub fn close(&self) {
        let mut state = self.lock();
        state.is_closed = true;
        state.gate = None;
        let on_close = state.on_close.take();
        drop(state);

        self.say_goodbye();
        if let Some(on_close) = on_close {
            thread::spawn(on_close);
        }
    }

    /// Makes a new connection the peer, and reports its messages. It returns when that connection
    /// ends or another replaces it.
    pub fn serve(&self, arrival: Arrival) {
        let Arrival { connection, key, name, welcome } = arrival;

        let mut state = self.lock();
        if state.is_closed {
            return;
        }
        state.disconnect_peer();
        state.peer = Some(connection.writer);
        state.latest_connection += 1;
        let connection_number = state.latest_connection;

        (self.on_event)(LinkEvent::Arrived { connection: connection_number, key, name });
        if let Some(welcome) = welcome {
            (self.on_event)(LinkEvent::Message(welcome));
        }
        drop(state);

        let ending = self.relay_messages(connection.reader, connection_number, key);

        let mut state = self.lock();
        if state.is_peer(connection_number) {
            state.disconnect_peer();
            (self.on_event)(ending);
        }
    }

    /// Reports a connection's messages until the connection ends, and returns the event that says
    /// how it ended.
    fn relay_messages(&self, mut reader: Reader, connection: u64, key: Key) -> LinkEvent {
        let mut rate_limit = RateLimit::new();
        // Only a host has a gate. It is closed by the guest's first message after the welcome.
        let mut open_gate = self.gate();
        loop {
            match reader.receive(SILENCE_TIMEOUT) {
                Err(_) => return LinkEvent::Lost,
                Ok(Message::Bye) => return LinkEvent::Left,
                Ok(Message::Ping) => {}
                Ok(message) => {
                    if let Some(gate) = open_gate.take() {
                        gate.close_behind(key);
                    }
                    self.report_message(connection, message);
                }
            }
            rate_limit.count_message();
        }
    }

    /// Reports a message, if the connection that it came on is still the peer.
    fn report_message(&self, connection: u64, message: Message) {
        let state = self.lock();
        if state.is_peer(connection) {
            (self.on_event)(LinkEvent::Message(message));
        }
    }

    fn lock(&self) -> MutexGuard<'_, LinkState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Holds the reading of a connection to [`MAX_MESSAGES_PER_SECOND`].
struct RateLimit {
    counting_since: Instant,
    messages: u32,
}

impl RateLimit {
    fn new() -> Self {
        Self { counting_since: Instant::now(), messages: 0 }
    }

    /// Counts a message. When a second's worth have come, it sleeps for the rest of that second.
    fn count_message(&mut self) {
        self.messages += 1;
        if self.messages == MAX_MESSAGES_PER_SECOND {
            let elapsed = self.counting_since.elapsed();
            thread::sleep(Duration::from_secs(1).saturating_sub(elapsed));
            *self = Self::new();
        }
    }
}
