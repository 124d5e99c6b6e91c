//! A position as the search sees it: for each side and free cell, what a mark there would make.
//! A move updates only the cells in line with it, and is taken back from a journal.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::pattern::{Pattern, Threat};
use super::shape;
use super::shape::{Shape, Shapes, View};
use crate::engine::gomoku::search::weights::{APPRAISALS, Appraisal, Appraisals, Inputs, UNITS};
use crate::game::{
    BySide, Cell, Cells, DIRECTIONS, LanePlace, MOST_LANES, Mark, Position, Rules, set_bits,
};

/// The bit of a lane's first cell, which leaves room to look off the board.
const FIRST_BIT: u8 = *Rules::SIDES.end() as u8 + 1;

const NO_INPUTS: Inputs = [0; 2 * UNITS];

/// What one side's patterns add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Totals {
    cells: [Cells; Threat::COUNT],
    counts: [u16; Threat::COUNT],
    inputs: Inputs,
}

pub struct ThreatMap {
    rules: Rules,
    turn: Mark,
    free: Cells,
    free_count: usize,
    hash: u64,
    shapes: Shapes,
    appraisals: &'static Appraisals,
    places: &'static [[LanePlace; 4]],
    lanes: Vec<BySide<View>>,
    patterns: Vec<BySide<Pattern>>,
    totals: BySide<Totals>,
    /// The patterns that moves have replaced. Only the first `journalled` count.
    journal: Vec<(Mark, Cell, Pattern)>,
    journalled: usize,
    /// Each move, and the journal's length before it.
    played: Vec<(Cell, usize)>,
    earlier_totals: Vec<BySide<Totals>>,
}

impl ThreatMap {
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        let mut map = Self {
            rules,
            turn: position.turn(),
            free: position.free(),
            free_count: position.free_count(),
            hash: 0,
            shapes: Shapes::new(rules),
            appraisals: &APPRAISALS,
            places: rules.lane_places(),
            lanes: vec![BySide::from_fn(|_| View { own: 0, blocked: u64::MAX }); MOST_LANES],
            patterns: vec![BySide::default(); rules.cell_count()],
            totals: BySide::default(),
            journal: Vec::new(),
            journalled: 0,
            played: Vec::new(),
            earlier_totals: Vec::new(),
        };
        for LanePlace { lane, bit } in map.places.as_flattened() {
            for mark in Mark::BOTH {
                map.lanes[usize::from(*lane)][mark].blocked &= !(1 << (FIRST_BIT + bit));
            }
        }
        for mark in Mark::BOTH {
            position.marks(mark).iter().for_each(|cell| map.toggle(mark, cell));
        }
        for (mark, cell) in position.free().iter().flat_map(|cell| Mark::BOTH.map(|m| (m, cell))) {
            let mut pattern = Pattern::default();
            for direction in 0..DIRECTIONS.len() {
                let (view, bit) = map.view(mark, cell, direction);
                pattern = pattern.with(direction, map.shapes.of(view, bit.into()));
            }
            map.patterns[cell.index()][mark] = pattern;
            let new = map.appraisals.of(pattern);
            map.totals[mark].enter(cell, new.threat);
            exchange(&mut map.totals[mark].inputs, &NO_INPUTS, &new.inputs);
        }
        map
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

    /// A Zobrist hash of the marks and the side to move.
    pub const fn hash(&self) -> u64 {
        self.hash ^ self.turn as u64
    }

    /// The last move of the side to move and of the other, if they were made on this map.
    pub fn last_moves(&self) -> [Option<Cell>; 2] {
        [1, 0].map(|age| self.played.iter().nth_back(age).map(|&(cell, _)| cell))
    }

    pub fn pattern(&self, mark: Mark, cell: Cell) -> Pattern {
        self.patterns[cell.index()][mark]
    }

    pub fn appraisal(&self, mark: Mark, cell: Cell) -> &Appraisal {
        self.appraisals.of(self.pattern(mark, cell))
    }

    /// The free cells where a mark would make exactly this threat.
    pub fn cells(&self, mark: Mark, threat: Threat) -> Cells {
        self.totals[mark].cells[threat as usize]
    }

