//! The link to another machine, for as long as a screen wants one.

use std::sync::Arc;

use crate::net::{Event, Link};
use crate::tui::model::LinkEffect;

/// Each event comes with the number of its link, since one that has been closed may have some on their way.
type Report = Arc<dyn Fn(u64, Event) + Send + Sync>;

pub struct LinkOwner {
    link: Option<Link>,
    number: u64,
    report: Report,
}

impl LinkOwner {
    pub fn new(report: impl Fn(u64, Event) + Send + Sync + 'static) -> Self {
        Self { link: None, number: 0, report: Arc::new(report) }
    }

    pub const fn is_open(&self, number: u64) -> bool {
        self.link.is_some() && number == self.number
    }

    pub fn carry_out(&mut self, effect: LinkEffect) {
        match (effect, &self.link) {
            (LinkEffect::Open(role), _) => {
                self.number += 1;
                let (number, report) = (self.number, self.report.clone());
                self.link = Some(Link::open(role, move |event| report(number, event)));
            }
            (LinkEffect::Send(connection, message), Some(link)) => link.send(connection, message),
            (LinkEffect::OfferANewCode, Some(link)) => link.offer_a_new_code(),
            (LinkEffect::Dismiss, Some(link)) => link.dismiss(),
            (LinkEffect::Close, _) | (_, None) => self.link = None,
        }
    }
}
