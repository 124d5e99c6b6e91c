//! The way from a terminal event to an action.
//!
//! The decoder drops torn escape sequences, the debounce drops keys pressed by reflex, the move entry
//! takes the keys that spell a cell, and the keymap gives an action for each key that is left.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Position;
use tui_input::InputRequest;

use super::App;
use crate::signals::INTERRUPTED_EXIT_CODE;
use crate::tui::input::{Action, Context, Input, KeyOutcome, MoveEntry, Scroll, keymap};
use crate::tui::model::Effect;

const LINES_PER_WHEEL_NOTCH: isize = 2;
/// How many characters of a paste reach a text field.
const LONGEST_PASTE: usize = 400;

impl App {
    pub fn on_terminal_event(&mut self, event: &Event, now: Duration) {
        self.session.now = now;
        self.release_held_keys();

        let is_typing = self.context() == Context::Typing;
        if is_typing && let Some(pasted) = event.as_paste_event() {
            for character in pasted.chars().take(LONGEST_PASTE) {
                self.act(Action::Edit(InputRequest::InsertChar(character)));
            }
        }
        let inputs = self.decoder.decode(event, is_typing, now);
        for input in inputs.into_iter().flatten() {
            self.on_input(input);
        }
    }

    /// Acts on the keys whose wait is over: an Esc that began no escape sequence, and a letter that
    /// began no cell's name.
    pub(super) fn release_held_keys(&mut self) {
        let now = self.session.now;
        let has_come = |deadline: Option<Duration>| deadline.is_some_and(|due| due <= now);
        if has_come(self.decoder.deadline())
            && let Some(esc) = self.decoder.release_esc()
        {
            self.on_input(esc);
        }
        if has_come(self.move_entry.deadline()) {
            self.run_waiting_command();
        }
    }

    fn on_input(&mut self, input: Input) {
        match input {
            Input::Key(key) => self.on_key(key),
            Input::Edit(edit) => self.act(Action::Edit(edit)),
            Input::Click(position) => self.on_click(position),
            Input::Wheel(notches) => {
                self.act(Action::Scroll(Scroll::Lines(notches * LINES_PER_WHEEL_NOTCH)));
            }
            Input::Repaint => self.session.request(Effect::Repaint),
            Input::Suspend => self.session.request(Effect::Suspend),
            Input::Interrupt => {
                self.session.request(Effect::Quit { exit_code: INTERRUPTED_EXIT_CODE })
            }
        }
    }

    fn on_click(&mut self, position: Position) {
        let Some(action) = self.hotspots.at(position) else { return };
        if self.clicks.should_ignore(position, action, self.session.now) {
            return;
        }
        self.move_entry = MoveEntry::Idle;
        self.act(action);
    }

    fn on_key(&mut self, key: KeyCode) {
        if self.session.debounce.should_ignore(key, self.session.now) {
            self.move_entry = MoveEntry::Idle;
            return;
        }
        if !MoveEntry::replaces_delayed_command(key) {
            self.run_waiting_command();
        }
        self.session.notice = None;

        let context = self.context();
        let can_type_cells = context.reads_cells() && self.fits_window();
        let board = if can_type_cells { self.board() } else { None };
        match self.move_entry.handle_key(key, context, board.as_ref(), self.session.now) {
            KeyOutcome::NotPartOfMove => self.run_command(key),
            KeyOutcome::Action(action) => self.act(action),
            KeyOutcome::Refused(why) if context.takes_moves() => self.session.refuse_move(why),
            KeyOutcome::Refused(_) | KeyOutcome::Nothing => {}
        }
    }

    /// Runs the command of a letter that was waiting to see whether a digit would follow it.
    fn run_waiting_command(&mut self) {
        if let Some(key) = self.move_entry.take_delayed_command() {
            self.run_command(key);
        }
    }

    fn run_command(&mut self, key: KeyCode) {
        // A window that is too small shows no text field, so there q quits, as it does in the help.
        let context = if self.fits_window() { self.context() } else { Context::Help };
        match keymap::action(context, key) {
            Some(action) => self.act(action),
            None => self.explain_unbound_key(context, key),
        }
    }

    fn explain_unbound_key(&mut self, context: Context, key: KeyCode) {
        let Some(character) = key.as_char() else { return };
        // A digit may be a move that came too late, and a letter may be part of a typed "yes".
        let is_harmless = character.is_ascii_digit() || self.session.debounce.is_spelling();
        if self.fits_window() && !is_harmless {
            self.session.warn(keymap::why_not(context, key));
        }
    }
}
