//! What makes one variant of the game: the board's size, and what ends the game.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Cell, Cells, DIRECTIONS, Mark, Outcome, RuleFields};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "RuleFields", into = "RuleFields")]
pub struct Rules {
    width: u8,
    height: u8,
    win: u8,
    kind: GameKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameKind {
    /// Any free cell can be played. With `overline`, a run longer than the line length is a line too.
    InARow { misere: bool, overline: bool },
    /// See [`SmallBoards`](super::SmallBoards).
    Ultimate { most_boards: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("each side of the board must be 3 to 20 cells, not {0}x{1}")]
    Size(usize, usize),
    #[error("the line length must be from 3 to the longer side, which is {longest}, not {win}")]
    Win { win: usize, longest: usize },
    #[error("ultimate is played on 9x9, with three in a row and no other rules about lines")]
    Ultimate,
}

impl Rules {
    pub const SIDES: RangeInclusive<usize> = 3..=20;
    pub const CLASSIC: Self = Self::square(3, 3);
    /// The boards that are offered by name.
    pub const USUAL: [Self; 7] = [
        Self::CLASSIC,
        Self::ultimate(false),
        Self::square(4, 4),
        Self::square(5, 4),
        Self::square(15, 5),
        Self::square(19, 5),
        Self::square(20, 5),
    ];

    const fn square(side: u8, win: u8) -> Self {
        Self {
            width: side,
            height: side,
            win,
            kind: GameKind::InARow { misere: false, overline: true },
        }
    }

    pub const fn ultimate(most_boards: bool) -> Self {
        Self { width: 9, height: 9, win: 3, kind: GameKind::Ultimate { most_boards } }
    }

    pub fn new(fields: RuleFields) -> Result<Self, RulesError> {
        if fields.ultimate == Some(true) {
            let rules = Self::ultimate(fields.most_boards == Some(true));
            let agrees = fields.or(rules.every_field()) == rules.every_field();
            return agrees.then_some(rules).ok_or(RulesError::Ultimate);
        }
        let (width, height) = fields.size().unwrap_or((3, 3));
        if !Self::SIDES.contains(&width) || !Self::SIDES.contains(&height) {
            return Err(RulesError::Size(width, height));
        }
        let (win, longest) =
            (fields.win.unwrap_or(Self::usual_win(width, height)), width.max(height));
        if !(3..=longest).contains(&win) {
            return Err(RulesError::Win { win, longest });
        }
        let (misere, overline) = (fields.misere == Some(true), fields.overline != Some(false));
        Ok(Self {
            width: width as u8,
            height: height as u8,
            win: win as u8,
            kind: GameKind::InARow { misere, overline },
        })
    }

    pub fn usual_win(width: usize, height: usize) -> usize {
        match width.min(height) {
            3 => 3,
            4..=6 => 4,
            _ => 5,
        }
    }

    pub const fn with_overline(self, overline: bool) -> Self {
        match self.kind {
            GameKind::InARow { misere, .. } => {
                Self { kind: GameKind::InARow { misere, overline }, ..self }
            }
            GameKind::Ultimate { .. } => self,
        }
    }

    pub const fn kind(self) -> GameKind {
        self.kind
    }

    pub const fn is_ultimate(self) -> bool {
        matches!(self.kind, GameKind::Ultimate { .. })
    }

    pub const fn most_boards(self) -> bool {
        matches!(self.kind, GameKind::Ultimate { most_boards: true })
    }

    /// The side of a block of cells that is drawn as one board.
    pub const fn block(self) -> usize {
        if self.is_ultimate() { 3 } else { 1 }
    }

    /// `15x15` or `ultimate`.
    pub fn board_word(self) -> String {
        if self.is_ultimate() {
            "ultimate".into()
        } else {
            format!("{}x{}", self.width, self.height)
        }
    }

    /// What someone who knows only 3x3 must be told.
    pub const fn reminder(self) -> Option<&'static str> {
        match self.kind {
            GameKind::InARow { misere: true, .. } => Some("Misère: completing a line loses."),
            GameKind::InARow { .. } => None,
            GameKind::Ultimate { .. } => {
                Some("Win three small boards in a row. Your cell picks the next board.")
            }
        }
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// How many marks in a row end the game.
    pub const fn win(self) -> usize {
        self.win as usize
    }

    pub const fn misere(self) -> bool {
        matches!(self.kind, GameKind::InARow { misere: true, .. })
    }

    pub const fn overline(self) -> bool {
        !matches!(self.kind, GameKind::InARow { overline: false, .. })
    }

    /// Whether so many marks in a row end the game. This is the only place that says so: the
    /// tables of the solver, the search and the simulator are all derived from it.
    pub const fn is_line(self, run: usize) -> bool {
        run == self.win() || (self.overline() && run > self.win())
    }

    /// Whether a mark on `cell` would stand in a line with these `marks`.
    pub fn makes_line(self, marks: &Cells, cell: Cell) -> bool {
        let run = |step| self.ray(cell, step).take_while(|&next| marks.contains(next)).count();
        DIRECTIONS
            .into_iter()
            .any(|(right, up)| self.is_line(run((right, up)) + 1 + run((-right, -up))))
    }

    pub const fn cell_count(self) -> usize {
        self.width() * self.height()
    }

    pub const fn is_3x3(self) -> bool {
        self.width == 3 && self.height == 3
    }

    /// Whether every position can be visited in a few milliseconds.
    pub const fn is_tiny(self) -> bool {
        self.cell_count() <= 12
    }

    /// Whether a cell can be far from the play. Up to 5x5, a line of four spans most of the board.
    pub fn is_roomy(self) -> bool {
        self.cell_count() > 16 && !(self.width.max(self.height) <= 5 && self.win == 4)
    }

    /// The result when `mark` completes a line.
    pub const fn outcome_of_line(self, mark: Mark) -> Outcome {
        Outcome::win_for(if self.misere() { mark.other() } else { mark })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let GameKind::InARow { misere, overline } = self.kind else {
            return f.write_str(if self.most_boards() {
                "ultimate, most boards"
            } else {
                "ultimate"
            });
        };
        write!(f, "{}x{}", self.width, self.height)?;
        if !self.is_3x3() || !overline {
            write!(f, ", {}{} in a row", if overline { "" } else { "exactly " }, self.win)?;
        }
        if misere {
            write!(f, ", misère")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::rules;

    #[test]
    fn the_default_line_length_follows_the_shorter_side() {
        for (width, height, win) in [(3, 19, 3), (4, 4, 4), (9, 6, 4), (7, 7, 5), (19, 19, 5)] {
            assert_eq!(Rules::new(RuleFields::of_size(width, height)).unwrap().win(), win);
        }
    }

    #[test]
    fn impossible_rules_are_refused() {
        assert_eq!(Rules::new(RuleFields::of_size(2, 3)), Err(RulesError::Size(2, 3)));
        assert_eq!(Rules::new(RuleFields::of_size(3, 259)), Err(RulesError::Size(3, 259)));
        for win in [0, 2, 6] {
            let fields = RuleFields { win: Some(win), ..RuleFields::of_size(5, 3) };
            assert_eq!(Rules::new(fields), Err(RulesError::Win { win, longest: 5 }));
        }
    }

    #[test]
    fn boards_have_their_known_numbers_of_lines() {
        assert_eq!(Rules::CLASSIC.lines().count(), 8);
        assert_eq!(rules(5, 3, 5).lines().count(), 3);
        assert_eq!(rules(7, 6, 4).lines().count(), 69);
        assert_eq!(rules(15, 15, 5).lines().count(), 572);
    }
}
