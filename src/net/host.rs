//! The host's side of a link: listening for a friend. A connection becomes the guest only if it
//! proves that it has the code or the key.
//!
//! These words are used here:
//!
//! - A *link* is this program's contact with the other machine. It outlasts any one TCP connection.
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *code* is the nine digits that the host shows and the guest types.
//! - The *key* is the secret that both sides make from the code, and use to reconnect.
//! - The host's *gate* holds the code and the key that it accepts, and counts wrong guesses.
//! - The host's *beacon* answers the broadcasts by which a guest finds it on the local network.
//! - The *host number* is the first three digits of the code, by which a guest finds the host.
//! - The *hello* is the guest's first message on a connection, and holds the guest's name.

use std::cmp::Reverse;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use socket2::{Domain, Socket, Type};

use super::channel::handshake::{self, HandshakeError};
use super::channel::{CodeChange, Connection, DeadlineStream, Gate, Key, SETUP_TIMEOUT};
use super::discovery::{
    Beacon, LOCAL_NETWORK, USUAL_PORT, random_host_number, reachable_addresses,
};
use super::event::{LinkEvent, Offer};
use super::peer::{Arrival, SharedLink};
use super::protocol::Message;

/// The longest line that a host accepts. A guest's messages are all short.
const MAX_LINE_BYTES: usize = 1024;
/// How many connections may be waiting to prove themselves. One more disconnects one of them.
const MAX_UNPROVEN_CONNECTIONS: usize = 64;
/// How many connections the system may queue before the host accepts them.
const LISTEN_BACKLOG: i32 = 1024;
/// How long a resumed match waits for its old port, which its last link may still be closing.
const OLD_PORT_WAIT: Duration = Duration::from_millis(200);
/// How long the host pauses after it fails to accept a connection.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(50);

/// The port number that asks the system for any free port.
const ANY_FREE_PORT: u16 = 0;
const ALL_IPV4_ADDRESSES: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);
const ALL_IPV6_ADDRESSES: SocketAddr = SocketAddr::new(IpAddr::V6(Ipv6Addr::UNSPECIFIED), 0);

/// Where a host is to listen, and whether it resumes a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hosting {
    /// The port to listen on. If there is none, the host takes the usual port, or else any free
    /// one.
    pub port: Option<u16>,
    /// The address to listen on, whose own port is ignored. If there is none, the host listens on
    /// all of this machine's addresses.
    pub address: Option<SocketAddr>,
    /// A new match has none.
    pub resumed: Option<ResumedHosting>,
}

/// What a host keeps from a match, so that its guest can find it and be let in again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResumedHosting {
    pub host_number: u16,
    pub key: Key,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot host a game at {address}: {error}. Try another port or address")]
pub struct CannotListen {
    address: SocketAddr,
    error: io::Error,
}

impl CannotListen {
    fn new(hosting: &Hosting, error: io::Error) -> Self {
        let mut address = hosting.address.unwrap_or(ALL_IPV4_ADDRESSES);
        address.set_port(hosting.port.unwrap_or(USUAL_PORT));
        Self { address, error }
    }
}

/// Listens for guests, and answers their searches, until the link is closed.
pub fn run(link: &Arc<SharedLink>, hosting: &Hosting) -> Result<(), CannotListen> {
    let listener = open_listener(hosting).map_err(|error| CannotListen::new(hosting, error))?;
    let bound = listener.local_addr().map_err(|error| CannotListen::new(hosting, error))?;
    link.set_on_close(move || wake_listener(bound));

    let (mut host_number, key) = match hosting.resumed {
        Some(ResumedHosting { host_number, key }) => (host_number, Some(key)),
        None => (random_host_number(), None),
    };
    let is_new_match = hosting.resumed.is_none();
    let beacon = open_beacon(bound, host_number);

    thread::scope(|scope| {
        if let Some(beacon) = &beacon {
            scope.spawn(|| answer_searches(link, beacon));
            if is_new_match {
                host_number = beacon.claim_a_free_number();
            }
        }

        let is_findable = beacon.is_some();
        let gate = Arc::new(Gate::new(host_number, key, offer_reporter(link, bound, is_findable)));
        link.set_gate(Arc::clone(&gate));
        link.report(LinkEvent::Listening { port: bound.port(), number: host_number });
        if is_new_match {
            gate.open_a_new_code();
        }

        accept_connections(listener, link, &gate);
    });
    Ok(())
}

