//! Playing one game by its players' replies. Every command and screen applies a reply through
//! [`apply_reply`].

use crate::dice::{Dice, Roll};
use crate::game::Game;
use crate::players::Reply;

/// Applies the reply of the side to move, and returns whether the game goes on. An illegal move
/// forfeits the game.
///
/// The full-screen game must not wait for a player, so it asks on another thread and calls this
/// when the reply comes.
pub fn apply_reply(game: &mut Game, reply: &Reply) -> bool {
    match reply {
        Reply::Move(cell) => {
            if let Err(illegal) = game.play(*cell) {
                game.forfeit(&illegal.to_string());
            }
        }
        Reply::Forfeit(fault) => game.forfeit(&fault.to_string()),
        Reply::Leave => return false,
    }
    game.outcome().is_none()
}

/// Plays a game until it ends or a player leaves. `ask` is given the game and the roll of the dice
/// for the next move, and returns the reply of the side to move.
pub fn play_out(game: &mut Game, mut dice: Dice, mut ask: impl FnMut(&Game, Roll) -> Reply) {
    // Every move has its own roll, so the moves that are already on the board use theirs up.
    for _ in game.moves() {
        dice.roll();
    }

    while game.outcome().is_none() {
        let reply = ask(game, dice.roll());
        let goes_on = apply_reply(game, &reply);
        if !goes_on {
            return;
        }
    }
}
