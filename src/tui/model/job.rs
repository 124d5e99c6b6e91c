//! Work that is too slow for the event loop. A screen says which job it wants done now,
//! and an answer is dropped if by then the screen wants a different one.

use crate::coach::{Course, Judgement, Passed, Puzzle, Review, Source};
use crate::dice::Roll;
use crate::engine::Analysis;
use crate::game::{BySide, Cell, Game, Position, Rules};
use crate::history::{Achievements, HistorySummary};
use crate::play::{GamesToPlay, Setup};
use crate::players::{Player, Reply};
use crate::simulation::Odds;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    Move(Game, Player, Roll),
    /// As many of the games as fit in one frame.
    Games(GamesToPlay),
    Tips(Position),
    ForcedLine(Position),
    Review(Game),
    /// With the seed for fresh puzzles.
    Course(Rules, u64),
    Puzzle(Course),
    Judge(Puzzle, Cell),
    Odds(Setup),
    /// With the number of games that this session has saved.
    HistorySummary(u64),
    /// With the number of games and lines of progress that it has saved.
    Achievements(Rules, u64),
}

#[derive(Clone, Debug)]
pub enum Answer {
    Move(Reply),
    /// What is left of the batch, and the latest of the games that were played.
    Games(GamesToPlay, Vec<(u64, Game)>),
    Tips(Position, Analysis),
    ForcedLine(Position, Vec<Cell>),
    Review(Review),
    Course(Course),
    Puzzle(Course, Option<(Puzzle, Source)>),
    Judgement(Judgement),
    Odds(Option<BySide<Odds>>),
    HistorySummary(HistorySummary),
    /// It comes first, since the achievements need the whole history.
    Passed(Passed),
    Achievements(Achievements),
}

impl Answer {
    /// Some come in parts, as they are found.
    pub fn is_whole(&self) -> bool {
        match self {
            Self::Tips(_, analysis) => !analysis.best.is_empty(),
            Self::Review(review) => review.is_whole,
            Self::Passed(_) => false,
            _ => true,
        }
    }
}
