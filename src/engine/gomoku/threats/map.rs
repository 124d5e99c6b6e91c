//! The threat map is a position as the search sees it. For each side and each free cell, it holds
//! the pattern that a mark there would make.
//!
//! A move updates only the cells that are in line with it. The patterns that it replaces go into a
//! journal, from which they are restored when the move is taken back.
//!
//! These words are used here:
//!
//! - The *mover* is the side whose turn it is.
//! - A *lane* is a whole row, column or diagonal.
//! - A *shape* is what a mark on a free cell would make along one row, column or diagonal, such as
//!   three in a row.
//! - A *pattern* is what a mark on a free cell would make in all four directions.
//! - A *threat* is the most forcing thing that a pattern makes, from nothing at all up to a
//!   complete line.
//! - An *appraisal* is what is looked up for a pattern: its threat, its priorities and its inputs
//!   to the network.
//! - A *four* lacks one mark of a line, whatever the line length, so it must be blocked at once.
//! - A *three* lacks two marks of a line, and is *open* if one more mark would leave two ways to
//!   complete it.
//! - A *finisher* is a free cell that would complete a line.
//! - The *network* is the small neural network that scores a position. Each of its *units* adds up
//!   a weight for everything that it sees on the board.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::lane::LaneView;
use super::pattern::{Pattern, Threat};
use super::shape::{LaneShape, ShapeCache};
use super::totals::PatternTotals;
use crate::engine::gomoku::search::appraisal::{APPRAISALS, Appraisal, AppraisalTable};
use crate::engine::gomoku::search::weights::UnitInputs;
use crate::game::{
    BySide, Cell, Cells, DIRECTIONS, LanePosition, MAX_LANES, Mark, Position, Rules, set_bits,
};

/// A lane's first cell has this bit. The bits below it leave room to look off the board.
const FIRST_BIT: u8 = *Rules::SIDE_LENGTHS.end() as u8 + 1;

/// A threat map is a position on which moves can be played and taken back quickly. It always knows
/// what a mark of either side would threaten on each free cell.
pub struct ThreatMap {
    rules: Rules,
    turn: Mark,
    free: Cells,
    free_count: usize,
    marks_hash: u64,
    shape_cache: ShapeCache,
    appraisals: &'static AppraisalTable,
    /// For each cell and direction, this says which lane the cell lies in, and where.
    lane_positions: &'static [[LanePosition; 4]],
    /// This list holds both sides' views of each lane.
    lanes: Vec<BySide<LaneView>>,
    /// For each cell, this holds each side's pattern. Only those of free cells are up to date.
    patterns: Vec<BySide<Pattern>>,
    totals: BySide<PatternTotals>,
    /// The journal lists the patterns that moves have replaced. Only its first `journal_length`
    /// entries count, and the rest are room to write in.
    journal: Vec<JournalEntry>,
    journal_length: usize,
    played_moves: Vec<PlayedMove>,
    /// For each of the played moves, this holds the totals from before it.
    earlier_totals: Vec<BySide<PatternTotals>>,
}

/// A journal entry records a pattern that a move replaced.
#[derive(Clone, Copy)]
struct JournalEntry {
    side: Mark,
    cell: Cell,
    old_pattern: Pattern,
}

#[derive(Clone, Copy)]
struct PlayedMove {
    cell: Cell,
    journal_length_before: usize,
}

/// These are the two sides' latest moves. One is `None` if it was not played on the map.
#[derive(Clone, Copy)]
pub struct LastMoves {
    pub by_mover: Option<Cell>,
    pub by_opponent: Option<Cell>,
}

impl ThreatMap {
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        let mut map = Self {
            rules,
            turn: position.turn(),
            free: position.free(),
            free_count: position.free_count(),
            marks_hash: 0,
            shape_cache: ShapeCache::new(rules),
            appraisals: &APPRAISALS,
            lane_positions: rules.lane_positions(),
            lanes: empty_lanes(rules),
            patterns: vec![BySide::default(); rules.cell_count()],
            totals: BySide::default(),
            journal: Vec::new(),
            journal_length: 0,
            played_moves: Vec::new(),
            earlier_totals: Vec::new(),
        };

