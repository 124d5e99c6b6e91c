//! The session's link to another machine, up to the start of a match: hosting, joining or resuming.
//! `remote_play` has the match itself.
//!
//! Every event from the network comes here, whichever screen is on top. The lobby and the game screen
//! only read the [`LinkState`] and draw it.

use super::effect::{Effect, LinkEffect, StorageEffect};
use super::friend::Friend;
use super::session::Session;
use crate::dice::fresh_seed;
use crate::game::BySide;
use crate::net::{
    Endpoint, Exchange, Hosting, Invitation, Joining, Key, LinkEvent, Message, Offer, RemoteMatch,
    Role,
};
use crate::play::{Change, Series, Snapshot};
use crate::players::Name;
use crate::tui::drawing::as_sentence;

const STALE_MENU: &str = "That match has been continued in another window, so it was not opened here. \
     The menu is now up to date.";

pub enum LinkState {
    Closed,
    /// The storage is locking the file of this match, which the welcome screen listed.
    ClaimingToResume {
        listed: Box<RemoteMatch>,
        /// The match's other side, if this history holds that too. It is taken if `listed` is not free.
        other_side: Option<Box<RemoteMatch>>,
    },
    /// The storage is locking the file of the match whose code has been typed again.
    ClaimingToJoin {
        invitation: Invitation,
        on_failure: OnFailure,
    },
    /// This side waits for a friend to join a new match.
    Hosting {
        endpoint: Endpoint,
        /// The code and the addresses to tell the friend, once the link has found them.
        offer: Option<Offer>,
        /// Whether someone with another version of this program has tried to join.
        has_met_other_version: bool,
        on_failure: OnFailure,
    },
    /// This side is looking for the host, or waits for its welcome.
    Joining {
        joining: Joining,
        /// The stored match that the typed code began, if it has been typed before.
        earlier: Option<Box<RemoteMatch>>,
        admission: Option<Admission>,
        on_failure: OnFailure,
    },
    /// A match is under way. Its games are the session's scored series.
    Playing(Box<Friend>),
}

/// The connection on which the host has let this side in, and the key that they agreed.
#[derive(Clone, Copy)]
pub struct Admission {
    connection: u64,
    key: Key,
}

/// What happens if hosting or joining fails.
#[derive(Clone, Copy)]
pub enum OnFailure {
    /// The program ends with an error, because the command line asked for the link.
    Quit,
    Warn,
}

/// What the screens must learn of a change in the link.
pub enum LinkNews {
    Nothing,
    MatchBegan,
    SeriesChanged(Vec<Change>),
}

impl Session {
    /// Returns the friend on the other machine, while a match with one is under way.
    pub fn friend(&self) -> Option<&Friend> {
        match &self.link {
            LinkState::Playing(friend) => Some(friend),
            _ => None,
        }
    }

    pub fn host(&mut self, hosting: Hosting, on_failure: OnFailure) {
        // The port and the number are filled in when the link reports that it listens.
        let endpoint = Endpoint::Host { port: 0, address: hosting.address, number: 0 };
        self.link =
            LinkState::Hosting { endpoint, offer: None, has_met_other_version: false, on_failure };
        self.request(LinkEffect::Open(Role::Host(hosting)));
    }

    pub fn join(&mut self, invitation: Invitation, on_failure: OnFailure) {
        // A code that this side has used before is spent, and the key of its match takes its place.
        match self.match_joined_with(&invitation).cloned() {
            Some(earlier) => {
                self.link = LinkState::ClaimingToJoin { invitation, on_failure };
                self.request(StorageEffect::ClaimRemoteMatch(Box::new(earlier)));
            }
            None => self.start_joining(invitation, None, on_failure),
        }
    }

    /// Asks to take up a stored match again. It begins once the storage has locked its file.
    pub fn resume_remote_match(&mut self, listed: Box<RemoteMatch>) {
        let mut stored = self.saves.remote_matches.iter();
        let other_side = stored.find(|other| other.is_other_side_of(&listed)).cloned();
        self.claim_to_resume(listed, other_side.map(Box::new));
    }

