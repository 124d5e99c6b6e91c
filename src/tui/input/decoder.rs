//! From crossterm's events to the few inputs that the game cares about.
//!
//! Over a slow link an escape sequence can be torn after its Esc, and crossterm then reports the
//! rest as typed characters. Those would place marks and start games, so they are dropped here.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

/// How long an Esc is held back, in case the rest of an arrow key follows.
const ESC_DELAY: Duration = Duration::from_millis(25);
/// The longest silence inside a torn sequence.
const LONGEST_GAP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    Click(Position),
    /// Up is negative.
    Wheel(isize),
    Repaint,
    Interrupt,
    Suspend,
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Ground,
    /// An Esc that has not been reported yet.
    HeldEsc,
    /// An Esc that has been, though it may yet prove to have begun a sequence.
    AfterEsc,
    /// Up to a final letter. An arrow is put together again if its Esc was still held.
    Sequence { parameters: String, whole: bool },
    /// So many more characters: the coordinates of an old-style mouse report.
    Skip(u8),
    /// crossterm hides the mark that ends a paste, so it lasts while its text keeps coming.
    Paste,
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    last_key: Duration,
}

impl Decoder {
    /// When a held Esc is due.
    pub fn deadline(&self) -> Option<Duration> {
        matches!(self.state, State::HeldEsc).then_some(self.last_key + ESC_DELAY)
    }

    pub fn release_esc(&mut self) -> Option<Input> {
        self.deadline()?;
        self.state = State::AfterEsc;
        Some(Input::Key(KeyCode::Esc))
    }

    /// A held Esc, if this event shows that it was a real one, and then the event's own input.
    /// Where text is being typed, capitals are kept, and a `[` that follows no Esc is part of it.
    pub fn decode(&mut self, event: &Event, is_text: bool, now: Duration) -> [Option<Input>; 2] {
        let Some(key) = event.as_key_press_event() else { return [None, other_input(event)] };
        if now > std::mem::replace(&mut self.last_key, now) + LONGEST_GAP {
            self.state = State::Ground;
        }
        let plain = (key.modifiers - KeyModifiers::SHIFT).is_empty();
        let sequence = |whole| State::Sequence { parameters: String::new(), whole };
        let mut inputs = [None; 2];
        self.state = match (std::mem::take(&mut self.state), key.code.as_char().filter(|_| plain)) {
            (State::Paste, _) if key_input(key) != Some(Input::Interrupt) => State::Paste,
            (State::Skip(left @ 1..), Some(_)) => State::Skip(left - 1),
            (State::Sequence { mut parameters, whole }, Some(c)) => match (&*parameters, c) {
                ("", 'M') => State::Skip(3),
                // The Linux console's function keys.
                ("", '[') => State::Skip(1),
                ("200", '~') => State::Paste,
                (_, '@'..='~') => {
                    inputs[1] = arrow(c).filter(|_| whole).map(Input::Key);
                    State::Ground
                }
                _ => {
                    parameters.extend((parameters.len() < 4).then_some(c));
                    State::Sequence { parameters, whole }
                }
            },
            (State::HeldEsc, Some('[' | 'O')) => sequence(true),
            (State::AfterEsc, Some('O')) => State::Skip(1),
            (before, Some('[')) if !is_text || matches!(before, State::AfterEsc) => sequence(false),
            (before, _) => {
                inputs[0] = matches!(before, State::HeldEsc).then_some(Input::Key(KeyCode::Esc));
                inputs[1] = match key_input(key) {
                    Some(Input::Key(KeyCode::Char(c))) if !is_text => {
                        Some(Input::Key(KeyCode::Char(c.to_ascii_lowercase())))
                    }
                    input => input.filter(|_| key.code != KeyCode::Esc),
                };
                if key.code == KeyCode::Esc { State::HeldEsc } else { State::Ground }
            }
        };
        inputs
    }
}

/// Whether an event is worth waking the loop for: the mouse reports its every motion.
pub fn matters(event: &Event) -> bool {
    event.is_key_press() || event.is_paste() || other_input(event).is_some()
}

fn other_input(event: &Event) -> Option<Input> {
    match event {
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Some(Input::Click((mouse.column, mouse.row).into()))
            }
            MouseEventKind::ScrollUp => Some(Input::Wheel(-1)),
            MouseEventKind::ScrollDown => Some(Input::Wheel(1)),
            _ => None,
        },
        Event::Resize(..) => Some(Input::Repaint),
        // Pasted text, key releases and changes of focus.
        _ => None,
    }
}

fn key_input(key: KeyEvent) -> Option<Input> {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    match key.code {
        KeyCode::Char('c') if control => Some(Input::Interrupt),
        _ if key.modifiers.contains(KeyModifiers::ALT) => None,
        KeyCode::Char('z') if control => Some(Input::Suspend),
        KeyCode::Char('l') if control => Some(Input::Repaint),
        // Some terminals send Backspace as ^H, and Enter as a line feed.
        KeyCode::Char('h') if control => Some(Input::Key(KeyCode::Backspace)),
        KeyCode::Char('j' | 'm') if control => Some(Input::Key(KeyCode::Enter)),
        KeyCode::Char(_) if control => None,

        code => Some(Input::Key(code)),
    }
}

const fn arrow(final_letter: char) -> Option<KeyCode> {
    match final_letter {
        'A' => Some(KeyCode::Up),
        'B' => Some(KeyCode::Down),
        'C' => Some(KeyCode::Right),
        'D' => Some(KeyCode::Left),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each character is a key. `^` is Esc, and `_` is a silence of 200 ms.
    fn inputs(keys: &str) -> Vec<KeyCode> {
        let (mut decoder, mut now, mut inputs) = (Decoder::default(), Duration::ZERO, Vec::new());
        for c in keys.chars().chain(['_']) {
            if c == '_' {
                now += Duration::from_millis(200);
                inputs.push(decoder.release_esc());
            } else {
                let code = if c == '^' { KeyCode::Esc } else { KeyCode::Char(c) };
                inputs.extend(decoder.decode(&Event::Key(code.into()), false, now));
            }
        }
        let key = |input| if let Some(Input::Key(key)) = input { Some(key) } else { None };
        inputs.into_iter().filter_map(key).collect()
    }

    #[test]
    fn a_torn_arrow_is_an_arrow() {
        assert_eq!(inputs("^[C^OA^[_1;5_D"), [KeyCode::Right, KeyCode::Up, KeyCode::Left]);
    }

    #[test]
    fn whatever_trails_an_esc_that_was_already_reported_is_dropped() {
        for rest in ["[A", "OA", "Ot", "[<35;21;12M", "[<35;2_1;12m", "[M#12", "[[A", "[15~"] {
            assert_eq!(inputs(&format!("^_{rest}q")), [KeyCode::Esc, KeyCode::Char('q')], "{rest}");
        }
    }

    #[test]
    fn a_torn_paste_or_a_stray_bracket_ends_with_a_silence() {
        assert_eq!(inputs("^[200~0 4_ 8q______1"), [KeyCode::Char('1')]);
        assert_eq!(inputs("[______4"), [KeyCode::Char('4')]);
    }

    #[test]
    fn a_real_esc_keeps_the_key_after_it() {
        assert_eq!(inputs("^Q^"), [KeyCode::Esc, KeyCode::Char('q'), KeyCode::Esc]);
    }
}
