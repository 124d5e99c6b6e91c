//! The name that a person goes by. It is never taken from the login or the machine.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// The most columns of the terminal that a name may fill.
const MAX_COLUMNS: usize = 16;
/// A combining mark takes no column, so a name's bytes have a limit too.
const MAX_BYTES: usize = 160;

/// A person's name, which is up to 16 columns of printable text. It is empty for a person with no name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    /// Returns the text of the name, or `None` for a person with no name.
    pub fn as_text(&self) -> Option<&str> {
        if self.is_empty() { None } else { Some(&self.0) }
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for Name {
    /// Makes a name of text from a file or another machine. It keeps as much as fits, with control
    /// characters spelled out.
    fn from(text: String) -> Self {
        let beginning: String = text.trim().chars().take(MAX_BYTES).collect();
        let mut name = printable(&beginning);
        while name.width() > MAX_COLUMNS || name.len() > MAX_BYTES {
            name.pop();
        }
        Self(name.trim_end().to_owned())
    }
}

impl FromStr for Name {
    type Err = &'static str;

    /// Makes a name of text that a person typed. Text that would have to be changed is refused, so
    /// that the person can be told.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = Self::from(text.to_owned());
        if name.0 != text.trim() {
            return Err("a name is up to 16 columns of printable text");
        }
        Ok(name)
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
        let with_an_escape = ("a\x1b[2J", r"a\u{1b}[2J");
        let too_wide = ("一二三四五六七八九", "一二三四五六七八");
        for (text, kept) in [with_an_escape, too_wide] {
            assert!(text.parse::<Name>().is_err());
            assert_eq!(Name::from(text.to_owned()).as_text(), Some(kept));
        }

        let typed: Name = " Zoë K ".parse().unwrap();
        assert_eq!(typed.as_text(), Some("Zoë K"));
    }
}
