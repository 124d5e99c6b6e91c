//! How each job is done. The worker calls this on its thread, and the test rig calls it directly.

use std::collections::VecDeque;
use std::time::Instant;

use super::worker::FRAME;
use crate::coach::{PuzzleCourse, Review, review_with_progress};
use crate::engine::{Analysis, Cancel, DEEP_PROOF_NODES, Oracle, Value, analyze};
use crate::game::{Mark, Position, Rules};
use crate::history::{Achievements, History, HistorySummary};
use crate::parallel::core_count;
use crate::play::{GameNumbers, GamesToPlay, LOGGED_GAMES};
use crate::players::{Name, Player, Seat};
use crate::simulation::{Odds, Playout};
use crate::tui::model::{Answer, Job};

/// Does jobs, and keeps from one what speeds up the next.
pub struct JobRunner {
    history: Option<History>,
    seats: Vec<KeptSeat>,
    playout: Option<Playout>,
}

/// A player that has been asked for a move, with its tables or its running process.
struct KeptSeat {
    side: Mark,
    player: Player,
    rules: Rules,
    seat: Box<dyn Seat>,
}

impl JobRunner {
    pub fn new(history: Option<History>) -> Self {
        Self { history, seats: Vec::new(), playout: None }
    }

    /// Does a job, and calls `reply` with each part of its answer. The last call has the whole answer.
    pub fn run(&mut self, job: &Job, cancel: &Cancel, mut reply: impl FnMut(Answer)) {
        let answer = match job {
            Job::Move { game, player, roll } => {
                let seat = self.seat(game.position().turn(), player, game.rules());
                Answer::Move(seat.reply(game, *roll, cancel))
            }
            Job::Games(batch) => self.play_for_one_frame(batch.clone(), cancel),
            Job::Tips(position) => Answer::Tips(*position, find_tips(position, cancel, &mut reply)),
            Job::ForcedLine(position) => {
                let moves = Oracle::new(position, cancel).forced_line(DEEP_PROOF_NODES);
                Answer::ForcedLine { from: *position, moves }
            }
            Job::Review(game) => {
                let reply_so_far = |review: &Review| reply(Answer::Review(review.clone()));
                Answer::Review(review_with_progress(game, core_count(), cancel, reply_so_far))
            }
            Job::Course { person, rules, seed } => {
                Answer::Course(self.read_course(person, *rules, *seed, cancel))
            }
            Job::Puzzle(course) => {
                let mut course = course.clone();
                let found = course.next_puzzle(cancel);
                Answer::Puzzle { course, found }
            }
            Job::Judge { puzzle, cell } => Answer::Judgement(puzzle.judge(*cell, cancel)),
            Job::Odds(setup) => Answer::Odds(Odds::by_starter(setup)),
            Job::HistorySummary { .. } => Answer::HistorySummary(self.read_summary(cancel)),
            Job::Achievements { person, rules, .. } => {
                Answer::Achievements(self.read_achievements(person, *rules, cancel, &mut reply))
            }
        };
        reply(answer);
    }

    /// Returns the seat of this player on this side, which is made when it is first needed.
    fn seat(&mut self, side: Mark, player: &Player, rules: Rules) -> &mut dyn Seat {
        let is_wanted =
            |kept: &KeptSeat| kept.side == side && kept.player == *player && kept.rules == rules;
        if let Some(index) = self.seats.iter().position(is_wanted) {
            return self.seats[index].seat.as_mut();
        }
        // The new seat replaces the side's old one. A bot may be in the middle of a game, however, so
        // its seat is kept while a level is asked about another game.
        self.seats.retain(|kept| {
            let is_bot_behind_a_level = kept.player.is_bot() && !player.is_bot();
            kept.side != side || is_bot_behind_a_level
        });
        let index = self.seats.len();
        self.seats.push(KeptSeat { side, player: player.clone(), rules, seat: player.seat(rules) });
        self.seats[index].seat.as_mut()
    }

    fn read_summary(&self, cancel: &Cancel) -> HistorySummary {
        match &self.history {
            Some(history) => HistorySummary::read(history, cancel),
            None => HistorySummary::default(),
        }
    }

    fn read_course(&self, person: &Name, rules: Rules, seed: u64, cancel: &Cancel) -> PuzzleCourse {
        match &self.history {
            Some(history) => history.puzzle_course(person, rules, seed, cancel),
            None => PuzzleCourse::new(rules, seed, Vec::new(), Vec::new()),
        }
    }

    /// Replies at once with the lessons that are passed, and then reads the whole history.
    fn read_achievements(
        &self,
        person: &Name,
        rules: Rules,
        cancel: &Cancel,
        reply: &mut impl FnMut(Answer),
    ) -> Achievements {
        let Some(history) = &self.history else { return Achievements::default() };
        reply(Answer::Passed(history.passed_lessons(person)));
        Achievements::read(history, person, rules, cancel)
    }

    /// Plays games of the batch for the time of one frame. It keeps the moves of only as many games as
    /// the log holds.
    fn play_for_one_frame(&mut self, mut batch: GamesToPlay, cancel: &Cancel) -> Answer {
        let mut playout = match self.playout.take() {
            Some(playout) if *playout.setup() == batch.setup => playout,
            _ => Playout::new(batch.setup.clone()),
        };
        if let Some(stream) = batch.python.take()
            && let Some(own_stream) = playout.python_games()
        {
            *own_stream = stream;
        }

        let started = Instant::now();
        let mut latest = VecDeque::new();
        for chunk in batch.numbers.chunks(batch.setup.games_per_chunk()) {
            let first_logged = chunk.start() + chunk.count().saturating_sub(LOGGED_GAMES as u64);
            playout.play(chunk, cancel, |played| {
                batch.score.record(played.first, played.outcome);
                if played.number >= first_logged {
                    latest.push_back((played.number, played.to_game(&batch.setup)));
                }
            });
            while latest.len() > LOGGED_GAMES {
                latest.pop_front();
            }
            let next_number = chunk.start().saturating_add(chunk.count());
            batch.numbers = GameNumbers::new(next_number, batch.numbers.count() - chunk.count());
            if started.elapsed() >= FRAME || cancel.is_cancelled() {
                break;
            }
        }

        batch.python = playout.python_games().cloned();
        self.playout = Some(playout);
        Answer::Games { still_to_play: batch, latest: latest.into() }
    }
}

/// Values every move of a position. Meanwhile it replies with the values so far, at most once a frame.
fn find_tips(position: &Position, cancel: &Cancel, reply: &mut impl FnMut(Answer)) -> Analysis {
    let mut last_reply = Instant::now();
    analyze(position, cancel, |so_far| {
        let has_every_move = so_far.moves.len() == position.legal_moves().len();
        // Where the value is unknown, a long search for the best move is still to come.
        let long_search_follows = has_every_move && so_far.value() == Some(Value::Unknown);
        if last_reply.elapsed() >= FRAME || long_search_follows {
            last_reply = Instant::now();
            reply(Answer::Tips(*position, so_far.clone()));
        }
    })
}
