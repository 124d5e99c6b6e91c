//! The way to the other machine, as the rest of the program sees it. None of its methods waits on the
//! network.

use std::net::IpAddr;
use std::sync::Arc;
use std::thread;

use super::peer::Shared;
use super::{Code, Event, Message, guest, host};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// Without a port it is the usual one or any that is free, and without an address all of them.
    Host {
        port: Option<u16>,
        address: Option<IpAddr>,
    },
    Guest(Code),
}

/// Dropping it says goodbye, and ends its threads.
pub struct Link(Arc<Shared>);

impl Link {
    pub fn open(role: Role, report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        let shared = Arc::new(Shared::new(report));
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
