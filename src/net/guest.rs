//! The guest's side of a link: joining a host, and coming back whenever the connection ends.
//!
//! These words are used here:
//!
//! - A *link* is this program's contact with the other machine. It outlasts any one TCP connection.
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *code* is the nine digits that the host shows and the guest types.
//! - The *key* is the secret that both sides make from the code, and use to reconnect.
//! - The *host number* is the first three digits of the code, by which a guest finds the host.
//! - The *hello* is the guest's first message on a connection, and holds the guest's name.
//! - The *welcome* is the host's first message on a connection, and holds the state of the games so
//!   far.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::Duration;

use super::channel::handshake::{self, AgreedKeys, HandshakeError};
use super::channel::{
    Code, Connection, DeadlineStream, Invitation, Key, SETUP_TIMEOUT, invalid_data,
};
use super::discovery::{Address, LOCAL_NETWORK, Search};
use super::event::LinkEvent;
use super::peer::{Arrival, SharedLink};
use super::protocol::Message;
use crate::players::Name;

/// The longest line that a guest accepts. It has room for a welcome with the results of the longest
/// match.
const MAX_LINE_BYTES: usize = 64 * 1024;
/// How long the guest pauses between two attempts to join.
const RETRY_DELAY: Duration = Duration::from_millis(500);
/// How long the guest searches the local network for the host.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(3);
/// After one host has failed, how long the guest waits for another with the same number to answer.
const OTHER_HOSTS_TIMEOUT: Duration = Duration::from_millis(300);
/// How many hosts one search may try, so that false hosts cannot make it go on for ever.
const MAX_HOSTS_PER_SEARCH: usize = 3;
/// How many guesses at the code a guest gives away in one whole attempt to join, over all hosts and all
/// retries. Every handshake with the code could be with a false host, which then gets one guess.
const MAX_GUESSES: usize = 3;
/// How many times the guest tries again after a host hangs up on it. A host that is flooded with
/// connections may hang up on the friend's too.
const MAX_HANG_UPS: usize = 3;

/// Whom a guest is to join, and as whom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Joining {
    pub invitation: Invitation,
    /// The key from an earlier connection or an earlier run. A guest who has the key does not use
    /// the code again.
    pub key: Option<Key>,
    /// The guest's own name.
    pub name: Name,
    /// Whether the guest keeps trying when an attempt to join fails.
    pub keeps_trying: bool,
}

/// Joins the host, and joins again whenever the connection ends, until the link is closed.
///
/// Once the guest has been let in, no refusal is final, because whoever carries the traffic could
/// forge one.
pub fn run(link: &SharedLink, joining: Joining) -> Result<(), JoinError> {
    let mut guest = Guest { joining, guesses_given: 0, hang_ups: 0 };
    while !link.is_closed() {
        match guest.join() {
            Ok(arrival) => {
                guest.joining.key = Some(arrival.key);
                guest.joining.keeps_trying = true;
                link.serve(arrival);
            }
            Err(error) => {
                if !guest.tries_again_after(&error) {
                    return Err(error);
                }
                if let JoinError::At { error: HandshakeError::OtherVersion, .. } = error {
                    link.report(LinkEvent::OtherVersion);
                }
            }
        }
        thread::sleep(RETRY_DELAY);
    }
    Ok(())
}

/// A guest who is joining, with the counts that limit its retries.
struct Guest {
    joining: Joining,
    /// How many hosts could have tested a guess at the code so far.
    guesses_given: usize,
    hang_ups: usize,
}

impl Guest {
    /// Counts a failure, and returns whether the guest should try again.
    fn tries_again_after(&mut self, error: &JoinError) -> bool {
        if !self.may_shake_hands() {
            return false;
        }
        if self.joining.keeps_trying {
            return true;
        }
        self.hang_ups += 1;
        error.is_hang_up() && self.hang_ups <= MAX_HANG_UPS
    }

