//! This machine's addresses: which to tell a friend, and where to ask for a host.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

use if_addrs::{IfAddr, Ifv4Addr, Interface};
use itertools::Itertools;

/// How the names of adapters begin that lead to containers, virtual machines or a VPN.
const VIRTUAL: [&str; 17] = [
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
/// VirtualBox's own network, whose adapter Windows names like any other.
const VIRTUALBOX: [u8; 3] = [192, 168, 56];

fn interfaces() -> Vec<Interface> {
    let mut all = if_addrs::get_if_addrs().unwrap_or_default();
    all.retain(Interface::is_oper_up);
    all
}

/// Those that reach a listener on `bound`, the likeliest first. With no network, the loopback address.
pub fn addresses(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    // Connecting a UDP socket sends nothing. It only picks the route, here to an address for examples.
    let route = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).and_then(|socket| {
        socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).and_then(|()| socket.local_addr())
    });
    let named = interfaces().into_iter().map(|interface| (interface.ip(), interface.name));
    ranked(named.collect(), route.ok().map(|route| route.ip()), bound.is_ipv6())
}

fn ranked(
    mut named: Vec<(IpAddr, String)>,
    default_route: Option<IpAddr>,
    with_ipv6: bool,
) -> Vec<IpAddr> {
    named.retain(|(address, _)| match address {
        IpAddr::V4(address) => !address.is_loopback(),
        IpAddr::V6(address) => {
            with_ipv6 && !address.is_loopback() && !address.is_unicast_link_local()
        }
    });
    named.sort_by_key(|(address, name)| {
        let is_virtual = VIRTUAL.iter().any(|start| name.to_lowercase().starts_with(start))
            || matches!(address, IpAddr::V4(address) if address.octets().starts_with(&VIRTUALBOX));
        (is_virtual, Some(*address) != default_route, is_self_assigned(*address), address.is_ipv6())
    });
    if named.is_empty() {
        vec![Ipv4Addr::LOCALHOST.into()]
    } else {
        named.into_iter().map(|named| named.0).collect()
    }
}

/// 169.254.x, which a machine gives itself when no router answers.
pub const fn is_self_assigned(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(address) if address.is_link_local())
}

fn ipv4(interface: &Interface) -> Option<&Ifv4Addr> {
    if let IfAddr::V4(address) = &interface.addr { Some(address) } else { None }
}

/// Each network's own broadcast address, since 255.255.255.255 fails without a default route. Some systems
/// have no broadcast on the loopback network, so its address is there too.
pub fn broadcast_addresses() -> Vec<Ipv4Addr> {
    let all = interfaces();
    let networks = all.iter().filter_map(ipv4).filter(|network| network.prefixlen < 31);
    networks
        .map(|network| network.ip | !network.netmask)
        .chain([Ipv4Addr::LOCALHOST])
        .unique()
        .collect()
}

/// Whether a machine is on a network that a listener on `bound` is on.
pub fn shares_a_network(bound: IpAddr, other: IpAddr) -> bool {
    let (all, IpAddr::V4(other)) = (interfaces(), other) else { return false };
    let is_bound = |name: &str| all.iter().any(|own| own.name == name && own.ip() == bound);
    let listening =
        all.iter().filter(|interface| bound.is_unspecified() || is_bound(&interface.name));
    listening
        .filter_map(ipv4)
        .any(|network| network.ip & network.netmask == other & network.netmask)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_that_a_friend_can_reach_comes_first() {
        for (machine, route, with_ipv6, expected) in [
            ("vboxnet0=192.168.56.1 wlan0=10.0.0.7", "10.0.0.7", true, "10.0.0.7 192.168.56.1"),
            ("Ethernet2=192.168.56.1 Wi-Fi=10.0.0.7", "", true, "10.0.0.7 192.168.56.1"),
            ("docker0=172.17.0.1 wlan0=172.20.10.2", "", true, "172.20.10.2 172.17.0.1"),
            (
                "tun0=10.8.0.2 eth1=10.1.1.1 eth0=192.168.1.2",
                "10.8.0.2",
                true,
                "10.1.1.1 192.168.1.2 10.8.0.2",
            ),
            ("eth1=10.1.1.1 eth0=192.168.1.2", "192.168.1.2", true, "192.168.1.2 10.1.1.1"),
            ("lo=127.0.0.1 eth0=fe80::1 eth0=169.254.3.4", "", true, "169.254.3.4"),
            ("lo=127.0.0.1 lo=::1", "", true, "127.0.0.1"),
            ("eth0=fd00::2 eth0=10.0.0.7", "", true, "10.0.0.7 fd00::2"),
            ("eth0=fd00::2 eth0=10.0.0.7", "", false, "10.0.0.7"),
        ] {
            let named = machine.split(' ').filter_map(|interface| interface.split_once('='));
            let named = named.map(|(name, address)| (address.parse().unwrap(), name.into()));
            assert_eq!(
                ranked(named.collect(), route.parse().ok(), with_ipv6).iter().join(" "),
                expected
            );
        }
    }
}
