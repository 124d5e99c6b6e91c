//! Joining a host, and coming back whenever the connection ends.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use super::channel::connection::{HELLO_TIME, Reader, Timed, Writer};
use super::channel::handshake::{self, HandshakeError};
use super::discovery::broadcast::{self, Search};
use super::peer::Shared;
use super::{Address, Invitation, Key, Message};
use crate::players::Name;

/// Room for a welcome with the results of the most games.
const LONGEST_LINE: usize = 64 * 1024;
const RETRY_AFTER: Duration = Duration::from_millis(500);
const SEARCH_TIME: Duration = Duration::from_secs(3);
/// For another host with the same number to answer, after one has refused.
const OTHERS_TIME: Duration = Duration::from_millis(300);
/// A false host gets a guess at the code, so only so many are tried.
const MOST_HOSTS: usize = 3;
/// A host that is flooded with connections may hang up on the friend's too.
const MOST_HANG_UPS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Joining {
    pub invitation: Invitation,
    /// From an earlier run. With it, the code is not sent again.
    pub key: Option<Key>,
    pub name: Name,
    /// Whether it goes on trying even if the first try fails.
    pub waits: bool,
}

#[derive(Debug)]
pub enum JoinError {
    NobodyAnswers,
    NoSuchName,
    At(Address, HandshakeError),
}

impl JoinError {
    pub fn explain(&self, invitation: &Invitation) -> String {
        let permission = if cfg!(target_os = "macos") {
            ", and that this terminal has the Local Network permission in System Settings"
        } else {
            ""
        };
        let (address, error) = match self {
            Self::NobodyAnswers => {
                let code = invitation.code;
                return format!("no host on this network answers to {code}. Check the first three digits{permission}. From another network, use your friend's line with an address: tictactoe join ADDRESS/{code}");
            }
            Self::NoSuchName => return "there is no such host. Check the spelling, or use the address that your friend's screen shows".into(),
            Self::At(_, HandshakeError::WrongCode) => return "wrong code. Check it against your friend's screen, where five wrong tries change it".into(),
            Self::At(_, HandshakeError::NoCode | HandshakeError::WrongKey) => {
                return "that code is spent. While nobody is with them, your friend can press c for a new one".into();
            }
            Self::At(_, HandshakeError::Version) => return "your friend has another version of this program. Install the same version on both machines".into(),
            Self::At(address, HandshakeError::Io(error)) => (address, error),
        };
        match error.kind() {
            ErrorKind::ConnectionRefused => format!(
                "{address} refused the connection. Check the port, and that your friend is still hosting"
            ),
            ErrorKind::TimedOut => format!(
                "the connection to {address} timed out. Check that you are both on the same network, and that no firewall is in the way"
            ),
            ErrorKind::InvalidData => format!(
                "what answers at {address} is not this program. Check the address and the port"
            ),
            _ if is_hang_up(error) => format!(
                "{address} hung up without an answer. Check that your friend is hosting there, with the same version of this program"
            ),
            _ => format!(
                "there is no route to {address}. Check that you are both on the same network{permission}"
            ),
        }
    }
}

fn is_hang_up(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(error.kind(), UnexpectedEof | ConnectionReset | ConnectionAborted | BrokenPipe)
}

type Joined = ((Reader, Writer), Key, Message);

/// Once it has been let in, no refusal is final: whoever carries the traffic could forge one.
pub fn run(shared: &Shared, joining: &Joining) -> Result<(), JoinError> {
    let (mut joining, mut hang_ups) = (joining.clone(), 0);
    while !shared.is_closed() {
        match joining.reach() {
            Ok((ends, key, welcome)) => {
                joining.waits = true;
                shared.serve(ends, key, Name::default(), Some(welcome));
            }
            Err(_) if joining.waits => {}
            Err(JoinError::At(_, HandshakeError::Io(error)))
                if is_hang_up(&error) && hang_ups < MOST_HANG_UPS =>
            {
                hang_ups += 1
            }
            Err(error) => return Err(error),
        }
        std::thread::sleep(RETRY_AFTER);
    }
    Ok(())
}

impl Joining {
    fn reach(&mut self) -> Result<Joined, JoinError> {
        let Some(address) = self.invitation.address.clone() else { return self.search() };
        let mut last = Err(JoinError::NoSuchName);
        for resolved in address.resolve().into_iter().flatten() {
            match TcpStream::connect_timeout(&resolved, HELLO_TIME) {
                Ok(stream) => {
                    last =
                        self.greet(stream).map_err(|error| JoinError::At(address.clone(), error));
                    break;
                }
                Err(error) => last = Err(JoinError::At(address.clone(), error.into())),
            }
        }
        // The host may have another address by now. The end of a tunnel keeps its own.
        if last.is_err() && self.key.is_some() && self.waits && !address.is_loopback() {
            self.search()
        } else {
            last
        }
    }

    /// A host answers from each of its addresses, and is given the code once.
    fn search(&mut self) -> Result<Joined, JoinError> {
        let mut search = Search::new(broadcast::LOCAL, self.invitation.code.number, SEARCH_TIME)
            .map_err(|_| JoinError::NobodyAnswers)?;
        let (mut tried, mut asked, mut failure) =
            (Vec::<SocketAddr>::new(), Vec::new(), JoinError::NobodyAnswers);
        while let Some(found) =
            search.find(|found| !tried.contains(&found.address) && !asked.contains(&found.id))
            && asked.len() < MOST_HOSTS
        {
            tried.push(found.address);
            let stream = TcpStream::connect_timeout(&found.address, SEARCH_TIME);
            asked.extend(stream.is_ok().then_some(found.id));
            match stream.map_err(Into::into).and_then(|stream| self.greet(stream)) {
                Ok(joined) => return Ok(joined),
                Err(error) => failure = JoinError::At(found.address.into(), error),
            }
            search.until = Instant::now() + OTHERS_TIME;
        }
        Err(failure)
    }

    fn greet(&mut self, stream: TcpStream) -> Result<Joined, HandshakeError> {
        let mut stream = Timed::new(stream)?;
        let keys = handshake::as_guest(&mut stream, self.invitation.code, &mut self.key)?;
        let (mut reader, writer) = stream.into_ends(keys, LONGEST_LINE)?;
        writer.send(Message::Hello { name: self.name.clone() });
        match (reader.message(HELLO_TIME)?, self.key) {
            (welcome @ Message::Welcome { .. }, Some(key)) => Ok(((reader, writer), key, welcome)),
            _ => Err(handshake::garbled(()).into()),
        }
    }
}
