//! A transcript is a game as a file tells it, with the names, comments and result that the file gives.
//!
//! An *export* is the SGF file that `review` can write for a game.

use std::collections::BTreeMap;

use anyhow::{bail, ensure};

use crate::coach::{Review, review};
use crate::engine::{Cancel, Level};
use crate::game::{BySide, Ending, Game, Mark, Outcome};
use crate::history::SavedGame;
use crate::players::Player;
use crate::text::printable;

/// These words follow the outcome of a game whose file says who won, but not how.
pub(super) const AS_RECORDED: &str = ", as recorded";
/// This is the error for a file in which no game is found.
pub(super) const NO_GAME: &str = "it holds no game";
/// A name from a file is cut to this many characters, which leaves room for any engine's name.
pub(super) const LONGEST_NAME: usize = 60;

/// A transcript holds one game from a file, and whatever else the file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// This is the game. Unless the file is a history, `expert` stands in for both players, so that
    /// there is an opponent to practise against.
    pub saved: SavedGame,
    /// Whether the game is from the history of whoever reviews it. Only then can a side be "you".
    pub is_from_own_history: bool,
    /// The players' names are safe to print. A name that is not known is empty.
    pub names: BySide<String>,
    /// The comments are safe to print, and each is stored under the number of moves before it.
    pub comments: BTreeMap<usize, String>,
    /// The file states this result, which the board may not show.
    pub stated_outcome: Option<Outcome>,
    /// The date, the event and the like are stored under the names of their properties in SGF.
    pub information: BTreeMap<&'static str, String>,
    /// These phrases name what the file holds and an export to SGF does not.
    pub left_out_of_export: Vec<String>,
    /// The file names this rule, which this program does not play. Such a game is shown but not judged.
    pub unplayed_rule: Option<String>,
    /// The user should be shown these warnings about the file.
    pub warnings: Vec<String>,
}

impl Transcript {
    /// Makes the transcript of a game about which nothing is known but its moves.
    pub fn from_game(game: Game) -> Self {
        let stand_ins = BySide::from_fn(|_| Player::Computer(Level::Expert));
        // A file gives no seed. These only decide the dice of the stand-ins, so any fixed numbers
        // do.
        let seed = 1;
        let game_number = 1;
        let saved = SavedGame::new(stand_ins, seed, game_number, game);
        Self { names: BySide::default(), stated_outcome: None, ..Self::from(saved) }
    }

    /// Notes the ending that the file states. If the game has ended on the board, it keeps that ending.
    pub(super) fn set_stated_ending(&mut self, ending: Ending) {
        self.stated_outcome = Some(ending.outcome());
        self.saved.game.end(ending);
    }

    /// Stores a player's name from the file, shortened and made safe to print.
    pub(super) fn set_name(&mut self, side: Mark, name: &str) {
        let shortened: String = name.trim().chars().take(LONGEST_NAME).collect();
        self.names[side] = printable(&shortened);
    }

    /// Reviews the game. A game under a rule that this program does not play gets an empty review.
    pub fn review(&self, cancel: &Cancel) -> Review {
        match self.unplayed_rule {
            Some(_) => Review::UNJUDGED,
            None => review(&self.saved.game, cancel),
        }
    }

    /// Describes the game's rules. For a rule that this program does not play, it gives the board and the
    /// rule's name, as in `15x15, rule Renju`.
    pub fn rules_in_words(&self) -> String {
        let rules = self.saved.game.rules();
        match &self.unplayed_rule {
            Some(rule) => format!("{}, rule {rule}", rules.short_name()),
            None => rules.to_string(),
        }
    }

    /// Returns a phrase such as `X wins by resignation`, or `unfinished`.
    pub fn result_in_words(&self) -> String {
        match self.saved.game.ending() {
            Some(ending) => format!("{}{}", ending.outcome(), ending.outcome_suffix()),
            None => "unfinished".into(),
        }
    }
}

impl From<SavedGame> for Transcript {
    fn from(saved: SavedGame) -> Self {
        let names = BySide::from_fn(|side| match saved.names[side].as_text() {
            Some(name) => String::from(name),
            None => saved.players[side].to_string(),
        });
        let recorded = saved.game.outcome();
        Self {
            saved,
            is_from_own_history: false,
            names,
            comments: BTreeMap::new(),
            stated_outcome: recorded,
            information: BTreeMap::new(),
            left_out_of_export: Vec::new(),
            unplayed_rule: None,
            warnings: Vec::new(),
        }
    }
}

/// Returns the one of a file's `games` that has this number, counting from 1, or else the last. No game
/// after the wanted one is read.
pub(super) fn select_game<T>(
    mut games: impl Iterator<Item = T>,
    game_number: Option<u64>,
) -> anyhow::Result<T> {
    let mut games_read = 0;
    let mut last_game = None;
    while Some(games_read) != game_number
        && let Some(game) = games.next()
    {
        games_read += 1;
        last_game = Some(game);
    }

    let Some(game) = last_game else {
        bail!(NO_GAME);
    };
    if let Some(number) = game_number {
        ensure!(number == games_read, "it has no game {number}: the last is game {games_read}");
    }
    Ok(game)
}
