//! Snapshots of a remote match's series, and bringing one machine's copy up to a snapshot.

use serde::{Deserialize, Serialize};

use super::{Act, Change, MAX_REMOTE_GAMES, Series};
use crate::game::{BySide, Game, Mark, Outcome, Record, Rules};
use crate::play::authors::Authors;
use crate::play::round::Round;
use crate::play::setup::{Setup, StartRule};
use crate::players::{Name, Player};

/// All the state of a series that the two machines of a remote match share.
///
/// The host sends it in a welcome, and both sides store it, so every later release must still read
/// these fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The rule for who starts. Together with `seed`, it decides who starts each game.
    pub starts: StartRule,
    pub seed: u64,
    /// The results of the games before the one on the board, oldest first.
    pub results: Vec<Outcome>,
    /// The game on the board.
    pub game: Record<'static>,
    /// Whether a person has had help in the game on the board.
    pub assisted: bool,
    /// How many times the board has changed.
    #[serde(rename = "changes")]
    pub board_changes: u64,
    /// The last [`Act::Want`] or [`Act::Refuse`] since the board changed, and the side that made
    /// it.
    #[serde(rename = "last_word")]
    pub last_want_or_refusal: Option<(Mark, Act)>,
}

impl Snapshot {
    /// Returns the number of the game on the board, counted from 1.
    pub const fn game_number(&self) -> u64 {
        self.results.len() as u64 + 1
    }
}

impl Series {
    /// Starts one machine's copy of a remote match. The person at that machine plays `own_side`.
    pub fn remote(
        rules: Rules,
        first: StartRule,
        seed: u64,
        own_side: Mark,
        names: BySide<Name>,
    ) -> Self {
        let mut players = BySide::new(Player::Remote, Player::Remote);
        players[own_side] = Player::Human;
        Self::new(Setup { first, names, ..Setup::new(rules, players, seed) })
    }

    /// Rebuilds one machine's copy of a remote match. Returns `None` if the snapshot breaks the
    /// rules.
    pub fn from_snapshot(snapshot: &Snapshot, own_side: Mark, names: BySide<Name>) -> Option<Self> {
        let rules = Rules::new(snapshot.game.rules).ok()?;
        let mut series = Self::remote(rules, snapshot.starts, snapshot.seed, own_side, names);
        series.catch_up(snapshot)?;
        Some(series)
    }

    /// Returns the state of the series, which must be a remote match.
    pub fn snapshot(&self) -> Snapshot {
        let earlier_games = self.round.number as usize - 1;
        Snapshot {
            starts: self.setup.first,
            seed: self.setup.seed,
            results: self.remote_results[..earlier_games].to_vec(),
            game: Record::from_game(&self.round.game),
            assisted: self.round.assisted,
            board_changes: self.board_changes,
            last_want_or_refusal: self.last_want_or_refusal,
        }
    }

    /// Brings the series up to a later state of the same remote match, and returns what changed.
    ///
    /// Returns `None`, and changes nothing, if the snapshot breaks the rules or would change a
    /// result.
    pub fn catch_up(&mut self, later: &Snapshot) -> Option<Vec<Change>> {
        let game = later.game.replay().ok()?;
        let number = later.game_number();
        if !self.is_continued_by(later) || !self.is_possible_remote_game(&game, number) {
            return None;
        }

        let mut changes = Vec::new();
        let has_new_game_begun = number != self.round.number || game.rules() != self.setup.rules;
        if has_new_game_begun {
            self.record_missed_results(&later.results);
            self.setup.rules = game.rules();
            changes.push(self.begin_next_game());
        }
        if later.game != Record::from_game(&self.round.game) {
            changes.push(self.replace_game(number, game));
        }
        if later.last_want_or_refusal != self.last_want_or_refusal {
            changes.push(Change::WantedOrRefused);
        }

        self.round.assisted = later.assisted;
        self.board_changes = later.board_changes;
        self.last_want_or_refusal = later.last_want_or_refusal;
        Some(changes)
    }

    /// Returns whether a snapshot is of this same match, is not of an earlier game, and keeps every
    /// result that the series has.
    fn is_continued_by(&self, later: &Snapshot) -> bool {
        let is_same_match = later.starts == self.setup.first && later.seed == self.setup.seed;
        let number = later.game_number();
        let has_possible_number = (self.round.number..=MAX_REMOTE_GAMES).contains(&number);
        if !is_same_match || !has_possible_number {
            return false;
        }

        if number != self.round.number {
            return later.results.starts_with(&self.remote_results);
        }
        // The game on the board may still change, unless it is over.
        !self.round.is_over() || later.game == Record::from_game(&self.round.game)
    }

    /// Returns whether a game could have been played as the game with this number. Between two
    /// people no moves are given as an opening, and nobody forfeits.
    fn is_possible_remote_game(&self, game: &Game, number: u64) -> bool {
        let has_opening = game.opening_length() > 0;
        let was_forfeited = game.forfeit_cause().is_some();
        let has_right_starter = game.first_mover() == self.setup.starter_of(number);
        has_right_starter && !has_opening && !was_forfeited
    }

    /// Scores the games that ended without this copy seeing it. `results` begins with game 1.
    fn record_missed_results(&mut self, results: &[Outcome]) {
        let already_recorded = self.remote_results.len();
        for (index, &outcome) in results.iter().enumerate().skip(already_recorded) {
            let number = index as u64 + 1;
            self.record_result(number, self.setup.starter_of(number), outcome);
            self.without_autoplay.record(outcome);
        }
    }

    /// Replaces the game on the board with another state of that same game.
    fn replace_game(&mut self, number: u64, game: Game) -> Change {
        let authors = Authors::by_side(&game, &self.setup.authors());
        let mut round = Round::resumed(number, game, authors);
        round.id = self.round.id;
        round.starter_was_tossed = self.round.starter_was_tossed;
        self.round = round;
        self.after_game_changed()
    }
}
