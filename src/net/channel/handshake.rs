//! The handshake, which turns a code or a key into a channel that only its two holders can use.
//!
//! It uses two standard protocols. SPAKE2 gives two sides the same strong key if they have the same
//! short code. That key is the pre-shared key of a Noise handshake, which proves that both sides
//! have it and gives the connection its own encryption keys.
//!
//! The guest proves itself first, so a connection gives each side one guess at the code at most.
//! Once the guest has been let in it uses only the key, because trying the code again would give a
//! false host guess after guess. Every part of the handshake has a fixed length.
//!
//! ```text
//! guest: GREETING, WITH_CODE and SPAKE2's message; or GREETING, WITH_KEY
//! host:  GREETING, GO_ON, and SPAKE2's message if the guest sent one; or GREETING, REFUSED
//! guest: Noise's first message
//! host:  GO_ON and Noise's second message; or REFUSED
//! ```
//!
//! These words are used here:
//!
//! - The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.
//! - The *code* is the nine digits that the host shows and the guest types.
//! - The host's *gate* holds the code and the key that it accepts, and counts wrong guesses.

use std::io::{self, Read, Write};

use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::credentials::{Code, Key};
use super::encryption::TransportKeys;
use super::gate::Gate;
use super::invalid_data;

/// The bytes that each side sends first. They name the program and the version of its protocol.
const GREETING: &[u8; 12] = b"tictactoe/3\n";
/// The greeting of every version of this program begins with these bytes.
const GREETING_PREFIX: &[u8] = b"tictactoe/";

const WITH_CODE: &[u8; 1] = b"c";
const WITH_KEY: &[u8; 1] = b"k";
const GO_ON: &[u8; 1] = b"+";
const REFUSED: &[u8; 1] = b"-";

const SPAKE2_GUEST_IDENTITY: &[u8] = b"tictactoe guest";
const SPAKE2_HOST_IDENTITY: &[u8] = b"tictactoe host";
/// A message of SPAKE2 is one byte that names its sender, and a point of 32 bytes.
const SPAKE2_MESSAGE_BYTES: usize = 33;

const NOISE_PROTOCOL: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// Each message of this Noise handshake is a public key of 32 bytes and a tag of 16.
const NOISE_MESSAGE_BYTES: usize = 48;

#[derive(Debug, thiserror::Error)]
pub enum HandshakeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the other side has another version")]
    OtherVersion,
    #[error("the host has no code open")]
    NoOpenCode,
    #[error("wrong code")]
    WrongCode,
    #[error("the host has another key")]
    WrongKey,
}

impl From<snow::Error> for HandshakeError {
    fn from(_: snow::Error) -> Self {
        Self::Io(invalid_data())
    }
}

/// The result of a handshake that succeeded.
pub struct AgreedKeys {
    /// The key of the remote match, which both sides have shown that they have.
    pub key: Key,
    pub transport_keys: TransportKeys,
}

/// Runs the handshake as a guest who has been let in before.
pub fn as_guest_with_key(
    stream: &mut (impl Read + Write),
    key: Key,
) -> Result<AgreedKeys, HandshakeError> {
    greet_with_key(stream)?;
    let transport_keys = prove_key(stream, key, HandshakeError::WrongKey)?;
    Ok(AgreedKeys { key, transport_keys })
}

/// Runs the handshake as a guest who has only a code. It calls `on_guess` just before it sends the
/// message against which a false host could test one guess at the code.
pub fn as_guest_with_code(
    stream: &mut (impl Read + Write),
    code: Code,
    on_guess: impl FnOnce(),
) -> Result<AgreedKeys, HandshakeError> {
    let key = greet_with_code(stream, code)?;
    on_guess();
    let transport_keys = prove_key(stream, key, HandshakeError::WrongCode)?;
    Ok(AgreedKeys { key, transport_keys })
}

