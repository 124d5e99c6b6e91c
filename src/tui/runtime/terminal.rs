//! Taking the terminal over, and giving it back however the program ends.
//!
//! A "job" here is what a shell calls one: this process, with any script that started it.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::Print;
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::{TerminalOptions, Viewport};

use super::repaint::UncertainRows;
use crate::players::bot::end_all_bots;
use crate::signals;

/// The most of a window that is drawn in. A terminal can claim 65,535 columns and as many rows, and
/// a buffer of that size fits in no memory.
const MAX_AREA: Rect = Rect::new(0, 0, 1000, 500);
/// The output buffer has room for a whole frame, so that a frame reaches the terminal in one write.
const OUTPUT_BUFFER_BYTES: usize = 64 * 1024;

/// The escape sequence that makes the keypad send digits. A program before this one may have left it
/// sending escape sequences instead.
const NUMERIC_KEYPAD: &str = "\x1b>";
const BELL: char = '\x07';

/// The exit code after a panic, which is the one that Rust itself uses.
const PANIC_EXIT_CODE: i32 = 101;

type RatatuiTerminal = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// The terminal, in raw mode and on its alternate screen. Dropping this value restores it.
pub struct Terminal {
    /// ratatui's terminal is never dropped. After a hang-up its destructor would report an error to
    /// a standard error that is gone, and abort.
    inner: ManuallyDrop<RatatuiTerminal>,
    uncertain_rows: UncertainRows,
    captures_mouse: bool,
    /// Whether the mouse is left to the terminal for the moment, so that text can be selected.
    is_mouse_lent: bool,
    /// Whether the game has the terminal now. While the job is stopped or in the background, the
    /// terminal is the shell's and must not be touched.
    is_taken_over: bool,
}

impl Terminal {
    /// Takes the terminal over, and makes sure that a panic gives it back.
    pub fn open(captures_mouse: bool) -> io::Result<Self> {
        install_panic_hook();

        let output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout());
        // With a fixed viewport ratatui never resizes by itself, so `fit` can limit the size.
        let options = TerminalOptions { viewport: Viewport::Fixed(Rect::ZERO) };
        let inner = ratatui::Terminal::with_options(CrosstermBackend::new(output), options)?;

        let mut terminal = Self {
            inner: ManuallyDrop::new(inner),
            uncertain_rows: UncertainRows::default(),
            captures_mouse,
            is_mouse_lent: false,
            is_taken_over: false,
        };
        terminal.take_over()?;
        Ok(terminal)
    }

    /// Puts the terminal into the modes that the game needs. Call this again when a stopped job is
    /// continued, because the shell has put its own modes back meanwhile.
    pub fn take_over(&mut self) -> io::Result<()> {
        // In the background, crossterm would note the shell's own modes as the ones to restore. So
        // the job stops again, and the signal that next continues it leads to another try.
        if signals::is_in_background() {
            return signals::stop_job();
        }
        self.is_taken_over = true;

        // crossterm does nothing if it believes that raw mode is still on, so it is turned off first.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        // Text that the terminal finds wider than it was measured must not spill into the next row.
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;

        // The old Windows console refuses both, and crossterm reports no paste on Windows anyway.
        if cfg!(unix) {
            execute!(io::stdout(), EnableBracketedPaste, Print(NUMERIC_KEYPAD))?;
        }
        if self.captures_mouse && !self.is_mouse_lent {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        self.resize_to_window()
    }

    /// Answers Ctrl-Z by stopping the job, if a shell could continue it. The terminal is given back
    /// first, while the job is still in the foreground.
    pub fn suspend(&mut self) -> io::Result<()> {
        if signals::has_job_control() {
            self.give_back();
            signals::stop_job()?;
        }
        Ok(())
    }

    /// Answers Ctrl-C by giving the terminal back and interrupting the whole job, because a script
    /// that started the game must be interrupted too.
    pub fn interrupt(&mut self) -> io::Result<()> {
        self.give_back();
        signals::interrupt_job()
    }

    /// Answers a signal to stop, by giving the terminal back and stopping this process.
    pub fn stop(&mut self) -> io::Result<()> {
        self.give_back();
        signals::stop()
    }

    fn give_back(&mut self) {
        if self.is_taken_over {
            self.is_taken_over = false;
            restore_modes();
        }
    }

    /// Resizes the frame to the window, and makes the next frame repaint all of it.
    pub fn resize_to_window(&mut self) -> io::Result<()> {
        if !self.is_taken_over {
            return Ok(());
        }
        let (width, height) = terminal::size()?;
        let window = Rect::new(0, 0, width, height);
        self.uncertain_rows = UncertainRows::default();
        self.inner.resize(window.intersection(MAX_AREA))
    }

    /// Leaves the mouse to the terminal, or takes it back. Text cannot be selected and copied while the
    /// game has the mouse.
    pub fn lend_mouse_for_selecting(&mut self, should_lend: bool) -> io::Result<()> {
        let has_changed = should_lend != self.is_mouse_lent;
        self.is_mouse_lent = should_lend;
        if !has_changed || !self.captures_mouse || !self.is_taken_over {
            return Ok(());
        }
        if should_lend {
            execute!(io::stdout(), DisableMouseCapture)
        } else {
            execute!(io::stdout(), EnableMouseCapture)
        }
    }

    /// Rings the terminal's bell.
    pub fn ring_bell(&self) -> io::Result<()> {
        if !self.is_taken_over {
            return Ok(());
        }
        execute!(io::stdout(), Print(BELL))
    }

    /// Returns the area that the next frame is drawn in.
    pub fn area(&mut self) -> Rect {
        self.inner.current_buffer_mut().area
    }

    /// Shows the frame that `paint` draws. If `paint` returns the position of what is selected, the
    /// terminal's cursor moves there for a screen reader to follow, and stays hidden.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        if !self.is_taken_over {
            return Ok(());
        }

        let mut selection = None;
        let frame = self.inner.draw(|frame| {
            selection = paint(frame.buffer_mut());
        })?;

        for row in self.uncertain_rows.update(frame.buffer) {
            row.write(self.inner.backend_mut())?;
        }
        if let Some(position) = selection {
            self.inner.set_cursor_position(position)?;
        }
        self.inner.backend_mut().flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// Makes a panic on any thread restore the terminal before its message is printed, and then end the
