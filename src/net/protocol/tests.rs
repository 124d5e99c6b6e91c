//! Two exchanges wired together. `tui/tests/two_machines.rs` does the same with two whole games.

use super::exchange::ProtocolBreach;
use super::message::Request;
use crate::game::testing::mutations;
use crate::game::{Cell, Mark, Rules};
use crate::net::*;
use crate::play::{Act, First, Proposal, Series};

#[derive(Clone)]
struct Side(Exchange, Series);

impl Side {
    fn act(&mut self, act: Act) -> Message {
        self.0.act(&mut self.1, act).unwrap().messages.remove(0)
    }

    fn receive(&mut self, message: Message) -> Result<Vec<Message>, ProtocolBreach> {
        self.0.receive(&mut self.1, message).map(|progress| progress.messages)
    }
}

/// The host and the guest after these moves, X first.
fn pair(moves: &[usize]) -> [Side; 2] {
    let mut sides = Mark::BOTH.map(|side| {
        Side(
            Exchange::new(side, false),
            Series::shared(Rules::CLASSIC, First::X, 7, side, Default::default()),
        )
    });
    for (ply, &cell) in moves.iter().enumerate() {
        let message = sides[ply % 2].act(Act::Move(Cell::new(cell)));
        for reply in sides[1 - ply % 2].receive(message).unwrap() {
            sides[ply % 2].receive(reply).unwrap();
        }
    }
    sides
}

#[test]
fn of_two_requests_to_undo_that_cross_the_hosts_stands() {
    let [mut host, mut guest] = pair(&[4, 0, 8]);
    let hosts = host.act(Act::Want(Proposal::Undo(Mark::X)));
    let answer = host.receive(guest.act(Act::Want(Proposal::Undo(Mark::O)))).unwrap();
    assert_eq!(answer, [Message::Declined]);
    [hosts, Message::Declined].into_iter().for_each(|message| _ = guest.receive(message).unwrap());
    assert_eq!(guest.1.wanted_by(Mark::X), Some(Proposal::Undo(Mark::X)));
    assert_eq!(guest.1.snapshot(), host.1.snapshot());
}

#[test]
fn giving_up_holds_when_it_crosses_a_move() {
    let [mut host, mut guest] = pair(&[4, 0]);
    host.act(Act::Move(Cell::new(8)));
    host.receive(guest.act(Act::Resign)).unwrap();
    assert_eq!(host.1.round.game.resigned(), Some(Mark::O));
}

#[test]
fn neither_side_can_break_the_rules_or_act_for_the_other() {
    let request = |act| Message::Request(Request { act, game: 1, changes: 1 });
    let [host, guest] = pair(&[4]);
    for cell in [4, 999] {
        assert_eq!(
            host.clone().receive(request(Act::Move(Cell::new(cell)))),
            Err(ProtocolBreach::IllegalMove)
        );
    }
    for act in [Act::Move(Cell::new(0)), Act::Resign] {
        let mut host = host.clone();
        let forged = host.receive(request(act)).unwrap().remove(0);
        for message in [forged, Exchange::welcome(&host.1)] {
            assert_eq!(guest.clone().receive(message), Err(ProtocolBreach::Disagreement));
        }
    }
}

#[test]
fn no_welcome_changes_a_finished_game() {
    let [host, guest] = pair(&[0, 3, 1, 4, 2]);
    let line = serde_json::to_string(&Exchange::welcome(&host.1)).unwrap();
    let lines = mutations(&line);
    let welcomes = Vec::from_iter(lines.filter_map(|line| serde_json::from_slice(&line).ok()));
    assert!(welcomes.len() > 5);
    for welcome in welcomes {
        let mut guest = guest.clone();
        guest.receive(welcome).ok();
        assert_eq!((&guest.1.round.game, &guest.1.score), (&host.1.round.game, &host.1.score));
    }
}

#[test]
fn the_messages_are_spelled_as_the_manual_shows() {
    let [mut host, mut guest] = pair(&[]);
    let (welcome, done) = (Exchange::welcome(&host.1), host.act(Act::Move(Cell::new(4))));
    guest.receive(done.clone()).unwrap();
    let request = guest.act(Act::Move(Cell::new(0)));
    for message in [Message::Hello { name: "Zoë".parse().unwrap() }, welcome, done, request] {
        let line = serde_json::to_string(&message).unwrap();
        assert!(include_str!("../../../docs/network.md").contains(&line), "{line}");
    }
}
