//! Playing a move on the threat map takes far longer than anything else in the search, and often
//! all that is wanted of the new position is its evaluation. A *note* remembers that, so that when
//! the search comes to the position again it need not play the move.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - The *evaluation* is the network's score of a position, judged from the board alone.
//! - A *leaf* is a position in which the search's depth has run out.

use super::alpha_beta::{GomokuSearch, pruning_for, score_from_table};
use crate::engine::gomoku::threats::Threat;
use crate::engine::search::Window;
use crate::game::Cell;

/// The table has room for no fewer notes than this.
const MIN_NOTES: u64 = 1 << 6;

/// The table has room for no more notes than this, so that it stays in the processor's cache.
const MAX_NOTES: u64 = 1 << 16;

/// A note holds what the search has found out about a position without trying its moves. Its
/// numbers are narrow so that more notes fit.
#[derive(Clone, Copy)]
enum Note {
    /// The threats on the board decide the game, and give the mover this score.
    Decided(i16),
    Undecided {
        evaluation: i16,
        /// This is the score as a leaf. It is known once a win by fours has been looked for.
        leaf_score: Option<i16>,
        /// This is true if the mover must answer an open three, and so cannot be pruned.
        must_defend: bool,
    },
}

#[derive(Clone, Copy)]
struct Entry {
    /// The fingerprint tells this position from others that would take the same place in the table.
    fingerprint: u32,
    note: Note,
}

/// This table finds a position's note by its hash. It forgets a note when another needs its place.
pub struct Notes {
    /// The number of entries is a power of two, so that the low bits of a hash choose one.
    entries: Vec<Option<Entry>>,
}

impl Notes {
    /// Returns an empty table for a search that visits so many `positions`.
    pub fn new(positions: u64) -> Self {
        let capacity = positions.clamp(MIN_NOTES, MAX_NOTES).next_power_of_two();
        Self { entries: vec![None; capacity as usize] }
    }

    #[inline]
    fn get(&self, hash: u64) -> Option<Note> {
        let entry = self.entries[self.index_of(hash)]?;
        if entry.fingerprint == fingerprint_of(hash) { Some(entry.note) } else { None }
    }

    #[inline]
    fn put(&mut self, hash: u64, note: Note) {
        let index = self.index_of(hash);
        self.entries[index] = Some(Entry { fingerprint: fingerprint_of(hash), note });
    }

    fn index_of(&self, hash: u64) -> usize {
        hash as usize & (self.entries.len() - 1)
    }
}

const fn fingerprint_of(hash: u64) -> u32 {
    (hash >> u32::BITS) as u32
}

impl GomokuSearch<'_> {
    /// Returns the mover's score for playing `cell`, if it is known without playing the move.
    /// `depth` is what is left after the move.
    #[inline]
    pub(super) fn recall_move(&mut self, cell: Cell, depth: i32, window: Window) -> Option<i32> {
        let hash = self.map.hash_after(cell);
        let opponents_score = self.recall_position(hash, depth, window.for_opponent())?;
        self.budget.spend_node();
        Some(-opponents_score)
    }

    /// Returns the score that the search would give the position with this `hash`, if the transposition
    /// table or a note says so.
    #[inline]
    fn recall_position(&self, hash: u64, depth: i32, window: Window) -> Option<i32> {
        if depth > 0
            && let Some(entry) = self.table.get(hash)
            && let Some(score) = score_from_table(entry, depth, window)
        {
            return Some(score);
        }

        match self.notes.get(hash)? {
            Note::Decided(score) => Some(score.into()),
            Note::Undecided { evaluation, leaf_score, must_defend } => {
                let evaluation = i32::from(evaluation);
                let is_pruned = !must_defend
                    && self.may_prune(window)
                    && pruning_for(evaluation, depth, window).is_some();

                if depth > 0 && !is_pruned {
                    None
                } else if evaluation >= window.beta {
                    Some(evaluation)
                } else {
                    leaf_score.map(i32::from)
                }
            }
        }
    }

    /// Notes that the threats decide the position on the map, and returns its `score`.
    #[inline]
    pub(super) fn note_decided(&mut self, score: i32) -> i32 {
        self.notes.put(self.map.hash(), Note::Decided(score as i16));
        score
    }

    /// Notes the `evaluation` of the position on the map, and its `leaf_score` if that is known.
    #[inline]
    pub(super) fn note_undecided(&mut self, evaluation: i32, leaf_score: Option<i32>) {
        let note = Note::Undecided {
            evaluation: evaluation as i16,
            leaf_score: leaf_score.map(|score| score as i16),
            must_defend: self.map.can_make(self.map.turn().other(), Threat::Fork),
        };
        self.notes.put(self.map.hash(), note);
    }
}
