//! Finding a host on the local network, by the public digits of its code.
//!
//! A guest broadcasts the number over UDP. A host answers only its own number, only to a machine on one of
//! its networks, and with no more bytes than it was sent.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};

use super::address::USUAL_PORT;
use super::interfaces::{broadcast_addresses, shares_a_network};

const QUESTION: [u8; 12] = *b"tictactoe/2?";
const ANSWER: [u8; 12] = *b"tictactoe/2!";
const LENGTH: usize = 40;
/// A datagram can be lost.
const ASK_EVERY: Duration = Duration::from_millis(100);
/// How long a new host waits to hear that its number is another's.
const CLAIM_TIME: Duration = Duration::from_millis(150);
/// After so many taken numbers it keeps the next: something is answering them all.
const MOST_CLAIMS: usize = 30;

/// A host's answer. The same host may answer from several addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    /// Random, and the same in all of one program's datagrams.
    pub id: u64,
    pub address: SocketAddr,
}

fn datagram(kind: [u8; 12], number: u16, Found { id, address }: Found) -> Vec<u8> {
    let ip = match address.ip() {
        IpAddr::V4(ip) => ip.to_ipv6_mapped(),
        IpAddr::V6(ip) => ip,
    };
    [
        &kind[..],
        &number.to_be_bytes(),
        &id.to_be_bytes(),
        &ip.octets(),
        &address.port().to_be_bytes(),
    ]
    .concat()
}

/// The next datagram, if it is of this kind and about this number, and where it came from.
fn receive(
    socket: &UdpSocket,
    kind: [u8; 12],
    number: impl Fn() -> u16,
) -> Option<(Found, SocketAddr)> {
    let mut bytes = [0; LENGTH + 1];
    let (length, from) = socket.recv_from(&mut bytes).ok()?;
    let rest = bytes[..length].strip_prefix(&kind)?.strip_prefix(&number().to_be_bytes())?;
    let (id, rest) = rest.split_first_chunk()?;
    let (ip, port) = rest.split_first_chunk()?;
    let ip = Some(Ipv6Addr::from(*ip).to_canonical()).filter(|ip| !ip.is_unspecified());
    let address =
        SocketAddr::new(ip.unwrap_or(from.ip()), u16::from_be_bytes(port.try_into().ok()?));
    Some((Found { id: u64::from_be_bytes(*id), address }, from))
}

/// Where questions go. Tests keep theirs on the loopback network.
#[derive(Clone, Copy)]
pub struct Network {
    port: u16,
    targets: fn() -> Vec<Ipv4Addr>,
}

pub const LOCAL: Network = Network { port: USUAL_PORT, targets: broadcast_addresses };

/// The answers to a question, as they come. It is asked again and again `until` then.
pub struct Search {
    socket: UdpSocket,
    network: Network,
    number: u16,
    id: u64,
    next_question: Instant,
    pub until: Instant,
}

impl Search {
    pub fn new(network: Network, number: u16, within: Duration) -> io::Result<Self> {
        let (socket, now) = (UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?, Instant::now());
        socket.set_broadcast(true)?;
        socket.set_read_timeout(Some(ASK_EVERY / 2))?;
        Ok(Self {
            socket,
            network,
            number,
            id: rand::random(),
            next_question: now,
            until: now + within,
        })
    }
}

impl Iterator for Search {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        while Instant::now() < self.until {
            if Instant::now() >= self.next_question {
                let asker = Found { id: self.id, address: (Ipv4Addr::UNSPECIFIED, 0).into() };
                for target in (self.network.targets)() {
                    self.socket
                        .send_to(
                            &datagram(QUESTION, self.number, asker),
                            (target, self.network.port),
                        )
                        .ok();
                }
                self.next_question = Instant::now() + ASK_EVERY;
            }
            if let Some((found, _)) = receive(&self.socket, ANSWER, || self.number) {
                return Some(found);
            }
        }
        None
    }
}

/// What makes a host findable.
pub struct Beacon {
    socket: UdpSocket,
    network: Network,
    own: Found,
    number: AtomicU16,
}

impl Beacon {
    /// For a host that listens on `bound`. All the hosts on one machine share the port.
    pub fn new(network: Network, bound: SocketAddr, number: u16) -> io::Result<Self> {
        let socket = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
        socket.set_reuse_address(true)?;
        #[cfg(all(unix, not(target_os = "linux")))]
        socket.set_reuse_port(true)?;
        socket.bind(&SocketAddr::from((Ipv4Addr::UNSPECIFIED, network.port)).into())?;
        socket.set_read_timeout(Some(Duration::from_secs(1)))?;
        let own = Found { id: rand::random(), address: bound };
        Ok(Self { socket: socket.into(), network, own, number: number.into() })
    }

    /// Answers one question, or returns after a second without one.
    pub fn answer(&self) {
        let number = || self.number.load(Ordering::Relaxed);
        if let Some((asker, from)) = receive(&self.socket, QUESTION, number)
            && asker.id != self.own.id
            && shares_a_network(self.own.address.ip(), from.ip())
        {
            self.socket.send_to(&datagram(ANSWER, number(), self.own), from).ok();
        }
    }

    /// Settles on a number that no other host answers to, so that no guest tries its code on the wrong host.
    /// It must be answering meanwhile: then two hosts that start together hear each other.
    pub fn claim_a_number(&self) -> u16 {
        for _ in 0..MOST_CLAIMS {
            let search = Search::new(self.network, self.number.load(Ordering::Relaxed), CLAIM_TIME);
            if !search.is_ok_and(|search| Search { id: self.own.id, ..search }.next().is_some()) {
                break;
            }
            self.number.store(fresh_number(), Ordering::Relaxed);
        }
        self.number.load(Ordering::Relaxed)
    }
}

pub fn fresh_number() -> u16 {
    rand::random_range(0..1000)
}

/// Only Linux broadcasts on the loopback network.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::thread;

    use itertools::Itertools;

    use super::*;

    #[test]
    fn thirty_hosts_that_start_with_one_number_each_end_with_their_own_and_are_found_by_it() {
        let port = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let network = Network { port, targets: || vec![Ipv4Addr::new(127, 255, 255, 255)] };
        let host = |port| Beacon::new(network, (Ipv4Addr::LOCALHOST, port).into(), 7).unwrap();
        let (hosts, is_done) = ((1..=30).map(host).collect_vec(), AtomicBool::new(false));
        let found = thread::scope(|scope| {
            for host in &hosts {
                scope.spawn(|| {
                    while !is_done.load(Ordering::Relaxed) {
                        host.answer()
                    }
                });
            }
            let claims =
                hosts.iter().map(|host| scope.spawn(|| host.claim_a_number())).collect_vec();
            let numbers = claims.into_iter().map(|claim| claim.join().unwrap()).collect_vec();
            let find = |number| Search::new(network, number, Duration::from_secs(30)).ok()?.next();
            let found = numbers.into_iter().map(find).collect_vec();
            is_done.store(true, Ordering::Relaxed);
            found
        });
        assert_eq!(found, hosts.iter().map(|host| Some(host.own)).collect_vec());
    }
}
