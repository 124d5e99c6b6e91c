//! Reading the terminal: crossterm's events, cut down to the few that the game cares about.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

/// How long the rest of an escape sequence may trail its Esc, as over a slow link.
const TORN_WITHIN: Duration = Duration::from_millis(25);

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

/// Reads for ever, or until the terminal fails. It blocks, so it needs a thread of its own.
pub fn read(mut send: impl FnMut(Input)) -> io::Result<()> {
    let mut next_soon = || event::poll(TORN_WITHIN)?.then(event::read).transpose();
    loop {
        translate(event::read()?, &mut next_soon, &mut send)?;
    }
}

fn translate(
    event: Event,
    next_soon: &mut impl FnMut() -> io::Result<Option<Event>>,
    send: &mut impl FnMut(Input),
) -> io::Result<()> {
    let mut next = Some(event);
    while let Some(event) = next.take() {
        match (event.as_key_press_event(), event) {
            (Some(KeyEvent { code: KeyCode::Esc, .. }), _) => {
                next = next_soon()?;
                if matches!(next.as_ref().and_then(character), Some('[' | 'O')) {
                    next = mend(next_soon)?.map(|code| Event::Key(code.into()));
                } else {
                    send(Input::Key(KeyCode::Esc));
                }
            }
            (Some(key), _) => translate_key(key, send),
            (None, Event::Mouse(mouse)) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    send(Input::Click((mouse.column, mouse.row).into()))
                }
                MouseEventKind::ScrollUp => send(Input::Wheel(-1)),
                MouseEventKind::ScrollDown => send(Input::Wheel(1)),
                _ => {}
            },
            (None, Event::Resize(..)) => send(Input::Repaint),
            // Pasted text, key releases and changes of focus.
            (None, _) => {}
        }
    }
    Ok(())
}

fn translate_key(key: KeyEvent, send: &mut impl FnMut(Input)) {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    match key.code {
        KeyCode::Char('c') if control => send(Input::Interrupt),
        KeyCode::Char('z') if control => send(Input::Suspend),
        KeyCode::Char('l') if control => send(Input::Repaint),
        KeyCode::Char(_) if control => {}
        KeyCode::Char(_) | KeyCode::Enter | KeyCode::Tab => {
            // Esc and a quick key after it arrive as one, spelled just as Alt and that key are.
            if key.modifiers.contains(KeyModifiers::ALT) {
                send(Input::Key(KeyCode::Esc));
            }
            send(Input::Key(
                key.code.as_char().map_or(key.code, |c| KeyCode::Char(c.to_ascii_lowercase())),
            ));
        }
        code => send(Input::Key(code)),
    }
}

/// Reads the rest of a torn sequence, whose digits would otherwise place marks. Only an arrow is
/// worth putting together again.
fn mend(next_soon: &mut impl FnMut() -> io::Result<Option<Event>>) -> io::Result<Option<KeyCode>> {
    let mut parameters = String::new();
    while let Some(c) = next_soon()?.as_ref().and_then(character) {
        match c {
            'A' => return Ok(Some(KeyCode::Up)),
            'B' => return Ok(Some(KeyCode::Down)),
            'C' => return Ok(Some(KeyCode::Right)),
            'D' => return Ok(Some(KeyCode::Left)),
            '~' if parameters == "200" => {
                // The start of a paste, which lasts as long as its text keeps coming.
                while next_soon()?.is_some() {}
                break;
            }
            '@'..='~' => break,
            _ => parameters.push(c),
        }
    }
    Ok(None)
}

fn character(event: &Event) -> Option<char> {
    event.as_key_press_event()?.code.as_char()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each character is a key, and `^` is Esc.
    fn inputs(keys: &str) -> Vec<Input> {
        let code = |c| if c == '^' { KeyCode::Esc } else { KeyCode::Char(c) };
        let (mut events, mut inputs) =
            (keys.chars().map(|c| Event::Key(code(c).into())), Vec::new());
        while let Some(event) = events.next() {
            translate(event, &mut || Ok(events.next()), &mut |input| inputs.push(input)).unwrap();
        }
        inputs
    }

    #[test]
    fn a_torn_arrow_is_an_arrow() {
        assert_eq!(inputs("^[C^OA"), [KeyCode::Right, KeyCode::Up].map(Input::Key));
    }

    #[test]
    fn a_torn_mouse_report_or_paste_leaks_no_digits() {
        assert_eq!(inputs("^[<0;12;7Mq"), [Input::Key(KeyCode::Char('q'))]);
        assert_eq!(inputs("^[200~0 4 8"), []);
    }

    #[test]
    fn a_real_esc_keeps_the_key_after_it() {
        assert_eq!(inputs("^Q^"), [KeyCode::Esc, KeyCode::Char('q'), KeyCode::Esc].map(Input::Key));
    }
}
