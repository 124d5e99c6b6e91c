//! What a person can do to a series, and when each act is allowed.

use serde::{Deserialize, Serialize};

use super::{Change, MAX_REMOTE_GAMES, Series};
use crate::game::{Cell, Ending, IllegalMove, Mark, Rules};

/// Something that a person does to a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Move(Cell),
    Resign,
    /// The person wants what is proposed. At one keyboard it happens at once. In a remote match it
    /// happens when both sides want it.
    Want(Proposal),
    /// The person says no to what is proposed.
    Refuse(Proposal),
}

/// A change that, in a remote match, both sides must agree to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    /// The game goes back to before the last move of this side.
    Undo(Mark),
    /// Another game begins on the same board.
    AnotherGame,
    /// Another game begins on a board with these rules. Only X, who is the host, proposes a board.
    Board(Rules),
}

/// Why an act is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActNotAllowed {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("nothing to undo")]
    NothingToUndo,
    #[error("a bot cannot take a move back in this game")]
    BotCannotUndo,
    #[error("the board can be changed only between games")]
    GameInProgress,
    #[error("wait for your friend to come back")]
    FriendIsAway,
    #[error("this match has reached its limit of games")]
    TooManyGames,
    /// The act has no point at this moment. For example, it answers no question, or it asks one
    /// while another is open.
    #[error("there is nothing to do")]
    Needless,
}

impl Series {
    /// Applies an act by the person who plays the side `by`. Nothing changes if it is not allowed.
    pub fn apply(&mut self, by: Mark, act: Act) -> Result<Change, ActNotAllowed> {
        match act {
            Act::Move(cell) => self.play_move(by, cell),
            Act::Resign => self.resign(by),
            Act::Want(proposal) => self.want(by, proposal),
            Act::Refuse(proposal) => self.refuse(by, proposal),
        }
    }

    /// Returns the proposal that this side is waiting for the other side to agree to.
    pub fn wanted_by(&self, side: Mark) -> Option<Proposal> {
        match self.last_want_or_refusal {
            Some((by, Act::Want(proposal))) if by == side => Some(proposal),
            _ => None,
        }
    }

    /// Returns how many moves would be left on the board after an undo for this side, or `None` if
    /// there is nothing to undo. An undo takes back a resignation if there is one, and otherwise
    /// goes back to before the side's last move.
    pub fn moves_left_after_undo(&self, side: Mark) -> Option<usize> {
        let game = &self.round.game;
        if game.resigned().is_some() {
            return Some(game.moves().len());
        }
        // The index of a move is also the number of moves before it.
        let index_of_last_move = game.plies_of(side).next_back()?;
        Some(index_of_last_move)
    }

    fn play_move(&mut self, by: Mark, cell: Cell) -> Result<Change, ActNotAllowed> {
        // Once the game is over it is nobody's turn, and the game itself refuses the move.
        let is_others_turn = !self.round.is_over() && self.round.game.position().turn() != by;
        if is_others_turn {
            return Err(ActNotAllowed::OutOfTurn);
        }
        self.round.play_by_hand(cell, self.author_of(by))?;
        Ok(self.after_game_changed())
    }

    fn resign(&mut self, by: Mark) -> Result<Change, ActNotAllowed> {
        if self.round.is_over() {
            return Err(ActNotAllowed::Needless);
        }
        self.round.game.end(Ending::Resigned(by));
        Ok(self.after_game_changed())
    }

    /// Carries out a proposal if nobody else has still to agree to it. Otherwise it leaves the
    /// proposal as a question for the other side.
    fn want(&mut self, by: Mark, proposal: Proposal) -> Result<Change, ActNotAllowed> {
        self.check_proposal(proposal)?;

        let wanted_by_other = self.wanted_by(by.other());
        let both_want_it = wanted_by_other == Some(proposal);
        if !self.is_remote() || both_want_it {
            return Ok(self.carry_out(proposal));
        }

        let other_is_waiting = wanted_by_other.is_some();
        let may_ask = match proposal {
            Proposal::Undo(side) => side == by && !other_is_waiting,
            Proposal::AnotherGame => !other_is_waiting,
            Proposal::Board(_) => by == Mark::X,
        };
        if !may_ask {
            return Err(ActNotAllowed::Needless);
        }
        self.last_want_or_refusal = Some((by, Act::Want(proposal)));
        Ok(Change::WantedOrRefused)
    }

    fn refuse(&mut self, by: Mark, proposal: Proposal) -> Result<Change, ActNotAllowed> {
        if self.open_question_for(by) != Some(proposal) {
            return Err(ActNotAllowed::Needless);
        }
        self.last_want_or_refusal = Some((by, Act::Refuse(proposal)));
        Ok(Change::WantedOrRefused)
    }

    /// Returns the proposal that this side is being asked about. When a game is over and the other
    /// side has proposed nothing, the question is whether to play another game.
    fn open_question_for(&self, side: Mark) -> Option<Proposal> {
        if let Some(proposal) = self.wanted_by(side.other()) {
            return Some(proposal);
        }
        if self.round.is_over() {
            return Some(Proposal::AnotherGame);
        }
        None
    }

    /// Fails if a proposal could not be carried out now, whoever wanted it.
    fn check_proposal(&self, proposal: Proposal) -> Result<(), ActNotAllowed> {
        match proposal {
            Proposal::Undo(side) => self.check_undo(side),
            Proposal::AnotherGame => {
                if !self.round.is_over() {
                    return Err(ActNotAllowed::Needless);
                }
                self.check_game_limit()
            }
            Proposal::Board(_) => {
                let has_begun = !self.round.game.moves().is_empty();
                if has_begun && !self.round.is_over() {
                    return Err(ActNotAllowed::GameInProgress);
                }
                self.check_game_limit()
            }
        }
    }

    fn check_undo(&self, side: Mark) -> Result<(), ActNotAllowed> {
        if !self.setup.bots_accept_any_position() {
            return Err(ActNotAllowed::BotCannotUndo);
        }
        let result_is_final = self.is_remote() && self.round.is_over();
        if result_is_final || self.moves_left_after_undo(side).is_none() {
            return Err(ActNotAllowed::NothingToUndo);
        }
        Ok(())
    }

    /// Fails if the series is a remote match that has no room for another game.
    fn check_game_limit(&self) -> Result<(), ActNotAllowed> {
        if self.is_remote() && self.next_number > MAX_REMOTE_GAMES {
            return Err(ActNotAllowed::TooManyGames);
        }
        Ok(())
    }

    fn carry_out(&mut self, proposal: Proposal) -> Change {
        match proposal {
            Proposal::Undo(side) => self.undo(side),
            Proposal::AnotherGame => self.begin_next_game(),
            Proposal::Board(rules) => {
                self.setup.rules = rules;
                self.begin_next_game()
            }
        }
    }

    fn undo(&mut self, side: Mark) -> Change {
        let is_scored = self.round.is_over() && !self.round.is_practice;
        if is_scored {
            self.go_on_with_practice_copy();
        }

        let moves_left = self.moves_left_after_undo(side).unwrap_or_default();
        self.round.game.undo_to(moves_left);
        self.round.assisted = true;
        self.round.review = None;
        self.after_game_changed()
    }

    /// Moves the game on the board into the log as it is, and puts a copy in its place that is not scored.
    fn go_on_with_practice_copy(&mut self) {
        let copy = self.round.clone();
        self.begin(copy);
        self.round.is_practice = true;
    }
}
