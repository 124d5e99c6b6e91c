//! This machine's network interfaces: which of their addresses to tell a friend, and where to
//! broadcast the question for a host.
//!
//! The *host* is the machine that waits for a friend, and the *guest* is the one that joins it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, UdpSocket};

use if_addrs::{IfAddr, Interface};
use itertools::Itertools;

/// An interface whose name begins with one of these leads to containers, virtual machines or a VPN.
const VIRTUAL_NAME_PREFIXES: [&str; 17] = [
    "docker",
    "br-",
    "podman",
    "cni",
    "lxc",
    "lxd",
    "virbr",
    "vbox",
    "virtualbox",
    "vmnet",
    "vmware",
    "vethernet",
    "tun",
    "utun",
    "wg",
    "tailscale",
    "zt",
];

/// The first three octets of VirtualBox's own network, whose interface Windows names like any
/// other.
const VIRTUALBOX_NETWORK: [u8; 3] = [192, 168, 56];

/// An IPv4 network with a longer prefix than this has no room for a broadcast address.
const LONGEST_PREFIX_WITH_BROADCAST: u8 = 30;

/// One of this machine's addresses, and the name of the interface that has it.
struct OwnAddress {
    ip: IpAddr,
    interface_name: String,
}

impl OwnAddress {
    /// Returns whether another machine could use this address to reach a listener on `bound`.
    fn can_reach_listener(&self, bound: IpAddr) -> bool {
        if self.ip.is_loopback() {
            return false;
        }
        match self.ip {
            IpAddr::V4(_) => true,
            IpAddr::V6(ip) => bound.is_ipv6() && !ip.is_unicast_link_local(),
        }
    }

    /// Returns whether the address leads to containers, virtual machines or a VPN.
    fn is_virtual(&self) -> bool {
        let name = self.interface_name.to_lowercase();
        let has_virtual_name = VIRTUAL_NAME_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        let is_in_virtualbox_network = match self.ip {
            IpAddr::V4(ip) => ip.octets().starts_with(&VIRTUALBOX_NETWORK),
            IpAddr::V6(_) => false,
        };
        has_virtual_name || is_in_virtualbox_network
    }
}

/// Returns the addresses at which a friend may reach a listener on `bound`, the likeliest first.
/// On a machine with no network, it returns the loopback address.
pub fn reachable_addresses(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }

    let mut own_addresses = Vec::new();
    for interface in interfaces_that_are_up() {
        own_addresses.push(OwnAddress { ip: interface.ip(), interface_name: interface.name });
    }
    rank_addresses(own_addresses, default_route_address().ok(), bound)
}

/// Returns the address from which this machine sends by its default route.
fn default_route_address() -> io::Result<IpAddr> {
    // Connecting a UDP socket sends nothing. It only picks the route, here to an address that is
    // reserved for examples. The port, that of the discard service, does not matter.
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9))?;
    Ok(socket.local_addr()?.ip())
}

/// Drops the addresses that are of no use to a friend, and sorts the rest with the likeliest first.
fn rank_addresses(
    mut addresses: Vec<OwnAddress>,
    default_route: Option<IpAddr>,
    bound: IpAddr,
) -> Vec<IpAddr> {
    addresses.retain(|address| address.can_reach_listener(bound));
    if addresses.is_empty() {
        return vec![Ipv4Addr::LOCALHOST.into()];
    }

    // The key lists an address's drawbacks, the gravest first, and `false` sorts before `true`.
    addresses.sort_by_key(|address| {
        let is_off_default_route = Some(address.ip) != default_route;
        (
            address.is_virtual(),
            is_off_default_route,
            is_self_assigned(address.ip),
            address.ip.is_ipv6(),
        )
    });
    addresses.iter().map(|address| address.ip).collect()
}

/// Returns whether the address is in 169.254.x.x, which a machine gives itself when no router
/// answers.
pub const fn is_self_assigned(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(address) if address.is_link_local())
}

/// Returns the addresses to send a question to, so that every host nearby hears it.
///
/// Each network's own broadcast address is used, because 255.255.255.255 fails without a default
/// route. Some systems have no broadcast on the loopback network, so 127.0.0.1 is included too.
pub fn broadcast_addresses() -> Vec<Ipv4Addr> {
    let mut addresses = Vec::new();
    for interface in interfaces_that_are_up() {
        if let Some(network) = ipv4_network(&interface)
            && let Some(address) = network.broadcast_address()
        {
            addresses.push(address);
        }
    }
    addresses.push(Ipv4Addr::LOCALHOST);
    addresses.into_iter().unique().collect()
}

/// Returns whether the machine at `other` is on one of the IPv4 networks that a listener on `bound`
/// is on.
pub fn shares_a_network(bound: IpAddr, other: IpAddr) -> bool {
    let IpAddr::V4(other) = other else {
        return false;
    };
    for interface in interfaces_of_listener(bound) {
        if let Some(network) = ipv4_network(&interface)
            && network.contains(other)
        {
            return true;
        }
    }
    false
}

/// Returns the interfaces that a listener on `bound` is on, each once for every address that it
/// has.
fn interfaces_of_listener(bound: IpAddr) -> Vec<Interface> {
    let mut interfaces = interfaces_that_are_up();
    if bound.is_unspecified() {
        return interfaces;
    }

    let bound_names: Vec<String> = interfaces
        .iter()
        .filter(|interface| interface.ip() == bound)
        .map(|interface| interface.name.clone())
        .collect();
    interfaces.retain(|interface| bound_names.contains(&interface.name));
    interfaces
}

