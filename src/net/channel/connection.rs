//! One encrypted TCP connection, with limits on the time and memory that it may cost.
//!
//! It carries messages of any type `M`, each as a line of JSON.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::encryption::{Decryptor, Encryptor, TransportKeys};
use super::invalid_data;
use crate::text::LineReader;

/// The time allowed for each step of setting up: connecting, the handshake, and the first message.
pub const SETUP_TIMEOUT: Duration = Duration::from_secs(5);
/// A connection counts as lost when no whole line has come for this long, or a write takes this
/// long.
pub const SILENCE_TIMEOUT: Duration = Duration::from_secs(10);
/// How often a side that has nothing to say sends a ping.
const PING_EVERY: Duration = Duration::from_secs(3);
/// If the other side leaves this many messages unread, it is disconnected.
const MAX_UNSENT_MESSAGES: usize = 256;
/// How long the program waits for its last message to be written when it leaves.
const LAST_WRITE_TIMEOUT: Duration = Duration::from_secs(1);

/// A TCP stream whose reads all share one deadline, so that the other side cannot keep it alive by
/// sending a byte now and then.
pub struct DeadlineStream {
    stream: TcpStream,
    deadline: Instant,
}

impl DeadlineStream {
    /// Wraps a new connection, with a deadline that leaves time for the handshake.
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        ignore_if_connection_has_ended(stream.set_nodelay(true))?;
        ignore_if_connection_has_ended(stream.set_write_timeout(Some(SILENCE_TIMEOUT)))?;
        Ok(Self { stream, deadline: Instant::now() + SETUP_TIMEOUT })
    }

    /// Reads some bytes, unless the deadline passes first. `set_timeout` is a parameter so that a
    /// test can make it fail.
    fn read_before_deadline(
        &mut self,
        buffer: &mut [u8],
        set_timeout: fn(&TcpStream, Option<Duration>) -> io::Result<()>,
    ) -> io::Result<usize> {
        loop {
            let time_left = self.deadline.saturating_duration_since(Instant::now());
            if time_left.is_zero() {
                return Err(ErrorKind::TimedOut.into());
            }

            ignore_if_connection_has_ended(set_timeout(&self.stream, Some(time_left)))?;
            match self.stream.read(buffer) {
                // A signal interrupts a read.
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                // Some systems give a timeout this name. The next pass reports it as `TimedOut`.
                Err(error) if error.kind() == ErrorKind::WouldBlock => continue,
                result => return result,
            }
        }
    }
}

/// Takes the result of setting a socket's option, and drops the error `EINVAL`.
///
/// macOS gives that error once the connection has ended. No read or write can block then, so the
/// option is not needed. A read returns what has already arrived, and then says how the connection
/// ended.
fn ignore_if_connection_has_ended(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::InvalidInput => Ok(()),
        result => result,
    }
}

impl Read for DeadlineStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_before_deadline(buffer, TcpStream::set_read_timeout)
    }
}

impl Write for DeadlineStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// The two halves of an encrypted connection. They can be used on different threads.
pub struct Connection<M> {
    pub reader: Reader,
    pub writer: Writer<M>,
}

impl<M: Serialize + Clone + Send + 'static> Connection<M> {
    /// Starts to encrypt a stream with the keys that its handshake gave.
    ///
    /// The reader refuses a line that is longer than `max_line_bytes`. The writer sends `ping`
    /// whenever it has had nothing else to send for a while.
    pub fn new(
        stream: DeadlineStream,
        keys: TransportKeys,
        max_line_bytes: usize,
        ping: M,
    ) -> io::Result<Self> {
        let keys = Arc::new(keys);

        let encryptor = Encryptor::new(Arc::clone(&keys));
        let writer = Writer::start(stream.stream.try_clone()?, encryptor, ping)?;

        let decryptor = Decryptor::new(keys, stream);
        let reader = Reader { lines: LineReader::new(decryptor, max_line_bytes) };
        Ok(Self { reader, writer })
    }
}

/// The half of a connection that receives messages.
pub struct Reader {
    lines: LineReader<Decryptor<DeadlineStream>>,
}

