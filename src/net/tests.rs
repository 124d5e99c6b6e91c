//! Real links on the loopback address, with a relay or a false host between them.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::channel::{Code, Gate, handshake};
use super::*;
use crate::game::{BySide, Rules};
use crate::play::{Series, StartRule};
use crate::players::Name;

/// A test that has waited this long for an event is stuck, however slow the machine is.
const GIVE_UP_AFTER: Duration = Duration::from_secs(300);

fn open(role: Role) -> (Link, Receiver<LinkEvent>) {
    let (sender, events) = mpsc::channel();
    let link = Link::open(role, move |event| {
        sender.send(event).ok();
    });
    (link, events)
}

fn next(events: &Receiver<LinkEvent>) -> LinkEvent {
    events.recv_timeout(GIVE_UP_AFTER).expect("the link reported nothing")
}

fn listen() -> (TcpListener, SocketAddr) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    (listener, address)
}

/// Starts a host that welcomes every guest who arrives. Returns its address and its code.
fn start_host() -> (SocketAddr, Code) {
    let loopback = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
    let hosting = Hosting { port: Some(0), address: Some(loopback), resumed: None };
    let (link, events) = open(Role::Host(hosting));
    let offer = loop {
        if let LinkEvent::Offered(offer) = next(&events) {
            break offer;
        }
    };
    thread::spawn(move || {
        let series =
            Series::remote(Rules::CLASSIC, StartRule::X, 1, Exchange::HOST, BySide::default());
        for event in events {
            if let LinkEvent::Arrived { connection, .. } = event {
                link.send(connection, Exchange::welcome(&series));
            }
        }
    });
    (offer.addresses[0], offer.code.unwrap())
}

fn guest_role(address: SocketAddr, code: Code) -> Role {
    let invitation = Invitation { address: Some(address.into()), code };
    Role::Guest(Joining { invitation, key: None, name: Name::default(), keeps_trying: false })
}

/// The sizes of the packets with which a guest joins. The guest sends the first, and the two sides take
/// turns: two packets of SPAKE2, two of Noise, and then the first bytes of the hello and of the welcome.
const PACKET_BYTES: [usize; 6] = [46, 46, 48, 49, 1, 1];

/// Passes on so many packets of one connection, takes the next packet from its sender, and hangs up on
/// both sides.
fn relay_and_cut(guest: TcpStream, host: TcpStream, packets_passed: usize) {
    for (index, &size) in PACKET_BYTES[..=packets_passed].iter().enumerate() {
        let is_from_guest = index % 2 == 0;
        let (mut from, mut to) = if is_from_guest { (&guest, &host) } else { (&host, &guest) };
        let mut packet = vec![0; size];
        from.read_exact(&mut packet).unwrap();
        if index == packets_passed {
            break;
        }
        to.write_all(&packet).unwrap();
        let is_hello = index == 4;
        if is_hello {
            pipe(&guest, &host);
        }
    }
    guest.shutdown(Shutdown::Both).ok();
    host.shutdown(Shutdown::Both).ok();
}

/// Copies all that comes from one stream to the other, on a thread of its own.
fn pipe(from: &TcpStream, to: &TcpStream) {
    let mut from = from.try_clone().unwrap();
    let mut to = to.try_clone().unwrap();
    thread::spawn(move || std::io::copy(&mut from, &mut to));
}

/// Starts a relay to the host which cuts its first connection, and leaves the later ones alone.
fn start_relay(host_address: SocketAddr, packets_passed: usize) -> SocketAddr {
    let (listener, address) = listen();
    thread::spawn(move || {
        for (index, guest) in listener.incoming().flatten().enumerate() {
            let host = TcpStream::connect(host_address).unwrap();
            if index == 0 {
                relay_and_cut(guest, host, packets_passed);
            } else {
                pipe(&guest, &host);
                pipe(&host, &guest);
            }
        }
    });
    address
}

#[test]
fn wherever_the_first_connection_is_cut_the_friend_gets_in_with_the_same_code() {
    for packets_passed in 0..PACKET_BYTES.len() {
        let (host_address, code) = start_host();
        let relay_address = start_relay(host_address, packets_passed);
        let (_guest, events) = open(guest_role(relay_address, code));

        let event = next(&events);
        assert!(matches!(event, LinkEvent::Arrived { .. }), "after {packets_passed}: {event:?}");
    }
}

#[test]
fn a_false_host_that_hangs_up_gets_three_guesses_in_all() {
    let (listener, address) = listen();
    let (guess_sender, guesses) = mpsc::channel();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let gate = Gate::new(482, None, |_| {});
            gate.open_a_new_code();
            let mut false_host = HangsUpAtVerdict { stream, writes: 0 };
            handshake::as_host(&mut false_host, &gate, || {}).ok();
            // Its second write is the verdict on a guess that it has tested.
            if false_host.writes == 2 {
                guess_sender.send(()).ok();
            }
        }
    });

    let (_guest, events) = open(guest_role(address, Code::random(482)));
    assert!(matches!(next(&events), LinkEvent::Failed(why) if why.contains("hung up")));
    assert_eq!(guesses.try_iter().count(), 3);
}

/// A host's stream that sends its first answer, and keeps the second to itself.
struct HangsUpAtVerdict {
    stream: TcpStream,
    writes: usize,
}

impl Read for HangsUpAtVerdict {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.stream.read(buffer)
    }
}

impl Write for HangsUpAtVerdict {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.writes += 1;
        if self.writes == 1 {
            self.stream.write_all(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.stream.flush()
    }
}
