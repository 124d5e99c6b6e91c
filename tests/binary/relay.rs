//! A relay on the loopback address, which sees all that passes and can spoil it.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

type Spoil = fn(&mut Vec<u8>);

#[derive(Clone)]
pub struct Relay {
    pub address: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// Each connection's bytes to the host, and from it.
    seen: Vec<[Vec<u8>; 2]>,
    /// For the next bytes to the host, and from it.
    spoil: [Option<Spoil>; 2],
    /// Whether a new connection is closed at once, without being counted.
    turns_guests_away: bool,
}

impl Relay {
    pub fn to(host: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay =
            Self { address: listener.local_addr().unwrap().to_string(), state: Arc::default() };
        let (own, host) = (relay.clone(), host.to_owned());
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                if own.state.lock().unwrap().turns_guests_away {
                    continue;
                }
                let Ok(host) = TcpStream::connect(&host) else { continue };
                let connection = own.seen().len();
                own.state.lock().unwrap().seen.push(Default::default());
                for (way, ends) in [[&guest, &host], [&host, &guest]].into_iter().enumerate() {
                    let (own, ends) = (own.clone(), ends.map(|end| end.try_clone().unwrap()));
                    thread::spawn(move || own.carry(connection, way, ends));
                }
            }
        });
        relay
    }

    fn carry(&self, connection: usize, way: usize, [mut from, mut to]: [TcpStream; 2]) {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let (mut bytes, mut state) = (buffer[..count].to_vec(), self.state.lock().unwrap());
            state.seen[connection][way].extend(&bytes);
            state.spoil[way].take().inspect(|spoil| spoil(&mut bytes));
            to.write_all(&bytes).ok();
        }
        to.shutdown(Shutdown::Both).ok();
    }

    pub fn let_guests_in(&self, lets_in: bool) {
        self.state.lock().unwrap().turns_guests_away = !lets_in;
    }

    /// Way 0 is to the host.
    pub fn spoil(&self, way: usize, spoil: Spoil) {
        self.state.lock().unwrap().spoil[way] = Some(spoil);
    }

    pub fn seen(&self) -> Vec<[Vec<u8>; 2]> {
        self.state.lock().unwrap().seen.clone()
    }
}
