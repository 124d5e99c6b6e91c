//! A position as the search sees it: for each side and free cell, what a mark there would make.
//! A move updates only the cells in line with it, and is taken back from a journal.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::shape::{self, CellPatterns, Ray, Threat};
use crate::game::{BySide, Cell, Cells, DIRECTIONS, Mark, Position, Rules};

/// The lines through one cell in one direction: they start on consecutive cells.
#[derive(Clone, Copy)]
struct Span {
    start: u16,
    step: u8,
    lines: u8,
}

impl Span {
    fn cell(self, offset: usize) -> Cell {
        Cell::new(usize::from(self.start) + offset * usize::from(self.step))
    }
}

pub struct ThreatMap {
    rules: Rules,
    turn: Mark,
    free: Cells,
    hash: u64,
    spans: Vec<[Span; 4]>,
    /// The marks in each line, by its first cell and its direction.
    marks: Vec<[BySide<u8>; 4]>,
    /// What a line with so many marks adds to its cells.
    credits: Vec<Ray>,
    patterns: Vec<BySide<CellPatterns>>,
    graded: BySide<[Cells; 5]>,
    worth: BySide<i32>,
    journal: Vec<(Mark, Cell, CellPatterns)>,
    /// Each move, and the journal's length before it.
    played: Vec<(Cell, usize)>,
}

