//! Reasons in words, as a teacher would say them. A sentence names cells, and never counts moves, so
//! that no number can be taken for the other kind.

use Kind::*;
use Tactic::*;
use itertools::Itertools;

use super::Perspective;
use super::reason::{Kind, Reason, Tactic};
use super::visible_threats::{Sending, ThreatKind};
use crate::game::{Cell, Spot};

impl Reason {
    /// The rule, if there is one, and what the move does.
    pub fn words(&self, voice: &Perspective) -> String {
        let (does, ignores) = (self.consequence(voice), self.ignores(voice));
        let clause = match (self.kind, ignores) {
            (Missed(_), _) if self.loses => format!("turns a win into a loss: it {does}"),
            (Missed(Line), _) | (Missed(_), None) => does,
            (Missed(_), Some(ignores)) => format!("{ignores}, and {does}"),
            (Allowed(_), Some(ignores)) if self.line.len() == 1 => format!("loses: it {ignores}"),
            (Allowed(LineOfBoards | MostBoards), Some(ignores)) => {
                format!("{ignores}, and loses by force")
            }
            (Allowed(_), Some(ignores)) => format!("{ignores}, and loses: {}", self.story(voice)),
            (Allowed(_), None) => format!("loses: {does}"),
            (_, Some(ignores)) => ignores,
            (_, None) => does,
        };
        match self.advice {
            Some(advice) => format!("{} This {clause}.", advice.words(voice.labels)),
            None => format!("{}{}.", clause[..1].to_uppercase(), &clause[1..]),
        }
    }

    /// The threat in plain sight.
    fn ignores(&self, voice: &Perspective) -> Option<String> {
        let owner = self.mover.other();
        let (who, whose, name) =
            (voice.who(owner), voice.whose(owner), |cell| voice.labels.of(cell));
        Some(match self.ignored?.kind {
            ThreatKind::Line(cell) => format!("leaves {whose} line unblocked at {}", name(cell)),
            ThreatKind::OpenThree => {
                format!("ignores {whose} open {}", number(self.rules.win() - 2))
            }
            ThreatKind::GivesGame(cell) => {
                format!(
                    "lets {who} take {} at {}, which completes a line",
                    board_of(cell, voice),
                    name(cell)
                )
            }
            ThreatKind::GivesBoard(cell) => self.sends(Sending::ToTake(cell), voice),
            ThreatKind::GivesFreeMove => self.sends(Sending::Anywhere, voice),
        })
    }

    fn consequence(&self, voice: &Perspective) -> String {
        let (side, name) = (self.side, |cell| voice.labels.of(cell));
        let at = self.line.first().map_or(String::new(), |&cell| name(cell));
        match self.kind {
            Missed(Line) => format!("misses the win at {at}"),
            Missed(Fork) => format!("misses a fork at {at}"),
            Missed(OpenFour) => format!("misses an open four at {at}, which would have won"),
            Missed(_) => format!("misses a forced win, in which {}", self.story(voice)),
            Allowed(Line) => format!("it leaves {} line unblocked at {at}", voice.whose(side)),
            Allowed(Fork) => {
                format!("{} at {at}, with two threats at once", voice.does(side, "fork"))
            }
            Allowed(_) => self.story(voice),
            CompletedLine => "completes a line, and loses".into(),
            PassedUpBoard(cell) => {
                format!("passes up {}, which {} would take", board_of(cell, voice), name(cell))
            }
            Sends(sending) => self.sends(sending, voice),
            Weaker { cell, builds, cuts } => {
                let (who, whose) = (voice.who(side), voice.whose(side.other()));
                let builds =
                    (builds > 1).then(|| format!("gives {who} {} in a line", number(builds)));
                let cuts = (cuts > 1).then(|| format!("cuts {whose} line of {}", number(cuts)));
                let what = builds.into_iter().chain(cuts).join(" and ");
                let which = if what.is_empty() { what } else { format!(", which {what}") };
                format!("looks weaker than {}{which}", name(cell))
            }
        }
    }

    fn sends(&self, sending: Sending, voice: &Perspective) -> String {
        let (who, name) = (voice.who(self.mover.other()), |cell| voice.labels.of(cell));
        let (board, what) = match sending {
            Sending::Anywhere => return format!("hands {who} a free move"),
            Sending::ToTake(cell) => {
                (board_of(cell, voice), format!("take that board at {}", name(cell)))
            }
            Sending::ToBlock(cell) => (
                board_of(cell, voice),
                format!("block {} line at {}", voice.whose(self.mover), name(cell)),
            ),
            Sending::ToMakeTwo(cell) => {
                (board_of(cell, voice), format!("make two in a line at {}", name(cell)))
            }
            Sending::ToChoose(board, 1) => {
                (voice.labels.board(Some(board)), "fill the last cell".into())
            }
            Sending::ToChoose(board, cells) => {
                (voice.labels.board(Some(board)), format!("choose among {} cells", number(cells)))
            }
        };
        format!("sends {who} to {board}, where {who} can {what}")
    }

    /// How the forced win goes, without a capital or a full stop.
    pub fn story(&self, voice: &Perspective) -> String {
        let (Missed(tactic) | Allowed(tactic)) = self.kind else { return String::new() };
        let (does, other) = (|verb| voice.does(self.side, verb), voice.who(self.side.other()));
        let [first, reply, fork] = [0, 1, self.line.len().saturating_sub(3)]
            .map(|ply| self.line.get(ply).map_or(String::new(), |&cell| voice.labels.of(cell)));
        let last = || self.line.last().map_or(String::new(), |&cell| board_of(cell, voice));
        let plays = format!("{} {first}", does("play"));
        match tactic {
            Line => format!("{} a line at {first}", does("complete")),
            Fork => {
                format!("{} at {first}, and {other} can block only one of two lines", does("fork"))
            }
            OpenFour => format!("{} an open four at {first}", does("make")),
            BlockThenFork => {
                format!("{plays}, {other} must block at {reply}, and {} at {fork}", does("fork"))
            }
            ChainOfFours => {
                format!("{} four after four from {first}, up to a fork at {fork}", does("make"))
            }
            Threats => format!("{plays}, and the best defence ends in a fork at {fork}"),
            LineOfBoards if self.line.len() == 1 => {
                format!("{} {} at {first}, which completes a line", does("take"), last())
            }
            LineOfBoards => format!("{plays}, and in the end {} completes a line", last()),
            MostBoards => format!("{plays}, and {} with more boards", does("end")),
            Squeeze => {
                format!("{plays}, and {} out of safe cells", voice.does(self.side.other(), "run"))
            }
        }
    }
}

fn board_of(cell: Cell, voice: &Perspective) -> String {
    voice.labels.board(Some(Spot::of(cell).board))
}

pub fn number(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or(count.to_string(), |&word| word.into())
}
