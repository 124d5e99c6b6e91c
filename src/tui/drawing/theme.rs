//! Colours and emphasis. Only the terminal's own palette and background are used, so that the game
//! reads on dark and light alike, and colour never says anything that text does not say too.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding};

use crate::coach::Perspective;
use crate::engine::Value;
use crate::game::{Mark, Outcome};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dim();
pub const GOOD: Style = Style::new().green();
pub const WARNING: Style = Style::new().magenta().bold();

#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    pub ascii: bool,
    pub colour: bool,
}

pub const fn mark(mark: Mark) -> Style {
    match mark {
        Mark::X => Style::new().light_red(),
        Mark::O => Style::new().light_blue(),
    }
}

pub fn outcome(outcome: Outcome) -> Style {
    outcome.winner().map_or(Style::new().green(), mark)
}

pub const fn value(value: Value) -> Style {
    match value {
        Value::Win(_) => GOOD,
        Value::Loss(_) => Style::new().magenta(),
        Value::Draw | Value::Unknown => Style::new(),
    }
}

pub fn mark_span(of: Mark) -> Span<'static> {
    Span::styled(of.to_string(), mark(of).bold())
}

/// A key, and a word for what it does.
pub fn key(label: &'static str, word: &'static str) -> Line<'static> {
    vec![Span::styled(label, STRONG), " ".into(), Span::styled(word, FAINT)].into()
}

pub fn badge(text: &str) -> Span<'static> {
    Span::styled(format!(" {text} "), STRONG.reversed())
}

/// A result in one character.
pub const fn sign(outcome: Outcome) -> char {
    ['X', 'O', '='][outcome as usize]
}

pub fn panel(title: &str) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(FAINT)
        .padding(Padding::horizontal(1))
        .title(Span::styled(format!(" {title} "), STRONG.not_dim()))
}

/// The seed goes on a panel's lower edge, where dice are in play.
pub fn with_seed(panel: Block<'static>, seed: Option<u64>) -> Block<'static> {
    match seed {
        Some(seed) => panel.title_bottom(Line::from(format!(" Seed {seed} ")).right_aligned()),
        None => panel,
    }
}

pub fn result(outcome: Outcome, voice: &Perspective) -> Span<'static> {
    let text = match outcome.winner() {
        None => "It's a draw!".into(),
        Some(winner) if voice.is_you(winner) => "You win!".into(),
        Some(_) if voice.you.is_some() => "You lost.".into(),
        Some(winner) => format!("{} wins!", voice.who(winner)),
    };
    Span::styled(text, self::outcome(outcome).bold())
}

impl Appearance {
    /// Applied to a finished frame, so that no widget can forget it.
    pub fn restrict(self, buffer: &mut Buffer) {
        buffer.content.iter_mut().for_each(|cell| self.restrict_cell(cell));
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
            cell.set_char(cell.symbol().chars().next().map_or('?', to_ascii));
        }
    }
}

const fn to_ascii(symbol: char) -> char {
    match symbol {
        '─' => '-',
        '│' => '|',
        '━' | '┃' | '┏' | '┓' | '┗' | '┛' | '▀'..='▟' => '#',
        '═' | '║' => '=',
        '┌'..='╿' => '+',
        '←' | '‹' => '<',
        '\u{2801}'..='\u{28ff}' => '.',
        '→' | '›' | '▸' => '>',
        '↑' => '^',
        '↓' => 'v',
        '·' => '.',
        '●' => '@',
        '✓' => '+',
        'è' => 'e',
        _ => '?',
    }
}
