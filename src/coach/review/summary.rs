//! A reviewed game in a sentence or two: for a player, what they did well or could have done.

use super::Review;
use crate::coach::Perspective;
use crate::coach::wording::number;
use crate::engine::Value;
use crate::game::{Game, Mark, Position, Spot};

impl Review {
    pub fn summary(&self, game: &Game, voice: &Perspective) -> String {
        if let Some(notice) = game.forfeit_notice() {
            return notice;
        } else if !self.is_judged() {
            return "It is not judged: its rules are not ones that we play.".into();
        }
        let gave_up = game
            .resigned()
            .map_or(String::new(), |side| format!("{} gave up. ", voice.subject(side)));
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        gave_up
            + &match voice.you.filter(|you| winner != Some(you.other())) {
                Some(you) if game.outcome().is_some() => self.for_the_unbeaten(game, you, voice),
                _ => self.what_decided_it(game, voice),
            }
    }

    fn what_decided_it(&self, game: &Game, voice: &Perspective) -> String {
        let start = if game.opening() > 0 { "the given moves" } else { "the start" };
        let winner = game.position().outcome().and_then(|outcome| outcome.winner());
        match (self.turning_point(game), winner, self.start) {
            (Some(mistake), ..) => mistake.sentence(voice),
            (None, Some(winner), Value::Unknown) => {
                format!(
                    "No better defence is found: {} lost from {start}.",
                    voice.does(winner.other(), "seem")
                )
            }
            (None, Some(winner), _) => {
                format!("{} had a forced win from {start}.", voice.subject(winner))
            }
            (None, None, Value::Draw) if game.resigned().is_none() => {
                "No mistakes: both sides held the draw.".into()
            }
            (None, None, _) => "No mistakes found.".into(),
        }
    }

    fn for_the_unbeaten(&self, game: &Game, you: Mark, voice: &Perspective) -> String {
        let slip = self.mistakes.iter().rfind(|mistake| mistake.mover == you);
        let has_won = game.outcome().is_some_and(|outcome| outcome.winner().is_some());
        match (has_won, slip, self.start) {
            (true, Some(slip), _) => format!(
                "{} Move {} could have been better.",
                praise(game, you, voice),
                slip.ply + 1
            ),
            (true, None, _) => praise(game, you, voice),
            (false, Some(slip), _) => slip.sentence(voice),
            (false, None, Value::Draw) => {
                "You made no mistakes. When both sides play well, it is always a draw.".into()
            }
            (false, None, _) => "No mistake of yours is found.".into(),
        }
    }
}

/// How a game was won, as the board shows it.
fn praise(game: &Game, you: Mark, voice: &Perspective) -> String {
    let own =
        Vec::from_iter(game.plies_of(you).map(|ply| (game.position_at(ply), game.moves()[ply])));
    let (end, rules) = (game.position(), game.rules());
    let Some(&(_, last)) = own.last().filter(|_| end.outcome().is_some()) else {
        return "Well played.".into();
    };
    let is_fork = |&&(before, cell): &&_| Position::after(before, cell).completing(you).len() > 1;
    let blocks =
        own.iter().filter(|(before, cell)| before.completing(you.other()).contains(*cell)).count();
    let took = format!("took the win at {}", voice.labels.of(last));
    match (own.iter().rev().skip(1).take_while(is_fork).last(), blocks) {
        _ if rules.misere() => {
            format!("You kept out of a line, and {} did not.", voice.who(you.other()))
        }
        _ if rules.is_ultimate() && end.line_ends().is_empty() => {
            "You won more of the boards.".into()
        }
        _ if rules.is_ultimate() => {
            format!(
                "You took {}, which completed your line.",
                voice.labels.board(Some(Spot::of(last).board))
            )
        }
        (Some(&(_, fork)), _) => {
            format!("Your fork at {} made two threats at once.", voice.labels.of(fork))
        }
        (None, 0) => format!("You saw your chance, and {took}."),
        (None, 1) => format!("You blocked a line, and {took}."),
        (None, _) => format!("You blocked {} lines, and {took}.", number(blocks)),
    }
}