    /// The number of free cells that make each threat.
    pub fn counts(&self, mark: Mark) -> [u16; Threat::COUNT] {
        self.totals[mark].counts
    }

    pub fn has(&self, mark: Mark, threat: Threat) -> bool {
        self.totals[mark].counts[threat as usize] > 0
    }

    /// The free cells where a mark would leave a way to complete a line.
    pub fn fours(&self, mark: Mark) -> Cells {
        let cells = |threat| self.cells(mark, threat);
        cells(Threat::Four) | cells(Threat::FourThree) | cells(Threat::Fork)
    }

    pub fn threes(&self, mark: Mark) -> Cells {
        self.cells(mark, Threat::OpenThree) | self.cells(mark, Threat::DoubleThree)
    }

    /// What a side's patterns add to the evaluation's units.
    pub fn inputs(&self, mark: Mark) -> &Inputs {
        &self.totals[mark].inputs
    }

    /// The cells that would complete a line for `mark` once it had played `cell`.
    pub fn finishers(&self, mark: Mark, cell: Cell) -> Cells {
        let mut found = Cells::NONE;
        for (direction, shape) in self.pattern(mark, cell).shapes().into_iter().enumerate() {
            if shape >= Shape::Four {
                let (view, bit) = self.view(mark, cell, direction);
                let bits = shape::finishers(self.rules, view, bit.into());
                set_bits(bits).for_each(|at| found.insert(self.along(cell, direction, bit, at)));
            }
        }
        found
    }

    pub fn play(&mut self, cell: Cell) {
        self.played.push((cell, self.journalled));
        let room = self.journalled + 4 * DIRECTIONS.len() * self.shapes.reach() as usize + 1;
        if self.journal.len() < room {
            self.journal.resize(room, (Mark::X, cell, Pattern::default()));
        }
        self.earlier_totals.push(self.totals);
        self.toggle(self.turn, cell);
        self.free.remove(cell);
        self.free_count -= 1;
        self.turn = self.turn.other();
        for mark in Mark::BOTH {
            let from = self.journalled;
            (0..DIRECTIONS.len()).for_each(|direction| self.refresh(mark, cell, direction));
            let (totals, patterns) = (&mut self.totals[mark], &self.patterns);
            let taken = self.appraisals.of(patterns[cell.index()][mark]);
            totals.leave(cell, taken.threat);
            exchange(&mut totals.inputs, &taken.inputs, &NO_INPUTS);
            for &(_, cell, old) in &self.journal[from..self.journalled] {
                let [old, new] =
                    [old, patterns[cell.index()][mark]].map(|pattern| self.appraisals.of(pattern));
                totals.leave(cell, old.threat);
                totals.enter(cell, new.threat);
                exchange(&mut totals.inputs, &old.inputs, &new.inputs);
            }
        }
    }

    pub fn take_back(&mut self) {
        let (cell, journal_length) = self.played.pop().expect("a move was played");
        self.totals = self.earlier_totals[self.played.len()];
        self.earlier_totals.truncate(self.played.len());
        // A cell is in line with the move in one direction only, so the order does not matter.
        for &(mark, cell, pattern) in &self.journal[journal_length..self.journalled] {
            self.patterns[cell.index()][mark] = pattern;
        }
        self.journalled = journal_length;
        self.turn = self.turn.other();
        self.free.insert(cell);
        self.free_count += 1;
        self.toggle(self.turn, cell);
    }

    /// Puts a mark into its lanes and the hash, or takes it out.
    fn toggle(&mut self, mark: Mark, cell: Cell) {
        self.hash ^= SplitMix64::seed_from_u64(2 * cell.index() as u64 + mark as u64).next_u64();
        for LanePlace { lane, bit } in self.places[cell.index()] {
            let views = &mut self.lanes[usize::from(lane)];
            views[mark].own ^= 1 << (FIRST_BIT + bit);
            views[mark.other()].blocked ^= 1 << (FIRST_BIT + bit);
        }
    }

