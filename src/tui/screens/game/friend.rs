//! An opponent on another machine: the exchange that keeps the two series in step, and how the link stands.

use ratatui::text::Line;

use crate::net::{Code, Event, Exchange, Progress};
use crate::play::{Act, ActNotAllowed, Change, Proposal, Series};
use crate::tui::drawing::theme;
use crate::tui::model::{LinkEffect, SCORED, Session};

pub struct Friend {
    pub exchange: Exchange,
    presence: Presence,
    /// On the host's side: the code by which the friend can come back.
    code: Option<Code>,
}

#[derive(Clone, PartialEq, Eq)]
enum Presence {
    Here,
    Lost,
    /// With the reason, as a sentence.
    Gone(String),
}

impl Friend {
    pub fn new(series: &Series, code: Option<Code>) -> Self {
        let side = series.setup.own_side().unwrap_or(Exchange::HOST);
        Self { exchange: Exchange::new(side), presence: Presence::Here, code }
    }

    pub const fn is_gone(&self) -> bool {
        matches!(self.presence, Presence::Gone(_))
    }

    pub fn submit(
        &mut self,
        act: Act,
        session: &mut Session,
    ) -> Result<Vec<Change>, ActNotAllowed> {
        if self.code.is_none() && self.is_gone() {
            return Err(ActNotAllowed::Needless);
        }
        Ok(send(self.exchange.act(&mut session.series[SCORED], act)?, session))
    }

    pub fn hear(&mut self, event: Event, session: &mut Session) -> Vec<Change> {
        let (before, mut changes) = (self.presence.clone(), Vec::new());
        self.presence = match event {
            Event::Arrived => {
                session.link(LinkEffect::Send(Exchange::welcome(&session.series[SCORED])));
                Presence::Here
            }
            // What was on its way from a side that has been dismissed no longer counts.
            Event::Message(_) | Event::Lost | Event::Left if self.is_gone() => return changes,
            Event::Message(message) => {
                match self.exchange.receive(&mut session.series[SCORED], message) {
                    Ok(progress) => {
                        changes = send(progress, session);
                        Presence::Here
                    }
                    Err(breach) => {
                        session.link(if self.code.is_some() {
                            LinkEffect::Dismiss
                        } else {
                            LinkEffect::Close
                        });
                        Presence::Gone(breach.to_string())
                    }
                }
            }
            Event::Lost => Presence::Lost,
            Event::Left => Presence::Gone("Your friend has left.".into()),
            Event::Failed(_) => {
                Presence::Gone("Your friend is no longer hosting this game.".into())
            }
            Event::Listening(_) => return changes,
        };
        // An old notice would hide the news.
        session.notice.take_if(|_| before != self.presence);
        changes
    }

    /// How the link stands, or what the friend has just said.
    pub fn news(&self, series: &Series) -> Vec<Line<'static>> {
        let warning = |text: &str| Line::styled(text.to_owned(), theme::WARNING);
        let way_back = self
            .code
            .as_ref()
            .map(|code| Line::from(format!("To come back, they type: tictactoe join {code}")));
        let said = series.last_word.map(|(by, act)| (series.setup.is_person(by), act));
        let news = match (&self.presence, said) {
            (Presence::Gone(why), _) => warning(why),
            (Presence::Lost, _) if self.code.is_none() => {
                warning("The link is lost. Trying to reconnect...")
            }
            (Presence::Lost, _) => warning("The link to your friend is lost."),
            (_, Some((true, Act::Want(Proposal::Undo(_))))) => {
                "You asked to undo. Waiting for your friend's answer.".into()
            }
            (_, Some((false, Act::Want(Proposal::Undo(_))))) => {
                "Your friend asks to take back their last move.".into()
            }
            (_, Some((false, Act::Refuse(Proposal::Undo(_))))) => {
                warning("Your friend said no to the undo.")
            }
            (_, Some((false, Act::Want(Proposal::AnotherGame)))) => {
                Line::styled("Your friend wants another game.", theme::GOOD)
            }
            _ => return Vec::new(),
        };
        [news].into_iter().chain(way_back.filter(|_| self.presence != Presence::Here)).collect()
    }
}

fn send(Progress { changes, messages }: Progress, session: &mut Session) -> Vec<Change> {
    messages.into_iter().for_each(|message| session.link(LinkEffect::Send(message)));
    changes
}
