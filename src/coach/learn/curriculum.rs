//! The path through Learn: the lessons for 3x3, their test, and the lessons for ultimate.

use std::collections::BTreeSet;

use super::{Lesson, lessons};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Lesson(&'static Lesson),
    Test,
}

impl Unit {
    pub fn all() -> Vec<Self> {
        [
            &lessons::CLASSIC.map(Self::Lesson)[..],
            &[Self::Test],
            &lessons::ULTIMATE.map(Self::Lesson),
        ]
        .concat()
    }

    /// How the file of progress names it, so it never changes.
    pub const fn id(self) -> &'static str {
        if let Self::Lesson(lesson) = self { lesson.id } else { "test" }
    }

    pub const fn title(self) -> &'static str {
        if let Self::Lesson(lesson) = self { lesson.title } else { "The test" }
    }

    pub fn following(self) -> Option<Self> {
        Self::all().into_iter().skip_while(|&unit| unit != self).nth(1)
    }
}

/// The ids of the units that a person has passed.
#[derive(Clone, Debug, Default)]
pub struct Passed(pub BTreeSet<String>);

impl Passed {
    pub fn has(&self, unit: Unit) -> bool {
        self.0.contains(unit.id())
    }

    /// The first that is not passed. Whoever has passed the test needs none of the lessons before it.
    pub fn next(&self) -> Option<Unit> {
        let mut needed =
            Unit::all().into_iter().skip_while(|&unit| unit != Unit::Test && self.has(Unit::Test));
        needed.find(|&unit| !self.has(unit))
    }
}