        for side in Mark::BOTH {
            for cell in position.marks(side) {
                map.toggle_mark(side, cell);
            }
        }
        for cell in position.free() {
            for side in Mark::BOTH {
                map.set_first_pattern(side, cell);
            }
        }
        map
    }

    /// Works out the pattern of a free cell from its lanes, and adds it to the totals.
    fn set_first_pattern(&mut self, side: Mark, cell: Cell) {
        let mut pattern = Pattern::default();
        for direction in 0..DIRECTIONS.len() {
            let (lane, bit) = self.lane_and_bit(side, cell, direction);
            let shape = self.shape_cache.shape_at(lane, bit);
            pattern = pattern.with_shape(direction, shape);
        }
        self.patterns[cell.index()][side] = pattern;
        self.totals[side].add(cell, self.appraisals.of(pattern));
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn turn(&self) -> Mark {
        self.turn
    }

    pub const fn free(&self) -> Cells {
        self.free
    }

    pub const fn free_count(&self) -> usize {
        self.free_count
    }

    /// Returns a hash of the marks and the side to move. It is a Zobrist hash: the exclusive or of
    /// a fixed random number for each mark, so that a move changes it in one step.
    pub const fn hash(&self) -> u64 {
        self.marks_hash ^ self.turn as u64
    }

    /// Returns the hash that the position would have after a move on `cell`.
    #[inline]
    pub fn hash_after(&self, cell: Cell) -> u64 {
        self.marks_hash ^ hash_of_mark(self.turn, cell) ^ self.turn.other() as u64
    }

    pub fn last_moves(&self) -> LastMoves {
        let mut latest_first = self.played_moves.iter().rev().map(|played| played.cell);
        let by_opponent = latest_first.next();
        let by_mover = latest_first.next();
        LastMoves { by_mover, by_opponent }
    }

    /// Returns the pattern that a mark of `side` would make on the free `cell`.
    pub fn pattern(&self, side: Mark, cell: Cell) -> Pattern {
        self.patterns[cell.index()][side]
    }

    /// Returns the appraisal of the pattern that a mark of `side` would make on the free `cell`.
    pub fn appraisal(&self, side: Mark, cell: Cell) -> &Appraisal {
        self.appraisals.of(self.pattern(side, cell))
    }

    /// Returns the free cells where a mark of `side` would make exactly this `threat`.
    pub fn cells_making(&self, side: Mark, threat: Threat) -> Cells {
        self.totals[side].cells_by_threat[threat as usize]
    }

    /// Returns whether a mark of `side` would make exactly this `threat` on some free cell.
    pub fn can_make(&self, side: Mark, threat: Threat) -> bool {
        self.totals[side].counts_by_threat[threat as usize] > 0
    }

    /// Returns, for each threat, the number of free cells where a mark of `side` would make it.
    pub fn threat_counts(&self, side: Mark) -> [u16; Threat::COUNT] {
        self.totals[side].counts_by_threat
    }

    /// Returns the free cells where a mark of `side` would leave a way to complete a line.
    pub fn cells_making_fours(&self, side: Mark) -> Cells {
        self.cells_making(side, Threat::Four)
            | self.cells_making(side, Threat::FourThree)
            | self.cells_making(side, Threat::Fork)
    }

    /// Returns the free cells where a mark of `side` would make an open three, but no four.
    pub fn cells_making_threes(&self, side: Mark) -> Cells {
        self.cells_making(side, Threat::OpenThree) | self.cells_making(side, Threat::DoubleThree)
    }

    /// Returns what the patterns of `side` add to the units of the evaluation's network.
    pub fn network_inputs(&self, side: Mark) -> &UnitInputs {
        &self.totals[side].inputs
    }

    /// Returns the cells that would complete a line for `side` once it had played `cell`.
    pub fn finishers_after(&self, side: Mark, cell: Cell) -> Cells {
        let mut finishers = Cells::NONE;
        let shapes = self.pattern(side, cell).shapes();

        for (direction, shape) in shapes.into_iter().enumerate() {
            if shape < LaneShape::Four {
                continue;
            }
            let (lane, bit) = self.lane_and_bit(side, cell, direction);
            let stride = self.stride(direction);
            for finisher_bit in set_bits(lane.finishers(self.rules, bit)) {
                let index = index_along_lane(cell, stride, bit, finisher_bit);
                finishers.insert(Cell::new(index));
            }
        }
        finishers
    }

    /// Puts the mover's mark on the free `cell`, and passes the turn.
    pub fn play(&mut self, cell: Cell) {
        self.played_moves.push(PlayedMove { cell, journal_length_before: self.journal_length });
        self.make_room_in_journal();
        self.earlier_totals.push(self.totals);

        self.toggle_mark(self.turn, cell);
        self.free.remove(cell);
        self.free_count -= 1;
        self.turn = self.turn.other();

        for side in Mark::BOTH {
            let first_new_entry = self.journal_length;
            for direction in 0..DIRECTIONS.len() {
                self.update_patterns_along(side, cell, direction);
            }
            self.update_totals(side, cell, first_new_entry);
        }
    }

    /// Undoes the latest move that was played on this map.
    pub fn take_back(&mut self) {
        let played = self.played_moves.pop().expect("a move was played");
        let moves_left = self.played_moves.len();
        self.totals = self.earlier_totals[moves_left];
        self.earlier_totals.truncate(moves_left);

        // A cell is in line with the move in one direction only, so the order does not matter.
        for entry in &self.journal[played.journal_length_before..self.journal_length] {
            self.patterns[entry.cell.index()][entry.side] = entry.old_pattern;
        }
        self.journal_length = played.journal_length_before;

        self.turn = self.turn.other();
        self.free.insert(played.cell);
        self.free_count += 1;
        self.toggle_mark(self.turn, played.cell);
    }

    /// Makes the journal long enough for all that one move can write in it.
    #[inline]
    fn make_room_in_journal(&mut self) {
        // A move reaches both ways along each direction.
        let cells_in_reach = 2 * DIRECTIONS.len() * self.shape_cache.reach() as usize;
        let max_changes = Mark::BOTH.len() * cells_in_reach;
        // The one spare entry is for `append_if`, which writes even what it does not keep.
        let needed_length = self.journal_length + max_changes + 1;

        if self.journal.len() < needed_length {
            let filler = JournalEntry {
                side: Mark::X,
                cell: Cell::default(),
                old_pattern: Pattern::default(),
            };
            self.journal.resize(needed_length, filler);
        }
    }

    /// Puts a mark into its lanes and the hash or, if it is already there, takes it out.
    fn toggle_mark(&mut self, side: Mark, cell: Cell) {
        // Each side on each cell has a number of its own, which seeds its random part of the hash.
        self.marks_hash ^= hash_of_mark(side, cell);

        for LanePosition { lane, bit } in self.lane_positions[cell.index()] {
            let cell_mask = 1 << (FIRST_BIT + bit);
            let views = &mut self.lanes[usize::from(lane)];
            views[side].own ^= cell_mask;
            views[side.other()].blocked ^= cell_mask;
        }
    }

    /// Updates the patterns of `side` on the free cells that the mark just `played` can affect in
    /// one `direction`. Each pattern that changes goes into the journal.
    #[inline]
    fn update_patterns_along(&mut self, side: Mark, played: Cell, direction: usize) {
        let (lane, played_bit) = self.lane_and_bit(side, played, direction);
        let affected_bits = lane.free_cells_in_reach(played_bit, self.shape_cache.reach());
        let stride = self.stride(direction);
        let mut journal_length = self.journal_length;

        for bit in set_bits(affected_bits) {
            let index = index_along_lane(played, stride, played_bit, bit);
            let pattern = &mut self.patterns[index][side];
            let old_pattern = *pattern;
            let new_pattern =
                old_pattern.with_shape(direction, self.shape_cache.shape_at(lane, bit));
            *pattern = new_pattern;

            let entry = JournalEntry { side, cell: Cell::new(index), old_pattern };
            let has_changed = new_pattern != old_pattern;
            journal_length = append_if(has_changed, entry, &mut self.journal, journal_length);
        }
        self.journal_length = journal_length;
    }

    /// Brings the totals of `side` up to date after a move. The cell `played` no longer counts, and
    /// the journal lists the cells whose patterns changed, from `first_new_entry` on.
    #[inline]
    fn update_totals(&mut self, side: Mark, played: Cell, first_new_entry: usize) {
        let totals = &mut self.totals[side];
        let played_pattern = self.patterns[played.index()][side];
        totals.remove(played, self.appraisals.of(played_pattern));

        for &JournalEntry { cell, old_pattern, .. } in
            &self.journal[first_new_entry..self.journal_length]
        {
            let new_pattern = self.patterns[cell.index()][side];
            totals.replace(cell, self.appraisals.of(old_pattern), self.appraisals.of(new_pattern));
        }
    }

    /// Returns the lane through `cell` in one `direction` as `side` sees it, and the cell's bit in
    /// it.
    fn lane_and_bit(&self, side: Mark, cell: Cell, direction: usize) -> (LaneView, u32) {
        let LanePosition { lane, bit } = self.lane_positions[cell.index()][direction];
        (self.lanes[usize::from(lane)][side], u32::from(FIRST_BIT + bit))
    }

    /// Returns how much a cell's number grows with each step in `direction`.
    const fn stride(&self, direction: usize) -> isize {
        let (right, up) = DIRECTIONS[direction];
        up * self.rules.width() as isize + right
    }
}

