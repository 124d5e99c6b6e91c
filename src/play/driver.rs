//! Playing a game between two seats. Every command and screen applies a reply through [`advance`].

use crate::dice::{Dice, Roll};
use crate::game::Game;
use crate::players::Reply;

/// Does what the side to move replied, and says whether the game goes on. The full-screen game,
/// which must not wait, asks on another thread and calls this when the reply comes.
pub fn advance(game: &mut Game, reply: &Reply) -> bool {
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

/// Asks the seat of the side to move until the game ends or is left. The moves that are already on
/// the board use up their rolls.
pub fn play_out(game: &mut Game, mut dice: Dice, mut ask: impl FnMut(&Game, Roll) -> Reply) {
    game.moves().iter().for_each(|_| _ = dice.roll());
    while game.outcome().is_none() {
        let reply = ask(game, dice.roll());
        if !advance(game, &reply) {
            return;
        }
    }
}
