//! Scored games with a friend on another machine. The session owns the link. An undo, another game and
//! another board each need both sides to agree.

use ratatui::prelude::*;

use crate::game::Rules;
use crate::play::{Act, Proposal, Series};
use crate::tui::drawing::{Sides, theme};
use crate::tui::input::keymap::{
    ARROWS, BACK, BOARD, ENTER, NEW_CODE, SCORES, SIDEWAYS, UNDO, UP_DOWN,
};
use crate::tui::input::{Action, Context, Debounce, Direction, Hint};
use crate::tui::model::{Friend, LinkEffect, Session};
use crate::tui::screens::game::GameScreen;
use crate::tui::screens::game::status::{self, Status};
use crate::tui::screens::{Route, Transition, friend_status};
use crate::tui::widgets::Buttons;

/// Returns the friend of a game in this mode.
pub fn friend(session: &Session) -> &Friend {
    session.friend().expect("the link stays open until the remote game's screen closes")
}

pub fn context(screen: &GameScreen, session: &Session) -> Context {
    if screen.state.is_prompt() {
        Context::FriendPrompt
    } else if wanted_by_friend(screen.series(session)).is_some() {
        Context::Answering
    } else {
        Context::PlayingFriend
    }
}

pub fn update(screen: &mut GameScreen, action: Action, session: &mut Session) -> Transition {
    let is_answer = match action {
        Action::Yes | Action::No => true,
        Action::Confirm => screen.state.is_prompt(),
        _ => false,
    };
    if is_answer && friend(session).question_has_just_changed(session.now) {
        session.warn("Your friend has just changed the question. Read it, and answer again.");
        return Transition::Stay;
    }
    if is_answer && let Some(proposal) = open_question(screen, session) {
        answer_question(screen, proposal, action, session);
        return Transition::Stay;
    }
    match action {
        Action::AnotherBoard => propose_a_board(screen, session),
        Action::NewCode => offer_a_new_code(session),
        Action::Scores => return Transition::Open(Route::Scores),
        Action::Back => {
            let game = screen.series(session).round.game.clone();
            return Transition::Open(Route::Welcome(Some(game)));
        }
        Action::No if screen.state.is_prompt() => {
            screen.submit(Act::Refuse(Proposal::AnotherGame), session);
            return screen.show_final_scores(session);
        }
        _ => return screen.on_shared_action(action, session),
    }
    Transition::Stay
}

pub fn hints(screen: &GameScreen, session: &Session) -> Vec<Hint> {
    let friend = friend(session);
    let series = screen.series(session);
    let mut hints = match (screen.state.is_prompt(), friend.is_gone()) {
        (true, true) => vec![(SIDEWAYS, "review"), (UP_DOWN, "mistakes")],
        (true, false) => screen.prompt_hints(session),
        (false, true) => Vec::new(),
        (false, false) => vec![(ENTER, "place"), (ARROWS, "move"), (UNDO, "ask to undo")],
    };
    screen.add_suggestion_and_give_up_hints(&mut hints, session);

    let game = &series.round.game;
    let is_between_games = game.outcome().is_some() || game.moves().is_empty();
    if friend.we_are_host() && !friend.is_here() {
        hints.insert(0, (NEW_CODE, "new code"));
    } else if friend.we_are_host() && is_between_games {
        hints.insert(2, (BOARD, "board"));
    }
    hints.push((SCORES, "scores"));
    hints.push((BACK, "menu"));
    hints
}

pub fn status(screen: &GameScreen, session: &Session) -> Status {
    let friend = friend(session);
    let shown = screen.mode.shown_series(session);
    Status {
        headline: headline(screen, friend, &shown),
        aside: aside(screen, friend, &shown, session),
        detail: detail(screen, friend, &shown),
    }
}

fn wanted_by_friend(series: &Series) -> Option<Proposal> {
    series.wanted_by(series.setup.remote_side()?)
}

/// Returns what the friend waits for this side to agree to. Another game is not among those questions,
/// since the prompt itself asks it.
fn open_question(screen: &GameScreen, session: &Session) -> Option<Proposal> {
    match wanted_by_friend(&screen.mode.shown_series(session))? {
        Proposal::AnotherGame => None,
        proposal => Some(proposal),
    }
}

fn answer_question(
    screen: &mut GameScreen,
    proposal: Proposal,
    answer: Action,
    session: &mut Session,
) {
    session.debounce = Debounce::answered(answer, session.now);
    let act = if answer == Action::No { Act::Refuse(proposal) } else { Act::Want(proposal) };
    screen.submit(act, session);
}

/// Proposes one of the usual boards. Each further press proposes the next.
fn propose_a_board(screen: &mut GameScreen, session: &mut Session) {
    if !friend(session).we_are_host() {
        session.warn("Your friend is the host, and chooses the board.");
        return;
    }
    let series = screen.series(session);
    let current = series.setup.rules;
    let others: Vec<Rules> = Rules::PRESETS.into_iter().filter(|&rules| rules != current).collect();
    let next = match series.last_want_or_refusal {
        Some((_, Act::Want(Proposal::Board(last)) | Act::Refuse(Proposal::Board(last)))) => {
            Direction::Right.cycle(&others, &last)
        }
        _ => others[0],
    };
    screen.submit(Act::Want(Proposal::Board(next)), session);
}

fn offer_a_new_code(session: &mut Session) {
    let friend = friend(session);
    if friend.we_are_host() && !friend.is_here() {
        session.request(LinkEffect::OfferANewCode);
    } else {
        session.refuse_key();
    }
}

fn headline(screen: &GameScreen, friend: &Friend, shown: &Series) -> Line<'static> {
    let Series { round, setup, .. } = shown;
    if let Some(outcome) = round.game.outcome() {
        // A guest's last move ends the game only once the host has confirmed it.
        if !screen.state.is_prompt() {
            return "Waiting for the other machine...".into();
        }
        return status::result_headline(round, setup, outcome);
    }
    if friend.is_gone() {
        return Line::styled(format!("{}: unfinished", round.title()), theme::STRONG);
    }

    let perspective = Sides::of_setup(setup).perspective();
    let mover = round.game.position().turn();
    let turn = if setup.is_person(mover) {
        status::side_to_move(round, &perspective)
    } else {
        status::move_as(format!("{}'s move", friend_status::friend_name(setup)), mover)
    };
    status::turn_headline(round, &perspective, turn)
}

fn aside(
    screen: &GameScreen,
    friend: &Friend,
    shown: &Series,
    session: &Session,
) -> Buttons<'static> {
    if friend.is_gone() {
        return Buttons::default();
    }
    let we_have_asked = shown.setup.own_side().is_some_and(|own| shown.wanted_by(own).is_some());
    if we_have_asked {
        return Buttons::default().text("Waiting for the answer");
    }
    match wanted_by_friend(shown) {
        Some(Proposal::Undo(_)) => Buttons::yes_or_no("Allow the undo?"),
        Some(Proposal::Board(_)) => Buttons::yes_or_no("Play on that board?"),
        Some(Proposal::AnotherGame) | None => screen.aside(shown, "Play another game?", session),
    }
}

/// Returns the news of the friend or, if there is none, what a game at one keyboard would say. A review
/// that has been stepped into is shown beside the news.
fn detail(screen: &GameScreen, friend: &Friend, shown: &Series) -> Vec<Line<'static>> {
    let mut lines = friend_status::lines(friend, shown);
    let is_stepping = screen.state.is_prompt() && !screen.pane.replay(&shown.round).is_at_end();
    if lines.is_empty() || is_stepping {
        lines.extend(screen.detail(shown));
    }
    lines
}
