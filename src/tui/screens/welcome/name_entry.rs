//! Giving a side its name: by typing it, or by picking someone who has played before.

use itertools::Itertools;
use tui_input::InputRequest;

use crate::game::Mark;
use crate::players::Name;
use crate::tui::drawing::{as_sentence, first_that_fits};
use crate::tui::input::{Direction, TextField};
use crate::tui::model::Session;

/// The field has room for the longest name and the cursor.
const FIELD_WIDTH: usize = Name::MAX_COLUMNS + 1;

/// The name of one side while it is being chosen.
pub struct NameEntry {
    pub side: Mark,
    field: TextField,
    source: NameSource,
}

/// Says how the field came to hold its present text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NameSource {
    /// It is the name that the side already had.
    Unchanged,
    /// It was picked with Up or Down.
    Picked,
    /// The person has typed or edited it.
    Edited,
}

impl NameEntry {
    pub fn new(side: Mark, session: &Session) -> Self {
        let field = TextField::with_text(session.settings.setup.names[side].to_string());
        Self { side, field, source: NameSource::Unchanged }
    }

    /// Returns whether the name was picked with Up or Down, and has not been edited since.
    pub fn was_picked(&self) -> bool {
        self.source == NameSource::Picked
    }

    pub fn name(&self) -> Name {
        Name::from(self.field.text().to_owned())
    }

    /// Edits the name, or warns if a name cannot hold the result. A space is taken only after a word.
    ///
    /// Typing replaces a name that was offered, since it is usually someone else's. Any other editing key
    /// keeps that name, so that it can be corrected.
    pub fn edit(&mut self, edit: InputRequest, session: &mut Session) {
        let is_typing = matches!(edit, InputRequest::InsertChar(_));
        let holds_offered_name = self.source != NameSource::Edited;
        let edited = if is_typing && holds_offered_name {
            TextField::default().after(edit)
        } else {
            self.field.after(edit)
        };
        let has_stray_space = edited.text().starts_with(' ') || edited.text().contains("  ");
        if edit == InputRequest::InsertChar(' ') && has_stray_space {
            return;
        }
        match Name::check(edited.text()) {
            Ok(()) => {
                self.field = edited;
                self.source = NameSource::Edited;
            }
            Err(why) => session.warn(as_sentence(why)),
        }
    }

    /// Replaces the name with the next or the previous of those who have played before.
    pub fn pick(&mut self, direction: Direction, session: &Session) {
        if !self.has_choices(session) {
            return;
        }
        let choices = self.choices(session);
        let typed = self.name();
        let listed = choices.iter().find(|choice| choice.is_same_person(&typed));
        let picked = direction.cycle(&choices, &listed.cloned().unwrap_or_default());

        self.field = TextField::with_text(picked.to_string());
        self.source = NameSource::Picked;
    }

    /// Says whether there is anybody to pick.
    pub fn has_choices(&self, session: &Session) -> bool {
        self.choices(session).len() > 1
    }

    /// Returns the names that can be picked, with the most recent first and no name last.
    fn choices(&self, session: &Session) -> Vec<Name> {
        let mut choices = session.people.known().to_vec();
        if self.side == Mark::O {
            choices.retain(|name| !name.is_same_person(session.person()));
        }
        choices.push(Name::default());
        choices
    }

    /// Returns what the row shows in place of its value.
    pub fn value(&self) -> String {
        self.field.with_cursor_sign(FIELD_WIDTH)
    }

    /// Returns the row's note, in at most `width` columns.
    pub fn note(&self, session: &Session, width: u16) -> String {
        if !self.has_choices(session) {
            return "Type it, then press Enter".into();
        }
        let choices = self.choices(session);
        let list = choices.iter().map(|name| name.as_text().unwrap_or("no name")).join(", ");
        let longest_first = [
            format!("Type it, or ↑↓ for {list}"),
            format!("↑↓ {list}"),
            "Type it, or ↑↓ for an earlier name".into(),
        ];
        first_that_fits(longest_first, width)
    }
}
