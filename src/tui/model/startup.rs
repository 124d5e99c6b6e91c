//! What a session starts from.

use super::pace::Speed;
use super::saves::SittingOffer;
use super::settings::SeatOption;
use crate::history::{History, SavedGame};
use crate::net::RemoteMatch;
use crate::play::Setup;

pub struct Startup {
    pub setup: Setup,
    pub speed: Speed,
    /// The end of the history, oldest first.
    pub latest: Vec<SavedGame>,
    pub sittings: Vec<RemoteMatch>,
    pub sitting_offer: SittingOffer,
    pub keeps_history: bool,
    pub seat_option: SeatOption,
}

impl Startup {
    /// It reads only the end of the history, so the first frame does not wait for a long one.
    pub fn new(setup: Setup, history: Option<&History>, seat_option: SeatOption) -> Self {
        let latest = history.map(History::latest_entries).unwrap_or_default();
        let stored = history.map(RemoteMatch::stored_in).unwrap_or_default();
        let last_here =
            latest.iter().rfind(|entry| !entry.saved.is_between_machines()).map(|entry| entry.time);
        let sitting_offer =
            match stored.first().filter(|stored| stored.value.is_worth_offering(stored.time)) {
                Some(stored) if last_here > Some(stored.time) => SittingOffer::Second,
                Some(_) => SittingOffer::First,
                None => SittingOffer::None,
            };
        Self {
            setup,
            speed: Speed::Normal,
            latest: latest.into_iter().map(|entry| entry.saved).collect(),
            sittings: stored.into_iter().map(|stored| stored.value).collect(),
            sitting_offer,
            keeps_history: history.is_some(),
            seat_option,
        }
    }
}
