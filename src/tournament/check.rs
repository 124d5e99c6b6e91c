//! Trying every line of play against a player, as X and as O. It goes a ply at a time, so the first
//! mistake that it finds ends a shortest game.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::examinee::{Examinee, keeps_value};
use crate::engine::{Cancel, Oracle};
use crate::game::{Cells, Game, Mark, Outcome, Position, Rules};
use crate::play::advance;
use crate::players::{BotFault, BotFaultKind};
use crate::players::{Player, Reply};

/// A board of this size has some hundred thousand positions to ask about, and the next billions.
pub const MOST_CHECKED_CELLS: usize = 16;

/// Asking about every position ends early after this many forfeits in a row, or one that took time.
const MOST_FORFEITS: usize = 50;

#[derive(Debug, Default)]
pub struct Verdict {
    /// How many it was asked about. The check ends once it has both a mistake and a loss.
    pub positions: u64,
    /// Whether only one move was tried in each. On small boards a level has all its choices tried.
    pub is_sampled: bool,
    /// Its game ends with the mistake, or with a forfeit.
    pub mistake: Option<Example>,
    /// From a start that was not lost.
    pub loss: Option<Example>,
    /// If it was asked about every position: in how many it was right, and how many there are.
    pub everywhere: Option<(usize, usize)>,
    /// Whether swapping rows and columns would explain its mistakes.
    pub seems_to_swap: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// The player's.
    pub side: Mark,
    pub game: Game,
    pub fault: Option<BotFault>,
}

impl Example {
    fn new(side: Mark, game: &Game, reply: &Reply) -> Self {
        let mut game = game.clone();
        advance(&mut game, reply);
        Self {
            side,
            game,
            fault: if let Reply::Forfeit(fault) = reply { Some(fault.clone()) } else { None },
        }
    }

    /// The game as the player was asked about it.
    pub fn question(&self) -> Game {
        let mut game = self.game.clone();
        game.undo_to(game.moves().len() - usize::from(self.fault.is_none()));
        game
    }

    pub fn right_moves(&self) -> Cells {
        let position = *self.question().position();
        position.legal_moves().filter(|cell| keeps_value(&position, cell))
    }
}

/// With `everywhere`, it is also asked about the positions that its own play would never reach.
pub fn check(
    player: &Player,
    rules: Rules,
    seed: u64,
    everywhere: bool,
    on_ask: &dyn Fn(),
) -> Verdict {
    let mut examinee = Examinee::new(player, rules, seed, on_ask);
    let mut verdict = Verdict { is_sampled: examinee.is_sampled(), ..Verdict::default() };
    let mut start = Game::new(rules, Mark::X);
    // An engine that needs RESTART shows it only when a position repeats a cell, so that comes first.
    if let [Reply::Move(cell)] = examinee.replies(&start, 1)[..]
        && player.is_bot()
        && start.play(cell).is_ok()
    {
        examinee.replies(&start, 2);
    }
    let last_fault = follow_every_line(&mut examinee, rules, &mut verdict);
    verdict.seems_to_swap =
        verdict.mistake.is_some() && player.is_bot() && examinee.seems_to_swap();
    if everywhere {
        ask_everywhere(&mut examinee, rules, last_fault, &mut verdict);
    }
    verdict
}

/// Returns the forfeit that ended it, if one did.
fn follow_every_line(
    examinee: &mut Examinee,
    rules: Rules,
    verdict: &mut Verdict,
) -> Option<BotFault> {
    let for_x = Oracle::new(&Position::new(rules, Mark::X), &Cancel::default()).value(0);
    let is_lost_anyway = |side| if side == Mark::X { for_x.is_loss() } else { for_x.is_win() };
    let mut frontier = Mark::BOTH.map(|side| (side, Vec::new())).to_vec();
    while !frontier.is_empty() {
        let mut seen = FxHashSet::default();
        for (side, moves) in std::mem::take(&mut frontier) {
            let game = Game::replay(rules, Mark::X, &moves).expect("only legal moves are kept");
            let (position, is_asked) = (game.position(), game.position().turn() == side);
            verdict.positions += u64::from(is_asked);
            let replies = if is_asked {
                examinee.replies(&game, verdict.positions)
            } else {
                position.legal_moves().iter().map(Reply::Move).collect()
            };
            for reply in replies {
                let next = Example::new(side, &game, &reply);
                // An earlier wrong answer may have been the second copy of a move.
                let is_doubled =
                    next.fault.as_ref().is_some_and(|fault| fault.kind == BotFaultKind::MovedTwice);
                if is_doubled
                    || is_asked && verdict.mistake.is_none() && !is_right(position, &reply)
                {
                    verdict.mistake = Some(next.clone());
                }
                let outcome = next.game.outcome();
                if outcome == Some(Outcome::win_for(side.other())) && !is_lost_anyway(side) {
                    verdict.loss.get_or_insert_with(|| next.clone());
                }
                // After a forfeit, going on could take its whole time for every position.
                if next.fault.is_some() || (verdict.mistake.is_some() && verdict.loss.is_some()) {
                    return next.fault;
                }
                if outcome.is_none() && seen.insert((side as u8, next.game.position().pack())) {
                    frontier.push((side, next.game.moves().to_vec()));
                }
            }
        }
    }
    None
}

