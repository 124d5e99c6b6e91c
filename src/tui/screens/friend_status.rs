//! What the screen says of a friend on another machine, so that each side knows what the other did.
//!
//! The *host* is the machine that waits for a friend, and the *guest* is the one that joins it. An *offer*
//! is a code that the host shows, with which a friend can join. A friend who is not connected is one of
//! these:
//!
//! - *awaited*: this side has resumed the match, and they have not connected yet;
//! - *lost*: the connection has broken, and may come back by itself;
//! - *left*: they have quit, and can resume the match only if they keep a history;
//! - *dismissed*: this side has ended the connection.

use ratatui::text::Line;

use crate::game::Mark;
use crate::net::Offer;
use crate::play::{Act, Proposal, Series, Setup};
use crate::tui::drawing::theme;
use crate::tui::model::{Friend, Presence};
use crate::tui::widgets::offer;

/// What each side is told if the other runs a release with other messages.
pub const OTHER_VERSION: &str =
    "Your friend has another version of this program. Update it on both machines.";

/// Returns the friend's name, or "Your friend", as the subject of a sentence.
pub fn friend_name(setup: &Setup) -> &str {
    let name = setup.remote_side().and_then(|side| setup.names[side].as_text());
    name.unwrap_or("Your friend")
}

/// Returns the lines for the game screen: why the friend is away and how they can come back, or else the
/// last proposal of either side.
pub fn lines(friend: &Friend, series: &Series) -> Vec<Line<'static>> {
    let Some(absence) = absence(friend, series) else {
        return last_want_or_refusal(series).into_iter().collect();
    };
    if let Some(offer) = &friend.offer {
        return lines_with_join_code(offer);
    }
    let retrying = if friend.presence == Presence::Lost { " Trying to reconnect..." } else { "" };
    let mut lines = vec![Line::styled(format!("{absence}{retrying}"), theme::WARNING)];
    if friend.lacks_the_result(series) {
        lines.push("They do not have this result yet.".into());
    }
    if let Some(way_back) = way_back(friend, series) {
        lines.push(way_back.into());
    }
    lines
}

/// Returns one line about the game with the friend, for a screen that is open on top of that game.
pub fn one_line(friend: &Friend, series: &Series) -> Option<Line<'static>> {
    if let Some(first) = lines(friend, series).into_iter().next() {
        return Some(first);
    }
    let game = &series.round.game;
    if game.outcome().is_some() {
        return None;
    }
    let is_our_turn = series.setup.is_person(game.position().turn());
    let turn = if is_our_turn { ", and it is your move" } else { "" };
    let text = format!("Game {} is under way{turn}. Esc goes back to it.", series.round.number);
    Some(Line::styled(text, theme::STRONG))
}

/// Puts the reason for the friend's absence in front of a message, if the friend is absent.
pub fn keep_absence_in_view(
    mut message: Line<'static>,
    friend: &Friend,
    series: &Series,
) -> Line<'static> {
    if let Some(absence) = absence(friend, series) {
        message.spans.insert(0, format!("{absence} ").into());
    }
    message
}

/// Says why the friend is not here, if they are not.
fn absence(friend: &Friend, series: &Series) -> Option<String> {
    let name = friend_name(&series.setup);
    let has_said_no = match series.last_want_or_refusal {
        Some((side, Act::Refuse(Proposal::AnotherGame))) => !series.setup.is_person(side),
        _ => false,
    };
    match &friend.presence {
        Presence::Here { .. } => None,
        Presence::Left if has_said_no => Some(format!("{name} said no to another game, and left.")),
        Presence::Awaited => Some(format!("{name} is not back yet.")),
        Presence::Lost => Some("The connection is lost.".into()),
        Presence::Left => Some(format!("{name} has left.")),
        Presence::Dismissed { reason } => Some(reason.clone()),
    }
}

