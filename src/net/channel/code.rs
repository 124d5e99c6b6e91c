//! What a guest types: a code of nine digits, perhaps after an address.

use std::fmt;
use std::str::FromStr;

use rand::RngExt;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use serde::{Deserialize, Serialize};

use crate::net::Address;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    /// The first three digits, which are public and find the host.
    pub number: u16,
    secret: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    /// Without one, the host is looked for on the local network.
    pub address: Option<Address>,
    pub code: Code,
}

impl Code {
    /// Its secret is from the system's randomness, never from a game's seed.
    pub fn fresh(number: u16) -> Self {
        Self { number, secret: UnwrapErr(SysRng).random_range(0..1_000_000) }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:03}-{:03}-{:03}", self.number, self.secret / 1000, self.secret % 1000)
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.address.iter().try_for_each(|address| write!(f, "{address}/"))?;
        self.code.fmt(f)
    }
}

impl FromStr for Invitation {
    type Err = &'static str;

    /// The whole command that the host shows is taken too.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.rsplit_once("join ").map_or(text, |(_, rest)| rest);
        let (address, code) =
            text.rsplit_once('/').map_or((None, text), |(address, code)| (Some(address), code));
        let digits = code
            .replace(|c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}'), "");
        if address.is_some() && digits.len() == 8 && digits.contains(char::is_alphabetic) {
            return Err(
                "that code is from release 0.3.0. Your friend needs this release, whose codes are nine digits",
            );
        }
        let is_code = digits.len() == 9 && digits.bytes().all(|byte| byte.is_ascii_digit());
        let all: u32 = digits
            .parse()
            .ok()
            .filter(|_| is_code)
            .ok_or("a code is nine digits, such as 482-718-305")?;
        let code = Code { number: (all / 1_000_000) as u16, secret: all % 1_000_000 };
        Ok(Self { address: address.map(str::parse).transpose()?, code })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_as_people_type_it() {
        for (typed, read) in [
            ("482 718 305", "482-718-305"),
            ("tictactoe join 002–018–005\n", "002-018-005"),
            ("192.168.001.023/482718305", "192.168.1.23/482-718-305"),
            (" tictactoe join my-pc.local:3303 / 482-718-305", "my-pc.local/482-718-305"),
            ("[fe80::1%eth0]/482-718-305", "[fe80::1%eth0]/482-718-305"),
            ("[fd00::2]:80/482-718-305", "[fd00::2]:80/482-718-305"),
        ] {
            assert_eq!(typed.parse::<Invitation>().unwrap().to_string(), read);
        }
        for typed in ["", "pc", "482-718-30", "+82718305", "pc/k7m2-9xqd"] {
            assert!(typed.parse::<Invitation>().is_err(), "{typed}");
        }
        for address in
            ["", "pc:x", "::1", "\x1b", "192.168.1", "192.168.1.256", "[pc]", "[fe80::1%\x1b]"]
        {
            assert!(format!("{address}/482-718-305").parse::<Invitation>().is_err(), "{address}");
        }
    }
}