/// program.
fn install_panic_hook() {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore_modes();
        print_panic(panic);
        // Whichever thread panicked, the others must not go on drawing.
        end_all_bots();
        std::process::exit(PANIC_EXIT_CODE);
    }));
}

/// Puts the terminal's modes back as they were. Every step is tried and errors are ignored, because
/// the terminal may be gone.
fn restore_modes() {
    execute!(io::stdout(), DisableMouseCapture).ok();
    execute!(io::stdout(), DisableBracketedPaste).ok();
    execute!(io::stdout(), EnableLineWrap, LeaveAlternateScreen, cursor::Show).ok();
    terminal::disable_raw_mode().ok();
}

#[cfg(all(test, unix))]
mod tests {
    use std::fmt::Debug;

    use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};

    use super::*;

    /// The environment variable that tells the test that it is the child, which must panic.
    const IS_CHILD_VARIABLE: &str = "TICTACTOE_TEST_PANICS";
    /// Linux has this many control characters, and musl leaves the rest of their list unset.
    const CONTROL_CHARACTER_COUNT: usize = 17;

    /// Returns the pseudo-terminal's flags and control characters, for comparison.
    fn modes_of(pty: &dyn MasterPty) -> impl PartialEq + Debug + use<> {
        let modes = pty.get_termios().unwrap();
        let flags = (modes.input_flags, modes.output_flags, modes.control_flags, modes.local_flags);
        let control_characters = modes.control_chars[..CONTROL_CHARACTER_COUNT].to_vec();
        (flags, control_characters)
    }

    /// Returns the command that runs the test below again, as the child.
    fn child_command() -> CommandBuilder {
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        // The child would start in the home folder, which may not exist.
        command.cwd(env!("CARGO_MANIFEST_DIR"));
        command.env(IS_CHILD_VARIABLE, "1");
        command.env("RUST_BACKTRACE", "0");
        command
    }

    fn open_terminal_and_panic_on_another_thread() -> ! {
        let captures_mouse = true;
        let _terminal = Terminal::open(captures_mouse).unwrap();
        let thread = std::thread::spawn(|| panic!("on purpose"));
        thread.join().ok();
        unreachable!("the panic ends the process");
    }

    /// This test runs itself again in a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_gives_the_terminal_back_and_its_message_is_seen() {
        if std::env::var_os(IS_CHILD_VARIABLE).is_some() {
            open_terminal_and_panic_on_another_thread();
        }

        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = modes_of(pty.master.as_ref());
        let mut child = pty.slave.spawn_command(child_command()).unwrap();
        drop(pty.slave);

        let mut output = pty.master.try_clone_reader().unwrap();
        let mut emulator = vt100::Parser::default();
        io::copy(&mut output, &mut emulator).unwrap();

        assert_eq!(child.wait().unwrap().exit_code(), PANIC_EXIT_CODE as u32);
        assert_eq!(modes_of(pty.master.as_ref()), modes_before);

        let screen = emulator.screen();
        assert!(!screen.alternate_screen());
        assert!(!screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(screen.contents().contains("on purpose"));
    }
}
