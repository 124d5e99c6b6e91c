//! Tests of two exchanges that are wired together. `tui/tests/two_machines.rs` does the same with
//! two whole programs.

use super::exchange::{Exchange, ProtocolBreach};
use super::message::{GUEST, HOST, Message, PeerStatus, Request};
use super::remote_match::{Endpoint, RemoteMatch};
use crate::game::testing::mutations;
use crate::game::{BySide, Cell, Mark, Rules};
use crate::net::Key;
use crate::play::{Act, Proposal, Series, StartRule};

/// The host or the guest, with its own copy of the series.
#[derive(Clone)]
struct Machine {
    exchange: Exchange,
    series: Series,
}

impl Machine {
    fn new(side: Mark) -> Self {
        let series = Series::remote(Rules::CLASSIC, StartRule::X, 7, side, BySide::default());
        let endpoint = if side == HOST {
            Endpoint::Host { port: 3303, address: None, number: 482 }
        } else {
            Endpoint::Guest("482-718-305".parse().unwrap())
        };
        let remote_match =
            RemoteMatch::new(endpoint, Key::default(), BySide::default(), series.snapshot());
        Self { exchange: Exchange::new(&remote_match), series }
    }

    /// Makes an act, and returns the message that it sends.
    fn act(&mut self, act: Act) -> Message {
        let mut consequences = self.exchange.act(&mut self.series, act).unwrap();
        consequences.messages.remove(0)
    }

    /// Receives a message, and returns the replies to it.
    fn receive(&mut self, message: Message) -> Result<Vec<Message>, ProtocolBreach> {
        let consequences = self.exchange.receive(&mut self.series, message)?;
        Ok(consequences.messages)
    }

    /// Plays a move, and delivers every message that it leads to.
    fn play(&mut self, cell: usize, other: &mut Self) {
        let message = self.act(move_at(cell));
        for reply in other.receive(message).unwrap() {
            self.receive(reply).unwrap();
        }
    }
}

fn move_at(cell: usize) -> Act {
    Act::Move(Cell::new(cell))
}

/// Returns a host and a guest who have played these moves. The host moves first.
fn host_and_guest_after(moves: &[usize]) -> (Machine, Machine) {
    let mut host = Machine::new(HOST);
    let mut guest = Machine::new(GUEST);
    for (ply, &cell) in moves.iter().enumerate() {
        if ply.is_multiple_of(2) {
            host.play(cell, &mut guest);
        } else {
            guest.play(cell, &mut host);
        }
    }
    (host, guest)
}

#[test]
fn of_two_requests_to_undo_that_cross_the_hosts_stands() {
    let (mut host, mut guest) = host_and_guest_after(&[4, 0, 8]);
    let from_host = host.act(Act::Want(Proposal::Undo(HOST)));
    let from_guest = guest.act(Act::Want(Proposal::Undo(GUEST)));

    let answer = host.receive(from_guest).unwrap();
    assert_eq!(answer, [Message::Declined]);

    guest.receive(from_host).unwrap();
    guest.receive(Message::Declined).unwrap();
    assert_eq!(guest.series.wanted_by(HOST), Some(Proposal::Undo(HOST)));
    assert_eq!(guest.series.snapshot(), host.series.snapshot());
}

#[test]
fn giving_up_holds_when_it_crosses_a_move() {
    let (mut host, mut guest) = host_and_guest_after(&[4, 0]);
    host.act(move_at(8));
    let resignation = guest.act(Act::Resign);

    host.receive(resignation).unwrap();
    assert_eq!(host.series.round.game.resigned(), Some(GUEST));
}

#[test]
fn neither_side_can_break_the_rules_or_act_for_the_other() {
    let (host, guest) = host_and_guest_after(&[4]);
    let request = |act| Message::Request(Request { act, game_number: 1, board_changes: 1 });

    for illegal_cell in [4, 999] {
        let answer = host.clone().receive(request(move_at(illegal_cell)));
        assert_eq!(answer, Err(ProtocolBreach::IllegalMove));
    }

    for act in [move_at(0), Act::Resign] {
        // This host applies a request that the guest never sent.
        let mut host = host.clone();
        let forged_done = host.receive(request(act)).unwrap().remove(0);
        let forged_welcome = Exchange::welcome(&host.series);
        for message in [forged_done, forged_welcome] {
            assert_eq!(guest.clone().receive(message), Err(ProtocolBreach::Disagreement));
        }
    }
}

#[test]
fn after_a_request_to_undo_a_welcome_can_take_back_only_those_moves() {
    let (_, mut guest) = host_and_guest_after(&[4, 0, 8, 2, 1]);
    guest.act(Act::Want(Proposal::Undo(GUEST)));
    let is_accepted = |moves: &[usize]| {
        let (host, _) = host_and_guest_after(moves);
        let mut series = host.series;
        series.board_changes = guest.series.board_changes + 1;
        guest.clone().receive(Exchange::welcome(&series)).is_ok()
    };

    assert!(is_accepted(&[4, 0, 8]));
    assert!(!is_accepted(&[4]));
    assert!(!is_accepted(&[4, 0, 6]));
}

#[test]
fn no_welcome_changes_a_finished_game() {
    let (host, guest) = host_and_guest_after(&[0, 3, 1, 4, 2]);
    let line = serde_json::to_string(&Exchange::welcome(&host.series)).unwrap();
    let welcomes: Vec<Message> =
        mutations(&line).filter_map(|mutated| serde_json::from_slice(&mutated).ok()).collect();
    assert!(welcomes.len() > 5);

    for welcome in welcomes {
        let mut guest = guest.clone();
        guest.receive(welcome).ok();
        assert_eq!(guest.series.round.game, host.series.round.game);
        assert_eq!(guest.series.score, host.series.score);
    }
}

#[test]
fn the_messages_are_spelled_as_the_manual_shows() {
    let (mut host, mut guest) = host_and_guest_after(&[]);
    let hello = Message::Hello { name: "Zoë".parse().unwrap() };
    let welcome = Exchange::welcome(&host.series);
    let done = host.act(move_at(4));
    guest.receive(done.clone()).unwrap();
    let request = guest.act(move_at(0));

    let manual = include_str!("../../../docs/network.md");
    let status = Message::Status(PeerStatus { finished_games: 0, can_resume: true });
    for message in [hello, welcome, status, done, request] {
        let line = serde_json::to_string(&message).unwrap();
        assert!(manual.contains(&line), "{line}");
    }
}
