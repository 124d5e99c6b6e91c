//! Turning crossterm's events into the few inputs that the game cares about.
//!
//! A terminal sends an arrow key, a mouse report or a paste as an escape sequence, such as `Esc [ A`.
//! Over a slow link a sequence can be *torn*: its Esc arrives alone, and crossterm then reports the
//! rest as typed characters. Those would place marks and start games, so they are dropped here.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

/// How long an Esc is held back, in case the rest of an arrow key follows.
const ESC_DELAY: Duration = Duration::from_millis(25);
/// The longest silence inside a torn sequence. After a longer one, keys count as typed again.
const MAX_SILENCE_IN_SEQUENCE: Duration = Duration::from_secs(1);

/// The parameter of the sequence `Esc [ 200 ~`, which begins a paste.
const PASTE_PARAMETER: &str = "200";
/// Enough of a sequence's parameters are kept to tell that of a paste from any longer one.
const MAX_KEPT_PARAMETER_LENGTH: usize = PASTE_PARAMETER.len() + 1;
/// An old-style mouse report is `Esc [ M` and then the button, the column and the row.
const OLD_MOUSE_REPORT_LENGTH: u8 = 3;

/// Something that the person did at the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    /// A key that deletes text or moves the cursor was pressed while text is being typed.
    Edit(InputRequest),
    /// The left button was pressed at this position.
    Click(Position),
    /// The wheel was turned by so many notches. Up is negative.
    Wheel(isize),
    /// The window was resized, or Ctrl-L was pressed.
    Repaint,
    /// Ctrl-C was pressed.
    Interrupt,
    /// Ctrl-Z was pressed.
    Suspend,
}

/// Where the decoder is in what may be a torn sequence.
#[derive(Debug, Default)]
enum State {
    /// No sequence has begun.
    #[default]
    Idle,
    /// The last key was an Esc, which has not been reported yet.
    HeldEsc,
    /// The last key was an Esc that has been reported, though it may yet prove to begin a sequence.
    ReportedEsc,
    /// A sequence has begun, and lasts up to its final character.
    InSequence(Sequence),
    /// The sequence ends after so many more characters, whatever they are.
    Skipping { remaining: u8 },
    /// A paste has begun. crossterm hides the sequence that ends one, so it lasts for as long as its
    /// text keeps coming.
    InPaste,
}

/// The part of a torn sequence that has come so far.
#[derive(Debug)]
struct Sequence {
    /// The first few characters after the `Esc [` or `Esc O`.
    parameters: String,
    /// Whether its Esc was still held back when it began. Only then is a torn arrow key put together
    /// again.
    esc_was_held: bool,
}

/// Turns events into inputs, and drops what is left of torn escape sequences.
#[derive(Default)]
pub struct Decoder {
    state: State,
    /// When the last key came, counted from the start of the program.
    last_key_at: Duration,
}

impl Decoder {
    /// Returns when the Esc that is held back must be released, if there is one.
    pub fn deadline(&self) -> Option<Duration> {
        if self.holds_esc() { Some(self.last_key_at + ESC_DELAY) } else { None }
    }

    /// Returns the Esc that is held back, if there is one, and stops holding it.
    pub fn release_esc(&mut self) -> Option<Input> {
        if !self.holds_esc() {
            return None;
        }
        self.state = State::ReportedEsc;
        Some(Input::Key(KeyCode::Esc))
    }

    const fn holds_esc(&self) -> bool {
        matches!(self.state, State::HeldEsc)
    }

    /// Returns up to two inputs for an event. The first is an Esc that was held back, if the event
    /// shows that it was a real key. The second is the event's own input.
    ///
    /// `is_text` says whether text is being typed. If so, capitals are kept, and a `[` that follows
    /// no Esc is part of the text.
    pub fn decode(&mut self, event: &Event, is_text: bool, now: Duration) -> [Option<Input>; 2] {
        let Some(key) = event.as_key_press_event() else {
            return [None, mouse_or_resize_input(event)];
        };

        if now > self.last_key_at + MAX_SILENCE_IN_SEQUENCE {
            self.state = State::Idle;
        }
        self.last_key_at = now;

        self.decode_key(key, is_text)
    }

