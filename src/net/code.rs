//! The code that a guest types: `ADDRESS[:PORT]/SECRET`.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

pub const USUAL_PORT: u16 = 3303;
/// Without 0, 1, i, l and o, which are easily confused.
const ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const SECRET_LENGTH: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// A name or an address, without brackets.
    pub host: String,
    pub port: u16,
    /// In small letters, without its dash.
    pub secret: String,
}

/// From the system's randomness, never from a game's seed.
pub fn fresh_secret() -> String {
    (0..SECRET_LENGTH)
        .map(|_| char::from(ALPHABET[rand::random_range(0..ALPHABET.len())]))
        .collect()
}

impl Code {
    pub fn address(&self) -> String {
        let host =
            if self.host.contains(':') { format!("[{}]", self.host) } else { self.host.clone() };
        if self.port == USUAL_PORT { host } else { format!("{host}:{}", self.port) }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (first, second) = self.secret.split_at(SECRET_LENGTH / 2);
        write!(f, "{}/{first}-{second}", self.address())
    }
}

impl FromStr for Code {
    type Err = &'static str;

    /// The whole command that the host shows is taken too.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let code = text.split_whitespace().next_back().unwrap_or_default();
        let (address, secret) = code
            .split_once('/')
            .ok_or("a code has an address, / and a secret, such as 192.168.1.23/k7m2-9xqd")?;
        let secret = secret.replace('-', "").to_ascii_lowercase();
        if secret.len() != SECRET_LENGTH || !secret.bytes().all(|byte| byte.is_ascii_alphanumeric())
        {
            return Err("the part after / must be eight letters and digits, such as k7m2-9xqd");
        }
        let (host, port) = match address.rsplit_once(':').filter(|_| !address.ends_with(']')) {
            Some((host, port)) => {
                (host, port.parse().map_err(|_| "the port after : must be a number up to 65535")?)
            }
            None => (address, USUAL_PORT),
        };
        let is_name = |name: &str| {
            !name.is_empty()
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte))
        };
        let bracketed = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
        let host = bracketed
            .filter(|host| host.parse::<Ipv6Addr>().is_ok())
            .or(is_name(host).then_some(host));
        let host = host
            .ok_or("the address must be a name, an IPv4 address, or an IPv6 address in brackets")?;
        Ok(Self { host: host.into(), port, secret })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_as_people_type_it() {
        for (typed, code) in [
            ("192.168.1.23/k7m2-9xqd", "192.168.1.23/k7m2-9xqd"),
            (" tictactoe join my-pc.local:3303/K7M29XQD\n", "my-pc.local/k7m2-9xqd"),
            ("[::1]/k7m2-9xqd", "[::1]/k7m2-9xqd"),
            ("[fd00::2]:80/k7m2-9xqd", "[fd00::2]:80/k7m2-9xqd"),
        ] {
            assert_eq!(typed.parse::<Code>().unwrap().to_string(), code);
        }
        for typed in [
            "",
            "pc",
            "/k7m2-9xqd",
            "pc/k7m2",
            "pc/k7m2-9xé",
            "pc:x/k7m2-9xqd",
            "::1/k7m2-9xqd",
            "\x1b/k7m2-9xqd",
        ] {
            assert!(typed.parse::<Code>().is_err(), "{typed}");
        }
    }
}