fn ask_everywhere(
    examinee: &mut Examinee,
    rules: Rules,
    last_fault: Option<BotFault>,
    verdict: &mut Verdict,
) {
    // A player that swaps rows and columns names a taken cell in over a thousand positions.
    examinee.keep_running_after_illegal_moves();
    let takes_time = |fault: &BotFault| fault.is_at_start || fault.kind == BotFaultKind::Late;
    let mut forfeits = if last_fault.as_ref().is_some_and(takes_time) { MOST_FORFEITS } else { 0 };
    let (mut games, mut seen) = (VecDeque::from([Game::new(rules, Mark::X)]), FxHashSet::default());
    let (mut right, mut count) = (0, 0);
    while let Some(game) = games.pop_front() {
        let position = game.position();
        count += 1;
        if forfeits < MOST_FORFEITS {
            let wrong = examinee
                .replies(&game, count as u64)
                .into_iter()
                .find(|reply| !is_right(position, reply));
            right += usize::from(wrong.is_none());
            forfeits = match &wrong {
                Some(Reply::Forfeit(fault)) if takes_time(fault) => MOST_FORFEITS,
                Some(Reply::Forfeit(_)) => forfeits + 1,
                _ => 0,
            };
            verdict.mistake = verdict
                .mistake
                .take()
                .or(wrong.map(|reply| Example::new(position.turn(), &game, &reply)));
        }
        let next = position
            .legal_moves()
            .iter()
            .map(|cell| Example::new(Mark::X, &game, &Reply::Move(cell)).game);
        games.extend(
            next.filter(|next| next.outcome().is_none() && seen.insert(next.position().pack())),
        );
    }
    verdict.everywhere = Some((right, count));
}

fn is_right(position: &Position, reply: &Reply) -> bool {
    matches!(*reply, Reply::Move(cell) if keeps_value(position, cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Level;
    use crate::game::testing::{misere, rules};

    #[test]
    fn expert_is_perfect_even_where_one_side_must_lose() {
        for rules in [Rules::CLASSIC, misere(3, 3, 3), rules(4, 3, 3)] {
            let verdict = check(&Player::Computer(Level::Expert), rules, 1, false, &|| ());
            assert!(
                verdict.mistake.is_none() && verdict.loss.is_none() && verdict.positions > 100,
                "{verdict:?}"
            );
        }
    }

    #[test]
    fn there_are_4520_positions_to_ask_about() {
        let right = |level| {
            check(&Player::Computer(level), Rules::CLASSIC, 1, true, &|| ()).everywhere.unwrap()
        };
        assert_eq!(right(Level::Expert), (4520, 4520));
        assert!(right(Level::Easy).0 < right(Level::Medium).0 && right(Level::Medium).0 < 4520);
    }

    #[test]
    fn the_weaker_levels_err_and_lose_as_soon_as_their_rules_allow() {
        for (level, lengths) in
            [(Level::Random, [2, 5]), (Level::Medium, [2, 7]), (Level::Hard, [3, 7])]
        {
            let verdict = check(&Player::Computer(level), Rules::CLASSIC, 1, false, &|| ());
            assert_eq!(
                [verdict.mistake, verdict.loss].map(|found| found.unwrap().game.moves().len()),
                lengths
            );
        }
    }
}
