//! One game of a series, with what the screen and the history need to know about how it was played.

use super::driver::apply_reply;
use super::setup::{Setup, StartRule};
use crate::coach::Review;
use crate::dice::{Dice, ID_LIMIT, fresh_id};
use crate::game::{BySide, Cell, Game, IllegalMove, Mark};
use crate::players::{Player, Reply};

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
    /// Whether autoplay has moved for a person.
    pub autoplayed: bool,
    /// Whether the game is only practice, and is not scored. A game counts once, at its first
    /// finish, so playing on from an earlier move is practice.
    pub is_practice: bool,
    /// The coach's review of the game, once it has been made.
    pub review: Option<Review>,
    /// How many moves came before the first move that a person made. That move may have been undone
    /// since.
    first_ply_by_hand: Option<usize>,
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

    /// Returns the round for a game of this setup in which no person has moved.
    pub fn without_moves_by_hand(setup: &Setup, number: u64, game: Game) -> Self {
        Self {
            starter_was_tossed: setup.first == StartRule::Toss,
            ..Self::with_defaults(number, game)
        }
    }

    /// Returns the round for a game that these players began earlier. Every move of a person's side
    /// is taken to have been made by hand.
    pub fn resumed(number: u64, game: Game, players: &BySide<Player>) -> Self {
        let is_by_person =
            |ply| matches!(players[game.mover_at(ply)], Player::Human | Player::Remote);
        let mut plies_after_opening = game.opening_length()..game.moves().len();
        let first_ply_by_hand = plies_after_opening.find(|&ply| is_by_person(ply));
        Self { first_ply_by_hand, ..Self::with_defaults(number, game) }
    }

    /// Returns a round that is only practice, and is not scored.
    pub fn practice(number: u64, game: Game) -> Self {
        Self { is_practice: true, ..Self::with_defaults(number, game) }
    }

    fn with_defaults(number: u64, game: Game) -> Self {
        Self {
            number,
            id: fresh_id(),
            game,
            starter_was_tossed: false,
            assisted: false,
            autoplayed: false,
            is_practice: false,
            review: None,
            first_ply_by_hand: None,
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
    pub fn play_by_hand(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let had_act_by_hand = self.has_act_by_hand();
        let ply = self.game.moves().len();
        self.game.play(cell)?;
        if !had_act_by_hand {
            self.first_ply_by_hand = Some(ply);
        }
        Ok(())
    }

    /// Applies a computer's reply.
    pub fn advance(&mut self, reply: &Reply) {
        // If the person's moves have all been undone, the computer's are about to take their place.
        if !self.has_act_by_hand() {
            self.first_ply_by_hand = None;
        }
        apply_reply(&mut self.game, reply);
    }

    /// Returns whether a person has resigned the game, or has made a move that is still on the
    /// board.
    pub fn has_act_by_hand(&self) -> bool {
        let has_resigned = self.game.resigned().is_some();
        let has_move = self.first_ply_by_hand.is_some_and(|ply| ply < self.game.moves().len());
        has_resigned || has_move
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
