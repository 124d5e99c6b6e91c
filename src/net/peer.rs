//! The connection that is the friend at present, which the threads of a link share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::channel::connection::{Reader, Writer};
use super::channel::gate::Gate;
use super::{Event, Key, Message};
use crate::players::Name;

pub struct Shared {
    state: Mutex<State>,
    report: Box<dyn Fn(Event) + Send + Sync>,
}

#[derive(Default)]
pub struct State {
    pub is_closed: bool,
    pub peer: Option<Writer>,
    /// How many connections have been the peer.
    pub peers: u64,
    /// A host's, once it listens.
    pub gate: Option<Arc<Gate>>,
    /// Wakes a thread that would otherwise never see that the link is closed.
    pub on_close: Option<Box<dyn FnOnce() + Send>>,
}

impl Shared {
    pub fn new(report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { state: Mutex::default(), report: Box::new(report) }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_closed(&self) -> bool {
        self.state().is_closed
    }

    pub fn report(&self, event: Event) {
        let state = self.state();
        if !state.is_closed {
            (self.report)(event);
        }
    }

    /// Makes a connection the peer, and relays its messages until it ends or is replaced. A guest gives the
    /// `welcome` that it has had.
    pub fn serve(
        &self,
        (reader, writer): (Reader, Writer),
        key: Key,
        name: Name,
        welcome: Option<Message>,
    ) {
        let mut state = self.state();
        if state.is_closed {
            return;
        }
        if let Some(old) = state.peer.replace(writer) {
            old.cut();
        }
        state.peers += 1;
        let number = state.peers;
        (self.report)(Event::Arrived { connection: number, key, name });
        welcome.into_iter().for_each(|welcome| (self.report)(Event::Message(welcome)));
        drop(state);
        // The lock is held while reporting, so nothing is heard from a connection after the next arrives.
        let as_peer =
            || Some(self.state()).filter(|state| state.peers == number && state.peer.is_some());
        let last = reader.relay(|message| {
            if let Some(_state) = as_peer() {
                (self.report)(Event::Message(message));
            }
        });
        if let Some(mut state) = as_peer() {
            state.peer.take().inspect(|peer| peer.cut());
            (self.report)(last);
        }
    }
}
