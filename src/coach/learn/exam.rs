//! The test after the lessons: a round of whole games of 3x3, in which the learner must not go wrong once.
//!
//! The computer does not play to win. It steers into every trap that exists against the learner's way of
//! playing, which `traps` explains. When no trap lies ahead, it makes lines for the learner to block, and
//! leaves some of the learner's lines open to be taken. The round is over when no trap is left.
//!
//! After a mistake the learner plays that game again until they get through it. Then a new round starts.

use super::lesson::LEARNER;
use super::traps::{WayOfPlaying, is_trap, safe_moves};
use crate::coach::puzzle::Puzzle;
use crate::dice::Dice;
use crate::engine::Value;
use crate::game::{Cell, Cells, Game, Mark, Position, Rules};

/// The computer leaves this many wins open in a round, where it can.
const WINS_TO_OFFER: usize = 2;

/// One person's attempt at the test. The learner is to move, unless the game on the board has ended.
pub struct Exam {
    round: Round,
    game: Game,
    /// While a game is tried again: its moves up to the mistake, which the computer repeats.
    retried_moves: Option<Vec<Cell>>,
    dice: Dice,
}

/// What the learner has shown in the round so far.
#[derive(Default)]
struct Round {
    way_of_playing: WayOfPlaying,
    games_finished: usize,
    /// How many games the round should take, as it was worked out when the last game ended.
    expected_games: usize,
    /// How much longer the last game made the round.
    games_added: usize,
    wins_taken: usize,
    blocks_made: usize,
}

/// What came of one of the learner's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExamAnswer {
    /// The move was right, and the computer has replied unless the game was over.
    Right { avoided_a_trap: bool },
    /// The move loses, or passes over a win. It was not played.
    Wrong,
}

/// How far a round has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundProgress {
    pub games_finished: usize,
    /// The length of the whole round. It grows if the learner's moves allow more traps than the lessons'.
    pub expected_games: usize,
    /// How much longer the last game made the round.
    pub games_added: usize,
    pub traps_avoided: usize,
}

impl Exam {
    pub fn new(dice: Dice) -> Self {
        let game = Game::new(Rules::CLASSIC, LEARNER);
        let mut exam = Self { round: Round::default(), game, retried_moves: None, dice };
        exam.start_round();
        exam
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Says whether the game on the board is a second try, which does not count.
    pub const fn is_retry(&self) -> bool {
        self.retried_moves.is_some()
    }

    pub const fn progress(&self) -> RoundProgress {
        RoundProgress {
            games_finished: self.round.games_finished,
            expected_games: self.round.expected_games,
            games_added: self.round.games_added,
            traps_avoided: self.round.way_of_playing.traps_avoided(),
        }
    }

    pub const fn is_passed(&self) -> bool {
        !self.is_retry() && self.round.games_finished == self.round.expected_games
    }

    /// Returns the position on the board as a drill, whose solutions are the right moves.
    pub fn question(&self) -> Puzzle {
        let position = self.game.position();
        Puzzle::drill(*position, Value::Draw, right_moves(position))
    }

    /// Takes the learner's move, which must be legal. After a wrong one, [`Self::retry`] comes next.
    pub fn answer(&mut self, cell: Cell) -> ExamAnswer {
        let position = *self.game.position();
        if !right_moves(&position).contains(cell) {
            return ExamAnswer::Wrong;
        }
        self.round.record(&position, cell);
        self.play(cell);
        if self.game.outcome().is_none() {
            self.play_computers_move();
        }
        if self.game.outcome().is_some() && !self.is_retry() {
            self.round.finish_game();
        }
        ExamAnswer::Right { avoided_a_trap: is_trap(&position) }
    }

    /// Starts the game on the board again, after a mistake in it.
    pub fn retry(&mut self) {
        self.retried_moves = Some(self.game.moves().to_vec());
        self.start_game(self.game.first_mover());
    }

    /// Goes on from a game that has ended: to the round's next game or, after a second try, to a new round.
    pub fn next_game(&mut self) {
        if self.is_retry() {
            self.start_round();
            return;
        }
        // The sides take turns to start, for as long as each has something left to try.
        let last_starter = self.game.first_mover();
        if self.round.games_needed(last_starter.other()) > 0 {
            self.start_game(last_starter.other());
        } else {
            self.start_game(last_starter);
        }
    }

    fn start_round(&mut self) {
        self.round = Round::default();
        self.round.expected_games = self.round.games_left();
        self.retried_moves = None;
        self.start_game(LEARNER);
    }

    fn start_game(&mut self, starter: Mark) {
        self.game = Game::new(Rules::CLASSIC, starter);
        if starter != LEARNER {
            self.play_computers_move();
        }
    }

    fn play_computers_move(&mut self) {
        let cell = match self.repeated_move() {
            Some(cell) => cell,
            None => self.dice.roll().pick(self.round.testing_moves(self.game.position())),
        };
        self.play(cell);
    }

    /// Returns the move that the computer made here in the game that is being tried again, as long as the
    /// two games are the same so far.
    fn repeated_move(&self) -> Option<Cell> {
        let rest_of_first_try = self.retried_moves.as_ref()?.strip_prefix(self.game.moves())?;
        rest_of_first_try.first().copied()
    }

    fn play(&mut self, cell: Cell) {
        self.game.play(cell).expect("only legal moves are played");
    }
}

impl Round {
    /// Notes a right move of the learner's.
    fn record(&mut self, position: &Position, cell: Cell) {
        if position.completing_cells(LEARNER).contains(cell) {
            self.wins_taken += 1;
        } else if position.completing_cells(LEARNER.other()).contains(cell) {
            self.blocks_made += 1;
        }
        self.way_of_playing.record(position, cell);
    }

