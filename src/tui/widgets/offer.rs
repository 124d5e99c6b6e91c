//! The lines that tell a host how a friend on another machine can join.

use itertools::Itertools;
use ratatui::text::Line;

use crate::net::{Address, Invitation, Offer, is_self_assigned};
use crate::tui::drawing::theme;

/// How many of this machine's addresses are listed after the likeliest one.
const MAX_OTHER_ADDRESSES: usize = 3;

/// Returns the commands that the friend can type to join, or none while no code is open.
///
/// If the code alone finds the host on the same network, the first command has only the code. The
/// last command has the host's address too, for joining from anywhere else.
pub fn join_commands(offer: &Offer) -> Vec<String> {
    let Some(code) = offer.code else {
        return Vec::new();
    };

    let mut commands = Vec::new();
    if offer.is_findable {
        commands.push(join_command(&Invitation { address: None, code }));
    }
    let likeliest_address = Address::from(offer.addresses[0]);
    commands.push(join_command(&Invitation { address: Some(likeliest_address), code }));
    commands
}

fn join_command(invitation: &Invitation) -> String {
    format!("tictactoe join {invitation}")
}

/// Returns a warning if wrong guesses have spent the previous code.
pub fn guessing_warning(offer: &Offer) -> Option<Line<'static>> {
    if !offer.replaces_guessed_code {
        return None;
    }
    let text = match offer.code {
        Some(_) => "Somebody tried a wrong code five times, so the code has changed.",
        None => "Too many wrong codes were tried, so nobody can join. Press c for a new code.",
    };
    Some(Line::styled(text, theme::WARNING))
}

/// Returns a note about this machine's addresses: why few others can reach it, or else which other
/// addresses it has. Returns `None` if there is nothing to say.
pub fn address_note(offer: &Offer) -> Option<Line<'static>> {
    let likeliest_ip = offer.addresses[0].ip();
    let other_addresses = &offer.addresses[1..];

    let is_on_no_network = likeliest_ip.is_loopback() && offer.is_findable;
    if is_on_no_network {
        let text = "This machine is not on a network, so only someone logged in to it can join.";
        return Some(Line::styled(text, theme::FAINT));
    }
    if is_self_assigned(likeliest_ip) {
        let text = "No router was found, so only a machine on the same network cable can join.";
        return Some(Line::styled(text, theme::FAINT));
    }
    if other_addresses.is_empty() {
        return None;
    }

    let listed = other_addresses.iter().copied().take(MAX_OTHER_ADDRESSES);
    let list = listed.map(Address::from).join(", ");
    Some(Line::styled(format!("This machine's other addresses: {list}"), theme::FAINT))
}
