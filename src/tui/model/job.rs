//! Work that is too slow for the event loop. A screen says which job it wants done now, and an answer
//! is dropped if by then the screen wants a different one.

use crate::coach::{Judgement, PassedUnits, Puzzle, PuzzleCourse, PuzzleSource, Review};
use crate::dice::Roll;
use crate::engine::Analysis;
use crate::game::{BySide, Cell, Game, Position, Rules};
use crate::history::{Achievements, HistorySummary};
use crate::play::{GamesToPlay, Setup};
use crate::players::{Name, Player, Reply};
use crate::simulation::Odds;

/// A piece of work for the worker thread. Two equal jobs have the same answer, so a job that reads the
/// history holds a count of saves, which makes it a new job once something has been saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Asks a computer or a bot for its move.
    Move {
        game: Game,
        player: Player,
        roll: Roll,
    },
    /// Plays as many of these games as fit in one frame.
    Games(GamesToPlay),
    Tips(Position),
    /// Looks for a proven win from this position.
    ForcedLine(Position),
    Review(Game),
    /// Reads which puzzles the person has tried and which mistakes they have made. The seed makes the
    /// new puzzles.
    Course {
        person: Name,
        rules: Rules,
        seed: u64,
    },
    /// Finds the next puzzle of this course.
    Puzzle(PuzzleCourse),
    Judge {
        puzzle: Puzzle,
        cell: Cell,
    },
    /// Works out the exact odds between the setup's two computers.
    Odds(Setup),
    HistorySummary {
        games_saved: u64,
    },
    Achievements {
        person: Name,
        rules: Rules,
        lines_saved: u64,
    },
}

/// The result of a [`Job`], or a part of it.
#[derive(Clone, Debug)]
pub enum Answer {
    Move(Reply),
    Games {
        still_to_play: GamesToPlay,
        /// The last games that were played, each with its number.
        latest: Vec<(u64, Game)>,
    },
    Tips(Position, Analysis),
    ForcedLine {
        from: Position,
        moves: Vec<Cell>,
    },
    Review(Review),
    Course(PuzzleCourse),
    Puzzle {
        course: PuzzleCourse,
        found: Option<(Puzzle, PuzzleSource)>,
    },
    Judgement(Judgement),
    Odds(Option<BySide<Odds>>),
    HistorySummary(HistorySummary),
    /// The lessons that are passed. They come before the achievements, which need the whole history.
    Passed(PassedUnits),
    Achievements(Achievements),
}

impl Answer {
    /// Says whether this answer ends its job. Some answers come in parts, as they are found.
    pub fn is_whole(&self) -> bool {
        match self {
            Self::Tips(_, analysis) => !analysis.best_moves.is_empty(),
            Self::Review(review) => review.is_finished,
            Self::Passed(_) => false,
            _ => true,
        }
    }
}
