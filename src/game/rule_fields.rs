//! The one form in which options, files and data spell the rules.

use serde::{Deserialize, Serialize};

use super::Rules;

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
    /// Only the fields, beside the size, that differ from their usual values.
    pub fn unusual_fields(self) -> RuleFields {
        let is_usual =
            self.is_ultimate() || self.win() == Self::usual_win(self.width(), self.height());
        RuleFields {
            win: (!is_usual).then_some(self.win()),
            ultimate: self.is_ultimate().then_some(true),
            most_boards: self.most_boards().then_some(true),
            misere: self.misere().then_some(true),
            overline: (!self.overline()).then_some(false),
            ..RuleFields::default()
        }
    }

    /// The fields that data always has, and the unusual ones.
    pub fn fields(self) -> RuleFields {
        let always = RuleFields {
            win: Some(self.win()),
            misere: Some(self.misere()),
            ..self.unusual_fields()
        };
        always.with_size(Some((self.width(), self.height())))
    }

    /// As reviews and progress in puzzles have always spelled them.
    pub fn fields_with_overline(self) -> RuleFields {
        RuleFields { overline: Some(self.overline()), ..self.fields() }
    }

    pub fn every_field(self) -> RuleFields {
        let (ultimate, most_boards) = (Some(self.is_ultimate()), Some(self.most_boards()));
        RuleFields { ultimate, most_boards, ..self.fields_with_overline() }
    }
}