    fn decode_key(&mut self, key: KeyEvent, is_text: bool) -> [Option<Input>; 2] {
        let is_interrupt = key_input(key) == Some(Input::Interrupt);
        let previous = std::mem::take(&mut self.state);

        self.state = match (previous, plain_character(key)) {
            // The key goes on with a sequence.
            (State::InPaste, _) if !is_interrupt => State::InPaste,
            (State::Skipping { remaining: 1 }, Some(_)) => State::Idle,
            (State::Skipping { remaining }, Some(_)) => {
                State::Skipping { remaining: remaining - 1 }
            }
            (State::InSequence(sequence), Some(character)) => {
                let arrow = sequence.arrow_ended_by(character);
                self.state = sequence.state_after(character);
                return [None, arrow.map(Input::Key)];
            }

            // The key begins a sequence.
            (State::HeldEsc, Some('[' | 'O')) => State::InSequence(Sequence::after_held_esc()),
            (State::ReportedEsc, Some('O')) => State::Skipping { remaining: 1 },
            (State::ReportedEsc, Some('[')) => State::InSequence(Sequence::without_esc()),
            (_, Some('[')) if !is_text => State::InSequence(Sequence::without_esc()),

            // The key was really pressed, and so was any Esc before it.
            (State::HeldEsc, _) => {
                return [Some(Input::Key(KeyCode::Esc)), self.decode_real_key(key, is_text)];
            }
            _ => return [None, self.decode_real_key(key, is_text)],
        };
        [None, None]
    }

    /// Returns the input for a key that is no part of a sequence. An Esc is held back instead.
    fn decode_real_key(&mut self, key: KeyEvent, is_text: bool) -> Option<Input> {
        if key.code == KeyCode::Esc {
            self.state = State::HeldEsc;
            return None;
        }
        if is_text && let Some(input) = text_input(key) {
            return Some(input);
        }
        match key_input(key)? {
            Input::Key(KeyCode::Char(character)) if !is_text => {
                Some(Input::Key(KeyCode::Char(character.to_ascii_lowercase())))
            }
            input => Some(input),
        }
    }
}

impl Sequence {
    const fn after_held_esc() -> Self {
        Self { parameters: String::new(), esc_was_held: true }
    }

    /// Returns a sequence whose Esc has already been reported, or was never seen.
    const fn without_esc() -> Self {
        Self { parameters: String::new(), esc_was_held: false }
    }

    /// Returns the arrow key that is put together again, if `character` completes one.
    const fn arrow_ended_by(&self, character: char) -> Option<KeyCode> {
        if !self.esc_was_held {
            return None;
        }
        match character {
            'A' => Some(KeyCode::Up),
            'B' => Some(KeyCode::Down),
            'C' => Some(KeyCode::Right),
            'D' => Some(KeyCode::Left),
            _ => None,
        }
    }

    /// Returns the decoder's state after one more character of this sequence.
    fn state_after(mut self, character: char) -> State {
        match (self.parameters.as_str(), character) {
            ("", 'M') => State::Skipping { remaining: OLD_MOUSE_REPORT_LENGTH },
            // The Linux console sends a function key as `Esc [ [` and one letter.
            ("", '[') => State::Skipping { remaining: 1 },
            (PASTE_PARAMETER, '~') => State::InPaste,
            // Any character in this range is the final one of its sequence.
            (_, '@'..='~') => State::Idle,
            _ => {
                if self.parameters.len() < MAX_KEPT_PARAMETER_LENGTH {
                    self.parameters.push(character);
                }
                State::InSequence(self)
            }
        }
    }
}

/// Returns whether an event is worth waking the event loop for. Many are not, because the mouse
/// reports its every motion.
pub fn is_worth_waking_for(event: &Event) -> bool {
    event.is_key_press() || event.is_paste() || mouse_or_resize_input(event).is_some()
}

fn mouse_or_resize_input(event: &Event) -> Option<Input> {
    match event {
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Some(Input::Click(Position::new(mouse.column, mouse.row)))
            }
            MouseEventKind::ScrollUp => Some(Input::Wheel(-1)),
            MouseEventKind::ScrollDown => Some(Input::Wheel(1)),
            _ => None,
        },
        Event::Resize(..) => Some(Input::Repaint),
        // The other events are keys, pasted text and changes of focus.
        _ => None,
    }
}

