//! What a test can do to the rig: press keys, click, resize the window, and speak for the network.

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::Rig;
use crate::net;

/// The Esc key, for [`Rig::keys`].
pub const ESC: &str = "\x1b";

/// The app holds an Esc for this many milliseconds, in case it begins an escape sequence.
const ESC_DELAY: u64 = 25;

impl Rig {
    /// Presses a key for each character, in one burst. No job is run, and time passes only after an Esc.
    ///
    /// See [`key_code`] for the characters that stand for special keys. `␛` is an Esc after which no time
    /// passes, as at the start of an escape sequence.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.event(&Event::Key(key_code(key).into()));
            if key == '\x1b' {
                self.tick(ESC_DELAY);
            }
        }
        self
    }

    /// Types the number of the first free cell, and waits for the reply. The board must be 3x3.
    pub fn play_first_free_cell(&mut self) -> &mut Self {
        let free_cells = self.round().game.position().free();
        let cell = free_cells.iter().next().unwrap();
        self.keys(&cell.to_string()).wait(1000)
    }

    /// Clicks on the first place where the screen shows this text.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let Some(position) = find_text(&screen, text) else {
            panic!("no {text:?} in\n{screen}");
        };
        self.click_at(position.x, position.y)
    }

    pub fn click_at(&mut self, column: u16, row: u16) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row)
    }

    pub fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        let event = MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE };
        self.event(&Event::Mouse(event))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.window = Rect::new(0, 0, width, height);
        self
    }

    /// Hands the app an event from the terminal. A frame is drawn first, because clicks and scrolling
    /// act on what the last frame showed.
    pub fn event(&mut self, event: &Event) -> &mut Self {
        self.draw();
        self.app.on_terminal_event(event, self.now);
        self.carry_out_effects();
        self
    }

    /// Hands the app an event from the link to another machine.
    pub fn hear(&mut self, event: net::LinkEvent) -> &mut Self {
        self.app.on_link_event(event, self.now);
        self.carry_out_effects();
        self
    }
}

/// Returns the key that a character stands for in [`Rig::keys`].
const fn key_code(key: char) -> KeyCode {
    match key {
        '\r' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        '\x1b' | '␛' => KeyCode::Esc,
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '⇞' => KeyCode::PageUp,
        '⇟' => KeyCode::PageDown,
        '⇱' => KeyCode::Home,
        '⇲' => KeyCode::End,
        '⌫' => KeyCode::Backspace,
        _ => KeyCode::Char(key),
    }
}

/// Returns where the text first begins on a screen.
fn find_text(screen: &str, text: &str) -> Option<Position> {
    for (row, line) in screen.lines().enumerate() {
        if let Some((before, _)) = line.split_once(text) {
            let column = before.chars().count();
            return Some(Position::new(column as u16, row as u16));
        }
    }
    None
}
