//! The way to the other machine, as the rest of the program sees it. None of its methods waits on the
//! network.

use std::sync::Arc;
use std::thread;

use super::guest::{self, Joining};
use super::host::{self, Hosting};
use super::peer::Shared;
use super::{Event, Message};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Host(Hosting),
    Guest(Joining),
}

/// Dropping it says goodbye, and ends its threads.
pub struct Link(Arc<Shared>);

impl Link {
    pub fn open(role: Role, report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        let shared = Arc::new(Shared::new(report));
        let link = Self(shared.clone());
        thread::spawn(move || {
            let failure = match role {
                Role::Host(hosting) => {
                    host::run(&shared, &hosting).map_err(|error| error.to_string())
                }
                Role::Guest(joining) => guest::run(&shared, &joining)
                    .map_err(|error| error.explain(&joining.invitation)),
            };
            if let Err(why) = failure {
                shared.report(Event::Failed(why));
            }
        });
        link
    }

    /// A message for a connection that has gone is dropped. The next welcome makes up for it.
    pub fn send(&self, connection: u64, message: Message) {
        let state = self.0.state();
        if let Some(peer) = state.peer.as_ref().filter(|_| state.peers == connection) {
            peer.send(message);
        }
    }

    /// Lets a guest without the key into a host's sitting.
    pub fn offer_a_new_code(&self) {
        let gate = self.0.state().gate.clone();
        gate.inspect(|gate| gate.open_a_new_code());
    }

    /// Ends the connection, and goes on listening.
    pub fn dismiss(&self) {
        let peer = self.0.state().peer.take();
        if let Some(peer) = peer {
            peer.leave();
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let on_close = {
            let mut state = self.0.state();
            (state.is_closed, state.gate) = (true, None);
            state.on_close.take()
        };
        self.dismiss();
        if let Some(on_close) = on_close {
            thread::spawn(on_close);
        }
    }
}
