//! Trying every line of play against a player, as X and as O. It goes a ply at a time, so the first
//! mistake that it finds ends a shortest game.

use rustc_hash::FxHashSet;

use crate::dice::Dice;
use crate::engine::{Cancel, Computer, Oracle, Value};
use crate::game::{Cells, Game, Mark, Rules};
use crate::play::advance;
use crate::players::{Player, Reply};

/// A board of this size has some hundred thousand positions to ask about, and the next billions.
pub const MOST_CHECKED_CELLS: usize = 16;

#[derive(Debug, Default)]
pub struct Verdict {
    /// How many it was asked about. The check ends once it has both a mistake and a loss.
    pub positions: u64,
    /// Whether only one move was tried in each. On small boards a level has all its choices tried.
    pub is_sampled: bool,
    /// With the player's side. The mistake's game ends with it, or with a forfeit.
    pub mistake: Option<(Mark, Game)>,
    /// From a start that was not lost.
    pub loss: Option<(Mark, Game)>,
}

pub fn check(player: &Player, rules: Rules, seed: u64) -> Verdict {
    let (mut seat, mut computer, cancel) = (player.seat(), Computer::default(), Cancel::default());
    let level = player.level().filter(|_| rules.is_tiny());
    let mut verdict = Verdict { is_sampled: level.is_none(), ..Verdict::default() };
    let start = Game::new(rules, Mark::X);
    let for_x = Oracle::new(start.position(), &cancel).value(0);
    let is_lost_anyway = |side| if side == Mark::X { for_x.is_loss() } else { for_x.is_win() };
    let mut frontier = Mark::BOTH.map(|side| (side, Vec::new())).to_vec();
    while !frontier.is_empty() {
        let mut seen = FxHashSet::default();
        for (side, moves) in std::mem::take(&mut frontier) {
            let game = Game::replay(rules, Mark::X, &moves).expect("only legal moves are kept");
            let (position, is_asked) = (game.position(), game.position().turn() == side);
            verdict.positions += u64::from(is_asked);
            let each = |cells: Cells| Vec::from_iter(cells.iter().map(Reply::Move));
            let replies = match level {
                _ if !is_asked => each(position.legal_moves()),
                Some(level) => each(computer.choices(level, position, &cancel)),
                None => vec![seat.reply(&game, Dice::new(seed, verdict.positions).roll(), &cancel)],
            };
            for reply in replies {
                let mut next = game.clone();
                let goes_on = advance(&mut next, &reply);
                if is_asked && verdict.mistake.is_none() && gives_away(&game, &reply, &cancel) {
                    verdict.mistake = Some((side, next.clone()));
                }
                let is_lost =
                    next.outcome().is_some_and(|outcome| outcome.winner() == Some(side.other()));
                if is_lost && verdict.loss.is_none() && !is_lost_anyway(side) {
                    verdict.loss = Some((side, next.clone()));
                }
                // After a forfeit, going on could take its whole time for every position.
                if next.forfeit_cause().is_some()
                    || (verdict.mistake.is_some() && verdict.loss.is_some())
                {
                    return verdict;
                }
                if goes_on && seen.insert((side as u8, next.position().pack())) {
                    frontier.push((side, next.moves().to_vec()));
                }
            }
        }
    }
    verdict
}

fn gives_away(game: &Game, reply: &Reply, cancel: &Cancel) -> bool {
    let Reply::Move(cell) = *reply else { return true };
    let mut oracle = Oracle::new(game.position(), cancel);
    let left = oracle.value_of_move(cell, 0);
    !matches!(left, Value::Win(_)) && !oracle.value(0).same_result(left)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::game::testing::{misere, rules};

    #[test]
    fn expert_is_perfect_even_where_one_side_must_lose() {
        for rules in [Rules::CLASSIC, misere(3, 3, 3), rules(4, 3, 3)] {
            let verdict = check(&Player::Computer(Level::Expert), rules, 1);
            assert!(
                verdict.mistake.is_none() && verdict.loss.is_none() && verdict.positions > 100,
                "{verdict:?}"
            );
        }
    }

    #[test]
    fn the_weaker_levels_err_and_lose_as_soon_as_their_rules_allow() {
        for (level, lengths) in
            [(Level::Random, [2, 5]), (Level::Medium, [2, 7]), (Level::Hard, [3, 7])]
        {
            let verdict = check(&Player::Computer(level), Rules::CLASSIC, 1);
            assert_eq!(
                [verdict.mistake, verdict.loss].map(|found| found.unwrap().1.moves().len()),
                lengths
            );
        }
    }
}
