//! The lines that a host reads out to a friend.

use itertools::Itertools;
use ratatui::text::Line;

use crate::net::{Address, Invitation, Offer, is_self_assigned};
use crate::tui::drawing::theme;

const OTHER_ADDRESSES: usize = 3;

/// What the friend types: on the same network if the code is enough there, and from anywhere else.
pub fn commands(offer: &Offer) -> Vec<String> {
    let addresses =
        offer.is_findable.then_some(None).into_iter().chain([Some(offer.addresses[0].into())]);
    let command =
        |address| offer.code.map(|code| format!("tictactoe join {}", Invitation { address, code }));
    addresses.filter_map(command).collect()
}

/// That guesses have spent a code.
pub fn alarm(offer: &Offer) -> Option<Line<'static>> {
    let text = match offer.code {
        Some(_) => "Five wrong guesses spent the code. This one is new.",
        None => "Somebody keeps guessing, so no code is open. Press c for a new one.",
    };
    offer.follows_guesses.then(|| Line::styled(text, theme::WARNING))
}

/// What else there is to know about this machine's addresses.
pub fn footnote(offer: &Offer) -> Option<Line<'static>> {
    let (first, others) = (offer.addresses[0].ip(), &offer.addresses[1..]);
    let text = if first.is_loopback() && offer.is_findable {
        "This machine is on no network, so only someone who is logged in to it can join.".into()
    } else if is_self_assigned(first) {
        "No router gave this machine an address, so only a machine on the same cable can join."
            .into()
    } else {
        others.first()?;
        format!(
            "Other addresses: {}",
            others.iter().take(OTHER_ADDRESSES).copied().map(Address::from).join(", ")
        )
    };
    Some(Line::styled(text, theme::FAINT))
}
