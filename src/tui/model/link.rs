//! The session's link to another machine: hosting or joining, then playing a match, then closing.
//!
//! Every event from the network comes here, whichever screen is on top. The lobby and the game screen
//! only read the [`LinkState`] and draw it.

use super::effect::{Effect, LinkEffect, StorageEffect};
use super::friend::{Friend, Presence};
use super::session::Session;
use crate::dice::fresh_seed;
use crate::game::{BySide, Mark};
use crate::net::{
    Endpoint, Exchange, Hosting, Invitation, Joining, Key, LinkEvent, Message, Offer, RemoteMatch,
    Role,
};
use crate::play::{Act, ActNotAllowed, Change, Series, Snapshot};
use crate::players::Name;
use crate::tui::drawing::as_sentence;

pub enum LinkState {
    Closed,
    /// This side waits for a friend to join a new match.
    Hosting {
        endpoint: Endpoint,
        /// The code and the addresses to tell the friend, once the link has found them.
        offer: Option<Offer>,
        on_failure: OnFailure,
    },
    /// This side is looking for the host, or waits for its welcome.
    Joining {
        joining: Joining,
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

/// What the screens must learn of an event from the network.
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
        self.link = LinkState::Hosting { endpoint, offer: None, on_failure };
        self.request(LinkEffect::Open(Role::Host(hosting)));
    }

    pub fn join(&mut self, invitation: Invitation, on_failure: OnFailure) {
        let mut name = self.own_name();
        let mut key = None;
        // A code that this side has used before is spent, and the key of its match takes its place.
        if let Some(earlier) = self.match_joined_with(&invitation) {
            key = Some(earlier.key);
            if name.is_empty() {
                name = earlier.names[Exchange::GUEST as usize].clone();
            }
        }
        let joining = Joining { invitation, key, name, keeps_trying: false };
        self.request(LinkEffect::Open(Role::Guest(joining.clone())));
        self.link = LinkState::Joining { joining, admission: None, on_failure };
    }

    /// Takes up a stored match again, and waits for the friend.
    pub fn resume_remote_match(&mut self, remote_match: RemoteMatch) {
        let role = remote_match.role_to_resume();
        self.begin_remote_match(remote_match, Presence::Awaited);
        self.request(LinkEffect::Open(role));
    }

    /// Closes the link. A match that was under way stays stored, to be resumed.
    pub fn close_link(&mut self) {
        let before = std::mem::replace(&mut self.link, LinkState::Closed);
        if let LinkState::Playing(friend) = before {
            self.saves.remember_remote_match(friend.remote_match(&self.scored.series));
            self.request(StorageEffect::ReleaseRemoteMatch);
        }
        self.request(LinkEffect::Close);
    }

    /// Plays an act of the person at this keyboard in the remote match, and returns what has changed so
    /// far. A guest's act changes nothing until the host confirms it.
    pub fn act_in_remote_match(&mut self, act: Act) -> Result<Vec<Change>, ActNotAllowed> {
        let LinkState::Playing(friend) = &mut self.link else {
            return Err(ActNotAllowed::FriendIsAway);
        };
        friend.submit(act, &mut self.scored.series, self.now, &mut self.effects)
    }

    pub fn on_link_event(&mut self, event: LinkEvent) -> LinkNews {
        match self.link {
            LinkState::Closed => LinkNews::Nothing,
            LinkState::Hosting { .. } => self.on_event_while_hosting(event),
            LinkState::Joining { .. } => self.on_event_while_joining(event),
            LinkState::Playing(_) => self.on_event_while_playing(event),
        }
    }

    fn on_event_while_hosting(&mut self, event: LinkEvent) -> LinkNews {
        let LinkState::Hosting { endpoint, offer, .. } = &mut self.link else {
            return LinkNews::Nothing;
        };
        match event {
            LinkEvent::Listening { port, number } => endpoint.set_listening(port, number),
            LinkEvent::Offered(offered) => *offer = Some(offered),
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
                return self.accept_first_welcome(name, *state);
            }
            LinkEvent::Failed(why) => self.give_up_connecting(format!("cannot join: {why}")),
            _ => {}
        }
        LinkNews::Nothing
    }

    fn on_event_while_playing(&mut self, event: LinkEvent) -> LinkNews {
        let LinkState::Playing(friend) = &mut self.link else { return LinkNews::Nothing };
        let presence_before = friend.presence.clone();
        let brings_a_code = matches!(event, LinkEvent::Offered(_));
        let changes = friend.on_event(event, &mut self.scored.series, self.now, &mut self.effects);
        // An old notice would hide the news.
        if brings_a_code || friend.presence != presence_before {
            self.notice = None;
        }
        LinkNews::SeriesChanged(changes)
    }

    fn welcome_first_guest(&mut self, endpoint: Endpoint, admission: Admission, guest: Name) {
        let setup = &self.settings.setup;
        let names = BySide::new(self.own_name(), guest);
        let series = Series::remote(setup.rules, setup.first, fresh_seed(), Exchange::HOST, names);
        let Admission { connection, key } = admission;

        let remote_match = RemoteMatch::new(endpoint, key, &series);
        self.begin_remote_match(remote_match, Presence::Here { connection });
        self.request(LinkEffect::Send { connection, message: Exchange::welcome(&series) });
        self.request(Effect::Bell);
    }

    fn accept_first_welcome(&mut self, host: Name, state: Snapshot) -> LinkNews {
        let LinkState::Joining { joining, admission: Some(admission), .. } = &self.link else {
            return LinkNews::Nothing;
        };
        let Admission { connection, key } = *admission;
        let place = Endpoint::Guest(joining.invitation.clone());
        let remote_match = RemoteMatch {
            endpoint: place,
            key,
            names: [host, joining.name.clone()],
            snapshot: state,
        };

        if remote_match.series().is_none() {
            let why = "the host's game breaks the rules. Ask your friend to host again";
            self.give_up_connecting(format!("cannot join: {why}"));
            return LinkNews::Nothing;
        }
        self.begin_remote_match(remote_match, Presence::Here { connection });
        LinkNews::MatchBegan
    }

    fn begin_remote_match(&mut self, remote_match: RemoteMatch, presence: Presence) {
        let series = remote_match.series().expect("its game was checked when it was read");
        self.scored.replace(series);
        let mut friend = Friend::new(remote_match, presence, self.now);
        friend.store(&self.scored.series, &mut self.effects);
        self.link = LinkState::Playing(Box::new(friend));
    }

    fn give_up_connecting(&mut self, why: String) {
        let (LinkState::Hosting { on_failure, .. } | LinkState::Joining { on_failure, .. }) =
            self.link
        else {
            return;
        };
        self.close_link();
        match on_failure {
            OnFailure::Quit => self.request(Effect::Fail(why)),
            OnFailure::Warn => self.warn(as_sentence(&why)),
        }
    }

    /// Returns the name that the other machine is told, which is the first of the names that were given.
    fn own_name(&self) -> Name {
        self.settings.setup.names[Mark::X].clone()
    }

    fn match_joined_with(&self, invitation: &Invitation) -> Option<&RemoteMatch> {
        self.saves.remote_matches.iter().find(|remote_match| match &remote_match.endpoint {
            Endpoint::Guest(used) => used.code == invitation.code,
            Endpoint::Host { .. } => false,
        })
    }
}
