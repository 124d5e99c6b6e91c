//! The keys that the footer offers in each state.

use super::suggestion::Suggestion;
use super::{GameScreen, State};
use crate::coach::Review;
use crate::play::Series;
use crate::tui::input::keymap::*;
use crate::tui::model::Run;

impl GameScreen {
    pub(super) fn keys(&self, series: &Series) -> Vec<Hint> {
        let Series { round, setup, .. } = series;
        let is_gone = self.friend.as_ref().is_some_and(|friend| friend.is_gone());
        let mut hints = match self.state {
            State::Turn { .. } if is_gone => Vec::new(),
            State::Prompt { .. } if is_gone => vec![(SIDEWAYS, "review"), (UP_DOWN, "mistakes")],
            State::Turn { .. } if self.friend.is_some() => {
                vec![(ENTER, "place"), (ARROWS, "move"), (UNDO, "ask to undo")]
            }
            State::Turn { .. } if self.exploring.is_some() => {
                vec![(ENTER, "place"), (REVEAL, "next mark"), (UNDO, "undo"), (TIPS, "tips")]
            }
            State::Turn { .. } if round.game.moves().len() < 2 => {
                vec![(ENTER, "place"), (ARROWS, "move"), (AUTOPLAY, "auto"), (TIPS, "tips")]
            }
            State::Turn { .. } => {
                vec![(ENTER, "place"), (UNDO, "undo"), (TIPS, "tips"), (AUTOPLAY, "autoplay")]
            }
            State::Autoplay { run, .. } => vec![
                (AUTOPLAY, if setup.people() == 0 { "pause" } else { "stop" }),
                (CONTINUOUS, if run == Run::ONE { "continuous" } else { "last game" }),
                (SPEED, "speed"),
            ],
            State::Paused { .. } => vec![(AUTOPLAY, "go on"), (UNDO, "undo"), (TIPS, "tips")],
            State::Prompt { .. } if !self.table.replay(round).is_at_end() => {
                vec![
                    (SIDEWAYS, "step"),
                    (UP_DOWN, "mistakes"),
                    (EXPLORE, "explore"),
                    (PRACTISE, "practise"),
                ]
            }
            State::Prompt { autoplay: true } if setup.people() > 0 => {
                vec![(ENTER, "yes"), (NO, "no"), (AUTOPLAY, "autoplay off"), (SIDEWAYS, "review")]
            }
            State::Prompt { .. }
                if round.review.iter().flat_map(Review::remarks).next().is_some() =>
            {
                vec![(ENTER, "yes"), (NO, "no"), (UP_DOWN, "mistakes"), (SIDEWAYS, "review")]
            }
            State::Prompt { .. } if self.friend.is_some() => {
                vec![(ENTER, "yes"), (NO, "no"), (SIDEWAYS, "review")]
            }
            State::Prompt { .. } => {
                vec![(ENTER, "yes"), (NO, "no"), (SIDEWAYS, "review"), (AUTOPLAY, "autoplay")]
            }
        };
        if let Some(suggestion) =
            Suggestion::after(series).filter(|_| matches!(self.state, State::Prompt { .. }))
        {
            hints.insert(1, (SUGGESTION, suggestion.word()));
        }
        hints.retain(|&(key, _)| key.label != UNDO.label || setup.takes_any_position());
        hints.extend((round.game.can_redo() && self.friend.is_none()).then_some((REDO, "redo")));
        // A game of 3x3 is soon over by itself.
        let is_long = !setup.rules.is_3x3() && round.game.moves().len() >= 2;
        if is_long && self.can_resign(series) && matches!(self.state, State::Turn { .. }) {
            hints.insert(2.min(hints.len()), (GIVE_UP, "give up"));
        }
        match self.friend.as_ref().filter(|friend| friend.is_guest()) {
            Some(friend) if !friend.is_here() => hints.insert(0, (NEW_CODE, "new code")),
            Some(_) if round.game.outcome().is_some() || round.game.moves().is_empty() => {
                hints.insert(2, (BOARD, "board"))
            }
            _ => {}
        }
        if series.is_practice() {
            hints.push((BACK, "review"));
        } else {
            hints.extend([(SCORES, "scores"), (BACK, "menu")]);
        }
        hints
    }
}
