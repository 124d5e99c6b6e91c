//! Carries out the app's link effects, on the real link to another machine.

use std::sync::Arc;

use crate::net::{Link, LinkEvent, Role};
use crate::tui::model::LinkEffect;

/// A function that passes an event on to the event loop, with the number of the link that it came from.
type EventSender = Arc<dyn Fn(u64, LinkEvent) + Send + Sync>;

pub struct LinkOwner {
    link: Option<Link>,
    /// The number of the latest link. A link that has been closed may still have events on their way,
    /// and they are told apart by this number.
    link_number: u64,
    send_event: EventSender,
}

impl LinkOwner {
    pub fn new(send_event: impl Fn(u64, LinkEvent) + Send + Sync + 'static) -> Self {
        Self { link: None, link_number: 0, send_event: Arc::new(send_event) }
    }

    pub const fn is_open(&self, link_number: u64) -> bool {
        self.link.is_some() && link_number == self.link_number
    }

    pub fn carry_out(&mut self, effect: LinkEffect) {
        match (effect, &self.link) {
            (LinkEffect::Open(role), _) => self.open(role),
            (LinkEffect::Close, _) => self.link = None,
            (LinkEffect::Send { connection, message }, Some(link)) => {
                link.send(connection, message)
            }
            (LinkEffect::OfferANewCode, Some(link)) => link.offer_a_new_code(),
            (LinkEffect::Dismiss, Some(link)) => link.disconnect_peer(),
            // The link has been closed since the effect was asked for.
            (_, None) => {}
        }
    }

    fn open(&mut self, role: Role) {
        self.link_number += 1;
        let link_number = self.link_number;
        let send_event = Arc::clone(&self.send_event);
        self.link = Some(Link::open(role, move |event| send_event(link_number, event)));
    }
}
