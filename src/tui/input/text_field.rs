//! A line of text that is being typed, such as a name or a code. `tui-input` does the editing.

use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthStr;

/// The sign for the cursor after the last character.
const CURSOR_AT_END: char = '_';
/// The sign for the cursor before a character.
const CURSOR_WITHIN: char = '│';

#[derive(Clone, Default)]
pub struct TextField {
    input: Input,
}

impl TextField {
    /// Returns a field that holds this text, with the cursor at its end.
    pub fn with_text(text: String) -> Self {
        Self { input: Input::new(text) }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Returns the field as it would be after an edit, so that the result can be checked before it is
    /// accepted.
    pub fn after(&self, edit: InputRequest) -> Self {
        let mut edited = self.clone();
        edited.input.handle(edit);
        edited
    }

    /// Returns the text with a sign for the cursor, in at most `width` columns. Of a longer text it
    /// returns the part around the cursor.
    pub fn with_cursor_sign(&self, width: usize) -> String {
        let mut before: String = self.text().chars().take(self.input.cursor()).collect();
        let mut after = self.text()[before.len()..].to_owned();
        let cursor = if after.is_empty() { CURSOR_AT_END } else { CURSOR_WITHIN };

        let room = width.saturating_sub(1);
        while before.width() > room {
            before.remove(0);
        }
        while before.width() + after.width() > room {
            after.pop();
        }
        format!("{before}{cursor}{after}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_shown_around_the_cursor() {
        let field = TextField::with_text("0123456789".into());
        assert_eq!(field.with_cursor_sign(20), "0123456789_");
        assert_eq!(field.with_cursor_sign(5), "6789_");
        assert_eq!(field.after(InputRequest::GoToStart).with_cursor_sign(5), "│0123");
        assert_eq!(field.after(InputRequest::SetCursor(2)).with_cursor_sign(5), "01│23");
    }
}
