//! Defines the one form in which command-line options, files and data output spell the rules.
//!
//! A *run* is an unbroken sequence of one side's marks, and a *line* is a run that is long enough
//! to end the game. An *overline* is a run that is longer than a line needs to be.

use serde::{Deserialize, Serialize};

use super::{Rules, RulesError};

/// Holds the rules as they were written, before [`Rules::new`] has checked them. A field that is
/// left out takes its usual value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<usize>,
    /// A line needs this many marks in a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win: Option<usize>,
    /// If this is true, the side that completes a line loses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misere: Option<bool>,
    /// If this is false, a run that is longer than `win` is not a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overline: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ultimate: Option<bool>,
    /// If this is true, a game of ultimate with no line goes to the side that won more boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_boards: Option<bool>,
}

impl RuleFields {
    /// Returns the header of a CSV table that has the rules and some `other_columns`. The rules
    /// that a later release added come last, so that the older columns keep their places.
    pub fn csv_header(other_columns: &str) -> String {
        format!("width,height,win,misere,overline,{other_columns},ultimate,most_boards")
    }

    /// Returns fields that give a size and leave everything else out.
    pub fn of_size(width: usize, height: usize) -> Self {
        Self { width: Some(width), height: Some(height), ..Self::default() }
    }

    /// Returns the width and the height, if both are given.
    pub fn size(self) -> Option<(usize, usize)> {
        Some((self.width?, self.height?))
    }

    /// Returns the same fields with this width and height. `None` leaves the size out.
    pub fn with_size(self, size: Option<(usize, usize)>) -> Self {
        let (width, height) = size.unzip();
        Self { width, height, ..self }
    }

    /// Fills in whatever these fields leave out from `defaults`. The width and the height are only
    /// ever taken together.
    pub fn with_defaults(self, defaults: Self) -> Self {
        let size = self.size().or(defaults.size());
        let (width, height) = size.unzip();
        Self {
            width,
            height,
            win: self.win.or(defaults.win),
            misere: self.misere.or(defaults.misere),
            overline: self.overline.or(defaults.overline),
            ultimate: self.ultimate.or(defaults.ultimate),
            most_boards: self.most_boards.or(defaults.most_boards),
        }
    }
}

impl Rules {
    /// Returns the rules as they are stored. The size, the line length and misère are always given,
    /// and the other fields only where they differ from their usual values.
    pub fn fields(self) -> RuleFields {
        let mut fields = self.every_field();
        if self.overline_counts() {
            fields.overline = None;
        }
        if !self.is_ultimate() {
            fields.ultimate = None;
        }
        if !self.most_boards_wins() {
            fields.most_boards = None;
        }
        fields
    }

    /// Returns the rules with no field left out, as a row of CSV or a review needs them.
    pub fn every_field(self) -> RuleFields {
        RuleFields {
            width: Some(self.width()),
            height: Some(self.height()),
            win: Some(self.line_length()),
            misere: Some(self.is_misere()),
            overline: Some(self.overline_counts()),
            ultimate: Some(self.is_ultimate()),
            most_boards: Some(self.most_boards_wins()),
        }
    }
}

impl From<Rules> for RuleFields {
    fn from(rules: Rules) -> Self {
        rules.fields()
    }
}

impl TryFrom<RuleFields> for Rules {
    type Error = RulesError;

    fn try_from(fields: RuleFields) -> Result<Self, RulesError> {
        Self::new(fields)
    }
}
