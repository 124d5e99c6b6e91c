//! What can lie over a state: help, the score view, and a past game opened from it.

use super::prompt::step_through;
use super::{Action, App, Direction, Effect, Round};
use crate::game::BySide;
use crate::history::Entry;
use crate::players::Player;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Overlay {
    Help { top: usize },
    Scores(Scores),
    Replay(Box<Replay>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scores {
    /// Whether these are the final scores, which Enter leaves the program from.
    pub last: bool,
    /// In a small window the view is split into pages.
    pub page: usize,
    /// The place in the list of past games.
    pub selected: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub round: Round,
    pub players: BySide<Player>,
    pub seed: u64,
    pub ply: usize,
}

impl App {
    pub(super) fn on_overlay(&mut self, action: Action) {
        let pages = self.score_pages();
        let Some(overlay) = self.overlays.last_mut() else { return };
        match (overlay, action) {
            (_, Action::Back)
            | (Overlay::Help { .. }, Action::Help | Action::Confirm)
            | (Overlay::Scores(_) | Overlay::Replay(_), Action::Scores) => self.close_overlay(),
            (_, Action::Help) => self.overlays.push(Overlay::Help { top: 0 }),
            (Overlay::Help { top }, Action::Scroll(line)) => *top = line.unwrap_or(0),

            (Overlay::Scores(Scores { last: true, .. }), Action::Confirm) => {
                self.effects.push(Effect::Quit)
            }
            (Overlay::Scores(_), Action::Open(index)) => self.open_past_game(index),
            (Overlay::Scores(scores), Action::Move(way @ (Direction::Left | Direction::Right))) => {
                scores.page = way.round(scores.page, pages);
            }
            (Overlay::Scores(scores), Action::Scroll(line)) => {
                scores.selected = line.unwrap_or(0);
            }

            (Overlay::Replay(replay), Action::Move(direction)) => {
                replay.ply = step_through(&replay.round.game, replay.ply, direction);
                self.scroll = None;
            }
            (Overlay::Replay(_), Action::Tips) => self.tips = !self.tips,
            (Overlay::Replay(_), Action::Scroll(line)) => self.scroll = line,
            _ => {}
        }
    }

    /// Whether the score view is open with the saved record in it.
    pub fn shows_archive(&self) -> bool {
        self.keeps_history
            && matches!(self.overlays.first(), Some(Overlay::Scores(Scores { last: false, .. })))
    }

    /// The score, its chart, and the saved record if there is one.
    pub fn score_pages(&self) -> usize {
        2 + usize::from(self.shows_archive())
    }

    fn open_past_game(&mut self, index: usize) {
        let archive = self.findings.archive.as_ref();
        let Some(Entry { saved, .. }) = archive.and_then(|archive| archive.games.get(index)) else {
            return;
        };
        let (round, players, seed) = (Round::restore(saved), saved.players, saved.seed);
        if let Some(Overlay::Scores(scores)) = self.overlays.last_mut() {
            scores.selected = index;
        }
        let ply = round.game.moves().len();
        self.overlays.push(Overlay::Replay(Box::new(Replay { round, players, seed, ply })));
        self.scroll = None;
    }

    /// The pause that the overlay held up starts again.
    fn close_overlay(&mut self) {
        if let Some(Overlay::Replay(_)) = self.overlays.pop() {
            self.scroll = None;
        }
        let now = self.now;
        if let Some(wait) = self.wait_mut() {
            wait.since = now;
        }
    }
}
