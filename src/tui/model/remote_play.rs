//! A match with another machine while it is under way: what is stored, saved and sent after each change.
//!
//! The order matters. The match is stored first, then its game is saved, and only then is the other side
//! told. So a restart never goes back on anything that the history or the friend has seen.

use super::effect::{Effect, LinkEffect, StorageEffect};
use super::friend::{Friend, Presence};
use super::link::LinkState;
use super::session::Session;
use crate::history::SavedGame;
use crate::net::{LinkEvent, Message, RemoteMatch};
use crate::play::{Act, ActNotAllowed, Change, Series};

impl Session {
    /// Plays an act of the person at this keyboard in the remote match, and returns what has changed so
    /// far. A guest's act changes nothing until the host confirms it.
    pub fn act_in_remote_match(&mut self, act: Act) -> Result<Vec<Change>, ActNotAllowed> {
        let LinkState::Playing(friend) = &mut self.link else {
            return Err(ActNotAllowed::FriendIsAway);
        };
        let consequences = friend.submit(act, &mut self.scored.series, self.now)?;
        self.store_save_and_send(consequences.messages);
        Ok(consequences.changes)
    }

    /// Makes a remote match the session's scored series.
    pub(super) fn begin_remote_match(&mut self, friend: Friend, remote_match: &RemoteMatch) {
        let series = remote_match.series().expect("its game was checked when it was read");
        self.scored.replace(series);
        self.saves.withdraw_remote_match(remote_match);
        self.link = LinkState::Playing(Box::new(friend));
        // A crash may have come after the match was stored and before its last game was saved.
        self.store_save_and_send(Vec::new());
    }

    /// Handles an event from the link, and returns what it changed in the series.
    pub(super) fn on_event_in_match(&mut self, event: LinkEvent) -> Vec<Change> {
        let LinkState::Playing(friend) = &mut self.link else { return Vec::new() };
        let presence_before = friend.presence.clone();
        let brings_a_code = matches!(event, LinkEvent::Offered(_));
        let reaction = friend.on_event(event, &mut self.scored.series, self.now);
        let hang_up = if friend.we_are_host() { LinkEffect::Dismiss } else { LinkEffect::Close };

        // An old notice would hide the news.
        if brings_a_code || friend.presence != presence_before {
            self.notice = None;
        }
        self.store_save_and_send(reaction.consequences.messages);
        if reaction.hangs_up {
            self.request(hang_up);
        }
        if reaction.rings_bell {
            self.request(Effect::Bell);
        }
        reaction.consequences.changes
    }

    /// Saves the game in play, and either keeps the match on offer or deletes it.
    pub(super) fn leave_remote_match(&mut self, friend: &Friend) {
        if let Some(unfinished) = unfinished_game(&self.scored.series) {
            self.save_game(unfinished);
        }
        self.set_draft(None);

        self.saves.written_remote_match = None;
        if friend.would_end_on_leaving(&self.scored.series) {
            self.request(StorageEffect::DeleteRemoteMatch);
        } else {
            self.saves.offer_remote_match(friend.remote_match(&self.scored.series));
            self.request(StorageEffect::ReleaseRemoteMatch);
        }
    }

    fn store_save_and_send(&mut self, messages: Vec<Message>) {
        self.store_remote_match();
        self.save_remote_game();
        self.send_with_status(messages);
    }

    fn store_remote_match(&mut self) {
        let Some(friend) = self.friend() else { return };
        let current = friend.remote_match(&self.scored.series);
        if self.saves.written_remote_match.as_ref() != Some(&current) {
            self.request(StorageEffect::WriteRemoteMatch(Box::new(current.clone())));
            self.saves.written_remote_match = Some(current);
        }
    }

    /// Adds the game on the board to the history if it has ended, and otherwise keeps it as a draft.
    fn save_remote_game(&mut self) {
        let Series { round, setup, .. } = &self.scored.series;
        if round.game.outcome().is_some() {
            self.save_game(SavedGame::of(round, setup));
        }
        self.set_draft(unfinished_game(&self.scored.series));
    }

    /// Sends messages to the friend, followed by this side's status if that has changed. Without a
    /// connection they are dropped, and the next welcome makes up for them.
    fn send_with_status(&mut self, mut messages: Vec<Message>) {
        let LinkState::Playing(friend) = &mut self.link else { return };
        let Presence::Here { connection } = friend.presence else { return };
        if let Some(status) = friend.status_to_send(&self.scored.series, self.saves.keeps_history) {
            messages.push(status);
        }
        for message in messages {
            self.request(LinkEffect::Send { connection, message });
        }
    }
}

/// Returns the game on the board, if it has begun and has not ended.
fn unfinished_game(series: &Series) -> Option<SavedGame> {
    let Series { round, setup, .. } = series;
    if round.has_act_by_hand() && round.game.outcome().is_none() {
        Some(SavedGame::of(round, setup))
    } else {
        None
    }
}
