//! How the coach names cells and sides, which depends on whom it speaks to.

use crate::game::{BySide, Labels, Mark};

#[derive(Clone, Debug)]
pub struct Perspective {
    pub labels: Labels,
    /// The side of the person who is spoken to, if there is only one.
    pub you: Option<Mark>,
    /// A side with no name is called X or O.
    pub names: BySide<String>,
}

impl Perspective {
    /// For an onlooker.
    pub fn new(labels: Labels) -> Self {
        Self { labels, you: None, names: BySide::default() }
    }

    pub fn to(you: Mark, labels: Labels) -> Self {
        Self { you: Some(you), ..Self::new(labels) }
    }

    pub fn is_you(&self, side: Mark) -> bool {
        self.you == Some(side)
    }

    /// `you`, `Ann` or `X`.
    pub fn who(&self, side: Mark) -> String {
        match &*self.names[side] {
            _ if self.is_you(side) => "you".into(),
            "" => side.to_string(),
            name => name.into(),
        }
    }

    /// The same at the start of a sentence.
    pub fn subject(&self, side: Mark) -> String {
        if self.is_you(side) { "You".into() } else { self.who(side) }
    }

    pub fn whose(&self, side: Mark) -> String {
        if self.is_you(side) { "your".into() } else { format!("{}'s", self.who(side)) }
    }

    /// `you play` or `X plays`.
    pub fn does(&self, side: Mark, verb: &str) -> String {
        format!("{} {verb}{}", self.who(side), if self.is_you(side) { "" } else { "s" })
    }
}
