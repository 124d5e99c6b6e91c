//! The one form in which options, files and data spell the rules.

use serde::{Deserialize, Serialize};

use super::{Rules, RulesError};

/// A field that is left out has its usual value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misere: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overline: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ultimate: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_boards: Option<bool>,
}

impl RuleFields {
    /// The columns of a CSV table that spells the rules. A later release's come after the `others`.
    pub fn columns(others: &str) -> String {
        format!("width,height,win,misere,overline,{others},ultimate,most_boards")
    }

    pub fn of_size(width: usize, height: usize) -> Self {
        Self::default().with_size(Some((width, height)))
    }

    pub fn size(self) -> Option<(usize, usize)> {
        self.width.zip(self.height)
    }

    pub fn with_size(self, size: Option<(usize, usize)>) -> Self {
        let (width, height) = size.unzip();
        Self { width, height, ..self }
    }

    /// Takes from `base` whatever is left out here.
    pub fn or(self, base: Self) -> Self {
        Self {
            win: self.win.or(base.win),
            misere: self.misere.or(base.misere),
            overline: self.overline.or(base.overline),
            ultimate: self.ultimate.or(base.ultimate),
            most_boards: self.most_boards.or(base.most_boards),
            ..self.with_size(self.size().or(base.size()))
        }
    }
}

impl Rules {
    /// The size, the line length and misère, and whatever else differs from its usual value.
    pub fn fields(self) -> RuleFields {
        let every = self.every_field();
        RuleFields {
            overline: every.overline.filter(|&overline| !overline),
            ultimate: every.ultimate.filter(|&ultimate| ultimate),
            most_boards: every.most_boards.filter(|&most_boards| most_boards),
            ..every
        }
    }

    /// For the columns of CSV, and for a review.
    pub fn every_field(self) -> RuleFields {
        RuleFields {
            win: Some(self.win()),
            misere: Some(self.misere()),
            overline: Some(self.overline()),
            ultimate: Some(self.is_ultimate()),
            most_boards: Some(self.most_boards()),
            ..RuleFields::of_size(self.width(), self.height())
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
