//! A series of games under one setup: the game on the board, those before it, and the score.
//!
//! A series works in the same way whoever sits opposite. In a remote match, which is played between
//! two machines, each machine has a copy. `act` has what people can do to a series, and `snapshot`
//! has what the two machines share.

mod act;
mod snapshot;

use std::collections::VecDeque;

use super::authors::Author;
use super::numbers::GameNumbers;
use super::python::PythonGames;
use super::round::Round;
use super::round::remote_game_id;
use super::score::RunningScore;
use super::setup::Setup;
use super::tally::Tally;
use crate::game::{Game, Mark, Outcome};
use crate::players::Reply;

pub use act::{Act, ActNotAllowed, Proposal};
pub use snapshot::Snapshot;

/// How many earlier games the log of a series keeps.
pub const LOGGED_GAMES: usize = 100;
/// The most games that a remote match can have. The limit keeps a snapshot within one message.
const MAX_REMOTE_GAMES: u64 = 5000;

/// The games that are played one after another under one setup, and their score.
#[derive(Clone, Debug)]
pub struct Series {
    pub setup: Setup,
    /// The game on the board.
    pub round: Round,
    /// The latest finished games before the one on the board, oldest first.
    pub log: VecDeque<Round>,
    pub score: RunningScore,
    /// The results of the scored games in which autoplay made no move for a person.
    pub without_autoplay: Tally,
    /// How many of the latest games in a row the one person at the keyboard has won, with no move that
    /// was given or made for them.
    pub own_wins_in_a_row: u64,
    /// How many times the board has changed.
    pub board_changes: u64,
    /// In a remote match, the last [`Act::Want`] or [`Act::Refuse`] since the board changed, and
    /// the side that made it.
    pub last_want_or_refusal: Option<(Mark, Act)>,
    /// In a remote match, the result of every finished game, including the one on the board. In any
    /// other series it is empty.
    remote_results: Vec<Outcome>,
    /// The number that the next new game gets. An abandoned game is not scored, and its number is
    /// used again.
    next_number: u64,
    /// Python's stream as it stands before the next game, if the setup uses Python's generator.
    python: Option<PythonGames>,
    /// In a practice series, the round that every game begins as.
    practice_start: Option<Round>,
    /// Whether no person has moved in a scored game, and the rule for who starts has not changed
    /// since the first of them.
    follows_odds: bool,
}

/// What has happened to a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A mark was placed or taken back, and the game goes on.
    Moved,
    /// The game on the board has ended.
    Ended,
    /// Another game is on the board.
    Began,
    /// A side has wanted or refused something, and the board is as it was.
    WantedOrRefused,
}

/// A batch of games that autoplay has still to play for a series, and the score so far. The games
/// are played away from the series, in the way that the simulator plays them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GamesToPlay {
    pub setup: Setup,
    /// The numbers of the games that are still to be played.
    pub numbers: GameNumbers,
    pub score: RunningScore,
    /// Python's stream as it stands before the next game, if the setup uses Python's generator.
    pub python: Option<PythonGames>,
}

impl Series {
    /// Starts a series, with game 1 on the board.
    pub fn new(setup: Setup) -> Self {
        let python = PythonGames::of(&setup);
        Self {
            round: new_round(&setup, 1, python.as_ref()),
            setup,
            log: VecDeque::new(),
            score: RunningScore::default(),
            without_autoplay: Tally::default(),
            own_wins_in_a_row: 0,
            board_changes: 0,
            last_want_or_refusal: None,
            remote_results: Vec::new(),
            next_number: 1,
            python,
            practice_start: None,
            follows_odds: true,
        }
    }

    /// Starts a series of tries at one position. Every game begins as `start`, and none is scored.
    pub fn practice(setup: Setup, start: Round) -> Self {
        Self { round: start.clone(), practice_start: Some(start), ..Self::new(setup) }
    }

    pub const fn is_practice(&self) -> bool {
        self.practice_start.is_some()
    }

    /// Returns whether the series is a remote match, in which a friend plays on another machine.
    fn is_remote(&self) -> bool {
        self.setup.remote_side().is_some()
    }

    /// Returns the number of scored games in which autoplay moved for a person.
    pub fn autoplayed_games(&self) -> u64 {
        self.score.games() - self.without_autoplay.games()
    }

    /// Returns whether the series has a score, and that score is a fair sample of the setup's exact
    /// odds.
    pub fn is_sample_of_exact_odds(&self) -> bool {
        let has_score = self.score.games() > 0;
        has_score && self.follows_odds && !self.is_remote()
    }

    /// Begins a new game under `setup` and returns true, if that setup differs from the series' own
    /// in nothing but who starts. Otherwise it changes nothing and returns false.
    pub fn try_continue_with(&mut self, setup: &Setup) -> bool {
        let with_same_starts = Setup { first: self.setup.first, ..setup.clone() };
        if with_same_starts != self.setup {
            return false;
        }

        let starts_have_changed = setup.first != self.setup.first;
        if starts_have_changed && self.score.games() > 0 {
            self.follows_odds = false;
        }
        self.setup.first = setup.first;
        self.begin_next_game();
        true
    }

