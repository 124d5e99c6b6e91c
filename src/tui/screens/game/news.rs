//! What the screen says of a friend on another machine, so that each side knows what the other did.

use ratatui::text::Line;

use super::friend::{Friend, Presence};
use crate::game::Mark;
use crate::play::{Act, Proposal, Series, Setup};
use crate::tui::drawing::theme;
use crate::tui::widgets::offer;

/// As the subject of a sentence.
pub fn subject(setup: &Setup) -> &str {
    setup.friend().and_then(|side| setup.names[side].get()).unwrap_or("Your friend")
}

impl Friend {
    /// How the link stands, or else the last word of either side.
    pub(super) fn news(&self, series: &Series) -> Vec<Line<'static>> {
        let (friend, warning) = (subject(&series.setup), |text| Line::styled(text, theme::WARNING));
        let absence = match &self.presence {
            Presence::Here(_) => {
                return Vec::from_iter(series.last_word.and_then(|word| last_word(series, word)));
            }
            Presence::Awaited => format!("{friend} is not back yet."),
            Presence::Lost => "The link is lost. Trying to reconnect...".into(),
            Presence::Left => format!("{friend} has left."),
            Presence::Dismissed(why) => why.clone(),
        };
        let Some(offered) = &self.offer else {
            let way_back = match (&self.presence, self.is_guest()) {
                (Presence::Lost | Presence::Dismissed(_), false) => "",
                (Presence::Dismissed(_), true) => "Press c for a new code.",
                (_, false) => "The game goes on when they press Resume.",
                (_, true) => "They can press Resume, or you can press c for a new code.",
            };
            return [warning(absence)]
                .into_iter()
                .chain((!way_back.is_empty()).then(|| way_back.into()))
                .collect();
        };
        let commands = offer::commands(offered).into_iter().zip(["They type:", "Or:"]);
        let commands = commands
            .map(|(command, lead)| Line::styled(format!("{lead} {command}"), theme::STRONG));
        offer::alarm(offered).into_iter().chain(commands).collect()
    }
}

fn last_word(series: &Series, (by, act): (Mark, Act)) -> Option<Line<'static>> {
    let (friend, is_own) = (subject(&series.setup), series.setup.is_person(by));
    let (text, style) = match act {
        Act::Want(Proposal::Undo(_)) => {
            let (game, from) = (&series.round.game, series.before_last_act_of(by)?);
            let [own, reply] = [from, from + 1].map(|ply| {
                game.moves().get(ply).map(|&cell| game.rules().screen_labels().phrase(cell))
            });
            let (asks, whose) = if is_own {
                ("You ask".into(), "Their")
            } else {
                (format!("{friend} asks"), "Your")
            };
            let too =
                reply.map_or(String::new(), |reply| format!(" {whose} reply on {reply} goes too."));
            (format!("{asks} to take back {}.{too}", own?), theme::STRONG)
        }
        Act::Want(Proposal::Board(rules)) if is_own => {
            (format!("You propose {rules}. Press b for another."), theme::STRONG)
        }
        _ if is_own => return None,
        Act::Want(Proposal::Board(rules)) => {
            (format!("{friend} proposes another board: {rules}."), theme::GOOD)
        }
        Act::Want(Proposal::AnotherGame) => (format!("{friend} wants another game."), theme::GOOD),
        Act::Refuse(Proposal::Undo(_)) => {
            (format!("{friend} said no to the undo."), theme::WARNING)
        }
        Act::Refuse(Proposal::AnotherGame) => {
            (format!("{friend} said no to another game."), theme::WARNING)
        }
        Act::Refuse(Proposal::Board(rules)) => {
            (format!("{friend} said no to {rules}."), theme::WARNING)
        }
        Act::Move(_) | Act::Resign => return None,
    };
    Some(Line::styled(text, style))
}
