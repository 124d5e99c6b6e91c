//! A relay between a guest and a host on the loopback address. It records all that passes, and can
//! corrupt it.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

/// A change to some bytes that are passing through the relay.
pub type Corruption = fn(&mut Vec<u8>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ToHost,
    ToGuest,
}

/// All that the two sides sent over one connection, before any corruption.
#[derive(Clone, Default)]
pub struct Recording {
    pub to_host: Vec<u8>,
    pub to_guest: Vec<u8>,
}

#[derive(Clone)]
pub struct Relay {
    /// The address that a guest joins in place of the host's.
    pub address: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// A recording of each connection so far.
    recordings: Vec<Recording>,
    /// What is to be done to the next bytes that pass in one direction.
    next_corruption: Option<(Direction, Corruption)>,
    /// Whether a new connection is closed at once, without being recorded.
    turns_guests_away: bool,
}

impl Relay {
    /// Starts a relay to the host at this address.
    pub fn start(host_address: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let relay = Self { address, state: Arc::default() };

        let accepting_relay = relay.clone();
        let host_address = host_address.to_owned();
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                accepting_relay.connect_to_host(&guest, &host_address);
            }
        });
        relay
    }

    /// Has the next bytes that pass in this direction corrupted.
    pub fn corrupt_next(&self, direction: Direction, corruption: Corruption) {
        self.state().next_corruption = Some((direction, corruption));
    }

    /// Has every new connection closed at once. One that is open already stays open.
    pub fn turn_guests_away(&self) {
        self.state().turns_guests_away = true;
    }

    pub fn let_guests_in(&self) {
        self.state().turns_guests_away = false;
    }

    /// Returns a recording of each connection so far, oldest first.
    pub fn recordings(&self) -> Vec<Recording> {
        self.state().recordings.clone()
    }

    fn connect_to_host(&self, guest: &TcpStream, host_address: &str) {
        let mut state = self.state();
        if state.turns_guests_away {
            return;
        }
        let Ok(host) = TcpStream::connect(host_address) else {
            return;
        };

        let connection = state.recordings.len();
        state.recordings.push(Recording::default());
        self.start_forwarding(connection, Direction::ToHost, guest, &host);
        self.start_forwarding(connection, Direction::ToGuest, &host, guest);
    }

    /// Starts a thread that copies one direction of a connection until it closes.
    fn start_forwarding(
        &self,
        connection: usize,
        direction: Direction,
        source: &TcpStream,
        destination: &TcpStream,
    ) {
        let relay = self.clone();
        let mut source = source.try_clone().unwrap();
        let mut destination = destination.try_clone().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count) = source.read(&mut buffer)
                && count > 0
            {
                let mut bytes = buffer[..count].to_vec();
                relay.record_and_corrupt(connection, direction, &mut bytes);
                destination.write_all(&bytes).ok();
            }
            destination.shutdown(Shutdown::Both).ok();
        });
    }

    fn record_and_corrupt(&self, connection: usize, direction: Direction, bytes: &mut Vec<u8>) {
        let mut state = self.state();
        let recording = &mut state.recordings[connection];
        match direction {
            Direction::ToHost => recording.to_host.extend_from_slice(bytes),
            Direction::ToGuest => recording.to_guest.extend_from_slice(bytes),
        }

        if let Some((corrupted_direction, corrupt)) = state.next_corruption
            && corrupted_direction == direction
        {
            corrupt(bytes);
            state.next_corruption = None;
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}