/// Opens the beacon by which guests find this host. A host on the loopback address has none, and a
/// host whose beacon fails can still be joined by its address.
fn open_beacon(bound: SocketAddr, host_number: u16) -> Option<Beacon> {
    if bound.ip().is_loopback() {
        return None;
    }
    Beacon::new(LOCAL_NETWORK, bound, host_number).ok()
}

fn answer_searches(link: &SharedLink, beacon: &Beacon) {
    while !link.is_closed() {
        beacon.answer_one_question();
    }
}

/// Returns a function that reports each change of the gate's code as an offer, with the addresses
/// that the machine has at that moment.
fn offer_reporter(
    link: &Arc<SharedLink>,
    bound: SocketAddr,
    is_findable: bool,
) -> impl Fn(CodeChange) + Send + Sync + 'static {
    // The link owns the gate, which owns this function, so a strong reference would be a cycle.
    let link = Arc::downgrade(link);
    move |CodeChange { code, follows_guesses }| {
        let Some(link) = link.upgrade() else {
            return;
        };
        let ips = reachable_addresses(bound.ip());
        let addresses = ips.into_iter().map(|ip| SocketAddr::new(ip, bound.port())).collect();
        link.report(LinkEvent::Offered(Offer {
            code,
            replaces_guessed_code: follows_guesses,
            addresses,
            is_findable,
        }));
    }
}

/// Listens on the port that `hosting` prefers. If that fails, it takes any free port, unless the
/// person asked for that very port.
fn open_listener(hosting: &Hosting) -> io::Result<TcpListener> {
    let preferred_port = hosting.port.unwrap_or(USUAL_PORT);
    let is_resumed = hosting.resumed.is_some();

    let mut listener = listen_on_port(hosting.address, preferred_port);
    if listener.is_err() && is_resumed {
        thread::sleep(OLD_PORT_WAIT);
        listener = listen_on_port(hosting.address, preferred_port);
    }

    let may_take_another_port = hosting.port.is_none() || is_resumed;
    if listener.is_err() && may_take_another_port {
        listener = listen_on_port(hosting.address, ANY_FREE_PORT);
    }
    listener
}

/// Listens on a port of one address, or of all of this machine's addresses if none is given.
fn listen_on_port(address: Option<SocketAddr>, port: u16) -> io::Result<TcpListener> {
    if let Some(address) = address {
        return listen(address, port);
    }
    // A listener on all IPv6 addresses takes IPv4 connections too, but some machines have no IPv6.
    listen(ALL_IPV6_ADDRESSES, port).or_else(|_| listen(ALL_IPV4_ADDRESSES, port))
}

fn listen(mut address: SocketAddr, port: u16) -> io::Result<TcpListener> {
    address.set_port(port);
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Unix, reusing the address lets a host restart at once. On Windows it would let a host take
    // another program's port.
    socket.set_reuse_address(cfg!(unix))?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.bind(&address.into())?;
    socket.listen(LISTEN_BACKLOG)?;
    Ok(socket.into())
}

