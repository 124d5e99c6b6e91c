//! Where a host is, as people write it: `ADDRESS[:PORT]`.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;
use std::{fmt, io};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// For TCP unless it is taken, and always for finding a host by UDP.
pub const USUAL_PORT: u16 = 3303;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    /// A name or an address, without brackets.
    host: String,
    port: u16,
}

impl Address {
    pub fn resolve(&self) -> io::Result<impl Iterator<Item = SocketAddr> + use<>> {
        (&*self.host, self.port).to_socket_addrs()
    }

    pub fn is_loopback(&self) -> bool {
        self.host.eq_ignore_ascii_case("localhost")
            || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_string(), port: address.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let host = crate::text::printable(&self.host);
        if host.contains(':') { write!(f, "[{host}]") } else { f.write_str(&host) }?;
        if self.port == USUAL_PORT { Ok(()) } else { write!(f, ":{}", self.port) }
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (host, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
            Some((host, port)) => {
                (host, port.parse().map_err(|_| "the port after : must be a number up to 65535")?)
            }
            None => (text, USUAL_PORT),
        };
        let host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
            Some(inner) => {
                let (address, zone) = inner.split_once('%').unwrap_or((inner, "0"));
                (address.parse::<Ipv6Addr>().is_ok() && is_name(zone)).then(|| inner.into())
            }
            None if host.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') => decimal(host),
            None => is_name(host).then(|| host.into()),
        };
        let host = host
            .ok_or("the address must be a name, an IPv4 address, or an IPv6 address in brackets")?;
        Ok(Self { host, port })
    }
}

fn is_name(name: &str) -> bool {
    !name.is_empty()
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte))
}

/// The system would read `023` as octal, and make up a missing part.
fn decimal(dotted: &str) -> Option<String> {
    let [a, b, c, d] = dotted.split('.').map(|part| part.parse().ok()).collect_array()?;
    Some(Ipv4Addr::new(a?, b?, c?, d?).to_string())
}
