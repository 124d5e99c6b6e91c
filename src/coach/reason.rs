//! A reason says why a move was a mistake, or how a forced win goes. This module reads reasons off the
//! position as data, and `wording` turns them into sentences.

use super::rule_of_thumb::Advice;
use super::threat_line::ThreatLine;
use super::visible_threats::{ThreatKind, VisibleThreat, lines_lacking, union};
use crate::game::small_boards::{completing_members, set_members};
use crate::game::{Cell, Cells, Mark, Outcome, Position, Rules, Spot};

/// The names "open four" and "chain of fours" are used only where a line is this long.
const GOMOKU_LINE_LENGTH: usize = 5;

/// A reason explains what was wrong with a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub rules: Rules,
    /// This side made the move.
    pub mover: Mark,
    /// This is true if the opponent is proven to win after the move.
    pub loses: bool,
    /// This rule of thumb would have found a better move.
    pub advice: Option<Advice>,
    /// The move did nothing about this threat.
    pub ignored_threat: Option<VisibleThreat>,
    pub kind: ReasonKind,
    /// The forced win that was missed or allowed belongs to this side. If there is no forced win, this
    /// is the mover.
    pub winner: Mark,
    /// These are the moves of the forced win, in which `winner` moves first. It is empty if no win is
    /// proven.
    pub forced_win: Vec<Cell>,
    /// These are the marks on the board that the forced win builds on.
    pub highlighted_marks: Cells,
    /// These are the lines that the reason speaks of, for the board to draw. They can be drawn on the
    /// position before the move and on the one after it.
    pub threat_lines: Vec<ThreatLine>,
}

/// The kind of a [`Reason`] is the main thing that the move did wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReasonKind {
    /// The mover had a forced win. The reason's line is played in place of the move.
    Missed(Tactic),
    /// The move gave the opponent a forced win. The reason's line follows the move.
    Allowed(Tactic),
    /// In misère, the move completed a line and so lost the game.
    CompletedLine,
    /// Nothing is proven, but another move is estimated to be stronger.
    Weaker(StrongerMove),
    /// Nothing is proven in a game of ultimate, but a move in this cell would have won a small board.
    PassedUpBoard(Cell),
    /// Nothing is proven in a game of ultimate, but the move sent the opponent to this destination.
    Sends(Destination),
}

/// A tactic is the way in which a forced win is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// The first move completes a line.
    Line,
    /// The first move threatens to complete two lines at once.
    Fork,
    /// In five in a row, the first move makes four in a row with both ends free.
    OpenFour,
    /// The first move is a threat that must be blocked, and the next is a fork.
    BlockThenFork,
    /// In five in a row, every move threatens to complete a line.
    ChainOfFours,
    /// The win is a longer series of threats, with no simpler name.
    Threats,
    /// The loser runs out of safe cells, which is how misère is won.
    Squeeze,
    /// In ultimate, the last move takes a small board that completes a line of boards.
    LineOfBoards,
    /// In ultimate, the game ends with no line, and the winner has more of the small boards.
    MostBoards,
}

/// These are the forced wins on either side of a move. A win that is not proven is empty.
#[derive(Default)]
pub(super) struct ForcedWins {
    /// The mover had this win before the move.
    pub missed: Vec<Cell>,
    /// The opponent has this win after the move.
    pub allowed: Vec<Cell>,
}

impl ForcedWins {
    /// Returns whether the missed win is the one to show. If there are both, the shorter is the plainer
    /// lesson.
    const fn is_missed_win_plainer(&self) -> bool {
        if self.missed.is_empty() {
            return false;
        }
        self.allowed.is_empty() || self.missed.len() <= self.allowed.len()
    }
}

impl Reason {
    /// Works out why the move `played` was worse than the `better` moves.
    pub(super) fn for_move(
        position: &Position,
        played: Cell,
        better: Cells,
        wins: ForcedWins,
    ) -> Self {
        let mover = position.turn();
        let after = position.after(played);
        let loses_at_once = after.outcome() == Some(Outcome::win_for(mover.other()));
        let allows_a_win = !wins.allowed.is_empty();

        let mut reason = if position.rules().is_misere() && loses_at_once {
            Self::of_kind(position, ReasonKind::CompletedLine)
        } else if wins.is_missed_win_plainer() {
            Self::forced(position, wins.missed, ReasonKind::Missed)
        } else if allows_a_win {
            Self::forced(&after, wins.allowed, ReasonKind::Allowed)
        } else {
            Self::estimated(position, played, better)
        };
        reason.mover = mover;
        reason.loses = loses_at_once || allows_a_win;

        if let Some(threat) = VisibleThreat::ignored_by(position, played) {
            // A small concession that the better moves make too does not explain the mistake.
            let a_better_move_avoids_it = !(threat.defences & better).is_empty();
            if threat.kind.is_serious() || a_better_move_avoids_it {
                reason.ignored_threat = Some(threat);
            }
        }
        if let Some(threat) = reason.ignored_threat
            && !reason.is_missed_win()
        {
            reason.threat_lines = lines_of_ignored_threat(&after, threat.kind);
        }
        reason
    }