fn interfaces_that_are_up() -> Vec<Interface> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(Interface::is_oper_up);
    interfaces
}

const fn ipv4_network(interface: &Interface) -> Option<Ipv4Network> {
    match &interface.addr {
        IfAddr::V4(own) => Some(Ipv4Network { own_ip: own.ip, prefix_length: own.prefixlen }),
        IfAddr::V6(_) => None,
    }
}

/// An IPv4 network that this machine is on.
struct Ipv4Network {
    own_ip: Ipv4Addr,
    /// How many leading bits all the addresses on the network share.
    prefix_length: u8,
}

impl Ipv4Network {
    /// Returns the netmask. The one from `if_addrs` is not used, because on Windows it is the result of
    /// a search, and is 0.0.0.0 when that finds nothing.
    fn netmask(&self) -> Ipv4Addr {
        let bits_after_prefix = u32::MAX.unbounded_shr(self.prefix_length.into());
        Ipv4Addr::from(!bits_after_prefix)
    }

    fn contains(&self, ip: Ipv4Addr) -> bool {
        ip & self.netmask() == self.own_ip & self.netmask()
    }

    fn broadcast_address(&self) -> Option<Ipv4Addr> {
        if self.prefix_length > LONGEST_PREFIX_WITH_BROADCAST {
            return None;
        }
        Some(self.own_ip | !self.netmask())
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv6Addr;

    use super::*;

    const IPV4_ONLY: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);
    const IPV4_AND_IPV6: IpAddr = IpAddr::V6(Ipv6Addr::UNSPECIFIED);

    /// Reads a machine's addresses from text such as `lo=127.0.0.1 eth0=10.0.0.7`.
    fn own_addresses(machine: &str) -> Vec<OwnAddress> {
        let mut addresses = Vec::new();
        for interface in machine.split(' ') {
            let (name, ip) = interface.split_once('=').unwrap();
            addresses.push(OwnAddress { ip: ip.parse().unwrap(), interface_name: name.into() });
        }
        addresses
    }

    #[test]
    fn two_machines_on_one_cable_ask_and_answer_each_other() {
        let cable = Ipv4Network { own_ip: Ipv4Addr::new(169, 254, 3, 4), prefix_length: 16 };
        assert_eq!(cable.broadcast_address(), Some(Ipv4Addr::new(169, 254, 255, 255)));
        assert!(cable.contains(Ipv4Addr::new(169, 254, 200, 9)));
        assert!(!cable.contains(Ipv4Addr::new(169, 255, 3, 4)));
    }

    #[test]
    fn a_network_of_one_address_has_no_broadcast_and_no_neighbour() {
        let vpn = Ipv4Network { own_ip: Ipv4Addr::new(100, 64, 0, 2), prefix_length: 32 };
        assert_eq!(vpn.broadcast_address(), None);
        assert!(!vpn.contains(Ipv4Addr::new(100, 64, 0, 3)));
    }

    #[test]
    fn the_address_that_a_friend_can_reach_comes_first() {
        for (machine, default_route, bound, expected) in [
            (
                "vboxnet0=192.168.56.1 wlan0=10.0.0.7",
                "10.0.0.7",
                IPV4_AND_IPV6,
                "10.0.0.7 192.168.56.1",
            ),
            ("Ethernet2=192.168.56.1 Wi-Fi=10.0.0.7", "", IPV4_AND_IPV6, "10.0.0.7 192.168.56.1"),
            ("docker0=172.17.0.1 wlan0=172.20.10.2", "", IPV4_AND_IPV6, "172.20.10.2 172.17.0.1"),
            (
                "tun0=10.8.0.2 eth1=10.1.1.1 eth0=192.168.1.2",
                "10.8.0.2",
                IPV4_AND_IPV6,
                "10.1.1.1 192.168.1.2 10.8.0.2",
            ),
            (
                "eth1=10.1.1.1 eth0=192.168.1.2",
                "192.168.1.2",
                IPV4_AND_IPV6,
                "192.168.1.2 10.1.1.1",
            ),
            ("lo=127.0.0.1 eth0=fe80::1 eth0=169.254.3.4", "", IPV4_AND_IPV6, "169.254.3.4"),
            ("Ethernet=169.254.3.4 Wi-Fi=10.0.0.7", "", IPV4_AND_IPV6, "10.0.0.7 169.254.3.4"),
            (
                "vEthernet=172.20.0.1 Ethernet=fe80::1 Ethernet=169.254.3.4",
                "",
                IPV4_AND_IPV6,
                "169.254.3.4 172.20.0.1",
            ),
            ("lo=127.0.0.1 lo=::1", "", IPV4_AND_IPV6, "127.0.0.1"),
            ("eth0=fd00::2 eth0=10.0.0.7", "", IPV4_AND_IPV6, "10.0.0.7 fd00::2"),
            ("eth0=fd00::2 eth0=10.0.0.7", "", IPV4_ONLY, "10.0.0.7"),
        ] {
            let ranked = rank_addresses(own_addresses(machine), default_route.parse().ok(), bound);
            assert_eq!(ranked.iter().join(" "), expected);
        }
    }
}
