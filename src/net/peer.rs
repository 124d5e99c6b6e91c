//! The connection that is the friend at present, which the threads of a link share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Event;
use super::connection::{Reader, Writer};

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
    pub is_welcomed: bool,
}

impl Shared {
    pub fn new(report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { state: Mutex::default(), report: Box::new(report) }
    }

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