    /// Returns the reason against a move that no forced win refutes.
    fn estimated(position: &Position, played: Cell, better: Cells) -> Self {
        let kind = estimated_kind(position, played, better);
        let mover = position.turn();
        let opponent = mover.other();
        let after = position.after(played);

        let threat_lines = match kind {
            ReasonKind::Weaker(stronger) => ThreatLine::made_by(position, mover, stronger.cell),
            ReasonKind::PassedUpBoard(cell) => ThreatLine::ending_at(position, mover, cell),
            ReasonKind::Sends(Destination::CanTakeBoard(cell)) => {
                ThreatLine::ending_at(&after, opponent, cell)
            }
            ReasonKind::Sends(Destination::CanBlock(cell)) => {
                ThreatLine::ending_at(&after, mover, cell)
            }
            ReasonKind::Sends(Destination::CanMakeTwo(cell)) => {
                ThreatLine::made_by(&after, opponent, cell)
            }
            _ => Vec::new(),
        };
        Self { threat_lines, ..Self::of_kind(position, kind) }
    }

    /// Returns whether the reason is a win that the mover had, and did not take.
    pub const fn is_missed_win(&self) -> bool {
        matches!(self.kind, ReasonKind::Missed(_))
    }

    /// Returns the reason against a move that led to the position `after`, in which `line` is a forced
    /// win for the opponent.
    pub(super) fn refuted_by(after: &Position, line: Vec<Cell>) -> Self {
        let mut reason = Self::forced(after, line, ReasonKind::Allowed);
        reason.mover = after.turn().other();
        reason.loses = true;
        reason
    }

    /// Returns the reason that shows `line`, which is a forced win for the side to move in `position`.
    /// `kind` is either [`ReasonKind::Missed`] or [`ReasonKind::Allowed`].
    pub fn forced(position: &Position, line: Vec<Cell>, kind: fn(Tactic) -> ReasonKind) -> Self {
        let win = ReplayedWin::new(position, &line);
        let mut reason = Self::of_kind(position, kind(win.tactic()));
        reason.highlighted_marks = win.marks_built_on();
        if let Some(&first_move) = line.first() {
            reason.threat_lines = lines_of_first_move(position, first_move);
        }
        reason.forced_win = line;
        reason
    }

    /// Returns a reason about the side to move that has a kind and nothing more.
    const fn of_kind(position: &Position, kind: ReasonKind) -> Self {
        Self {
            rules: position.rules(),
            mover: position.turn(),
            loses: false,
            advice: None,
            ignored_threat: None,
            kind,
            winner: position.turn(),
            forced_win: Vec::new(),
            highlighted_marks: Cells::NONE,
            threat_lines: Vec::new(),
        }
    }
}

/// Returns the lines that the first move of a forced win completes or, if it completes none, the lines
/// that it makes.
fn lines_of_first_move(position: &Position, cell: Cell) -> Vec<ThreatLine> {
    let winner = position.turn();
    let completes_a_line = position.makes_line(winner, cell) || position.wins_small_board(cell);
    if completes_a_line {
        ThreatLine::ending_at(position, winner, cell)
    } else {
        ThreatLine::made_by(position, winner, cell)
    }
}

/// Returns the lines of a threat that was ignored by the move which led to the position `after`.
fn lines_of_ignored_threat(after: &Position, threat: ThreatKind) -> Vec<ThreatLine> {
    let opponent = after.turn();
    match threat {
        ThreatKind::Line(cell) | ThreatKind::GivesGame(cell) | ThreatKind::GivesBoard(cell) => {
            ThreatLine::ending_at(after, opponent, cell)
        }
        ThreatKind::OpenThree => ThreatLine::all_of(after, opponent),
        ThreatKind::GivesFreeMove => Vec::new(),
    }
}

/// A replayed win records what happened when the moves of a forced win were played out.
struct ReplayedWin<'a> {
    /// The winner is to move in this position.
    start: &'a Position,
    end: Position,
    plies: usize,
    /// After each of the winner's moves but the last, these lines lacked only one mark.
    threatened_lines: Vec<Cells>,
    every_move_threatens: bool,
}

impl<'a> ReplayedWin<'a> {
    fn new(start: &'a Position, line: &[Cell]) -> Self {
        let winner = start.turn();
        let mut position = *start;
        let mut threatened_lines = Vec::new();
        let mut every_move_threatens = true;

        for &cell in line {
            let is_winners_move = position.turn() == winner;
            position.play(cell);
            if is_winners_move && position.outcome().is_none() {
                let threats = lines_lacking(&position, winner, 1);
                if threats.is_empty() {
                    every_move_threatens = false;
                }
                threatened_lines.extend(threats);
            }
        }
        Self { start, end: position, plies: line.len(), threatened_lines, every_move_threatens }
    }

