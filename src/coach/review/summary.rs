//! A summary tells a reviewed game in one short sentence. A player who won or drew hears what they did
//! well or could have done better, and anyone else hears what decided the game.

use super::Review;
use super::mistake::{Grade, Mistake};
use super::turning_point::{Slide, slide};
use crate::coach::perspective::Perspective;
use crate::coach::wording::{capitalised, name_of_board_holding, number_in_words};
use crate::engine::Value;
use crate::game::{Cell, Game, Mark, Outcome};

impl Review {
    /// Returns one sentence of about 15 words on the whole of the `game` that was reviewed.
    pub fn summary(&self, game: &Game, perspective: &Perspective) -> String {
        if let Some(notice) = game.forfeit_notice() {
            return notice;
        }
        if !self.is_judged() {
            return "It is not judged: its rules are not ones that we play.".into();
        }

        match game.resigned() {
            Some(side) => self.summary_of_resignation(game, side, perspective),
            None => self.summary_of_play(game, perspective),
        }
    }

    fn summary_of_resignation(&self, game: &Game, side: Mark, perspective: &Perspective) -> String {
        let gave_up = format!("{} gave up", perspective.capitalised_name_of(side));
        match self.turning_point() {
            Some(mistake) if game.rules().is_tiny() => {
                format!("{gave_up}, and {}.", name_as_mistake(mistake, perspective))
            }
            Some(mistake) => sentence_about_long_game(mistake, perspective),
            None => match slide(game, &self.chances_of_x) {
                Some(slide) => sentence_about_slide(slide, perspective),
                None => format!("{gave_up}, but no single move had lost the game."),
            },
        }
    }

    /// Chooses the summary that suits how the game ended for the reader.
    fn summary_of_play(&self, game: &Game, perspective: &Perspective) -> String {
        if let Some(you) = perspective.you {
            if game.outcome() == Some(Outcome::win_for(you)) {
                return self.summary_for_winner(game, you, perspective);
            }
            if game.outcome() == Some(Outcome::Draw) {
                return self.summary_for_player_who_drew(you, perspective);
            }
        }
        self.what_decided_the_game(game, perspective)
    }

    fn summary_for_winner(&self, game: &Game, you: Mark, perspective: &Perspective) -> String {
        let praise = praise_for_winner(game, you, perspective);
        match self.last_mistake_of(you) {
            Some(mistake) => format!("{praise}, but {}.", name_as_mistake(mistake, perspective)),
            None => format!("{praise}."),
        }
    }

    fn summary_for_player_who_drew(&self, you: Mark, perspective: &Perspective) -> String {
        if let Some(mistake) = self.last_mistake_of(you) {
            return sentence_about(mistake, perspective);
        }
        if self.start_value == Value::Draw {
            "You made no mistakes, and when both sides play well it is always a draw.".into()
        } else {
            "Your moves all look fine.".into()
        }
    }

    fn what_decided_the_game(&self, game: &Game, perspective: &Perspective) -> String {
        match self.turning_point() {
            Some(mistake) if game.rules().is_tiny() => return sentence_about(mistake, perspective),
            Some(mistake) => return sentence_about_long_game(mistake, perspective),
            None => {}
        }
        if let Some(slide) = slide(game, &self.chances_of_x) {
            return sentence_about_slide(slide, perspective);
        }
        let nobody_lost = game.outcome().and_then(Outcome::winner).is_none();
        if nobody_lost && let Some(last_mistake) = self.mistakes.last() {
            return sentence_about(last_mistake, perspective);
        }

        let winner_on_the_board = game.position().outcome().and_then(Outcome::winner);
        if let Some(winner) = winner_on_the_board {
            let start = if game.opening_length() > 0 { "the given moves" } else { "the start" };
            let winners_name = perspective.capitalised_name_of(winner);
            if self.start_value == Value::Unknown {
                // No move cost the loser much, and the game did not slip away, so it began badly.
                return format!("{winners_name} had a large lead from {start}, and won.");
            }
            return format!("{winners_name} had a sure way to win from {start}.");
        }

        if self.start_value == Value::Draw && game.resigned().is_none() {
            "Nobody made a mistake, so it is a draw.".into()
        } else {
            "No mistakes found.".into()
        }
    }