impl ThreatMap {
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        let spans = rules.cells().iter().map(|cell| DIRECTIONS.map(|way| span(rules, cell, way)));
        let mut map = Self {
            rules,
            turn: position.turn(),
            free: rules.cells(),
            hash: 0,
            spans: spans.collect(),
            marks: vec![Default::default(); rules.cell_count()],
            credits: (0..=rules.win()).map(|marks| shape::credit(marks, rules.win())).collect(),
            patterns: vec![BySide::default(); rules.cell_count()],
            graded: BySide::default(),
            worth: BySide::default(),
            journal: Vec::new(),
            played: Vec::new(),
        };
        for mark in Mark::BOTH {
            for cell in rules.cells().iter() {
                let rays =
                    map.spans[cell.index()].map(|span| Ray::from(span.lines) * map.credits[0]);
                map.set(mark, cell, CellPatterns::new(rays));
            }
        }
        for mark in Mark::BOTH {
            position.marks(mark).iter().for_each(|cell| map.place(mark, cell));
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

    pub const fn hash(&self) -> u64 {
        self.hash
    }

    /// The free cells where a mark would make exactly this grade, which is not `Quiet`.
    pub fn graded(&self, mark: Mark, grade: Threat) -> Cells {
        self.graded[mark][grade as usize]
    }

    /// The free cells where a mark would make a four, or two.
    pub fn fours(&self, mark: Mark) -> Cells {
        self.graded(mark, Threat::Four) | self.graded(mark, Threat::Fork)
    }

    pub fn worth(&self, mark: Mark, cell: Cell) -> i32 {
        self.patterns[cell.index()][mark].worth.into()
    }

    pub fn total_worth(&self, mark: Mark) -> i32 {
        self.worth[mark]
    }

    pub fn promise(&self, mark: Mark, cell: Cell) -> i32 {
        self.patterns[cell.index()][mark].promise()
    }

    /// The cells that would complete a line for `mark` once it had played `cell`.
    pub fn finishers(&self, mark: Mark, cell: Cell) -> Cells {
        let (win, mut found) = (self.rules.win(), Cells::NONE);
        for (direction, span) in self.spans[cell.index()].into_iter().enumerate() {
            for line in 0..span.lines.into() {
                let marks = self.marks[span.cell(line).index()][direction];
                if marks[mark.other()] == 0 && usize::from(marks[mark]) + 2 == win {
                    (line..line + win).for_each(|offset| found.insert(span.cell(offset)));
                }
            }
        }
        (found & self.free) - cell.into()
    }

    pub fn play(&mut self, cell: Cell) {
        self.played.push((cell, self.journal.len()));
        self.place(self.turn, cell);
        self.turn = self.turn.other();
    }

    pub fn take_back(&mut self) {
        let (cell, journal_length) = self.played.pop().expect("a move was played");
        self.turn = self.turn.other();
        for index in (journal_length..self.journal.len()).rev() {
            let (mark, cell, patterns) = self.journal[index];
            self.set(mark, cell, patterns);
        }
        self.journal.truncate(journal_length);
        for (direction, span) in self.spans[cell.index()].into_iter().enumerate() {
            for line in 0..span.lines.into() {
                self.marks[span.cell(line).index()][direction][self.turn] -= 1;
            }
        }
        self.free.insert(cell);
        self.hash ^= zobrist(self.turn, cell);
    }

    fn place(&mut self, mark: Mark, cell: Cell) {
        self.free.remove(cell);
        self.hash ^= zobrist(mark, cell);
        Mark::BOTH.into_iter().for_each(|side| self.record(side, cell, CellPatterns::default()));
        for direction in 0..DIRECTIONS.len() {
            self.update_span(mark, self.spans[cell.index()][direction], direction);
        }
    }

    /// Counts a new mark in each line of the span, and passes the change on to their cells.
    fn update_span(&mut self, mark: Mark, span: Span, direction: usize) {
        let (win, lines) = (self.rules.win(), usize::from(span.lines));
        // Each line's change begins at its first cell and ends after its last.
        let mut steps = BySide::<[Ray; *Rules::SIDES.end() + 1]>::default();
        for line in 0..lines {
            let marks = &mut self.marks[span.cell(line).index()][direction];
            let (own, other) = (usize::from(marks[mark]), usize::from(marks[mark.other()]));
            marks[mark] += 1;
            let grown =
                if other == 0 { self.credits[own + 1].wrapping_sub(self.credits[own]) } else { 0 };
            let blocked = if own == 0 { self.credits[other].wrapping_neg() } else { 0 };
            for (side, change) in [(mark, grown), (mark.other(), blocked)] {
                steps[side][line] = steps[side][line].wrapping_add(change);
                steps[side][line + win] = steps[side][line + win].wrapping_sub(change);
            }
        }
        for side in Mark::BOTH {
            let mut change: Ray = 0;
            for offset in 0..lines + win - 1 {
                change = change.wrapping_add(steps[side][offset]);
                let cell = span.cell(offset);
                if change != 0 && self.free.contains(cell) {
                    let mut rays = self.patterns[cell.index()][side].rays;
                    rays[direction] = rays[direction].wrapping_add(change);
                    self.record(side, cell, CellPatterns::new(rays));
                }
            }
        }
    }

    fn record(&mut self, mark: Mark, cell: Cell, patterns: CellPatterns) {
        let old = self.set(mark, cell, patterns);
        self.journal.push((mark, cell, old));
    }

    /// The one place that changes a patterns, so that the totals and the sets stay in step.
    fn set(&mut self, mark: Mark, cell: Cell, new: CellPatterns) -> CellPatterns {
        let old = std::mem::replace(&mut self.patterns[cell.index()][mark], new);
        self.worth[mark] += i32::from(new.worth - old.worth);
        if new.grade != old.grade {
            self.graded[mark][old.grade as usize].remove(cell);
            self.graded[mark][new.grade as usize].insert(cell);
        }
        old
    }
}

fn span(rules: Rules, cell: Cell, (right, up): (isize, isize)) -> Span {
    let reach = |step| rules.ray(cell, step).take(rules.win() - 1).count();
    let (behind, ahead) = (reach((-right, -up)), reach((right, up)));
    let step = (up * rules.width() as isize + right) as usize;
    let lines = (behind + ahead + 2).saturating_sub(rules.win());
    Span { start: (cell.index() - behind * step) as u16, step: step as u8, lines: lines as u8 }
}

fn zobrist(mark: Mark, cell: Cell) -> u64 {
    SplitMix64::seed_from_u64(2 * cell.index() as u64 + mark as u64).next_u64()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{random_games, rules};

    #[test]
    fn its_wins_and_fours_are_those_of_the_rules_after_moves_and_take_backs() {
        for rules in [rules(6, 6, 3), rules(9, 7, 5), rules(19, 3, 4), rules(4, 12, 7)] {
            for game in random_games(rules).take(10) {
                let mut map = ThreatMap::new(&game.position_at(0));
                game.moves().iter().for_each(|&cell| map.play(cell));
                for ply in (0..game.moves().len()).rev() {
                    map.take_back();
                    let position = game.position_at(ply);
                    let (mover, wins) = (position.turn(), position.completing(position.turn()));
                    assert_eq!(map.graded(mover, Threat::Win), wins);
                    assert_eq!(map.worth, ThreatMap::new(&position).worth);
                    for cell in position.free().iter().filter(|_| wins.is_empty()) {
                        let finishers = position.after(cell).completing(mover);
                        assert_eq!(map.finishers(mover, cell), finishers);
                        assert_eq!(map.fours(mover).contains(cell), !finishers.is_empty());
                    }
                }
            }
        }
    }
}
