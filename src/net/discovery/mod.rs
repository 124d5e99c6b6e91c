//! Where a host is: the addresses that people type, this machine's own addresses, and the
//! broadcasts that find a host on the local network.

mod address;
mod broadcast;
mod interfaces;

pub use address::{Address, USUAL_PORT};
pub use broadcast::{Beacon, LOCAL_NETWORK, Search, random_host_number};
pub use interfaces::{is_self_assigned, reachable_addresses};