    fn last_mistake_of(&self, side: Mark) -> Option<&Mistake> {
        self.mistakes.iter().rfind(|mistake| mistake.mover == side)
    }
}

fn sentence_about(mistake: &Mistake, perspective: &Perspective) -> String {
    format!("{}.", capitalised(&mistake.short_clause(perspective)))
}

/// Returns the sentence about a turning point in a game that is too long to take in at a glance. It gives
/// the number of the move, so that the reader can find it.
fn sentence_about_long_game(mistake: &Mistake, perspective: &Perspective) -> String {
    let number = mistake.ply + 1;
    let played = perspective.labels.label(mistake.cell);
    let better = perspective.labels.label(mistake.one_better_cell());
    let mover = perspective.name_of(mistake.mover);
    if mistake.value_before.is_win() {
        return format!(
            "At move {number} {mover} threw away a win, by playing {played} instead of {better}."
        );
    }
    format!(
        "The game turned at move {number}: {played} {}.",
        mistake.reason.harm_phrase(perspective)
    )
}

fn sentence_about_slide(slide: Slide, perspective: &Perspective) -> String {
    let Slide { loser, first_move, last_move } = slide;
    let losers = capitalised(&perspective.possessive_of(loser));
    format!("{losers} chances slid away in small steps, over moves {first_move} to {last_move}.")
}

/// Returns a clause such as "playing 8 was a mistake", which claims no more than the grade allows.
fn name_as_mistake(mistake: &Mistake, perspective: &Perspective) -> String {
    let cell = perspective.labels.label(mistake.cell);
    if mistake.grade == Grade::Proven {
        format!("playing {cell} was a mistake")
    } else {
        format!("playing {cell} looks weak")
    }
}

/// Tells the winner how they won, going by what the board shows. The text has no full stop.
fn praise_for_winner(game: &Game, you: Mark, perspective: &Perspective) -> String {
    const GENERAL_PRAISE: &str = "You played well";
    let final_position = game.position();
    if final_position.outcome().is_none() {
        return GENERAL_PRAISE.into();
    }
    let Some(your_last_ply) = game.plies_of(you).next_back() else {
        return GENERAL_PRAISE.into();
    };
    let your_last_cell = game.moves()[your_last_ply];

    if game.rules().is_misere() {
        return format!("You kept out of a line and {} did not", perspective.name_of(you.other()));
    }
    if game.rules().is_ultimate() {
        if final_position.line_ends().is_empty() {
            return "You won more of the boards".into();
        }
        let board = name_of_board_holding(your_last_cell, perspective);
        return format!("You took {board} to finish your line");
    }
    if let Some(fork) = winning_fork(game, you) {
        return format!("Your mark at {} made two ways to win", perspective.labels.label(fork));
    }

    let won = format!("won at {}", perspective.labels.label(your_last_cell));
    match count_blocks(game, you) {
        0 => format!("You saw your chance and {won}"),
        1 => format!("You blocked a line and {won}"),
        blocks => format!("You blocked {} lines and {won}", number_in_words(blocks)),
    }
}

/// Returns the move from which the winner had two threats on every turn, until they completed a line.
fn winning_fork(game: &Game, winner: Mark) -> Option<Cell> {
    let mut earliest_fork = None;
    let plies_before_the_winning_move = game.plies_of(winner).rev().skip(1);
    for ply in plies_before_the_winning_move {
        let threats = game.position_at(ply + 1).completing_cells(winner);
        if threats.len() < 2 {
            break;
        }
        earliest_fork = Some(game.moves()[ply]);
    }
    earliest_fork
}

/// Counts the moves with which `side` took a cell where the opponent could have completed a line.
fn count_blocks(game: &Game, side: Mark) -> usize {
    let is_block = |&ply: &usize| {
        let threatened = game.position_at(ply).completing_cells(side.other());
        threatened.contains(game.moves()[ply])
    };
    game.plies_of(side).filter(is_block).count()
}