/// Says what would bring an absent friend back, if anyone can do anything about it.
fn way_back(friend: &Friend, series: &Series) -> Option<&'static str> {
    if friend.has_met_other_version {
        return Some(OTHER_VERSION);
    }
    let is_between_games = series.round.game.outcome().is_some();
    if has_left_for_good(friend) && is_between_games {
        return None;
    }
    if friend.we_are_host() { Some(way_back_for_guest(friend)) } else { way_back_for_host(friend) }
}

fn has_left_for_good(friend: &Friend) -> bool {
    friend.presence == Presence::Left && !friend.can_resume()
}

/// Tells the host how its absent guest can come back.
fn way_back_for_guest(guest: &Friend) -> &'static str {
    let is_dismissed = matches!(guest.presence, Presence::Dismissed { .. });
    if is_dismissed || !guest.can_resume() {
        "Press c for a new code to give them."
    } else {
        "They can choose Resume on their menu, or you can press c for a new code."
    }
}

/// Tells the guest how its absent host can come back, if there is anything to tell.
fn way_back_for_host(host: &Friend) -> Option<&'static str> {
    if has_left_for_good(host) {
        return Some("They do not save their games, so they cannot resume this one.");
    }
    match host.presence {
        Presence::Lost => None,
        Presence::Dismissed { .. } => Some("To play on from their board, join with a new code."),
        _ => Some("The game goes on when they choose Resume on their menu."),
    }
}

/// Returns the commands with which a friend can join, after a warning if someone is guessing the code.
fn lines_with_join_code(offer: &Offer) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if let Some(alarm) = offer::guessing_warning(offer) {
        lines.push(alarm);
    }
    for (lead, command) in ["They type:", "Or:"].into_iter().zip(offer::join_commands(offer)) {
        lines.push(Line::styled(format!("{lead} {command}"), theme::STRONG));
    }
    lines
}

/// Describes what a side last asked for or refused, unless the person here needs no reminder of it.
fn last_want_or_refusal(series: &Series) -> Option<Line<'static>> {
    let (side, act) = series.last_want_or_refusal?;
    if let Act::Want(Proposal::Undo(_)) = act {
        return Some(Line::styled(undo_request(series, side)?, theme::STRONG));
    }
    if series.setup.is_person(side) {
        let Act::Want(Proposal::Board(rules)) = act else { return None };
        let text = format!("You propose {rules}. Press b for another board.");
        return Some(Line::styled(text, theme::STRONG));
    }

    let name = friend_name(&series.setup);
    let line = match act {
        Act::Want(Proposal::Board(rules)) => {
            Line::styled(format!("{name} proposes another board: {rules}."), theme::GOOD)
        }
        Act::Want(Proposal::AnotherGame) => {
            Line::styled(format!("{name} wants another game."), theme::GOOD)
        }
        Act::Refuse(proposal) => {
            let refused = match proposal {
                Proposal::Undo(_) => "the undo".to_string(),
                Proposal::AnotherGame => "another game".to_string(),
                Proposal::Board(rules) => rules.to_string(),
            };
            Line::styled(format!("{name} said no to {refused}."), theme::WARNING)
        }
        Act::Want(Proposal::Undo(_)) | Act::Move(_) | Act::Resign => return None,
    };
    Some(line)
}

/// Says which moves would go if `asker` were allowed to undo.
fn undo_request(series: &Series, asker: Mark) -> Option<String> {
    let game = &series.round.game;
    let labels = game.rules().screen_labels();
    let first_undone = series.moves_left_after_undo(asker)?;
    let own_move = labels.phrase(*game.moves().get(first_undone)?);

    let we_ask = series.setup.is_person(asker);
    let mut text = if we_ask {
        format!("You ask to take back {own_move}.")
    } else {
        format!("{} asks to take back {own_move}.", friend_name(&series.setup))
    };
    if let Some(&reply) = game.moves().get(first_undone + 1) {
        let whose = if we_ask { "Their" } else { "Your" };
        text += &format!(" {whose} reply on {} is taken back too.", labels.phrase(reply));
    }
    Some(text)
}