    /// Returns whether another handshake is safe. One with the key gives nothing away.
    const fn may_shake_hands(&self) -> bool {
        self.joining.key.is_some() || self.guesses_given < MAX_GUESSES
    }

    /// Makes one attempt to join, by the invitation's address or by a search of the local network.
    fn join(&mut self) -> Result<Arrival, JoinError> {
        let Some(address) = self.joining.invitation.address.clone() else {
            return self.join_by_search();
        };
        let result = self.join_by_address(&address);

        // A host that was joined before may have another address by now. A loopback address may be
        // the end of a tunnel, which keeps its address.
        let is_reconnecting = self.joining.key.is_some() && self.joining.keeps_trying;
        let host_may_have_moved = is_reconnecting && !address.is_loopback();
        if result.is_err() && host_may_have_moved {
            return self.join_by_search();
        }
        result
    }

    /// Joins through the first of the address's socket addresses that accepts a connection.
    fn join_by_address(&mut self, address: &Address) -> Result<Arrival, JoinError> {
        let Ok(socket_addresses) = address.resolve() else {
            return Err(JoinError::NoSuchName);
        };

        let mut failure = JoinError::NoSuchName;
        for socket_address in socket_addresses {
            match TcpStream::connect_timeout(&socket_address, SETUP_TIMEOUT) {
                Ok(stream) => {
                    let result = self.join_through(stream);
                    return result.map_err(|error| JoinError::at(address.clone(), error));
                }
                Err(error) => failure = JoinError::at(address.clone(), error),
            }
        }
        Err(failure)
    }

    /// Searches the local network for hosts with the code's number, and joins the first that lets
    /// the guest in. A host answers from each of its addresses, but the code is tried on it once.
    fn join_by_search(&mut self) -> Result<Arrival, JoinError> {
        let host_number = self.joining.invitation.code.host_number;
        let Ok(mut search) = Search::new(LOCAL_NETWORK, host_number, SEARCH_TIMEOUT) else {
            return Err(JoinError::NobodyAnswers);
        };

        let mut tried_addresses: Vec<SocketAddr> = Vec::new();
        let mut reached_host_ids: Vec<u64> = Vec::new();
        let mut failure = JoinError::NobodyAnswers;
        while let Some(host) = search.next_answer() {
            if tried_addresses.contains(&host.address) || reached_host_ids.contains(&host.id) {
                continue;
            }
            if !self.may_shake_hands() || reached_host_ids.len() >= MAX_HOSTS_PER_SEARCH {
                break;
            }

            tried_addresses.push(host.address);
            match TcpStream::connect_timeout(&host.address, SEARCH_TIMEOUT) {
                Ok(stream) => {
                    reached_host_ids.push(host.id);
                    match self.join_through(stream) {
                        Ok(arrival) => return Ok(arrival),
                        Err(error) => failure = JoinError::at(host.address.into(), error),
                    }
                }
                Err(error) => failure = JoinError::at(host.address.into(), error),
            }
            search.end_in(OTHER_HOSTS_TIMEOUT);
        }
        Err(failure)
    }

    /// Runs the handshake on a new connection, says hello, and waits for the host's welcome.
    fn join_through(&mut self, stream: TcpStream) -> Result<Arrival, HandshakeError> {
        let mut stream = DeadlineStream::new(stream)?;
        let AgreedKeys { key, transport_keys } = match self.joining.key {
            Some(key) => handshake::as_guest_with_key(&mut stream, key)?,
            None => {
                let code = self.joining.invitation.code;
                handshake::as_guest_with_code(&mut stream, code, || self.guesses_given += 1)?
            }
        };

        let mut connection =
            Connection::new(stream, transport_keys, MAX_LINE_BYTES, Message::Ping)?;
        connection.writer.send(Message::Hello { name: self.joining.name.clone() });

        let reply = connection.reader.receive(SETUP_TIMEOUT)?;
        if !matches!(reply, Message::Welcome { .. }) {
            return Err(invalid_data().into());
        }
        Ok(Arrival { connection, key, name: Name::default(), welcome: Some(reply) })
    }
}

