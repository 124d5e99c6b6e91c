//! What lets a guest in: the code of nine digits that a person types, perhaps after an address, and
//! the key that the handshake makes from that code.
//!
//! The *host* is the machine that waits for a friend, and the *guest* is the one that joins it. A
//! *remote match* is a series of games against a friend on another machine.

use std::fmt;
use std::str::FromStr;

use rand::RngExt;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use serde::{Deserialize, Serialize};

use crate::net::discovery::Address;

const CODE_DIGITS: usize = 9;
/// How many different secrets a code can have. The secret is the code's last six digits.
const POSSIBLE_SECRETS: u32 = 1_000_000;
/// The codes of release 0.3.0 had this many letters and digits.
const OLD_CODE_LENGTH: usize = 8;

/// The nine digits that a host shows and a guest types, such as `482-718-305`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    /// The first three digits. They are public, and find the host on the local network.
    #[serde(rename = "number")]
    pub host_number: u16,
    /// The last six digits.
    secret: u32,
}

impl Code {
    /// Returns a new code for a host. Its secret comes from the system's randomness, never from a
    /// game's seed.
    pub fn random(host_number: u16) -> Self {
        let secret = UnwrapErr(SysRng).random_range(0..POSSIBLE_SECRETS);
        Self { host_number, secret }
    }

    /// Reads exactly nine digits with nothing between them.
    fn from_digits(digits: &str) -> Option<Self> {
        let has_only_digits = digits.bytes().all(|byte| byte.is_ascii_digit());
        if digits.len() != CODE_DIGITS || !has_only_digits {
            return None;
        }
        let (host_number, secret) = digits.split_at(3);
        Some(Self { host_number: host_number.parse().ok()?, secret: secret.parse().ok()? })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:03}-{:03}-{:03}", self.host_number, self.secret / 1000, self.secret % 1000)
    }
}

/// All that a guest types in order to join: `[ADDRESS/]CODE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    /// The host's address. If there is none, the guest searches the local network for the host.
    pub address: Option<Address>,
    pub code: Code,
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(address) = &self.address {
            write!(f, "{address}/")?;
        }
        write!(f, "{}", self.code)
    }
}

impl FromStr for Invitation {
    type Err = &'static str;

    /// Reads `[ADDRESS/]CODE`, alone or at the end of the `tictactoe join` command that a host
    /// shows.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text: String = text.chars().map(half_width).collect();
        let text = match text.rsplit_once("join ") {
            Some((_command, argument)) => argument,
            None => &text,
        };
        let (address, code) = split_address_and_code(text);
        let digits = without_separators(code);
        let is_old_code = digits.len() == OLD_CODE_LENGTH && digits.contains(char::is_alphabetic);
        if address.is_some() && is_old_code {
            return Err(
                "that code is from version 0.3.0 of this program, which cannot play with this one. \
                 Ask your friend to install the newest version",
            );
        }
        let Some(code) = Code::from_digits(&digits) else {
            return Err("a code must have nine digits, such as 482-718-305");
        };

        let address = address.map(Address::from_str).transpose()?;
        Ok(Self { address, code })
    }
}

/// Splits `[ADDRESS/]CODE` at its first slash. A slash after exactly three digits is a separator within
/// the code, since no address looks like that.
fn split_address_and_code(text: &str) -> (Option<&str>, &str) {
    let Some((before, after)) = text.split_once('/') else {
        return (None, text);
    };
    let before_trimmed = before.trim();
    let is_start_of_code =
        before_trimmed.len() == 3 && before_trimmed.bytes().all(|byte| byte.is_ascii_digit());
    if is_start_of_code { (None, text) } else { (Some(before), after) }
}

/// Returns the ASCII character that was meant, if an East Asian input method has given its own form
/// of it.
fn half_width(character: char) -> char {
    /// Unicode's full-width forms are the printable ASCII characters in order, this far on.
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    match character {
        '！'..='～' => {
            char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET).unwrap_or(character)
        }
        '\u{3000}' => ' ',
        // These are what the keys for a hyphen, a full stop and a slash give in Japanese.
        'ー' | 'ｰ' => '-',
        '。' | '｡' => '.',
        '・' | '･' => '/',
        _ => character,
    }
}

/// Returns the letters and digits of a code. Anything else can only be there to part them.
fn without_separators(code: &str) -> String {
    code.chars().filter(|character| character.is_alphanumeric()).collect()
}

/// The secret that both sides of a remote match make from its code. They use it to reconnect.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Default))]
pub struct Key(pub(super) [u8; 32]);

impl fmt::Debug for Key {
    /// Leaves out the key's bytes, so that they never appear in a message.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Key")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_as_people_type_it() {
        for (typed, read) in [
            ("482 718 305", "482-718-305"),
            ("482.718.305", "482-718-305"),
            ("482/718/305", "482-718-305"),
            ("４８２７１８３０５", "482-718-305"),
            ("４８２－７１８－３０５", "482-718-305"),
            ("４８２ー７１８ー３０５", "482-718-305"),
            ("４８２\u{3000}７１８、３０５。", "482-718-305"),
            ("４８２・７１８・３０５", "482-718-305"),
            ("482\u{2212}718\u{200b}305", "482-718-305"),
            ("１９２。１６８。１。２３・４８２ー７１８ー３０５", "192.168.1.23/482-718-305"),
            (
                "ｔｉｃｔａｃｔｏｅ\u{3000}ｊｏｉｎ\u{3000}ｐｃ／４８２７１８３０５",
                "pc/482-718-305",
            ),
            ("tictactoe join 002–018–005\n", "002-018-005"),
            ("192.168.001.023/482718305", "192.168.1.23/482-718-305"),
            (" tictactoe join my-pc.local:3303 / 482-718-305", "my-pc.local/482-718-305"),
            ("[fe80::1%eth0]/482-718-305", "[fe80::1%eth0]/482-718-305"),
            ("[fd00::2]:80/482-718-305", "[fd00::2]:80/482-718-305"),
        ] {
            assert_eq!(typed.parse::<Invitation>().unwrap().to_string(), read);
        }
        for typed in ["", "pc", "482-718-30", "+82718305", "pc/k7m2-9xqd", "1.2.3.4/482-71"] {
            assert!(typed.parse::<Invitation>().is_err(), "{typed}");
        }
        for address in
            ["", "pc:x", "::1", "\x1b", "192.168.1", "192.168.1.256", "[pc]", "[fe80::1%\x1b]"]
        {
            assert!(format!("{address}/482-718-305").parse::<Invitation>().is_err(), "{address}");
        }
    }
}
