//! Reducing a finished frame to what the terminal may show: no colour, or only ASCII.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

/// What is drawn for a character that has no look-alike in ASCII.
const PLACEHOLDER: char = '?';

/// What the terminal may show.
#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    /// Whether only ASCII characters may be shown.
    pub ascii: bool,
    /// Whether colours may be shown.
    pub colour: bool,
}

impl Appearance {
    /// Removes from a frame whatever the terminal may not show. This is one pass over the finished
    /// frame, so that no widget can forget it.
    pub fn restrict(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            self.restrict_cell(cell);
        }
    }

    fn restrict_cell(self, cell: &mut Cell) {
        if !self.colour {
            // Under NO_COLOR, crossterm would drop bold and reverse from any coloured cell.
            cell.set_fg(Color::Reset);
        }
        if matches!(cell.fg, Color::Green | Color::Magenta) {
            // Many terminals brighten a bold colour, and these two would then be lost on white.
            cell.modifier.remove(Modifier::BOLD);
        }
        if self.ascii && !cell.symbol().is_ascii() {
            let first_character = cell.symbol().chars().next();
            cell.set_char(first_character.map_or(PLACEHOLDER, ascii_look_alike));
        }
    }
}

const fn ascii_look_alike(symbol: char) -> char {
    match symbol {
        '─' => '-',
        '│' => '|',
        // Thick lines, and the block elements.
        '━' | '┃' | '┏' | '┓' | '┗' | '┛' | '▀'..='▟' => '#',
        '═' | '║' => '=',
        // The other box-drawing characters, which are mostly corners and joints.
        '┌'..='╿' => '+',
        '←' | '‹' => '<',
        '→' | '›' | '▸' => '>',
        '↑' => '^',
        '↓' => 'v',
        '·' => '.',
        '●' => '@',
        '✓' => '+',
        'è' => 'e',
        _ => PLACEHOLDER,
    }
}