/// Returns the key's character if it came with no modifier but Shift, as those of a sequence do.
fn plain_character(key: KeyEvent) -> Option<char> {
    let other_modifiers = key.modifiers - KeyModifiers::SHIFT;
    if other_modifiers.is_empty() { key.code.as_char() } else { None }
}

/// Returns what a key means in a text field, if it types or edits there. A character with both Ctrl and
/// Alt is typed, because that is how Windows reports AltGr.
fn text_input(mut key: KeyEvent) -> Option<Input> {
    // A capital says that Shift was held, and `tui-input` knows AltGr only without Shift.
    key.modifiers.remove(KeyModifiers::SHIFT);
    match to_input_request(&Event::Key(key))? {
        InputRequest::InsertChar(character) => Some(Input::Key(KeyCode::Char(character))),
        edit => Some(Input::Edit(edit)),
    }
}

/// Returns what a key means with its modifiers. Nothing but Ctrl-C works while Alt is held.
fn key_input(key: KeyEvent) -> Option<Input> {
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    let has_alt = key.modifiers.contains(KeyModifiers::ALT);

    if has_control && key.code == KeyCode::Char('c') {
        return Some(Input::Interrupt);
    }
    if has_alt {
        return None;
    }
    match key.code {
        KeyCode::Char(letter) if has_control => control_letter_input(letter),
        code => Some(Input::Key(code)),
    }
}

/// Returns what Ctrl means with a letter other than C.
const fn control_letter_input(letter: char) -> Option<Input> {
    match letter {
        'z' => Some(Input::Suspend),
        'l' => Some(Input::Repaint),
        // Some terminals send Backspace as Ctrl-H, and Enter as a line feed.
        'h' => Some(Input::Key(KeyCode::Backspace)),
        'j' | 'm' => Some(Input::Key(KeyCode::Enter)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SILENCE: Duration = Duration::from_millis(200);

    /// Returns the keys that the decoder reports for a script. Each character of the script is a
    /// key, except that `^` is Esc and `_` is a silence of 200 ms. A silence follows the script.
    fn decoded_keys(script: &str) -> Vec<KeyCode> {
        let mut decoder = Decoder::default();
        let mut now = Duration::ZERO;
        let is_text = false;

        let mut inputs = Vec::new();
        for character in format!("{script}_").chars() {
            if character == '_' {
                now += SILENCE;
                inputs.push(decoder.release_esc());
                continue;
            }
            let code = if character == '^' { KeyCode::Esc } else { KeyCode::Char(character) };
            inputs.extend(decoder.decode(&Event::Key(code.into()), is_text, now));
        }

        let mut keys = Vec::new();
        for input in inputs {
            if let Some(Input::Key(key)) = input {
                keys.push(key);
            }
        }
        keys
    }

    #[test]
    fn a_torn_arrow_is_an_arrow() {
        assert_eq!(decoded_keys("^[C^OA^[_1;5_D"), [KeyCode::Right, KeyCode::Up, KeyCode::Left]);
    }

    #[test]
    fn whatever_trails_an_esc_that_was_already_reported_is_dropped() {
        for rest in ["[A", "OA", "Ot", "[<35;21;12M", "[<35;2_1;12m", "[M#12", "[[A", "[15~"] {
            let keys = decoded_keys(&format!("^_{rest}q"));
            assert_eq!(keys, [KeyCode::Esc, KeyCode::Char('q')], "{rest}");
        }
    }

    #[test]
    fn a_torn_paste_or_a_stray_bracket_ends_with_a_silence() {
        assert_eq!(decoded_keys("^[200~0 4_ 8q______1"), [KeyCode::Char('1')]);
        assert_eq!(decoded_keys("[______4"), [KeyCode::Char('4')]);
    }

    #[test]
    fn a_real_esc_keeps_the_key_after_it() {
        assert_eq!(decoded_keys("^Q^"), [KeyCode::Esc, KeyCode::Char('q'), KeyCode::Esc]);
    }
}