    fn finish_game(&mut self) {
        self.games_finished += 1;
        let expected_before = self.expected_games;
        self.expected_games = self.games_finished + self.games_left();
        self.games_added = self.expected_games.saturating_sub(expected_before);
    }

    fn games_left(&self) -> usize {
        let games_for_traps = self.games_needed(LEARNER) + self.games_needed(LEARNER.other());
        let has_won_and_blocked = self.wins_taken > 0 && self.blocks_made > 0;
        if has_won_and_blocked { games_for_traps } else { games_for_traps.max(1) }
    }

    /// Returns how many more games this side must start, for every trap in them to be tried.
    fn games_needed(&self, starter: Mark) -> usize {
        self.way_of_playing.games_needed(&Position::new(Rules::CLASSIC, starter))
    }

    /// Returns the computer's moves that test the learner best. There is always at least one.
    fn testing_moves(&self, position: &Position) -> Cells {
        let moves_after_which = |is_wanted: &dyn Fn(&Position) -> bool| {
            position.free().filter(|cell| is_wanted(&position.after(cell)))
        };
        let towards_a_trap =
            moves_after_which(&|after| self.way_of_playing.games_needed(after) > 0);
        if !towards_a_trap.is_empty() {
            return towards_a_trap;
        }

        let makes_a_line = moves_after_which(&|after| can_complete_a_line(after, LEARNER.other()));
        let leaves_a_win = moves_after_which(&|after| can_complete_a_line(after, LEARNER));
        // A win is offered together with a line to block where that is possible, because the win comes first.
        let candidates = if self.wins_taken < WINS_TO_OFFER && !leaves_a_win.is_empty() {
            leaves_a_win
        } else {
            safe_moves(position).or_if_empty(|| position.free())
        };
        (candidates & makes_a_line).or_if_empty(|| candidates)
    }
}

fn can_complete_a_line(position: &Position, side: Mark) -> bool {
    !position.completing_cells(side).is_empty()
}

/// Returns the moves that the test accepts: those that win at once if there are any, and otherwise all
/// that do not lose.
fn right_moves(position: &Position) -> Cells {
    position.completing_cells(LEARNER).or_if_empty(|| safe_moves(position))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::traps::tests::traps_from;
    use super::*;
    use crate::coach::puzzle::CanonicalPosition;
    use crate::coach::rule_of_thumb::Advice;
    use crate::game::testing::cells;

    /// What a player went through in one round.
    struct Taken {
        exam: Exam,
        has_passed: bool,
        moves_made: usize,
        starters: Vec<Mark>,
        traps_met: BTreeSet<CanonicalPosition>,
    }

    /// Plays one round until it is passed or a move is wrong. Each move is a random one of `candidates`.
    fn take_one_round(seed: u64, candidates: impl Fn(&Position) -> Cells) -> Taken {
        let mut dice = Dice::new(seed, 2);
        let mut taken = Taken {
            exam: Exam::new(Dice::new(seed, 1)),
            has_passed: false,
            moves_made: 0,
            starters: Vec::new(),
            traps_met: BTreeSet::new(),
        };
        while !taken.exam.is_passed() {
            assert!(taken.moves_made < 1000, "the round never ends with seed {seed}");
            if taken.exam.game().outcome().is_some() {
                taken.exam.next_game();
            }
            let position = *taken.exam.game().position();
            taken.starters.push(taken.exam.game().first_mover());
            taken.moves_made += 1;
            match taken.exam.answer(dice.roll().pick(candidates(&position))) {
                ExamAnswer::Wrong => return taken,
                ExamAnswer::Right { avoided_a_trap: false } => {}
                ExamAnswer::Right { avoided_a_trap: true } => {
                    taken.traps_met.insert(CanonicalPosition::of(&position));
                }
            }
        }
        taken.has_passed = true;
        taken
    }

    fn count_passes(rounds: u64, candidates: impl Fn(&Position) -> Cells) -> usize {
        (0..rounds).filter(|&seed| take_one_round(seed, &candidates).has_passed).count()
    }

    fn by_the_lessons(position: &Position) -> Cells {
        Advice::in_position(position).unwrap().cells
    }

    #[test]
    fn a_player_who_guesses_passes_fewer_than_one_round_in_200() {
        assert!(count_passes(2000, Position::free) < 10);
    }

    #[test]
    fn a_player_who_wins_and_blocks_but_otherwise_guesses_passes_fewer_than_one_round_in_200() {
        let wins_and_blocks = |position: &Position| {
            let blocks = position.completing_cells(LEARNER.other());
            position
                .completing_cells(LEARNER)
                .or_if_empty(|| blocks)
                .or_if_empty(|| position.free())
        };
        assert!(count_passes(2000, wins_and_blocks) < 10);
    }

    #[test]
    fn a_player_who_follows_the_lessons_passes_the_first_time_in_a_short_round() {
        for seed in 0..100 {
            let taken = take_one_round(seed, by_the_lessons);
            assert!(taken.has_passed, "seed {seed}");
            assert!(Mark::BOTH.iter().all(|side| taken.starters.contains(side)));
            assert!(taken.exam.progress().traps_avoided >= 7);
            // At seven seconds for each move, which leaves a child time to look, 25 take three minutes.
            assert!(taken.moves_made <= 25, "{} moves with seed {seed}", taken.moves_made);
        }
    }

    #[test]
    fn a_player_who_never_loses_but_leaves_wins_untaken_does_not_pass() {
        let avoids_winning = |position: &Position| {
            let safe = safe_moves(position);
            (safe - position.completing_cells(LEARNER))
                .or_if_empty(|| position.free() - safe)
                .or_if_empty(|| safe)
        };
        assert_eq!(count_passes(100, avoids_winning), 0);
    }

    #[test]
    fn a_pass_has_tried_every_trap_for_the_players_way_and_a_win_and_a_block() {
        let corners = cells(&[0, 2, 6, 8]);
        let edges = cells(&[1, 3, 5, 7]);
        for (seed, preferred) in (0..20).zip([corners, edges].into_iter().cycle()) {
            // Of the safe and preferred moves it takes the same one in every mirror image.
            let way = |position: &Position| {
                let right = right_moves(position);
                let candidates = (right & preferred).or_if_empty(|| right);
                let image_after = |cell: &Cell| CanonicalPosition::of(&position.after(*cell));
                Cells::from(candidates.iter().min_by_key(image_after).unwrap())
            };
            let taken = take_one_round(seed, way);
            assert!(taken.has_passed);
            assert!(taken.exam.round.wins_taken > 0 && taken.exam.round.blocks_made > 0);

            let mut all_traps = BTreeSet::new();
            for starter in Mark::BOTH {
                all_traps.extend(traps_from(&Position::new(Rules::CLASSIC, starter), &way));
            }
            assert!(all_traps.len() > 7);
            assert_eq!(taken.traps_met, all_traps, "seed {seed}");
        }
    }

    #[test]
    fn a_round_ends_even_for_a_player_who_keeps_changing_their_safe_moves() {
        assert_eq!(count_passes(50, right_moves), 50);
    }

    #[test]
    fn a_lost_game_is_tried_again_with_the_same_moves_and_then_a_new_round_starts() {
        let loses_late = |position: &Position| {
            let wrong = position.free() - right_moves(position);
            let is_late_trap = is_trap(position) && position.taken().len() == 3;
            if is_late_trap { wrong } else { by_the_lessons(position) }
        };
        let mut exam = take_one_round(1, loses_late).exam;
        let first_try = exam.game().moves().to_vec();
        assert!(exam.progress().games_finished > 0);

        exam.retry();
        exam.answer(first_try[1]);
        assert_eq!(exam.game().moves(), first_try);
        while exam.game().outcome().is_none() {
            exam.answer(by_the_lessons(exam.game().position()).iter().next().unwrap());
        }
        assert!(exam.is_retry() && !exam.is_passed());

        exam.next_game();
        assert!(!exam.is_retry());
        assert_eq!(exam.progress().games_finished, 0);
        assert_eq!(exam.progress().traps_avoided, 0);
    }
}