/// Exchanges greetings with the host, as a guest who has a key.
fn greet_with_key(stream: &mut (impl Read + Write)) -> Result<(), HandshakeError> {
    write_parts(stream, &[GREETING, WITH_KEY])?;
    read_greeting(stream)?;
    read_go_on_or_refusal(stream, HandshakeError::NoOpenCode)
}

/// Exchanges greetings with the host, as a guest who has only a code. Returns the key that SPAKE2
/// makes from the code.
fn greet_with_code(stream: &mut (impl Read + Write), code: Code) -> Result<Key, HandshakeError> {
    let (spake2, guest_message) = Spake2::start_a(
        &Password::new(code.to_string()),
        &Identity::new(SPAKE2_GUEST_IDENTITY),
        &Identity::new(SPAKE2_HOST_IDENTITY),
    );
    write_parts(stream, &[GREETING, WITH_CODE, &guest_message])?;

    read_greeting(stream)?;
    read_go_on_or_refusal(stream, HandshakeError::NoOpenCode)?;
    let host_message = read_bytes::<SPAKE2_MESSAGE_BYTES>(stream)?;
    Ok(finish_spake2(spake2, &host_message)?)
}

/// Runs the guest's side of Noise, which succeeds only if the host has the same key. If the host
/// refuses, the error is `refusal`.
fn prove_key(
    stream: &mut (impl Read + Write),
    key: Key,
    refusal: HandshakeError,
) -> Result<TransportKeys, HandshakeError> {
    let mut noise = noise_builder(&key)?.build_initiator()?;
    let first_message = next_noise_message(&mut noise)?;
    stream.write_all(&first_message)?;

    read_go_on_or_refusal(stream, refusal)?;
    let second_message = read_bytes::<NOISE_MESSAGE_BYTES>(stream)?;
    noise.read_message(&second_message, &mut [])?;
    Ok(noise.into_stateless_transport_mode()?)
}

/// What a guest says that it has, before it has proved it.
enum Claim {
    /// The guest says that it has the gate's key.
    Key,
    /// The guest says that it knows the gate's `code`. If it does, it has made the same `key`.
    Code { code: Code, key: Key },
}

/// Runs the host's side of the handshake. It calls `on_greeted` once the other side has shown that
/// it is this program.
///
/// A recording of a guest passes this handshake too. Only a message through the channel shows that
/// the guest is really there.
pub fn as_host(
    stream: &mut (impl Read + Write),
    gate: &Gate,
    on_greeted: impl FnOnce(),
) -> Result<AgreedKeys, HandshakeError> {
    let claim = answer_greeting(stream, gate)?;
    on_greeted();

    let first_message = read_bytes::<NOISE_MESSAGE_BYTES>(stream)?;
    let Some((key, mut noise)) = verify_claim(claim, &first_message, gate) else {
        stream.write_all(REFUSED)?;
        return Err(HandshakeError::WrongCode);
    };

    let second_message = next_noise_message(&mut noise)?;
    write_parts(stream, &[GO_ON, &second_message])?;
    Ok(AgreedKeys { key, transport_keys: noise.into_stateless_transport_mode()? })
}

/// Reads a guest's greeting, answers it, and returns what the guest claims to have.
fn answer_greeting(stream: &mut (impl Read + Write), gate: &Gate) -> Result<Claim, HandshakeError> {
    if let Err(error) = read_greeting(stream) {
        // The host's greeting lets a guest of another version tell its user what is wrong.
        if matches!(error, HandshakeError::OtherVersion) {
            stream.write_all(GREETING)?;
        }
        return Err(error);
    }

    match &read_bytes(stream)? {
        WITH_KEY => {
            write_parts(stream, &[GREETING, GO_ON])?;
            Ok(Claim::Key)
        }
        WITH_CODE => answer_greeting_with_code(stream, gate),
        _ => Err(invalid_data().into()),
    }
}