    /// One side's view of a cell's lane in one direction, and the cell's bit in it.
    fn view(&self, mark: Mark, cell: Cell, direction: usize) -> (View, u8) {
        let LanePlace { lane, bit } = self.places[cell.index()][direction];
        (self.lanes[usize::from(lane)][mark], FIRST_BIT + bit)
    }

    /// Updates the free cells that can see a new mark: those within reach, up to the next block.
    #[inline]
    fn refresh(&mut self, mark: Mark, new: Cell, direction: usize) {
        let ((view, bit), reach) = (self.view(mark, new, direction), self.shapes.reach());
        let above = (view.blocked >> (bit + 1)).trailing_zeros().min(reach);
        let below = (view.blocked << (64 - bit)).leading_zeros().min(reach);
        let in_sight = ((2 << (above + below)) - 1) << (u32::from(bit) - below);
        let (step, mut journalled) = (self.step(direction), self.journalled);
        for at in set_bits(in_sight & !(view.own | view.blocked)) {
            let cell = new.index().wrapping_add_signed((at as isize - isize::from(bit)) * step);
            let pattern = &mut self.patterns[cell][mark];
            let old = std::mem::replace(pattern, pattern.with(direction, self.shapes.of(view, at)));
            // About half of them change, so a branch here would often be mispredicted.
            self.journal[journalled] = (mark, Cell::new(cell), old);
            journalled += usize::from(*pattern != old);
        }
        self.journalled = journalled;
    }

    /// From a cell's number to the next one's in this direction.
    const fn step(&self, direction: usize) -> isize {
        let (right, up) = DIRECTIONS[direction];
        up * self.rules.width() as isize + right
    }

    /// The cell at bit `to` of the lane in which `cell` is at bit `from`.
    fn along(&self, cell: Cell, direction: usize, from: u8, to: u32) -> Cell {
        let step = self.step(direction);
        Cell::new(cell.index().wrapping_add_signed((to as isize - isize::from(from)) * step))
    }
}

impl Totals {
    const fn enter(&mut self, cell: Cell, threat: Threat) {
        self.cells[threat as usize].insert(cell);
        self.counts[threat as usize] += 1;
    }

    const fn leave(&mut self, cell: Cell, threat: Threat) {
        self.cells[threat as usize].remove(cell);
        self.counts[threat as usize] -= 1;
    }
}

/// Out of line, where the compiler can see that the three do not overlap, and so uses vectors.
#[inline(never)]
fn exchange(sums: &mut Inputs, old: &Inputs, new: &Inputs) {
    for (sum, (&old, &new)) in sums.iter_mut().zip(old.iter().zip(new)) {
        *sum = sum.wrapping_sub(old).wrapping_add(new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{exact, random_games, rules};

    fn assert_is_fresh_and_true(map: &ThreatMap, position: &Position) {
        let fresh = ThreatMap::new(position);
        assert_eq!((map.totals, map.hash), (fresh.totals, fresh.hash), "{position}");
        let (mover, wins) = (position.turn(), position.completing(position.turn()));
        assert_eq!(map.cells(mover, Threat::Win), wins);
        for cell in position.free().iter().filter(|_| wins.is_empty()) {
            let finishers = position.after(cell).completing(mover);
            assert_eq!(map.finishers(mover, cell), finishers);
            assert_eq!(map.fours(mover).contains(cell), !finishers.is_empty());
            assert_eq!(map.cells(mover, Threat::Fork).contains(cell), finishers.len() > 1);
        }
    }

    #[test]
    fn after_moves_and_take_backs_it_equals_a_fresh_map_and_agrees_with_the_rules() {
        let boards = [(6, 6, 3), (9, 7, 5), (20, 3, 4), (4, 12, 7), (3, 20, 10), (3, 20, 20)];
        for rules in boards.into_iter().flat_map(|(w, h, k)| [rules(w, h, k), exact(w, h, k)]) {
            for game in random_games(rules).take(4) {
                let mut map = ThreatMap::new(&game.position_at(0));
                for (ply, &cell) in game.moves().iter().enumerate() {
                    map.play(map.free().iter().next().unwrap());
                    map.take_back();
                    assert_is_fresh_and_true(&map, &game.position_at(ply));
                    map.play(cell);
                }
            }
        }
    }
}