impl Reader {
    /// Waits for the next message. A line that is too long, or is not a message, gives the error
    /// `InvalidData`.
    pub fn receive<M: DeserializeOwned>(&mut self, timeout: Duration) -> io::Result<M> {
        let stream = &mut self.lines.reader().source;
        stream.deadline = Instant::now() + timeout;

        let Some(line) = self.lines.next_line()? else {
            return Err(ErrorKind::UnexpectedEof.into());
        };
        let json = line.text.map_err(|_| invalid_data())?;
        serde_json::from_str(&json).map_err(|_| invalid_data())
    }
}

/// The half of a connection that sends messages. A thread of its own writes them, so that sending
/// never waits. Once this is dropped, the thread writes what is left and closes the connection.
pub struct Writer<M> {
    unsent: SyncSender<M>,
    stream: TcpStream,
    /// A channel on which nothing is sent. It disconnects when the writing thread ends.
    thread_ended: Receiver<()>,
}

impl<M: Serialize + Clone + Send + 'static> Writer<M> {
    fn start(stream: TcpStream, encryptor: Encryptor, ping: M) -> io::Result<Self> {
        let (unsent, queue) = mpsc::sync_channel(MAX_UNSENT_MESSAGES);
        let (thread_is_running, thread_ended) = mpsc::channel();
        let mut thread_stream = stream.try_clone()?;

        thread::Builder::new().spawn(move || {
            write_messages(&mut thread_stream, encryptor, &queue, &ping).ok();
            thread_stream.shutdown(Shutdown::Both).ok();
            drop(thread_is_running);
        })?;
        Ok(Self { unsent, stream, thread_ended })
    }

    /// Queues a message. If too many are queued already, it disconnects instead.
    pub fn send(&self, message: M) {
        if self.unsent.try_send(message).is_err() {
            self.disconnect();
        }
    }

    /// Closes the connection at once, in both directions. Unsent messages are lost.
    pub fn disconnect(&self) {
        self.stream.shutdown(Shutdown::Both).ok();
    }

    /// Sends a last message and closes the connection. It waits a moment at most for the message to
    /// be written.
    pub fn close_with(self, last_message: M) {
        self.send(last_message);
        drop(self.unsent);
        self.thread_ended.recv_timeout(LAST_WRITE_TIMEOUT).ok();
    }
}

/// Writes each message from the queue, and a ping whenever the queue stays empty. It returns when
/// the queue's sender has been dropped or a write fails.
fn write_messages<M: Serialize + Clone>(
    stream: &mut TcpStream,
    mut encryptor: Encryptor,
    queue: &Receiver<M>,
    ping: &M,
) -> io::Result<()> {
    loop {
        let message = match queue.recv_timeout(PING_EVERY) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => ping.clone(),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        let json = serde_json::to_vec(&message)?;
        let encrypted = encryptor.encrypt_line(json)?;
        stream.write_all(&encrypted)?;
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, TcpListener};

    use socket2::SockRef;

    use super::*;

    /// Returns the two ends of a new connection. The deadline of the first is far away.
    fn connect() -> (DeadlineStream, TcpStream) {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let ours = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (theirs, _address) = listener.accept().unwrap();

        let mut ours = DeadlineStream::new(ours).unwrap();
        ours.deadline += Duration::from_secs(3600);
        (ours, theirs)
    }

    /// Reads one byte while the timeout cannot be set, as on macOS after the connection has ended.
    fn read_as_on_macos(stream: &mut DeadlineStream) -> io::Result<Vec<u8>> {
        let mut buffer = [0];
        let refuse = |_: &TcpStream, _| Err(ErrorKind::InvalidInput.into());
        let length = stream.read_before_deadline(&mut buffer, refuse)?;
        Ok(buffer[..length].to_vec())
    }

    #[test]
    fn a_reset_is_reported_as_a_reset_although_the_timeout_cannot_be_set() {
        let (mut ours, theirs) = connect();
        // Closing a socket that may not linger resets its connection.
        SockRef::from(&theirs).set_linger(Some(Duration::ZERO)).unwrap();
        drop(theirs);

        let error = read_as_on_macos(&mut ours).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }

    #[test]
    fn the_last_bytes_of_a_connection_are_read_although_the_timeout_cannot_be_set() {
        let (mut ours, mut theirs) = connect();
        theirs.write_all(b"-").unwrap();
        drop(theirs);

        assert_eq!(read_as_on_macos(&mut ours).unwrap(), b"-");
        assert_eq!(read_as_on_macos(&mut ours).unwrap(), b"");
    }
}
