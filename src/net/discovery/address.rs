//! A host's address as people write it: `ADDRESS[:PORT]`.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::text::printable;

/// The port on which a host listens for TCP connections, unless it is taken or another is asked
/// for. The UDP broadcasts that find a host always use this port.
pub const USUAL_PORT: u16 = 3303;

/// A machine and a port on it. A machine's name is not looked up until [`Address::resolve`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    /// The machine's name or IP address. An IPv6 address is kept without its brackets.
    host: String,
    port: u16,
}

impl Address {
    /// Returns the socket addresses that this address stands for. Looking up a name can block.
    pub fn resolve(&self) -> io::Result<impl Iterator<Item = SocketAddr> + use<>> {
        (self.host.as_str(), self.port).to_socket_addrs()
    }

    /// Returns whether the address is `localhost` or a loopback IP address.
    pub fn is_loopback(&self) -> bool {
        match self.host.parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback(),
            Err(_) => self.host.eq_ignore_ascii_case("localhost"),
        }
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_string(), port: address.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let host = printable(&self.host);
        let is_ipv6 = host.contains(':');
        if is_ipv6 {
            write!(f, "[{host}]")?;
        } else {
            write!(f, "{host}")?;
        }

        if self.port != USUAL_PORT {
            write!(f, ":{}", self.port)?;
        }
        Ok(())
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (host, port) = split_host_and_port(text.trim())?;
        let Some(host) = parse_host(host) else {
            return Err(
                "the address must be a name, an IPv4 address, or an IPv6 address in brackets",
            );
        };
        Ok(Self { host, port })
    }
}

/// Splits `HOST[:PORT]` in two. Text that has no port gets the usual one.
fn split_host_and_port(text: &str) -> Result<(&str, u16), &'static str> {
    // The colons between brackets belong to an IPv6 address.
    if text.ends_with(']') {
        return Ok((text, USUAL_PORT));
    }
    let Some((host, port)) = text.rsplit_once(':') else {
        return Ok((text, USUAL_PORT));
    };
    let port = port
        .parse()
        .map_err(|_| "the port, which follows the colon, must be a number up to 65535")?;
    Ok((host, port))
}

/// Reads an IPv6 address in brackets, an IPv4 address or a name, and returns it in the form that
/// the system is given.
fn parse_host(text: &str) -> Option<String> {
    if let Some(inner) = strip_brackets(text) {
        if !is_ipv6_address(inner) {
            return None;
        }
        return Some(inner.to_string());
    }

    let has_only_digits_and_dots = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if has_only_digits_and_dots {
        let ip = parse_decimal_ipv4(text)?;
        return Some(ip.to_string());
    }

    if !is_name(text) {
        return None;
    }
    Some(text.to_string())
}

fn strip_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

/// Returns whether the text is an IPv6 address, which may be followed by a zone such as `%eth0`.
fn is_ipv6_address(text: &str) -> bool {
    match text.split_once('%') {
        Some((ip, zone)) => ip.parse::<Ipv6Addr>().is_ok() && is_name(zone),
        None => text.parse::<Ipv6Addr>().is_ok(),
    }
}

/// Returns whether the text could be the name of a machine or of a network interface.
fn is_name(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b".-_".contains(&byte);
    !text.is_empty() && text.bytes().all(is_allowed)
}

/// Reads exactly four decimal numbers with dots between them. This is not left to the system,
/// which would read `023` as octal and would make up a missing part.
fn parse_decimal_ipv4(text: &str) -> Option<Ipv4Addr> {
    let mut octets: Vec<u8> = Vec::new();
    for part in text.split('.') {
        octets.push(part.parse().ok()?);
    }
    let octets: [u8; 4] = octets.try_into().ok()?;
    Some(Ipv4Addr::from(octets))
}
