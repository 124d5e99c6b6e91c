//! The lobby, which gets two machines together. It takes a code, or shows the session's link while that
//! waits for the other side.

use ratatui::prelude::*;
use tui_input::InputRequest;

use super::{Screen, Transition, friend_status};
use crate::net::{Hosting, Invitation, Offer, Role};
use crate::text::printable;
use crate::tui::drawing::{Surface, as_sentence, theme, wrap_lines};
use crate::tui::input::{Action, Context, Hint, TextField, keymap};
use crate::tui::model::{LinkEffect, LinkState, OnFailure, Session};
use crate::tui::widgets::offer;

/// The field has room for a whole pasted command, with the longest of host names.
const LONGEST_CODE: usize = 300;
/// The columns that the field's label takes, with a margin.
const FIELD_MARGIN: usize = 7;
/// The text stands above the middle of the window, which leaves this many rows for a notice.
const ROWS_FOR_NOTICE: u16 = 4;

pub struct LobbyScreen {
    /// The code as far as it has been typed. It stays after a failure, to be corrected.
    code: TextField,
}

/// A line of the lobby's text.
enum TextLine {
    Needed(Line<'static>),
    /// A title or a gap, which is left out of a window that cannot hold everything.
    Optional(Line<'static>),
}

impl TextLine {
    fn plain(text: impl Into<String>) -> Self {
        Self::Needed(Line::from(text.into()))
    }

    fn strong(text: String) -> Self {
        Self::Needed(Line::styled(text, theme::STRONG))
    }

    fn gap() -> Self {
        Self::Optional(Line::default())
    }
}

impl LobbyScreen {
    pub fn new(role: Option<Role>, session: &mut Session) -> Self {
        match role {
            Some(Role::Host(hosting)) => session.host(hosting, OnFailure::Quit),
            Some(Role::Guest(joining)) => session.join(joining.invitation, OnFailure::Quit),
            None => {}
        }
        Self { code: TextField::default() }
    }

    /// Edits the code. A character that cannot be shown becomes a space, so that the field is never empty
    /// after something was typed, and Enter does not host in place of joining.
    fn edit_code(&mut self, mut edit: InputRequest) {
        if let InputRequest::InsertChar(character) = edit {
            let typed = character.to_string();
            if character.is_whitespace() || printable(&typed) != typed {
                edit = InputRequest::InsertChar(' ');
            }
        }
        let edited = self.code.after(edit);
        if edited.text().chars().count() <= LONGEST_CODE {
            self.code = edited;
        }
    }

    fn host_or_join(&self, session: &mut Session) {
        if self.code.text().is_empty() {
            session.host(Hosting::default(), OnFailure::Warn);
            return;
        }
        match self.code.text().parse() {
            Ok(invitation) => session.join(invitation, OnFailure::Warn),
            Err(why) => session.warn(as_sentence(why)),
        }
    }

    fn text(&self, session: &Session, width: u16) -> Vec<TextLine> {
        let title = TextLine::Optional(Line::styled("Two machines", theme::STRONG));
        let mut text = vec![title, TextLine::gap()];
        match &session.link {
            LinkState::Hosting { offer: None, .. } => {}
            LinkState::Hosting { offer: Some(offer), has_met_other_version, .. } => {
                text.extend(hosting_text(offer, session));
                if *has_met_other_version {
                    let warning = Line::styled(friend_status::OTHER_VERSION, theme::WARNING);
                    text.push(TextLine::Needed(warning));
                }
            }
            LinkState::Joining { joining, .. } => text.push(joining_text(&joining.invitation)),
            _ => text.extend(self.choosing_text(session, width)),
        }
        text
    }

    fn choosing_text(&self, session: &Session, width: u16) -> Vec<TextLine> {
        let rules = session.settings.setup.rules;
        let shown = self.code.with_cursor_sign(usize::from(width) - FIELD_MARGIN);
        vec![
            TextLine::plain(format!("To host a game of {rules}, press Enter.")),
            TextLine::gap(),
            TextLine::plain("To join, type or paste your friend's code."),
            TextLine::strong(format!("Code: {shown}")),
        ]
    }
}

impl Screen for LobbyScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        match (action, &session.link) {
            (Action::Back, _) => return Transition::Close,
            (Action::Edit(edit), _) => self.edit_code(edit),
            (Action::Confirm, LinkState::Closed) => self.host_or_join(session),
            (Action::NewCode, LinkState::Hosting { .. }) => {
                session.request(LinkEffect::OfferANewCode);
            }
            (Action::NewCode, _) => session.refuse_key(),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let rows = rows_that_fit(&self.text(session, area.width), area);
        let top_margin = area.height.saturating_sub(rows.len() as u16 + ROWS_FOR_NOTICE) / 2;
        let area = Rect { y: area.y + top_margin, height: area.height - top_margin, ..area };
        surface.hotspots.selection = end_of_code(&rows, area);
        surface.hotspots.has_text_to_copy = matches!(session.link, LinkState::Hosting { .. });
        surface.render(Text::from(rows).centered(), area);
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let mut hints = Vec::new();
        match session.link {
            LinkState::Closed if self.code.text().is_empty() => hints.push((keymap::ENTER, "host")),
            LinkState::Closed => hints.push((keymap::ENTER, "join")),
            LinkState::Hosting { .. } => hints.push((keymap::NEW_CODE, "new code")),
            _ => {}
        }
        hints.push((keymap::BACK, "menu"));
        hints
    }

    fn context(&self, session: &Session) -> Context {
        match session.link {
            LinkState::Closed => Context::Typing,
            _ => Context::Waiting,
        }
    }

    fn leave(&mut self, session: &mut Session) {
        let match_has_begun = session.friend().is_some();
        if !match_has_begun {
            session.close_link();
        }
    }
}

fn hosting_text(offer: &Offer, session: &Session) -> Vec<TextLine> {
    let rules = session.settings.setup.rules;
    let headline = match offer::guessing_warning(offer) {
        Some(alarm) => TextLine::Needed(alarm),
        None => TextLine::plain(format!("Waiting for your friend to join a game of {rules}.")),
    };
    let mut text = vec![headline, TextLine::gap()];

    let leads: &[&str] = if offer.is_findable {
        &["On this network, your friend types:", "If that fails, or from another network:"]
    } else {
        &["To join, your friend types:"]
    };
    for (&lead, command) in leads.iter().zip(offer::join_commands(offer)) {
        text.push(TextLine::Needed(Line::styled(lead, theme::FAINT)));
        text.push(TextLine::strong(command));
        text.push(TextLine::gap());
    }
    if let Some(footnote) = offer::address_note(offer) {
        text.push(TextLine::Needed(footnote));
    }
    if session.saves.played_remote_match_last {
        text.push(TextLine::plain(
            "This is a new match. To go on with your last one, press Esc, then r.",
        ));
    }
    text
}

fn joining_text(invitation: &Invitation) -> TextLine {
    match &invitation.address {
        Some(address) => TextLine::plain(format!("Joining {address}...")),
        None => TextLine::plain("Looking for your friend on this network..."),
    }
}

/// Wraps the text to the area's width. If it is then too tall, only the needed lines are kept.
fn rows_that_fit(text: &[TextLine], area: Rect) -> Vec<Line<'static>> {
    let mut all = Vec::new();
    let mut needed = Vec::new();
    for text_line in text {
        match text_line {
            TextLine::Needed(line) => {
                all.push(line.clone());
                needed.push(line.clone());
            }
            TextLine::Optional(line) => all.push(line.clone()),
        }
    }
    let all_rows = wrap_lines(&all, area.width);
    if all_rows.len() <= area.height.into() { all_rows } else { wrap_lines(&needed, area.width) }
}

/// Returns where the first centred row that holds a code ends, for the terminal's cursor.
fn end_of_code(rows: &[Line], area: Rect) -> Option<Position> {
    let holds_a_code =
        |row: &Line| row.style == theme::STRONG && row.to_string().contains([':', '-']);
    let index = rows.iter().position(holds_a_code)?;
    let last_column = (area.width + rows[index].width() as u16) / 2 - 1;
    Some(Position::new(last_column, area.y + index as u16))
}
