//! The name that a person goes by. It is never taken from the login or the machine.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::game::{BySide, Mark};
use crate::text::printable;

/// A combining mark takes no column, so a name's bytes have a limit too.
const MAX_BYTES: usize = 160;

/// A person's name, which is up to 16 columns of printable text. It is empty for a person with no name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    /// The most columns of the terminal that a name may fill.
    pub const MAX_COLUMNS: usize = 16;

    /// Checks that a name can hold all of this text, including any spaces at its ends.
    pub fn check(text: &str) -> Result<(), &'static str> {
        let is_printable = printable(text) == text;
        if !is_printable || is_too_long(text) {
            return Err("a name must be printable text, up to 16 columns wide");
        }
        Ok(())
    }

    /// Returns the text of the name, or `None` for a person with no name.
    pub fn as_text(&self) -> Option<&str> {
        if self.is_empty() { None } else { Some(&self.0) }
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns whether two names are one person, because they differ at most in letter case.
    pub fn is_same_person(&self, other: &Self) -> bool {
        self.letters_without_case().eq(other.letters_without_case())
    }

    /// Returns a name that is equal for all the spellings of one person. It is only for use as a key.
    pub fn without_case(&self) -> Self {
        Self(self.letters_without_case().collect())
    }

    /// Going through both cases makes `ß` equal to `SS`, and a final sigma equal to any other.
    fn letters_without_case(&self) -> impl Iterator<Item = char> {
        self.0.chars().flat_map(char::to_lowercase).flat_map(char::to_uppercase)
    }
}

fn is_too_long(text: &str) -> bool {
    text.width() > Name::MAX_COLUMNS || text.len() > MAX_BYTES
}

impl BySide<Name> {
    /// Returns these two names with `person` as X's. If that person was O, the two change places.
    pub fn with_x_name(&self, person: Name) -> Self {
        let was_second = !person.is_empty() && person.is_same_person(&self[Mark::O]);
        let second = if was_second { &self[Mark::X] } else { &self[Mark::O] };
        Self::new(person, second.clone())
    }
}

impl From<String> for Name {
    /// Makes a name of text from a file or another machine. It keeps as much as fits, with control
    /// characters spelled out.
    fn from(text: String) -> Self {
        let beginning: String = text.trim().chars().take(MAX_BYTES).collect();
        let mut name = printable(&beginning);
        while is_too_long(&name) {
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
        let text = text.trim();
        Self::check(text)?;
        Ok(Self(text.to_owned()))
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

    #[test]
    fn names_that_differ_only_in_case_are_one_person() {
        let name = |text: &str| text.parse::<Name>().unwrap();
        for (one, other) in [("Ana", "aNA"), ("ZOË", "Zoë"), ("Groß", "GROSS"), ("Νίκος", "ΝΊΚΟΣ")]
        {
            assert!(name(one).is_same_person(&name(other)), "{one}");
            assert_eq!(name(one).without_case(), name(other).without_case());
        }
        for (one, other) in [("Ana", "Anna"), ("Zoë", "Zoe"), ("Ana", "")] {
            assert!(!name(one).is_same_person(&name(other)), "{one}");
        }
    }
}
