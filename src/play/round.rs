//! One game of a series, with what the screen and the history need to know about how it was played.

use super::authors::{Author, Authors};
use super::driver::apply_reply;
use super::setup::{Setup, StartRule};
use crate::coach::Review;
use crate::dice::{Dice, ID_LIMIT, fresh_id};
use crate::game::{Cell, Game, IllegalMove, Mark};
use crate::players::Reply;

/// A game together with its number in the series, and the facts about how it was played.
#[derive(Clone, Debug)]
pub struct Round {
    /// The game's number in its series, counted from 1.
    pub number: u64,
    /// The id under which the history keeps this game.
    pub id: u64,
    pub game: Game,
    /// Whether a coin toss is known to have picked who started.
    pub starter_was_tossed: bool,
    /// Whether tips, undo or autoplay have helped a person.
    pub assisted: bool,
    /// Who made each move of the game.
    pub authors: Authors,
    /// Whether the game is only practice, and is not scored. A game counts once, at its first
    /// finish, so playing on from an earlier move is practice.
    pub is_practice: bool,
    /// The coach's review of the game, once it has been made.
    pub review: Option<Review>,
    /// The whole game that Python's generator gives. Autoplay follows it until a person departs
    /// from it.
    script: Option<Game>,
}

impl Round {
    /// Returns the round with this number, as it stands before any player has moved. If there is a
    /// `script` from Python's generator, it decides who starts.
    pub fn new(setup: &Setup, number: u64, script: Option<Game>) -> Self {
        let first = match &script {
            Some(script) => script.first_mover(),
            None => setup.starter_of(number),
        };
        let game = setup.new_game(first);
        Self { script, ..Self::without_moves_by_hand(setup, number, game) }
    }

    /// Returns the round for a game of this setup in which no person has moved. Any move of a person's
    /// side is autoplay's.
    pub fn without_moves_by_hand(setup: &Setup, number: u64, game: Game) -> Self {
        let mut sides = setup.authors();
        for side in Mark::BOTH {
            if setup.is_person(side) {
                sides[side] = Author::Autoplay;
            }
        }
        let authors = Authors::by_side(&game, &sides);
        Self {
            starter_was_tossed: setup.first == StartRule::Toss,
            assisted: authors.includes_autoplay(&game),
            ..Self::resumed(number, game, authors)
        }
    }

    /// Returns a round for practice, which is not scored. `game` is this round's game, taken back to
    /// where the practice starts.
    pub fn for_practice(&self, game: Game) -> Self {
        // What autoplay did in the earlier game is no help in this one, but it is not the person's either.
        let mut authors = self.authors.clone();
        authors.reassign(&self.authors.plies_by_autoplay(&self.game), &Author::Predecessor);
        Self { is_practice: true, ..Self::resumed(self.number, game, authors) }
    }

    /// Returns the round for a game that was begun earlier.
    pub fn resumed(number: u64, game: Game, authors: Authors) -> Self {
        Self {
            number,
            id: fresh_id(),
            game,
            starter_was_tossed: false,
            assisted: false,
            authors,
            is_practice: false,
            review: None,
            script: None,
        }
    }

    /// Returns the heading for this round, such as `Game 3` or `Game 3 (practice)`.
    pub fn title(&self) -> String {
        if self.is_practice {
            format!("Game {} (practice)", self.number)
        } else {
            format!("Game {}", self.number)
        }
    }

    /// Returns whether the game has ended, in whatever way.
    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// Plays a move that a person has chosen. Nothing changes if it is illegal.
    pub fn play_by_hand(&mut self, cell: Cell, author: Author) -> Result<(), IllegalMove> {
        self.game.play(cell)?;
        self.authors.record_last_move(&self.game, author);
        Ok(())
    }

    /// Applies the reply of a computer, a bot or autoplay.
    pub fn advance(&mut self, reply: &Reply, author: Author) {
        let moves_before = self.game.moves().len();
        apply_reply(&mut self.game, reply);
        if self.game.moves().len() > moves_before {
            self.authors.record_last_move(&self.game, author);
        }
    }

    /// Returns whether a person has resigned the game, or has made a move that is still on the
    /// board.
    pub fn has_act_by_hand(&self) -> bool {
        self.game.resigned().is_some() || self.authors.includes_move_by_hand(&self.game)
    }

    /// Returns whether autoplay has made a move for a person that is still on the board.
    pub fn is_autoplayed(&self) -> bool {
        self.authors.includes_autoplay(&self.game)
    }

    /// Returns the next move of the game that Python's generator gives, if this game has followed
    /// that one so far.
    pub fn scripted_move(&self) -> Option<Cell> {
        let script = self.script.as_ref()?;
        let moves_to_come = script.moves().strip_prefix(self.game.moves())?;
        moves_to_come.first().copied()
    }
}

/// Returns the id under which one side of a remote match saves a game, given which side the other
/// machine plays. It comes from the game's dice, so a side that restarts goes on with the same game in
/// its history. The two sides use different rolls, and so get different ids.
pub fn remote_game_id(seed: u64, number: u64, remote_side: Mark) -> u64 {
    let mut dice = Dice::new(seed, number);
    let _toss = dice.roll();
    let first_roll = dice.roll();
    let second_roll = dice.roll();
    match remote_side {
        Mark::X => first_roll.bits() % ID_LIMIT,
        Mark::O => second_roll.bits() % ID_LIMIT,
    }
}
