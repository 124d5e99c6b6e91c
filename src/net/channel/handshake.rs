//! From a code or a key to a channel that only its two holders can use.
//!
//! SPAKE2 turns the code into a key, which is the pre-shared key of a Noise handshake. The guest proves
//! itself first, so a connection is one guess at most. From then on the two use only the key: to try the
//! code again would give a false host guess after guess. Every part has a fixed length.
//!
//! ```text
//! guest: GREETING, WITH_CODE and SPAKE2's message; or GREETING, WITH_KEY
//! host:  GREETING, GO_ON, and SPAKE2's message if the guest sent one; or GREETING, REFUSED
//! guest: Noise's first message
//! host:  GO_ON and Noise's second message; or REFUSED
//! ```

use std::io::{self, ErrorKind, Read, Write};

use snow::{HandshakeState, StatelessTransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::gate::Gate;
use crate::net::{Code, Key};

const PROGRAM: &[u8] = b"tictactoe/";
const GREETING: &[u8; 12] = b"tictactoe/2\n";
const WITH_CODE: u8 = b'c';
const WITH_KEY: u8 = b'k';
const GO_ON: u8 = b'+';
const REFUSED: u8 = b'-';
const SPAKE2_BYTES: usize = 33;
const NOISE_BYTES: usize = 48;
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";

#[derive(Debug, thiserror::Error)]
pub enum HandshakeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the other side has another version")]
    Version,
    #[error("the host has no code open")]
    NoCode,
    #[error("wrong code")]
    WrongCode,
    #[error("the host has another key")]
    WrongKey,
}

/// The guest's side. It uses the `key` if there is one. Otherwise it makes one from the code, and leaves it
/// there unless it is refused, since the host may have spent the code even if its answer never comes.
pub fn as_guest(
    stream: &mut (impl Read + Write),
    code: Code,
    key: &mut Option<Key>,
) -> Result<StatelessTransportState, HandshakeError> {
    let started = key.is_none().then(|| start(code, Spake2::start_a));
    let opening =
        started.as_ref().map_or(vec![WITH_KEY], |(_, own)| [&[WITH_CODE][..], own].concat());
    stream.write_all(&[&GREETING[..], &opening].concat())?;
    read_greeting(stream)?;
    read_verdict(stream, HandshakeError::NoCode)?;
    let refusal =
        if started.is_some() { HandshakeError::WrongCode } else { HandshakeError::WrongKey };
    if let Some((spake, _)) = started {
        *key = Some(finish(spake, &read::<SPAKE2_BYTES>(stream)?)?);
    }
    let mut noise = noise(&key.expect("it was given or has been made"), true)?;
    stream.write_all(&next_message(&mut noise)?)?;
    read_verdict(stream, refusal)
        .inspect_err(|error| _ = key.take_if(|_| matches!(error, HandshakeError::WrongCode)))?;
    noise.read_message(&read::<NOISE_BYTES>(stream)?, &mut []).map_err(garbled)?;
    Ok(noise.into_stateless_transport_mode().map_err(garbled)?)
}

/// The host's side. It calls `greeted` once the other has shown that it is this program. A recording of
/// a guest gets this far too, so only a message through the channel shows that the guest is there.
pub fn as_host(
    stream: &mut (impl Read + Write),
    gate: &Gate,
    greeted: impl FnOnce(),
) -> Result<(StatelessTransportState, Key), HandshakeError> {
    let greet = |stream: &mut dyn Write, rest: &[&[u8]]| {
        stream.write_all(&[&GREETING[..], &rest.concat()].concat())
    };
    let greeting = read_greeting(stream);
    if matches!(greeting, Err(HandshakeError::Version)) {
        greet(stream, &[])?;
    }
    greeting?;
    let guess = match read(stream)? {
        [WITH_KEY] => greet(stream, &[&[GO_ON]]).map(|()| None)?,
        [WITH_CODE] => {
            let theirs = read::<SPAKE2_BYTES>(stream)?;
            let Some(code) = gate.code() else {
                greet(stream, &[&[REFUSED]])?;
                return Err(HandshakeError::NoCode);
            };
            let (spake, own) = start(code, Spake2::start_b);
            let key = finish(spake, &theirs)?;
            greet(stream, &[&[GO_ON], &own])?;
            Some((code, key))
        }
        _ => return Err(garbled(()).into()),
    };
    greeted();
    let first = read::<NOISE_BYTES>(stream)?;
    let open = |key: Key| {
        let mut noise = noise(&key, false).ok()?;
        noise.read_message(&first, &mut []).ok().map(|_| (noise, key))
    };
    let opened = match guess {
        Some((code, key)) => gate.guess(code, key, || open(key)),
        None => gate.key().and_then(open),
    };
    let Some((mut noise, key)) = opened else {
        stream.write_all(&[REFUSED])?;
        return Err(HandshakeError::WrongCode);
    };
    stream.write_all(&[&[GO_ON][..], &next_message(&mut noise)?].concat())?;
    Ok((noise.into_stateless_transport_mode().map_err(garbled)?, key))
}

type Started = (Spake2<Ed25519Group>, Vec<u8>);

fn start(code: Code, side: fn(&Password, &Identity, &Identity) -> Started) -> Started {
    side(
        &Password::new(code.to_string()),
        &Identity::new(b"tictactoe guest"),
        &Identity::new(b"tictactoe host"),
    )
}

/// It succeeds with a wrong code too, and gives another key.
fn finish(spake: Spake2<Ed25519Group>, theirs: &[u8]) -> io::Result<Key> {
    spake.finish(theirs).map_err(garbled)?.try_into().map(Key).map_err(garbled)
}

fn noise(key: &Key, is_guest: bool) -> io::Result<HandshakeState> {
    let build = || {
        let builder = snow::Builder::new(NOISE.parse()?).psk(0, &key.0)?.prologue(GREETING)?;
        if is_guest { builder.build_initiator() } else { builder.build_responder() }
    };
    build().map_err(garbled)
}

fn next_message(noise: &mut HandshakeState) -> io::Result<[u8; NOISE_BYTES]> {
    let mut message = [0; NOISE_BYTES];
    noise.write_message(&[], &mut message).map(|_| message).map_err(garbled)
}

fn read_greeting(stream: &mut impl Read) -> Result<(), HandshakeError> {
    match read(stream)? {
        greeting if greeting == *GREETING => Ok(()),
        greeting if greeting.starts_with(PROGRAM) => Err(HandshakeError::Version),
        _ => Err(garbled(()).into()),
    }
}

fn read_verdict(stream: &mut impl Read, refusal: HandshakeError) -> Result<(), HandshakeError> {
    match read(stream)? {
        [GO_ON] => Ok(()),
        [REFUSED] => Err(refusal),
        _ => Err(garbled(()).into()),
    }
}

fn read<const N: usize>(stream: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).map(|()| bytes)
}

pub fn garbled<E>(_: E) -> io::Error {
    ErrorKind::InvalidData.into()
}
