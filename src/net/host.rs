//! Listening for a friend. A connection becomes the guest only with the code or the key.

use std::cmp::Reverse;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use socket2::{Domain, Socket, Type};

use super::channel::connection::{HELLO_TIME, Timed};
use super::channel::gate::Gate;
use super::channel::handshake;
use super::discovery::broadcast::{self, Beacon};
use super::discovery::interfaces;
use super::peer::Shared;
use super::{Event, Key, Message, Offer, USUAL_PORT};

/// A guest's messages are all short.
const LONGEST_LINE: usize = 1024;
/// Beyond so many that have yet to prove themselves, a new connection cuts one off.
const MOST_WAITING: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hosting {
    /// Without one it is the usual one, or any that is free.
    pub port: Option<u16>,
    /// Its port does not count. Without one, all of this machine's.
    pub address: Option<SocketAddr>,
    /// For a sitting that is taken up again: the number that finds it, and its key.
    pub resumed: Option<(u16, Key)>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {error}. Try another port or address")]
pub struct CannotListen {
    address: SocketAddr,
    error: io::Error,
}

pub fn run(shared: &Arc<Shared>, hosting: &Hosting) -> Result<(), CannotListen> {
    let mut address = hosting.address.unwrap_or((Ipv4Addr::UNSPECIFIED, 0).into());
    address.set_port(hosting.port.unwrap_or(USUAL_PORT));
    let listening =
        listen_as_asked(hosting).and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (bound, listener) = listening.map_err(|error| CannotListen { address, error })?;
    shared.state().on_close = Some(Box::new(move || wake(bound)));
    let (number, key) = hosting.resumed.unzip();
    let number = number.unwrap_or_else(broadcast::fresh_number);
    let beacon = (!bound.ip().is_loopback())
        .then(|| Beacon::new(broadcast::LOCAL, bound, number).ok())
        .flatten();
    thread::scope(|scope| {
        if let Some(beacon) = &beacon {
            scope.spawn(|| {
                while !shared.is_closed() {
                    beacon.answer()
                }
            });
        }
        let number =
            beacon.as_ref().filter(|_| key.is_none()).map_or(number, Beacon::claim_a_number);
        let (reporter, is_findable) = (Arc::downgrade(shared), beacon.is_some());
        let gate = Arc::new(Gate::new(number, key, move |code, follows_guesses| {
            let addresses = interfaces::addresses(bound.ip())
                .into_iter()
                .map(|ip| (ip, bound.port()).into())
                .collect();
            let offer = Offer { code, follows_guesses, addresses, is_findable };
            reporter.upgrade().inspect(|shared| shared.report(Event::Offered(offer)));
        }));
        shared.state().gate = Some(gate.clone());
        shared.report(Event::Listening { port: bound.port(), number });
        if key.is_none() {
            gate.open_a_new_code();
        }
        accept(listener, shared, &gate);
    });
    Ok(())
}

/// A sitting that is taken up again would like its old port, which its last link may still be closing.
fn listen_as_asked(&Hosting { port, address, resumed }: &Hosting) -> io::Result<TcpListener> {
    let listen_on = |port| match address {
        Some(address) => listen(address, port),
        None => listen((Ipv6Addr::UNSPECIFIED, 0).into(), port)
            .or_else(|_| listen((Ipv4Addr::UNSPECIFIED, 0).into(), port)),
    };
    let mut listener = listen_on(port.unwrap_or(USUAL_PORT));
    if listener.is_err() && resumed.is_some() {
        thread::sleep(Duration::from_millis(200));
        listener = listen_on(port.unwrap_or(USUAL_PORT));
    }
    listener.or_else(
        |error| if port.is_none() || resumed.is_some() { listen_on(0) } else { Err(error) },
    )
}

/// A listener on all IPv6 addresses takes IPv4 too.
fn listen(mut address: SocketAddr, port: u16) -> io::Result<TcpListener> {
    address.set_port(port);
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Unix this lets a host restart at once. On Windows it would let it take another program's port.
    socket.set_reuse_address(cfg!(unix))?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.bind(&address.into())?;
    socket.listen(1024)?;
    Ok(socket.into())
}

/// A listener notices nothing until a connection comes.
fn wake(mut bound: SocketAddr) {
    if bound.ip().is_unspecified() {
        bound.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    TcpStream::connect_timeout(&bound, HELLO_TIME).ok();
}

/// A connection that has yet to prove itself. Whoever takes its stream decides its fate.
struct Waiting {
    stream: Mutex<Option<TcpStream>>,
    from: IpAddr,
    has_greeted: AtomicBool,
}

impl Waiting {
    fn take(&self) -> Option<TcpStream> {
        self.stream.lock().ok()?.take()
    }
}

fn accept(listener: TcpListener, shared: &Arc<Shared>, gate: &Arc<Gate>) {
    let mut waiting = Vec::<Arc<Waiting>>::new();
    while !shared.is_closed() {
        let Ok((stream, from)) = listener.accept() else {
            // Out of file descriptors, perhaps.
            thread::sleep(Duration::from_millis(50));
            continue;
        };
        waiting.retain(|other| other.stream.lock().is_ok_and(|stream| stream.is_some()));
        if waiting.len() == MOST_WAITING {
            // The oldest of the busiest machine's, a silent one if it has any. So strangers cut off their own.
            let company =
                |one: &Waiting| waiting.iter().filter(|other| other.from == one.from).count();
            let least = waiting
                .iter()
                .min_by_key(|one| (Reverse(company(one)), one.has_greeted.load(Ordering::Relaxed)));
            least.and_then(|one| one.take()).map(|stream| stream.shutdown(Shutdown::Both));
        }
        let one = Arc::new(Waiting {
            stream: stream.try_clone().ok().into(),
            from: from.ip(),
            has_greeted: false.into(),
        });
        let (own, shared, gate) = (one.clone(), shared.clone(), gate.clone());
        let started = thread::Builder::new().spawn(move || {
            greet(stream, &own, &shared, &gate);
            own.take();
        });
        waiting.extend(started.map(|_| one));
    }
}

fn greet(stream: TcpStream, waiting: &Waiting, shared: &Shared, gate: &Gate) -> Option<()> {
    let mut stream = Timed::new(stream).ok()?;
    let greeted = || waiting.has_greeted.store(true, Ordering::Relaxed);
    let (keys, key) = handshake::as_host(&mut stream, gate, greeted).ok()?;
    let (mut reader, writer) = stream.into_ends(keys, LONGEST_LINE).ok()?;
    let Message::Hello { name } = reader.message(HELLO_TIME).ok()? else { return None };
    waiting.take().filter(|_| gate.key() == Some(key))?;
    gate.withdraw_the_code();
    shared.serve((reader, writer), key, name, None);
    Some(())
}
