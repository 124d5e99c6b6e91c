//! The games of one sitting: the one on the board, those before it, and the score. It is the same
//! whoever sits opposite, and between two machines each has a copy.

mod autoplay;
mod snapshot;

use std::collections::VecDeque;

use super::{Act, ActNotAllowed, Change, Proposal, PythonGames, Round, RunningScore, Setup};
use crate::dice::IDS;
use crate::game::{BySide, Ending, Mark, Outcome};
use crate::players::{Player, Reply};

pub use autoplay::GamesToPlay;
pub use snapshot::Snapshot;

/// How many earlier games the log keeps.
pub const LOGGED_GAMES: usize = 100;
/// Between two machines. It keeps a snapshot within one message.
const MOST_SHARED_GAMES: u64 = 5000;

#[derive(Clone, Debug)]
pub struct Series {
    pub setup: Setup,
    /// The game on the board.
    pub round: Round,
    /// The finished games before it, oldest first.
    pub log: VecDeque<Round>,
    pub score: RunningScore,
    /// In how many of the scored games autoplay moved for a person.
    pub autoplayed: u64,
    /// How many times the board has changed.
    pub changes: u64,
    /// Between two machines: the last that a side has wanted or refused since then.
    pub last_word: Option<(Mark, Act)>,
    /// Between two machines: of every finished game, the one on the board included.
    results: Vec<Outcome>,
    /// An abandoned game is not scored, and gives up its number.
    next_number: u64,
    /// With Python's generator: its stream, as it stands before the next game.
    python: Option<PythonGames>,
    /// In practice: what every game begins as.
    practised: Option<Round>,
    /// Whether no person moved in a scored game, and one rule set the starts.
    follows_odds: bool,
}

impl Series {
    pub fn new(setup: Setup) -> Self {
        let mut series = Self {
            round: Round::new(&setup, 1, None),
            python: PythonGames::of(&setup),
            setup,
            log: VecDeque::new(),
            score: RunningScore::default(),
            autoplayed: 0,
            changes: 0,
            last_word: None,
            results: Vec::new(),
            next_number: 1,
            practised: None,
            follows_odds: true,
        };
        series.round = series.fresh_round();
        series
    }

    /// Tries at one position, which are not scored.
    pub fn practice(setup: Setup, start: Round) -> Self {
        Self { round: start.clone(), practised: Some(start), ..Self::new(setup) }
    }

    /// Whose results the score holds: the computers', if autoplay has played every game.
    pub fn scored_players(&self) -> BySide<Player> {
        let is_all_autoplay = self.autoplayed > 0 && self.autoplayed == self.score.games();
        if is_all_autoplay { self.setup.computers() } else { self.setup.players.clone() }
    }

    pub const fn is_practice(&self) -> bool {
        self.practised.is_some()
    }

    /// Goes on to a new game under this setup, if it differs only in who starts.
    pub fn go_on_under(&mut self, setup: &Setup) -> bool {
        let is_same = Setup { first: self.setup.first, ..setup.clone() } == self.setup;
        if is_same {
            self.follows_odds &= setup.first == self.setup.first || self.score.games() == 0;
            self.setup.first = setup.first;
            self.begin(self.fresh_round());
        }
        is_same
    }

    /// Puts a game on the board, in place of the one that is there.
    pub fn begin(&mut self, round: Round) -> Change {
        let last = std::mem::replace(&mut self.round, round);
        self.log.extend(last.game.outcome().map(|_| last));
        self.log.drain(..self.log.len().saturating_sub(LOGGED_GAMES));
        self.note_change();
        Change::Began
    }

    fn fresh_round(&self) -> Round {
        let number = self.next_number;
        let script = self.python.clone().map(|mut games| games.next(&self.setup, number));
        let mut round = Round::new(&self.setup, number, script);
        if let Some(friend) = self.setup.friend() {
            // So that a side which restarts goes on with the same game in its history.
            round.id = self.setup.roll(number, friend as usize).number() % IDS;
        }
        self.practised.clone().unwrap_or(round)
    }

