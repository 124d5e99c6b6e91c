//! Listening for a friend. A connection is told nothing until it has said hello, and becomes the guest
//! only with the secret.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use itertools::Itertools;

use super::code::fresh_secret;
use super::connection::{HELLO_TIME, Reader, Writer};
use super::message::{JoinRefusal, Message, VERSION};
use super::peer::Shared;
use super::{Code, Event, USUAL_PORT};

/// A guest's messages are all short.
const LONGEST_LINE: usize = 1024;
/// For each listener. A newer connection cuts off the oldest that has not said hello, so strangers who
/// stay silent cannot keep the friend out.
const MOST_WAITING: usize = 16;

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {error}. Try another port or address")]
pub struct CannotListen {
    address: SocketAddr,
    error: io::Error,
}

pub fn run(
    shared: &Arc<Shared>,
    port: Option<u16>,
    address: Option<IpAddr>,
) -> Result<(), CannotListen> {
    let wanted = SocketAddr::new(
        address.unwrap_or(Ipv4Addr::UNSPECIFIED.into()),
        port.unwrap_or(USUAL_PORT),
    );
    let failure = |error| CannotListen { address: wanted, error };
    let any_port =
        |error| if port.is_none() { TcpListener::bind((wanted.ip(), 0)) } else { Err(error) };
    let first = TcpListener::bind(wanted).or_else(any_port).map_err(failure)?;
    let bound = first.local_addr().map_err(failure)?;
    let listeners =
        if address.is_some() { vec![first] } else { with_ipv6(first, bound).map_err(failure)? };
    let (secret, ends) = (
        fresh_secret(),
        listeners.iter().filter_map(|listener| listener.local_addr().ok()).collect_vec(),
    );
    shared.state().on_close = Some(Box::new(move || ends.into_iter().for_each(wake)));
    let code =
        |host: IpAddr| Code { host: host.to_string(), port: bound.port(), secret: secret.clone() };
    shared.report(Event::Listening(addresses(bound.ip()).into_iter().map(code).collect()));
    thread::scope(|scope| {
        listeners.iter().for_each(|listener| _ = scope.spawn(|| accept(listener, shared, &secret)))
    });
    Ok(())
}

/// On some systems a listener for IPv6 takes IPv4 too, and then the port must be free for both.
fn with_ipv6(ipv4: TcpListener, bound: SocketAddr) -> io::Result<Vec<TcpListener>> {
    drop(ipv4);
    match (TcpListener::bind((Ipv6Addr::UNSPECIFIED, bound.port())), TcpListener::bind(bound)) {
        (Err(_), Err(error)) => Err(error),
        (ipv6, ipv4) => Ok(ipv6.into_iter().chain(ipv4).collect()),
    }
}

const fn loopback(like: IpAddr) -> IpAddr {
    if like.is_ipv4() { IpAddr::V4(Ipv4Addr::LOCALHOST) } else { IpAddr::V6(Ipv6Addr::LOCALHOST) }
}

/// A listener notices nothing until a connection comes.
fn wake(end: SocketAddr) {
    let address = if end.ip().is_unspecified() { loopback(end.ip()) } else { end.ip() };
    TcpStream::connect_timeout(&(address, end.port()).into(), HELLO_TIME).ok();
}

/// Those of a home network come first, since containers' bridges are usually in 172.16.0.0/12.
fn addresses(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|interface| {
        interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local()
    });
    let rank = |address: &IpAddr| match address {
        IpAddr::V4(address) => {
            [192, 10].iter().position(|&start| address.octets()[0] == start).unwrap_or(2)
        }
        IpAddr::V6(_) => 3,
    };
    let found = usable.map(|interface| interface.ip()).sorted_by_key(rank).collect_vec();
    if found.is_empty() { vec![loopback(bound)] } else { found }
}

/// A connection that may not have said hello yet. Whoever takes its stream decides its fate.
type Waiting = (Arc<Mutex<Option<TcpStream>>>, JoinHandle<()>);

fn accept(listener: &TcpListener, shared: &Arc<Shared>, secret: &str) {
    let mut waiting = VecDeque::<Waiting>::new();
    while !shared.state().is_closed {
        let Ok((stream, _)) = listener.accept() else {
            // Out of file descriptors, perhaps.
            thread::sleep(Duration::from_millis(50));
            continue;
        };
        waiting.retain(|(slot, _)| slot.lock().is_ok_and(|stream| stream.is_some()));
        if waiting.len() == MOST_WAITING
            && let Some((slot, thread)) = waiting.pop_front()
            && let Some(oldest) = take(&slot)
        {
            oldest.shutdown(Shutdown::Both).ok();
            thread.join().ok();
        }
        let Ok(reader) = Reader::new(&stream, LONGEST_LINE) else { continue };
        let (slot, shared, secret) =
            (Arc::new(Mutex::new(Some(stream))), shared.clone(), secret.to_owned());
        let own = slot.clone();
        let started =
            thread::Builder::new().spawn(move || _ = greet(reader, &own, &shared, &secret));
        waiting.extend(started.map(|thread| (slot, thread)));
    }
}

fn take(slot: &Mutex<Option<TcpStream>>) -> Option<TcpStream> {
    slot.lock().ok()?.take()
}

fn greet(
    mut reader: Reader,
    slot: &Mutex<Option<TcpStream>>,
    shared: &Shared,
    own_secret: &str,
) -> Option<()> {
    let line = reader.line(HELLO_TIME);
    let mut stream = take(slot)?;
    let Message::Hello { version, secret, guest } = serde_json::from_str(&line.ok()?).ok()? else {
        return None;
    };
    let state = shared.state();
    let reason = if !is_same(&secret, own_secret) {
        JoinRefusal::WrongCode
    } else if version != VERSION {
        JoinRefusal::Version
    } else if state.peer.as_ref().is_some_and(|peer| peer.guest != guest) {
        JoinRefusal::Full
    } else {
        shared.serve(state, (reader, Writer::start(stream).ok()?), guest, Event::Arrived);
        return Some(());
    };
    drop(state);
    stream.write_all(Message::Refused { version: VERSION, reason }.to_line().as_bytes()).ok()
}

/// It takes as long however much of a guess is right.
fn is_same(guess: &str, secret: &str) -> bool {
    guess.len() == secret.len()
        && guess.bytes().zip(secret.bytes()).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0
}
