//! Finding a host on the local network by its host number, which is the public first three digits
//! of its code.
//!
//! A guest's [`Search`] broadcasts the number over UDP, and a host's [`Beacon`] answers. A host
//! answers only to its own number, only to a machine on one of its networks, and with no more
//! bytes than it was sent.
//!
//! The *host* is the machine that waits for a friend, and the *guest* is the one that joins it. The
//! *code* is the nine digits that the host shows and the guest types.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};

use super::address::USUAL_PORT;
use super::interfaces::{broadcast_addresses, shares_a_network};

/// The bytes that a datagram begins with, which say whether it is a question or an answer.
type Header = [u8; 12];
const QUESTION: Header = *b"tictactoe/2?";
const ANSWER: Header = *b"tictactoe/2!";
/// A datagram has 12 bytes of header, 2 of host number, 8 of sender, 16 of IP address and 2 of
/// port.
const DATAGRAM_BYTES: usize = 40;

/// How often a question is repeated, because a datagram can be lost.
const ASK_EVERY: Duration = Duration::from_millis(100);
/// How long a beacon waits for a question before it lets its caller do something else.
const QUESTION_TIMEOUT: Duration = Duration::from_secs(1);
/// How many numbers a new host tries. If all are taken, something is answering to every number,
/// and the host keeps the next one without asking.
const MAX_CLAIMS: usize = 30;

/// Where questions are sent. Tests keep theirs on the loopback network.
#[derive(Clone, Copy)]
pub struct Network {
    port: u16,
    /// Returns the addresses that each question is sent to.
    targets: fn() -> Vec<Ipv4Addr>,
    /// How long a new host waits to hear that its number belongs to another host.
    claim_time: Duration,
}

/// Every network that this machine is on.
pub const LOCAL_NETWORK: Network = Network {
    port: USUAL_PORT,
    targets: broadcast_addresses,
    claim_time: Duration::from_millis(150),
};

/// Returns a random number of up to three digits, with which a code begins.
pub fn random_host_number() -> u16 {
    rand::random_range(0..1000)
}

/// A question or an answer. Both have the same fields, and so the same length.
struct Datagram {
    header: Header,
    host_number: u16,
    /// A random number that is the same in all the datagrams of one running program.
    sender_id: u64,
    /// In an answer, where the host listens for TCP connections. A question leaves it unspecified.
    address: SocketAddr,
}

impl Datagram {
    fn to_bytes(&self) -> Vec<u8> {
        let ip = match self.address.ip() {
            IpAddr::V4(ip) => ip.to_ipv6_mapped(),
            IpAddr::V6(ip) => ip,
        };

        let mut bytes = Vec::with_capacity(DATAGRAM_BYTES);
        bytes.extend(self.header);
        bytes.extend(self.host_number.to_be_bytes());
        bytes.extend(self.sender_id.to_be_bytes());
        bytes.extend(ip.octets());
        bytes.extend(self.address.port().to_be_bytes());
        bytes
    }

    /// Reads what [`Datagram::to_bytes`] wrote. Returns `None` if the length is wrong.
    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (header, rest) = bytes.split_first_chunk::<12>()?;
        let (host_number, rest) = rest.split_first_chunk::<2>()?;
        let (sender_id, rest) = rest.split_first_chunk::<8>()?;
        let (ip, rest) = rest.split_first_chunk::<16>()?;
        let port: [u8; 2] = rest.try_into().ok()?;

        let ip = Ipv6Addr::from(*ip).to_canonical();
        Some(Self {
            header: *header,
            host_number: u16::from_be_bytes(*host_number),
            sender_id: u64::from_be_bytes(*sender_id),
            address: SocketAddr::new(ip, u16::from_be_bytes(port)),
        })
    }

    /// Waits for one datagram, and returns it with the address that it came from. Returns `None`
    /// if the socket's timeout passes or what comes is malformed.
    fn receive(socket: &UdpSocket) -> Option<(Self, SocketAddr)> {
        // The spare byte keeps a longer datagram from being cut down to the right length.
        let mut buffer = [0; DATAGRAM_BYTES + 1];
        let (length, source) = socket.recv_from(&mut buffer).ok()?;
        let datagram = Self::from_bytes(&buffer[..length])?;
        Some((datagram, source))
    }
}

/// A host that has answered a search. One host may answer from several addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoundHost {
    /// A random number that is the same in all the answers of one host.
    pub id: u64,
    /// Where the host listens for TCP connections.
    pub address: SocketAddr,
}

/// A search for the hosts that have one number. It repeats its question until its deadline.
pub struct Search {
    socket: UdpSocket,
    network: Network,
    host_number: u16,
    sender_id: u64,
    next_question_at: Instant,
    deadline: Instant,
}

impl Search {
    pub fn new(network: Network, host_number: u16, timeout: Duration) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        socket.set_broadcast(true)?;
        // A wait for an answer must end in time for the next question.
        socket.set_read_timeout(Some(ASK_EVERY / 2))?;

