//! What one mark on a free cell would make in one direction.
//!
//! The names are those of five in a row, whatever the line length: a "four" lacks one mark, a
//! "three" two, and a "two" three. A mark that is alone in its lines is a "one".

use crate::game::Rules;

/// From weakest to strongest. The ones and twos differ in how many lines could still hold them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum Shape {
    Dead,
    ClosedOne,
    OpenOne,
    FreeOne,
    ClosedTwo,
    LooseTwo,
    BrokenTwo,
    OpenTwo,
    FreeTwo,
    ClosedThree,
    LooseThree,
    /// One more mark makes an open four.
    OpenThree,
    /// It does so in two ways.
    FreeThree,
    Four,
    /// Two different cells would each complete a line.
    OpenFour,
    Five,
}

use Shape::*;

/// One side's view along a lane, a bit for each cell.
#[derive(Clone, Copy)]
pub struct View {
    pub own: u64,
    /// The other side's marks, and all that lies off the board.
    pub blocked: u64,
}

/// Works shapes out from the rules, and remembers them.
pub struct Shapes {
    rules: Rules,
    /// How far from a cell a mark can change its shape.
    reach: u32,
    /// Empty for lines so long that it would not fit.
    known: Vec<Option<Shape>>,
}

impl Shapes {
    pub fn new(rules: Rules) -> Self {
        let reach = (rules.win() - usize::from(rules.is_line(rules.win() + 1))) as u32;
        let known = vec![None; if reach <= 8 { 4 << (2 * reach) } else { 0 }];
        Self { rules, reach, known }
    }

    pub const fn reach(&self) -> u32 {
        self.reach
    }

    /// The shape of a mark on bit `at`, which must be above the reach.
    #[inline]
    pub fn of(&mut self, view: View, at: u32) -> Shape {
        // Nothing beyond the nearest block matters, so each half of the key is the marks up to
        // there, and then one bit for the block.
        let (reach, low) = (self.reach, at - self.reach - 1);
        let half = (2 << reach) - 1;
        let ahead = 1 << (view.blocked >> (at + 1) | 1 << reach).trailing_zeros();
        let ahead = view.own >> (at + 1) & (ahead - 1) | ahead;
        let behind: u64 = 1 << (view.blocked >> low & half | 1).ilog2();
        let behind = view.own >> low & half & behind.wrapping_neg() | behind;
        match self.known.get_mut((ahead << (reach + 1) | behind) as usize) {
            Some(Some(shape)) => *shape,
            Some(unknown) => *unknown.insert(classify(self.rules, view, at)),
            None => classify(self.rules, view, at),
        }
    }
}

/// The cells that each line through `at` would still lack after a mark there.
fn gaps(rules: Rules, view: View, at: u32) -> impl Iterator<Item = u64> + Clone {
    let (win, own) = (rules.win() as u32, view.own | 1 << at);
    (at + 1 - win..=at).filter_map(move |start| {
        let line = ((1 << win) - 1) << start;
        let is_flanked = (line << 1 | line >> 1) & !line & own != 0;
        let counts = rules.is_line(rules.win() + usize::from(is_flanked));
        (counts && line & view.blocked == 0).then_some(line & !own)
    })
}

/// The cells that would complete a line through `at`, after a mark there.
pub fn finishers(rules: Rules, view: View, at: u32) -> u64 {
    gaps(rules, view, at).filter(|gap| gap.is_power_of_two()).fold(0, |all, gap| all | gap)
}

#[cold]
fn classify(rules: Rules, view: View, at: u32) -> Shape {
    let gaps = gaps(rules, view, at);
    let Some(lacks) = gaps.clone().map(u64::count_ones).min() else { return Dead };
    let nearest = gaps.clone().filter(|gap| gap.count_ones() == lacks);
    let has_room = gaps.count() >= 3;
    let is_alone = lacks as usize + 1 == rules.win();
    match (lacks, nearest.clone().count()) {
        (0, _) => Five,
        (1, _) if finishers(rules, view, at).count_ones() > 1 => OpenFour,
        (1, _) => Four,
        (2, _) => {
            let wanted = nearest.fold(0, |all, gap| all | gap);
            let opens = |&bit: &u32| {
                let view = View { own: view.own | 1 << bit, ..view };
                wanted >> bit & 1 == 1 && finishers(rules, view, at).count_ones() > 1
            };
            match (0..u64::BITS).filter(opens).count() {
                0 if has_room => LooseThree,
                0 => ClosedThree,
                1 => OpenThree,
                _ => FreeThree,
            }
        }
        (3 | 4, 1 | 2) if is_alone => ClosedOne,
        (3 | 4, 3 | 4) if is_alone => OpenOne,
        (3, 1) if has_room => LooseTwo,
        (3, 1) => ClosedTwo,
        (3, 2) => BrokenTwo,
        (3, 3) => OpenTwo,
        (3, _) => FreeTwo,
        // A longer line is told apart by its marks, so that there is something to build on.
        (4, _) => FreeOne,
        _ if is_alone => ClosedOne,
        _ => OpenOne,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{exact, rules};

    /// `*` is the cell in question, and the lane ends where the text does.
    fn shape(rules: Rules, lane: &str) -> Shape {
        let bits = |wanted: &str| -> u64 {
            (8..).zip(lane.chars()).map(|(bit, c)| u64::from(wanted.contains(c)) << bit).sum()
        };
        let view = View { own: bits("x"), blocked: !bits("x.*") };
        Shapes::new(rules).of(view, bits("*").trailing_zeros())
    }

    #[test]
    fn lanes_have_the_shapes_that_players_call_them() {
        for (lane, free_style, exactly_five) in [
            ("o.x*.o", Dead, Dead),
            ("...x*...", FreeTwo, FreeTwo),
            ("oxx*..", ClosedThree, ClosedThree),
            (".x.x*.", OpenThree, OpenThree),
            ("..xx*..", FreeThree, FreeThree),
            ("oxxx*.", Four, Four),
            ("x.x*x.x", OpenFour, OpenFour),
            ("x.xx*x..", OpenFour, Four),
            ("xxx*xx", Five, Dead),
        ] {
            assert_eq!(shape(rules(15, 15, 5), lane), free_style, "{lane}");
            assert_eq!(shape(exact(15, 15, 5), lane), exactly_five, "{lane}");
        }
    }
}