/// Returns the fixed random number that stands for a mark of `side` on `cell`.
#[inline]
fn hash_of_mark(side: Mark, cell: Cell) -> u64 {
    let mark_number = 2 * cell.index() as u64 + side as u64;
    SplitMix64::seed_from_u64(mark_number).next_u64()
}

/// Returns both sides' views of every lane of an empty board.
fn empty_lanes(rules: Rules) -> Vec<BySide<LaneView>> {
    let mut lanes = vec![BySide::from_fn(|_| LaneView::OFF_BOARD); MAX_LANES];
    for &LanePosition { lane, bit } in rules.lane_positions().as_flattened() {
        let cell_mask = 1 << (FIRST_BIT + bit);
        for side in Mark::BOTH {
            lanes[usize::from(lane)][side].blocked &= !cell_mask;
        }
    }
    lanes
}

/// Returns the number of the cell at `wanted_bit`, in a lane that has `known_cell` at `known_bit`.
#[inline]
const fn index_along_lane(
    known_cell: Cell,
    stride: isize,
    known_bit: u32,
    wanted_bit: u32,
) -> usize {
    let steps = wanted_bit as isize - known_bit as isize;
    known_cell.index().wrapping_add_signed(steps * stride)
}

/// Appends `entry` to the first `length` entries of `journal` if `condition` holds, and returns the
/// new length.
///
/// For speed, it has no branch: it always writes the entry, and only counts it if it is wanted.
/// About half of the entries are, so a branch would often be mispredicted.
#[inline]
fn append_if(
    condition: bool,
    entry: JournalEntry,
    journal: &mut [JournalEntry],
    length: usize,
) -> usize {
    journal[length] = entry;
    length + usize::from(condition)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{no_overline, random_games, rules};

    fn assert_equals_a_fresh_map(map: &ThreatMap, position: &Position) {
        let fresh = ThreatMap::new(position);
        assert_eq!(map.totals, fresh.totals, "{position}");
        assert_eq!(map.marks_hash, fresh.marks_hash, "{position}");
    }

    fn assert_agrees_with_the_rules(map: &ThreatMap, position: &Position) {
        let mover = position.turn();
        let wins = position.completing_cells(mover);
        assert_eq!(map.cells_making(mover, Threat::Win), wins);
        if !wins.is_empty() {
            return;
        }

        for cell in position.free() {
            let finishers = position.after(cell).completing_cells(mover);
            assert_eq!(map.finishers_after(mover, cell), finishers);
            assert_eq!(map.cells_making_fours(mover).contains(cell), !finishers.is_empty());
            assert_eq!(map.cells_making(mover, Threat::Fork).contains(cell), finishers.len() > 1);
        }
    }

    /// Plays a few random games on a map. Before each move it plays another and takes that back.
    fn check_maps_of_random_games(rules: Rules) {
        for game in random_games(rules).take(4) {
            let mut map = ThreatMap::new(&game.position_at(0));
            for (ply, &cell) in game.moves().iter().enumerate() {
                let first_free_cell = map.free().iter().next().unwrap();
                map.play(first_free_cell);
                map.take_back();

                let position = game.position_at(ply);
                assert_equals_a_fresh_map(&map, &position);
                assert_agrees_with_the_rules(&map, &position);
                let expected_hash = map.hash_after(cell);
                map.play(cell);
                assert_eq!(map.hash(), expected_hash);
            }
        }
    }

    #[test]
    fn after_moves_and_take_backs_it_equals_a_fresh_map_and_agrees_with_the_rules() {
        let boards = [(6, 6, 3), (9, 7, 5), (20, 3, 4), (4, 12, 7), (3, 20, 10), (3, 20, 20)];
        for (width, height, win) in boards {
            check_maps_of_random_games(rules(width, height, win));
            check_maps_of_random_games(no_overline(width, height, win));
        }
    }
}
