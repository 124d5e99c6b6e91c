//! The link to the other machine, as the rest of the program sees it.
//!
//! These words are used here:
//!
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *code* is the nine digits that the host shows and the guest types.
//! - The *key* is the secret that both sides make from the code, and use to reconnect.
//! - A *remote match* is a series of games against a friend on another machine.
//! - The *peer* is the connection that leads to the friend at present.

use std::sync::Arc;
use std::thread;

use super::event::LinkEvent;
use super::guest::{self, Joining};
use super::host::{self, Hosting, ResumedHosting};
use super::peer::SharedLink;
use super::protocol::{Endpoint, Exchange, Message, RemoteMatch};

/// Whether a link hosts or joins, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Host(Hosting),
    Guest(Joining),
}

impl RemoteMatch {
    /// Returns the role in which to open a link in order to resume this match.
    pub fn role_to_resume(&self) -> Role {
        match self.endpoint.clone() {
            Endpoint::Host { port, address, number } => {
                let resumed = ResumedHosting { host_number: number, key: self.key };
                Role::Host(Hosting { port: Some(port), address, resumed: Some(resumed) })
            }
            Endpoint::Guest(invitation) => {
                let name = self.names_by_side()[Exchange::GUEST].clone();
                Role::Guest(Joining { invitation, key: Some(self.key), name, keeps_trying: true })
            }
        }
    }
}

/// The link to another machine. It outlasts any one connection, and none of its methods waits on
/// the network. Dropping it says goodbye and ends its threads.
pub struct Link {
    shared: Arc<SharedLink>,
}

impl Link {
    /// Starts to host or to join on another thread. The link's threads call `on_event` with
    /// everything that happens.
    pub fn open(role: Role, on_event: impl Fn(LinkEvent) + Send + Sync + 'static) -> Self {
        let shared = Arc::new(SharedLink::new(on_event));
        let shared_with_thread = Arc::clone(&shared);
        thread::spawn(move || run(&shared_with_thread, role));
        Self { shared }
    }

    /// Sends a message on the connection with this number. If that connection has ended, the
    /// message is dropped, and the welcome on the next connection makes up for it.
    pub fn send(&self, connection: u64, message: Message) {
        self.shared.send(connection, message);
    }

    /// Opens a new code on a host, so that a guest who lacks the key can join the match.
    pub fn offer_a_new_code(&self) {
        if let Some(gate) = self.shared.gate() {
            gate.open_a_new_code();
        }
    }

    /// Says goodbye and ends the present connection. A host goes on listening.
    pub fn disconnect_peer(&self) {
        self.shared.say_goodbye();
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.shared.close();
    }
}

/// Hosts or joins until the link is closed. If it has to give up, it reports why.
fn run(link: &Arc<SharedLink>, role: Role) {
    match role {
        Role::Host(hosting) => {
            if let Err(error) = host::run(link, &hosting) {
                link.report(LinkEvent::Failed(error.to_string()));
            }
        }
        Role::Guest(joining) => {
            let code = joining.invitation.code;
            if let Err(error) = guest::run(link, joining) {
                link.report(LinkEvent::Failed(error.explain(code)));
            }
        }
    }
}
