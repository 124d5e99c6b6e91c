//! The welcome screen's menu: ways to start, and the settings for the next game.

use super::Direction;
use super::pace::Speed;
use crate::game::{BySide, Mark, Rules};
use crate::players::{Level, Player};
use crate::series::{First, Setup};

const DEFAULT_OPPONENT: Player = Player::Computer(Level::Medium);
pub const DEFAULT_PLAYERS: BySide<Player> = BySide::new(Player::Human, DEFAULT_OPPONENT);

/// Width, height and line length. The last is where a custom size starts from.
const BOARDS: [(usize, usize, usize); 5] =
    [(3, 3, 3), (4, 4, 4), (5, 5, 4), (15, 15, 5), (7, 6, 4)];
const CUSTOM: usize = BOARDS.len() - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Resume,
    PlayComputer,
    TwoPlayers,
    Watch,
    Player(Mark),
    Board,
    Width,
    Height,
    Line,
    Misere,
    First,
    Speed,
}

impl Row {
    pub const fn is_setting(self) -> bool {
        !matches!(self, Self::Resume | Self::PlayComputer | Self::TwoPlayers | Self::Watch)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Menu {
    pub setup: Setup,
    pub focus: Row,
    /// If a game waits behind the menu: whether autoplay was on.
    pub resume: Option<bool>,
    board: usize,
}

impl Menu {
    /// The focus starts on the way to play that suits the players, so that Enter keeps them.
    pub fn new(setup: Setup, resume: Option<bool>) -> Self {
        let board = BOARDS[..CUSTOM].iter().position(|&board| board == size(setup.rules));
        let focus = [Row::Watch, Row::PlayComputer, Row::TwoPlayers][setup.people()];
        Self { setup, focus, resume, board: board.unwrap_or(CUSTOM) }
    }

    pub const fn is_custom(&self) -> bool {
        self.board == CUSTOM
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.resume.map(|_| Row::Resume));
        rows.extend([Row::PlayComputer, Row::TwoPlayers, Row::Watch]);
        rows.extend([Row::Player(Mark::X), Row::Player(Mark::O), Row::Board]);
        if self.is_custom() {
            rows.extend([Row::Width, Row::Height, Row::Line]);
        }
        rows.extend([Row::Misere, Row::First, Row::Speed]);
        rows
    }

    pub fn move_focus(&mut self, way: Direction) {
        self.focus = cycle(&self.rows(), self.focus, way);
    }

    /// Changes the setting in focus. Sizes stop at their limits, and the rest go round.
    pub fn adjust(&mut self, way: Direction, speed: &mut Speed) {
        let setup = &mut self.setup;
        let ((mut width, mut height, mut win), mut misere) =
            (size(setup.rules), setup.rules.misere());
        match self.focus {
            Row::Player(mark) => {
                setup.players[mark] = cycle(&Player::ALL, setup.players[mark], way)
            }
            Row::First => setup.first = cycle(&First::ALL, setup.first, way),
            Row::Speed => *speed = cycle(&Speed::ALL, *speed, way),
            Row::Board => {
                self.board = way.round(self.board, BOARDS.len());
                (width, height, win) = BOARDS[self.board];
            }
            Row::Width => width = width.saturating_add_signed(way.step()),
            Row::Height => height = height.saturating_add_signed(way.step()),
            Row::Line => win = win.saturating_add_signed(way.step()),
            Row::Misere => misere = !misere,
            Row::Resume | Row::PlayComputer | Row::TwoPlayers | Row::Watch => {}
        }
        let win = win.min(width.max(height));
        setup.rules = Rules::new(width, height, Some(win), misere).unwrap_or(setup.rules);
    }

    /// The setup that a row starts a game with.
    pub fn setup_for(&self, row: Row) -> Setup {
        let players = match (row, self.setup.people()) {
            (Row::TwoPlayers, _) => BySide::new(Player::Human, Player::Human),
            (Row::PlayComputer, 2) => DEFAULT_PLAYERS,
            (Row::PlayComputer, 0) => BySide::new(Player::Human, self.setup.players[Mark::O]),
            _ => self.setup.players,
        };
        Setup { players, ..self.setup }
    }
}

const fn size(rules: Rules) -> (usize, usize, usize) {
    (rules.width(), rules.height(), rules.win())
}

fn cycle<T: Copy + PartialEq>(all: &[T], current: T, way: Direction) -> T {
    all[way.round(all.iter().position(|&item| item == current).unwrap_or(0), all.len())]
}
