//! Reasons in words, as a teacher would say them. A sentence names cells, and never counts moves, so
//! that no number can be taken for the other kind.

use Kind::*;
use Tactic::*;
use itertools::Itertools;

use super::Voice;
use super::reason::{Kind, Reason, Tactic};
use super::sight::ThreatKind;
use crate::game::{Cell, Spot, board_name};

impl Reason {
    /// Its subject is the move. A threat in plain sight comes first.
    pub fn words(&self, voice: &Voice) -> String {
        let Some(threat) = self.ignored else { return self.consequence(voice) };
        let owner = self.mover.other();
        let ignores = match threat.kind {
            ThreatKind::Line(cell) => {
                format!("Leaves {owner}'s line unblocked at {}", voice.cell(cell))
            }
            ThreatKind::OpenThree => {
                format!("Ignores {owner}'s open {}", number(self.rules.win() - 2))
            }
            ThreatKind::GivesGame(cell) => format!(
                "Lets {owner} take {} at {}, which completes a line",
                board_of(cell),
                voice.cell(cell)
            ),
            ThreatKind::GivesBoard(cell) => format!(
                "Gives away {}, which {owner} can take at {}",
                board_of(cell),
                voice.cell(cell)
            ),
            ThreatKind::GivesFreeMove => format!("Hands {owner} a free move"),
        };
        match self.kind {
            Allowed(OpenFour) => format!("{ignores}: {}.", self.story(voice)),
            Missed(Line) => self.consequence(voice),
            Allowed(LineOfBoards) if self.line.len() == 1 => ignores + ".",
            Allowed(LineOfBoards | MostBoards) => format!("{ignores}. {owner} then wins by force."),
            Missed(_) | Allowed(_) if self.kind != Allowed(Line) => {
                let rest = self.consequence(voice);
                format!("{ignores}, and {}{}", rest[..1].to_lowercase(), &rest[1..])
            }
            _ => ignores + ".",
        }
    }

    fn consequence(&self, voice: &Voice) -> String {
        let (side, at) =
            (self.side, self.line.first().map_or(String::new(), |&cell| voice.cell(cell)));
        match self.kind {
            Missed(Line) => format!("Misses the win at {at}."),
            Missed(Fork) => format!("Misses a fork at {at}: two threats at once."),
            Missed(OpenFour) => format!("Misses an open four at {at}, which would have won."),
            Missed(_) => format!("Misses a forced win: {}.", self.story(voice)),
            Allowed(Line) => format!("Leaves {side}'s line unblocked at {at}."),
            Allowed(Fork) => format!("Allows a fork at {at}: two threats at once."),
            Allowed(OpenFour) => format!("Does not stop the open three: {}.", self.story(voice)),
            Allowed(_) => format!("Allows a forced win: {}.", self.story(voice)),
            CompletedLine => "Completes a line.".into(),
            PassedUpBoard(cell) => {
                format!("{} looks stronger: it takes {}.", voice.cell(cell), board_of(cell))
            }
            Weaker { cell, builds, cuts } => {
                let builds =
                    (builds > 1).then(|| format!("gives {side} {} in a line", number(builds)));
                let cuts =
                    (cuts > 1).then(|| format!("cuts {}'s line of {}", side.other(), number(cuts)));
                let what = builds.into_iter().chain(cuts).join(" and ");
                let because = if what.is_empty() { what } else { format!(": it {what}") };
                format!("{} looks stronger{because}.", voice.cell(cell))
            }
        }
    }

    /// How the forced win goes, without a full stop.
    pub fn story(&self, voice: &Voice) -> String {
        let (Missed(tactic) | Allowed(tactic)) = self.kind else {
            return String::new();
        };
        let (side, other) = (self.side, self.side.other());
        let [first, reply, fork] = [0, 1, self.line.len().saturating_sub(3)]
            .map(|ply| self.line.get(ply).map_or(String::new(), |&cell| voice.cell(cell)));
        let last = self
            .line
            .last()
            .copied()
            .filter(|_| tactic == LineOfBoards)
            .map_or(String::new(), board_of);
        match tactic {
            Line => format!("{side} completes a line at {first}"),
            Fork => format!(
                "{side} makes two threats at once with {first}, and {other} can block only one"
            ),
            OpenFour => format!("{side} makes an open four at {first}"),
            BlockThenFork => format!(
                "{side} plays {first}, {other} must block at {reply}, and {side} forks at {fork}"
            ),
            ChainOfFours => {
                format!("{side} makes four after four from {first}, up to a fork at {fork}")
            }
            Threats => {
                format!("{side} plays {first}, and the best defence ends in a fork at {fork}")
            }
            LineOfBoards if self.line.len() == 1 => {
                format!("{side} takes {last} at {first}, which completes a line")
            }
            LineOfBoards => {
                format!("{side} plays {first}, and goes on to take {last}, which completes a line")
            }
            MostBoards => format!("{side} plays {first}, and ends with more boards"),
            Squeeze => format!("{side} plays {first}, and {other} runs out of safe cells"),
        }
    }
}

fn board_of(cell: Cell) -> String {
    board_name(Spot::of(cell).board)
}

fn number(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or(count.to_string(), |&word| word.into())
}