/// Why an attempt to join failed.
#[derive(Debug)]
pub enum JoinError {
    /// No host answered the search of the local network.
    NobodyAnswers,
    /// The host's name could not be looked up.
    NoSuchName,
    /// The connection to this address, or its handshake, failed.
    At { address: Address, error: HandshakeError },
}

/// Advice that is added to a message on macOS, where a program needs permission to use the local
/// network.
const PERMISSION_ADVICE: &str = if cfg!(target_os = "macos") {
    ", and that this terminal has the Local Network permission in System Settings"
} else {
    ""
};

impl JoinError {
    fn at(address: Address, error: impl Into<HandshakeError>) -> Self {
        Self::At { address, error: error.into() }
    }

    fn is_hang_up(&self) -> bool {
        match self {
            Self::At { error: HandshakeError::Io(error), .. } => is_hang_up(error),
            _ => false,
        }
    }

    /// Returns a message for the person who typed `code`, which says what failed and what to check.
    pub fn explain(&self, code: Code) -> String {
        match self {
            Self::NobodyAnswers => format!(
                "no game with the code {code} was found on this network. \
                 Check its first three digits{PERMISSION_ADVICE}. \
                 Your firewall may be blocking the answer, or your friend may be on another network. \
                 If so, use the longer command on their screen: \
                 tictactoe join ADDRESS/{code}"
            ),
            Self::NoSuchName => String::from(
                "no machine with that name was found. \
                 Check the spelling, or use the address that your friend's screen shows",
            ),
            Self::At { address, error } => explain_handshake_error(address, error),
        }
    }
}

fn explain_handshake_error(address: &Address, error: &HandshakeError) -> String {
    match error {
        HandshakeError::WrongCode => String::from(
            "that is the wrong code. Check it against your friend's screen. \
             After five wrong tries, their screen shows a new code",
        ),
        HandshakeError::NoOpenCode | HandshakeError::WrongKey => String::from(
            "that code no longer works. Ask your friend to press c for a new one. \
             They can do so while nobody else is connected to their game",
        ),
        HandshakeError::OtherVersion => String::from(
            "your friend has another version of this program. \
             Install the newest version on both machines",
        ),
        HandshakeError::Io(error) => explain_io_error(address, error),
    }
}

fn explain_io_error(address: &Address, error: &io::Error) -> String {
    if is_hang_up(error) {
        return format!(
            "{address} hung up without an answer. \
             Check that your friend is hosting there, with the same version of this program"
        );
    }
    match error.kind() {
        ErrorKind::ConnectionRefused => format!(
            "{address} refused the connection. \
             Check the port, and that your friend is still hosting"
        ),
        ErrorKind::TimedOut => format!(
            "the connection to {address} timed out. \
             Check that you are both on the same network, and that no firewall is in the way"
        ),
        ErrorKind::InvalidData => {
            format!("the program at {address} is not tictactoe. Check the address and the port")
        }
        ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable | ErrorKind::NetworkDown => {
            format!(
                "this machine cannot reach {address}. \
                 Check that you are both on the same network{PERMISSION_ADVICE}"
            )
        }
        _ => format!("the connection to {address} failed: {error}"),
    }
}

/// Returns whether the error means that the other side closed a connection that it had accepted.
fn is_hang_up(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::UnexpectedEof
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted
            | ErrorKind::BrokenPipe
            | ErrorKind::NotConnected
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_connection_is_explained_by_its_own_cause() {
        let address: Address = "192.0.2.1".parse().unwrap();
        for (kind, cause) in [
            (ErrorKind::ConnectionReset, "hung up"),
            (ErrorKind::NotConnected, "hung up"),
            (ErrorKind::HostUnreachable, "cannot reach"),
            (ErrorKind::NetworkUnreachable, "cannot reach"),
            (ErrorKind::PermissionDenied, "failed: permission denied"),
        ] {
            let message = explain_io_error(&address, &kind.into());
            assert!(message.contains(cause), "{message}");
        }
    }
}
