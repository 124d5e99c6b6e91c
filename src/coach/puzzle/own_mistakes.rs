//! This module finds the positions in which a person threw away a win or a draw in their own games, and
//! hands them out with the shortest first.

use super::judgement::result_thrown_away;
use crate::engine::{Cancel, is_quick_to_prove};
use crate::game::{Cell, Game, Position};

/// One search stops after positions that have this many cells in all, so that it is done within a second.
/// That is about eight games on 15x15, and hundreds on 3x3.
const MOST_CELLS_IN_ONE_SEARCH: usize = 36_000;

/// A game in which a person moved, and which of its moves are theirs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnGame {
    pub game: Game,
    /// The indices of the person's own moves, in order.
    pub own_plies: Vec<usize>,
}

/// A position in which a person went wrong, and the move that they `played` in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnMistake {
    pub position: Position,
    pub played: Cell,
    /// The win that was missed takes this many plies. Saving a draw counts as one.
    plies: u16,
}

/// One person's mistakes that have not been handed out yet. Their games are searched a few at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnMistakes {
    /// These games have the oldest first. The search drops each move that it examines, and removes a game
    /// that has none left.
    unsearched_games: Vec<OwnGame>,
    /// These have the most recent first.
    found: Vec<OwnMistake>,
}

impl OwnMistakes {
    /// Takes a person's games, with the oldest first.
    pub const fn in_games(games: Vec<OwnGame>) -> Self {
        Self { unsearched_games: games, found: Vec::new() }
    }

    pub const fn may_have_more(&self) -> bool {
        !self.unsearched_games.is_empty() || !self.found.is_empty()
    }

    /// Searches from the newest game back, and from each game's last move back. It may stop before the
    /// games run out, and the next call goes on from there.
    pub fn search_further(&mut self, cancel: &Cancel) {
        let mut cells_searched = 0;
        while let Some(OwnGame { game, own_plies }) = self.unsearched_games.last_mut() {
            if cells_searched >= MOST_CELLS_IN_ONE_SEARCH || cancel.is_cancelled() {
                return;
            }
            let Some(ply) = own_plies.pop() else {
                self.unsearched_games.pop();
                continue;
            };
            cells_searched += game.rules().cell_count();

            let position = game.position_at(ply);
            let played = game.moves()[ply];
            if is_quick_to_prove(&position)
                && let Some(missed) = result_thrown_away(&position, played, cancel)
            {
                let plies = missed.plies().unwrap_or(1);
                self.found.push(OwnMistake { position, played, plies });
            }
        }
    }

    /// Hands out the shortest mistake that has been found. Of equally short ones it is the most recent.
    pub fn take_shortest(&mut self) -> Option<OwnMistake> {
        let shortest = (0..self.found.len()).min_by_key(|&index| self.found[index].plies)?;
        Some(self.found.remove(shortest))
    }
}
