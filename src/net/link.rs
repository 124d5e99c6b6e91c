//! The way to the other machine, as the rest of the program sees it. None of its methods waits on the
//! network.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::connection::{Reader, Writer};
use super::{Code, Message, guest, host};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// Without a port it is the usual one or any that is free, and without an address all of them.
    Host {
        port: Option<u16>,
        address: Option<IpAddr>,
    },
    Guest(Code),
}

#[derive(Clone, Debug)]
pub enum Event {
    /// The host can be reached by these codes, the likeliest first.
    Listening(Vec<Code>),
    /// A guest has given the secret.
    Arrived,
    Message(Message),
    /// The other side has said goodbye.
    Left,
    /// The connection has broken. A guest goes on trying to come back.
    Lost,
    /// It has given up, for this reason.
    Failed(String),
}

/// Dropping it says goodbye, and ends its threads.
pub struct Link(Arc<Shared>);

pub(super) struct Shared {
    state: Mutex<State>,
    report: Box<dyn Fn(Event) + Send + Sync>,
}

#[derive(Default)]
pub(super) struct State {
    pub is_closed: bool,
    pub peer: Option<Peer>,
    /// How many connections have been the peer.
    peers: u64,
    /// Wakes a thread that would otherwise never see that the link is closed.
    pub on_close: Option<Box<dyn FnOnce() + Send>>,
}

pub(super) struct Peer {
    pub writer: Writer,
    /// From the guest's hello.
    pub guest: u64,
    /// A guest hears nothing before its welcome.
    is_welcomed: bool,
}

impl Link {
    pub fn open(role: Role, report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        let shared = Arc::new(Shared { state: Mutex::default(), report: Box::new(report) });
        let link = Self(shared.clone());
        thread::spawn(move || {
            let failure = match role {
                Role::Host { port, address } => {
                    host::run(&shared, port, address).map_err(|error| error.to_string())
                }
                Role::Guest(code) => {
                    guest::run(&shared, &code).map_err(|error| error.explain(&code))
                }
            };
            if let Err(why) = failure {
                shared.report(Event::Failed(why));
            }
        });
        link
    }

    /// With no connection the message is dropped. The next welcome makes up for it.
    pub fn send(&self, message: Message) {
        let Some(peer) = &mut self.0.state().peer else { return };
        peer.is_welcomed |= matches!(message, Message::Welcome { .. });
        if peer.is_welcomed {
            peer.writer.send(message);
        }
    }

    /// Ends the connection, and goes on listening.
    pub fn dismiss(&self) {
        let peer = self.0.state().peer.take();
        if let Some(peer) = peer {
            peer.writer.leave();
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let on_close = {
            let mut state = self.0.state();
            state.is_closed = true;
            state.on_close.take()
        };
        self.dismiss();
        if let Some(on_close) = on_close {
            thread::spawn(on_close);
        }
    }
}

impl Shared {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn report(&self, event: Event) {
        let state = self.state();
        if !state.is_closed {
            (self.report)(event);
        }
    }

    /// Makes a connection the peer, reports its `first` event, and relays its messages until it ends or
    /// is replaced. Returns whether it ended with a goodbye.
    pub fn serve(
        &self,
        mut state: MutexGuard<State>,
        (reader, writer): (Reader, Writer),
        guest: u64,
        first: Event,
    ) -> bool {
        if state.is_closed {
            return true;
        }
        let is_welcomed = !matches!(first, Event::Arrived);
        if let Some(old) = state.peer.replace(Peer { writer, guest, is_welcomed }) {
            old.writer.cut();
        }
        state.peers += 1;
        let number = state.peers;
        (self.report)(first);
        drop(state);
        // The lock is held while reporting, so nothing is heard from a connection after the next arrives.
        let as_peer =
            || Some(self.state()).filter(|state| state.peers == number && state.peer.is_some());
        let last = reader.relay(|message| {
            if let Some(_state) = as_peer() {
                (self.report)(Event::Message(message));
            }
        });
        let has_left = matches!(last, Event::Left);
        if let Some(mut state) = as_peer() {
            state.peer.take().inspect(|peer| peer.writer.cut());
            (self.report)(last);
        }
        has_left
    }
}
