//! A sentence names the cells and the sides differently depending on who reads it.

use crate::game::{BySide, Labels, Mark};

/// A perspective says what to call the cells and the two sides for one reader.
#[derive(Clone, Debug)]
pub struct Perspective {
    pub labels: Labels,
    /// The reader plays this side, and is called "you". It is `None` for an onlooker, and when the
    /// people who play both sides are reading.
    pub you: Option<Mark>,
    /// A side whose name is empty is called X or O.
    pub names: BySide<String>,
}

impl Perspective {
    /// Returns the perspective of an onlooker, who calls the sides X and O.
    pub fn onlooker(labels: Labels) -> Self {
        Self { labels, you: None, names: BySide::default() }
    }

    /// Returns the perspective of the person who plays the side `you`.
    pub fn of_player(you: Mark, labels: Labels) -> Self {
        Self { you: Some(you), ..Self::onlooker(labels) }
    }

    pub fn is_you(&self, side: Mark) -> bool {
        self.you == Some(side)
    }

    /// Returns what a side is called in the middle of a sentence: `you`, `Ann` or `X`.
    pub fn name_of(&self, side: Mark) -> String {
        if self.is_you(side) {
            return "you".into();
        }
        let name = &self.names[side];
        if name.is_empty() { side.to_string() } else { name.clone() }
    }

    /// Returns what a side is called at the start of a sentence: `You`, `Ann` or `X`.
    pub fn capitalised_name_of(&self, side: Mark) -> String {
        if self.is_you(side) { "You".into() } else { self.name_of(side) }
    }

    /// Returns a side's possessive: `your`, `Ann's` or `X's`.
    pub fn possessive_of(&self, side: Mark) -> String {
        if self.is_you(side) { "your".into() } else { format!("{}'s", self.name_of(side)) }
    }

    /// Returns a side's name followed by a regular verb that agrees with it: `you play` or `X plays`.
    pub fn with_verb(&self, side: Mark, verb: &str) -> String {
        if self.is_you(side) {
            format!("you {verb}")
        } else {
            format!("{} {verb}s", self.name_of(side))
        }
    }
}