/// Connects to the host's own listener, whose thread notices nothing until a connection comes.
fn wake_listener(mut bound: SocketAddr) {
    if bound.ip().is_unspecified() {
        bound.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    TcpStream::connect_timeout(&bound, SETUP_TIMEOUT).ok();
}

/// A connection that has yet to prove that it has the code or the key.
///
/// The listener's thread may disconnect it to make room, and its own thread may admit it. Whichever
/// of the two takes the stream first decides.
struct UnprovenConnection {
    stream: Mutex<Option<TcpStream>>,
    remote_ip: IpAddr,
    /// Whether the other side has shown that it is this program.
    has_greeted: AtomicBool,
}

impl UnprovenConnection {
    fn new(stream: &TcpStream, remote_ip: IpAddr) -> Self {
        Self {
            stream: Mutex::new(stream.try_clone().ok()),
            remote_ip,
            has_greeted: AtomicBool::new(false),
        }
    }

    /// Returns whether no thread has taken the stream yet.
    fn is_undecided(&self) -> bool {
        self.stream.lock().is_ok_and(|stream| stream.is_some())
    }

    fn take_stream(&self) -> Option<TcpStream> {
        let mut stream = self.stream.lock().ok()?;
        stream.take()
    }
}

/// Accepts connections until the link is closed, and gives each a thread for its handshake.
fn accept_connections(listener: TcpListener, link: &Arc<SharedLink>, gate: &Arc<Gate>) {
    // The oldest connection is first.
    let mut unproven: Vec<Arc<UnprovenConnection>> = Vec::new();

    while !link.is_closed() {
        let Ok((stream, remote_address)) = listener.accept() else {
            // The program may be out of file descriptors.
            thread::sleep(ACCEPT_RETRY_DELAY);
            continue;
        };

        unproven.retain(|connection| connection.is_undecided());
        if unproven.len() == MAX_UNPROVEN_CONNECTIONS {
            disconnect_one(&unproven);
        }

        let connection = Arc::new(UnprovenConnection::new(&stream, remote_address.ip()));
        let started = spawn_connection_thread(
            stream,
            Arc::clone(&connection),
            Arc::clone(link),
            Arc::clone(gate),
        );
        if started.is_ok() {
            unproven.push(connection);
        }
    }
}

/// Disconnects the oldest connection of the machine that has the most, and prefers one that has not
/// greeted. So a stranger who floods the host cuts off their own connections and not the friend's.
fn disconnect_one(unproven: &[Arc<UnprovenConnection>]) {
    let count_from = |ip| unproven.iter().filter(|other| other.remote_ip == ip).count();

    // Of several that are equal, `min_by_key` returns the first, which is the oldest.
    let chosen = unproven.iter().min_by_key(|connection| {
        let from_same_machine = count_from(connection.remote_ip);
        let has_greeted = connection.has_greeted.load(Ordering::Relaxed);
        (Reverse(from_same_machine), has_greeted)
    });

    if let Some(connection) = chosen
        && let Some(stream) = connection.take_stream()
    {
        stream.shutdown(Shutdown::Both).ok();
    }
}

/// Starts the thread that admits a connection if it proves itself, and then relays its messages.
fn spawn_connection_thread(
    stream: TcpStream,
    unproven: Arc<UnprovenConnection>,
    link: Arc<SharedLink>,
    gate: Arc<Gate>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let Some(arrival) = admit(stream, &unproven, &gate, &link) else {
            // Dropping the listener's copy of the stream closes the connection and frees its place.
            drop(unproven.take_stream());
            return;
        };
        link.serve(arrival);
    })?;
    Ok(())
}

/// Runs the handshake and waits for the guest's hello. Returns `None` if the connection is not to
/// become the guest.
fn admit(
    stream: TcpStream,
    unproven: &UnprovenConnection,
    gate: &Gate,
    link: &SharedLink,
) -> Option<Arrival> {
    let mut stream = DeadlineStream::new(stream).ok()?;
    let on_greeted = || unproven.has_greeted.store(true, Ordering::Relaxed);
    let handshake = handshake::as_host(&mut stream, gate, on_greeted);
    if let Err(HandshakeError::OtherVersion) = handshake {
        link.report(LinkEvent::OtherVersion);
    }
    let guest = handshake.ok()?;

    let mut connection =
        Connection::new(stream, guest.transport_keys, MAX_LINE_BYTES, Message::Ping).ok()?;
    let Ok(Message::Hello { name }) = connection.reader.receive(SETUP_TIMEOUT) else {
        return None;
    };

    // In the meantime the listener's thread may have disconnected it to make room, or another guest
    // may have used a new code and so replaced the key.
    let was_disconnected = unproven.take_stream().is_none();
    if was_disconnected || gate.key() != Some(guest.key) {
        return None;
    }

    Some(Arrival { connection, key: guest.key, name, welcome: None })
}
