//! Joining a host, and coming back when the connection breaks.

use std::io::{self, ErrorKind, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use itertools::Itertools;

use super::connection::{HELLO_TIME, Reader, Writer};
use super::message::{JoinRefusal, Message, VERSION};
use super::peer::Shared;
use super::{Code, Event};

/// Room for a welcome with the results of the most games.
const LONGEST_LINE: usize = 64 * 1024;
const RETRY_AFTER: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinError {
    NoSuchHost,
    NobodyListens,
    Unreachable,
    TimedOut,
    HungUp,
    NotThisProgram,
    Refused(JoinRefusal),
}

impl JoinError {
    pub fn explain(self, code: &Code) -> String {
        let (host, address) = (&code.host, code.address());
        match self {
Self::NoSuchHost => format!("there is no such host as {host}. Check the spelling, or use the address that your friend's screen shows"),
Self::NobodyListens => format!("{address} refused the connection. Check the port, and that your friend is still hosting"),
Self::Unreachable => format!("there is no route to {host}. Check that you are both on the same network"),
Self::TimedOut => format!("the connection to {address} timed out. Check that you are both on the same network, and that no firewall is in the way"),
Self::HungUp => format!("{address} hung up without an answer, so it may not be this program. If it is a tunnel, check that your friend is hosting at its other end"),
Self::NotThisProgram => format!("what answers at {address} is not this program. Check the address and the port"),
Self::Refused(JoinRefusal::WrongCode) => "wrong code. Check the part after /, which is new each time that your friend hosts".into(),
Self::Refused(JoinRefusal::Full) => "the game is full. If you were cut off a moment ago, try again in ten seconds".into(),
Self::Refused(JoinRefusal::Version) => "your friend has another version of this program. Install the same version on both machines".into(),
}
    }

    /// Whether trying again could not help.
    const fn is_final(self) -> bool {
        matches!(
            self,
            Self::NotThisProgram | Self::Refused(JoinRefusal::WrongCode | JoinRefusal::Version)
        )
    }
}

impl From<io::Error> for JoinError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::ConnectionRefused => Self::NobodyListens,
            ErrorKind::TimedOut | ErrorKind::WouldBlock => Self::TimedOut,
            ErrorKind::UnexpectedEof
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted
            | ErrorKind::BrokenPipe => Self::HungUp,
            ErrorKind::InvalidData => Self::NotThisProgram,
            _ => Self::Unreachable,
        }
    }
}

pub fn run(shared: &Shared, code: &Code) -> Result<(), JoinError> {
    let (guest, mut has_joined) = (rand::random_range(1..1 << 53), false);
    while !shared.state().is_closed {
        match connect(code, guest) {
            Ok((ends, welcome)) => {
                has_joined = true;
                if shared.serve(shared.state(), ends, guest, Event::Message(welcome)) {
                    break;
                }
            }
            Err(error) if !has_joined || error.is_final() => return Err(error),
            Err(_) => {}
        }
        std::thread::sleep(RETRY_AFTER);
    }
    Ok(())
}

fn connect(code: &Code, guest: u64) -> Result<((Reader, Writer), Message), JoinError> {
    let addresses =
        (&*code.host, code.port).to_socket_addrs().map_err(|_| JoinError::NoSuchHost)?;
    let tries = addresses.map(|address| TcpStream::connect_timeout(&address, HELLO_TIME));
    let mut stream = tries.find_or_last(Result::is_ok).ok_or(JoinError::NoSuchHost)??;
    let mut reader = Reader::new(&stream, LONGEST_LINE)?;
    stream.write_all(
        Message::Hello { version: VERSION, secret: code.secret.clone(), guest }
            .to_line()
            .as_bytes(),
    )?;
    let line = reader.line(HELLO_TIME)?;
    match serde_json::from_str(&line) {
        Ok(welcome @ Message::Welcome { version: VERSION, .. }) => {
            Ok(((reader, Writer::start(stream)?), welcome))
        }
        Ok(Message::Refused { reason, .. }) => Err(JoinError::Refused(reason)),
        _ if is_from_another_version(&line) => Err(JoinError::Refused(JoinRefusal::Version)),
        _ => Err(JoinError::NotThisProgram),
    }
}

fn is_from_another_version(line: &str) -> bool {
    serde_json::from_str(line).is_ok_and(|first: serde_json::Value| {
        (first["type"] == "welcome" || first["type"] == "refused")
            && first["version"].as_u64().is_some_and(|version| version != VERSION)
    })
}