    /// A person's act. Nothing changes if it is not allowed.
    pub fn apply(&mut self, by: Mark, act: Act) -> Result<Change, ActNotAllowed> {
        let (is_over, asked) = (self.round.game.outcome().is_some(), self.wanted_by(by.other()));
        match act {
            Act::Move(_) if !is_over && self.round.game.position().turn() != by => {
                return Err(ActNotAllowed::OutOfTurn);
            }
            Act::Move(cell) => self.round.play_by_hand(cell)?,
            Act::Resign if !is_over => self.round.game.end(Ending::Resigned(by)),
            Act::Want(proposal) => {
                self.check(proposal)?;
                if self.setup.friend().is_none() || asked == Some(proposal) {
                    return Ok(self.carry_out(proposal));
                }
                let may_ask = match proposal {
                    Proposal::Undo(side) => side == by && asked.is_none(),
                    Proposal::AnotherGame => asked.is_none(),
                    Proposal::Board(_) => by == Mark::X,
                };
                if !may_ask {
                    return Err(ActNotAllowed::Needless);
                }
                self.last_word = Some((by, act));
                return Ok(Change::Said);
            }
            Act::Refuse(proposal)
                if asked.or(is_over.then_some(Proposal::AnotherGame)) == Some(proposal) =>
            {
                self.last_word = Some((by, act));
                return Ok(Change::Said);
            }
            Act::Resign | Act::Refuse(_) => return Err(ActNotAllowed::Needless),
        }
        Ok(self.moved())
    }

    /// What this side is waiting for the other to agree to.
    pub fn wanted_by(&self, side: Mark) -> Option<Proposal> {
        match self.last_word {
            Some((by, Act::Want(proposal))) if by == side => Some(proposal),
            _ => None,
        }
    }

    fn check(&self, proposal: Proposal) -> Result<(), ActNotAllowed> {
        let (is_over, is_shared) =
            (self.round.game.outcome().is_some(), self.setup.friend().is_some());
        match proposal {
            Proposal::Undo(_) if !self.setup.takes_any_position() => {
                Err(ActNotAllowed::BotCannotUndo)
            }
            Proposal::Undo(side)
                if is_over && is_shared || self.before_last_act_of(side).is_none() =>
            {
                Err(ActNotAllowed::NothingToUndo)
            }
            Proposal::AnotherGame if !is_over => Err(ActNotAllowed::Needless),
            Proposal::Board(_) if !is_over && !self.round.game.moves().is_empty() => {
                Err(ActNotAllowed::InTheMiddle)
            }
            Proposal::AnotherGame | Proposal::Board(_)
                if is_shared && self.next_number > MOST_SHARED_GAMES =>
            {
                Err(ActNotAllowed::TooManyGames)
            }
            _ => Ok(()),
        }
    }

    fn carry_out(&mut self, proposal: Proposal) -> Change {
        if let Proposal::Board(rules) = proposal {
            self.setup.rules = rules;
        }
        let Proposal::Undo(side) = proposal else { return self.begin(self.fresh_round()) };
        // A scored game stays in the log as it was, and the board goes on with a copy.
        if self.round.game.outcome().is_some() && !self.round.practice {
            self.begin(self.round.clone());
            self.round.practice = true;
        }
        self.round.game.undo_to(self.before_last_act_of(side).unwrap_or_default());
        (self.round.assisted, self.round.review) = (true, None);
        self.moved()
    }

    /// How many moves are left once a resignation, or else this side's last move, is taken back.
    pub fn before_last_act_of(&self, side: Mark) -> Option<usize> {
        let game = &self.round.game;
        let last_move = game.plies_of(side).next_back();
        game.resigned().map(|_| game.moves().len()).or(last_move)
    }

    /// On to a person's next turn, or by one move between computers.
    pub fn redo(&mut self) -> Option<Change> {
        let game = Some(&mut self.round.game).filter(|game| game.can_redo())?;
        game.redo();
        if self.setup.is_opponent(game.position().turn()) {
            game.redo();
        }
        Some(self.moved())
    }

    /// A computer's reply, for itself or in autoplay for a person.
    pub fn advance(&mut self, reply: &Reply) -> Change {
        self.round.autoplayed |= self.setup.is_person(self.round.game.position().turn());
        self.round.assisted |= self.round.autoplayed;
        self.round.advance(reply);
        self.moved()
    }

    /// Scores the game if it has just ended.
    fn moved(&mut self) -> Change {
        self.note_change();
        let Some(outcome) = self.round.game.outcome() else { return Change::Moved };
        if !self.round.practice {
            self.record(self.round.number, self.round.game.first(), outcome);
            self.autoplayed += u64::from(self.round.autoplayed);
            self.follows_odds &= !self.round.has_act_by_hand();
        }
        Change::Ended
    }

    fn record(&mut self, number: u64, first: Mark, outcome: Outcome) {
        self.score.record(first, outcome);
        self.results.extend(self.setup.friend().map(|_| outcome));
        self.next_number = self.next_number.max(number.saturating_add(1));
        if let Some(games) = &mut self.python {
            games.next(&self.setup, number);
        }
    }

    /// A change to the board ends any open question.
    const fn note_change(&mut self) {
        (self.changes, self.last_word) = (self.changes.wrapping_add(1), None);
    }
}
