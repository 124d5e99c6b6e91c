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
}

impl RuleFields {
    /// As the columns of CSV.
    pub const COLUMNS: &str = "width,height,win,misere,overline";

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
            ..self.with_size(self.size().or(base.size()))
        }
    }
}

impl Rules {
    /// Only the fields, beside the size, that differ from their usual values.
    pub fn unusual_fields(self) -> RuleFields {
        RuleFields {
            win: Some(self.win())
                .filter(|&win| win != Self::usual_win(self.width(), self.height())),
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

    pub fn all_fields(self) -> RuleFields {
        RuleFields { overline: Some(self.overline()), ..self.fields() }
    }
}
