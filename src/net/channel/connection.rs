//! One TCP connection, with limits on what it may cost.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use snow::StatelessTransportState;

use super::encryption::{self, Opener, Sealer};
use super::handshake::garbled;
use crate::net::{Event, Message};
use crate::text::Lines;

/// The time for connecting, for the handshake, and for a first message.
pub const HELLO_TIME: Duration = Duration::from_secs(5);
/// A side with nothing to say pings this often. After `SILENCE` without a whole line, the link is lost.
const PING_EVERY: Duration = Duration::from_secs(3);
const SILENCE: Duration = Duration::from_secs(10);
/// More than this are read no faster, which holds the sender back.
const MESSAGES_PER_SECOND: u32 = 200;
/// A side that leaves this many unread is cut off.
const MOST_UNSENT: usize = 256;
/// How long a last message has to be written, as the program leaves.
const LAST_WRITE: Duration = Duration::from_millis(100);

pub struct Reader {
    lines: Lines<Opener<Timed>>,
}

/// A stream with one deadline for all its reads, so that a byte now and then does not keep it alive.
pub struct Timed {
    stream: TcpStream,
    deadline: Instant,
}

impl Timed {
    /// With the time for a handshake.
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(SILENCE))?;
        Ok(Self { stream, deadline: Instant::now() + HELLO_TIME })
    }

    /// For when the handshake has given the channel its keys.
    pub fn into_ends(
        self,
        keys: StatelessTransportState,
        longest_line: usize,
    ) -> io::Result<(Reader, Writer)> {
        let stream = self.stream.try_clone()?;
        let (opener, sealer) = encryption::halves(keys, self);
        Ok((Reader { lines: Lines::new(opener, longest_line) }, Writer::start(stream, sealer)?))
    }
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let left =
                self.deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
            self.stream.set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
            match self.stream.read(buffer) {
                // A read is interrupted by a signal, and its timeout has either name.
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock
                    ) => {}
                result => return result,
            }
        }
    }
}

impl Reader {
    /// The next message. A line that is none, or is too long, is `InvalidData`.
    pub fn message(&mut self, within: Duration) -> io::Result<Message> {
        self.lines.reader().source.deadline = Instant::now() + within;
        let line = self.lines.next_line()?.ok_or(io::ErrorKind::UnexpectedEof)?;
        serde_json::from_str(&line.text.map_err(garbled)?).map_err(garbled)
    }

    /// Hands over each message until the connection ends, and gives the event that tells how.
    pub fn relay(mut self, mut deliver: impl FnMut(Message)) -> Event {
        let (mut second, mut count) = (Instant::now(), 0);
        loop {
            match self.message(SILENCE).ok() {
                None => return Event::Lost,
                Some(Message::Bye) => return Event::Left,
                Some(Message::Ping) => {}
                Some(message) => deliver(message),
            }
            count += 1;
            if count == MESSAGES_PER_SECOND {
                thread::sleep(Duration::from_secs(1).saturating_sub(second.elapsed()));
                (second, count) = (Instant::now(), 0);
            }
        }
    }
}

/// Sends without ever waiting. The connection closes once this is dropped and the rest is written.
pub struct Writer {
    unsent: SyncSender<Message>,
    stream: TcpStream,
    /// Disconnects when the thread ends.
    writing: Receiver<()>,
}

impl Writer {
    fn start(stream: TcpStream, mut sealer: Sealer) -> io::Result<Self> {
        let ((unsent, queue), (alive, writing)) =
            (mpsc::sync_channel(MOST_UNSENT), mpsc::channel());
        let mut out = stream.try_clone()?;
        thread::Builder::new().spawn(move || {
            let _alive = alive;
            let next = || match queue.recv_timeout(PING_EVERY) {
                Err(RecvTimeoutError::Timeout) => Some(Message::Ping),
                received => received.ok(),
            };
            std::iter::from_fn(next)
                .try_for_each(|message| out.write_all(&sealer.seal(serde_json::to_vec(&message)?)?))
                .ok();
            out.shutdown(Shutdown::Both).ok();
        })?;
        Ok(Self { unsent, stream, writing })
    }

    pub fn send(&self, message: Message) {
        if self.unsent.try_send(message).is_err() {
            self.cut();
        }
    }

    pub fn cut(&self) {
        self.stream.shutdown(Shutdown::Both).ok();
    }

    /// Says goodbye, and waits a moment at most for that to be written.
    pub fn leave(self) {
        self.send(Message::Bye);
        drop(self.unsent);
        self.writing.recv_timeout(LAST_WRITE).ok();
    }
}