    /// Puts a game on the board. The game that was there goes into the log if it was finished.
    pub fn begin(&mut self, round: Round) -> Change {
        let previous = std::mem::replace(&mut self.round, round);
        if previous.is_over() {
            self.log.push_back(previous);
        }
        while self.log.len() > LOGGED_GAMES {
            self.log.pop_front();
        }
        self.count_board_change();
        Change::Began
    }

    fn begin_next_game(&mut self) -> Change {
        let round = match &self.practice_start {
            Some(start) => start.clone(),
            None => new_round(&self.setup, self.next_number, self.python.as_ref()),
        };
        self.begin(round)
    }

    /// Plays the next undone move again. If that gives the turn to a person's opponent, it plays
    /// the opponent's undone move too. Returns `None` if there is nothing to redo.
    pub fn redo(&mut self) -> Option<Change> {
        let game = &mut self.round.game;
        if !game.can_redo() {
            return None;
        }
        game.redo();
        if self.setup.is_opponent(game.position().turn()) {
            game.redo();
        }
        Some(self.after_game_changed())
    }

    /// Applies a computer's reply, which it gave for its own side or in autoplay for a person.
    pub fn apply_reply(&mut self, reply: &Reply) -> Change {
        let turn = self.round.game.position().turn();
        if self.setup.is_person(turn) {
            self.round.assisted = true;
            self.round.advance(reply, Author::Autoplay);
        } else {
            self.round.advance(reply, self.author_of(turn));
        }
        self.after_game_changed()
    }

    /// Returns the author of the moves that a side's player makes for themselves.
    fn author_of(&self, side: Mark) -> Author {
        Author::of_player(&self.setup.players[side], &self.setup.names[side])
    }

    /// Returns a batch of the next games for autoplay to play, up to `count` of them.
    pub fn next_batch(&self, count: u64) -> GamesToPlay {
        GamesToPlay {
            setup: self.setup.clone(),
            numbers: GameNumbers::new(self.next_number, count),
            score: self.score.clone(),
            python: self.python.clone(),
        }
    }

    /// Takes over the score of a batch that has been played, in whole or in part, and returns how
    /// many games that added.
    ///
    /// `rest` is what is left of the batch. `latest` has the last games that were played, oldest
    /// first and each with its number. They go into the log, and the last of them onto the board.
    pub fn finish_batch(&mut self, rest: GamesToPlay, latest: Vec<(u64, Game)>) -> u64 {
        let played = rest.score.games() - self.score.games();
        if self.setup.people_count() == 0 {
            self.without_autoplay = rest.score.tally();
        }
        if played > 0 {
            self.own_wins_in_a_row = 0;
        }
        self.next_number = rest.numbers.start();
        self.score = rest.score;
        self.python = rest.python;

        for (number, game) in latest {
            self.begin(Round::without_moves_by_hand(&self.setup, number, game));
        }
        played
    }

    /// Counts a change to the game on the board, and scores that game if it has just ended.
    fn after_game_changed(&mut self) -> Change {
        self.count_board_change();
        let Some(outcome) = self.round.game.outcome() else {
            return Change::Moved;
        };
        if self.round.is_practice {
            return Change::Ended;
        }

        self.record_result(self.round.number, self.round.game.first_mover(), outcome);
        if !self.round.is_autoplayed() {
            self.without_autoplay.record(outcome);
        }
        if self.is_own_win(outcome) {
            self.own_wins_in_a_row += 1;
        } else {
            self.own_wins_in_a_row = 0;
        }
        if self.round.has_act_by_hand() {
            self.follows_odds = false;
        }
        Change::Ended
    }

    /// Returns whether the one person at the keyboard has won the game on the board with their own moves.
    fn is_own_win(&self, outcome: Outcome) -> bool {
        let has_won = self.setup.own_side().is_some_and(|side| outcome == Outcome::win_for(side));
        has_won && self.round.authors.are_only(&self.round.game, &self.setup.authors())
    }

    /// Scores the game with this number, which `first` started, so that the next game follows it.
    fn record_result(&mut self, number: u64, first: Mark, outcome: Outcome) {
        self.score.record(first, outcome);
        if self.is_remote() {
            self.remote_results.push(outcome);
        }
        self.next_number = self.next_number.max(number.saturating_add(1));

        // Python's stream moves past this game, whoever made the moves.
        if let Some(python) = &mut self.python {
            python.play_next_game(&self.setup, number);
        }
    }

    /// Counts a change to the board, which also ends any open question between the sides.
    const fn count_board_change(&mut self) {
        self.board_changes = self.board_changes.wrapping_add(1);
        self.last_want_or_refusal = None;
    }
}

/// Returns the game with this number, as it stands before any player has moved.
fn new_round(setup: &Setup, number: u64, python: Option<&PythonGames>) -> Round {
    // The script comes from a copy of the stream, which itself moves on only when a game is scored.
    let script = python.cloned().map(|mut stream| stream.play_next_game(setup, number));
    let mut round = Round::new(setup, number, script);

    if let Some(remote_side) = setup.remote_side() {
        round.id = remote_game_id(setup.seed, number, remote_side);
    }
    round
}
