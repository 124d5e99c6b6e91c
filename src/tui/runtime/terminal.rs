//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::Print;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::{TerminalOptions, Viewport};

use crate::players::bot::end_all_bots;
use crate::signals;

/// A terminal can claim 65,535 cells each way, and a buffer of that size fits in no memory.
const LARGEST: Rect = Rect::new(0, 0, 1000, 500);
/// Room for a whole frame, so that it reaches the terminal in one write.
const FRAME_BYTES: usize = 64 * 1024;
/// A program before us may have left the keypad sending escape sequences instead of digits.
const NUMERIC_KEYPAD: &str = "\x1b>";
const PANICKED: i32 = 101;

/// Restores the terminal when it is dropped.
pub struct Terminal {
    /// Never dropped: after a hang-up its destructor reports to a dead standard error, and aborts.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    mouse: bool,
    /// While the job is stopped or in the background, the terminal is the shell's and must not be touched.
    suspended: bool,
}

impl Terminal {
    pub fn open(mouse: bool) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // Whichever thread it was, the others must not go on drawing.
            end_all_bots();
            std::process::exit(PANICKED);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        let options = TerminalOptions { viewport: Viewport::Fixed(Rect::ZERO) };
        let inner = ManuallyDrop::new(ratatui::Terminal::with_options(backend, options)?);
        let mut terminal = Self { inner, mouse, suspended: true };
        terminal.take_over()?;
        Ok(terminal)
    }

    /// Also for after a stop, when the shell has put its own modes back.
    pub fn take_over(&mut self) -> io::Result<()> {
        // In the background, crossterm would note the shell's own modes as the ones to restore.
        // Stopping again leaves the signal that continues the job to try once more.
        if signals::is_in_background() {
            return signals::stop_job();
        }
        self.suspended = false;
        // crossterm does nothing if it believes that raw mode is still on.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        // The old Windows console refuses both, and crossterm reports no paste on Windows anyway.
        if cfg!(unix) {
            execute!(io::stdout(), EnableBracketedPaste, Print(NUMERIC_KEYPAD))?;
        }
        if self.mouse {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        self.fit()
    }

    /// Ctrl-Z. The terminal is given back first, while the job is still in front.
    pub fn suspend(&mut self) -> io::Result<()> {
        if signals::has_job_control() {
            self.give_back();
            signals::stop_job()?;
        }
        Ok(())
    }

    /// Ctrl-C, which a script that started us must hear too.
    pub fn interrupt(&mut self) -> io::Result<()> {
        self.give_back();
        signals::interrupt_job()
    }

    /// Answers a signal to stop.
    pub fn stop(&mut self) -> io::Result<()> {
        self.give_back();
        signals::stop()
    }

    fn give_back(&mut self) {
        if !std::mem::replace(&mut self.suspended, true) {
            restore();
        }
    }

    /// Takes the window's size, and makes the next frame a whole one.
    pub fn fit(&mut self) -> io::Result<()> {
        if self.suspended {
            return Ok(());
        }
        let (width, height) = terminal::size()?;
        self.inner.resize(Rect::new(0, 0, width, height).intersection(LARGEST))
    }

    pub fn ring(&self) -> io::Result<()> {
        if self.suspended { Ok(()) } else { execute!(io::stdout(), Print('\x07')) }
    }

    pub fn area(&mut self) -> Rect {
        self.inner.current_buffer_mut().area
    }

    /// `paint` says where the selection is. The cursor goes there, and stays hidden.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        if self.suspended {
            return Ok(());
        }
        let mut selection = None;
        self.inner.draw(|frame| selection = paint(frame.buffer_mut()))?;
        selection.map_or(Ok(()), |at| self.inner.set_cursor_position(at))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// Each step is tried, and errors are ignored: the terminal may be gone.
fn restore() {
    execute!(io::stdout(), DisableMouseCapture).ok();
    execute!(io::stdout(), DisableBracketedPaste).ok();
    execute!(io::stdout(), LeaveAlternateScreen, cursor::Show).ok();
    terminal::disable_raw_mode().ok();
}

#[cfg(all(test, unix))]
mod tests {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const IN_CHILD: &str = "TICTACTOE_TEST_PANICS";

    /// Runs itself again in a pseudo-terminal, and there panics on a second thread.
    #[test]
    fn a_panic_gives_the_terminal_back_and_its_message_is_seen() {
        if std::env::var_os(IN_CHILD).is_some() {
            let _terminal = Terminal::open(true).unwrap();
            std::thread::spawn(|| panic!("on purpose")).join().ok();
            unreachable!("the panic ends the process");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        // Linux has 17 control characters, and musl leaves the rest of their list unset.
        let modes = || {
            let modes = pty.master.get_termios().unwrap();
            let flags =
                (modes.input_flags, modes.output_flags, modes.control_flags, modes.local_flags);
            (flags, modes.control_chars[..17].to_vec())
        };
        let before = modes();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(IN_CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut screen = vt100::Parser::default();
        io::copy(&mut pty.master.try_clone_reader().unwrap(), &mut screen).unwrap();

        assert_eq!(child.wait().unwrap().exit_code(), PANICKED as u32);
        assert_eq!(modes(), before);
        let screen = screen.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(screen.contents().contains("on purpose"));
    }
}