    /// Takes the result of a claim: the match as its file holds it now, or none if another copy of the
    /// program is playing it or has ended it.
    pub fn on_claim(&mut self, claimed: Option<RemoteMatch>) -> LinkNews {
        match std::mem::replace(&mut self.link, LinkState::Closed) {
            LinkState::ClaimingToResume { listed, other_side } => {
                if claimed.as_ref() == Some(&listed) {
                    let role = listed.role_to_resume();
                    self.begin_remote_match(Friend::new(&listed, self.now), &listed);
                    self.request(LinkEffect::Open(role));
                    return LinkNews::MatchBegan;
                }
                let is_taken = claimed.is_none();
                if is_taken && let Some(other_side) = other_side {
                    self.claim_to_resume(other_side, None);
                    return LinkNews::Nothing;
                }
                self.request(StorageEffect::ReleaseRemoteMatch);
                self.request(StorageEffect::ListRemoteMatches);
                self.warn(STALE_MENU);
                LinkNews::Nothing
            }
            LinkState::ClaimingToJoin { invitation, on_failure } => {
                match claimed {
                    Some(earlier) => self.start_joining(invitation, Some(earlier), on_failure),
                    None => {
                        self.request(StorageEffect::ListRemoteMatches);
                        let why = "cannot join: that match has been continued in another window";
                        self.report_failure(why.into(), on_failure);
                    }
                }
                LinkNews::Nothing
            }
            _ => unreachable!("a claim is answered before anything else is handled"),
        }
    }

    /// Closes the link. A match that was under way stays stored, if it can be resumed.
    pub fn close_link(&mut self) {
        match std::mem::replace(&mut self.link, LinkState::Closed) {
            LinkState::Playing(friend) => self.leave_remote_match(&friend),
            _ => self.request(StorageEffect::ReleaseRemoteMatch),
        }
        self.request(LinkEffect::Close);
    }

    pub fn on_link_event(&mut self, event: LinkEvent) -> LinkNews {
        match self.link {
            LinkState::Hosting { .. } => self.on_event_while_hosting(event),
            LinkState::Joining { .. } => self.on_event_while_joining(event),
            LinkState::Playing(_) => LinkNews::SeriesChanged(self.on_event_in_match(event)),
            _ => LinkNews::Nothing,
        }
    }

    fn claim_to_resume(&mut self, listed: Box<RemoteMatch>, other_side: Option<Box<RemoteMatch>>) {
        self.request(StorageEffect::ClaimRemoteMatch(listed.clone()));
        self.link = LinkState::ClaimingToResume { listed, other_side };
    }

    fn start_joining(
        &mut self,
        invitation: Invitation,
        earlier: Option<RemoteMatch>,
        on_failure: OnFailure,
    ) {
        let mut joining =
            Joining { invitation, key: None, name: self.person().clone(), keeps_trying: false };
        if let Some(earlier) = &earlier {
            joining.key = Some(earlier.key);
            // The match is still that of whoever began it, even if someone else has played here since.
            let earlier_name = &earlier.names[Exchange::GUEST as usize];
            if !earlier_name.is_empty() {
                joining.name = earlier_name.clone();
            }
        }
        self.request(LinkEffect::Open(Role::Guest(joining.clone())));
        let earlier = earlier.map(Box::new);
        self.link = LinkState::Joining { joining, earlier, admission: None, on_failure };
    }