/// Runs the host's side of SPAKE2 with the gate's open code, or refuses if there is none.
fn answer_greeting_with_code(
    stream: &mut (impl Read + Write),
    gate: &Gate,
) -> Result<Claim, HandshakeError> {
    let guest_message = read_bytes::<SPAKE2_MESSAGE_BYTES>(stream)?;
    let Some(code) = gate.code() else {
        write_parts(stream, &[GREETING, REFUSED])?;
        return Err(HandshakeError::NoOpenCode);
    };

    let (spake2, host_message) = Spake2::start_b(
        &Password::new(code.to_string()),
        &Identity::new(SPAKE2_GUEST_IDENTITY),
        &Identity::new(SPAKE2_HOST_IDENTITY),
    );
    let key = finish_spake2(spake2, &guest_message)?;
    write_parts(stream, &[GREETING, GO_ON, &host_message])?;
    Ok(Claim::Code { code, key })
}

/// Checks a guest's claim against its first Noise message. If the claim is true, returns the key
/// and the Noise handshake so far.
fn verify_claim(claim: Claim, first_message: &[u8], gate: &Gate) -> Option<(Key, HandshakeState)> {
    match claim {
        Claim::Key => {
            let key = gate.key()?;
            let noise = read_first_noise_message(first_message, key).ok()?;
            Some((key, noise))
        }
        Claim::Code { code, key } => {
            let verify = || read_first_noise_message(first_message, key).ok();
            let noise = gate.judge_guess(code, key, verify)?;
            Some((key, noise))
        }
    }
}

/// Starts the host's side of Noise. It fails unless the guest wrote `message` with the same key.
fn read_first_noise_message(message: &[u8], key: Key) -> Result<HandshakeState, snow::Error> {
    let mut noise = noise_builder(&key)?.build_responder()?;
    noise.read_message(message, &mut [])?;
    Ok(noise)
}

/// Returns the key that SPAKE2 makes. If the two sides have different codes it still succeeds, but
/// they get different keys.
fn finish_spake2(spake2: Spake2<Ed25519Group>, other_message: &[u8]) -> io::Result<Key> {
    let bytes = spake2.finish(other_message).map_err(|_| invalid_data())?;
    let bytes = bytes.try_into().map_err(|_| invalid_data())?;
    Ok(Key(bytes))
}

fn noise_builder(key: &Key) -> Result<snow::Builder<'_>, snow::Error> {
    let protocol = NOISE_PROTOCOL.parse()?;
    snow::Builder::new(protocol).psk(0, &key.0)?.prologue(GREETING)
}

fn next_noise_message(
    noise: &mut HandshakeState,
) -> Result<[u8; NOISE_MESSAGE_BYTES], snow::Error> {
    let mut message = [0; NOISE_MESSAGE_BYTES];
    noise.write_message(&[], &mut message)?;
    Ok(message)
}

/// Reads the other side's greeting, and fails unless it is this version's.
fn read_greeting(stream: &mut impl Read) -> Result<(), HandshakeError> {
    let greeting = read_bytes(stream)?;
    if greeting == *GREETING {
        Ok(())
    } else if greeting.starts_with(GREETING_PREFIX) {
        Err(HandshakeError::OtherVersion)
    } else {
        Err(invalid_data().into())
    }
}

/// Reads whether the host lets the guest go on. If the host refuses, the error is `refusal`.
fn read_go_on_or_refusal(
    stream: &mut impl Read,
    refusal: HandshakeError,
) -> Result<(), HandshakeError> {
    match &read_bytes(stream)? {
        GO_ON => Ok(()),
        REFUSED => Err(refusal),
        _ => Err(invalid_data().into()),
    }
}

fn read_bytes<const N: usize>(stream: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Sends the parts together, in one write.
fn write_parts(stream: &mut impl Write, parts: &[&[u8]]) -> io::Result<()> {
    stream.write_all(&parts.concat())
}