    fn tactic(&self) -> Tactic {
        let rules = self.start.rules();
        if rules.is_misere() {
            return Tactic::Squeeze;
        }
        if rules.is_ultimate() {
            let ends_with_a_line = !self.end.line_ends().is_empty();
            return if ends_with_a_line { Tactic::LineOfBoards } else { Tactic::MostBoards };
        }

        let is_gomoku = rules.line_length() == GOMOKU_LINE_LENGTH;
        if self.plies == 1 {
            Tactic::Line
        } else if self.plies == 3 {
            let is_open_four = is_gomoku && self.threatens_both_ends_of_a_four();
            if is_open_four { Tactic::OpenFour } else { Tactic::Fork }
        } else if self.plies == 5 && self.every_move_threatens {
            Tactic::BlockThenFork
        } else if is_gomoku && self.every_move_threatens {
            Tactic::ChainOfFours
        } else {
            Tactic::Threats
        }
    }

    /// Returns whether exactly two lines were threatened, and they share four marks.
    fn threatens_both_ends_of_a_four(&self) -> bool {
        match self.threatened_lines[..] {
            [first, second] => (first & second).len() == 4,
            _ => false,
        }
    }

    /// Returns the winner's marks that were on the board at the start and took part in a threat or in
    /// the final line. There are none in misère or ultimate, which are not won by such threats.
    fn marks_built_on(&self) -> Cells {
        let rules = self.start.rules();
        if rules.is_misere() || rules.is_ultimate() {
            return Cells::NONE;
        }

        let winner = self.start.turn();
        let cells_used = union(&self.threatened_lines) | self.end.marks_in_lines(winner);
        cells_used & self.start.marks(winner)
    }
}

/// Says what was wrong with the move `played` when no forced win shows it.
fn estimated_kind(position: &Position, played: Cell, better: Cells) -> ReasonKind {
    let better_cell = better.iter().next().unwrap_or_default();
    if position.wins_small_board(better_cell) && !position.wins_small_board(played) {
        return ReasonKind::PassedUpBoard(better_cell);
    }
    if let Some(destination) = Destination::of_move(position, played) {
        return ReasonKind::Sends(destination);
    }
    ReasonKind::Weaker(StrongerMove::new(position, better_cell))
}

/// A stronger move is one that the search prefers, described by the lines that pass through its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrongerMove {
    pub cell: Cell,
    /// The move would put this many of the mover's marks in one line, counting itself.
    pub marks_joined: usize,
    /// The move would block a line that holds this many of the opponent's marks.
    pub marks_blocked: usize,
}

impl StrongerMove {
    fn new(position: &Position, cell: Cell) -> Self {
        let mover = position.turn();
        Self {
            cell,
            marks_joined: most_marks_in_a_line_through(position, cell, mover) + 1,
            marks_blocked: most_marks_in_a_line_through(position, cell, mover.other()),
        }
    }
}

/// Returns the most marks that `side` has in any line through `cell` that it could still complete. In
/// misère, where nobody wants a line, it returns 0.
fn most_marks_in_a_line_through(position: &Position, cell: Cell, side: Mark) -> usize {
    if position.rules().is_misere() {
        return 0;
    }
    position
        .open_lines(side)
        .filter(|line| line.cells.contains(cell))
        .map(|line| (line.cells & position.marks(side)).len())
        .max()
        .unwrap_or(0)
}

/// In ultimate, a destination is where a move sends the opponent, with the most that they can do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The opponent may play in any open board.
    FreeMove,
    /// The opponent can win the small board in this cell.
    CanTakeBoard(Cell),
    /// The opponent can block the mover's line in this cell.
    CanBlock(Cell),
    /// The opponent can make two in a line in this cell.
    CanMakeTwo(Cell),
    /// The opponent has nothing notable to do in this small board.
    Quiet { board: usize, free_cells: usize },
}

impl Destination {
    /// Returns where the move `played` sends the opponent. It returns `None` if the game is not
    /// ultimate, or if the move ends it.
    fn of_move(position: &Position, played: Cell) -> Option<Self> {
        let after = position.after(played);
        if after.outcome().is_some() {
            return None;
        }
        let boards = after.small_boards()?;
        let Some(board) = boards.target_board() else {
            return Some(Self::FreeMove);
        };

        let mover = position.turn();
        let opponent = mover.other();
        let cell_at = |place| Spot { board, place }.cell();
        if let Some(place) = set_members(boards.winning_places(opponent, board)).next() {
            return Some(Self::CanTakeBoard(cell_at(place)));
        }
        if let Some(place) = set_members(boards.winning_places(mover, board)).next() {
            return Some(Self::CanBlock(cell_at(place)));
        }

        let free_places = boards.free_places(board);
        if let Some(place) = place_that_makes_two(boards.marks(opponent, board), free_places) {
            return Some(Self::CanMakeTwo(cell_at(place)));
        }
        Some(Self::Quiet { board, free_cells: free_places.count_ones() as usize })
    }
}

/// Returns the first free place of a small board where one more mark would threaten to complete a line.
/// Both arguments are sets of places, with one bit for each place.
fn place_that_makes_two(own_places: u16, free_places: u16) -> Option<usize> {
    set_members(free_places).find(|&place| {
        let new_mark = 1 << place;
        let still_free = free_places & !new_mark;
        let threatened = completing_members(own_places | new_mark) & still_free;
        threatened != 0
    })
}
