//! All of a series that two machines share, and bringing a copy up to it.

use serde::{Deserialize, Serialize};

use super::{MOST_SHARED_GAMES, Series};
use crate::game::{BySide, Mark, Outcome, Record, Rules};
use crate::play::{Act, Change, First, Round, Setup};
use crate::players::{Name, Player};

/// It is stored with a sitting, so later releases must still read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// With `seed`, it says who starts each game.
    pub starts: First,
    pub seed: u64,
    /// Of the games before the one on the board.
    pub results: Vec<Outcome>,
    pub game: Record<'static>,
    pub assisted: bool,
    pub changes: u64,
    pub last_word: Option<(Mark, Act)>,
}

impl Series {
    /// Between two machines, for the person who plays `side`.
    pub fn shared(rules: Rules, first: First, seed: u64, side: Mark, names: BySide<Name>) -> Self {
        let players =
            BySide::from_fn(|mark| if mark == side { Player::Human } else { Player::Remote });
        Self::new(Setup { first, names, ..Setup::new(rules, players, seed) })
    }

    /// Nothing, unless its game replays.
    pub fn from_snapshot(snapshot: &Snapshot, side: Mark, names: BySide<Name>) -> Option<Self> {
        let rules = Rules::new(snapshot.game.rules).ok()?;
        let mut series = Self::shared(rules, snapshot.starts, snapshot.seed, side, names);
        series.catch_up(snapshot).map(|_| series)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            starts: self.setup.first,
            seed: self.setup.seed,
            results: self.results[..self.round.number as usize - 1].to_vec(),
            game: Record::of(&self.round.game),
            assisted: self.round.assisted,
            changes: self.changes,
            last_word: self.last_word,
        }
    }

    /// Takes on a later state of the same sitting, and gives what changed. A result never changes, so
    /// a snapshot that says otherwise is refused, as is one that breaks the rules.
    pub fn catch_up(&mut self, later: &Snapshot) -> Option<Vec<Change>> {
        let (game, number) = (later.game.replay().ok()?, later.results.len() as u64 + 1);
        let is_same_game = number == self.round.number;
        let was_over = self.round.game.outcome().is_some();
        let is_later = (later.starts, later.seed) == (self.setup.first, self.setup.seed)
            && (self.round.number..=MOST_SHARED_GAMES).contains(&number)
            && if is_same_game {
                !was_over || later.game == Record::of(&self.round.game)
            } else {
                later.results.starts_with(&self.results)
            };
        let is_played = game.opening() == 0 && game.forfeit_cause().is_none();
        if !is_later || !is_played || game.first() != self.setup.deal(number).0 {
            return None;
        }
        let mut changes = Vec::new();
        if !is_same_game || game.rules() != self.setup.rules {
            for (number, &outcome) in (1..).zip(&later.results).skip(self.results.len()) {
                self.record(number, self.setup.deal(number).0, outcome);
            }
            self.setup.rules = game.rules();
            changes.push(self.begin(self.fresh_round()));
        }
        if later.game != Record::of(&self.round.game) {
            let (id, tossed) = (self.round.id, self.round.tossed);
            self.round = Round::taken_up(number, game, &self.setup.players);
            (self.round.id, self.round.tossed) = (id, tossed);
            changes.push(self.moved());
        }
        changes.extend((later.last_word != self.last_word).then_some(Change::Said));
        (self.round.assisted, self.changes, self.last_word) =
            (later.assisted, later.changes, later.last_word);
        Some(changes)
    }
}
