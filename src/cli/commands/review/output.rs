//! This module writes the review of a game, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::review_command;
use crate::cli::console::{grid, write_json_line};
use crate::coach::{Grade, Mistake, Perspective, Review};
use crate::formats::Transcript;
use crate::game::{Cell, Game, Labels, Mark, Outcome, Record};

/// In the list of moves, this many characters hold a move's number, its side and its cell.
const MOVE_WIDTH: usize = 11;
/// After the move, this many characters hold the sign of a mistake, such as `??`.
const SIGN_WIDTH: usize = 3;
/// Whatever is said about a move begins after this many characters.
const REMARK_INDENT: usize = MOVE_WIDTH + SIGN_WIDTH;

/// Writes the rules and the players, each move with what there is to say about it, the final board,
/// and a summary.
pub fn write_text(
    out: &mut impl Write,
    transcript: &Transcript,
    review: &Review,
) -> io::Result<()> {
    let game = &transcript.saved.game;

    write_heading(out, transcript)?;
    writeln!(out)?;

    for ply in 0..game.moves().len() {
        write_move(out, game, ply, review.remark_at(ply))?;

        let moves_played = ply + 1;
        if let Some(comment) = transcript.comments.get(&moves_played) {
            write_comment(out, comment)?;
        }
    }
    writeln!(out)?;

    write!(out, "{}", grid::draw(game.position()))?;
    let perspective = Perspective::onlooker(game.rules().labels());
    writeln!(out, "\n{}", review.summary(game, &perspective))?;
    // In a long game the move is too far up the list to look for.
    if let Some(turning_point) = review.turning_point()
        && !game.rules().is_tiny()
    {
        writeln!(out, "{}", turning_point.explanation(&perspective))?;
    }

    // The command could say neither that moves were given nor that the rules are ones we do not play.
    let can_be_shown_by_command = review.is_judged() && game.opening_length() == 0;
    if can_be_shown_by_command {
        writeln!(out, "\nTo show this game:")?;
        writeln!(out, "{}", review_command(game))?;
    }
    Ok(())
}

/// Writes the rules and the result, and then the name of each side that has one.
fn write_heading(out: &mut impl Write, transcript: &Transcript) -> io::Result<()> {
    writeln!(out, "{}: {}", transcript.rules_in_words(), transcript.result_in_words())?;
    for mark in Mark::BOTH {
        let name = &transcript.names[mark];
        if !name.is_empty() {
            writeln!(out, "{mark}: {name}")?;
        }
    }
    Ok(())
}

/// Writes the move that follows `ply` others. If it is a mistake, the coach's advice goes with it.
fn write_move(
    out: &mut impl Write,
    game: &Game,
    ply: usize,
    mistake: Option<&Mistake>,
) -> io::Result<()> {
    let labels = game.rules().labels();
    let cell = labels.label(game.moves()[ply]);
    let move_text = format!("{:3}. {} {cell}", ply + 1, game.mover_at(ply));

    if let Some(mistake) = mistake {
        let sign = mistake.annotation();
        let advice = mistake.explanation(&Perspective::onlooker(labels));
        writeln!(out, "{move_text:MOVE_WIDTH$}{sign:SIGN_WIDTH$}{advice}")?;
        write_forced_win(out, mistake, labels)
    } else if ply < game.opening_length() {
        writeln!(out, "{move_text:REMARK_INDENT$}Given")
    } else {
        writeln!(out, "{move_text}")
    }
}

/// Writes the moves of the forced win that a mistake missed or allowed, if it takes more than one.
fn write_forced_win(out: &mut impl Write, mistake: &Mistake, labels: Labels) -> io::Result<()> {
    let reason = &mistake.reason;
    if reason.forced_win.len() <= 1 {
        return Ok(());
    }

    let indent = " ".repeat(REMARK_INDENT);
    let moves = labels.list(reason.forced_win.iter().copied(), " ");
    writeln!(out, "{indent}{}'s forced win: {moves}", reason.winner)
}

/// Writes a comment from the game's file in quotes, with its later lines lined up under its first.
fn write_comment(out: &mut impl Write, comment: &str) -> io::Result<()> {
    let indent = " ".repeat(REMARK_INDENT);
    let aligned_comment = comment.replace('\n', &format!("\n{indent} "));
    writeln!(out, "{indent}\"{aligned_comment}\"")
}

/// Writes the game and its review as one line of JSON.
pub fn write_json(
    out: &mut impl Write,
    transcript: &Transcript,
    review: &Review,
) -> io::Result<()> {
    let game = &transcript.saved.game;
    let perspective = Perspective::onlooker(game.rules().labels());

    let mut record = Record::from_game(game);
    record.rules = game.rules().every_field();
    record.result = outcome_on_board_or_by_forfeit(game);

    let report = ReviewReport {
        record,
        mistakes: mistake_reports(&review.mistakes, &perspective),
        oversights: mistake_reports(&review.oversights, &perspective),
        turning_point: review.turning_point().map(|mistake| mistake.ply + 1),
        chances: &review.chances_of_x,
        recorded: transcript.stated_outcome,
        judged: review.is_judged(),
    };
    write_json_line(out, &report)
}

/// Returns the result that the board shows. A forfeit is a result too, though the board does not show
/// it. Any other ending, such as a resignation, gives `None`.
fn outcome_on_board_or_by_forfeit(game: &Game) -> Option<Outcome> {
    if let Some(outcome) = game.position().outcome() {
        Some(outcome)
    } else if game.forfeit_cause().is_some() {
        game.outcome()
    } else {
        None
    }
}

fn mistake_reports<'a>(
    mistakes: &'a [Mistake],
    perspective: &Perspective,
) -> Vec<MistakeReport<'a>> {
    mistakes.iter().map(|mistake| MistakeReport::new(mistake, perspective)).collect()
}

/// A `ReviewReport` holds the fields that JSON gives for a reviewed game.
#[derive(Serialize)]
struct ReviewReport<'a> {
    #[serde(flatten)]
    record: Record<'a>,
    mistakes: Vec<MistakeReport<'a>>,
    oversights: Vec<MistakeReport<'a>>,
    /// This is the `ply` of one of the mistakes, so it counts from 1 as they do.
    turning_point: Option<usize>,
    chances: &'a [f64],
    recorded: Option<Outcome>,
    judged: bool,
}

/// A `MistakeReport` holds the fields that JSON gives for one mistake or oversight.
#[derive(Serialize)]
struct MistakeReport<'a> {
    /// Here the moves count from 1, where a [`Mistake`] counts them from 0.
    ply: usize,
    cell: Cell,
    better: Vec<Cell>,
    proven: bool,
    reason: String,
    line: &'a [Cell],
}

impl<'a> MistakeReport<'a> {
    fn new(mistake: &'a Mistake, perspective: &Perspective) -> Self {
        Self {
            ply: mistake.ply + 1,
            cell: mistake.cell,
            better: mistake.better.iter().collect(),
            proven: mistake.grade == Grade::Proven,
            reason: mistake.reason.for_json(perspective),
            line: &mistake.reason.forced_win,
        }
    }
}
