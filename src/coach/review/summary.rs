//! A summary tells a reviewed game in a sentence or two. A player who won or drew hears what they did
//! well or could have done better, and anyone else hears what decided the game.

use super::Review;
use super::mistake::Mistake;
use crate::coach::perspective::Perspective;
use crate::coach::wording::{name_of_board_holding, number_in_words};
use crate::engine::Value;
use crate::game::{Cell, Game, Mark, Outcome};

impl Review {
    /// Returns a sentence or two about the whole of the `game` that was reviewed.
    pub fn summary(&self, game: &Game, perspective: &Perspective) -> String {
        if let Some(notice) = game.forfeit_notice() {
            return notice;
        }
        if !self.is_judged() {
            return "It is not judged: its rules are not ones that we play.".into();
        }

        let summary = self.summary_of_play(game, perspective);
        match game.resigned() {
            Some(side) => format!("{} gave up. {summary}", perspective.capitalised_name_of(side)),
            None => summary,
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
            Some(mistake) => format!("{praise} Move {} could have been better.", mistake.ply + 1),
            None => praise,
        }
    }

    fn summary_for_player_who_drew(&self, you: Mark, perspective: &Perspective) -> String {
        if let Some(mistake) = self.last_mistake_of(you) {
            return mistake.full_explanation(perspective);
        }
        if self.start_value == Value::Draw {
            "You made no mistakes. When both sides play well, it is always a draw.".into()
        } else {
            "No mistake of yours is found.".into()
        }
    }

    fn what_decided_the_game(&self, game: &Game, perspective: &Perspective) -> String {
        if let Some(mistake) = self.turning_point(game) {
            return mistake.full_explanation(perspective);
        }

        let winner_on_the_board = game.position().outcome().and_then(Outcome::winner);
        if let Some(winner) = winner_on_the_board {
            let start = if game.opening_length() > 0 { "the given moves" } else { "the start" };
            if self.start_value == Value::Unknown {
                let loser_seems = perspective.with_verb(winner.other(), "seem");
                return format!("No better defence is found: {loser_seems} lost from {start}.");
            }
            return format!(
                "{} had a forced win from {start}.",
                perspective.capitalised_name_of(winner)
            );
        }

        if self.start_value == Value::Draw && game.resigned().is_none() {
            "No mistakes: both sides held the draw.".into()
        } else {
            "No mistakes found.".into()
        }
    }

    fn last_mistake_of(&self, side: Mark) -> Option<&Mistake> {
        self.mistakes.iter().rfind(|mistake| mistake.mover == side)
    }
}

/// Tells the winner how they won, going by what the board shows.
fn praise_for_winner(game: &Game, you: Mark, perspective: &Perspective) -> String {
    const GENERAL_PRAISE: &str = "Well played.";
    let final_position = game.position();
    if final_position.outcome().is_none() {
        return GENERAL_PRAISE.into();
    }
    let Some(your_last_ply) = game.plies_of(you).next_back() else {
        return GENERAL_PRAISE.into();
    };
    let your_last_cell = game.moves()[your_last_ply];

    if game.rules().is_misere() {
        return format!(
            "You kept out of a line, and {} did not.",
            perspective.name_of(you.other())
        );
    }
    if game.rules().is_ultimate() {
        if final_position.line_ends().is_empty() {
            return "You won more of the boards.".into();
        }
        let board = name_of_board_holding(your_last_cell, perspective);
        return format!("You took {board}, which completed your line.");
    }
    if let Some(fork) = winning_fork(game, you) {
        return format!(
            "Your fork at {} made two threats at once.",
            perspective.labels.label(fork)
        );
    }

    let took_the_win = format!("took the win at {}", perspective.labels.label(your_last_cell));
    match count_blocks(game, you) {
        0 => format!("You saw your chance, and {took_the_win}."),
        1 => format!("You blocked a line, and {took_the_win}."),
        blocks => format!("You blocked {} lines, and {took_the_win}.", number_in_words(blocks)),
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
