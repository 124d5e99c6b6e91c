//! The name that a person goes by. It is never taken from the login or the machine.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

const MOST_COLUMNS: usize = 16;
/// A combining mark takes no column, so the bytes have a limit too.
const MOST_BYTES: usize = 160;

/// Up to 16 columns of printable text. The empty one is no name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub fn get(&self) -> Option<&str> {
        (!self.is_empty()).then_some(&self.0)
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// From a file or another machine: as much as fits, with control characters spelled out.
impl From<String> for Name {
    fn from(text: String) -> Self {
        let mut name = printable(&String::from_iter(text.trim().chars().take(MOST_BYTES)));
        while name.width() > MOST_COLUMNS || name.len() > MOST_BYTES {
            name.pop();
        }
        Self(name.trim_end().into())
    }
}

/// From a person, who is told if it will not do.
impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = Self::from(text.to_owned());
        (name.0 == text.trim())
            .then_some(name)
            .ok_or("a name is up to 16 columns of printable text")
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_is_refused_where_a_received_one_is_cut_down() {
        for (text, kept) in
            [("a\x1b[2J", r"a\u{1b}[2J"), ("一二三四五六七八九", "一二三四五六七八")]
        {
            assert!(text.parse::<Name>().is_err());
            assert_eq!(Name::from(text.to_owned()).get(), Some(kept));
        }
        assert_eq!(" Zoë K ".parse::<Name>().unwrap().get(), Some("Zoë K"));
    }
}