    fn on_event_while_hosting(&mut self, event: LinkEvent) -> LinkNews {
        let LinkState::Hosting { endpoint, offer, has_met_other_version, .. } = &mut self.link
        else {
            return LinkNews::Nothing;
        };
        match event {
            LinkEvent::Listening { port, number } => endpoint.set_listening(port, number),
            LinkEvent::Offered(offered) => *offer = Some(offered),
            LinkEvent::OtherVersion => *has_met_other_version = true,
            LinkEvent::Arrived { connection, key, name } => {
                let endpoint = endpoint.clone();
                self.welcome_first_guest(endpoint, Admission { connection, key }, name);
                return LinkNews::MatchBegan;
            }
            LinkEvent::Failed(why) => self.give_up_connecting(why),
            LinkEvent::Message(_) | LinkEvent::Left | LinkEvent::Lost => {}
        }
        LinkNews::Nothing
    }

    fn on_event_while_joining(&mut self, event: LinkEvent) -> LinkNews {
        let LinkState::Joining { admission, .. } = &mut self.link else { return LinkNews::Nothing };
        match event {
            LinkEvent::Arrived { connection, key, .. } => {
                *admission = Some(Admission { connection, key });
            }
            LinkEvent::Message(Message::Welcome { name, state }) => {
                return self.accept_first_welcome(name, state);
            }
            LinkEvent::Failed(why) => self.give_up_connecting(format!("cannot join: {why}")),
            _ => {}
        }
        LinkNews::Nothing
    }

    fn welcome_first_guest(&mut self, endpoint: Endpoint, admission: Admission, guest: Name) {
        let Admission { connection, key } = admission;
        let setup = &self.settings.setup;
        let names = BySide::new(self.person().clone(), guest.clone());
        let series =
            Series::remote(setup.rules, setup.first, fresh_seed(), Exchange::HOST, names.clone());
        let remote_match = RemoteMatch::new(endpoint, key, names, series.snapshot());

        self.begin_remote_match(Friend::new(&remote_match, self.now), &remote_match);
        self.on_event_in_match(LinkEvent::Arrived { connection, key, name: guest });
        self.request(Effect::Bell);
    }

    fn accept_first_welcome(&mut self, host: Name, state: Box<Snapshot>) -> LinkNews {
        let LinkState::Joining { joining, earlier, admission: Some(admission), .. } = &self.link
        else {
            return LinkNews::Nothing;
        };
        let Admission { connection, key } = *admission;
        let endpoint = Endpoint::Guest(joining.invitation.clone());
        let names = BySide::new(host.clone(), joining.name.clone());
        let mut remote_match = RemoteMatch::new(endpoint, key, names, *state.clone());
        // A guest who has been in this match starts from its own copy, and checks the welcome against it.
        if let Some(earlier) = earlier {
            remote_match.snapshot.clone_from(&earlier.snapshot);
            remote_match.pending.clone_from(&earlier.pending);
            remote_match.pending_is_complete = earlier.pending_is_complete;
        }
        if remote_match.series().is_none() {
            let why =
                "your friend's program sent a game that breaks the rules. Ask them to host again";
            self.give_up_connecting(format!("cannot join: {why}"));
            return LinkNews::Nothing;
        }

        self.begin_remote_match(Friend::new(&remote_match, self.now), &remote_match);
        self.on_event_in_match(LinkEvent::Arrived { connection, key, name: Name::default() });
        self.on_event_in_match(LinkEvent::Message(Message::Welcome { name: host, state }));
        LinkNews::MatchBegan
    }

    fn give_up_connecting(&mut self, why: String) {
        let (LinkState::Hosting { on_failure, .. } | LinkState::Joining { on_failure, .. }) =
            self.link
        else {
            return;
        };
        self.close_link();
        self.report_failure(why, on_failure);
    }

    fn report_failure(&mut self, why: String, on_failure: OnFailure) {
        match on_failure {
            OnFailure::Quit => self.request(Effect::Fail(why)),
            OnFailure::Warn => self.warn(as_sentence(&why)),
        }
    }

    fn match_joined_with(&self, invitation: &Invitation) -> Option<&RemoteMatch> {
        self.saves.remote_matches.iter().find(|remote_match| match &remote_match.endpoint {
            Endpoint::Guest(used) => used.code == invitation.code,
            Endpoint::Host { .. } => false,
        })
    }
}