        let now = Instant::now();
        Ok(Self {
            socket,
            network,
            host_number,
            sender_id: rand::random(),
            next_question_at: now,
            deadline: now + timeout,
        })
    }

    /// Moves the deadline, so that the search ends this long from now.
    pub fn end_in(&mut self, timeout: Duration) {
        self.deadline = Instant::now() + timeout;
    }

    /// Waits for the next answer. Returns `None` once the deadline has passed.
    pub fn next_answer(&mut self) -> Option<FoundHost> {
        while Instant::now() < self.deadline {
            if Instant::now() >= self.next_question_at {
                self.send_question();
                self.next_question_at = Instant::now() + ASK_EVERY;
            }
            if let Some(host) = self.receive_answer() {
                return Some(host);
            }
        }
        None
    }

    fn send_question(&self) {
        let question = Datagram {
            header: QUESTION,
            host_number: self.host_number,
            sender_id: self.sender_id,
            address: SocketAddr::from((Ipv4Addr::UNSPECIFIED, 0)),
        };
        let bytes = question.to_bytes();
        for target in (self.network.targets)() {
            self.socket.send_to(&bytes, (target, self.network.port)).ok();
        }
    }

    /// Waits briefly for one datagram, and returns its host if it answers this search.
    fn receive_answer(&self) -> Option<FoundHost> {
        let (answer, source) = Datagram::receive(&self.socket)?;
        if answer.header != ANSWER || answer.host_number != self.host_number {
            return None;
        }

        // A host that listens on all of its addresses is reached at the one that it answered from.
        let mut address = answer.address;
        if address.ip().is_unspecified() {
            address.set_ip(source.ip());
        }
        Some(FoundHost { id: answer.sender_id, address })
    }
}

/// A host's UDP socket, which answers the searches for that host's number.
pub struct Beacon {
    socket: UdpSocket,
    network: Network,
    /// What the beacon's answers say about its host.
    host: FoundHost,
    /// The number that the beacon answers to. One thread may change it while another is answering.
    host_number: AtomicU16,
}

impl Beacon {
    /// Opens a beacon for a host that listens for TCP connections on `bound`. All the beacons on
    /// one machine share a UDP port.
    pub fn new(network: Network, bound: SocketAddr, host_number: u16) -> io::Result<Self> {
        let socket = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
        socket.set_reuse_address(true)?;
        #[cfg(all(unix, not(target_os = "linux")))]
        socket.set_reuse_port(true)?;

        let address = SocketAddr::from((Ipv4Addr::UNSPECIFIED, network.port));
        socket.bind(&address.into())?;
        socket.set_read_timeout(Some(QUESTION_TIMEOUT))?;

        Ok(Self {
            socket: socket.into(),
            network,
            host: FoundHost { id: rand::random(), address: bound },
            host_number: AtomicU16::new(host_number),
        })
    }

    /// Waits up to a second for one datagram, and answers it if it asks for this host.
    pub fn answer_one_question(&self) {
        let Some((question, source)) = Datagram::receive(&self.socket) else {
            return;
        };

        let host_number = self.host_number();
        let asks_for_this_host = question.header == QUESTION && question.host_number == host_number;
        let is_own_question = question.sender_id == self.host.id;
        if !asks_for_this_host || is_own_question {
            return;
        }
        if !shares_a_network(self.host.address.ip(), source.ip()) {
            return;
        }

        let answer = Datagram {
            header: ANSWER,
            host_number,
            sender_id: self.host.id,
            address: self.host.address,
        };
        self.socket.send_to(&answer.to_bytes(), source).ok();
    }

    /// Changes the host number until no other host answers to it, and returns it. This keeps a
    /// guest from trying its code on the wrong host.
    ///
    /// Another thread must be answering questions meanwhile, so that two hosts that start together
    /// hear each other.
    pub fn claim_a_free_number(&self) -> u16 {
        for _ in 0..MAX_CLAIMS {
            if !self.another_host_has_the_number() {
                break;
            }
            self.host_number.store(random_host_number(), Ordering::Relaxed);
        }
        self.host_number()
    }

    fn another_host_has_the_number(&self) -> bool {
        let Ok(mut search) = Search::new(self.network, self.host_number(), self.network.claim_time)
        else {
            return false;
        };
        // The question carries this beacon's id, so that this beacon does not answer it.
        search.sender_id = self.host.id;
        search.next_answer().is_some()
    }

    fn host_number(&self) -> u16 {
        self.host_number.load(Ordering::Relaxed)
    }
}

// Only Linux broadcasts on the loopback network.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::thread;

    use super::*;

    /// Returns the loopback network, with a port that nothing else uses.
    fn loopback_network() -> Network {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let port = socket.local_addr().unwrap().port();
        // On a busy machine, thirty hosts need far longer to answer than one host on a real network.
        let claim_time = Duration::from_secs(5);
        Network { port, targets: || vec![Ipv4Addr::new(127, 255, 255, 255)], claim_time }
    }

    /// Has all the beacons claim a number at the same time, and returns their numbers in order.
    fn claim_together(beacons: &[Beacon]) -> Vec<u16> {
        thread::scope(|scope| {
            let mut claims = Vec::new();
            for beacon in beacons {
                claims.push(scope.spawn(|| beacon.claim_a_free_number()));
            }
            claims.into_iter().map(|claim| claim.join().unwrap()).collect()
        })
    }

    fn find_host(network: Network, host_number: u16) -> Option<FoundHost> {
        let mut search = Search::new(network, host_number, Duration::from_secs(30)).ok()?;
        search.next_answer()
    }

    #[test]
    fn thirty_hosts_that_start_with_one_number_each_end_with_their_own_and_are_found_by_it() {
        let network = loopback_network();
        let mut beacons = Vec::new();
        for tcp_port in 1..=30 {
            let bound = SocketAddr::from((Ipv4Addr::LOCALHOST, tcp_port));
            beacons.push(Beacon::new(network, bound, 7).unwrap());
        }

        let is_done = AtomicBool::new(false);
        let mut found = Vec::new();
        thread::scope(|scope| {
            for beacon in &beacons {
                scope.spawn(|| {
                    while !is_done.load(Ordering::Relaxed) {
                        beacon.answer_one_question();
                    }
                });
            }
            for host_number in claim_together(&beacons) {
                found.push(find_host(network, host_number));
            }
            is_done.store(true, Ordering::Relaxed);
        });

        let expected: Vec<_> = beacons.iter().map(|beacon| Some(beacon.host)).collect();
        assert_eq!(found, expected);
    }
}
